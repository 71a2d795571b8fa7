"""A sheet's weapons, as attacks, with a note for all that an attack leaves behind."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from rollunder.importers import columns, limits
from rollunder.importers.gcs.calc.load import weight
from rollunder.importers.gcs.effects import NoAttackError, read_effects, remarks_of, unread_of
from rollunder.importers.gcs.follow_ups import Rider, carrier_named, carrying_all, with_riders
from rollunder.importers.gcs.items import described
from rollunder.importers.gcs.languages import stock_limb
from rollunder.importers.gcs.lines import Line
from rollunder.importers.gcs.modifiers import with_modifiers
from rollunder.importers.gcs.node import Node
from rollunder.importers.gcs.throwing import range_by_weight
from rollunder.importers.special import Reading
from rollunder.importers.tags import implied_tags, limb_tag, noted_tags
from rollunder.importers.text import quoted
from rollunder.model import figures
from rollunder.model.attack import Attack, Ranged
from rollunder.model.character import Character
from rollunder.model.errors import InputError
from rollunder.model.special import PLAIN
from rollunder.model.training import with_printed_parry

T = TypeVar("T")

_CONTROL = re.compile(r"\b(?:ctrl|control|cp)\b", re.IGNORECASE)
_GRABS = re.compile(r"\b(?:grapple|grab)\b", re.IGNORECASE)
_MANEUVERS = re.compile(
    r"\b(?:neck snap|wrench limb|arm lock|choke hold|squeeze|bear hug|constriction attack)\b",
    re.IGNORECASE,
)
_LONGEST_USAGE = 30
_LEAST_RANGE = re.compile(r"([\d.,]+)-(?=\d)")


@dataclass(frozen=True)
class Wielder:
    character: Character
    defense_bonus: int
    """Combat Reflexes and DB, which GCS adds to each Parry and the model keeps apart."""


def read_attacks(
    lines: list[Line], wielder: Wielder, casting: int = 0
) -> tuple[list[Attack], list[str]]:
    """Return an item's attacks, and notes on all that they lack. `casting` is a spell's level."""
    attacks, notes = [], []
    for line, riders in with_riders(lines):
        weapon = _Weapon(line, wielder)
        if (not weapon.damage_text and line.block) or weapon.is_a_maneuver():
            continue
        try:
            attacks.append(weapon.attack(casting, riders))
        except NoAttackError as reason:
            weapon.notes[:] = [f"left out, since {reason}"]
        notes += [f"{weapon.label}: {note}" for note in weapon.notes]
    return attacks, notes


def skills_named(row: Node) -> list[tuple[str, int]]:
    """Return the skills that a weapon may use, and "DX", each with its modifier."""
    found = []
    for default in row.rows("defaults"):
        name, specialty = default.text("name"), default.text("specialization")
        kind = default.text("type").lower()
        if kind == "dx":
            found.append(("DX", default.whole("modifier")))
        elif kind == "skill" and name and not name.endswith("!"):
            name = f"{name} ({specialty})" if specialty else name
            found.append((name[: limits.TEXT], default.whole("modifier")))
    return found


def tags_in_notes(line: Line) -> frozenset[str]:
    """Return the tags for a fuse or a Malf in the notes of a ranged weapon or its modifiers."""
    said = (line.item.notes, line.row.text("usage_notes"), *map(described, line.item.modifiers))
    return noted_tags("; ".join(said))


def split_range(text: str) -> tuple[str, int]:
    """Take the least range out of "100/10-500" or "100/500 (min 10)"."""
    text, _, minimum = text.partition("(")
    if found := _LEAST_RANGE.search(text):
        text, minimum = _LEAST_RANGE.sub("", text), found[1].replace(",", "")
    return text, _small_number(minimum, limits.YARDS) if minimum else 0


class _Weapon:
    """One row of a weapon table while it is being read."""

    def __init__(self, line: Line, wielder: Wielder) -> None:
        self.line, self.item, self.wielder = line, line.item, wielder
        self.notes: list[str] = []
        self.held = self.item.section == "equipment"
        self.is_ranged = line.weapon.is_ranged
        self.name, self.usage = self.item.name, line.weapon.usage
        if len(self.usage) > _LONGEST_USAGE:
            self.notes.append(f"ignores {quoted(self.usage)}")
            self.usage = ""
        self.stock_limb = "" if self.held else stock_limb(line.row, self.item.row)
        if self.usage and (
            self.stock_limb or self.name.lower() in ("natural attacks", self.usage.lower())
        ):
            self.name, self.usage = self.usage, ""
        self.label = f"{self.name} ({self.usage})" if self.usage else self.name
        self.damage_text = line["damage"]
        self.rolls = bool(re.match(r"\d", self.damage_text)) and not _CONTROL.search(
            self.damage_text
        )

    def is_a_maneuver(self) -> bool:
        """Tell a line with no damage that only retells what the rules let its owner do."""
        said = f"{self.item.name} {self.line.weapon.usage}"
        return not (self.rolls or self.held or self.is_ranged) and bool(_MANEUVERS.search(said))

    def attack(self, casting: int, riders: list[Rider]) -> Attack:
        strength = self._column("strength", columns.parse_strength, "")
        limb = "" if self.is_ranged else limb_tag(self.usage)
        if not (limb or self.held or self.is_ranged):
            limb = limb_tag(self.name) or self.stock_limb
        if not (self.rolls or self.held or self.is_ranged) and _GRABS.search(self.label):
            limb = "grapple"
        reading = Reading(None, PLAIN, ())
        if self.rolls or (limb != "grapple" and (self.damage_text or limb != "slam")):
            reading = read_effects(self.line, self.damage_text, casting, self.notes)
            reading = carrying_all(reading, riders)
            limb = "" if limb in ("grapple", "slam") else limb
        attack = Attack(
            name=self.name,
            level=self._level(),
            damage=reading.damage,
            usage=self.usage,
            skill=self._skill(),
            hands=strength.hands if self.held and limb not in ("kick", "bite") else 0,
            min_st=strength.least,
            st_penalty=self.line.weapon.st_penalty,
            weight=weight(self.item, self.line.weapon.sheet.attributes) if self.held else 0.0,
            special=reading.special,
            tags=strength.tags | {limb} - {""},
        )
        attack = self._ranged(attack) if self.is_ranged else self._melee(attack)
        remarks = remarks_of(self.item, self.line)
        attack = with_modifiers(attack, remarks, self.wielder.character)
        if unread := unread_of(remarks, reading, attack, self.wielder.character):
            self.notes.append(f"ignores {'; '.join(unread)}")
        return replace(attack, tags=implied_tags(attack))

    def _column(self, column: str, parse: Callable[[str], T], default: str) -> T:
        text = self.line[column]
        try:
            return parse(text or default)
        except InputError:
            self.notes.append(f"cannot read its {column.replace('_', ' ')} {quoted(text)}")
            return parse(default)

    def _level(self) -> int:
        if self.line.level > 0 or carrier_named(self.item) is not None:
            return self.line.level
        character = self.wielder.character
        if own := character.skill(self.name) or character.skill(self.item.name):
            return own
        if self.held or not self.is_ranged:
            raise NoAttackError("the sheet gives it no skill level")
        level = character.skill("Innate Attack", default=character.dx)
        self.notes.append(f"the sheet gives it no skill level, so it attacks at {level}")
        return level

    def _skill(self) -> str:
        """Return the weapon's own skill: of those with the least penalty, the best known."""
        options = []
        character = self.wielder.character
        for name, modifier in skills_named(self.line.row):
            level = character.dx if name == "DX" else character.skill(name)
            # An unarmed blow has no skill of its own: the one that gives the best level counts.
            rank = level + modifier if not (self.held or self.is_ranged) else modifier
            options.append((rank, name != "DX" and level > 0, name != "DX", level, name))
        return max(options)[-1] if options else ""

    def _melee(self, attack: Attack) -> Attack:
        reach = self._column("reach", columns.parse_reach, "C")
        tags = attack.tags | self._column("reach", columns.reach_tags, "C")
        attack = replace(attack, reach=reach, tags=tags)
        column = self._column("parry", columns.parse_parry, "no")
        if column is None:
            return attack
        parry = column.value - self.wielder.defense_bonus
        if not column.value:  # The sheet names no skill to parry with.
            parry = figures.parry(attack.level) if attack.level else 0
        attack = replace(attack, tags=attack.tags | column.tags)
        return with_printed_parry(self.wielder.character, attack, parry if parry > 0 else None)

    def _ranged(self, attack: Attack) -> Attack:
        least, half, most = 0, 0, range_by_weight(self.line, self.wielder.character)
        shots = (
            columns.parse_shots("T") if most else self._column("shots", columns.parse_shots, "0")
        )
        if not (most or self.line["range"] or "innate attack" in self.item.name.lower()):
            self.notes.append(f"the sheet gives it no range, so it has {columns.USUAL_RANGE}")
        if not most:
            least, half, most = self._column("range", self._range, columns.USUAL_RANGE)
        acc, scope = self._column("accuracy", columns.parse_accuracy, "0")
        # Of two fire modes, "3/9", the first is taken.
        rof, pellets = self._column("rate_of_fire", lambda t: columns.parse_rof(_first(t)), "1")
        ranged = Ranged(
            max_range=most,
            half_range=half,
            min_range=least,
            acc=acc,
            scope=scope,
            rof=rof,
            pellets=pellets,
            shots=shots.shots,
            reload=shots.reload,
            reload_each=shots.reload_each,
            rcl=self._column("recoil", columns.parse_recoil, "1"),
            bulk=-self._column("bulk", _small_number, "0"),
        )
        attack = replace(attack, tags=attack.tags | tags_in_notes(self.line))
        if not shots.thrown:
            return replace(attack, ranged=ranged)
        spare = min(limits.AMOUNT, self.item.quantity - 1) if self.held else None
        return replace(attack, ranged=replace(ranged, spare=spare), tags=attack.tags | {"thrown"})

    def _range(self, text: str) -> tuple[int, int, int]:
        """Return the least, half-damage and greatest ranges."""
        text, least = split_range(text)
        half, most = columns.parse_range(text, self.wielder.character.st)
        return min(most, least), half, most


def _first(text: str) -> str:
    return text.partition("/")[0]


def _small_number(text: str, most: int = limits.LEVEL) -> int:
    """Read the first number of a figure such as "-4*" or "1/4", without its sign."""
    digits = re.search(r"\d+", text[: limits.TEXT])
    if digits is None or int(digits[0]) > most:
        raise InputError("not a number")
    return int(digits[0])
