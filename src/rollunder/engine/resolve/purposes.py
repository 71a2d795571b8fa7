"""What a roll is for. These are the purposes that more than one file speaks of.

A purpose is a string, which the log shows and a saved turn keeps, so a pack may use any. One that
is a single rule's own is named in its file, as `_FOR_` something.
"""

from typing import Final

FAST_DRAW: Final = "Fast-Draw"
ARMOR_COVERAGE: Final = "armor coverage"
ATTACK: Final = "attack"
BALANCE: Final = "balance"
BREAKING_FREE: Final = "breaking free"
CHECK: Final = "check"
"""One that somebody at the table has called for."""
CONCENTRATION: Final = "concentration"
CONSCIOUSNESS: Final = "consciousness"
DAMAGE: Final = "damage"
DEFENSE: Final = "defense"
FEINT: Final = "feint"
FRIGHT: Final = "fright"
HIT_LOCATION: Final = "hit location"
HOLDING_ON: Final = "holding on"
INTIMIDATION: Final = "intimidation"
KNOCKDOWN: Final = "knockdown"
RECOVERY_FROM_STUN: Final = "recovery from stun"
RESISTING: Final = "resisting"
RESISTING_AN_AFFLICTION: Final = "resisting an affliction"
RESISTING_POISON: Final = "resisting poison"
SEEING_THROUGH_A_FEINT: Final = "seeing through a feint"
SELF_CONTROL: Final = "self-control"
SURVIVAL: Final = "survival"
TAKEDOWN: Final = "takedown"
WAKING: Final = "waking"
