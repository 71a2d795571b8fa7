"""Shot that has not spread, and guns that take more than one kind of load."""

from dataclasses import replace
from typing import final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import OTHER, Maneuver, Option
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import (
    IN_HAND,
)
from rollunder.engine.state.weapon import Item, Weapon, bare
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import CUNNING, UNWISE
from rollunder.model.attack import Attack
from rollunder.packs.core.maneuvers.ready import load_size


def _unspread(weapon: Weapon) -> Weapon:
    """Return a shotgun as it would be if each shell were one projectile."""
    old = weapon.attack
    return bare(replace(old, ranged=old.ranged and replace(old.ranged, pellets=1)))


def _fires_shot(weapon: Weapon) -> bool:
    return weapon.pellets >= 4 and weapon.half_range > 0


class CloseShot(Rule):
    id = "core.close-shot"
    summary = (
        "Under a tenth of its half-damage range, a shotshell is one hit, with damage and DR "
        "multiplied by half its pellets."
    )
    source = "B409"

    @override
    def prepare(self, fight: Fight) -> None:
        guns = [w for each in fight.fighters for w in each.weapons if _fires_shot(w)]
        self.unspread = {gun: _unspread(gun) for gun in guns}
        self.idle = not guns

    def _as_one(self, strike: Strike) -> Weapon | None:
        weapon = strike.weapon
        if weapon.pellets == 1 or 10 * strike.yards >= weapon.half_range:
            return None
        return self.unspread.get(weapon)

    def _factor(self, wound: Wound) -> i64:
        strike = wound.strike
        if strike is None or wound.weapon is not strike.weapon or self._as_one(strike) is None:
            return 1
        return wound.weapon.pellets // 2

    @override
    def ranged_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        gun, table = self._as_one(strike), fight.hooks.burst_bonus
        if gun is not None:
            spread = table.burst_bonus(strike.weapon, strike.shots)
            roll.add(table.burst_bonus(gun, strike.shots) - spread, "too close to spread")

    @override
    def attack_rolled(self, fight: Fight, strike: Strike) -> None:
        if self._as_one(strike) is not None:
            strike.hits = min(strike.hits, strike.shots)

    @override
    def damage_modifier(self, fight: Fight, wound: Wound) -> None:
        factor = self._factor(wound)
        if factor > 1:
            wound.scale *= float(factor)
            wound.note("the shot has not spread")

    @override
    def armor_modifier(self, fight: Fight, wound: Wound) -> None:
        factor, part = self._factor(wound), wound.part
        if factor > 1:
            own = part.dr[wound.type] - part.rigid_dr[wound.type]
            wound.more_flexible = (own + wound.more_flexible) * factor - own
            wound.dr *= factor


def fires_slugs(attack: Attack) -> bool:
    single = attack.ranged is not None and attack.ranged.pellets == 1
    return single and ("slugs" in attack.tags or "slug" in attack.usage.lower())


@final
class _Gun:
    """A shotgun that has a line for slugs and a line for shot. It starts with the first listed."""

    def __init__(self, lines: list[Weapon], bit: i64) -> None:
        self.starts_with_slugs: bool = fires_slugs(lines[0].attack)
        self.slug_lines = [each for each in lines if fires_slugs(each.attack)]
        self.shot_lines = [each for each in lines if not fires_slugs(each.attack)]
        self.bit = bit
        """In its owner's mark: it holds the other load."""


class _ChangeLoad(Maneuver):
    def __init__(self, rule: "Loads", slugs: bool) -> None:
        load = "slugs" if slugs else "shot"
        super().__init__(f"load-{load}", f"Ready (change to {load})", OTHER)
        self.rule = rule
        self.slugs = slugs
        self.load = load

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        item = action.weapon.item
        gun = self.rule.guns.get(item)
        if gun is None or item.place != IN_HAND or item.loaded + item.spare == 0:
            return False
        return self.rule.holds_slugs(action.fighter, gun) != self.slugs

    @override
    def suits(self, fighter: Fighter, weapon: Weapon, craft: i64) -> bool:
        return craft == CUNNING and weapon.needs_load and weapon.item in self.rule.guns

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        """The other load must be clearly better, and more so if the gun is not empty.

        One who has begun to aim or shoot thinks again only when it is.
        """
        fight, fighter, item = view.fight, view.fighter, view.weapon.item
        settled = item.loaded > 0 and fighter.shots + fighter.aim > 0
        if settled or not self.allowed(fight, action):
            return UNWISE
        gun, best = self.rule.guns[item], 0.0
        for line in gun.slug_lines if self.slugs else gun.shot_lines:
            if line.reaches(view.yards):
                other = Appraisal(fight, fighter, line, view.foe, view.matchups, view.manner)
                best = max(best, other.rate)
        return 1.2 * best if best > view.rate * (1.5 if item.loaded == 0 else 2.0) else UNWISE

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter, item = action.fighter, action.weapon.item
        fighter.marks[self.rule.changed] ^= self.rule.guns[item].bit
        fight.tell("new-load", fighter, what=f"{item.name} for {self.load}")
        # Emptying it takes the second. One that is empty already has that second toward loading.
        work: i64 = item.reload if item.loaded > 0 else item.reload - 1
        item.spare += item.loaded
        item.loaded = 0
        item.work = work
        if work <= 0:
            item.loaded = load_size(item)
            item.spare -= item.loaded
            fight.tell("loaded", fighter, item.loaded, item.name)


class Loads(Rule):
    id = "core.loads"
    summary = (
        "A shotgun fires slugs or shot, by what is in it. To change, empty it with a Ready, and "
        "reload."
    )
    source = "B382; Zombies 3.1.6"
    needs = ("core.ready",)
    phrases = {"new-load": "{actor} clears the {what}."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.changed = fight.claim_mark(name="changed")
        self.guns: dict[Item, _Gun] = {}
        for fighter in fight.fighters:
            bit: i64 = 1
            for item in fighter.items[:62]:
                lines = [w for w in fighter.weapons if w.item is item and w.needs_load]
                if any(fires_slugs(w.attack) for w in lines) and any(w.pellets > 1 for w in lines):
                    self.guns[item] = _Gun(lines, bit)
                    bit *= 2
        self.idle = not self.guns
        self.by_weapon = vec[vec[_Gun | None]](
            [
                vec[_Gun | None]([self.guns.get(weapon.item) for weapon in fighter.weapons])
                for fighter in fight.fighters
            ]
        )

    def holds_slugs(self, fighter: Fighter, gun: _Gun) -> bool:
        return gun.starts_with_slugs != (fighter.marks[self.changed] & gun.bit != 0)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [_ChangeLoad(self, True), _ChangeLoad(self, False)]

    @override
    def bars_weapon(self, fight: Fight, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        if not weapon.needs_load or weapon.index < 0:
            return False
        gun = self.by_weapon[fighter.index][weapon.index]
        return gun is not None and (weapon in gun.slug_lines) != self.holds_slugs(fighter, gun)
