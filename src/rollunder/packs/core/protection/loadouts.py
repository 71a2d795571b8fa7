"""Armor that is worn piece by piece: what each blow meets, and what it wears away."""

from dataclasses import replace
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import BEHIND
from rollunder.engine.state.part import Part
from rollunder.engine.state.weapon import Weapon
from rollunder.model.character import Character, Trait
from rollunder.model.damage import DAMAGE_TYPES
from rollunder.model.loadout import Piece

_WHOLE: Final = 0b1111111
_DAMAGE_PER_DR: Final = 10


def dressed(character: Character) -> Character:
    """Give a sheet the plain DR and the traits of what it wears."""
    pieces = character.worn
    if not pieces:
        return character
    layers = [piece.layer(character.body) for piece in pieces]
    names = dict.fromkeys([name for piece in pieces for name in piece.traits])
    return replace(
        character,
        armor=(*character.armor, *[layer for layer in layers if layer.covers]),
        traits=(*character.traits, *[Trait(name) for name in names if not character.trait(name)]),
    )


def _bits(rolls: tuple[int, ...]) -> i64:
    """Return a bit for each roll. Bit 0 stands for no roll, which only whole coverage meets."""
    return _WHOLE if len(rolls) == 6 else sum([1 << roll for roll in rolls])


@final
class Patch:
    """One piece at one location."""

    def __init__(self, piece: Piece, part: Part, counted: bool, slot: i64) -> None:
        self.name = piece.name
        self.dr = vec[i64]([dict(piece.versus).get(name, piece.dr) for name in DAMAGE_TYPES])
        self.counted = counted
        """The part's own DR includes it."""
        self.rolls: i64 = _bits(piece.rolls(part.location))
        self.rolls_from_above: i64 = _bits(piece.rolls(part.location, True))
        self.ahead: bool = piece.facing in ("", "front")
        self.behind: bool = piece.facing in ("", "rear")
        self.flexible: bool = piece.flexible
        self.light_missiles: i64 = piece.light_missiles
        self.slot = slot
        """Which of its wearer's semi-ablative pieces it is, or -1."""

    @property
    def partial(self) -> bool:
        return 0 < self.rolls < _WHOLE or 0 < self.rolls_from_above < _WHOLE


def _patches(fighter: Fighter) -> list[list[Patch]]:
    by_part: list[list[Patch]] = [[] for _ in fighter.parts]
    slots: i64 = 0
    for piece in fighter.character.worn:
        if piece.facing == "below" or not (piece.dr or piece.versus or piece.light_missiles):
            continue
        counted = piece.layer(fighter.character.body).covers
        for part in fighter.parts:
            patch = Patch(
                piece, part, part.location.key in counted, slots if piece.semi_ablative else -1
            )
            if patch.counted or patch.rolls_from_above != 0:
                by_part[part.index].append(patch)
        if piece.semi_ablative:
            slots += 1
    return by_part


def is_light_missile(weapon: Weapon) -> bool:
    if not weapon.ranged or weapon.hands == 0 or weapon.firearm or weapon.beam or weapon.explosive:
        return False
    return not weapon.thrown or weapon.tagged("small")


class Loadouts(Rule):
    id = "core.loadouts"
    summary = "The pieces of a worn loadout add up where they overlap, each with its own split DR."
    source = "Pyramid 3/77, pp. 13-17"

    @override
    def adapt(self, character: Character) -> Character:
        return dressed(character)

    @override
    def prepare(self, fight: Fight) -> None:
        self.idle = not any(each.character.wear for each in fight.profiles)
        self.patches: list[list[list[Patch]]] = (
            [] if self.idle else [_patches(each) for each in fight.profiles]
        )
        """By profile and part."""
        self.faced: bool = fight.find(ArmorFacing) is not None
        self.feathered: bool = fight.find(LightMissiles) is not None
        self.ablation = fight.find(SemiAblative)

    def meets(self, fight: Fight, wound: Wound, patch: Patch) -> bool:
        """Say whether a piece is in the way of a blow."""
        strike = wound.strike
        rolls, rear = patch.rolls, False
        if strike is not None:
            rear = self.faced and strike.arc == BEHIND
            if fight.field.rise(wound.victim, strike.attacker) >= 1.0:
                rolls = patch.rolls_from_above
        return (patch.behind if rear else patch.ahead) and (rolls >> wound.spot) & 1 == 1

    def _dr(self, wound: Wound, patch: Patch) -> i64:
        dr, ablation = patch.dr[wound.type], self.ablation
        if self.feathered and patch.light_missiles > 0 and is_light_missile(wound.weapon):
            dr += patch.light_missiles
        if ablation is not None and patch.slot >= 0:
            dr = max(0, dr - ablation.lost(wound.victim, patch))
        return dr

    @override
    def armor_modifier(self, fight: Fight, wound: Wound) -> None:
        patches = self.patches[wound.victim.profile][wound.part.index]
        for patch in patches:
            change: i64 = 0
            if self.meets(fight, wound, patch):
                change = self._dr(wound, patch)
            if patch.counted:
                change -= patch.dr[wound.type]
            wound.dr += change
            if patch.flexible:
                wound.more_flexible += change
            if change != 0 and wound.notes is not None and not patch.partial:
                wound.note(f"{patch.name} {int(change):+d} DR")
        if wound.spot > 0 and wound.notes is not None:
            met = [each.name for each in patches if each.partial and self.meets(fight, wound, each)]
            missed = [each.name for each in patches if each.partial]
            verb = "strikes" if met else "misses"
            wound.note(f"coverage roll {wound.spot} {verb} the {' and the '.join(met or missed)}")


def _all_patches(fight: Fight) -> list[list[list[Patch]]]:
    rule = fight.find(Loadouts)
    return [] if rule is None else rule.patches


class PartialCoverage(Rule):
    id = "core.partial-coverage"
    summary = "Where a piece covers only part of a location, 1d for each hit says if it is struck."
    source = "Pyramid 3/77, pp. 13-15"
    needs = ("core.loadouts",)

    @override
    def prepare(self, fight: Fight) -> None:
        for profile, by_part in enumerate(_all_patches(fight)):
            for part in fight.profiles[profile].parts:
                part.patchy = any(patch.partial for patch in by_part[part.index])


class ArmorFacing(Rule):
    id = "core.armor-facing"
    summary = "A front piece is no help against a blow from behind, and a rear piece is only that."
    source = "Pyramid 3/77, pp. 14, 17"
    needs = ("core.loadouts",)


class LightMissiles(Rule):
    id = "core.light-missiles"
    summary = "Feathers and shield curtains add DR against arrows, bolts, darts and sling stones."
    source = "Pyramid 3/77, p. 15"
    needs = ("core.loadouts",)


class SemiAblative(Rule):
    id = "core.semi-ablative"
    summary = "A semi-ablative piece loses 1 DR for each 10 points of basic damage that strike it."
    source = "Pyramid 3/77, pp. 15, 17; B47"
    needs = ("core.loadouts",)
    phrases = {"ablated": "{actor}'s {what} is down to DR {amount}."}

    @override
    def prepare(self, fight: Fight) -> None:
        counts = [sum([p.semi_ablative for p in each.character.worn]) for each in fight.profiles]
        self.taken = vec[i64]([fight.claim_mark(name=f"taken {n + 1}") for n in range(max(counts))])
        """The mark for the basic damage that each such piece has taken."""
        self.loadouts = fight.find(Loadouts)
        self.idle = max(counts) == 0

    def lost(self, wearer: Fighter, patch: Patch) -> i64:
        return wearer.marks[self.taken[patch.slot]] // _DAMAGE_PER_DR

    @override
    def wounded(self, fight: Fight, wound: Wound) -> None:
        victim, loadouts = wound.victim, self.loadouts
        if loadouts is None or wound.internal:
            return
        for patch in loadouts.patches[victim.profile][wound.part.index]:
            if patch.slot >= 0 and loadouts.meets(fight, wound, patch):
                before, full = self.lost(victim, patch), patch.dr[wound.type]
                victim.marks[self.taken[patch.slot]] += wound.basic
                after = self.lost(victim, patch)
                if before < after and before < full:
                    fight.tell("ablated", victim, max(0, full - after), patch.name)
