"""The calculators for rolls and contests."""

# ruff: noqa: PLC0415 - every command's start imports this

import re
from typing import TYPE_CHECKING, Annotated

from rollunder.model.errors import InputError, within
from rollunder.tools.calculator import Finder, Reply
from rollunder.tools.inputs import (
    LIGHT_BOX,
    LIGHT_HELP,
    WEATHER_BOX,
    WEATHER_HELP,
    Box,
    Choices,
    Input,
    Rules,
    listed,
    switch,
)

if TYPE_CHECKING:
    from rollunder.tools.checks.rolls import Roller


def _who(label: str, fighter: str = "", skill: str = "", *, folded: bool = False) -> Box:
    parts = (
        Box("Fighter", fighter, "Just a level", shelf="fighters", name="fighter"),
        Box("Skill, or a level", skill, shelf="skills", name="skill", typed=True),
    )
    return Box(label, folded=folded, parts=parts, joint=":")


def _scores(name: str) -> Choices:
    return tuple((str(score), f"Anyone of {name} {score}") for score in range(6, 21))


_WHO = "A level, or FIGHTER:SKILL such as farmer-john:Observation."
_LEVEL = re.compile(r"[+-]?[0-9]{1,9}")
Who = Annotated[
    str, Input(_WHO, "WHO", _who("Who rolls", "farmer-john", "Observation"), positional=True)
]
Against = Annotated[str, Input(_WHO, "AGAINST", _who("Against", "", "12"), positional=True)]
Difficulty = Annotated[
    str,
    Input(
        "trivial, easy, favorable, average, unfavorable or hard.",
        box=Box("Difficulty", shelf="difficulties"),
    ),
]
Modifier = Annotated[int, Input("Any other bonus or penalty.", "N", "Modifier")]
Helper = Annotated[
    str | None,
    Input(f"Who makes a complementary roll first. {_WHO}", "WHO", _who("Helped by", folded=True)),
]
Light = Annotated[str | None, Input(LIGHT_HELP, "NAME|N", LIGHT_BOX)]
Weather = Annotated[str | None, Input(WEATHER_HELP, "NAME|N", WEATHER_BOX)]


def _roller(find: Finder, text: str) -> "Roller":
    from rollunder.tools.checks.rolls import Roller, using

    if _LEVEL.fullmatch(text.strip()):
        return Roller("", "Level", int(text))
    fighter, _, skill = text.rpartition(":")
    if not fighter or not skill.strip() or skill.startswith(("\\", "/")):
        raise InputError(f'"{text}" does not say what to roll against. Give a{_WHO[1:]}')
    return using(find.fighter(fighter), skill)


def _seeing(find: Finder, text: str, light: str | None, weather: str | None) -> "Roller":
    """Return a roller whose task depends on sight, if there is any light or weather."""
    from rollunder.model.character import Character
    from rollunder.tools.checks.sight import in_poor_light
    from rollunder.tools.conditions import read_conditions

    roller = _roller(find, text)
    if not (light or weather):
        return roller
    eyes = find.fighter(text.rpartition(":")[0]) if roller.name else Character("someone")
    return in_poor_light(roller, eyes, read_conditions(light, weather))


def _modified(roller: "Roller", difficulty: str, modifier: int) -> "Roller":
    from rollunder.importers.place import Place, look_up
    from rollunder.importers.toml.surroundings import DIFFICULTY

    word = difficulty.strip().lower().replace("favour", "favor")
    with Place("--difficulty").blamed():
        value = look_up(word, DIFFICULTY, "difficulty")
    return roller.plus(word, value).plus("modifier", within("--modifier", modifier, -100, 100))


def _resolve(find: Finder, roller: "Roller", against: str | None, helper: str | None) -> Reply:
    from rollunder.tools.checks import rolls, wording

    aid = None if helper is None else _roller(find, helper)
    result = (
        rolls.task(roller, aid)
        if against is None
        else rolls.contest(roller, _roller(find, against), aid)
    )
    return Reply(result, wording.attempt(result))


def task(
    find: Finder,
    who: Who,
    difficulty: Difficulty = "average",
    modifier: Modifier = 0,
    helper: Helper = None,
    light: Light = None,
    weather: Weather = None,
) -> Reply:
    """One success roll, with its difficulty and any help."""
    roller = _modified(_seeing(find, who, light, weather), difficulty, modifier)
    return _resolve(find, roller, None, helper)


def contest(
    find: Finder,
    who: Who,
    against: Against,
    difficulty: Difficulty = "average",
    modifier: Modifier = 0,
    helper: Helper = None,
    light: Light = None,
    weather: Weather = None,
) -> Reply:
    """A Quick Contest. Modifiers, light, weather and help go to the first."""
    roller = _modified(_seeing(find, who, light, weather), difficulty, modifier)
    return _resolve(find, roller, against, helper)


def feint(
    find: Finder,
    who: Who,
    against: Against,
    modifier: Modifier = 0,
) -> Reply:
    """A feint against the foe's melee skill or DX, and the penalty that it gives."""
    from rollunder.tools.checks import rolls, wording

    result = rolls.feint(_modified(_roller(find, who), "average", modifier), _roller(find, against))
    return Reply(result, wording.feint(result))


def stealth(
    find: Finder,
    party: Annotated[
        list[str],
        Input(
            "All who sneak.",
            "FIGHTER...",
            Box("The party", "farmer-john", "Add one", shelf="fighters"),
            positional=True,
        ),
    ],
    against: Annotated[
        str | None, Input(f"The lookout. {_WHO}", "WHO", _who("The lookout"))
    ] = None,
    difficulty: Difficulty = "average",
    modifier: Modifier = 0,
    helper: Helper = None,
) -> Reply:
    """A party's one Stealth roll: its best, at -1 for each who lacks the skill."""
    from rollunder.tools.checks.rolls import sneaking

    roller = sneaking([find.fighter(name) for name in party])
    return _resolve(find, _modified(roller, difficulty, modifier), against, helper)


def spot(
    find: Finder,
    viewer: Annotated[
        str,
        Input(
            "A fighter, or a Per score.",
            "FIGHTER",
            Box("Who looks", "farmer-john", choices=_scores("Per"), shelf="fighters"),
            positional=True,
        ),
    ],
    distance: Annotated[int, Input("How far off the target is.", "YARDS", Box("Yards away"))] = 10,
    target: Annotated[
        str | None,
        Input(
            "Whom to look for. Default: a man.",
            "FIGHTER",
            Box("Whom for", hint="A man", shelf="fighters"),
        ),
    ] = None,
    sm: Annotated[
        int | None, Input("The Size Modifier of the target or object.", "N", "Size Modifier")
    ] = None,
    posture: Annotated[
        str, Input("The target's: kneeling, lying...", box=Box("Its posture", shelf="postures"))
    ] = "standing",
    behind: Annotated[
        str | None,
        Input(
            "What it is behind.",
            "cover|concealment",
            listed("It is behind", ("cover", "concealment"), "Nothing"),
        ),
    ] = None,
    hiding: Annotated[bool, switch("It hides, and resists with Camouflage.")] = False,
    camouflage: Annotated[
        int | None,
        Input("The skill that hid it. Implies --hiding.", "N", Box("The Camouflage that hid it")),
    ] = None,
    light: Light = None,
    weather: Weather = None,
    modifier: Modifier = 0,
) -> Reply:
    """A Vision roll to notice a person or an object, by the visibility pack."""
    from dataclasses import replace

    from rollunder.importers.limits import YARDS
    from rollunder.importers.place import Place, look_up
    from rollunder.model.character import Character
    from rollunder.model.encounter import POSTURES, Cover
    from rollunder.tools.checks import rolls, sight, wording
    from rollunder.tools.conditions import read_conditions

    if _LEVEL.fullmatch(viewer):
        eyes = Character("The viewer", per=within("Per", int(viewer), 0, 100))
    else:
        eyes = find.fighter(viewer)
    sought = Character("The target") if target is None else find.fighter(target)
    if sm is not None:
        sought = replace(sought, sm=within("--sm", sm, -30, 30))
    if camouflage is not None:
        sought = replace(
            sought, skills=(("Camouflage", within("--camouflage", camouflage, 1, 100)),)
        )
    with Place("--posture").blamed():
        posture = look_up(posture, {name: name for name in POSTURES}, "posture")
    with Place("--behind").blamed():
        dr = None if behind is None else look_up(behind, {"cover": 1, "concealment": 0}, "screen")
    scene = sight.Sought(
        sought,
        within("--distance", distance, 2, YARDS),
        posture,
        None if dr is None else Cover("cover", (0.0, 0.0), dr=dr),
        hiding or camouflage is not None,
    )
    look, hide, obvious = sight.spotting(eyes, scene, read_conditions(light, weather))
    look = _modified(look, "average", modifier)
    result = rolls.task(look) if hide is None else rolls.contest(look, hide)
    return Reply(result, wording.spot(result, obvious=obvious and modifier >= 0))


def fright(
    find: Finder,
    party: Annotated[
        list[str],
        Input(
            "Fighters, or Will scores.",
            "FIGHTER...",
            Box("Who", "farmer-john", "Add one", _scores("Will"), "fighters"),
            positional=True,
        ),
    ],
    modifier: Modifier = 0,
) -> Reply:
    """A Fright Check, and what a failure does."""
    from rollunder.model.character import Character
    from rollunder.tools.checks import rolls, wording

    characters = (
        Character(f"Will {name}", will=within("Will", int(name), 0, 100))
        if _LEVEL.fullmatch(name)
        else find.fighter(name)
        for name in party
    )
    results = [rolls.fright(each, modifier) for each in characters]
    return Reply(results, wording.frights(results))


def infection(
    find: Finder,
    fighter: Annotated[
        str,
        Input(
            "Who was bitten.",
            "FIGHTER",
            Box("Who was bitten", "farmer-john", shelf="fighters"),
            positional=True,
        ),
    ],
    injury: Annotated[
        int, Input("The day's injury from bites.", "HP", Box("HP lost to bites in a day", "4"))
    ],
    rules: Rules = None,
) -> Reply:
    """The chance that a zombie's bites infect. --rules can name a deadlier variant."""
    from rollunder.tools.checks.infection import infection, text

    odds = infection(find.fighter(fighter), injury, find.ruleset(["zombies", *(rules or ())]))
    return Reply(odds, text(odds))


CHECKS = (task, contest, feint, stealth, spot, fright, infection)
