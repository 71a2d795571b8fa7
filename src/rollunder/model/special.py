"""What an attack does beyond one roll of damage to one foe."""

import re
from dataclasses import dataclass, fields

from rollunder.model.damage import Damage
from rollunder.model.errors import InputError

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
_SYMPTOM = re.compile(r"(?:(st|dx|iq|ht) ?(-[1-9]\d?)|([a-z -]+)) at (1/3|1/2|2/3)")


def read_symptom(text: str) -> tuple[str, int, int, int]:
    """Read "nauseated at 2/3" or "ST-2 at 1/3" as what, its penalty, and the share of HP."""
    found = _SYMPTOM.fullmatch(text.strip().lower())
    what = (found[1] or found[3].replace(" ", "-")) if found else ""
    if found is None or (not found[1] and what not in CONDITIONS[1:]):
        raise InputError('write a symptom like "nauseated at 2/3" or "ST-2 at 1/3".')
    return what, int(found[2] or 0), int(found[4][0]), int(found[4][2])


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

    resist_with: str = "ht"
    """Or "will", against the affliction."""
    resist_per: int = 2
    """The penetrating damage for each -1 to resist a side effect."""
    halved: bool = False
    """A roll to resist halves the damage, and does not cancel it."""
    lasts: int = 0
    """Seconds that the affliction lasts; 0 if that goes by the margin of failure."""
    per_point: int = 0
    """Its seconds for each point of failure; 0 for a minute, or for stun until a roll ends it."""
    symptom: str = ""
    """What comes on once the follow-up, or else the damage, has done enough: see `read_symptom`."""
    binding: int = 0
    """The ST of the web or the body in which a hit leaves its victim."""
    drain: int = 0
    """The injury that it must do to heal its user by 1 HP."""

    def given(self) -> list[str]:
        """Return the names of the figures that are set."""
        return [each.name for each in fields(self) if getattr(self, each.name) != each.default]

    def words(self) -> list[str]:
        """Return a phrase for each figure that is set."""
        score = "Will" if self.resist_with == "will" else "HT"
        resist = f"{score}{self.resist:+d}" if self.resist else score
        per = f"{self.energy} " if self.energy > 1 else ""
        phrases = (
            (self.spell, f"missile spell at skill {self.spell}, damage per {per}energy"),
            (self.follow_up, f"follow-up {self.follow_up}"),
            (self.cycles > 1, f"{self.cycles} cycles, {self.interval} s apart"),
            (self.affliction, self.affliction.replace("-", " ")),
            (self.lasts, f"for {self.lasts} s"),
            (self.per_point, f"for {self.per_point} s a point of failure"),
            (self.resist is not None, f"{resist} to {'halve' if self.halved else 'resist'}"),
            (self.symptom, f"{self.symptom} of HP"),
            (self.binding, f"binds with ST {self.binding}"),
            (self.drain, f"heals its user 1 HP for each {self.drain}"),
            (self.area, f"{self.area} yd radius"),
            (self.cone, f"{self.cone} yd cone"),
            (self.uses, f"{self.uses} {'use' if self.uses == 1 else 'uses'}"),
            (self.recharge, f"{self.recharge} s recharge"),
            (self.fp, f"costs {self.fp} FP"),
        )
        return [phrase for given, phrase in phrases if given]


PLAIN = Special()
