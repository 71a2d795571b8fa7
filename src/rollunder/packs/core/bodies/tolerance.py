"""Injury Tolerance."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule, TraitRule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import (
    EYE,
    FACE,
    GROIN,
    HUGE_PIERCING,
    IMPALING,
    LARGE_PIERCING,
    NECK,
    PIERCING,
    SKULL,
    SMALL_PIERCING,
    TORSO,
    VITALS,
)
from rollunder.engine.state.weapon import Weapon
from rollunder.packs.core.protection.armor import WOUNDING


def _organs_matter(wound: Wound) -> bool:
    kind = wound.part.acts_as
    return kind in (SKULL, EYE, VITALS)


class Unliving(TraitRule):
    id = "core.unliving"
    summary = (
        "Unliving: imp and pi++ x1, pi+ x1/2, pi x1/3, pi- x1/5, except at skull, eye and vitals."
    )
    source = "B380"
    traits = ("Injury Tolerance (Unliving)",)

    def multiplier(self, damage_type: i64) -> float:
        if damage_type == SMALL_PIERCING:
            return 1 / 5
        if damage_type == PIERCING:
            return 1 / 3
        return 1 / 2 if damage_type == LARGE_PIERCING else 1.0

    @override
    def wounding_modifier(self, fight: Fight, wound: Wound) -> None:
        if wound.stabbing and self.levels[wound.victim.index] > 0 and not _organs_matter(wound):
            wound.multiplier = self.multiplier(wound.type)
            wound.note("Unliving")


class Homogenous(TraitRule):
    id = "core.homogenous"
    summary = "Homogenous: imp and pi++ x1/2, pi+ x1/3, pi x1/5, pi- x1/10."
    source = "B380"
    traits = ("Injury Tolerance (Homogenous)",)

    @override
    def wounding_modifier(self, fight: Fight, wound: Wound) -> None:
        if wound.stabbing and self.levels[wound.victim.index] > 0:
            wound.multiplier = to_the_homogenous(wound.type)
            wound.note("Homogenous")


_HOMOGENOUS: Final[list[float]] = [1 / 2, 1 / 10, 1 / 5, 1 / 3, 1 / 2]
"""For imp, pi-, pi, pi+ and pi++."""


def to_the_homogenous(damage_type: i64) -> float:
    """Return the wounding of a damage type against what is solid all through."""
    if IMPALING <= damage_type <= HUGE_PIERCING:
        return _HOMOGENOUS[damage_type - IMPALING]
    return WOUNDING[damage_type]


class Diffuse(TraitRule):
    id = "core.diffuse"
    summary = (
        "Diffuse: imp and piercing do at most 1 HP and other blows 2, except area attacks. No blow "
        "throws it back, nobody can hold or slam it, and it does not fall."
    )
    source = "B60, B380; our ruling"
    traits = ("Injury Tolerance (Diffuse)",)

    @override
    def prepare(self, fight: Fight) -> None:
        super().prepare(fight)
        for fighter in fight.fighters:
            if self.levels[fighter.index] > 0:
                fighter.topples = False

    @override
    def bars_weapon(self, fight: Fight, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        """Nor can it hold or slam others, unless its sheet says so."""
        if not weapon.ploy:
            return False
        return self.levels[foe.index] > 0 or (self.levels[fighter.index] > 0 and not weapon.seizes)

    @override
    def wounding_modifier(self, fight: Fight, wound: Wound) -> None:
        if self.levels[wound.victim.index] > 0 and not (wound.area or wound.weapon.explosive):
            wound.limit = 1 if wound.stabbing else 2
            wound.note("Diffuse")


_BRAIN: Final = (SKULL, EYE, FACE)
_LACKS: Final[dict[str, tuple[int, ...]]] = {
    "Injury Tolerance (No Brain)": _BRAIN,
    "Injury Tolerance (No Head)": _BRAIN,
    "Injury Tolerance (No Eyes)": (EYE,),
    "Injury Tolerance (No Neck)": (NECK,),
    "Injury Tolerance (No Vitals)": (VITALS, GROIN),
    "Injury Tolerance (Homogenous)": (*_BRAIN, VITALS, GROIN),
    "Injury Tolerance (Diffuse)": (*_BRAIN, VITALS, GROIN),
}
_ABSENT: Final[dict[str, tuple[int, ...]]] = {
    "Injury Tolerance (No Head)": (SKULL, FACE),
    "Injury Tolerance (No Eyes)": (EYE,),
    "Injury Tolerance (No Neck)": (NECK,),
}


class MissingOrgans(Rule):
    id = "core.missing-organs"
    summary = "With no brain, vitals, neck or eyes, those locations are wounded as the torso is."
    source = "B60-61, B420"
    # Bleeding and Leech read No Blood. It is listed so that it is not reported with bleeding off.
    traits = (*_LACKS, "Injury Tolerance (No Blood)")

    @override
    def prepare(self, fight: Fight) -> None:
        for fighter in fight.profiles:
            for trait, kinds in _LACKS.items():
                for part in fighter.parts:
                    if int(part.kind) in kinds and fighter.character.trait(trait):
                        part.acts_as = TORSO
                        if int(part.kind) in _ABSENT.get(trait, ()):
                            part.aimable = False
