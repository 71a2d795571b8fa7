"""The rules' own descriptions as a Markdown page."""

from collections.abc import Iterable

from rollunder.engine.rules.rule import Rule
from rollunder.engine.rules.ruleset import Pack, select

_INTRO = """\
# Rules

This page lists every rule, with the id that [switches it on or off](commands.md#choosing-rules). \
A rule marked *optional* is on only if you name its id. *Traits* are those that it reads from a \
sheet, where `(*)` stands for any variety, and *tags* are the words that it reads from \
[an attack's `tags`](files.md#attacks). Sources such as B365 are pages of the Basic Set, and \
[Rulings](rulings.md) says where a text left us to decide. `rollunder rules --markdown` writes \
this page from the rules themselves.
"""

CORE_TOPICS = {
    "encounter": "Starting and ending a fight",
    "maneuvers": "Maneuvers",
    "hitting": "Attacking",
    "defense": "Active defenses",
    "protection": "Damage and armor",
    "harm": "Injury and fatigue",
    "close_combat": "Unarmed combat, knockback and falls",
    "techniques": "Techniques",
    "powers": "Explosions and special attacks",
    "abilities": "Spells, powers and items",
    "heroes": "Advantages and disadvantages",
    "bodies": "Toughness, temper and monstrous bodies",
    "mounts": "Mounted combat",
    "ground": "Fighting on a map",
    "plans": "Plans for bots",
    "between": "Between fights",
}
"""The heading for each folder of `packs/core`, in the order of the page."""


def _ids(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _row(rule: type[Rule]) -> str:
    notes = [
        "*Optional.*" if rule.optional else "",
        rule.summary,
        f"Replaces {_ids(rule.replaces)}." if rule.replaces else "",
        f"Needs {_ids(rule.needs)}." if rule.needs else "",
        f"Also answers to {_ids(rule.formerly)}." if rule.formerly else "",
        f"Traits: {', '.join(rule.traits)}." if rule.traits else "",
        f"Tags: {_ids(rule.tags)}." if rule.tags else "",
    ]
    return f"| `{rule.id}` | {' '.join(filter(None, notes))} | {rule.source} |"


def _table(rules: Iterable[type[Rule]]) -> list[str]:
    return ["| Rule | What it does | Source |", "|---|---|---|", *map(_row, rules), ""]


def _by_topic(core: Pack) -> list[str]:
    """Return a table under the heading of each topic, with the rules of one file together."""
    topics: dict[str, list[type[Rule]]] = {heading: [] for heading in CORE_TOPICS.values()}
    for module in dict.fromkeys(rule.__module__ for rule in core.rules):
        folder = module.split(".")[-2]
        topics[CORE_TOPICS[folder]] += [rule for rule in core.rules if rule.__module__ == module]
    lines = []
    for heading, rules in topics.items():
        lines += [f"### {heading}\n", *_table(rules)]
    return lines


def markdown(packs: Iterable[Pack]) -> str:
    packs = list(packs)
    lines = [_INTRO]
    for pack in packs:
        lines += [f"## {pack.name}\n", f"{pack.summary}\n"]
        lines += _by_topic(pack) if pack.name == "core" else _table(pack.rules)

    lines += ["## Settings\n", "Give these under `[settings]` in an encounter file.\n"]
    lines += ["| Setting | Meaning | Default | Range | Rule |", "|---|---|---|---|---|"]
    settings: dict[str, str] = {}
    for rule in (rule for pack in packs for rule in pack.rules):
        for name, (default, least, most, meaning) in rule.settings.items():
            cells = f"{meaning[:1].upper()}{meaning[1:]} | {default} | {least} to {most}"
            settings.setdefault(name, f"| `{name}` | {cells} | `{rule.id}` |")
    lines += settings.values()

    lines += ["\n## Where packs clash\n", "With every pack on, these rules give way.\n"]
    lines += ["| Rule | Why it is off |", "|---|---|"]
    overruled = select(packs, [pack.name for pack in packs]).overruled
    for name, why in sorted(overruled.items()):
        if not any(pack.always_on and name.startswith(f"{pack.name}.") for pack in packs):
            reason, _, other = why.rpartition(" ")
            lines.append(f"| `{name}` | {reason.capitalize()} `{other}` |")
    return "\n".join(lines) + "\n"
