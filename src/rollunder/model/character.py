"""A fighter's sheet, with every figure worked out."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property

from typing_extensions import override

from rollunder.model.ability import TALENTS, Ability
from rollunder.model.attack import Attack
from rollunder.model.body import HUMANOID, Armor, Body, Location
from rollunder.model.damage import shifted, swing, thrust
from rollunder.model.loadout import Loadout, Piece
from rollunder.model.names import key

_CLASSES = re.compile(r"\b(?:all|weapons|class|swords|blades)\b")

MANEUVERS = (
    "Attack",
    "All-Out Attack",
    "All-Out Attack (Determined)",
    "All-Out Attack (Double)",
    "All-Out Attack (Strong)",
)


@dataclass(frozen=True)
class Trait:
    """An advantage or a disadvantage."""

    name: str
    """Without its level, with its variety: "Night Vision", "Injury Tolerance (Unliving)"."""
    level: int = 1
    counted: bool = False
    """Its whole effect is already in the sheet's figures, as for Damage Resistance."""

    @override
    def __str__(self) -> str:
        return self.name if self.level == 1 else f"{self.name} {self.level}"


@dataclass(frozen=True)
class Character:
    """Everything about a fighter that a fight does not change."""

    name: str
    st: int = 10
    dx: int = 10
    iq: int = 10
    ht: int = 10
    hp: int = 10
    will: int = 10
    per: int = 10
    fp: int = 10
    """0 for a body that has no FP and never tires."""
    speed: float = 5.0
    move: int = 5
    """After encumbrance."""
    dodge: int | None = 8
    """After encumbrance, without Combat Reflexes or DB; None if it never dodges."""
    block: int | None = None
    """Without Combat Reflexes or DB; None without a shield."""
    db: int = 0
    sheet_counts_db: bool = False
    """The source prints its defenses with DB added, so `sheet` does too."""
    thrust: tuple[int, int] = (1, -2)
    swing: tuple[int, int] = (1, 0)
    sm: int = 0
    weight: float | None = None
    """Pounds."""
    height: float | None = None
    """Inches."""
    length: float | None = None
    """Yards from nose to tail, for a long body."""
    male: bool = False
    encumbrance: int = 0
    """0 (none) to 4 (extra-heavy)."""
    traits: tuple[Trait, ...] = ()
    skills: tuple[tuple[str, int], ...] = ()
    """(name, level), with any specialty in brackets: "Guns (Pistol)". Techniques too."""
    attacks: tuple[Attack, ...] = ()
    body: Body = HUMANOID
    armor: tuple[Armor, ...] = ()
    tactic: str = ""
    """How it fights unless the encounter says otherwise; empty for what suits the sheet."""
    unsupported: tuple[str, ...] = ()
    """What the importer could not carry over, each with the reason. Traits go in `traits`."""
    notes: tuple[str, ...] = ()
    """Sentences for `sheet` to print, such as where a source's figure is not the one we compute."""
    wear: tuple[Loadout, ...] = ()
    """Armor given piece by piece. It is no part of `armor` until a rule dresses the fighter."""
    skill_burdens: tuple[tuple[str, int], ...] = field(default=(), compare=False)
    """(name, levels) that encumbrance has taken off `skills`."""
    load: float = field(default=0.0, compare=False)
    """The pounds that it is known to carry. `encumbrance` may stand for more or fewer."""
    basic_move: int | None = field(default=None, compare=False)
    """Move before encumbrance, if the source gives it."""
    bare_parry: int | None = None
    """The printed Parry of its bare hands; 0 if it never parries; None by the rules."""
    maneuver: str = ""
    """One of `MANEUVERS`, with which its bot makes every melee attack; empty if it may choose."""
    abilities: tuple[Ability, ...] = ()
    """Its spells, powers and items. A missile spell is among its `attacks`."""

    @property
    def worn(self) -> tuple[Piece, ...]:
        return tuple(piece for loadout in self.wear for piece in loadout.worn)

    @property
    def worn_shield(self) -> Piece | None:
        return next((piece for piece in self.worn if piece.db), None)

    @cached_property
    def _trait_levels(self) -> dict[str, int]:
        levels: dict[str, int] = {}
        for trait in self.traits:
            levels[key(trait.name)] = levels.get(key(trait.name), 0) + trait.level
        return levels

    @cached_property
    def _skill_levels(self) -> dict[str, int]:
        levels: dict[str, int] = {}
        for name, level in self.skills:
            for spelling in (key(name), key(name.partition("(")[0])):
                levels[spelling] = max(level, levels.get(spelling, level))
        return levels

    def trait(self, name: str) -> int:
        """Return the level of a trait: 1 if it has no levels, 0 if the fighter lacks it."""
        return self._trait_levels.get(key(name), 0)

    def varieties(self, name: str) -> list[tuple[str, int]]:
        """Return each variety of a trait with its level: ("Fire", 2) for a Vulnerability."""
        parts = ((*trait.name.partition("("), trait.level) for trait in self.traits)
        return [
            (variety.rstrip(")"), level)
            for head, _, variety, level in parts
            if variety and key(head) == key(name)
        ]

    @cached_property
    def damage_reduction(self) -> float:
        """What injury is divided by. A fraction, which no level can hold, is a variety."""
        written = (variety for variety, _ in self.varieties("Damage Reduction"))
        fractions = (float(each) for each in written if re.fullmatch(r"\d{1,3}\.\d+", each))
        return float(max(1, self.trait("Injury Tolerance (Damage Reduction)"), *fractions))

    def best_level(self, name: str) -> int:
        """Return the level of a trait, with or without a variety."""
        return max([self.trait(name), *(level for _, level in self.varieties(name))])

    @property
    def talent(self) -> int:
        """Its Magery, or what serves it as that."""
        return max(map(self.best_level, TALENTS))

    @cached_property
    def casts(self) -> bool:
        missiles = any(each.special.spell for each in self.attacks)
        return missiles or any(each.is_spell for each in self.abilities)

    def masters(self, attack: Attack) -> bool:
        """Say whether Weapon Master covers an attack.

        It covers the weapons or skills that it names, or every held weapon if it names a class.
        """
        if not attack.hands or not self.trait("Weapon Master"):
            return False
        scope = " ".join(key(variety) for variety, _ in self.varieties("Weapon Master"))
        if any(name and key(name) in scope for name in (attack.name, attack.skill)):
            return True
        return not scope or bool(_CLASSES.search(scope))

    def skill(self, *names: str, default: int = 0) -> int:
        """Return the best level among `names` (any specialty, if none is given), or `default`."""
        known = [self._skill_levels[key(name)] for name in names if key(name) in self._skill_levels]
        return max(known, default=default)

    def dr(self, location: Location, damage_type: str = "") -> int:
        """Return all the DR at a location; with no damage type, before any split."""
        layers = (layer for layer in self.armor if location.key in layer.covers)
        return location.dr + sum(layer.against(damage_type) for layer in layers)

    def with_strength(self, st: int) -> "Character":
        """Return this fighter with another ST: thrust, swing and ST-based attacks follow."""
        old, new = (each + self.trait("Striking ST") for each in (self.st, st))
        attacks = []
        for attack in self.attacks:
            damage = attack.damage
            if damage is not None and damage.base:
                table = thrust if damage.base == "thr" else swing
                usable = attack.usable_st(old), attack.usable_st(new)
                dice, adds = shifted((damage.dice, damage.adds), table, *usable)
                damage = replace(damage, dice=dice, adds=adds)
            attacks.append(replace(attack, damage=damage))
        return replace(
            self,
            st=st,
            thrust=shifted(self.thrust, thrust, old, new),
            swing=shifted(self.swing, swing, old, new),
            attacks=tuple(attacks),
        )
