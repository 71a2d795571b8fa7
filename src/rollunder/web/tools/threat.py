"""The pages for threat ratings: of a fighter, a swarm or a trap, and of what a party faces."""

from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Annotated, Any

from rollunder.importers.place import Place
from rollunder.importers.toml.encounter import encounter_table
from rollunder.importers.toml.schema import validate
from rollunder.model.errors import InputError
from rollunder.present.layout import Line
from rollunder.present.trust import left_out
from rollunder.simulation.job import Job
from rollunder.simulation.precision import Effort
from rollunder.simulation.setup import side_index
from rollunder.simulation.summary import simulate
from rollunder.table.play import forecast
from rollunder.tools.inputs import ENCOUNTER, Box, Inputs, Rules, on_page, switch
from rollunder.tools.threat import matches, wording
from rollunder.tools.threat.entries import read_fighter, read_trap
from rollunder.tools.threat.files import read_subject, subjects_of
from rollunder.tools.threat.inputs import Circumstances
from rollunder.tools.threat.rating import Rating, rate_fighter, rate_trap
from rollunder.tools.threat.schema import RatedFighter, RatedTrap
from rollunder.tools.threat.subjects import Subject
from rollunder.web.tools.answer import Answer
from rollunder.web.tools.combat import SIDE
from rollunder.web.tools.shelves import Shelves
from rollunder.web.tools.tool import Tool

_SECONDS = 2.0
_MODIFIERS = (*((str(n), f"At {n:+}") for n in range(5, -11, -1)), ("impossible", "Impossible"))
_SHOTS = Box("Shots", "1", choices=(("infinite", "It never runs out"),), typed=True)
_AFFLICTION = Box("Affliction", hint="None", shelf="afflictions")
_WAY_ROUND = Box("A way round it", choices=(("none", "None"), ("some", "There is one")))


def _seldom(label: str, hint: str = "") -> Any:
    return on_page(Box(label, hint=hint, folded=True))


@dataclass(frozen=True)
class FighterRow(Inputs):
    """The commonest keys of a rating file's fighter."""

    use: Annotated[str, on_page(Box("Fighter", hint="Add one", shelf="fighters", name="fighter"))]
    count: Annotated[int, on_page(Box("How many"))] = 1
    swarm: Annotated[int | None, _seldom("Creatures in each swarm", "It is no swarm")] = None
    hexes: Annotated[int | None, _seldom("Hexes that it fills", "1")] = None


@dataclass(frozen=True)
class TrapRow(Inputs):
    """The keys of a rating file's trap."""

    name: Annotated[str, on_page(Box("Name", hint="Add a trap"))]
    damage: Annotated[str | None, on_page(Box("Damage", hint="2d imp"))] = None
    level: Annotated[int | None, on_page(Box("Attack skill", hint="No roll"))] = None
    detect: Annotated[str, on_page(Box("To detect", choices=_MODIFIERS))] = "0"
    disarm: Annotated[str, on_page(Box("To disarm", choices=_MODIFIERS))] = "0"
    evade: Annotated[str, on_page(Box("To evade", choices=_MODIFIERS))] = "0"
    shots: Annotated[str, on_page(_SHOTS)] = "1"
    affliction: Annotated[str | None, on_page(_AFFLICTION)] = None
    circumvent: Annotated[bool, on_page(_WAY_ROUND)] = True
    follow_up: Annotated[str | None, _seldom("Follow-up damage", "1d tox")] = None
    cycles: Annotated[int | None, _seldom("Further cycles in 15 seconds")] = None
    acc: Annotated[int | None, _seldom("Acc")] = None
    rof: Annotated[int | None, _seldom("RoF")] = None
    automatic: Annotated[bool, switch("It always hits.", folded=True)] = False
    vampiric: Annotated[bool, switch("It is vampiric.", folded=True)] = False
    needs_trait: Annotated[bool, switch("It takes a special trait to detect.", folded=True)] = False
    each: Annotated[bool, switch("Everyone must get past it.", folded=True)] = False


def _keys(row: Inputs) -> dict[str, Any]:
    return {name: value for name, value in asdict(row).items() if value is not None}


def _subject(find: Shelves, name: str) -> Subject:
    return replace(read_subject(find.library.sheet(name), name), character=find.fighter(name))


def _rated(find: Shelves, row: FighterRow, rules: list[str] | None, ht_weight: int = 1) -> Rating:
    place = Place(find.fighter(row.use).name)
    entry = read_fighter(validate(RatedFighter, _keys(row), place), partial(_subject, find), place)
    return rate_fighter(entry, find.ruleset(rules), ht_weight)


def _rated_trap(row: TrapRow) -> Rating:
    place = Place(row.name)
    return rate_trap(read_trap(validate(RatedTrap, _keys(row), place), place))


def fighter(
    find: Shelves,
    fighter: Annotated[str, on_page(Box("Fighter", "gothic-knight", shelf="fighters"))],
    rules: Rules = None,
) -> Answer:
    """A fighter's Combat Effectiveness Rating, term by term."""
    yield from wording.blocks(_rated(find, FighterRow(fighter), rules))


def swarm(
    find: Shelves,
    fighter: Annotated[str, on_page(Box("Creature", "dog", shelf="fighters"))],
    swarm: Annotated[int, on_page(Box("How many", "10"))],
    hexes: Annotated[int, on_page(Box("Hexes that they fill"))] = 1,
    rules: Rules = None,
) -> Answer:
    """Many small monsters as one: its rating, and the figures to run it by."""
    yield from wording.ratings([_rated(find, FighterRow(fighter, 1, swarm, hexes), rules)])


def trap(find: Shelves, given: TrapRow) -> Answer:
    """A trap's Offensive Rating, term by term."""
    yield from wording.ratings([_rated_trap(given)])


def match(
    find: Shelves,
    *,
    party: Annotated[list[FighterRow], on_page(Box("The party"))],
    foes: Annotated[list[FighterRow] | None, on_page(Box("Foes"))] = None,
    traps: Annotated[list[TrapRow] | None, on_page(Box("Traps"))] = None,
    given: Circumstances,
) -> Answer:
    """The class of a threat to a party: nuisance, fodder, worthy, boss or epic."""
    if not foes and not traps:
        raise InputError("Add a foe or a trap.")
    ours, theirs = (
        [_rated(find, row, given.rules, given.ht_weight) for row in rows]
        for rows in (party, foes or ())
    )
    found = matches.rate_match(ours, [*theirs, *map(_rated_trap, traps or ())], given.changes())
    yield from wording.match_up(found)


def encounter(
    find: Shelves,
    encounter: Annotated[str, ENCOUNTER],
    given: Circumstances,
    side: Annotated[str | None, on_page(SIDE)] = None,
) -> Answer:
    """An encounter's threat class, beside how it goes when it is played."""
    built = find.encounter(encounter, given.rules)
    table = encounter_table(find.library.plan(encounter), Place(encounter))
    ours, ruleset = side_index(built, side), find.ruleset(list(built.rules))
    rated = [
        [rate_fighter(each, ruleset, given.ht_weight) for each in members]
        for members in subjects_of(table, built, partial(_subject, find), {})
    ]
    job = Job((built,), forecast.SEED)
    played = simulate(forecast.timed_runner(_SECONDS), job, Effort(forecast.RUNS))
    simulated = matches.Simulated(played, interrupted=False)
    yield from wording.encounter(
        matches.rate_encounter(built, rated, ours, given.changes(), simulated)
    )
    for line in (*left_out(played.trust.ignored), *played.trust.warnings):
        yield Line(line, "yellow")


_MATCH = {"party.0.fighter": ["gothic-knight"], "foes.0.fighter": ["orc"], "foes.0.count": ["3"]}
TOOLS = {
    "threat": Tool("Fighter", fighter),
    "threat-class": Tool("Threat class", match, _MATCH),
    "threat-encounter": Tool("Encounter", encounter),
    "trap": Tool("Trap", trap, {"name": ["Spear trap"], "damage": ["2d imp"], "level": ["14"]}),
    "swarm": Tool("Swarm", swarm),
}
