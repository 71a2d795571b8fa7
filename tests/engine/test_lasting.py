"""What a fight returns of a fighter, and what the next one makes of it."""

from dataclasses import replace

import pytest

from mixes import staged
from rollunder.engine.actions import turns
from rollunder.engine.state import snapshot
from rollunder.engine.state.lasting import lasting_of
from rollunder.importers.damage import parse_damage
from rollunder.model.errors import InputError
from rollunder.model.lasting import FRESH, Lasting, Running
from rollunder.simulation.setup import stage
from story import Story, encounter, member, sheet

PISTOL = {
    "name": "Pistol",
    "level": 14,
    "damage": "2d pi",
    "range": 100,
    "shots": "6(3)",
    "spare": 4,
}
GAS = {"name": "Gas", "level": 14, "hands": 0, "range": 15, "affliction": "nauseated", "uses": 2}
FANGS = {"name": "Fangs", "level": 14, "damage": "1d imp", "follow_up": "1d tox", "cycles": 3}


def test_a_fighter_who_has_done_nothing_is_fresh():
    story = Story(sheet("Ann", attacks=[PISTOL, GAS]), sheet("Bob"))
    assert lasting_of(story.fight, story["Ann"]) == FRESH


def test_shots_and_uses_that_are_spent_stay_spent():
    ann = sheet("Ann", attacks=[PISTOL, GAS])
    story = Story(ann, sheet("Bob"), distance=2, holding={"Ann": "Pistol"})
    story.turn("Ann", "Attack", weapon="Pistol", dice=[16])
    story.turn("Ann", "Attack", weapon="Gas", dice=[16])
    left = lasting_of(story.fight, story["Ann"])
    assert left == Lasting(shots=(("Pistol", 9),), uses=(("Gas", 1),))

    story = Story(member(ann, lasting=left), sheet("Bob"), distance=2)
    pistol = story["Ann"].items[0]
    assert (pistol.loaded, pistol.spare) == (6, 3)
    assert "last-use" in story.turn("Ann", "Attack", weapon="Gas", dice=[16]).types


def test_an_affliction_goes_on_in_a_fight_with_nobody_who_could_cause_it():
    story = Story(sheet("Wisp", attacks=[GAS]), sheet("Bob"), distance=2)
    story.turn("Wisp", "Attack", weapon="Gas", dice=[10, 14])
    left = lasting_of(story.fight, story["Bob"])
    # Failure by 4 is four minutes, after the second in hand.
    assert left.effects == (Running("afflicted", -2, 241), Running("nauseated", -1, 241))

    story = Story(member(sheet("Bob"), lasting=left), sheet("Cy"))
    story.turn("Bob", "Attack", weapon="Punch", dice=[12])
    assert story.modifiers() == {"afflicted": -2}


def test_venom_goes_on_working_in_the_next_fight():
    bob = sheet("Bob", hp=30)
    story = Story(sheet("Viper", attacks=[FANGS | {"interval": 3}]), bob)
    story.turn("Viper", "Attack", weapon="Fangs", dice=[10, 1, 2]).next_second()
    left = lasting_of(story.fight, story["Bob"])
    [venom] = left.effects
    # Bitten in second 1, so it is due as second 4 ends, and second 2 has begun.
    assert (left.hp, venom.name, venom.level, venom.seconds) == (26, "Fangs", 2, 3)

    story = Story(member(bob, lasting=left), sheet("Cy"))
    for dice in ([], [], [5], [], [], [1], [], [], []):
        story.next_second(dice)
    assert story["Bob"].hp == 20
    assert lasting_of(story.fight, story["Bob"]).effects == ()


@pytest.mark.parametrize("seed", range(25))
def test_a_fight_that_accepts_a_record_returns_it(seed):
    first = staged(4000 + seed)
    turns.begin(first, seed, 0)
    while not first.over and first.turns < 60:
        turns.advance(first)
    left = {each.name: lasting_of(first, each) for each in first.fighters}
    sides = tuple(
        replace(side, members=tuple(replace(m, lasting=left[m.name]) for m in side.members))
        for side in first.encounter.sides
    )
    second = stage(replace(first.encounter, sides=sides))
    turns.begin(second, seed, 0)
    assert {each.name: lasting_of(second, each) for each in second.fighters} == left


@pytest.mark.parametrize(
    ("brought", "message"),
    [
        ({"shots": (("Pistl", 3),)}, 'shots: Ann has no "Pistl".*Did you mean "Pistol"'),
        ({"broken": ("Gas",)}, 'broken: Ann has no "Gas"'),
        ({"uses": (("Pistol", 1),)}, 'uses: Ann has no "Pistol" with a limit'),
        ({"effects": (Running("cursed", -1),)}, 'no rule in force has "cursed"'),
    ],
)
def test_what_fits_nothing_is_refused(brought, message):
    ann = member(sheet("Ann", attacks=[PISTOL, GAS]), **brought)
    with pytest.raises(InputError, match=message):
        stage(encounter(ann, sheet("Bob")))


def test_harm_that_is_brought_keeps_its_mark_whoever_else_has_venom():
    venom = Running("Sting", 2, 5, parse_damage("1d burn ex"), 10)
    bob = member(sheet("Bob"), effects=(venom,))
    alone = stage(encounter(bob, sheet("Cy")))
    joined = stage(encounter(bob, [sheet("Cy"), sheet("Viper", attacks=[FANGS])]))
    turns.begin(alone, 1, 0)
    assert snapshot.restore(joined, snapshot.save(alone)) == []
    assert lasting_of(joined, joined.fighters[0]).effects == (venom,)
