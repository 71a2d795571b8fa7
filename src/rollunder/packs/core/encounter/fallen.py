"""The fate of those who lie helpless when their side has lost."""

from typing_extensions import override

from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.kinds import DEAD, UNCONSCIOUS
from rollunder.model.fallen import kills_the_fallen


class Fallen(Rule):
    id = "core.fallen"
    summary = (
        "Winners whose `fallen` is kill finish off helpless foes. Beasts and the mindless do, "
        "unless told."
    )
    source = "Our ruling"
    reads = ("fallen",)
    phrases = {"no-mercy": "Nobody is left to keep {what} from the fallen."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.kills = [kills_the_fallen(side) for side in fight.encounter.sides]
        self.idle = not any(self.kills)

    @override
    def fight_ended(self, fight: Fight) -> None:
        victors = [each for each in fight.order if each.fighting]
        # It is whoever holds the field, though a side that got away may have won.
        if fight.sides_left != 1 or not self.kills[victors[0].side]:
            return
        foes = fight.foes[victors[0].side]
        helpless = [foe for foe in foes if foe.mortal and UNCONSCIOUS <= foe.state < DEAD]
        if helpless and fight.ask_gm(victors[0], "Do the winners kill the fallen?", True):
            fight.tell("no-mercy", victors[0], what=fight.encounter.sides[victors[0].side].name)
            for foe in helpless:
                if foe.state >= UNCONSCIOUS:  # The GM may have got one away meanwhile.
                    status.put_out(fight, foe, DEAD)
