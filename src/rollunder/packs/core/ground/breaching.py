"""Breaking a door down."""

from typing import Final

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import Option
from rollunder.engine.field.doors import BROKEN_DOWN, Doorway
from rollunder.engine.resolve import injury, purposes
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state import status
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import FATIGUE, TOXIC
from rollunder.engine.state.weapon import Weapon
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import UNWISE
from rollunder.packs.core.bodies.tolerance import to_the_homogenous
from rollunder.packs.core.ground.doors import AtADoor
from rollunder.packs.core.ground.footwork import HexRule
from rollunder.packs.core.maneuvers.ready import UnreadyWeapons
from rollunder.packs.core.protection.armor import divided

_FORCED_ENTRY: Final = "Forced Entry"
_SAFE_YARDS: Final = 6
"""A bot lowers its guard to a door only with no foe in sight so near."""


def _injury(door: Doorway, weapon: Weapon, total: i64) -> i64:
    through = injury.floor(float(total) * weapon.times) - divided(door.dr, weapon.divisor)
    if through <= 0:
        return 0
    return max(1, injury.floor(float(through) * to_the_homogenous(weapon.type)))


class Ram(Rule):
    """A rule that lends weight to a blow at a door."""

    def adds(self, fight: Fight, fighter: Fighter) -> i64:
        raise NotImplementedError


class _Batter(AtADoor):
    def __init__(self, rule: "Breaching", key: str, label: str, all_out: bool) -> None:
        super().__init__(key, label, rule.field)
        self.rule = rule
        rules = rule.field.fight.rules
        self.rams = [each for each in rules if isinstance(each, Ram) and not each.idle]
        self.defends = self.evades = not all_out

    def _adds(self, fighter: Fighter, weapon: Weapon) -> i64:
        adds = weapon.adds + weapon.dice * self.rule.per_die[fighter.profile]
        for ram in self.rams:
            adds += ram.adds(self.field.fight, fighter)
        return adds if self.defends else adds + max(2, weapon.dice)

    def _most(self, fighter: Fighter, door: Doorway, weapon: Weapon) -> i64:
        return _injury(door, weapon, 6 * weapon.dice + self._adds(fighter, weapon))

    def _tools(self, fighter: Fighter) -> list[Weapon]:
        return [
            each
            for each in fighter.weapons
            if each.ready
            and each.harms
            and each.wounds
            and not (each.ranged or each.rationed or each.tagged("slam"))
            and each.type not in (TOXIC, FATIGUE)
        ]

    @override
    def suits_door(self, fight: Fight, fighter: Fighter, door: Doorway) -> bool:
        free = fighter.holders == 0 and fighter.holding is None
        return door.is_shut and free and len(self._tools(fighter)) > 0

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        fighter, door = view.fighter, action.subject
        if not isinstance(door, Doorway):
            return UNWISE
        if not self.defends and view.manner.caution > 0.0:
            foe = view.fight.nearest_foe(fighter)
            if self.field.is_clear(fighter, foe) and self.field.yards(fighter, foe) <= _SAFE_YARDS:
                return UNWISE
        most = max([int(self._most(fighter, door, each)) for each in self._tools(fighter)])
        return 0.5 * float(most) / float(most + door.max_hp) if most > 0 else UNWISE

    @override
    def act(self, fight: Fight, fighter: Fighter, door: Doorway) -> None:
        tools = self._tools(fighter)
        if not tools:
            return
        rates = [float(self._most(fighter, door, each)) / (1.0 + each.lag) for each in tools]
        labels = [each.label for each in tools]
        weapon = tools[fight.pick(fighter, "With what?", labels, rates.index(max(rates)))]
        total = fight.dice(fighter, purposes.DAMAGE, weapon.dice, self._adds(fighter, weapon))
        fighter.attacked = True
        lost = _injury(door, weapon, total)
        if fight.listening:
            blow = f"{door.name} with {weapon.label}: {max(0, total)} against DR {door.dr}"
            fight.tell("batters" if lost > 0 else "batters-in-vain", fighter, lost, blow)
        harm_door(fight, fighter, door, lost)
        heavy = fight.find(UnreadyWeapons)
        if heavy is not None:
            heavy.swung(fight, fighter, weapon)


def harm_door(fight: Fight, fighter: Fighter, door: Doorway, lost: i64) -> None:
    """Take HP from a door, which gives way when it has none."""
    if lost > 0:
        door.add_damage(lost)
        fight.quiet_seconds = 0
    if door.damage >= door.max_hp:
        fight.tell("breaks-door", fighter, what=door.name)
        status.set_door(fight, door, BROKEN_DOWN)


class Breaching(HexRule):
    id = "core.breaking-doors"
    summary = (
        "A blow at a shut door cannot miss. The door is Homogenous, and gives way at 0 HP. "
        "Forced Entry adds 1 a die at DX+1, and 2 at DX+2."
    )
    source = "B196, B483, B558; the sure hit and the 0 HP are our ruling"
    reads_skills = (_FORCED_ENTRY,)
    phrases = {
        "batters": "{actor} strikes {what}. It loses {amount} HP.",
        "batters-in-vain": "{actor} strikes {what}. It holds.",
        "breaks-door": "{what} gives way.",
    }

    @override
    def lay_out(self, fight: Fight) -> None:
        self.idle = not self.field.doors
        self.per_die: list[i64] = [
            max(0, min(2, each.character.skill(_FORCED_ENTRY) - each.dx)) for each in fight.profiles
        ]

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [
            _Batter(self, "attack-a-door", "Attack (a door)", False),
            _Batter(self, "all-out-attack-a-door", "All-Out Attack (Strong, at a door)", True),
        ]
