"""JSON Schemas for our TOML files, made from the tables that read them.

They are for editors, so they hold a file to the usual spelling of its keys. The readers are more
forgiving, and check more.
"""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema
from typing_extensions import override

from rollunder.importers.toml.ability_schema import AbilityTable
from rollunder.importers.toml.character_schema import CharacterTable, by_location
from rollunder.importers.toml.encounter_schema import EncounterTable
from rollunder.importers.toml.loadout_schema import LoadoutTable
from rollunder.importers.toml.schema import NUMERIC, Table, listed
from rollunder.tools.armies.schema import ArmyTable

TABLES: dict[str, type[Table]] = {
    "encounter": EncounterTable,
    "character": CharacterTable,
    "loadout": LoadoutTable,
    "army": ArmyTable,
    "ability": AbilityTable,
}


def _stand_ins(schema: JsonSchemaValue) -> list[str]:
    own = {"integer": "number"}.get(schema.get("type", ""), schema.get("type"))
    return [kind for kind in ("string", "number", "boolean") if kind != own]


class _AsWritten(GenerateJsonSchema):
    """Describes what a file may say, and not what that is turned into."""

    @override
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    @override
    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])  # TOML has no null.

    @override
    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        return {k: v for k, v in super().default_schema(schema).items() if v is not None}

    @override
    def function_before_schema(
        self, schema: core_schema.BeforeValidatorFunctionSchema
    ) -> JsonSchemaValue:
        inner = self.generate_inner(schema["schema"])
        convert = schema["function"]["function"]
        if convert is listed:
            return {"anyOf": [inner, inner["items"]]}
        if convert is by_location:
            return {"anyOf": [inner, inner["additionalProperties"]]}
        if convert is NUMERIC.func or inner.get("type") == "object" or "prefixItems" in inner:
            return inner
        # A name may stand for a number, a number for a column's text, and one figure for a list.
        return inner if "$ref" in inner else {"anyOf": [inner, {"type": _stand_ins(inner)}]}

    @override
    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        found, table = super().model_schema(schema), schema["cls"]
        found["title"] = table.__name__.removesuffix("Table")
        for other, usual in table.synonyms.items():
            found["properties"][other] = found["properties"][usual]
        if table.shorthand:
            return {"anyOf": [found, found["properties"][table.shorthand]]}
        return found


def json_schema(kind: str) -> dict[str, Any]:
    schema = TABLES[kind].model_json_schema(schema_generator=_AsWritten)
    return {"$schema": _AsWritten.schema_dialect, **schema, "title": f"A rollunder {kind}"}
