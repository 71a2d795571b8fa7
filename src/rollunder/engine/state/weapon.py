"""Weapons, ready for the fight."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.engine.state.kinds import BROKEN, CRUSHING, IN_HAND, NONE, STOWED, UNLIMITED
from rollunder.engine.state.spot import Spot
from rollunder.model.attack import Attack, Ranged
from rollunder.model.damage import DAMAGE_TYPES, Damage
from rollunder.model.special import PLAIN, Special

if TYPE_CHECKING:
    from rollunder.engine.resolve.strike import Strike
    from rollunder.engine.state.fight import Fight
    from rollunder.engine.worth.appraisal import Appraisal


@mypyc_attr(allow_interpreted_subclasses=True)
class HitEffect:
    """What a hit does in place of damage. A rule sets one on a weapon in `prepare`."""

    def land(self, fight: Fight, strike: Strike) -> None:
        raise NotImplementedError

    def worth(self, fight: Fight, strike: Strike) -> float:
        """Return what a hit is usually worth, on the scale of `engine/worth/`."""
        return 0.0

    def moment(self, view: Appraisal, ploy: Weapon) -> float:
        """For a ploy: return what a hit is worth just now, given the view with another weapon."""
        return 0.0

    def disables(self, fight: Fight, strike: Strike) -> float:
        """Return the chance that a hit disables the target other than by a wound."""
        return 0.0


class ItemCondition(Spot):
    """The numbers of an item that change in a fight. Its place is where it lies, once dropped."""

    def __init__(self) -> None:
        super().__init__(0.0, 0.0)
        self.place: i64 = STOWED
        self.loaded: i64 = 0
        self.spare: i64 = 0
        self.work: i64 = 0
        """Seconds of Ready still needed to finish what was begun."""
        self.grip: i64 = 0
        """The `Weapon.grip` that it is held in; 0 if any will do."""
        self.parries: i64 = 0
        self.attacked: bool = False
        """Since the start of its wielder's last turn."""

    def copy_numbers(self, other: ItemCondition) -> None:
        self.x = other.x
        self.y = other.y
        self.place = other.place
        self.loaded = other.loaded
        self.spare = other.spare
        self.work = other.work
        self.grip = other.grip
        self.parries = other.parries
        self.attacked = other.attacked


_FRESH: Final = ItemCondition()


@final
class Item(ItemCondition):
    """One thing to hold, load, drop or break. A limb is an item that is always in hand."""

    def __init__(self, attacks: list[Attack]) -> None:
        super().__init__()
        first = attacks[0]
        loads = [attack.ranged for attack in attacks if attack.ranged and attack.ranged.shots]
        load = loads[0] if loads else Ranged(0)
        self.name = first.name
        self.hands: i64 = min(attack.hands for attack in attacks)
        self.attached: bool = self.hands == 0 or "shield" in first.tags
        self.off_hand: bool = "off-hand" in first.tags
        self.thrown: bool = self.hands > 0 and any("thrown" in each.tags for each in attacks)
        self.farthest: i64 = max(each.ranged.max_range if each.ranged else 0 for each in attacks)
        self.capacity: i64 = load.shots
        self.reload: i64 = load.reload
        self.reload_each = load.reload_each
        self.carried: i64 = UNLIMITED if load.spare is None else load.spare
        self.recovered: bool = self.thrown and not any(
            part.explosive or part.fragments for each in attacks for part in each.damages
        )
        """What is thrown of it is picked up again after the fight."""
        self.start_place: i64 = IN_HAND if self.attached or self.off_hand else STOWED
        self.usual_place: i64 = self.start_place
        """Where it would start if it were not broken. That is settled as the fight is staged."""
        self.start_loaded: i64 = self.capacity
        self.start_spare: i64 = self.carried
        self.reset()

    def reset(self) -> None:
        self.copy_numbers(_FRESH)
        self.place = self.start_place
        self.loaded = self.start_loaded
        self.spare = self.start_spare

    @property
    def untouched(self) -> bool:
        """It is as `reset` leaves it."""
        return (
            self.place == self.start_place
            and (self.loaded == self.start_loaded and self.spare == self.start_spare)
            and not (self.work or self.grip or self.parries or self.attacked or self.x or self.y)
        )


@final
class Weapon:
    """One attack of one fighter."""

    def __init__(self, index: i64, attack: Attack, item: Item) -> None:
        damage, ranged, tags = attack.damage, attack.ranged, attack.tags
        self.index = index
        self.attack = attack
        self.tags = tags
        self.item: Final = item
        self.label: Final = attack.label
        self.skill: Final = attack.skill or attack.name
        self.level: i64 = attack.level
        self.hands: i64 = attack.hands
        self.parry: i64 = NONE if attack.parry is None else attack.parry
        self.parry_skill = attack.parry_skill or self.skill
        self.two_hand_edge: i64 = 0
        """What its Parry owes to having both hands free. A rule sets this in `prepare`."""
        self.grip: i64 = 0
        """Tells apart the uses of an item that are a Ready apart. A rule sets this in `prepare`."""
        self.effect: HitEffect | None = None
        self.special: Final[Special] = attack.special
        self.linked: list[Weapon] = []
        """The further rolls of one hit."""
        if damage is not None and damage.linked:
            self.linked = [rider(attack, each, "linked") for each in damage.linked]
        self.plain: bool = attack.special == PLAIN and not self.linked
        self.wide: bool = False
        """It fills an area or a cone. A rule sets this in `prepare`, as it does the next."""
        self.rationed: bool = False
        """Using it may bar it or spend it, even for the rest of the turn."""

        self.harms: bool = damage is not None
        self.dice: i64 = damage.dice if damage else 0
        self.adds: i64 = damage.adds if damage else 0
        self.times: float = float(damage.multiplier) if damage else 1.0
        self.type: i64 = DAMAGE_TYPES.index(damage.type) if damage else CRUSHING
        self.divisor: float = float(damage.divisor) if damage else 1.0
        self.explosive: bool = damage.explosive if damage else False
        self.fragments: i64 = damage.fragments if damage else 0
        self.bursts: bool = any(each.explosive or each.fragments > 0 for each in attack.damages)
        """Some part of its damage has a blast or fragments."""
        marks: tuple[str, ...] = damage.tags if damage else ()
        self.wounds: bool = damage is None or damage.wounds
        self.knockback: i64 = _factor(marks, "nkb", "dkb")
        self.blunt_trauma: i64 = _factor(marks, "nbt", "dbt")
        """These two are 0 for none, 1 for the usual and 2 for double."""
        self.incendiary: bool = "inc" in marks
        self.based: bool = damage is not None and damage.base != ""
        """Its damage is given as thrust or swing, and not as printed dice."""
        self.swung: bool = ranged is None and damage is not None and damage.base == "sw"

        self.ranged: bool = ranged is not None
        self.nearest: i64 = ranged.min_range if ranged else attack.reach[0]
        self.farthest: i64 = ranged.max_range if ranged else attack.reach[1]
        self.half_range: i64 = ranged.half_range if ranged else 0
        self.acc: i64 = ranged.acc if ranged else 0
        self.scope: i64 = ranged.scope if ranged else 0
        self.rof: i64 = ranged.rof if ranged else 1
        self.pellets: i64 = ranged.pellets if ranged else 1
        self.rcl: float = float(ranged.rcl) if ranged and ranged.rcl > 0 else 1.0
        self.bulk: i64 = ranged.bulk if ranged else 0
        self.needs_load: bool = item.capacity > 0 and (ranged.shots > 0 if ranged else item.thrown)

        self.unarmed: bool = attack.hands == 0 and ranged is None
        self.punch: bool = "punch" in tags
        self.kick: bool = "kick" in tags
        self.bite: bool = "bite" in tags
        self.grapple: bool = "grapple" in tags
        self.seizes: bool = "holds" in tags or (self.grapple and "implied" not in tags)
        """Its sheet lists it as a way to take hold. Rules tag "implied" the attacks they add."""
        self.fencing: bool = "fencing" in tags
        self.unbalanced: bool = "unbalanced" in tags
        self.unready: bool = "unready" in tags
        self.thrown: bool = "thrown" in tags
        self.firearm: bool = "firearm" in tags
        self.braced: bool = "braced" in tags
        self.beam: bool = "beam" in tags or "tbb" in marks
        power = bool(attack.special.affliction or attack.special.binding)
        self.ploy: bool = damage is None and not power and ranged is None
        """It only holds, shoves or topples, so it is used when the moment suits."""
        self.lag: float = 1.0 if self.unready and ranged is None else 0.0
        """The seconds of readying or loading that each attack brings, in the long run."""
        if self.needs_load and self.ranged:
            volley = min(self.rof, item.capacity)
            loads = float(volley) if item.reload_each else float(volley) / float(item.capacity)
            self.lag = loads * float(max(1, item.reload))

    def tagged(self, tag: str) -> bool:
        return tag in self.tags

    @property
    def empty(self) -> bool:
        return self.needs_load and self.item.loaded == 0

    @property
    def misheld(self) -> bool:
        """Its item is held for another use."""
        if self.grip == 0 or self.item.grip == 0:
            return False
        return self.item.grip != self.grip

    @property
    def ready(self) -> bool:
        return self.item.place == IN_HAND and not self.empty and not self.misheld

    @property
    def spent(self) -> bool:
        """Broken, or empty with nothing to reload."""
        return self.item.place == BROKEN or (self.empty and self.item.spare == 0)

    @property
    def most_shots(self) -> i64:
        return self.item.loaded if self.needs_load and self.item.loaded < self.rof else self.rof

    def reaches(self, yards: i64) -> bool:
        return self.nearest <= yards <= self.farthest


def _factor(marks: tuple[str, ...], none: str, double: str) -> i64:
    return 0 if none in marks else 2 if double in marks else 1


def arm(attacks: tuple[Attack, ...]) -> list[Weapon]:
    """Return a fresh weapon for each attack. Held attacks with one name share an item."""
    groups: dict[tuple[str, bool, int], list[Attack]] = {}
    keys = [
        (attack.name, "off-hand" in attack.tags, index if attack.hands == 0 else -1)
        for index, attack in enumerate(attacks)
    ]
    for index, attack in enumerate(attacks):
        groups.setdefault(keys[index], []).append(attack)
    items = {name: Item(group) for name, group in groups.items()}
    return [Weapon(index, attack, items[keys[index]]) for index, attack in enumerate(attacks)]


def bare(attack: Attack) -> Weapon:
    """Return a weapon that nobody carries, for harm such as a fall or a fragment."""
    return Weapon(-1, attack, Item([attack]))


def rider(carrier: Attack, damage: Damage | None, usage: str) -> Weapon:
    """Return a weapon for some further damage of an attack, with none of the attack's effects."""
    return bare(replace(carrier, damage=damage, usage=usage, tags=frozenset(), special=PLAIN))
