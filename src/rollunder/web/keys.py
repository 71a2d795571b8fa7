"""The tokens of a table that is open to the local network.

Each is derived from one secret in the data folder, so links outlive a restart and none is stored.
Revoking a fighter's link counts up its generation, which is signed with it.
"""

import base64
import hmac
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import segno


@dataclass(frozen=True)
class Viewer:
    """The GM, or the player of a fighter in one fight or in whichever the `PARTY` is in."""

    fight: str | None = None
    fighter: str | None = None
    others: tuple[str, ...] = ()
    """More fighters of that fight, whose links the same phone holds."""

    @property
    def fighters(self) -> tuple[str, ...]:
        return () if self.fighter is None else (self.fighter, *self.others)


GM = Viewer()
PARTY = "party"


class Keys:
    def __init__(self, path: Path, generations: Mapping[str, int] | None = None) -> None:
        self._generations = {} if generations is None else generations
        if not path.exists() or path.stat().st_size < 32:
            path.touch(0o600)
            path.write_text(secrets.token_hex(32))
        self._secret = path.read_bytes()

    def token(self, viewer: Viewer) -> str:
        seat = "gm" if viewer == GM else f"{viewer.fight}.{_encode(str(viewer.fighter).encode())}"
        return self.signed(seat, self._generations.get(viewer.fighter or "", 0))

    def signed(self, text: str, generation: int = 0) -> str:
        """Return some text, then a dot, then the proof that this table issued it."""
        proved = f"{text}.{generation}" if generation else text
        return f"{text}.{_encode(hmac.digest(self._secret, proved.encode(), 'sha256')[:18])}"

    def viewer(self, token: str) -> Viewer | None:
        """Return whose token this is, or None if we did not issue it."""
        try:
            match token.split("."):
                case ["gm", _]:
                    claimed = GM
                case [fight, name, _]:
                    claimed = Viewer(fight, base64.urlsafe_b64decode(f"{name}==").decode())
                case _:
                    return None
            return claimed if hmac.compare_digest(self.token(claimed), token) else None
        except (ValueError, TypeError):
            return None


def qr_code(link: str) -> str:
    """Return a link as a picture for a page, which a phone can scan."""
    return segno.make(link).svg_data_uri(scale=5, light="#fff")


def _encode(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")
