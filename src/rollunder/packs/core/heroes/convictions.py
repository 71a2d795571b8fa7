"""What a fighter is sworn to do, and what it will not do."""

import re
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import (
    ABILITY,
    AIM,
    ALL_OUT,
    ATTACK,
    CHARGE,
    FLEE,
    FOE,
    SPECIAL,
    TAKEDOWN,
    Maneuver,
)
from rollunder.engine.resolve import purposes
from rollunder.engine.resolve.roll import Roll
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.resolve.wound import Wound
from rollunder.engine.rules.rule import Rule, TraitRule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import CRUSHING, NECK, VITALS
from rollunder.engine.state.marks import FLAG
from rollunder.engine.state.part import Part
from rollunder.engine.state.weapon import Weapon
from rollunder.model.character import Character
from rollunder.model.figures import BEAST_IQ
from rollunder.packs.core.abilities.power import is_a
from rollunder.packs.core.hitting.stature import is_horizontal

_PURPOSE: Final = "Higher Purpose"
_HUNT: Final = re.compile(r"\b(?:slay|kill|destroy|hunt|banish)\w* (?:all |the )?([a-z]{3,})")
_WARD: Final = re.compile(r"guard|defend|protect|invade|intrud|fight|battle|^$")
_HOSTILE: Final = (ATTACK, ALL_OUT, CHARGE, TAKEDOWN, SPECIAL, ABILITY)

_RELUCTANT: Final = "Pacifism (Reluctant Killer)"
_INNOCENTS: Final = "Pacifism (Cannot Harm Innocents)"
_NO_KILLING: Final = "Pacifism (Cannot Kill)"
_SELF_DEFENSE: Final = "Pacifism (Self-Defense Only)"
_NONVIOLENCE: Final = "Pacifism (Total Nonviolence)"


def _purposes(sheet: Character) -> list[tuple[str, int]]:
    plain = sheet.trait(_PURPOSE)
    named = [(words.lower(), level) for words, level in sheet.varieties(_PURPOSE)]
    return [*named, ("", plain)] if plain else named


def _is_quarry(purpose: str, foe: Fighter) -> bool:
    hunted = _HUNT.search(purpose)
    if hunted is None:
        return False
    kind, sheet = hunted[1].removesuffix("s"), foe.character
    if kind in ("undead", "spirit", "animal") and is_a(sheet, kind):
        return True
    names = [foe.name, sheet.name, *[re.split(r"[(:]", each.name)[0] for each in sheet.traits]]
    return any(re.search(rf"\b{kind}s?\b", name.lower()) for name in names)


class HigherPurpose(Rule):
    id = "core.higher-purpose"
    summary = (
        "Higher Purpose adds its level to rolls and damage: against the kind of foe that it names, "
        "or against all in a fight that serves it."
    )
    source = "B59; our ruling"
    traits = (_PURPOSE, "Higher Purpose (*)")

    @override
    def prepare(self, fight: Fight) -> None:
        self.sworn = [_purposes(each.character) for each in fight.profiles]
        self.idle = not any(self.sworn)
        if self.idle:
            return
        self.levels = vec[i64]([max([0] + [level for _, level in own]) for own in self.sworn])
        self.serves = [any(_WARD.search(words) for words, _ in own) for own in self.sworn]
        """By profile: any fight is taken to serve it, unless the GM says otherwise."""
        self.overruled = fight.claim_mark(name="overruled", kind=FLAG)
        self.quarry = [
            vec[i64](
                [self._against(one, e) for e in (fight.fighters if self.concerns(one) else [])]
            )
            for one in fight.fighters
        ]

    def _against(self, fighter: Fighter, other: Fighter) -> int:
        own = self.sworn[fighter.profile] if other.side != fighter.side else []
        return max([0] + [level for words, level in own if _is_quarry(words, other)])

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return len(self.sworn[fighter.profile]) > 0

    def _bonus(self, fighter: Fighter, foe: Fighter) -> i64:
        if not self.concerns(fighter):
            return 0
        if self.serves[fighter.profile] != (fighter.marks[self.overruled] > 0):
            return self.levels[fighter.profile]
        return self.quarry[fighter.index][foe.index]

    @override
    def entered(self, fight: Fight, fighter: Fighter) -> None:
        if self.concerns(fighter) and not any(list(self.quarry[fighter.index])):
            usual = self.serves[fighter.profile]
            question = f"Does this fight serve {fighter.name}'s Higher Purpose?"
            if fight.ask_gm(fighter, question, usual) != usual:
                fighter.marks[self.overruled] = 1

    @override
    def attack_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        roll.add(self._bonus(strike.attacker, strike.target), _PURPOSE)

    @override
    def defense_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        roll.add(self._bonus(strike.target, strike.attacker), _PURPOSE)

    @override
    def check_modifier(self, fight: Fight, roll: Roll) -> None:
        if roll.purpose != purposes.FAST_DRAW:
            roll.add(self._bonus(roll.fighter, roll.fighter.target), _PURPOSE)

    @override
    def damage_modifier(self, fight: Fight, wound: Wound) -> None:
        strike = wound.strike
        if strike is not None and wound.weapon is strike.weapon and wound.victim is strike.target:
            wound.adds += self._bonus(strike.attacker, strike.target)


def _is_deadly(weapon: Weapon) -> bool:
    return weapon.harms and weapon.wounds and not (weapon.unarmed and weapon.type == CRUSHING)


def _is_a_person(sheet: Character) -> bool:
    return sheet.iq > BEAST_IQ and is_a(sheet, "living") and not is_horizontal(sheet)


class Pacifism(TraitRule):
    id = "core.pacifism"
    summary = (
        "Pacifism: a Reluctant Killer is -4 with deadly force on a person, and cannot Aim. The "
        "other kinds spare the fleeing, spare the dying, wait to be attacked, or never attack."
    )
    source = "B148; our ruling"
    traits = (_RELUCTANT, _INNOCENTS, _NO_KILLING, _SELF_DEFENSE, _NONVIOLENCE)

    @override
    def prepare(self, fight: Fight) -> None:
        super().prepare(fight)
        if self.idle:
            return
        self.innocents = fight.trait_levels(_INNOCENTS)
        self.no_killing = fight.trait_levels(_NO_KILLING)
        self.self_defense = fight.trait_levels(_SELF_DEFENSE)
        self.nonviolence = fight.trait_levels(_NONVIOLENCE)
        self.people = [_is_a_person(each.character) for each in fight.profiles]
        self.provoked = fight.claim_mark(name="provoked", kind=FLAG)
        """On a side: one of it has been attacked or hurt."""

    @override
    def concerns(self, fighter: Fighter) -> bool:
        return any(fighter.character.trait(name) for name in self.traits)

    @override
    def attack_declared(self, fight: Fight, strike: Strike) -> None:
        fight.side_marks(strike.target.side)[self.provoked] = 1

    @override
    def injured(self, fight: Fight, fighter: Fighter, amount: i64) -> None:
        fight.side_marks(fighter.side)[self.provoked] = 1

    def _refuses(self, fight: Fight, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        index = fighter.index
        if self.nonviolence[index] > 0:
            return True
        if fight.unplayed:
            return False
        fleeing = foe.maneuver.role == FLEE
        if self.self_defense[index] > 0:
            return fleeing or fight.side_marks(fighter.side)[self.provoked] == 0
        if not self.people[foe.profile] or not _is_deadly(weapon):
            return False
        return (fleeing and self.innocents[index] > 0) or (
            foe.hp <= 0 and self.no_killing[index] > 0
        )

    def _flinches(self, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        return self.levels[fighter.index] > 0 and self.people[foe.profile] and _is_deadly(weapon)

    @override
    def bars_maneuver(self, fight: Fight, action: Action, maneuver: Maneuver) -> bool:
        fighter, weapon, foe = action.fighter, action.weapon, action.target
        if maneuver.role == AIM:
            return self._flinches(fighter, weapon, foe)
        hostile = maneuver.role in _HOSTILE and maneuver.subject == FOE
        return hostile and self._refuses(fight, fighter, weapon, foe)

    @override
    def bars_part(self, fight: Fight, strike: Strike, part: Part) -> bool:
        attacker, weapon, foe = strike.attacker, strike.weapon, strike.target
        if self._refuses(fight, attacker, weapon, foe):
            return True
        mortal = part.head or part.kind in (NECK, VITALS)
        spares = self.no_killing[attacker.index] > 0 and self.people[foe.profile]
        return spares and mortal and _is_deadly(weapon)

    @override
    def attack_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        if self._flinches(strike.attacker, strike.weapon, strike.target):
            roll.add(-4, "Reluctant Killer")
