"""`rollunder serve`."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rollunder.cli import output
from rollunder.cli.options import Rules, Seed
from rollunder.model.errors import within

if TYPE_CHECKING:
    from rollunder.model.encounter import Encounter
    from rollunder.web.site import Site

_MOST_CODES = 8


def serve(
    encounter: Annotated[
        str | None,
        typer.Argument(metavar="[ENCOUNTER]", help="Start or resume this fight at once."),
    ] = None,
    port: Annotated[int, typer.Option(help="0 takes any free port.")] = 8346,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let players' phones on this network join, by QR code.")
    ] = False,
    data: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where saves are kept. Default: your data folder."),
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the GM's screen, from a terminal.")] = True,
    seed: Seed = None,
    rules: Rules = None,
) -> None:
    """Run fights at the table, in a browser."""
    import webbrowser

    from platformdirs import user_data_path

    from rollunder import api
    from rollunder.model.errors import InputError
    from rollunder.table.storage.folder import is_read_only, note_port, occupied
    from rollunder.web.keys import GM
    from rollunder.web.server import Server, lan_address, listen
    from rollunder.web.site import Site

    if encounter is None and (rules or seed is not None):
        raise InputError("--rules and --seed need an ENCOUNTER. Name one, or leave them out.")
    named = None if encounter is None else api.loaded(encounter, rules or ())
    port = within("--port", port, 0, 65535)
    folder = data or user_data_path("rollunder", appauthor=False)
    with occupied(folder):
        listener = listen(port, lan=lan)
        site = Site(folder, lan=lan)
        for path in site.exposed:
            output.warn(f"Other users can read {path}, and its mode cannot be changed.")
        if is_read_only(folder):
            output.warn(f"{folder} is read-only. What it holds can be read, and not changed.")
        news = "" if named is None else _feature(site, named, seed)
        host = lan_address() if lan else "127.0.0.1"
        if host is None:
            output.warn("This machine is on no network, so no phone can reach it.")
        site.address = f"http://{host or '127.0.0.1'}:{listener.getsockname()[1]}"
        note_port(folder, listener.getsockname()[1])
        server = Server(site)

        print(f"The GM's screen is at {site.link(GM)}")
        if lan:
            _print_codes(site)
        if news:
            print(output.plain(news))
        print(output.plain(f"Saves are kept in {folder}. Ctrl-C stops the server."), flush=True)
        if browser and sys.stdout.isatty():
            webbrowser.open(site.link(GM))
        with suppress(KeyboardInterrupt):
            server.run([listener])


def _feature(site: "Site", encounter: "Encounter", seed: int | None) -> str:
    """Resume or start the fight that the command line names, and return a line that says which."""
    from rollunder import api

    earlier = site.saves.unfinished(encounter, seed)
    later = None if earlier or seed is not None else _gone_on_to(site, encounter)
    site.featured = earlier or later or site.saves.start(encounter, api.pick_seed(seed))
    site.gather(site.featured)
    title, game = site.saves.titles()[site.featured], site.saves.game(site.featured)
    if later is not None:
        return f'The party has gone on to {title}. To start afresh, use "Play" under Fights.'
    if earlier is None:
        return f"Starting {title}, with seed {game.seed}."
    return f'Resuming {title}, with seed {game.seed}. To start afresh, use "Play" under Fights.'


def _gone_on_to(site: "Site", encounter: "Encounter") -> str | None:
    """Return the unfinished fight that the party of an encounter is in, having finished that."""
    saves, party = site.saves.listing(), site.party
    is_over = any(each["name"] == encounter.name and each.get("over") for each in saves)
    names = (each.name for each in encounter.sides[0].members)
    is_theirs = any(party.fights.get(name) == party.latest for name in names)
    is_open = any(each["id"] == party.latest and each.get("over") is False for each in saves)
    return party.latest if is_over and is_theirs and is_open else None


def _print_codes(site: "Site") -> None:
    import segno

    from rollunder.web.keys import GM

    print("Keep that link to yourself: it shows everything.")
    segno.make(site.link(GM)).terminal(compact=True)
    if site.featured is not None:
        for member in site.saves.game(site.featured).encounter.sides[0].people[:_MOST_CODES]:
            link = site.link_for(site.featured, member.name)
            print(output.plain(f"{member.name} joins at {link}"))
            segno.make(link).terminal(compact=True)
    print('In any fight, "Players" shows a code for each player.')
