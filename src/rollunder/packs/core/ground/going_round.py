"""Finding another way in, where friends have stopped up the nearest."""

from typing import Final

from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import APPROACH, DEFEND
from rollunder.engine.field.board import NOWHERE
from rollunder.engine.field.chokepoints import way_round
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import STANDING
from rollunder.model.temperament import usual_tactic
from rollunder.packs.core.ground.footwork import HexRule
from rollunder.packs.core.maneuvers.moves import walk_to

_NEXT_IN_LINE: Final = 2
_SECONDS: Final = 20
"""How long it keeps to one try."""


class GoingRound(HexRule):
    id = "core.going-round"
    summary = (
        "A bot that is stuck behind the next in line goes round by another way, if there is one "
        "within 60 yards. The mindless press on."
    )
    source = "Our ruling"
    needs = ("core.move-to-a-point",)

    @override
    def lay_out(self, fight: Fight) -> None:
        self.idle = not self.field.walled or len(fight.fighters) < 4
        self.via = fight.claim_mark(name="via")
        """1 more than the hex that it makes for."""
        self.until = fight.claim_mark(name="until")
        self.thinks = [usual_tactic(each.member.character) != "mindless" for each in fight.profiles]

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return self.thinks[fighter.profile]

    @override
    def turn_ended(self, fight: Fight, fighter: Fighter) -> None:
        field = self.field
        via = fighter.marks[self.via] - 1
        if via != NOWHERE and field.board.apart(via, field.hex_of(fighter)) <= 1:
            fighter.marks[self.via] = 0
        stuck = fighter.moved == 0 and fighter.maneuver.role in (APPROACH, DEFEND)
        if not stuck or fighter.marks[self.until] >= fight.second or fight.keeps_place(fighter):
            return
        foe = fighter.target
        # Friends who are only slow to set out will soon be out of the way.
        joined = foe.target.fighting and field.yards(foe, foe.target) <= _NEXT_IN_LINE
        if joined and field.yards(fighter, foe) > _NEXT_IN_LINE:
            going = field.goings.of(fighter)
            via = way_round(going, field.hex_of(fighter), field.hex_of(fighter.target))
            fighter.marks[self.via] = via + 1
            fighter.marks[self.until] = fight.second + _SECONDS

    @override
    def orders(self, fight: Fight, start: Action) -> Action | None:
        fighter, field = start.fighter, self.field
        if fighter.marks[self.via] == 0 or fighter.marks[self.until] < fight.second:
            return None
        met = field.yards(fighter, start.target) <= _NEXT_IN_LINE
        if met or fighter.posture != STANDING:
            return None
        if start.weapon.ranged and field.is_clear(fighter, start.target):
            return None
        return walk_to(fight, start, field.centre(fighter.marks[self.via] - 1))
