"""Critical hits."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.effects import Effect
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import ARM, BEHIND, EYE, FOOT, HAND, LEG
from rollunder.engine.state.part import Part
from rollunder.packs.core.harm.crippling import drop_everything, lose_hand
from rollunder.packs.core.protection.armor import divided

_FOR_CRITICAL_HIT: Final = "critical hit"

# What a critical hit does, as bits of `Strike.critical_effect`.
_DOUBLE: Final = 1
_TRIPLE: Final = 2
MAXIMUM: Final = 4
_HALF_DR: Final = 8
_NO_DR: Final = 16
_MAJOR: Final = 32
_DOUBLE_SHOCK: Final = 64
_DROP: Final = 128
_OFF_BALANCE: Final = 256
_EYE: Final = 512
_DISARM: Final = 1024

# What a numbed limb takes away, as bits.
_MAIN_HAND: Final = 1
_OFF_HAND: Final = 2
_FOOTING: Final = 4

_NOTHING: Final = (0, "normal damage")
_BODY: Final[dict[int, tuple[int, str]]] = {
    3: (_TRIPLE, "triple damage"),
    4: (_HALF_DR, "half DR"),
    5: (_DOUBLE, "double damage"),
    6: (MAXIMUM, "maximum damage"),
    7: (_MAJOR, "any injury is a major wound"),
    8: (_DOUBLE_SHOCK, "double shock, and a limb goes numb"),
    12: (_DROP, "the victim drops what is held"),
    13: (_MAJOR, "any injury is a major wound"),
    14: (_MAJOR, "any injury is a major wound"),
    15: (MAXIMUM, "maximum damage"),
    16: (_DOUBLE, "double damage"),
    17: (_HALF_DR, "half DR"),
    18: (_TRIPLE, "triple damage"),
}
_HEAD: Final[dict[int, tuple[int, str]]] = {
    3: (MAXIMUM | _NO_DR, "maximum damage, ignoring DR"),
    4: (_HALF_DR | _MAJOR, "half DR, and any injury is a major wound"),
    5: (_HALF_DR | _MAJOR, "half DR, and any injury is a major wound"),
    6: (_EYE, "it finds an eye"),
    7: (_EYE, "it finds an eye"),
    8: (_OFF_BALANCE, "the victim loses a turn"),
    12: (0, "any injury deafens if crushing, and otherwise scars"),
    13: (0, "any injury deafens if crushing, and otherwise scars"),
    14: (_DISARM, "the victim drops a weapon"),
    15: (MAXIMUM, "maximum damage"),
    16: (_DOUBLE, "double damage"),
    17: (_HALF_DR, "half DR"),
    18: (_TRIPLE, "triple damage"),
}


def _effect(wound: Wound) -> i64:
    """Return the critical effect on a wound. In a burst only the first hit has one."""
    strike = wound.strike
    if strike is None or not wound.first:
        return 0
    return strike.critical_effect


class CriticalHits(Rule):
    id = "core.critical-hits"
    summary = "A critical hit allows no defense."
    source = "B381"

    @override
    def attack_rolled(self, fight: Fight, strike: Strike) -> None:
        if strike.critical:
            strike.defensible = False


class _Numbness(Effect):
    """Its level has a bit for each thing that a fighter has lost for now."""

    def __init__(self, fight: Fight) -> None:
        super().__init__(fight, "numb")
        self.outlasts = False
        self.crippled_before = fight.claim_mark(name="crippled before")

    def numb(self, fight: Fight, victim: Fighter, part: Part) -> None:
        """Take a limb out of use for 16 - HT seconds, and at least 2."""
        lost: i64 = 0
        if part.kind in (LEG, FOOT) and not victim.lame and victim.legs == 2:
            lost = _FOOTING
        elif part.kind in (ARM, HAND) and (victim.off_hand if part.left else victim.main_hand):
            lost = _OFF_HAND if part.left else _MAIN_HAND
        if lost == 0:
            return
        seconds = max(2, 16 - victim.ht)
        if self.level(victim) == 0:
            victim.marks[self.crippled_before] = victim.crippled
        self.put_on(fight, victim, self.level(victim) | lost, seconds)
        fight.tell("numb", victim, seconds, part.name)
        if lost == _FOOTING:
            victim.lame = True
            status.fall(fight, victim)
        else:
            lose_hand(fight, victim, part.left)

    @override
    def time_up(self, fight: Fight, fighter: Fighter) -> None:
        lost = self.level(fighter)
        self.take_off(fighter)
        # What a real wound has taken meanwhile stays lost.
        since = fighter.crippled & ~fighter.marks[self.crippled_before]
        for part in fighter.parts:
            if fighter.is_crippled(part) and (since >> part.index) & 1 == 1:
                if part.kind in (LEG, FOOT):
                    lost &= ~_FOOTING
                elif part.kind in (ARM, HAND):
                    lost &= ~(_OFF_HAND if part.left else _MAIN_HAND)
        if lost != 0 and fighter.fighting:
            fighter.main_hand = fighter.main_hand or lost & _MAIN_HAND != 0
            fighter.off_hand = fighter.off_hand or lost & _OFF_HAND != 0
            fighter.lame = fighter.lame and lost & _FOOTING == 0
            fight.tell("feeling", fighter)


class CriticalHitTable(Rule):
    id = "core.critical-hit-table"
    summary = "A critical hit rolls on the Critical Hit Table, or the Critical Head Blow Table."
    source = "B556"
    phrases = {
        "critical": "The critical hit table gives {amount}: {what}.",
        "numb": "{actor}'s {what} is useless for {amount} s.",
        "feeling": "{actor} has the use of the limb again.",
    }

    @override
    def prepare(self, fight: Fight) -> None:
        self.numbness = _Numbness(fight)

    @override
    def attack_landing(self, fight: Fight, strike: Strike) -> None:
        if not strike.critical or not strike.weapon.harms:
            return
        total = fight.dice(strike.attacker, _FOR_CRITICAL_HIT, 3)
        effect, words = (_HEAD if strike.part.head else _BODY).get(total, _NOTHING)
        if effect == _EYE:
            eye = strike.target.part(EYE)
            if eye is None or not eye.aimable or strike.arc == BEHIND:
                effect, words = _HEAD[4]
            else:
                strike.part = eye
        strike.critical_effect = effect
        fight.tell("critical", strike.attacker, total, words)

    @override
    def damage_modifier(self, fight: Fight, wound: Wound) -> None:
        effect = _effect(wound)
        if effect & MAXIMUM:
            wound.maximum = True
        if effect & (_DOUBLE | _TRIPLE):
            wound.scale *= 2.0 if effect & _DOUBLE else 3.0

    @override
    def armor_modifier(self, fight: Fight, wound: Wound) -> None:
        effect = _effect(wound)
        if effect & _NO_DR:
            wound.dr = 0
            wound.divisor = 1.0
        elif effect & _HALF_DR:
            # The head table rounds the half up, and the other down.
            dr = divided(wound.dr, wound.divisor)
            wound.dr = (dr + 1) // 2 if wound.part.head else dr // 2
            wound.divisor = 1.0

    @override
    def wound_effects(self, fight: Fight, wound: Wound) -> None:
        effect = _effect(wound)
        if effect & _MAJOR and wound.penetrating > 0:
            wound.major = True
        if effect & _DOUBLE_SHOCK:
            wound.double_shock = True

    @override
    def wounded(self, fight: Fight, wound: Wound) -> None:
        effect, victim = _effect(wound), wound.victim
        if effect == 0 or not victim.fighting:
            return
        if effect & _DROP:
            drop_everything(fight, victim)
        if effect & _DISARM:
            status.drop(fight, victim, victim.held)
        if effect & _OFF_BALANCE:
            victim.lost_turns = 1
        if effect & _DOUBLE_SHOCK and wound.penetrating > 0 and not wound.crippling:
            self.numbness.numb(fight, victim, wound.part)
