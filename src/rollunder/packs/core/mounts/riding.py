"""A rider and its mount: two friends who share a place, and move as the rider chooses."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.legality import may_perform
from rollunder.engine.actions.options import (
    APPROACH,
    ATTACK,
    CHARGE,
    NOTHING,
    OTHER,
    RISE,
    WAIT,
    Defense,
    Evasion,
    Maneuver,
    Option,
)
from rollunder.engine.field import movement
from rollunder.engine.field.path import Path
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import FLED, STANDING
from rollunder.engine.state.marks import FLAG
from rollunder.engine.state.weapon import Weapon
from rollunder.model.mounts import is_docile, riding_level
from rollunder.model.speeds import top_speed

_AFOOT_ONLY: Final = ("change-posture", "move-sprint", "move-gather-speed", "move-evade", "jump")
"""How the ids begin of maneuvers that need one's own feet."""
_SURE_SEAT: Final = 12


def anyone_rides(fight: Fight) -> bool:
    return any(each.member.mount_of for each in fight.fighters)


class _Dismount(Maneuver):
    def __init__(self, rule: "Riding") -> None:
        super().__init__("dismount", "Dismount", OTHER)
        self.rule = rule

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        return fight.field.mount_of(action.fighter) is not None and action.fighter.holders == 0

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fight.tell("dismounts", action.fighter, other=action.fighter.mount)
        self.rule.part(fight, action.fighter)


class Riding(Rule):
    id = "core.riding"
    summary = (
        "A rider's step is its mount's whole Move, or more at a gallop. It attacks at the lower of "
        "its skill and Riding, defends at -1 for each point of Riding under 12, and cannot retreat."
    )
    source = "B396-398"
    reads = ("mount",)
    reads_skills = ("Riding", "Horse Archery", "Mounted Shooting")
    phrases = {
        "dismounts": "{actor} dismounts.",
        "runs-loose": "{actor} is riderless, and out of the fight until it is mounted.",
    }

    @override
    def prepare(self, fight: Fight) -> None:
        self.steeds = [each for each in fight.fighters if each.member.mount_of]
        self.idle = not self.steeds
        if self.idle:
            return
        named = {each.name: each for each in fight.fighters}
        for steed in self.steeds:
            rider = named.get(steed.member.mount_of)
            if rider is not None:
                rider.mount, steed.rider = steed, rider
        sheets = [each.character for each in fight.profiles]
        self.levels = vec[i64]([riding_level(each) for each in sheets])
        self.archery = vec[i64]([e.skill("Horse Archery", "Mounted Shooting") for e in sheets])
        self.tops = vec[float]([top_speed(each) for each in sheets])
        self.docile = [is_docile(each) for each in sheets]
        fight.field.parted = fight.claim_mark(name="parted", kind=FLAG)
        self.shown = fight.claim_mark("mounted", name="mounted", kind=FLAG)
        self.loose = fight.claim_mark(name="loose", kind=FLAG)
        """On a mount: it is out of the fight only for want of its rider."""
        self.run = fight.claim_mark(name="run")
        """Yards that it has ridden toward its target in this turn."""
        self.pace = fight.claim_mark(name="pace")
        """The same for the turn before."""

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return fighter.mount is not None or fighter.rider is not None

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [_Dismount(self)]

    def speed(self, rider: Fighter) -> i64:
        """Return the yards a second at which a rider comes on: a charge may end in mid-stride."""
        run = rider.marks[self.run]
        checked = rider.maneuver.role == WAIT or (run == 0 and rider.moved > 0)
        return 0 if checked else max(run, rider.marks[self.pace])

    def next_speed(self, fight: Fight, rider: Fighter, pace: i64) -> i64:
        """Return the yards that a rider can cover, after a second at some pace the same way."""
        steed = fight.field.mount_of(rider)
        if steed is None or rider.holders > 0 or steed.stunned or steed.posture != STANDING:
            return 0
        walk = movement.move_allowance(fight, steed)
        if pace < max(1, walk - 1):  # On hexes, a turn may have cost it a yard.
            return walk
        return min(i64(float(walk) * max(1.2, self.tops[steed.profile])), pace + walk)

    def spur(self, rider: Fighter) -> None:
        """Give up the speed that a rider had toward its target, for a move that has its own."""
        rider.marks[self.pace] = 0

    def part(self, fight: Fight, rider: Fighter) -> None:
        """Put a rider on the ground beside its mount, which runs loose unless it is a fighter."""
        steed, field = fight.field.mount_of(rider), fight.field
        if steed is None:
            return
        rider.marks[field.parted] = steed.marks[field.parted] = 1
        rider.marks[self.shown] = rider.marks[self.run] = 0
        if self.docile[steed.profile]:
            steed.marks[self.loose] = i64(steed.fighting and steed.posture == STANDING)
            status.put_out(fight, steed, FLED, "runs-loose")
        if steed.fighting:
            field.watch(steed)
            field.put(rider, field.landing(rider, field.beside(steed)))

    def waits_for(self, fight: Fight, rider: Fighter) -> Fighter | None:
        """Return the mount of one who is on foot, if it is fit to be ridden again."""
        steed = rider.mount
        if steed is None or fight.field.mount_of(rider) is not None:
            return None
        there = steed.fighting or (steed.state == FLED and steed.marks[self.loose] > 0)
        free = steed.holders == 0 and steed.holding is None and steed.aloft == 0
        return steed if there and free and steed.posture == STANDING and not steed.stunned else None

    def seat(self, fight: Fight, rider: Fighter, steed: Fighter) -> None:
        """Put a rider back in the saddle."""
        field = fight.field
        if not steed.fighting:
            status.bring_back(fight, steed)
        rider.marks[field.parted] = steed.marks[field.parted] = steed.marks[self.loose] = 0
        rider.marks[self.shown] = 1
        rider.marks[self.pace] = 0
        field.carry(rider, steed)

    # Keeping the two together.

    def _gather(self, fight: Fight) -> None:
        for steed in self.steeds:
            rider = fight.field.rider_of(steed)
            if rider is not None:
                fight.field.carry(rider, steed)

    @override
    def lined_up(self, fight: Fight) -> None:
        for steed in self.steeds:
            if steed.rider is not None:
                steed.rider.marks[self.shown] = 1
        self._gather(fight)

    @override
    def looking_round(self, fight: Fight) -> None:
        self._gather(fight)

    @override
    def entered(self, fight: Fight, fighter: Fighter) -> None:
        self._gather(fight)

    @override
    def fight_started(self, fight: Fight) -> None:
        for steed in self.steeds:
            if steed.rider is None and self.docile[steed.profile]:
                status.put_out(fight, steed, FLED, "runs-loose")

    @override
    def move_planned(self, fight: Fight, path: Path) -> None:
        """A gallop toward the target is no help in going any other way."""
        fighter, field = path.fighter, fight.field
        steed = field.mount_of(fighter)
        galloping = steed is not None and fighter.marks[self.pace] > 0 and not path.forced
        if steed is not None and galloping and not self._closes(fight, path):
            path.distance = min(path.distance, float(movement.move_allowance(fight, steed)))

    def _closes(self, fight: Fight, path: Path) -> bool:
        field, foe = fight.field, path.fighter.target
        return field.distance(path.at(path.distance), foe) < field.distance(path.at(0.0), foe)

    @override
    def moved(self, fight: Fight, path: Path) -> None:
        fighter, field = path.fighter, fight.field
        steed, rider = field.mount_of(fighter), field.rider_of(fighter)
        if steed is not None:
            field.carry(fighter, steed)
            steed.moved = fighter.moved
            closes = path.chosen and self._closes(fight, path)
            fighter.marks[self.run] = fighter.moved if closes else 0
        elif rider is not None:
            field.carry(fighter, rider)

    @override
    def attack_ended(self, fight: Fight, strike: Strike) -> None:
        if not strike.weapon.ranged:
            strike.attacker.marks[self.run] = strike.attacker.marks[self.pace] = 0
        self._gather(fight)

    @override
    def turn_ended(self, fight: Fight, fighter: Fighter) -> None:
        rider = fight.field.rider_of(fighter)
        if rider is not None:
            fighter.moved = rider.moved
        self._gather(fight)

    # What each may do.

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        field = fight.field
        if field.mount_of(fighter) is not None:
            fighter.marks[self.pace] = fighter.marks[self.run]
            fighter.marks[self.run] = 0
        elif field.rider_of(fighter) is not None:
            near = field.yards(fighter, fight.nearest_foe(fighter)) <= 2
            if self.docile[fighter.profile] or not near:
                fighter.lost_turns = max(1, fighter.lost_turns)

    @override
    def move_modifier(self, fight: Fight, fighter: Fighter, move: i64) -> i64:
        if fight.field.mount_of(fighter) is None:
            return move
        return self.next_speed(fight, fighter, fighter.marks[self.pace])

    @override
    def step_modifier(self, fight: Fight, fighter: Fighter, move: i64, step: i64) -> i64:
        if fight.field.rider_of(fighter) is not None:
            return 1
        return step if fight.field.mount_of(fighter) is None else move

    @override
    def bars_maneuver(self, fight: Fight, action: Action, maneuver: Maneuver) -> bool:
        if fight.field.rider_of(action.fighter) is not None:
            return maneuver.role not in (NOTHING, ATTACK)
        if fight.field.mount_of(action.fighter) is None:
            return False
        return maneuver.role in (CHARGE, RISE) or maneuver.id.startswith(_AFOOT_ONLY)

    @override
    def orders(self, fight: Fight, start: Action) -> Action | None:
        """A rider's strength is in the charge, so it does not stand and wait for the foe."""
        rider, weapon, field = start.fighter, start.weapon, fight.field
        if field.mount_of(rider) is None or weapon.ranged or not weapon.ready:
            return None
        has_a_task = fight.encounter.sides[rider.side].goal != "defeat"
        if has_a_task or fight.keeps_place(rider) or not field.knows(rider, start.target):
            return None
        short = field.yards(rider, start.target) - weapon.farthest
        if short <= movement.move_allowance(fight, rider) or rider.character.abilities:
            return None
        moves = fight.menu.by_role[APPROACH]
        charges = len(moves) > 0 and field.is_clear(rider, start.target)
        return start.doing(moves[0]) if charges and may_perform(fight, start, moves[0]) else None

    @override
    def bars_weapon(self, fight: Fight, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        afoot_only = weapon.ploy or (weapon.kick and fighter.mount is not None)
        return afoot_only and fight.field.is_paired(fighter)

    @override
    def bars_evasion(self, fight: Fight, strike: Strike, evasion: Evasion) -> bool:
        return fight.field.is_paired(strike.target)

    @override
    def bars_defense(self, fight: Fight, strike: Strike, defense: Defense) -> bool:
        """A dive, or any other defense that is a movement, needs one's own feet."""
        moves = not defense.evades and not defense.apart
        return moves and fight.field.mount_of(strike.target) is not None

    @override
    def attack_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        rider, weapon = strike.attacker, strike.weapon
        steed = fight.field.mount_of(rider)
        if steed is not None:
            seat = self.levels[rider.profile]
            seat = max(seat, self.archery[rider.profile]) if weapon.ranged else seat
            roll.add(min(0, seat - weapon.level), "Riding")
            roll.add(-2 if steed.attacked else 0, "the mount attacked")

    @override
    def defense_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if fight.field.mount_of(strike.target) is not None:
            roll.add(min(0, self.levels[strike.target.profile] - _SURE_SEAT), "Riding")
