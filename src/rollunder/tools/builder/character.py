"""Adding up a new character, and writing its file."""

import tomllib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from rollunder.importers import limits
from rollunder.importers.place import Place
from rollunder.importers.skills import points_for
from rollunder.importers.text import clean
from rollunder.importers.toml.character import read_character
from rollunder.importers.toml.text import toml_text
from rollunder.model.documents import INLINE
from rollunder.model.errors import InputError, within
from rollunder.model.figures import POINT_COSTS, basic_speed
from rollunder.model.names import family, key
from rollunder.tools.builder import purchases, techniques
from rollunder.tools.builder.purchases import Gear, Lens
from rollunder.tools.builder.tables import Basis, known_skill, tables
from rollunder.tools.gear import prices

T = TypeVar("T")

_ANY_WEAPON = "Melee Weapon"
_FOLLOWS = {"hp": "st", "will": "iq", "per": "iq", "fp": "ht"}
_MOST_QUIRKS = 5


@dataclass(frozen=True)
class Order:
    """What is asked for, in the words of `rollunder new`."""

    name: str
    points: int = 50
    money: int | None = None
    disadvantages: int | None = None
    scores: dict[str, int] = field(default_factory=dict)
    """Final values, by the keys of a character file."""
    lenses: Sequence[str] = ()
    skills: Sequence[str] = ()
    traits: Sequence[str] = ()
    gear: Sequence[str] = ()
    weight: float | None = None
    """Pounds. With ST, it sets the build that the compendium charges for."""


@dataclass(frozen=True)
class Purchase:
    kind: str
    """One of: attribute, trait, skill."""
    name: str
    level: int | None
    points: int

    @property
    def label(self) -> str:
        return f"{self.name} {self.level or ''}".strip()


class Carried(NamedTuple):
    name: str
    cost: int | None
    pounds: float | None


@dataclass(frozen=True)
class Totals:
    budget: int
    points: int
    disadvantages: int
    disadvantage_limit: int
    allowance: int
    cost: int
    gear: list[Carried]
    problems: list[str]
    """What is over a limit."""


@dataclass(frozen=True)
class NewCharacter:
    name: str
    lenses: list[str]
    totals: Totals = field(metadata=INLINE)
    ledger: list[Purchase]
    toml: str


def _each(read: Callable[[str], T], texts: Sequence[str], flag: str) -> list[T]:
    with Place(flag).blamed():
        limits.within(len(texts), 0, limits.ENTRIES, "the number of entries")
        return [read(text) for text in texts]


def build(order: Order) -> NewCharacter:
    """Add up a character, even one that is over a limit. Raises `InputError`."""
    within("--points", order.points, 0, limits.AMOUNT)
    lenses = _each(purchases.read_lens, order.lenses, "--lens")
    if len({lens.name for lens in lenses}) < len(lenses):
        raise InputError("--lens: a lens is given twice. Raise its skills with --skill.")
    gear = _each(purchases.read_gear, order.gear, "--gear")
    scores, bought = _scores(order.scores, lenses)
    asked = [*(name for lens in lenses for name in lens.traits), *order.traits]
    named = _each(purchases.read_trait, asked, "--trait")
    traits = dict({key(name.rstrip("0123456789")): (name, cost) for name, cost in named}.values())
    quick = any(key(name) == key("Combat Reflexes") for name in traits)
    skills = _skills(order.skills, lenses, scores, gear, quick)
    ledger = [
        *(_line("attribute", name, scores[name], cost) for name, cost in bought.items() if cost),
        *_build(scores["st"], order.weight),
        *(_line("trait", name, None, cost) for name, cost in traits.items()),
        *(_line("skill", name, *skills[name]) for name in sorted(skills)),
    ]
    totals = _totals(order, ledger, gear)
    table = {
        "name": clean(order.name),
        **{name: scores[name] for name, cost in bought.items() if cost},
        "weight": order.weight,
        "load": sum(each.pounds or 0 for each in gear),
        "traits": list(traits),
        **{kind: [g.name for g in gear if g.kind == kind] for kind in ("weapons", "armor")},
        "notes": _notes(totals, lenses, gear),
        "skills": {name: skills[name][0] for name in sorted(skills)},
    }
    text = toml_text({name: value for name, value in table.items() if value or name == "name"})
    read_character(tomllib.loads(text), Place("new"))
    return NewCharacter(clean(order.name), [lens.name for lens in lenses], totals, ledger, text)


def _line(kind: str, name: str, level: int | None, points: int) -> Purchase:
    if kind == "attribute":
        name = name.upper() if len(name) == 2 else name.capitalize()
    return Purchase(kind, name, level, points)


def _build(st: int, weight: float | None) -> list[Purchase]:
    if weight is None:
        return []
    body = prices.build(st, weight, 0)
    if body.points is None:
        raise InputError(
            f"--weight: that gives Basic Speed {body.speed:g}, and the compendium prices no build "
            "under 3.5. Give less weight, or more ST."
        )
    name = f"Build ({body.build or f'Basic Speed {body.speed:g}'})"
    return [Purchase("trait", name, None, body.points)] if body.points else []


def _scores(given: dict[str, int], lenses: list[Lens]) -> tuple[dict[str, int], dict[str, int]]:
    """Return each score and its cost. A score that is given replaces what the lenses make it."""
    raised = sum((Counter(lens.raises) for lens in lenses), Counter())
    scores: dict[str, int] = {}
    costs = {}
    for name in ("st", "dx", "iq", "ht", *_FOLLOWS, "move"):
        usual = scores[_FOLLOWS[name]] if name in _FOLLOWS else 10
        if name == "move":
            usual = int(basic_speed(scores["dx"], scores["ht"]))
        scores[name] = within(f"--{name}", given.get(name, usual + raised[name]), 1, limits.LEVEL)
        costs[name] = (scores[name] - usual) * POINT_COSTS[name]
    return scores, costs


def _skills(
    asked: Sequence[str], lenses: list[Lens], scores: dict[str, int], gear: list[Gear], quick: bool
) -> dict[str, tuple[int, int]]:
    """Return each skill's level and points. Lenses pool points, and a level asked for wins."""
    wanted = _each(purchases.read_skill, asked, "--skill")
    weapon = next((each.skill for each in gear if known_skill(each.skill)), _ANY_WEAPON)
    pooled: Counter[str] = Counter()
    for lens in lenses:
        for name, points in lens.skills.items():
            pooled[weapon if name == _ANY_WEAPON else name] += points
    skills: dict[str, tuple[int, int]] = {}
    for name, points in pooled.items():
        if known := known_skill(name):
            level = known[1].level(scores[known[1].attribute], points)
            skills[name] = (level, _cost(name, known[1], scores, level))
    for name, basis, level in wanted:
        same = next((each for each in skills if key(each) == key(name)), name)
        if basis is not None:
            bonus = int(quick and family(name) == "fast-draw")
            raised = scores | {basis.attribute: scores[basis.attribute] + bonus}
            skills[same] = (level, _cost(name, basis, raised, level))
    levels = {name: level for name, (level, _) in skills.items()}
    for name, basis, level in wanted:
        if basis is None:
            skills[name] = (level, techniques.cost(name, level, levels, scores["dx"]))
    return skills


def _cost(name: str, basis: Basis, scores: dict[str, int], level: int) -> int:
    """Return the fewest points that buy a level."""
    least = basis.level(scores[basis.attribute], 1)
    if level < least:
        raise InputError(f"--skill: one point already buys {name}-{least}. Ask for that or more.")
    return points_for(level - least)


def _totals(order: Order, ledger: list[Purchase], gear: list[Gear]) -> Totals:
    spent = sum(line.points for line in ledger)
    quirks = sum(line.points == -1 and line.name.startswith("Quirk") for line in ledger)
    flaws = sum(min(0, line.points) for line in ledger) + quirks
    limit = -abs(
        tables()["disadvantage_limit"] if order.disadvantages is None else order.disadvantages
    )
    allowances = {int(points): dollars for points, dollars in tables()["allowances"].items()}
    tier = max((each for each in allowances if each <= order.points), default=min(allowances))
    allowance = allowances[tier] if order.money is None else order.money
    cost = sum(each.cost or 0 for each in gear)
    problems = (
        (spent > order.points, f"it costs {spent} points of {order.points} (--points)"),
        (flaws < limit, f"its disadvantages come to {flaws}, past {limit} (--disadvantages)"),
        (quirks > _MOST_QUIRKS, f"it has {quirks} quirks, and may have {_MOST_QUIRKS}"),
        (cost > allowance, f"its gear costs ${cost:,} of ${allowance:,} (--money)"),
    )
    return Totals(
        budget=order.points,
        points=spent,
        disadvantages=flaws,
        disadvantage_limit=limit,
        allowance=allowance,
        cost=cost,
        gear=[Carried(g.name, g.cost, g.pounds) for g in gear],
        problems=[words for over, words in problems if over],
    )


def _notes(totals: Totals, lenses: list[Lens], gear: list[Gear]) -> list[str]:
    lists = {
        "Lenses": [lens.name for lens in lenses],
        "Equipment": [each.name for each in gear if each.kind == "equipment"],
    }
    made = f"Made with {totals.points} of {totals.budget} points and ${totals.cost:,}."
    return [made, *(f"{label}: {', '.join(names)}." for label, names in lists.items() if names)]
