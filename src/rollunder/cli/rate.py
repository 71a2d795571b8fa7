"""`rollunder rate`."""

from typing import TYPE_CHECKING

from rollunder.cli import output
from rollunder.cli.options import STDIN, Json, Seed, fighter_named, ruleset_for, side_index
from rollunder.cli.running import Jobs, running
from rollunder.cli.showing import show
from rollunder.cli.stated import stated
from rollunder.model.errors import InputError
from rollunder.tools.threat.inputs import USUAL_RUNS, Circumstances, RateInputs

if TYPE_CHECKING:
    from rollunder.tools.threat.rating import Rating


@stated
def rate(
    given: RateInputs,
    terms: Circumstances,
    seed: Seed = None,
    jobs: Jobs = None,
    as_json: Json = False,
) -> None:
    """Rate fighters and traps by "It's a Threat!", or class an encounter and simulate it."""
    from rollunder import api
    from rollunder.tools.threat import matches, wording
    from rollunder.tools.threat.files import is_encounter, load_sides
    from rollunder.tools.threat.rating import rate_fighter

    terms.check()
    changes = terms.changes()
    fight = next((name for name in given.names if name != STDIN and is_encounter(name)), None)
    if fight is None:
        _refuse("an encounter", side=given.side, runs=given.runs, seed=seed, jobs=jobs)
        if not given.against:
            needs = "an encounter or --against"
            _refuse(needs, situation=terms.situation or None, depleted=terms.depleted)
        party, foes = (_rated(names, terms) for names in (given.names, given.against or []))
        if foes:
            match = matches.rate_match(party, foes, changes)
            show(match, wording.match_up(match), as_json)
        else:
            show(party, wording.ratings(party), as_json)
        return

    _refuse("fighters, not an encounter", against=given.against or None)
    files = [*given.names]
    files.remove(fight)
    encounter, subjects = load_sides(fight, files)
    encounter, ours = api.loaded(encounter, terms.rules or ()), side_index(encounter, given.side)
    ruleset = ruleset_for(list(encounter.rules))
    rated = [[rate_fighter(each, ruleset, terms.ht_weight) for each in side] for side in subjects]
    runs = USUAL_RUNS if given.runs is None else given.runs
    with running(jobs, runs) as runner:
        played = api.simulate_with(runner, encounter, runs, seed)
    simulated = matches.Simulated(played, runner.interrupted)
    result = matches.rate_encounter(encounter, rated, ours, changes, simulated)
    show(result, wording.encounter(result), as_json)
    output.warn_of_limits(played.trust.ignored, played.trust.warnings)


def _refuse(needs: str, **flags: object) -> None:
    for name, value in flags.items():
        if value is not None:
            raise InputError(f"--{name} goes with {needs}. Drop it.")


def _rated(names: list[str], terms: Circumstances) -> list["Rating"]:
    from rollunder.tools.threat.files import load_roster
    from rollunder.tools.threat.rating import rate_fighter, rate_trap
    from rollunder.tools.threat.subjects import Subject

    ruleset, roster = ruleset_for(terms.rules), load_roster(n for n in names if n != STDIN)
    roster.fighters += [Subject(fighter_named(name), {}) for name in names if name == STDIN]
    fighters = [rate_fighter(each, ruleset, terms.ht_weight) for each in roster.fighters]
    return [*fighters, *map(rate_trap, roster.traps)]
