"""Sneaking up, lying in wait, and seeing in the dark."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DX, IQ, PER
from rollunder.engine.state.marks import FLAG
from rollunder.packs.core.encounter.turn_order import still_fighting, surprise
from rollunder.packs.zombies.guns import CLOSE_BAND

_FOR_HIDING: Final = "hiding"
_FOR_NOTICING: Final = "noticing"
_FOR_HELPING: Final = "helping"


def stealth(fighter: Fighter) -> i64:
    return fighter.character.skill("Stealth", default=fighter.character.dx - 5)


def _camouflage(fighter: Fighter) -> i64:
    return fighter.character.skill("Camouflage", default=fighter.character.iq - 4)


class Ambush(Rule):
    id = "zombies.ambush"
    summary = (
        "A side that sneaks or lies in wait wins surprise by a Quick Contest against the best "
        "lookout."
    )
    source = "Zombies 3.1.7, 5.2.1"
    needs = ("core.stun",)
    reads = ("approach",)
    traits = ("Acute Vision",)
    phrases = {
        "unseen": "{other} notices nothing until too late.",
        "spotted": "{other} spots them in time.",
        "stumbled": "The two sides stumble on each other.",
    }

    @override
    def prepare(self, fight: Fight) -> None:
        self.sides = [index for index, side in enumerate(fight.encounter.sides) if side.approach]
        self.idle = not self.sides
        self.unnoticed = fight.claim_mark(name="unnoticed", kind=FLAG)
        """It has won surprise, and has not yet attacked."""

    @override
    def hides(self, fight: Fight, viewer: Fighter, seen: Fighter) -> bool:
        if fight.opening:
            return seen.side in self.sides
        return seen.marks[self.unnoticed] > 0 and viewer.stunned

    @override
    def attack_declared(self, fight: Fight, strike: Strike) -> None:
        strike.attacker.marks[self.unnoticed] = 0

    @override
    def fight_started(self, fight: Fight) -> None:
        for index in self.sides:
            if fight.standing[index] > 0 and fight.sides_left > 1:
                self._approach(fight, index)

    def _approach(self, fight: Fight, index: i64) -> None:
        side = fight.encounter.sides[index]
        sneaking = side.approach == "sneak"
        lookouts = [foe for foe in fight.foes[index] if foe.fighting]
        skill = stealth if sneaking else _camouflage
        leader = max(still_fighting(fight, index), key=skill)
        label = "Stealth" if sneaking else "Camouflage"
        hide = fight.skill_check(leader, _FOR_HIDING, DX if sneaking else IQ, skill(leader), label)
        hide.add(side.approach_modifier, "difficulty")
        helping = fight.find(ComplementaryRolls)
        if helping is not None:
            helping.help(fight, hide, side.helped_by)
        looks = [_look(fight, foe, leader, sneaking) for foe in lookouts]
        look = max(looks, key=lambda roll: roll.level)
        lead = fight.contest(hide, look)
        if lead > 0:
            fight.tell("unseen", leader, other=look.fighter)
            for fighter in still_fighting(fight, index):
                fighter.marks[self.unnoticed] = 1
            for other in range(len(fight.standing)):
                if other != index:
                    surprise(fight, other)
        elif lead == 0 and not sneaking and fight.field.yards(leader, look.fighter) <= CLOSE_BAND:
            fight.tell("stumbled", leader)
            surprise(fight, index)
            surprise(fight, look.fighter.side)
        else:
            fight.tell("spotted", leader, other=look.fighter)


def _look(fight: Fight, lookout: Fighter, hidden: Fighter, listening: bool) -> Roll:
    """Return a lookout's unthrown roll. Range and light count against a foe who keeps still."""
    observation = lookout.character.skill("Observation")
    if observation > lookout.per:
        roll = fight.skill_check(lookout, _FOR_NOTICING, PER, observation, "Observation")
    else:
        roll = fight.check(lookout, _FOR_NOTICING, PER)
    if not listening:
        roll.add(
            fight.hooks.range_penalty.range_penalty(fight.field.yards(lookout, hidden)), "range"
        )
        fight.add_sight(roll, hidden)
        if not fight.ruleset.has("visibility.enhanced-vision"):  # That rule has added it.
            roll.add(lookout.character.trait("Acute Vision"), "Acute Vision")
    return roll


class GroupStealth(Rule):
    id = "zombies.group-stealth"
    summary = "A sneaking side rolls its best Stealth, at -1 for each member who lacks the skill."
    source = "Zombies 3.4.3"
    needs = ("zombies.ambush",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = not any(side.approach == "sneak" for side in fight.encounter.sides)

    @override
    def check_modifier(self, fight: Fight, roll: Roll) -> None:
        if roll.purpose == _FOR_HIDING and roll.label == "Stealth":
            party = still_fighting(fight, roll.fighter.side)
            untrained = [each for each in party if each.character.skill("Stealth") == 0]
            # One who rolls at default has paid for that already.
            roll.add(int(roll.fighter in untrained) - len(untrained), "untrained companions")


class ComplementaryRolls(Rule):
    id = "zombies.complementary-rolls"
    summary = "A helping skill gives a side's approach +1 or -1, or +2 or -2 on a critical."
    source = "Zombies 3.4.1"
    needs = ("zombies.ambush",)

    def help(self, fight: Fight, main: Roll, skill: str) -> None:
        """Roll the side's best level in a skill, unmodified, and add the result to `main`."""
        helper = max(
            still_fighting(fight, main.fighter.side), key=lambda each: each.character.skill(skill)
        )
        level = helper.character.skill(skill)
        if level > 0:
            roll = fight.throw(Roll(helper, _FOR_HELPING, IQ, level, skill, fight.listening))
            size: i64 = 2 if roll.critical or roll.fumbled else 1
            main.add(size if roll.succeeded else -size, skill)


class DarknessThresholds(Rule):
    id = "zombies.darkness-thresholds"
    summary = "Darkness counts only at -3 (torchlight), -5 (moonlight), -7 (starlight) and -10."
    source = "Zombies 3.4.2"
    optional = True

    @override
    def light_modifier(self, fight: Fight, seen: Fighter, light: i64) -> i64:
        if light <= -7:
            return light if light <= -10 else -7
        return -5 if light <= -5 else -3 if light <= -3 else 0
