"""What the calculators' pages answer. They are worked out here, with no server."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest

from rollunder import InputError
from rollunder.cli.app import app
from rollunder.table.judging import LOOKS, Question
from rollunder.tools.armies.files import bundled_army, read_army
from rollunder.web.site import Site
from rollunder.web.tools import TOOLS
from rollunder.web.tools.shelves import Shelves

COMMAND_WORDS = re.compile(r"(?<!\w)--[a-z]|`|\de[+-]\d|\w\[\d+\]")
LIKE_THE_JUMP = [name for name in TOOLS if name.startswith("feats-") and name != "feats-jump"]


@pytest.fixture
def find(tmp_path):
    site = Site(tmp_path)
    return Shelves(site.library, site.own)


@pytest.fixture
def ask(find):
    def ask(tool, query=""):
        return TOOLS[tool].worked(find, parse_qs(query, keep_blank_values=True))

    return ask


@pytest.fixture
def no_plots(monkeypatch):
    monkeypatch.setattr("rollunder.web.tools.answer._picture", lambda plot: "")


def items(worked, kind):
    assert worked.error == ""
    return [item for panel in worked.panels for each, item in panel.items if each == kind]


def words(worked):
    return repr(
        [(panel.title, [e for e in panel.items if e[0] != "link"]) for panel in worked.panels]
    )


def test_every_command_that_calculates_has_a_page():
    groups = [each.typer_instance.registered_commands for each in app.registered_groups]
    commands = {each.callback.__wrapped__.__wrapped__ for group in groups for each in group}
    assert len(commands) == 10
    assert commands <= {tool.work for tool in TOOLS.values()}


@pytest.mark.parametrize("name", TOOLS)
@pytest.mark.usefixtures("no_plots")
def test_a_page_answers_at_once_and_refuses_in_its_own_words(find, name):
    tool, first = TOOLS[name], TOOLS[name].worked(find, {})
    assert (first.error, bool(first.panels)) == ("", True)
    assert not COMMAND_WORDS.search(words(first))
    start = {each.name: each.texts for each in tool.form({}).controls()}
    for control in tool.form({}).controls():
        is_shared = name in LIKE_THE_JUMP and control.name.partition(".")[0] in tool.carries
        for text in () if is_shared else ("?nonsense", "-99999999"):
            worked = tool.worked(find, start | {control.name: [text]})
            assert not COMMAND_WORDS.search(worked.error), (control.name, worked.error)
            is_a_name = control.box.label in (
                "Name",
                "Commander",
                "Skill",
                "They are",
                "Or, in words",
            )
            assert worked.error or is_a_name or text[0] == "-", control.name


@pytest.mark.parametrize("name", [each for each in TOOLS if "encounter" not in each])
@pytest.mark.usefixtures("no_plots")
def test_a_list_that_is_written_out_has_nothing_unknown(find, name):
    tool = TOOLS[name]
    start = {each.name: each.texts for each in tool.form({}).controls()}
    for control in tool.form({}).controls():
        is_shared = name in LIKE_THE_JUMP and control.name.partition(".")[0] in tool.carries
        for value, _ in () if is_shared else control.box.choices[:8]:
            error = tool.worked(find, start | {control.name: [value]}).error
            assert not re.search("unknown|Did you mean|Choose from", error), error


@pytest.mark.parametrize(
    ("tool", "query", "message"),
    [
        ("feats", "st=0", "ST: 0 is out of range. Give a number from 0.000001 to 1,000,000."),
        ("feats-jump", "kind=vault", "Pole: a vault needs the pole's length, as in “Pole” 16ft."),
        ("wounds", "fighter=dog&location=wing", 'Location: Dog has no "wing".'),
        ("chase", "quarry.weight=heavy", 'Quarry: weight: "heavy" is not a quantity.'),
        ("threat-class", "foes.0.fighter=orc&foes.0.count=x", "Foes, row 1, How many: "),
        ("make-army", "elements.0.name=Ents", "Element 1, name: unknown element"),
        ("task", "who.fighter=&who.skill=", "Who rolls: this is needed."),
    ],
)
def test_a_refusal_names_the_box(ask, tool, query, message):
    assert ask(tool, query).error.startswith(message)


def test_a_task_has_the_odds_of_three_dice(ask):
    [chances] = items(ask("task", "who.fighter=&who.skill=12&difficulty=unfavorable"), "chances")
    assert chances[0][:2] == ("Success", pytest.approx(108 / 216))


def test_the_locations_are_those_of_the_fighters_body(ask):
    man, lion = (ask("wounds", f"fighter={e}").choices["location"] for e in ("peasant", "lion"))
    assert "hand" in [each.value for each in man]
    assert "hand" not in [each.value for each in lion]
    for each in lion:
        assert ask("wounds", f"fighter=lion&location={each.value}").error == ""


def test_a_chase_and_a_threat_class_are_as_their_commands_give_them(ask, run):
    [odds, *_] = items(ask("chase", "pursuer.load=40&quarry.fighter=&quarry.st=9"), "table")
    printed = " ".join(run("chase", "orc,load=40", "st=9")[1].split())
    assert all(" ".join(row) in printed for row in odds.rows)
    printed = " ".join(run("rate", "gothic-knight", *["--against=orc"] * 3)[1].split())
    [verdict] = [
        each.title for each in ask("threat-class").panels if each.title.startswith("Class")
    ]
    assert verdict in printed


def test_a_question_has_its_plot_and_carries_the_body_to_the_next(ask):
    worked = ask("feats-throw", "st=14&weight=90kg&thing=2&skill.0.name=Throwing&skill.0.level=13")
    assert items(worked, "plot")[0].startswith("data:image/svg+xml")
    assert worked.carried == "st=14&weight=90kg&skill.0.name=Throwing&skill.0.level=13"


def test_the_builder_offers_to_keep_only_what_is_within_its_limits(ask, find):
    [made] = items(ask("builder", "name=Mo&lens.0.name=&st=12&gear=Axe"), "made")
    assert find.fighter(find.library.add_fighter(made.text.encode(), "mo.toml")).st == 12
    over = ask("builder", "lens.0.name=&st=16")
    assert items(over, "made") == []
    assert items(over, "problem")[0].startswith("It costs 60 points of 50 (“Points”)")


@pytest.mark.parametrize("name", ["egypt", "rome"])
def test_a_copy_of_an_army_that_is_not_changed_is_that_army(ask, name):
    [link] = items(ask("army", f"name={name}"), "link")
    [made] = items(ask("make-army", urlsplit(link.address).query), "made")
    copy, army = read_army(made.text.encode(), ""), bundled_army(name)
    assert (copy.elements, copy.commander) == (army.elements, army.commander)
    assert (copy.siege_miners, copy.logistics) == (army.siege_miners, army.logistics)


def test_a_loadout_of_ones_own_is_made_kept_and_worn_with_another(ask, find):
    [made] = items(ask("make-armor"), "made")
    kept = find.own.add("loadouts", made.text.encode(), "mine.toml")
    worked = ask("armor", f"loadout={kept}")
    assert worked.choices["loadout"][0] == (kept, "My armor (mine.toml)", "Yours")
    assert items(worked, "table")[0].rows[0][:3] == ["Mail shirt", "torso", "4"]
    with pytest.raises(InputError, match="unknown loadout"):
        find.own.add("loadouts", b'based_on = "../secret.toml"', "other.toml")


def test_a_comparison_played_in_pieces_is_the_commands(find, document):
    trial = Question(encounter="porch", rules=["-core.dodge"]).posed(find.library)
    while trial.runs < LOOKS[1]:
        trial = trial.played_on()
    whole = document("compare", "porch", "--with=-core.dodge", f"--runs={LOOKS[1]}", "--seed=1")
    for name, shift in trial.found.difference.items():
        assert (shift.baseline, shift.variant) == tuple(
            whole["difference"][name][half] for half in ("baseline", "variant")
        )


@pytest.mark.parametrize("name", [each for each in TOOLS if each.startswith("feats-")])
@pytest.mark.usefixtures("no_plots")
def test_a_feat_opens_on_a_body_that_can_do_it_and_carries_no_example(ask, name):
    assert "Cannot:" not in words(ask(name))
    assert ask(name).carried == ""


def test_a_body_that_is_carried_to_a_page_is_not_mixed_with_its_example(ask):
    assert "no means of flight" in words(ask("feats-fly", "st=14"))
