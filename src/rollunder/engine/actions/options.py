"""What rules offer and fighters choose among: maneuvers, attack styles, defenses and evasions.

An option carries its own numbers, so one that is not chosen costs a roll nothing. `allowed`,
`worth` and the `modify_` methods are asked freely, and must not change the fight or roll dice.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from rollunder.engine.state.kinds import NONE, OTHER_DEFENSE
from rollunder.engine.worth.scale import UNWISE

if TYPE_CHECKING:
    from rollunder.engine.actions.action import Action
    from rollunder.engine.field.path import Path
    from rollunder.engine.resolve.roll import Roll
    from rollunder.engine.resolve.strike import Strike
    from rollunder.engine.resolve.wound import Wound
    from rollunder.engine.state.fight import Fight
    from rollunder.engine.state.fighter import Fighter
    from rollunder.engine.state.spot import Spot
    from rollunder.engine.state.weapon import Weapon
    from rollunder.engine.worth.appraisal import Appraisal

# A maneuver's role says what sort it is, so that a rule can speak of one it has never heard of.
NOTHING: Final = 0
ATTACK: Final = 1
ALL_OUT: Final = 2
CHARGE: Final = 3
APPROACH: Final = 4
WITHDRAW: Final = 5
AIM: Final = 6
READY: Final = 7
RISE: Final = 8
DEFEND: Final = 9
WAIT: Final = 10
ESCAPE: Final = 11
TAKEDOWN: Final = 12
SPECIAL: Final = 13
"""A deed of some other sort that may be aimed against a foe."""
OTHER: Final = 14
FLEE: Final = 15
SEARCH: Final = 16
"""Looking for a foe, when none is known."""
DOOR: Final = 17
"""A deed upon a door. A bot thinks of one when a door stops the move that it has chosen."""
ABILITY: Final = 18
"""The use of a spell, a power or an item. Even a witless bot thinks of one."""
ROLES: Final = 19

# What a maneuver is done to.
FOE: Final = 0
"""The action's target."""
FRIEND: Final = 1
"""Anyone of the fighter's side, fighting or not, and the fighter too."""
ONESELF: Final = 2
POINT: Final = 3
THING: Final = 4
"""One of `Field.things`."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Option:
    """Something to choose. Saved fights know it by its `id`, and people by its `label`."""

    def __init__(self, key: str, label: str) -> None:
        self.id = key
        self.label = label


@mypyc_attr(allow_interpreted_subclasses=True)
class Maneuver(Option):
    """What a fighter does with a turn.

    `allowed` reads the weapon, the target and the subject from the action, which may be one that
    nobody takes. `worth` and `perform` come once the fighter has them as its own.
    """

    def __init__(self, key: str, label: str, role: i64, subject: i64 = FOE) -> None:
        super().__init__(key, label)
        self.subject = subject
        self.index: i64 = -1
        """Its place in `Menu.maneuvers`."""
        self.role = role
        self.defends: bool = True
        """False if it gives up every defense until the next turn."""
        self.evades: bool = True
        """False if it gives up retreating."""
        self.defends_twice: bool = False
        self.on_sight: bool = role in (AIM, SPECIAL) and subject == FOE
        """It needs the target in sight from the start."""
        self.keeps_aim: bool = False
        """The turn does not end an aim that was built up before it."""

    def allowed(self, fight: Fight, action: Action) -> bool:
        return True

    def worth(self, view: Appraisal, action: Action) -> float:
        """Return what it is worth now. It is asked before `allowed`, so rule it out cheaply."""
        return UNWISE

    def suits(self, fighter: Fighter, weapon: Weapon, craft: i64) -> bool:
        """Say whether a bot need ever ask its `worth`. Read only the sheet: the answer is kept."""
        return True

    def tempts(self, fight: Fight, fighter: Fighter) -> bool:
        """For one that is not done to a `FOE`: say whether a bot need list its subjects now."""
        return True

    def points(self, fight: Fight, action: Action) -> list[Spot]:
        """For a maneuver on a `POINT`: suggest some, for a bot to weigh. A person may name any."""
        return []

    def path(self, fight: Fight, action: Action) -> Path | None:
        """For a maneuver that travels: return the way that it would take."""
        return None

    def in_area(self, fight: Fight, action: Action, spot: Spot) -> bool:
        """For a maneuver on a `POINT`: show a spot as within its area. Only the table asks."""
        return False

    def works(self, fight: Fight, action: Action, roll: Roll) -> float | None:
        """For one that is resisted: return the chance that its roll is made and is not resisted.

        Only the table asks.
        """
        return None

    def perform(self, fight: Fight, action: Action) -> None:
        """Take the turn."""

    def modify_attack(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        """Modify an attack that the fighter makes under this maneuver."""

    def modify_damage(self, fight: Fight, wound: Wound) -> None:
        """Modify that attack's damage."""

    def modify_defense(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        """Modify the fighter's defenses until its next turn."""

    def bars_defense(self, fight: Fight, strike: Strike, defense: Defense) -> bool:
        return False


@mypyc_attr(allow_interpreted_subclasses=True)
class Style(Option):
    """A way to make one attack, such as deceptively."""

    def __init__(self, label: str, to_hit: i64 = 0, to_defense: i64 = 0, key: str = "") -> None:
        super().__init__(key or label, label)
        self.to_hit = to_hit
        self.to_defense = to_defense
        self.floor: i64 = NONE
        """The least effective skill that it may leave."""
        self.toward_criticals: bool = True
        self.numbered: bool = not _has_own(self, Style.modify_attack) and not values_itself(self)
        """It is no more than its two numbers."""

    def allowed(self, fight: Fight, strike: Strike) -> bool:
        return not strike.weapon.ranged

    def worth(self, view: Appraisal, strike: Strike) -> float:
        """Return what a strike is worth in this style, if its two numbers do not tell.

        The strike is at the easiest location. `view.blow()` is the worth to beat.
        """
        return UNWISE

    def suits(self, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        """Say whether a bot need ever ask its `worth`. Read only the sheets: the answer is kept."""
        return True

    def modify_attack(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        roll.add(self.to_hit, self.label)
        if not self.toward_criticals:
            roll.not_toward_criticals += self.to_hit


@mypyc_attr(allow_interpreted_subclasses=True)
class Defense(Option):
    """An active defense."""

    def __init__(self, key: str, label: str, kind: i64 = OTHER_DEFENSE) -> None:
        super().__init__(key, label)
        self.kind = kind
        self.evades: bool = True
        """False if it is a movement of its own, which no evasion goes with."""
        self.apart: bool = False
        """It is no movement of the body, so `modify` alone changes its roll."""

    def modify(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        """Modify the roll of a defense that is `apart`."""

    def base(self, fight: Fight, strike: Strike) -> i64:
        """Return the unmodified score against a strike, or NONE if it cannot be tried.

        A parry also names its weapon in `strike.guard`.
        """
        raise NotImplementedError

    def worth(self, fight: Fight, strike: Strike, saved: float) -> float:
        """Return what it is worth, given the harm that its roll can be expected to avert."""
        return saved

    def resolve(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        """Apply the roll: by default, success stops one hit."""
        if roll.succeeded:
            strike.hits -= 1


@mypyc_attr(allow_interpreted_subclasses=True)
class Evasion(Option):
    """A movement that goes with a defense, such as a retreat."""

    def allowed(self, fight: Fight, strike: Strike) -> bool:
        return True

    def worth(self, fight: Fight, strike: Strike, saved: float) -> float:
        """Return the harm that a defense with it would avert, less what the movement costs."""
        return saved

    def bonus(self, strike: Strike) -> i64:
        """Return what it adds to `strike.defense`, or NONE if it does not go with that defense."""
        raise NotImplementedError

    def perform(self, fight: Fight, strike: Strike) -> None:
        """Move, once the strike is over."""


def _has_own(option: Option, method: Any) -> bool:
    return getattr(type(option), method.__name__) is not method


def values_itself(option: Option) -> bool:
    """Say whether a maneuver or a style has a `worth` of its own."""
    return _has_own(option, Maneuver.worth if isinstance(option, Maneuver) else Style.worth)


@final
class Menu:
    """Everything that the rules in force offer, in the order offered."""

    def __init__(self) -> None:
        self.nothing: Final = Maneuver("do-nothing", "Do Nothing", NOTHING)
        self.plain: Final = Style("Plain", key="plain")
        self.no_defense: Final = Defense("no-defense", "No defense")
        self.maneuvers: list[Maneuver] = []
        self.by_role = [vec[Maneuver]() for _ in range(ROLES)]
        self.styles = vec[Style]()
        self.numbered = vec[Style]()
        self.defenses = vec[Defense]()
        self.evasions = vec[Evasion]()
        self.add(self.nothing)

    def add(self, option: Option) -> None:
        if isinstance(option, Maneuver):
            option.index = len(self.maneuvers)
            self.maneuvers.append(option)
            self.by_role[option.role] = append(self.by_role[option.role], option)
        elif isinstance(option, Style):
            self.styles = append(self.styles, option)
            if option.numbered:
                self.numbered = append(self.numbered, option)
        elif isinstance(option, Defense):
            self.defenses = append(self.defenses, option)
        elif isinstance(option, Evasion):
            self.evasions = append(self.evasions, option)
        else:
            raise TypeError("A rule offers a Maneuver, a Style, a Defense or an Evasion.")
