"""Each table of the step from format 2 to 3, on an export with just what the step reads."""

from rollunder.packs.catalogue import all_packs
from rollunder.table.storage.migrations import to_3


def test_every_rule_that_moves_a_saves_marks_answers_to_its_old_id():
    moved = {old: rule.id for pack in all_packs() for rule in pack.rules for old in rule.formerly}
    assert to_3.RULES.items() <= moved.items()


def test_rules_marks_options_and_numbers_take_their_new_names(monkeypatch):
    tables = {
        "RULES": {"a.hold": "b.hold"},
        "MARKS": {"a.hold/gone": None, "c.rest/one": "d.rest/two"},
        "OPTIONS": {"hug": "embrace"},
        "DROPPED": {"fight": [], "fighter": ["mood"], "item": []},
        "ADDED": {"fight": {}, "fighter": {"age": 7}, "item": {"rust": 0}},
    }
    for name, table in tables.items():
        monkeypatch.setattr(to_3, name, table)
    marks = {"a.hold/grip": 2, "a.hold/gone": 1, "c.rest/one": 3}
    fighter = {"numbers": [9, 1], "items": [None, [5]], "maneuver": "hug", "marks": marks}
    columns = {"fight": ["second"], "fighter": ["hp", "mood"], "item": ["spare"]}
    snapshot = {"columns": columns, "numbers": [4], "marks": {}, "fighters": [fighter]}
    body = {
        "tape": [
            {"who": "Ann", "topic": "maneuver", "answer": "hug"},
            {"topic": "target", "answer": "hug"},
        ],
        "entries": [],
        "asking": {"who": "Ann", "topic": "hugging"},
    }
    setup = {"rules": ["a.hold"], "encounter": {"sides": []}}
    to_3.migrate({"blobs": [setup, snapshot], "steps": [[None, 1, 2, body]] * 2})
    assert snapshot["columns"]["fighter"] == ["age", "hp"]
    assert fighter == {
        "numbers": [7, 9],
        "items": [None, [0, 5]],
        "maneuver": "embrace",
        "marks": {"b.hold/grip": 2, "d.rest/two": 3},
    }
    assert [line["answer"] for line in body["tape"]] == ["embrace", "hug"]
