"""What a fighter brings to a fight from an earlier one, and takes away from it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rollunder.engine.state.kinds import BROKEN, UNLIMITED
from rollunder.model.errors import InputError, did_you_mean
from rollunder.model.lasting import Lasting
from rollunder.model.names import key

if TYPE_CHECKING:
    from rollunder.engine.state.fight import Fight
    from rollunder.engine.state.fighter import Fighter
    from rollunder.engine.state.weapon import Item


def _items_named(fighter: Fighter, items: list[Item], name: str, field: str) -> list[Item]:
    found = [item for item in items if key(item.name) == key(name)]
    if not found:
        hint = did_you_mean(name, [item.name for item in items]) if items else "Leave it out."
        raise InputError(f'{field}: {fighter.name} has no "{name}" that it can apply to. {hint}')
    return found


def accept(fight: Fight, fighter: Fighter) -> None:
    """Start a fighter's gear as its member says. Raises `InputError` for what fits nothing.

    HP and FP are the fighter's own to read, and wounds and effects their rules'.
    """
    lasting = fighter.lasting
    fighter.fresh_places = [item.start_place for item in fighter.items]
    for name, shots in lasting.shots:
        loadable = [item for item in fighter.items if item.capacity > 0]
        for item in _items_named(fighter, loadable, name, "shots"):
            item.start_loaded = min(item.capacity, shots)
            item.start_spare = shots - item.start_loaded
    for name in lasting.broken:
        breakable = [item for item in fighter.items if item.hands > 0]
        for item in _items_named(fighter, breakable, name, "broken"):
            item.start_place = BROKEN
    for running in lasting.effects:
        if not any(effect.resumes(running) for effect in fight.effects):
            known = [effect.name for effect in fight.effects if effect.outlasts]
            hint = did_you_mean(running.name, known) if known else "Switch its rule on."
            raise InputError(
                f'effects of {fighter.name}: no rule in force has "{running.name}". {hint}'
            )


def bring(fight: Fight, fighter: Fighter, lasting: Lasting) -> None:
    """Have a fighter start its next runs with something else than it was staged with.

    `lasting` must have no effects.
    """
    before = fighter.lasting
    fighter.start_with(lasting)
    if lasting.shots == before.shots and lasting.broken == before.broken:
        return
    for item, place in zip(fighter.items, fighter.fresh_places, strict=True):
        item.start_place, item.start_loaded, item.start_spare = place, item.capacity, item.carried
    accept(fight, fighter)


def lasting_of(fight: Fight, fighter: Fighter) -> Lasting:
    """Return what a fighter would take away if the fight stopped now."""
    shots = [
        (item.name, int(item.loaded + item.spare))
        for item in fighter.items
        if item.capacity > 0
        and not item.recovered
        and item.loaded + item.spare < min(item.capacity + item.carried, UNLIMITED // 2)
    ]
    lasting = Lasting(
        hp=fighter.hp if fighter.hp < fighter.max_hp else None,
        fp=fighter.fp if fighter.fp < fighter.max_fp else None,
        crippled=tuple([part.name for part in fighter.parts if fighter.is_crippled(part)]),
        blinded=fighter.blinded,
        infected=fighter.lasting.infected,
        shots=tuple(shots),
        broken=tuple([item.name for item in fighter.items if item.place == BROKEN]),
        uses=fighter.lasting.uses,
        effects=tuple(
            [
                effect.running(fight, fighter)
                for effect in fight.effects
                if effect.outlasts and effect.level(fighter) != 0
            ]
        ),
    )
    for rule in fight.rules:
        if not rule.idle:
            lasting = rule.outlasts(fight, fighter, lasting)
    return lasting
