"""surface.txt pins the names that the user docs show. Programs may rely on each of them.

`python tests/promised.py` prints what the docs show now. Taking a name out of the file is a
break, and needs an upgrade step in CHANGELOG.md.
"""

import re
from operator import attrgetter
from pathlib import Path

import pytest

import promised
import rollunder
from rollunder import plugins
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.packs.catalogue import all_packs
from rollunder.web import party, play, prepare, saves
from story import Story, sheet

PINNED = Path(__file__).with_name("surface.txt").read_text(encoding="utf-8").splitlines()
FEW = "--runs 4 --jobs 1"
SAMPLES = {
    "armor LOADOUT": ["armor rodela"],
    "army ARMY": ["army rome"],
    "balance ENCOUNTER --vary NAME": [f"balance porch --vary ranged-raider --most 2 {FEW}"],
    "battle A B": ["battle egypt rome", "battle egypt rome --runs 2"],
    "chase PURSUER QUARRY": ["chase wolf peasant --seed 1"],
    "check feint": ["check feint 12 10"],
    "check fright": ["check fright 12"],
    "check infection": ["check infection peasant --injury 4"],
    "check task": ["check task 12", "check contest 12 10"],
    "compare ENCOUNTER --with RULES": [
        f"compare porch --with zombies.head {each} {FEW}" for each in ("", "--each")
    ],
    "feats [QUESTION] FIGHTER": ["feats giant"],
    "fight ENCOUNTER": ["fight porch"],
    'hit FIGHTER --damage "9 cut"': ["hit peasant --damage 9cut"],
    "init [FILE]": ["init"],
    "list [KIND]": ["list"],
    "new NAME": ["new Ann"],
    "odds ATTACKER DEFENDER": ["odds peasant peasant"],
    "odds LEVEL": ["odds 12"],
    "preroll ENCOUNTER": ["preroll porch"],
    "rate FIGHTER...": ["rate lion"],
    "rules [PACK]": ["rules pace"],
    "scale FIGHTER --sm N": ["scale dog --sm 2"],
    "series ENCOUNTER...": [f"series porch porch {FEW}", "series porch --run 0"],
    "sheet FIGHTER --toml": ["sheet lion --toml"],
    "sheet FIGHTER...": ["sheet lion"],
    "simulate ENCOUNTER": [f"simulate porch --plans {FEW}"],
}


def pinned(kind):
    return [line.partition(" ")[2] for line in PINNED if line.startswith(f"{kind} ")]


def keys_in(value):
    if isinstance(value, dict):
        return set(value) | keys_in(list(value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


def test_what_is_pinned_is_what_the_docs_show():
    assert promised.shown() == PINNED


def test_every_command_takes_its_flags():
    commands = promised.commands()
    for line in pinned("command"):
        assert set(re.findall(r"--\S+", line)) <= commands[line.partition(" --")[0]], line


@pytest.mark.parametrize("line", pinned("json"), ids=lambda line: line.partition(":")[0])
def test_a_command_gives_its_keys(line, document, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command, _, keys = line.partition(":")
    found = keys_in([document(*sample.split()) for sample in SAMPLES[command]])
    assert set(keys.split()) - found == set()


def test_every_rule_keeps_its_id():
    rules = [rule for pack in all_packs() for rule in pack.rules]
    assert set(pinned("rule")) <= {name for rule in rules for name in (rule.id, *rule.formerly)}


def test_every_route_is_served():
    served = {
        f"{method} {re.sub(r'{.*?}', 'ID', route.path)}"
        for module in (party, play, prepare, saves)
        for route in module.router.routes
        for method in route.methods
    }
    assert set(pinned("route")) <= served


@pytest.mark.parametrize("line", pinned("python"))
def test_a_python_name_takes_its_arguments(line):
    name, _, arguments = line.removeprefix("rollunder.").partition("(")
    assert name in rollunder.__all__
    assert not arguments or promised.takes(getattr(rollunder, name), arguments)


@pytest.fixture(scope="module")
def samples():
    """One of each class that a pack is handed."""
    fight = Story(sheet("Ann", weapons=["axe"]), sheet("Bob")).fight
    ann, bob = fight.fighters
    strike = Strike(fight, ann, ann.weapons[0], bob)
    return {
        "Fight": fight,
        "Fighter": ann,
        "Roll": Roll(ann, "attack", 1, 10, "Axe", True),
        "Rule": plugins.Rule(),
        "Strike": strike,
        "Wound": Wound(bob, bob.torso, ann.weapons[0], strike),
    }


@pytest.mark.parametrize("line", pinned("plugins"))
def test_a_pack_finds_each_member_and_can_pass_its_arguments(line, samples):
    path, _, arguments = line.partition("(")
    owner, _, member = path.partition(".")
    assert owner in plugins.__all__
    found = attrgetter(member)(samples[owner]) if member else getattr(plugins, owner)
    if member and arguments:
        assert promised.takes(found, arguments)


def test_a_style_and_a_pack_are_made_as_the_docs_say():
    style = plugins.Style(label="Wild", to_hit=2, to_defense=1)
    assert isinstance(style, plugins.Option)
    assert plugins.Pack(name="mine", summary="Mine.", rules=[]).name == "mine"
