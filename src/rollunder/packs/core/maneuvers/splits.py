"""Two blows in place of one attack: Rapid Strike and Dual-Weapon Attack."""

from typing import Final, cast

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import ATTACK, Maneuver, Option
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import CUNNING, UNWISE, either
from rollunder.packs.core.harm import extra_effort
from rollunder.packs.core.maneuvers.attacks import (
    blow,
    blows,
    can_step_and_attack,
    masteries,
    presses_on,
    step_in,
    step_out,
)
from rollunder.packs.core.maneuvers.effort import FlurryOfBlows
from rollunder.packs.core.techniques.levels import bought, technique

_SKILLED: Final = 12
"""Under this skill no bot weighs a split."""
_BOTH_HANDS: Final = -4


class Split(Option):
    """A way to make two blows of one attack, under an Attack or an All-Out Attack."""

    def is_open(self, fighter: Fighter, weapon: Weapon) -> bool:
        raise NotImplementedError

    def suits(self, fighter: Fighter, weapon: Weapon) -> bool:
        """Say whether it could ever be open."""
        raise NotImplementedError

    def gain(self, view: Appraisal, bonus: i64) -> float:
        """Return the worth of the two blows, with a maneuver's bonus to hit."""
        raise NotImplementedError

    def strike(self, fight: Fight, fighter: Fighter, bonus: i64) -> bool:
        """Make them, and say whether the fighter may go on to another attack."""
        raise NotImplementedError


class SplitRule(Rule):
    """It offers its split as an Attack of that name. An All-Out Attack asks for it."""

    split: Split

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [_SplitAttack(self.split)]


class _SplitAttack(Maneuver):
    def __init__(self, split: Split) -> None:
        super().__init__(split.id, split.label, ATTACK)
        self.split = split

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fits = self.split.is_open(action.fighter, action.weapon)
        return fits and can_step_and_attack(fight, action)

    @override
    def suits(self, fighter: Fighter, weapon: Weapon, craft: i64) -> bool:
        return craft == CUNNING and _is_handy(weapon) and self.split.suits(fighter, weapon)

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        if not view.in_step or not self.split.is_open(view.fighter, view.weapon):
            return UNWISE
        return view.attack(view.blows(self.split.gain(view, 0), view.fighter.attacks - 1))

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        posture = fighter.posture
        step_in(fight, fighter)
        if presses_on(fight, fighter, posture) and self.split.strike(fight, fighter, 0):
            blows(fight, fighter, fighter.attacks - 1)
        step_out(fight, fighter, posture)


def _is_handy(weapon: Weapon) -> bool:
    """Say whether a bot would think of two blows with a weapon."""
    if weapon.level < _SKILLED or not weapon.harms or weapon.rationed:
        return False
    return weapon.ranged or weapon.lag == 0.0


class Splits:
    """The splits in force, for a maneuver that lets one of its attacks be split."""

    def __init__(self, fight: Fight) -> None:
        self.all = vec[Split]([rule.split for rule in fight.rules if isinstance(rule, SplitRule)])
        whole = Option("one-blow", "No")
        self.menus: list[list[Option]] = [
            [whole] + [self.all[n] for n in range(len(self.all)) if bits >> n & 1]
            for bits in range(1 << len(self.all))
        ]
        """The answers to choose among, by a bit for each split that is open."""

    def blows(self, fight: Fight, fighter: Fighter, count: i64, bonus: i64) -> None:
        """Make some attacks, at a bonus, of which the fighter may split the first."""
        bits: i64 = 0
        for place in range(len(self.all)):
            if self.all[place].is_open(fighter, fighter.weapon):
                bits |= 1 << place
        if bits != 0:
            options = self.menus[bits]
            advised = self._advice(fight, fighter, options, bonus)
            chosen = fight.pick_option(fighter, "Split an attack?", options, advised)
            if chosen != 0:
                if not cast("Split", options[chosen]).strike(fight, fighter, bonus):
                    return
                count -= 1
        blows(fight, fighter, count)

    def _advice(self, fight: Fight, fighter: Fighter, options: list[Option], bonus: i64) -> i64:
        weapon = fighter.weapon
        if not _is_handy(weapon):
            return 0
        view = fighter.tactic.view(fight, fighter, weapon, fighter.target)
        if view is None or not view.cunning:
            return 0
        best, most = i64(0), view.blow(bonus)
        for index in range(1, len(options)):
            gain = cast("Split", options[index]).gain(view, bonus)
            if gain > most:
                best, most = index, gain
        return best


class _Rapid(Split):
    def __init__(self, fight: Fight) -> None:
        super().__init__("rapid-strike", "Rapid Strike")
        self.penalties = [
            vec[i64]([-3 if master else -6 for master in row]) for row in masteries(fight)
        ]
        self.flurry = fight.find(FlurryOfBlows)

    @override
    def is_open(self, fighter: Fighter, weapon: Weapon) -> bool:
        return not weapon.ranged

    @override
    def suits(self, fighter: Fighter, weapon: Weapon) -> bool:
        return not weapon.ranged

    def _gain_at(self, view: Appraisal, modifier: i64) -> float:
        return view.blows(view.blow(modifier), 1, modifier)

    def _flurried(self, view: Appraisal, bonus: i64, penalty: i64) -> float:
        """Return the worth of the two blows as a flurry, less its price."""
        flurry = self.flurry
        if flurry is None or bonus != 0 or not flurry.affords(view.fighter):
            return UNWISE
        return self._gain_at(view, flurry.eased(penalty)) - 2.0 * extra_effort.price(view.fighter)

    @override
    def gain(self, view: Appraisal, bonus: i64) -> float:
        penalty = self.penalties[view.fighter.profile][view.weapon.index]
        return max(self._gain_at(view, bonus + penalty), self._flurried(view, bonus, penalty))

    @override
    def strike(self, fight: Fight, fighter: Fighter, bonus: i64) -> bool:
        weapon, flurry = fighter.weapon, self.flurry
        penalty = self.penalties[fighter.profile][weapon.index]
        view = fighter.tactic.view(fight, fighter, weapon, fighter.target)
        pays = view is not None and self._flurried(view, 0, penalty) > self._gain_at(view, penalty)
        flurried = flurry is not None and flurry.is_chosen(fight, fighter, pays)
        for _blow in range(2):
            if flurry is not None and flurried and flurry.begin(fight, fighter):
                goes_on = blow(fight, fighter, weapon, flurry.eased(penalty), "Flurry of Blows")
                flurry.end(fighter)
            else:
                goes_on = blow(fight, fighter, weapon, penalty, self.label)
            if not goes_on or not (fighter.fighting and fight.sides_left > 1):
                return False
        return True


class RapidStrike(SplitRule):
    id = "core.rapid-strike"
    summary = (
        "Two melee blows in place of one attack of an Attack or an All-Out Attack, each at -6, or "
        "-3 for a master."
    )
    source = "B370"
    traits = ("Weapon Master", "Weapon Master (*)", "Trained by a Master")

    @override
    def prepare(self, fight: Fight) -> None:
        self.split = _Rapid(fight)


def _second_weapon(fighter: Fighter, first: Weapon) -> Weapon | None:
    """Return what the other hand can strike with, alongside the chosen weapon."""
    if not (fighter.main_hand and fighter.off_hand) or first.item.off_hand:
        return None
    if first.punch:
        return first if fighter.held is None and fighter.holding is None else None
    if first.hands == 1:
        for weapon in fighter.weapons:
            if weapon.item.off_hand and weapon.ready and weapon.ranged == first.ranged:
                return weapon
    return None


def _with_both(fighter: Fighter, weapon: Weapon) -> i64:
    """Return the penalty to each blow, less what the technique has bought off."""
    level = technique(fighter.character, ("dual-weapon-attack",), weapon.skill.partition(" (")[0])
    level = level or technique(fighter.character, ("dual-weapon-attack",), weapon.skill)
    return _BOTH_HANDS + bought(level, weapon.level + _BOTH_HANDS, weapon.level)


class _Dual(Split):
    def __init__(self, fight: Fight) -> None:
        super().__init__("dual-weapon-attack", "Dual-Weapon Attack")
        self.penalties = [
            vec[i64]([_with_both(each, weapon) for weapon in [*each.weapons, each.nothing]])
            for each in fight.profiles
        ]

    @override
    def is_open(self, fighter: Fighter, weapon: Weapon) -> bool:
        return _second_weapon(fighter, weapon) is not None

    @override
    def suits(self, fighter: Fighter, weapon: Weapon) -> bool:
        return weapon.punch or any(item.off_hand for item in fighter.items)

    @override
    def gain(self, view: Appraisal, bonus: i64) -> float:
        fighter = view.fighter
        penalties = self.penalties[fighter.profile]
        second = _second_weapon(fighter, view.weapon) or view.weapon
        other = Appraisal(view.fight, fighter, second, view.foe, view.matchups, view.manner)
        first = view.blow(bonus + penalties[view.weapon.index], -1)
        return either(first, other.blow(bonus + penalties[second.index], -2))

    @override
    def strike(self, fight: Fight, fighter: Fighter, bonus: i64) -> bool:
        first, foe, penalties = fighter.weapon, fighter.target, self.penalties[fighter.profile]
        second = _second_weapon(fighter, first)
        if (
            not blow(fight, fighter, first, penalties[first.index], self.label, -1)
            or second is None
        ):
            return False
        divided: i64 = -1 if foe.fighting else 0
        goes_on = blow(fight, fighter, second, penalties[second.index], self.label, divided)
        return goes_on and not second.ranged


class DualWeaponAttack(SplitRule):
    id = "core.dual-weapon"
    summary = (
        "A blow with each hand at -4, in place of one attack of an Attack or an All-Out Attack; a "
        "lone target defends at -1. The technique buys off the -4."
    )
    source = "B230, B417"
    reads_skills = ("Dual-Weapon Attack",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.split = _Dual(fight)
