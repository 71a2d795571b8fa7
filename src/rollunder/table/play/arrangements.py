"""What the GM has arranged around a fight: who runs whom, and what is added to their rolls."""

from typing import Literal

from pydantic import BaseModel, Field

from rollunder.model.ability import Ability

PERSON = "person"
"""In place of a tactic's name: somebody at the table chooses."""


class ModifierKind(BaseModel, frozen=True):
    """A kind of modifier that the GM has given. Who has it, and how much, is an effect."""

    label: str
    on: Literal["any", "attack", "defense"]
    lasting: bool


class Arrangements(BaseModel):
    """Saved beside each snapshot. Fighters appear by name."""

    run_by: dict[str, str] = {}
    """`PERSON` or a tactic. A fighter who is not here follows its own tactic."""
    real_dice: set[str] = set()
    """Those whose every roll is put to the table."""
    hidden: set[str] = set()
    shown: set[str] = set()
    """Those whom the GM lets their foes see, whatever the rules say."""
    removed: set[str] = set()
    modifiers: list[ModifierKind] = []
    effects: list[Ability] = []
    """What the GM has put on anyone, besides modifiers and the fight's own abilities."""
    turned: dict[str, tuple[float, float]] = {}
    """Facings that the GM has set, and that Do Nothing keeps."""
    order: list[str] = []
    """An order of turns that is to be taken up in full with the next second."""
    rested: dict[int, int] = {}
    """The minutes for which a side has rested since the fight."""
    choosing: str = Field(default="", exclude=True)
    """During an edit: the fighter who has begun a turn, and has yet to take a maneuver."""
    notes: dict[str, str] = {}
    heard: bool = False
    """Somebody has had a say during this second, so it may end without a pause."""
    before: dict[str, tuple[int, int, str]] | None = None
    """Each fighter's HP, FP and state when the GM had the tactics finish the fight."""

    @property
    def finishing(self) -> bool:
        return self.before is not None
