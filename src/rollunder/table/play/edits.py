"""What a GM may change in a fight. Each edit goes on the tape, so undo and saves cover it."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter

from rollunder.engine.actions import outcome, turns
from rollunder.engine.field.doors import BROKEN_DOWN, DOOR_STATES
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DRAW, FIGHTING, FLED, STATES, STOWED
from rollunder.engine.state.spot import Spot
from rollunder.importers import limits
from rollunder.importers.place import look_up
from rollunder.importers.text import clean
from rollunder.model.encounter import POSTURES
from rollunder.model.errors import InputError
from rollunder.table.play import modifiers
from rollunder.table.play.arrangements import PERSON, Arrangements, ModifierKind
from rollunder.table.play.seats import Seat
from rollunder.tactics.styles import STYLES

Text = Annotated[str, Field(max_length=limits.TEXT), AfterValidator(clean)]
Amount = Annotated[int, Field(ge=-20 * limits.AMOUNT, le=limits.AMOUNT)]
Coordinate = Annotated[float, Field(ge=-limits.YARDS, le=limits.YARDS)]


def find(fight: Fight, name: str) -> Fighter:
    return look_up(name, {fighter.name: fighter for fighter in fight.fighters}, "fighter")


def _index(name: str, known: tuple[str, ...], what: str) -> int:
    return look_up(name, {each: index for index, each in enumerate(known)}, what)


def _tell(fight: Fight, fighter: Fighter | None, what: str, *, secret: bool = False) -> None:
    actor = None if fighter is None else fighter.name
    fight.record("gm", {"actor": actor, "what": what, "secret": secret})


def _include(names: set[str], name: str, wanted: bool) -> None:
    (names.add if wanted else names.discard)(name)


def _look_round(fight: Fight) -> None:
    """Let those who have been set down be seen. The opening does that for itself."""
    if not fight.opening:
        turns.look_round(fight)


def _bring_back(fight: Fight, arranged: Arrangements, fighter: Fighter) -> None:
    """Undo `status.put_out`, and reopen a fight that now has two sides again."""
    fight.field.put(fighter, fighter.here())
    status.bring_back(fight, fighter)
    _look_round(fight)
    was_over, fight.over = fight.over, False
    if was_over and outcome.is_decided(fight):
        fight.over = True
    elif was_over:
        fight.winner, fight.quiet_seconds = DRAW, 0
        arranged.before = None


class _Edit(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Change(_Edit):
    """Sets what is given, and nothing follows from it: no shock, and no roll to stay up."""

    kind: Literal["change"]
    fighter: str
    hp: Amount | None = None
    fp: Amount | None = None
    state: Text | None = None
    posture: Text | None = None
    stunned: bool | None = None
    blinded: bool | None = None
    shock: Annotated[int, Field(ge=0, le=20)] | None = None
    mend: bool = False
    """Make every crippled part work again."""
    holding: Text | None = None
    loaded: dict[Text, Annotated[int, Field(ge=0)]] = {}
    note: Text | None = None
    hidden: bool | None = None
    shown: bool | None = None
    """Let its foes' players see it, though the rules hide it."""

    def apply(self, fight: Fight, arranged: Arrangements) -> None:
        fighter = find(fight, self.fighter)
        name = fighter.name
        for field, unit in (("hp", "HP"), ("fp", "FP"), ("shock", "shock")):
            if (value := getattr(self, field)) is not None:
                was = getattr(fighter, field)
                _tell(fight, fighter, f"{name} goes from {was} to {value} {unit}.", secret=True)
                setattr(fighter, field, value)
        if self.posture is not None:
            status.set_posture(fight, fighter, _index(self.posture, POSTURES, "posture"))
        if self.stunned:
            status.stun(fight, fighter)
        elif self.stunned is not None:
            fighter.stunned, fighter.lost_turns = False, 0
            _tell(fight, fighter, f"{name} is no longer stunned.")
        if self.blinded is not None:
            fighter.blinded = self.blinded
            _tell(fight, fighter, f"{name} {'is blinded' if self.blinded else 'can see'}.")
        if self.mend:
            fighter.crippled, fighter.lame = 0, False
            fighter.main_hand = fighter.off_hand = True
            _tell(fight, fighter, f"{name} is no longer crippled.")
        self._equip(fight, fighter)
        if self.note is not None:
            arranged.notes[name] = self.note
            _tell(fight, fighter, f"Note on {name}: {self.note or 'none'}.", secret=True)
        if self.hidden is not None:
            _include(arranged.hidden, name, self.hidden)
            seen = "hidden from" if self.hidden else "shown to"
            _tell(fight, fighter, f"{name} is {seen} the other sides.", secret=True)
        if self.shown is not None:
            _include(arranged.shown, name, self.shown)
            seen = "whatever the rules say" if self.shown else "only as the rules allow"
            _tell(fight, fighter, f"{name} is seen {seen}.", secret=True)
        if self.state is not None:
            self._set_state(fight, arranged, fighter, _index(self.state, STATES, "state"))

    def _equip(self, fight: Fight, fighter: Fighter) -> None:
        items = {item.name: item for item in fighter.items if not item.attached or item.capacity}
        for name, shots in self.loaded.items():
            item = look_up(name, items, "weapon")
            if shots > item.capacity:
                raise InputError(f"loaded: the {item.name} holds at most {item.capacity}.")
            item.loaded = shots
            _tell(fight, fighter, f"{fighter.name}'s {item.name} holds {shots}.", secret=True)
        if self.holding is not None:
            item = look_up(self.holding, items, "weapon")
            if fighter.held is not None and not (item.off_hand or item.attached):
                fighter.held.place, fighter.held = STOWED, None
            status.wield(fight, fighter, item)
            fighter.weapon = next(each for each in fighter.weapons if each.item is item)
            _tell(fight, fighter, f"{fighter.name} has the {item.name} in hand.")

    def _set_state(
        self, fight: Fight, arranged: Arrangements, fighter: Fighter, state: int
    ) -> None:
        if state > fighter.state:
            status.put_out(fight, fighter, state)
        elif state < fighter.state:
            _tell(fight, fighter, f"{fighter.name} is {STATES[state]} after all.")
            fighter.state = state
            if state == FIGHTING:
                arranged.removed.discard(fighter.name)
                _bring_back(fight, arranged, fighter)


class Place(_Edit):
    """Puts a fighter somewhere, at no cost. On a map, that is the nearest free hex."""

    kind: Literal["place"]
    fighter: str
    at: tuple[Coordinate, Coordinate]

    def apply(self, fight: Fight, arranged: Arrangements) -> None:
        fighter = find(fight, self.fighter)
        fight.field.put(fighter, Spot(*self.at))
        _look_round(fight)
        foe = fight.nearest_foe(fighter) if fighter.target is fighter else fighter.target
        fight.field.turn_to(fighter, foe)
        _tell(fight, fighter, f"{fighter.name} is moved on the map.")


class SetDoor(_Edit):
    """Opens, shuts, locks or breaks a door, by nobody's hand. One that was broken is made whole."""

    kind: Literal["door"]
    door: Text
    state: Text

    def apply(self, fight: Fight, arranged: Arrangements) -> None:
        if not fight.field.doors:
            raise InputError("door: this fight has no doors.")
        door = look_up(self.door, {each.name: each for each in fight.field.doors}, "door")
        state = _index(self.state, DOOR_STATES, "state of a door")
        if door.is_broken and state != BROKEN_DOWN:
            door.add_damage(-door.damage)
        _tell(fight, None, f"{door.name} is now {DOOR_STATES[state]}.", secret=True)
        status.set_door(fight, door, state)


class Modify(_Edit):
    """Adds a bonus or a penalty. A value of 0 takes away those with that label."""

    kind: Literal["modifier"]
    fighter: str
    value: Annotated[int, Field(ge=-100, le=100)]
    label: Text = "the GM"
    on: Literal["any", "attack", "defense"] = "any"
    lasting: bool = False

    def apply(self, fight: Fight, arranged: Arrangements) -> None:
        fighter = find(fight, self.fighter)
        name, label = fighter.name, self.label or "the GM"
        if self.value == 0:
            for kind, effect in modifiers.upon(fight, arranged, fighter):
                if kind.label == label:
                    effect.take_off(fighter)
            _tell(fight, fighter, f"{name} loses the modifier for {label}.", secret=True)
            return
        kind = ModifierKind(label=label, on=self.on, lasting=self.lasting)
        modifiers.give(fight, arranged, fighter, kind, self.value)
        rolls = f"{'every' if self.lasting else 'the next'} {self.on.replace('any', 'roll')}"
        _tell(fight, fighter, f"{name} gets {self.value:+d} to {rolls} ({label}).", secret=True)


class Control(_Edit):
    """Hands fighters to people or to a tactic, and says whether their dice are asked for."""

    kind: Literal["control"]
    fighters: Annotated[list[str], Field(min_length=1, max_length=limits.FIGHTERS)]
    run_by: Text | None = None
    """`PERSON`, a tactic, or "" for each fighter's own."""
    real_dice: bool | None = None

    def apply(self, fight: Fight, arranged: Arrangements) -> None:
        names = [find(fight, name).name for name in self.fighters]
        who = names[0] if len(names) == 1 else f"{len(names)} fighters"
        if self.run_by is not None:
            run_by = look_up(self.run_by, {each: each for each in ("", PERSON, *STYLES)}, "tactic")
            kept = {name: each for name, each in arranged.run_by.items() if name not in names}
            arranged.run_by = kept | dict.fromkeys(names if run_by else (), run_by)
            to = "a person" if run_by == PERSON else f"the {run_by or 'usual'} tactic"
            _tell(fight, None, f"The GM hands {who} to {to}.", secret=True)
        if self.real_dice is not None:
            for name in names:
                _include(arranged.real_dice, name, self.real_dice)
            how = "asks for" if self.real_dice else "rolls"
            _tell(fight, None, f"The table {how} the dice of {who}.", secret=True)


class Remove(_Edit):
    kind: Literal["remove"]
    fighter: str

    def apply(self, fight: Fight, arranged: Arrangements) -> None:
        fighter = find(fight, self.fighter)
        _tell(fight, fighter, f"{fighter.name} is taken off the table.")
        if fighter.awaited:  # With a target, it counts as having come and gone.
            fighter.target = status.next_foe(fight, fighter)
        listening, fight.listening = fight.listening, False
        status.put_out(fight, fighter, FLED)
        fight.listening = listening
        arranged.removed.add(fighter.name)


class Finish(_Edit):
    """Lets the tactics play everyone to the end."""

    kind: Literal["finish"]

    def apply(self, fight: Fight, arranged: Arrangements) -> None:
        if fight.over:
            raise InputError("The fight is already over.")
        arranged.before = {
            each.name: (each.hp, each.fp, STATES[each.state]) for each in fight.fighters
        }
        _tell(fight, None, "The GM lets the tactics finish the fight.")


class Arrive(_Edit):
    """Brings on fighters whom `arrivals.make_room` has put in the wings."""

    kind: Literal["arrive"]
    fighters: list[str]

    def apply(self, fight: Fight, arranged: Arrangements) -> None:
        for name in self.fighters:
            fighter = find(fight, name)
            arranged.removed.discard(name)
            _bring_back(fight, arranged, fighter)
            if isinstance(fighter.tactic, Seat):
                fighter.tactic = fighter.tactic.bot
            # One who comes before the fight is begun enters with the rest.
            begun = not fight.opening or arranged.heard
            if begun and fighter.target.fighting:
                turns.enter(fight, fighter)
            _tell(fight, fighter, f"{name} joins the fight.")


Edit = Annotated[
    Change | Place | SetDoor | Modify | Control | Remove | Finish, Field(discriminator="kind")
]
TAPED: TypeAdapter[Edit | Arrive] = TypeAdapter(Edit | Arrive)
