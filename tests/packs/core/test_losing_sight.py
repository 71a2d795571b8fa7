"""Blindness passes with the last thing that caused it, unless the eyes are gone."""

import pytest

from rollunder.engine.state.kinds import EYE
from rollunder.engine.state.lasting import Handover, lasting_of
from rollunder.packs.core.harm.crippling import Crippling
from story import Story, sheet

TOUCH = {"level": 14, "hands": 0, "reach": "C,1"}
ANN = sheet(
    "Ann",
    attacks=[
        {"name": "Glare", "affliction": "blindness", "lasts": 5, **TOUCH},
        {"name": "Sting", "damage": "2d tox", "symptom": "blindness at 1/3", **TOUCH},
    ],
    abilities=[{"name": "Veil", "range": 20, "condition": "blindness", "lasts": 10}],
)
BOB = sheet("Bob", hp=30)


def glare(story):
    hearing = [11] if story["Bob"].blinded else []
    return story.turn("Ann", "Attack", weapon="Glare", dice=[10, *hearing, 11])


def veil(story):
    return story.turn("Ann", "Use Veil")


def sting(story):
    return story.turn("Ann", "Attack", weapon="Sting", dice=[10, 11])


def put_out_eyes(story, count):
    bob, rule = story["Bob"], story.fight.find(Crippling)
    for _ in range(count):
        story.play(lambda: rule.cripple(story.fight, bob, bob.part(EYE), False))


def blind_after(story, seconds):
    for _ in range(seconds):
        story.next_second()
    return story["Bob"].blinded


@pytest.mark.parametrize("dazzle", [glare, veil])
@pytest.mark.parametrize(("eyes", "blind"), [(1, False), (2, True)])
def test_eyes_lost_meanwhile_decide_whether_sight_returns(dazzle, eyes, blind):
    story = dazzle(Story(ANN, BOB))
    put_out_eyes(story, eyes)
    assert story["Bob"].blinded
    assert blind_after(story, 12) == blind


@pytest.mark.parametrize(("first", "second"), [(glare, veil), (veil, glare)])
def test_the_longer_of_two_blindings_counts(first, second):
    story = second(first(Story(ANN, BOB)))
    assert (blind_after(story, 7), blind_after(story, 5)) == (True, False)


@pytest.mark.parametrize("dazzle", [glare, veil, sting])
@pytest.mark.parametrize(("eyes", "blind"), [(0, False), (2, True)])
def test_only_lost_eyes_go_on_to_the_next_fight(dazzle, eyes, blind):
    story, later = dazzle(Story(ANN, BOB)), Story(ANN, BOB)
    put_out_eyes(story, eyes)
    Handover(story.fight, story["Bob"], later["Bob"]).carry()
    assert story["Bob"].blinded
    assert lasting_of(story.fight, story["Bob"]).blinded == later["Bob"].lasting.blinded == blind
