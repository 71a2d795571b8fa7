"""Carrying a side from one fight into a new encounter. What cannot go with it is put in `notes`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import MORTALLY_WOUNDED, STATES, UNCONSCIOUS
from rollunder.engine.state.lasting import lasting_of
from rollunder.importers import limits
from rollunder.importers.following import roster
from rollunder.importers.toml.lasting import lasting_keys
from rollunder.importers.toml.sides import outgrows_its_sheet
from rollunder.importers.toml.writer import write_character
from rollunder.model.character import Character
from rollunder.model.encounter import Encounter, HouseRule, Member, Side
from rollunder.model.errors import InputError
from rollunder.model.mounts import relieved_of
from rollunder.model.names import key
from rollunder.simulation.setup import stage
from rollunder.table.play import modifiers
from rollunder.table.play.arrangements import PERSON, Arrangements
from rollunder.table.play.effects import NO_EFFECTS
from rollunder.table.storage.library import Library, Plan
from rollunder.table.views.scene import marks_on
from rollunder.tactics.targets import FOCUSES

_NEXT_FOES = "Next foes"
_AFRESH = (
    "All else starts afresh: the map, places, postures, cover, surprise, shock, stun, held spells, "
    "dropped or thrown weapons, and the wear on armor and shields."
)


def _given(table: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in table.items() if value}


def _left(fighter: Fighter) -> dict[str, int]:
    """Return the `hp` and `fp` of a member, which may not pass the sheet's as a rule's can."""
    sheet, left = fighter.member.character, {}
    for pool, now, full, printed in (
        ("hp", fighter.hp, fighter.max_hp, sheet.hp),
        ("fp", fighter.fp, fighter.max_fp, sheet.fp),
    ):
        if full <= printed or outgrows_its_sheet(sheet):
            left[pool] = min(now, full)
        elif now < full:
            left[pool] = min(now, printed)
    return left


def _member(fight: Fight, arranged: Arrangements, fighter: Fighter) -> dict[str, Any]:
    member, run_by = fighter.member, arranged.run_by.get(fighter.name, PERSON)
    kept = {
        "tactic": member.tactic if run_by == PERSON else run_by,
        "morale": member.morale,
        "focus": key(member.focus) in FOCUSES and member.focus,
    }
    out_cold = {"count": 0, "posture": "lying"} if fighter.state == UNCONSCIOUS else {}
    lasting = lasting_keys(lasting_of(fight, fighter))
    return {"name": fighter.name, **_left(fighter), **_given(kept), **lasting, **out_cold}


def _can_be_ridden(arranged: Arrangements, mount: Fighter) -> bool:
    return mount.name not in arranged.removed and mount.state < UNCONSCIOUS and not mount.crippled


def _fights_again(arranged: Arrangements, fighter: Fighter) -> bool:
    if fighter.rider is not None:
        return _can_be_ridden(arranged, fighter) and _fights_again(arranged, fighter.rider)
    return fighter.name not in arranged.removed and fighter.state < UNCONSCIOUS


def _cast_only_on(sheet: Character, friends: set[str]) -> Character:
    """Return a sheet that casts nothing beforehand on anyone but itself and some friends."""
    abilities = (
        replace(each, before=tuple(e for e in each.before if not e[0] or key(e[0]) in friends))
        for each in sheet.abilities
    )
    return replace(sheet, abilities=tuple(abilities))


def _mount(
    library: Library, arranged: Arrangements, rider: Fighter, notes: list[str]
) -> dict[str, Any]:
    """Return the `mount` of a member, if it had one and that can still be ridden."""
    mount = rider.mount
    if mount is None:
        return {}
    if not _can_be_ridden(arranged, mount):
        notes.append(f"{mount.name} cannot be ridden, and is left out.")
        return {}
    sheet = relieved_of(rider.member.character, mount.member.character)
    use = library.add_made(sheet.name, write_character(sheet)[0])
    return {"mount": {"use": use, "name": mount.name, "hp": _left(mount).get("hp", sheet.hp)}}


def _losses(fight: Fight, arranged: Arrangements, fighter: Fighter) -> Iterator[str]:
    """Word all about a carried fighter that an encounter cannot say."""
    name, left = fighter.name, _left(fighter)
    if fighter.state == UNCONSCIOUS:
        yield (
            f"{name} is unconscious, and so has a count of 0. Make it 1 once they come round. "
            "At 0 they miss the fight, and Carry from it will not have them."
        )
    for pool, now in (("hp", fighter.hp), ("fp", fighter.fp)):
        if left.get(pool, now) != now:
            yield f"{name} has {now} {pool.upper()}, and starts with the sheet's {left[pool]}."
    carried_effects = {each.name for each in lasting_of(fight, fighter).effects}
    for mark in marks_on(fight, fighter):
        if mark == "infected":
            yield f"{name} is infected. The days until they turn are in the log, and not counted."
        elif mark not in NO_EFFECTS and mark not in carried_effects:
            yield f"{name} was {mark}. That is not carried."
    for kind, effect in modifiers.upon(fight, arranged, fighter):
        yield f"{name}'s {effect.level(fighter):+d} for {kind.label} is not carried."
    if (focus := fighter.member.focus) and key(focus) not in FOCUSES:
        yield f"{name} went for {focus}. That is not carried."
    if arranged.notes.get(name):
        yield f"Your note on {name}: {arranged.notes[name]}"


def _stands_alone(rule: HouseRule, encounter: Encounter, party: Side) -> bool:
    """Say whether a house rule names nothing that the party leaves behind."""
    foes = Side(_NEXT_FOES, (Member(_NEXT_FOES, Character(_NEXT_FOES)),))
    try:
        stage(replace(encounter, sides=(party, foes), house_rules=(rule,), lights=()))
    except InputError:
        return False
    return True


def _setting(encounter: Encounter, party: Side, notes: list[str]) -> Plan:
    house_rules, lights = [], []
    for rule in encounter.house_rules:
        if _stands_alone(rule, encounter, party):
            table = {"label": rule.label, "value": rule.value, "rolls": list(rule.rolls)}
            house_rules.append(table | _given({"when": dict(rule.when)}))
        else:
            notes.append(f'The house rule "{rule.label}" is not carried: it names one who is gone.')
    for light in encounter.lights:
        if any(light.carried_by == member.name for member in party.members):
            keys = ("name", "level", "carried_by", "radius")
            lights.append({name: getattr(light, name) for name in keys})
        elif light.carried_by or encounter.map is None:
            notes.append(f"The {light.name} is left behind.")
    return _given(
        {
            "rules": list(encounter.rules),
            "light": encounter.light,
            "weather": encounter.weather,
            "settings": dict(encounter.settings),
            "house_rules": house_rules,
            "lights": lights,
        }
    )


def into(library: Library, plan: Plan, party: Plan) -> Plan:
    """Put a `carried` party in the place of an encounter's first side, each where one stood."""
    if not plan.get("sides"):
        raise InputError("That encounter has no sides. Open it in Prepare, and add some foes.")
    first, *others = plan["sides"]
    members = [dict(each) for each in party["sides"][0]["members"]]
    named = {each.get("name"): each for each in first.get("members", [])}
    names = {each["name"] for each in members}
    placed = [e for e in first.get("members", []) if "at" in e and e.get("name") not in names]
    for member in members:
        before = named.get(member["name"]) or (placed.pop(0) if placed else {})
        member |= {name: before[name] for name in ("at", "facing", "height") if name in before}
    foes = {key(each.name) for at, each in roster(plan, library.name_of).items() if at[0] > 0}
    lights = [
        e for e in plan.get("lights", []) if not e.get("carried_by") or key(e["carried_by"]) in foes
    ]
    sides = [first | {"members": members}, *others]
    return plan | {"sides": sides, "lights": [*lights, *party.get("lights", [])]}


def carried(
    library: Library, fight: Fight, arranged: Arrangements, side: int, *, finished: bool
) -> Plan:
    """Keep the sheets of a side's survivors, and return an encounter that has them as they are."""
    encounter, own = fight.encounter, fight.encounter.sides[side]
    members, able, notes = [], [], []
    if not finished:
        notes.append("The fight is not finished, so any rolls owed at its end have not been made.")
    everyone = [each for each in fight.fighters if each.side == side]
    going = {key(each.name) for each in everyone if _fights_again(arranged, each)}
    for each in everyone:
        if each.rider is not None:
            continue
        if each.name in arranged.removed or each.state >= MORTALLY_WOUNDED:
            fate = "off the table" if each.name in arranged.removed else STATES[each.state]
            notes.append(f"{each.name} is {fate}, and is left out.")
            continue
        sheet = _cast_only_on(each.member.character, going)
        text, differences = write_character(sheet)
        members.append(
            {"use": library.add_made(sheet.name, text), **_member(fight, arranged, each)}
        )
        members[-1] |= _mount(library, arranged, each, notes)
        notes += [*_losses(fight, arranged, each), *(f"{each.name}: {x}" for x in differences)]
        if each.state != UNCONSCIOUS:
            able.append(each.member)
    if not members:
        raise InputError(f"Nobody is left of {own.name}.")
    party = Side(own.name, tuple(able or own.members))
    return {
        "name": f"After {encounter.name}"[: limits.TEXT],
        **_setting(encounter, party, notes),
        "notes": [note[: limits.TEXT] for note in (*notes, _AFRESH)],
        "sides": [
            {"name": own.name, **_given({"fallen": own.fallen}), "members": members},
            {"name": _NEXT_FOES, "members": []},
        ],
    }
