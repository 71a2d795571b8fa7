"""`rollunder list`."""

from typing import Annotated, Any

import typer

from rollunder.cli import output
from rollunder.cli.options import Json
from rollunder.model.errors import InputError, did_you_mean
from rollunder.model.names import key

_KINDS = (
    "fighters",
    "encounters",
    "loadouts",
    "armies",
    "abilities",
    "weapons",
    "armor",
    "lenses",
    "skills",
    "traits",
    "equipment",
)
_USUAL = _KINDS[:4]


def listing(
    kind: Annotated[
        str | None, typer.Argument(metavar="[KIND]", help=f"One of: {', '.join(_KINDS)}.")
    ] = None,
    as_json: Json = False,
) -> None:
    """List what is bundled: fighters, encounters, loadouts and armies, or what `new` can buy."""
    kinds = _USUAL if kind is None else [each for each in _KINDS if _named(each, kind)]
    if not kinds:
        raise InputError(f'list: there is no kind "{kind}". {did_you_mean(str(kind), _KINDS)}')
    document = {each: _rows(each) for each in kinds}
    if as_json:
        output.emit(document)
        return
    for each, rows in document.items():
        for group in dict.fromkeys(row["group"] for row in rows):
            heading = f"{each.capitalize()}: {group}" if group else each.capitalize()
            members = (row for row in rows if row["group"] == group)
            output.table([heading, ""], ((row["id"], row["description"]) for row in members))
            output.say()
    if kind is None:
        output.say(f"Also: rollunder list {'|'.join(_KINDS[len(_USUAL) :])}", "dim")


def _named(kind: str, word: str) -> bool:
    spelling = key(word).replace("armour", "armor").replace("army", "armies")
    spelling = "abilities" if spelling in ("ability", "spell", "spells") else spelling
    return spelling in (kind, kind[:-1], kind.removesuffix("es"))


def _rows(kind: str) -> list[Any]:
    if kind in _USUAL:
        from rollunder.importers.catalogue import bundled_catalogue

        return bundled_catalogue()[kind]
    if kind == "abilities":
        from rollunder.tools.sheet.bundled_abilities import rows

        return rows()
    from rollunder.tools.builder.menus import menu

    return menu(kind)
