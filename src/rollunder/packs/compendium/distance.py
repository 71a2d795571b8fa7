"""Contests to control distance: closing, breaking off, evading and running round a foe."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions import legality
from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import ESCAPE, OTHER, SPECIAL, Maneuver, Option
from rollunder.engine.field import movement
from rollunder.engine.field.path import Path
from rollunder.engine.resolve import attack
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import BEHIND, CROUCHING, DX, RIGHT
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import CUNNING, UNWISE, to_win
from rollunder.packs.compendium.battle import BattleSkill, battle, tactics
from rollunder.packs.compendium.body import NaturalEncumbrance
from rollunder.packs.compendium.feints import TwoWeaponFeint
from rollunder.packs.core.close_combat.evading import Passage
from rollunder.packs.core.close_combat.unarmed import best_skill
from rollunder.packs.core.techniques.levels import bought, technique

_FOR_FOOTWORK: Final = "footwork"

_SLIPPED: Final = 1
_OUTFLANKED: Final = 2
_WAY_ROUND: Final = 2
"""Yards by which going round a foe is longer than going through."""


def _can_oppose(fight: Fight, foe: Fighter, mover: Fighter) -> bool:
    alert = foe.fighting and not foe.stunned and foe.posture <= CROUCHING and foe.holders == 0
    # One who is 3 SM smaller is only stepped over (B352).
    return alert and mover.sm - foe.sm < 3 and fight.field.arc(foe, mover) != BEHIND


class DistanceContests(Rule):
    id = "compendium.distance-contests"
    summary = (
        "To slam, or to enter or leave close combat against a foe's will, win a Quick Contest of "
        "DX averaged with Tactics."
    )
    source = "Compendium, Move Maneuver"
    phrases = {
        "kept-off": "{other} keeps {actor} at a distance.",
        "kept-close": "{other} stays close to {actor}.",
    }

    @override
    def prepare(self, fight: Fight) -> None:
        self.tactics = vec[i64]([tactics(each.character) for each in fight.fighters])
        self.load = fight.find(NaturalEncumbrance)
        self.knowledge = fight.find(BattleSkill)
        self.feints = fight.find(TwoWeaponFeint)
        self.entry = fight.claim_mark(name="entry")
        """How the mover's present try at closing in went; 0 if it is making none."""
        self.stuck = fight.claim_mark(name="stuck")
        """1 + the turn in which it last failed to get away. There is one try a turn."""

    def roll(self, fight: Fight, fighter: Fighter) -> Roll:
        """Return an unthrown roll. Encumbrance changes DX before it is averaged with Tactics."""
        dx, known = fighter.dx, self.tactics[fighter.index]
        roll = fight.skill_check(fighter, _FOR_FOOTWORK, DX, battle(dx, known), "Battle")
        if self.load is not None:
            dx += self.load.full[fighter.index]
            roll.add(battle(dx, known) - roll.base, "encumbrance")
        if self.knowledge is not None:
            edge = self.knowledge.edge(fight, fighter, True)
            roll.add(battle(dx, known, edge) - battle(dx, known), "knowledge of the foe")
        return roll

    def contest(self, fight: Fight, own: Roll, foe: Fighter) -> i64:
        other = self.roll(fight, foe)
        if self.feints is not None:
            other.add(-self.feints.spend_on_footwork(fight, own.fighter), "feint")
        return fight.contest(own, other)

    @override
    def move_planned(self, fight: Fight, path: Path) -> None:
        if not path.chosen or path.distance <= 0.0:
            return
        mover = path.fighter
        foe = mover.target
        before = fight.field.gap(mover, foe)
        if before - path.distance >= 0.5 or foe is mover or not _can_oppose(fight, foe, mover):
            return
        ends_close = fight.field.yards_along(path, path.distance, foe) == 0
        if ends_close and before >= 0.5:
            self._enter(fight, path, foe, before)
        elif before < 0.5 and not ends_close and mover.maneuver.role != ESCAPE:
            self._leave(fight, path, foe)

    def _leave(self, fight: Fight, path: Path, foe: Fighter) -> None:
        mover = path.fighter
        if mover.marks[self.stuck] != fight.turns + 1:
            resists = fight.confirm(foe, "Stay in close combat?", foe.weapon.farthest == 0)
            if not resists or self.contest(fight, self.roll(fight, mover), foe) > 0:
                return
            mover.marks[self.stuck] = fight.turns + 1
            fight.tell("kept-close", mover, other=foe)
        path.distance = 0.0

    def _enter(self, fight: Fight, path: Path, foe: Fighter, gap: float) -> None:
        mover = path.fighter
        mover.marks[self.entry] = _SLIPPED
        if fight.confirm(foe, "Keep the foe off?", foe.weapon.farthest > 0):
            lead = self.contest(fight, self.roll(fight, mover), foe)
            if lead <= 0:
                path.distance = max(0.0, gap - 1.0)
                fight.tell("kept-off", mover, other=foe)
            if lead <= -5:
                mover.marks[self.entry] = _OUTFLANKED


class SlippingIn(Rule):
    id = "compendium.slipping-in"
    summary = (
        "Closing in gives a ready weapon a free attack at half damage; losing by 5 puts the foe "
        "at your back."
    )
    source = "Compendium, Move Maneuver"
    needs = ("compendium.distance-contests",)
    phrases = {
        "free-attack": "{actor} gets a free attack, at half damage, as {other} tries to slip in.",
        "outflanked": "{actor} steps aside, and is behind {other}.",
    }

    @override
    def prepare(self, fight: Fight) -> None:
        contests = fight.find(DistanceContests)
        self.entry: i64 = 0 if contests is None else contests.entry
        self.idle = contests is None

    @override
    def moved(self, fight: Fight, path: Path) -> None:
        mover = path.fighter
        entry = mover.marks[self.entry]
        if entry == 0:
            return
        mover.marks[self.entry] = 0
        foe = mover.target
        weapon = foe.weapon
        armed = weapon.hands > 0 and not weapon.ranged and weapon.harms and weapon.ready
        if armed and mover.fighting and foe.fighting and legality.may_use(fight, foe, weapon):
            fight.tell("free-attack", foe, other=mover)
            strike = Strike(fight, foe, weapon, mover)
            strike.maneuver = fight.menu.nothing
            strike.yards = max(1, weapon.nearest)
            strike.scale = 0.5
            attack.make(fight, strike)
        able = mover.fighting and _can_oppose(fight, foe, mover) and foe.z == mover.z
        if entry == _OUTFLANKED and able and movement.move_allowance(fight, foe) > 0:
            movement.follow(fight, fight.field.past(foe, mover, 1.0))
            fight.field.face(foe, mover)
            fight.tell("outflanked", foe, other=mover)


class _Passing(Maneuver):
    """A move to the far side of the target, for one who wins the contest."""

    def __init__(self, key: str, label: str, role: i64, contests: DistanceContests) -> None:
        super().__init__(key, label, role)
        self.contests = contests

    def can_pass(self, fight: Fight, action: Action, further: i64) -> bool:
        yards = fight.field.yards(action.fighter, action.target)
        return yards > 0 and yards + further <= movement.move_allowance(fight, action.fighter)

    def passes(self, fight: Fight, own: Roll, yards: i64) -> bool:
        fighter = own.fighter
        foe = fighter.target
        if _can_oppose(fight, foe, fighter) and self.contests.contest(fight, own, foe) <= 0:
            fight.tell("kept-off", fighter, other=foe)
            return False
        path = fight.field.past(fighter, foe, float(yards))
        path.chosen = True
        movement.follow(fight, path)
        fight.field.face(fighter, foe)
        return fighter.fighting and not fighter.stunned


class _Evade(_Passing):
    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fighter = action.fighter
        if action.target.sm - fighter.sm >= 3 and fight.ruleset.has("size.being-evaded"):
            return False
        return self.can_pass(fight, action, 1)

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        character, roll = fighter.character, self.contests.roll(fight, fighter)
        skill = best_skill(character, "Acrobatics", "Judo")[1]
        roll.add(bought(technique(character, ("evade",)), skill, skill + 2), "Evade")
        self.passes(fight, roll, 1)


class Runaround(_Passing):
    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        weapon = action.weapon
        fit = weapon.ready and not weapon.ranged and weapon.farthest > 0
        return fit and self.can_pass(fight, action, max(1, weapon.nearest) + _WAY_ROUND)

    @override
    def suits(self, fighter: Fighter, weapon: Weapon, craft: i64) -> bool:
        return craft == CUNNING and not weapon.ranged

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        """It takes the foe's shield out of play, and meets its defense from the side."""
        fight, fighter, foe = view.fight, view.fighter, view.foe
        if view.yards > 3 or view.prospect.guard < 10:
            return UNWISE
        lead = self.contests.roll(fight, fighter).level - self.contests.roll(fight, foe).level
        return view.attack(to_win(lead) * view.blow(0, -2 - foe.db)) if lead > 0 else UNWISE

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        weapon, foe = fighter.weapon, fighter.target
        if not self.passes(fight, self.contests.roll(fight, fighter), max(1, weapon.nearest)):
            return
        fighter.moved += _WAY_ROUND
        strike = Strike(fight, fighter, weapon, foe)
        if foe.fighting and weapon.ready and weapon.reaches(strike.yards):
            if strike.arc == BEHIND:
                strike.arc = RIGHT  # The foe saw it begin, and defends as from the side (B391).
            attack.make(fight, strike)


class GettingPast(Passage):
    id = "compendium.runaround"
    summary = (
        "Win the contest for distance to Evade past a foe, or to run round and strike its flank "
        "with no penalty for speed."
    )
    source = "Compendium, Move Maneuver; B368, B391"
    reads_skills = ("Evade",)
    needs = ("compendium.distance-contests",)

    @override
    def has_own_contest(self) -> bool:
        return True

    @override
    def offer(self, fight: Fight) -> list[Option]:
        contests = fight.find(DistanceContests)
        if contests is None:
            return []
        return [
            _Evade("evade", "Evade", OTHER, contests),
            Runaround("runaround-attack", "Runaround Attack", SPECIAL, contests),
        ]
