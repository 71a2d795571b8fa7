"""An ability as one fighter has it, and whom it can reach."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from rollunder.engine.state.kinds import ATTRIBUTES, DEAD, FLED, NONE
from rollunder.engine.state.weapon import Weapon, bare
from rollunder.model.ability import Ability
from rollunder.model.attack import Attack
from rollunder.model.character import Character
from rollunder.model.figures import BEAST_IQ
from rollunder.model.special import Special

if TYPE_CHECKING:
    from rollunder.engine.state.fight import Fight
    from rollunder.engine.state.fighter import Fighter
    from rollunder.engine.state.spot import Spot
    from rollunder.packs.core.abilities.magic import Magic
    from rollunder.packs.core.abilities.ongoing import Ongoing
    from rollunder.packs.core.abilities.outcomes import Outcome

_UNDEAD: Final = ("undead", "zombi", "skelet", "vampire", "mummy", "lich", "ghoul", "wight")
_SPIRIT: Final = ("spirit", "insubstantial", "ghost", "specter", "spectre", "wraith")
_LIFELESS: Final = (
    "Immunity to Metabolic Hazards",
    "Injury Tolerance (Unliving)",
    "Injury Tolerance (Homogenous)",
    "Injury Tolerance (Diffuse)",
)


def attribute_named(name: str) -> i64:
    return [each.lower() for each in ATTRIBUTES].index(name)


def _is_called(sheet: Character, words: tuple[str, ...]) -> bool:
    names = [sheet.name, *[each.name.partition("(")[0] for each in sheet.traits]]
    return any(part.startswith(words) for name in names for part in name.lower().split())


def is_a(sheet: Character, being: str) -> bool:
    """Say whether a fighter is one of `BEINGS`. No sheet says so outright, so this is a ruling."""
    lifeless = any(sheet.trait(name) for name in _LIFELESS)
    if being == "undead":
        return _is_called(sheet, _UNDEAD) and (lifeless or sheet.trait("Zombified") > 0)
    if being == "spirit":
        return _is_called(sheet, _SPIRIT)
    if being == "animal":
        return 0 < sheet.iq <= BEAST_IQ and not lifeless
    if being == "thinking":
        return sheet.iq > 0 and not (sheet.trait("Unfazeable") or sheet.trait("Automaton"))
    return not (being == "living" and lifeless)


@final
class Power:
    """The figures that are asked for often, as native numbers."""

    def __init__(self, magic: Magic, user: Fighter, ability: Ability, can: list[bool]) -> None:
        self.magic: Final = magic
        self.user: Final = user
        self.ability: Final = ability
        self.name = ability.name
        self.spell: bool = ability.is_spell
        self.skill: i64 = ability.level
        self.attribute: i64 = attribute_named(ability.attribute)
        self.hostile: bool = ability.on == "foe"
        self.range: i64 = ability.range
        self.area: i64 = ability.area
        self.cone: i64 = ability.cone
        self.levels: i64 = ability.levels
        self.cost: i64 = ability.cost
        self.uses: i64 = ability.uses
        self.lasts: i64 = ability.lasts
        self.seconds: i64 = ability.time
        """The time that it takes this user."""
        self.resist: i64 = attribute_named(ability.resist) if ability.resist else NONE
        heals = any(e.heal is not None and e.cost > 0 for e in user.character.abilities)
        self.vies_with_healing: bool = heals and ability.heal is None
        self.lights: bool = ability.light is not None or ability.dark is not None
        """It changes the light in its area."""
        self.brightest: i64 = 0 if ability.dark is None else ability.dark
        self.dimmest: i64 = NONE if ability.light is None else ability.light
        """The bounds that it puts on the light penalty there."""
        self.on_turn: bool = ability.when == "turn"
        self.delivered: bool = bool(ability.delivery)
        self.to_hit: i64 = ability.to_hit
        self.heals: bool = ability.heal is not None
        self.damages: bool = ability.damage is not None
        self.poison: bool = (
            not self.spell and ability.damage is not None and ability.damage.type == "tox"
        )
        self.ignores_dr: bool = ability.ignores_dr
        self.gaze: bool = ability.gaze
        self.selective: bool = ability.selective
        self.stays: bool = ability.stays
        self.item: bool = ability.kind == "item"
        self.falls_off: bool = ability.falloff != "none" and not self.delivered
        self.by_table: bool = ability.falloff == "table"
        self.again: i64 = ability.again
        self.resist_modifier: i64 = ability.resist_modifier
        self.condition = ability.condition
        discounted = self.spell and not (ability.full_cost or ability.stops)
        self.saving: i64 = magic.saving(self.skill) if discounted else 0
        """What its user's skill takes off its cost."""
        self.can: Final = can
        """By profile: whether it works on such a being."""
        self.outcomes: list[Outcome] = []
        self.ongoing: Ongoing | None = None
        self.zone: Ongoing | None = None
        self.number: i64 = 0
        """Its place among its user's abilities, from 1."""
        self.used_mark: i64 = -1
        self.ready_mark: i64 = -1
        self.again_mark: i64 = -1
        """On each subject: the times that this user has used it on that one."""
        self._weapons: dict[int, Weapon] = {}

    def weapon(self, strength: i64) -> Weapon:
        """Return what deals its damage."""
        weapon = self._weapons.get(strength)
        if weapon is None:
            damage, times = self.ability.damage, int(strength)
            if damage is not None:
                damage = replace(damage, dice=damage.dice * times, adds=damage.adds * times)
            magic = Special(spell=self.skill if self.spell else 0)
            weapon = bare(Attack(self.name, 0, damage, hands=0, special=magic))
            self._weapons[strength] = weapon
        return weapon

    def strength(self, level: i64) -> i64:
        """Return what its outcomes are multiplied by. The levels of an area go into its size."""
        if self.area > 0:
            return 1
        return level

    def left(self) -> i64:
        return self.uses - self.user.marks[self.used_mark]

    def is_ready(self, fight: Fight) -> bool:
        if self.uses > 0 and self.left() <= 0:
            return False
        return self.ready_mark < 0 or fight.second >= self.user.marks[self.ready_mark]

    def note_use(self, fight: Fight) -> None:
        if self.used_mark >= 0:
            self.user.marks[self.used_mark] += 1
        if self.ready_mark >= 0:
            self.user.marks[self.ready_mark] = fight.second + self.ability.recharge + 1

    def works_on(self, subject: Fighter) -> bool:
        if subject.state in (FLED, DEAD) or not self.can[subject.profile]:
            return False
        return not (self.gaze and subject.blinded)

    def covers(self, fight: Fight, level: i64, centre: Spot, spot: Spot) -> bool:
        """Say whether a spot is in its area or its cone. Neither passes a wall."""
        field = fight.field
        if self.cone > 0:
            near = field.yards_to(self.user, spot) <= self.range
            return near and field.in_cone(self.user, centre, spot, self.range, self.cone)
        return field.yards_to(centre, spot) < self.area * level and field.is_clear(centre, spot)

    def takes_in(self, subject: Fighter) -> bool:
        """Say whether its area acts on one who is inside it."""
        if not self.works_on(subject) or (self.hostile and not subject.fighting):
            return False
        if self.hostile and subject is self.user:
            return self.stays
        return not self.selective or (subject.side != self.user.side) == self.hostile

    def subjects(self, fight: Fight, level: i64, aim: Spot) -> list[Fighter]:
        """List those in its area or its cone on whom it acts."""
        return [
            each
            for each in fight.fighters
            if self.takes_in(each) and self.covers(fight, level, aim, each)
        ]


def yards_between(fight: Fight, one: Fighter, other: Fighter) -> i64:
    return fight.field.slant(fight.field.yards(one, other), fight.field.rise(one, other))
