"""What one blow does to a fresh fighter, by the engine's own wound rules."""

from dataclasses import dataclass, field, replace

from rollunder.engine.actions import turns
from rollunder.engine.resolve import events, injury
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.omissions import ignored
from rollunder.engine.rules.ruleset import Ruleset
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.part import Part
from rollunder.engine.state.weapon import bare
from rollunder.model.attack import Attack
from rollunder.model.character import Character
from rollunder.model.damage import Blow
from rollunder.model.documents import INLINE
from rollunder.model.errors import InputError, did_you_mean
from rollunder.model.names import key
from rollunder.model.special import Special
from rollunder.packs.core.close_combat.collisions import fall_wound
from rollunder.packs.core.harm.wounds import knockdown_roll
from rollunder.packs.core.powers.explosions import Explosions, fragment_of
from rollunder.packs.core.powers.innate import Dose, FollowUp
from rollunder.packs.core.powers.linked import Linked, linked_wound
from rollunder.tools.bench import on_the_bench
from rollunder.tools.hit.aftermath import Aftermath, aftermath


@dataclass(frozen=True)
class Hit:
    """`wounds` has each roll of damage, and the figures after it are for all of them together."""

    first: events.Event = field(metadata=INLINE)
    wounds: list[events.Event]
    penetrating: int
    injury: int
    major_wound: bool
    name: str
    hp: int
    max_hp: int
    fatigue: int
    shock: int
    crippled: bool
    crippled_location: str | None
    destroyed: bool
    knockback: int
    knockdown_modifier: int | None
    """None when no roll is due."""
    mortal: bool
    falters: bool
    aftermath: Aftermath = field(metadata=INLINE)
    ignored: dict[str, list[str]]


def find_part(fighter: Fighter, name: str, field: str) -> Part:
    wanted = key(name)
    for spelling in (wanted, wanted.removesuffix("s"), "foot" if wanted == "feet" else wanted):
        for part in fighter.parts:
            if spelling in (key(part.name), key(part.location.key)):
                return part
    known = [each for part in fighter.parts for each in (part.location.key, part.name)]
    raise InputError(f'{field}: {fighter.name} has no "{name}". {did_you_mean(name, known)}')


def _land(fight: Fight, wound: Wound) -> list[Wound]:
    """Assess a rolled wound, and roll and assess all else that comes with it."""
    injury.roll_spot(fight, wound)
    injury.assess(fight, wound)
    victim, weapon, wounds = wound.victim, wound.weapon, [wound]
    for each in weapon.linked if fight.ruleset.has(Linked.id) else ():
        wounds += _land(fight, injury.roll_dice(fight, linked_wound(wound, each)))
    dose = Dose(weapon)
    if weapon.special.follow_up and fight.ruleset.has(FollowUp.id) and dose.delivered(wound):
        second = injury.roll_damage(fight, dose.after(wound))
        second.note("follow-up")
        for carried in _land(fight, second):
            carried.knockback = 0
            wounds.append(carried)
    damage = weapon.attack.damage
    if damage and damage.fragments and not wound.internal and fight.ruleset.has(Explosions.id):
        part = fight.hooks.random_part.random_part(fight, victim, victim)
        shard = injury.roll_damage(fight, Wound(victim, part, fragment_of(damage), None))
        shard.note("a fragment")
        wounds += _land(fight, shard)
        shard.knockback = 0
    return wounds


def assess_hit(
    character: Character, ruleset: Ruleset, harm: Blow | float, location: str, seed: int
) -> Hit:
    """Land a blow, or a fall of so many yards. Any dice are rolled from `seed`."""
    fight, fighter = on_the_bench(character, ruleset)
    part = find_part(fighter, location, "--location")
    sheets = [fighter.character]
    if isinstance(harm, Blow):
        attack = Attack(str(harm), 0, harm.damage, special=Special(harm.follow_up))
        first = Wound(fighter, part, bare(replace(attack, name="the blow")), None)
        sheets.append(Character("The blow", attacks=(attack,)))
    else:
        first = fall_wound(fighter, part, harm)
    fight.listening = True
    turns.begin(fight, seed, 0)
    wounds = _land(fight, injury.roll_damage(fight, first))
    knockdowns = [knockdown_roll(fight, each) for each in wounds if each.knockdown]
    crippled = [each for each in wounds if each.crippling]
    lost = sum(each.injury for each in wounds)
    most_shock = 8 if any(each.double_shock for each in wounds) else 4
    return Hit(
        first=events.of_wound(first),
        wounds=[events.of_wound(each) for each in wounds],
        penetrating=sum(each.penetrating for each in wounds),
        injury=lost,
        major_wound=any(each.major for each in wounds),
        name=fighter.name,
        hp=fighter.max_hp - lost,
        max_hp=fighter.max_hp,
        fatigue=sum(each.fatigue for each in wounds),
        shock=-min(max(most_shock, first.shock), sum(each.shock for each in wounds)),
        crippled=bool(crippled),
        crippled_location=crippled[0].part.name if crippled else None,
        destroyed=any(each.destroying for each in crippled[:1]),
        knockback=sum(each.knockback for each in wounds) if isinstance(harm, Blow) else 0,
        knockdown_modifier=min((each.level - each.base for each in knockdowns), default=None),
        mortal=fighter.mortal,
        falters=fighter.feels_wounds,
        aftermath=aftermath(fight, wounds, seed),
        ignored=ignored(sheets, ruleset),
    )
