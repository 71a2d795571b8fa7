"""One battle as far as it is wanted, or the odds over many."""

import math
from collections import Counter
from collections.abc import Sequence

from rollunder.importers.place import Place
from rollunder.tools.armies import heroes
from rollunder.tools.armies.army import Army, number
from rollunder.tools.armies.course import Course, check_heroes
from rollunder.tools.armies.deployment import Field, Force, draw_up
from rollunder.tools.armies.dice import Dice, GivenDice
from rollunder.tools.armies.mass_combat import Tables
from rollunder.tools.armies.progress import Outcome, Progress, begin, conclude, next_round
from rollunder.tools.armies.reports import (
    Aftermath,
    Battle,
    CasualtyCount,
    Deployed,
    HeroOdds,
    Odds,
    Standing,
    Told,
)
from rollunder.tools.armies.table_files import bundled_tables
from rollunder.tools.armies.totals import army_warnings
from rollunder.tools.levels import modifiers

Courses = tuple[Course, Course]
BY_PLAN: Courses = (Course(), Course())
_GUESSED = "What heroism adds, and the roll for misfortune, are our rulings."


def doubts(tables: Tables, *, has_heroes: bool) -> list[str]:
    return [_GUESSED] if has_heroes and tables.heroes.unconfirmed else []


def play(
    ground: Field, dice: Dice, courses: Courses = BY_PLAN, rounds: int | None = None
) -> Progress:
    """Fight to the end of a battle, or for at most some rounds."""
    first, second = courses
    now = begin(first.start, second.start)
    while now.ending is None and (fought := len(now.log)) != rounds:
        now = next_round(ground, now, (first.orders(fought), second.orders(fought)), dice)
    return now


def battle(
    first: Army,
    second: Army,
    *,
    seed: int,
    runs: int | None = None,
    run: int = 0,
    defense_bonus: int = 0,
    siege: bool = False,
    tables: Tables | None = None,
    courses: Courses = BY_PLAN,
    rounds: int | None = None,
    totals: Sequence[int] = (),
) -> Battle:
    """Tell run `run` of a seed, or with `runs`, give the odds over runs 0 to `runs` - 1.

    A told battle takes `totals` for its first dice, and stops after `rounds`, or else where the
    orders do. `tables` must be those that the armies were read with. `BattleInputs` explains the
    other arguments, and limits them.
    """
    ground = draw_up(first, second, tables or bundled_tables(), defense_bonus, siege)
    pairs = list(zip(ground.forces, courses, strict=True))
    with Place("heroes").blamed():
        check_heroes(*(course.heroes for course in courses))
    warnings = [
        f"{force.name}: {warning}"
        for force, course in pairs
        for warning in (
            *army_warnings(force.army, ground.tables),
            *_idle_orders(ground, force, course),
        )
    ]
    for doubt in doubts(ground.tables, has_heroes=any(course.heroes for course in courses)):
        warnings.append(f"{doubt} --tables changes them.")
    found: Told | Odds
    if runs is None:
        dice = _dice(courses, seed, run, totals)
        ordered = max(len(course.strategies) for course in courses)
        now = play(ground, dice, courses, rounds or ordered or None)
        found = told(ground, now, None if now.ending is None else conclude(ground, now, dice), run)
        if dice.unused:
            warnings.append(f"--dice: not used: {', '.join(map(str, dice.unused))}.")
    else:
        found = odds(ground, courses, seed, runs)
    return Battle(seed, siege, [_side(*pair) for pair in pairs], found, warnings)


def _idle_orders(ground: Field, force: Force, course: Course) -> list[str]:
    plan = [
        ground.tables.strategies[name] for name in (*course.strategies, *force.army.commander.plan)
    ]
    if force.defense_bonus and all(each.kind != "defense" for each in plan):
        return ["The defense bonus counts only with a defense, and the plan has none."]
    if not (force.defense_bonus or ground.siege) and any(each.prepared for each in plan):
        return ["With no defense bonus and no siege, a deliberate defense is a plain one."]
    return []


def _side(force: Force, course: Course) -> Deployed:
    ts, commander, bonuses = number(force.ts), force.army.commander, modifiers(force.modifiers)
    return Deployed(force.name, ts, commander, bonuses, force.defense_bonus, course.start)


def _dice(courses: Courses, seed: int, run: int, totals: Sequence[int] = ()) -> GivenDice:
    """Return a run's dice from where the earlier rounds left off, so that none comes twice."""
    dice = GivenDice(seed, run, totals)
    each_round = 2 + 2 * sum(len(course.heroes) for course in courses)
    dice.skip(each_round * max(len(course.start.used) for course in courses))
    return dice


def told(ground: Field, now: Progress, end: Outcome | None, run: int = 0) -> Told:
    winner, sides = (end.winner, end.sides) if end else (None, now.sides)
    named = list(zip(ground.forces, sides, strict=True))
    return Told(
        runs=1,
        run=run,
        winner=winner,
        wins={force.name: int(force.name == winner) for force in ground.forces},
        draws=int(end is not None and winner is None),
        casualties={force.name: side.casualties for force, side in named},
        rounds=len(now.log),
        log=list(now.log),
        ending=now.ending or "undecided",
        follow_up=end.follow_up if end else None,
        aftermath=[
            Aftermath(
                force.name, back, side.casualties, side.logistic_casualties, remaining(force, side)
            )
            for (force, side), back in zip(named, end.recovered if end else (), strict=False)
        ],
        standing=list(now.sides),
    )


def remaining(force: Force, side: Standing) -> int | float:
    left = force.ts * (100 - side.casualties) / 100
    return math.floor(left) if side.casualties else number(force.ts)


def _fates(now: Progress) -> set[tuple[str, str]]:
    """Return each hero's name with each result that came to it."""
    sides = [side for each in now.log for side in each.sides]
    found = {(e.name, e.result) for side in sides for e in (*side.heroism, *side.misfortunes)}
    return found | {(name, heroes.WOUNDED) for name, result in found if result == heroes.OUT}


def odds(ground: Field, courses: Courses, seed: int, runs: int) -> Odds:
    winners: Counter[str | None] = Counter()
    losses: dict[str, Counter[int]] = {force.name: Counter() for force in ground.forces}
    fates: Counter[tuple[str, str]] = Counter()
    rounds = 0
    for run in range(runs):
        dice = _dice(courses, seed, run)
        now = play(ground, dice, courses)
        end = conclude(ground, now, dice)
        winners[end.winner] += 1
        rounds += len(now.log)
        fates.update(_fates(now))
        for force, side in zip(ground.forces, end.sides, strict=True):
            losses[force.name][side.casualties] += 1
    results = ("heroic", heroes.WOUNDED, heroes.OUT)
    return Odds(
        runs=runs,
        wins={name: winners[name] for name in losses},
        draws=winners[None],
        # The 95% margin of a share is widest at a half, so this holds for every share.
        margin_of_error=1.96 * math.sqrt(0.25 / runs),
        casualties={name: sum(each.elements()) / runs for name, each in losses.items()},
        casualty_counts={
            name: [CasualtyCount(lost, n) for lost, n in sorted(each.items())]
            for name, each in losses.items()
        },
        rounds=rounds / runs,
        heroes=[
            HeroOdds(hero.name, *(fates[hero.name, result] / runs for result in results))
            for course in courses
            for hero in course.heroes
        ],
    )
