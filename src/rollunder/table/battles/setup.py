"""All that is settled before a battle's first round. A save holds it, so it outlives any file."""

from functools import lru_cache
from typing import Annotated

from pydantic import BaseModel, Field, StrictInt

from rollunder.importers.files import as_text
from rollunder.importers.place import Place
from rollunder.importers.text import clean
from rollunder.model.errors import InputError, within
from rollunder.table.storage.own_files import OwnFiles
from rollunder.tools.armies.course import check_heroes
from rollunder.tools.armies.deployment import Field as Ground
from rollunder.tools.armies.deployment import draw_up
from rollunder.tools.armies.files import commanded, read_army
from rollunder.tools.armies.forces import resize
from rollunder.tools.armies.heroes import Hero
from rollunder.tools.armies.table_files import bundled_tables, read_tables
from rollunder.tools.armies.toml_writer import army_toml

Words = Annotated[str, Field(max_length=100)]


class _Given(BaseModel, extra="forbid", frozen=True):
    pass


class GivenHero(_Given, frozen=True):
    name: Words
    skill: StrictInt = 0
    commander: bool = False


class GivenSide(_Given, frozen=True):
    army: Words
    """A bundled army, or a kept file."""
    budget: Words = ""
    commander: Words = ""
    strategy: StrictInt | None = None
    leadership: StrictInt | None = None
    heroes: tuple[GivenHero, ...] = ()


class GivenBattle(_Given, frozen=True):
    sides: tuple[GivenSide, GivenSide]
    defense_bonus: StrictInt = 0
    """The second side's."""
    siege: bool = False
    tables: Words = ""
    seed: int | None = None


class Setup(BaseModel, frozen=True):
    armies: tuple[str, str]
    """As army files."""
    heroes: tuple[tuple[Hero, ...], tuple[Hero, ...]]
    tables: str | None
    """The GM's changes to the tables, as their file."""
    defense_bonus: int
    siege: bool
    seed: int


@lru_cache(16)
def ground_of(setup: Setup) -> Ground:
    changes = setup.tables
    tables = bundled_tables() if changes is None else read_tables(changes.encode(), "the tables")
    first, second = (read_army(each.encode(), "the army", tables) for each in setup.armies)
    return draw_up(first, second, tables, setup.defense_bonus, setup.siege)


def _hero(given: GivenHero) -> Hero:
    if not (name := clean(given.name)):
        raise InputError("Give each hero a name.")
    return Hero(name, 0, within(f"{name}'s skill", given.skill, 0, 1000), given.commander)


def set_up(given: GivenBattle, own: OwnFiles, seed: int) -> Setup:
    tables, armies = own.tables(given.tables), []
    for side in given.sides:
        army = own.army(side.army, tables)
        if side.budget.strip():
            with Place(f"The budget of {army.name}").blamed():
                army = resize(army, "budget", side.budget)
        skills = {"strategy": side.strategy, "leadership": side.leadership}
        commander = {"name": clean(side.commander) or None, **skills}
        armies.append(army_toml(commanded(army, commander, f"{army.name}'s commander", tables)))
    first, second = (tuple(map(_hero, side.heroes)) for side in given.sides)
    with Place("Heroes").blamed():
        check_heroes(first, second)
    return Setup(
        armies=(armies[0], armies[1]),
        heroes=(first, second),
        tables=as_text(own.shelves["tables"].read(given.tables)) if given.tables else None,
        defense_bonus=within("The defense bonus", given.defense_bonus, 0, 100),
        siege=given.siege,
        seed=seed,
    )
