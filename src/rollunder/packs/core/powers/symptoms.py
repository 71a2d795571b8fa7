"""What comes on once an attack has done enough harm."""

from typing import Final, final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.resolve import purposes
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import ATTRIBUTES, DX, IQ, ST, UNCONSCIOUS
from rollunder.engine.state.sight import Dazzled
from rollunder.model.damage import DAMAGE_TYPES, Damage, shifted, swing, thrust
from rollunder.model.special import read_symptom
from rollunder.packs.core.powers.afflictions import penalty_of

_NAMES: Final = [each.lower() for each in ATTRIBUTES]


@final
class _Symptom:
    """One attack's. It counts the injury from that attack's follow-up, or else from its damage."""

    def __init__(self, fight: Fight, name: str, damage: Damage, text: str, number: int) -> None:
        what, amount, above, below = read_symptom(text)
        self.name = name
        self.type: i64 = DAMAGE_TYPES.index(damage.type)
        self.what = what
        self.label = f"{what.upper()}{amount}" if amount else what.replace("-", " ")
        self.attribute: i64 = _NAMES.index(what) if amount else -1
        self.amount: i64 = amount
        self.above: i64 = above
        self.below: i64 = below
        self.taken = fight.claim_mark(name=f"taken {number}")

    def shows(self, fighter: Fighter) -> bool:
        lost = min(fighter.marks[self.taken], fighter.max_hp - fighter.hp)
        return lost * self.below > fighter.max_hp * self.above

    def on_roll(self, roll: Roll) -> i64:
        if self.amount != 0:
            deft = roll.purpose != purposes.DEFENSE and roll.attribute == self.attribute
            return self.amount if deft else 0
        if roll.purpose == purposes.DEFENSE:
            return -1 if self.what == "nauseated" else 0
        return -penalty_of(self.what, roll.fighter) if roll.attribute in (DX, IQ) else 0


class Symptoms(Rule):
    id = "core.symptoms"
    summary = (
        "Once an attack has taken more than a share of HP, its symptom comes on with no roll: a "
        "condition, or a penalty to an attribute."
    )
    source = "B109"
    specials = ("symptom",)
    phrases = {"symptom": "The harm tells on {actor}: {what}."}

    @override
    def prepare(self, fight: Fight) -> None:
        found: list[tuple[str, Damage | None, str]] = []
        for sheet in [each.character for each in fight.profiles]:
            for attack in sheet.attacks:
                special = attack.special
                found.append((attack.name, special.follow_up or attack.damage, special.symptom))
            found += [(each.name, each.damage, each.symptom) for each in sheet.abilities]
        self.symptoms: list[_Symptom] = []
        for name, damage, text in dict.fromkeys([each for each in found if each[2]]):
            if damage is not None:
                self.symptoms.append(_Symptom(fight, name, damage, text, len(self.symptoms) + 1))
        self.idle = not self.symptoms
        if any(each.what == "blindness" for each in self.symptoms):
            self.dazzled = Dazzled(fight, "blinding symptom")

    @override
    def wounded(self, fight: Fight, wound: Wound) -> None:
        victim = wound.victim
        for each in self.symptoms:
            if wound.type == each.type and wound.weapon.item.name == each.name:
                before = each.shows(victim)
                victim.marks[each.taken] += wound.injury
                if victim.fighting and each.shows(victim):
                    self._come_on(fight, victim, each, before)

    def _come_on(self, fight: Fight, victim: Fighter, symptom: _Symptom, already: bool) -> None:
        if not already:
            fight.tell("symptom", victim, what=symptom.label)
        if symptom.what == "blindness":
            self.dazzled.strike(fight, victim, 0)
        elif symptom.amount == 0 and penalty_of(symptom.what, victim) == 0:
            status.put_out(fight, victim, UNCONSCIOUS)

    def _modify(self, roll: Roll) -> None:
        for each in self.symptoms:
            if each.shows(roll.fighter):
                roll.add(each.on_roll(roll), each.label)

    @override
    def attack_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        self._modify(roll)

    @override
    def defense_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        self._modify(roll)

    @override
    def check_modifier(self, fight: Fight, roll: Roll) -> None:
        self._modify(roll)

    @override
    def damage_modifier(self, fight: Fight, wound: Wound) -> None:
        strike, weapon = wound.strike, wound.weapon
        for each in self.symptoms:
            if strike and weapon.based and each.attribute == ST and each.shows(strike.attacker):
                st, roll = int(strike.attacker.st), (int(wound.dice), int(wound.adds))
                table = swing if weapon.swung else thrust
                wound.dice, wound.adds = shifted(roll, table, st, max(1, st + int(each.amount)))
                wound.note(each.label)
