"""The GM's own labelled modifiers, from the encounter file."""

from collections.abc import Iterable
from typing import Final, final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import UNLIMITED
from rollunder.engine.state.weapon import Weapon
from rollunder.model.encounter import POSTURES, HouseRule
from rollunder.model.errors import InputError, did_you_mean
from rollunder.model.names import key

_ATTACKS: Final = ("attack", "melee", "ranged")
_DEFENSES: Final = ("defense", "dodge", "parry", "block")
_CHECKS: Final = (
    "knockdown",
    "consciousness",
    "survival",
    "balance",
    "fright",
    "feint",
    "recovery-from-stun",
)
ROLLS: Final = (*_ATTACKS, *_DEFENSES, "damage", *_CHECKS)

_OF_A_FIGHTER: Final = ("side", "name", "trait", "posture", "wounded", "stunned", "grappled")
_OF_A_BLOW: Final = ("weapon", "location", "within", "beyond", "higher")
CONDITIONS: Final = (
    *_OF_A_FIGHTER,
    *[f"foe-{name}" for name in _OF_A_FIGHTER],
    *_OF_A_BLOW,
    "from-second",
    "until-second",
)
_EITHER: Final = -1


class _Terms:
    """The conditions of one house rule, read with errors that name the field."""

    def __init__(self, rule: HouseRule, field: str) -> None:
        self.field = field
        self.values = {key(name): value for name, value in rule.when}
        for name in self.values:
            if name not in CONDITIONS:
                hint = did_you_mean(name, CONDITIONS)
                raise InputError(f'{field}.when: there is no condition "{name}". {hint}')

    def flag(self, name: str) -> i64:
        value = self.values.get(name)
        if value is not None and not isinstance(value, bool):
            raise InputError(f"{self.field}.when.{name}: write true or false.")
        return _EITHER if value is None else 1 if value else 0

    def number(self, name: str, default: int) -> i64:
        value = self.values.get(name, default)
        if isinstance(value, (bool, str)):
            raise InputError(f"{self.field}.when.{name}: write a whole number.")
        return value

    def matches(self, name: str, names: list[list[str]]) -> list[bool]:
        """Say which of some things go by the name given. A name that fits nothing is an error."""
        if name not in self.values:
            return [True for _ in names]
        wanted = str(self.values[name])
        found = [any(key(each) == key(wanted) for each in known) for known in names]
        if not any(found):
            hint = did_you_mean(
                wanted, [each for known in names for each in known if each] or ["(none)"]
            )
            raise InputError(
                f'{self.field}.when.{name}: nothing in this fight is "{wanted}". {hint}'
            )
        return found


@final
class _Who:
    """What must be true of one fighter."""

    def __init__(self, fight: Fight, terms: _Terms, prefix: str) -> None:
        everyone, sides = fight.fighters, fight.encounter.sides
        tests = (
            terms.matches(f"{prefix}side", [[sides[each.side].name] for each in everyone]),
            terms.matches(f"{prefix}name", [[each.name, each.character.name] for each in everyone]),
            terms.matches(
                f"{prefix}trait", [[t.name for t in each.character.traits] for each in everyone]
            ),
        )
        self.eligible = [all(test[each.index] for test in tests) for each in everyone]
        self.postures = terms.matches(f"{prefix}posture", [[name] for name in POSTURES])
        self.wounded = terms.flag(f"{prefix}wounded")
        self.stunned = terms.flag(f"{prefix}stunned")
        self.grappled = terms.flag(f"{prefix}grappled")

    def fits(self, fighter: Fighter) -> bool:
        return (
            self.eligible[fighter.index]
            and self.postures[fighter.posture]
            and _agrees(self.wounded, fighter.hp < fighter.max_hp)
            and _agrees(self.stunned, fighter.stunned)
            and _agrees(self.grappled, fighter.holders > 0)
        )


def _agrees(flag: i64, fact: bool) -> bool:
    return flag == _EITHER or (flag == 1) == fact


def _weapon_names(weapon: Weapon) -> list[str]:
    skill = weapon.attack.skill
    return [weapon.attack.name, weapon.label, skill, skill.partition(" (")[0], *sorted(weapon.tags)]


@final
class _Modifier:
    def __init__(self, fight: Fight, rule: HouseRule, field: str) -> None:
        self.label = rule.label
        self.value: i64 = rule.value
        self.rolls = frozenset(_rolls(rule.rolls, field))
        terms = _Terms(rule, field)
        of_blows = [name for name in terms.values if name in _OF_A_BLOW or name.startswith("foe-")]
        checks = [name for name in _CHECKS if name in self.rolls]
        if of_blows and checks:
            raise InputError(
                f"{field}.when.{of_blows[0]}: a {checks[0]} roll has no foe, weapon or location. "
                "Remove the condition, or give that roll a house rule of its own."
            )
        self.roller = _Who(fight, terms, "")
        self.foe = _Who(fight, terms, "foe-")
        weapons = [weapon for each in fight.profiles for weapon in each.weapons]
        named = terms.matches("weapon", [_weapon_names(weapon) for weapon in weapons])
        self.other_weapons = {each.label for index, each in enumerate(weapons) if not named[index]}
        self.other_weapons -= {each.label for index, each in enumerate(weapons) if named[index]}
        parts = [part for each in fight.profiles for part in each.parts]
        placed = terms.matches("location", [[part.name, part.location.key] for part in parts])
        self.parts = {part.name for index, part in enumerate(parts) if placed[index]}
        self.within = terms.number("within", UNLIMITED)
        self.beyond = terms.number("beyond", -1)
        self.higher = terms.flag("higher")
        self.first = terms.number("from-second", 0)
        self.last = terms.number("until-second", UNLIMITED)

    def holds(self, fight: Fight, roller: Fighter) -> bool:
        return self.first <= fight.second <= self.last and self.roller.fits(roller)

    def holds_for(self, fight: Fight, roller: Fighter, strike: Strike) -> bool:
        foe = strike.target if roller is strike.attacker else strike.attacker
        return (
            self.holds(fight, roller)
            and self.foe.fits(foe)
            and self.beyond < strike.yards <= self.within
            and _agrees(self.higher, fight.field.rise(foe, roller) > 0.0)
            and strike.weapon.label not in self.other_weapons
            and strike.part.name in self.parts
        )


def _rolls(names: Iterable[str], field: str) -> list[str]:
    """Return the narrowest names of the rolls meant."""
    rolls: list[str] = []
    for name in map(key, names):
        if name not in ROLLS:
            raise InputError(
                f'{field}.rolls: there is no roll "{name}". {did_you_mean(name, ROLLS)}'
            )
        rolls += _ATTACKS if name == "attack" else _DEFENSES if name == "defense" else (name,)
    return rolls


_DEFENSE_KINDS: Final = ["dodge", "parry", "block", "defense"]


class HouseRules(Rule):
    id = "core.house-rules"
    summary = "Adds the labelled modifiers under [[house_rules]] in the encounter file."
    source = "The GM"
    reads = ("house_rules",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.modifiers = [
            _Modifier(fight, rule, f"house_rules[{index + 1}]")
            for index, rule in enumerate(fight.encounter.house_rules)
        ]
        self.idle = not self.modifiers

    def _add(self, fight: Fight, name: str, strike: Strike, roll: Roll) -> None:
        for each in self.modifiers:
            if name in each.rolls and each.holds_for(fight, roll.fighter, strike):
                roll.add(each.value, each.label)

    @override
    def attack_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        self._add(fight, "ranged" if strike.weapon.ranged else "melee", strike, roll)

    @override
    def defense_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        self._add(fight, _DEFENSE_KINDS[strike.defense.kind], strike, roll)

    @override
    def check_modifier(self, fight: Fight, roll: Roll) -> None:
        for each in self.modifiers:
            if roll.purpose.replace(" ", "-") in each.rolls and each.holds(fight, roll.fighter):
                roll.add(each.value, each.label)

    @override
    def damage_modifier(self, fight: Fight, wound: Wound) -> None:
        strike = wound.strike
        for each in self.modifiers:
            if (
                strike is not None
                and "damage" in each.rolls
                and each.holds_for(fight, strike.attacker, strike)
            ):
                wound.add(each.value, each.label)
