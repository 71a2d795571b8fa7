"""From format 2 to 3: some rules, marks, options and numbers get other names, or come or go.

An encounter's own list of rules is left as it was written, since a rule answers to its old ids.
"""

from typing import Any

Data = dict[str, Any]

RULES: dict[str, str] = {
    "size.attacking-an-area": "core.attacking-an-area",
    "size.diving": "core.diving",
    "size.large-area": "core.large-area",
    "size.evading": "core.evading",
    "size.heavy-parries": "core.heavy-parries",
    "size.pins": "core.pins",
    "size.squeezing": "core.squeezing",
    "zombies.fast-draw": "core.fast-draw",
}
"""Each rule's new id. Its marks go with it."""
MARKS: dict[str, str | None] = {
    "core.area-attacks/depth": None,
    **{f"compendium.hard-blocks/worn {n}": f"core.weapon-damage/worn {n}" for n in range(1, 100)},
    "size.pins/pinning": "core.grapple/hold",
    "size.pins/next try": "core.grapple/next try",
}
"""The new "rule/name" of a single mark, or None if it is dropped. This comes before `RULES`."""
OPTIONS: dict[str, str] = {
    **{
        f"grapple-{part}": "plain"
        for part in ("an-arm", "a-leg", "a-hand", "a-foot", "the-face", "the-neck")
    },
}
"""The new id of a maneuver, style or defense."""
DROPPED: dict[str, list[str]] = {
    "fight": [],
    "fighter": ["last_blow_stopped"],
    "item": [],
}
"""The numbers that `Progress`, `Condition` and `ItemCondition` lose."""
ADDED: dict[str, Data] = {
    "fight": {},
    "fighter": {},
    "item": {"grip": 0},
}
"""Those that they gain, each with its value in an older save."""

_BY_ID = ("maneuver", "style", "defense", "Attack at once?")
"""The topics whose answers are options."""


def migrate(exported: Data) -> None:
    blobs, steps = exported["blobs"], exported["steps"]
    for number in {encounter for _, encounter, _, _ in steps}:
        blobs[number - 1]["rules"] = [RULES.get(rule, rule) for rule in blobs[number - 1]["rules"]]
    for number in {snapshot for _, _, snapshot, _ in steps}:
        _snapshot(blobs[number - 1])
    for parent, encounter, snapshot, body in steps:
        if "who" not in (body["asking"] or {}):
            _recover_bots(body["tape"], _turn_events(steps, parent, body))
        _state_waits(blobs[encounter - 1]["encounter"], blobs[snapshot - 1], body["tape"])
        for line in (*body["tape"], *body["entries"]):
            _line(line)


def _turn_events(steps: list[Any], parent: int | None, body: Data) -> list[Data]:
    """Return the events since a step's snapshot."""
    count, events = len(body["told"]), list(body["events"])
    for _ in steps:
        if len(events) >= count or parent is None:
            break
        parent, _, _, earlier = steps[parent - 1]
        events = earlier["events"] + events
    return events[-count:] if count else []


def _recover_bots(tape: list[Data], events: list[Data]) -> None:
    """Add a bot's target and weapon to a tape from format 1, since bots now choose otherwise."""
    actor = next((each["actor"] for each in events if each["type"] == "turn"), None)
    own = [each for each in events if each.get("actor") == actor]
    shown = {
        "target": [each["other"] for each in own if each["type"] in ("attack", "move")],
        "weapon": [each["weapon"] for each in own if each["type"] == "attack"],
    }
    for place, line in enumerate(tape):
        if (line.get("who"), line.get("topic"), line.get("by")) == (actor, "maneuver", "tactic"):
            tape[place:place] = [
                line | {"topic": topic, "answer": found[0]}
                for topic, found in shown.items()
                if found
            ]
            return


def _state_waits(encounter: Data, saved: Data, tape: list[Data]) -> None:
    """A Wait now states its answer beforehand. Let that be the one that was then given."""
    members = [member for side in encounter["sides"] for member in side["members"]]
    members.sort(key=lambda each: each.get("arrival", 0))
    given = {line["who"]: line.get("answer") for line in tape if line.get("topic") == "maneuver"}
    for member, row in zip(members, saved["fighters"], strict=False):
        for number, kind in enumerate(("all-out-attack", "feint", "ready"), 1):
            if row["maneuver"] == "wait" and str(given.get(member["name"])).startswith(kind):
                row["marks"]["core.wait/answer"] = number


def _line(line: Data) -> None:
    if line.get("topic") in _BY_ID and isinstance(line.get("answer"), str):
        line["answer"] = OPTIONS.get(line["answer"], line["answer"])


def _marks(marks: Data) -> Data:
    found = {}
    for old, value in marks.items():
        rule, _, name = old.partition("/")
        if new := MARKS.get(old, f"{RULES.get(rule, rule)}/{name}"):
            found[new] = value
    return found


def _snapshot(saved: Data) -> None:
    old = saved["columns"]
    new = {kind: sorted({*old[kind], *ADDED[kind]} - {*DROPPED[kind]}) for kind in old}

    def numbers(kind: str, values: list[Any]) -> list[Any]:
        row = ADDED[kind] | dict(zip(old[kind], values, strict=True))
        return [row[name] for name in new[kind]]

    saved["columns"] = new
    saved["numbers"] = numbers("fight", saved["numbers"])
    saved["marks"] = _marks(saved["marks"])
    for row in saved["fighters"]:
        row["numbers"] = numbers("fighter", row["numbers"])
        row["items"] = [each and numbers("item", each) for each in row["items"]]
        row["maneuver"] = OPTIONS.get(row["maneuver"], row["maneuver"])
        row["marks"] = _marks(row["marks"])
