"""What a map costs, as ratios in one run: `python dev.py bench maps`.

The legs take turns, and the best round of each counts. Time is CPU time. The big dungeon's first
result is timed in a process of its own, from reading the file to the end of the first run.
"""

import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from rollunder import load_encounter
from rollunder.plugins import Fight
from rollunder.simulation.setup import stage
from rollunder.simulation.tally import count_runs

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from places import dungeon_text

ROUNDS = 5
SECONDS = 0.5
OPEN = "[map]\nopen = true"
PARTIES = {
    "heroes": (["knight", "veteran", "archer", "berserker"], ["orc"] * 8),
    "zombies": (
        ["detective-avery", "farmer-john", "thug-vincent", "melee-raider"],
        ["slow-zombie"] * 8,
    ),
}


def dungeon() -> str:
    return f'[map]\ngrid = """\n{dungeon_text(random.Random(1), 100, 100, 90)}\n"""'


def written(folder: str, name: str, ground: str, sides: tuple[list[str], list[str]]) -> Path:
    lines = [
        f'[[sides]]\nname = "Side {n}"\nmembers = {json.dumps(s)}' for n, s in enumerate(sides)
    ]
    path = Path(folder, f"{name}.toml")
    path.write_text("\n".join(["distance = 15", ground, *lines]))
    return path


def rates(fight: Fight, first: int) -> tuple[float, float, int]:
    """Return the seconds for a turn and for a fight, and the next run."""
    runs = turns = 0
    began = time.process_time()
    while (seconds := time.process_time() - began) < SECONDS:
        size = 1 + runs // 10
        turns += count_runs([fight], 1, first + runs, first + runs + size)[0]["totals"][0][1]
        runs += size
    return seconds / turns, seconds / runs, first + runs


def best_rates(paths: dict[str, Path]) -> dict[str, tuple[float, float]]:
    fights = {name: stage(load_encounter(path)) for name, path in paths.items()}
    best, done = dict.fromkeys(paths, (1e9, 1e9)), dict.fromkeys(paths, 0)
    for _ in range(ROUNDS):
        for name, fight in fights.items():
            turn, whole, done[name] = rates(fight, done[name])
            best[name] = min(best[name], (turn, whole))
    return best


def first_result(path: str) -> None:
    began = time.process_time()
    fight = stage(load_encounter(path))
    count_runs([fight], 1, 0, 1)
    seconds = time.process_time() - began
    count_runs([fight], 1, 1, 2000)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(json.dumps([seconds, megabytes]))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for party, sides in PARTIES.items():
            grounds = {"plane": "", "open hexes": OPEN, "dungeon": dungeon()}
            paths = {name: written(folder, name, each, sides) for name, each in grounds.items()}
            best = best_rates(paths)
            for name in ("open hexes", "dungeon"):
                print(f"{party}, {name}: {best[name][0] / best['plane'][0]:.2f} turns on the plane")
            command = [sys.executable, __file__, str(paths["dungeon"])]
            seconds, megabytes = json.loads(subprocess.check_output(command))
            fights = seconds / best["dungeon"][1]
            print(f"{party}, first result: {fights:,.0f} of its fights; peak {megabytes:.0f} MB")
        for name, ground in (("plane", ""), ("open hexes", OPEN)):
            hosts = {n: (["veteran"] * (n // 2), ["orc"] * (n // 2)) for n in (40, 400)}
            best = best_rates(
                {str(n): written(folder, str(n), ground, s) for n, s in hosts.items()}
            )
            print(f"a turn among 400, {name}: {best['400'][0] / best['40'][0]:.2f} among 40")


if __name__ == "__main__":
    if sys.argv[1:]:
        first_result(sys.argv[1])
    else:
        main()
