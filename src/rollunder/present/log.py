"""A fight's events as the sentences that a GM would say."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction

from rollunder.engine.resolve.events import Event
from rollunder.engine.rules.ruleset import Pack
from rollunder.model.damage import divisor_text

_PHRASES = {
    "turn": "",
    "second-ends": "",
    "maneuver": "{actor}: {what}.",
    "injury": "{actor} is at {amount} HP.",
    "healed": "{actor} heals to {amount} HP.",
    "wears-off": "{actor}'s {what} wears off.",
    "stunned": "{actor} is stunned.",
    "posture": "{actor} is now {what}.",
    "fall": "{actor} falls down.",
    "drop": "{actor} drops the {what}.",
    "break": "{actor}'s {what} breaks.",
    "hits": "That is {amount} hits.",
    "avoids": "{actor} avoids {amount} of them.",
    "undefended": "{actor} has no defense{what}.",
    "makes-room": "{actor} steps clear of a friend.",
    "no-way": "{actor} can get no further.",
    "no-chance": "At an effective skill of {amount}, {actor} has no chance, and holds back.",
    "falls-short": "{actor} is left out of reach of {other}, and loses the attack.",
    "out-of-reach": "{actor} can reach no part of {other}.",
}
_OUT = {
    "fled": "{actor} flees.",
    "unconscious": "{actor} falls unconscious.",
    "mortally wounded": "{actor} is mortally wounded.",
    "dead": "{actor} is dead.",
}
_GOALS = {"escape": ", as enough of them got away", "survive": ", who have held out"}
_SUCCESS = {"attack": ("a hit", "a miss"), "defense": ("success", "failure")}


def _roll(event: Event) -> str:
    level = f"{event['skill']} {event['base']}"
    if event["modifiers"]:
        terms = ", ".join(f"{each['label']} {each['value']:+d}" for each in event["modifiers"])
        level = f"{level}, {terms} = {event['level']}"
    outcome, margin = event["outcome"], abs(event["margin"])
    succeeded = outcome.endswith("success")
    good, bad = _SUCCESS.get(event["purpose"], ("success", "failure"))
    result = f"{good if succeeded else bad} by {margin}" if margin else f"{good}, just"
    if outcome.startswith("critical"):
        result = f"a {outcome}!"
    rolled = f"Rolls {event['roll']}: {result}" + ("" if result.endswith("!") else ".")
    if event["purpose"] == "attack":
        return f"{level}. {rolled}"
    if event["purpose"] == "check":
        return f"{event['actor']} checks {level}. {rolled}"
    verb = "defends" if event["purpose"] == "defense" else f"rolls for {event['purpose']}"
    return f"{event['actor']} {verb}: {level}. {rolled}"


def _attack(event: Event) -> str:
    location = event["location"] or event.get("grasping")
    target = event["other"] if location in (None, "torso") else f"{event['other']}'s {location}"
    style = f": {event['style']}" if event.get("style") else ""
    if not event["ranged"]:
        return f"{event['actor']} goes for {target} with {event['weapon']}{style}."
    if event.get("thrown"):
        throws = f"throws the {event['weapon']} at {target}, from {event['yards']} yd"
        return f"{event['actor']} {throws}{style}."
    shots = f" {event['shots']} shots" if event["shots"] > 1 else ""
    weapon = f"{event['weapon']}, from {event['yards']} yd"
    return f"{event['actor']} fires{shots} at {target} with {weapon}{style}."


def _times(multiplier: float) -> str:
    short = f"{multiplier:g}"
    return f"x{short if len(short) <= 4 else Fraction(multiplier).limit_denominator(100)}"


def _damage(event: Event) -> str:
    divisor = divisor_text(round(event["divisor"], 6))
    dice = f"{event['dice']}{divisor} {event['damage_type']}"
    steps = [str(event["basic"])]
    if event["basic"] != event["roll"] and event["roll"] > 0:
        steps = [f"{event['roll']}, which comes to {event['basic']}"]
    if event["dr"]:
        steps.append(f"less DR {event['dr']}")
    if event["multiplier"] != 1:
        steps.append(_times(event["multiplier"]))
    notes = f" ({'; '.join(event['notes'])})" if event["notes"] else ""
    result = f"{event['injury']} injury" if event["injury"] else "no injury"
    major = ", a major wound" if event["major_wound"] else ""
    where = f"{event['actor']}'s {event['location']}"
    return f"{dice} to {where}: {', '.join(steps)}{notes}. That is {result}{major}."


def _move(event: Event) -> str:
    if event["other"] is None:
        return f"{event['actor']} moves {event['amount']} yd."
    apart = f"{event['apart']} yd from" if event["apart"] else "into close combat with"
    joint = ", to " if event["apart"] else ", "
    return f"{event['actor']} moves {event['amount']} yd{joint}{apart} {event['other']}."


def _ability(event: Event) -> str:
    level = f" {event['amount']}" if event["amount"] else ""
    subject = "" if event["other"] in (None, event["actor"]) else f" on {event['other']}"
    return f"{event['actor']} uses {event['what']}{level}{subject}."


def _end(event: Event) -> str:
    if event["winner"] is not None:
        return f"The fight is won by {event['winner']}{_GOALS.get(event.get('goal', ''), '')}."
    if "goal" in event:
        return "More than one side has met its goal: a draw."
    if event["stalemate"]:
        return "Nobody is getting anywhere, so the fight is called a draw."
    return "Nobody is left standing: a draw."


_WORDERS: dict[str, Callable[[Event], str]] = {
    "roll": _roll,
    "attack": _attack,
    "damage": _damage,
    "move": _move,
    "ability": _ability,
    "end": _end,
    "out": lambda event: _OUT[event["what"]].format(**event),
}


def phrasebook(packs: Iterable[Pack]) -> dict[str, str]:
    """Return the template for every plain event. A rule that is off may lend its words."""
    phrases = dict(_PHRASES)
    for pack in packs:
        for rule in pack.rules:
            phrases.update(rule.phrases)
    return phrases


def sentence(event: Event, phrases: dict[str, str]) -> str:
    """Word one event; "" for one that needs no words."""
    if event["type"] in _WORDERS:
        return _WORDERS[event["type"]](event)
    return phrases.get(event["type"], "{actor}: {type}.").format(**event)


def worded(events: Iterable[Event], packs: Iterable[Pack]) -> Iterator[Event]:
    """Yield the events, each with its sentence under "text"."""
    phrases = phrasebook(packs)
    return ({**event, "text": sentence(event, phrases)} for event in events)


def with_text(events: Iterable[Event], packs: Iterable[Pack]) -> list[Event]:
    return list(worded(events, packs))
