"""The pages that add an army up, make one, and give the odds of a battle."""

from dataclasses import asdict, dataclass
from typing import Annotated, Any
from urllib.parse import urlencode

from rollunder.importers.place import Place
from rollunder.importers.toml.text import toml_text
from rollunder.model.errors import InputError
from rollunder.present.layout import Line
from rollunder.tools.armies import army_wording, battle_wording
from rollunder.tools.armies.army import Army
from rollunder.tools.armies.battle import battle
from rollunder.tools.armies.files import commanded, read_army
from rollunder.tools.armies.forces import in_siege, resize
from rollunder.tools.armies.inputs import ArmyInputs, BattleInputs
from rollunder.tools.armies.toml_writer import army_head, army_toml, element_row
from rollunder.tools.armies.totals import describe_army
from rollunder.tools.inputs import Box, Inputs, listed, on_page
from rollunder.web.tools.answer import Answer, Link, Made, Plot
from rollunder.web.tools.shelves import Shelves

_SEED, _RUNS = 1, 2000
_MOST_ROWS_IN_A_LINK = 60
_TABLES = Box("Tables", hint="The bundled ones", shelf="tables", folded=True)
_OWN = "Of its type"
_PLAN = Box("Plan, round by round", hint="Add a strategy", shelf="strategies", folded=True)
_RETREAT = listed("Retreats by", ("fighting-retreat", "full-retreat"), "The usual", folded=True)
_AFTER = listed("If the enemy retreats", ("pursue", "hold"), "The usual", folded=True)
EXAMPLE = {
    "elements.0.name": ["Spearmen"],
    "elements.0.type": ["Medium Infantry"],
    "elements.0.count": ["120"],
}
TablesName = Annotated[str, on_page(_TABLES)]


def _seldom(label: str, hint: str = "", name: str = "", shelf: str = "") -> Any:
    return on_page(Box(label, hint=hint, name=name, shelf=shelf, folded=True))


@dataclass(frozen=True)
class ElementRow(Inputs):
    """The keys of an element, by their names in an army's file."""

    name: Annotated[str, on_page(Box("Name", hint="Add an element"))]
    type: Annotated[str | None, on_page(Box("Type", hint="My own", shelf="elements"))] = None
    count: Annotated[int, on_page(Box("Count"))] = 10
    equipment: Annotated[str, on_page(Box("Equipment", shelf="equipment"))] = "Basic"
    troops: Annotated[str, on_page(Box("Troops", shelf="troops"))] = "Average"
    ts: Annotated[str | None, _seldom("TS", _OWN)] = None
    raise_cost: Annotated[str | None, _seldom("Cost to raise", _OWN, "raise")] = None
    maintain_cost: Annotated[str | None, _seldom("To maintain", _OWN, "maintain")] = None
    support: Annotated[
        str | None, on_page(listed("Support", ("true", "false"), _OWN, folded=True))
    ] = None
    classes: Annotated[list[str] | None, _seldom("Classes", _OWN, shelf="classes")] = None
    features: Annotated[list[str] | None, _seldom("Features", "Add", shelf="features")] = None


@dataclass(frozen=True)
class CommanderRow(Inputs):
    name: Annotated[str | None, _seldom("Commander", name="commander")] = None
    strategy: Annotated[int | None, _seldom("Strategy skill", "12")] = None
    leadership: Annotated[int | None, _seldom("Leadership", "12")] = None
    plan: Annotated[list[str] | None, on_page(_PLAN)] = None
    retreat_at: Annotated[int | None, _seldom("Retreats at casualties of", "50%")] = None
    retreat: Annotated[str | None, on_page(_RETREAT)] = None
    after: Annotated[str | None, on_page(_AFTER)] = None


@dataclass(frozen=True)
class LogisticsRow(Inputs):
    least: Annotated[int | None, _seldom("Its logistic force is at least")] = None
    most: Annotated[int | None, _seldom("And at most")] = None
    about: Annotated[str | None, _seldom("Or, in words")] = None
    who: Annotated[str | None, _seldom("They are", "noncombatants")] = None


def _given(keys: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in keys.items() if value not in (None, {})}


def _address_to_change(army: Army, tables: str) -> str:
    head = army_head(army)
    commander = dict(head.pop("commander", {}))
    query: dict[str, Any] = (
        head | {"tables": tables, "commander": commander.pop("name", "")} | commander
    )
    query |= query.pop("logistics", {})
    for number, element in enumerate(army.elements):
        row = {"type": ""} | element_row(element)
        query |= {f"elements.{number}.{name}": value for name, value in row.items()}
    flat = {k: str(v).lower() if isinstance(v, bool) else v for k, v in query.items()}
    return f"/tools/make-army?{urlencode(flat, doseq=True)}"


def army(find: Shelves, given: ArmyInputs, tables: TablesName = "") -> Answer:
    """An army's troop strength and costs, as it is or at another size."""
    own, sizes = find.own.tables(tables), given.sizes()
    found = find.own.army(given.name or "", own)
    if len(sizes) > 1:
        raise InputError("Give only one of --budget, --upkeep and --times.")
    for way, size in sizes.items():
        with Place(f"--{way}").blamed():
            found = resize(found, way, size)
    found = in_siege(found, own) if given.siege else found
    yield army_wording.block(describe_army(found, own))
    if sizes:
        yield Made("armies", found.name, army_toml(found))
    if len(found.elements) <= _MOST_ROWS_IN_A_LINK:
        yield Link("Change a copy", _address_to_change(found, tables))


def make(
    find: Shelves,
    name: Annotated[str, on_page(Box("Name", "My army"))],
    elements: Annotated[list[ElementRow], on_page(Box("Elements"))],
    commander: CommanderRow,
    logistics: LogisticsRow,
    tl: Annotated[int | None, _seldom("TL")] = None,
    siege_miners: Annotated[int | None, _seldom("Heavy infantry who mine in a siege", "0%")] = None,
    tables: TablesName = "",
) -> Answer:
    """An army of your own. An element with no type needs its TS and both costs, under More."""
    rows = [_given(asdict(row)) for row in elements]
    head = {"name": name, "tl": tl, "siege_miners": siege_miners}
    parts = {"commander": _given(asdict(commander)), "logistics": _given(asdict(logistics))}
    text = toml_text(_given(head | parts | {"elements": rows}))
    own = find.own.tables(tables)
    made = read_army(text.encode(), "", own)
    yield from (army_wording.block(describe_army(made, own)), Made("armies", name, army_toml(made)))


def battle_odds(
    find: Shelves,
    given: BattleInputs,
    budget_a: Annotated[str | None, on_page(Box("Budget of A", hint="As it is, or $10M"))] = None,
    budget_b: Annotated[str | None, on_page(Box("Budget of B", hint="As it is, or $10M"))] = None,
    tables: TablesName = "",
) -> Answer:
    """The odds of a Mass Combat battle, with each commander following a plan."""
    own, forces = find.own.tables(tables), []
    for side, name, budget in (("a", given.first, budget_a), ("b", given.second, budget_b)):
        found = find.own.army(name, own)
        if budget:
            with Place(f"budget_{side}").blamed():
                found = resize(found, "budget", budget)
        forces.append(commanded(found, given.commander(side), f"commander {side.upper()}", own))
    ground: dict[str, Any] = {"defense_bonus": given.defense_bonus, "siege": given.siege}
    odds, told = (battle(*forces, seed=_SEED, runs=n, tables=own, **ground) for n in (_RUNS, None))

    def draw(axes: Any) -> None:
        from rollunder.tools.armies.plots import draw_battle  # noqa: PLC0415 - it is slow to load

        draw_battle(axes, odds)

    yield battle_wording.block(odds)
    yield from (Line(each, "yellow") for each in odds.warnings)
    yield Plot(draw)
    yield from (army_wording.block(describe_army(each, own)) for each in forces)
    yield battle_wording.block(told)
