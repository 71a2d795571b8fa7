"""Who runs whom, who is on the table, and the scene as a whole."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import override

from rollunder.engine.actions import turns
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.kinds import FLED, STATES
from rollunder.importers.place import look_up
from rollunder.model.errors import InputError
from rollunder.table.play.arrangements import PERSON, Arrangements
from rollunder.table.play.edits.base import (
    BaseEdit,
    Names,
    Text,
    bring_back,
    find,
    include,
    tell,
)
from rollunder.table.play.seats import Seat
from rollunder.tactics.styles import STYLES

Penalty = Annotated[int, Field(ge=-10, le=0)]


class Control(BaseEdit):
    """Hands fighters to people or to a tactic, and says whether their dice are asked for."""

    kind: Literal["control"]
    fighters: Names
    run_by: Text | None = None
    """`PERSON`, a tactic, or "" for each fighter's own."""
    real_dice: bool | None = None

    @override
    def apply(self, fight: Fight, arranged: Arrangements) -> None:
        names = [find(fight, name).name for name in self.fighters]
        who = names[0] if len(names) == 1 else f"{len(names)} fighters"
        if self.run_by is not None:
            run_by = look_up(self.run_by, {each: each for each in ("", PERSON, *STYLES)}, "tactic")
            kept = {name: each for name, each in arranged.run_by.items() if name not in names}
            arranged.run_by = kept | dict.fromkeys(names if run_by else (), run_by)
            to = "a person" if run_by == PERSON else f"the {run_by or 'usual'} tactic"
            tell(fight, None, f"The GM hands {who} to {to}.", secret=True)
        if self.real_dice is not None:
            for name in names:
                include(arranged.real_dice, name, self.real_dice)
            how = "asks for" if self.real_dice else "rolls"
            tell(fight, None, f"The table {how} the dice of {who}.", secret=True)


class Remove(BaseEdit):
    kind: Literal["remove"]
    fighter: str

    @override
    def apply(self, fight: Fight, arranged: Arrangements) -> None:
        fighter = find(fight, self.fighter)
        tell(fight, fighter, f"{fighter.name} is taken off the table.")
        if fighter.awaited:  # With a target, it counts as having come and gone.
            fighter.target = status.next_foe(fight, fighter)
        listening, fight.listening = fight.listening, False
        status.put_out(fight, fighter, FLED)
        fight.listening = listening
        arranged.removed.add(fighter.name)


class Finish(BaseEdit):
    """Lets the tactics play everyone to the end."""

    kind: Literal["finish"]

    @override
    def apply(self, fight: Fight, arranged: Arrangements) -> None:
        if fight.over:
            raise InputError("The fight is already over.")
        arranged.before = {
            each.name: (each.hp, each.fp, STATES[each.state]) for each in fight.fighters
        }
        tell(fight, None, "The GM lets the tactics finish the fight.")


class Say(BaseEdit):
    """Puts a line in the log: the GM's, or what a fighter does that no rule models."""

    kind: Literal["say"]
    text: Annotated[Text, Field(min_length=1)]
    fighter: str | None = None
    secret: bool = False

    @override
    def apply(self, fight: Fight, arranged: Arrangements) -> None:
        fighter = None if self.fighter is None else find(fight, self.fighter)
        line = self.text if fighter is None else f"{fighter.name} {self.text}"
        tell(fight, fighter, line + "." * line[-1].isalnum(), secret=self.secret)


class SetScene(BaseEdit):
    """Tells of a change of light, weather or rules, for which the fight is staged afresh."""

    kind: Literal["scene"]
    light: Penalty | None = None
    weather: Penalty | None = None
    rules: Annotated[list[Text], Field(max_length=100)] = []
    """Packs and rule ids to switch on; "-id" switches one off."""

    @override
    def apply(self, fight: Fight, arranged: Arrangements) -> None:
        for what, penalty in (("light", self.light), ("weather", self.weather)):
            if penalty is not None:
                tell(fight, None, f"The {what} is now {penalty or 'no hindrance'}.")
        for rule in self.rules:
            how = "off" if rule.startswith("-") else "on"
            tell(fight, None, f"The GM switches {how} {rule.lstrip('-+')}.", secret=True)


class Arrive(BaseEdit):
    """Brings on fighters whom `arrivals.make_room` has put in the wings."""

    kind: Literal["arrive"]
    fighters: list[str]
    hidden: bool = False
    by_people: bool = False

    @override
    def apply(self, fight: Fight, arranged: Arrangements) -> None:
        for name in self.fighters:
            fighter = find(fight, name)
            arranged.removed.discard(name)
            include(arranged.hidden, name, self.hidden)
            bring_back(fight, arranged, fighter)
            if isinstance(fighter.tactic, Seat):
                fighter.tactic = fighter.tactic.bot
            # One who comes before the fight is begun enters with the rest.
            begun = not fight.opening or arranged.heard
            if begun and fighter.target.fighting:
                turns.enter(fight, fighter)
            if self.by_people:
                arranged.run_by[name] = PERSON
                arranged.real_dice.add(name)
            tell(fight, fighter, f"{name} joins the fight.")
