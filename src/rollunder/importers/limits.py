"""The most that a file may ask for. Products of these numbers stay far inside 64 bits."""

from rollunder.model.errors import InputError

FILE_BYTES = 32 * 2**20
TOML_CHARACTERS = 2**20
STAT_BLOCK_CHARACTERS = 50_000
XML_TAGS = 500_000
NESTING = 50
TEXT = 200
"""Characters in a name or a figure."""
ENTRIES = 1000
"""Entries in one list or table."""
SHEET_ROWS = 10_000
"""Rows of a GCS sheet or library. The master library's High Tech list has 2,174."""
REST_MINUTES = 365 * 24 * 60
SERIES = 100
"""Fights in a row."""
FIGHTERS = 1000
MAP_YARDS = 2000
MAP_SQUARE_YARDS = 250_000
"""A map of 300 by 300 squares of five feet."""
MAP_FILE_BYTES = 512 * 2**20
"""With its picture. The rest of it may take `FILE_BYTES`."""
MAP_WALLS = 200_000
MAP_WALL_YARDS = 500_000
MAP_DOORS = 2000
MAP_LAMPS = 2000
SECONDS = 3600
"""How long a fight may wait for an arrival, or for a side to survive."""
DICE = 1000
MULTIPLIER = 1000
LEVEL = 1000
"""DX, IQ, HT, skills, defenses, trait levels and modifiers."""
AMOUNT = 100_000
"""ST, HP, FP, DR, Move, shots, damage adds and armor divisors."""
SM = 50
YARDS = 1_000_000
POUNDS = 10**10
ASIDE = 10**15
"""Where a figure that no fight uses, such as a purse, is capped."""


def within(value: float, least: float, most: float, what: str) -> None:
    """Raise `InputError` unless `value` is a finite number in the range."""
    if not least <= value <= most:
        raise InputError(f"{what} must be from {least:,} to {most:,}.")
