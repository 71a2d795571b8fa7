"""A fight that pauses for people.

Rules are straight-line code, so nothing is suspended. A position is a snapshot between two turns
and a tape of the answers, dice and edits since. A question that the tape does not answer stops the
turn; once it is answered, the turn is rerun from its snapshot.

An edit loses no roll that is owed. One that takes a fighter or its last foe out of the fight ends
that fighter's choices and attacks, and all that has already been set going still plays out.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

from rollunder.engine.actions import legality, outcome, turns
from rollunder.engine.resolve.events import Event
from rollunder.engine.state import snapshot
from rollunder.engine.state.copying import copy_into
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DEAD
from rollunder.model.encounter import Encounter
from rollunder.simulation.setup import stage
from rollunder.table.play import effects, modifiers, older_turns, turn_order
from rollunder.table.play.arrangements import PERSON, Arrangements
from rollunder.table.play.asks import Answer, Ask, Entry, Reconsider
from rollunder.table.play.dice import TableDice
from rollunder.table.play.edits import TAPED
from rollunder.table.play.edits.base import BaseEdit
from rollunder.table.play.seats import GmSeat, Seat, Seating
from rollunder.table.play.tape import Position, Tape

MOST_TOLD = 5000
"""The events that are logged while the tactics finish a fight."""


def _claim(fight: Fight, arranged: Arrangements) -> None:
    modifiers.claim(fight, arranged)
    effects.claim(fight, arranged)


class Stop(Exception):  # noqa: N818 - a signal, not an error
    """The turn goes no further than this question."""

    def __init__(self, ask: Ask) -> None:
        self.ask = ask


class _CutShort(Exception):  # noqa: N818 - a signal, not an error
    """The GM has left the fighter whose turn it is with nothing to choose."""


class AfterTape:
    """What happens once the tape has run out. This one stops."""

    def ask(self, ask: Ask) -> Answer:
        raise Stop(ask)

    def roll(self, ask: Callable[[], Ask]) -> None:
        """See a roll that the table makes without asking."""


class LiveFight:
    """Plays positions of one encounter. `fight` and `arranged` stand wherever it last stopped."""

    def __init__(self, encounter: Encounter) -> None:
        self.fight = stage(encounter)
        self.fight.hopeless = False  # The GM may yet make a way.
        self.fight.listening = True
        self.fight.gm = GmSeat(self.put, lambda: not self.arranged.finishing)
        self.arranged = Arrangements()
        self.seating = Seating(self.fight, self.put, lambda: self.tape, self._is_halted)
        self.after_tape = AfterTape()
        self.actor: Fighter | None = None
        """Whose turn it is."""
        self._taken_out: dict[str, Fighter] = {}
        """Those whose state the GM has made worse during this unit."""
        self._edited = False
        """An edit has been made during this unit."""
        self._edits: list[BaseEdit] = []
        """Those that are being made. One can be made at a question that another has brought."""
        self._dice = TableDice(self)
        self.tape = Tape()
        self.strays: list[str] = []
        """What the last snapshot to be loaded has that no rule in force does."""
        self._held_back = False
        """Some rules are out of the hooks, until the turn in hand ends."""
        self._kept: tuple[snapshot.Snapshot, Fight] | None = None

    def opening(self, people: Iterable[str], seed: int, run: int = 0) -> Position:
        """Return the position before anything has happened. People choose and roll."""
        turns.begin(self.fight, seed, run)
        names = list(people)
        self.arranged = Arrangements(run_by=dict.fromkeys(names, PERSON), real_dice=set(names))
        return self.checkpoint()

    def checkpoint(self) -> Position:
        """Return the position between two units."""
        arranged = self.arranged.model_dump_json()
        return Position(snapshot.save(self.fight), arranged, tuple(self.tape.ahead))

    def keep(self, position: Position) -> None:
        """Hold a position's snapshot in a twin, from which it loads many times faster."""
        self.load(position, AfterTape())
        twin = Fight(self.fight.encounter, self.fight.ruleset)
        _claim(twin, self.arranged)
        snapshot.restore(twin, position.snapshot)
        self._kept = position.snapshot, twin

    def load(self, position: Position, after_tape: AfterTape) -> None:
        """Go back to a position's snapshot, with its tape still to play."""
        fight, kept = self.fight, self._kept
        self.arranged = Arrangements.model_validate_json(position.arranged)
        _claim(fight, self.arranged)
        if kept and kept[0] is position.snapshot and len(kept[1].marks) == len(fight.marks):
            copy_into(fight, kept[1])
        else:
            self.strays = snapshot.restore(fight, position.snapshot)
        fight.log = []
        fight.dice_source = self._dice = TableDice(self)
        self.seating.arrange(self.arranged)
        self.after_tape = after_tape
        self.tape = Tape(position)
        self._heed_every_rule()
        if position.without:
            self._held_back = True
            older_turns.hold_back(fight, position)

    def _heed_every_rule(self) -> None:
        if self._held_back:
            self._held_back = False
            self.fight.sort_hooks(())

    def resume(self, position: Position) -> tuple[Position, Ask] | None:
        """Play a saved position up to its question. Return None if it no longer goes as it went.

        Where the question is known, later rules may add events, so long as they change none.
        """
        self.load(position, AfterTape())
        try:
            self.play_unit()
        except Stop as stop:
            replayed = position.at(stop.ask, self.tape.played, self.fight.log)
            events = iter(replayed.told)
            kept = "who" in (position.asking or {}) and all(
                each in events for each in position.told
            )
            followed = self.tape.is_spent and self.tape.is_faithful
            if followed and (kept or replayed.told == position.told):
                return replayed, stop.ask
        return None

    def settle(
        self, position: Position, watch: Callable[[], None] = lambda: None
    ) -> tuple[Position, Ask, list[Event]]:
        """Play on to the next question. Return its position, the question and the new events.

        `watch` is called at the snapshot, after each unit, and at the question.
        """
        self.load(position, AfterTape())
        fight, units = self.fight, 0
        start: Position | None = position
        before = 0
        try:
            while True:
                watch()
                self.play_unit()
                units += 1
                if self.arranged.finishing and len(fight.log) > MOST_TOLD and not fight.over:
                    self._finish_untold()
                # A snapshot costs as much as many turns, so take one only where a person is next.
                upcoming = self.upcoming()
                likely = upcoming and upcoming.fighting and isinstance(upcoming.tactic, Seat)
                start = self.checkpoint() if likely or fight.over else None
                before = len(fight.log)
        except Stop as stop:
            ask = stop.ask
        watch()
        if start is None:
            self.load(position, AfterTape())
            for _ in range(units):
                self.play_unit()
            start = self.checkpoint()
            ask = self.until_stopped()
        return (
            start.at(ask, self.tape.played, fight.log[before:]),
            ask,
            fight.log[len(position.told) :],
        )

    def _finish_untold(self) -> None:
        """Play to the end, and keep the events of the last unit alone."""
        fight = self.fight
        what = "The log leaves out the rest of this long fight, but for its last turn."
        fight.record("gm", {"actor": None, "what": what, "secret": False})
        told = len(fight.log)
        while not fight.over:
            del fight.log[told:]
            self.play_unit()

    def until_stopped(self) -> Ask:
        try:
            while True:
                self.play_unit()
        except Stop as stop:
            return stop.ask

    def upcoming(self) -> Fighter | None:
        """Return whose turn the next unit is, if it is a turn."""
        fight = self.fight
        between = fight.over or fight.opening or fight.cursor == len(fight.order)
        return None if between else fight.order[fight.cursor]

    def play_unit(self) -> None:
        """Play one unit of `turns.advance`, or wait for the GM between two of them."""
        fight, arranged = self.fight, self.arranged
        self.actor = self.upcoming()
        between = self.actor is None
        self._taken_out, self._edited = {}, False
        self.tape.start_turn()
        with suppress(Reconsider, _CutShort):
            if fight.over:
                self.put(Ask("over", "", "over"))
            elif between and not arranged.heard and not arranged.finishing:
                self.put(Ask("pause", "", "begin" if fight.opening else "next second"))
            else:
                self._advance()
                arranged.heard = arranged.heard and not between
        if outcome.is_decided(fight):
            turns.finish(fight)
        self.tape.end_turn()
        self._heed_every_rule()

    def _advance(self) -> None:
        """Play a unit, and keep to the facings and the order that the GM has set."""
        fight, arranged, actor = self.fight, self.arranged, self.actor
        if actor is None and arranged.order:
            turn_order.follow(fight, arranged)
        for each in fight.fighters if fight.opening else ():
            each.start_face_x, each.start_face_y = each.face_x, each.face_y
        turns.advance(fight)
        if actor is not None and actor.name in arranged.turned:
            if actor.maneuver is fight.menu.nothing:
                actor.face_x, actor.face_y = arranged.turned[actor.name]
            else:
                del arranged.turned[actor.name]

    def _is_halted(self, fighter: Fighter) -> bool:
        """Say whether an edit has left the fighter whose turn it is able only to Do Nothing."""
        is_edited = self._edited and fighter is self.actor and fighter.fighting
        return is_edited and not legality.can_choose(fighter)

    def stopped_by_gm(self, name: str) -> bool:
        """Say whether an edit in this unit has taken a fighter, or its last foe, out."""
        return bool(self._taken_out) and (self._is_out(name) or self.fight.sides_left <= 1)

    def _is_out(self, name: str) -> bool:
        return name in self._taken_out and not self._taken_out[name].fighting

    def rolls_own_dice(self, name: str, purpose: str) -> bool:
        """Say whether to ask for a fighter's dice. Nobody asks one whom the GM has just killed."""
        arranged, fighter = self.arranged, self._taken_out.get(name)
        gone = fighter is not None and (fighter.state == DEAD or name in arranged.removed)
        is_called = self._edits[-1].asks_for(purpose) if self._edits else None
        has_dice = name in arranged.real_dice
        has_player = has_dice or arranged.run_by.get(name) == PERSON
        return (
            (has_dice if is_called is None else is_called and has_player)
            and not arranged.finishing
            and (not gone or self.tape.awaits(name, purpose))
        )

    def put(self, ask: Ask) -> Answer:
        """Answer from the tape. Raises `Reconsider` after an edit that stands before the answer."""
        tape = self.tape
        if self._edits:
            ask = replace(ask, aside=True)
        if self._is_moot(ask):
            # The last defense on offer is none at all.
            return tape.chosen(
                replace(ask, suggested=ask.options[-1]) if ask.topic == "defense" else ask
            )
        if tape.passes_over(ask):
            if ask.kind in ("pause", "over"):
                raise Stop(ask)
            return None if ask.kind == "roll" else tape.chosen(ask)
        entry = tape.next_by_a_person() or ask.entry(self.after_tape.ask(ask))
        tape.played.append({"who": ask.who, "topic": ask.topic} | entry)
        if "edit" in entry:
            self._edit(entry)
            self._is_moot(ask)
            raise Reconsider
        self.arranged.heard = self.arranged.heard or not ask.aside
        return ask.answer_in(entry)

    def _is_moot(self, ask: Ask) -> bool:
        """Say whether the GM has made a choice pointless. If it is the turn's own, end the turn."""
        is_choice = ask.kind in ("choice", "point") and not ask.aside
        if not is_choice or not ask.who or not self.stopped_by_gm(ask.who):
            return False
        if ask.topic == "defense":
            return self._is_out(ask.who)
        if self.actor is not None and self.actor.name == ask.who and not self.fight.over:
            raise _CutShort
        return self._is_out(ask.who)

    def _choosing(self) -> str:
        """Name the fighter whose turn it is, if it has yet to take its maneuver."""
        actor, answered = self.actor, (each for each in self.tape.played if "answer" in each)
        if actor is None or any(each["topic"] == "maneuver" for each in answered):
            return ""
        return actor.name if legality.can_choose(actor) else ""

    def _edit(self, entry: Entry) -> None:
        before = [(fighter, fighter.state) for fighter in self.fight.fighters]
        edit, dice = TAPED.validate_python(entry["edit"]), self._dice
        self.arranged.choosing = self._choosing()
        self._edited = True
        self._edits.append(edit)
        in_hand, dice.in_hand = dice.in_hand, None
        try:
            edit.apply(self.fight, self.arranged)
        finally:
            dice.in_hand = in_hand
            self._edits.pop()
        self.seating.arrange(self.arranged)
        self._taken_out |= {each.name: each for each, state in before if each.state > state}
