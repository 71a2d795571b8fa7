"""Pauli Hakala's hit locations: d100 from one of four directions, and then d20."""

from dataclasses import replace
from typing import Final, final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.resolve import purposes
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import (
    ARM,
    CRAWLING,
    CRUSHING,
    FACE,
    HAND,
    KNEELING,
    LEFT,
    NECK,
    RIGHT,
    SKULL,
)
from rollunder.engine.state.marks import FLAG
from rollunder.engine.state.part import Part
from rollunder.model.character import Character
from rollunder.packs.compendium import anatomy
from rollunder.packs.core.harm.bleeding import Bleeding
from rollunder.packs.core.hitting.locations import RandomLocation

_FOR_EXACT_LOCATION: Final = "exact location"
_FOR_SIDE: Final = "side"

_FRONT: Final = 0
_SIDE: Final = 1
_DOWN: Final = 2
_UP: Final = 3
_ROWS: Final[list[list[i64]]] = [
    [sum(roll > top for top in column) for roll in range(101)] for column in anatomy.COLUMNS
]
"""The row of the table, by column and d100 roll."""
_FIRST_LIMB: Final = 6


def _column(fight: Fight, victim: Fighter, attacker: Fighter) -> i64:
    """Down is for a blow from low down, and Up for one from above."""
    above = fight.field.rise(victim, attacker)
    apart = fight.field.gap(attacker, victim)
    if abs(above) >= max(1.0, apart / 2.0):
        return _UP if above > 0.0 else _DOWN
    if apart < 2.5 and victim.posture < CRAWLING:
        lower = attacker.posture >= KNEELING > victim.posture
        higher = victim.posture >= KNEELING > attacker.posture
        if lower or attacker.sm <= victim.sm - 2:
            return _DOWN
        if higher or attacker.sm >= victim.sm + 2:
            return _UP
    return _SIDE if fight.field.arc(victim, attacker) in (LEFT, RIGHT) else _FRONT


@final
class _Map:
    """One sheet's parts, as the dice find them."""

    def __init__(self, parts: list[Part]) -> None:
        by_name = {part.name: part for part in parts}
        # Another rule may have renamed the brain, or called it the head.
        by_name["brain"] = next(part for part in parts if part.kind == SKULL)
        by_name["head"] = next(part for part in parts if part.kind == FACE and part.name == "head")
        trunk = [by_name[name] for name, _, _ in anatomy.TRUNK]
        self.right = trunk + [by_name[f"right {name}"] for name, _, _ in anatomy.LIMBS]
        self.left = trunk + [by_name[f"left {name}"] for name, _, _ in anatomy.LIMBS]
        self.inside: list[list[Part]] = [[] for _ in parts]
        """For a region, the part found by each d20 roll."""
        for region, rows in anatomy.INSIDE.items():
            found = self.inside[by_name[region].index]
            for top, name in rows:
                found += [by_name[name]] * (top - len(found))

    def within(self, fight: Fight, attacker: Fighter, part: Part) -> Part:
        inside = self.inside[part.index]
        return inside[fight.dice(attacker, _FOR_EXACT_LOCATION, 1, 0, 20) - 1] if inside else part


def _is_arm(part: Part) -> bool:
    return part.kind in (ARM, HAND)


class PercentileLocations(RandomLocation):
    id = "compendium.hit-locations"
    summary = (
        "Humans have 17 locations, rolled on d100 from the front, side, below or above; head, neck "
        "and trunk then roll d20."
    )
    source = "Compendium, Hit Location"
    replaces = ("core.random-location",)

    @override
    def adapt(self, character: Character) -> Character:
        if not anatomy.is_human(character.body):
            return character
        return replace(character, body=anatomy.mapped(character.body))

    @override
    def prepare(self, fight: Fight) -> None:
        self.maps: list[_Map | None] = [
            _Map(each.parts) if anatomy.is_human(each.member.character.body) else None
            for each in fight.profiles
        ]
        self.arteries = anatomy.flags(fight, *anatomy.ARTERY)
        self.bleeding = fight.claim_mark("bleeding", name="bleeding", kind=FLAG)

    @override
    def random_part(self, fight: Fight, victim: Fighter, attacker: Fighter) -> Part:
        body = self.maps[victim.profile]
        if body is None:
            return super().random_part(fight, victim, attacker)
        row = _ROWS[_column(fight, victim, attacker)][
            fight.dice(attacker, purposes.HIT_LOCATION, 1, 0, 100)
        ]
        if row < _FIRST_LIMB:
            return body.within(fight, attacker, body.right[row])
        arc = fight.field.arc(victim, attacker)
        left = arc == LEFT or (arc != RIGHT and fight.dice(attacker, _FOR_SIDE, 1) > 3)
        return body.left[row] if left else body.right[row]

    @override
    def attack_landing(self, fight: Fight, strike: Strike) -> None:
        body = self.maps[strike.target.profile]
        if body is not None and not strike.at_random and strike.weapon.harms:
            strike.part = body.within(fight, strike.attacker, strike.part)

    @override
    def wounded(self, fight: Fight, wound: Wound) -> None:
        victim, part = wound.victim, wound.part
        if wound.crippling and part.limb and self.maps[victim.profile] is not None:
            # A limb is of no more use once any stretch of it is crippled.
            for other in victim.parts:
                same_limb = (
                    other.limb and other.left == part.left and _is_arm(other) == _is_arm(part)
                )
                if same_limb and other is not part:
                    victim.cripple(other)
        elif part.acts_as == NECK and self.arteries[victim.profile][part.index]:
            opened = wound.injury > 0 and wound.type != CRUSHING
            if opened:
                victim.marks[self.bleeding] = 1
                bleeding = fight.find(Bleeding)
                if bleeding is not None:
                    victim.marks[bleeding.doubled] = 1


class UnaimedBlows(Rule):
    id = "compendium.unaimed-blows"
    summary = (
        "Every place on a human has a penalty to hit, so a blow that takes none lands at random."
    )
    source = "Compendium, Hit Location"
    needs = ("compendium.hit-locations",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.human = [anatomy.is_human(each.character.body) for each in fight.profiles]

    @override
    def attack_declared(self, fight: Fight, strike: Strike) -> None:
        weapon, target = strike.weapon, strike.target
        plain = (
            weapon.harms and strike.style.numbered and not (weapon.explosive or strike.automatic)
        )
        if plain and strike.part is target.torso and self.human[target.profile]:
            strike.at_random = True
