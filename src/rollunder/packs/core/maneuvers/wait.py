"""The Wait maneuver: a stated trigger, and a stated answer to it."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions import legality
from rollunder.engine.actions.action import Action, in_hand
from rollunder.engine.actions.options import (
    ALL_OUT,
    ATTACK,
    CHARGE,
    OTHER,
    POINT,
    READY,
    SPECIAL,
    WAIT,
    Maneuver,
    Option,
)
from rollunder.engine.field.field import NEVER
from rollunder.engine.field.path import Path
from rollunder.engine.field.plane import whole
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import BEHIND, FRONT
from rollunder.engine.state.marks import LENGTH
from rollunder.engine.state.spot import Spot
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import TRIFLE, UNWISE
from rollunder.packs.core.maneuvers.fast_draw import FastDraw

# What is waited for.
_COMING: Final = 0
"""A foe comes within reach or, with a ranged weapon, the target moves."""
ANY_MOVE: Final = 1
_CHARGE: Final = 2
_ATTACKED: Final = 3
_ANY_THREAT: Final = 4
_GM: Final = 5
_SPOT: Final = 6
_TRIGGERS: Final = [
    "A foe comes within reach",
    "Any foe in front moves",
    "A foe charges (stop thrust)",
    "A foe attacks me",
    "A foe attacks anyone, or readies a weapon",
    "The GM says",
]


class _Triggers:
    """Those that go with a sort of weapon."""

    def __init__(self, coming: str, *more: int) -> None:
        others = [*more, _ATTACKED, _ANY_THREAT, _GM]
        kinds = [_COMING, *others]
        self.kinds = vec[i64](kinds)
        self.labels: list[str] = [coming] + [_TRIGGERS[each] for each in others]


_IN_MELEE: Final = _Triggers(_TRIGGERS[_COMING])
_BRACED: Final = _Triggers(_TRIGGERS[_COMING], _CHARGE)
_SHOOTING: Final = _Triggers("The target moves", ANY_MOVE)

# What is then done.
_ANSWERS: Final = ["Attack", "All-Out Attack", "Feint", "Ready"]
_ROLES: Final = vec[i64]([ATTACK, ALL_OUT, SPECIAL, READY])
_FEINT: Final = 2
_READY: Final = 3


def _is_answer(maneuver: Maneuver, answer: i64) -> bool:
    """Say whether a maneuver of the right role will do."""
    if answer == _FEINT:
        return maneuver.id == "feint"
    return answer == _READY or not maneuver.keeps_aim


def thrusts(weapon: Weapon) -> bool:
    """Say whether a weapon can be braced. A stat block may not say what its dice come from."""
    damage = weapon.attack.damage
    if damage is None or weapon.ranged or weapon.hands == 0 or weapon.tagged("shield"):
        return False
    usage = weapon.attack.usage.lower()
    if damage.base or "sw" in usage:
        return damage.base == "thr"
    return "thr" in usage or damage.type == "imp"


def _outreached(weapon: Weapon, foe: Fighter) -> bool:
    """Say whether a foe can strike from beyond where its coming would set off a Wait."""
    return not foe.weapon.ranged and foe.weapon.farthest > max(1, weapon.farthest)


def _gains_by_delay(view: Appraisal) -> bool:
    """Say whether to hold the line: friends are shooting, or the foe has the numbers."""
    fight, side = view.fight, view.fighter.side
    if not view.foe_is_closing and fight.second > 1:
        return False
    if fight.standing[view.foe.side] > fight.standing[side] or view.manner.guarded:
        return True
    for friend in fight.fighters:
        if friend.side == side and friend.fighting and friend.weapon.ranged:
            return True
    return False


class _Wait(Maneuver):
    def __init__(self, rule: "Wait") -> None:
        super().__init__("wait", "Wait", WAIT)
        self.rule = rule

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        return action.weapon is not action.fighter.nothing

    @override
    def suits(self, fighter: Fighter, weapon: Weapon, craft: i64) -> bool:
        return not weapon.ranged

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        weapon, foe = view.weapon, view.foe
        if view.short <= 0 or view.yards < weapon.nearest or not weapon.ready or not view.patient:
            return UNWISE
        if view.short <= foe.move + 1:
            if view.backfires:
                return UNWISE
            if _outreached(weapon, foe) and (
                foe.weapon.farthest > weapon.farthest + 1 or view.short <= 1
            ):
                return UNWISE  # The foe need never come within a step of its reach, or already has.
            # It strikes first if the foe comes on, as one who is already running will.
            return view.rate * (0.8 if view.foe_is_closing else 0.25)
        return 0.5 * view.rate if view.short > foe.move and _gains_by_delay(view) else 2.0 * TRIFLE

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        self.rule.begin(fight, action.fighter, self.rule.choose_trigger(fight, action.fighter))


class Watch(Rule):
    """A rule that says what ground a waiting shooter covers, in place of a bare point."""

    def cover(self, fight: Fight, watcher: Fighter, spot: Spot) -> None:
        raise NotImplementedError

    def entry(self, fight: Fight, watcher: Fighter, spot: Spot, path: Path) -> float:
        """Return how far along its path a mover enters the ground round a spot, or NEVER."""
        raise NotImplementedError


class _Cover(Maneuver):
    """Keep a ranged weapon on one spot, such as a doorway."""

    def __init__(self, rule: "Wait") -> None:
        super().__init__("wait-cover-a-point", "Wait (cover a point)", OTHER, POINT)
        self.rule = rule

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        weapon = action.weapon
        if not weapon.ranged or not weapon.ready:
            return False
        field, spot = fight.field, action.subject
        if field.hexed and not field.is_within(field.landing(action.fighter, spot), spot, 0.7):
            return False
        return field.yards_to(action.fighter, spot) <= weapon.farthest

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        fighter = action.fighter
        spot, watch = fight.field.landing(fighter, action.subject), self.rule.watch
        fight.field.face(fighter, spot)
        fighter.mark_length(self.rule.spot, fight.field.distance(fighter, spot))
        if watch is not None:
            watch.cover(fight, fighter, spot)
        self.rule.begin(fight, fighter, _SPOT)


class Wait(Rule):
    id = "core.wait"
    summary = (
        "Wait: name a trigger, such as a foe's approach or attack, and interrupt it with an "
        "Attack, All-Out Attack, Feint or Ready."
    )
    source = "B269, B366; Zombies 6.1.4"
    phrases = {
        "wait": "{actor} was waiting for {other}{where}, and acts first: {what}.",
        "forestalled": "{actor}'s attack comes to nothing.",
        "wait-after": "{actor} was braced for {other}, and strikes back: {what}.",
    }

    @override
    def prepare(self, fight: Fight) -> None:
        self.maneuver = _Wait(self)
        self.covering = _Cover(self)
        self.until = fight.claim_mark(name="until")
        """On the fight: the last second in which anyone may still be waiting."""
        self.trigger = fight.claim_mark(name="trigger")
        self.watching = fight.claim_mark(name="watching")
        self.cued = fight.claim_mark(name="cued")
        """As `until`: for those who wait for a foe's deed, and for the GM's word."""
        self.answer = fight.claim_mark(name="answer")
        self.spot = fight.claim_mark(name="spot", kind=LENGTH)
        """How far ahead the covered point is."""
        self.charged = fight.claim_mark(name="charged")
        """During a stop thrust: the yards that the foe came."""
        self.watch: Watch | None = None
        self.fast_draw = fight.find(FastDraw)
        bracing = fight.ruleset.has("core.stop-thrust")
        self.braces = [
            [bracing and thrusts(weapon) for weapon in [*each.weapons, each.nothing]]
            for each in fight.profiles
        ]

    @override
    def offer(self, fight: Fight) -> list[Option]:
        watch = fight.find(Watch)
        self.watch = None if watch is None or watch.idle else watch
        return [self.maneuver, self.covering]

    # Stating it.

    def choose_trigger(self, fight: Fight, fighter: Fighter) -> i64:
        weapon = fighter.weapon
        triggers, advised = _IN_MELEE, i64(0)
        if weapon.ranged:
            triggers = _SHOOTING
            if not fight.field.is_clear(fighter, fighter.target):
                advised = 1
        elif weapon.ready and self.braces[fighter.profile][weapon.index]:
            triggers = _BRACED
            advised = 1 if weapon.farthest > fighter.target.weapon.farthest else 0
        if not weapon.ranged and _outreached(weapon, fighter.target):
            advised = 2 if triggers is _BRACED else 1  # It can step in as that foe attacks.
        return triggers.kinds[fight.pick(fighter, "Wait until?", triggers.labels, advised)]

    def begin(self, fight: Fight, fighter: Fighter, trigger: i64) -> None:
        weapon, draw = fighter.weapon, self.fast_draw
        answer: i64 = _READY
        if trigger == _CHARGE:
            answer = fight.pick(fighter, "And then?", _ANSWERS[:_FEINT], 0)
        elif weapon.ready or (draw is not None and draw.can_draw(fighter, weapon)):
            answer = fight.pick(fighter, "And then?", _ANSWERS, 0)
        fighter.marks[self.trigger] = trigger
        fighter.marks[self.answer] = answer
        fight.marks[self.until] = fight.second + 1
        if trigger in (_ATTACKED, _ANY_THREAT, _GM):
            fight.marks[self.watching] = fight.second + 1
        if trigger == _GM:
            fight.marks[self.cued] = fight.second + 1

    # What sets it off.

    def _waits(self, fighter: Fighter) -> bool:
        stated = fighter.maneuver is self.maneuver or fighter.maneuver is self.covering
        return stated and fighter.fighting and not fighter.stunned

    @override
    def move_planned(self, fight: Fight, path: Path) -> None:
        if not path.chosen or fight.marks[self.until] < fight.second:
            return
        for waiter in fight.foes[path.fighter.side]:
            if self._waits(waiter):
                at = self._trigger_point(fight, waiter, path)
                if at < NEVER and not self._cut_in(fight, waiter, path, at):
                    return

    def _trigger_point(self, fight: Fight, waiter: Fighter, path: Path) -> float:
        """Return how far along its path a mover sets off a Wait, or NEVER."""
        field, weapon, mover = fight.field, waiter.weapon, path.fighter
        trigger = waiter.marks[self.trigger]
        if trigger == _SPOT:
            spot = field.ahead_of(waiter, waiter.marked_length(self.spot))
            if self.watch is not None:
                return self.watch.entry(fight, waiter, spot, path)
            at = field.runs_over(path, spot)
            return min(at, path.distance) if at <= path.distance + 0.5 else NEVER
        if trigger == _COMING and weapon.ranged and waiter.target is not mover:
            return NEVER
        if trigger > _CHARGE or (trigger == _CHARGE and weapon.farthest <= mover.weapon.farthest):
            return NEVER
        at = field.comes_within(path, waiter, max(1, weapon.farthest))
        if at == NEVER:
            return at
        arc = field.arc(waiter, path.at(at))
        return NEVER if arc == BEHIND or (trigger == ANY_MOVE and arc != FRONT) else at

    def _cut_in(self, fight: Fight, waiter: Fighter, path: Path, at: float) -> bool:
        """Let the waiter act with the mover part way along, and say whether the move goes on."""
        mover = path.fighter
        before = fight.field.yards(waiter, mover)
        path.put(at)
        place, posture = mover.here(), mover.posture
        apart = fight.field.yards(waiter, mover)
        if waiter.marks[self.trigger] == _CHARGE and _charges(mover):
            waiter.marks[self.charged] = min(before - apart, whole(at))
        self._act(fight, waiter, mover, "wait")
        undisturbed = mover.is_at(place) and mover.posture == posture
        met = fight.field.yards(waiter, mover) < apart
        if undisturbed and not met and mover.fighting and not mover.stunned and mover.holders == 0:
            path.put(0.0)
            return True
        path.halt(at)
        return False

    def _threatened(self, fight: Fight, foe: Fighter, victim: Fighter | None) -> bool:
        """Let all act who wait for what a foe is about to do, and say whether any did."""
        acted = False
        for waiter in fight.foes[foe.side]:
            trigger = waiter.marks[self.trigger]
            due = trigger == _ANY_THREAT or (trigger == _ATTACKED and waiter is victim)
            if (
                due
                and foe.fighting
                and self._waits(waiter)
                and fight.field.arc(waiter, foe) != BEHIND
            ):
                acted = self._act(fight, waiter, foe, "wait") or acted
        return acted

    @override
    def maneuver_chosen(self, fight: Fight, fighter: Fighter) -> None:
        if fight.marks[self.watching] >= fight.second and fighter.maneuver.role == READY:
            self._threatened(fight, fighter, None)

    @override
    def attack_declared(self, fight: Fight, strike: Strike) -> None:
        if fight.marks[self.watching] < fight.second or strike.cancelled:
            return
        attacker, target = strike.attacker, strike.target
        was_ready, gap = strike.weapon.ready, fight.field.yards(attacker, target)
        acted = self._threatened(fight, attacker, target)
        if self._ask_gm(fight, attacker) or acted:
            strike.yards = fight.field.yards(attacker, target)
            strike.arc = fight.field.arc(target, attacker)
            parted = strike.yards > max(gap, strike.weapon.farthest)
            # One who gives ground to the waiter's blow still has its own.
            parted = parted and attacker.retreated_from == -1
            disarmed = was_ready and not strike.weapon.ready
            if not attacker.fighting or attacker.stunned or disarmed or parted:
                strike.cancelled = True
                fight.tell("forestalled", attacker)

    @override
    def attack_ended(self, fight: Fight, strike: Strike) -> None:
        """A stop thrust with no more reach than the foe's comes after the foe's blow."""
        if fight.marks[self.until] < fight.second:
            return
        waiter, foe = strike.target, strike.attacker
        braced = self._waits(waiter) and waiter.marks[self.trigger] == _CHARGE
        if braced and foe.moved > 0 and foe.fighting and _charges(foe) and strike.arc != BEHIND:
            waiter.marks[self.charged] = foe.moved
            self._act(fight, waiter, foe, "wait-after")

    @override
    def turn_ended(self, fight: Fight, fighter: Fighter) -> None:
        if fight.marks[self.cued] >= fight.second:
            self._ask_gm(fight, None)

    def _ask_gm(self, fight: Fight, attacker: Fighter | None) -> bool:
        """Ask about each Wait that is the GM's to call, and say whether any went off."""
        acted = False
        if fight.marks[self.cued] < fight.second:
            return False
        for waiter in fight.fighters:
            if waiter.marks[self.trigger] != _GM or not self._waits(waiter):
                continue
            if fight.sides_left <= 1 or (attacker is not None and attacker.side == waiter.side):
                continue
            if fight.ask_gm(waiter, f"Does {waiter.name}'s Wait go off now?", False):
                foe = waiter.tactic.target(fight, waiter)
                acted = self._act(fight, waiter, foe, "wait") or acted
        return acted

    # Acting on it.

    def _act(self, fight: Fight, waiter: Fighter, foe: Fighter, event: str) -> bool:
        """Offer the waiter its answer, and say whether it took it. If not, it goes on waiting."""
        chosen = self._choose(fight, waiter, foe)
        if chosen is not fight.menu.nothing:
            status.set_target(fight, waiter, foe)
            if fight.listening:
                _tell_answer(fight, event, waiter, foe, chosen)
            waiter.maneuver = chosen
            chosen.perform(fight, in_hand(waiter, chosen))
            waiter.marks[self.trigger] = _COMING
        waiter.marks[self.charged] = 0
        return chosen is not fight.menu.nothing

    def _choose(self, fight: Fight, waiter: Fighter, foe: Fighter) -> Maneuver:
        weapon, draw, nothing = waiter.weapon, self.fast_draw, fight.menu.nothing
        answer = waiter.marks[self.answer]
        if answer != _READY and draw is not None and draw.can_draw(waiter, weapon):
            draw.weapon_chosen(fight, waiter)
            answer = answer if weapon.ready else _READY
        if answer != _READY and weapon.unbalanced and weapon.item.parries > 0:
            return nothing
        if not legality.may_use_on(fight, waiter, weapon, foe):
            return nothing
        start = Action(waiter, nothing, weapon, foe)
        legal = [
            each
            for each in fight.menu.by_role[_ROLES[answer]]
            if _is_answer(each, answer) and legality.may_perform(fight, start, each)
        ]
        if not legal:
            return nothing
        futile = answer != _READY and fight.is_foiled(waiter, weapon, foe)
        advised = len(legal) if futile else 0
        legal.append(nothing)
        return legal[fight.pick_option(waiter, "maneuver", [*legal], advised)]


def _tell_answer(fight: Fight, event: str, waiter: Fighter, foe: Fighter, answer: Maneuver) -> None:
    """Say where the foe has got to, since a move is told only once it is over."""
    yards = fight.field.yards(waiter, foe)
    where = f", now {yards} yd away" if yards > 0 else ", now in close combat"
    names = {"actor": waiter.name, "other": foe.name}
    fight.record(event, {**names, "amount": 0, "what": answer.label, "where": where})


def _charges(foe: Fighter) -> bool:
    return foe.maneuver.role in (ATTACK, ALL_OUT, CHARGE) and not foe.weapon.ranged
