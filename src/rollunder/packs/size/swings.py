"""Hitting a small foe by hitting the place where it stands."""

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DX, UNLIMITED
from rollunder.engine.state.marks import FLAG
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.packs.core.defense.diving import Blanketing
from rollunder.packs.core.hitting.ranged import Broadside
from rollunder.packs.core.powers.explosions import AREA_BONUS
from rollunder.packs.size.frame import HUGE, frames_of, spread


class _Sweep(Broadside):
    def __init__(self, key: str, label: str, fight: Fight, least: i64) -> None:
        super().__init__(key, label)
        self.frames = frames_of(fight)
        self.least = least

    def lead(self, strike: Strike) -> i64:
        """Return the SM by which the part that strikes exceeds the target."""
        attacker = strike.attacker
        return (
            attacker.sm + self.frames[attacker.profile].extra_for(strike.weapon) - strike.target.sm
        )

    @override
    def allowed(self, fight: Fight, strike: Strike) -> bool:
        blow = strike.weapon.harms and not strike.weapon.ranged
        return blow and strike.part is strike.target.torso and self.lead(strike) >= self.least

    @override
    def modify_attack(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        roll.add(min(AREA_BONUS, self.lead(strike) - 3), self.label)

    @override
    def suits(self, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        return fighter.sm - foe.sm > 2 and not weapon.ranged

    @override
    def worth(self, view: Appraisal, strike: Strike) -> float:
        """The target's small size does not count, but the blow cannot be placed."""
        apart = strike.attacker.sm - strike.target.sm
        return view.capped_blow(apart + min(AREA_BONUS, self.lead(strike) - 3), UNLIMITED)


class _Sweeping(Blanketing):
    """What the two rules share: a sweep that meets nothing leaves the attacker overbalanced."""

    phrases = {"overbalanced": "{actor} is overbalanced until the next turn."}

    def offer_from(self, fight: Fight, key: str, label: str, least: i64) -> None:
        self.style = _Sweep(key, label, fight, least)
        self.overbalanced = fight.claim_mark(name="overbalanced", kind=FLAG)
        self.idle = spread(fight) < least

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        fighter.marks[self.overbalanced] = 0

    @override
    def attack_ended(self, fight: Fight, strike: Strike) -> None:
        # A blow that glances off armor has met something.
        spent = strike.hits <= 0 and (strike.defended or strike.margin < 0)
        if strike.style is self.style and spent and strike.attacker.fighting:
            strike.attacker.marks[self.overbalanced] = 1
            fight.tell("overbalanced", strike.attacker)

    @override
    def attack_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        roll.add(-2 * strike.attacker.marks[self.overbalanced], "overbalanced")

    @override
    def check_modifier(self, fight: Fight, roll: Roll) -> None:
        if roll.attribute == DX:
            roll.add(-2 * roll.fighter.marks[self.overbalanced], "overbalanced")

    @override
    def defense_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        roll.add(-strike.target.marks[self.overbalanced], "overbalanced")


class Swatting(_Sweeping):
    id = "size.swatting"
    summary = (
        "From 7 SM larger, swat at +4 for large-area injury; only a dive avoids it, and a miss "
        "overbalances."
    )
    source = "Combat Writ Large, p. 7"
    needs = ("core.diving", "core.large-area")

    @override
    def prepare(self, fight: Fight) -> None:
        self.offer_from(fight, "swat", "Swat", HUGE)


class BigSwings(_Sweeping):
    id = "size.big-swings"
    summary = (
        "Swing at a smaller foe's area at the SM difference less 3, up to +4, for a random "
        "location; a miss overbalances."
    )
    source = "Combat Writ Large, p. 7"

    @override
    def prepare(self, fight: Fight) -> None:
        self.offer_from(fight, "big-swing", "Big Swing", 2)

    @override
    def yards_to_clear(self, fight: Fight, strike: Strike) -> i64:
        return 0

    @override
    def attack_declared(self, fight: Fight, strike: Strike) -> None:
        if strike.style is self.style:
            strike.at_random = not strike.area
