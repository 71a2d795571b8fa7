"""Random encounters: a mix of rules, fighters and ground for each seed."""

import json
import random
from functools import cache

from rollunder.engine.actions import turns
from rollunder.engine.state import snapshot
from rollunder.engine.state.kinds import FIGHTING
from rollunder.importers.fighters import bundled_fighters, load_fighter
from rollunder.importers.toml.abilities import bundled_rows
from rollunder.model.encounter import POSTURES, Cover, Encounter, Light, Side
from rollunder.model.errors import InputError
from rollunder.packs.catalogue import all_packs
from rollunder.simulation.setup import stage
from story import member, sheet

GRENADE = {"name": "Grenade", "level": 12, "damage": "4d cr ex [2d]", "range": 30, "shots": "T(1)"}
RIFLE = {"name": "Rifle", "level": 15, "damage": "7d pi", "range": "900/4000", "acc": 5, "hands": 2}
DAGGER = {"name": "Dagger", "level": 16, "damage": "thr imp", "reach": "C", "tags": ["off-hand"]}
MAUL = {
    "name": "Maul",
    "level": 13,
    "damage": "sw+4 cr",
    "reach": "1,2",
    "st": "13‡",
    "parry": "0U",
}


def monsters():
    """Fighters who between them have every special attack, and every trait with a state."""
    innate = {"level": 14, "hands": 0, "range": 15}
    breath = {**innate, "name": "Breath", "damage": "3d burn", "cone": 5, "recharge": 3, "fp": 1}
    fangs = {"name": "Fangs", "level": 14, "damage": "1d+1 imp", "follow_up": "1d tox"}
    gas = {**innate, "name": "Gas", "affliction": "coughing", "area": 2, "uses": 2}
    gaze = {**innate, "name": "Gaze", "affliction": "paralysis", "resist": -1}
    bolt = {**innate, "name": "Bolt", "damage": "1d-1 burn", "spell": 15, "affliction": "stun"}
    unbidden = [{"when": "aura", "area": 2}, {"when": "hit"}, {"when": "struck"}, {"when": "seen"}]
    undying = ["Supernatural Durability (Fire)", "Vulnerability (Crushing x2)"]
    return [
        sheet("Drake", st=25, sm=3, dr=3, traits=["Flight (Winged)"], attacks=[breath, fangs]),
        sheet(
            "Viper", traits=["Fragile (Explosive)"], attacks=[fangs | {"cycles": 3, "resist": 0}]
        ),
        sheet("Wisp", traits=["Flight", "Fragile (Flammable)"], attacks=[gas, gaze]),
        sheet("Mage", fp=15, traits=["Magery 3", "One Eye"], attacks=[bolt]),
        sheet("Archmage", fp=40, spells=dict.fromkeys(bundled_rows("spell"), 16), gear=["paut"]),
        sheet(
            "Horror", abilities=[e | {"name": e["when"], "damage": "1d-2 tox"} for e in unbidden]
        ),
        sheet("Troll", st=18, traits=["Regeneration (Very Fast)", "Berserk (6)", "Unkillable"]),
        sheet("Revenant", st=14, traits=[*undying, "Fragile (Brittle, Combustible)"]),
    ]


@cache
def cast():
    """The bundled fighters, and some of our own who have what those lack."""
    own = [
        sheet(
            "Knight",
            st=13,
            dx=13,
            traits=["Combat Reflexes", "Weapon Master", "Fit"],
            skills={"Broadsword": 19, "Shield": 15, "Tactics": 13, "Wrestling": 15},
            weapons=["broadsword", "medium shield"],
            armor=["mail"],
            weight=190,
        ),
        sheet("Duelist", dx=14, skills={"Rapier": 18}, weapons=["rapier"], attacks=[DAGGER]),
        sheet("Archer", st=12, skills={"Bow": 15, "Fast-Draw (Arrow)": 13}, weapons=["longbow"]),
        sheet("Soldier", dr=5, attacks=[{**RIFLE, "rof": 10, "shots": "20(3)", "rcl": 3}, GRENADE]),
        sheet(
            "Sniper", traits=["Night Vision 2"], attacks=[{**RIFLE, "scope": 2, "shots": "5(3i)"}]
        ),
        sheet("Ogre", st=19, sm=1, traits=["Extra Attack", "High Pain Threshold"], attacks=[MAUL]),
        sheet("Giant", st=50, sm=4, dr=2, move=9, attacks=[MAUL]),
        sheet("Pixie", st=3, dx=14, sm=-5, skills={"Knife": 15}, weapons=["large knife"]),
        sheet("Ooze", st=12, move=1, traits=["Injury Tolerance (Diffuse)"], dodge=False),
        sheet("Brawler", skills={"Karate": 15, "Two-Handed Sword": 11}, weapons=["shovel"]),
        sheet("Raider", wear=["tlingit-warrior", "gapek", "shield-curtain"], weapons=["spear"]),
        sheet("Rider", wear=["conquistador-cavalry", "otlachimalli"], weapons=["short bow"]),
        *monsters(),
    ]
    return [*own, *map(load_fighter, bundled_fighters())]


def random_rules(chooser):
    """Some whole packs, some single rules on, and some off. The mix may well not load."""
    packs = all_packs()
    ids = [rule.id for pack in packs for rule in pack.rules]
    share = chooser.choice([0.2, 0.5, 1.0])
    return (
        *(pack.name for pack in packs if not pack.always_on and chooser.random() < share),
        *chooser.sample(ids, chooser.randint(0, 10)),
        *(f"-{name}" for name in chooser.sample(ids, chooser.randint(0, 5))),
    )


def random_side(chooser, index, distance):
    members = []
    for _ in range(chooser.randint(1, 3)):
        character = chooser.choice(cast())
        for _ in range(chooser.choice([1, 1, 1, 4])):
            members.append(
                member(
                    character,
                    name=f"{character.name} {index}.{len(members)}",
                    at=(
                        index % 2 * distance + chooser.uniform(-1, 1),
                        len(members) + 9.0 * (index // 2),
                    ),
                    posture=chooser.choice(POSTURES) if chooser.random() < 0.1 else "standing",
                    elevation=chooser.choice([0.0] * 12 + [1.0, 4.0]),
                    tactic=chooser.choice(["", "", "", "mindless", "aggressive"]),
                )
            )
    return Side(
        f"Side {index}",
        tuple(members),
        surprised=chooser.random() < 0.1,
        fright=chooser.choice([None] * 8 + [-3]),
        approach=chooser.choice([""] * 8 + ["sneak", "ambush"]),
    )


def random_encounter(seed):
    chooser = random.Random(seed)
    distance = chooser.choice([1.0, 3.0, 8.0, 25.0])
    sides = tuple(
        random_side(chooser, index, distance) for index in range(chooser.choice([2, 2, 3]))
    )
    walls = [Cover("wall", (x, 1.0), 3.0, 5, chooser.random() < 0.5) for x in (1.0, distance - 1)]
    return Encounter(
        f"Mix {seed}",
        sides,
        rules=random_rules(chooser),
        light=chooser.choice([0, 0, -3, -6]),
        weather=chooser.choice([0, 0, -2]),
        cover=tuple(walls) if chooser.random() < 0.4 else (),
        lights=(Light("torch", -3, carried_by=sides[0].members[0].name),) * chooser.randint(0, 1),
        source=f"mix {seed}",
    )


def staged(seed):
    """Return the first encounter from a seed whose rules load, and so its fight."""
    for attempt in range(100):
        try:
            return stage(random_encounter(seed * 100 + attempt))
        except InputError as error:
            assert "Rule" in str(error) or "No rule is left" in str(error)  # noqa: PT017
    raise AssertionError("no mix of rules loaded")


def check_invariants(fight):
    for side, standing in enumerate(fight.standing):
        assert standing == sum(f.state == FIGHTING for f in fight.fighters if f.side == side)
    for fighter in fight.fighters:
        assert fighter.holders == sum(other.holding is fighter for other in fight.fighters)
        assert all(0 <= item.loaded <= item.capacity and item.spare >= 0 for item in fighter.items)
        assert abs(fighter.x) + abs(fighter.y) < 1e7


def end_state(fight):
    return json.loads(json.dumps(snapshot.save(fight)))


def end_states(count):
    """Return how a run of each of some mixes ends, to the last digit of every position."""
    states = []
    for seed in range(count):
        fight = staged(5000 + seed)
        turns.play(fight, seed, 0)
        states.append(end_state(fight))
    return states
