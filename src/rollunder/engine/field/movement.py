"""Moving fighters. Every move, chosen or forced, passes the same two hooks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from rollunder.engine.field.plane import whole

if TYPE_CHECKING:
    from rollunder.engine.actions.action import Action
    from rollunder.engine.field.path import Path
    from rollunder.engine.state.fight import Fight
    from rollunder.engine.state.fighter import Fighter
    from rollunder.engine.state.spot import Spot


def move_allowance(fight: Fight, fighter: Fighter) -> i64:
    """Return the yards that a full move covers now."""
    move = fighter.move
    for rule in fighter.hooks.move_modifier:
        move = rule.move_modifier(fight, fighter, move)
    return move


def step_allowance(fight: Fight, fighter: Fighter) -> i64:
    """Return the yards that a step covers now."""
    return step_at(fight, fighter, move_allowance(fight, fighter))


def step_at(fight: Fight, fighter: Fighter, move: i64) -> i64:
    """Do the same, given the fighter's present Move."""
    if move <= 0:
        return 0
    step = fight.hooks.step.step(fighter, move)
    for rule in fighter.hooks.step_modifier:
        step = rule.step_modifier(fight, fighter, move, step)
    return step


def follow(fight: Fight, path: Path) -> i64:
    """Move along a path, and return the whole yards covered."""
    rolls = fight.rolls
    for rule in fight.hooks.move_planned:
        rule.move_planned(fight, path)
    fighter, routed = path.fighter, path.route is not None
    if routed:
        fight.field.settle(path, fight.rolls != rolls)
    path.put(path.distance)
    covered = whole(path.distance)
    if path.chosen:
        fighter.moved += covered
        if routed and covered > 0:
            path.face_along()
            fight.field.turn_to(fighter, fighter.target)
        if fight.listening and covered > 0:
            fight.tell_move(path, covered)
    for rule in fight.hooks.moved:
        rule.moved(fight, path)
    if routed and fight.rolls != rolls:
        fight.field.watch(fighter)  # What befell it may have left it part way along.
    return covered


def take(fight: Fight, path: Path) -> Path:
    """Follow a path by choice, and return it as it was in the end."""
    path.chosen = True
    if path.distance == 0.0 and path.route is not None:
        fight.tell("no-way", path.fighter)
    follow(fight, path)
    return path


def can_reach(fight: Fight, action: Action, forward: i64, back: i64) -> bool:
    """Say whether moving at most this far brings an action's weapon to bear on its target."""
    weapon = action.weapon
    return fight.field.can_come(
        action.fighter, action.target, weapon.nearest, weapon.farthest, forward, back
    )


def take_distance(fight: Fight, fighter: Fighter, nearest: i64, farthest: i64, most: i64) -> None:
    """Move up to `most` yards, to stand from `nearest` to `farthest` yards from the target."""
    field, target = fight.field, fighter.target
    gap = field.gap(fighter, target)
    there = nearest <= whole(gap) <= farthest
    if most <= 0 or (there and field.is_clear(fighter, target)) or not field.knows(fighter, target):
        return
    path = field.to_range(fighter, nearest, farthest, most)
    if there or whole(gap) > farthest:
        fight.note_approach(gap - path.distance)
    take(fight, path)


def close_in(fight: Fight, fighter: Fighter, most: i64) -> None:
    """Move up to `most` yards, to where the fighter's weapon reaches its target."""
    weapon, before, foe = fighter.weapon, fighter.moved, fighter.target
    stood = foe.moved
    take_distance(fight, fighter, weapon.nearest, weapon.farthest, most)
    if weapon.nearest == 0 and foe.moved == stood:
        return
    amiss = foe.moved != stood or fight.field.yards(fighter, fighter.target) < weapon.nearest
    if amiss and fighter.fighting and not fighter.stunned and move_allowance(fight, fighter) > 0:
        # The foe stepped in or back meanwhile.
        take_distance(
            fight, fighter, weapon.nearest, weapon.farthest, most - (fighter.moved - before)
        )


def back_off(fight: Fight, fighter: Fighter, yards: i64) -> None:
    """Move away from the target, still facing it."""
    if yards > 0 and fight.field.knows(fighter, fighter.target):
        take(fight, fight.field.away_from(fighter, fighter.target, float(yards)))


def go_to(fight: Fight, fighter: Fighter, spot: Spot, most: i64) -> Path:
    """Move up to `most` yards toward a spot, and return the path as it was in the end."""
    return take(fight, fight.field.to_spot(fighter, spot, most))


def push(fight: Fight, fighter: Fighter, spot: Spot, yards: i64) -> Path:
    """Throw a fighter straight away from a spot, and return the path that it took."""
    path = fight.field.thrown_from(fighter, spot, float(yards))
    path.forced = True
    follow(fight, path)
    return path
