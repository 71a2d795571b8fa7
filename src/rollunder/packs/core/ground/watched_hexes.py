"""Keeping a weapon on some hexes, to shoot whoever comes into them."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions import legality
from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import APPROACH, DOOR
from rollunder.engine.field.field import NEVER
from rollunder.engine.field.hexes import HexField
from rollunder.engine.field.path import Path
from rollunder.engine.field.plane import whole
from rollunder.engine.field.walks import FAR
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.spot import Spot
from rollunder.model.figures import BEAST_IQ
from rollunder.packs.core.hitting.arms import shoots
from rollunder.packs.core.maneuvers.wait import Wait, Watch

_ONE: Final = 0
_ROUND_IT: Final = 1
_LINE: Final = 2
_BY_HEXES: Final = vec[i64]([0, 0, -1, -2, -2, -3, -3, -4])
_FOR_A_LINE: Final = -2
_PATIENCE: Final = 3
_A_GAP: Final = 3
"""A hex with no more neighbours than this cannot be passed by."""


class WatchedHexes(Watch):
    id = "core.watched-hexes"
    summary = (
        "Opportunity fire on one hex is at no penalty. 2 hexes are -1, 3-4 are -2, 5-6 are -3, 7 "
        "are -4, and a line is -2."
    )
    source = "B390"
    needs = ("core.wait",)

    @override
    def prepare(self, fight: Fight) -> None:
        field, wait = fight.field, fight.find(Wait)
        self.idle = True
        if isinstance(field, HexField) and wait is not None:
            self.field, self.wait = field, wait
            self.idle = not any(self.concerns(each) for each in fight.profiles)
            self.breadth = fight.claim_mark(name="breadth")
            self.penalty = fight.claim_mark(name="penalty")

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return shoots(fighter)

    def _round(self, watcher: Fighter, one: i64) -> list[int]:
        own = self.field.hex_of(watcher)
        beside = [
            n for n in self.field.board.neighbours(one) if n != own and self.field.sees(own, n)
        ]
        return [int(one), *beside]

    @override
    def cover(self, fight: Fight, watcher: Fighter, spot: Spot) -> None:
        count = len(self._round(watcher, self.field.hex_of(spot)))
        penalties: list[i64] = [0, _BY_HEXES[count], _FOR_A_LINE]
        labels = ["That hex", f"It and those next to it ({penalties[1]})", "A line through it (-2)"]
        narrow = len(self.field.board.neighbours(self.field.hex_of(spot))) <= _A_GAP
        breadth = fight.pick(watcher, "Watch what?", labels, _ONE if narrow else _LINE)
        watcher.marks[self.breadth] = breadth
        watcher.marks[self.penalty] = penalties[breadth]

    @override
    def entry(self, fight: Fight, watcher: Fighter, spot: Spot, path: Path) -> float:
        field, breadth = self.field, watcher.marks[self.breadth]
        one = field.hex_of(spot)
        watched = self._round(watcher, one) if breadth == _ROUND_IT else [int(one)]
        for yard in range(1, whole(path.distance) + 1):
            at = path.at(float(yard))
            on_line = breadth == _LINE and field.in_lane(watcher, at, watcher.weapon.farthest, 1)
            if (on_line or field.hex_of(at) in watched) and field.is_clear(watcher, at):
                return float(yard)
        return NEVER

    @override
    def ranged_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        roll.add(strike.attacker.marks[self.penalty], "opportunity fire")

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        fighter.marks[self.breadth] = 0
        fighter.marks[self.penalty] = 0

    @override
    def orders(self, fight: Fight, start: Action) -> Action | None:
        """Have a bot cover the hex in which a foe who is on its way will first show."""
        fighter, foe, field = start.fighter, start.target, self.field
        if not (start.weapon.ranged and start.weapon.ready) or fighter.iq <= BEAST_IQ:
            return None
        if not field.knows(fighter, foe) or field.is_clear(fighter, foe):
            return None
        coming = foe.maneuver.role in (APPROACH, DOOR) and not foe.weapon.ranged
        coming = coming and fight.quiet_seconds < _PATIENCE and foe.target is fighter
        if not coming and not fight.keeps_place(fighter):
            return None
        own = field.hex_of(fighter)
        walk, last = field.board.atlas.plain.walk_from(field.hex_of(foe)), own
        while 0 < walk.to(last) < FAR and field.sees(own, walk.downhill(last)):
            last = walk.downhill(last)
        action = start.doing(self.wait.covering).on(field.centre(last))
        return (
            action if last != own and legality.may_perform(fight, action, action.maneuver) else None
        )
