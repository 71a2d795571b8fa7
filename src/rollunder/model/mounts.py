"""What a sheet says of a rider, and of a mount."""

from rollunder.model.character import Character
from rollunder.model.encumbrance import carried, with_load
from rollunder.model.figures import BEAST_IQ

LANCE_ADDS = 3


def riding_level(rider: Character) -> int:
    """Return its Riding, or the better default: DX-5 or Animal Handling-3 (B217)."""
    return rider.skill("Riding") or max(rider.dx - 5, rider.skill("Animal Handling") - 3)


def is_docile(mount: Character) -> bool:
    """Tell a beast that only carries, as a horse does, from one that fights too. Our ruling."""
    tame = mount.trait("Domestic Animal") or mount.trait("Hooves")
    return bool(tame) and mount.iq <= BEAST_IQ


def lance_dice(mount_st: int, speed: int) -> int:
    """Return the dice of a lance in a charge, to which `LANCE_ADDS` is added (B397)."""
    return mount_st * speed // 100


def burden(rider: Character) -> float:
    """Return the pounds of a rider and its gear. With none given, HP is twice their cube root."""
    return (rider.weight or (rider.hp / 2) ** 3) + carried(rider)


def under(rider: Character, mount: Character) -> Character:
    return with_load(mount, carried(mount) + burden(rider))


def relieved_of(rider: Character, mount: Character) -> Character:
    return with_load(mount, max(0.0, round(mount.load - burden(rider), 6)))
