"""Whole fights over random mixes of rules and fighters."""

import os
import random
import re

import pytest

from mixes import check_invariants, end_state, random_encounter, staged
from places import MapReferee, play_checked, staged_on_a_map
from rollunder.build import engine_kind
from rollunder.engine.actions import turns
from rollunder.engine.actions.stalemate import LONGEST_FIGHT
from rollunder.model.errors import InputError
from rollunder.present.log import phrasebook, sentence
from rollunder.simulation.setup import stage
from sitting import Sitting, any_answer
from story import WORDED_IN_CODE

GROUNDS = [(staged, seed) for seed in range(60)] + [(staged_on_a_map, seed) for seed in range(25)]


@pytest.mark.parametrize(("ground", "seed"), GROUNDS)
def test_bulk_narrated_and_paused_runs_end_alike(ground, seed):
    bulk = ground(seed)
    turns.play(bulk, seed, 2)  # An earlier run must leave nothing behind.
    turns.play(bulk, seed, 3)

    narrated = stage(bulk.encounter)
    narrated.listening = True
    turns.play(narrated, seed, 3)
    assert end_state(narrated) == end_state(bulk)

    paused = Sitting(bulk.encounter, seed, run=3)
    asked = 0
    while paused.ask.kind != "over":
        paused.answer(paused.ask.suggested)
        asked += 1
    assert asked > 0
    assert end_state(paused.fight)["fighters"] == end_state(bulk)["fighters"]
    assert paused.log == narrated.log


@pytest.mark.parametrize(("ground", "seed"), GROUNDS)
def test_any_legal_answers_make_a_sound_fight_that_can_be_told(ground, seed):
    live, chooser = Sitting(ground(1000 + seed).encounter, seed), random.Random(seed)
    fight = live.fight
    for _ in range(600):
        if live.ask.kind == "over":
            break
        live.answer(any_answer(live.ask, chooser) if chooser.random() < 0.6 else live.ask.suggested)
        check_invariants(fight)

    phrases, out = phrasebook(fight.ruleset.packs), set()
    for event in live.log:
        assert event["type"] in phrases or event["type"] in WORDED_IN_CODE
        sentence(event, phrases)
        if event["type"] == "out":
            out.add(event["actor"])
        elif event["type"] == "wakes":
            out.discard(event["actor"])
        assert event["type"] not in ("turn", "attack") or event["actor"] not in out
        if event["type"] == "roll":
            assert event["level"] == event["base"] + sum(m["value"] for m in event["modifiers"])


MIXES = int(os.environ.get("ROLLUNDER_MIXES", "1000" if engine_kind() == "compiled" else "50"))


@pytest.mark.parametrize("share", range(10))
def test_a_mix_of_rules_plays_to_an_end_or_is_refused_with_the_fix(share):
    played, refusals = 0, []
    for seed in range(10**6 + share, 10**6 + MIXES, 10):
        try:
            fight = stage(random_encounter(seed))
        except InputError as error:
            refusals.append(str(error))
            continue
        turns.play(fight, seed, 0)
        check_invariants(fight)
        # With death switched off, a fighter can be hurt for ever, and only the clock ends that.
        timely = fight.second < LONGEST_FIGHT or not fight.ruleset.has("core.death")
        assert timely, f"mix {seed} ran until the clock stopped it"
        played += 1
    assert played > len(refusals)
    fix = r'(Keep one, by adding|Switch( on)?) "-?[a-z]+\.'
    assert [message for message in refusals if not re.search(fix, message)] == []


@pytest.mark.parametrize("share", range(5))
def test_on_a_map_nothing_passes_a_wall_and_friends_keep_a_hex_each(share):
    for seed in range(share, MIXES // 5, 5):
        fight = staged_on_a_map(seed, [MapReferee])
        play_checked(fight, seed, 0)
        check_invariants(fight)
        assert fight.second < LONGEST_FIGHT or not fight.ruleset.has("core.death")
