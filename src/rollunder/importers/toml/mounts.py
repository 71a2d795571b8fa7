"""The mounts of an encounter's members. Each joins its rider's side, at its rider's place."""

from dataclasses import replace

from rollunder.importers.text import quoted
from rollunder.importers.toml.encounter_schema import MemberTable
from rollunder.importers.toml.lasting import read_lasting
from rollunder.importers.toml.sides import Entry, Loader, read_entry, unique
from rollunder.model import figures
from rollunder.model.encounter import Member, Side
from rollunder.model.mounts import burden, under

_MOST_LIFTS = 10
"""Past this many times its Basic Lift, a body cannot carry a load and move freely (B17)."""


def _read(rider: Entry, load: Loader) -> Entry | None:
    table, place = rider.table.mount, rider.place / "mount"
    if table is None:
        return None
    if rider.table.posture != "standing":
        raise (rider.place / "posture").error("a rider sits its mount. Leave this out.")
    keys = {name: getattr(table, name) for name in table.model_fields_set}
    mount = read_entry(MemberTable.model_construct(**keys), load, place)
    sheet, pounds = mount.character, burden(rider.character)
    if pounds > _MOST_LIFTS * figures.basic_lift(sheet.st + sheet.trait("Lifting ST")):
        raise place.error(
            f"{quoted(sheet.name)} cannot carry {quoted(rider.name)}, who weighs {pounds:,.0f} lb "
            'with gear. Choose a stronger mount, such as "warhorse".'
        )
    return replace(mount, character=under(rider.character, sheet))


def with_mounts(
    sides: tuple[Side, ...], origins: dict[str, Entry], load: Loader
) -> tuple[Side, ...]:
    """Add the mounts after each side's other members, once those have their places."""
    read: dict[int, Entry | None] = {}
    for entry in origins.values():
        if id(entry) not in read:
            read[id(entry)] = _read(entry, load)
    mounts = {name: mount for name, entry in origins.items() if (mount := read[id(entry)])}
    if not mounts:
        return sides
    wanted = [
        mount.table.name or f"{origins[rider].name}'s {mount.character.name}"
        for rider, mount in mounts.items()
    ]
    names = dict(zip(mounts, list(unique([*origins, *wanted]))[len(origins) :], strict=True))

    def mount_of(rider: Member) -> Member:
        mount = mounts[rider.name]
        return Member(
            names[rider.name],
            mount.character,
            rider.at,
            rider.facing,
            rider.elevation,
            tactic=mount.table.tactic,
            lasting=read_lasting(mount.table, mount.place),
            in_ranks=rider.in_ranks,
            arrives=rider.arrives,
            mount_of=rider.name,
        )

    return tuple(
        replace(
            side, members=(*side.members, *(mount_of(e) for e in side.members if e.name in mounts))
        )
        for side in sides
    )
