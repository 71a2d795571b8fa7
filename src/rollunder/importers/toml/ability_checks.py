"""Refusing an ability whose keys do not go together, so that none is ignored in silence."""

from rollunder.importers import limits
from rollunder.importers.place import Place
from rollunder.model.ability import Ability


def check(row: Ability, place: Place) -> None:
    wide, lit = bool(row.area or row.cone), row.light is not None or row.dark is not None
    unbidden = row.when not in ("turn", "defense")
    dice = max((each.dice for each in (row.damage, row.coats) if each), default=0)
    others = row.harms or row.heal or row.restore or row.cures or row.modifiers or row.wards
    faults = (
        (row.area and row.cone, "cone", "it fills an area or a cone. Keep one."),
        (row.cone and row.range < 2, "range", "a cone needs its length. Add range = 10."),
        (row.cone and row.on != "foe", "on", 'a cone is aimed at a foe. Write on = "foe".'),
        (row.stays and not row.area, "stays", "only an area can stay. Add area = 1."),
        (
            lit and not row.stays,
            "stays",
            "light and dark need an area. Add area = 2, stays = true.",
        ),
        (row.selective and not wide, "selective", "this needs an area or a cone. Add area = 2."),
        (row.delivery and wide, "delivery", "a touch or a jet has one subject. Drop the area."),
        (
            row.delivery and row.on != "foe",
            "on",
            'a touch or a jet is for a foe. Write on = "foe".',
        ),
        (row.delivery and row.when != "turn", "delivery", "this takes a turn. Leave out `when`."),
        (
            row.when == "defense" and not row.stops,
            "stops",
            'a defense needs it. Add stops = "all".',
        ),
        (
            row.stops and row.when != "defense",
            "when",
            "with `stops` it is a defense. Leave it out.",
        ),
        (row.stops and not row.level, "level", "a defense is rolled. Add level = 12."),
        (row.stops and others, "stops", "a defense does nothing else. Make that a second ability."),
        (row.stores and not row.uses, "uses", "give the energy that it holds, as in uses = 5."),
        (row.stores and others, "stores", "a store does nothing else. Make that a second ability."),
        (row.when == "aura" and row.on != "self" and not row.area, "area", "an aura needs one."),
        (
            row.when == "seen" and wide,
            "when",
            "it acts on each who sees it. Give a range, not an area.",
        ),
        (
            unbidden and row.time > 1,
            "time",
            "only what is used on a turn takes time. Leave it out.",
        ),
        (unbidden and row.levels > 1, "levels", "nobody chooses its level. Write levels = 1."),
        (
            bool(row.symptom) and not row.damage,
            "symptom",
            'this needs damage. Add damage = "1d tox".',
        ),
        (row.drains and not row.damage, "drains", 'this needs damage. Add damage = "1d tox".'),
        (
            row.ignores_dr and not row.damage,
            "ignores_dr",
            'this needs damage. Add damage = "1d cr".',
        ),
        (
            row.hits and not row.coats,
            "hits",
            'this counts the hits of a coating. Add coats = "2 tox".',
        ),
        (
            row.damage and row.damage.explosive,
            "damage",
            "for a blast, write an attack, or give an area.",
        ),
        (
            dice * row.levels > limits.DICE,
            "damage",
            f"at its top level this is over {limits.DICE}d.",
        ),
    )
    for faulty, field, message in faults:
        if faulty:
            raise (place / field).error(message)
