"""The plan of a side that lets the foe come to it."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import APPROACH, CHARGE, DOOR, POINT, SEARCH
from rollunder.engine.field.chokepoints import Chokepoint, nearest_chokepoint
from rollunder.engine.field.hexes import HexField
from rollunder.engine.field.standing import is_taken
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import NONE, STANDING
from rollunder.engine.state.marks import FLAG
from rollunder.engine.state.spot import Spot
from rollunder.packs.core.maneuvers.moves import walk_to

_PATIENCE: Final = 12
_UNDER_FIRE: Final = 4
"""What an attack that it cannot answer takes from a side's patience. An idle second takes 1."""
_ARMS_LENGTH: Final = 2


class _Posts:
    """The places round a chokepoint, for one side."""

    def __init__(self, field: HexField, choke: Chokepoint, side: i64) -> None:
        self.friends = [each for each in field.fighters if each.side == side]
        self.field = field
        self.choke = choke
        self.mouth = field.centre(choke.outside)

    def is_breached(self, fighter: Fighter) -> bool:
        """Say whether a fighter has a foe to deal with wherever it stands."""
        field, foe = self.field, fighter.target
        if not field.knows(fighter, foe):
            return False
        if self.choke.is_inside(field.hex_of(foe)):
            return True
        own = field.hex_of(fighter)
        caught_out = own not in self.choke.mouth and not self.choke.is_inside(own)
        return caught_out and field.yards(fighter, foe) <= _ARMS_LENGTH

    def _ranks(self, fighter: Fighter) -> list[list[int]]:
        """Too few to close the ring inside the gap stand in the gap itself."""
        choke = self.choke
        if fighter.weapon.ranged:
            return [choke.firing, *choke.ranks[::-1]]
        blades: i64 = 0
        for each in self.friends:
            if each.fighting and not each.weapon.ranged:
                blades += 1
        return [choke.mouth, *choke.ranks] if blades < len(choke.front) else choke.ranks

    def post(self, fighter: Fighter) -> Spot:
        """Return the nearest free place of the best sort: the fighter itself if it is in one."""
        field, own = self.field, self.field.hex_of(fighter)
        for places in self._ranks(fighter):
            if own in places:
                return fighter
            free = [one for one in places if not is_taken(field, fighter, field.centre(one))]
            if free:
                return field.centre(min([(int(field.board.apart(own, n)), n) for n in free])[1])
        return fighter


class Holding(Rule):
    id = "core.hold"
    summary = (
        "The plan hold: bots stand just inside the nearest chokepoint, or else where they are, "
        "until the foe is past it, will not come, or shoots with no reply."
    )
    source = "Our ruling"
    needs = ("core.move-to-a-point", "core.wait")
    reads = ("plan",)
    phrases = {"sallies": "{what} can gain nothing by holding, and go out to fight."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.holds = [side.plan == "hold" for side in fight.encounter.sides]
        self.idle = not any(self.holds)
        self.over = fight.claim_mark(name="over", kind=FLAG)
        self.vexed = fight.claim_mark(name="vexed")
        """These two are kept for a side."""
        self._posts: dict[int, _Posts | None] = {}

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return self.holds[fighter.side]

    def _posts_of(self, fight: Fight, side: i64) -> _Posts | None:
        """They follow from where the sides start, which other rules settle in `prepare`."""
        field = fight.field
        if isinstance(field, HexField) and side not in self._posts:
            ours = [int(field.hex_of(e.start)) for e in fight.fighters if e.side == side]
            theirs = [int(field.hex_of(each.start)) for each in fight.foes[side]]
            choke = nearest_chokepoint(field.board, ours, theirs)
            self._posts[side] = None if choke is None else _Posts(field, choke, side)
        return self._posts.get(side)

    def _is_bound(self, fight: Fight, fighter: Fighter) -> bool:
        if not self.holds[fighter.side] or fight.side_marks(fighter.side)[self.over] != 0:
            return False
        return fighter.holders == 0 and fighter.holding is None and not fighter.frenzied

    @override
    def keeps_place(self, fight: Fight, fighter: Fighter) -> bool:
        if not self._is_bound(fight, fighter):
            return False
        posts = self._posts_of(fight, fighter.side)
        if posts is None:
            return fight.field.yards(fighter, fighter.target) > _ARMS_LENGTH
        return not posts.is_breached(fighter) and posts.post(fighter) is fighter

    @override
    def orders(self, fight: Fight, start: Action) -> Action | None:
        fighter, field = start.fighter, fight.field
        posts = self._posts_of(fight, fighter.side)
        if posts is None or not self._is_bound(fight, fighter):
            return None
        if fighter.posture != STANDING or posts.is_breached(fighter):
            return None
        post, weapon = posts.post(fighter), start.weapon
        if post is fighter or (not weapon.ready and field.is_clear(fighter, start.target)):
            return None
        at_hand = field.yards_to(fighter, post) == 1 and not weapon.ranged
        if at_hand and weapon.reaches(field.yards_to(post, start.target)):
            return None  # The step of an attack takes it there.
        return walk_to(fight, start, post)

    @override
    def turn_ended(self, fight: Fight, fighter: Fighter) -> None:
        """One who is at its post, with no foe in sight, watches the way in."""
        posts = self._posts_of(fight, fighter.side)
        if posts is None or fight.field.is_clear(fighter, fighter.target):
            return
        if self.keeps_place(fight, fighter) and fighter.maneuver.subject != POINT:
            fight.field.face(fighter, posts.mouth)

    # Giving it up.

    @override
    def attack_rolled(self, fight: Fight, strike: Strike) -> None:
        attacker, target = strike.attacker, strike.target
        fight.side_marks(attacker.side)[self.vexed] = NONE
        marks = fight.side_marks(target.side)
        if self.holds[target.side] and attacker.side != target.side:
            if not strike.weapon.ranged and self._posts_of(fight, target.side) is None:
                marks[self.over] = 1  # The lines have met.
            elif marks[self.vexed] >= 0 and not target.weapon.reaches(strike.yards):
                marks[self.vexed] += _UNDER_FIRE

    @override
    def round_ended(self, fight: Fight) -> None:
        for side in range(len(self.holds)):
            marks, wants = fight.side_marks(side), fight.encounter.sides[side]
            if not self.holds[side] or marks[self.over] != 0:
                continue
            if marks[self.vexed] < 0 or _are_coming(fight, side):
                marks[self.vexed] = 0
            elif wants.goal != "survive":
                marks[self.vexed] += 1
            if marks[self.vexed] >= _PATIENCE:
                marks[self.over] = 1
                fight.tell("sallies", fight.firsts[side], what=wants.name)


def _are_coming(fight: Fight, side: i64) -> bool:
    """Say whether any foe is on its way, and has not long been getting nowhere."""
    if fight.sides_left <= 1:
        return True  # They are all still to arrive.
    if fight.quiet_seconds >= 2 * _PATIENCE:
        return False
    for foe in fight.foes[side]:
        role = foe.maneuver.role
        if foe.fighting and (
            role in (SEARCH, DOOR) or (role in (APPROACH, CHARGE) and foe.moved > 0)
        ):
            return True
    return False
