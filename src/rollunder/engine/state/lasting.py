"""What a fighter brings to a fight from an earlier one, and takes away from it."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from rollunder.engine.state import sight
from rollunder.engine.state.kinds import BROKEN, NONE, UNLIMITED
from rollunder.model.errors import InputError, did_you_mean
from rollunder.model.lasting import FRESH, Lasting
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
    for item in fighter.items:
        item.usual_place = item.start_place
    for name, shots in lasting.shots:
        loadable = [item for item in fighter.items if item.capacity > 0]
        for item in _items_named(fighter, loadable, name, "shots"):
            _load(item, shots)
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


def _shots_left(item: Item) -> i64:
    """Return what an item has to shoot, or NONE if it will be full again for the next fight."""
    left = item.loaded + item.spare
    if item.capacity == 0 or item.recovered:
        return NONE
    return left if left < min(item.capacity + item.carried, UNLIMITED // 2) else NONE


def _load(item: Item, shots: i64) -> None:
    item.start_loaded = min(item.capacity, shots)
    item.start_spare = shots - item.start_loaded


def _crippled(fighter: Fighter) -> tuple[str, ...]:
    return tuple([part.name for part in fighter.parts if fighter.is_crippled(part)])


def lasting_of(fight: Fight, fighter: Fighter) -> Lasting:
    """Return what a fighter would take away if the fight stopped now."""
    shots = [(e.name, int(_shots_left(e))) for e in fighter.items if _shots_left(e) != NONE]
    lasting = Lasting(
        hp=fighter.hp if fighter.hp < fighter.max_hp else None,
        fp=fighter.fp if fighter.fp < fighter.max_fp else None,
        crippled=_crippled(fighter),
        blinded=sight.is_lost(fight, fighter),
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
    for rule in fight.hooks.outlasts:
        lasting = rule.outlasts(fight, fighter, lasting)
    return lasting


@final
class Handover:
    """Starts a fighter as its double in an earlier fight stands, run after run.

    It gives what `lasting_of` and a new staging would, less effects. HP, FP and gear go straight to
    the fighter's start, and the rest by a `Lasting` that is made anew only when it has changed.
    """

    def __init__(self, last: Fight, before: Fighter, fighter: Fighter) -> None:
        self.last = last
        self.before = before
        self.fighter = fighter
        named = {key(item.name): item for item in before.items}
        held = {(key(item.name), item.off_hand): item for item in before.items if item.hands > 0}
        self.items = [
            item
            for item in fighter.items
            if item.hands + item.capacity > 0 and key(item.name) in named
        ]
        self.sources = [held.get((key(e.name), e.off_hand), named[key(e.name)]) for e in self.items]
        self.crippled: dict[int, tuple[str, ...]] = {}

    def _wounds(self) -> Lasting:
        before = self.before
        lasting = before.lasting
        blinded = sight.is_lost(self.last, before)
        if before.crippled == 0 and not blinded and lasting is FRESH:
            return lasting
        if before.crippled not in self.crippled:
            self.crippled[before.crippled] = _crippled(before)
        crippled = self.crippled[before.crippled]
        same = crippled == lasting.crippled and blinded == lasting.blinded
        if same and not lasting.effects:
            return lasting
        return Lasting(
            crippled=crippled, blinded=blinded, infected=lasting.infected, uses=lasting.uses
        )

    def carry(self) -> None:
        before, fighter, lasting = self.before, self.fighter, self._wounds()
        for rule in self.last.hooks.outlasts:
            lasting = rule.outlasts(self.last, before, lasting)
        fighter.lasting, fighter.brings = lasting, lasting is not FRESH
        fighter.start_hp = (
            min(before.hp, fighter.max_hp) if before.hp < before.max_hp else fighter.max_hp
        )
        fighter.start_fp = (
            min(before.fp, fighter.max_fp) if before.fp < before.max_fp else fighter.max_fp
        )
        for index in range(len(self.items)):
            item, source = self.items[index], self.sources[index]
            item.start_place = BROKEN if source.place == BROKEN else item.usual_place
            shots = _shots_left(source)
            if shots == NONE:
                item.start_loaded, item.start_spare = item.capacity, item.carried
            else:
                _load(item, shots)
