"""One encounter under one ruleset: its state, its dice and its log."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, TypeVar, cast, final

from librt.vecs import append, vec
from mypy_extensions import i64

from rollunder.dice.stream import Stream
from rollunder.dice.success import outcome
from rollunder.engine.actions.options import Menu
from rollunder.engine.actions.tactic import Tactic
from rollunder.engine.field import lineup
from rollunder.engine.field.field import Field
from rollunder.engine.field.hexes import HexField
from rollunder.engine.resolve import events, purposes
from rollunder.engine.resolve.dice_source import Dice, DiceSource
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.rules.hooks import Hooks
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import lasting
from rollunder.engine.state.fighter import Fighter, parts_of
from rollunder.engine.state.kinds import ATTRIBUTES, NONE
from rollunder.engine.state.marks import NUMBER, Mark
from rollunder.engine.state.part import Part
from rollunder.engine.state.progress import Progress
from rollunder.model.character import Character
from rollunder.model.encounter import Encounter
from rollunder.model.names import key

if TYPE_CHECKING:
    from rollunder.engine.actions.options import Option
    from rollunder.engine.field.path import Path
    from rollunder.engine.rules.ruleset import Ruleset
    from rollunder.engine.state.effects import Effect
    from rollunder.engine.state.weapon import Weapon

_R = TypeVar("_R", bound=Rule)
_NO_YES: Final = ["No", "Yes"]


@final
class Fight(Progress):
    """Built once and run many times: `turns.begin` starts a run."""

    def __init__(self, encounter: Encounter, ruleset: Ruleset) -> None:
        super().__init__()
        self.encounter = encounter
        self.ruleset = ruleset
        self.rules: list[Rule] = [rule() for rule in ruleset.rules]
        self._found: dict[type[Rule], Rule | None] = {}
        self.hooks = Hooks(self.rules)
        self.menu: Final = Menu()
        self.stream: Final = Stream()
        self.dice_source: DiceSource | None = None
        self.gm: Tactic | None = None
        """Who answers `ask_gm` at a table."""
        self.listening: bool = False
        self.log: list[events.Event] = []
        self.light: i64 = encounter.light
        self.hopeless: bool = False
        """Nobody can hurt anybody."""
        self.aims_at_parts: bool = False
        """An aim may help a shot at one location and not at another. A rule sets this."""

        self.unplayed: bool = True
        """No run has begun, so it is only being asked what would happen wherever its fighters
        might stand. A tactic's twin and a calculator's fight stay so."""
        self.marks = vec[i64]()
        self.claimed: list[Mark] = []
        self.mark_places: dict[str, int] = {}
        self.claimant = ""
        """The id of the rule that is claiming marks."""
        self.shown_marks: list[tuple[str, int]] = []
        self.effects: list[Effect] = []
        self.modes: i64 = 0
        self.profiles: Final[list[Fighter]] = []
        """One fighter for each distinct sheet."""
        self.fighters: Final[list[Fighter]] = []
        self._enlist()
        self.standing: list[i64] = [0 for _ in encounter.sides]
        """Fighters still in the fight, by side."""
        self.foes: Final[list[list[Fighter]]] = [
            [fighter for fighter in self.fighters if fighter.side != side]
            for side in range(len(encounter.sides))
        ]
        self.firsts: list[Fighter] = [
            next(fighter for fighter in self.fighters if fighter.side == side)
            for side in range(len(encounter.sides))
        ]
        self.field: Final[Field] = (
            Field(self.fighters, encounter.cover)
            if encounter.map is None
            else HexField(self, encounter.map)
        )
        for fighter in self.fighters:
            lineup.face_first(self.field, fighter, self.foes[fighter.side])
        self._hooked = self._prepare_rules()
        self.sort_hooks(())
        for rule in self.rules:
            if not rule.idle:
                self.claimant = rule.id
                for option in rule.offer(self):
                    self.menu.add(option)
        for fighter in self.fighters:
            lasting.accept(self, fighter)
        ranks = [(-self.hooks.initiative.initiative(f), -int(f.dx)) for f in self.fighters]
        self.by_initiative: list[list[Fighter]] = [
            [fighter for fighter in self.fighters if ranks[fighter.index] == rank]
            for rank in sorted(set(ranks))
        ]
        """Fighters in turn order, grouped where only chance can part them."""
        self.order: list[Fighter] = list(self.fighters)

    def _enlist(self) -> None:
        known: dict[Character, tuple[int, Character, list[Part]]] = {}
        undecided = Tactic()
        sides = self.encounter.sides
        members = [(side, each) for side, group in enumerate(sides) for each in group.members]
        for side, member in sorted(members, key=lambda pair: pair[1].arrival):
            if member.character not in known:
                adapted = member.character
                for rule in self.rules:
                    adapted = rule.adapt(adapted)
                known[member.character] = (len(known), adapted, parts_of(adapted))
            profile, character, parts = known[member.character]
            index = len(self.fighters)
            self.fighters.append(
                Fighter(
                    index,
                    side,
                    profile,
                    member,
                    character,
                    parts,
                    undecided,
                    self.menu.nothing,
                    self.hooks,
                )
            )
            if profile == len(self.profiles):
                self.profiles.append(self.fighters[-1])

    def _prepare_rules(self) -> list[Rule]:
        """Return the rules, each followed by the hooks of its effects."""
        hooked: list[Rule] = []
        for rule in self.rules:
            self.claimant = rule.id
            before = len(self.effects)
            rule.prepare(self)
            hooked.append(rule)
            for effect in self.effects[before:]:
                hooked += effect.hooks(self)
        return hooked

    def sort_hooks(self, without: tuple[str, ...]) -> None:
        """Sort the prepared rules by whom they can affect. Those of some ids keep only slots."""
        rules = self._hooked
        absent = tuple([rule for rule in rules if rule.id in without])
        self.hooks = Hooks(rules, absent)
        shared: dict[tuple[Rule, ...], Hooks] = {(): self.hooks}
        active = [rule for rule in rules if not rule.idle]
        for fighter in self.fighters:
            left_out = tuple([rule for rule in active if not rule.concerns(fighter)])
            if left_out not in shared:
                shared[left_out] = Hooks(rules, (*absent, *left_out))
            fighter.hooks = shared[left_out]

    def add_effect(self, effect: Effect) -> None:
        """Bring in the hooks of an effect that was made after the rules were prepared."""
        self._hooked += effect.hooks(self)
        self.sort_hooks(())

    # For `Rule.prepare`.

    def claim_mark(self, shown_as: str = "", *, name: str = "", kind: i64 = NUMBER) -> i64:
        """Return the index of a new value in `marks`, the fight's and each fighter's.

        Marks are 0 as a run begins. Results call a fighter `shown_as` if its mark ends nonzero.
        Saved fights know a mark by its rule and its `name`; with none, by its place among the
        rule's marks. `kind` is from `marks`.
        """
        prefix = f"{self.claimant}/"
        if not name:
            name = str(1 + sum([mark.name.startswith(prefix) for mark in self.claimed]))
        if prefix + name in self.mark_places:
            raise ValueError(f'{self.claimant} claims two marks called "{name}".')
        self.mark_places[prefix + name] = len(self.marks)
        self.claimed.append(Mark(prefix + name, kind))
        if shown_as:
            self.shown_marks.append((shown_as, len(self.marks)))
        self.marks = append(self.marks, 0)
        for fighter in self.fighters:
            fighter.marks = append(fighter.marks, 0)
        return len(self.marks) - 1

    def claim_mode(self) -> i64:
        """Return a new bit of `mode`. Tactics weigh wounds afresh for each value of `mode`."""
        self.modes += 1
        return 1 << (self.modes - 1)

    def trait_levels(self, name: str) -> vec[i64]:
        """Return each fighter's level in a trait, by index."""
        return vec[i64]([fighter.character.trait(name) for fighter in self.fighters])

    def any_tagged(self, *tags: str) -> bool:
        """Say whether anybody has an attack with one of some tags."""
        weapons = [weapon for fighter in self.profiles for weapon in fighter.weapons]
        return any(weapon.tagged(tag) for weapon in weapons for tag in tags)

    def setting(self, rule: Rule, name: str) -> i64:
        """Return one of a rule's `settings`: the encounter's value, or the default."""
        given = {key(written): value for written, value in self.encounter.settings}
        return given.get(key(name), rule.settings[name][0])

    def find(self, kind: type[_R]) -> _R | None:
        """Return the rule in force that is of a class, so that one rule can build on another."""
        try:
            found = self._found[kind]
        except KeyError:
            found = next((rule for rule in self.rules if isinstance(rule, kind)), None)
            self._found[kind] = found
        return cast("_R | None", found)

    # Questions.

    def marked_by(self, fighter: Fighter, mark: i64) -> Fighter | None:
        """Return the fighter that another has in a mark."""
        value = fighter.marks[mark]
        return None if value == 0 else self.fighters[value - 1]

    def side_marks(self, side: i64) -> vec[i64]:
        """Return the marks in which a rule keeps what is true of a side: its first fighter's."""
        return self.firsts[side].marks

    def keeps_place(self, fighter: Fighter) -> bool:
        """Say whether a bot is under orders to stay where it stands."""
        for rule in fighter.hooks.keeps_place:
            if rule.keeps_place(self, fighter):
                return True
        return False

    def is_foiled(self, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        """Say whether a bot knows that a weapon can do nothing to a foe just now."""
        for rule in self.hooks.foils:
            if rule.foils(self, fighter, weapon, foe):
                return True
        return False

    def nearest_foe(self, fighter: Fighter) -> Fighter:
        """Return the nearest foe still fighting, or the fighter itself if there is none."""
        return self.field.nearest(fighter, self.foes[fighter.side])

    def light_on(self, fighter: Fighter) -> i64:
        """Return the light penalty where a fighter stands."""
        light = self.light
        for rule in self.hooks.light_modifier:
            light = rule.light_modifier(self, fighter, light)
        return light

    def add_sight(self, roll: Roll, seen: Fighter) -> None:
        """Add all that makes `seen` hard to see."""
        for rule in self.hooks.sight_modifier:
            rule.sight_modifier(self, seen, roll)

    def note_approach(self, gap: float) -> None:
        """Record that someone came this close to a foe. Closing in is no stalemate."""
        if gap < self.closest - 0.5:
            self.closest = gap
            self.quiet_seconds = 0

    # Dice and choices.

    def dice(self, roller: Fighter, purpose: str, count: i64, adds: i64 = 0, sides: i64 = 6) -> i64:
        """Roll dice, or take the total from the `dice_source`.

        Each fighter has a stream for each kind of roll. So when two rulesets play one seed, a
        roll that only one of them makes leaves the other rolls paired.
        """
        if count == 0:
            return adds
        faces: i64 = NONE
        for rule in self.hooks.fixed_roll:
            if sides == 6 and faces == NONE:
                faces = rule.fixed_roll(self, roller, purpose, count)
        source = self.dice_source
        if faces == NONE:
            self.rolls += 1
            if source is not None:
                given = source.faces(roller.name, purpose, Dice(count, sides, adds))
                if given is not None:
                    return given + adds
            kind: i64 = 3
            if purpose == purposes.ATTACK:
                kind = 0
            elif purpose == purposes.DEFENSE:
                kind = 1
            elif purpose == purposes.DAMAGE:
                kind = 2
            faces = roller.streams[kind].roll(count, sides)
        if source is not None:
            faces = source.rolled(roller.name, purpose, Dice(count, sides, adds), faces)
        return faces + adds

    def throw(self, roll: Roll) -> Roll:
        """Roll 3d6 against a finished level, and log it."""
        source = self.dice_source
        if source is None:
            roll.settle()
            roll.total = self.dice(roll.fighter, roll.purpose, 3)
        else:
            roll.total = source.throw(self, roll)
        roll.outcome = outcome(roll.level, roll.total, roll.not_toward_criticals, roll.ranged)
        if self.listening:
            self.record("roll", events.of_roll(roll))
        for rule in self.hooks.roll_made:
            rule.roll_made(self, roll)
        for rule in self.hooks.roll_failed:
            if not roll.succeeded:
                rule.roll_failed(self, roll)
        return roll

    def skill_check(
        self, fighter: Fighter, purpose: str, attribute: i64, base: i64, label: str
    ) -> Roll:
        """Return an unthrown roll against a skill, with every rule's modifiers."""
        roll = Roll(fighter, purpose, attribute, base, label, self.listening)
        for rule in fighter.hooks.check_modifier:
            rule.check_modifier(self, roll)
        return roll if self.dice_source is None else self.with_gm_modifiers(roll)

    def with_gm_modifiers(self, roll: Roll) -> Roll:
        source = self.dice_source
        if source is not None:
            source.modify(roll)
        return roll

    def check(self, fighter: Fighter, purpose: str, attribute: i64) -> Roll:
        """Return an unthrown roll against an attribute, with every rule's modifiers."""
        base = fighter.score(attribute)
        return self.skill_check(fighter, purpose, attribute, base, ATTRIBUTES[attribute])

    def contest(self, one: Roll, other: Roll) -> i64:
        """Throw a Quick Contest, and return by how much `one` won: 0 is a tie."""
        return self.throw(one).margin - self.throw(other).margin

    def pick(self, fighter: Fighter, question: str, labels: list[str], advised: i64) -> i64:
        """Put a rule's own question to a fighter. A bot takes the `advised` index."""
        return fighter.tactic.pick(self, fighter, question, labels, advised)

    def pick_option(self, fighter: Fighter, topic: str, options: list[Option], advised: i64) -> i64:
        """Do as `pick` does, among maneuvers or styles."""
        return fighter.tactic.pick_option(self, fighter, topic, options, advised)

    def confirm(self, fighter: Fighter, question: str, advised: bool) -> bool:
        return self.pick(fighter, question, _NO_YES, 1 if advised else 0) == 1

    def ask_gm(self, about: Fighter, question: str, advised: bool) -> bool:
        """Ask what is the GM's to decide. Away from a table, the tactic of `about` answers."""
        gm = self.gm
        if gm is None:
            return self.confirm(about, question, advised)
        return gm.pick(self, about, question, _NO_YES, 1 if advised else 0) == 1

    # The log.

    def record(self, kind: str, details: events.Event) -> None:
        self.log.append({"type": kind, "second": self.second, **details})

    def tell(
        self,
        kind: str,
        actor: Fighter,
        amount: i64 = 0,
        what: str = "",
        other: Fighter | None = None,
    ) -> None:
        """Log an event, if anyone is listening. The rule's `phrases` has the words for `kind`."""
        if self.listening:
            self._tell(kind, actor, amount, what, other)

    def _tell(
        self, kind: str, actor: Fighter, amount: i64, what: str, other: Fighter | None
    ) -> None:
        name = None if other is None else other.name
        self.record(kind, {"actor": actor.name, "other": name, "amount": amount, "what": what})

    def tell_move(self, path: Path, yards: i64) -> None:
        """Log a move, and how far it ends from the target if that is in sight."""
        fighter = path.fighter
        target = fighter.target
        seen = self.field.is_clear(fighter, target) and self.field.knows(fighter, target)
        self.record(
            "move",
            {
                "actor": fighter.name,
                "other": target.name if seen else None,
                "amount": yards,
                "apart": int(self.field.yards(fighter, target)) if seen else None,
                "at": [round(fighter.x, 2), round(fighter.y, 2)],
                "route": [[x, y] for x, y in path.points()],
            },
        )
