"""What a huge body does to those in its way, without trying."""

from mypy_extensions import i64
from typing_extensions import override

from rollunder.engine.actions.action import Action
from rollunder.engine.actions.options import SPECIAL, Maneuver, Option
from rollunder.engine.field import movement
from rollunder.engine.field.heading import Heading
from rollunder.engine.field.path import Path
from rollunder.engine.resolve import attack, purposes
from rollunder.engine.resolve.strike import Strike
from rollunder.engine.rules.rule import Rule
from rollunder.engine.state.fight import Fight
from rollunder.engine.state.fighter import Fighter
from rollunder.engine.state.kinds import FIGHTING, LYING, STANDING
from rollunder.engine.state.weapon import HitEffect, bare
from rollunder.engine.worth.appraisal import Appraisal
from rollunder.engine.worth.scale import UNWISE, to_win
from rollunder.model.attack import Attack
from rollunder.packs.core.close_combat.collisions import can_spare, slam_worth, usual_bruise
from rollunder.packs.core.close_combat.evading import Evading
from rollunder.packs.core.close_combat.knockback import knock_back, knockback_yards
from rollunder.packs.size.evading import underfoot
from rollunder.packs.size.frame import TINY, frames_of, spread
from rollunder.packs.size.slams import BULK, EvasiveAction
from rollunder.packs.size.trample import crushing, trample_weapon


class IncidentalTrample(Rule):
    id = "size.incidental-trample"
    summary = "One whom a moving hulk knocks down must dodge, or be trampled for half its ST."
    source = "Combat Writ Large, p. 6"
    needs = ("size.trampling",)

    @override
    def prepare(self, fight: Fight) -> None:
        self.weapons = [trample_weapon(each.character, "Overrun", True) for each in fight.profiles]

    def overrun(self, fight: Fight, monster: Fighter, victim: Fighter) -> None:
        if monster.fighting and victim.fighting and victim.posture == LYING:
            attack.resolve(fight, crushing(fight, monster, self.weapons[monster.profile], victim))


class _Stampede(Maneuver):
    def __init__(self, fight: Fight) -> None:
        super().__init__("move-run-them-down", "Move (run them down)", SPECIAL)
        self.evading = None if fight.find(EvasiveAction) is None else fight.find(Evading)

    def _run(self, fight: Fight, fighter: Fighter) -> Path:
        move = float(movement.move_allowance(fight, fighter))
        path = fight.field.toward(fighter, fighter.target, move)
        path.chosen = True
        return path

    @override
    def allowed(self, fight: Fight, action: Action) -> bool:
        fighter = action.fighter
        target = action.target
        if fighter.sm - target.sm < TINY or target.z != fighter.z:
            return False
        return fight.field.yards(fighter, target) < movement.move_allowance(fight, fighter)

    @override
    def worth(self, view: Appraisal, action: Action) -> float:
        """Each foe on its feet who is unlikely to slip by is a slam, which hurts the runner too."""
        fight, fighter = view.fight, view.fighter
        if (
            fighter.sm - view.foe.sm < TINY
            or fighter.posture != STANDING
            or view.yards >= view.move
        ):
            return UNWISE
        total = bruises = 0.0
        for _, foe in underfoot(fight, self._run(fight, fighter), fighter.sm - TINY):
            evading = self.evading
            lead = 0 if evading is None else fighter.dx - evading.roll(fight, foe, fighter).level
            if foe.posture != LYING:
                bruises += usual_bruise(fighter, foe.max_hp, view.move)
                total += (1.0 if evading is None else to_win(lead)) * slam_worth(
                    view, foe, view.move
                )
        return total if total > 0.0 and can_spare(fighter, bruises) else UNWISE

    @override
    def perform(self, fight: Fight, action: Action) -> None:
        movement.follow(fight, self._run(fight, action.fighter))


class Steamroller(Rule):
    id = "size.steamroller"
    summary = (
        "Passing over a foe 3 SM smaller is a free slam with no roll to hit: by choice on legs "
        "or wings, and always without."
    )
    source = "Combat Writ Large, p. 6"
    needs = ("core.slam", "size.stepping-over")

    @override
    def prepare(self, fight: Fight) -> None:
        self.frames = frames_of(fight)
        self.trample = fight.find(IncidentalTrample)
        self.least: i64 = min(int(each.sm) for each in fight.profiles)
        self.idle = spread(fight) < TINY

    @override
    def offer(self, fight: Fight) -> list[Option]:
        return [_Stampede(fight)]

    @override
    def moved(self, fight: Fight, path: Path) -> None:
        monster = path.fighter
        if not path.chosen or monster.sm - TINY < self.least:
            return
        slams = [weapon for weapon in monster.weapons if weapon.tagged("slam")]
        frame = self.frames[monster.profile]
        grounded = frame.legless and not frame.flies
        for yards, foe in underfoot(fight, path, monster.sm - TINY) if slams else []:
            if not (monster.fighting and foe.fighting) or monster.stunned:
                continue
            # A step taken to bring a weapon to bear has no speed behind it.
            if grounded or fight.confirm(
                monster, f"Slam {foe.name} in passing?", path.distance > 2.0
            ):
                upright = monster.posture != LYING
                path.put(yards)
                strike = crushing(fight, monster, slams[0], foe)
                strike.area = False
                attack.resolve(fight, strike)
                if monster.state != FIGHTING or (upright and monster.posture == LYING):
                    return
                run_over = strike.hits > 0 and fight.field.runs_over(path, foe) < path.distance
                if run_over and self.trample is not None:
                    self.trample.overrun(fight, monster, foe)
                path.put(path.distance)


class _Swept(HitEffect):
    @override
    def land(self, fight: Fight, strike: Strike) -> None:
        monster, victim = strike.attacker, strike.target
        dice, adds = monster.character.thrust
        force = max(0, fight.dice(monster, purposes.DAMAGE, dice, adds))
        fight.tell("swept", monster, force, other=victim)
        knock_back(fight, victim, monster, knockback_yards(victim, force))


class TurningSweep(Rule):
    id = "size.turning-sweep"
    summary = (
        "A long body that turns through a foe 3 SM smaller shoves it, for thrust as knockback."
    )
    source = "Combat Writ Large, p. 6"
    needs = ("size.footprint",)
    phrases = {"swept": "{actor}'s body sweeps into {other} with a force of {amount}."}

    @override
    def prepare(self, fight: Fight) -> None:
        self.heading = Heading(fight)
        self.trample = fight.find(IncidentalTrample)
        tags = frozenset({"shove", BULK})
        self.flank = bare(Attack("its turning body", 0, None, hands=0, reach=(0, 0), tags=tags))
        self.flank.effect = _Swept()
        self.idle = spread(fight) < TINY

    @override
    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        self.heading.keep(fighter)

    @override
    def maneuver_chosen(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.half_length <= fighter.half_width or self.heading.cosine(fighter) > 0.999:
            return
        for foe in fight.foes[fighter.side]:
            small = foe.fighting and fighter.sm - foe.sm >= TINY and foe.z == fighter.z
            if (
                small
                and fighter.fighting
                and foe is not fighter.target
                and self.heading.sweeps(fighter, foe)
            ):
                strike = crushing(fight, fighter, self.flank, foe)
                attack.resolve(fight, strike)
                if (
                    strike.hits > 0
                    and self.trample is not None
                    and self.heading.sweeps(fighter, foe)
                ):
                    self.trample.overrun(fight, fighter, foe)
