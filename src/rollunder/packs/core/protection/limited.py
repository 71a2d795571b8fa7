"""Natural DR that stops only some harm, or guards only the eyes."""

import re
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule, TraitRule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import EYE
from rollunder.model.damage import DAMAGE_TYPES
from rollunder.packs.core.bodies.banes import Bane

_LIMIT: Final = re.compile(
    r"Damage Resistance \((?:.*; ?)?(?:(bane)|limited|(?:only )?(?:vs|against))\b([^;]*)",
    re.IGNORECASE,
)


@final
class _Limit:
    """One Damage Resistance trait, and the layers that stand for it by damage type alone."""

    def __init__(self, fighter: Fighter, name: str, source: str, but_for: bool) -> None:
        self.source = Bane(source, 1)
        self.but_for = but_for
        self.dr: i64 = fighter.character.trait(name)
        layers = [each for each in fighter.character.armor if each.name == name]
        by_part = [[e for e in layers if part.location.key in e.covers] for part in fighter.parts]
        self.covers = [bool(here) or not layers for here in by_part]
        self.counted = [
            vec[i64]([sum([each.against(kind) for each in here]) for kind in DAMAGE_TYPES])
            for here in by_part
        ]
        """What the layers give, by location and damage type."""

    def change(self, wound: Wound) -> i64:
        if not self.covers[wound.part.index]:
            return 0
        counted = self.counted[wound.part.index][wound.type]
        if self.source.deals(wound) == self.but_for:
            return -counted
        return 0 if counted > 0 or self.but_for else self.dr


def _limits(fighter: Fighter) -> list[_Limit]:
    names = dict.fromkeys([each.name for each in fighter.character.traits])
    found = [(name, _LIMIT.match(name)) for name in names]
    return [_Limit(fighter, name, each[2], bool(each[1])) for name, each in found if each]


class LimitedDR(Rule):
    id = "core.limited-dr"
    summary = "Limited DR stops only one source of harm, such as cold. DR does not stop its Bane."
    source = "B46"
    specials = ("cold",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.limits = [_limits(each) for each in fight.profiles]
        self.idle = not any(self.limits)

    @override
    def armor_modifier(self, fight: Fight, wound: Wound) -> None:
        for limit in self.limits[wound.victim.profile]:
            change = limit.change(wound)
            if change != 0 and not wound.internal:
                wound.dr = max(0, wound.dr + change)
                if change > 0:
                    wound.note("Limited DR")


class NictitatingMembrane(TraitRule):
    id = "core.nictitating-membrane"
    summary = "A Nictitating Membrane gives the eyes DR 1 a level, unless the sheet already does."
    source = "B71"
    traits = ("Nictitating Membrane",)

    @override
    def prepare(self, fight: Fight) -> None:
        super().prepare(fight)
        for fighter in fight.fighters:
            if any(each.name.startswith(self.traits[0]) for each in fighter.character.armor):
                self.levels[fighter.index] = 0
        self.idle = not any(self.levels)

    @override
    def armor_modifier(self, fight: Fight, wound: Wound) -> None:
        if wound.part.kind == EYE and not wound.area:
            wound.dr += self.levels[wound.victim.index]
