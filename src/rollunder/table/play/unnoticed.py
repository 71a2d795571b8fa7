"""The steps of unseen fighters that show a side nothing. Its players' counts leave them out."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from rollunder.table.play.arrangements import PERSON
from rollunder.table.play.steps import Step
from rollunder.table.views.scene import Scene


class Unnoticed:
    def __init__(self, steps: dict[int, list[int]], heads: Iterable[int] = ()) -> None:
        """`steps` has the sides that noticed nothing of each. `heads` is where each act led."""
        self.steps = steps
        self.acts = Counter[int]()
        """For each side, how often such a step has been taken, undone or redone."""
        for one, other in pairwise(heads):
            self.passed(max(one, other))

    def add(self, step: Step) -> None:
        if step.unnoticed:
            self.steps[step.id] = step.unnoticed
        self.passed(step.id)

    def passed(self, step: int) -> None:
        self.acts.update(self.steps.get(step, ()))

    def number(self, step: Step, side: int) -> int:
        """Number a step as if there had been no others but those that a side noticed."""
        return step.id - sum(each < step.id and side in by for each, by in self.steps.items())


def sides_with_players(scene: Scene) -> set[int]:
    return {card["side"] for card in scene["fighters"] if card["gm"]["run_by"] == PERSON}


def is_of_the_unseen(step: Step, side: int, before: Scene, after: Scene) -> bool:
    """Say whether a step is taken by, tells of or changes a fighter whom a side cannot see."""
    hidden = set(step.unseen[side])
    was, now = ([e for e in each["fighters"] if e["name"] in hidden] for each in (before, after))
    named = {step.who, *(event.get("actor") for event in step.events)}
    return was != now or not hidden.isdisjoint(named)
