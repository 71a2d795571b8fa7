"""`rollunder new`."""

from rollunder.cli import output, saving
from rollunder.cli.options import Force, Json, Save
from rollunder.cli.stated import stated
from rollunder.model.documents import as_data
from rollunder.model.errors import InputError
from rollunder.tools.builder.inputs import NewInputs


@stated
def new(given: NewInputs, save: Save = None, force: Force = False, as_json: Json = False) -> None:
    """Make a character from lenses, skills, traits and gear, with its points checked."""
    from rollunder.tools.builder.character import build
    from rollunder.tools.builder.wording import account

    made = build(given.order())
    if not as_json:
        for line in account(made):
            output.warn(line)  # On stderr, so that stdout is the file alone.
    if problems := made.totals.problems:
        raise InputError(f"{made.name}: {'; '.join(problems)}. Take less, or raise the limit.")
    saving.deliver(as_data(made), save, force, as_json)
