"""Follow-ups and linked attacks that a sheet lists by themselves, joined to what carries them."""

import re
from dataclasses import replace
from typing import NamedTuple

from rollunder.importers.damage import joined as linked
from rollunder.importers.gcs.effects import NoAttackError, read_effects
from rollunder.importers.gcs.items import Item, described
from rollunder.importers.gcs.lines import Line
from rollunder.importers.special import Reading, carrying
from rollunder.importers.tags import limb_tag
from rollunder.model.attack import Attack

_FOLLOW_UP = re.compile(r"follow[ -]?up", re.IGNORECASE)
_RIDER = re.compile(r"\b(?:linked|follow[ -]?up)\b", re.IGNORECASE)
_FILLER = frozenset({"follow", "attack", "attacks", "natural", "innate", "sharp", "with", "from"})


class Rider(NamedTuple):
    """A line of a weapon table that is part of the hit of a line above it."""

    follows: bool
    """It is a follow-up, and not linked."""
    reading: Reading


def with_riders(lines: list[Line]) -> list[tuple[Line, list[Rider]]]:
    """Return an item's lines, each with the "Linked" and "Follow-Up" lines below it."""
    found: list[tuple[Line, list[Rider]]] = []
    first, closed = 0, False
    for line in lines:
        rider = _rider(line) if found else None
        if rider is None:
            first, closed = len(found) if closed else first, False
            found.append((line, []))
            continue
        words = _words(_RIDER.sub("", line.weapon.usage))
        named = [each for each in found if words & _words(each[0].weapon.usage)]
        # A blade's poison is on each of its blows, but a gun's lines are its kinds of round.
        for _, riders in named or (found[-1:] if line.weapon.is_ranged else found[first:]):
            riders.append(rider)
        closed = True
    return found


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w{4,}", text.lower())) - _FILLER


def _rider(line: Line) -> Rider | None:
    role = _RIDER.search(line.weapon.usage)
    if role is None:
        return None
    try:
        reading = read_effects(line, line["damage"], 0, [])
    except NoAttackError:
        return None
    follows = role[0].lower() != "linked"
    # No rule links an affliction, so that stays an attack of its own.
    return Rider(follows, reading) if follows or reading.damage else None


def carrying_all(reading: Reading, riders: list[Rider]) -> Reading:
    """Return what a line does together with its riders."""
    damage, special, unread = reading.damage, reading.special, reading.unread
    for follows, rider in riders:
        unread += rider.unread
        if damage is None:
            unread += (f"{'follow-up' if follows else 'linked'} {rider.damage or 'affliction'}",)
        elif not follows and rider.damage is not None:
            damage = linked([damage, rider.damage])
        elif special.follow_up is None and not special.affliction:
            special = carrying(special, rider)
        elif rider.damage is not None:
            doses = filter(None, (special.follow_up, rider.damage))
            special = replace(special, follow_up=linked(doses))
        else:
            special = replace(
                special, affliction=rider.special.affliction, resist=rider.special.resist
            )
    return Reading(damage, special, unread)


def carrier_named(item: Item) -> str | None:
    """Return what a trait's Follow-Up modifier says of its carrier; None if it is no follow-up."""
    if item.section != "traits" or any((w / "damage").flag("st") for w in item.row.rows("weapons")):
        return None  # On a bite or a claw, the modifier marks the carrier itself.
    said = (described(row) for row in item.modifiers if _FOLLOW_UP.match(row.text("name")))
    # Some sheets say it only in the name, in the notes, or as the use of their one line.
    uses = [each.text("usage") for each in item.row.rows("weapons")]
    words = [*uses] if len(uses) == 1 else [] if uses else [item.notes, item.name]
    return next(said, next(filter(_FOLLOW_UP.search, words), None))


def joined(attacks: list[Attack], rider: Attack, carrier: str) -> list[Attack] | None:
    """Return the attacks with the rider on each one that `carrier` names; None if it names none."""
    words = _words(carrier)
    limb = limb_tag(carrier)

    def carries(attack: Attack) -> bool:
        named = words.intersection(re.findall(r"\w+", attack.label.lower()))
        return attack.damage is not None and bool(named or (limb == "bite" and limb in attack.tags))

    def carrying_it(attack: Attack) -> Attack:
        own = attack.special
        if own.follow_up is None and not own.affliction:
            return replace(attack, special=carrying(own, Reading(rider.damage, rider.special, ())))
        return attack

    def has_room(attack: Attack) -> bool:
        """Tell one that carries nothing, or whose own line already gives this rider."""
        own = attack.special
        same = own.follow_up == rider.damage and own.affliction == rider.special.affliction
        return same or (own.follow_up is None and not own.affliction)

    if not any(carries(each) and has_room(each) for each in attacks):
        return None
    return [carrying_it(attack) if carries(attack) else attack for attack in attacks]
