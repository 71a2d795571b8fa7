"""A fighter's figures as the rules in force see them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rollunder.engine.rules.omissions import unsupported
from rollunder.engine.rules.ruleset import Ruleset
from rollunder.importers.gcs.printout import PrintedWeapon, printout_of
from rollunder.importers.printed.block.page import BlockCharacter
from rollunder.model.attack import Attack
from rollunder.model.character import Character
from rollunder.model.damage import dice_text
from rollunder.tools.bench import on_the_bench
from rollunder.tools.sheet.abilities import words


@dataclass(frozen=True)
class ListedAttack:
    name: str
    usage: str
    level: int
    damage: str
    special: list[str]

    @property
    def label(self) -> str:
        return f"{self.name} ({self.usage})" if self.usage else self.name


@dataclass(frozen=True)
class MeleeAttack(ListedAttack):
    reach: str
    parry: int | None


@dataclass(frozen=True)
class RangedAttack(ListedAttack):
    acc: int
    range: str
    rof: str
    shots: int | None
    rcl: float
    bulk: int


class ListedAbility(NamedTuple):
    name: str
    kind: str
    level: int | None
    does: str


class Pace(NamedTuple):
    move: int
    dodge: int | None


@dataclass(frozen=True)
class Reading:
    """A piece of a stat block, and what it was taken for."""

    text: str
    as_: str


class AsGcsPrints(NamedTuple):
    attributes: dict[str, float]
    weapons: Sequence[PrintedWeapon]


@dataclass(frozen=True)
class Sheet:
    """Defenses include Combat Reflexes."""

    name: str
    st: int
    dx: int
    iq: int
    ht: int
    hp: int
    will: int
    per: int
    fp: int
    speed: float
    move: int
    sm: int
    db: int
    dodge: int | None
    fresh: Pace
    """Move and Dodge in a fight. Those above are GCS's, where it lowers them for HP or FP."""
    load: float
    encumbrance: int
    block: int | None
    defenses_include_db: bool
    thrust: str
    swing: str
    body: str
    dr: dict[str, int]
    attacks: list[ListedAttack]
    abilities: list[ListedAbility]
    modelled: list[str]
    unsupported: list[str]
    notes: Sequence[str]
    read: list[Reading]
    not_read: list[str]
    gcs: AsGcsPrints | None


def _attack(attack: Attack, bonus: int) -> ListedAttack:
    damage = "" if attack.damage is None else str(attack.damage)
    shared = (attack.name, attack.usage, attack.level, damage, attack.special.words())
    ranged = attack.ranged
    if ranged is None:
        ends = dict.fromkeys("C" if yards == 0 else str(yards) for yards in attack.reach)
        parry = None if attack.parry is None else attack.parry + bonus
        return MeleeAttack(*shared, reach="-".join(ends), parry=parry)
    return RangedAttack(
        *shared,
        acc=ranged.acc,
        range=(f"{ranged.half_range}/" if ranged.half_range else "") + str(ranged.max_range),
        rof=f"{ranged.rof}x{ranged.pellets}" if ranged.pellets > 1 else str(ranged.rof),
        shots=ranged.shots or None,
        rcl=ranged.rcl if ranged.rcl % 1 else int(ranged.rcl),
        bulk=ranged.bulk,
    )


def describe(original: Character, ruleset: Ruleset) -> Sheet:
    sheet = on_the_bench(original, ruleset)[1].character
    bonus = min(1, sheet.trait("Combat Reflexes")) + (sheet.db if sheet.sheet_counts_db else 0)
    dr: dict[str, int] = {}
    for location in sheet.body.locations:
        dr.setdefault(location.key, sheet.dr(location))
    listed = [
        each
        for each in sheet.attacks
        if each.damage
        or each.special.affliction
        or each.special.binding
        or each.parry
        or each in original.attacks
    ]
    ignored = unsupported(sheet, ruleset)
    plain = ("name", "st", "dx", "iq", "ht", "hp", "will", "per", "fp", "speed", "sm", "db")
    fresh = Pace(sheet.move, None if sheet.dodge is None else sheet.dodge + bonus)
    printout = printout_of(original)
    lowered = dict(printout.lowered if printout else ())
    pieces = original.pieces if isinstance(original, BlockCharacter) else ()
    return Sheet(
        **{name: getattr(sheet, name) for name in plain},
        move=lowered.get("move", fresh.move),
        dodge=lowered.get("dodge", fresh.dodge),
        fresh=fresh,
        load=round(sheet.load, 2),
        encumbrance=sheet.encumbrance,
        block=None if sheet.block is None else sheet.block + bonus,
        defenses_include_db=sheet.sheet_counts_db,
        thrust=dice_text(*sheet.thrust),
        swing=dice_text(*sheet.swing),
        body=sheet.body.name,
        dr=dr,
        attacks=[_attack(each, bonus) for each in listed],
        abilities=[
            ListedAbility(e.name, e.kind, e.level or None, words(e)) for e in sheet.abilities
        ],
        modelled=[name for name in map(str, sheet.traits) if name not in ignored],
        unsupported=ignored,
        notes=sheet.notes,
        read=[Reading(each.text, each.read_as) for each in pieces if each.read_as],
        not_read=[each.text for each in pieces if not each.read_as],
        gcs=AsGcsPrints(dict(printout.attributes), printout.weapons) if printout else None,
    )
