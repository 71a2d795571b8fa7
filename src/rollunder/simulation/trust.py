"""How far to trust a result, given what its sheets and its encounter hold that played no part."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from rollunder.engine.rules.omissions import Omission, omissions, unread
from rollunder.engine.state.fight import Fight
from rollunder.importers.skills import idle_weapon_skill
from rollunder.model.bearing import Weight
from rollunder.model.character import Character

_WON_ANYWAY = 0.97
"""What was left out of a side that wins this often could only confirm the result."""


@dataclass(frozen=True)
class Trust:
    """What a result leaves out. The weightiest come first, then those that cost the losing side."""

    doubts: tuple[str, ...]
    """Why the result may be the wrong way round."""
    ignored: Mapping[str, Sequence[str]]
    """By sheet: what bears on a fight and played no part."""
    warnings: tuple[str, ...]
    unsupported: Mapping[str, Sequence[str]] | None = None
    """By sheet: all that played no part. An answer that rests on two results leaves it to them."""

    @property
    def level(self) -> Literal["low", "partial", "whole"]:
        return "low" if self.doubts else "partial" if self.ignored or self.warnings else "whole"

    def as_document(self) -> dict[str, object]:
        listed = {} if self.unsupported is None else {"unsupported": self.unsupported}
        rest = {"ignored": self.ignored, "warnings": self.warnings}
        return {"trust": self.level, "doubts": self.doubts, **listed, **rest}


def _unarmed(sheet: Character) -> list[Omission]:
    """Notice a sheet that was saved without its gear, which would lose for no plain reason."""
    skill = idle_weapon_skill(sheet)
    reason = f"{sheet.name} has {skill} but no weapon"
    advice = f"{reason}. Equip one on the sheet, or give it one in the encounter."
    return [Omission(advice, Weight.GREAT, reason)] if skill else []


def of_fight(fight: Fight, wins: Sequence[float] = ()) -> Trust:
    """Weigh what a fight leaves out. `wins` has each side's chance, if known."""
    chance: dict[int, float] = {}
    for fighter in fight.fighters:
        own = wins[fighter.side] if wins else 0.0
        chance[fighter.profile] = min(own, chance.get(fighter.profile, own))
    unsupported: dict[str, list[str]] = {}
    advice: list[str] = []
    ranked: list[tuple[str, Omission, float]] = []
    for fighter in fight.profiles:
        sheet = fighter.character
        found, unarmed = omissions(sheet, fight.ruleset), _unarmed(sheet)
        if found:
            unsupported[sheet.name] = [each.entry for each in found]
        advice += [each.entry for each in unarmed]
        ranked += [(sheet.name, each, chance[fighter.profile]) for each in (*found, *unarmed)]
    ranked.sort(key=lambda row: (not _decides(*row[1:]), -row[1].weight, row[2]))

    ignored: dict[str, dict[str, None]] = {}
    for name, each, _ in ranked:
        if each.weight and each.entry not in advice:
            ignored.setdefault(name, {})[each.entry] = None
    return Trust(
        doubts=tuple(dict.fromkeys(each.reason for _, each, win in ranked if _decides(each, win))),
        ignored={name: tuple(entries) for name, entries in ignored.items()},
        warnings=(*dict.fromkeys(advice), *unread(fight.encounter, fight.ruleset)),
        unsupported=unsupported,
    )


def _decides(omission: Omission, win: float) -> bool:
    return omission.weight >= (Weight.GREAT if win < _WON_ANYWAY else Weight.VITAL)


def of_both(one: Trust, other: Trust) -> Trust:
    """Return the trust in an answer that rests on two results."""

    def joined(first: Sequence[str], second: Sequence[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*first, *second]))

    return Trust(
        doubts=joined(one.doubts, other.doubts),
        ignored={
            name: joined(one.ignored.get(name, ()), other.ignored.get(name, ()))
            for name in {**one.ignored, **other.ignored}
        },
        warnings=joined(one.warnings, other.warnings),
    )
