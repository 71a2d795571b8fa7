"""The many spellings of a trait, brought to the one that rules look up."""

import re
from collections.abc import Iterable

from rollunder.importers import limits
from rollunder.importers.dr_modifiers import KNOWN
from rollunder.importers.text import clean, plain
from rollunder.importers.varieties import with_figures
from rollunder.model.character import Trait
from rollunder.model.names import key

_TOLERANCES = (
    "Unliving", "Homogenous", "Diffuse",
    "No Brain", "No Vitals", "No Eyes", "No Head", "No Neck", "No Blood",
)  # fmt: skip
_VARIETIES = {
    "Injury Tolerance": _TOLERANCES,
    "No Legs": ("Aerial", "Semi-Aquatic", "Aquatic", "Slithers", "Rolls", "Bounces", "Sessile",
                "Tracked", "Wheeled", "Portable"),
    "Fragile": ("Unnatural", "Brittle", "Combustible", "Explosive", "Flammable"),
}  # fmt: skip
_PLAIN = (
    "Combat Reflexes", "High Pain Threshold", "Low Pain Threshold", "Extra Attack",
    "Weapon Master", "Trained by a Master", "Ambidexterity", "Hard to Kill", "Hard to Subdue",
    "Fit", "Very Fit", "Fearlessness", "Fearfulness", "Unfazeable", "Night Vision", "Dark Vision",
    "Infravision", "Blindness", "Acute Vision", "Telescopic Vision", "Peripheral Vision",
    "360 Vision", "Perfect Balance", "Infectious Attack", "Zombified", "Horizontal",
    "Semi-Upright", "No Manipulators", "No Fine Manipulators", "Flight", "Gunslinger",
    "Born Biter", "Constriction Attack", "Supernatural Durability", "Hyperspectral Vision",
    "One Eye", "No Depth Perception", "Magery", "Air Move", "Easy to Kill", "Unfit", "Very Unfit",
    "Extra Head", "Nictitating Membrane", "Arm ST", "Catfall", "Swarm", "Electrical",
    "Invisibility",
)  # fmt: skip
_FIGURED = (
    "Berserk", "Regeneration", "Unkillable", "Vulnerability",
    "Immunity to Poison", "Resistant to Poison", "Insubstantiality", "Leech", "Vampiric Bite",
)  # fmt: skip
# With a variety, these are narrower than the plain trait: "Striking ST (Bite)".
FIGURE_TRAITS = (
    "Enhanced Dodge", "Enhanced Parry", "Enhanced Block", "Striking ST", "Lifting ST",
    "Damage Resistance",
)  # fmt: skip
_NAMES = (
    {key(name): name for name in (*_PLAIN, *_VARIETIES)}
    | {key(name): f"Injury Tolerance ({name})" for name in _TOLERANCES}
    | {key(name): f"Fragile ({name})" for name in _VARIETIES["Fragile"]}
    | {
        "homogeneous": "Injury Tolerance (Homogenous)",
        "360°-vision": "360 Vision",
        "360º-vision": "360 Vision",
        "360-degree-vision": "360 Vision",
        "ambidextrous": "Ambidexterity",
        "blind": "Blindness",
        "unfazable": "Unfazeable",
        "invisible": "Invisibility",
        "extra-heads": "Extra Head",
        "extra-attacks": "Extra Attack",
        "nightvision": "Night Vision",
        "darkvision": "Dark Vision",
    }
)
_EXACT = {key(name): name for name in FIGURE_TRAITS} | {
    "enhanced-parry-(all)": "Enhanced Parry",
    "enhanced-parry-(all-parries)": "Enhanced Parry",
    "acute-sense-(vision)": "Acute Vision",
    "acute-senses-(vision)": "Acute Vision",
    "fit,-very": "Very Fit",
}
# The parts of the body-shape meta-traits (B263) that bear on a fight.
_META_TRAITS = {
    "quadruped": ("Horizontal", "No Fine Manipulators"),
    "ichthyoid": ("No Legs (Aquatic)", "No Manipulators"),
    "vermiform": ("No Legs (Slithers)", "No Manipulators"),
}
_LEVEL = re.compile(r"(.+?) \+?(\d+)( ?\(.*\))?")
_REDUCTION = re.compile(r"(?:damage|injury) reduction", re.IGNORECASE)
_HIDE = re.compile(
    r"(?:(?P<before>hardened|(?:semi.)?ablative|flexible) )?(?:dr|damage[ _-]resistance(?: dr)?)"
    r"(?::? \(?(?P<level>\d{1,6})(?:\)$)?)?(?P<star>\*)?"
    r"(?: ?\((?P<within>.*)\)|[,;:] ?(?P<after>.*))?",
    re.IGNORECASE,
)
_POINTS = re.compile(r" ?\[-?\d+\]$")
_HEAD = re.compile(r"([^(,:;]*)(.*)")


def read_trait(text: str, level: int | None = None, details: Iterable[str] = ()) -> list[Trait]:
    """Return the traits that a line such as "Night Vision 3" stands for.

    `details` are a sheet's modifiers and notes, which may name the variety. A variety that
    rules do not know stays as a trait of its own beside the plain one, so that it can be reported.
    """
    name = clean(text)
    numbered = _LEVEL.fullmatch(name)
    if level is None and numbered:
        name, level = numbered[1] + (numbered[3] or ""), int(numbered[2])
    level = 1 if level is None else level
    limits.within(level, 0, limits.AMOUNT, "a trait's level")
    details = [clean(plain(detail[: limits.TEXT])) for detail in details]
    if hide := _HIDE.fullmatch(_POINTS.sub("", name)):
        return [_hide(hide, level, details)]
    if key(name) in _EXACT:
        return [Trait(_EXACT[key(name)], level)]
    meta = _META_TRAITS.get(key(name).removeprefix("meta-trait:-"))
    if meta:
        return [Trait(name, counted=True), *map(Trait, meta)]
    head, variety = _HEAD.findall(name)[0]
    known = _NAMES.get(key(head))
    if known == "Injury Tolerance" and any(map(_REDUCTION.search, [variety, *details])):
        others = _varieties(known, "", [variety, *details])
        words = [*re.split(r"[;()]", plain(variety)), *details]
        return [*(with_figures("Damage Reduction", level, words) or ()), *others]
    if figured := with_figures(plain(name), level, details):
        return figured
    if known is None:
        return [Trait(name, level)]
    if known in _VARIETIES:
        return _varieties(known, variety, details) or [Trait(name, level)]
    return [Trait(known, level), *([Trait(name, level)] if variety else [])]


def _hide(found: re.Match[str], level: int, details: list[str]) -> Trait:
    """Return Damage Resistance with its modifiers as its variety."""
    level = int(found["level"] or level)
    limits.within(level, 0, limits.AMOUNT, "a trait's level")
    given = [found["star"] and "Flexible", *found.group("before", "within", "after")]
    given += filter(KNOWN.search, details)
    variety = "; ".join(dict.fromkeys(filter(None, given)))[:150]
    return Trait(f"Damage Resistance ({variety})" if variety else "Damage Resistance", level)


def changes_figures(name: str) -> bool:
    """Tell whether a trait goes whole into the figures of a fighter who is given it."""
    return name in FIGURE_TRAITS or name.startswith("Damage Resistance (")


def _varieties(family: str, variety: str, details: Iterable[str]) -> list[Trait]:
    known = {key(name): name for name in _VARIETIES[family]}
    if family == "Injury Tolerance":
        known["homogeneous"] = "Homogenous"
    traits = [Trait(f"{family} ({known.get(key(part), part)})") for part in _parts(variety)]
    named = [key(part) for detail in details for part in _parts(detail)]
    return traits + [Trait(f"{family} ({known[part]})") for part in named if part in known]


def _parts(text: str) -> list[str]:
    parts = (part.strip() for part in re.split(r"[(),;:.&\n]| and ", text))
    return [part for part in parts if part]


def has_own_rule(name: str) -> bool:
    """Tell whether a trait does more in a fight than a sheet's figures can hold."""
    return name.partition(" (")[0] in (*_PLAIN, *_VARIETIES, *_FIGURED)


def merged(traits: Iterable[Trait]) -> tuple[Trait, ...]:
    """Drop the repeats of a trait that has no levels, which `Character.trait` would add up."""
    levelled = ("Extra Attack", "Hard to Kill", "Hard to Subdue", "Fearlessness", "Fearfulness",
                "Night Vision", "Acute Vision", "Telescopic Vision", "Easy to Kill")  # fmt: skip
    kept: list[Trait] = []
    seen: set[Trait] = set()
    for trait in traits:
        if (
            trait not in seen
            or trait.name in levelled
            or changes_figures(trait.name)
            or trait.level != 1
        ):
            kept.append(trait)
        seen.add(trait)
    return tuple(kept)
