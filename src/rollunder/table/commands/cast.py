"""The names by which a GM calls fighters: their own, their kind's, their side's, or "all"."""

import re

from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import DEAD, FLED
from rollunder.table.commands.line import Line
from rollunder.table.play.arrangements import Arrangements


class Cast:
    def __init__(self, fight: Fight, arranged: Arrangements) -> None:
        self.fight, self.arranged, removed = fight, arranged, arranged.removed
        self.each = {each.name: each for each in fight.fighters if each.name not in removed}
        there = [each for each in self.each.values() if each.state not in (FLED, DEAD)]
        groups: dict[str, list[Fighter]] = {}
        for each in there:
            if numbered := re.fullmatch(r"(.+) \d+", each.name):
                groups.setdefault(f"every {numbered[1]}", []).append(each)
            groups.setdefault(fight.encounter.sides[each.side].name, []).append(each)
        self.groups = {name: who for name, who in groups.items() if name not in self.each}
        self.groups["all"] = there

    def one(self, line: Line) -> Fighter:
        return self.each[line.one_of(self.each, "a fighter")]

    def starts(self, line: Line) -> bool:
        """Say whether a line goes on with a name."""
        return Line(line.rest).maybe([*self.each, *self.groups]) is not None

    def some(self, line: Line) -> list[Fighter]:
        """Take one or more names, with commas or "and" between."""
        found: list[Fighter] = []
        while not found or line.match(r",|and\s"):
            name = line.one_of([*self.each, *self.groups], "a fighter, a side or all")
            found += [self.each[name]] if name in self.each else self.groups[name]
            if name == "all" and not found:
                found += self.each.values()
        return list(dict.fromkeys(found))
