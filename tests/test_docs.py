"""The documents say what the code does."""

import re
from pathlib import Path

import pytest

from rollunder.importers.encounters import bundled_encounters
from rollunder.importers.fighters import bundled_fighters
from rollunder.packs.catalogue import all_packs
from rollunder.tools.rule_list.reference import CORE_TOPICS, markdown

ROOT = Path(__file__).parents[1]
IDS = {rule.id for pack in all_packs() for rule in pack.rules}
OLD_IDS = {name for pack in all_packs() for rule in pack.rules for name in rule.formerly}


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def leads_somewhere(link, page):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    if not (anchor and target.exists()):
        return target.exists()
    headings = re.findall(r"^#+ (.*)", read(target), re.MULTILINE)
    return anchor in {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def test_the_list_of_rules_is_current():
    fix = "run: python dev.py run rules --markdown > docs/rules.md"
    assert read("docs/rules.md") == markdown(all_packs()), fix


def test_every_folder_of_core_rules_has_a_heading():
    folders = ROOT.glob("src/rollunder/packs/core/*/__init__.py")
    assert set(CORE_TOPICS) == {path.parent.name for path in folders}


def test_each_core_rule_is_listed_once_under_its_topic():
    core = markdown(all_packs()).partition("\n## core\n")[2].partition("\n## ")[0]
    listed = [
        (name, section.partition("\n")[0])
        for section in core.split("\n### ")[1:]
        for name in re.findall(r"^\| `(\S+)`", section, re.MULTILINE)
    ]
    assert sorted(name for name, _ in listed) == sorted(e for e in IDS if e.startswith("core."))
    assert {
        ("core.feint", "Maneuvers"),
        ("core.parry", "Active defenses"),
        ("core.shock", "Injury and fatigue"),
        ("core.lance", "Mounted combat"),
    } <= set(listed)


@pytest.mark.parametrize(
    "path", sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]), ids=lambda path: path.name
)
def test_every_rule_id_and_link_in_a_document_exists(path):
    text = path.read_text(encoding="utf-8")
    packs = "|".join(pack.name for pack in all_packs())
    assert set(re.findall(rf"`-?((?:{packs})\.(?!py`|toml`)[a-z0-9-]+)`", text)) <= IDS | OLD_IDS
    links = re.findall(r"\]\((?!http)([^)]+)", text)
    assert [link for link in links if not leads_somewhere(link, path)] == []


def test_the_rulings_place_every_rule_of_the_five_texts():
    pages = " ".join(map(read, ROOT.glob("docs/rulings/*.md")))
    named = set(re.findall(r"`([a-z]+\.[a-z0-9-]+)`", pages))
    assert {name for name in IDS if not name.startswith("core.")} - named == set()


def test_every_bundled_name_is_listed():
    listed = set(re.findall(r"`([a-z-]+)`", read("docs/files.md")))
    assert {*bundled_fighters(), *bundled_encounters()} - listed == set()
