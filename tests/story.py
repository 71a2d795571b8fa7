"""Tell a ruling as a short story: a few fighters, a move or two, the dice, and the outcome.

    story = Story(sheet("Ann", weapons=["axe"]), sheet("Bob"))
    story.turn("Ann", "Attack", weapon="Axe", defense="Dodge", dice=[9, 12, 5])
    assert story["Bob"].hp == 3

Choices are matched against the lists of legal answers that a person would be shown, so an
illegal move fails the test. A turn must use exactly the dice that it is given.
"""

from dataclasses import fields, replace
from pathlib import Path

from rollunder.engine.actions import turns
from rollunder.engine.actions.person import Asker, Person
from rollunder.engine.resolve.dice_source import DiceSource, Script
from rollunder.engine.rules.ruleset import select
from rollunder.engine.state.spot import Spot
from rollunder.importers.damage import parse_blow
from rollunder.importers.fighters import load_fighter
from rollunder.importers.place import Place
from rollunder.importers.toml.character import read_character
from rollunder.model.documents import as_data
from rollunder.model.encounter import Encounter, Member, Side
from rollunder.model.lasting import Lasting
from rollunder.packs.catalogue import all_packs
from rollunder.present.log import phrasebook, with_text
from rollunder.simulation.setup import stage
from rollunder.tools.hit.blow import assess_hit

FARMYARD = str(Path(__file__).with_name("farmyard.toml"))
"""An encounter file: three survivors against ten zombies, with no map and no goal."""
WORDED_IN_CODE = {"roll", "attack", "damage", "move", "end", "out"}
PLAIN_ANSWERS = {"location": "torso", "style": "Plain", "defense": "No defense"}
PLAIN_ANSWERS |= dict.fromkeys(("Mighty Blows?", "Flurry of Blows?", "Split an attack?"), "No")
PLAIN_ANSWERS |= dict.fromkeys(("Step?", "Step afterward?"), "Stay")
PLAIN_ANSWERS |= dict.fromkeys(("Crouch?", "Rise from the crouch?", "Feverish Defense?"), "No")
PLAIN_ANSWERS |= dict.fromkeys(("Watch over friends?", "Extra Effort?"), "No")
SWITCHED_OFF = []
"""Set by conftest.py while it shows that a test fails without a rule that it is marked with."""


def ruleset(*rules):
    return select(all_packs(), [*rules, *SWITCHED_OFF])


def sheet(name="Ann", **keys):
    """Make a character from the keys of a character file."""
    return read_character({"name": name, **keys}, Place(name))


def member(who, **keys):
    """Make a member from a character or a bundled name, with any field of `Member` or `Lasting`."""
    character = load_fighter(who) if isinstance(who, str) else who
    brought = {each.name: keys.pop(each.name) for each in fields(Lasting) if each.name in keys}
    keys.setdefault("lasting", Lasting(**brought))
    return Member(**{"name": character.name, "character": character, **keys})


def side(name, who, x, **keys):
    """Line up one fighter or a list. Those with no place stand at x, 2 yards apart."""
    members = []
    for index, each in enumerate(who if isinstance(who, list) else [who]):
        placed = each if isinstance(each, Member) else member(each)
        if placed.at == (0.0, 0.0):
            placed = replace(placed, at=(float(x), 2.0 * index))
        members.append(placed)
    return Side(name, tuple(members), **keys)


def encounter(us, them, *, rules=(), distance=1, us_side=None, them_side=None, **keys):
    """Make an encounter of two sides, with any field of `Encounter` or, in a dict, of `Side`."""
    sides = (side("Us", us, 0, **us_side or {}), side("Them", them, distance, **them_side or {}))
    return Encounter("A story", sides, rules=(*rules, *SWITCHED_OFF), source="story", **keys)


def hit(who, damage, location="torso", *, rules=()):
    """Return what `rollunder hit` says of fixed damage such as "9 cut", or of a fall in yards."""
    harm = parse_blow(damage) if isinstance(damage, str) else damage
    return as_data(assess_hit(member(who).character, ruleset(*rules), harm, location, 0))


class Nearest(DiceSource):
    """With a rule off, a total may fall on a roll that cannot give it. Play on with the nearest."""

    def __init__(self, totals):
        self.totals = list(totals)

    def faces(self, roller, purpose, dice):
        if not self.totals:
            return None
        return min(max(self.totals.pop(0) - dice.adds, dice.count), dice.count * dice.sides)


def script(dice):
    return Nearest(dice) if SWITCHED_OFF else Script(dice)


class Answers(Asker):
    """Gives the scripted answer on a topic; else a plain one; else the tactic's."""

    def __init__(self):
        super().__init__()
        self.script = {}
        self.asked = []

    def ask(self, question):
        self.asked.append(question)
        wanted = self.script.get(question.topic)
        if isinstance(wanted, list):
            wanted = wanted.pop(0) if wanted else None
        if wanted is None:
            plain = PLAIN_ANSWERS.get(question.topic)
            return question.options.index(plain) if plain in question.options else None
        options = [option.lower() for option in question.options]
        wanted = str(wanted).lower()
        found = [index for index, option in enumerate(options) if option.startswith(wanted)]
        assert found, f"{question.fighter} may not choose {wanted!r}, only {question.options}"
        return options.index(wanted) if wanted in options else found[0]

    def point(self, fighter, suggested, allows):
        spot = Spot(*self.script["where"]) if "where" in self.script else suggested
        assert allows(spot), f"{fighter} may not choose that point"
        return spot


class Story:
    """A fight that has been opened, in which the test takes every decision and rolls every die.

    `opening` is the dice for what happens before the first turn. `holding` maps a name to the
    weapon in hand at the start; the rest hold what their tactic would. `added` is
    rules of the test's own.
    """

    def __init__(self, us, them, *, opening=(), holding=None, added=(), **keys):
        self.fight = fight = stage(encounter(us, them, **keys), added)
        self.answers = Answers()
        self.events = []
        for fighter in fight.fighters:
            fighter.tactic = Person(self.answers, fighter.tactic)
        fight.listening = True
        turns.begin(fight, 1, 0)
        self.answers.script = {"weapon": [(holding or {}).get(each.name) for each in fight.order]}
        self.play(lambda: turns.advance(fight), opening)

    def __getitem__(self, name):
        return next(fighter for fighter in self.fight.fighters if fighter.name == name)

    def play(self, action, dice=()):
        """Run something on the fight with exactly these dice, and keep its events."""
        fight = self.fight
        logged, rolls = len(fight.log), fight.rolls
        fight.dice_source = script(dice)
        self.answers.asked = []
        action()
        self.events = with_text(fight.log[logged:], fight.ruleset.packs)
        assert fight.rolls - rolls == len(dice), f"{fight.rolls - rolls} rolls made:\n{self.text}"
        wordless = set(self.types) - WORDED_IN_CODE - set(phrasebook(fight.ruleset.packs))
        assert not wordless, f"no phrase for {wordless}"
        return self

    def turn(self, name, maneuver=None, *, dice=(), picks=None, **answers):
        """Take a turn. Answers are labels or their beginnings, or a list for a repeated question.

        Topics: target, weapon, whom, what, where (x and y), shots, location, style, defense, and in
        `picks` a rule's question.
        """
        self.answers.script = {"maneuver": maneuver, **answers, **(picks or {})}
        self.play(lambda: turns.take_turn(self.fight, self[name]), dice)
        taken = [event["what"] for event in self.events if event["type"] == "maneuver"]
        if maneuver is not None and not isinstance(maneuver, list):
            assert taken[0].lower().startswith(maneuver.lower()), f"{name} could only {taken[0]}"
        return self

    def next_second(self, dice=()):
        """End this second, whoever has yet to act, and begin the next."""
        self.fight.cursor = len(self.fight.order)
        return self.play(lambda: turns.advance(self.fight), dice)

    def finish(self, dice=()):
        return self.play(lambda: turns.finish(self.fight), dice)

    # What the last step did.

    @property
    def text(self):
        return "\n".join(event["text"] for event in self.events if event["text"])

    @property
    def types(self):
        return [event["type"] for event in self.events]

    def all(self, kind):
        return [event for event in self.events if event["type"] == kind]

    def roll(self, purpose="attack", index=0):
        made = [event for event in self.all("roll") if event["purpose"] == purpose]
        assert -len(made) <= index < len(made), f"{len(made)} {purpose} rolls made:\n{self.text}"
        return made[index]

    def modifiers(self, purpose="attack", index=0):
        return {each["label"]: each["value"] for each in self.roll(purpose, index)["modifiers"]}

    def damage(self, index=0):
        return self.all("damage")[index]

    def offered(self, topic):
        """Return the legal answers last shown on a topic; none if there was no choice."""
        shown = [question.options for question in self.answers.asked if question.topic == topic]
        return shown[-1] if shown else []


def left_alone(story, name):
    """Let a fighter's own tactic take its turn, against foes who answer for themselves too."""
    fight = story.fight
    for fighter in fight.fighters:
        fighter.tactic = getattr(fighter.tactic, "adviser", fighter.tactic)
    fight.dice_source, logged = None, len(fight.log)
    turns.take_turn(fight, story[name])
    story.events = fight.log[logged:]
    return story.all("maneuver")[0]["what"]
