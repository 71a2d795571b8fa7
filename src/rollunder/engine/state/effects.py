"""Effects: what is upon a fighter for a time, such as venom, a numb arm or a blessing.

An `Effect` is one kind. For each fighter it keeps a level, a source and an end in marks, so saves,
copies and exact odds all see it. The sheet is never worked out again: the level is added to rolls
and to DR as a labelled modifier.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr
from typing_extensions import override

from rollunder.engine.resolve import purposes
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.kinds import DX, IQ
from rollunder.engine.state.marks import FIGHTER
from rollunder.model.lasting import Running

if TYPE_CHECKING:
    from rollunder.engine.resolve.roll import Roll
    from rollunder.engine.resolve.strike import Strike
    from rollunder.engine.resolve.wound import Wound
    from rollunder.engine.state.fight import Fight
    from rollunder.engine.state.fighter import Fighter

# What an effect's level is added to. Join them with |.
ATTACKS: Final = 1
DEFENSES: Final = 2
DX_AND_IQ_CHECKS: Final = 4
CHECKS: Final = 8
"""Every success roll that is neither an attack nor a defense."""
DR: Final = 16


@mypyc_attr(allow_interpreted_subclasses=True)
class Effect:
    """Make one in `Rule.prepare`. It acts in its rule's place among the hooks, idle or not."""

    def __init__(self, fight: Fight, name: str, adds_to: i64 = 0, shown_as: str = "") -> None:
        self.name = name
        self.label = name
        """What the log calls it."""
        self.adds_to = adds_to
        self.outlasts: bool = True
        """It is still upon a fighter in the next fight, if it has not ended."""
        self.level_mark = fight.claim_mark(shown_as, name=name)
        self.source_mark = fight.claim_mark(name=f"{name} from", kind=FIGHTER)
        self.end_mark = fight.claim_mark(name=f"{name} until")
        """The second with which it ends, or 0. On the fight: the first of those."""
        self.sight_mark: i64 = -1
        """Only one that blinds has this mark: see `sight`."""
        fight.effects.append(self)

    def level(self, fighter: Fighter) -> i64:
        """Return how strongly it is upon a fighter; 0 if it is not."""
        return fighter.marks[self.level_mark]

    def source(self, fight: Fight, fighter: Fighter) -> Fighter | None:
        return fight.marked_by(fighter, self.source_mark)

    def seconds_left(self, fight: Fight, fighter: Fighter) -> i64:
        """Return how many more seconds it will see to their end; 0 if it has no end."""
        end = fighter.marks[self.end_mark]
        return (
            0 if end == 0 else end - fight.second + (0 if fight.second_over or fight.opening else 1)
        )

    def put_on(
        self,
        fight: Fight,
        fighter: Fighter,
        level: i64,
        seconds: i64 = 0,
        source: Fighter | None = None,
    ) -> None:
        """Start it, or start it over, for this second and `seconds` more; 0 for no end."""
        fighter.marks[self.level_mark] = level
        fighter.mark_fighter(self.source_mark, source)
        fighter.marks[self.end_mark] = fight.second + seconds if seconds > 0 else 0
        self._note_end(fight, fighter)

    def end_with(self, fight: Fight, fighter: Fighter, second: i64) -> None:
        """Have it end with some second, which may be this one."""
        fighter.marks[self.end_mark] = max(1, second)
        self._note_end(fight, fighter)

    def last_for(self, fight: Fight, fighter: Fighter, turns: i64) -> None:
        """Have it end once a fighter has had so many more turns."""
        yet_to_act = fighter.place >= fight.cursor and not fight.second_over and not fight.opening
        self.end_with(fight, fighter, fight.second + turns - int(yet_to_act))

    def take_off(self, fighter: Fighter) -> None:
        fighter.marks[self.level_mark] = 0
        fighter.marks[self.source_mark] = 0
        fighter.marks[self.end_mark] = 0

    def time_up(self, fight: Fight, fighter: Fighter) -> None:
        """React to its end. An override takes it off, or puts it on again."""
        self.take_off(fighter)
        if fighter.fighting:
            fight.tell("wears-off", fighter, what=self.label)

    def fits(self, roll: Roll) -> bool:
        """Say whether it is added to a roll of this kind."""
        if roll.purpose == purposes.ATTACK:
            return self.adds_to & ATTACKS != 0
        if roll.purpose == purposes.DEFENSE:
            return self.adds_to & DEFENSES != 0
        deft = self.adds_to & DX_AND_IQ_CHECKS != 0 and roll.attribute in (DX, IQ)
        return deft or self.adds_to & CHECKS != 0

    def modify(self, roll: Roll) -> None:
        level = self.level(roll.fighter)
        if level != 0 and self.fits(roll):
            roll.add(level, self.label)

    def running(self, fight: Fight, fighter: Fighter) -> Running:
        """Describe it as it outlasts the fight."""
        return Running(self.name, self.level(fighter), self.seconds_left(fight, fighter))

    def resumes(self, running: Running) -> bool:
        """Say whether it is the effect that a fighter brings from an earlier fight."""
        return self.outlasts and running.name == self.name

    def hooks(self, fight: Fight) -> list[Rule]:
        """Return what it adds to the fight's hooks, which is no more than it needs."""
        found: list[Rule] = [_Clock(self)]
        if self.adds_to & (ATTACKS | DEFENSES | DX_AND_IQ_CHECKS | CHECKS):
            found.append(_OnRolls(self))
        if self.adds_to & DR:
            found.append(_OnArmor(self))
        brought = [
            (fighter, running)
            for fighter in fight.fighters
            for running in fighter.lasting.effects
            if self.resumes(running)
        ]
        return [*found, _Brought(self, brought)] if brought else found

    def _note_end(self, fight: Fight, fighter: Fighter) -> None:
        end, first = fighter.marks[self.end_mark], fight.marks[self.end_mark]
        if end > 0 and (first == 0 or end < first):
            fight.marks[self.end_mark] = end

    def end_second(self, fight: Fight) -> None:
        if 0 < fight.marks[self.end_mark] <= fight.second:
            fight.marks[self.end_mark] = 0
            for fighter in fight.fighters:
                if 0 < fighter.marks[self.end_mark] <= fight.second:
                    self.time_up(fight, fighter)
                self._note_end(fight, fighter)


@final
class _Clock(Rule):
    def __init__(self, effect: Effect) -> None:
        self.effect = effect

    @override
    def round_ended(self, fight: Fight) -> None:
        self.effect.end_second(fight)


@final
class _OnRolls(Rule):
    def __init__(self, effect: Effect) -> None:
        self.effect = effect

    @override
    def attack_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        self.effect.modify(roll)

    @override
    def defense_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        self.effect.modify(roll)

    @override
    def check_modifier(self, fight: Fight, roll: Roll) -> None:
        self.effect.modify(roll)


@final
class _OnArmor(Rule):
    def __init__(self, effect: Effect) -> None:
        self.effect = effect

    @override
    def armor_modifier(self, fight: Fight, wound: Wound) -> None:
        level = self.effect.level(wound.victim)
        if level != 0 and not wound.internal:
            wound.dr = max(0, wound.dr + level)
            if wound.notes is not None:
                wound.note(f"{self.effect.label} {int(level):+d} DR")


@final
class _Brought(Rule):
    def __init__(self, effect: Effect, brought: list[tuple[Fighter, Running]]) -> None:
        self.effect = effect
        self.brought = brought

    @override
    def lined_up(self, fight: Fight) -> None:
        for fighter, running in self.brought:
            self.effect.put_on(fight, fighter, running.level, running.seconds)
