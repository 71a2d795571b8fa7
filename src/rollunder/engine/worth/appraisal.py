"""One fighter's view of its turn, in which each option finds its own worth."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.engine.actions.options import ABILITY, APPROACH, CHARGE, DEFEND, WAIT
from rollunder.engine.field import movement
from rollunder.engine.resolve import attack
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import BEHIND, FRONT, KNEELING, NONE, STANDING, UNLIMITED
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.manner import Manner
from rollunder.engine.worth.matchups import Matchups
from rollunder.engine.worth.prospect import Prospect, lag_of
from rollunder.engine.worth.scale import (
    CUNNING,
    FAIR_SKILL,
    TRIFLE,
    UNWISE,
    WITLESS,
    either,
    to_hit,
)
from rollunder.model.figures import BEAST_IQ

_UNKNOWN: Final = UNLIMITED
_LEAST_RATE: Final = 10.0 * TRIFLE
_FEW: Final = 3
"""The most foes, beside the target, whose blows are weighed."""
_LUNGE: Final = 0.4
_RUSH: Final = 0.12
"""The share of a foe's threat that carries to half its Move, and to the whole of it."""


def lunge(fighter: Fighter, move: i64) -> i64:
    """Return the yards of an All-Out Attack: half Move, or 2 if that is more (B385)."""
    half = (move + 1) // 2
    return max(2, half) if move > 0 and fighter.posture == STANDING else half


def shows_unevenly(fight: Fight, shooter: Fighter, foe: Fighter) -> bool:
    """Say whether an aim, cover or a low posture may bear on a shot at some locations only."""
    if shooter.aim > 0 and fight.aims_at_parts:
        return True
    return foe.posture != STANDING or fight.field.has_cover


@final
@mypyc_attr(free_list_len=1, acyclic=True)
class Appraisal:
    """Each figure is worked out when it is first asked for, and none changes the fight.

    Worths are reckoned from standing still, on guard. That gains nothing and risks no more.
    """

    def __init__(
        self,
        fight: Fight,
        fighter: Fighter,
        weapon: Weapon,
        foe: Fighter,
        matchups: Matchups,
        manner: Manner,
    ) -> None:
        self.fight: Final = fight
        self.fighter: Final = fighter
        self.weapon: Final = weapon
        self.foe: Final = foe
        self.matchups: Final = matchups
        self.manner: Final = manner
        self.craft: i64 = manner.craft
        self.yards: i64 = fight.field.yards(fighter, foe)
        self.short: i64 = max(self.yards - weapon.farthest, weapon.nearest - self.yards)
        """The yards to cover before the weapon reaches; 0 or less if it does."""
        self.clear: bool = not fight.field.walled or fight.field.is_clear(fighter, foe)
        """No wall is between the two."""
        if not self.clear:
            self.short = max(1, self.short)
        self.near: Final[Prospect] = matchups.prospect(fight, fighter, weapon, foe)
        self.prospect: Final[Prospect] = self.near.at(self.yards) if weapon.ranged else self.near
        self._move: i64 = _UNKNOWN
        self._level: i64 = _UNKNOWN
        self._guard: i64 = _UNKNOWN
        self._patience: i64 = _UNKNOWN
        self._rate = -1.0
        self._stake = -1.0
        self._change: i64 = 0
        self._risked_at: i64 = 0
        self._from_foe = 0.0
        self._from_others = 0.0
        self.to_beat: float = UNWISE
        """The worth of the best option so far. One that cannot beat it need not be exact."""

    @property
    def cunning(self) -> bool:
        """It can think of a trick, or of a turn spent on the next."""
        return self.craft == CUNNING

    @property
    def move(self) -> i64:
        if self._move == _UNKNOWN:
            self._move = movement.move_allowance(self.fight, self.fighter)
        return self._move

    @property
    def in_step(self) -> bool:
        """The weapon is ready, and a step may bring it to bear."""
        if not self.weapon.ready or self.short <= 0:
            return self.weapon.ready
        return self.short <= movement.step_at(self.fight, self.fighter, self.move)

    @property
    def held_off(self) -> bool:
        """The foe met its last approach by striking and stepping clear."""
        came = self.fighter.maneuver.role in (APPROACH, CHARGE)
        return came and self.foe.attacked and self.short <= self.move

    @property
    def striking_yards(self) -> i64:
        """How far apart the two would be for an attack."""
        return max(self.weapon.nearest, min(self.weapon.farthest, self.yards))

    # Gains.

    def strike(self) -> Strike:
        """Return a plain attack, from where it would be made."""
        strike = Strike(self.fight, self.fighter, self.weapon, self.foe)
        strike.maneuver = self.fight.menu.nothing
        strike.yards = self.striking_yards
        strike.shots = self.weapon.most_shots
        return strike

    @property
    def level(self) -> i64:
        """The skill of a plain attack now, with every modifier but the location's."""
        if self._level == _UNKNOWN:
            strike, level = self.strike(), i64(NONE)
            uneven = self.weapon.ranged and shows_unevenly(self.fight, self.fighter, self.foe)
            for opening in self.prospect.openings:
                strike.part = self.foe.parts[opening.index]
                roll = attack.attack_roll(self.fight, strike, False)
                own = min(roll.level, roll.ceiling) - roll.margin_needed
                if own >= opening.least or level == NONE:
                    level = max(level, own - opening.penalty)
                if not uneven:
                    break
            self._level = level
        return self._level

    @property
    def fair_shot(self) -> bool:
        """A full aim would make a shot from here worth trying."""
        return self.level + (0 if self.fighter.aim > 0 else self.weapon.acc) + 2 > FAIR_SKILL

    @property
    def guard(self) -> i64:
        """The foe's defense against it now, or NONE: the usual, less what is plain to see."""
        if self._guard == _UNKNOWN:
            self._guard = self._estimate_guard()
        return self._guard

    def _estimate_guard(self) -> i64:
        foe, guard = self.foe, self.prospect.guard
        if guard == NONE or self.craft == WITLESS:
            return guard
        arc = FRONT if foe.target is self.fighter else self.fight.field.arc(foe, self.fighter)
        if not foe.maneuver.defends or arc == BEHIND:
            return NONE
        if arc != FRONT or foe.holders > 0:
            guard -= 2
        if foe.posture >= KNEELING:
            guard -= 3
        if foe.stunned:
            guard -= 5
        if foe.maneuver.role == DEFEND:
            guard += 2
        stuck = foe.retreated_from not in (-1, self.fighter.index) or not foe.maneuver.evades
        return guard - 2 if stuck and not self.weapon.ranged else guard

    def blow(self, bonus: i64 = 0, to_defense: i64 = 0) -> float:
        """Return the worth of one attack now, with some modifiers."""
        prospect = self.prospect
        worth = prospect.best(self.level + bonus, self.guard + to_defense, self.craft)
        return worth - prospect.cost

    @property
    def backfires(self) -> bool:
        """A blow would hurt it more than the foe."""
        return self.prospect.cost > 0.0 and self.blow() < 0.0

    def heavy_blow(self, adds: i64) -> float:
        """Do the same for one that deals more damage."""
        heavy = self.prospect.varied(adds)
        return heavy.best(self.level, self.guard, self.craft) - heavy.cost

    def capped_blow(self, bonus: i64, ceiling: i64) -> float:
        """Do the same for one that is too wild to be aimed or styled."""
        level = min(self.level + bonus, ceiling)
        return self.prospect.best(level, self.guard, WITLESS) - self.prospect.cost

    def blows(self, first: float, more: i64, bonus: i64 = 0) -> float:
        """Add further blows to one. A melee defense wears down, and a shot cannot be repeated."""
        if more <= 0 or self.weapon.ranged or self.weapon.rationed or not self.weapon.harms:
            return first
        each, worth = self.blow(bonus, -1), first
        for _blow in range(more):
            worth = either(worth, each)
        return worth

    @property
    def rate(self) -> float:
        """What a second is worth to it: what this weapon gains in each, once it is in use."""
        if self._rate < 0.0:
            if self.weapon.ranged:
                self._rate = self.rate_at(self.striking_yards)
            else:
                self._rate = max(_LEAST_RATE, self.prospect.usual_rate(self.craft))
        return self._rate

    def rate_at(self, yards: i64) -> float:
        """Return the same for a ranged weapon at some range."""
        fighter, weapon = self.fighter, self.weapon
        prospect = self.near.at(yards)
        level = prospect.shooting_level(yards)
        if weapon.ready and fighter.aim == 0 and fighter.shock == 0:
            level += min(0, self.level - prospect.shooting_level(self.striking_yards))
        return max(_LEAST_RATE, prospect.rate(level, self.craft, lag_of(weapon)))

    @property
    def best_rate(self) -> float:
        """The same with the best weapon that it has, as fights usually go."""
        return self.matchups.of(self.fight, self.fighter, self.foe).rate

    def attack(self, gain: float, change: i64 = 0) -> float:
        """Return the worth of a turn that gains so much, given what it does to one's defenses.

        `change` is a modifier to them, or NONE if they are given up. The seconds that the weapon
        will then need, and the yards closed, are counted here.
        """
        worth, yards = gain, self.striking_yards
        if self.weapon.lag > 0.0:
            lag = lag_of(self.weapon)
            worth = gain - lag * self.rate
            if self.short <= 1:  # No better chance will come.
                worth = max(worth, gain / (2.0 + 2.0 * lag))
        if self.foe.aim > 0 and self.foe.weapon.ranged:
            worth += self._spoiling()
        if self.short > 0:
            worth += self.haste - self.ambush(yards, change)
        if change != 0 and self.manner.caution > 0.0 and (change > 0 or worth > self.to_beat):
            worth -= self.risk(yards, change, gain)
        return worth

    def _spoiling(self) -> float:
        """Return the worth of making a foe defend, and so lose its aim."""
        foe = self.foe
        if not foe.maneuver.defends or self.craft != CUNNING:
            return 0.0
        return to_hit(self.level) * 0.5 * self.stake * self.threat(foe, self.yards)

    @property
    def foe_is_coming(self) -> bool:
        """The foe must come to blows to do any harm, and is free to."""
        foe = self.foe
        if foe.weapon.ranged or foe.stunned or foe.lame or foe.posture >= KNEELING:
            return False
        if foe.maneuver.role == ABILITY or (foe.weapon.index < 0 and foe.target is not foe):
            return False  # A gaze, an aura or a spell needs it no nearer.
        return foe.move > 0 and (foe.target is self.fighter or not foe.attacked)

    @property
    def patient(self) -> bool:
        """It can afford to let the foe come. One who has set out for a waiting foe goes on."""
        if self._patience == _UNKNOWN:
            self._patience = i64(self._can_wait())
        return self._patience != 0

    def _can_wait(self) -> bool:
        foe = self.foe
        if self.fight.quiet_seconds >= self.manner.patience or foe.attacked:
            return False
        set_out = self.fighter.maneuver.role == APPROACH and foe.maneuver.role == WAIT
        return not set_out and self.foe_is_coming and not self._under_fire()

    def _under_fire(self) -> bool:
        fighter = self.fighter
        if fighter.targeted_by > (1 if self.foe.target is fighter else 0):
            for other in self.fight.foes[fighter.side]:
                if other.target is fighter and other.fighting and other.weapon.ranged:
                    return True
        return False

    @property
    def haste(self) -> float:
        """What coming to blows a second sooner is worth. With a foe who must too, it is little."""
        return self.rate * (0.15 if self.patient else 1.0)

    def felling(self) -> float:
        """Return the worth of putting the foe on the ground, where it spends two seconds."""
        if self.foe.posture >= KNEELING:
            return 0.0
        return 2.0 * self.best_rate + self.stake * self.foes_rate

    # Risks.

    @property
    def foes_rate(self) -> float:
        return self.matchups.of(self.fight, self.foe, self.fighter).rate

    def foes_rate_at(self, yards: i64) -> float:
        """Return what a foe with a ranged weapon takes from it each second, at some range."""
        weapon = self.foe.weapon
        prospect = self.matchups.prospect(self.fight, self.foe, weapon, self.fighter).at(yards)
        return prospect.rate(prospect.shooting_level(yards), CUNNING, lag_of(weapon))

    @property
    def stake(self) -> float:
        """What a share of its own strength is worth, in shares of the foe's.

        In a race to put each other down, that is the ratio of their rates: one who is being
        outfought has less to lose.
        """
        if self._stake < 0.0:
            ratio = max(0.3, min(3.0, self.best_rate / self.foes_rate))
            self._stake = 0.0 if self.fighter.frenzied else ratio * self.manner.caution
        return self._stake

    def threat(self, foe: Fighter, yards: i64) -> float:
        """Return what a foe so far off could do to it in one turn."""
        return self._threat(foe, yards, 0)

    def _threat(self, foe: Fighter, yards: i64, change: i64) -> float:
        """Do the same or, given a change to its defenses, return only what that would add."""
        fighter, weapon = self.fighter, foe.weapon
        beyond = yards - weapon.farthest
        if foe.stunned or weapon.index < 0 or (beyond > 1 and (weapon.ranged or beyond > foe.move)):
            return 0.0
        share = opened = float(foe.attacks) if weapon.ready else 0.1
        if beyond > 1:
            lunging = beyond <= lunge(foe, foe.move)
            share *= 0.0 if foe.lame else _LUNGE if lunging else _RUSH
            opened = 2.0 * share if lunging and change == NONE else share
        prospect = self.matchups.of(self.fight, foe, fighter).prospects[weapon.index]
        level, guard = weapon.level - foe.shock, prospect.guard
        if weapon.ranged:
            prospect = prospect.at(yards)
            level += prospect.shooting_level(yards) - weapon.level
            level += weapon.acc if foe.aim > 0 and foe.target is fighter else 0
        elif foe.posture >= KNEELING:
            level -= 4
        if fighter.posture >= KNEELING or fighter.holders > 0:
            guard -= 4
        usual = min(1.0, share * prospect.best(level, guard, CUNNING))
        if change == 0:
            return usual
        if change == NONE and beyond <= 1 and not weapon.ranged and foe.iq > BEAST_IQ:
            level += 4  # With nothing to get past, a foe can go all-out for a better place.
        return min(1.0, opened * prospect.best(level, guard + change, CUNNING)) - usual

    def risk(self, yards: i64, change: i64, gain: float = 0.0) -> float:
        """Return what changing its defenses costs, so far from the foe. A bonus costs less than 0.

        A foe who has just lost `gain` is that much less likely to answer.
        """
        if self.fighter.dodge == NONE and self.weapon.parry == NONE:
            return 0.0
        if change != self._change or yards != self._risked_at:
            self._change, self._risked_at = change, yards
            self._from_foe = self._threat(self.foe, yards, change)
            if self.foe.target is not self.fighter and change != NONE:
                self._from_foe *= 0.3
            self._from_others = self._from_bystanders(self.yards - yards, change)
        return self.stake * (self._from_foe * max(0.0, 1.0 - gain) + self._from_others)

    def _from_bystanders(self, closed: i64, change: i64) -> float:
        """Return what the nearest few other foes would add. An open guard draws them all."""
        fight, fighter, field = self.fight, self.fighter, self.fight.field
        if fight.standing[self.foe.side] == 1 and fight.sides_left == 2:
            return 0.0
        risk, count = 0.0, i64(0)
        for other in fight.foes[fighter.side]:
            intent = other.target is fighter
            if other is self.foe or not other.fighting or not (intent or change == NONE):
                continue
            reach = other.weapon.farthest + (other.move + 1) // 2 + closed + 1
            if field.bulky or field.is_within(fighter, other, float(reach)):
                apart = max(1, field.yards(fighter, other) - closed)
                risk += (1.0 if intent else 0.5) * self._threat(other, apart, change)
                count += 1
                if count == _FEW:
                    break
        return risk

    def exposure(self, yards: i64) -> float:
        """Return what it costs to end a turn so far from the foe, and not where it stands."""
        foe = self.foe
        if self.manner.caution == 0.0 or not self.patient or foe.target is not self.fighter:
            return 0.0
        return 0.6 * self.stake * (self.threat(foe, yards) - self.threat(foe, self.yards))

    def ambush(self, yards: i64, change: i64 = 0) -> float:
        """Return what it costs to come so near a foe who is waiting for just that."""
        foe = self.foe
        if foe.maneuver.role != WAIT or yards > max(1, foe.weapon.farthest):
            return 0.0
        dropped = 0.0 if change == 0 else self._threat(foe, yards, change)
        return self.stake * (dropped + self.threat(foe, yards) * (1.0 if self.patient else 0.3))

    @property
    def foe_is_closing(self) -> bool:
        foe = self.foe
        return foe.maneuver.role == APPROACH and foe.moved > 0
