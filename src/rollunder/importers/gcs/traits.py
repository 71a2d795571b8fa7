"""A sheet's traits, and whether the figures already hold all that each one does."""

import re
from dataclasses import replace

from rollunder.importers.dr_modifiers import types_named
from rollunder.importers.gcs.items import IN_A_FIGHT, Item, described
from rollunder.importers.gcs.modifiers import POWER_SOURCE
from rollunder.importers.traits import has_own_rule, read_trait
from rollunder.model.character import Trait

_HARMLESS_MODIFIER = re.compile(
    r"tough skin|flexible|can.?t wear|cannot wear|size|no fine manip|includes|hardened|ablative"
    r"|directional|partial|force field|special (?:enhancements|limitations)|^limited|^bane"
    r"|one attack only|pricing|^alternate form$|^skull (?:has|doesn)|" + POWER_SOURCE,
    re.IGNORECASE,
)
_IN_THE_FIGURES = {"dr_bonus", "weapon_parry_bonus", "weapon_block_bonus"}
_LIMIT = re.compile(r"(limited|bane)(?: defenses?)?[ ,:(]+(.*)", re.IGNORECASE)
_BRACKETS = re.compile(r"[();]|(?:very )?common|occasional|\brare\b", re.IGNORECASE)
_TERROR_POINTS = 30
_STAYS_SO = re.compile(r"affects? substantial|(?:always|usually) on", re.IGNORECASE)
_TRAILING_LEVEL = re.compile(r"\D \+?\d\d?(?: ?\(.*\))?$")


def read_traits(item: Item) -> list[Trait]:
    """Return the traits that one row stands for. None is marked as counted for its figures."""
    level: int | None = max(0, int(item.levels))
    if not (item.row.flag("can_level") or level):
        level = None if _TRAILING_LEVEL.search(item.name) else 1
    details = [*map(described, item.modifiers), item.notes]
    if item.row.flag("cr"):
        details.append(f"CR {item.row.aside('cr'):g}")
    if _gives_dr(item):  # What else modifies DR is in its layers.
        limited = limited_name(item)
        return [Trait(limited, level or 1)] if limited else read_trait(item.name, level)
    if item.name.lower() == "terror" and item.row.aside("base_points") >= _TERROR_POINTS:
        level = int(item.levels) + 1  # The first level is in the base cost.
    traits = read_trait(item.name, level, details)
    if item.name.lower().startswith("enhanced move") and item.levels > 1 and item.levels % 1:
        return [*traits, *read_trait(item.name, 0)]
    if item.name.lower() == "insubstantiality" and not _STAYS_SO.search("; ".join(details)):
        return [Trait("Insubstantiality (Switchable)")]  # It must be solid to fight.
    return traits


def limited_name(item: Item) -> str:
    """Return the name that rules know a trait by, if its DR has a limit or a bane; else ""."""
    if item.section != "traits" or not _gives_dr(item):
        return ""
    for said in (*map(described, item.modifiers), item.name.partition("(")[2]):
        if (found := _LIMIT.match(said)) and (source := _BRACKETS.sub("", found[2]).strip()):
            return f"Damage Resistance ({found[1].title()}, {source[:60]})"
    kinds = {each.row.text("specialization").lower() for each in item.features}
    if kinds and not kinds & {"", "all"} and any(types_named(each)[1] for each in kinds):
        return f"Damage Resistance (Limited, {', '.join(sorted(kinds))[:60]})"
    return ""


def is_outer_hide(item: Item) -> bool:
    """Tell ablative DR that a sheet leaves out of its totals, since it does not last."""
    ablative = any("ablative" in each.text("name").lower() for each in item.modifiers)
    return _gives_dr(item) and ablative and not item.features and not limited_name(item)


def _gives_dr(item: Item) -> bool:
    return item.name.lower().startswith("damage resistance")


def counted(traits: list[Trait], item: Item, notes: list[str]) -> list[Trait]:
    """Mark a row's traits as counted if its effects are all in the figures and attacks."""
    if any(has_own_rule(trait.name) for trait in traits):
        return traits
    # Whatever an attack lacks has a note of its own.
    whole = item.row.flag("weapons") or _only_figures(item, notes)
    return [replace(trait, counted=trait.counted or whole) for trait in traits]


def _only_figures(item: Item, notes: list[str]) -> bool:
    kinds = {feature.kind for feature in item.features}
    attributes = {feature.attribute for feature in item.features} - {""}
    bond = item.name.lower().startswith("weapon bond")
    talent = "skill_bonus" in kinds and (bond or "talent" in item.tags)
    if limited_name(item) or is_outer_hide(item):
        kinds.add("dr_bonus")
    if item.name.lower().startswith("striking st") and item.modifiers:
        return True  # It is for some blows alone, whose printed damage stands.
    if not (talent or attributes or kinds & _IN_THE_FIGURES):
        return False
    if not _gives_dr(item) and ("conditional_modifier" in kinds or attributes - IN_A_FIGHT):
        return False
    ignored = [
        modifier.text("name")
        for modifier in item.modifiers
        if not modifier.flag("features") and not _HARMLESS_MODIFIER.search(modifier.text("name"))
    ]
    if ignored and "dr_bonus" in kinds:
        notes.append(f"{item.name}: ignores {'; '.join(ignored)}")
    return not ignored or "dr_bonus" in kinds
