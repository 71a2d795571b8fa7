"""The inputs of `new`."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

from rollunder.tools.inputs import Box, Input, Inputs, seldom

if TYPE_CHECKING:
    from rollunder.tools.builder.character import Order

_SCORES = ("st", "dx", "iq", "ht", "hp", "will", "per", "fp", "move")
_LENS = (
    Box("Lens", hint="Add one", shelf="lenses", name="name"),
    Box("Option", hint="The usual", shelf="lens-options", name="option"),
)
_SKILL = (
    Box("Skill", hint="Add one", shelf="skills", name="name", typed=True),
    Box("Level", "12", name="level"),
)
_LENSES = Box("Lenses", parts=_LENS, joint=":")
_SKILLS = Box("Skills and techniques", parts=_SKILL, joint="-")
_TRAITS = Box("Traits", hint="Choose, or write Acrophobia [-10]", shelf="traits", typed=True)
_GEAR = Box("Gear", hint="Choose, or write Rope, $25, 5 lb", shelf="gear", typed=True)


def _many(example: str, words: str, box: Box) -> Input:
    return Input(f"{words} Repeat it for more.", example, box)


def _score(label: str, *, folded: bool = False) -> Any:
    return Input("Its final value.", "N", Box(label, hint="As the lenses make it", folded=folded))


@dataclass(frozen=True)
class NewInputs(Inputs):
    name: Annotated[
        str, Input("The character's name.", "NAME", Box("Name", "A newcomer"), positional=True)
    ]
    points: Annotated[int, Input("The budget: 50, 75, 100 or any other.", box=Box("Points"))] = 50
    lens: Annotated[list[str] | None, _many("thief:burglar", "See `list lenses`.", _LENSES)] = None
    skill: Annotated[
        list[str] | None, _many("Stealth-12", "A skill or technique, at its final level.", _SKILLS)
    ] = None
    trait: Annotated[
        list[str] | None, _many("NAME", 'From `list traits`, or like "Acrophobia [-10]".', _TRAITS)
    ] = None
    gear: Annotated[
        list[str] | None, _many("NAME", "From `list weapons`, or like 'Rope, $25, 5 lb'.", _GEAR)
    ] = None
    st: Annotated[int | None, _score("ST")] = None
    dx: Annotated[int | None, _score("DX")] = None
    iq: Annotated[int | None, _score("IQ")] = None
    ht: Annotated[int | None, _score("HT")] = None
    hp: Annotated[int | None, _score("HP", folded=True)] = None
    will: Annotated[int | None, _score("Will", folded=True)] = None
    per: Annotated[int | None, _score("Per", folded=True)] = None
    fp: Annotated[int | None, _score("FP", folded=True)] = None
    move: Annotated[int | None, _score("Move", folded=True)] = None
    weight: Annotated[
        float | None, seldom("Weight, in pounds", "Charges the compendium's build.", "POUNDS")
    ] = None
    money: Annotated[
        int | None,
        seldom("Money", "Dollars for gear. Default: by the budget.")._replace(
            limits=("--money", 0, 10**15)
        ),
    ] = None
    disadvantages: Annotated[
        int | None, seldom("Disadvantage limit", "The most points from disadvantages. Default: 25.")
    ] = None

    def order(self) -> "Order":
        from rollunder.tools.builder.character import Order  # noqa: PLC0415 - it is heavy

        self.check()
        scores = {each: value for each in _SCORES if (value := getattr(self, each)) is not None}
        lists = (self.lens or (), self.skill or (), self.trait or (), self.gear or ())
        limits = (self.points, self.money, self.disadvantages)
        return Order(self.name, *limits, scores, *lists, weight=self.weight)
