"""A sheet's spells and powers, as the inputs of a rating (pp. 29-31)."""

from dataclasses import replace

from rollunder.model.ability import Ability
from rollunder.model.attack import Attack
from rollunder.model.character import Character
from rollunder.tools.threat.specials import WORTH
from rollunder.tools.threat.subjects import Extras, Subject
from rollunder.tools.threat.terms import up

# A condition that the article does not price is rated as the nearest one that it does.
_WORTH = WORTH | {
    "mental-stun": WORTH["stun"],
    "spasm": WORTH["stun"],
    "knockdown": WORTH["stun"],
    "silence": 25,
    "panic": WORTH["daze"],
    "petrified": WORTH["paralysis"],
    "death": WORTH["heart-attack"],
    "poison": 0,
}
_ALL_HP = 1000


def _levels(ability: Ability, owner: Character) -> int:
    if ability.area or ability.levels == 1:
        return 1
    return max(ability.levels, owner.talent if ability.is_spell else 0)


def _attack(ability: Ability, owner: Character) -> tuple[Attack, Extras]:
    damage, levels = ability.damage, _levels(ability, owner)
    if damage is not None:
        damage = replace(damage, dice=damage.dice * levels, adds=damage.adds * levels)
    level = ability.to_hit if ability.delivery else ability.level
    frightens = ability.fright is not None and ability.when == "turn"
    extras = Extras(
        affliction=max(_WORTH[ability.condition], _WORTH["stun"] * frightens),
        vampiric=ability.drains,
        costs_fp=ability.cost > 0,
        automatic=not level,
    )
    return Attack(ability.name, level, damage, hands=0), extras


def with_abilities(subject: Subject) -> Subject:
    """Fill in from the sheet whatever a rating file does not say."""
    owner = subject.character
    given = {each.label for each in owner.attacks}
    hostile = [e for e in owner.abilities if e.harms and e.on == "foe" and e.name not in given]
    rated = [_attack(each, owner) for each in hostile]
    own = [each for each in owner.abilities if each.kind != "item" and each.on == "friend"]
    heals = [(up(7 * e.heal[0], 2) + e.heal[1]) * _levels(e, owner) for e in own if e.heal]
    blocks = [each.level for each in owner.abilities if each.stops]
    return replace(
        subject,
        character=replace(owner, attacks=(*owner.attacks, *(attack for attack, _ in rated))),
        extras={attack.label: extras for attack, extras in rated} | subject.extras,
        heals=subject.heals or max(heals, default=0),
        heals_all=subject.heals_all or (not subject.heals and max(heals, default=0) >= _ALL_HP),
        cures=subject.cures or max((_WORTH.get(n, 0) for e in own for n in e.cures), default=0),
        blocking_spell=subject.blocking_spell or max(blocks, default=None),
        bonus_fp=subject.bonus_fp
        or sum(each.uses for each in owner.abilities if each.stores and each.kind == "item"),
    )
