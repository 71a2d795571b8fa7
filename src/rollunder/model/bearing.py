"""How much something that no rule reads would bear on a fight, judged by its name.

These weights are our own ruling. They order the warnings, and say how far to trust a result.
"""

import re
from enum import IntEnum


class Weight(IntEnum):
    NONE = 0
    SLIGHT = 1
    """It counts now and then."""
    REAL = 2
    GREAT = 3
    """It could turn a fight that its owner is not winning anyway."""
    VITAL = 4
    """Without it, the fighter is another creature."""


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.VERBOSE)


_BODILESS = _words(
    r"insubstantial|incorporeal|intangib|ethereal|(?:ghost|spirit|shadow|astral).form|ghost$"
    r"|(?:astral.entity|spirit)(?:$|.\(|.meta)|meta.trait:.(?:spirit|astral|ghost)"
)
_GREAT = _words(
    r"""altered.time|invisib|mind.control|possession|terror|duplication|warp
    |force.field|neutralize|telekinesis|unkillable(?!.\()|supernatural.durability|regeneration$
    |(?!see|.*(?:see|detect).)\w+.invisibility|teleport|summon
    |.*\b(?:petrif\w+|paraly(?:tic|zing|sing))"""
)
_PROOF = _words(
    r"""\b(?:immun|invulnerab|impervious|resistan|unharmed|unaffected|(?:half|no).(?:damage|injury))
    \w*[^.;]{0,40}\b(?:weapons?|steel|physical|mundane|non.?magic\w*|normal|ordinary|all.damage)\b
    |\bonly.(?:be.)?(?:harmed|hurt|killed|damaged|wounded)|\b(?:harmed|hurt|killed|damaged).only
    |\b(?:cannot|can.t).be.(?:harmed|hurt|killed|damaged|wounded)|^invulnerab\w+$"""
)
"""A defense against what most foes fight with."""
_POWER = _words(
    r"""affliction|binding|constriction|leech|paralysis|vampiric.bite
    |(?:innate|burning|corrosion|crushing|cutting|fatigue|impaling|(?:\w+.)?piercing|toxic).attack
    |(?!.*(?:immun|resist)).*\b(?:aura|breath(?!.?hold)|gaze|venom(?:ous)?|poison(?:ous)?|engulf
    |swallow|web|whirlwind|drain|follow.up|(?:acid|burning|flaming).bite)\b"""
)
_DECISIVE_TEXT = _words(
    r"""\bregenerat|\binsubstantial|\bincorporeal|(?<!see.)(?<!sees.)\binvisible|\bpetrif
    |\bparaly[sz](?:e|ing)|\bignor\w+.(?:all.)?(?:DR|armou?r)|\b(?:attacks?|strikes?).twice
    |\b(?:two|three|four|[2-9]).attacks"""
)
_COMBAT = _words(
    r"""(?:
    360|affliction|altered.time|ambidex|arm.(?:st|dx)|bad.(?:back|grip|sight)|berserk|binding
    |blind|born.biter|catfall|chronic.pain|combat.(?:paralysis|reflexes)|constriction|cowardice
    |damage.(?:resistance|reduction)|daredevil|dark.vision|dr\b|dread|duplication|easy.to.kill
    |enhanced.(?:block|dodge|parry|time)|extra.(?:arm|attack|head|mouth)|flight|force.field
    |fragile|growth|gunslinger|hard.to.(?:kill|subdue)|healing|hemophilia|heroic.archer
    |higher.purpose|infravision|injury|insubstantial|invisib|lame|leech|mind.control|missing.legs
    |(?:extraordinary.|ridiculous.|super.)?luck|magic.resistance|neutralize|night.(?:blind|vision)
    |no.depth|obscure|one.(?:arm|eye|hand)|pacifism|possession|regeneration|restricted.vision
    |scanning.sense|shapeshift|shrinking|slippery|(?:short.|long.)?spines|stretching|striking.st
    |supernatural.durability|telekinesis|terror|trained.by|tunnel.vision|unkillable|vampiric
    |vibration.sense|vulnerab|warp|weak.(?:arms|bite)|weapon.(?:bond|master)|wounded
    |(?:high|low).pain
    )
    |.*\b(?:
    attack|aura|breath(?!.hold)|gaze|touch|venom|venomous|poisonous|sting|engulf|web|whirlwind
    |drain|petrif\w+|paraly\w+|rage|frenzy
    )\b"""
)
_SLIGHT = _words(
    r"""danger.sense|(?:limit.on.)?enhanced.move(?!.*(?:water|space))|energy.reserve|extra.magicka|nictitating
    |weakness|catfall|bad.back|chronic.pain|higher.purpose|see.invisible|mind.shield"""
)
_HARMLESS = _words(
    r"quirk|natural.attacks|immun|resist|feature|perk|all(?:y|ies)|infectious.attack|slow.weakness"
)

_SKILLS = _words(
    r"""(?:acrobatics|aerobatics|fast.draw|judo|sumo.wrestling|blind.fighting|breaking.blow
    |flying.leap|immovable.stance|kiai|parry.missile.weapons|power.blow|pressure.(?:points|secrets)
    |push|throwing.art|zen.archery|cloak|net|lasso|garrote
    |(?:arm|leg|head|finger|joint).locks?|choke.hold|neck.snap|wrench|piledriver|leg.grapple
    |(?:\w+.)?kick(?:ing)?|(?:knee|elbow|exotic.hand).(?:strike|drop)|head.butt|uppercut|eye.\w+
    |feint|disarm(?:ing)?|sweep|trip|hook|bind.weapon|retain.weapon|counterattack|judo.throw
    |aggressive.parry|dual.weapon.\w+|off.hand.weapon.training|ground.fighting|low.fighting
    |aerial.fighting
    |close.combat|targeted.attack|ta|combination|whirlwind.attack|spinning.\w+|roll.with.blow
    |evade|hit.location|quick.(?:aim|shot)|fanning|thumbing|fast.firing|double.loading
    |(?P<idle>riding|first.aid|breakfall|horse.archery|cavalry.training|mounted.shooting)
    )(?:$|.?[(/])"""
)
_GEAR = _words(
    r""".*\b(?:potion|elixir|power.?stone|power.item|scroll|wand|amulet|talisman|antivenom
    |antitoxin|paut|holy.water|alchemist.s.fire|nageteppo|caltrops|drool|venom|poison)s?\b"""
)
_FIGHTING_SPELL = _words(
    r"""heal|shield|armor|deflect|haste|sleep|daze|stun|fear|terror|panic|paraly|pain|agonize|blur
    |touch|jet|ball|bolt|lightning|flam|(?<!shape.)fire|ice|acid|weapon|blind|invisib|dark|wall|storm|charm
    |control|command|summon|banish|turn|flight|spasm|might|grace|vigor|bless|curse|spells"""
)
_POTENT = _words(
    r"""ignores?.(?:all.)?dr|cosmic|irresistible|malediction|no.(?:die.)?roll|automatic|follow.?up
    |link|aura|area|cone|cyclic|resist|\bht\b|\bwill\b|paraly|petrif|stun|drain|leech|armor.divisor
    |rapid.fire|penetrates|contact.agent|blood.agent|gives.it.no"""
)
_GRAPPLING = _words(r"grapple|grab|strangl|choke|neck.snap|slam|shove|cloak|garrote|\bctrl\b")
_IDLE = _words(
    r"""left.out,.since.it.is.not.(?:carried|equipped)|not.in.the.loadout|^hit.locations?\b
    |left.out,.since.it.works.only.on.the.helpless
    |^(?:vibration|scanning).sense\b.*:.left.out
    |^(?:\w+.)?(?:gloves|boots|shoes|sandals)\b.*split.DR|since.no.damage.type.matches
    |ignores.(?:"(?:(?!grapple)[^"\d])*"|alternate.form|modifier)$"""
)
_ATTACK_TEXT = _words(r"\b\d+d(?:[+-]\d+)?\b|\(\d\d\):|\bresist")
LOST = re.compile(r"(.+?): left out[,;]")
"""The form of an importer's note on an attack that it could not carry over."""
GUESSED = re.compile(r"(ST|DX|HT): the stat block gives none")
"""The form of an importer's note on an attribute that it had to make up."""
UNNAMED_SPELLS = re.compile(r"Spells are not named: ")
"""The form of an importer's note on a sheet that only says that it has some."""
SPELLS = re.compile(r"Spells\b[^:]*: (.*)")


def bodiless(trait: str) -> bool:
    return bool(_BODILESS.match(trait))


def is_attack_power(trait: str) -> bool:
    """Tell by its name whether a trait is itself a way to attack, such as Affliction."""
    return not _HARMLESS.match(trait) and bool(_POWER.match(trait))


def of_trait(name: str) -> Weight:
    if _PROOF.search(name):
        return Weight.GREAT
    if _HARMLESS.match(name):
        return Weight.NONE
    if bodiless(name):
        return Weight.VITAL
    if _GREAT.match(name):
        return Weight.GREAT
    if _SLIGHT.match(name):
        return Weight.SLIGHT
    return Weight.REAL if _COMBAT.match(name) or _POWER.match(name) else Weight.NONE


def of_skill(name: str) -> Weight | None:
    """Weigh a combat skill or technique; None for any other, or one that sets a weapon's level.

    A few, such as Breakfall, weigh nothing.
    """
    found = _SKILLS.match(name)
    return None if found is None else Weight.NONE if found["idle"] else Weight.REAL


def is_fighting_gear(name: str) -> bool:
    """Tell by its name whether an item that is neither weapon nor armor is used in a fight."""
    return bool(_GEAR.match(name))


def tells_of_a_power(note: str) -> bool:
    """Tell whether unread text is no attack, and yet gives a defense or power that may decide."""
    prose = note.startswith("Not read") and not _ATTACK_TEXT.search(note)
    return prose and bool(_PROOF.search(note) or _DECISIVE_TEXT.search(note))


def of_note(note: str) -> Weight:
    """Weigh an importer's note by itself, whatever else its fighter has."""
    said = note.partition(": ")[2]
    if UNNAMED_SPELLS.match(note):
        return Weight.VITAL
    if spells := SPELLS.match(note):
        return Weight.GREAT if _FIGHTING_SPELL.search(spells[1]) else Weight.SLIGHT
    if note.startswith("No attack line") or GUESSED.match(note) or tells_of_a_power(note):
        return Weight.GREAT
    if note.startswith("Not read"):
        return Weight.GREAT if _ATTACK_TEXT.search(said) else Weight.REAL
    if _POTENT.search(said) and said.startswith(("ignores", '"', "the sheet gives it no")):
        return Weight.GREAT if said.startswith(("ignores", '"')) else Weight.REAL
    if _IDLE.search(note):
        return Weight.NONE
    if LOST.match(note):
        return Weight.REAL if _GRAPPLING.search(note) else Weight.GREAT
    return Weight.REAL
