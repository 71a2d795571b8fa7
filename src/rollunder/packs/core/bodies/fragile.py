"""Bodies that shatter, burn or explode."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import SPECIAL, Maneuver, Option
from rollunder.engine.resolve import purposes
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import TraitRule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import BURNING, DEAD, FLED, HT, LYING, VITALS
from rollunder.engine.state.weapon import bare
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import UNWISE
from rollunder.model.attack import Attack
from rollunder.model.damage import Damage
from rollunder.packs.core.powers.explosions import blast, blast_radius

_FOR_NOT_CATCHING_FIRE: Final = "not catching fire"

_SECONDS_TO_SMOTHER: Final = 3
_SAPIENT: Final = 6
_EXPLODES: Final = "{actor} explodes."


def _explode(fight: Fight, fighter: Fighter) -> None:
    if fighter.state == DEAD:
        return
    fight.tell("explodes", fighter)
    status.put_out(fight, fighter, DEAD)
    damage = Damage(
        6, 0, "cr", multiplier=float(max(1, (fighter.max_hp + 5) // 10)), explosive=True
    )
    weapon = bare(Attack("the explosion", 0, damage, hands=0))
    for victim in fight.fighters:
        yards = fight.field.yards_to(victim, fighter)
        if victim.fighting and yards <= blast_radius(weapon):
            blast(fight, weapon, victim, yards, fighter.here())


class Brittle(TraitRule):
    id = "core.brittle"
    summary = "Brittle: a crippled limb breaks off, and any failed roll against death is the end."
    source = "B136"
    traits = ("Fragile (Brittle)",)
    phrases = {"shatters": "{actor} shatters."}

    @override
    def wound_effects(self, fight: Fight, wound: Wound) -> None:
        if wound.crippling and wound.part.limb and self.levels[wound.victim.index] > 0:
            wound.destroying = True

    @override
    def roll_failed(self, fight: Fight, roll: Roll) -> None:
        if roll.purpose == purposes.SURVIVAL and self.levels[roll.fighter.index] > 0:
            fight.tell("shatters", roll.fighter)
            status.put_out(fight, roll.fighter, DEAD)


class Explosive(TraitRule):
    id = "core.explosive-body"
    summary = (
        "Explosive: a botched knockdown roll, or a roll against death failed by 3, is a blast of "
        "6d x HP/10."
    )
    source = "B137"
    traits = ("Fragile (Explosive)",)
    phrases = {"explodes": _EXPLODES}

    @override
    def roll_failed(self, fight: Fight, roll: Roll) -> None:
        fatal = roll.purpose == purposes.SURVIVAL and roll.margin <= -3
        botched = roll.purpose == purposes.KNOCKDOWN and roll.fumbled
        if (fatal or botched) and self.levels[roll.fighter.index] > 0:
            _explode(fight, roll.fighter)


class _Smother(Maneuver):
    def __init__(self, flames: i64) -> None:
        super().__init__("roll-out-the-flames", "Roll out the flames", SPECIAL)
        self.on_sight = False
        self.flames = flames
        """The mark for the seconds of rolling that it would still take."""

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fighter = action.fighter
        return fighter.marks[self.flames] > 0 and fighter.holders == 0

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        burning = view.fighter.marks[self.flames] > 0 and view.fighter.iq >= _SAPIENT
        return 1.0 if burning else UNWISE

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        status.set_posture(fight, fighter, LYING)
        fighter.marks[self.flames] -= 1
        if fighter.marks[self.flames] == 0:
            fight.tell("smothered", fighter)


class CatchingFire(TraitRule):
    id = "core.catching-fire"
    summary = (
        "A Combustible or Flammable body can catch fire, for 1d-1 injury a second until it has "
        "rolled on the ground for 3."
    )
    source = "B136-137, B434"
    traits = ("Fragile (Combustible)", "Fragile (Flammable)")
    specials = ("inc",)
    phrases = {
        "ignites": "{actor} catches fire.",
        "burns": "{actor} burns for {amount} injury.",
        "smothered": "{actor} is no longer on fire.",
        "explodes": _EXPLODES,
    }

    @override
    def prepare(self, fight: Fight) -> None:
        super().prepare(fight)
        self.flammable = fight.trait_levels("Fragile (Flammable)")
        if not self.idle:
            self.flames = fight.claim_mark("on fire", name="flames")

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [_Smother(self.flames)]

    def _catches(self, fight: Fight, wound: Wound) -> bool:
        victim = wound.victim
        fiery = wound.type == BURNING or wound.weapon.explosive or wound.weapon.incendiary
        kindled = fiery and self.levels[victim.index] > 0
        if kindled and wound.injury >= 10:
            return True
        if not wound.major or not (kindled or self.flammable[victim.index] > 0):
            return False
        roll = fight.check(victim, _FOR_NOT_CATCHING_FIRE, HT)
        if self.flammable[victim.index] > 0:
            roll.add(-3 if fiery else 0, "flame")
            roll.add(-3 if wound.part.acts_as == VITALS else 0, "vitals")
        return not fight.throw(roll).succeeded

    @override
    def wounded(self, fight: Fight, wound: Wound) -> None:
        victim = wound.victim
        if victim.state != DEAD and victim.marks[self.flames] == 0 and self._catches(fight, wound):
            victim.marks[self.flames] = _SECONDS_TO_SMOTHER
            fight.tell("ignites", victim)

    @override
    def round_ended(self, fight: Fight) -> None:
        for fighter in fight.fighters:
            if fighter.marks[self.flames] > 0 and fighter.state not in (FLED, DEAD):
                amount = max(1, fight.dice(fighter, purposes.DAMAGE, 1, -1))
                fight.tell("burns", fighter, amount)
                status.injure(fight, fighter, amount)

    @override
    def roll_failed(self, fight: Fight, roll: Roll) -> None:
        fighter = roll.fighter
        alight = self.flammable[fighter.index] > 0 and fighter.marks[self.flames] > 0
        if alight and roll.purpose == purposes.SURVIVAL and roll.fumbled:
            _explode(fight, fighter)
