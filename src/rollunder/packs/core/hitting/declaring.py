"""Declaring a blow that a maneuver makes for itself."""

from rollunder.engine.actions import legality
from rollunder.engine.resolve import attack
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.state.fight import Fight


def choose_style(fight: Fight, strike: Strike) -> None:
    """Ask for the style of an attack whose location is already settled."""
    roll = attack.attack_roll(fight, strike, False)
    styles = legality.open_styles(fight, strike, min(roll.level, roll.ceiling))
    part, at_random = strike.part, strike.at_random
    strike.attacker.tactic.advise(fight, strike)
    advice = styles.index(strike.style) if strike.style in styles and strike.part is part else 0
    strike.part, strike.at_random, strike.style = part, at_random, fight.menu.plain
    strike.style = styles[fight.pick_option(strike.attacker, "style", [*styles], advice)]
