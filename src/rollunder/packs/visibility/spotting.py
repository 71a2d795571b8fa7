"""Noticing the foe."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.options import Defense
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule, TraitRule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import CRAWLING, DX, IQ, NONE, PER, STANDING
from rollunder.engine.state.marks import FLAG
from rollunder.model.encounter import POSTURES

_FOR_SPOTTING: Final = "spotting"
_FOR_STAYING_HIDDEN: Final = "staying hidden"

_PLAIN_SIGHT: Final = 10
"""B358. The house rule lists the penalties to a spot check, but not this standard bonus."""
_OBVIOUS: Final = -6
"""In poor light or weather, the worst penalty at which a foe needs no roll."""


class SpotChecks(Rule):
    id = "visibility.spot-checks"
    summary = (
        "Until one of a side spots a hidden or hard-to-see foe, none of it acts or defends. Light, "
        "weather, size, range, posture, cover and Camouflage count."
    )
    source = "Visibility: Spot Checks"
    reads = ("approach",)
    phrases = {
        "warns": "{actor} calls out a warning.",
        "unaware": "{actor} has not seen the foe.",
        "spots": "{actor} spots {other}.",
        "alarm": "The noise of fighting alerts everyone.",
    }

    @override
    def prepare(self, fight: Fight) -> None:
        self.unaware = fight.claim_mark(name="unaware", kind=FLAG)
        """Also on the fight, while anyone may be unaware."""
        self.seen_by = fight.claim_mark(name="seen by")
        """A bit for each side that has found the fighter."""
        self.keenest = fight.claim_mark(name="keenest")
        """The penalty at which the fighter made its spot check."""
        self.born_blind = fight.trait_levels("Blindness")
        self.stealthy = [bool(side.approach) for side in fight.encounter.sides]
        self.contested: bool = fight.ruleset.has("zombies.ambush")
        """That rule holds the contest with Camouflage or Stealth."""
        clear = fight.light == 0 and fight.encounter.weather == 0 and not fight.field.has_cover
        clear = clear and not any(self.stealthy)
        self.idle = clear and all(
            _size_and_range(fight, each, fight.nearest_foe(each)) >= -_PLAIN_SIGHT
            for each in fight.fighters
        )

    def _look(self, fight: Fight, roll: Roll, foe: Fighter) -> i64:
        """Add what makes a foe hard to spot, but for cover and posture, and return the sum."""
        before = roll.level
        fight.add_sight(roll, foe)
        roll.add(foe.sm, "size")
        roll.add(
            fight.hooks.range_penalty.range_penalty(fight.field.yards(roll.fighter, foe)), "range"
        )
        return roll.level - before

    def _penalty(self, fight: Fight, viewer: Fighter, foe: Fighter) -> i64:
        return self._look(fight, Roll(viewer, _FOR_SPOTTING, PER, 0, "Per", False), foe)

    def is_obvious(self, fight: Fight, viewer: Fighter, foe: Fighter) -> bool:
        """Say whether a foe is seen with no roll."""
        if fight.field.yards(viewer, foe) <= 1:
            return True
        if self._keeps_out_of_sight(fight, foe, viewer) or self.hiding(fight, foe) is not None:
            return False
        return self._penalty(fight, viewer, foe) >= _worst_obvious(fight, foe)

    def look_for(self, fight: Fight, fighter: Fighter, foe: Fighter) -> Roll:
        """Return the unthrown roll to spot a foe."""
        roll = fight.check(fighter, _FOR_SPOTTING, PER)
        self._look(fight, roll, foe)
        shelter = fight.field.shelter(foe, fighter)
        if foe.posture != STANDING:
            roll.add(-2, POSTURES[foe.posture])
        if shelter is not None:
            roll.add(-2, "cover" if shelter.dr > 0 else "concealment")
        if not self._keeps_out_of_sight(fight, foe, fighter):
            roll.add(_PLAIN_SIGHT, "in plain sight")
        return roll

    def _keeps_out_of_sight(self, fight: Fight, foe: Fighter, viewer: Fighter) -> bool:
        """Say whether a foe is hiding behind something, and not merely fighting from behind it."""
        hiding = self.stealthy[foe.side] or foe.posture >= CRAWLING
        return hiding and fight.field.shelter(foe, viewer) is not None

    def hiding(self, fight: Fight, foe: Fighter) -> Roll | None:
        """Return the unthrown roll with which one who lies in wait or sneaks resists a look."""
        approach, sheet = fight.encounter.sides[foe.side].approach, foe.character
        if not approach or self.contested:
            return None
        if approach == "sneak":
            level = sheet.skill("Stealth", default=sheet.dx - 5)
            return fight.skill_check(foe, _FOR_STAYING_HIDDEN, DX, level, "Stealth")
        level = sheet.skill("Camouflage", default=sheet.iq - 4)
        return fight.skill_check(foe, _FOR_STAYING_HIDDEN, IQ, level, "Camouflage")

    def _spots(self, fight: Fight, fighter: Fighter) -> bool:
        """Look for the foe who is easiest to see. The blind find theirs in other ways."""
        if self.born_blind[fighter.index] > 0:
            return True
        best: tuple[Fighter, Roll, Roll | None] | None = None
        easiest: i64 = NONE
        for foe in fight.foes[fighter.side]:
            if foe.fighting and fight.field.is_clear(fighter, foe):
                if self.is_obvious(fight, fighter, foe):
                    return True
                look, hide = self.look_for(fight, fighter, foe), self.hiding(fight, foe)
                ease = look.level if hide is None else look.level + 10 - hide.level
                if ease > easiest:
                    best, easiest = (foe, look, hide), ease
        if best is None:
            return True
        foe, look, hide = best
        if not (fight.throw(look).succeeded if hide is None else fight.contest(look, hide) > 0):
            return False
        fight.tell("spots", fighter, other=foe)
        self._note(fighter, foe)
        fighter.marks[self.keenest] = self._penalty(fight, fighter, foe)
        return True

    def _warn(self, fight: Fight, fighter: Fighter) -> None:
        """Have one who sees the foe call out to its side."""
        friends = [each for each in fight.fighters if each.side == fighter.side]
        if any(each.marks[self.unaware] > 0 and each is not fighter for each in friends):
            fight.tell("warns", fighter)
        for each in friends:
            each.marks[self.unaware] = 0

    def _note(self, viewer: Fighter, foe: Fighter) -> None:
        foe.marks[self.seen_by] |= _bit(viewer)

    @override
    def fight_started(self, fight: Fight) -> None:
        alert = [each for each in fight.order if each.fighting and self._spots(fight, each)]
        sides = {int(each.side) for each in alert}
        for fighter in fight.order:
            if fighter.fighting and int(fighter.side) not in sides:
                fighter.marks[self.unaware] = 1
                fight.marks[self.unaware] = 1
                fight.tell("unaware", fighter)

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.marks[self.unaware] > 0 and fighter.fighting:
            # The opening roll stands for the first second.
            if fight.second > 1 and self._spots(fight, fighter):
                self._warn(fight, fighter)
            else:
                fighter.lost_turns = max(1, fighter.lost_turns)

    @override
    def bars_defense(self, fight: Fight, strike: Strike, defense: Defense) -> bool:
        return strike.target.marks[self.unaware] > 0

    @override
    def hides(self, fight: Fight, viewer: Fighter, seen: Fighter) -> bool:
        """Having spotted one foe, a fighter sees others in the open that are no harder to see."""
        if fight.opening or viewer.marks[self.unaware] > 0:
            return True
        if seen.marks[self.seen_by] & _bit(viewer) != 0 or fight.field.yards(viewer, seen) <= 1:
            return False
        if self._keeps_out_of_sight(fight, seen, viewer):
            return True
        worst = min(_worst_obvious(fight, seen), viewer.marks[self.keenest])
        return self._penalty(fight, viewer, seen) < worst

    @override
    def attack_declared(self, fight: Fight, strike: Strike) -> None:
        """An attack gives away one who is near enough for plain sight to outweigh the penalties."""
        foe, viewer = strike.attacker, strike.target
        found = foe.marks[self.seen_by] & _bit(viewer) != 0
        if not found and self._penalty(fight, viewer, foe) >= -_PLAIN_SIGHT:
            self._note(viewer, foe)

    @override
    def attack_ended(self, fight: Fight, strike: Strike) -> None:
        if fight.marks[self.unaware] > 0:
            fight.marks[self.unaware] = 0
            if any(fighter.marks[self.unaware] > 0 for fighter in fight.fighters):
                fight.tell("alarm", strike.attacker)
            for fighter in fight.fighters:
                fighter.marks[self.unaware] = 0


def _worst_obvious(fight: Fight, foe: Fighter) -> i64:
    """Return the worst penalty at which a foe who is not hiding is seen with no roll."""
    if fight.encounter.weather == 0 and fight.light_on(foe) == 0:
        return -_PLAIN_SIGHT
    return _OBVIOUS


def _bit(viewer: Fighter) -> i64:
    one: i64 = 1
    return one << (viewer.side % 62)


def _size_and_range(fight: Fight, viewer: Fighter, seen: Fighter) -> i64:
    return seen.sm + fight.hooks.range_penalty.range_penalty(fight.field.yards(viewer, seen))


class EnhancedVision(TraitRule):
    id = "visibility.enhanced-vision"
    summary = (
        "Acute Vision adds to spot checks, and each level of Telescopic Vision cancels -1 of range."
    )
    source = "Visibility: Spot Checks; B35, B92"
    traits = ("Acute Vision", "Telescopic Vision")

    @override
    def prepare(self, fight: Fight) -> None:
        super().prepare(fight)
        self.telescopic = fight.trait_levels("Telescopic Vision")

    @override
    def sight_modifier(self, fight: Fight, seen: Fighter, roll: Roll) -> None:
        if roll.attribute == PER:
            viewer = roll.fighter
            distance = fight.hooks.range_penalty.range_penalty(fight.field.yards(viewer, seen))
            roll.add(self.levels[viewer.index], "Acute Vision")
            roll.add(min(self.telescopic[viewer.index], -distance), "Telescopic Vision")
