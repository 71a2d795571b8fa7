"""Things that hurt or repel one kind of creature, and are nothing to others."""

from typing import Final

from typing_extensions import override

from rollunder.engine.resolve import injury
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule, TraitRule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DEAD, HT, NONE, UNCONSCIOUS
from rollunder.engine.state.weapon import Weapon, bare
from rollunder.model.attack import Attack
from rollunder.model.damage import Damage
from rollunder.packs.core.bodies.banes import banes, element_of

_FOR_SHORTING: Final = "resisting a surge"
_WEAKNESS: Final = bare(Attack("Weakness", 0, Damage(1, 0, "cr", tags=("nkb",)), hands=0))


class Weakness(Rule):
    id = "core.weakness"
    summary = "A hit by what a fighter has a Weakness to does 1d more for each level, past all DR."
    source = "B161"
    traits = ("Weakness (*)",)
    phrases = {"weakness": "{actor} cannot bear the touch of the {what}."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.banes = [banes(each, "Weakness") for each in fight.profiles]
        self.idle = not any(self.banes)

    @override
    def wounded(self, fight: Fight, wound: Wound) -> None:
        victim = wound.victim
        for bane in self.banes[victim.profile]:
            if wound.strike is not None and victim.state != DEAD and bane.deals(wound):
                fight.tell("weakness", victim, what=wound.weapon.item.name)
                harm = Wound(victim, victim.torso, _WEAKNESS, None)
                harm.dice = bane.factor
                harm.internal = True
                harm.area = True
                injury.deal(fight, harm)


class Dread(Rule):
    id = "core.dread"
    summary = "A fighter makes no melee attack on one who holds the thing that it dreads."
    source = "B132"
    traits = ("Dread (*)",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.dreaded = [
            {
                item.name
                for bane in banes(each, "Dread")
                for foe in fight.profiles
                for item in foe.items
                if bane.is_named(item.name)
            }
            for each in fight.profiles
        ]
        self.idle = not any(self.dreaded)

    @override
    def bars_weapon(self, fight: Fight, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        held = foe.held
        return held is not None and not weapon.ranged and held.name in self.dreaded[fighter.profile]


class Surge(TraitRule):
    id = "core.surge"
    summary = (
        "One who is Electrical is knocked out by a critical hit with electricity. A surge of over "
        "HP/3 stuns it for the seconds by which it fails HT."
    )
    source = "B105, B134"
    traits = ("Electrical",)
    specials = ("sur",)
    needs = ("core.stun",)
    phrases = {"shorted": "{actor} shorts out."}

    @override
    def wounded(self, fight: Fight, wound: Wound) -> None:
        victim, strike, damage = wound.victim, wound.strike, wound.weapon.attack.damage
        if self.levels[victim.index] == 0 or not victim.fighting or damage is None:
            return
        if strike is not None and strike.critical and element_of(wound.weapon) == "lightning":
            fight.tell("shorted", victim)
            status.put_out(fight, victim, UNCONSCIOUS)
        elif "sur" in damage.tags and 3 * wound.injury > victim.max_hp:
            roll = fight.throw(fight.check(victim, _FOR_SHORTING, HT))
            if not roll.succeeded:
                fight.tell("shorted", victim)
                status.stun(fight, victim, NONE, -roll.margin - 1)
