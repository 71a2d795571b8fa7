"""Telling when a fight will never end."""

from typing import Final

from mypy_extensions import i64

from rollunder.engine.actions import legality
from rollunder.engine.resolve import injury
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter

QUIET_SECONDS: Final = 120
"""A fight is a draw after this long with no injury and nobody closing in."""
LONGEST_FIGHT: Final = 3600


def _can_hurt(fight: Fight, attacker: Fighter, victim: Fighter) -> bool:
    if any(layer.facing for layer in victim.character.armor):
        return True  # It depends on where they come to stand.
    if any(each.harms or each.modifiers or each.coats for each in attacker.character.abilities):
        return True
    for weapon in attacker.weapons:
        if weapon.special.binding > 0:
            return True
        if weapon.special.follow_up is not None or (weapon.special.affliction and not weapon.harms):
            return True
        strike = Strike(fight, attacker, weapon, victim)
        strike.yards = weapon.nearest
        for part in victim.parts:
            if weapon.harms and legality.may_target(fight, strike, part):
                wound = Wound(victim, part, weapon, strike)
                injury.modify_damage(fight, wound)
                # The +2 or +1 a die of an all-out blow is the most that a choice adds.
                if _hurts(fight, wound, wound.dice * 7 + wound.adds + 1):
                    return True
                for each in weapon.linked:
                    if _hurts(fight, Wound(victim, part, each, strike), each.dice * 6 + each.adds):
                        return True
    return False


def _hurts(fight: Fight, wound: Wound, total: i64) -> bool:
    injury.set_roll(wound, total)
    injury.assess(fight, wound)
    return wound.injury + wound.fatigue > 0 or wound.wear > 0.0


def hopeless(fight: Fight) -> bool:
    """Say whether no blow short of a critical hit can hurt any foe, nor a goal be met."""
    if len(fight.hooks.has_won) > 0:
        return False
    seen: set[tuple[int, int]] = set()
    for attacker in fight.fighters:
        for victim in fight.foes[attacker.side]:
            pair = (int(attacker.profile), int(victim.profile))
            if pair not in seen:
                seen.add(pair)
                if _can_hurt(fight, attacker, victim):
                    return False
    return True


def stalled(fight: Fight) -> bool:
    """Say, at the end of a second, whether to call the fight a draw."""
    return fight.hopeless or fight.quiet_seconds >= QUIET_SECONDS or fight.second >= LONGEST_FIGHT
