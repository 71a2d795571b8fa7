"""What an attack does beyond one roll of damage to one foe."""

from dataclasses import dataclass, fields

from rollunder.model.damage import Damage

INCAPACITATING = (
    "agony", "choking", "daze", "ecstasy", "hallucinating", "paralysis", "retching", "seizure",
    "sleep", "unconsciousness", "coma", "heart-attack",
)  # fmt: skip
IRRITATING = (
    "coughing", "drunk", "euphoria", "nauseated", "tipsy",
    "moderate-pain", "severe-pain", "terrible-pain",
)  # fmt: skip
CONDITIONS = ("stun", "blindness", *IRRITATING, *INCAPACITATING)
"""What an affliction can inflict (B35, B428)."""


@dataclass(frozen=True)
class Special:
    """The figures of a special attack. Each is nothing by default."""

    follow_up: Damage | None = None
    """Damage that the blow carries in, such as venom."""
    cycles: int = 1
    """Times that the follow-up, or else the attack's own damage, is dealt in all."""
    interval: int = 1
    """Seconds between cycles."""
    affliction: str = ""
    """One of `CONDITIONS`. On an attack that also does damage, it is a side effect."""
    resist: int | None = None
    """The modifier to HT to resist the affliction, or else the follow-up, or else the damage."""
    area: int = 0
    """Yards of radius; 1 is the target's own hex."""
    cone: int = 0
    """Yards of width at the greatest range."""
    uses: int = 0
    """Times that it can be used in a fight; 0 for any number."""
    recharge: int = 0
    """Seconds that must pass between uses."""
    fp: int = 0
    """FP that each use costs."""
    spell: int = 0
    """The skill with which a missile spell is cast. Its damage is then for one level."""
    energy: int = 1
    """What each level of that missile costs."""

    def given(self) -> list[str]:
        """Return the names of the figures that are set."""
        return [each.name for each in fields(self) if getattr(self, each.name) != each.default]

    def words(self) -> list[str]:
        """Return a phrase for each figure that is set."""
        resist = f"HT{self.resist:+d}" if self.resist else "HT"
        per = f"{self.energy} " if self.energy > 1 else ""
        phrases = (
            (self.spell, f"missile spell at skill {self.spell}, damage per {per}energy"),
            (self.follow_up, f"follow-up {self.follow_up}"),
            (self.cycles > 1, f"{self.cycles} cycles, {self.interval} s apart"),
            (self.affliction, self.affliction.replace("-", " ")),
            (self.resist is not None, f"{resist} to resist"),
            (self.area, f"{self.area} yd radius"),
            (self.cone, f"{self.cone} yd cone"),
            (self.uses, f"{self.uses} {'use' if self.uses == 1 else 'uses'}"),
            (self.recharge, f"{self.recharge} s recharge"),
            (self.fp, f"costs {self.fp} FP"),
        )
        return [phrase for given, phrase in phrases if given]


PLAIN = Special()
