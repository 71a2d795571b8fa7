"""How a creature fights when nobody says, judged from its sheet. These are our own rulings."""

from rollunder.model.character import Character

WILL_LESS = ("Automaton", "Mindless", "Slave Mentality")
_ANIMAL = ("Bestial", "Wild Animal", "Domestic Animal")
_NERVELESS = (
    "Unfazeable",
    "Berserk",
    "Injury Tolerance (Unliving)",
    "Injury Tolerance (Homogenous)",
)
_APE_IQ = 6
_SLIME_IQ = 1


def _has(sheet: Character, names: tuple[str, ...]) -> bool:
    return any(sheet.trait(name) or sheet.varieties(name) for name in names)


def _has_no_will(sheet: Character) -> bool:
    return _has(sheet, WILL_LESS) or bool(sheet.trait("Cannot Learn") and sheet.trait("Unfazeable"))


def usual_tactic(sheet: Character) -> str:
    """Name the tactic that a sheet states, or that suits it."""
    if sheet.tactic:
        return sheet.tactic
    if sheet.iq <= _SLIME_IQ or sheet.trait("Mindless"):
        return "mindless"
    if _has_no_will(sheet):
        # One that was given a weapon was given the drill that goes with it.
        return "instinctive" if any(each.hands for each in sheet.attacks) else "mindless"
    if sheet.iq <= _APE_IQ:
        return "instinctive"
    if _has(sheet, ("Cowardice",)):
        return "cautious"
    return "aggressive" if _has(sheet, (*_ANIMAL, "Berserk")) else "tactical"


def own_morale(sheet: Character, tactic: str) -> str:
    """Name the morale that a sheet's traits give it, or "" for its tactic's usual one."""
    if _has(sheet, ("Cowardice",)):
        return "shaky"
    nerveless = _has_no_will(sheet) or _has(sheet, _NERVELESS) or sheet.fp == 0
    return "fearless" if nerveless and tactic != "cautious" else ""
