"""The GM's bonuses and penalties, which are effects that the table claims as they are invented."""

from collections.abc import Iterator
from typing import Any

from rollunder.engine.state.effects import ATTACKS, CHECKS, DEFENSES, Effect
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.table.play.arrangements import Arrangements, ModifierKind

_ROLLS = {"any": ATTACKS | DEFENSES | CHECKS, "attack": ATTACKS, "defense": DEFENSES}


def claim(fight: Fight, arranged: Arrangements) -> list[tuple[ModifierKind, Effect]]:
    """Return the effect of each kind, after claiming any that the fight lacks."""
    fight.claimant = "gm"
    known = {each.name: each for each in fight.effects} if arranged.modifiers else {}
    found = []
    for number, kind in enumerate(arranged.modifiers, 1):
        name = f"modifier {number}"
        effect = known.get(name)
        if effect is None:
            effect = Effect(fight, name)
            fight.add_effect(effect)  # Only for its clock: the table's dice add it to rolls.
        effect.label, effect.adds_to, effect.outlasts = kind.label, _ROLLS[kind.on], False
        found.append((kind, effect))
    return found


def upon(
    fight: Fight, arranged: Arrangements, fighter: Fighter
) -> Iterator[tuple[ModifierKind, Effect]]:
    return (each for each in claim(fight, arranged) if each[1].level(fighter))


def give(
    fight: Fight, arranged: Arrangements, fighter: Fighter, kind: ModifierKind, value: int
) -> Effect:
    """Give a modifier, beside any like it that the fighter has."""
    free = [e for each, e in claim(fight, arranged) if each == kind and not e.level(fighter)]
    if not free:
        arranged.modifiers.append(kind)
    effect = free[0] if free else claim(fight, arranged)[-1][1]
    effect.put_on(fight, fighter, value)
    return effect


def described(fight: Fight, arranged: Arrangements, fighter: Fighter) -> list[dict[str, Any]]:
    return [
        {"fighter": fighter.name, "value": effect.level(fighter), **kind.model_dump()}
        | {"seconds": effect.seconds_left(fight, fighter)}
        for kind, effect in upon(fight, arranged, fighter)
    ]
