"""One burst across several foes."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import ATTACK, Maneuver, Option
from rollunder.engine.resolve import attack, injury
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import UNWISE
from rollunder.packs.core.maneuvers.attacks import can_attack

_LEAST_ROF: Final = 5
_SINE_OF_30: Final = 0.5
_SWUNG: Final = 0.85
"""What a burst keeps of its worth at 1 more Rcl."""
_STOP: Final = "No more"


def _wasted(fight: Fight, weapon: Weapon, one: Fighter, other: Fighter) -> i64:
    """Return the shots that are lost in swinging from one target to another."""
    return fight.field.yards(one, other) * (2 if weapon.rof > 16 else 1)


def _onward(fight: Fight, action: Action, swept: list[Fighter], spare: i64) -> list[Fighter]:
    """List the foes to whom a burst can swing on, with so many shots to spare, nearest first."""
    shooter, weapon, last = action.fighter, action.weapon, swept[-1]
    so_far = fight.field.bearing(shooter, swept[0], last)
    found: list[tuple[int, int]] = []
    for foe in fight.field.in_sight(shooter, fight.foes[shooter.side]):
        if foe not in swept and weapon.reaches(fight.field.yards(shooter, foe)):
            angle = fight.field.bearing(shooter, swept[0], foe)
            waste = _wasted(fight, weapon, last, foe)
            same_way = angle * so_far >= 0.0 and abs(so_far) <= abs(angle)
            if same_way and abs(angle) <= _SINE_OF_30 and waste < spare:
                found.append((int(waste), int(foe.index)))
    return [fight.fighters[index] for _, index in sorted(found)]


def _burst_worth(view: Appraisal, foe: Fighter, shots: i64) -> float:
    fight = view.fight
    strike = Strike(fight, view.fighter, view.weapon, foe)
    strike.maneuver = fight.menu.nothing
    strike.at_random = True
    strike.shots = shots
    level = attack.attack_roll(fight, strike, False).level
    prospect = view.matchups.prospect(fight, view.fighter, view.weapon, foe).at(strike.yards)
    return prospect.burst(prospect.harms[foe.torso.index], shots, level, prospect.guard)


class _Spray(Maneuver):
    def __init__(self, swings: i64) -> None:
        super().__init__("spraying-fire", "Attack (spraying fire)", ATTACK)
        self.swings = swings

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        weapon = action.weapon
        if weapon.rof < _LEAST_ROF or not can_attack(fight, action, 0):
            return False
        return len(_onward(fight, action, [action.target], weapon.most_shots - 1)) > 0

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        """Weigh an even split with the nearest other foe, which is what a bot fires."""
        fight, weapon = view.fight, view.weapon
        if weapon.rof < _LEAST_ROF or not view.cunning or view.short > 0:
            return UNWISE
        foes = _onward(fight, action, [view.foe], weapon.most_shots - 1)
        if not foes:
            return UNWISE
        shots = (weapon.most_shots - _wasted(fight, weapon, view.foe, foes[0])) // 2
        shooter, aim = view.fighter, view.fighter.aim
        gain = _burst_worth(view, view.foe, shots)
        shooter.aim = 0
        gain += _SWUNG * _burst_worth(view, foes[0], shots)
        shooter.aim = aim
        return view.attack(gain)

    def _targets(self, fight: Fight, action: Action) -> list[Fighter]:
        swept, spare = [action.target], action.weapon.most_shots - 1
        while True:
            foes = _onward(fight, action, swept, spare)
            if not foes:
                return swept
            labels = [foe.name for foe in foes] + ([_STOP] if len(swept) > 1 else [])
            choice = fight.pick(
                action.fighter, "Spray on to", labels, len(foes) if len(swept) > 1 else 0
            )
            if choice == len(foes):
                return swept
            spare -= 1 + _wasted(fight, action.weapon, swept[-1], foes[choice])
            swept.append(foes[choice])

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        shooter, weapon = action.fighter, action.weapon
        targets = self._targets(fight, action)
        left = weapon.most_shots
        for index in range(1, len(targets)):
            left -= _wasted(fight, weapon, targets[index - 1], targets[index])
        shares: list[int] = []
        for index, foe in enumerate(targets):
            to_come = len(targets) - index
            counts = [str(count) for count in range(1, left - to_come + 2)]
            share = 1 + fight.pick(shooter, f"Shots at {foe.name}", counts, (left - 1) // to_come)
            shares.append(int(share))
            left -= share
        for index, foe in enumerate(targets):
            if index > 0:
                waste = _wasted(fight, weapon, targets[index - 1], foe)
                if weapon.needs_load:
                    waste = min(waste, weapon.item.loaded)
                    weapon.item.loaded -= waste
                shooter.shots += waste
                shooter.aim = 0
                fight.tell("swings-on", shooter, waste, other=foe)
            strike = Strike(fight, shooter, weapon, foe)
            strike.at_random = True
            strike.shots = min(shares[index], weapon.most_shots)
            shooter.marks[self.swings] = index
            if foe.fighting and strike.shots > 0:
                attack.resolve(fight, strike)
            if strike.fumbled or not weapon.ready or not shooter.fighting or shooter.stunned:
                break
        shooter.marks[self.swings] = 0


class SprayingFire(Rule):
    id = "core.spraying-fire"
    summary = (
        "From RoF 5, split a burst among foes within 30 degrees. Each yard between them wastes a "
        "shot, or 2 above RoF 16, and each further foe adds 1 to Rcl."
    )
    source = "B409"
    phrases = {"swings-on": "{actor} swings the burst on to {other}, wasting {amount}."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.swings = fight.claim_mark(name="swings")
        automatic = any(w.rof >= _LEAST_ROF for each in fight.profiles for w in each.weapons)
        self.idle = not automatic or len(fight.fighters) < 3

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [_Spray(self.swings)]

    @override
    def attack_rolled(self, fight: Fight, strike: Strike) -> None:
        swings = strike.attacker.marks[self.swings]
        if swings > 0 and strike.hits > 1:
            rcl = strike.weapon.rcl + float(swings)
            strike.hits = min(strike.hits, 1 + injury.floor(float(strike.margin) / rcl))
