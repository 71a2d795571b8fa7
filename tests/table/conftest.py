import pytest

from rollunder.table.commands.reading import edit_for
from rollunder.table.play.edits import EDITS
from rollunder.table.storage.library import Library
from rollunder.table.storage.saves import Saves
from rollunder.table.views import screens
from story import encounter, sheet


class Play:
    """A saved game, driven as the GM would drive it."""

    def __init__(self, saves, setup, seed):
        self.saves, self.id = saves, saves.start(setup, seed)

    @property
    def game(self):
        return self.saves.game(self.id)

    @property
    def asking(self):
        return self.game.scene["asking"]["fighter"], self.game.scene["asking"]["topic"]

    def answer(self, total=None, **picks):
        self.game.answer(self.game.version, list(picks.items()), total, None)
        return self

    def stay(self):
        """End an attacker's turn, by declining the step that follows its blow."""
        return self.answer(**{"Step afterward?": "Stay"})

    def form(self, side=None, **picks):
        return self.game.form(list(picks.items()), side)

    def edit(self, kind, **keys):
        self.game.edit(self.game.version, EDITS.validate_python({"kind": kind, **keys}))

    def type(self, text):
        """Enter a line in the GM's box."""
        self.game.edit(self.game.version, edit_for(text, self.game.standing()))
        return self

    def card(self, name):
        return next(card for card in self.game.scene["fighters"] if card["name"] == name)

    def log(self, side=None):
        return [text for _, _, text in screens.log(self.game, side)]

    def view(self):
        return {k: v for k, v in screens.for_gm(self.game).items() if k not in ("version", "redo")}


@pytest.fixture
def saves(tmp_path):
    saves = Saves(tmp_path)
    yield saves
    saves.close()


@pytest.fixture
def library(tmp_path):
    for name in ("fighters", "encounters", "maps", "equipment"):
        (tmp_path / name).mkdir()
    return Library(tmp_path)


@pytest.fixture
def play(saves):
    return lambda setup, seed=1: Play(saves, setup, seed)


@pytest.fixture
def ann():
    """ST 10, so her broadsword swings for 1d+1."""
    return sheet("Ann", speed=7, skills={"Broadsword": 12}, weapons=["broadsword"])


@pytest.fixture
def duel(play, ann):
    """Ann is to act, a yard from Bob, who never defends."""
    return play(encounter(ann, sheet("Bob", hp=30), rules=["-core.dodge", "-core.parry"])).answer()
