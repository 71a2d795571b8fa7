"""Every command, registered."""

from typing import Annotated

import typer

from rollunder.cli import (
    armor,
    army,
    balance,
    battle,
    chase,
    check,
    compare,
    feats_entry,
    fight,
    gear,
    hit,
    init,
    listing,
    new,
    odds,
    preroll,
    rate,
    rules,
    scale,
    schema,
    series,
    serve,
    sheet,
    simulate,
)

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(serve.serve)
app.command()(fight.fight)
app.command()(simulate.simulate)
app.command()(series.series)
app.command()(balance.balance)
app.command()(compare.compare)
app.command()(rate.rate)
app.command()(sheet.sheet)
app.command()(armor.armor)
app.command()(army.army)
app.command()(battle.battle)
app.command("list")(listing.listing)
app.command()(init.init)
app.command()(new.new)
app.add_typer(check.app, name="check")
app.command()(hit.hit)
app.command(context_settings={"ignore_unknown_options": True})(odds.odds)
app.command()(rules.rules)
app.command()(schema.schema)
app.command()(scale.scale)
app.add_typer(gear.app, name="gear")
app.command()(preroll.preroll)
app.command(context_settings=feats_entry.SETTINGS)(feats_entry.feats)
app.command()(chase.chase)


def _version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        from rollunder.build import engine_kind

        print(f"rollunder {version('rollunder')} ({engine_kind()})")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """A GURPS 4e combat engine. Try: rollunder serve, or rollunder simulate farmhouse"""
