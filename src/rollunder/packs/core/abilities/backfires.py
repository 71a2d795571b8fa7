"""The critical failure of a spell."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.resolve import purposes
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import IQ
from rollunder.packs.core.abilities import resolving
from rollunder.packs.core.abilities.magic import magic_of

if TYPE_CHECKING:
    from rollunder.engine.resolve.roll import Roll
    from rollunder.engine.state.fight import Fight
    from rollunder.engine.state.spot import Spot
    from rollunder.packs.core.abilities.power import Power

_FOR_THE_TABLE: Final = "spell failure table"
_FOR_WHOM: Final = "the wrong subject"
_FOR_THE_GM: Final[dict[int, str]] = {
    12: "only a weak shadow of the spell appears",
    13: "the spell does the reverse of what was meant",
    15: "the spell is reversed, on the wrong subject",
    16: "the spell is reversed, on the wrong subject",
    17: "the caster forgets the spell",
    18: "a demon or the like appears",
}


def _wrong_subject(fight: Fight, power: Power, aim: Spot, total: i64) -> Fighter | None:
    caster = power.user
    if total == 4 and power.hostile:
        return caster
    near = [each for each in fight.field.in_sight(caster, fight.fighters) if each is not aim]
    if total != 7:
        near = [e for e in near if e is not caster and (e.side == caster.side) == power.hostile]
    if len(near) <= 1:
        return near[0] if near else None
    return near[fight.dice(caster, _FOR_WHOM, 1, 0, len(near)) - 1]


class SpellFailures(Rule):
    id = "core.spell-failures"
    summary = (
        "A critical failure to cast rolls 3d: the caster is hurt or stunned, or the spell falls on "
        "the wrong subject, or worse."
    )
    source = "B236"
    needs = ("core.magic", "core.stun")
    phrases = {
        "spell-failure": "{actor} gets {amount} on the table of critical spell failures.",
        "for-the-gm": "For the GM: {what}.",
    }

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = not any(each.character.casts for each in fight.profiles)


def backfire(fight: Fight, roll: Roll, power: Power | None, level: i64, aim: Spot) -> None:
    """Roll on the table, if a thrown roll to cast calls for it. A missile has no `power`."""
    caster = roll.fighter
    if not magic_of(fight).backfired(roll) or fight.find(SpellFailures) is None:
        return
    total = fight.dice(caster, _FOR_THE_TABLE, 3)
    fight.tell("spell-failure", caster, total)
    if total in (3, 8):
        status.injure(fight, caster, 1 if total == 8 else fight.dice(caster, purposes.DAMAGE, 1))
    elif total == 9 and caster.fighting:
        status.stun(fight, caster, IQ)
    elif total in _FOR_THE_GM:
        fight.tell("for-the-gm", caster, what=_FOR_THE_GM[total])
    elif total <= 7 and power is not None:
        subject = _wrong_subject(fight, power, aim, total)
        if subject is not None:
            resolving.affect(fight, power, level, subject, None)
