"""The base class of every rule, and so the list of every hook."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from mypy_extensions import i64, mypyc_attr
from typing_extensions import override

from rollunder.engine.state.kinds import NONE
from rollunder.model.lasting import Lasting

if TYPE_CHECKING:
    from rollunder.engine.actions.action import Action
    from rollunder.engine.actions.options import Defense, Evasion, Maneuver, Option
    from rollunder.engine.field.doors import Doorway
    from rollunder.engine.field.path import Path
    from rollunder.engine.resolve.roll import Roll
    from rollunder.engine.resolve.strike import Strike
    from rollunder.engine.resolve.wound import Wound
    from rollunder.engine.state.fight import Fight
    from rollunder.engine.state.fighter import Fighter
    from rollunder.engine.state.part import Part
    from rollunder.engine.state.spot import Spot
    from rollunder.engine.state.weapon import Weapon
    from rollunder.model.character import Character


@mypyc_attr(allow_interpreted_subclasses=True)
class Rule:
    """Subclass this, describe the rule, and override the hooks that it needs.

    A fight makes its own instance, with no arguments. What `prepare` stores on it must not change
    afterwards: keep changing numbers in marks (`Fight.claim_mark`), which are reset and saved.
    Slots, modifiers and bars are asked freely, so they roll no dice and change only the roll or
    wound that they are handed. Hooks run in the order in which the packs list their rules.
    """

    id: ClassVar[str] = ""
    """The pack's name, a dot, and the rule's own."""
    formerly: ClassVar[tuple[str, ...]] = ()
    """Ids that it has had, which still name it in a list of rules."""
    summary: ClassVar[str] = ""
    source: ClassVar[str] = ""
    optional: ClassVar[bool] = False
    """It is on only when named, and not with its pack."""
    replaces: ClassVar[tuple[str, ...]] = ()
    """Ids that it switches off. It takes the place of the first in the order of hooks."""
    needs: ClassVar[tuple[str, ...]] = ()
    """Ids that it cannot work without. They come on with it."""
    traits: ClassVar[tuple[str, ...]] = ()
    """Traits that it models, which `sheet` therefore does not list as unsupported.

    "Name (*)" stands for every variety of one.
    """
    reads_skills: ClassVar[tuple[str, ...]] = ()
    """Combat skills and techniques that it acts on, which are otherwise reported as traits are."""
    specials: ClassVar[tuple[str, ...]] = ()
    """Special figures of an attack that it reads, so that results can warn when it is off."""
    tags: ClassVar[tuple[str, ...]] = ()
    """Attack tags that it adds to those of the base game."""
    settings: ClassVar[dict[str, tuple[int, int, int, str]]] = {}
    """Numbers that it takes from the encounter: name -> (default, least, most, meaning)."""
    reads: ClassVar[tuple[str, ...]] = ()
    """Keys of the encounter file that would do nothing without it, so that results can warn."""
    by_numbers: ClassVar[str] = ""
    """How it can make more fighters weaker than fewer, for `balance` to explain its curve."""
    phrases: ClassVar[dict[str, str]] = {}
    """Words for the events that it tells, with {actor}, {other}, {amount} and {what}."""

    idle: bool = False
    """Set in `prepare` when it cannot matter in this encounter. Then only its slots are asked."""

    # Before the first run.

    def adapt(self, character: Character) -> Character:
        """Return the sheet as this rule would have it."""
        return character

    def prepare(self, fight: Fight) -> None:
        """Work out what cannot change, and claim marks."""

    def concerns(self, fighter: Fighter) -> bool:
        """Return False to be left out of a fighter's own turns, Move and rolls, as if idle.

        That covers `turn_started`, `weapon_chosen`, `maneuver_chosen`, `turn_ended`,
        `bars_maneuver`, `orders`, `keeps_place`, and the move, step, check, attack, melee and
        ranged modifiers.
        """
        return True

    # Offers, and the bars that withdraw them.

    def offer(self, fight: Fight) -> list[Option]:
        return []

    def bars_weapon(self, fight: Fight, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        """Forbid a weapon to a fighter who is turned toward `foe`."""
        return False

    def bars_maneuver(self, fight: Fight, action: Action, maneuver: Maneuver) -> bool:
        return False

    def bars_part(self, fight: Fight, strike: Strike, part: Part) -> bool:
        """Forbid aiming at a location. A blow that may aim at none cannot be made."""
        return False

    def bars_defense(self, fight: Fight, strike: Strike, defense: Defense) -> bool:
        return False

    def bars_evasion(self, fight: Fight, strike: Strike, evasion: Evasion) -> bool:
        return False

    def hides(self, fight: Fight, viewer: Fighter, seen: Fighter) -> bool:
        """Keep a foe off a player's screen. Only the table asks."""
        return False

    def in_area(
        self, fight: Fight, fighter: Fighter, weapon: Weapon, aim: Spot, spot: Spot
    ) -> bool:
        """Show a spot as within the area of an attack that lands at `aim`. Only the table asks."""
        return False

    def describes(self, fight: Fight, fighter: Fighter) -> list[str]:
        """List what a fighter has running or in store, for its card. Only the table asks."""
        return []

    def outlasts(self, fight: Fight, fighter: Fighter, lasting: Lasting) -> Lasting:
        """Add what it has done to a fighter to what is taken on to the next fight."""
        return lasting

    # How a fight is won.

    def keeps_in(self, fight: Fight, side: i64) -> bool:
        """Say that a side with nobody in the fight is not yet beaten."""
        return False

    def has_won(self, fight: Fight, side: i64) -> bool:
        """Say that a side has met its goal. It is asked after every turn, and once it is over."""
        return False

    # Slots: exactly one rule answers each.

    def initiative(self, fighter: Fighter) -> float:
        """Return the value that orders turns, highest first. DX, then chance, breaks ties."""
        raise NotImplementedError

    def step(self, fighter: Fighter, move: i64) -> i64:
        """Return the yards of a step, given a present Move of at least 1."""
        raise NotImplementedError

    def range_penalty(self, yards: i64) -> i64:
        raise NotImplementedError

    def burst_bonus(self, weapon: Weapon, shots: i64) -> i64:
        """Return the bonus to hit for firing this many shots."""
        raise NotImplementedError

    def burst_hits(self, weapon: Weapon, shots: i64, margin: i64) -> i64:
        """Return the hits that a successful attack scores."""
        raise NotImplementedError

    def random_part(self, fight: Fight, victim: Fighter, attacker: Fighter) -> Part:
        """Roll a hit location. This slot alone rolls dice."""
        raise NotImplementedError

    def penetration(self, wound: Wound) -> None:
        """Set `wound.penetrating`, and `wound.dr` to the DR that counted."""
        raise NotImplementedError

    # Modifiers.

    def attack_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        """Modify any attack roll."""

    def melee_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        """Modify a melee attack roll."""

    def ranged_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        """Modify a ranged attack roll."""

    def sight_modifier(self, fight: Fight, seen: Fighter, roll: Roll) -> None:
        """Modify an attack or any other roll for which `roll.fighter` must see someone."""

    def defense_modifier(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        """Modify the roll for `strike.defense`."""

    def check_modifier(self, fight: Fight, roll: Roll) -> None:
        """Modify a roll that is neither an attack nor a defense."""

    def light_modifier(self, fight: Fight, seen: Fighter, light: i64) -> i64:
        """Return the light penalty where a fighter stands, given what it is so far."""
        return light

    def move_modifier(self, fight: Fight, fighter: Fighter, move: i64) -> i64:
        """Return a fighter's present Move, given what it is so far."""
        return move

    def step_modifier(self, fight: Fight, fighter: Fighter, move: i64, step: i64) -> i64:
        """Return a fighter's step, given its present Move and the step so far."""
        return step

    def fixed_roll(self, fight: Fight, roller: Fighter, purpose: str, count: i64) -> i64:
        """Return the total of some d6 in place of rolling them, or NONE. It may keep count."""
        return NONE

    def damage_modifier(self, fight: Fight, wound: Wound) -> None:
        """Change the dice, adds or scale before damage is rolled."""

    def armor_modifier(self, fight: Fight, wound: Wound) -> None:
        """Change `wound.dr` or `wound.divisor`."""

    def wounding_modifier(self, fight: Fight, wound: Wound) -> None:
        """Change `wound.multiplier` or `wound.limit`."""

    def wound_effects(self, fight: Fight, wound: Wound) -> None:
        """Say what the injury will do: crippling, shock, knockdown, knockback."""

    # What things are worth to a bot, on the scale of `engine/worth/`.

    def wound_worth(self, fight: Fight, wound: Wound, worth: float) -> float:
        """Add what a special attack's assessed wound carries with it to its worth so far."""
        return worth

    def attack_cost(self, fight: Fight, strike: Strike, guard: i64) -> float:
        """Return what an attack usually costs its maker. `guard` is the defense, or NONE."""
        return 0.0

    def weapon_worth(self, fight: Fight, fighter: Fighter, weapon: Weapon) -> float:
        """Return a factor on a special or bursting weapon's worth against the target just now."""
        return 1.0

    def foils(self, fight: Fight, fighter: Fighter, weapon: Weapon, foe: Fighter) -> bool:
        """Say that a weapon can do nothing at all to a foe just now, however well it is used."""
        return False

    def orders(self, fight: Fight, start: Action) -> Action | None:
        """Return a legal action that a side's plan or goal has a bot take now, if there is one."""
        return None

    def keeps_place(self, fight: Fight, fighter: Fighter) -> bool:
        """Have a bot strike, shoot or wait where it stands, and give no ground."""
        return False

    # Reactions, in the order of a fight.

    def lined_up(self, fight: Fight) -> None:
        """Set what fighters bring with them to each run. Roll nothing, and ask nothing."""

    def looking_round(self, fight: Fight) -> None:
        """React when fighters have been set down with no move: before the opening, or by the GM."""

    def entered(self, fight: Fight, fighter: Fighter) -> None:
        """React once a fighter has a weapon in hand: as the fight opens, or as it joins later."""

    def fight_started(self, fight: Fight) -> None:
        """React once turn order is set and weapons are in hand."""

    def round_started(self, fight: Fight) -> None:
        """React before each second. `fight.order` may be rearranged."""

    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        """React before a fighter chooses anything."""

    def target_changed(self, fight: Fight, fighter: Fighter) -> None:
        """React to a new `fighter.target`."""

    def weapon_chosen(self, fight: Fight, fighter: Fighter) -> None:
        """React between the choice of weapon and of maneuver: the time for free actions."""

    def maneuver_chosen(self, fight: Fight, fighter: Fighter) -> None:
        """React before `fighter.maneuver` is performed."""

    def move_planned(self, fight: Fight, path: Path) -> None:
        """Interrupt or shorten a move."""

    def moved(self, fight: Fight, path: Path) -> None:
        """React after a move."""

    def door_changed(self, fight: Fight, door: Doorway) -> None:
        """React when a door is opened, shut, locked or broken."""

    def attack_declared(self, fight: Fight, strike: Strike) -> None:
        """React before the attack roll, which `strike.cancelled` calls off."""

    def attack_rolled(self, fight: Fight, strike: Strike) -> None:
        """React to the attack roll, before any defense. `strike.hits` is 0 on a miss."""

    def defense_declared(self, fight: Fight, strike: Strike) -> None:
        """React once `strike.defense` is chosen, before its roll is worked out."""

    def defense_rolled(self, fight: Fight, strike: Strike, roll: Roll) -> None:
        """React to a defense roll, after it has lowered `strike.hits`."""

    def attack_landing(self, fight: Fight, strike: Strike) -> None:
        """React when hits got past the defense and have a location, before damage."""

    def roll_made(self, fight: Fight, roll: Roll) -> None:
        """React to any success roll before its result counts. It may change that result."""

    def roll_failed(self, fight: Fight, roll: Roll) -> None:
        """React to any failed success roll, before whatever called for it does."""

    def takes_wound(self, fight: Fight, wound: Wound) -> bool:
        """Deal with a wound in some other way than by loss of HP, and return True.

        One that returns False must log nothing.
        """
        return False

    def injured(self, fight: Fight, fighter: Fighter, amount: i64) -> None:
        """React to a loss of HP from any cause."""

    def wounded(self, fight: Fight, wound: Wound) -> None:
        """React to a wound, even one that did no injury. The victim may be out of the fight."""

    def condition_changed(self, fight: Fight, fighter: Fighter) -> None:
        """React when a fighter is stunned, changes posture or leaves the fight."""

    def attack_ended(self, fight: Fight, strike: Strike) -> None:
        """React after an attack, hit or miss."""

    def turn_ended(self, fight: Fight, fighter: Fighter) -> None:
        """React after the turn of a fighter who is still in the fight."""

    def round_ended(self, fight: Fight) -> None:
        """React after each second that leaves the fight undecided."""

    def fight_ended(self, fight: Fight) -> None:
        """React once the winner is known."""


@mypyc_attr(allow_interpreted_subclasses=True)
class TraitRule(Rule):
    """A rule that is idle unless some fighter has one of its `traits`."""

    @override
    def prepare(self, fight: Fight) -> None:
        self.levels = fight.trait_levels(self.traits[0])
        """Each fighter's level in the first trait, by index."""
        self.idle = not any(any(fight.trait_levels(name)) for name in self.traits)
