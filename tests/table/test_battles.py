"""A Mass Combat battle, played round by round. Like armies are even, so the dice alone decide."""

import pytest

from rollunder import InputError
from rollunder.table.battles import views
from rollunder.table.battles.kept import Battles
from rollunder.table.battles.setup import GivenBattle, set_up
from rollunder.table.storage.journal import StaleError
from rollunder.table.storage.own_files import OwnFiles
from rollunder.tools.armies.table_files import bundled_tables


class Battle:
    def __init__(self, folder, first=None, second=None, **keys):
        for name in ("battles", "armies", "tables"):
            (folder / name).mkdir(exist_ok=True)
        self.battles = Battles(folder / "battles")
        sides = [{"army": "egypt"} | (each or {}) for each in (first, second)]
        self.id = self.battles.start(set_up(GivenBattle(sides=sides, **keys), OwnFiles(folder), 1))

    def do(self, deed, *values, **keys):
        with self.battles.opened(self.id) as kept:
            kept.change(deed, lambda state: getattr(state, deed)(*values, **keys))
        return self

    def order(self, first, second, **risks):
        return self.do("order", 0, first, risks).do("order", 1, second, {})

    def roll(self, *totals):
        for total in totals or [None]:
            self.do("roll", total, rest=True)
        return self

    def move(self, way):
        with self.battles.opened(self.id) as kept:
            getattr(kept, way)()
        return self

    def view(self, side=None):
        with self.battles.opened(self.id) as kept:
            return views.view(kept, side)


def test_a_round_goes_as_the_command_tells_it(tmp_path, document):
    battle = Battle(tmp_path).order("attack", "defense").do("modify", 0, 2)
    assert [each["level"] for each in battle.view()["revealed"]] == [14, 13]
    view = battle.roll(9, 12).view()
    # Made by 5 against made by 1.
    assert view["log"][0]["verdict"].endswith("(A) wins the round by 4.")
    flags = ["--orders-a=attack", "--orders-b=defense", "--modifier-a=2", "--dice=9,12"]
    told = document("battle", "egypt", "egypt", *flags)["standing"]
    for key in ("casualties", "position"):
        assert [each[key] for each in view["sides"]] == [each[key] for each in told]
    assert (view["phase"], view["round"], view["sides"][0]["gm_modifier"]) == ("orders", 2, 0)


def test_nobody_else_is_sent_anything_that_depends_on_sealed_orders(tmp_path):
    hero = {"heroes": [{"name": "Ahmose"}]}
    battle, seen = Battle(tmp_path, hero, defense_bonus=2), []
    open_ones = [each["id"] for each in battle.view(0)["sides"][0]["options"]]
    assert len(open_ones) == len(bundled_tables().strategies) - 1
    for risk, strategy in enumerate([None, *open_ones]):
        battle.do("order", 0, strategy, {"Ahmose": risk % 4})
        assert battle.view(0)["sides"][0]["pick"]["strategy"] == strategy
        seen.append([battle.view(side) | {"version": 0} for side in (1, None)])
    assert all(each == seen[0] for each in seen)
    assert {"plan", "roster", "pick"}.isdisjoint(seen[0][0]["sides"][0])


def test_heroism_is_in_the_level_that_the_strategy_roll_is_asked_against(tmp_path):
    battle = Battle(tmp_path, {"heroes": [{"name": "Ahmose", "skill": 15}]})
    battle.order("attack", "attack", Ahmose=2)
    assert battle.view()["wanted"]["purpose"] == "heroism"
    view = battle.roll(8).view()  # 5, +2 for risk and +1 for skill.
    assert (view["revealed"][0]["level"], view["wanted"]["purpose"]) == (13, "Strategy")
    view = battle.roll(10, 10, 3).view()
    assert view["sides"][0]["heroes"] == [{"name": "Ahmose", "out": True}]
    with pytest.raises(InputError, match='unknown hero "Ahmose"'):
        battle.order("attack", "attack", Ahmose=0)


def test_undo_goes_back_a_die_at_a_time_and_the_table_rolls_the_same_again(tmp_path):
    battle = Battle(tmp_path).order("raid", "skirmish")
    asked, fought = battle.view(), battle.roll().view()
    assert battle.move("undo").view() == asked | {"version": 5, "redo": True}
    assert battle.roll().view()["log"] == fought["log"]
    assert battle.move("undo").move("undo").view()["phase"] == "orders"
    assert battle.move("redo").move("redo").view()["log"] == fought["log"]


def test_the_victor_chooses_what_follows_a_retreat(tmp_path):
    battle = Battle(tmp_path).order("attack", "full-retreat").roll(10, 10)
    assert (battle.view()["phase"], battle.view()["wanted"]["side"]) == ("after", 0)
    with pytest.raises(StaleError):
        battle.roll(10)
    battle.do("follow_up", "pursue").roll(12)
    with pytest.raises(InputError, match=r"1d cannot show 7\. Type 1 to 6"):
        battle.roll(7)
    ending = battle.roll(4).view()["ending"]
    assert "rolls 12 against Leadership 12: the troops obey." in ending[1]
    assert ending[2].startswith("They pursue")
    assert battle.battles.listing()[0]["over"]


def test_a_retreat_that_nobody_contests_takes_no_dice(tmp_path):
    view = Battle(tmp_path).order("defense", "full-retreat").view()
    assert (view["phase"], view["log"]) == ("over", [])
    assert "no one gives chase" in view["ending"][0]


def test_a_battle_outlives_the_files_that_it_began_from(tmp_path):
    own = OwnFiles(tmp_path)
    for shelf in own.shelves.values():
        shelf.folder.mkdir()
    roster = b"type,count\nHalberdiers,30\n"
    with pytest.raises(InputError, match='unknown element "Halberdiers"'):
        own.add("armies", roster, "guard.csv")
    changes = b'[elements]\nHalberdiers = { ts = 4, raise = "$50K", maintain = "$10K" }'
    tables, army = own.add("tables", changes, "mine.toml"), own.add("armies", roster, "guard.csv")
    battle = Battle(tmp_path, {"army": army}, {"army": army, "budget": "$500K"}, tables=tables)
    own.shelves["armies"].delete(army)
    own.shelves["tables"].delete(tables)
    assert [each["strength"] for each in battle.view()["sides"]] == ["120", "40"]
