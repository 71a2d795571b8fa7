"""What follows a wound beyond its figures, found by letting every rule react to it."""

from dataclasses import dataclass

from typing_extensions import override

from rollunder.engine.actions import turns
from rollunder.engine.resolve import purposes
from rollunder.engine.resolve.dice_source import Dice, DiceSource
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.hooks import in_order
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.kinds import DEAD, STATES
from rollunder.packs.core.powers.innate import FollowUp
from rollunder.packs.core.powers.linked import Linked
from rollunder.present.log import phrasebook, sentence

_USUAL_ROLLS = (purposes.KNOCKDOWN, purposes.SURVIVAL, purposes.BALANCE)
_USUAL_EVENTS = (
    "roll",
    "damage",
    "injury",
    "fatigue",
    "crippled",
    "destroyed",
    "knockback",
    "shock",
)
"""Those that the figures of a hit already tell."""


@dataclass(frozen=True)
class Due:
    """A roll that the wound calls for."""

    purpose: str
    against: str
    level: int
    failure: list[str]
    """What a failure brings, in words."""


@dataclass(frozen=True)
class Aftermath:
    state: str
    effects: list[str]
    """What happens, in words, though every roll is made."""
    rolls: list[Due]


class _Lucky(DiceSource):
    """Makes every success roll by as little as it can, but for those with one purpose."""

    def __init__(self, failing: str) -> None:
        self.failing = failing
        self.rolls: dict[str, Roll] = {}

    @override
    def throw(self, fight: Fight, roll: Roll) -> int:
        roll.settle()
        self.rolls.setdefault(roll.purpose, roll)
        made = max(4, min(16, roll.level))
        return made + 1 if roll.purpose == self.failing else made

    @override
    def faces(self, roller: str, purpose: str, dice: Dice) -> int | None:
        return None


def _suffer(fight: Fight, wounds: list[Wound], dice: _Lucky, seed: int) -> list[str]:
    """Inflict assessed wounds on a fresh victim, and return what is told of them."""
    turns.begin(fight, seed, 0)
    fight.dice_source = dice
    fight.hooks.roll_made = in_order([])  # Luck is for its owner to spend.
    # The wounds that these two would add are already among the others.
    rules = [rule for rule in list(fight.hooks.wounded) if not isinstance(rule, Linked | FollowUp)]
    for wound in wounds:
        if wound.victim.state != DEAD:
            status.injure(fight, wound.victim, wound.injury)
            for rule in rules:
                rule.wounded(fight, wound)
    phrases = phrasebook(fight.ruleset.packs)
    told = (sentence(each, phrases) for each in fight.log if each["type"] not in _USUAL_EVENTS)
    return [line for line in dict.fromkeys(told) if line]


def aftermath(fight: Fight, wounds: list[Wound], seed: int) -> Aftermath:
    lucky = _Lucky("")
    effects = _suffer(fight, wounds, lucky, seed)
    state = wounds[0].victim.state
    rolls = [
        Due(
            purpose,
            roll.label,
            roll.level,
            [line for line in _suffer(fight, wounds, _Lucky(purpose), seed) if line not in effects],
        )
        for purpose, roll in lucky.rolls.items()
        if purpose not in _USUAL_ROLLS and state != DEAD
    ]
    return Aftermath(STATES[state], effects, rolls)
