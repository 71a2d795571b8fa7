"""A player's log. Each line is worded from as much of an event as their side may know."""

from collections.abc import Callable, Collection
from contextlib import suppress

from rollunder.engine.resolve.events import Event
from rollunder.present.log import sentence
from rollunder.table.views.veil import UNSEEN, Veil

_PLAIN_TO_SEE = frozenset(
    {"attack", "maneuver", "move", "out", "stunned", "posture", "fall", "drop", "break"}
    | {"wait", "wait-after", "forestalled", "fast-draw", "regripped", "steps-in", "takes-the-blow"}
    | {"dive", "scatter", "blast", "stray", "passes-through", "armed", "goes-off", "warns"}
    | {"overcome", "wakes", "turned-aside", "stands-in"}
    | {"mounts", "climbs-up", "falls-short"}
    | {"dismounts", "unhorsed", "jumps-clear", "spooked", "runs-loose", "luck", "quick-shot"}
    | {"bound", "swallowed", "unbound", "still-bound", "aura", "ghostly", "scatters", "worry"}
    | {"misfire", "stoppage", "frozen"}
    | {"hits", "avoids", "undefended", "knockback", "retreat"}
    | {"seize-part", "drags", "pinned", "not-pinned", "withstands", "stifled", "evades", "barred"}
    | {"shield-loose", "parry-wounds", "jarred", "takes-the-arm", "thrown", "locks", "choke-hold"}
    | {"grabs-weapon", "keeps-weapon", "stuck", "stuck-fast", "pulled-free"}
    | {"opens-door", "shuts-door", "bolts-door", "unbolts-door", "breaks-door", "makes-room"}
    | {"arrives", "escapes", "suppresses", "suppressed", "into-a-wall", "seen-coming"}
    | {"seize", "release", "held", "break-free", "takedown", "takedown-fails", "takedown-tied"}
)
"""The events of a foe that anyone watching would see. A pack's own may hold a foe's numbers."""
_FELT = frozenset(
    {"roll", "engulfs", "follow-up", "cycle", "afflicted", "resists", "unaffected", "is-under"}
    | {"aim", "ability", "shove", "drains", "weakness", "ghostly", "symptom", "tends"}
)
"""A friend's further events that are told, without the name, though they name an unseen foe."""
_BY_THE_YARD = ("scatter", "wait", "wait-after")
"""Events that say how far off their `other` is."""
_OWN_WORDS = ("maneuver", "posture", "out", "gm", "typed")
"""Events whose `what` is never a foe's weapon."""


def _known(veil: Veil, event: Event) -> Event:
    """Return an event with nothing in it that belongs to an unseen foe."""
    known = dict(event)
    if event.get("other") in veil.hidden:
        known["other"] = UNSEEN
    for name in ("what", "purpose", "skill"):
        if isinstance(label := event.get(name), str):
            is_theirs = name == "what" and event["type"] not in _OWN_WORDS and label in veil.arms
            known[name] = "unseen attack" if is_theirs else veil.mask(label)
    if "modifiers" in event:
        known["modifiers"] = [e | {"label": veil.reason(e["label"])} for e in event["modifiers"]]
    return known


def _worded(veil: Veil, event: Event, phrases: dict[str, str]) -> str:
    """What hides nothing keeps the words that it was saved with."""
    known = _known(veil, event) if veil.hidden else event
    if known == event:
        return str(event["text"])
    with suppress(KeyError):  # It was saved before its sentence had all its present parts.
        text = sentence(known, phrases)
        return text[:1].upper() + text[1:]
    return ""


def _foes_move(veil: Veil, event: Event, *, was_hidden: bool) -> str:
    """Word it with no length, since walls may have hidden a part of the way."""
    actor, other = event["actor"], event["other"]
    if actor in veil.hidden:
        return "" if was_hidden else f"{actor} moves out of sight."
    verb = "comes into view" if was_hidden else "moves"
    is_closing = event["apart"] == 0 and other not in veil.hidden
    return f"{actor} {verb}{f', into close combat with {other}' * is_closing}."


def _damage(event: Event, friends: Collection[str]) -> str:
    where = f"{event['actor']}'s {event['location']}"
    if event["actor"] in friends:
        return f"{where} takes {event['injury']} injury."
    result = "is hurt" if event["injury"] else "is unharmed"
    return f"{_own_roll(event, friends)}{where} {result}{', badly' * event['major_wound']}."


def _own_roll(damage: Event, friends: Collection[str]) -> str:
    if damage["other"] not in friends:
        return ""
    dice = f"{damage['dice']} {damage['damage_type']}"
    return f"{damage['other']} rolls {damage['roll']} on {dice}. "


def _foes_roll(event: Event) -> str:
    actor, is_good = event["actor"], event["outcome"].endswith("success")
    if event.get("open"):
        return f"{actor} rolls {event['roll']}, and {'succeeds' if is_good else 'fails'}."
    if event["purpose"] == "attack":
        return f"{actor} {'is on target' if is_good else 'misses'}."
    if event["purpose"] == "defense":
        return f"{actor} {'defends' if is_good else 'fails to defend'}."
    return ""


def _of_the_unseen(event: Event, friends: Collection[str]) -> str:
    if event["type"] == "attack" and event["other"] in friends:
        return f"Someone unseen attacks {event['other']}."
    return _own_roll(event, friends).strip() if event["type"] == "damage" else ""


def line_for(
    veil: Veil,
    event: Event,
    side: int,
    friends: Collection[str],
    target: Callable[[], str | None],
    phrases: dict[str, str],
) -> str:
    """Word an event for the players of a side; "" if they are not to know of it.

    `target` gives whom the event's actor has last attacked or aimed at.
    """
    actor, kind = event.get("actor"), event["type"]
    is_friends, is_at_unseen = actor in friends, event.get("other") in veil.hidden
    if event.get("secret"):
        return ""
    if "was_hidden" in event and not is_friends:
        return _foes_move(veil, event, was_hidden=event["was_hidden"][side])
    if actor in veil.hidden:
        return _of_the_unseen(event, friends)
    if kind == "damage":
        return _damage(event, friends)
    if is_at_unseen and kind == "move":
        return f"{actor} moves {event['amount']} yd."
    if is_at_unseen and kind == "attack":
        return f"{actor} attacks {UNSEEN} with {event['weapon']}."
    if is_at_unseen and (kind in _BY_THE_YARD or kind not in _PLAIN_TO_SEE | _FELT):
        return ""
    if kind == "roll" and not is_friends:
        return _foes_roll(event)
    if kind == "roll" and veil.is_secret(event["purpose"], target):
        return f"{actor} rolls {event['roll']} for {event['purpose']}."
    if actor is None or is_friends or kind == "gm" or kind in _PLAIN_TO_SEE:
        return _worded(veil, event, phrases)
    if kind == "ability":
        return sentence(_known(veil, event) | {"amount": 0}, phrases)
    return f"{actor} strikes a door." if kind in ("batters", "batters-in-vain") else ""
