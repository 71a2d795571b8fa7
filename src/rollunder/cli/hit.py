"""`rollunder hit`."""

from rollunder.cli import output
from rollunder.cli.options import Json, Seed, fighter_named, ruleset_for
from rollunder.cli.showing import show
from rollunder.cli.stated import stated
from rollunder.tools.hit.inputs import HitInputs


@stated
def hit(given: HitInputs, seed: Seed = None, as_json: Json = False) -> None:
    """Work out what one blow does to an unhurt fighter."""
    from rollunder.api import pick_seed
    from rollunder.tools.hit import wording
    from rollunder.tools.hit.blow import assess_hit

    character, harm = fighter_named(given.fighter), given.harm()
    result = assess_hit(character, ruleset_for(given.rules), harm, given.location, pick_seed(seed))
    show(result, wording.text(result), as_json)
    output.warn_of_ignored(result.ignored)
