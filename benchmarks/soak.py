"""Random mixes of rules, fighters and ground: `python dev.py bench soak`.

soak.py [FIGHTS [FOLDER...]] plays a million fights unless told otherwise. The sheets in each FOLDER
join the cast. Every other mix is on a map: a random one, or half of the time one from a FOLDER. It
names the seed of each mix that breaks an invariant, crashes or hangs.
"""

import faulthandler
import sys
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from rollunder import InputError, load_fighter
from rollunder.engine.actions import turns
from rollunder.engine.actions.stalemate import LONGEST_FIGHT
from rollunder.importers.maps.reader import read_map
from rollunder.importers.maps.schema import MapTable
from rollunder.importers.place import Place
from rollunder.model.maps import Map
from rollunder.plugins import Fight, Fighter, Rule, Strike
from rollunder.simulation.setup import stage

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from mixes import cast, check_invariants, random_encounter
from places import MapReferee, on_a_map, play_checked

RUNS = 500
"""Of each mix. Each is checked as it ends."""
REFEREED = 20
"""The first runs are checked at every step too, which takes several times as long."""
MAPS: list[Map] = []
HANG_SECONDS = 600


class Referee(Rule):
    id = "soak.referee"

    def turn_started(self, fight: Fight, fighter: Fighter) -> None:
        assert fighter.fighting, f"{fighter.name} takes a turn while out of the fight"

    def attack_rolled(self, fight: Fight, strike: Strike) -> None:
        assert strike.weapon.item.loaded >= 0, f"{strike.attacker.name} fires what it has not got"

    def attack_declared(self, fight: Fight, strike: Strike) -> None:
        assert strike.attacker.fighting, f"{strike.attacker.name} attacks while out of the fight"


def enlist(sheets: list[Path], maps: list[Path]) -> None:
    cast().extend(map(load_fighter, sheets))
    for path in maps:
        MAPS.append(
            read_map(MapTable(file=path.name), Place(path.name, "", path.parent), (), None).map
        )


def play_mix(seed: int) -> Counter[str]:
    faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
    seen: Counter[str] = Counter()
    try:
        encounter = on_a_map(seed, MAPS) if seed % 2 else random_encounter(seed)
        fight = stage(encounter, [Referee, MapReferee])
    except InputError:
        return Counter({"mixes refused at load": 1})
    for run in range(RUNS):
        if run == REFEREED:
            fight.sort_hooks((Referee.id, MapReferee.id))
        try:
            (play_checked if seed % 2 and run < REFEREED else turns.play)(fight, seed, run)
            check_invariants(fight)
        except Exception:  # noqa: BLE001 - finding them is the job
            print(f"Mix {seed}, run {run}:\n{traceback.format_exc(limit=-3)}", flush=True)
            return seen + Counter(failures=1)
        seen.update(fights=1, turns=fight.turns, stalemates=int(fight.sides_left > 1))
        seen.update({"on maps": seed % 2, "checked at every step": int(run < REFEREED)})
        if fight.second >= LONGEST_FIGHT:
            # The other runs of such a mix would take an hour of game time each, too.
            return seen + Counter({"mixes that only the clock ends": 1})
    return seen + Counter({"mixes played": 1})


def main() -> int:
    words = sys.argv[1:]
    wanted = int(words[0]) if words else 1_000_000
    files = [path for folder in words[1:] for path in sorted(Path(folder).rglob("*"))]
    sheets = [path for path in files if path.suffix == ".gcs"]
    maps = [path for path in files if path.suffix in (".json", ".dd2vtt", ".uvtt")]
    seen: Counter[str] = Counter(failures=0)
    began, seed = time.monotonic(), 0
    with ProcessPoolExecutor(initializer=enlist, initargs=(sheets, maps)) as pool:
        while seen["fights"] < wanted:
            for found in pool.map(play_mix, range(seed, seed + 200)):
                seen.update(found)
            seed += 200
            print(f"{seen['fights']:,} fights", file=sys.stderr)
    print(f"{len(sheets)} sheets and {len(maps)} maps; {time.monotonic() - began:.0f} s")
    for name, count in seen.items():
        print(f"{name:<32}{count:>14,}")
    return int(seen["failures"] > 0)


if __name__ == "__main__":
    sys.exit(main())
