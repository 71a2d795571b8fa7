"""Getting past a foe who bars the way."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import OTHER, Maneuver, Option
from rollunder.engine.field import movement
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import BEHIND, DX, FRONT, KNEELING, LYING, STANDING
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import CUNNING, UNWISE, to_win
from rollunder.model.encounter import POSTURES
from rollunder.packs.core.close_combat.unarmed import best_skill

_IN_A_GAP: Final = 3
_SECONDS_GAINED: Final = 2.0
_FOR_EVADING: Final = "evading"
_FOR_BARRING_THE_WAY: Final = "barring the way"


class Passage(Rule):
    """A rule with something to add to evading."""

    def modifier(self, evader: Fighter, blocker: Fighter) -> i64:
        """Return a bonus for going under, a penalty for going over, or 0 for going round."""
        return 0

    def is_free(self, evader: Fighter, blocker: Fighter) -> bool:
        """Say whether the way past takes no roll."""
        return False

    def has_own_contest(self) -> bool:
        """Say whether it offers its own way round a foe, in place of this one."""
        return False

    def strand(self, fight: Fight, evader: Fighter, blocker: Fighter, vaulted: bool) -> None:
        """React when an evader runs out of Move over or under a foe."""


class Evading(Rule):
    id = "core.evading"
    formerly = ("size.evading",)
    summary = (
        "Move through a foe's space by winning a Quick Contest of DX, at -5 if it is standing."
    )
    source = "B368"
    reads_skills = ("Acrobatics",)
    phrases = {"evades": "{actor} slips past {other}.", "barred": "{other} bars {actor}'s way."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.hexed: bool = fight.field.hexed
        sheets = [each.character for each in fight.profiles]
        self.round = [best_skill(each, "Acrobatics", "Judo") for each in sheets]
        self.over = [best_skill(each, "Acrobatics", "Jumping") for each in sheets]
        """By profile: the skill for going round or under a foe, and over one."""
        self.passages = [rule for rule in fight.rules if isinstance(rule, Passage)]

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [_Evade(self)]

    def over_or_under(self, evader: Fighter, blocker: Fighter) -> i64:
        return sum([int(each.modifier(evader, blocker)) for each in self.passages])

    def is_free(self, evader: Fighter, blocker: Fighter) -> bool:
        return any(each.is_free(evader, blocker) for each in self.passages)

    def roll(self, fight: Fight, evader: Fighter, blocker: Fighter) -> Roll:
        """Return the evader's unthrown side of the contest."""
        size = self.over_or_under(evader, blocker)
        skill, level = (self.over if size < 0 else self.round)[evader.profile]
        roll = fight.skill_check(evader, _FOR_EVADING, DX, level, skill)
        posture, arc = blocker.posture, fight.field.arc(blocker, evader)
        stance = -5 if posture == STANDING else -2 if posture == KNEELING else 0
        roll.add(5 if posture == LYING else stance, f"foe is {POSTURES[posture]}")
        if arc != FRONT:
            roll.add(5 if arc == BEHIND else 2, "from behind" if arc == BEHIND else "from the side")
        roll.add(size, "vaulting over" if size < 0 else "ducking under")
        return roll

    def attempt(self, fight: Fight, evader: Fighter, blocker: Fighter) -> bool:
        roll = self.roll(fight, evader, blocker)
        won = fight.contest(roll, fight.check(blocker, _FOR_BARRING_THE_WAY, DX)) > 0
        fight.tell("evades" if won else "barred", evader, other=blocker)
        return won


class _Evade(Maneuver):
    def __init__(self, evading: Evading) -> None:
        super().__init__("move-evade", "Move (evade)", OTHER)
        self.evading = evading
        self.outdone = any(each.has_own_contest() for each in evading.passages)
        """Another contest stands, unless size changes the attempt."""

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fighter = action.fighter
        target = action.target
        evading = self.evading
        if self.outdone and not (
            evading.is_free(fighter, target) or evading.over_or_under(fighter, target) != 0
        ):
            return False
        near = fight.field.yards(fighter, target) < movement.move_allowance(fight, fighter)
        return near and target.z == fighter.z and fight.field.is_clear(fighter, target)

    @override
    def suits(self, fighter: Fighter, weapon: Weapon, craft: i64) -> bool:
        return self.evading.hexed and craft == CUNNING and not weapon.ranged

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        """It is for one who stops a gap: it comes out at the foe's back, and lets a friend in."""
        fight, fighter, foe = view.fight, view.fighter, view.foe
        if view.yards != 1 or view.move < 2 or fight.field.frontage(fighter) > _IN_A_GAP:
            return UNWISE
        if foe.targeted_by < 2 or fight.field.clear_through(fighter, foe).distance < 2.0:
            return UNWISE
        lead = self.evading.roll(fight, fighter, foe).level - foe.dx
        chance = 1.0 if self.evading.is_free(fighter, foe) else to_win(lead)
        return chance * _SECONDS_GAINED * view.rate

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        target, move = fighter.target, movement.move_allowance(fight, fighter)
        if not self.evading.is_free(fighter, target):
            movement.take_distance(fight, fighter, 0, 1, move)
            if not fighter.fighting or fighter.stunned or fight.field.yards(fighter, target) > 1:
                return
            if not self.evading.attempt(fight, fighter, target):
                return
        path = fight.field.clear_through(fighter, target)
        path.distance = min(path.distance, float(move - fighter.moved))
        path.chosen = True
        movement.follow(fight, path)
        size = self.evading.over_or_under(fighter, target)
        short = fighter.fighting and not fighter.stunned and fight.field.gap(fighter, target) <= 0.0
        if short and size != 0 and target.fighting:
            for passage in self.evading.passages:
                passage.strand(fight, fighter, target, size < 0)
