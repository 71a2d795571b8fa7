"""What names a fighter goes on meaning it, through a new name or a new count."""

import tomllib

import pytest
import tomlkit

from rollunder import load_encounter
from rollunder.simulation.setup import stage
from rollunder.table.prepare import balancing
from rollunder.table.storage.corrections import Corrections
from rollunder.tools.scale.dial import Dial

ORC = b'name = "%s"\nbased_on = "orc"'


def naming(use, one, group=None, **member):
    """A plan in which `one` bears a lamp and a spell, and a rule and a bot name `group`."""
    spell = {"spells": {"Armor": {"level": 14}}, "beforehand": [{"use": "Armor", "on": [one]}]}
    return {
        "distance": 2,
        "sides": [
            {"members": [{"use": "knight", "focus": group or one}]},
            {"members": [{"use": use, **member}, {"use": "goblin", **spell}]},
        ],
        "lights": [{"name": "torch", "carried_by": one}],
        "house_rules": [
            {"label": "rage", "value": 2, "rolls": ["melee"], "when": {"name": group or one}}
        ],
    }


@pytest.mark.parametrize(("count", "number"), [(1, ""), (3, " 2")])
def test_kept_encounters_follow_a_new_name(library, count, number):
    use = library.add_fighter(ORC % b"Grub", "grub.toml")
    kept = library.keep(naming(use, f"Grub{number}", "Grub", count=count))
    library.renew(use, ORC % b"Snag")
    assert library.plan(kept) == naming(use, f"Snag{number}", "Snag", count=count)
    library.correct(use, Corrections(changed={"name": "Mog"}))
    assert library.plan(kept) == naming(use, f"Mog{number}", "Mog", count=count)
    stage(library.encounter(library.plan(kept)))


def test_a_rule_does_not_spread_to_a_new_namesake(library):
    use = library.add_fighter(ORC % b"Grub", "grub.toml")
    kept = library.keep(naming(use, "Grub 1", "Grub", count=2))
    library.correct(use, Corrections(changed={"name": "Goblin"}))
    rules = library.plan(kept)["house_rules"]
    assert [each["when"]["name"] for each in rules] == ["Goblin 1", "Goblin 2"]


def test_a_way_of_choosing_foes_is_not_taken_for_a_name(library):
    use = library.add_fighter(ORC % b"Guard", "guard.toml")
    plan = {"sides": [{"members": [{"use": "knight", "focus": "guard"}, {"use": use}]}]}
    kept = library.keep(plan)
    library.renew(use, ORC % b"Snag")
    assert library.plan(kept) == plan


def test_an_encounter_that_names_nobody_is_not_rewritten(library):
    use = library.add_fighter(ORC % b"Grub", "grub.toml")
    text = b'# Mine\nsides = [{ members = ["grub.toml"] }, { members = ["knight"] }]'
    kept = library.encounters.add("mine", ".toml", text)
    library.renew(use, ORC % b"Snag")
    assert library.encounters.read(kept) == text


@pytest.mark.parametrize(
    ("plan", "least", "count", "wanted"),
    [
        (naming("orc", "Orc"), 1, 3, naming("orc", "Orc 1", "Orc", count=3)),
        (naming("orc", "Boss", name="Boss"), 1, 2, naming("orc", "Boss 1", name="Boss", count=2)),
        (naming("orc", "Orc 1", count=3), 1, 1, naming("orc", "Orc", count=1)),
        (naming("orc", "Orc 2", count=3), 2, 2, naming("orc", "Orc 2", count=2)),
    ],
)
def test_a_balanced_count_keeps_its_names(library, tmp_path, plan, least, count, wanted):
    path = tmp_path / "fight.toml"
    path.write_text(tomlkit.dumps(plan))
    command = Dial(str(path), "orc", "count", None)
    page = balancing._Dial(library, balancing.Wanted(encounter=plan, side=1))
    assert command.values[0] == page.values[0] == least
    assert page.at(count) == library.encounter(wanted)
    path.write_text(command.files(count, path)[0][path])
    assert tomllib.loads(path.read_text()) == wanted | {"name": "fight", "rules": []}
    assert command.at(count) == load_encounter(path)
    stage(command.at(count))
