"""Conditions and spells that the GM puts on fighters, and all that the GM can take off them."""

from collections.abc import Callable
from functools import cache, partial

from rollunder.engine.state import sight
from rollunder.engine.state.effects import Effect
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.importers.place import Place
from rollunder.importers.toml.abilities import bundled_rows, with_ability
from rollunder.model.ability import Ability
from rollunder.model.character import Character
from rollunder.model.special import INCAPACITATING, IRRITATING
from rollunder.packs.core.abilities.ongoing import Ongoing
from rollunder.packs.core.abilities.outcomes import leaves_something
from rollunder.packs.core.powers.spells import MissileSpells
from rollunder.table.play.arrangements import Arrangements

STUN = "stun"
_STATES = ("unconsciousness", "coma", "heart-attack")
_BY_THE_GM = "effect "
_SETTABLE = ("infected", "bleeding", "on fire")
NO_EFFECTS = ("crippled", "escaped", "awaited", "mounted")
"""Shown marks that say how a fighter stands, and are nothing that is upon it."""


def _stands_alone(row: Ability) -> bool:
    """Say whether a row works when nobody in the fight has it, and no rule is awake for it."""
    shared = "sight" in row.wards or "magic-resistance" in dict(row.modifiers)
    return leaves_something(row) and not (shared or row.stays or row.condition == "silence")


@cache
def _ready_made() -> dict[str, Ability]:
    conditions = [e for e in (*IRRITATING, "blindness", *INCAPACITATING) if e not in _STATES]
    found = [
        Ability(
            each.replace("-", " "),
            condition=each,
            modifiers=(("defense", -1),) * (each == "nauseated"),
        )
        for each in conditions
    ]
    for kind, given in (("spell", {"level": 12}), ("item", {"uses": 1})):
        for name, row in sorted(bundled_rows(kind).items()):
            owner = with_ability(Character(""), name, row, {"kind": kind, **given}, Place(name))
            found += [e for e in owner.abilities if name == row.name and _stands_alone(e)]
    return {each.name: each for each in found}


def _name_for(row: Ability) -> str:
    return " ".join([f"{_BY_THE_GM}{row.name}", *(f"{k}{v:+d}" for k, v in row.modifiers)])


def claim(fight: Fight, arranged: Arrangements) -> list[Ongoing]:
    """Return an effect for each row that the GM has brought in, after claiming any that is new."""
    fight.claimant = "gm"
    known = {e.name: e for e in fight.effects if isinstance(e, Ongoing)} if arranged.effects else {}
    for row in arranged.effects:
        if (name := _name_for(row)) not in known:
            known[name] = Ongoing(fight, name, row)
            fight.add_effect(known[name])
    return [known[_name_for(row)] for row in arranged.effects]


def effect_for(fight: Fight, arranged: Arrangements, row: Ability) -> Ongoing:
    """Return the effect of a row: the fight's own, if somebody in it has the ability."""
    own = next((each for each in _own(fight) if each.ability is row), None)
    names = [_name_for(each) for each in arranged.effects]
    if own is None and _name_for(row) not in names:
        arranged.effects.append(row)
    return own or next(each for each in claim(fight, arranged) if each.name == _name_for(row))


def _own(fight: Fight) -> list[Ongoing]:
    lasting = (each for each in fight.effects if isinstance(each, Ongoing))
    return [e for e in lasting if not e.ability.stays and not e.name.startswith(_BY_THE_GM)]


def rows(fight: Fight) -> dict[str, Ability]:
    """Name each condition, spell and potion that can be put on a fighter."""
    return _ready_made() | {each.label: each.ability for each in _own(fight)}


def settable_marks(fight: Fight) -> dict[str, int]:
    return {name: mark for name, mark in fight.shown_marks if name in _SETTABLE}


def on_offer(fight: Fight) -> list[str]:
    return [STUN, *settable_marks(fight), *rows(fight)]


def described(fight: Fight, arranged: Arrangements, fighter: Fighter) -> list[str]:
    """List what the GM has put on a fighter, for its card."""
    found = []
    for each in claim(fight, arranged):
        if level := each.level(fighter):
            left = each.seconds_left(fight, fighter)
            found.append(each.label + f" {level}" * (level > 1) + f", {left} s" * (left > 0))
    return found


def _end(fight: Fight, effect: Effect, fighter: Fighter) -> None:
    missiles = fight.find(MissileSpells)
    if isinstance(effect, Ongoing):
        effect.end(fight, fighter)
    elif missiles is not None and not missiles.idle and effect in (missiles.held, missiles.growing):
        missiles.release(fighter)
    elif effect.running(fight, fighter).damage is not None:  # Its end would be one more dose.
        effect.take_off(fighter)
    else:
        effect.time_up(fight, fighter)


def _clear(fighter: Fighter, mark: int) -> None:
    fighter.marks[mark] = 0


def endable(fight: Fight, fighter: Fighter) -> list[tuple[str, Callable[[], None]]]:
    """Name all that is upon a fighter, each with what ends it."""
    upon = [each for each in fight.effects if each.level(fighter)]
    found: list[tuple[str, Callable[[], None]]] = []
    for each in upon:
        running = each.running(fight, fighter)
        name = each.label if running.damage is None else running.name
        found.append((name, partial(_end, fight, each, fighter)))
    levels = {each.level_mark for each in upon}
    for name, mark in fight.shown_marks:
        if fighter.marks[mark] and mark not in levels and name not in NO_EFFECTS:
            found.append((name, partial(_clear, fighter, mark)))
    if fighter.blinded:
        found.append(("blindness", partial(sight.set_blinded, fight, fighter, False)))
    flags = {STUN: "stunned", "berserk": "frenzied"}
    for name, flag in flags.items():
        if getattr(fighter, flag):
            found.append((name, partial(setattr, fighter, flag, False)))
    return found
