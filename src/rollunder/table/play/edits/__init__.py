"""What a GM may do to a fight. Each edit goes on the tape, so undo and saves cover it."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter
from typing_extensions import override

from rollunder.engine.state.fight import Fight
from rollunder.importers import limits
from rollunder.table.play.arrangements import Arrangements
from rollunder.table.play.edits.base import BaseEdit
from rollunder.table.play.edits.effects import EndEffect, GiveEffect, Modify
from rollunder.table.play.edits.figures import Change
from rollunder.table.play.edits.harm import Fall, Heal, Hurt, Rest, Tire
from rollunder.table.play.edits.places import Face, Place, Release, Reorder, SetDoor
from rollunder.table.play.edits.rolls import CallRoll
from rollunder.table.play.edits.running import Arrive, Control, Finish, Remove, Say, SetScene

_Diceless = Change | Place | Face | Release | Modify | Control | Remove


class Several(BaseEdit):
    """Makes some edits as one step."""

    kind: Literal["several"]
    edits: Annotated[
        list[Annotated[_Diceless, Field(discriminator="kind")]],
        Field(min_length=1, max_length=limits.FIGHTERS),
    ]

    @override
    def check(self, fight: Fight) -> None:
        for each in self.edits:
            each.check(fight)

    @override
    def apply(self, fight: Fight, arranged: Arrangements) -> None:
        for each in self.edits:
            each.apply(fight, arranged)


_OfFighters = Hurt | Fall | Heal | Tire | CallRoll | GiveEffect | EndEffect | Reorder
Edit = Annotated[
    _Diceless | _OfFighters | Several | SetDoor | SetScene | Say | Rest | Finish,
    Field(discriminator="kind"),
]
EDITS: TypeAdapter[Edit] = TypeAdapter(Edit)
TAPED: TypeAdapter[Edit | Arrive] = TypeAdapter(Edit | Arrive)
