"""A spell, a power or an item: how it is used, on whom, how it is resisted, and what it does."""

from dataclasses import dataclass

from rollunder.model import special
from rollunder.model.damage import Damage

KINDS = ("power", "spell", "item", "skill")
TRIGGERS = ("turn", "defense", "aura", "seen", "struck", "hit")
SUBJECTS = ("foe", "friend", "self")
FALLOFFS = ("none", "yard", "table")
DELIVERIES = ("touch", "jet")
THREATS = ("all", "melee", "missiles", "energy")
"""What a defense can stop."""
BEINGS = ("living", "undead", "spirit", "animal", "thinking")
CONDITIONS = (
    *special.CONDITIONS,
    *("mental-stun", "spasm", "knockdown", "panic", "silence", "petrified", "death"),
)
MODIFIERS = (
    "attack", "defense", "dodge", "to-be-hit", "to-be-shot", "damage", "dr", "move",
    "st", "dx", "iq", "ht", "will", "rolls", "fright", "magic-resistance",
)  # fmt: skip
WARDS = ("missiles", "fire", "cold", "lightning", "poison", "shock", "sight")
CURES = (
    "stun", "sleep", "unconsciousness", "paralysis", "petrified", "spasm", "blindness", "poison",
    "bleeding", "spells",
)  # fmt: skip
TALENTS = ("Magery", "Ritual Magery", "Power Investiture")
MOST_ABILITIES = 1000
MOST_LEVELS = 20


@dataclass(frozen=True)
class Ability:
    """docs/abilities.md explains each field. Costs and outcomes are for one level."""

    name: str
    kind: str = "power"

    # How it is used.
    when: str = "turn"
    level: int = 0
    """The skill that its user rolls against; 0 if there is no roll."""
    attribute: str = "iq"
    """The attribute behind that skill."""
    time: int = 1
    cost: int = 0
    full_cost: bool = False
    """High skill does not lower a spell's cost."""
    upkeep: str = ""
    """To keep it up for as long again: "half", "same" or a number; empty if it cannot be."""
    levels: int = 1
    uses: int = 0
    recharge: int = 0
    again: int = 0
    """The modifier for each time that its user has already used it on the same subject."""
    before: tuple[tuple[str, int], ...] = ()
    """On whom it is running as the fight begins ("" for its user), and at what level."""

    # On whom.
    on: str = "foe"
    range: int = 1
    falloff: str = "none"
    area: int = 0
    """Yards of radius. With more levels than one, each level adds this much and nothing else."""
    cone: int = 0
    selective: bool = False
    stays: bool = False
    """Its area remains while it lasts, and acts on each who starts a turn in it."""
    delivery: str = ""
    to_hit: int = 0
    """The skill of that delivery."""
    affects: str = ""
    gaze: bool = False
    resist: str = ""
    resist_modifier: int = 0
    lasts: int = 0
    """Seconds; 0 for the whole fight."""
    shake_off: bool = False
    """Its subject can spend a turn to end it."""

    # What it does.
    damage: Damage | None = None
    ignores_dr: bool = False
    drains: bool = False
    symptom: str = ""
    heal: tuple[int, int] | None = None
    restore: tuple[int, int] | None = None
    """Dice and adds of HP, and of FP."""
    condition: str = ""
    fright: int | None = None
    modifiers: tuple[tuple[str, int], ...] = ()
    wards: tuple[str, ...] = ()
    cures: tuple[str, ...] = ()
    light: int | None = None
    dark: int | None = None
    """The light penalty that its area has at worst, and at best."""
    coats: Damage | None = None
    hits: int = 0
    """Further damage on the subject's weapon, and the hits that it is good for; 0 for any."""
    extra_turn: bool = False
    tires: int = 0
    """FP that its subject loses as it ends."""
    stops: str = ""
    stores: bool = False
    """Its `uses` are energy for spells."""
    peaceful: bool = False
    """It cannot bear on a fight, so no result warns that it has no outcome."""

    @property
    def harms(self) -> bool:
        """It can help to put a foe down."""
        return self.damage is not None or bool(self.condition) or self.fright is not None

    @property
    def acts(self) -> bool:
        """It has an outcome. One that has none is rolled and paid for, and the GM does the rest."""
        helps = self.heal or self.restore or self.cures or self.stops or self.stores
        lasts = self.modifiers or self.wards or self.coats or self.extra_turn
        lit = self.light is not None or self.dark is not None
        return bool(self.harms or helps or lasts or lit)

    @property
    def is_spell(self) -> bool:
        return self.kind == "spell"
