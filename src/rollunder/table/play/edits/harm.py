"""Damage, healing, fatigue and rest that the GM deals out, through the rules."""

from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, model_validator
from typing_extensions import override

from rollunder.engine.resolve import injury, purposes
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.part import Part
from rollunder.engine.state.weapon import bare
from rollunder.importers import limits
from rollunder.importers.damage import parse_blow, parse_roll
from rollunder.model.attack import Attack
from rollunder.model.damage import Blow, Damage
from rollunder.model.errors import InputError, within
from rollunder.packs.core.between import rest
from rollunder.packs.core.close_combat.collisions import hit_the_ground
from rollunder.packs.core.close_combat.knockback import knock_back
from rollunder.packs.core.harm.hit_points import tire
from rollunder.table.play.arrangements import Arrangements
from rollunder.table.play.edits.base import BaseEdit, Names, Text, find_all, tell
from rollunder.tools.hit.blow import find_part
from rollunder.tools.hit.inputs import LONGEST_FALL

RANDOM, ALL_OVER = "random", "all over"
_FOR_THE_AMOUNT = "the amount"
_THE_GMS = (purposes.DAMAGE, purposes.HIT_LOCATION, purposes.ARMOR_COVERAGE, _FOR_THE_AMOUNT)


class _Dealt(BaseEdit):
    """The table rolls how much and where. The rolls that follow are the fighter's own."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    fighters: Names
    """A request may name one `fighter` instead."""

    @model_validator(mode="before")
    @classmethod
    def _one_as_a_list(cls, given: Any) -> Any:
        if not isinstance(given, dict) or "fighter" not in given or "fighters" in given:
            return given
        others = {key: value for key, value in given.items() if key != "fighter"}
        return {**others, "fighters": [given["fighter"]]}

    @override
    def asks_for(self, purpose: str) -> bool | None:
        return False if purpose in _THE_GMS else None


class Hurt(_Dealt):
    """Each fighter meets its own roll of the damage, which comes from in front of it."""

    kind: Literal["damage"]
    damage: Text
    location: Text = "torso"
    """A hit location, `RANDOM`, or `ALL_OVER` for a large-area injury."""
    past_dr: bool = False

    @override
    def apply(self, fight: Fight, arranged: Arrangements) -> None:
        blow, victims = parse_blow(self.damage), find_all(fight, self.fighters)
        if any(each.fragments for each in blow.damage.parts):
            raise InputError("damage: deal the fragments by themselves, to those whom they hit.")
        is_named = self.location not in (RANDOM, ALL_OVER, "torso")
        parts = [find_part(e, self.location, "location") if is_named else e.torso for e in victims]
        for victim, part in zip(victims, parts, strict=True):
            tell(fight, victim, f"The GM deals {blow} to {victim.name}.", secret=True)
            rolled = self.location == RANDOM
            spot = fight.hooks.random_part.random_part(fight, victim, victim) if rolled else part
            self._land(fight, victim, spot, blow)

    def _land(self, fight: Fight, victim: Fighter, part: Part, blow: Blow) -> None:
        wounds = [self._deal(fight, victim, part, e, inside=False) for e in blow.damage.parts]
        for each in blow.follow_up.parts if blow.follow_up and wounds[0].penetrating else ():
            self._deal(fight, victim, part, each, inside=True)
        yards = sum(each.knockback for each in wounds)
        knock_back(fight, victim, fight.field.ahead_of(victim, 1.0), yards)

    def _deal(
        self, fight: Fight, victim: Fighter, part: Part, damage: Damage, *, inside: bool
    ) -> Wound:
        wound = Wound(victim, part, bare(Attack("harm", 0, damage, hands=0)), None)
        wound.area, wound.internal = self.location == ALL_OVER, inside or self.past_dr
        injury.deal(fight, wound)
        return wound


class Fall(_Dealt):
    """A fall onto hard ground."""

    kind: Literal["fall"]
    yards: Annotated[float, Field(gt=0, le=LONGEST_FALL)]

    @override
    def apply(self, fight: Fight, arranged: Arrangements) -> None:
        for victim in find_all(fight, self.fighters):
            tell(fight, victim, f"{victim.name} falls {self.yards:g} yd.")
            victim.z, victim.aloft = max(0.0, victim.z - self.yards), 0
            hit_the_ground(fight, victim, self.yards)


def _amounts(fight: Fight, names: list[str], amount: str) -> list[tuple[Fighter, int]]:
    dice, adds = parse_roll(amount)
    everyone = find_all(fight, names)
    return [(each, max(0, fight.dice(each, _FOR_THE_AMOUNT, dice, adds))) for each in everyone]


class Heal(_Dealt):
    kind: Literal["heal"]
    amount: Text
    """A number or dice."""
    pool: Literal["hp", "fp"] = "hp"

    @override
    def apply(self, fight: Fight, arranged: Arrangements) -> None:
        for fighter, amount in _amounts(fight, self.fighters, self.amount):
            given = f"The GM gives {fighter.name} {amount} {self.pool.upper()}."
            tell(fight, fighter, given, secret=True)
            if self.pool == "hp":
                status.heal(fight, fighter, amount)
            elif fighter.fp < fighter.max_fp:
                fighter.fp = min(fighter.max_fp, fighter.fp + amount)
                fight.tell("refreshed", fighter, fighter.fp)


class Tire(_Dealt):
    kind: Literal["tire"]
    amount: Text

    @override
    def apply(self, fight: Fight, arranged: Arrangements) -> None:
        for fighter, amount in _amounts(fight, self.fighters, self.amount):
            cost = f"spends {amount} FP" if fighter.max_fp else "has no FP to spend"
            tell(fight, fighter, f"{fighter.name} {cost}.", secret=True)
            tire(fight, fighter, amount)


class Rest(BaseEdit):
    """Takes a side through the minutes after a fight, as a series does."""

    kind: Literal["rest"]
    minutes: Annotated[int, Field(ge=0, le=limits.REST_MINUTES)]
    side: int = 0

    @override
    def asks_for(self, purpose: str) -> bool | None:
        return False

    @override
    def apply(self, fight: Fight, arranged: Arrangements) -> None:
        within("side", self.side, 0, len(fight.standing) - 1)
        party = [
            each
            for each in fight.fighters
            if each.side == self.side and each.name not in arranged.removed and not each.awaited
        ]
        if not fight.over or not party:
            raise InputError("A side can rest once the fight is over, if any of it is left.")
        if self.side in arranged.rested:
            raise InputError("They have had their rest. Undo it, and give them a longer one.")
        arranged.rested[self.side] = self.minutes
        rest.Rest(fight, party, self.minutes).take()
        # Those who have come round count, should the GM bring on more foes.
        fight.standing[self.side] = sum(each.fighting for each in party)
        fight.sides_left = sum(map(bool, fight.standing))
