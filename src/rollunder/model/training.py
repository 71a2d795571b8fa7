"""What skills and traits make of an attack: one calculation, whatever file it came from."""

from dataclasses import replace

from rollunder.model import figures
from rollunder.model.attack import Attack
from rollunder.model.character import Character
from rollunder.model.damage import shifted, swing, thrust
from rollunder.model.encumbrance import burden_on, hinders
from rollunder.model.names import family, key

GRAPPLING = ("Wrestling", "Judo", "Sumo Wrestling")
UNARMED_SKILLS = {
    "kick": ("Karate", "Brawling"),
    "punch": ("Karate", "Boxing", "Brawling"),
    "bite": ("Brawling",),
    "grapple": GRAPPLING,
}
"""The skills that may stand in for DX, by the attack's tag."""
_BARE_PARRIES = ("Karate", "Judo", "Boxing", "Brawling", "Wrestling", "Sumo Wrestling")
"""Of two that give the same Parry, the earlier has the fewer drawbacks."""


def has_hands(character: Character) -> bool:
    return character.body.has("arm") and not character.trait("No Manipulators")


def is_beast(character: Character) -> bool:
    """Say whether it has natural weapons. A beast's sheet lists all that it does."""
    natural = (each for each in character.attacks if each.hands == 0 and each.ranged is None)
    return any(each.damage and not each.tags & {"punch", "kick"} for each in natural)


def has_unlisted_punch(character: Character) -> bool:
    listed = any("punch" in each.tags for each in character.attacks)
    return has_hands(character) and not listed and not is_beast(character)


def applies_to(variety: str, attack: Attack) -> bool:
    """Say whether the variety of a trait, such as "Bite" or "Bare Hands", names an attack."""
    hands = ["bare-hands", "unarmed"] if "punch" in attack.tags else []
    names = (attack.name, attack.skill, attack.parry_skill, *attack.tags, *hands)
    return any(name and f"-{key(name)}-" in f"-{key(variety)}-" for name in names)


def _level_with(character: Character, trait: str, attack: Attack) -> int:
    """Return the levels of a trait that were bought for one attack: Enhanced Parry (Staff)."""
    return sum(level for name, level in character.varieties(trait) if applies_to(name, attack))


# Strength


def extra_st(character: Character, attack: Attack) -> int:
    """Return what traits add to ST with a weapon: Striking ST, or for a gun Lifting ST (B270)."""
    trait = "Striking ST" if attack.muscle_powered else "Lifting ST"
    return character.trait(trait) + _level_with(character, trait, attack)


def striker(character: Character, attack: Attack) -> Character:
    """Return the fighter with the thrust and swing that it has for one attack."""
    usual = character.st + character.trait("Striking ST")
    arms = character.trait("Arm ST") if attack.hands or "punch" in attack.tags else 0
    own = attack.usable_st(usual + arms + _level_with(character, "Striking ST", attack))
    if own == usual:
        return character
    return replace(
        character,
        thrust=shifted(character.thrust, thrust, usual, own),
        swing=shifted(character.swing, swing, usual, own),
    )


# Damage


def mastery_bonus(character: Character, attack: Attack) -> int:
    """Return what Weapon Master adds to ST-based damage: 1 a die at DX+1, 2 at DX+2 (B99)."""
    if attack.damage is None or not attack.damage.base or not character.masters(attack):
        return 0
    strong = striker(character, attack)
    dice = (strong.thrust if attack.damage.base == "thr" else strong.swing)[0]
    level = character.skill(attack.skill) or attack.level
    return dice * max(0, min(2, level - character.dx))


def _per_die(character: Character, skill: str) -> int:
    above = character.skill(skill, default=-99) + burden_on(character, skill) - character.dx
    steps = {"brawling": min(1, above - 1), "boxing": min(2, above), "karate": min(2, above + 1)}
    return max(0, steps.get(family(skill), 0))


def best_unarmed(character: Character, tag: str) -> tuple[str, int]:
    """Return the skill and level for a punch, kick, bite or grapple, before a kick's -2."""
    options = [*((n, character.skill(n)) for n in UNARMED_SKILLS[tag]), ("DX", character.dx)]
    return max(options, key=lambda option: (option[1], _per_die(character, option[0])))


def unarmed_bonus(character: Character, attack: Attack) -> int:
    """Return what its skill adds to each die of a punch, kick or bite (B182, B203)."""
    tag = next((tag for tag in UNARMED_SKILLS if tag in attack.tags), None)
    if tag is None:
        return 0
    named = family(attack.skill) in ("dx", *map(key, UNARMED_SKILLS[tag]))
    return _per_die(character, family(attack.skill) if named else best_unarmed(character, tag)[0])


# Parry


def parry_for(character: Character, attack: Attack, unhindered: int | None = None) -> int:
    """Return an attack's Parry, before its weapon's modifier and Combat Reflexes.

    Encumbrance comes off whole, after halving (B203, B208). `unhindered` is its level before
    that, where the fighter's skills do not tell.
    """
    skill = attack.parry_skill or attack.skill
    level = character.skill(skill) if attack.parry_skill else attack.level
    burden = character.encumbrance if hinders(skill, attack) else 0
    if unhindered is None:
        full = character.skill(skill) + burden_on(character, skill)
        unhindered = level + max(0, min(burden, full - level))
    enhanced = character.trait("Enhanced Parry") + _level_with(character, "Enhanced Parry", attack)
    return figures.parry(unhindered) - burden + enhanced


def with_bare_parry(character: Character, attack: Attack) -> Attack:
    """Return a bare-handed attack with the best Parry of its own and the unarmed skills'."""
    options = []
    for name in _BARE_PARRIES:
        if family(name) == family(attack.skill):
            options.append(replace(attack, parry_skill=""))
        elif character.skill(name):
            options.append(replace(attack, parry_skill=name))
    own = replace(attack, parry_skill="")
    if own not in options:
        options.insert(sum(hinders(each.parry_skill) for each in options), own)
    best = max(options, key=lambda each: parry_for(character, each))
    return replace(best, parry=max(1, parry_for(character, best)))


def with_printed_parry(character: Character, attack: Attack, parry: int | None) -> Attack:
    """Give an attack a Parry that its source prints. A punch's may come from another skill."""
    if parry is not None and "punch" in attack.tags:
        trained = with_bare_parry(character, attack)
        if (trained.parry or 0) <= parry:
            attack = trained
    return replace(attack, parry=parry)
