"""The pages for odds, wounds, threat ratings and comparing rules."""

from rollunder.api import pick_seed
from rollunder.engine.rules.ruleset import rule_names
from rollunder.importers.damage import parse_blow
from rollunder.importers.place import Place
from rollunder.model.errors import InputError
from rollunder.present import comparison
from rollunder.present.trust import left_out
from rollunder.simulation import changes
from rollunder.simulation.compare import compare
from rollunder.simulation.precision import Effort
from rollunder.table.play import forecast
from rollunder.tools.conditions import read_conditions
from rollunder.tools.hit import wording as hit_wording
from rollunder.tools.hit.blow import assess_hit
from rollunder.tools.hit.inputs import HitInputs
from rollunder.tools.inputs import RULES_BOX, Box
from rollunder.tools.odds import wording as odds_wording
from rollunder.tools.odds.attacks import of_attack
from rollunder.tools.odds.inputs import SUBJECTS, OddsInputs
from rollunder.tools.odds.level import of_level
from rollunder.tools.text import Block
from rollunder.tools.threat import wording as threat_wording
from rollunder.tools.threat.files import read_subject
from rollunder.tools.threat.inputs import RateInputs
from rollunder.tools.threat.rating import rate_fighter
from rollunder.web.tools.form import Form, Tool, boxes


def _odds(form: Form) -> list[Block]:
    roll, given = of_level(form.number("level", int)), form.read(OddsInputs)
    attacker, defender = (form.library.fighter(form[name]) for name in ("attacker", "defender"))
    ruleset, conditions = form.ruleset(), read_conditions(given.light, given.weather)
    odds = of_attack(attacker, defender, ruleset, given.distance, given.aim, given.by, conditions)
    return odds_wording.blocks(roll, odds)


ODDS = Tool(
    "Odds",
    "The exact odds of a roll, and of every way for one fighter to attack another.",
    [*SUBJECTS, *boxes(OddsInputs).values()],
    _odds,
)


def _wounds(form: Form) -> list[Block]:
    given = form.read(HitInputs)
    with Place("damage").blamed():
        damage = parse_blow(given.damage or "")
    fighter = form.library.fighter(given.fighter)
    hit = assess_hit(fighter, form.ruleset(), damage, given.location, pick_seed(None))
    return hit_wording.blocks(hit)


WOUNDS = Tool(
    "Wounds", "What one blow does to an unhurt fighter.", [*boxes(HitInputs).values()], _wounds
)


def _threat(form: Form) -> list[Block]:
    [name] = form.read(RateInputs).names
    subject = read_subject(form.library.sheet(name), name)
    return threat_wording.blocks(rate_fighter(subject, form.ruleset()))


THREAT = Tool(
    "Threat",
    "A fighter's Combat Effectiveness Rating, term by term.",
    [*boxes(RateInputs).values()],
    _threat,
)


def _compare(given: Form) -> list[Block]:
    if not rule_names(given["rules"]):
        raise InputError("rules: name a pack or a rule to try, or -id to try without one.")
    baseline = given.library.encounter(given.library.plan(given["encounter"]))
    change = changes.changed(baseline, changes.names_in(baseline, [given["rules"]]), flag="rules:")
    result = compare(forecast.timed_runner(2.0), change, 0, Effort(5000), forecast.SEED)
    notes = [comparison.verdict(result), *left_out(result.trust.ignored), *result.trust.warnings]
    return [
        Block(baseline.name, notes),
        Block("Measure by measure", [comparison.basis(result)], *comparison.table(result)),
    ]


COMPARE = Tool(
    "Compare",
    "What a house rule does to an encounter.",
    [
        Box("Encounter", "farmhouse", shelf="encounters", name="encounter"),
        RULES_BOX._replace(label="Rules to try", start="compendium"),
    ],
    _compare,
)
