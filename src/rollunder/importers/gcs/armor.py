"""DR by location, as layers: each total is shared out among the items that give it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from rollunder.importers import limits
from rollunder.importers.damage import damage_type
from rollunder.importers.dr_modifiers import types_named, with_behaviour
from rollunder.importers.gcs.calc.sheet import Calculation
from rollunder.importers.gcs.items import Feature, described
from rollunder.importers.gcs.languages import english_type
from rollunder.importers.gcs.node import Node
from rollunder.importers.gcs.saved import Referee, saved_dr
from rollunder.importers.gcs.traits import is_outer_hide, limited_name
from rollunder.model.body import Armor
from rollunder.model.damage import DAMAGE_TYPES, PIERCING
from rollunder.model.names import key

Values = dict[str, int]
"""DR against each damage type, and under "" against none in particular."""

_FLEXIBLE = re.compile(r"(?<!not )\bflexible\b|\btough skin\b", re.IGNORECASE)
_STARRED = re.compile(r"\bDR \d+(?:/\d+)?\*")
_SPLIT_IN_NOTES = re.compile(r"\bDR\b.{0,40}\b(?:vs|versus|against)\b", re.IGNORECASE)
_CHANGE_IN_NOTES = re.compile(
    r"(?<!\w)(?:([+-]\d\d?) DR|DR ?([+-]\d\d?)) vs\.? (\w+(?: and \w+)?)(?=[.;)]|\s*$)",
    re.IGNORECASE,
)


def read_armor(
    rows: dict[str, Node], worked: Calculation, referee: Referee, notes: list[str]
) -> tuple[Armor, ...]:
    """Return layers that add up to the DR of each location's row."""
    left: dict[str, Values] = {}
    limits_read = " ".join(map(limited_name, worked.items)).lower()
    for location, row in rows.items():
        totals = worked.dr(row)
        if theirs := saved_dr(row):
            referee.settle(f"DR of the {location}", _written(totals), _written(theirs))
            totals = theirs
        parts = list(totals.items())
        left[location] = _values([*parts, ("all", -max(0, row.whole("dr_bonus")))])
        notes += [
            f"DR against {kind[:40]!r}: ignored, since no damage type matches it"
            for kind, amount in parts
            if amount and not _types(kind) and kind.lower() not in limits_read
        ]
    layers: list[Armor] = []
    for item in worked.items:
        features = [each for each in item.features if item.active and each.kind == "dr_bonus"]
        worked.attributes.spend(len(features) * len(rows))
        if not features and not (item.section == "traits" and is_outer_hide(item)):
            continue
        shares = {}
        if not features:
            outer = {"": 0} | dict.fromkeys(DAMAGE_TYPES, int(item.levels))
            shares = {location: outer for location in rows if not location.startswith("eye")}
        for location, own in _coverage(features, rows).items():
            shares[location] = {kind: min(own[kind], left[location][kind]) for kind in own}
            left[location] = {kind: left[location][kind] - shares[location][kind] for kind in own}
        said = " ".join([item.name, item.notes, *(row.text("name") for row in item.modifiers)])
        remarks = " ".join([item.notes, *map(described, item.modifiers)])
        flexible = bool(_STARRED.search(remarks) or _FLEXIBLE.search(said))
        like = Armor(item.name, frozenset(), 0, flexible=flexible, natural=item.section == "traits")
        if like.natural:
            like = with_behaviour(like, [item.name, *map(_named, item.modifiers)])[0]
        split = any(each.row.text("specialization").lower() not in ("", "all") for each in features)
        if item.section == "equipment" and not split and _SPLIT_IN_NOTES.search(remarks):
            changes = _noted_changes(remarks)
            shares = {location: _changed(own, changes) for location, own in shares.items()}
            if not changes:
                notes.append(
                    f"{item.name}: ignores the split DR in its notes, so the full DR counts"
                )
        if name := limited_name(item):
            like = replace(like, name=name)
            if "(Limited" in name and not split:
                shares = {location: _only(own, name) for location, own in shares.items()}
        layers += _layers(replace(like, flexible=flexible), shares)
    return (*layers, *_layers(Armor("DR", frozenset(), 0), left))


def _only(share: Values, name: str) -> Values:
    """Keep DR against the types that a limit names. The sheet's total still shows all of it."""
    types = ("", *types_named(name.partition(",")[2])[0])
    return {kind: dr if kind in types else 0 for kind, dr in share.items()}


def _noted_changes(remarks: str) -> Values:
    """Return what notes such as "-2 DR vs. crushing" add against each damage type."""
    found = _CHANGE_IN_NOTES.findall(remarks)
    return {kind: int(one or other) for one, other, word in found for kind in _types(word) if kind}


def _changed(share: Values, changes: Values) -> Values:
    return {kind: max(0, dr + changes.get(kind, 0)) if dr else 0 for kind, dr in share.items()}


def _named(modifier: Node) -> str:
    """Return a modifier without its notes, which quote the book, unless they name its side."""
    whole = described(modifier)
    return whole if whole.lower().startswith("directional") else whole.partition(" (")[0]


def _written(dr: dict[str, int]) -> str:
    others = sorted((kind, amount) for kind, amount in dr.items() if amount and kind != "all")
    return ", ".join([str(dr.get("all", 0)), *(f"{more:+d} {kind}" for kind, more in others)])


def _types(specialization: str) -> tuple[str, ...]:
    """Return the damage types that a kind of DR stops."""
    types: list[str] = []
    for word in re.split(r"[,/&]| and | or ", specialization[: limits.TEXT].lower()):
        if key(word) in ("", "all"):
            return ("", *DAMAGE_TYPES)
        kind = "burn" if key(word) in ("fire", "heat") else damage_type(english_type(word))
        types += PIERCING if kind == "pi" else [kind] if kind else []
    return tuple(dict.fromkeys(types))


def _values(parts: Iterable[tuple[str, float]]) -> Values:
    total: Counter[str] = Counter()
    for specialization, amount in parts:
        total.update(dict.fromkeys(_types(specialization), int(amount)))
    return {kind: min(limits.AMOUNT, max(0, total[kind])) for kind in ("", *DAMAGE_TYPES)}


def _coverage(features: list[Feature], rows: dict[str, Node]) -> dict[str, Values]:
    """Return what one item adds at each location."""
    parts = defaultdict(list)
    for location, row in rows.items():
        name = row.text("id").lower()
        for feature in (feature for feature in features if feature.covers(name)):
            parts[location].append((feature.row.text("specialization"), feature.amount()))
    return {location: _values(parts[location]) for location in sorted(parts)}


def _layers(like: Armor, shares: dict[str, Values]) -> list[Armor]:
    """Return one layer for each set of locations that have the same DR."""
    groups = defaultdict(set)
    for location, values in shares.items():
        versus = tuple((kind, values[kind]) for kind in DAMAGE_TYPES if values[kind] != values[""])
        if values[""] or versus:
            groups[values[""], versus].add(location)
    return [
        replace(like, covers=frozenset(covers), dr=dr, versus=versus)
        for (dr, versus), covers in groups.items()
    ]
