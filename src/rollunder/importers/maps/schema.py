"""The keys of an encounter's [map]."""

from typing import Annotated

from pydantic import Field

from rollunder.importers.toml.schema import NUMERIC, Table


class MapTable(Table):
    grid: str | None = None
    open: bool = False
    yards_per_square: Annotated[float, Field(ge=0.1, le=100), NUMERIC] | None = None
