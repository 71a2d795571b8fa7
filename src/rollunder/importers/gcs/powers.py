"""Traits that harm in some other way than a blow or a shot, or that have no weapon line."""

import re
from dataclasses import dataclass, field, replace

from rollunder.importers import columns, limits
from rollunder.importers.damage import damage_type
from rollunder.importers.gcs.effects import remarks_of, unread_of
from rollunder.importers.gcs.follow_ups import carrier_named
from rollunder.importers.gcs.items import Item
from rollunder.importers.gcs.lines import Line
from rollunder.importers.gcs.modifiers import Remarks, read_modified, with_modifiers
from rollunder.importers.special import Reading, condition, read_special
from rollunder.model.ability import Ability
from rollunder.model.attack import Attack, Ranged
from rollunder.model.character import Character
from rollunder.model.damage import IGNORES_DR
from rollunder.model.errors import InputError

_ROLLED = re.compile(r"\d+(?:d(?:[+-]\d+)?)?(?:\(\d+\))? [a-z]")
_DICE = re.compile(r"\b(\d{1,2}d(?:[+-]\d)?)|\b(\d{1,2}) points?\b")
_HARMFUL = re.compile(
    r"^(?:innate|burning|corrosion|crushing|cutting|fatigue|impaling|piercing|toxic) attack"
)
_RADIUS = re.compile(r"\b(?:within )?(one|two|three|four|five|\d{1,2})[ -](?:yard|yd|hex)")
_NUMBERS = ("one", "two", "three", "four", "five")
_MANNER = re.compile(
    r"^(?:\w+; )?(?:aura|emanation|malediction|melee attack|follow.?up|area effect|affliction"
    r"|takes extra time|reduced (?:max )?range|accessibility, (?:only on sapient|not on))",
    re.IGNORECASE,
)
_ON_CONTACT = re.compile(r"^anyone\b[^.]{0,60}\b(?:pinned|grappled|touch)", re.MULTILINE)
_SIGHT = 100
_USUAL_MARGIN = 3


@dataclass
class Powers:
    """What one trait comes to."""

    attacks: list[Attack] = field(default_factory=list)
    abilities: list[Ability] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    """Those that are plain attacks, and are still to be read."""


class _Power:
    """One line of a trait, or a trait that has none."""

    def __init__(self, item: Item, line: Line | None, owner: Character) -> None:
        self.item, self.line, self.owner = item, line, owner
        self.remarks: Remarks = remarks_of(item, line)
        self.usage = line.weapon.usage[:30] if line else ""
        generic = re.match(r"natural attacks|innate attack|affliction|binding", item.name.lower())
        self.name = self.usage if generic and self.usage else item.name
        self.title = f"{item.name} {self.usage}".lower()
        self.modifiers = "\n".join(each for each, is_one in self.remarks.items() if is_one).lower()
        self.said = "\n".join([self.title, *self.remarks]).lower()
        self.level = max(1, int(item.levels))
        self.written = line["damage"] if line and _ROLLED.match(line["damage"]) else ""

    def has(self, modifier: str) -> re.Match[str] | None:
        return re.search(rf"^(?:\w+; )?{modifier}", self.modifiers, re.MULTILINE)

    @property
    def binds(self) -> bool:
        named = self.title.startswith("binding") or re.search(r"\bwebs?\b", self.title)
        return bool((named and self.item.levels >= 1) or self.has("engulfing")) and not self.written

    def _binding(self) -> int:
        """A body with no level of Binding holds with its own ST, and what its notes add."""
        more = re.search(r"\+(\d\d?) to st\b", self.said)
        own = self.owner.st + (int(more[1]) if more else 0)
        return max(1, min(limits.LEVEL, self.level if self.item.levels >= 1 else own))

    @property
    def is_aura(self) -> bool:
        unaimed = self.line is not None and self.line.level == 0 and _ON_CONTACT.search(self.said)
        return bool(self.has("aura") or re.search(r"\baura\b", self.title) or unaimed)

    @property
    def radiates(self) -> bool:
        spreads = self.has("area effect") and (self.is_aura or "automatic" in self.said)
        return bool(spreads or "emanation" in self.said)

    @property
    def curses(self) -> bool:
        line = self.line
        stares = line is not None and self.usage.lower() == "concentrate" and not line["range"]
        sure = "no die roll" in self.modifiers and not self.has("melee attack")
        return bool(self.has("malediction") or stares or sure)

    @property
    def is_delivered(self) -> bool:
        """Its modifiers say how it reaches a foe. Without them it may be part of another attack."""
        how = self.has(
            r"(?:melee attack|area effect|cone|jet|(?:reduced|increased) (?:max )?range)"
        )
        return bool(how or carrier_named(self.item)) and not self.has("link")

    def _damage(self) -> str:
        """Return the damage that a line gives, or else that the trait's name and level do."""
        name = self.item.name.lower()
        kind = next(filter(None, map(damage_type, re.findall(r"[a-z]{4,}", name))), "")
        if self.written or self.line or not kind:
            return self.written
        if not (_HARMFUL.match(name) or carrier_named(self.item)):
            return ""
        dice = _DICE.search(name)
        if dice is None and not self.item.levels:
            return ""
        return f"{(dice[1] or dice[2]) if dice else f'{self.level}d'} {kind}"

    def reading(self) -> Reading | None:
        """Return what it does, or None if that cannot be told."""
        if self.binds:
            special, unread = read_special(self.remarks)
            return Reading(None, replace(special, binding=self._binding()), (*unread,))
        text, remarks = self._damage(), list(self.remarks)
        if not text:
            named = next(filter(None, map(condition, self._naming())), "")
            plain = self.title.startswith("affliction") and not re.search(
                r"advantage|penalty|secondary", self.modifiers
            )
            if not (named or plain) or re.search(r"penalty \d|attribute penalty", self.modifiers):
                return None
            remarks.insert(0, f"Affliction {self.level} {named}")
        try:
            return read_modified(text, remarks)
        except InputError:
            return None

    def _naming(self) -> list[str]:
        """List the words that may name an affliction's condition."""
        modifiers = [each for each in self.modifiers.split("\n") if "secondary" not in each]
        leveled = self.item.levels >= 1 or self.title.startswith("affliction")
        return [*(modifiers if leveled else ()), *([self.said] if self.radiates else ())]

    def attack(self, reading: Reading) -> Attack:
        line, owner = self.line, self.owner
        melee = self.has("melee attack") or self.is_aura or carrier_named(self.item)
        tags = frozenset({"aura"} if self.is_aura and not self.binds else ())
        attack = Attack(self.name, 0, reading.damage, hands=0, tags=tags, special=reading.special)
        if melee or (line is not None and not line.weapon.is_ranged):
            reach = re.search(r"reach (c\b)?\W*(\d)?(?:\W(\d))?", self.modifiers)
            most = int(reach[3] or reach[2] or 0) if reach else 0
            level = max(owner.dx, owner.skill("Brawling", "Karate"))
            attack = replace(attack, reach=(0 if not reach or reach[1] else min(1, most), most))
        else:
            half, most = self._range()
            level = owner.skill("Innate Attack", default=owner.dx - 4)
            attack = replace(attack, ranged=Ranged(most, half if reading.damage else 0, acc=3))
        level = line.level if line is not None and line.level > 0 else level
        level = 0 if carrier_named(self.item) else max(1, level)
        return with_modifiers(replace(attack, level=level), self.remarks, owner)

    def _range(self) -> tuple[int, int]:
        if self.line is not None and self.line["range"]:
            try:
                return columns.parse_range(self.line["range"], self.owner.st)
            except InputError:
                pass
        shorter = self.has(r"reduced (?:max )?range\W+(?:1/)?([1-9]\d?)")
        most = max(1, _SIGHT // int(shorter[1])) if shorter else _SIGHT
        return max(1, most // 10), most

    def ability(self, reading: Reading) -> Ability | None:
        """Return a cloud or a curse. One with both damage and a side effect is neither."""
        damage, special = reading.damage, reading.special
        if special.binding or special.follow_up or (damage is not None and special.affliction):
            return None
        thinking = "only on sapient" in self.modifiers
        living = re.search(r"living|respiratory|smell|breath|inhale", self.said)
        longer = self.has(r"takes extra time ([1-5])")
        bare = self.name.lower() == "affliction"
        ability = Ability(
            f"{self.name} ({special.affliction.replace('-', ' ')})" if bare else self.name,
            time=2 ** int(longer[1]) if longer else 1,
            cost=special.fp,
            uses=special.uses,
            recharge=special.recharge,
            affects="thinking" if thinking else "living" if living else "",
            resist="" if special.resist is None else special.resist_with,
            resist_modifier=special.resist or 0,
            damage=damage
            and replace(damage, divisor=1 if damage.divisor == IGNORES_DR else damage.divisor),
            ignores_dr=damage is not None and (damage.divisor == IGNORES_DR or self.curses),
            symptom=special.symptom,
            drains=special.drain == 1,
            condition=special.affliction,
        )
        if special.affliction and special.affliction != "stun":
            ability = replace(
                ability, lasts=special.lasts or _USUAL_MARGIN * (special.per_point or 60)
            )
        return self._cloud(ability, special.area) if self.radiates else self._curse(ability)

    def _cloud(self, ability: Ability, area: int) -> Ability | None:
        told = _RADIUS.search(self.said)
        if told and not area:
            area = _NUMBERS.index(told[1]) + 1 if told[1] in _NUMBERS else int(told[1])
        free = not (ability.cost or ability.uses or ability.recharge or ability.time > 1)
        spares = bool(re.search(r"are immune|not on|selective", self.said))
        when = "aura" if free else "turn"
        return replace(ability, when=when, range=0, area=area, selective=spares) if area else None

    def _curse(self, ability: Ability) -> Ability:
        ability = replace(ability, range=self._range()[1], gaze="vision-based" in self.modifiers)
        if "no die roll" in self.modifiers:
            return ability
        by_the_yard = self.has(r"malediction(?: 1)?$") or self.has(r"malediction.*-1/y")
        return replace(
            ability,
            level=max(1, self.owner.will),
            attribute="will",
            falloff="none" if self.has("malediction 3") else "yard" if by_the_yard else "table",
            resist=ability.resist or "will",
        )

    def unread(self, reading: Reading, attack: Attack) -> list[str]:
        """A note on such a power retells its modifiers, so only those can be left unread."""
        remarks: Remarks = {
            r: one for r, one in self.remarks.items() if one and not _MANNER.match(r)
        }
        left = tuple(e for e in reading.unread if e in remarks or "total injury" in e.lower())
        return unread_of(remarks, replace(reading, unread=left), attack, self.owner)


def read_powers(item: Item, lines: list[Line], owner: Character) -> Powers:
    """Read the lines of a trait that are auras, clouds, curses or bindings, or the trait itself."""
    if item.section != "traits":
        return Powers(lines=lines)
    found = Powers()
    for power in [_Power(item, line, owner) for line in lines] or [_Power(item, None, owner)]:
        line = power.line
        odd = power.binds or power.is_aura or power.radiates or power.curses
        reading = power.reading() if odd or (line is None and power.is_delivered) else None
        if reading is None and line is not None and line.level == 0 and power.has("melee attack"):
            reading = power.reading()  # It is a touch, at DX or an unarmed skill (B112).
        if reading is not None and re.search(r"only on (?:metal|stone)", power.modifiers):
            reading = None
        apart = reading is not None and (power.radiates or power.curses)
        ability = power.ability(reading) if reading is not None and apart else None
        if reading is None or (apart and ability is None):
            found.lines += [line] if line else []
            continue
        attack = power.attack(reading)
        found.abilities += [ability] if ability else []
        found.attacks += [] if ability else [attack]
        if unread := power.unread(reading, attack):
            found.notes.append(f"{power.name}: ignores {'; '.join(unread)}")
    return found
