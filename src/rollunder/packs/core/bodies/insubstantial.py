"""Ghosts and their kind."""

from typing import Final

from typing_extensions import override

from rollunder.engine.actions.options import Defense
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import TraitRule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import BLOCK, PARRY
from rollunder.engine.state.weapon import Weapon
from rollunder.packs.core.bodies.banes import Bane, banes

_GHOSTLY: Final = "ghost spirit insubstantial"


class Insubstantiality(TraitRule):
    id = "core.insubstantiality"
    summary = (
        "Blows, missiles, blasts and holds pass through the insubstantial. Its bane, a weapon made "
        "for spirits, another like it, and magic that is not a missile can touch it."
    )
    source = "B62-63"
    traits = ("Insubstantiality", "Insubstantiality Bane (*)")
    tags = ("affects-insubstantial", "magical")
    phrases = {"ghostly": "The {what} passes through {actor}."}

    @override
    def prepare(self, fight: Fight) -> None:
        super().prepare(fight)
        if not self.idle:
            self.ghostly = Bane(_GHOSTLY, 1)
            self.banes = [banes(each, "Insubstantiality Bane") for each in fight.profiles]

    def touches(self, attacker: Fighter | None, weapon: Weapon, victim: Fighter) -> bool:
        if self.levels[victim.index] == 0 or weapon.tagged("affects-insubstantial"):
            return True
        if attacker is not None and self.levels[attacker.index] > 0:
            return True
        if (weapon.special.spell > 0 and not weapon.ranged) or self.ghostly.is_in(weapon):
            return True
        for bane in self.banes[victim.profile]:
            if bane.is_in(weapon) or (weapon.harms and int(weapon.type) in bane.types):
                return True
        return False

    @override
    def bars_weapon(self, fight: Fight, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        """There is nothing to hold, shove or slam."""
        return not weapon.harms and weapon.index >= 0 and not self.touches(fighter, weapon, foe)

    @override
    def foils(self, fight: Fight, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        return weapon.harms and not self.touches(fighter, weapon, foe)

    @override
    def bars_defense(self, fight: Fight, strike: Strike, defense: Defense) -> bool:
        """What cannot touch it cannot turn its touch aside."""
        if defense.kind not in (PARRY, BLOCK) or not strike.weapon.unarmed:
            return False
        guard = strike.target.weapon if defense.kind == PARRY else strike.target.nothing
        return not self.touches(strike.target, guard, strike.attacker)

    @override
    def attack_rolled(self, fight: Fight, strike: Strike) -> None:
        """It has no need to defend."""
        if not (strike.area or strike.weapon.bursts):
            self.attack_landing(fight, strike)

    @override
    def attack_landing(self, fight: Fight, strike: Strike) -> None:
        weapon = strike.weapon
        real = weapon.harms or weapon.index >= 0  # What only delivers an ability is neither.
        if strike.hits > 0 and real and not self.touches(strike.attacker, weapon, strike.target):
            strike.hits = 0
            fight.tell("ghostly", strike.target, what=weapon.item.name)

    @override
    def armor_modifier(self, fight: Fight, wound: Wound) -> None:
        """Harm inside the body is a curse, or came in on a blow that could touch it."""
        attacker = None if wound.strike is None else wound.strike.attacker
        if not wound.internal and not self.touches(attacker, wound.weapon, wound.victim):
            wound.basic = 0
            wound.note("insubstantial")
