"""Every setting that a rule declares can be given in an encounter file, as the rule spells it."""

from dataclasses import replace

import pytest

from rollunder.engine.rules.omissions import unread
from rollunder.importers.encounters import load_encounter
from rollunder.packs.catalogue import all_packs
from rollunder.simulation.setup import stage

READERS = {name: rule for pack in all_packs() for rule in pack.rules for name in rule.settings}
ON_BY_DEFAULT = ("mana", "tech-level")
SIDES = '[[sides]]\nmembers = ["orc"]\n[[sides]]\nmembers = ["dog"]\n'


@pytest.mark.parametrize("name", READERS)
def test_a_setting_reaches_its_rule_or_is_warned_of(name, tmp_path):
    rule = READERS[name]
    default, least, most, _ = rule.settings[name]
    value = least if default == most else most
    path = tmp_path / "fight.toml"
    path.write_text(f"[settings]\n{name} = {value}\n{SIDES}", encoding="utf-8")
    encounter = load_encounter(str(path))

    fight = stage(replace(encounter, rules=(rule.id,)))
    assert fight.setting(fight.find(rule), name) == value
    assert unread(encounter, fight.ruleset) == []
    without = stage(replace(encounter, rules=(f"-{rule.id}",) if name in ON_BY_DEFAULT else ()))
    [warning] = unread(encounter, without.ruleset)
    assert "has no effect" in warning
