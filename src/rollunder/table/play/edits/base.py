"""What all edits share."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from rollunder.engine.actions import outcome, turns
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DRAW
from rollunder.importers import limits
from rollunder.importers.place import look_up
from rollunder.importers.text import clean
from rollunder.table.play.arrangements import Arrangements

Text = Annotated[str, Field(max_length=limits.TEXT), AfterValidator(clean)]
Coordinate = Annotated[float, Field(ge=-limits.YARDS, le=limits.YARDS)]
Names = Annotated[list[str], Field(min_length=1, max_length=limits.FIGHTERS)]
Bonus = Annotated[int, Field(ge=-100, le=100)]
Seconds = Annotated[int, Field(ge=0, le=24 * 3600)]


class BaseEdit(BaseModel):
    model_config = ConfigDict(extra="forbid")

    def check(self, fight: Fight) -> None:
        """Refuse a new edit that an earlier release took, and that a save may so hold."""

    def apply(self, fight: Fight, arranged: Arrangements) -> None:
        """Raise any `InputError` before the first die, which a person may be asked for."""
        raise NotImplementedError

    def asks_for(self, purpose: str) -> bool | None:
        """Say whether a person rolls some dice that it brings; None if that is as arranged."""
        return None


def find(fight: Fight, name: str) -> Fighter:
    everyone = {fighter.name: fighter for fighter in fight.fighters}
    return everyone.get(name) or look_up(name, everyone, "fighter")


def find_all(fight: Fight, names: list[str]) -> list[Fighter]:
    return list(dict.fromkeys(find(fight, name) for name in names))


def index_of(name: str, known: tuple[str, ...], what: str) -> int:
    return look_up(name, {each: index for index, each in enumerate(known)}, what)


def tell(
    fight: Fight,
    fighter: Fighter | None,
    what: str,
    *,
    secret: bool = False,
    other: Fighter | None = None,
) -> None:
    """Log a line of the GM's. No player gets one that is about a foe whom they cannot see."""
    names = {"actor": fighter and fighter.name, **({"other": other.name} if other else {})}
    fight.record("gm", {**names, "what": what, "secret": secret})


def include(names: set[str], name: str, wanted: bool) -> None:
    (names.add if wanted else names.discard)(name)


def look_round(fight: Fight) -> None:
    """Let those who have been set down be seen. The opening does that for itself."""
    if not fight.opening:
        turns.look_round(fight)


def line_up(fight: Fight, arranged: Arrangements) -> None:
    """Before the fight, turn each who has been given no facing to the nearest foe on show."""
    for each in fight.fighters if fight.opening else ():
        foes = [foe for foe in fight.foes[each.side] if foe.name not in arranged.hidden]
        if each.member.facing is None and each.name not in arranged.turned:
            fight.field.turn_to(each, fight.field.nearest(each, foes))


def bring_back(fight: Fight, arranged: Arrangements, fighter: Fighter) -> None:
    """Undo `status.put_out`, and reopen a fight that now has two sides again."""
    fight.field.put(fighter, fighter.here())
    status.bring_back(fight, fighter)
    look_round(fight)
    was_over, fight.over = fight.over, False
    if was_over and outcome.is_decided(fight):
        fight.over = True
    elif was_over:
        fight.winner, fight.quiet_seconds = DRAW, 0
        arranged.before = None
