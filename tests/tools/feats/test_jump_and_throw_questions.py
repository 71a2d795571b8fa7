"""Jumps, throws and falls as a user asks for them, and for bodies of every size."""

import math
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from rollunder.cli.options import fighter_named
from rollunder.physique.body import DETAILS, Body
from rollunder.physique.given import body_for
from rollunder.physique.throw_styles import STYLES
from rollunder.tools.feats.arc_plot import parabola
from rollunder.tools.feats.falls import ask_fall
from rollunder.tools.feats.jumps import ask_jump, card_jump
from rollunder.tools.feats.throws import ask_throw, card_throw
from rollunder.tools.feats.tries import Tried
from samples import each_sheet

HUMAN = ("--st", 10, "--weight", 150)


def test_the_card_has_the_base_factors(document):
    card = document("feats", "--st", 12, "--weight", 180, "--load", 45)
    assert (card["jump"]["distance_factor"], card["jump"]["broad"]) == pytest.approx((0.8, 1.8))
    for pounds, factor in ((1, 25), (20, 6.5)):
        throw = document("feats", *HUMAN, "--throw", pounds)["throw"]
        assert (round(throw["distance_factor"], 1), round(throw["yards"], 1)) == (factor, factor)


def test_the_olympian_in_meters_with_the_working(run):
    words = "--st 16 --weight 175 --run 9 --all-out --extra-effort 4 --margin 10 --ideal --metric"
    code, out, _ = run("feats", "jump", *words.split())
    assert code == 0
    assert all(text in out for text in ("= 7.99 m", "+4.11 m", "Bonuses together"))
    assert " yd" not in out


def test_the_fastball_by_flags(document):
    words = "--st 16 --weight 170 --speed 7 --style fastball --all-out --margin 10"
    pitch = document("feats", "throw", *words.split())["throw"]
    assert (pitch["yards"], pitch["speed"]) == pytest.approx((94, 47))


def test_a_weapon_skill_adds_distance(document):
    words = ("--skill", "Spear Throwing=16", "--using", "spear throwing", "--throw", 2)
    assert document("feats", "throw", *HUMAN, *words)["throw"]["yards"] == pytest.approx(26)


@pytest.mark.parametrize(("gap", "verdict"), [("6ft", "yes"), ("8ft", "iffy"), ("9ft", "no")])
def test_a_gap_is_sure_iffy_or_hopeless(document, gap, verdict):
    jump = document("feats", "jump", *HUMAN, "--clear", gap)["jump"]
    assert (jump["verdict"], bool(jump["cannot"])) == (verdict, verdict == "no")


def test_an_impossible_feat_is_an_answer(run):
    code, out, _ = run("feats", "throw", *HUMAN, "--throw", "1ton")
    assert (code, "Cannot: it is too heavy" in out) == (0, True)


@pytest.mark.parametrize(
    ("words", "damage"), [("9", "3d cr"), ("9 --soft", "1d cr"), ("1ft --on-feet", "none")]
)
def test_a_fall_does_the_basic_sets_damage(document, words, damage):
    # 9 yards is 14 yards a second (B431), and the body has 10 HP.
    assert document("feats", "fall", *HUMAN, "--drop", *words.split())["fall"]["damage"] == damage


def test_jumps_and_throws_by_size(document):
    # Twice the height is four times the ST and eight times the weight: only the legs add.
    sizes = document("feats", "sizes", *HUMAN, "--feat", "jump,throw")
    assert (sizes["jump"]["2"], sizes["throw"]["2"]) == pytest.approx((1 + 2, 25))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("jump --kind hihg", 'Did you mean "high"'),
        ("jump --angle 91", "--angle"),
        ("jump --angle nan", "--angle"),
        ("jump --run fast", "--run"),
        ("jump --run 3 --split 4", "more than the run-up"),
        ("jump --extra-effort -1", "--extra-effort"),
        ("jump --kind vault", "--pole"),
        ("jump --pole 16ft", "only with --kind vault"),
        ("jump --kind fish --ideal", "--ideal"),
        ("jump --clear 3cubits", "unknown unit"),
        ("fall", "--drop"),
        ("fall --drop 0", "more than zero"),
        ("throw --throw 0", "more than zero"),
        ("throw --throw -1", "negative"),
        ("throw --hands 0", "--hands"),
        ("throw --style frisbee", "--style"),
        ("throw --using Spear", "no skill"),
        ("throw --platform 3", "--detail advanced"),
        ("throw --style pitch --run run", "--run"),
    ],
)
def test_bad_input(run, words, message):
    code, out, err = run("feats", *words.split(), *HUMAN)
    assert (code, out) == (2, "")
    assert message in err


@pytest.mark.parametrize(
    ("words", "label"),
    [
        ("jump --kind high", "Time (s)"),
        ("jump --kind high --clear 4ft", "Needed: 48 in"),
        ("throw --target 9 --metric", "A miss flies: 11.4 m"),
    ],
)
def test_a_plot(run, tmp_path, words, label):
    assert run("feats", *words.split(), *HUMAN, "--plot", tmp_path / "arc.svg")[0] == 0
    assert label in (tmp_path / "arc.svg").read_text()


def test_no_arc_no_plot(run, tmp_path):
    _, _, err = run("feats", "jump", *HUMAN, "--gravity", 0, "--plot", tmp_path / "arc.svg")
    assert "no arc" in err
    assert not list(tmp_path.iterdir())


def test_the_drawn_arc_has_the_answers_start_peak_and_end():
    points = parabola(22, 7, start=2)
    assert (*points[0], *points[-1]) == pytest.approx((0, 2, 22, 0))
    assert max(y for _, y in points) == pytest.approx(7, rel=1e-3)


def assert_sound(answer):
    for line in answer.figures.values():
        if not isinstance(line.value, str):
            assert math.isfinite(line.value), line
            assert line.value >= 0 or line.unit == "+", line


@each_sheet("**/*.gcs", "**/*.gca5", "**/*.json")
def test_every_sheet(path):
    body = body_for(fighter_named(str(path)))
    for answer in (card_jump(body), card_throw(body), ask_fall(body, "10")):
        assert_sound(answer)
        assert answer.cannot or len(answer.figures) > 1


@some.composite
def bodies(draw):
    weight = 10 ** draw(some.floats(math.log10(1 / 16), math.log10(200_000)))
    scale = (weight / 150) ** (1 / 3)
    return Body(
        load_st=10 * scale**2 * draw(some.floats(0.3, 30)),
        weight=weight,
        scale=scale,
        height=2 * scale,
        speed=draw(some.floats(1, 12)),
        arms=draw(some.integers(0, 4)),
        load=weight * draw(some.floats(0, 1)),
        gravity=draw(some.floats(0.01, 3)),
        detail=draw(some.sampled_from(DETAILS)),
        skills=dict.fromkeys(("jumping", "throwing", "shotput"), draw(some.integers(5, 20))),
    )


TRIES = some.builds(
    Tried,
    run=some.sampled_from([None, "step", "run", "sprint"]),
    angle=some.none() | some.floats(0, 90),
    all_out=some.booleans(),
    extra_effort=some.integers(0, 5),
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(bodies(), TRIES, some.floats(1, 5), some.floats(0.001, 1))
def test_more_load_never_helps_and_more_st_never_hurts(body, tried, times, share):
    def results(body, pounds=body.weight * share):
        standing = replace(tried, run=None)
        answers = (
            (ask_jump(body, tried), "yards"),
            (ask_jump(body, tried, "high"), "clears"),
            (ask_jump(body, tried, "triple"), "yards"),
            (ask_jump(body, tried, "vault", pole="5"), "clears"),
            (ask_throw(body, tried, f"{pounds:.9f}"), "yards"),
            (ask_throw(body, standing, f"{pounds:.9f}", style="shotput"), "yards"),
        )
        for answer, _ in answers:
            assert_sound(answer)
        return [answer[name] for answer, name in answers]

    usual = results(body)
    stronger = results(replace(body, load_st=body.load_st * times))
    laden = results(replace(body, load=body.load * times), body.weight * share * times)
    for less, middle, more in zip(laden, usual, stronger, strict=True):
        assert less <= middle * (1 + 1e-9) <= more * (1 + 1e-6)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(bodies(), some.sampled_from(list(STYLES)), some.sampled_from(["air", "water", "vacuum"]))
def test_no_answer_is_negative_or_nan(body, style, medium):
    for gravity in (0, 1e-320, body.gravity):
        there = replace(body, medium=medium, gravity=gravity)
        jumps = [ask_jump(there, Tried(), kind) for kind in ("broad", "dunk", "fish", "flop")]
        throw = ask_throw(there, Tried(), style=style, target="3")
        for answer in (card_jump(there), *jumps, throw, ask_fall(there, "30", on_feet=True)):
            assert_sound(answer)
