"""A save opens as it was left, though a later release rolls other dice and plays otherwise."""

import json
import lzma
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from rollunder.engine.actions.tactic import Tactic
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.kinds import WILL
from rollunder.importers.encounters import load_encounter
from rollunder.simulation.setup import stage
from rollunder.table.play import live
from rollunder.table.storage.journal import DamagedError
from rollunder.table.storage.migrations import FORMAT
from rollunder.table.views import screens
from rollunder.tactics import styles
from story import FARMYARD, encounter, member, sheet

SAMPLES = Path(__file__).parents[1] / "formats"
FORMAT_1 = json.loads(lzma.decompress((SAMPLES / "fights-1.json.xz").read_bytes()))
PLAIN = ["-core.dodge", "-core.parry", "-core.mighty-blows"]


class Omens(Rule):
    """It draws from every stream, and makes a roll that people would be asked for."""

    id = "core.fright"

    def turn_started(self, fight, fighter):
        for each in fight.fighters:
            for stream in each.streams:
                stream.roll(2, 6)
        fight.dice(fighter, "omen", 1)

    def attack_rolled(self, fight, strike):
        fight.throw(fight.check(strike.target, "foreboding", WILL))
        fight.confirm(strike.target, "Pray?", True)


class Clumsy(Rule):
    id = "test.clumsy"

    def attack_modifier(self, fight, strike, roll):
        roll.add(-2, "corrected")


class Padded(Rule):
    """A correction: it goes by the id of a rule that the save had."""

    id = "core.armor"

    def armor_modifier(self, fight, wound):
        wound.dr += 1


class Wayward(Tactic):
    """It goes for the last foe, and then does nothing."""

    def __init__(self, usual):
        super().__init__()
        self.usual = usual

    def target(self, fight, fighter):
        return [foe for foe in fight.foes[fighter.side] if foe.fighting][-1]

    def action(self, fight, start):
        return start

    def weapon(self, fight, fighter):
        return self.usual.weapon(fight, fighter)

    def declare(self, fight, strike):
        strike.at_random = strike.weapon.harms and strike.part is strike.target.torso

    def defend(self, fight, strike):
        pass


def with_rule(monkeypatch, rule):
    monkeypatch.setattr(live, "stage", lambda setup: stage(setup, [rule]))


def with_another_tactic(monkeypatch):
    def assign(fight):
        styles.assign(fight)
        for each in fight.fighters:
            each.tactic = Wayward(each.tactic)

    monkeypatch.setattr("rollunder.simulation.setup.assign", assign)


LATER = {
    "extra dice": lambda monkeypatch: with_rule(monkeypatch, Omens),
    "another tactic": with_another_tactic,
    "a corrected modifier": lambda monkeypatch: with_rule(monkeypatch, Clumsy),
}


def shown(game):
    cards = [(each["name"], each["at"], each["sheet"]["hp"]) for each in game.scene["fighters"]]
    return game.scene["asking"], cards, screens.log(game, None)


@pytest.mark.parametrize("change", LATER)
@pytest.mark.parametrize("name", [FARMYARD, "standoff"], ids=["farmyard", "standoff"])
def test_every_step_of_a_fight_opens_as_it_was(play, saves, monkeypatch, name, change):
    setup = load_encounter(name)
    table = play(replace(setup, rules=(*setup.rules, "-zombies.horde")), seed=4)
    steps = [shown(table.game)]
    while len(steps) < 60 and table.asking[1] != "over":
        steps.append(shown(table.answer().game))
    assert "defense" in {asking["topic"] for asking, _, _ in steps}

    saves.close()
    LATER[change](monkeypatch)
    game = table.game
    for expected in reversed(steps[1:]):
        assert shown(game) == expected
        game.undo(game.version)


@pytest.mark.parametrize("change", ["extra dice", "another tactic"])
def test_a_format_1_save_opens_as_it_was_or_says_that_it_rewinds(saves, monkeypatch, change):
    LATER[change](monkeypatch)
    rewound = 0
    for saved in list(FORMAT_1.values())[::3]:
        game = saves.game(saves.take_in(json.dumps(saved["export"]).encode()))
        log, before = [list(line) for line in screens.log(game, None)], saved["shown"]["log"]
        assert log[: len(before)] == before
        if log == before:
            assert game.scene["asking"]["topic"] == saved["shown"]["asking"]["topic"]
        else:
            rewound += 1
            assert screens.for_gm(game)["notices"] == [log[len(before)][2]]
    assert rewound > 0


def test_a_turn_that_cannot_go_as_it_went_is_rewound_with_its_edits(play, saves, ann, monkeypatch):
    table = play(encounter(ann, sheet("Bob"), rules=PLAIN)).answer()
    table.edit("control", fighters=["Bob"], real_dice=True)
    table.answer(9, maneuver="Attack", location="torso", style="Plain").answer(6)
    assert (table.asking, table.card("Bob")["sheet"]["hp"]) == (("Bob", "knockdown"), 0)
    log = table.log()

    saves.close()
    with_rule(monkeypatch, Padded)
    assert (table.asking[0], table.card("Bob")["sheet"]["hp"]) == ("Ann", 10)
    assert table.card("Bob")["gm"]["real_dice"]
    [notice] = table.view()["notices"]
    assert "That turn starts again" in notice
    assert table.log()[: len(log) + 1] == [*log, notice]

    table.answer(9, maneuver="Attack", location="torso", style="Plain").answer(6)
    saves.close()
    assert (table.asking, table.card("Bob")["sheet"]["hp"]) == (("Bob", "knockdown"), 1)
    assert (table.view()["notices"], table.log().count(notice)) == ([], 1)
    for _ in range(3):
        table.game.undo(table.game.version)
    assert (table.asking[0], table.view()["notices"]) == ("Ann", [])


class Cautious(Rule):
    id = "core.all-out-attack"

    def bars_maneuver(self, fight, action, maneuver):
        return maneuver.id.startswith("all-out-attack")


def test_a_turn_is_rewound_if_a_bots_maneuver_is_no_longer_offered(play, saves, ann, monkeypatch):
    orc = sheet("Orc", speed=9, skills={"Axe/Mace": 10}, weapons=["axe"])
    table = play(encounter(ann, member(orc, tactic="mindless")))
    table.edit("control", fighters=["Orc"], real_dice=True)
    table.answer()
    assert table.asking == ("Orc", "attack")
    assert "no defense" in table.card("Orc")["sheet"]["conditions"]

    saves.close()
    with_rule(monkeypatch, Cautious)
    [notice] = table.view()["notices"]
    assert "That turn starts again" in notice


class Grudge(Rule):
    id = "test.grudge"

    def prepare(self, fight):
        self.grudge = fight.claim_mark(name="grudge")

    def lined_up(self, fight):
        fight.fighters[0].marks[self.grudge] = 3


def test_a_mark_that_no_rule_has_any_longer_is_named(play, saves, ann, monkeypatch):
    with monkeypatch.context() as patch:
        with_rule(patch, Grudge)
        table = play(encounter(ann, sheet("Bob"))).answer()
        asking = table.asking
        saves.close()
    assert table.asking == asking
    assert "test.grudge/grudge" in table.view()["notices"][0]


def format_of(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def test_a_file_is_migrated_when_it_is_opened_and_not_when_it_is_listed(saves, tmp_path):
    path = Path(shutil.copy(SAMPLES / "fight-1.sqlite", tmp_path / f"{'a' * 12}.sqlite"))
    assert "error" not in saves.listing()[0]
    assert format_of(path) == 1
    before = shown(saves.game(path.stem))
    saves.close()
    assert format_of(path) == FORMAT
    assert shown(saves.game(path.stem)) == before


def test_a_file_that_cannot_be_migrated_is_left_as_it_is(saves, tmp_path):
    path = Path(shutil.copy(SAMPLES / "fight-1.sqlite", tmp_path / f"{'a' * 12}.sqlite"))
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE steps SET body = '{}' WHERE id = 3")
        before = list(db.iterdump())
    with pytest.raises(DamagedError):
        saves.game(path.stem)
    with closing(sqlite3.connect(path)) as db:
        assert list(db.iterdump()) == before
    assert format_of(path) == 1


class Armored(Padded):
    """As a rule that a save has never heard of."""

    id = "test.armored"


def test_a_turn_in_hand_ends_without_a_newer_rule_and_the_next_has_it(
    play, saves, ann, monkeypatch
):
    table = play(encounter(ann, sheet("Bob"), rules=PLAIN)).answer()
    table.edit("control", fighters=["Bob"], real_dice=True)
    table.answer(9, maneuver="Attack", location="torso", style="Plain").answer(6)
    saves.close()
    with_rule(monkeypatch, Armored)
    assert (table.asking, table.card("Bob")["sheet"]["hp"]) == (("Bob", "knockdown"), 0)
    assert table.view()["notices"] == []

    def in_force():
        hooks = table.game.standing().fight.hooks
        return any(isinstance(rule, Armored) for rule in hooks.armor_modifier)

    assert not in_force()
    assert table.answer(5).asking == ("Ann", "Step afterward?")
    table.answer()
    assert in_force()
