"""From an encounter to a fight that is ready to run."""

from collections.abc import Iterable
from dataclasses import replace

from rollunder.engine.actions import stalemate
from rollunder.engine.rules.rule import Rule
from rollunder.engine.rules.ruleset import Ruleset, select
from rollunder.engine.state.fight import Fight
from rollunder.model.attack import TAGS
from rollunder.model.encounter import Encounter
from rollunder.model.errors import InputError, did_you_mean
from rollunder.model.names import key
from rollunder.packs.catalogue import all_packs
from rollunder.tactics.styles import assign


def with_rules(encounter: Encounter, rules: Iterable[str], flag: str = "--rules") -> Encounter:
    """Return the encounter with more packs or rule ids after its own."""
    added = tuple(rules)
    try:
        select(all_packs(), (*encounter.rules, *added))
    except InputError as error:
        raise _blame(encounter, f"{flag} {','.join(added)}", error) from None
    return replace(encounter, rules=(*encounter.rules, *added))


def _in_own_rules(encounter: Encounter, error: InputError) -> InputError:
    return InputError(f"{encounter.source}: rules: {error}")


def _blame(encounter: Encounter, added: str, error: InputError) -> InputError:
    """Put the fault on the encounter's own list if that fails alone in the same way."""
    try:
        select(all_packs(), encounter.rules)
    except InputError as own:
        if str(own) == str(error):
            return _in_own_rules(encounter, error)
    return InputError(f"{added}: {error}")


def stage(encounter: Encounter, watchers: Iterable[type[Rule]] = ()) -> Fight:
    """Compile an encounter with its rules and tactics. Raises `InputError` for what they refuse.

    `watchers` see this fight alone, and not the twins on which its bots try things out.
    """
    try:
        ruleset = select(all_packs(), encounter.rules)
    except InputError as error:
        raise _in_own_rules(encounter, error) from None
    try:
        _check_tags(encounter, ruleset)
        _check_settings(encounter, ruleset)
        fight = Fight(encounter, replace(ruleset, rules=[*watchers, *ruleset.rules]))
        fight.ruleset = ruleset
        assign(fight)
    except InputError as error:
        raise InputError(f"{encounter.source}: {error}") from None
    fight.hopeless = stalemate.hopeless(fight)
    return fight


def _check_tags(encounter: Encounter, ruleset: Ruleset) -> None:
    known = [*TAGS, *(tag for pack in ruleset.packs for rule in pack.rules for tag in rule.tags)]
    for side in encounter.sides:
        for member in side.members:
            for each in member.character.attacks:
                for tag in sorted(each.tags.difference(known)):
                    raise InputError(
                        f'tags of "{each.name}" for "{member.name}": there is no tag "{tag}". '
                        + did_you_mean(tag, known)
                    )


def _check_settings(encounter: Encounter, ruleset: Ruleset) -> None:
    rules = [rule for pack in ruleset.packs for rule in pack.rules]
    known = {key(name): limits for rule in rules for name, limits in rule.settings.items()}
    for name, value in encounter.settings:
        if key(name) not in known:
            raise InputError(f'settings: there is no "{name}". {did_you_mean(name, known)}')
        _, least, most, meaning = known[key(name)]
        if not least <= value <= most:
            raise InputError(f"settings.{name}: give {meaning}, from {least} to {most}.")


def side_index(encounter: Encounter, name: str | None) -> int:
    """Return the place of the side that is named, or 0."""
    names = [side.name for side in encounter.sides]
    keys = [key(each) for each in names]
    if name is not None and key(name) not in keys:
        raise InputError(f'there is no side "{name}". {did_you_mean(name, names)}')
    return 0 if name is None else keys.index(key(name))
