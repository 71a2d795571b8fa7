"""How much of a folder of sheets fights whole: `python dev.py bench sheets FOLDER [--list]`.

A sheet is whole if a verdict would name nothing of it as ignored. It never acts if, in a few
fights against a peasant who starts close by, it makes no attack and uses no ability.
"""

import argparse
import re
from collections import Counter
from pathlib import Path

import rollunder
from rollunder.engine.rules.omissions import ignored
from rollunder.engine.rules.ruleset import select
from rollunder.model.character import Character
from rollunder.model.encounter import Encounter, Member, Side
from rollunder.packs.catalogue import all_packs
from rollunder.simulation.setup import stage
from rollunder.simulation.telling import events_of

SUFFIXES = (".gcs", ".gca5", ".toml", ".json")
FIGHTS = 6
DEEDS = ("attack", "ability")


def kind_of(warning: str) -> str:
    """Return a warning without its attack's name, its figures and the sheet's own words."""
    name, _, said = warning.partition(": ")
    if name.startswith("Spells"):
        return name
    words = said if re.match(r'[a-z"]', said) else re.split(r"[(:]", name)[0]
    words = re.sub(r'"[^"]*"', '"..."', words)
    return re.split(r"[(;]|[ -]+\d", words)[0].strip()


def acts(character: Character) -> bool:
    sides = (
        Side("Sheet", (Member("Sheet", character),)),
        Side("Foe", (Member("Foe", rollunder.load_fighter("peasant"), at=(3.0, 0.0)),)),
    )
    ready = stage(Encounter("Trial", sides))
    return any(
        event["type"] in DEEDS and event["actor"] == "Sheet"
        for run in range(FIGHTS)
        for event in events_of(ready, 1, run, ())
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--list", action="store_true", help="print each sheet's warnings")
    parser.add_argument("--no-fights", action="store_true", help="only count the warnings")
    parser.add_argument("--kinds", type=int, default=30, help="how many kinds to print")
    given = parser.parse_args()
    paths = sorted(path for path in given.folder.rglob("*") if path.suffix.lower() in SUFFIXES)
    if not paths:
        parser.error(f"{given.folder} holds no sheets")
    ruleset = select(all_packs(), [])
    whole, idle = 0, []
    sheets_with, sheets_with_only = Counter[str](), Counter[str]()
    for path in paths:
        try:
            character = rollunder.load_fighter(path)
            warnings = ignored([character], ruleset).get(character.name, [])
            active = given.no_fights or acts(character)
        except rollunder.InputError as error:
            warnings, active = [f"Unreadable: {error}"], False
        kinds = set(map(kind_of, warnings))
        whole += not kinds
        idle += [] if active else [path.stem]
        sheets_with.update(kinds)
        sheets_with_only.update(kinds if len(kinds) == 1 else ())
        if given.list and warnings:
            print(f"{path.stem}: " + " | ".join(warnings))
    print(f"{whole} of {len(paths)} sheets ({whole / len(paths):.1%}) fight with nothing ignored.")
    if not given.no_fights:
        print(f"{len(idle)} ({len(idle) / len(paths):.1%}) never act: {'; '.join(idle)}")
    print("\n| Kind of warning | Sheets | With no other kind |\n|---|---|---|")
    for kind, count in sorted(sheets_with.items(), key=lambda row: (-row[1], row[0]))[
        : given.kinds
    ]:
        print(f"| {kind} | {count} | {sheets_with_only[kind]} |")


if __name__ == "__main__":
    main()
