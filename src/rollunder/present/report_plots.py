"""The report's plots, as inline SVG."""

from collections import Counter

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from rollunder.present.figure import COLOURS, inline_svg
from rollunder.simulation.digest import Digest
from rollunder.simulation.history import Blow
from rollunder.simulation.summary import Summary

_GREY = "#999999"
_MOST_ROWS = 16


def colour_of(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


def short(name: str) -> str:
    # A legend drops any label that starts with an underscore.
    return (name if len(name) <= 44 else f"{name[:43]}\u2026").lstrip("_")


def _shares_across(axes: Axes, labels: list[str]) -> None:
    axes.set_yticks(range(len(labels)), [short(label) for label in labels])
    axes.invert_yaxis()
    axes.set_xlim(0, 1)
    axes.xaxis.set_major_formatter(PercentFormatter(1))


def outcomes(result: Summary) -> str:
    sides = result.sides

    def draw(axes: Axes) -> None:
        for index, side in enumerate(sides):
            low, high = side.win_interval
            error = [[side.win - low], [high - side.win]]
            axes.barh(index, side.win, xerr=error, color=colour_of(index), capsize=4)
        axes.barh(len(sides), result.draws / result.runs, color=_GREY)
        _shares_across(axes, [*(side.name for side in sides), "A draw"])

    return inline_svg(0.9 + 0.35 * len(sides), draw)


def shares(bars: list[tuple[str, float]]) -> str:
    def draw(axes: Axes) -> None:
        axes.barh(range(len(bars)), [share for _, share in bars], color=colour_of(0))
        _shares_across(axes, [label for label, _ in bars])

    return inline_svg(0.6 + 0.35 * len(bars), draw)


def _usual_length(digest: Digest) -> int:
    """Return the length that 99 runs in 100 stay within."""
    passed = 0
    for length in sorted(digest.lengths):
        passed += digest.lengths[length]
        if passed >= 0.99 * digest.runs:
            break
    return length


def lengths(digest: Digest) -> str:
    most = _usual_length(digest)

    def draw(axes: Axes) -> None:
        shown = [length for length in digest.lengths if length <= most]
        axes.bar(
            shown, [digest.lengths[each] / digest.runs for each in shown], 0.9, color=COLOURS[0]
        )
        axes.set(xlabel="Seconds", ylabel="Share of fights", xlim=(0, most + 1))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.yaxis.set_major_formatter(PercentFormatter(1, 0))

    return inline_svg(2.6, draw)


def hp_over_time(digest: Digest) -> str:
    most = _usual_length(digest)

    def draw(axes: Axes) -> None:
        for index, side in enumerate(digest.fight.encounter.sides):
            shares = digest.hp_over_time(index)[: most + 1]
            axes.plot(shares, color=colour_of(index), linewidth=2, label=short(side.name))
        axes.set(xlabel="Second", ylabel="HP in the fight", ylim=(0, 1.03), xlim=(0, None))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.legend()

    return inline_svg(2.8, draw)


def _cause(blow: Blow | None) -> str:
    if blow is None:
        return "no blow"
    return blow.weapon if blow.attacker is None else f"{blow.attacker}: {blow.weapon}"


def falls(digest: Digest, side: int) -> str:
    """Plot how often each of a side falls, and to what. Those who share a sheet share a bar."""
    members = [fighter for fighter in digest.fight.fighters if fighter.side == side]
    sizes = Counter(fighter.character.name for fighter in members)
    bars = dict(sizes.most_common(_MOST_ROWS))
    sheets = {fighter.index: fighter.character.name for fighter in members}
    shares: dict[str, dict[str, float]] = {}
    named = ((index, _cause(blow), runs) for (index, blow), runs in digest.causes.items())
    for index, cause, runs in sorted(named):
        if sheets.get(index) in bars:
            row = shares.setdefault(cause, dict.fromkeys(bars, 0.0))
            row[sheets[index]] += runs / digest.runs / bars[sheets[index]]
    causes = sorted(shares, key=lambda cause: -sum(shares[cause].values()))
    layers = [
        (cause, shares[cause], colour_of(index))
        for index, cause in enumerate(causes[: len(COLOURS)])
    ]
    if rest := causes[len(COLOURS) :]:
        layers.append(
            ("all else", {bar: sum(shares[each][bar] for each in rest) for bar in bars}, _GREY)
        )

    def draw(axes: Axes) -> None:
        left = dict.fromkeys(bars, 0.0)
        for cause, row, colour in layers:
            axes.barh(
                range(len(bars)),
                list(row.values()),
                left=list(left.values()),
                color=colour,
                label=short(cause),
            )
            left = {bar: left[bar] + row[bar] for bar in bars}
        _shares_across(
            axes, [name if size == 1 else f"{name} (each of {size})" for name, size in bars.items()]
        )
        if layers:
            axes.figure.legend(loc="outside lower center", ncols=2, fontsize=10)

    return inline_svg(0.8 + 0.33 * len(bars) + 0.25 * ((len(layers) + 1) // 2), draw)
