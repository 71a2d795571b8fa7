"""Crippled limbs and eyes."""

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import sight, status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import ARM, DEAD, EYE, FOOT, HAND, LEG, LYING
from rollunder.engine.state.marks import FLAG
from rollunder.engine.state.part import Part
from rollunder.engine.state.weapon import Weapon
from rollunder.model.character import Character
from rollunder.model.errors import InputError, did_you_mean
from rollunder.model.legs import legs_of
from rollunder.model.names import key


def _how_many(character: Character, part: Part) -> i64:
    if part.kind in (LEG, FOOT):
        return legs_of(character)
    if part.kind in (ARM, HAND):
        return 2 + character.trait("Extra Arm") + character.trait("Extra Arms")
    return 2


def least_to_cripple(points: i64, character: Character, part: Part) -> i64:
    """Return the least injury that cripples a limb or an extremity, from a pool such as HP."""
    count = _how_many(character, part)
    return (points // count if part.whole_limb else 2 * points // (3 * count)) + 1


def _tenths_of_move(legs: i64, lost: i64) -> i64:
    """Return the Move that is left to one who has lost some legs; 0 if it falls (B54)."""
    if lost == 0:
        return 10
    if legs <= 4:
        return 5 if legs > 2 and lost == 1 else 0
    if legs - lost <= 3:
        return 4 if legs - lost == 3 else 0
    return max(4, 10 - lost * (2 if legs <= 6 else 1))


def lose_hand(fight: Fight, fighter: Fighter, left: bool) -> None:
    """Lose the use of a hand, and drop what it held."""
    if left or not fighter.main_hand:
        fighter.off_hand = False
    else:
        fighter.main_hand = False
    held = fighter.held
    if held is not None and (not left or held.hands == 2 or not fighter.main_hand):
        status.drop(fight, fighter, held)
    if not fighter.off_hand:
        for item in fighter.items:
            if item.off_hand:
                status.drop(fight, fighter, item)


def drop_everything(fight: Fight, fighter: Fighter) -> None:
    """Drop what is in either hand. A shield stays on its arm."""
    status.drop(fight, fighter, fighter.held)
    for item in fighter.items:
        if item.off_hand:
            status.drop(fight, fighter, item)


def _part_named(fighter: Fighter, name: str) -> Part:
    for part in fighter.parts:
        if part.name == name:  # As a series gives it, run after run.
            return part
    for part in fighter.parts:
        if key(part.name) == key(name):
            return part
    hint = did_you_mean(name, [part.name for part in fighter.parts])
    raise InputError(f'crippled: {fighter.name} has no "{name}". {hint}')


def _already(fight: Fight) -> list[tuple[Fighter, Part]]:
    return [
        (each, _part_named(each, name))
        for each in fight.fighters
        if each.brings
        for name in each.lasting.crippled
    ]


class Crippling(Rule):
    id = "core.crippling"
    summary = (
        "Over HP/2 cripples a limb, HP/3 a hand or foot, HP/10 an eye; twice that destroys a limb. "
        "Of four legs it takes half as much, but the first only halves Move."
    )
    source = "B54, B420-421; Zombies 5.1.3"
    traits = ("Extra Legs",)
    phrases = {
        "crippled": "{actor}'s {what} is crippled.",
        "destroyed": "{actor}'s {what} is destroyed.",
        "blinded": "{actor} is blinded.",
    }

    @override
    def prepare(self, fight: Fight) -> None:
        self.maimed = fight.claim_mark("crippled", name="maimed", kind=FLAG)
        self.legs_lost = fight.claim_mark(name="legs lost")
        self.legs = vec[i64]([legs_of(each.character) for each in fight.fighters])
        for fighter in fight.profiles:
            for part in fighter.parts:
                if part.limb:
                    part.cripples_at = least_to_cripple(fighter.max_hp, fighter.character, part)
        _already(fight)  # It refuses a name that fits no part.

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return self.legs[fighter.index] > 2

    @override
    def move_modifier(self, fight: Fight, fighter: Fighter, move: i64) -> i64:
        lost = fighter.marks[self.legs_lost]
        if lost == 0 or move == 0 or fighter.lame or fighter.flies:
            return move
        return max(1, move * _tenths_of_move(self.legs[fighter.index], lost) // 10)

    def _fells(self, fighter: Fighter, lost: i64) -> bool:
        return _tenths_of_move(self.legs[fighter.index], lost) == 0

    @override
    def lined_up(self, fight: Fight) -> None:
        listening, fight.listening = fight.listening, False
        for fighter, part in _already(fight):
            if part.kind in (LEG, FOOT) and self._fells(fighter, fighter.marks[self.legs_lost] + 1):
                fighter.posture = LYING  # It does not fall again.
            self.cripple(fight, fighter, part, False)
        fight.listening = listening

    def mend(self, fighter: Fighter) -> None:
        """Make every crippled part work again."""
        fighter.crippled = 0
        fighter.lame = False
        fighter.main_hand = fighter.off_hand = True
        fighter.marks[self.maimed] = fighter.marks[self.legs_lost] = 0

    def threshold(self, wound: Wound) -> i64:
        return wound.part.cripples_at

    @override
    def wound_effects(self, fight: Fight, wound: Wound) -> None:
        if wound.part.limb:
            least = self.threshold(wound)
            if wound.injury >= least:
                wound.crippling = True
                wound.destroying = wound.injury >= 2 * least
                if wound.injury > least:
                    wound.injury = least
                    wound.note("the limb can take no more")
        elif wound.part.kind == EYE and wound.part.aimable:
            wound.crippling = 10 * wound.injury > wound.victim.max_hp

    @override
    def wounded(self, fight: Fight, wound: Wound) -> None:
        if wound.crippling and wound.victim.state != DEAD:
            self.cripple(fight, wound.victim, wound.part, wound.destroying)

    def cripple(self, fight: Fight, victim: Fighter, part: Part, destroyed: bool) -> None:
        again = victim.is_crippled(part)
        victim.cripple(part)
        victim.marks[self.maimed] = 1
        fight.tell("destroyed" if destroyed else "crippled", victim, what=part.name)
        if part.kind == EYE and again:
            sight.set_blinded(fight, victim, True)
            fight.tell("blinded", victim)
        elif part.kind in (LEG, FOOT):
            # A location with no side stands for several legs, and the blow finds a sound one.
            if not (again and part.location.side):
                victim.marks[self.legs_lost] += 1
            if self._fells(victim, victim.marks[self.legs_lost]):
                victim.lame = True
                status.fall(fight, victim)
        elif part.kind in (ARM, HAND) and (victim.main_hand or part.location.side != "right"):
            lose_hand(fight, victim, part.left)

    @override
    def bars_weapon(self, fight: Fight, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        if fighter.main_hand and fighter.off_hand:
            return weapon.kick and fighter.lame
        if weapon.hands == 2 or (
            not fighter.off_hand and (weapon.item.off_hand or weapon.tagged("shield"))
        ):
            return True
        handless = not (fighter.main_hand or fighter.off_hand)
        handy = weapon.hands > 0 or weapon.punch or weapon.grapple
        return (handless and handy) or (weapon.kick and fighter.lame)
