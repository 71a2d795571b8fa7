"""What a side does with helpless foes once it has won."""

from rollunder.model.encounter import Member, Side
from rollunder.model.figures import BEAST_IQ
from rollunder.model.names import key
from rollunder.model.temperament import WILL_LESS, usual_tactic


def _knows_no_mercy(member: Member) -> bool:
    sheet = member.character
    mindless = key(member.tactic or usual_tactic(sheet)) == "mindless"
    mindless = mindless or any(map(sheet.trait, WILL_LESS))
    return mindless or sheet.iq <= BEAST_IQ


def kills_the_fallen(side: Side) -> bool:
    """Unless it is told, a side kills if most of it is mindless or has a beast's IQ."""
    if side.fallen:
        return side.fallen == "kill"
    return 2 * sum(map(_knows_no_mercy, side.people)) > len(side.people)
