"""What a strategy does, in words that are made from its figures."""

from collections.abc import Iterator

from rollunder.tools.armies.mass_combat import Strategy, Tables

_KINDS = {
    "attack": "A win gains position",
    "defense": "Two defenses become a skirmish",
    "raid": "A win only undoes the enemy's position",
    "retreat": "Gets away on a win or a tie",
    "flight": "Always gets away",
}


def label(name: str) -> str:
    return name.replace("-", " ").replace("all out", "all-out").capitalize()


def _on(win: int, tie: int, loss: int) -> Iterator[tuple[int, str]]:
    """Yield each figure that is not 0, and when it holds."""
    results = {"a win": win, "a tie": tie, "a loss": loss}
    for figure in dict.fromkeys(filter(None, results.values())):
        when = [name for name, each in results.items() if each == figure]
        yield figure, "" if len(when) == len(results) else f" on {' or '.join(when)}"


def _parts(own: Strategy, tables: Tables) -> Iterator[str]:
    if own.kind in _KINDS:
        yield _KINDS[own.kind]
    if own.favors:
        classes = " or ".join(tables.classes[each].name for each in own.favors)
        yield f"+1 for {'each ' * (own.most_favor > 1)}superiority in {classes}"
    if own.margin != 1:
        again = "" if own.margin_again is None else f", or \u00d7{own.margin_again:g} once used"
        yield f"A winning margin \u00d7{own.margin:g}{again}"
    if own.repeated:
        yield f"{own.repeated:+} twice running"
    if own.enemy_defense != 1:
        yield f"The enemy's defense bonus \u00d7{own.enemy_defense:g}"
    if own.own_losses != 1:
        yield f"Own casualties \u00d7{own.own_losses:g}"
    if own.enemy_losses != 1:
        share = f"\u00d7{own.enemy_losses:g}"
        yield f"The enemy's casualties {share}" if own.enemy_losses else "Inflicts nothing"
    for points, when in _on(own.inflicts_on_win, own.inflicts_on_tie, 0):
        yield f"Inflicts {abs(points)}% {'more' if points > 0 else 'less'}{when}"
    for points, when in _on(own.saves_on_win, own.saves_on_tie, own.saves_on_loss):
        yield f"Loses {abs(points)}% {'less' if points > 0 else 'more'}{when}"
    if own.holds:
        yield f"Gives up {own.holds} less position"
    for points, when in _on(0, own.yields_on_tie, own.yields_on_loss):
        yield f"Gives up {points} more position{when}"


def effects(strategy: Strategy, tables: Tables) -> str:
    return " ".join(f"{part}." for part in _parts(strategy, tables))
