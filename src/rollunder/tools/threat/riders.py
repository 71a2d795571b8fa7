"""A rider's rating. The article has no mounts, so this is our ruling."""

from dataclasses import replace

from rollunder.model.attack import Attack
from rollunder.model.character import Character
from rollunder.model.mounts import LANCE_ADDS, is_docile, lance_dice, riding_level
from rollunder.model.speeds import top_speed
from rollunder.tools.threat.subjects import Subject


def _from_the_saddle(attack: Attack, rider: Character, mount: Character, speed: int) -> Attack:
    damage, dice = attack.damage, lance_dice(mount.st, speed)
    if damage is not None and attack.skill == "Lance" and attack.ranged is None:
        charge = replace(damage, dice=dice, adds=LANCE_ADDS)
        damage = max(
            damage, charge, key=lambda each: 3.5 * each.dice + each.adds if each.dice else 0
        )
    seat = riding_level(rider)
    if attack.ranged is not None:
        seat = max(seat, rider.skill("Horse Archery", "Mounted Shooting"))
    return replace(attack, level=min(attack.level, seat), damage=damage)


def mounted(rider: Subject, mount: Character) -> list[Subject]:
    """Return a rider with its mount's Move and a lance's charge, and the mount if it fights too."""
    sheet, speed = rider.character, int(mount.move * top_speed(mount))
    attacks = tuple(_from_the_saddle(each, sheet, mount, speed) for each in sheet.attacks)
    move = speed if rider.move is None else rider.move
    seated = replace(rider, character=replace(sheet, attacks=attacks), move=move)
    return [seated] if is_docile(mount) else [seated, Subject(mount, count=rider.count)]
