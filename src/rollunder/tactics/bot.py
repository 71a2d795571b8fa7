"""The bot: it takes the legal option that is worth most, as its manner weighs them."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions import legality
from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import (
    ESCAPE,
    FLEE,
    RISE,
    SEARCH,
    WAIT,
    Maneuver,
    values_itself,
)
from rollunder.engine.actions.tactic import Tactic
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import NONE, STANDING
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.guards import choose_defense
from rollunder.engine.worth.manner import Manner
from rollunder.engine.worth.matchups import Matchups
from rollunder.engine.worth.scale import CUNNING, FAIR_SKILL, TRIFLE, UNWISE, WITLESS
from rollunder.model.names import key
from rollunder.tactics import ways
from rollunder.tactics.arms import choose_weapon, predator_weapon
from rollunder.tactics.blows import declare_best, outbid
from rollunder.tactics.choice import Bidders, Choice, Shortlist, strikes
from rollunder.tactics.morale import Morale, can_afford_harm
from rollunder.tactics.targets import Focus, choose_target

_LEAST_HARM: Final = 0.05
"""What any hit is taken to be worth, since one that armor stops may be a grab or a critical."""
_NEXT_TO_NOTHING: Final = 0.005
_NEAR: Final = 3
"""Yards."""
_WAYS_OUT: Final[tuple[int, ...]] = (FLEE, ESCAPE, RISE)


class Bot(Tactic):
    def __init__(
        self,
        fight: Fight,
        matchups: Matchups,
        manner: Manner,
        morale: Morale,
        focus: Focus,
        bound: str = "",
    ) -> None:
        """`bound` is how the names begin of the only maneuvers with which it strikes in melee."""
        self.matchups: Final = matchups
        self.manner: Final = manner
        self.morale: Final = morale
        self.focus: Final = focus
        self.valued = [each for each in fight.menu.maneuvers if values_itself(each)]
        self.bound = [
            each
            for each in self.valued
            if bound and strikes(each) and key(each.label).startswith(bound)
        ]
        self.styles = [each for each in fight.menu.styles if values_itself(each)]
        self._row: i64 = 1 + max([len(each.weapons) for each in fight.profiles])
        self._shortlists: Final = vec[Shortlist | None]([None] * (self._row * len(fight.profiles)))

    def _shortlist(self, fighter: Fighter, weapon: Weapon) -> Shortlist:
        place = fighter.profile * self._row + 1 + weapon.index
        shortlist = self._shortlists[place]
        if shortlist is None:
            kinds = self.matchups.kinds
            shortlist = Shortlist(self.valued, self.bound, fighter, weapon, self.manner, kinds)
            self._shortlists[place] = shortlist
        return shortlist

    def _bidders(self, fighter: Fighter, weapon: Weapon, foe: Fighter) -> Bidders:
        if weapon.index < 0:  # It is not on the sheet, and has no place of its own.
            return Bidders(self.styles, fighter, weapon, foe)
        known = self._shortlist(fighter, weapon).bidders
        bidders = known[foe.profile]
        if bidders is None:
            bidders = Bidders(self.styles, fighter, weapon, foe)
            known[foe.profile] = bidders
        return bidders

    @override
    def target(self, fight: Fight, fighter: Fighter) -> Fighter:
        return choose_target(fight, fighter, self.matchups, self.focus)

    @override
    def weapon(self, fight: Fight, fighter: Fighter) -> Weapon:
        prey = predator_weapon(fight, fighter) if self.manner.craft < CUNNING else None
        return prey or choose_weapon(fight, fighter, self.matchups, self.manner)

    @override
    def action(self, fight: Fight, start: Action) -> Action:
        action = self._deed(fight, start)
        if fight.field.walled and ways.is_at_a_shut_door(fight, action):
            view = Appraisal(
                fight, start.fighter, start.weapon, start.target, self.matchups, self.manner
            )
            return ways.through_the_door(view, action)
        return action

    def _deed(self, fight: Fight, start: Action) -> Action:
        fighter = start.fighter
        known = fight.field.knows(fighter, start.target)
        if known and self.morale.broken(fight, fighter, self.matchups):
            way_out = _way_out(fight, start)
            if way_out is not None:
                return way_out
        for rule in fighter.hooks.orders:
            ordered = rule.orders(fight, start)
            if ordered is not None:
                return ordered
        if not known:
            return self._unopposed(fight, start)
        return self._best(fight, start, None)

    @override
    def view(
        self, fight: Fight, fighter: Fighter, weapon: Weapon, foe: Fighter
    ) -> Appraisal | None:
        return Appraisal(fight, fighter, weapon, foe, self.matchups, self.manner)

    def ranked(self, fight: Fight, start: Action) -> list[Action]:
        """List the legal actions that it would think of, from the one that is worth most."""
        every: list[tuple[float, Action]] = []
        self._best(fight, start, every)
        return [action for _, action in sorted(every, key=lambda pair: -pair[0])]

    def _best(
        self, fight: Fight, start: Action, every: list[tuple[float, Action]] | None
    ) -> Action:
        """Return the legal action that is worth most. `every` is as for a `Choice`.

        Only the roles that could serve are asked, so that an option that cannot apply is free.
        """
        fighter, weapon, craft = start.fighter, start.weapon, self.manner.craft
        grappling = fighter.holders > 0 or fighter.holding is not None
        its, ready = self._shortlist(fighter, weapon), weapon.ready
        unarmed = weapon is fighter.nothing and can_afford_harm(fighter)
        if unarmed or (craft > WITLESS and fight.is_foiled(fighter, weapon, start.target)):
            return self._at_a_loss(fight, start, every)
        if fight.keeps_place(fighter):
            return self._in_place(fight, start, every)
        able = len(its.abilities) > 0
        one_way = craft == WITLESS and its.bound and len(its.strikes) == 1 and not able
        if one_way and not grappling and fighter.posture == STANDING:
            plain = _plain_way(fight, start, its)
            if plain is not None:
                start.maneuver = plain
                return start
        view = Appraisal(fight, fighter, weapon, start.target, self.matchups, self.manner)
        choice = Choice(view, start, every)
        no_room = weapon.ploy and fighter.holders > 0 and not weapon.grapple
        near = view.short <= max(2, fighter.move) or fighter.mount is not None
        if ready and near and not no_room:
            choice.weigh(its.strikes)
            if able and choice.prefers(its.abilities):
                return choice.action()
            able = False
            if choice.found and view.to_beat < _NEXT_TO_NOTHING and _needs_a_trick(view):
                view.to_beat = max(view.to_beat, self._best_bid(view))
            if choice.found and weapon.ploy and craft > WITLESS:
                choice.weigh(its.others)
                return choice.action()  # The ploy was taken up for this, or for a better hold.
            if choice.found and its.bound and not grappling:
                return choice.action()
            if choice.found and _must_press(view):
                return choice.action()
            if choice.found and self.manner.caution == 0.0:
                view.to_beat = max(view.to_beat, view.rate)  # It never holds back a blow.
        if fighter.posture != STANDING:
            choice.weigh(its.rises)
        if grappling:
            choice.weigh(its.holds)
        if view.short > 0 or not choice.found or (weapon.ranged and fighter.aim == 0):
            choice.weigh(its.moves)
        if not ready or craft > WITLESS:
            choice.weigh(its.readies)
        if craft > WITLESS:
            if weapon.ranged:
                choice.weigh(its.aims)
            if view.short > 0 or weapon.ranged:
                choice.weigh(its.waits)
            choice.weigh(its.others)
            if view.to_beat <= TRIFLE or fighter.shock > 0 or start.target.aim > 0:
                choice.weigh(its.guards)
        if able:
            choice.weigh(its.abilities)
        return choice.action()

    def _unopposed(self, fight: Fight, start: Action) -> Action:
        """With no foe known, get up, get the weapon ready, and go looking."""
        fighter, weapon = start.fighter, start.weapon
        view = Appraisal(fight, fighter, weapon, start.target, self.matchups, self.manner)
        choice, its = Choice(view, start, None), self._shortlist(fighter, weapon)
        if fighter.posture != STANDING:
            choice.weigh(its.rises)
        if not weapon.ready:
            choice.weigh(its.readies)
        if choice.found:
            return choice.action()
        return ways.first_of(fight, start, WAIT if fight.keeps_place(fighter) else SEARCH)

    def _in_place(
        self, fight: Fight, start: Action, every: list[tuple[float, Action]] | None
    ) -> Action:
        """Do as `_best` does, for one who is not to move. With nothing in reach, it waits."""
        fighter, weapon = start.fighter, start.weapon
        view = Appraisal(fight, fighter, weapon, start.target, self.matchups, self.manner)
        choice, its = Choice(view, start, every), self._shortlist(fighter, weapon)
        choice.weigh(its.readies)
        if fighter.posture != STANDING:
            choice.weigh(its.rises)
        if view.short <= 0:
            choice.weigh(its.strikes)
            choice.weigh(its.aims)
            choice.weigh(its.guards)
        choice.weigh(its.abilities)
        return choice.action() if choice.found else ways.first_of(fight, start, WAIT)

    def _at_a_loss(
        self, fight: Fight, start: Action, every: list[tuple[float, Action]] | None
    ) -> Action:
        """Do as `_best` does, for one who has no weapon that can do anything to its target."""
        fighter, weapon = start.fighter, start.weapon
        view = Appraisal(fight, fighter, weapon, start.target, self.matchups, self.manner)
        choice, its = Choice(view, start, every), self._shortlist(fighter, weapon)
        if fighter.posture != STANDING:
            choice.weigh(its.rises)
        if fighter.holders > 0 or fighter.holding is not None:
            choice.weigh(its.holds)
        choice.weigh(its.abilities)
        far = view.yards > _NEAR or not view.clear or weapon is fighter.nothing
        if far and not choice.found and can_afford_harm(fighter) and not fight.keeps_place(fighter):
            choice.weigh(its.moves)  # A spell or an aura may yet do, from nearer.
        if not choice.found:
            choice.weigh(its.guards)
        return choice.action()

    def _best_bid(self, view: Appraisal) -> float:
        """Return what a style such as a disarm would make of a blow that is otherwise useless."""
        styles = self._bidders(view.fighter, view.weapon, view.foe).styles
        if view.short > 0 or len(styles) == 0:
            return UNWISE
        return outbid(view, view.strike(), styles, 0.0) or UNWISE

    @override
    def declare(self, fight: Fight, strike: Strike) -> None:
        attacker, weapon, craft = strike.attacker, strike.weapon, self.manner.craft
        strike.shots = weapon.most_shots
        if craft == WITLESS:
            return
        prospect = self.matchups.prospect(fight, attacker, weapon, strike.target).at(strike.yards)
        worth = declare_best(fight, strike, prospect, craft)
        styles = self._bidders(attacker, weapon, strike.target).styles
        if len(styles) > 0 and (craft == CUNNING or not weapon.harms or weapon.ranged):
            view = Appraisal(fight, attacker, weapon, strike.target, self.matchups, self.manner)
            outbid(view, strike, styles, worth)

    @override
    def harm(self, fight: Fight, strike: Strike) -> float:
        reckons = self.manner.craft == CUNNING and strike.weapon.index >= 0
        return self.matchups.harm(fight, strike) if reckons else 0.0

    @override
    def defend(self, fight: Fight, strike: Strike) -> None:
        target = strike.target
        if target.dodge == NONE and target.block == NONE and not target.guards:
            return
        harm = 1.0
        if strike.weapon.index >= 0:
            harm = max(_LEAST_HARM, self.matchups.harm(fight, strike))
        choose_defense(fight, strike, harm, self.manner.craft == CUNNING)


def _needs_a_trick(view: Appraisal) -> bool:
    """Say whether a style might save a blow. None saves a shot that is poor for want of skill."""
    return view.cunning and (not view.weapon.ranged or view.level >= FAIR_SKILL)


def _must_press(view: Appraisal) -> bool:
    """Say whether only a blow on the move will ever reach the foe, whatever it risks."""
    if view.short <= 1 or view.weapon.ranged or not view.held_off or view.in_step:
        return False
    return view.blow(4) > _NEXT_TO_NOTHING


def _plain_way(fight: Fight, start: Action, its: Shortlist) -> Maneuver | None:
    """Return the one blow that a fighter knows, or else its one way to close, if legal."""
    fighter, weapon = start.fighter, start.weapon
    near = fight.field.yards(fighter, start.target) - weapon.farthest <= max(2, fighter.move)
    if near and legality.may_perform(fight, start, its.strikes[0]):
        return its.strikes[0]
    walks = weapon.ready and len(its.moves) == 1
    return its.moves[0] if walks and legality.may_perform(fight, start, its.moves[0]) else None


def _way_out(fight: Fight, start: Action) -> Action | None:
    """Return the next step of running away."""
    for role in _WAYS_OUT:
        if role != RISE or start.fighter.posture != STANDING:
            action = legality.last_open(fight, start, role)
            if action is not None:
                return action
    return None
