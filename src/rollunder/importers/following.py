"""Lamps, house rules, bots and spells name fighters. Those names follow a change in the roster.

An encounter is its file's content here, with each member as a table.
"""

from collections.abc import Callable, Container
from copy import deepcopy
from itertools import product
from typing import Any, NamedTuple

from rollunder.importers.text import quoted
from rollunder.importers.toml.encounter_schema import EncounterTable
from rollunder.importers.toml.sides import unique
from rollunder.model.errors import InputError
from rollunder.model.names import key

Plan = dict[str, Any]

_NAMING = ("name", "foe-name")


class Called(NamedTuple):
    name: str
    sheet: str


Roster = dict[tuple[int, int, int, bool], Called]
"""By side, by entry, by place in that entry's count, and by whether it is the mount."""


def as_plan(table: EncounterTable) -> Plan:
    return table.model_dump(mode="json", exclude_unset=True, exclude_none=True, warnings=False)


def members_of(plan: Plan) -> list[dict[str, Any]]:
    """List the tables that name a fighter: each member's, and then each mount's."""
    members = [member for side in plan.get("sides", ()) for member in side.get("members", ())]
    return members + [each["mount"] for each in members if isinstance(each.get("mount"), dict)]


def roster(plan: Plan, name_of: Callable[[str], str]) -> Roster:
    """Name everyone as the fight would. `name_of` gives the name on the sheet that is `use`d."""
    found: Roster = {}
    for s, side in enumerate(plan.get("sides", ())):
        for m, member in enumerate(side.get("members", ())):
            sheet = name_of(member["use"])
            pair = {False: Called(member.get("name", sheet), sheet)}
            if mount := member.get("mount"):
                sheet = name_of(mount["use"])
                pair[True] = Called(mount.get("name", f"{pair[False].name}'s {sheet}"), sheet)
            for n, is_mount in product(range(member.get("count", 1)), pair):
                found[s, m, n, is_mount] = pair[is_mount]
    names = unique([each.name for each in found.values()])
    return {at: each._replace(name=next(names)) for at, each in found.items()}


def followed(plan: Plan, before: Roster, after: Roster, focuses: Container[str]) -> Plan:
    """Return a plan whose names mean the same fighters after a change as they did before it.

    A `focus` among `focuses` is no name. Raises `InputError` if one who is named has gone.
    """

    def heirs(name: str, by_sheet: bool = False) -> list[str]:
        def meant(word: str, among: Roster) -> list[tuple[int, int, int, bool]]:
            fit = (at for at, e in among.items() if key(word) in map(key, e[: 1 + by_sheet]))
            return [at for at in fit if at in before]

        if not (old := meant(name, before)):
            return [name]
        if not (left := [at for at in old if at in after]):
            raise InputError(f"{quoted(name)} is named in the encounter, and would be gone.")
        words = [name]
        if by_sheet and key(before[left[0]].sheet) == key(name):
            words.append(after[left[0]].sheet)
        fitting = [word for word in words if meant(word, after) == left]
        return fitting[:1] or [after[at].name for at in left]

    plan = deepcopy(plan)
    for light in plan.get("lights", ()):
        if "carried_by" in light:
            light["carried_by"] = heirs(light["carried_by"])[0]
    for member in members_of(plan):
        if member.get("focus") and key(member["focus"]) not in focuses:
            member["focus"] = heirs(member["focus"], by_sheet=True)[0]
        for spell in member.get("beforehand", ()):
            if "on" in spell:
                spell["on"] = [heirs(name)[0] for name in spell["on"]]
    if "house_rules" in plan:
        # Where no one name means just the same fighters, each gets the rule by its own.
        rules = []
        for rule in plan["house_rules"]:
            when = rule.get("when", {})
            named = {k: heirs(str(v), True) for k, v in when.items() if key(k) in _NAMING}
            for names in product(*named.values()):
                renamed = {"when": when | dict(zip(named, names, strict=True))} if named else {}
                rules.append(rule | renamed)
        plan["house_rules"] = rules
    return plan
