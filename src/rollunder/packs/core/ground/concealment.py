"""Growth and smoke that hide a foe, and stop nothing."""

from typing_extensions import override

from rollunder.engine.field.screens import brush_between
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.packs.core.ground.footwork import HexRule


class Concealment(HexRule):
    id = "core.concealment"
    summary = (
        "From more than a yard off, one who stands in brush is -2 to see and to hit, and each "
        "yard of it on the way is -1 more. Ten yards of it hide all."
    )
    source = "B548; the yards are our ruling"

    @override
    def lay_out(self, fight: Fight) -> None:
        self.idle = not self.field.board.overgrown

    @override
    def sight_modifier(self, fight: Fight, seen: Fighter, roll: Roll) -> None:
        board = self.field.board
        own, other = board.locate(roll.fighter), board.locate(seen)
        if not fight.unplayed and board.apart(own, other) > 1 and seen.aloft == 0:
            among = 2 if board.is_brush(other) else 0
            roll.add(-among - brush_between(board, own, other), "concealment")
