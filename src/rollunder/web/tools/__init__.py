"""The calculators as pages. Each shows the result that its command prints."""

from rollunder.tools.checks import asking as checks
from rollunder.tools.gear import asking as gear
from rollunder.web.tools import armies, armor, bodies, characters, combat, threat
from rollunder.web.tools.form import Query
from rollunder.web.tools.shelves import Shelves
from rollunder.web.tools.tool import Tool, Worked

GROUPS: dict[str, dict[str, Tool]] = {
    "Combat": {
        "odds": Tool("Odds", combat.odds),
        "wounds": Tool("Wounds", combat.wounds),
        "compare": Tool("Compare", combat.compare),
        "dice": Tool("Dice sheets", combat.dice),
    },
    "Checks": {
        "task": Tool("Task", checks.task),
        "contest": Tool("Contest", checks.contest),
        "feint": Tool("Feint", checks.feint, {"who.fighter": [""], "who.skill": ["14"]}),
        "stealth": Tool("Stealth", checks.stealth),
        "spot": Tool("Spot", checks.spot),
        "fright": Tool("Fright", checks.fright),
        "infection": Tool("Infection", checks.infection),
    },
    "Threat": threat.TOOLS,
    "Feats": bodies.TOOLS,
    "Gear": {
        "armor": Tool("Armor", armor.armor),
        "make-armor": Tool("Make a loadout", armor.make, armor.EXAMPLE),
        "crossbow": Tool("Crossbow", gear.crossbow),
        "plate": Tool("Plate", gear.plate),
    },
    "Characters": {
        "builder": Tool("Builder", characters.builder, {"lens.0.name": ["hunter"]}),
        "resize": Tool("Resize", characters.resize),
        "build": Tool("ST and weight", gear.body),
    },
    "Armies": {
        "armies": Tool("Battle odds", armies.battle_odds),
        "army": Tool("Army", armies.army),
        "make-army": Tool("Make an army", armies.make, armies.EXAMPLE),
    },
}
TOOLS = {name: tool for group in GROUPS.values() for name, tool in group.items()}


def work_out(name: str, find: Shelves, query: Query) -> Worked:
    return TOOLS[name].worked(find, query)
