"""Adding fighters to a fight under way."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import FLED
from rollunder.importers.place import look_up
from rollunder.model.character import Character
from rollunder.model.encounter import Encounter, Member
from rollunder.model.errors import InputError
from rollunder.model.names import key
from rollunder.table.play.live import AfterTape, LiveFight
from rollunder.table.play.tape import Position

Point = tuple[float, float]


def _free_names(name: str, taken: set[str]) -> Iterator[str]:
    if key(name) not in taken and key(f"{name} 1") not in taken:
        yield name
    yield from (f"{name} {n}" for n in count(2) if key(f"{name} {n}") not in taken)


def enlarged(
    encounter: Encounter, side_name: str, character: Character, number: int, at: Point
) -> Encounter:
    """Return the encounter with more fighters on one side, in a file that starts at a point.

    On a map they all come at the point, and each takes the nearest hex that is then free.
    """
    side = look_up(side_name, {each.name: each for each in encounter.sides}, "side")
    everyone = [member for each in encounter.sides for member in each.members]
    names = _free_names(character.name, {key(member.name) for member in everyone})
    arrival = 1 + max(member.arrival for member in everyone)
    spacing = 1.0 if encounter.map is None else 0.0
    more = [
        Member(next(names), character, (at[0], at[1] + spacing * index), arrival=arrival)
        for index in range(number)
    ]
    larger = replace(side, members=(*side.members, *more))
    return replace(encounter, sides=tuple(larger if s is side else s for s in encounter.sides))


def _take_place(fight: Fight, newcomer: Fighter) -> None:
    """Join the turn order by initiative, without taking the turn that is in hand."""
    rank = {each.index: place for place, tied in enumerate(fight.by_initiative) for each in tied}
    place = sum(rank[each.index] <= rank[newcomer.index] for each in fight.order)
    for each in fight.order:
        each.place += each.place >= place
    newcomer.place = place
    fight.order.insert(place, newcomer)
    if not fight.opening and place <= fight.cursor:
        fight.cursor += 1


def make_room(live: LiveFight, position: Position, seed: int, how: dict[str, bool]) -> Position:
    """Carry a position over to an `enlarged` encounter, with the arrival on its tape.

    `how` has further keys of that `Arrive`. The newcomers wait out of the fight while the turn
    in hand is rerun up to the edit. Raises `InputError` if a rule heeds them even so, which would
    change rolls that are made or owed.
    """
    live.opening((), seed)
    live.load(position, AfterTape())
    newcomers = live.fight.fighters[len(position.snapshot["fighters"]) :]
    for fighter in newcomers:
        fighter.state = FLED
        live.arranged.removed.add(fighter.name)
        _take_place(live.fight, fighter)
    arrive = {"kind": "arrive", "fighters": [fighter.name for fighter in newcomers], **how}
    start = live.checkpoint()
    moved = replace(position, snapshot=start.snapshot, arranged=start.arranged)
    replayed = live.resume(moved)
    if replayed is None or replayed[0].told != position.told:
        raise InputError(
            "That would change the rolls in hand. Make them, and then add the fighter."
        )
    return moved.then({"edit": arrive})
