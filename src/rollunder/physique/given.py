"""Building a body from a sheet, from figures that the user gave, or from both."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from rollunder.model import figures
from rollunder.model.character import Character
from rollunder.model.errors import InputError
from rollunder.model.names import key
from rollunder.physique import body as bodies
from rollunder.physique import burden, sheets, units
from rollunder.physique.anchors import anchors
from rollunder.physique.body import HUMAN_HEIGHT, HUMAN_WEIGHT, Body
from rollunder.physique.tables import MOST_SIZE, Tables

_HUMAN_YARDS = (1.5, 2.5)
_HUMAN_POUNDS = (50, 500)
_FAINTEST_GRAVITY = 1e-9
_HEAVY = 3
_SIZES_OFF = 2
"""A height is at odds with an SM beyond this many steps."""
_RANGES = {
    "st": (1e-6, 1e6), "load_st": (1e-12, 1e12), "dx": (1, 1000), "ht": (1, 1000),
    "speed": (0.01, 1000), "size": (-MOST_SIZE, MOST_SIZE), "legs": (0, 1000), "arms": (0, 100),
    "support": (0.01, 1e6), "density": (0.001, 100), "gravity": (0, 1000),
    "air_density": (1e-6, 1000), "area_ratio": (1e-9, 1e9), "fins": (0, 1000), "wings": (0, 1000),
    "static_lift": (0, 0.99),
}  # fmt: skip
_WORDS = {
    "home": bodies.HOMES, "flight": bodies.FLIGHTS, "medium": bodies.MEDIA,
    "detail": bodies.DETAILS,
}  # fmt: skip


@dataclass(frozen=True)
class Given:
    """What the user typed, each named as its flag is. It overrides the sheet."""

    st: float | None = None
    load_st: float | None = None
    dx: int | None = None
    ht: int | None = None
    speed: float | None = None
    weight: str | None = None
    height: str | None = None
    size: int | None = None
    legs: int | None = None
    arms: int | None = None
    fins: int | None = None
    wings: int | None = None
    horizontal: bool = False
    home: str | None = None
    flight: str | None = None
    support: float | None = None
    density: float | None = None
    static_lift: float | None = None
    area_ratio: float | None = None
    skill: Iterable[str] = ()
    """Each as "Running=14"."""
    enhanced: Iterable[str] = ()
    """Each as "land=2" or "water=1/2"."""
    feature: Iterable[str] = ()
    load: str | None = None
    gravity: float | None = None
    medium: str | None = None
    air_density: float | None = None
    detail: str | None = None
    substitute: bool = False
    carried_only: bool = False
    gulliver: bool = False


def _pair(flag: str, text: str, example: str) -> tuple[str, float]:
    name, _, figure = text.replace(":", "=").rpartition("=")
    above, _, below = figure.partition("/")
    try:
        value = float(above) / float(below or 1)
    except (ValueError, ZeroDivisionError):
        name, value = "", 0
    if not key(name):
        raise InputError(f'{flag}: cannot read "{text[:40]}". Write it like {example}.')
    return name, value


def _overridden(body: Body, given: Given) -> Body:
    changes: dict[str, Any] = {}
    for name, (least, most) in _RANGES.items():
        if (value := getattr(given, name)) is not None:
            changes[name] = units.bounded(f"--{key(name)}", value, least, most)
    changes.pop("st", None)
    if given.gravity and given.gravity < _FAINTEST_GRAVITY:
        raise InputError(f"--gravity: give 0, or at least {units.in_full(_FAINTEST_GRAVITY)}.")
    for name, known in _WORDS.items():
        if (word := getattr(given, name)) is not None:
            changes[name] = units.one_of(f"--{name}", word, known)
    skills, enhanced = dict(body.skills), {}
    for text in given.skill:
        name, level = _pair("--skill", text, "Running=14")
        skills[key(name)] = int(units.bounded("--skill", level, 1, 1000))
    for text in given.enhanced:
        name, factor = _pair("--enhanced", text, "land=2 or water=1/2")
        mode = units.one_of("--enhanced", name, bodies.MODES)
        enhanced[mode] = units.bounded("--enhanced", factor, 0.001, 1e6)
    features = {units.one_of("--feature", word, bodies.FEATURES) for word in given.feature}
    dx, ht = changes.get("dx", body.dx), changes.get("ht", body.ht)
    change = figures.basic_speed(dx, ht) - figures.basic_speed(body.dx, body.ht)
    changes.setdefault("speed", max(0.0, body.speed + change))
    on_all_fours = given.arms == 0 and changes.get("legs", body.legs) >= 4
    return replace(
        body,
        **changes,
        upright=body.upright and not (given.horizontal or on_all_fours),
        skills=skills,
        enhanced=body.enhanced | enhanced,
        features=body.features | features,
        substitute=given.substitute,
        carried_only=given.carried_only,
    )


def _scale_of(height: float) -> float:
    return 1.0 if _HUMAN_YARDS[0] <= height <= _HUMAN_YARDS[1] else height / HUMAN_HEIGHT


def _sized(body: Body, sheet: Character | None, given: Given, assumed: list[str]) -> Body:
    tables, size, height = body.tables, given.size, None
    if given.height is not None:
        height = units.yards(given.height, "--height", bare="")
    elif sheet is not None and size is None:
        size = sheet.sm or None
        height = max(sheet.length or 0, (sheet.height or 0) / 36) or None
        if height and size and abs(tables.size(height / HUMAN_HEIGHT) - size) > _SIZES_OFF:
            assumed.append(f"The sheet's height does not suit SM {size:+d}, so the SM is used.")
            scale = tables.scale(size)
            return replace(body, size=size, scale=scale, height=HUMAN_HEIGHT * scale)
    if height is not None:
        scale = _scale_of(height)
        if size is None or (abs(tables.size(scale) - size) <= 1 and scale != 1):
            size = tables.size(scale) if size is None else size
            return replace(body, size=size, scale=scale, height=height)
    human = given.st is not None and _HUMAN_POUNDS[0] <= body.weight <= _HUMAN_POUNDS[1]
    if size is None and sheet is None and given.weight is not None and not human:
        scale = _scale_of(HUMAN_HEIGHT * (body.weight / HUMAN_WEIGHT) ** (1 / 3))
        size, reason = tables.size(scale), "that of a human shape of this weight"
    else:
        size = size or 0
        scale, reason = tables.scale(size), f"usual at Size {size:+d}"
    if height is None:
        height = HUMAN_HEIGHT * scale
        assumed.append(f"No height or length was given: it is taken as {reason}.")
    return replace(body, size=size, scale=scale, height=height)


def _at_odds(sheet: Character, weight: float, scale: float) -> bool:
    """Say whether a weight suits neither the sheet's SM nor its HP, as a random one may not."""
    by_size, by_hp = HUMAN_WEIGHT * scale**3, (sheet.hp / 2) ** 3
    too_heavy = weight > max(8 * by_size, 4 * by_hp)
    return sheet.sm != 0 and (too_heavy or weight < min(by_size / 20, by_hp / 8))


def body_for(
    sheet: Character | None, given: Given | None = None, tables: Tables | None = None
) -> Body:
    """Return the body that a sheet and the user's figures describe. Raises `InputError`.

    A sheet's own Move anchors it, unless pure GULLIVER or one of its variants is asked for.
    """
    given = given or Given()
    body = _described(sheet, given, tables)
    if sheet is None or given.gulliver or given.substitute or given.carried_only:
        return body
    usual = _described(sheet, Given(detail=given.detail), tables)
    if usual.load and not burden.on_land(usual).level.move and given.support is None:
        stouter = usual.support * usual.mass / usual.weight  # The sheet says that it can walk so.
        usual, body = replace(usual, support=stouter), replace(body, support=stouter)
    return replace(body, anchors=anchors(sheet, usual))


def _described(sheet: Character | None, given: Given, tables: Tables | None) -> Body:
    basics = (sheet, given.st, given.load_st, given.weight, given.height, given.size)
    if all(figure is None for figure in basics):
        raise InputError("name a fighter, or describe a body: --st 12 --weight 180 --height 6ft.")
    body = Body(tables=tables or Tables())
    body = _overridden(body if sheet is None else sheets.shaped(body, sheet), given)
    assumed: list[str] = []
    weight = sheet.weight if sheet else None
    if given.weight is not None:
        weight = units.pounds(given.weight, "--weight")
    body = _sized(replace(body, weight=weight or HUMAN_WEIGHT), sheet, given, assumed)

    basis = "No weight was given"
    if (
        sheet
        and weight
        and given.weight is None
        and _at_odds(sheet, weight, body.tables.scale(sheet.sm))
    ):
        basis, weight = f"The sheet's {weight:g} lb does not suit SM {sheet.sm:+d}", None

    st = given.st
    if st is None and sheet is not None:
        st = max(sheet.st + sheet.trait("Lifting ST"), 0) or None
    if st is None and given.load_st is None:
        assumed.append("No ST was given: it is taken as a human's, scaled to this size.")
    load_st = given.load_st or (st or 10 * body.scale) * body.scale
    body = replace(body, weighed=bool(weight))
    if not weight:
        build = sheet.st / 10 if sheet and sheet.st > 0 else body.scale
        weight = HUMAN_WEIGHT * build * body.scale**2
        by = "its ST and size" if sheet else "its size"
        assumed.append(f"{basis}: it is taken as a human's, scaled to {by}.")
    body = replace(body, load_st=load_st, weight=weight)

    if given.load is not None:
        body = replace(body, load=units.pounds(given.load, "--load", zero=True))
    elif sheet is not None and sheet.encumbrance:
        body = replace(body, load=sheets.carried(sheet))
        assumed.append("The load is taken as the middle of the sheet's encumbrance level.")
    if sheet is not None:
        body = _viable(body, given, assumed)
    return replace(body, assumed=tuple(assumed))


def _viable(body: Body, given: Given, assumed: list[str]) -> Body:
    """Let a creature with a sheet do what the sheet says that it does: stand, and fly."""
    middle = (body.tables.ranked(_HEAVY - 1).wsr + body.tables.ranked(_HEAVY).wsr) / 2
    needed = body.weight / body.load_st / middle
    if given.support is None and needed > 1:
        body = replace(body, support=needed)
        assumed.append("Its frame is taken to bear its own weight at Heavy encumbrance.")
    if body.flight == "powered" and given.flight is None and given.detail is None:
        body = replace(body, easy_flight=True)
        assumed.append("Flight is taken to be as easy as walking, since the sheet says it flies.")
    return body
