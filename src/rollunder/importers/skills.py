"""Combat skills: which one an attack uses, and its level for someone who never learned it."""

from rollunder.model.character import Character
from rollunder.model.names import family, key

# Skill -> (default from DX, defaults from other skills) (B182-226).
_MELEE: dict[str, tuple[int, dict[str, int]]] = {
    "Axe/Mace": (-5, {"Two-Handed Axe/Mace": -3, "Flail": -4}),
    "Broadsword": (-5, {"Shortsword": -2, "Rapier": -4, "Saber": -4, "Two-Handed Sword": -4}),
    "Flail": (-6, {"Two-Handed Flail": -3, "Axe/Mace": -4}),
    "Knife": (-4, {"Shortsword": -3, "Main-Gauche": -3}),
    "Lance": (-5, {"Spear": -3}),
    "Main-Gauche": (-5, {"Rapier": -3, "Saber": -3, "Smallsword": -3, "Knife": -4}),
    "Polearm": (-5, {"Spear": -4, "Staff": -4, "Two-Handed Axe/Mace": -4}),
    "Rapier": (-5, {"Saber": -3, "Smallsword": -3, "Broadsword": -4}),
    "Saber": (-5, {"Rapier": -3, "Smallsword": -3, "Broadsword": -4, "Shortsword": -4}),
    "Shortsword": (-5, {"Broadsword": -2, "Knife": -4, "Saber": -4, "Smallsword": -4}),
    "Smallsword": (-5, {"Rapier": -3, "Saber": -3, "Shortsword": -4}),
    "Spear": (-5, {"Staff": -2, "Polearm": -4}),
    "Staff": (-5, {"Spear": -2, "Polearm": -4}),
    "Two-Handed Axe/Mace": (-5, {"Axe/Mace": -3, "Polearm": -4}),
    "Two-Handed Flail": (-6, {"Flail": -3, "Two-Handed Axe/Mace": -4}),
    "Two-Handed Sword": (-5, {"Broadsword": -4}),
    "Whip": (-5, {}),
}
_GUNS = {f"Guns ({kind})": -2 for kind in ("Pistol", "Rifle", "Shotgun", "Submachine Gun")}
_DEFAULTS = {name: (dx, others | {"Melee Weapon": 0}) for name, (dx, others) in _MELEE.items()} | {
    "Beam Weapons": (-4, {}),
    "Blowpipe": (-6, {}),
    "Bow": (-5, {}),
    "Crossbow": (-4, {}),
    "Gunner": (-4, {}),
    "Guns": (-4, _GUNS),
    "Innate Attack": (-4, {}),
    "Shield": (-4, {}),
    "Sling": (-6, {}),
    "Throwing": (-3, {}),
    "Thrown Weapon": (-4, {}),
}
_BY_KEY = {key(name): defaults for name, defaults in _DEFAULTS.items()}
COMBAT_SKILLS = tuple(_DEFAULTS)
_WEAPON_SKILLS = _BY_KEY.keys() - {"innate attack", "shield", "throwing"}


def idle_weapon_skill(character: Character) -> str:
    """Return the best weapon skill of a fighter who holds no weapon at all; otherwise ""."""
    if any(attack.hands or attack.ranged for attack in character.attacks):
        return ""
    levels = {name: level for name, level in character.skills if family(name) in _WEAPON_SKILLS}
    return max(levels, key=levels.__getitem__, default="")


def skill_level(character: Character, skill: str) -> int | None:
    """Return the level of a skill or its best default; None if it is unknown and has no default.

    A skill listed without a specialty, such as "Guns", covers all of its specialties.
    """
    if key(skill) in ("st", "dx", "iq", "ht", "will", "per"):
        return int(getattr(character, key(skill)))
    listed = {key(name): level for name, level in character.skills}
    known = character.skill(skill) or listed.get(family(skill))
    if known or family(skill) not in _BY_KEY:
        return known
    from_dx, others = _BY_KEY[family(skill)]
    levels = [listed[key(name)] + gap for name, gap in others.items() if key(name) in listed]
    return max([character.dx + from_dx, *levels])


def points_for(steps: int) -> int:
    """Return the fewest points that buy a skill so many levels past what 1 point does (B170)."""
    return steps + 1 if steps < 2 else 4 * (steps - 1)


_BASED_ON = {
    "DX": (
        *_DEFAULTS, "Acrobatics", "Aerobatics", "Aquabatics", "Bicycling", "Boating",
        "Bolas", "Boxing", "Brawling", "Climbing", "Cloak", "Dancing", "Driving", "Escape",
        "Fast-Draw", "Filch", "Forced Entry", "Free Fall", "Garrote", "Judo", "Jumping", "Karate",
        "Knot-Tying", "Kusari", "Lasso", "Light Walk", "Net", "Pickpocket", "Piloting", "Riding",
        "Sleight of Hand", "Sports", "Stealth", "Sumo Wrestling", "Throwing Art", "Wrestling",
    ),
    "HT": (
        "Breath Control", "Carousing", "Flight", "Hiking", "Kiai", "Lifting", "Running",
        "Sex Appeal", "Singing", "Skating", "Skiing", "Swimming",
    ),
    "Will": (
        "Autohypnosis", "Dreaming", "Exorcism", "Intimidation", "Meditation", "Mental Strength",
        "Mind Block", "Power Blow",
    ),
    "Per": (
        "Blind Fighting", "Body Language", "Detect Lies", "Esoteric Medicine", "Fishing",
        "Lip Reading", "Observation", "Scrounging", "Search", "Survival", "Tracking",
        "Urban Survival",
    ),
}  # fmt: skip
_ATTRIBUTE = {family(skill): name for name, skills in _BASED_ON.items() for skill in skills}


def attribute_of(skill: str) -> str:
    """Name the attribute behind a skill, which says what modifies it. Most are IQ's (B301-304)."""
    return _ATTRIBUTE.get(family(skill), "IQ")
