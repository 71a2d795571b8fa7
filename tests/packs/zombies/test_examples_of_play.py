"""The add-on's three examples of play, from their printed dice."""

import pytest

from rollunder.engine.state.kinds import LYING
from story import Story, member, sheet

JOHN, AVERY, VINCENT, ZOMBIE = "Farmer John", "Detective Avery", "Thug Vincent", "Slow Zombie"
RULES = ["zombies", "-core.unluckiness"]
"""John is unlucky, but not in these examples."""


@pytest.mark.rule("zombies.ambush", "zombies.range-bands", "zombies.rapid-fire")
def test_the_porch():
    raiders = [member("ranged-raider", name="Near"), member("ranged-raider", name="Far")]
    story = Story(
        "farmer-john",
        raiders,
        rules=RULES,
        distance=10,
        them_side={"approach": "sneak"},
        opening=[8, 11],
    )
    assert (story.roll("hiding")["margin"], story.roll("noticing")["margin"]) == (1, 2)
    assert not story[JOHN].stunned
    assert story.fight.order[0].name == JOHN

    story.turn(JOHN, "Attack", target="Near", shots=2, defense="Dodge", dice=[7, 8, 6, 2, 11])
    assert story.modifiers() == {"range band": -3, "rapid fire": 4}
    assert (story.roll()["level"], story.roll()["margin"]) == (12, 5)
    assert story.all("hits")[0]["amount"] == 3
    assert (story.roll("defense")["level"], story.all("avoids")[0]["amount"]) == (8, 1)
    assert [(hit["injury"], hit["major_wound"]) for hit in story.all("damage")] == [
        (6, True),
        (2, False),
    ]
    raider = story["Near"]
    assert (raider.hp, raider.stunned, raider.posture, raider.held) == (2, True, LYING, None)

    story.turn("Near", "Do Nothing", dice=[11])
    assert raider.stunned

    # The example ends on -7 to his defenses. John, reloaded, shows it.
    story[JOHN].weapon.item.loaded = 1
    story.turn(JOHN, "Attack", target="Near", defense="Dodge", dice=[8, 4])
    assert story.modifiers("defense")["stunned"] + story.modifiers("defense")["lying"] == -7


@pytest.mark.rule("core.surprise", "core.grapple", "zombies.takedown")
def test_the_grave():
    # The example gives John a Brawling skill that his sheet lacks. Where it says only that a
    # roll was made or failed, the dice are ours.
    john = sheet(JOHN, based_on="farmer-john", skills={"Brawling": 10})
    story = Story(
        john,
        "slow-zombie",
        rules=RULES,
        distance=2,
        us_side={"surprised": True},
        holding={JOHN: "Punch"},
    )
    john, zombie, all_out = story[JOHN], story[ZOMBIE], "All-Out Attack (Determined)"

    story.turn(JOHN, "Do Nothing", dice=[10])
    assert (story.roll("recovery from stun")["level"], john.stunned) == (10, False)

    story.turn(ZOMBIE, all_out, weapon="Grapple", defense="Dodge", dice=[10, 12])
    assert story.roll()["level"] == 12
    assert zombie.holding is john

    story.turn(JOHN, "Break Free", weapon="Punch", dice=[10, 11])
    own, hold = story.roll("breaking free"), story.roll("holding on")
    assert (own["level"], own["margin"], hold["level"], hold["margin"]) == (13, 3, 15, 4)
    assert zombie.holding is john

    story.turn(ZOMBIE, all_out, weapon="Bite", defense="Dodge", dice=[10, 7])
    assert (story.roll()["level"], story.roll("defense")["level"]) == (12, 7)
    story.turn(JOHN, "Break Free", weapon="Punch", dice=[12, 10])
    story.turn(ZOMBIE, all_out, weapon="Bite", defense="Parry", dice=[10, 6])
    assert story.roll("defense")["level"] == 6
    assert john.hp == 11

    story.turn(JOHN, "Attack", weapon="Grapple", style="Telegraphic", dice=[10])
    assert (story.roll()["base"], story.modifiers()["Telegraphic Attack"]) == (12, 4)
    assert "undefended" in story.types
    assert john.holding is zombie

    story.turn(ZOMBIE, "Takedown", dice=[5, 9])
    own, other = story.roll("takedown"), story.roll("resisting a takedown")
    assert (own["skill"], own["level"], other["skill"], other["level"]) == ("ST", 10, "ST", 13)
    assert own["margin"] - other["margin"] == 1
    assert (john.posture, john.holders, zombie.holders) == (LYING, 0, 0)


@pytest.mark.rule("zombies.horde-bullets", "zombies.close-shot", "zombies.simple-criticals")
def test_the_horde():
    # The example does not apply Unliving to Avery's bullets, which is what horde-bullets does.
    zombies = [
        member("slow-zombie", name=f"Z{index}", at=(2.0 + index // 3, 2.0 * (index % 3)))
        for index in range(10)
    ]
    party = ["farmer-john", "detective-avery", "thug-vincent"]
    story = Story(party, zombies, rules=["zombies", "zombies.horde-bullets"])
    assert story.all("horde")[0]["amount"] == 10
    assert {each.name for each in story.fight.order[:3]} == {JOHN, AVERY, VINCENT}

    story.turn(JOHN, "Attack", target="Z0", shots=2, dice=[13, 9, 7])
    assert (story.roll()["level"], [each["amount"] for each in story.all("hits")]) == (15, [2])
    assert [(hit["dr"], hit["injury"]) for hit in story.all("damage")] == [(2, 7), (2, 5)]
    assert story.fight.standing[1] == 9
    assert story[JOHN].weapon.empty

    story.turn(AVERY, "Attack", target="Z1", shots=3, dice=[3, 6, 11])
    assert story.roll()["level"] == 13
    assert [(hit["basic"], hit["injury"]) for hit in story.all("damage")] == [
        (14, 13),
        (6, 5),
        (11, 10),
    ]
    assert story.fight.standing[1] == 6

    story.turn(
        VINCENT,
        "All-Out Attack (Determined)",
        weapon="Nightstick (swung)",
        location="skull",
        style="Telegraphic",
        dice=[15, 7],
    )
    assert story.roll()["level"] == 15
    assert (story.damage()["penetrating"], story.damage()["injury"]) == (4, 16)
    assert story.fight.standing[1] == 4

    survivor = next(each for each in story.fight.foes[0] if each.fighting)
    story.turn(survivor.name, "Do Nothing")
    assert story.all("horde-ends")[0]["amount"] == 4
