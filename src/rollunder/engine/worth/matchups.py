"""What each kind of fighter can hope to do to each kind of foe."""

from __future__ import annotations

from dataclasses import replace
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rollunder.engine.resolve.strike import Strike
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import CRUSHING, IN_HAND
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.guards import expected_defense
from rollunder.engine.worth.prospect import Prospect, lag_of
from rollunder.engine.worth.scale import CUNNING

USUAL_RANGE: Final = 7
"""Yards at which a ranged weapon is set beside the others."""
_LEAST_RATE: Final = 0.004
_NO_HOPE: Final = 0.002
"""A rate at which it would take minutes to win."""
_MERE_PLOY: Final = 0.04
"""The rate of a hold or a shove that leads nowhere."""
_MASTER: Final = 16


def taste(fighter: Fighter, weapon: Weapon) -> float:
    """Return a factor on a weapon's worth. One with hands would rather not bite, fangs or none."""
    if not weapon.bite or fighter.grab is weapon or len(fighter.guards) == 0:
        return 1.0
    return 0.3 if weapon.type == CRUSHING else 0.7


def _prospect(twin: Fight, attacker: Fighter, weapon: Weapon, victim: Fighter) -> Prospect:
    prospect = Prospect(twin, attacker, weapon, victim)
    for item in victim.items:
        item.place = IN_HAND
    strike = prospect.strike()
    strike.yards = max(1, strike.yards)
    prospect.guard = expected_defense(twin, strike, 0.3)
    for rule in twin.hooks.attack_cost:
        prospect.cost += rule.attack_cost(twin, strike, prospect.guard)
    for item in victim.items:
        item.reset()
    return prospect


def _tells(prospect: Prospect) -> bool:
    """Say whether a weapon could do the foe some harm that matters, if only at point-blank."""
    weapon = prospect.weapon
    if weapon.ploy:
        return prospect.usual_rate(CUNNING) > _MERE_PLOY
    if weapon.level >= _MASTER and not weapon.unarmed:
        return True  # It can try for a chink, or for the foe's weapon.
    level = prospect.shooting_level(2) if weapon.ranged else weapon.level
    return prospect.rate(level, CUNNING, 0.0) > _NO_HOPE


@final
class Matchup:
    """All the weapons of one kind of fighter against one kind of foe."""

    def __init__(self, twin: Fight, attacker: Fighter, victim: Fighter) -> None:
        self.prospects: Final = vec[Prospect](
            [_prospect(twin, attacker, weapon, victim) for weapon in attacker.weapons]
        )
        self.hopeful: bool = any(each.hopeful and not each.weapon.ploy for each in self.prospects)
        self.bare: bool = all(each.item.attached and not each.ranged for each in attacker.weapons)
        """It has only its own body, and must come to blows."""
        self.others: dict[Weapon, Prospect] = {}
        self.rate: float = _LEAST_RATE
        """What it takes from the foe each second with its best weapon, as fights usually go."""
        self.favorite: i64 = -1
        """That weapon's place on its sheet."""
        blades, guns, telling = [], [], []
        for each in self.prospects:
            weapon = each.weapon
            level = each.shooting_level(USUAL_RANGE) if weapon.ranged else weapon.level
            rate = 0.0 if weapon.ploy else each.rate(level, CUNNING, lag_of(weapon))
            if rate > self.rate:
                self.favorite, self.rate = weapon.index, rate
            if _tells(each):
                telling.append(int(weapon.index))
            if weapon.ranged and each.hopeful:
                guns.append(int(weapon.index))
            elif not weapon.ranged and not weapon.ploy:
                blades.append((-rate * taste(attacker, weapon), weapon.bite, int(weapon.index)))
        self.blades: Final = vec[i64]([index for _, _, index in sorted(blades)])
        """The places of its melee weapons, best first."""
        self.guns: Final = vec[i64](guns)
        """The places of the ranged weapons that can do anything."""
        self.telling: Final = vec[i64](telling)
        """The places of the weapons with which it has any real hope."""


@final
class Matchups:
    """Each is made when first needed.

    They are worked out on a twin of the fight that is never played, so they do not depend on
    which run asked first, nor on how the runs were shared among workers.
    """

    def __init__(self, fight: Fight) -> None:
        self.twin = Fight(replace(fight.encounter, cover=()), fight.ruleset)
        self.kinds: i64 = len(fight.profiles)
        self.tables: dict[int, vec[Matchup | None]] = {}
        self.mode: i64 = -1
        self.table = vec[Matchup | None]()
        self.strays: dict[tuple[int, int, int, int], Prospect] = {}

    def of(self, fight: Fight, attacker: Fighter, victim: Fighter) -> Matchup:
        if fight.mode != self.mode:
            self._switch(fight.mode)
        index = attacker.profile * self.kinds + victim.profile
        matchup = self.table[index]
        return self._learn(index) if matchup is None else matchup

    def _learn(self, index: i64) -> Matchup:
        kinds = self.twin.profiles
        matchup = Matchup(self.twin, kinds[index // self.kinds], kinds[index % self.kinds])
        self.table[index] = matchup
        return matchup

    def prospect(self, fight: Fight, user: Fighter, weapon: Weapon, victim: Fighter) -> Prospect:
        """Return the prospect of a weapon, which need not be on the user's sheet."""
        if weapon.index >= 0:
            return self.of(fight, user, victim).prospects[weapon.index]
        matchup = self.of(fight, user, victim)
        if weapon not in matchup.others:
            kinds = self.twin.profiles
            made = _prospect(self.twin, kinds[user.profile], weapon, kinds[victim.profile])
            matchup.others[weapon] = made
        return matchup.others[weapon]

    def harm(self, fight: Fight, strike: Strike) -> float:
        """Return the usual worth of a hit where a strike is aimed, by a weapon on the sheet."""
        user, index, victim = strike.attacker, strike.weapon.index, strike.target
        if user.side != victim.side:
            return self.of(fight, user, victim).prospects[index].harms[strike.part.index]
        # A stray shot is no reason to weigh all of a friend's weapons.
        key = (int(fight.mode), int(user.profile), int(index), int(victim.profile))
        if key not in self.strays:
            self._switch(fight.mode)
            kinds = self.twin.profiles
            own = kinds[user.profile]
            self.strays[key] = Prospect(self.twin, own, own.weapons[index], kinds[victim.profile])
        return self.strays[key].harms[strike.part.index]

    def _switch(self, mode: i64) -> None:
        self.mode = self.twin.mode = mode
        if mode not in self.tables:
            self.tables[mode] = vec[Matchup | None]([None] * (self.kinds * self.kinds))
        self.table = self.tables[mode]
