"""Opening a save whose encounter names rules that are no longer installed."""

from dataclasses import replace

from rollunder.engine.rules.ruleset import read_name
from rollunder.model.encounter import Encounter
from rollunder.model.names import key
from rollunder.packs.catalogue import all_packs


def without_retired(encounter: Encounter) -> tuple[Encounter, list[str]]:
    """Drop the packs, rules and settings that nothing now has. Name those that were in force."""
    packs = all_packs()
    rules = [rule for pack in packs for rule in pack.rules]
    names = {pack.name for pack in packs} | {rule.id for rule in rules}
    settings = {key(name) for rule in rules for name in rule.settings}
    read = {written: read_name(packs, written) for written in encounter.rules}
    lost = [name for name, off in read.values() if name not in names and not off]
    lost += [name for name, _ in encounter.settings if key(name) not in settings]
    kept = replace(
        encounter,
        rules=tuple(each for each in encounter.rules if read[each][0] in names),
        settings=tuple(each for each in encounter.settings if key(each[0]) in settings),
    )
    return kept, lost
