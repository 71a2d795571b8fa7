"""Putting modifiers and effects on fighters, and taking them off."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import override

from rollunder.engine.state import sight, status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import HT, NONE
from rollunder.importers.place import look_up
from rollunder.importers.text import quoted
from rollunder.model.ability import MODIFIERS, MOST_LEVELS, Ability
from rollunder.model.errors import InputError, did_you_mean
from rollunder.model.names import key
from rollunder.packs.core.abilities.conditions import is_helpless
from rollunder.packs.core.abilities.ongoing import Ongoing
from rollunder.table.play import effects, modifiers
from rollunder.table.play.arrangements import Arrangements, ModifierKind
from rollunder.table.play.edits.base import (
    BaseEdit,
    Bonus,
    Names,
    Seconds,
    Text,
    find,
    find_all,
    tell,
)

CHANGEABLE = tuple(each for each in MODIFIERS if each != "magic-resistance")
"""What an effect of the GM's own can add to."""


def _for(seconds: int) -> str:
    return f" for {seconds} s" if seconds else ""


class Modify(BaseEdit):
    """Adds a bonus or a penalty. A value of 0 takes away those with that label."""

    kind: Literal["modifier"]
    fighter: str
    value: Bonus
    label: Text = "the GM"
    on: Literal["any", "attack", "defense"] = "any"
    lasting: bool = False
    seconds: Seconds = 0
    """If given, it lasts for so many of the fighter's turns."""

    @override
    def apply(self, fight: Fight, arranged: Arrangements) -> None:
        fighter = find(fight, self.fighter)
        name, label = fighter.name, self.label or "the GM"
        if self.value == 0:
            for kind, effect in modifiers.upon(fight, arranged, fighter):
                if kind.label == label:
                    effect.take_off(fighter)
            tell(fight, fighter, f"{name} loses the modifier for {label}.", secret=True)
            return
        kind = ModifierKind(label=label, on=self.on, lasting=self.lasting or self.seconds > 0)
        effect = modifiers.give(fight, arranged, fighter, kind, self.value)
        if self.seconds:
            effect.last_for(fight, fighter, self.seconds - (name == arranged.choosing))
        rolls = f"{'every' if kind.lasting else 'the next'} {self.on.replace('any', 'roll')}"
        given = f"{name} gets {self.value:+d} to {rolls}{_for(self.seconds)} ({label})."
        tell(fight, fighter, given, secret=True)


class GiveEffect(BaseEdit):
    """Puts on a condition, a spell or a potion with no roll, or an effect of the GM's own."""

    kind: Literal["effect"]
    fighters: Names
    name: Annotated[Text, Field(min_length=1)]
    level: Annotated[int, Field(ge=1, le=MOST_LEVELS)] = 1
    seconds: Seconds = 0
    """The fighter's turns that it lasts for; 0 until it is ended."""
    modifiers: dict[Text, Bonus] | None = None
    """Makes it the GM's own, and says what it adds to. With none it is only a reminder."""

    @override
    def apply(self, fight: Fight, arranged: Arrangements) -> None:
        subjects = find_all(fight, self.fighters)
        if self.modifiers is None:
            name = look_up(self.name, {each: each for each in effects.on_offer(fight)}, "effect")
            row = effects.rows(fight).get(name)
            if row is None:
                self._set(fight, name, subjects)
                return
        else:
            known = {each: each for each in CHANGEABLE}
            adds = {look_up(on, known, "thing to add to"): n for on, n in self.modifiers.items()}
            row = Ability(self.name, modifiers=tuple(sorted(adds.items())))
        self._start(fight, arranged, effects.effect_for(fight, arranged, row), subjects)

    def _set(self, fight: Fight, name: str, subjects: list[Fighter]) -> None:
        """Bring on a stun, or a state that one rule keeps by itself."""
        mark = effects.settable_marks(fight).get(name)
        if mark is not None and self.seconds:
            raise InputError(f"seconds: being {name} lasts as its rule says. Leave them out.")
        for each in subjects:
            if mark is None:
                status.stun(fight, each, NONE if self.seconds else HT, max(0, self.seconds - 1))
            else:
                each.marks[mark] = 1
                tell(fight, each, f"{each.name} is {name}.", secret=True)

    def _start(
        self, fight: Fight, arranged: Arrangements, effect: Ongoing, subjects: list[Fighter]
    ) -> None:
        level = self.level if effect.modifiers and not effect.condition else 1
        named = effect.label + f" {level}" * (level > 1) + _for(self.seconds)
        for each in subjects:
            tell(fight, each, f"The GM gives {each.name} {named}.", secret=True)
            effect.put_on(fight, each, level)
            is_to_choose = each.name == arranged.choosing
            if self.seconds:
                effect.last_for(fight, each, self.seconds - is_to_choose)
            if effect.condition == "blindness":
                sight.take(fight, each, effect)
            elif is_helpless(effect.condition) and is_to_choose:
                each.lost_turns = max(1, each.lost_turns)


class EndEffect(BaseEdit):
    """Ends an effect, whoever started it, on those of some fighters who have it."""

    kind: Literal["end"]
    fighters: Names
    name: Text

    @override
    def apply(self, fight: Fight, arranged: Arrangements) -> None:
        upon = [
            (fighter, name, end)
            for fighter in find_all(fight, self.fighters)
            for name, end in effects.endable(fight, fighter)
        ]
        named = [each for each in upon if key(each[1]) == key(self.name)]
        if not named:
            hint = did_you_mean(self.name, [e[1] for e in upon]) if upon else "There is no effect."
            raise InputError(f"{quoted(self.name)} is not upon them. {hint}")
        for fighter, name in dict.fromkeys(each[:2] for each in named):
            tell(fight, fighter, f"The GM ends {fighter.name}'s {name}.", secret=True)
        for _, _, end in named:
            end()
