"""A battle, or its odds, in words."""

from collections.abc import Iterable

from rollunder.present.layout import Line, Table
from rollunder.present.numbers import percent
from rollunder.tools.armies.army import Commander
from rollunder.tools.armies.army_wording import figure
from rollunder.tools.armies.reports import (
    Battle,
    HeroRoll,
    Odds,
    Round,
    SideInRound,
    Told,
)
from rollunder.tools.armies.strategy_wording import label
from rollunder.tools.levels import Modifier
from rollunder.tools.text import Block, Text

_ENDINGS = {
    "retreat": "{loser} retreats. {winner} wins.",
    "destruction": "{loser} is wiped out. {winner} wins.",
    "withdrawal": "{loser} leaves, and no one gives chase. {winner} holds the field.",
}
_DRAWS = {
    "destruction": "Both armies are wiped out. No one wins.",
    "withdrawal": "Both armies leave the field. No one wins.",
    "stalemate": "Neither army can break the other. No one wins.",
}
_FATES = {
    "heroic": "A heroic act!",
    "none": "Nothing of note.",
    "unhurt": "Unhurt.",
    "wounded": "Wounded: the GM says how.",
    "out": "Gravely wounded or captured, and out of the battle.",
}


def title(first: str, second: str, *, siege: bool) -> str:
    return f"{first} {'besieges' if siege else 'against'} {second}"


def battle_title(battle: Battle) -> str:
    first, second = (side.name for side in battle.sides)
    return title(first, second, siege=battle.siege)


def plan(commander: Commander) -> str:
    """Say what a commander does with no orders."""
    steps = ", then ".join(label(each).lower() for each in commander.plan).capitalize()
    retreat = f" {label(commander.retreat)} at {commander.retreat_at}% casualties, if losing."
    return f"{steps}.{retreat * (commander.retreat_at < 100)}"


def _signed(bonuses: Iterable[Modifier]) -> list[str]:
    return [f"{each.value:+} {each.label}" for each in bonuses]


def _sides(battle: Battle) -> list[str]:
    """Return a line for each army: its strength, its commander and its standing bonuses."""
    lines = []
    for side in battle.sides:
        commander = side.commander
        under = f" under {commander.name}" if commander.name else ""
        skill = ", ".join([f"Strategy {commander.strategy}", *_signed(side.modifiers)])
        lost, ground = side.start.casualties, side.start.position
        start = [f"{lost}% casualties"] * (lost > 0) + [f"position +{ground}"] * (ground > 0)
        lines.append(
            f"{side.name}{under}: TS {figure(side.troop_strength)}. {skill}. "
            f"Plan: {', then '.join(commander.plan)}."
            + (f" It starts with {' and '.join(start)}." if start else "")
        )
    return lines


def story(battle: Told) -> list[tuple[str, list[str]]]:
    """Return a told battle as headings, each with its lines."""
    told = [(f"Round {each.number}", _round(each)) for each in battle.log]
    if battle.ending == "undecided":
        return [*told, ("The battle goes on", _onward(battle))]
    return [*told, ("Aftermath", aftermath(battle))]


def _onward(battle: Told) -> list[str]:
    """Give the flags that take the battle up from here."""
    flags = []
    for letter, side in zip("ab", battle.standing, strict=True):
        given = {
            "casualties": side.casualties,
            "logistics": side.logistic_casualties,
            "position": side.position,
            "used": ",".join(side.used),
        }
        flags += [f"--{name}-{letter} {value}" for name, value in given.items() if value]
    out = [name for side in battle.standing for name in side.out]
    leave = f", and leave out {' and '.join(out)}" if out else ""
    return [f"For the next round, give these with its orders{leave}:", " ".join(flags)]


def _rolls(total: int, level: int, base: int, modifiers: tuple[Modifier, ...]) -> str:
    sums = f" ({', '.join([str(base), *_signed(modifiers)])})" if modifiers else ""
    return f"rolls {total} against {level}{sums}"


def _hero(roll: HeroRoll, purpose: str) -> str:
    rolled = _rolls(roll.roll, roll.level, roll.base, roll.modifiers)
    return f"{roll.name}, {purpose}: {rolled}. {_FATES[roll.result]}"


def _round(record: Round) -> list[str]:
    lines = [_hero(each, "heroism") for side in record.sides for each in side.heroism]
    for side in record.sides:
        rolled = _rolls(side.roll, side.level, side.skill, side.modifiers)
        lines.append(f"{side.name}, {side.strategy}: {rolled}.")
    lines += [verdict(record), *(f"{side.name} {_losses(side)}" for side in record.sides)]
    return lines + [_hero(each, "misfortune") for side in record.sides for each in side.misfortunes]


def verdict(record: Round) -> str:
    if record.winner is None:
        return "The round is a tie."
    counts = "" if record.margin == record.won_by else f", which counts as {record.margin}"
    return f"{record.winner} wins the round by {record.won_by}{counts}."


def _losses(side: SideInRound) -> str:
    ground = f", and has position +{side.position}" if side.position else ""
    return f"loses {side.losses}% ({side.casualties}% in all){ground}."


def side_lines(side: SideInRound) -> list[str]:
    """Tell all of one army's round but its Strategy roll."""
    return [
        f"It {_losses(side)}",
        *(_hero(each, "heroism") for each in side.heroism),
        *(_hero(each, "misfortune") for each in side.misfortunes),
    ]


def aftermath(battle: Told) -> list[str]:
    winner = battle.winner
    loser = next(name for name in battle.wins if name != winner)
    ending = (_DRAWS if winner is None else _ENDINGS)[battle.ending]
    lines = [ending.format(winner=winner, loser=loser)]
    if after := battle.follow_up:
        heed = "the troops obey" if after.obeyed else "the troops do as they please"
        lines.append(f"{winner} rolls {after.roll} against Leadership {after.leadership}: {heed}.")
        lines.append(
            f"They pursue, and {loser} loses {after.change}% more."
            if after.action == "pursue"
            else f"They hold the field, which takes {after.change}% off their casualties."
        )
    for side in battle.aftermath:
        back = f" recovers {side.recovered}%, and" if side.recovered else ""
        lost = side.logistic_casualties
        train = f" It has lost {lost}% of its logistic force." if lost else ""
        lines.append(
            f"{side.name}{back} ends with {side.casualties}% casualties "
            f"and TS {figure(side.troop_strength)}.{train}"
        )
    return lines


def _odds_table(odds: Odds) -> Table:
    rows: list[list[object]] = [
        [name, percent(wins / odds.runs), f"{odds.casualties[name]:.1f}%"]
        for name, wins in odds.wins.items()
    ]
    rows.append(["No winner", percent(odds.draws / odds.runs), ""])
    return Table(["Army", ">Wins", ">Mean casualties"], rows)


def odds_line(odds: Odds) -> str:
    battles = "1 battle" if odds.runs == 1 else f"{odds.runs:,} battles"
    return (
        f"{battles}, of {odds.rounds:.1f} rounds on average. The shares are within "
        f"{100 * odds.margin_of_error:.1f} points, 95 times in 100."
    )


def text(battle: Battle) -> Text:
    result = battle.result
    again = f"--seed {battle.seed}" + (f" --run {result.run}" if isinstance(result, Told) else "")
    yield Line(f"{battle_title(battle)} ({again})", "bold")
    yield from _sides(battle)
    if isinstance(result, Odds):
        yield from ("", _odds_table(result), "", odds_line(result))
        if result.heroes:
            rows: list[list[object]] = [
                [e.name, percent(e.heroic), percent(e.wounded), percent(e.out)]
                for e in result.heroes
            ]
            yield from ("", Table(["Hero", ">Heroic", ">Wounded", ">Put out"], rows))
        return
    for heading, lines in story(result):
        yield Line(f"\n{heading}", "bold")
        yield from (f"  {line}" for line in lines)


def block(battle: Battle) -> Block:
    result = battle.result
    if isinstance(result, Odds):
        lines = [odds_line(result), *_sides(battle)]
        return Block(battle_title(battle), lines, *_odds_table(result))
    return Block("One battle, round by round", [line for _, part in story(result) for line in part])
