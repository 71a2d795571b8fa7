"""What the GM states of one army's part in a battle: how it starts, and its coming rounds."""

import re
from dataclasses import dataclass

from rollunder.importers.place import Place, look_up
from rollunder.importers.text import plain, quoted
from rollunder.model.errors import InputError
from rollunder.tools.armies.heroes import Hero, read_hero
from rollunder.tools.armies.inputs import BattleInputs
from rollunder.tools.armies.mass_combat import Tables
from rollunder.tools.armies.progress import FRESH
from rollunder.tools.armies.reports import Standing
from rollunder.tools.armies.rounds import Orders

_MOST_HEROES = 20


@dataclass(frozen=True)
class Course:
    start: Standing = FRESH
    strategies: tuple[str, ...] = ()
    """One for each coming round. After them the commander's plan goes on."""
    modifiers: tuple[int, ...] = (0,)
    """The same, but the last repeats."""
    heroes: tuple[Hero, ...] = ()

    def orders(self, fought: int) -> Orders:
        """Return the orders once some of the coming rounds have been fought."""
        strategy = self.strategies[fought] if fought < len(self.strategies) else None
        return Orders(strategy, self.modifiers[min(fought, len(self.modifiers) - 1)], self.heroes)


def _parts(text: str | None) -> list[str]:
    return [part.strip() for part in plain(text or "").split(",") if part.strip()]


def numbers(text: str | None, flag: str) -> tuple[int, ...]:
    for part in _parts(text):
        if not re.fullmatch(r"[+-]?[0-9]{1,3}", part):
            raise InputError(f"{flag}: cannot read {quoted(part)}. Give whole numbers: 9,12.")
    return tuple(map(int, _parts(text)))


def check_heroes(*armies: tuple[Hero, ...]) -> None:
    """Raise `InputError` for heroes who cannot all be in one battle."""
    for heroes in armies:
        if len(heroes) > _MOST_HEROES:
            raise InputError(f"give at most {_MOST_HEROES}.")
        if sum(each.commander for each in heroes) > 1:
            raise InputError("an army has one commander.")
    names = [hero.name for heroes in armies for hero in heroes]
    for name in names:
        if names.count(name) > 1:
            raise InputError(f"two are called {name}. Rename one.")


def read_course(given: BattleInputs, side: str, tables: Tables) -> Course:
    """Read the flags of army "a" or "b". Raises `InputError`."""

    def strategies(name: str) -> tuple[str, ...]:
        with Place(f"--{name}-{side}").blamed():
            written = _parts(getattr(given, f"{name}_{side}"))
            return tuple(look_up(each, tables.strategies, "strategy").name for each in written)

    with Place(f"--hero-{side}").blamed():
        heroes = tuple(
            read_hero(each, tables.heroes) for each in getattr(given, f"hero_{side}") or ()
        )
        check_heroes(heroes)
    start = Standing(
        casualties=getattr(given, f"casualties_{side}"),
        logistic_casualties=getattr(given, f"logistics_{side}"),
        position=getattr(given, f"position_{side}"),
        used=strategies("used"),
    )
    modifiers = numbers(getattr(given, f"modifier_{side}"), f"--modifier-{side}")
    return Course(start, strategies("orders"), modifiers or (0,), heroes)
