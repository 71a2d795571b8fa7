"""Damage against DR, and wounding by damage type."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.resolve import injury
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.kinds import CRUSHING, HUGE_PIERCING, SKULL, TOXIC

# By damage type: cr, cut, imp, pi-, pi, pi+, pi++, burn, cor, tox, fat.
WOUNDING: Final = vec[float]([1.0, 1.5, 2.0, 0.5, 1.0, 1.5, 2.0, 1.0, 1.0, 1.0, 1.0])


def divided(dr: i64, divisor: float) -> i64:
    """Return DR after an armor divisor. Against one under 1, DR 0 counts as 1."""
    if divisor == 1.0:
        return dr
    if dr == 0 and divisor < 1.0:
        return 1
    return injury.floor(float(dr) / divisor)


class DamageResistance(Rule):
    id = "core.armor"
    summary = (
        "DR, divided by any armor divisor, comes off basic damage. The skull's own does not stop "
        "toxic damage."
    )
    source = "B378, B552"

    @override
    def prepare(self, fight: Fight) -> None:
        for fighter in fight.profiles:
            for part in fighter.parts:
                if part.kind == SKULL:
                    part.dr[TOXIC] -= part.location.dr

    @override
    def penetration(self, wound: Wound) -> None:
        wound.dr = divided(wound.dr, wound.divisor)
        wound.penetrating = max(0, wound.basic - wound.dr)


class Wounding(Rule):
    id = "core.wounding"
    summary = (
        "Penetrating damage is x0.5 for pi-, x1.5 for cut and pi+, x2 for imp and pi++, and x3 for "
        "a blast inside the body."
    )
    source = "B111, B379, B415"
    specials = ("nw",)

    @override
    def wounding_modifier(self, fight: Fight, wound: Wound) -> None:
        wound.multiplier = WOUNDING[wound.type]
        if wound.internal and wound.weapon.explosive:
            wound.multiplier = 3.0
            wound.note("a blast inside the body")


def _hard_body(wound: Wound) -> i64:
    """Return the rigid DR against crushing that is the victim's own, and is not worn."""
    location = wound.part.location
    return location.dr + sum(
        [
            layer.against("cr")
            for layer in wound.victim.character.armor
            if layer.natural and not layer.flexible and location.key in layer.covers
        ]
    )


class BluntTrauma(Rule):
    id = "core.blunt-trauma"
    summary = (
        "Flexible armor that stops a blow passes 1 HP per 5 of crushing, or 10 of cut, imp or pi. "
        "In a fall, all worn armor is flexible."
    )
    source = "B104, B111, B379, B431"
    specials = ("dbt", "nbt")

    @override
    def wound_effects(self, fight: Fight, wound: Wound) -> None:
        if wound.penetrating > 0 or wound.type >= TOXIC:
            return
        # HP for each 10 points stopped. Burning and corrosion pass none unless it is doubled.
        rate = wound.weapon.blunt_trauma
        if wound.type == CRUSHING:
            rate *= 2
        elif wound.type > HUGE_PIERCING:
            rate //= 2
        part = wound.part
        flexible = part.dr[wound.type] - part.rigid_dr[wound.type] + wound.more_flexible
        if wound.fallen > 0.0:
            flexible = wound.dr - _hard_body(wound)
        if flexible > 0 and rate > 0:
            # Only what got through the rigid layers, and any cover, reaches the flexible ones.
            stopped = wound.basic - max(0, wound.dr - divided(flexible, wound.divisor))
            wound.injury = max(0, stopped * rate // 10)
            if wound.injury > 0:
                wound.note("blunt trauma")
