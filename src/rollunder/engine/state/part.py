"""A hit location, ready for the fight."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rollunder.engine.state.kinds import ARM, EYE, FACE, LEG, LIMB
from rollunder.model.body import LOCATION_KINDS, Location
from rollunder.model.character import Character
from rollunder.model.damage import DAMAGE_TYPES


@final
class Part:
    """One location of one sheet. Fighters with the same sheet share it."""

    def __init__(self, index: i64, location: Location, character: Character) -> None:
        layers = [layer for layer in character.armor if location.key in layer.covers]
        self.index = index
        self.location = location
        self.name: Final = location.name
        self.kind: i64 = LOCATION_KINDS.index(location.kind)
        self.acts_as: i64 = self.kind
        """The kind that it is wounded as: a skull with no brain in it is so much torso."""
        self.penalty: i64 = location.penalty
        self.cripples_at: i64 = 0
        """The least injury that cripples it, if a rule sets one in `prepare`; 0 for the usual."""
        self.slots: i64 = location.slots
        self.aimable = location.aimable
        self.left = location.side == "left"
        self.dr = vec[i64]([character.dr(location, name) for name in DAMAGE_TYPES])
        """By damage type."""
        self.rigid_dr = vec[i64](
            [
                location.dr + sum(layer.against(name) for layer in layers if not layer.flexible)
                for name in DAMAGE_TYPES
            ]
        )
        self.skin: i64 = sum(layer.dr for layer in layers if layer.tough_skin)
        """The DR that a scratch gets past."""
        self.patchy: bool = False
        """Its armor has gaps, so each hit rolls a `Wound.spot`. A rule sets this in `prepare`."""
        self.head: bool = FACE <= self.kind <= EYE
        self.limb: bool = self.kind >= ARM
        """An arm, a leg or anything else that can be crippled."""
        self.whole_limb: bool = self.kind in (ARM, LEG, LIMB)
        """A limb, and not a hand, foot or other extremity."""
