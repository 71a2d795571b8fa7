"""Setting a fighter's figures and gear outright."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import override

from rollunder.engine.field.plane import whole
from rollunder.engine.state import sight, status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import FIGHTING, STATES, STOWED
from rollunder.engine.state.weapon import Item
from rollunder.importers import limits
from rollunder.importers.place import look_up
from rollunder.model.encounter import POSTURES
from rollunder.model.errors import InputError
from rollunder.packs.core.harm.crippling import Crippling
from rollunder.table.play.arrangements import Arrangements
from rollunder.table.play.edits.base import (
    BaseEdit,
    Text,
    bring_back,
    find,
    include,
    index_of,
    line_up,
    tell,
)

Amount = Annotated[int, Field(ge=-20 * limits.AMOUNT, le=limits.AMOUNT)]
Counts = dict[Text, Annotated[int, Field(ge=0, le=limits.AMOUNT)]]


def gear_of(fighter: Fighter) -> dict[str, Item]:
    """Name all that can be held or loaded."""
    return {item.name: item for item in fighter.items if not item.attached or item.capacity}


class Change(BaseEdit):
    """Sets what is given, and nothing follows from it: no shock, and no roll to stay up."""

    kind: Literal["change"]
    fighter: str
    hp: Amount | None = None
    fp: Amount | None = None
    state: Text | None = None
    posture: Text | None = None
    height: Annotated[float, Field(ge=0, le=limits.YARDS)] | None = None
    """Yards over the ground. One who can fly is then flying."""
    stunned: bool | None = None
    blinded: bool | None = None
    shock: Annotated[int, Field(ge=0, le=20)] | None = None
    mend: bool = False
    """Make every crippled part work again."""
    holding: Text | None = None
    stow: Text | None = None
    drop: Text | None = None
    loaded: Counts = {}
    spare: Counts = {}
    note: Text | None = None
    hidden: bool | None = None
    shown: bool | None = None
    """Let its foes' players see it, though the rules hide it."""

    @override
    def check(self, fight: Fight) -> None:
        fighter = find(fight, self.fighter)
        for pool, value, most in (("hp", self.hp, fighter.max_hp), ("fp", self.fp, fighter.max_fp)):
            if value is not None and value > most:
                raise InputError(
                    f"{pool}: {fighter.name} has at most {most} {pool.upper()}. Give that or less."
                )

    @override
    def apply(self, fight: Fight, arranged: Arrangements) -> None:
        fighter = find(fight, self.fighter)
        self._set_body(fight, fighter)
        self._equip(fight, fighter)
        name = fighter.name
        if self.note is not None:
            arranged.notes[name] = self.note
            tell(fight, fighter, f"Note on {name}: {self.note or 'none'}.", secret=True)
        if self.hidden is not None:
            include(arranged.hidden, name, self.hidden)
            line_up(fight, arranged)
            seen = "hidden from" if self.hidden else "shown to"
            tell(fight, fighter, f"{name} is {seen} the other sides.", secret=True)
        if self.shown is not None:
            include(arranged.shown, name, self.shown)
            seen = "whatever the rules say" if self.shown else "only as the rules allow"
            tell(fight, fighter, f"{name} is seen {seen}.", secret=True)
        if self.state is not None:
            self._set_state(fight, arranged, fighter, index_of(self.state, STATES, "state"))

    def _set_body(self, fight: Fight, fighter: Fighter) -> None:
        name = fighter.name
        for field, unit in (("hp", "HP"), ("fp", "FP"), ("shock", "shock")):
            if (value := getattr(self, field)) is not None:
                was = getattr(fighter, field)
                tell(fight, fighter, f"{name} goes from {was} to {value} {unit}.", secret=True)
                setattr(fighter, field, value)
        if self.posture is not None:
            status.set_posture(fight, fighter, index_of(self.posture, POSTURES, "posture"))
        if self.height is not None:
            fighter.z, fighter.aloft = self.height, whole(self.height) if fighter.flies else 0
            fight.field.watch(fighter)
            where = f"{self.height:g} yd up" if self.height else "on the ground"
            tell(fight, fighter, f"{name} is {where}.")
        if self.stunned:
            status.stun(fight, fighter)
        elif self.stunned is not None:
            fighter.stunned, fighter.lost_turns = False, 0
            tell(fight, fighter, f"{name} is no longer stunned.")
        if self.blinded is not None:
            sight.set_blinded(fight, fighter, self.blinded)
            tell(fight, fighter, f"{name} {'is blinded' if self.blinded else 'can see'}.")
        if self.mend and (crippling := fight.find(Crippling)):
            crippling.mend(fighter)
            tell(fight, fighter, f"{name} is no longer crippled.")

    def _equip(self, fight: Fight, fighter: Fighter) -> None:
        items, owner = gear_of(fighter), fighter.name
        for name, shots in self.loaded.items():
            item = look_up(name, items, "weapon")
            if shots > item.capacity:
                raise InputError(f"loaded: the {item.name} holds at most {item.capacity}.")
            item.loaded = shots
            tell(fight, fighter, f"{owner}'s {item.name} holds {shots}.", secret=True)
        for name, shots in self.spare.items():
            item = look_up(name, {k: v for k, v in items.items() if v.capacity}, "weapon to load")
            item.spare = shots
            tell(fight, fighter, f"{owner} has {shots} spare for the {item.name}.", secret=True)
        held = {name: item for name, item in items.items() if not item.attached}
        if self.drop is not None:
            status.drop(fight, fighter, look_up(self.drop, held, "weapon"))
        if self.stow is not None:
            item = look_up(self.stow, held, "weapon")
            item.place, item.work = STOWED, 0
            if fighter.held is item:
                fighter.held, fighter.aim = None, 0
            tell(fight, fighter, f"{owner} has the {item.name} put away.")
        if self.holding is not None:
            item = look_up(self.holding, items, "weapon")
            if fighter.held is not None and not (item.off_hand or item.attached):
                fighter.held.place, fighter.held = STOWED, None
            status.wield(fight, fighter, item)
            fighter.weapon = next(each for each in fighter.weapons if each.item is item)
            tell(fight, fighter, f"{owner} has the {item.name} in hand.")

    def _set_state(
        self, fight: Fight, arranged: Arrangements, fighter: Fighter, state: int
    ) -> None:
        if state > fighter.state:
            status.put_out(fight, fighter, state)
        elif state < fighter.state:
            tell(fight, fighter, f"{fighter.name} is {STATES[state]} after all.")
            fighter.state = state
            if state == FIGHTING:
                arranged.removed.discard(fighter.name)
                bring_back(fight, arranged, fighter)
