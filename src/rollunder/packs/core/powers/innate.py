"""Attacks that are resisted, or followed by more damage."""

from dataclasses import replace
from typing import Final, final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.dice.success import chance
from rollunder.engine.resolve import injury, purposes
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.effects import Effect
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DEAD, FLED, HT, TOXIC
from rollunder.engine.state.weapon import Weapon, bare, rider
from rollunder.engine.worth import wounds
from rollunder.model.attack import Attack
from rollunder.model.lasting import Running
from rollunder.model.special import Special
from rollunder.packs.core.hitting.arms import special_weapons
from rollunder.packs.core.powers.explosions import Explosions
from rollunder.packs.core.powers.linked import linked_worth
from rollunder.packs.core.protection.armor import divided

_FORESEEN_SECONDS: Final = 5


@final
class Dose:
    """What an attack's cycles and resistance roll apply to: its follow-up, or its own damage."""

    def __init__(self, carrier: Weapon) -> None:
        attack, special = carrier.attack, carrier.special
        damage, usage = special.follow_up, "follow-up"
        if damage is None and attack.damage is not None:
            # What goes on working is the damage itself, and no second blast.
            damage, usage = replace(attack.damage, linked=(), explosive=False), attack.usage
        self.weapon = rider(attack, damage, usage)
        self.resistible: bool = special.resist is not None and not special.affliction
        self.modifier: i64 = special.resist or 0
        self.left: float = 0.5 if special.halved else 0.0
        """The share of it that a roll to resist leaves."""

    def resistance(self, fight: Fight, victim: Fighter) -> Roll:
        roll = fight.check(
            victim,
            purposes.RESISTING_POISON if self.weapon.type == TOXIC else purposes.RESISTING,
            HT,
        )
        roll.add(self.modifier, self.weapon.item.name)
        return roll

    def resisted(self, fight: Fight, victim: Fighter) -> bool:
        """Roll to resist it, if it allows a roll and the rule for that is on."""
        if not self.resistible or fight.find(Resistible) is None:
            return False
        return fight.throw(self.resistance(fight, victim)).succeeded

    def enters(self, blow: Wound) -> bool:
        """Say whether an assessed blow takes it inside. Venom needs only to scratch Tough Skin."""
        if blow.penetrating > 0:
            return True
        skin = blow.part.skin if self.weapon.type == TOXIC else 0
        return skin > 0 and blow.basic > blow.dr - divided(skin, blow.divisor)

    def delivered(self, blow: Wound) -> bool:
        return self.weapon.type < TOXIC or self.enters(blow)

    def takes_hold(self, fight: Fight, victim: Fighter) -> float:
        """Return the share of it that usually gets past the roll to resist."""
        if not self.resistible or fight.find(Resistible) is None:
            return 1.0
        return 1.0 - (1.0 - self.left) * chance(self.resistance(fight, victim).level)

    def inside(self, victim: Fighter) -> Wound:
        wound = Wound(victim, victim.torso, self.weapon, None)
        wound.internal = True
        return wound

    def after(self, blow: Wound) -> Wound:
        """Return its wound: inside the body, or on the armor that stopped an assessed blow."""
        if self.enters(blow):
            return self.inside(blow.victim)
        return Wound(blow.victim, blow.part, self.weapon, None)


def _foreseen(wound: Wound) -> float:
    """Return the cycles of an assessed wound that come soon enough to matter to a bot."""
    special = wound.weapon.special
    soon = min(special.cycles - 1, _FORESEEN_SECONDS // special.interval)
    return float(soon) if wound.penetrating > 0 else 0.0


class Resistible(Rule):
    id = "core.resistible"
    summary = "An HT roll cancels or halves resistible damage, and ends its cycles."
    source = "B115"
    specials = ("resist", "halved")

    @override
    def prepare(self, fight: Fight) -> None:
        doses = {w: Dose(w) for w in special_weapons(fight) if w.special.follow_up is None}
        self.doses = {weapon: dose for weapon, dose in doses.items() if dose.resistible}
        self.idle = not self.doses

    @override
    def wound_worth(self, fight: Fight, wound: Wound, worth: float) -> float:
        dose = self.doses.get(wound.weapon)
        return worth if dose is None else worth * dose.takes_hold(fight, wound.victim)

    @override
    def attack_landing(self, fight: Fight, strike: Strike) -> None:
        dose = self.doses.get(strike.weapon)
        if dose is not None and strike.hits > 0 and dose.resisted(fight, strike.target):
            if dose.left > 0.0:
                strike.scale *= dose.left
            else:
                strike.hits = 0


class FollowUp(Rule):
    id = "core.follow-up"
    summary = (
        "A follow-up ignores DR if its blow gets through. If not, venom does nothing and other "
        "damage meets DR."
    )
    source = "B105, B381"
    specials = ("follow_up",)
    phrases = {"follow-up": "The {what} delivers its follow-up to {actor}."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.doses = {w: Dose(w) for w in special_weapons(fight) if w.special.follow_up}
        self.idle = not self.doses

    def carried(self, wound: Wound) -> Dose | None:
        """Return what an assessed wound delivers."""
        dose = self.doses.get(wound.weapon)
        if dose is None or wound.strike is None:
            return None
        return dose if dose.delivered(wound) else None

    @override
    def wound_worth(self, fight: Fight, wound: Wound, worth: float) -> float:
        dose = self.carried(wound)
        if dose is None:
            return worth
        second = dose.after(wound)
        each = wounds.of_average(fight, second) + linked_worth(fight, second)
        doses = 1.0 + (_foreseen(wound) if fight.find(Cyclic) is not None else 0.0)
        return worth + each * doses * dose.takes_hold(fight, wound.victim)

    @override
    def wounded(self, fight: Fight, wound: Wound) -> None:
        dose, victim = self.carried(wound), wound.victim
        if dose is None or victim.state == DEAD:
            return
        resisted = dose.resisted(fight, victim)
        if resisted and dose.left == 0.0:
            return
        fight.tell("follow-up", victim, what=wound.weapon.item.name)
        second = dose.after(wound)
        second.scale *= dose.left if resisted else 1.0
        injury.deal(fight, second)
        strike, explosions = wound.strike, fight.find(Explosions)
        if strike is not None and explosions is not None and not second.internal:
            explosions.burst(fight, strike, dose.weapon, strike.point or victim.here(), True)
        cyclic = fight.find(Cyclic)
        if cyclic is not None and not resisted:
            cyclic.begin(fight, wound, second)


@final
class _Course(Effect):
    """One kind of cyclic damage. Its level is the cycles that are still to come."""

    def __init__(self, fight: Fight, name: str, weapon: Weapon) -> None:
        super().__init__(fight, name)
        self.dose = Dose(weapon)
        self.repeats: i64 = weapon.special.cycles - 1
        self.harm = Running(
            weapon.item.name,
            0,
            0,
            self.dose.weapon.attack.damage,
            weapon.special.interval,
            self.dose.modifier if self.dose.resistible else None,
        )
        self.brought: bool = False
        """It stands for harm that someone brings from an earlier fight."""

    @override
    def time_up(self, fight: Fight, fighter: Fighter) -> None:
        left, source = self.level(fighter) - 1, self.source(fight, fighter)
        self.take_off(fighter)
        if fighter.state in (FLED, DEAD):
            return
        fight.tell("cycle", fighter, what=self.harm.name)
        if not self.dose.resisted(fight, fighter):
            if left > 0:
                self.put_on(fight, fighter, left, self.harm.interval, source)
            injury.deal(fight, self.dose.inside(fighter))

    @override
    def running(self, fight: Fight, fighter: Fighter) -> Running:
        seconds = max(1, self.seconds_left(fight, fighter))
        return replace(self.harm, level=self.level(fighter), seconds=seconds)

    @override
    def resumes(self, running: Running) -> bool:
        return self.brought and replace(running, level=0, seconds=0) == self.harm


def _brought(fight: Fight) -> list[Weapon]:
    """Return a weapon for each kind of cyclic damage that fighters bring with them."""
    attacks = [
        Attack(
            each.name,
            0,
            each.damage,
            special=Special(follow_up=each.damage, interval=each.interval, resist=each.resist),
        )
        for fighter in fight.fighters
        for each in fighter.lasting.effects
        if each.damage is not None
    ]
    return [bare(attack) for attack in dict.fromkeys(attacks)]


class Cyclic(Rule):
    id = "core.cyclic"
    summary = "Cyclic damage that gets through comes again at each interval, ignoring DR."
    source = "B103"
    specials = ("cycles", "interval")
    phrases = {"cycle": "The {what} goes on working on {actor}."}

    @override
    def prepare(self, fight: Fight) -> None:
        weapons = [each for each in special_weapons(fight) if each.special.cycles > 1]
        kinds = {each.attack: each for each in weapons}
        courses = {
            attack: _Course(fight, f"course {number + 1}", kinds[attack])
            for number, attack in enumerate(kinds)
        }
        self.courses = list(courses.values())
        for number, weapon in enumerate(_brought(fight)):
            # Numbered apart, since a later arrival may add to the others.
            self.courses.append(_Course(fight, f"brought {number + 1}", weapon))
            self.courses[-1].brought = True
        self.by_weapon = {each: courses[each.attack] for each in weapons}
        self.idle = not weapons

    def poisons(self, fighter: Fighter) -> list[Effect]:
        """List the poisons that are still at work on a fighter."""
        return [e for e in self.courses if e.dose.weapon.type == TOXIC and e.level(fighter) > 0]

    def begin(self, fight: Fight, blow: Wound, first: Wound) -> None:
        """Start a blow's cycles, or start them over, if the first of them got through."""
        course = self.by_weapon.get(blow.weapon)
        if course is not None and first.injury + first.fatigue > 0 and first.penetrating > 0:
            source = None if blow.strike is None else blow.strike.attacker
            course.put_on(fight, first.victim, course.repeats, course.harm.interval, source)

    @override
    def wound_worth(self, fight: Fight, wound: Wound, worth: float) -> float:
        if wound.weapon.special.follow_up is not None or _foreseen(wound) == 0.0:
            return worth
        dose, victim = Dose(wound.weapon), wound.victim
        each = wounds.of_average(fight, dose.inside(victim)) * dose.takes_hold(fight, victim)
        return worth + _foreseen(wound) * each

    @override
    def wounded(self, fight: Fight, wound: Wound) -> None:
        if wound.weapon.special.follow_up is None:
            self.begin(fight, wound, wound)
