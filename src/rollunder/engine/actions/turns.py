"""The loop of a fight. Bulk, narrated and live runs all go through `advance`."""

from librt.vecs import vec
from mypy_extensions import i64

from rollunder.engine.actions import legality, outcome, stalemate
from rollunder.engine.actions.action import Action, in_hand
from rollunder.engine.actions.options import ESCAPE, TAKEDOWN
from rollunder.engine.field import lineup
from rollunder.engine.resolve.events import Event
from rollunder.engine.state import status
from rollunder.engine.state.copying import reseed
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DRAW
from rollunder.engine.state.weapon import Weapon


def _zero(marks: vec[i64]) -> None:
    for index in range(len(marks)):
        marks[index] = 0


def begin(fight: Fight, seed: i64, run: i64) -> None:
    """Reset the fight for run `run` of a seed. This asks nothing, so it never pauses."""
    fight.clear()
    fight.unplayed = False
    reseed(fight, seed, run)
    if fight.listening:
        fight.log = []
    _zero(fight.marks)
    for side in range(len(fight.standing)):
        fight.standing[side] = len(fight.fighters) - len(fight.foes[side])
    fight.sides_left = len(fight.standing)
    order = fight.order
    start: i64 = 0
    for group in fight.by_initiative:
        # Shuffle each tie into place. These rolls are the stream's, never the table's.
        count: i64 = 0
        for fighter in group:
            fighter.reset(fight.menu.nothing)
            _zero(fighter.marks)
            swap = start + fight.stream.below(count + 1)
            order[start + count] = order[swap]
            order[swap] = fighter
            count += 1
        start += count
    for place in range(len(order)):
        order[place].place = place
    for rule in fight.hooks.lined_up:
        rule.lined_up(fight)


def play(fight: Fight, seed: i64, run: i64) -> None:
    """Play one run to its end."""
    begin(fight, seed, run)
    play_out(fight)


def play_out(fight: Fight) -> None:
    while not fight.over:
        advance(fight)


def advance(fight: Fight) -> None:
    """Open the fight, or play the next turn, or turn the second. Each is one unit to rerun."""
    stirred = fight.field.hexed
    if fight.opening:
        _open(fight)
    elif fight.cursor == len(fight.order):
        _turn_second(fight)
    else:
        fighter = fight.order[fight.cursor]
        fight.cursor += 1
        if fighter.fighting:
            take_turn(fight, fighter)
        else:
            stirred = False
    if stirred:
        for fighter in fight.field.sort_out():
            fight.tell("makes-room", fighter)
    if outcome.is_decided(fight):
        finish(fight)


def enter(fight: Fight, fighter: Fighter) -> None:
    """Give a fighter its first target, and put a weapon in its hand unless it is sheathed."""
    if not fight.opening:
        look_round(fight)
    _turn_to_a_foe(fight, fighter)
    lineup.face_as_lined_up(fighter)
    fighter.weapon = fighter.tactic.weapon(fight, fighter)
    if fighter.starts_ready and not fighter.weapon.item.attached:
        status.wield(fight, fighter, fighter.weapon.item)
    for rule in fight.hooks.entered:
        rule.entered(fight, fighter)


def look_round(fight: Fight) -> None:
    for rule in fight.hooks.looking_round:
        rule.looking_round(fight)


def _open(fight: Fight) -> None:
    look_round(fight)
    for fighter in fight.order:
        if fighter.fighting:
            enter(fight, fighter)
    for rule in fight.hooks.fight_started:
        rule.fight_started(fight)
    fight.opening = False
    _start_second(fight)


def _start_second(fight: Fight) -> None:
    fight.second += 1
    fight.cursor = 0
    fight.second_over = False
    for rule in fight.hooks.round_started:
        rule.round_started(fight)


def _turn_second(fight: Fight) -> None:
    if not fight.second_over:  # It is, in a fight that ended here and that the GM has reopened.
        fight.second_over = True
        fight.quiet_seconds += 1
        if fight.listening:
            fight.record("second-ends", {})
        for rule in fight.hooks.round_ended:
            rule.round_ended(fight)
    if not outcome.is_decided(fight):
        if stalemate.stalled(fight):
            finish(fight)
        else:
            _start_second(fight)


def take_turn(fight: Fight, fighter: Fighter) -> None:
    if begin_turn(fight, fighter):
        apply(fight, decide(fight, fighter))


def begin_turn(fight: Fight, fighter: Fighter) -> bool:
    """Start a fighter's turn, and say whether it is still there to take it."""
    fight.turns += 1
    if fight.listening:
        fight.tell("turn", fighter)
    for rule in fighter.hooks.turn_started:
        rule.turn_started(fight, fighter)
    if not fighter.fighting or (fight.sides_left <= 1 and outcome.is_decided(fight)):
        return False
    _refresh(fighter)
    return True


def decide(fight: Fight, fighter: Fighter) -> Action:
    """Ask a fighter's tactic for its action.

    Turning to a foe and taking up a weapon are free, and may bring rolls such as Fast-Draw. They
    are done here, so that the fighter sees how they went before it chooses a maneuver.
    """
    if not legality.can_choose(fighter):
        fighter.lost_turns = max(0, fighter.lost_turns - 1)
        return in_hand(fighter, fight.menu.nothing)
    _turn_to_a_foe(fight, fighter)
    _take_up(fight, fighter, fighter.tactic.weapon(fight, fighter))
    return fighter.tactic.action(fight, in_hand(fighter, fight.menu.nothing))


def _turn_to_a_foe(fight: Fight, fighter: Fighter) -> None:
    """There is no choice in a lull, when every foe is out of the fight or still to come."""
    if fight.sides_left > 1:
        status.set_target(fight, fighter, fighter.tactic.target(fight, fighter))
    else:
        status.set_target(fight, fighter, status.next_foe(fight, fighter))


def _take_up(fight: Fight, fighter: Fighter, weapon: Weapon) -> None:
    fighter.weapon = weapon
    for rule in fighter.hooks.weapon_chosen:
        rule.weapon_chosen(fight, fighter)


def prepare(fight: Fight, action: Action) -> Action:
    """Do the free part of an action that did not come from `decide`, and return what is left of it.

    That is Do Nothing if the free part has spoiled it, as a botched Fast-Draw can.
    """
    fighter = action.fighter
    if not legality.can_choose(fighter):
        return decide(fight, fighter)
    if action.target.side != fighter.side and action.target.fighting:
        status.set_target(fight, fighter, action.target)
    _take_up(fight, fighter, action.weapon)
    ready = in_hand(fighter, action.maneuver)
    if action.subject is not action.target:
        ready.subject = action.subject
    return ready if legality.is_legal(fight, ready) else in_hand(fighter, fight.menu.nothing)


def apply(fight: Fight, action: Action) -> None:
    """Take a legal action in a turn that has begun, and end the turn."""
    fighter = action.fighter
    perform(fight, action if action.prepared else prepare(fight, action))
    for rule in fighter.hooks.turn_ended:
        if fighter.fighting:
            rule.turn_ended(fight, fighter)


def perform(fight: Fight, action: Action) -> None:
    """Carry out the maneuver of a prepared action."""
    fighter, maneuver = action.fighter, action.maneuver
    fighter.maneuver = maneuver
    if fight.listening and not _only_carries(fight, action):
        fight.tell("maneuver", fighter, what=maneuver.label)
    rolls = fight.rolls
    for rule in fighter.hooks.maneuver_chosen:
        if fighter.fighting:
            rule.maneuver_chosen(fight, fighter)
    if fighter.fighting and (fight.rolls == rolls or _still_holds(fight, action)):
        maneuver.perform(fight, action)
    if not maneuver.keeps_aim:
        fighter.aim = 0


def _still_holds(fight: Fight, action: Action) -> bool:
    """Say that what has just befallen has not ended the hold that a maneuver is about."""
    maneuver = action.maneuver
    return maneuver.role not in (ESCAPE, TAKEDOWN) or maneuver.allowed(fight, action)


def _only_carries(fight: Fight, action: Action) -> bool:
    """Say whether a turn is that of a mount, whose moves are told as its rider's."""
    return (
        action.maneuver is fight.menu.nothing and fight.field.rider_of(action.fighter) is not None
    )


def _refresh(fighter: Fighter) -> None:
    """Forget what only lasts until a fighter's next turn."""
    fighter.moved = 0
    fighter.attacked = False
    fighter.dodges = 0
    fighter.blocks = 0
    fighter.retreated_from = -1
    for item in fighter.items:
        item.parries = 0
        item.attacked = False


def finish(fight: Fight) -> None:
    """End the fight. It is a draw unless just one side has met its goal, or else is left."""
    if fight.over:
        return
    achievers = outcome.achievers(fight)
    fight.over = True
    achievers = achievers or outcome.achievers(fight)
    winners = achievers or outcome.contenders(fight)
    fight.winner = winners[0] if len(winners) == 1 else DRAW
    if fight.listening:
        sides = fight.encounter.sides
        name = None if fight.winner == DRAW else sides[fight.winner].name
        ending: Event = {"winner": name, "stalemate": len(winners) > 1 and not achievers}
        if achievers:
            ending["goal"] = sides[achievers[0]].goal
        fight.record("end", ending)
    for rule in fight.hooks.fight_ended:
        rule.fight_ended(fight)
