"""Feinting with one weapon to strike with another, and the feints that take no time."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions import legality
from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import ALL_OUT, ATTACK, Maneuver, Option
from rollunder.engine.resolve import purposes
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DX
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import CUNNING, LATER, UNWISE, margin_won
from rollunder.model.attack import Attack
from rollunder.model.character import Character
from rollunder.packs.compendium.arms import is_short_staff
from rollunder.packs.compendium.psychology import fools
from rollunder.packs.core.hitting.arms import by_weapon, is_knife, named
from rollunder.packs.core.maneuvers.feint import Feint

_FOOTWORK: Final = -1
"""In place of a weapon's index: the feint is to help a contest for distance."""


def _handiness(character: Character, attack: Attack) -> int:
    if is_short_staff(attack) or named(attack.name, "smallsword"):
        return 1
    return -1 if "unready" in attack.tags else 0


def _stature(character: Character, attack: Attack) -> int:
    """Rank bare hands under a knife or a shield, and those under any other weapon."""
    return 0 if attack.hands == 0 else 1 if is_knife(attack) or "shield" in attack.tags else 2


def _at_hand(fight: Fight, fighter: Fighter, weapon: Weapon) -> bool:
    return not weapon.ranged and weapon.ready and legality.may_use(fight, fighter, weapon)


def _decoy(fight: Fight, fighter: Fighter) -> Weapon:
    """Return the best weapon with which to open the way for the chosen one; else that one."""
    best = chosen = fighter.weapon
    for weapon in fighter.weapons:
        better = best is chosen or weapon.level > best.level
        if (
            better
            and weapon.harms
            and weapon.item is not chosen.item
            and _at_hand(fight, fighter, weapon)
        ):
            best = weapon
    return best


def _pick(
    fight: Fight, fighter: Fighter, question: str, weapons: list[Weapon], advised: Weapon
) -> Weapon:
    labels = ["Footwork" if each is fighter.nothing else each.label for each in weapons]
    index = weapons.index(advised) if advised in weapons else len(weapons) - 1
    return weapons[fight.pick(fighter, question, labels, index)]


class TwoWeaponFeint(Feint):
    id = "compendium.feints"
    summary = (
        "A feint with one weapon helps only another, or footwork: +1 for a weaker follow-up or a "
        "quick weapon, -1 for a slow one."
    )
    source = "Compendium, Feinting"
    replaces = ("core.feint",)
    phrases = {**Feint.phrases, "feints-with": "{actor} feints with {what}."}

    @override
    def prepare(self, fight: Fight) -> None:
        super().prepare(fight)
        self.shown = fight.claim_mark(name="shown")
        self.meant = fight.claim_mark(name="meant")
        """The indices of the weapon that feints, and of the one that is to follow."""
        self.handiness = by_weapon(fight, _handiness)
        self.stature = by_weapon(fight, _stature)

    @override
    def offer(self, fight: Fight) -> list[Option]:
        plain, all_out = super().offer(fight)
        assert isinstance(plain, Maneuver)
        return [_Feinting(self, plain), all_out]

    @override
    def feint(self, fight: Fight, fighter: Fighter) -> None:
        ready = [each for each in fighter.weapons if _at_hand(fight, fighter, each)]
        if not ready:
            return
        shown = _pick(fight, fighter, "Feint with?", ready, _decoy(fight, fighter))
        others = [each for each in ready if each.item is not shown.item]
        meant = _pick(fight, fighter, "Follow with?", [*others, fighter.nothing], fighter.weapon)
        fighter.marks[self.shown] = shown.index
        fighter.marks[self.meant] = meant.index
        fight.tell("feints-with", fighter, what=shown.label)
        super().feint(fight, fighter)

    def roll_with(self, fight: Fight, fighter: Fighter, shown: Weapon, meant: i64) -> Roll:
        roll = fight.skill_check(fighter, purposes.FEINT, DX, shown.level, shown.skill)
        if self.evaluate is not None:
            roll.add(fighter.marks[self.evaluate.bonus], "Evaluate")
        stature, handiness = self.stature[fighter.profile], self.handiness[fighter.profile]
        if meant != _FOOTWORK and stature[meant] < stature[shown.index]:
            roll.add(1, "weaker weapon to follow")
        quick = handiness[shown.index]
        roll.add(quick, "quick weapon" if quick > 0 else "slow weapon")
        return roll

    @override
    def feint_roll(self, fight: Fight, fighter: Fighter) -> Roll:
        shown = fighter.weapons[fighter.marks[self.shown]]
        return self.roll_with(fight, fighter, shown, fighter.marks[self.meant])

    @override
    def defense_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        attacker = strike.attacker
        if self.pending(fight, attacker):
            meant = attacker.marks[self.meant]
            if meant != _FOOTWORK and attacker.weapons[meant].item is strike.weapon.item:
                super().defense_modifier(fight, strike, roll)

    def spend_on_footwork(self, fight: Fight, fighter: Fighter) -> i64:
        """Use up a feint that was made for the sake of footwork, and return its penalty."""
        if not self.pending(fight, fighter) or fighter.marks[self.meant] != _FOOTWORK:
            return 0
        fighter.marks[self.due] = 0
        return fighter.marks[self.penalty]


class _Feinting(Maneuver):
    """The standard maneuver, valued for the weapon that would really feint."""

    def __init__(self, rule: TwoWeaponFeint, plain: Maneuver) -> None:
        super().__init__(plain.id, plain.label, plain.role)
        self.rule = rule
        self.plain = plain

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        return self.plain.allowed(fight, action)

    @override
    def suits(self, fighter: Fighter, weapon: Weapon, craft: i64) -> bool:
        return craft == CUNNING and not weapon.ranged

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        fight, fighter, weapon = view.fight, view.fighter, view.weapon
        if view.prospect.guard < 9 or not view.in_step:
            return UNWISE
        decoy = _decoy(fight, fighter)
        if decoy is weapon or self.rule.pending(fight, fighter):
            return UNWISE
        own = self.rule.roll_with(fight, fighter, decoy, weapon.index).level
        penalty = i64(margin_won(own, self.rule.resist_roll(fight, view.foe).level))
        return LATER * (view.blow(0, -penalty) - view.blow())

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        self.plain.perform(fight, action)


class FreeFeints(Rule):
    id = "compendium.free-feints"
    summary = "A melee defense roll of 3 or 4 gives a free feint against the attacker."
    source = "Compendium, Feinting"
    needs = ("core.feint",)
    phrases = {"free-feint": "{actor} has an opening for a free feint at {other}."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.feints = fight.find(Feint)

    @override
    def defense_rolled(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        defender, attacker = strike.target, strike.attacker
        if roll.total > 4 or strike.weapon.ranged or self.feints is None:
            return
        able = defender.fighting and not defender.stunned and not defender.weapon.ranged
        able = able and defender.side != attacker.side  # A friend's blow can stray.
        free = defender.holding is None or defender.holding is attacker
        if able and free and attacker.fighting:
            status.set_target(fight, defender, attacker)
            fight.tell("free-feint", defender, other=attacker)
            self.feints.feint(fight, defender)


class OffGuard(Rule):
    id = "compendium.off-guard"
    summary = "Where nobody expects violence, Acting wins a free feint before the first blow."
    source = "Compendium, Feinting"
    needs = ("core.feint",)
    settings = {"parley": (0, 0, 1, "1 if nobody expects violence until the first blow, else 0")}
    phrases = {"off-guard": "{actor} catches {other} off guard."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.feints = fight.find(Feint)
        self.idle = fight.setting(self, "parley") == 0

    @override
    def maneuver_chosen(self, fight: Fight, fighter: Fighter) -> None:
        role, foe = fighter.maneuver.role, fighter.target
        if fight.attacks > 0 or role not in (ATTACK, ALL_OUT) or fighter.weapon.ranged:
            return
        if (
            self.feints is not None
            and fighter.character.skill("Acting")
            and fools(fight, fighter, foe)
        ):
            fight.tell("off-guard", fighter, other=foe)
            self.feints.feint(fight, fighter)
