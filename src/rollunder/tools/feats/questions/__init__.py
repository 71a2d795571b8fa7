"""Each single question about a body. Importing a module of them adds them to `QUESTIONS`."""

from rollunder.tools.feats.questions import agility, card, leaps, sizes, skills, strength, travel
from rollunder.tools.feats.questions.asking import QUESTIONS

__all__ = ["QUESTIONS", "agility", "card", "leaps", "sizes", "skills", "strength", "travel"]
