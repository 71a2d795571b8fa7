"""Opening, shutting and bolting a door."""

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import DOOR, THING, Maneuver, Option
from rollunder.engine.field import movement
from rollunder.engine.field.doors import LOCKED, OPEN, SHUT, Doorway
from rollunder.engine.field.hexes import HexField
from rollunder.engine.field.path import Path
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import ARM
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.model.figures import BEAST_IQ
from rollunder.model.temperament import usual_tactic
from rollunder.packs.core.ground.footwork import HexRule


class AtADoor(Maneuver):
    """A deed upon a door that is in reach, or is after a step."""

    def __init__(self, key: str, label: str, field: HexField) -> None:
        super().__init__(key, label, DOOR, THING)
        self.field = field

    def suits_door(self, fight: Fight, fighter: Fighter, door: Doorway) -> bool:
        raise NotImplementedError

    def act(self, fight: Fight, fighter: Fighter, door: Doorway) -> None:
        raise NotImplementedError

    def _step(self, fight: Fight, fighter: Fighter, door: Doorway) -> Path | None:
        step = movement.step_allowance(fight, fighter)
        return self.field.to_door(fighter, door, step)

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fighter, door = action.fighter, action.subject
        if not isinstance(door, Doorway) or not self.suits_door(fight, fighter, door):
            return False
        return self._step(fight, fighter, door) is not None

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter, door = action.fighter, action.subject
        if not isinstance(door, Doorway):
            return
        path = self._step(fight, fighter, door)
        if path is not None and path.distance > 0.0:
            movement.take(fight, path)
        there = self.field.to_door(fighter, door, 0) is not None
        if there and fighter.fighting and not fighter.stunned:
            self.field.face(fighter, door)
            self.act(fight, fighter, door)


class _Working(AtADoor):
    """Take a door from one state to another."""

    def __init__(self, rule: "Doors", verb: str, before: i64, after: i64) -> None:
        super().__init__(f"ready-{verb}-a-door", f"Ready ({verb} a door)", rule.field)
        self.rule = rule
        self.verb = verb
        self.before = before
        self.after = after

    @override
    def suits_door(self, fight: Fight, fighter: Fighter, door: Doorway) -> bool:
        if door.state != self.before or not self.rule.can_work_a_latch(fighter):
            return False
        if self.before == LOCKED:
            return door.bolted_from == door.side_of(fighter)
        return self.before != OPEN or not self.field.is_wedged(door)

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        """A bot thinks of a door only to get through it, and then this is the quickest way."""
        return 1.0 if self.after < self.before else super().worth(view, action)

    @override
    def act(self, fight: Fight, fighter: Fighter, door: Doorway) -> None:
        fight.tell(f"{self.verb}s-door", fighter, what=door.name)
        status.set_door(fight, door, self.after)
        if self.after == LOCKED:
            door.bolt_from(fighter)


class Doors(HexRule):
    id = "core.doors"
    summary = (
        "A Ready opens, shuts, bolts or unbolts a door within a step. It takes a hand and the wit "
        "to use it, and a bolt is drawn only from the side where it was shot."
    )
    source = "B382; the bolt is our ruling"
    phrases = {
        "opens-door": "{actor} opens {what}.",
        "shuts-door": "{actor} shuts {what}.",
        "bolts-door": "{actor} bolts {what}.",
        "unbolts-door": "{actor} unbolts {what}.",
    }

    @override
    def lay_out(self, fight: Fight) -> None:
        self.idle = not self.field.doors
        self.handy = [
            each.part(ARM) is not None
            and each.iq > BEAST_IQ
            and usual_tactic(each.member.character) != "mindless"
            and not each.character.trait("No Manipulators")
            for each in fight.profiles
        ]

    def can_work_a_latch(self, fighter: Fighter) -> bool:
        free = (fighter.main_hand or fighter.off_hand) and fighter.holders == 0
        return free and fighter.holding is None and self.handy[fighter.profile]

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [
            _Working(self, "open", SHUT, OPEN),
            _Working(self, "shut", OPEN, SHUT),
            _Working(self, "bolt", SHUT, LOCKED),
            _Working(self, "unbolt", LOCKED, SHUT),
        ]
