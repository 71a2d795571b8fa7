"""The rating of one fighter or one trap."""

from dataclasses import dataclass, field, replace

from rollunder.engine.rules.ruleset import Ruleset
from rollunder.tools.bench import on_the_bench
from rollunder.tools.threat.abilities import with_abilities
from rollunder.tools.threat.attacks import rapid_strike_level
from rollunder.tools.threat.offense import offense
from rollunder.tools.threat.protection import protection
from rollunder.tools.threat.social import social
from rollunder.tools.threat.specials import with_specials
from rollunder.tools.threat.subjects import Subject, Trap
from rollunder.tools.threat.swarms import Swarm, as_swarm, swarm_figures
from rollunder.tools.threat.terms import Terms, total
from rollunder.tools.threat.traits import not_counted
from rollunder.tools.threat.traps import against_traps, trap_offense


@dataclass(frozen=True, kw_only=True)
class Rating:
    name: str
    kind: str
    """One of: fighter, swarm, trap, given (only a CER)."""
    count: int = 1
    offense: int | None = None
    protection: int | None = None
    cer: int
    social: int | None = None
    traps: int | None = None
    """PR against traps."""
    swarm: Swarm | None = None
    parts: dict[str, Terms] = field(default_factory=dict)
    not_counted: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class TrapRating(Rating):
    each: bool
    """Every delver must get past it, and not just one."""


def rate_fighter(subject: Subject, ruleset: Ruleset, ht_weight: int = 1) -> Rating:
    """Rate a sheet as the rules in force adapt it, so that anyone with hands has a punch."""
    if subject.cer is not None:
        return Rating(
            name=subject.character.name, kind="given", count=subject.count, cer=subject.cer
        )
    subject = replace(subject, character=on_the_bench(subject.character, ruleset)[1].character)
    subject = with_abilities(subject)
    if subject.swarm:
        subject = as_swarm(subject)
    attack, guard = offense(with_specials(subject)), protection(subject, ht_weight)
    talk, wary = social(subject), against_traps(subject.character)
    return Rating(
        name=subject.character.name,
        kind="swarm" if subject.swarm else "fighter",
        count=subject.count,
        offense=total(attack),
        protection=total(guard),
        cer=max(1, total(attack) + total(guard)),
        social=max(1, total(talk)),
        traps=total(guard) + total(wary),
        swarm=swarm_figures(subject) if subject.swarm else None,
        parts={"offense": attack, "protection": guard, "social": talk, "traps": wary},
        not_counted=[*_weak_flurries(subject), *not_counted(subject)],
    )


def _weak_flurries(subject: Subject) -> list[str]:
    return [
        f"{attack.label}: {extras.rapid_strikes} rapid strikes take its skill below 12"
        for attack in subject.character.attacks
        if (extras := subject.extras.get(attack.label))
        and extras.rapid_strikes
        and rapid_strike_level(attack, extras, subject.character) < 12
    ]


def rate_trap(trap: Trap) -> TrapRating:
    """Rate a hazard. It has no PR, so its CER is its OR."""
    terms = trap_offense(trap)
    rating = max(1, total(terms))
    parts = {"offense": terms}
    return TrapRating(
        name=trap.name, kind="trap", offense=rating, cer=rating, parts=parts, each=trap.each
    )
