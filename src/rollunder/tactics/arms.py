"""Choosing the weapon to use on a target."""

from typing import Final

from mypy_extensions import i64

from rollunder.engine.actions import legality
from rollunder.engine.actions.options import ESCAPE
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import KNEELING, NONE, UNLIMITED
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.manner import Manner
from rollunder.engine.worth.matchups import USUAL_RANGE, Matchup, Matchups, taste
from rollunder.engine.worth.prospect import Prospect, lag_of
from rollunder.engine.worth.scale import LATER, TRIFLE, WITLESS, discount, to_land

_NEVER: Final = 1000.0
"""Seconds."""
_THROWN_AWAY: Final = 0.7
"""What a weapon keeps of its worth if another, still of use, must be dropped for it."""
_POINT_BLANK: Final = 2
"""Yards."""
_NEARLY_USELESS: Final = 0.01
_THROW_AND_DRAW: Final = 3.0
"""The seconds that it takes to throw one weapon and be ready with another."""
_SERVES: Final = 0.1
"""The rate of a weapon that leaves its wielder no call for a shove or a slam on level ground."""
_MOST_FAVOR: Final = 1.15
"""What a weapon gains by being a good parry too."""
_UNDER_BLOWS: Final = 0.5
"""What a gun keeps of its worth once a foe is upon it. One that is slow to load keeps less."""


def _walk(mover: Fighter, yards: i64) -> float:
    """Return the seconds that pass before a step and a blow can cover some yards."""
    if yards <= 1:
        return 0.0
    return float(yards - 1) / float(mover.move) + 0.5 if mover.move > 0 else _NEVER


def _arrival(fighter: Fighter, yards: i64) -> float:
    """Return the seconds until the target is upon a fighter who stands still."""
    foe = fighter.target
    if foe.weapon.ranged or foe.stunned or foe.lame or fighter.aloft > 0:
        return _NEVER
    if foe.target is not fighter and foe.target is not foe and foe.attacked:
        return _NEVER
    if fighter.keeps_away and fighter.move > foe.move and yards > foe.weapon.farthest:
        return _NEVER
    return _walk(foe, yards - max(1, foe.weapon.farthest))


def _has_no_room(fight: Fight, fighter: Fighter, weapon: Weapon, yards: i64) -> bool:
    """Say whether the target is inside a weapon's reach, with nowhere to step back to."""
    return yards < weapon.nearest and not fight.field.can_give_way(fighter, fighter.target)


def _blade(
    fight: Fight, fighter: Fighter, prospect: Prospect, yards: i64, craft: i64, arrival: float
) -> float:
    """Return what a melee weapon promises each second, once the wait for it is allowed for."""
    weapon = fighter.weapons[prospect.weapon.index]
    seconds = 0.0 if fight.opening else float(fighter.seconds_to_ready(weapon))
    rate = prospect.usual_rate(craft)
    if fighter.holders > 0 or fighter.lame:
        rate = prospect.rate(weapon.level - 4, craft, weapon.lag)
    if rate < TRIFLE:  # One that is nearly hopeless still beats one that is worse.
        rate += TRIFLE * prospect.best(weapon.level + 8, NONE, craft)
    if weapon.parry > fighter.dodge and not weapon.unarmed and not weapon.unbalanced:
        rate *= _MOST_FAVOR
    rate *= taste(fighter, weapon)
    foe = fighter.target
    if not foe.weapon.ranged and weapon.farthest < foe.weapon.farthest:
        rate *= 0.8  # Each retreat will leave it out of reach.
    if foe.aloft > 0 and not fighter.flies:
        return rate * TRIFLE
    if _has_no_room(fight, fighter, weapon, yards):
        return rate * TRIFLE * TRIFLE
    if weapon.nearest > yards + 1:
        if not foe.weapon.ranged:
            return rate * TRIFLE * TRIFLE  # The foe would only follow it as it backed away.
        seconds += _walk(fighter, weapon.nearest - yards)
    walk = _walk(fighter, yards - max(1, weapon.farthest))
    if arrival < _NEVER:
        return rate * discount(max(seconds, arrival))
    if foe.weapon.ranged:  # Each second of the walk is under fire, and cover is left behind.
        walk *= 2.5 if fight.field.shelter(fighter, foe) is None else 5.0
    return rate * discount(seconds + walk)


def _shots(
    fight: Fight, fighter: Fighter, prospect: Prospect, yards: i64, craft: i64, blade: float
) -> float:
    """Return what a ranged weapon promises each second, with `blade` to fall back on."""
    weapon = fighter.weapons[prospect.weapon.index]
    item, lag = weapon.item, lag_of(weapon)
    if yards < weapon.nearest or weapon.farthest < min(yards, item.farthest):
        return 0.0  # The same gun may have a mode for this range.
    arrival = _arrival(fighter, yards)
    seconds = 0.0 if fight.opening else float(fighter.seconds_to_ready(weapon))
    here = min(yards, weapon.farthest)
    near = max(weapon.nearest, min(here, USUAL_RANGE))
    mover = fighter if arrival == _NEVER else fighter.target
    rate = prospect.at(here).rate(prospect.shooting_level(here), craft, lag)
    rate *= discount(_walk(mover, yards - here))
    if near < here:
        closer = prospect.at(near).rate(prospect.shooting_level(near), craft, lag)
        rate = max(rate, closer * discount(_walk(mover, yards - near)))
    if rate < max(_NEARLY_USELESS, blade) and weapon.nearest <= _POINT_BLANK:
        point_blank = prospect.rate(prospect.shooting_level(_POINT_BLANK), craft, lag)
        rate = max(rate, point_blank * discount(_walk(mover, yards - _POINT_BLANK)))
        rate = max(rate, 2.0 * TRIFLE)
    if fight.opening and item.thrown and arrival < _THROW_AND_DRAW and rate < blade:
        return 0.0
    if rate * (1.0 + lag / 2.0) < (0.05 if weapon.ready else 0.3) * blade:
        return 0.0
    lasts = _NEVER
    if weapon.needs_load and item.spare < UNLIMITED // 2:
        volleys = (item.loaded + item.spare + weapon.rof - 1) // weapon.rof
        lasts = float(volleys - 1) * (1.0 + weapon.lag) + 1.0
    # The first shot has no loading before it.
    first = discount(seconds) * (1.0 - LATER) * lag * rate
    free = max(0.0, min(lasts, arrival - seconds - 1.0))
    shooting = first + discount(seconds) * rate * (1.0 - discount(max(1.0, free)))
    late = seconds + max(1.0, free) + 1.0 - (arrival if arrival < _NEVER else 0.0)
    changing = shooting + blade * discount(late)
    if arrival == _NEVER or lasts <= free:
        return changing
    if seconds > arrival + 1.0:
        return rate * discount(seconds) * _UNDER_BLOWS / (1.0 + seconds)
    pressed = rate * _UNDER_BLOWS / (1.0 + lag)
    staying = shooting + pressed * (discount(seconds + max(1.0, free)) - discount(lasts))
    return max(changing, staying)


def _fit(fight: Fight, fighter: Fighter, weapon: Weapon) -> float:
    """Return a factor on a weapon's worth, for what using it would cost or catch."""
    factor, held = 1.0, fighter.held
    if fight.is_foiled(fighter, weapon, fighter.target):
        return 0.0
    if weapon.hands > weapon.item.hands and fighter.block != NONE and fighter.off_hand:
        factor /= 3.0  # The second hand would have to leave the shield.
    if fight.opening:
        if weapon.item.attached:
            factor *= 0.01  # What is in hand at the start costs no time, and fists and spells stay.
    elif held is not None and held is not weapon.item and not weapon.item.attached:
        pressed = fight.field.yards(fighter, fighter.target) <= fighter.target.move + 1
        if held.capacity == 0 or (held.loaded + held.spare > 0 and not pressed):
            factor *= _THROWN_AWAY
    if weapon.bursts or not weapon.plain:
        for rule in fight.hooks.weapon_worth:
            factor *= rule.weapon_worth(fight, fighter, weapon)
    return factor


def _most_promising(
    fight: Fight, fighter: Fighter, matchup: Matchup, yards: i64, craft: i64
) -> Weapon:
    best, most = fighter.nothing, -1.0
    arrival = _arrival(fighter, yards)
    for index in matchup.blades:
        weapon, prospect = fighter.weapons[index], matchup.prospects[index]
        if _MOST_FAVOR * prospect.usual_rate(craft) + TRIFLE > most:
            worth = _blade(fight, fighter, prospect, yards, craft, arrival)
            worth *= _fit(fight, fighter, weapon) if worth > most else 1.0
            if worth > most and legality.may_use(fight, fighter, weapon):
                best, most = weapon, worth
    blade, armed = max(0.0, most), best.item
    for index in matchup.guns:
        weapon, prospect = fighter.weapons[index], matchup.prospects[index]
        item = weapon.item
        if not weapon.spent:
            lost = item.thrown if item is armed else armed is fighter.held and not item.attached
            after = 0.3 * blade if lost else blade  # The blade would be thrown, or dropped.
            worth = _shots(fight, fighter, prospect, yards, craft, after)
            worth *= _fit(fight, fighter, weapon)
            if worth > max(0.0, most) and legality.may_use(fight, fighter, weapon):
                best, most = weapon, worth
    if best is fighter.nothing:
        return next((e for e in fighter.weapons if legality.may_use(fight, fighter, e)), best)
    return best


def _has_no_shots(fighter: Fighter, matchup: Matchup) -> bool:
    for index in matchup.guns:
        if not fighter.weapons[index].spent:
            return False
    return True


def _has_no_cause(fight: Fight, fighter: Fighter, matchup: Matchup, yards: i64) -> bool:
    """Say whether nothing has happened to bring the weapon in hand into doubt."""
    weapon = fighter.weapon
    if weapon.index < 0 or weapon.ploy or fighter.lame or fighter.target.aloft > 0:
        return False
    if fight.is_foiled(fighter, weapon, fighter.target):
        return False
    if fighter.holders > 0:
        return weapon.ready and not weapon.ranged and fighter.maneuver.role == ESCAPE
    if weapon.ranged:
        if not weapon.plain or weapon.bursts or not weapon.reaches(yards):
            return False
        if weapon.ready and (fighter.aim > 0 or matchup.favorite == weapon.index):
            return True
        return weapon.item.work > 0 and _arrival(fighter, yards) > 1.5 + float(weapon.item.work)
    if not weapon.ready or matchup.blades[0] != weapon.index or yards < weapon.nearest - 1:
        return False
    if _has_no_room(fight, fighter, weapon, yards):
        return False
    if _has_no_shots(fighter, matchup):
        return True
    return yards <= weapon.farthest + fighter.move and weapon.item is fighter.held


def _in_the_meantime(fight: Fight, view: Appraisal, matchup: Matchup) -> Weapon | None:
    """Return what can strike this turn while the chosen weapon is still a yard or two short."""
    fighter = view.fighter
    best: Weapon | None = None
    most = (0.05 if view.foe.attacked else 0.25) * view.rate
    for weapon in fighter.weapons:
        if weapon.ranged or weapon.ploy or not weapon.ready or (weapon.kick and not view.cunning):
            continue
        rate = matchup.prospects[weapon.index].usual_rate(view.craft)
        near = weapon.nearest - 1 <= view.yards <= weapon.farthest + 1
        fit = near and rate > most and _fit(fight, fighter, weapon) >= 1.0
        if fit and legality.may_use(fight, fighter, weapon):
            best, most = weapon, rate
    return best


def _ploy(fight: Fight, view: Appraisal) -> Weapon | None:
    """Return a grab, a shove or a slam that is worth more just now than the chosen weapon."""
    fighter = view.fighter
    best: Weapon | None = None
    most = -1.0
    for ploy in fighter.ploys:
        effect = ploy.effect
        worth = 0.0 if effect is None else effect.moment(view, ploy)
        if worth <= 0.0:
            continue
        if most < 0.0:
            most = max(0.01, view.rate * (1.1 if view.in_step or not view.weapon.ready else 0.6))
        usual = view.matchups.prospect(fight, fighter, ploy, view.foe)
        open_to_it = view.foe.stunned or not view.foe.maneuver.defends
        if worth * to_land(ploy.level + 2, 0, NONE if open_to_it else usual.guard) <= most:
            continue
        if legality.may_use(fight, fighter, ploy):
            own = Appraisal(fight, fighter, ploy, view.foe, view.matchups, view.manner)
            worth = worth * to_land(own.level, own.level, own.guard) - usual.cost
            if view.in_step:
                most = max(most, view.blows(view.blow(), fighter.attacks - 1))
            if worth > most:
                best, most = ploy, worth
    return best


def choose_weapon(fight: Fight, fighter: Fighter, matchups: Matchups, manner: Manner) -> Weapon:
    """Return the usable weapon that promises most against the target."""
    foe, weapon = fighter.target, fighter.weapon
    matchup = matchups.of(fight, fighter, foe)
    yards = fight.field.yards(fighter, foe)
    if fight.opening:
        if matchup.bare and len(matchup.blades) > 0:  # There is nothing to take in hand.
            weapon = fighter.weapons[matchup.blades[0]]
            if legality.may_use(fight, fighter, weapon):
                return weapon
        return _most_promising(fight, fighter, matchup, yards, manner.craft)
    if not (
        _has_no_cause(fight, fighter, matchup, yards) and legality.may_use(fight, fighter, weapon)
    ):
        weapon = _most_promising(fight, fighter, matchup, yards, manner.craft)
    if manner.craft == WITLESS or weapon.index < 0 or yards > fighter.move or fighter.holders > 0:
        return weapon
    if fighter.posture >= KNEELING or fighter.frenzied or fighter.z != foe.z:
        return weapon
    served = weapon.ready and not weapon.item.attached and foe.z == 0.0
    served = served and matchup.prospects[weapon.index].usual_rate(manner.craft) >= _SERVES
    if served and (weapon.ranged or weapon.nearest - 1 <= yards <= weapon.farthest + 1):
        return weapon
    view = Appraisal(fight, fighter, weapon, foe, matchups, manner)
    other = None if served or fighter.holding is not None else _ploy(fight, view)
    if other is None and weapon.ready and not weapon.ranged and 1 < view.short <= 3:
        other = _in_the_meantime(fight, view, matchup)
    return other or weapon


def predator_weapon(fight: Fight, fighter: Fighter) -> Weapon | None:
    """For a creature whose sheet says that it grabs: the grab, and then the bite."""
    grab, bite = fighter.grab, fighter.bite
    if grab is None or fight.opening:
        return None
    if fighter.holding is None and legality.may_use(fight, fighter, grab):
        return grab
    return bite if bite is not None and legality.may_use(fight, fighter, bite) else None
