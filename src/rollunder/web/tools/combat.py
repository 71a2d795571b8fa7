"""The pages for odds, wounds, comparing rules and dice sheets."""

from dataclasses import replace
from typing import Annotated

from rollunder.model.errors import InputError
from rollunder.simulation.setup import stage
from rollunder.table.judging import Question
from rollunder.tools.conditions import read_conditions
from rollunder.tools.hit import wording as hit_wording
from rollunder.tools.hit.blow import assess_hit
from rollunder.tools.hit.inputs import HitInputs
from rollunder.tools.inputs import ENCOUNTER, Box, on_page
from rollunder.tools.odds import wording as odds_wording
from rollunder.tools.odds.attacks import of_attack
from rollunder.tools.odds.inputs import OddsInputs
from rollunder.tools.odds.level import of_level
from rollunder.tools.preroll import wording as dice_wording
from rollunder.tools.preroll.dice import preroll
from rollunder.tools.preroll.inputs import PrerollInputs
from rollunder.web.tools.answer import Answer, Judging, Link
from rollunder.web.tools.shelves import Shelves

_TRIED = Box("Rules to try", "compendium", "Add a pack or a rule", shelf="changes")
_OTHER = Box("Or another encounter", hint="The same one", shelf="encounters")
SIDE = Box("For the side", hint="The first", shelf="sides")


def odds(
    find: Shelves,
    level: Annotated[int, on_page(Box("Effective skill", "12"))],
    attacker: Annotated[str, on_page(Box("Attacker", "thug-vincent", shelf="fighters"))],
    defender: Annotated[str, on_page(Box("Defender", "slow-zombie", shelf="fighters"))],
    given: OddsInputs,
) -> Answer:
    """The exact odds of a roll, and of every way for one fighter to attack another."""
    fighters, ruleset = (find.fighter(attacker), find.fighter(defender)), find.ruleset(given.rules)
    conditions = read_conditions(given.light, given.weather)
    found = of_attack(*fighters, ruleset, given.distance, given.aim, given.by, conditions)
    yield from odds_wording.blocks(of_level(level), found)


def wounds(find: Shelves, given: HitInputs) -> Answer:
    """What one blow, or a fall, does to an unhurt fighter."""
    harm = (given if given.fall is None else replace(given, damage=None)).harm()
    fighter, ruleset = find.fighter(given.fighter), find.ruleset(given.rules)
    yield from hit_wording.blocks(
        assess_hit(fighter, ruleset, harm, given.location, find.seed(None))
    )


def compare(
    find: Shelves,
    encounter: Annotated[str, ENCOUNTER],
    rules: Annotated[list[str] | None, on_page(_TRIED)] = None,
    other: Annotated[str | None, on_page(_OTHER)] = None,
    side: Annotated[str | None, on_page(SIDE)] = None,
) -> Answer:
    """What some rules do to an encounter. It plays on until it can tell."""
    if not rules and other is None:
        raise InputError("Choose a pack or a rule to try, or another encounter.")
    question = Question(encounter=encounter, rules=rules or [], other=other, side=side)
    question.posed(find.library)
    yield Judging(question.model_dump())


def dice(find: Shelves, given: PrerollInputs) -> Answer:
    """The GM's dice, rolled ahead of time for all but the first side."""
    fight = stage(find.encounter(given.encounter, given.rules))
    first, *rest = dice_wording.blocks(preroll(fight, find.seed(given.seed), given.rolls))
    yield first
    yield Link("Print", "#print")
    yield from rest
