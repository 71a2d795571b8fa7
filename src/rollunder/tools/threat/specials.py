"""What a sheet says of its special attacks, as the inputs of a rating (pp. 29-30)."""

from dataclasses import replace

from rollunder.model.attack import Attack
from rollunder.model.character import Character
from rollunder.model.special import PLAIN, Special
from rollunder.tools.threat.schema import CONDITIONS
from rollunder.tools.threat.subjects import Extras, Subject
from rollunder.tools.threat.terms import up

_SECONDS = 15
# An Affliction that gives a disadvantage is +1% a point (B36), and Blindness is 50 points.
WORTH = {name.replace(" ", "-"): worth for name, worth in CONDITIONS.items()} | {
    "stun": CONDITIONS["stunning"],
    "blindness": 50,
    "": 0,
}


def with_specials(subject: Subject) -> Subject:
    """Fill in from the sheet whatever a rating file does not say of each attack."""
    character, extras = subject.character, dict(subject.extras)
    for attack in character.attacks:
        special, given = attack.special, extras.get(attack.label, Extras())
        if special != PLAIN:
            extras[attack.label] = replace(
                given,
                affliction=given.affliction or WORTH[special.affliction],
                follow_up=given.follow_up or special.follow_up,
                cycles=given.cycles or _cycles(special),
                vampiric=given.vampiric or special.drain > 0,
                costs_fp=given.costs_fp or special.fp > 0 or special.spell > 0,
            )
    attacks = tuple(_cast(attack, character) for attack in character.attacks)
    return replace(subject, character=replace(character, attacks=attacks), extras=extras)


def _cycles(special: Special) -> int:
    """Count the cycles in 15 seconds, the first among them, or none if no second one comes."""
    cycles = min(special.cycles, up(_SECONDS, special.interval))
    return cycles if cycles > 1 else 0


def _cast(attack: Attack, caster: Character) -> Attack:
    """Give a missile spell the energy of one second's casting."""
    damage, energy = attack.damage, max(1, caster.talent)
    if not attack.special.spell or damage is None or "one-size" in attack.tags:
        return attack
    return replace(
        attack, damage=replace(damage, dice=damage.dice * energy, adds=damage.adds * energy)
    )
