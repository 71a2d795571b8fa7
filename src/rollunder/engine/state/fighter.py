"""A combatant: the sheet as native numbers, and all that a fight does to it."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rollunder.dice.stream import Stream
from rollunder.engine.actions.options import Maneuver
from rollunder.engine.state.kinds import (
    DROPPED,
    DX,
    FIGHTING,
    FLED,
    HT,
    IN_HAND,
    IQ,
    NONE,
    ST,
    STANDING,
    STOWED,
    TORSO,
    UNLIMITED,
    WILL,
)
from rollunder.engine.state.marks import PER_YARD
from rollunder.engine.state.part import Part
from rollunder.engine.state.spot import Spot
from rollunder.engine.state.weapon import Item, Weapon, arm, bare
from rollunder.model.attack import Attack
from rollunder.model.character import Character
from rollunder.model.encounter import POSTURES, Member
from rollunder.model.lasting import FRESH, Lasting
from rollunder.model.legs import legs_of

if TYPE_CHECKING:
    from rollunder.engine.actions.tactic import Tactic
    from rollunder.engine.rules.hooks import Hooks


class Condition(Spot):
    """The numbers that change in a fight. A snapshot finds and saves every one of them."""

    def __init__(self) -> None:
        super().__init__(0.0, 0.0)
        self.state: i64 = FIGHTING
        self.hp: i64 = 0
        self.fp: i64 = 0
        self.z = 0.0
        self.face_x = 1.0
        self.face_y = 0.0
        self.posture: i64 = STANDING
        self.place: i64 = 0
        """Its rank in the normal turn order."""
        self.targeted_by: i64 = 0
        """Foes who have it as their target."""

        self.shock: i64 = 0
        """The penalty on its next turn, as a positive number."""
        self.stunned: bool = False
        self.stun_attribute: i64 = HT
        """What it rolls to recover, or NONE if it needs no roll."""
        self.stun_modifier: i64 = 0
        self.stun_seconds: i64 = 0
        """Turns that must pass before it may roll."""
        self.lost_turns: i64 = 0
        """Turns that it must Do Nothing, though it is not stunned."""
        self.crippled: i64 = 0
        """A bit for each crippled part."""
        self.lame: bool = False
        self.blinded: bool = False
        self.frenzied: bool = False
        """It feels no wounds, and thinks of nothing but attack."""
        self.aloft: i64 = 0
        """Yards at which it is flying; 0 on or just over the ground, or on a perch."""
        self.main_hand: bool = True
        self.off_hand: bool = True
        """Whether each hand still works."""

        self.aim: i64 = 0
        """Seconds spent aiming at its target."""
        self.grip: i64 = 0
        """Hands with which it holds `holding`."""
        self.holders: i64 = 0
        """Foes who grapple it."""
        self.moved: i64 = 0
        """Yards moved by choice on its last turn."""
        self.attacked: bool = False
        """Since the start of its last turn, as are the three below."""
        self.dodges: i64 = 0
        self.blocks: i64 = 0
        self.retreated_from: i64 = -1
        """The index of the foe that it gave ground to."""
        self.shots: i64 = 0
        """Shots fired and missiles thrown in the whole fight."""

    def copy_numbers(self, other: Condition) -> None:
        self.state = other.state
        self.hp = other.hp
        self.fp = other.fp
        self.x = other.x
        self.y = other.y
        self.z = other.z
        self.face_x = other.face_x
        self.face_y = other.face_y
        self.posture = other.posture
        self.place = other.place
        self.targeted_by = other.targeted_by
        self.shock = other.shock
        self.stunned = other.stunned
        self.stun_attribute = other.stun_attribute
        self.stun_modifier = other.stun_modifier
        self.stun_seconds = other.stun_seconds
        self.lost_turns = other.lost_turns
        self.crippled = other.crippled
        self.lame = other.lame
        self.blinded = other.blinded
        self.frenzied = other.frenzied
        self.aloft = other.aloft
        self.main_hand = other.main_hand
        self.off_hand = other.off_hand
        self.aim = other.aim
        self.grip = other.grip
        self.holders = other.holders
        self.moved = other.moved
        self.attacked = other.attacked
        self.dodges = other.dodges
        self.blocks = other.blocks
        self.retreated_from = other.retreated_from
        self.shots = other.shots


_FRESH: Final = Condition()


@final
class Fighter(Condition):
    """One member of an encounter. Rules may change the fixed figures in `prepare`, never later."""

    def __init__(
        self,
        index: i64,
        side: i64,
        profile: i64,
        member: Member,
        character: Character,
        parts: list[Part],
        tactic: Tactic,
        waiting: Maneuver,
        hooks: Hooks,
    ) -> None:
        super().__init__()
        self.index = index
        self.side = side
        self.profile = profile
        """The same for fighters with the same sheet."""
        self.member = member
        self.name = member.name
        self.late: bool = member.arrival > 0 or member.arrives > 0
        self.character = character
        """The sheet after the rules have adapted it."""
        self.tactic = tactic
        self.hooks = hooks
        """The fight's hooks, less the rules that do not concern it: see `Rule.concerns`."""

        self.st: i64 = character.st
        self.dx: i64 = character.dx
        self.iq: i64 = character.iq
        self.ht: i64 = character.ht
        self.will: i64 = character.will
        self.per: i64 = character.per
        self.max_hp: i64 = character.hp
        self.max_fp: i64 = character.fp
        self.speed: float = character.speed
        self.move: i64 = character.move
        self.dodge: i64 = NONE if character.dodge is None else character.dodge
        self.block: i64 = NONE if character.block is None else character.block
        self.db: i64 = character.db
        self.sm: i64 = character.sm
        self.legs: i64 = legs_of(character)
        harms = [each.cost for each in character.abilities if each.harms]
        self.cheapest_harm: i64 = min(harms, default=UNLIMITED)
        """The least that it pays for an ability that can help to put a foe down."""
        self.attacks: i64 = 1
        """Attacks in one attack maneuver."""
        self.footing: i64 = character.dx
        self.footing_skill = "DX"
        """What it rolls to stay up when it is thrown back."""
        self.mortal: bool = True
        """Loss of HP alone can kill it."""
        self.feels_wounds: bool = True
        """Loss of HP slows it and can knock it out."""
        self.topples: bool = True
        """It has a shape that can be knocked off its feet."""
        self.flies: bool = False
        self.keeps_away: bool = False
        """It means to shoot, and to run from any slower foe who comes for it."""
        self.mount: Fighter | None = None
        self.rider: Fighter | None = None
        """Whom it rides or carries as the fight begins. Ask the field whether it still does."""
        self.half_length = 0.0
        self.half_width = 0.0
        """Yards by which its body overhangs its own hex, fore and aft and to each side."""

        self.parts: Final = parts
        self.torso: Final[Part] = next((part for part in parts if part.kind == TORSO), parts[0])
        self.weapons: Final[list[Weapon]] = arm(character.attacks)
        self.items: Final[list[Item]] = list(
            dict.fromkeys([weapon.item for weapon in self.weapons])
        )
        self.guards: Final[list[Weapon]] = [
            weapon for weapon in self.weapons if weapon.parry != NONE
        ]
        self.grab: Weapon | None = next((each for each in self.weapons if each.seizes), None)
        self.ploys: Final[list[Weapon]] = [weapon for weapon in self.weapons if weapon.ploy]
        self.bite: Weapon | None = next((each for each in self.weapons if each.bite), None)
        self.nothing: Final[Weapon] = bare(Attack("nothing", 0, None, hands=0, reach=(1, 0)))
        """Its `weapon` when it has none to use. It reaches nobody."""

        self.starts_ready: bool = member.ready
        for item in self.items:
            if not member.ready and not item.attached:
                item.start_place = STOWED
        self.start = Spot(member.at[0], member.at[1])
        self.start_z: float = member.elevation
        self.start_face_x = 1.0
        self.start_face_y = 0.0
        self.start_posture: i64 = POSTURES.index(member.posture)
        lasting = FRESH if member.lasting == FRESH else member.lasting
        self.start_hp: i64 = self.max_hp if lasting.hp is None else lasting.hp
        self.start_fp: i64 = self.max_fp if lasting.fp is None else lasting.fp
        self.brings: bool = lasting is not FRESH
        """There may be something in `lasting`."""
        self.lasting: Lasting = lasting
        """What it starts with, for rules to read. A `Handover` changes it from run to run."""

        self.hex: i64 = 0
        self.column: i64 = 0
        self.row: i64 = 0
        self.hex_x: float = math.inf
        self.hex_y: float = math.inf
        """The field's own note of the hex that was last found for it, and of the point in it."""

        self.streams: Final = vec[Stream]([Stream(), Stream(), Stream(), Stream()])
        """Its own dice for attacks, defenses, damage and all else: see `Fight.dice`."""
        self.marks = vec[i64]()
        """Numbers that rules keep about it: see `Fight.claim_mark`."""
        self.weapon: Weapon = self.nothing
        self.held: Item | None = None
        self.holding: Fighter | None = None
        """The foe that it grapples."""
        self.maneuver: Maneuver = waiting
        """Its last maneuver, whose limits hold until its next turn."""
        self.target: Fighter = self
        """The foe that it last turned to; itself until it has chosen."""
        self.reset(waiting)

    def reset(self, waiting: Maneuver) -> None:
        """Put it back as the encounter begins, but for its marks and its dice."""
        self.copy_numbers(_FRESH)
        self.hp = self.start_hp
        self.fp = self.start_fp
        self.x = self.start.x
        self.y = self.start.y
        self.z = self.start_z
        self.face_x = self.start_face_x
        self.face_y = self.start_face_y
        self.posture = self.start_posture
        self.weapon = self.nothing
        self.held = None
        self.holding = None
        self.maneuver = waiting
        self.target = self
        for item in self.items:
            item.reset()

    @property
    def fighting(self) -> bool:
        return self.state == FIGHTING

    @property
    def awaited(self) -> bool:
        """It is to join a fight under way, and has not yet come."""
        return self.state == FLED and self.target is self and self.late

    def score(self, attribute: i64) -> i64:
        """Return an attribute named in `kinds`, before any modifier."""
        if attribute == HT:
            return self.ht
        if attribute == DX:
            return self.dx
        if attribute == ST:
            return self.st
        if attribute == IQ:
            return self.iq
        return self.will if attribute == WILL else self.per

    def seconds_to_ready(self, weapon: Weapon) -> i64:
        """Return the Ready maneuvers that stand between a weapon and its next use."""
        item = weapon.item
        seconds: i64 = item.reload if weapon.empty else 0
        if item.place == IN_HAND:
            if weapon.misheld:
                return 1
            return item.work if item.work > 0 and weapon.empty else seconds
        if item.work > 0:
            return seconds + item.work
        if item.place == DROPPED and self.posture == STANDING:
            return seconds + 2
        return seconds + 1

    def mark_fighter(self, mark: i64, other: Fighter | None) -> None:
        self.marks[mark] = 0 if other is None else other.index + 1

    def has_marked(self, mark: i64, other: Fighter) -> bool:
        return self.marks[mark] == other.index + 1

    def mark_length(self, mark: i64, yards: float) -> None:
        self.marks[mark] = i64(yards * PER_YARD)

    def marked_length(self, mark: i64) -> float:
        return float(self.marks[mark]) / PER_YARD

    def is_crippled(self, part: Part) -> bool:
        return part.index < 62 and (self.crippled >> part.index) & 1 == 1

    def cripple(self, part: Part) -> None:
        if part.index < 62:
            self.crippled |= 1 << part.index

    def part(self, kind: i64) -> Part | None:
        """Return its first location of a kind."""
        for part in self.parts:
            if part.kind == kind:
                return part
        return None


def parts_of(character: Character) -> list[Part]:
    locations = character.body.locations
    return [Part(index, location, character) for index, location in enumerate(locations)]
