"""Which fight each player's character is in, and whose links have been revoked."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from rollunder.model.errors import InputError
from rollunder.table.storage.disk import SaveError
from rollunder.table.storage.shelf import write_whole


class _Kept(BaseModel):
    version: int = 1
    latest: str | None = None
    fights: dict[str, str] = {}
    generations: dict[str, int] = {}


class Party:
    def __init__(self, folder: Path) -> None:
        self._path = path = folder / ".party.json"
        try:
            kept = _Kept.model_validate_json(path.read_bytes()) if path.exists() else _Kept()
        except ValidationError:
            # To start without it would make every revoked link good again.
            raise InputError(
                f"{path} is damaged. Delete it and `secret` beside it, then hand out new links."
            ) from None
        self.latest = kept.latest
        """The fight that the GM last played."""
        self.fights = kept.fights
        """By character."""
        self.generations = kept.generations
        """How often each character's link has been revoked."""

    def go_to(self, fight: str, names: Collection[str]) -> bool:
        """Note that some characters are in a fight, and say whether that is news."""
        if self.latest == fight and all(self.fights.get(name) == fight for name in names):
            return False
        self.latest = fight
        self.fights |= dict.fromkeys(names, fight)
        with suppress(SaveError):  # The phones still follow, until a restart.
            self._save(self.generations)
        return True

    def revoke(self, name: str) -> None:
        later = {name: self.generations.get(name, 0) + 1}
        self._save(self.generations | later)
        self.generations |= later

    def _save(self, generations: dict[str, int]) -> None:
        kept = _Kept(latest=self.latest, fights=self.fights, generations=generations)
        write_whole(self._path, kept.model_dump_json().encode())
