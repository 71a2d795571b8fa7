"""What many runs came to. A fighter's or a side's figures are shares or means of all the runs."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from rollunder.build import engine_kind
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.kinds import DEAD, FIGHTING, FLED, MORTALLY_WOUNDED, STATES
from rollunder.model.documents import INLINE
from rollunder.model.fallen import kills_the_fallen
from rollunder.packs.core.encounter.fallen import Fallen
from rollunder.simulation import intervals, precision, trust
from rollunder.simulation.entrant import Entrant, entrant
from rollunder.simulation.intervals import Interval
from rollunder.simulation.job import Job
from rollunder.simulation.precision import Effort
from rollunder.simulation.runner import Runner
from rollunder.simulation.tally import FIRST_MARK, INJURY, MEASURES, SHOTS, Counts
from rollunder.simulation.trust import Trust


@dataclass(frozen=True)
class SideSummary:
    name: str
    win: float
    win_interval: Interval
    any_death: float
    any_death_interval: Interval
    mean_deaths: float
    mean_falls: float
    wiped_out: float
    conditions: Mapping[str, float]
    """How often a survivor ends with each."""
    fallen: Literal["kill", "spare"]
    """What it does with fallen foes if it wins."""
    fallen_assumed: bool
    """Its file left that to us."""
    goal: str
    goal_number: int
    """The seconds that it must last, or how many of it must get out."""


@dataclass(frozen=True)
class FighterSummary:
    who: Entrant = field(metadata=INLINE)
    falls: float
    dies: float
    states: Mapping[str, float]
    mean_injury: float
    mean_shots: float
    conditions: Mapping[str, float]


@dataclass(frozen=True)
class Summary:
    encounter: str
    rules: tuple[str, ...]
    seed: int
    runs: int
    seconds: float
    """The wall time of the runs."""
    engine: str
    turns: int
    attacks: int
    rolls: int
    mean_length: float
    wins: Mapping[str, int]
    draws: int
    sides: tuple[SideSummary, ...]
    fighters: tuple[FighterSummary, ...]
    trust: Trust = field(metadata=INLINE)

    @property
    def tactics(self) -> dict[str, str]:
        """Return each sheet's tactic."""
        return {each.who.sheet: each.who.tactic for each in self.fighters}


def summarise(fight: Fight, counts: Counts, seed: int, seconds: float = 0.0) -> Summary:
    """Turn the counts of some runs of a fight into shares and means."""
    runs, turns_taken, attacks, draws = counts["totals"][0]
    sums = [dict(zip(MEASURES, row, strict=True)) for row in counts["sums"]]
    marks = [name for name, _ in fight.shown_marks]
    fallen_at_risk = fight.find(Fallen) is not None

    def shares(row: list[int]) -> dict[str, float]:
        return {name: count / runs for name, count in zip(marks, row, strict=True)}

    def states(row: list[int]) -> dict[str, float]:
        ended = dict(zip(STATES, row, strict=False))
        if "awaited" in marks:  # One who never came is out of the fight, but did not flee.
            ended["awaited"] = row[FIRST_MARK + marks.index("awaited")]
            ended["fled"] -= ended["awaited"]
        return {name: count / runs for name, count in ended.items()}

    sides = tuple(
        SideSummary(
            name=side.name,
            win=total["win"] / runs,
            win_interval=intervals.of_share(total["win"], runs),
            any_death=total["any_death"] / runs,
            any_death_interval=intervals.of_share(total["any_death"], runs),
            mean_deaths=total["deaths"] / runs,
            mean_falls=total["falls"] / runs,
            wiped_out=ends[0] / runs,
            conditions=shares(ends[1:]),
            fallen="kill" if fallen_at_risk and kills_the_fallen(side) else "spare",
            fallen_assumed=not side.fallen,
            goal=side.goal,
            goal_number=side.escapees or side.survive,
        )
        for side, total, ends in zip(fight.encounter.sides, sums, counts["ends"], strict=True)
    )
    fighters = tuple(
        FighterSummary(
            who=entrant(fight, fighter),
            falls=(runs - row[FIGHTING] - row[FLED]) / runs,
            dies=(row[DEAD] + row[MORTALLY_WOUNDED]) / runs,
            states=states(row),
            mean_injury=row[INJURY] / runs,
            mean_shots=row[SHOTS] / runs,
            conditions=shares(row[FIRST_MARK:]),
        )
        for fighter, row in zip(fight.fighters, counts["fighters"], strict=True)
    )
    return Summary(
        encounter=fight.encounter.name,
        rules=tuple(fight.encounter.rules),
        seed=seed,
        runs=runs,
        seconds=seconds,
        engine=engine_kind(),
        turns=turns_taken,
        attacks=attacks,
        rolls=sums[0]["rolls"],
        mean_length=sums[0]["seconds"] / runs,
        wins={side.name: total["win"] for side, total in zip(sides, sums, strict=True)},
        draws=draws,
        sides=sides,
        fighters=fighters,
        trust=trust.of_fight(fight, [side.win for side in sides]),
    )


def simulate(runner: Runner, job: Job, effort: Effort) -> Summary:
    """Play the first runs of a job of one encounter."""
    [fight] = job.fights()
    began = time.perf_counter()
    [counts] = precision.play(runner, job, effort, precision.of_wins)
    return summarise(fight, counts, job.seed, time.perf_counter() - began)
