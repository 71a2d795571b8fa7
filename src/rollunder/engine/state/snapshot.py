"""A fight between two turns, as data that JSON can hold.

Every number is saved under its name, and every mark under its rule's id and its own name. Adding,
renaming or dropping a number, or renaming a mark or a maneuver's id, changes the format of saved
fights, and so takes a migration in `table.storage.migrations`.
"""

from operator import attrgetter
from typing import Any, Final

from librt.vecs import vec
from mypy_extensions import i64

from rollunder.engine.rules.hooks import overrides
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Condition, Fighter
from rollunder.engine.state.marks import FIGHTER, FLAG, LENGTH, PER_YARD
from rollunder.engine.state.progress import Progress
from rollunder.engine.state.weapon import ItemCondition

Snapshot = dict[str, Any]


def _numbers(blank: Any) -> list[str]:
    names = [name for name in dir(blank) if not name.startswith("_")]
    return [name for name in names if not callable(getattr(blank, name))]


COLUMNS: Final = {
    "fight": _numbers(Progress()),
    "fighter": _numbers(Condition()),
    "item": _numbers(ItemCondition()),
}
"""The numbers that change in a run, found from the classes that hold them."""
_READ: Final[dict[str, Any]] = {kind: attrgetter(*names) for kind, names in COLUMNS.items()}
_READ_PLAY: Final[Any] = attrgetter(*[name for name in COLUMNS["fight"] if name != "rolls"])


def marks_heeded_by(fight: Fight, hooks: list[Any]) -> list[int]:
    """List the marks of every effect, and of the rules that have any of some hooks."""
    heeding = [rule for rule in fight.rules if any(overrides(type(rule), hook) for hook in hooks)]
    owners = tuple([f"{rule.id}/" for rule in heeding])
    found = [index for index, mark in enumerate(fight.claimed) if mark.name.startswith(owners)]
    return found + [int(effect.level_mark) for effect in fight.effects]


def signature(fight: Fight, marks: list[int]) -> object:
    """Return a value that is equal for two states only if they differ in nothing but other marks.

    It leaves out the dice, and the count of rolls.
    """
    read, read_item = _READ["fighter"], _READ["item"]
    found: list[object] = [_READ_PLAY(fight)]
    found += [(mark, fight.marks[mark]) for mark in marks if fight.marks[mark] != 0]
    for fighter in fight.fighters:
        found += [read(fighter), fighter.maneuver, fighter.weapon]
        found += [fighter.target, fighter.held, fighter.holding]
        found += [(mark, fighter.marks[mark]) for mark in marks if fighter.marks[mark] != 0]
        found += [(item, read_item(item)) for item in fighter.items if not item.untouched]
    return tuple(found)


def _save_marks(fight: Fight, values: vec[i64]) -> dict[str, Any]:
    saved: dict[str, Any] = {}
    for index in range(len(values)):
        value = values[index]
        if value != 0:
            mark = fight.claimed[index]
            if mark.kind == FLAG:
                saved[mark.name] = True
            elif mark.kind == FIGHTER:
                saved[mark.name] = fight.fighters[value - 1].name
            elif mark.kind == LENGTH:
                saved[mark.name] = float(value) / PER_YARD
            else:
                saved[mark.name] = value
    return saved


def _save_fighter(fight: Fight, fighter: Fighter) -> Snapshot:
    read_item = _READ["item"]
    return {
        "numbers": _READ["fighter"](fighter),
        "marks": _save_marks(fight, fighter.marks),
        "dice": [stream.state for stream in fighter.streams],
        "items": [None if item.untouched else read_item(item) for item in fighter.items],
        "target": fighter.target.index,
        "weapon": fighter.weapon.index,
        "maneuver": fighter.maneuver.id,
        "held": None if fighter.held is None else fighter.items.index(fighter.held),
        "holding": None if fighter.holding is None else fighter.holding.index,
    }


def save(fight: Fight) -> Snapshot:
    """Return all that changes in a run, but for the log."""
    return {
        "columns": COLUMNS,
        "numbers": _READ["fight"](fight),
        "dice": fight.stream.state,
        "marks": _save_marks(fight, fight.marks),
        "standing": list(fight.standing),
        "order": [fighter.index for fighter in fight.order],
        "fighters": [_save_fighter(fight, fighter) for fighter in fight.fighters],
    }


class _Restorer:
    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.maneuvers = {each.id: each for each in fight.menu.maneuvers}
        self.strays: dict[str, None] = {}

    def numbers(self, owner: object, kind: str, values: Any) -> None:
        for name, value in zip(COLUMNS[kind], values, strict=True):
            setattr(owner, name, value)

    def marks(self, values: vec[i64], saved: dict[str, Any]) -> None:
        fight = self.fight
        for index in range(len(values)):
            values[index] = 0
        for name, value in saved.items():
            place = fight.mark_places.get(name)
            if place is None:
                self.strays[name] = None
            elif fight.claimed[place].kind == FIGHTER:
                values[place] = [each.name for each in fight.fighters].index(value) + 1
            elif fight.claimed[place].kind == LENGTH:
                values[place] = round(value * PER_YARD)
            else:
                values[place] = int(value)

    def fighter(self, fighter: Fighter, saved: Snapshot) -> None:
        fight = self.fight
        fighter.reset(fight.menu.nothing)
        self.numbers(fighter, "fighter", saved["numbers"])
        self.marks(fighter.marks, saved["marks"])
        for index, stream in enumerate(fighter.streams):
            stream.state = saved["dice"][index]
        for index, values in enumerate(saved["items"]):
            if values is not None and index < len(fighter.items):
                self.numbers(fighter.items[index], "item", values)
            elif values is not None:
                self.strays[f"item {index + 1} of {fighter.name}"] = None
        fighter.target = fight.fighters[saved["target"]]
        if 0 <= saved["weapon"] < len(fighter.weapons):
            fighter.weapon = fighter.weapons[saved["weapon"]]
        if saved["maneuver"] in self.maneuvers:
            fighter.maneuver = self.maneuvers[saved["maneuver"]]
        else:
            self.strays[saved["maneuver"]] = None
        fighter.held = None if saved["held"] is None else fighter.items[saved["held"]]
        fighter.holding = None if saved["holding"] is None else fight.fighters[saved["holding"]]


def restore(fight: Fight, saved: Snapshot) -> list[str]:
    """Put back a snapshot of the same encounter. Later arrivals are left out of `fight.order`.

    Returns the marks and maneuvers that no rule in force has, as when an installed pack has
    changed. Raises `ValueError` for a snapshot with other numbers.
    """
    if saved["columns"] != COLUMNS:
        raise ValueError("The snapshot is of another format.")
    restorer = _Restorer(fight)
    restorer.numbers(fight, "fight", saved["numbers"])
    fight.unplayed = False
    fight.stream.state = saved["dice"]
    restorer.marks(fight.marks, saved["marks"])
    fight.standing = [int(count) for count in saved["standing"]]
    fight.order = [fight.fighters[index] for index in saved["order"]]
    for index, row in enumerate(saved["fighters"]):
        restorer.fighter(fight.fighters[index], row)
    return list(restorer.strays)
