"""Who fights whom, where, and under which rules."""

from dataclasses import dataclass
from typing import Literal

from rollunder.model.character import Character
from rollunder.model.lasting import FRESH, Lasting
from rollunder.model.maps import Map

POSTURES: tuple[str, ...] = ("standing", "crouching", "kneeling", "sitting", "crawling", "lying")
PLANS: tuple[str, ...] = ("advance", "hold", "skirmish", "guard", "leader")


@dataclass(frozen=True)
class Member:
    """One fighter as the fight begins."""

    name: str
    """Unique in the encounter."""
    character: Character
    at: tuple[float, float] = (0.0, 0.0)
    facing: tuple[float, float] | None = None
    """A point to look toward; None to face the nearest foe."""
    elevation: float = 0.0
    """Yards above the ground."""
    posture: str = "standing"
    tactic: str = ""
    morale: str = ""
    focus: str = ""
    """When it flees and whom it goes for; empty for what its tactic does."""
    lasting: Lasting = FRESH
    """What it brings from earlier fights."""
    arrival: int = 0
    """Counts up for those who join a fight under way, so that the others keep their indices."""
    in_ranks: bool = False
    """`at` is a place in its side's ranks, and was not chosen for it."""
    ready: bool = True
    """False if its weapons start sheathed."""
    arrives: int = 0
    """The second in which it joins; 0 if it is there from the start."""
    mount_of: str = ""
    """The name of the member of its side who rides it."""


@dataclass(frozen=True)
class Side:
    """Fighters who stand together. Every side fights every other."""

    name: str
    members: tuple[Member, ...]
    surprised: bool | Literal["total", "initiative"] = False
    """True for partial surprise. With "initiative", that is left to the leaders' roll."""
    fright: int | None = None
    """The modifier to a Fright Check that the side makes as the fight begins; None for no check."""
    approach: Literal["", "sneak", "ambush"] = ""
    """How the side tries to take its foes unawares."""
    approach_modifier: int = 0
    """Task difficulty for that roll."""
    helped_by: str = ""
    """A skill that complements that roll."""
    fallen: Literal["", "kill", "spare"] = "spare"
    """What it does with helpless foes once it has won. Empty, as in a file that does not say,
    leaves that to its nature."""
    plan: str = "advance"
    """The standing order that its bots follow: one of `PLANS`."""
    goal: Literal["defeat", "escape", "survive"] = "defeat"
    """How it can win, besides by being the last side left."""
    survive: int = 0
    """The seconds for which it must last, if that is its goal."""
    escape: int = 0
    """How many of it must get out, if that is its goal; 0 for at least half."""

    @property
    def people(self) -> tuple[Member, ...]:
        """Its members, but for mounts."""
        return tuple(each for each in self.members if not each.mount_of)

    @property
    def escapees(self) -> int:
        """How many must get out for it to win; 0 if it has another goal."""
        return (self.escape or (len(self.people) + 1) // 2) if self.goal == "escape" else 0


@dataclass(frozen=True)
class Cover:
    """Something to get behind. It hinders shots, not movement."""

    name: str
    at: tuple[float, float]
    width: float = 1.0
    dr: int = 0
    low: bool = True
    """Waist-high, as against a wall that hides a standing figure."""


@dataclass(frozen=True)
class Light:
    """A lamp, a torch or a spell."""

    name: str
    level: int
    """The light penalty close to it."""
    at: tuple[float, float] = (0.0, 0.0)
    carried_by: str = ""
    """A member's name. A carried light moves with its bearer."""
    radius: float = 4.0


@dataclass(frozen=True)
class HouseRule:
    """A labelled number that the GM adds to some rolls."""

    label: str
    value: int
    rolls: tuple[str, ...]
    when: tuple[tuple[str, str | int | bool], ...] = ()
    """Conditions that must all hold: (name, value)."""


@dataclass(frozen=True)
class Encounter:
    """A fight that is ready to run."""

    name: str
    sides: tuple[Side, ...]
    rules: tuple[str, ...] = ()
    """Packs and rule ids in the order given; "-id" switches one off."""
    light: int = 0
    weather: int = 0
    cover: tuple[Cover, ...] = ()
    lights: tuple[Light, ...] = ()
    house_rules: tuple[HouseRule, ...] = ()
    settings: tuple[tuple[str, int], ...] = ()
    """Numbers that rules take as input: (name, value). Rules declare them in `Rule.settings`."""
    source: str = ""
    """The file or bundled name that it came from, for messages."""
    map: Map | None = None
    """With none, it is fought on the open plane."""
