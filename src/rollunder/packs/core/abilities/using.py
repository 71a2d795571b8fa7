"""The maneuvers by which abilities are used."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import ABILITY, FOE, FRIEND, ONESELF, POINT, Maneuver
from rollunder.engine.field import movement
from rollunder.engine.field.field import NEVER
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DEAD, FLED
from rollunder.engine.state.spot import Spot
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import UNWISE, to_land
from rollunder.model.ability import Ability
from rollunder.model.names import key
from rollunder.packs.core.abilities import costs, resolving, weighing
from rollunder.packs.core.abilities.backfires import backfire
from rollunder.packs.core.abilities.boons import HORIZON
from rollunder.packs.core.abilities.power import Power, yards_between
from rollunder.packs.core.maneuvers.aim import undisturbed

if TYPE_CHECKING:
    from rollunder.packs.core.abilities.abilities import Abilities

_FEW: Final = 3
"""The most places that a bot weighs for an area."""
_BEGUN: Final = 1.0
"""What is added for a casting that is under way: it is finished, if it can still do any good."""


def subject_of(ability: Ability) -> i64:
    if ability.on == "self" or not ability.acts or (ability.area > 0 and ability.range == 0):
        return ONESELF
    if ability.area > 0:
        return POINT
    return FOE if ability.on == "foe" else FRIEND


def label_of(ability: Ability) -> str:
    return f"{'Cast' if ability.is_spell else 'Use'} {ability.name}"


@final
class Use(Maneuver):
    """Concentrating on one ability. Its subject and its level count only in the last second."""

    def __init__(self, fight: Fight, rule: Abilities, ability: Ability, number: i64) -> None:
        label = label_of(ability)
        suffix = f"-{number}" if number > 1 else ""
        super().__init__(f"ability-{key(label)}{suffix}", label, ABILITY, subject_of(ability))
        self.rule: Final = rule
        self.powers: Final = vec[Power | None]([None] * len(fight.fighters))
        """By user."""

    def _of(self, user: Fighter) -> Power:
        power = self.powers[user.index]
        assert power is not None
        return power

    @override
    def suits(self, fighter: Fighter, weapon: Weapon, craft: i64) -> bool:
        power = self.powers[fighter.index]
        if power is None or float(power.seconds) > HORIZON:
            return False
        return bool(power.outcomes) or power.lights

    @override
    def tempts(self, fight: Fight, fighter: Fighter) -> bool:
        power = self.powers[fighter.index]
        if power is None:
            return False
        cost = costs.cost(power, 1, None)
        return (cost == 0 or cost < costs.energy(power)) and self.rule.can_use(fight, power)

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        power, aim = self.powers[action.fighter.index], action.subject
        if power is None or not self.rule.can_use(fight, power):
            return False
        subject = aim if isinstance(aim, Fighter) else None
        if subject is not None and not _may_try_again(power, subject):
            return False
        if not costs.can_pay(power, costs.cost(power, 1, subject)):
            return False
        return power.delivered or _reaches(fight, power, aim)

    @override
    def points(self, fight: Fight, action: Action) -> list[Spot]:
        user, power = action.fighter, self.powers[action.fighter.index]
        if power is None:
            return []
        if power.hostile:
            near = [e for e in fight.foes[user.side] if e.fighting and fight.field.knows(user, e)]
        else:
            near = [
                e for e in fight.fighters if e.side == user.side and e.state not in (FLED, DEAD)
            ]
            near = [e for e in near if e.stunned or not e.fighting] or near
        places = [each.here() for each in _nearest_few(fight, user, near)]
        if power.hostile and power.ability.dark is not None:
            places.append(user.here())  # To hide in.
        return places

    @override
    def in_area(self, fight: Fight, action: Action, spot: Spot) -> bool:
        power = self.powers[action.fighter.index]
        if power is None:
            return False
        level = weighing.best_level(fight, power, action.subject, 1.0, 0.0)[0]
        return power.covers(fight, level, action.subject, spot)

    @override
    def works(self, fight: Fight, action: Action, roll: Roll) -> float | None:
        """An area is reckoned against the foe that its user is turned to."""
        power, aim = self._of(action.fighter), action.subject
        subject = aim if isinstance(aim, Fighter) and power.area == 0 else action.target
        if roll.label != power.name or power.delivered:
            return None
        if resolving.resistance(fight, power, subject) is None:
            return None
        return resolving.chance_to_work(fight, power, roll.level, subject)

    def _best(
        self, view: Appraisal, power: Power, aim: Spot, to_beat: float = UNWISE
    ) -> tuple[i64, float]:
        seconds = float(power.seconds - self.rule.progress(power))
        lands = undisturbed(view) if seconds > 1.0 else 1.0
        if power.delivered:
            near = view.yards <= power.levels + view.move
            seconds += 1.0
            lands *= to_land(power.to_hit, 0, view.prospect.guard) if near else 0.0
        return weighing.best_level(view.fight, power, aim, seconds, view.rate, lands, to_beat)

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        power = self._of(action.fighter)
        unasked = self.subject == FOE and not self.tempts(view.fight, power.user)
        if unasked or self.rule.charged(power.user) is power:
            return UNWISE
        if self.rule.progress(power) == 0:
            return self._best(view, power, action.subject, view.to_beat)[1]
        worth = self._best(view, power, action.subject)[1]
        cost = costs.cost(power, 1, None)
        gain = weighing.gain(view.fight, power, 1, action.subject, cost)
        return _BEGUN + max(0.0, worth) if gain > 0.0 or worth > 0.0 else UNWISE

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        user, aim = action.fighter, action.subject
        power = self._of(user)
        _step_up(fight, power, aim)
        if not user.fighting or user.stunned or not self.rule.concentrate(fight, power):
            return
        if not power.ability.acts:
            _for_the_gm(fight, power)
            return
        if not power.delivered and not _reaches(fight, power, aim, False):
            fight.tell("too-far", user, what=power.name)
            return
        level = self._level(fight, power, aim)
        worked, roll = resolving.attempt(fight, power, level, user if power.delivered else aim)
        if worked and power.delivered:
            self.rule.charge(fight, power, level)
        elif worked:
            resolving.take_effect(fight, power, level, aim, roll)
        elif roll is not None and power.spell:
            backfire(fight, roll, power, level, aim)

    def _level(self, fight: Fight, power: Power, aim: Spot) -> i64:
        if power.levels == 1:
            return 1
        user, subject = power.user, aim if isinstance(aim, Fighter) else None
        labels = []
        for level in range(1, power.levels + 1):
            cost = costs.cost(power, level, subject)
            if level == 1 or costs.can_pay(power, cost):
                size = f"{power.area * level} yd" if power.area > 0 else str(level)
                labels.append(f"{size}, for {cost} energy")
        view = user.tactic.view(fight, user, user.weapon, user.target)
        advised = 1 if view is None else self._best(view, power, aim)[0]
        question = "How wide a radius?" if power.area > 0 else "How many levels?"
        return 1 + fight.pick(user, question, labels, min(advised, len(labels)) - 1)


def _nearest_few(fight: Fight, user: Fighter, others: list[Fighter]) -> list[Fighter]:
    """Take them out of a list, the nearest first."""
    found: list[Fighter] = []
    while others and len(found) < _FEW:
        nearest, least = i64(0), NEVER
        for place in range(len(others)):
            distance = fight.field.distance(user, others[place])
            if distance < least:
                nearest, least = place, distance
        found.append(others.pop(nearest))
    return found


def _may_try_again(power: Power, subject: Fighter) -> bool:
    tries = 0 if power.again_mark < 0 or power.skill == 0 else subject.marks[power.again_mark]
    return tries == 0 or power.skill + power.again * tries >= 3


def _reaches(fight: Fight, power: Power, aim: Spot, stepping: bool = True) -> bool:
    user, field = power.user, fight.field
    if aim is user:
        return True
    if not isinstance(aim, Fighter):
        return field.yards_to(user, aim) <= power.range and field.is_clear(user, aim)
    if aim.state in (FLED, DEAD) or (aim.side != user.side and not field.knows(user, aim)):
        return False
    beyond = yards_between(fight, user, aim) - max(1, power.range)
    step = movement.step_allowance(fight, user) if stepping and beyond > 0 else 0
    return beyond <= step and field.is_clear(user, aim)


def _step_up(fight: Fight, power: Power, aim: Spot) -> None:
    """Take the maneuver's step toward a subject that is out of range, or a friend."""
    user = power.user
    if not isinstance(aim, Fighter) or aim is user or power.delivered:
        return
    yards = fight.field.yards(user, aim)
    if yards > max(1, power.range) or (yards > 1 and aim.side == user.side and power.skill > 0):
        step = min(movement.step_allowance(fight, user), yards - 1)
        if step > 0 and (yards > power.range or fight.confirm(user, "Step nearer?", True)):
            movement.go_to(fight, user, aim, step)


def _for_the_gm(fight: Fight, power: Power) -> None:
    """Roll and pay for an ability that has no outcome, on whomever its user names."""
    user, magic = power.user, power.magic
    seen = [e for e in fight.field.in_sight(user, fight.fighters) if e is not user]
    known = [user, *[e for e in seen if e.side == user.side or fight.field.knows(user, e)]]
    subject = known[fight.pick(user, "On whom, or beside whom?", [e.name for e in known], 0)]
    level: i64 = 1
    if power.levels > 1:
        prices = [costs.cost(power, n, subject) for n in range(1, power.levels + 1)]
        labels = [
            f"{n + 1}, for {price} energy"
            for n, price in enumerate(prices)
            if n == 0 or costs.can_pay(power, price)
        ]
        level += fight.pick(user, "How many levels?", labels, 0)
    worked, roll = resolving.attempt(fight, power, level, subject)
    if worked:
        resolving.affect(fight, power, level, subject, roll)
        fight.tell("gm-applies", user, what=power.name)
    elif roll is not None and power.spell and magic.backfired(roll):
        backfire(fight, roll, None, level, subject)


@final
class ShakeOff(Maneuver):
    """A turn spent in ending what can be ended so, such as an itch."""

    def __init__(self, rule: Abilities) -> None:
        super().__init__("shake-it-off", "Ready (shake it off)", ABILITY, ONESELF)
        self.effects = [each for each in rule.running if each.ability.shake_off]

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        return any(each.level(action.fighter) > 0 for each in self.effects)

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        return view.rate * (0.6 if view.in_step else 1.2)

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        for each in self.effects:
            if each.level(action.fighter) > 0:
                each.end(fight, action.fighter)


@final
class Rouse(Maneuver):
    """Shaking a friend out of a magical sleep or a daze."""

    def __init__(self, rule: Abilities) -> None:
        super().__init__("rouse", "Ready (shake a friend awake)", ABILITY, FRIEND)
        self.effects = [each for each in rule.running if each.condition in ("sleep", "daze")]

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        user, friend = action.fighter, action.subject
        if not isinstance(friend, Fighter) or not any(e.level(friend) > 0 for e in self.effects):
            return False
        near = yards_between(fight, user, friend) <= 1 + movement.step_allowance(fight, user)
        return near and friend.state != DEAD and fight.field.is_clear(user, friend)

    @override
    def suits(self, fighter: Fighter, weapon: Weapon, craft: i64) -> bool:
        return fighter.iq > 5

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        return 0.6

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        user, friend = action.fighter, action.subject
        if isinstance(friend, Fighter):
            yards = fight.field.yards(user, friend)
            if yards > 1:
                movement.go_to(
                    fight, user, friend, min(yards - 1, movement.step_allowance(fight, user))
                )
            for each in self.effects:
                if user.fighting and each.level(friend) > 0:
                    each.end(fight, friend)
