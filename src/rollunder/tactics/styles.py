"""The tactics by name, and giving each fighter its own."""

from dataclasses import dataclass
from typing import Final, final

from typing_extensions import override

from rollunder.engine.actions.tactic import Tactic
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.worth.manner import Manner
from rollunder.engine.worth.matchups import Matchups
from rollunder.engine.worth.scale import CUNNING, INSTINCT, WITLESS
from rollunder.model.errors import InputError, did_you_mean
from rollunder.model.names import key
from rollunder.model.temperament import own_morale, usual_tactic
from rollunder.tactics.bot import Bot
from rollunder.tactics.expert import Expert, Stager
from rollunder.tactics.morale import MORALES, Morale
from rollunder.tactics.targets import FOCUSES, Focus


@dataclass(frozen=True)
class Kind:
    manner: Manner
    morale: str
    focus: str
    looks_ahead: bool = False


_TACTICAL: Final = Manner(CUNNING, 1.25, 2)
STYLES: Final[dict[str, Kind]] = {
    "mindless": Kind(Manner(WITLESS, 0.0, 0), "fearless", "nearest"),
    "instinctive": Kind(Manner(INSTINCT, 1.25, 0), "steady", "spread"),
    "cautious": Kind(Manner(CUNNING, 2.0, 5, guarded=True), "steady", "nearest"),
    "aggressive": Kind(Manner(CUNNING, 0.35, 0), "fearless", "spread"),
    "tactical": Kind(_TACTICAL, "resolute", "spread"),
    "expert": Kind(_TACTICAL, "resolute", "spread", looks_ahead=True),
}


def _choice(fighter: Fighter, field: str, name: str, known: list[str]) -> str:
    if key(name) not in map(key, known):
        hint = did_you_mean(name, known)
        raise InputError(f'{field} of "{fighter.name}": there is no {field} "{name}". {hint}')
    return key(name)


def style_of(fighter: Fighter) -> str:
    """Name a fighter's tactic: the encounter's choice, its sheet's, or what suits its sheet."""
    return key(fighter.member.tactic or usual_tactic(fighter.member.character))


def manner_of(fight: Fight, fighter: Fighter, style: str = "") -> tuple[str, str]:
    """Name a fighter's morale and focus: the encounter's, or from its traits, plan or tactic."""
    style, member = style or style_of(fighter), fighter.member
    morale = member.morale or own_morale(member.character, style) or STYLES[style].morale
    plan = fight.encounter.sides[fighter.side].plan
    return key(morale), key(member.focus or (plan if plan in FOCUSES else STYLES[style].focus))


@final
class Bots(Stager):
    """Makes the bots of one fight. Like fighters share one."""

    def __init__(self, fight: Fight, matchups: Matchups | None = None) -> None:
        self.fight = fight
        self.matchups = matchups or Matchups(fight)
        self.made: dict[tuple[str, str, str, int, str], Tactic] = {}
        self._twin: Fight | None = None

    def make(self, fighter: Fighter, style: str) -> Tactic:
        """Return a fighter's bot. Raises `InputError` for an unknown tactic, morale or focus."""
        fight = self.fight
        style = _choice(fighter, "tactic", style, list(STYLES))
        morale, focus = manner_of(fight, fighter, style)
        bound = (
            key(fighter.character.maneuver)
            if style == key(usual_tactic(fighter.member.character))
            else ""
        )
        recipe = (style, morale, focus, int(fighter.side), bound)
        if recipe not in self.made:
            foes = [n for foe in fight.foes[fighter.side] for n in (foe.character.name, foe.name)]
            side = fight.encounter.sides[fighter.side]
            tasked = side.goal != "defeat" or side.plan == "hold"
            nerve = Morale(_choice(fighter, "morale", morale, list(MORALES)), tasked)
            kind = STYLES[style]
            focus = _choice(fighter, "focus", focus, [*FOCUSES, *foes])
            aim = Focus(fight, focus, kind.manner.craft == CUNNING)
            bot = (Expert if kind.looks_ahead else Bot)(
                fight, self.matchups, kind.manner, nerve, aim, bound
            )
            if isinstance(bot, Expert):
                bot.stager = self
            self.made[recipe] = bot
        return self.made[recipe]

    @override
    def twin(self) -> Fight:
        if self._twin is None:
            twin = Fight(self.fight.encounter, self.fight.ruleset)
            bots = Bots(twin, self.matchups)
            for fighter in twin.fighters:
                style = style_of(fighter)
                fighter.tactic = bots.make(fighter, "tactical" if style == "expert" else style)
            self._twin = twin
        return self._twin


def assign(fight: Fight) -> None:
    """Give each fighter its tactic. Raises `InputError` for an unknown tactic, morale or focus."""
    bots = Bots(fight)
    for fighter in fight.fighters:
        fighter.tactic = bots.make(fighter, style_of(fighter))
