"""The rolls that the first side's foes will make against it, with the encounter's modifiers.

Each foe is stood face to face with each of the first side in turn, in the open, before anyone has
done anything. So a level has the light, the weather, size, shields, wounds that were brought and
house rules in it, and nothing that depends on where they stand.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rollunder.engine.actions import turns
from rollunder.engine.actions.options import ATTACK
from rollunder.engine.field import lineup
from rollunder.engine.field.field import CLOSE
from rollunder.engine.resolve.attack import attack_roll
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.weapon import Weapon
from rollunder.model.encounter import Encounter, Side
from rollunder.simulation.setup import stage
from rollunder.table.play import rollable

_APART = 1000.0
_NO_RANGE_PENALTY = 2


class Made(NamedTuple):
    level: int
    working: str
    """Its sum, or empty if nothing modifies it."""
    against: tuple[str, ...] = ()
    """Whom it is so against, unless that is most of them."""


Rolls = dict[str, tuple[Made, ...]]
"""By a weapon's label or a defense's name. The first is the usual one."""


def _in_the_open(encounter: Encounter) -> Fight:
    """Everyone stays, since a house rule may name any of them."""

    def spread(number: int, side: Side) -> Side:
        places = {e.name: (_APART * number, _APART * n) for n, e in enumerate(side.people)}
        bare = {"facing": None, "elevation": 0.0, "in_ranks": False, "arrives": 0}
        members = (replace(e, at=places[e.mount_of or e.name], **bare) for e in side.members)  # type: ignore[arg-type]
        return Side(side.name, tuple(members))

    sides = tuple(spread(*each) for each in enumerate(encounter.sides))
    return stage(replace(encounter, sides=sides, map=None, cover=(), lights=()))


def _face(fight: Fight, foe: Fighter, target: Fighter, yards: int) -> None:
    lineup.stand_off(foe, target, yards or CLOSE)
    foe.start.y = target.start.y
    fight.field.put(foe, foe.start)
    status.set_target(fight, foe, target)
    status.set_target(fight, target, foe)


def _made(roll: Roll) -> Made:
    terms = [f"{value:+} {label}" for label, value in roll.modifiers or () if value]
    level = min(roll.level, roll.ceiling)
    terms += [f"at most {level}"] * (level < roll.level)
    return Made(level, ", ".join([str(roll.base), *terms]) if terms else "")


def attacks_of(fighter: Fighter) -> list[Weapon]:
    """List a sheet's attacks. Those that anyone has count only for one who has nothing else."""
    listed = {each.label for each in fighter.member.character.attacks}
    real = [each for each in fighter.weapons if not each.ploy or each.seizes]
    return [each for each in real if each.label in listed or not each.unarmed] or real


def _against(fight: Fight, foe: Fighter, target: Fighter) -> Iterator[tuple[str, Made]]:
    for weapon in attacks_of(foe):
        usual = _NO_RANGE_PENALTY if weapon.ranged else 1
        _face(fight, foe, target, max(weapon.nearest, min(usual, weapon.farthest)))
        status.wield(fight, foe, weapon.item)
        foe.weapon = weapon
        strike = Strike(fight, foe, weapon, target)
        strike.maneuver = fight.menu.by_role[ATTACK][0]
        yield weapon.label, _made(attack_roll(fight, strike, True))
    _face(fight, foe, target, 1)
    for name, roll in rollable.defenses(fight, foe, target).items():
        yield name, _made(roll())


def foes_rolls(encounter: Encounter) -> dict[str, Rolls]:
    """Return the rolls of each fighter who is not of the first side, by its name."""
    fight = _in_the_open(encounter)
    turns.begin(fight, 0, 0)
    party = [each for each in fight.fighters if each.side == 0 and not each.member.mount_of]
    found = {}
    for foe in (each for each in fight.fighters if each.side != 0):
        home = foe.here()
        targets: dict[str, dict[Made, list[str]]] = defaultdict(lambda: defaultdict(list))
        for target in party:
            for name, made in _against(fight, foe, target):
                targets[name][made].append(target.name)
        fight.field.put(foe, home)
        found[foe.name] = {name: _commonest_first(ways) for name, ways in targets.items()}
    return found


def _commonest_first(ways: dict[Made, list[str]]) -> tuple[Made, ...]:
    usual, *others = sorted(ways, key=lambda made: -len(ways[made]))
    return usual, *(made._replace(against=tuple(ways[made])) for made in others)
