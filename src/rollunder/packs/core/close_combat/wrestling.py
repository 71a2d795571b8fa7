"""The contests of a grapple: breaking free and takedowns, and what helps in them all."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.dice.success import chance
from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import ESCAPE, TAKEDOWN, Maneuver, Option
from rollunder.engine.field import movement
from rollunder.engine.resolve import purposes
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule, TraitRule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DX, HT, LYING, NONE, ST
from rollunder.engine.state.marks import FLAG
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import (
    TRIFLE,
    UNWISE,
    WITLESS,
    to_win,
)
from rollunder.model.encounter import POSTURES
from rollunder.model.training import GRAPPLING
from rollunder.packs.core.close_combat.grapple import (
    ARM_LOCK,
    PIN,
    WEAPON_GRAB,
    grapple_of,
    release,
)
from rollunder.packs.core.close_combat.unarmed import best_skill
from rollunder.packs.core.maneuvers.posture import attack_penalty

FOR_RESISTING_A_TAKEDOWN: Final = "resisting a takedown"
FOR_PINNING: Final = "pinning"
FOR_RESISTING_A_PIN: Final = "resisting a pin"
FOR_CHOKING: Final = "choking"
FOR_RESISTING_A_CHOKE: Final = "resisting a choke"
FOR_SQUEEZING: Final = "squeezing"
FOR_RESISTING_A_SQUEEZE: Final = "resisting a squeeze"
FOR_TWISTING: Final = "twisting"
FOR_RESISTING_A_TWIST: Final = "resisting a twist"
FOR_WRESTING: Final = "wresting a weapon"
FOR_KEEPING_A_WEAPON: Final = "keeping a weapon"

FOOTWORK: Final[tuple[str, ...]] = (
    purposes.TAKEDOWN,
    FOR_RESISTING_A_TAKEDOWN,
    purposes.BREAKING_FREE,
)
_WITH_EVERY_ARM: Final[tuple[str, ...]] = (
    purposes.BREAKING_FREE,
    purposes.HOLDING_ON,
    FOR_CHOKING,
    FOR_SQUEEZING,
)
_HOLDS: Final[tuple[str, ...]] = (
    *FOOTWORK,
    *(purposes.HOLDING_ON, FOR_PINNING, FOR_RESISTING_A_PIN, FOR_CHOKING, FOR_RESISTING_A_CHOKE),
    *(FOR_SQUEEZING, FOR_RESISTING_A_SQUEEZE, FOR_TWISTING, FOR_RESISTING_A_TWIST),
    *(FOR_WRESTING, FOR_KEEPING_A_WEAPON),
)

_BETWEEN_TRIES: Final = 10


def strength_roll(fight: Fight, fighter: Fighter, purpose: str) -> Roll:
    return fight.check(fighter, purpose, ST)


def better(one: Roll, other: Roll) -> Roll:
    return other if other.level > one.level else one


def resisting_roll(fight: Fight, victim: Fighter, purpose: str) -> Roll:
    """Return the higher of ST and HT, against a hold that does harm."""
    return better(strength_roll(fight, victim, purpose), fight.check(victim, purpose, HT))


def _even_out(one: Roll, other: Roll) -> None:
    """Bring two very high or very low levels to where they can part (B349)."""
    low, high = min(one.level, other.level), max(one.level, other.level)
    if low >= 14 or high <= 6:
        for roll in (one, other):
            level = roll.level + 10 - low
            if low > 20:
                level = roll.level * 10 // low
            roll.add(level - roll.level, "evenly matched")


def odds_in_a_struggle(one: Roll, other: Roll) -> float:
    _even_out(one, other)
    return chance(one.level) * (1.0 - chance(other.level))


def usual_margin(lead: i64) -> float:
    """Return roughly the average margin of victory in a Quick Contest, counting a loss as 0."""
    if lead >= 7:
        return float(lead)
    return 0.0 if lead <= -7 else float((lead + 7) * (lead + 7)) / 28.0


def struggle(fight: Fight, one: Roll, other: Roll) -> i64:
    """Throw one second of a Regular Contest: 1 if `one` wins, -1 if it loses, 0 if it goes on."""
    _even_out(one, other)
    won, lost = fight.throw(one).succeeded, fight.throw(other).succeeded
    return int(won) - int(lost)


def firmest_hold(fight: Fight, victim: Fighter) -> Roll:
    """Return the unthrown roll of the best grip on a fighter who is held."""
    rule = fight.find(BreakFree)
    best: Roll | None = None
    for foe in fight.foes[victim.side]:
        if foe.holding is victim:
            roll = strength_roll(fight, foe, purposes.HOLDING_ON)
            if rule is not None:
                rule.add_grip(fight, roll)
            best = roll if best is None else better(best, roll)
    assert best is not None
    return best


class _BreakFree(Maneuver):
    def __init__(self, tightened: i64) -> None:
        super().__init__("break-free", "Break Free", ESCAPE)
        self.tightened = tightened

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        return action.fighter.holders > 0

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        fight, fighter = view.fight, view.fighter
        if fighter.holders == 0:
            return UNWISE
        if view.craft == WITLESS:
            return TRIFLE
        own = strength_roll(fight, fighter, purposes.BREAKING_FREE)
        escape = to_win(own.level - firmest_hold(fight, fighter).level)
        hampered = view.best_rate - (max(0.0, view.blow()) if view.in_step else 0.0)
        return 2.0 * TRIFLE + escape * 3.0 * (
            max(0.0, hampered) + 0.3 * view.stake * view.foes_rate
        )

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter, grapple = action.fighter, grapple_of(fight)
        hold = firmest_hold(fight, fighter)
        holder = hold.fighter
        own = strength_roll(fight, fighter, purposes.BREAKING_FREE)
        own.add(-holder.marks[self.tightened], "the lock has tightened")
        if grapple.pinned(fight, fighter):
            fighter.marks[grapple.next_try] = fight.second + _BETWEEN_TRIES
        lead = fight.contest(own, hold)
        if lead <= 0:
            fight.tell("held", fighter, other=holder)
            if lead < 0 and holder.marks[grapple.hold] == ARM_LOCK:
                holder.marks[self.tightened] += 1
            return
        fight.tell("break-free", fighter, other=holder)
        fighter.marks[grapple.next_try] = 0
        release(fight, holder)
        if fighter.holding is None and fighter.holders == 0:
            movement.back_off(fight, fighter, movement.step_allowance(fight, fighter))


class BreakFree(Rule):
    id = "core.break-free"
    summary = (
        "Break free by winning a Quick Contest of ST; the holder has +5 with two hands, and -4 if "
        "stunned."
    )
    source = "B371"
    needs = ("core.grapple",)
    phrases = {
        "held": "{other} keeps hold of {actor}.",
        "break-free": "{actor} breaks free of {other}.",
    }

    @override
    def prepare(self, fight: Fight) -> None:
        self.tightened = fight.claim_mark(name="tightened")
        """The struggles that a holder's arm lock has beaten."""
        grapple_of(fight).of_a_hold.append(self.tightened)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [_BreakFree(self.tightened)]

    def add_grip(self, fight: Fight, roll: Roll) -> None:
        """Add to a holder's side of the contest."""
        holder = roll.fighter
        hold = holder.marks[grapple_of(fight).hold]
        roll.add(5 if holder.grip == 2 and hold != WEAPON_GRAB else 0, "two hands")
        roll.add(5 if hold == PIN else 0, "pin")
        roll.add(4 if hold == ARM_LOCK else 0, "Arm Lock")
        roll.add(-4 if holder.stunned else 0, "stunned")


class _Takedown(Maneuver):
    def __init__(self, rule: "Takedown", key: str, label: str, bonus: i64) -> None:
        super().__init__(key, label, TAKEDOWN)
        self.rule = rule
        self.bonus = bonus
        self.defends = bonus == 0

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        return action.fighter.holding is action.target and action.target.posture != LYING

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        fight, fighter, foe = view.fight, view.fighter, view.foe
        if fighter.holding is not foe or foe.posture == LYING:
            return UNWISE
        if view.craft == WITLESS:
            # It thinks of this only when its bites are being stopped.
            stopped = fighter.marks[self.rule.stopped] > 0
            return (2.0 + float(self.bonus)) * (view.rate + view.blow(4)) if stopped else UNWISE
        own = self.rule.own_roll(fight, fighter).level + self.bonus
        lead = own - self.rule.roll(fight, foe, FOR_RESISTING_A_TAKEDOWN).level
        gain = view.felling() * (to_win(lead) - to_win(-lead))
        return gain - (0.0 if self.defends else view.risk(0, NONE))

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        victim = fighter.target
        fighter.marks[self.rule.stopped] = 0
        own = self.rule.own_roll(fight, fighter)
        own.add(self.bonus, "All-Out Attack (Strong)")
        lead = fight.contest(own, self.rule.roll(fight, victim, FOR_RESISTING_A_TAKEDOWN))
        if lead == 0:
            fight.tell("takedown-tied", fighter, other=victim)
        else:
            self.rule.settle(fight, fighter, victim, lead > 0)


class Takedown(Rule):
    id = "core.takedown"
    summary = (
        "Takedown: a Quick Contest of ST, DX or skill with a held foe, whose loser falls and lets "
        "go."
    )
    source = "B370"
    needs = ("core.grapple",)
    phrases = {
        "takedown": "{actor} throws {other} down.",
        "takedown-tied": "{other} stays up.",
    }

    @override
    def prepare(self, fight: Fight) -> None:
        best = [best_skill(each.character, *GRAPPLING) for each in fight.profiles]
        self.skills: list[str] = [skill for skill, _ in best]
        self.levels = vec[i64]([level for _, level in best])
        self.stopped = fight.claim_mark(name="stopped", kind=FLAG)
        """The foe whom it holds defended against its last blow."""
        grapple_of(fight).of_a_hold.append(self.stopped)

    @override
    def defense_rolled(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if strike.attacker.holding is strike.target:
            strike.attacker.marks[self.stopped] = 1 if roll.succeeded else 0

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [
            _Takedown(self, "takedown", "Takedown", 0),
            _Takedown(self, "takedown-all-out-strong", "Takedown (All-Out, Strong)", 2),
        ]

    def roll(self, fight: Fight, fighter: Fighter, purpose: str) -> Roll:
        """Return the best of ST, DX and a grappling skill, once each is modified."""
        level, skill = self.levels[fighter.profile], self.skills[fighter.profile]
        finesse = fight.skill_check(fighter, purpose, DX, level, skill)
        return better(strength_roll(fight, fighter, purpose), finesse)

    def own_roll(self, fight: Fight, fighter: Fighter) -> Roll:
        roll = self.roll(fight, fighter, purposes.TAKEDOWN)
        roll.add(attack_penalty(fighter.posture), POSTURES[fighter.posture])
        return roll

    def settle(self, fight: Fight, fighter: Fighter, victim: Fighter, won: bool) -> None:
        winner, loser = (fighter, victim) if won else (victim, fighter)
        fight.tell("takedown", winner, other=loser)
        status.fall(fight, loser)
        if loser.holding is winner:
            release(fight, loser)


def _over_dx(fight: Fight, skill: str) -> vec[i64]:
    """Return by fighter +1 for a skill at DX+1, and +2 at DX+2."""
    above = [each.character.skill(skill) - each.character.dx for each in fight.fighters]
    return vec[i64]([max(0, min(2, level)) for level in above])


class Wrestling(Rule):
    id = "core.wrestling"
    summary = "Wrestling at DX+1 is +1 ST in every contest of a grapple; at DX+2 it is +2."
    source = "B228"

    @override
    def prepare(self, fight: Fight) -> None:
        self.bonus = _over_dx(fight, "Wrestling")
        self.idle = not any(self.bonus)

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return self.bonus[fighter.index] != 0

    def helps(self, purpose: str) -> bool:
        return purpose in _HOLDS

    @override
    def check_modifier(self, fight: Fight, roll: Roll) -> None:
        if roll.attribute == ST and self.helps(roll.purpose):
            roll.add(self.bonus[roll.fighter.index], "Wrestling")


class SumoWrestling(Rule):
    id = "core.sumo-wrestling"
    summary = (
        "Sumo Wrestling at DX+1 is +1 ST to hold, break free and take down, and +1 a die to slam "
        "or shove; at DX+2 it is +2."
    )
    source = "B223"

    @override
    def prepare(self, fight: Fight) -> None:
        self.bonus = _over_dx(fight, "Sumo Wrestling")
        self.wrestling = fight.find(Wrestling)
        self.idle = not any(self.bonus)

    @override
    def check_modifier(self, fight: Fight, roll: Roll) -> None:
        if roll.attribute == ST and (
            roll.purpose in FOOTWORK or roll.purpose == purposes.HOLDING_ON
        ):
            bonus, wrestling = self.bonus[roll.fighter.index], self.wrestling
            if wrestling is not None and wrestling.helps(roll.purpose):
                bonus -= wrestling.bonus[roll.fighter.index]  # Only the better counts.
            roll.add(max(0, bonus), "Sumo Wrestling")

    @override
    def damage_modifier(self, fight: Fight, wound: Wound) -> None:
        strike = wound.strike
        if strike is not None and (strike.weapon.tagged("slam") or strike.weapon.tagged("shove")):
            wound.add(wound.dice * self.bonus[strike.attacker.index], "Sumo Wrestling")


class LiftingStrength(TraitRule):
    id = "core.lifting-st"
    summary = "Lifting ST adds to ST in every contest of a grapple."
    source = "B65"
    traits = ("Lifting ST",)

    @override
    def check_modifier(self, fight: Fight, roll: Roll) -> None:
        if roll.attribute == ST and roll.purpose in _HOLDS:
            roll.add(self.levels[roll.fighter.index], "Lifting ST")


class ArmStrength(TraitRule):
    id = "core.arm-st"
    summary = "Arm ST adds to ST to hold on, choke and break free, and for the damage of the arms."
    source = "B40"
    traits = ("Arm ST",)

    @override
    def check_modifier(self, fight: Fight, roll: Roll) -> None:
        if roll.attribute == ST and roll.purpose in _WITH_EVERY_ARM:
            roll.add(self.levels[roll.fighter.index], "Arm ST")


class ExtraArms(Rule):
    id = "core.extra-arms"
    summary = "Each arm past two is +2 to grapple, to hold on, to choke and to break free."
    source = "B370-371"
    traits = ("Extra Arm", "Extra Arms")

    @override
    def prepare(self, fight: Fight) -> None:
        self.arms = vec[i64](
            [sum([each.character.trait(name) for name in self.traits]) for each in fight.fighters]
        )
        self.idle = not any(self.arms)

    @override
    def melee_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if strike.weapon.grapple and strike.weapon.index >= 0 and strike.attacker.held is None:
            roll.add(2 * self.arms[strike.attacker.index], "extra arms")

    @override
    def check_modifier(self, fight: Fight, roll: Roll) -> None:
        fighter = roll.fighter
        if roll.purpose in _WITH_EVERY_ARM and fighter.held is None:
            roll.add(2 * self.arms[fighter.index], "extra arms")


DOUBLE_JOINTED: Final = ("Double-Jointed", "Flexibility (Double-Jointed)")


def double_jointed(fight: Fight) -> list[bool]:
    return [any(each.character.trait(name) for name in DOUBLE_JOINTED) for each in fight.fighters]


class Slippery(Rule):
    id = "core.slippery"
    summary = "To break free, the Double-Jointed have +5, and the Slippery +1 a level, up to +5."
    source = "B56, B85"
    traits = ("Slippery", *DOUBLE_JOINTED)

    @override
    def prepare(self, fight: Fight) -> None:
        self.slippery = fight.trait_levels("Slippery")
        self.supple = double_jointed(fight)
        self.idle = not (any(self.slippery) or any(self.supple))

    @override
    def check_modifier(self, fight: Fight, roll: Roll) -> None:
        if roll.purpose == purposes.BREAKING_FREE:
            index = roll.fighter.index
            roll.add(min(5, self.slippery[index]), "Slippery")
            roll.add(5 if self.supple[index] else 0, "Double-Jointed")
