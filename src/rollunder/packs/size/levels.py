"""Fighting a foe who is on a perch, or is simply taller."""

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import ALL_OUT, APPROACH, ATTACK, Maneuver, Option
from rollunder.engine.field import movement
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import CROUCHING, NECK
from rollunder.engine.state.part import Part
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import UNWISE
from rollunder.packs.core.ground.levels import MOST_FEET, HighGround
from rollunder.packs.core.hitting.stature import OutOfReach
from rollunder.packs.core.maneuvers.moves import Charge
from rollunder.packs.size.frame import Frame, frames_of


class Bridge(Rule):
    """A rule that can bring two fighters to one level, whatever their heights."""

    def joins(self, fight: Fight, attacker: Fighter, target: Fighter) -> bool:
        raise NotImplementedError


class Levels(HighGround):
    id = "size.levels"
    summary = (
        "From 2 feet apart in height, heads and legs are easier or harder to hit; from 3, the "
        "upper fighter defends better and the lower worse; past 6 neither can reach."
    )
    source = "B402-403"
    replaces = ("core.high-ground",)

    @override
    def prepare(self, fight: Fight) -> None:
        frames = [] if fight.find(HeightEffects) is None else frames_of(fight)
        self.frames: list[Frame] = frames if len({int(each.inches) for each in frames}) > 1 else []
        """Empty unless stature counts as well as footing."""
        self.bridges = [rule for rule in fight.rules if isinstance(rule, Bridge)]
        super().prepare(fight)
        perched = len({fighter.start_z for fighter in fight.fighters}) > 1
        self.idle = self.idle and not self.frames and not perched

    @override
    def footing(self, fight: Fight, strike: Strike) -> i64:
        return 0 if fight.unplayed else i64(fight.field.rise(strike.target, strike.attacker) * 36.0)

    @override
    def stature(self, fight: Fight, strike: Strike) -> i64:
        """Return the inches by which the attacker is taller, while the taller is on its feet."""
        if not self.frames:
            return 0
        own, other = self.frames[strike.attacker.profile], self.frames[strike.target.profile]
        inches = own.inches - other.inches
        taller = strike.attacker if inches > 0 else strike.target
        down = taller.posture > CROUCHING and not fight.unplayed
        return 0 if down or own.flies or other.flies else inches

    @override
    def is_bridged(self, fight: Fight, strike: Strike) -> bool:
        for bridge in self.bridges:
            if bridge.joins(fight, strike.attacker, strike.target):
                return True
        return False

    def apart(self, fight: Fight, action: Action) -> bool:
        """Say whether a ledge keeps an action's melee weapon from its target."""
        if action.fighter.z == action.target.z:
            return False
        feet = self.difference(fight, Strike(fight, action.fighter, action.weapon, action.target))
        return feet > MOST_FEET or feet < -MOST_FEET

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [_ComeDown(self)]

    @override
    def bars_maneuver(self, fight: Fight, action: Action, maneuver: Maneuver) -> bool:
        attacking = maneuver.role in (ATTACK, ALL_OUT) or isinstance(maneuver, Charge)
        return (attacking or maneuver.id == "feint") and self.apart(fight, action)


class _ComeDown(Maneuver):
    def __init__(self, levels: Levels) -> None:
        super().__init__("move-come-down", "Move (come down)", APPROACH)
        self.levels = levels

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fighter = action.fighter
        above = fighter.z > action.target.z and self.levels.apart(fight, action)
        return above and movement.move_allowance(fight, fighter) > 0

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        return 1.05 * view.haste if view.fighter.z > view.foe.z else UNWISE

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        fighter.z = 0.0
        fight.tell("descend", fighter)


class HeightEffects(OutOfReach):
    id = "size.height"
    summary = (
        "A difference in height, from SM and shape, counts as one of level; the small can always "
        "reach the legs, and the large can kick any part."
    )
    source = "Combat Writ Large, pp. 4-5"
    replaces = ("core.out-of-reach",)
    needs = ("size.levels",)
    traits = ("Horizontal", "Semi-Upright")

    @override
    def too_high(self, fight: Fight, strike: Strike, part: Part) -> bool:
        """`Levels` has the say on blows. A grappler must still reach the head to hold it."""
        above = part.head or part.kind == NECK
        return above and strike.weapon.grapple and super().too_high(fight, strike, part)
