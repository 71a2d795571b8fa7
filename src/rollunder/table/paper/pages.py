"""What goes on a fighter's sheet, and on an encounter's page."""

import math
from itertools import groupby
from typing import Any

from rollunder.engine.actions import turns
from rollunder.engine.rules.omissions import unsupported
from rollunder.engine.rules.ruleset import select
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.model.encounter import HouseRule, Side
from rollunder.packs.catalogue import all_packs
from rollunder.present.trust import left_out
from rollunder.present.verdict import verdict
from rollunder.simulation.job import Job
from rollunder.simulation.precision import Effort
from rollunder.simulation.setup import stage
from rollunder.simulation.summary import simulate
from rollunder.table.judging import in_screen_words
from rollunder.table.paper import plan as plans
from rollunder.table.paper import rolls
from rollunder.table.play import forecast
from rollunder.table.storage.library import Library, Plan
from rollunder.table.views.sheet import sheet_of
from rollunder.tools.bench import on_the_bench

Page = dict[str, Any]
_MOST_BOXES = 32
_SECONDS = 3.0


def boxes(start: int, full: int) -> list[int]:
    """Count down from what a fighter starts with to minus its full HP or FP, through 0."""
    step = max(1, math.ceil((max(start, 0) + full) / (_MOST_BOXES - 2)))
    above = range(step * (math.ceil(start / step) - 1), 0, -step) if start > 0 else ()
    below = [each for each in (*range(0, -full, -step), -full) if each < start]
    return [start, *above, *below]


def _sheet(fight: Fight, fighter: Fighter) -> Page:
    sheet = sheet_of(fight, fighter)
    places: dict[tuple[int, str], list[str]] = {}
    for line in sheet["armor"]:
        places.setdefault((line["dr"], line["about"]), []).append(line["name"])
    most = max(places, key=lambda layer: len(places[layer]))
    rest = "elsewhere" if len(places) > 1 else "all over"
    others = sorted((layer for layer in places if layer != most), reverse=True)
    layers = [*((*layer, ", ".join(places[layer])) for layer in others), (*most, rest)]
    return sheet | {"layers": layers, "figures": dict(sheet["figures"])}


def of_fighter(library: Library, name: str, rules: list[str]) -> Page:
    character, ruleset = library.fighter(name), select(all_packs(), rules)
    fight, fighter = on_the_bench(character, ruleset)
    turns.begin(fight, 0, 0)
    sheet = _sheet(fight, fighter)
    # Where a weapon is, and what it is loaded with, belong to a fight.
    held = {item.name for item in fighter.items}
    powers = {each.name for each in character.abilities if each.kind == "item"}
    gear = [{"name": e["name"]} if e["name"] in held - powers else e for e in sheet["gear"]]
    sheet["gear"] = list({each["name"]: each for each in gear}.values())
    return {
        "sheet": sheet,
        "hp": boxes(fighter.hp, fighter.max_hp),
        "fp": boxes(fighter.fp, fighter.max_fp),
        "notes": character.notes,
        "unmodelled": unsupported(character, ruleset),
    }


def _house_rule(rule: HouseRule) -> str:
    terms = (f"{name} {value}".removesuffix(" True") for name, value in rule.when)
    when = f", when {' and '.join(terms)}".replace("-", " ") * bool(rule.when)
    return f"{rule.label}: {rule.value:+} to {', '.join(rule.rolls)}{when}"


def _orders(side: Side) -> str:
    goals = {"survive": f"can win by lasting {side.survive} s", "escape": "can win by getting out"}
    parts = (
        side.plan != "advance" and f"plan: {side.plan}",
        goals.get(side.goal),
        side.surprised and "surprised",
        side.approach,
        side.fright is not None and f"Fright Check at {side.fright:+}",
    )
    return "; ".join(part for part in parts if part)


def _kinds(fight: Fight, made: dict[str, rolls.Rolls], numbers: dict[str, int]) -> list[Page]:
    """Put together the foes whose sheets and rolls are alike."""
    kinds: dict[object, Page] = {}
    for each in (fighter for fighter in fight.fighters if fighter.side != 0):
        likeness = (each.side, each.character, *made[each.name].items())
        if likeness not in kinds:
            sheet, own = _sheet(fight, each), made[each.name]
            weapons = [e | {"made": own[e["name"]]} for e in sheet["weapons"] if e["name"] in own]
            shown = {e["name"] for e in weapons}
            holds = [{"name": e.label, "made": own[e.label]} for e in rolls.attacks_of(each)]
            kinds[likeness] = sheet | {
                "name": each.character.name,
                "weapons": weapons + [e for e in holds if e["name"] not in shown],
                "defenses": [e | {"made": own[e["name"]]} for e in sheet["defenses"]],
                "members": [],
            }
        about = {"number": numbers[each.name], "name": each.name, "arrives": each.member.arrives}
        kinds[likeness]["members"].append(about | {"hp": boxes(each.hp, each.max_hp)})
    return list(kinds.values())


def of_encounter(library: Library, plan: Plan) -> Page:
    encounter = library.encounter(plan)
    job = Job((encounter,), forecast.SEED)
    result = simulate(forecast.timed_runner(_SECONDS), job, Effort(forecast.RUNS))
    low, high = result.sides[0].win_interval
    fight = stage(encounter)
    turns.begin(fight, forecast.SEED, 0)
    numbers = {each.name: n for n, each in enumerate(fight.fighters, 1)}
    tied = ([numbers[each.name] for each in group] for group in fight.by_initiative)
    return {
        "name": encounter.name,
        "verdict": in_screen_words(verdict(result)),
        "runs": result.runs,
        "margin": math.ceil(50 * (high - low)),
        "left_out": [*left_out(result.trust.ignored), *result.trust.warnings],
        "rules": encounter.rules,
        "light": encounter.light,
        "weather": encounter.weather,
        "lamps": encounter.lights,
        "house_rules": [_house_rule(each) for each in encounter.house_rules],
        "sides": [(side.name, _orders(side)) for side in encounter.sides],
        "order": [_runs(group) for group in tied],
        "drawing": plans.drawing(fight, numbers),
        "party": [
            {"number": numbers[e.name], "name": e.name, "hp": boxes(e.hp, e.max_hp)}
            | {"arrives": e.member.arrives}
            for e in fight.fighters
            if e.side == 0
        ],
        "kinds": _kinds(fight, rolls.foes_rolls(encounter), numbers),
    }


def _runs(numbers: list[int]) -> str:
    """Write 1, 2, 3, 7 as "1-3 and 7"."""
    runs = (
        [n for _, n in run] for _, run in groupby(enumerate(sorted(numbers)), lambda e: e[1] - e[0])
    )
    return " and ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
