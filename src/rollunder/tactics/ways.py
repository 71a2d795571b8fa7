"""Finding the way on a map: looking for a foe, and getting through doors."""

from mypy_extensions import i64

from rollunder.engine.actions import legality
from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import DOOR
from rollunder.engine.field import movement
from rollunder.engine.state.fight import Fight
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import UNWISE


def first_of(fight: Fight, start: Action, role: i64) -> Action:
    """Return the first legal action of a role, or else the start."""
    for maneuver in fight.menu.by_role[role]:
        for action in legality.open_actions(fight, start, maneuver):
            return action
    return start


def is_at_a_shut_door(fight: Fight, action: Action) -> bool:
    """Say whether one is near enough to be in the way of a move, and within a step."""
    for door in fight.field.doors:
        if fight.field.is_within(action.fighter, door, door.half_width + 3.0) and door.is_shut:
            return True
    return False


def through_the_door(view: Appraisal, action: Action) -> Action:
    """Return the best way to deal with a door that stops a move, or else the move."""
    fight = view.fight
    path = action.maneuver.path(fight, action)
    door = None if path is None else path.door
    if path is None or door is None:
        return action
    if path.distance > float(movement.step_allowance(fight, action.fighter)):
        return action
    best, most = action, UNWISE
    for maneuver in fight.menu.by_role[DOOR]:
        deed = action.doing(maneuver).on(door)
        if legality.may_perform(fight, deed, maneuver):
            worth = maneuver.worth(view, deed)
            if worth > most:
                best, most = deed, worth
    return best
