"""The GM's own armies, loadouts and Mass Combat tables, kept as the files that commands read."""

from contextlib import suppress
from pathlib import Path
from typing import Literal, get_args

from rollunder.importers.catalogue import bundled_catalogue
from rollunder.importers.toml.loadout import bundled_loadout, read_loadout
from rollunder.model.errors import InputError
from rollunder.model.loadout import Loadout
from rollunder.table.storage import uploads
from rollunder.table.storage.shelf import Shelf
from rollunder.tools.armies.army import Army
from rollunder.tools.armies.files import bundled_army, read_army
from rollunder.tools.armies.mass_combat import Tables
from rollunder.tools.armies.table_files import bundled_tables, read_tables

Kind = Literal["armies", "loadouts", "tables"]


class OwnFiles:
    """A kept file's name has a suffix, so it is never that of a bundled one."""

    def __init__(self, folder: Path) -> None:
        self.shelves: dict[Kind, Shelf] = {kind: Shelf(folder / kind) for kind in get_args(Kind)}

    def tables(self, name: str) -> Tables:
        return read_tables(self.shelves["tables"].read(name), name) if name else bundled_tables()

    def army(self, name: str, tables: Tables | None = None) -> Army:
        if "." not in name:
            return bundled_army(name, tables)
        return read_army(self.shelves["armies"].read(name), name, tables)

    def loadout(self, name: str) -> Loadout:
        if "." not in name:
            return bundled_loadout(name)
        return read_loadout(self.shelves["loadouts"].read(name), name)

    def _title(self, kind: Kind, content: bytes, name: str) -> str:
        """Read a file, and return what it calls itself. An army may need any of the kept tables."""
        if kind == "loadouts":
            return read_loadout(content, name).name
        if kind == "tables":
            read_tables(content, name)
            return name
        try:
            return read_army(content, name).name
        except InputError:
            for tables in self.shelves["tables"].files():
                with suppress(InputError):
                    return read_army(content, name, self.tables(tables)).name
            raise

    def users(self, kind: Kind, name: str) -> list[str]:
        """List the kept armies that cannot be read without some tables. Nothing needs the rest."""

        def reads(army: str, tables: str) -> bool:
            try:
                self.army(army, self.tables(tables))
            except InputError:
                return False
            return True

        others = ["", *(each for each in self.shelves["tables"].files() if each != name)]
        return [
            army
            for army in (self.shelves["armies"].files() if kind == "tables" else ())
            if reads(army, name) and not any(reads(army, each) for each in others)
        ]

    def add(self, kind: Kind, content: bytes, file_name: str) -> str:
        """Keep a file just as it is, once it has proved readable. Return its name."""
        given = uploads.given_path(file_name)
        title = self._title(kind, content, given.name or "the file")
        suffix = given.suffix.lower() if given.suffix.lower() in (".csv", ".tsv") else ".toml"
        return self.shelves[kind].add(given.stem or title, suffix, content)

    def choices(self, kind: Kind) -> list[tuple[str, str, str]]:
        """Return the name, the label and the group of each. The GM's own come first."""
        shelf, own = self.shelves[kind], []
        for name in shelf.files():
            title = name
            with suppress(InputError):
                title = self._title(kind, shelf.read(name), name)
            own.append((name, title if title == name else f"{title} ({name})", "Yours"))
        rows = () if kind == "tables" else bundled_catalogue()[kind]
        return [*own, *((row["id"], row["name"], row["group"] or "Bundled") for row in rows)]
