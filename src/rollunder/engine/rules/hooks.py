"""A fight's rules, sorted once into a list for each hook. A rule that is off costs nothing."""

from typing import Any, Final, final

from librt.vecs import vec

from rollunder.engine.rules.rule import Rule

SLOTS: Final[tuple[Any, ...]] = (
    Rule.initiative,
    Rule.step,
    Rule.range_penalty,
    Rule.burst_bonus,
    Rule.burst_hits,
    Rule.random_part,
    Rule.penetration,
)


def overrides(rule: type[Rule], hook: Any) -> bool:
    """Say whether a rule has its own version of a method of `Rule`."""
    return getattr(rule, hook.__name__) is not hook


def in_order(rules: list[Rule]) -> vec[Rule]:
    """Return a `vec`, since compiled code checks the class of all that it takes from a list."""
    return vec[Rule](rules)


def _using(rules: list[Rule], hook: Any) -> vec[Rule]:
    return in_order([rule for rule in rules if overrides(type(rule), hook)])


def _filling(rules: list[Rule], slot: Any) -> Rule:
    return next(rule for rule in rules if overrides(type(rule), slot))


@final
class Hooks:
    """Each attribute is named for the method of `Rule` that its rules override."""

    def __init__(self, rules: list[Rule], left_out: tuple[Rule, ...] = ()) -> None:
        self.initiative: Final = _filling(rules, Rule.initiative)
        self.step: Final = _filling(rules, Rule.step)
        self.range_penalty: Final = _filling(rules, Rule.range_penalty)
        self.burst_bonus: Final = _filling(rules, Rule.burst_bonus)
        self.burst_hits: Final = _filling(rules, Rule.burst_hits)
        self.random_part = _filling(rules, Rule.random_part)
        self.penetration: Final = _filling(rules, Rule.penetration)

        rules = [rule for rule in rules if not rule.idle and rule not in left_out]
        self.bars_weapon = _using(rules, Rule.bars_weapon)
        self.bars_maneuver = _using(rules, Rule.bars_maneuver)
        self.bars_part = _using(rules, Rule.bars_part)
        self.bars_defense = _using(rules, Rule.bars_defense)
        self.bars_evasion = _using(rules, Rule.bars_evasion)
        self.attack_modifier = _using(rules, Rule.attack_modifier)
        self.melee_modifier = _using(rules, Rule.melee_modifier)
        self.ranged_modifier = _using(rules, Rule.ranged_modifier)
        self.sight_modifier = _using(rules, Rule.sight_modifier)
        self.defense_modifier = _using(rules, Rule.defense_modifier)
        self.check_modifier = _using(rules, Rule.check_modifier)
        self.light_modifier = _using(rules, Rule.light_modifier)
        self.move_modifier = _using(rules, Rule.move_modifier)
        self.step_modifier = _using(rules, Rule.step_modifier)
        self.fixed_roll = _using(rules, Rule.fixed_roll)
        self.damage_modifier = _using(rules, Rule.damage_modifier)
        self.armor_modifier = _using(rules, Rule.armor_modifier)
        self.wounding_modifier = _using(rules, Rule.wounding_modifier)
        self.wound_effects = _using(rules, Rule.wound_effects)
        self.outlasts = _using(rules, Rule.outlasts)
        self.keeps_in = _using(rules, Rule.keeps_in)
        self.has_won = _using(rules, Rule.has_won)
        self.wound_worth = _using(rules, Rule.wound_worth)
        self.attack_cost = _using(rules, Rule.attack_cost)
        self.weapon_worth = _using(rules, Rule.weapon_worth)
        self.foils = _using(rules, Rule.foils)
        self.lined_up = _using(rules, Rule.lined_up)
        self.entered = _using(rules, Rule.entered)
        self.fight_started = _using(rules, Rule.fight_started)
        self.round_started = _using(rules, Rule.round_started)
        self.turn_started = _using(rules, Rule.turn_started)
        self.target_changed = _using(rules, Rule.target_changed)
        self.weapon_chosen = _using(rules, Rule.weapon_chosen)
        self.maneuver_chosen = _using(rules, Rule.maneuver_chosen)
        self.move_planned = _using(rules, Rule.move_planned)
        self.moved = _using(rules, Rule.moved)
        self.looking_round = _using(rules, Rule.looking_round)
        self.orders = _using(rules, Rule.orders)
        self.keeps_place = _using(rules, Rule.keeps_place)
        self.door_changed = _using(rules, Rule.door_changed)
        self.attack_declared = _using(rules, Rule.attack_declared)
        self.attack_rolled = _using(rules, Rule.attack_rolled)
        self.defense_declared = _using(rules, Rule.defense_declared)
        self.defense_rolled = _using(rules, Rule.defense_rolled)
        self.attack_landing = _using(rules, Rule.attack_landing)
        self.roll_made = _using(rules, Rule.roll_made)
        self.roll_failed = _using(rules, Rule.roll_failed)
        self.takes_wound = _using(rules, Rule.takes_wound)
        self.injured = _using(rules, Rule.injured)
        self.wounded = _using(rules, Rule.wounded)
        self.condition_changed = _using(rules, Rule.condition_changed)
        self.attack_ended = _using(rules, Rule.attack_ended)
        self.turn_ended = _using(rules, Rule.turn_ended)
        self.round_ended = _using(rules, Rule.round_ended)
        self.fight_ended = _using(rules, Rule.fight_ended)
