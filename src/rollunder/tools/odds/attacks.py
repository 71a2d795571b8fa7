"""Every way for one fighter to attack another, ranked by its exact odds."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from rollunder.engine.resolve.roll import Roll
from rollunder.engine.rules.omissions import ignored, unsupported
from rollunder.engine.rules.ruleset import Ruleset
from rollunder.engine.state.fight import Fight
from rollunder.exact.abilities import AbilityOdds, survey_abilities
from rollunder.exact.duel import Duel
from rollunder.exact.survey import Odds, survey
from rollunder.model.character import Character
from rollunder.model.encounter import Encounter, Member, Side
from rollunder.model.errors import InputError, did_you_mean
from rollunder.model.names import key
from rollunder.packs.core.abilities.using import label_of
from rollunder.packs.visibility.light import Weather
from rollunder.tactics.styles import assign, style_of
from rollunder.tools.conditions import CLEAR, Conditions
from rollunder.tools.levels import Level, modifiers

MOST_ATTACKS = 100
_LATER = re.compile(
    r"(Berserk|Flight|Unluckiness|(\w+ )?Luck)$|Regeneration .(Ext|Very)|Fragile .(Comb|Flam|Expl)"
    r"|(Terror|Leech|Vampiric Bite|Electrical)$|Weakness"
)
"""Traits that act only before or after the blow."""
_UNBIDDEN = ("aura", "seen", "struck", "hit")
_DIGITS = 12
"""Beyond this, sums differ only by the order in which they were added."""


@dataclass(frozen=True)
class Option:
    """One way to attack. docs/odds.md defines the figures."""

    label: str
    hit: float
    expected_injury: float
    disable: float
    maneuver: str
    weapon: str
    location: str
    style: str | None
    distance: int
    shots: int | None
    blows: int
    keeps_defense: bool
    attack: Level | None
    defense: Level | None


@dataclass(frozen=True)
class AttackOdds:
    attacker: str
    defender: str
    defender_hp: int
    defender_tactic: str
    distance: int | None
    aim: int
    by: str
    options: list[Option]
    """Best first."""
    unsupported: dict[str, list[str]]
    ignored: dict[str, list[str]]
    warnings: list[str]


_WORTH: dict[str, Callable[[Option], float]] = {
    "disable": lambda row: 1 - (1 - row.disable) ** row.blows,
    "injury": lambda row: row.expected_injury * row.blows,
    "hit": lambda row: 1 - (1 - row.hit) ** row.blows,
}
"""What a whole turn is worth, if each of its blows is as good as the first."""


def stage_duel(
    attacker: Character,
    defender: Character,
    ruleset: Ruleset,
    aim: int = 0,
    conditions: Conditions = CLEAR,
) -> Duel:
    """Stand two unhurt fighters face to face, in the open."""
    name = defender.name + (" 2" if defender.name == attacker.name else "")
    sides = (
        Side("attacker", (Member(attacker.name, attacker),)),
        Side("defender", (Member(name, defender, at=(1.0, 0.0)),)),
    )
    fight = Fight(
        Encounter("odds", sides, light=conditions.light, weather=conditions.weather), ruleset
    )
    assign(fight)
    return Duel(fight, aim)


def _itemised(roll: Roll | None) -> Level | None:
    if roll is None:
        return None
    return Level(roll.label, roll.base, modifiers(roll.modifiers or ()), roll.level)


def _option(duel: Duel, odds: Odds) -> Option:
    plan, preview = odds.plan, odds.preview
    location = "random" if preview.at_random else preview.part.name
    style = None if plan.style is duel.fight.menu.plain else plan.style.label
    words = [plan.maneuver.label, preview.weapon.label, location, style]
    return Option(
        label=", ".join(filter(None, words)),
        hit=round(odds.hit, _DIGITS),
        expected_injury=round(odds.harm.injury, _DIGITS),
        disable=round(odds.harm.disable, _DIGITS),
        maneuver=plan.maneuver.label,
        weapon=preview.weapon.label,
        location=location,
        style=style,
        distance=plan.yards,
        shots=preview.shots if preview.weapon.ranged else None,
        blows=odds.blows,
        keeps_defense=plan.maneuver.defends,
        attack=None if preview.automatic else _itemised(preview.attack),
        defense=_itemised(preview.defense),
    )


def _ability(odds: AbilityOdds) -> Option:
    power = odds.power
    seconds = power.seconds + bool(power.ability.delivery)
    terms = (
        (odds.level > 1, f"level {odds.level}"),
        (odds.cost, f"{odds.cost} energy"),
        (seconds > 1, f"{seconds} s"),
    )
    maneuver = label_of(power.ability)
    return Option(
        label=", ".join([maneuver, *(words for given, words in terms if given)]),
        hit=round(odds.hit, _DIGITS),
        expected_injury=round(odds.harm.injury, _DIGITS),
        disable=round(odds.harm.disable, _DIGITS),
        maneuver=maneuver,
        weapon=power.name,
        location="torso",
        style=None,
        distance=odds.yards,
        shots=None,
        blows=1,
        keeps_defense=True,
        attack=_itemised(odds.roll),
        defense=_itemised(odds.resistance),
    )


def _beyond_the_odds(duel: Duel) -> list[str]:
    """Say what a fight would count, and the odds of one blow do not."""
    warnings = []
    if duel.fight.encounter.weather and not duel.fight.ruleset.has(Weather.id):
        warnings.append(f"The weather has no effect unless the rule {Weather.id} is on.")
    for attack in duel.attacker.character.attacks:
        special = attack.special
        extras = {
            "its fragments": any(each.fragments for each in attack.damages),
            "the blast of a near miss": attack.ranged and any(e.explosive for e in attack.damages),
            "its symptom": special.symptom,
            "its binding": special.binding,
            "its later cycles": special.cycles > 1,
            "its side effect": special.affliction and attack.damage,
            "whoever a near miss or its spread catches": special.area or special.cone,
            "the casting (it is thrown with one second's energy)": special.spell,
        }
        if left_out := [words for words, given in extras.items() if given]:
            warnings.append(f"The odds of {attack.label} leave out {' and '.join(left_out)}.")
    for fighter in (duel.attacker, duel.defender):
        unbidden = [e.name for e in fighter.character.abilities if e.before or e.when in _UNBIDDEN]
        traits = unbidden + [
            str(each) for each in fighter.character.traits if _LATER.match(each.name)
        ]
        if traits:
            warnings.append(f"The odds of one blow leave out {fighter.name}'s {', '.join(traits)}.")
    return warnings


def of_attack(
    attacker: Character,
    defender: Character,
    ruleset: Ruleset,
    distance: int | None = None,
    aim: int = 0,
    by: str = "disable",
    conditions: Conditions = CLEAR,
) -> AttackOdds:
    """Rank the ways to attack. `OddsInputs` explains the last four arguments, and limits them."""
    if key(by) not in _WORTH:
        raise InputError(f'by: there is no measure "{by}". {did_you_mean(by, _WORTH)}')
    measures = [_WORTH[name] for name in dict.fromkeys([key(by), *_WORTH])]

    if len(attacker.attacks) > MOST_ATTACKS:
        raise InputError(
            f"exact odds go up to {MOST_ATTACKS} attacks, and {attacker.name} has "
            f"{len(attacker.attacks)}. Leave some off the sheet."
        )
    duel = stage_duel(attacker, defender, ruleset, aim, conditions)
    # A rule can make two choices one, as when a blow at the torso is rolled for like any other.
    rows: dict[object, Option] = {}
    passed_over: list[str] = []
    for odds in survey(duel, distance, passed_over):
        row = _option(duel, odds)
        rows.setdefault((row.label, row.hit, row.expected_injury, row.disable), row)

    rows |= {each.power: _ability(each) for each in survey_abilities(duel, distance)}

    def worth(row: Option) -> tuple[float, ...]:
        return (*[measure(row) for measure in measures], row.keeps_defense)

    fighters = (duel.attacker, duel.defender)
    left_out = {each.name: unsupported(each.character, ruleset) for each in fighters}
    return AttackOdds(
        attacker=duel.attacker.name,
        defender=duel.defender.name,
        defender_hp=duel.defender.max_hp,
        defender_tactic=style_of(duel.defender),
        distance=distance,
        aim=aim,
        by=key(by),
        options=sorted(rows.values(), key=worth, reverse=True),
        unsupported={name: items for name, items in left_out.items() if items},
        ignored=ignored([each.character for each in fighters], ruleset),
        warnings=[
            *(
                f"{label} is left out: it rolls too many dice for exact odds."
                for label in passed_over
            ),
            *_beyond_the_odds(duel),
        ],
    )
