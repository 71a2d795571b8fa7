"""Turns a second on one core, as ratios in one run: `python dev.py bench`.

Each leg runs in a process of its own, the legs take turns, and the best round of each counts, so
that a busy machine slows them alike. Time is CPU time.
"""

import argparse
import json
import os
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ENCOUNTER = "last-stand"
ROUNDS = 5
SECONDS = 1.0

Leg = tuple[list[str], dict[str, str]]
"""A command, and what it adds to the environment."""


def every_pack() -> list[str]:
    from rollunder.packs.catalogue import all_packs  # noqa: PLC0415

    return [pack.name for pack in all_packs()]


def speed_leg(encounter: str, rules: list[str]) -> dict[str, float]:
    """Play batches of runs for about `SECONDS`, after as long a warm-up."""
    from rollunder import load_encounter  # noqa: PLC0415 - each leg picks its own build
    from rollunder.simulation.setup import stage, with_rules  # noqa: PLC0415
    from rollunder.simulation.tally import count_runs  # noqa: PLC0415

    fight = stage(with_rules(load_encounter(encounter), rules))
    played = 0
    for _ in ("warm-up", "measured"):
        runs = turns = 0
        began = time.process_time()
        while (seconds := time.process_time() - began) < SECONDS:
            size = 1 + runs // 10
            turns += count_runs([fight], 1, played, played + size)[0]["totals"][0][1]
            runs, played = runs + size, played + size
    return {"runs": runs, "turns": turns, "seconds": seconds}


def measure(command: list[str], **environment: str) -> dict[str, float]:
    done = subprocess.run(
        command, env={**os.environ, **environment}, capture_output=True, text=True, check=True
    )
    return json.loads(done.stdout)


def on_a_map(folder: Path, name: str, ground: str) -> str:
    """Write a bundled encounter with a map added, and return its path."""
    import rollunder  # noqa: PLC0415

    bundled = Path(rollunder.__file__).with_name("data") / "encounters" / f"{name}.toml"
    path = folder / bundled.name
    path.write_text(f"{bundled.read_text()}\n[map]\n{ground}\n")
    return str(path)


def casters_in_a_dungeon(folder: Path) -> str:
    sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
    from places import dungeon_text  # noqa: PLC0415

    return on_a_map(
        folder, "barrow", f'grid = """\n{dungeon_text(random.Random(1), 60, 60, 30)}\n"""'
    )


def best_rates(legs: dict[str, Leg]) -> dict[str, tuple[float, float]]:
    """Return each leg's turns and fights a second."""
    best = dict.fromkeys(legs, (0.0, 0.0))
    for _ in range(ROUNDS):
        for name, (command, environment) in legs.items():
            leg = measure(command, **environment)
            rates = (leg["turns"] / leg["seconds"], leg["runs"] / leg["seconds"])
            best[name] = max(best[name], rates)
    return best


def seconds_to_a_result(encounter: str) -> float:
    """Time the whole command that answers within 2 points, on one core."""
    words = ["simulate", encounter, "--within", "2", "--seed", "1", "--jobs", "1", "--json"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    measure([sys.executable, "-m", "rollunder", *words])
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    from rollunder.build import engine_kind  # noqa: PLC0415

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dungeon", help="an encounter with casters and a map, in place of ours")
    parser.add_argument(
        "--against", nargs="*", default=[], help="other builds, from `pip install --target`"
    )
    given = parser.parse_args()
    compiler = shutil.which(os.environ.get("CC", "cc"))
    if compiler is None or engine_kind() != "compiled":
        sys.exit("The benchmark needs a C compiler and the compiled build: python dev.py bench")
    leg = [sys.executable, __file__, "leg"]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        floor, source = str(folder / "floor"), str(Path(__file__).with_name("floor.c"))
        subprocess.run([compiler, "-O2", source, "-o", floor], check=True)
        dungeon = given.dungeon or casters_in_a_dungeon(folder)
        legs: dict[str, Leg] = {
            "bare C loop": ([floor], {}),
            "compiled": ([*leg, ENCOUNTER], {}),
            "all packs": ([*leg, ENCOUNTER, *every_pack()], {}),
            "open hexes": ([*leg, on_a_map(folder, ENCOUNTER, "open = true")], {}),
            "casters in a dungeon": ([*leg, dungeon], {}),
            "interpreted": ([*leg, ENCOUNTER], {"ROLLUNDER_INTERPRETED": "1"}),
        }
        for build in given.against:
            legs[Path(build).name] = ([*leg, ENCOUNTER], {"PYTHONPATH": build})
        best = best_rates(legs)
        seconds = seconds_to_a_result(dungeon)

    print(f"{'':<22}{'turns/s':>12}{'fights/s':>10}{'of C':>9}{'of compiled':>13}")
    for name, (turns, fights) in best.items():
        of_c = f"1/{best['bare C loop'][0] / turns:.0f}"
        share = turns / best["compiled"][0]
        print(f"{name:<22}{turns:>12,.0f}{fights:>10,.0f}{of_c:>9}{share:>13.3f}")
    runs = seconds * best["casters in a dungeon"][1]
    print(f"\nThe dungeon, within 2 points: {seconds:.1f} s, the time of {runs:,.0f} of its runs.")


if __name__ == "__main__":
    if sys.argv[1:2] == ["leg"]:
        print(json.dumps(speed_leg(sys.argv[2], sys.argv[3:])))
    else:
        main()
