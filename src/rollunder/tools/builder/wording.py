"""A new character's sums, in words."""

from collections.abc import Iterator

from rollunder.tools.builder.character import NewCharacter
from rollunder.tools.text import Block


def sums(made: NewCharacter) -> str:
    totals = made.totals
    return (
        f"Points: {totals.points} of {totals.budget}. "
        f"Disadvantages: {totals.disadvantages} of {totals.disadvantage_limit}. "
        f"Gear: ${totals.cost:,} of ${totals.allowance:,}."
    )


def blocks(made: NewCharacter) -> Iterator[Block]:
    for kind in ("attribute", "trait", "skill"):
        if rows := [[line.label, line.points] for line in made.ledger if line.kind == kind]:
            yield Block(f"{kind.capitalize()}s", [], ["", ">Points"], rows)
    if gear := made.totals.gear:
        priced = [
            [name, "?" if cost is None else f"${cost:,}", "?" if pounds is None else f"{pounds:g}"]
            for name, cost, pounds in gear
        ]
        hint = "? is not listed, and not counted. To count it, write it like: Rope, $25, 5 lb."
        notes = [hint] * any("?" in row[1:] for row in priced)
        yield Block("Gear", notes, ["", ">Cost", ">Pounds"], priced)


def account(made: NewCharacter) -> Iterator[str]:
    for kind in ("attribute", "trait", "skill"):
        if parts := [f"{line.label} [{line.points}]" for line in made.ledger if line.kind == kind]:
            yield f"{kind.capitalize()}s: {'; '.join(parts)}"
    yield sums(made)
    for name, cost, pounds in made.totals.gear:
        if unknown := ["price"] * (cost is None) + ["weight"] * (pounds is None):
            yield (
                f"{name} has no listed {' or '.join(unknown)}, so none is counted. "
                f"To count it: --gear '{name}, $DOLLARS, POUNDS lb'"
            )
