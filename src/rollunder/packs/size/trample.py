"""Treading on a smaller foe."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import ATTACK, Defense, Maneuver, Option
from rollunder.engine.field import movement
from rollunder.engine.resolve import attack
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DODGE, LYING, STANDING, UNLIMITED
from rollunder.engine.state.weapon import Weapon, bare
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import UNWISE
from rollunder.model.attack import Attack
from rollunder.model.character import Character
from rollunder.model.damage import Damage, thrust
from rollunder.packs.core.close_combat.unarmed import best_skill
from rollunder.packs.core.hitting.declaring import choose_style
from rollunder.packs.size.frame import TINY, frames_of, spread

TRAMPLE: Final = "trample"


def trample_weapon(character: Character, name: str, half: bool = False, kind: str = "cr") -> Weapon:
    """Return the weight of a body as a weapon: thrust, or the thrust of half its ST."""
    dice, adds = thrust(character.st // 2) if half else character.thrust
    damage = Damage(dice, adds + (dice if character.trait("Hooves") else 0), kind)
    skill, level = best_skill(character, "Brawling")
    tags = frozenset({TRAMPLE})
    return bare(Attack(name, level, damage, skill=skill, hands=0, reach=(0, 1), tags=tags))


def crushing(fight: Fight, monster: Fighter, weapon: Weapon, victim: Fighter) -> Strike:
    """Return a strike of the whole body that needs no roll and owes nothing to a maneuver."""
    strike = Strike(fight, monster, weapon, victim)
    strike.maneuver = fight.menu.nothing
    strike.automatic = True
    strike.area = True
    return strike


class _Trample(Maneuver):
    def __init__(self, fight: Fight) -> None:
        super().__init__("trample", "Trample", ATTACK)
        self.frames = frames_of(fight)
        self.weapons = [trample_weapon(each.character, "Trample") for each in fight.profiles]

    def lead(self, fighter: Fighter, target: Fighter) -> i64:
        return fighter.sm + self.frames[fighter.profile].legs - target.sm

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fighter = action.fighter
        target = action.target
        if self.lead(fighter, target) < (1 if target.posture == LYING else 2):
            return False
        if fighter.posture != STANDING or target.z != fighter.z:
            return False
        return fight.field.yards(fighter, target) <= 1 + movement.step_allowance(fight, fighter)

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        fighter, foe = view.fighter, view.foe
        if self.lead(fighter, foe) < 1 or not self.allowed(view.fight, action):
            return UNWISE
        feet = self.weapons[fighter.profile]
        return Appraisal(view.fight, fighter, feet, foe, view.matchups, view.manner).capped_blow(
            0, UNLIMITED
        )

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        movement.take_distance(fight, fighter, 0, 1, movement.step_allowance(fight, fighter))
        strike = Strike(fight, fighter, self.weapons[fighter.profile], fighter.target)
        if strike.yards > 1 or fighter.stunned or not (fighter.fighting and strike.target.fighting):
            return
        strike.area = self.lead(fighter, strike.target) >= TINY
        strike.at_random = not strike.area
        choose_style(fight, strike)
        attack.resolve(fight, strike)


class Trampling(Rule):
    id = "size.trampling"
    summary = (
        "Trample a foe 2 SM smaller, or 1 if it is down, for thrust crushing; only a dodge "
        "avoids it, and from 3 SM it is large-area injury."
    )
    source = "B404; Combat Writ Large, p. 5"
    needs = ("core.large-area",)
    traits = ("Hooves",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = spread(fight) == 0

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [_Trample(fight)]

    @override
    def bars_defense(self, fight: Fight, strike: Strike, defense: Defense) -> bool:
        return defense.kind != DODGE and strike.weapon.index < 0 and strike.weapon.tagged(TRAMPLE)
