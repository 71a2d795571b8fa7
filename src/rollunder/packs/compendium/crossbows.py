"""Crossbows: their own ST, the aids that cock them, their short forms and their prices.

A crossbow's name gives its ST and form, as in "Pistol Crossbow, ST 10". With no ST in its name it
is as strong as its user.
"""

import re
from dataclasses import replace
from typing import Final, NamedTuple

from typing_extensions import override

from rollunder.engine.actions.options import READY
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import IN_HAND, LYING
from rollunder.engine.state.weapon import Weapon
from rollunder.model.attack import Attack
from rollunder.model.character import Character
from rollunder.model.damage import thrust
from rollunder.packs.core.hitting.arms import all_zero, by_weapon, named, with_each_attack
from rollunder.packs.core.mounts.riding import anyone_rides


class Aid(NamedTuple):
    """A way to cock one crossbow."""

    name: str
    seconds: int
    cost: int
    pounds: tuple[int, int]
    prone: bool
    mounted: bool


class Form(NamedTuple):
    """A shape of crossbow. The figures start from the Basic Set's: Acc 4, Bulk -6 and 6 lb."""

    adds: int
    acc: int
    bulk: int
    holdout: int
    weight: float


FORMS: Final = {
    "standard": Form(4, 4, -6, 0, 6.0),
    "short": Form(2, 4, -5, 1, 4.5),
    "short-stock": Form(4, 2, -4, 0, 6.0),
    "pistol": Form(2, 2, -3, 0, 4.0),
}
MATERIALS: Final = {"wood": (5, 12, 10), "composite": (25, 15, 10), "steel": (40, 24, 13)}
"""Dollars for each point of ST, the most ST, and the most in a short form."""
LOADING: Final = 2
"""Seconds to draw a bolt and load it, once the bow is cocked: the rest of the Basic Set's 4."""
_STIRRUP: Final = Aid("stirrup", 6, 30, (1, 1), True, False)
_OWNED: Final = {
    "stirrup": "stirrup",
    "goats-foot": "goat's foot",
    "cranequin": "cranequin",
    "windlass": "windlass",
    "no-aid": "hand",
}
"""The tags that say which aids its user has. With none, it has the quickest."""
_RATING: Final = re.compile(r"\bST ?(\d{1,3})\b", re.IGNORECASE)


def _ways(bow_st: int, user_st: int) -> list[tuple[Aid, bool]]:
    """Return every way that will cock a bow, the quickest first, and whether the text lists it."""
    over = bow_st - user_st
    by_hand = over <= 0 and draw_weight(bow_st) <= lifting_capacity(user_st)
    ways = [
        (by_hand, True, Aid("hand", 2, 0, (0, 0), False, False)),
        (over <= 2, True, _STIRRUP),
        (over <= 4, True, Aid("goat's foot", 8, 50, (2, 2), True, True)),
        (over <= 10, over >= 5, Aid("cranequin", 2 * bow_st + 8, 20 * bow_st, (4, 6), True, True)),
        (True, over >= 4, Aid("windlass", 2 * bow_st + 12, 10 * bow_st, (5, 10), True, False)),
    ]
    return [(aid, listed) for able, listed, aid in ways if able]


def aids(bow_st: int, user_st: int) -> list[Aid]:
    """Return the ways in which a user would cock a bow, the quickest first."""
    return [aid for aid, listed in _ways(bow_st, user_st) if listed]


def lifting_capacity(user_st: int) -> int:
    """Return the pounds of a two-handed lift, on the scale that `draw_weight` is written for."""
    return 25 * user_st


def draw_weight(bow_st: int) -> float:
    """Return the pounds that must be lifted to cock a bow by hand."""
    return bow_st * bow_st / 10 * 25


def most_st(material: str, form: str) -> int:
    return MATERIALS[material][1 if form == "standard" else 2]


def materials(bow_st: int, form: str) -> list[str]:
    """Return what a bow can be made of, the cheapest first. Wood cannot be shortened."""
    able = [name for name in MATERIALS if bow_st <= most_st(name, form)]
    return [name for name in able if (name, form) != ("wood", "short")]


def price(bow_st: int, material: str) -> int:
    return MATERIALS[material][0] * bow_st


def bolt_damage(bow_st: int, form: str) -> tuple[int, int]:
    dice, adds = thrust(bow_st)
    return dice, adds + FORMS[form].adds


def ranges(bow_st: int, form: str) -> tuple[int, int]:
    """Return the Basic Set's ranges (B276), which the text leaves alone."""
    return (15 * bow_st, 20 * bow_st) if form == "pistol" else (20 * bow_st, 25 * bow_st)


def _form(attack: Attack) -> str:
    if named(attack.name, "pistol"):
        return "pistol"
    if named(attack.name, "short-stock", "short-stocked"):
        return "short-stock"
    return "short" if named(attack.name, "short", "shortened") else "standard"


def _rating(attack: Attack) -> int:
    found = _RATING.search(attack.name)
    return int(found[1]) if found else 0


def _rated(attack: Attack, bow_st: int) -> Attack:
    """Return a crossbow with the damage and range of its own ST."""
    if attack.damage is None or attack.ranged is None:
        return attack
    dice, adds = bolt_damage(bow_st, _form(attack))
    half, most = ranges(bow_st, _form(attack))
    return replace(
        attack,
        damage=replace(attack.damage, dice=dice, adds=adds, base=""),
        ranged=replace(attack.ranged, half_range=half, max_range=most),
    )


def _is_single_shot(attack: Attack) -> bool:
    return "crossbow" in attack.tags and attack.ranged is not None and attack.ranged.shots == 1


def _bow_st(character: Character, attack: Attack) -> int:
    """Return a crossbow's ST, up to the most that its material and form allow a hand weapon."""
    wood = "wood" if named(attack.name, "wooden") else "steel"
    material = next((name for name in MATERIALS if named(attack.name, name)), wood)
    return min(_rating(attack) or character.st, most_st(material, _form(attack)))


def _aid(character: Character, attack: Attack, mounted: bool = False) -> Aid | None:
    """Return how a single-shot crossbow is cocked; None if it cannot be, or for another attack."""
    if not _is_single_shot(attack):
        return None
    owned = [name for tag, name in _OWNED.items() if tag in attack.tags]
    ways = _ways(_bow_st(character, attack), character.st + character.trait("Lifting ST"))
    usable = ["hand", *owned]
    aids = [aid for aid, _ in ways if aid.mounted or not mounted]
    return next((aid for aid in aids if not owned or aid.name in usable), None)


def _cocked(character: Character, attack: Attack) -> Attack:
    aid, ranged = _aid(character, attack), attack.ranged
    if ranged is None or not _is_single_shot(attack):
        return attack
    ranged = (
        replace(ranged, spare=0) if aid is None else replace(ranged, reload=aid.seconds + LOADING)
    )
    attack = replace(attack, ranged=ranged)
    return _rated(attack, _bow_st(character, attack)) if _rating(attack) else attack


def _needs_footing(character: Character, attack: Attack) -> int:
    aid = _aid(character, attack)
    return int(aid is not None and not aid.prone)


def _in_the_saddle(character: Character, attack: Attack) -> int:
    """Return the seconds of a mounted reload: 0 for another weapon, and -1 if it has no way."""
    aid = _aid(character, attack, mounted=True)
    return aid.seconds + LOADING if aid else -int(_is_single_shot(attack))


class Crossbows(Rule):
    id = "compendium.crossbows"
    summary = (
        "A crossbow has the ST in its name, up to 24. Cocking takes 2 s by hand, if one can lift "
        "its draw, 6 by stirrup, 8 by goat's foot, or 2 x ST + 8 or 12 by winding."
    )
    source = "Compendium, Crossbows"
    tags = ("stirrup", "goats-foot", "cranequin", "windlass", "no-aid")

    @override
    def adapt(self, character: Character) -> Character:
        return with_each_attack(character, _cocked)

    @override
    def prepare(self, fight: Fight) -> None:
        self.by_hand = by_weapon(fight, _needs_footing)
        self.mounted = by_weapon(fight, _in_the_saddle)
        rides = anyone_rides(fight)
        self.idle = all_zero(self.by_hand) and (not rides or all_zero(self.mounted))

    @override
    def bars_weapon(self, fight: Fight, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        stuck = weapon.empty and fight.field.mount_of(fighter) is not None
        return stuck and self.mounted[fighter.profile][weapon.index] < 0

    @override
    def maneuver_chosen(self, fight: Fight, fighter: Fighter) -> None:
        """One who lies takes the stirrup's time. A rider needs a goat's foot or a cranequin."""
        weapon = fighter.weapon
        begins = (
            fighter.maneuver.role == READY
            and weapon.item.place == IN_HAND
            and weapon.item.work == 0
        )
        if begins and fighter.posture == LYING and self.by_hand[fighter.profile][weapon.index] > 0:
            weapon.item.work = _STIRRUP.seconds + LOADING
        elif begins and fight.field.mount_of(fighter) is not None:
            weapon.item.work = max(0, self.mounted[fighter.profile][weapon.index])


def _cut_down(character: Character, attack: Attack) -> Attack:
    if "crossbow" not in attack.tags or attack.ranged is None or _form(attack) == "standard":
        return attack
    form = FORMS[_form(attack)]
    ranged = replace(attack.ranged, acc=form.acc, bulk=form.bulk)
    bow_st = _bow_st(character, attack)
    return _rated(replace(attack, ranged=ranged, weight=form.weight), bow_st)


class ShortCrossbows(Rule):
    id = "compendium.short-crossbows"
    summary = (
        "A crossbow named short, short-stock or pistol trades damage or Acc for Bulk, and has at "
        "most ST 13, or 10 unless steel."
    )
    source = "Compendium, Crossbows"

    @override
    def adapt(self, character: Character) -> Character:
        return with_each_attack(character, _cut_down)
