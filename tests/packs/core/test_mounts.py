"""Fighting from the saddle. Ann rides a Nag of ST 25 and Move 8."""

from dataclasses import replace

import pytest

import rollunder
from packs.core.cast import BOB, SWORD, duel, gunner, shoot, swing, swordsman
from places import MapReferee, hall, on_a_map, play_checked, wall_at
from rollunder.engine.state import snapshot
from rollunder.engine.state.kinds import FLED, LYING, STANDING
from rollunder.importers.encounters import load_encounter
from rollunder.model.errors import InputError
from rollunder.model.maps import Map
from rollunder.simulation.setup import stage
from story import Story, encounter, left_alone, member, sheet

HIT = 8
FALL = [10, 1]
"""The torso, and the least damage."""
NAG = sheet("Nag", st=25, iq=3, move=8, traits=["Domestic Animal", "Enhanced Move (Ground)"])
TOUGH = sheet("Bob", hp=60)
HERE = (0.0, 0.001)


def mounted(rider=None, foe=BOB, mount=NAG, riding=14, **keys):
    rider = rider or swordsman()
    rider = replace(rider, skills=(*rider.skills, ("Riding", riding)))
    us = [member(rider, at=HERE), member(mount, at=HERE, mount_of=rider.name)]
    return Story(us, foe, **keys)


def lancer():
    return sheet(st=12, weapons=["lance"], attacks=[SWORD], skills={"Lance": 13})


def together(story):
    return (story["Ann"].x, story["Ann"].y) == (story["Nag"].x, story["Nag"].y)


def written(tmp_path, rider, more=""):
    path = tmp_path / "ride.toml"
    path.write_text(f'{more}\nsides = [{{ members = [{{ {rider} }}] }}, {{ members = "orc" }}]')
    return load_encounter(str(path))


@pytest.mark.rule("core.riding")
@pytest.mark.parametrize("ground", [None, hall()])
def test_a_rider_covers_the_mounts_move_and_attacks_at_no_penalty(ground):
    story = swing(mounted(distance=7, map=ground))
    assert (story["Ann"].moved, story.modifiers(), together(story)) == (6, {}, True)


def test_a_mount_works_up_to_a_gallop():
    story = mounted(distance=100)
    assert [story.turn("Ann", "Move")["Ann"].moved for _ in range(3)] == [8, 16, 16]


def test_poor_riding_limits_attacks_and_defenses_and_nobody_retreats_in_the_saddle():
    story = mounted(foe=swordsman("Bob"), riding=10)
    assert swing(story).modifiers() == {"Riding": -2}
    swing(story, [HIT, 5], name="Bob", target="Ann", defense="Dodge")
    assert story.modifiers("defense") == {"Riding": -2, "attacked from below": 1}
    assert [each for each in story.offered("defense") if "retreat" in each] == []


def test_one_on_foot_defends_worse_against_a_rider():
    story = swing(mounted(), [HIT, 5], defense="Dodge")
    assert story.modifiers("defense") == {"attacked from above": -1}


def test_a_horse_asks_nothing_and_a_wolf_bites():
    assert mounted().turn("Nag").answers.asked == []
    assert left_alone(mounted(mount=replace(NAG, traits=())), "Nag") == "Attack"


def test_a_horse_runs_loose_when_its_rider_dismounts():
    story = mounted().turn("Ann", "Dismount")
    assert (story["Nag"].state, story["Ann"].posture) == (FLED, STANDING)
    assert story.turn("Ann", "Move (back away)")["Ann"].moved == 2


@pytest.mark.rule("core.cavalry-blows")
def test_a_blow_at_a_gallop_is_harder_to_land_and_hurts_more():
    story = swing(mounted(foe=TOUGH, distance=8), [HIT, 3])
    assert (story.modifiers(), story.damage()["dice"]) == ({"at a gallop": -1}, "1d+1")


@pytest.mark.rule("core.lance")
def test_a_lance_charge_at_8_yards_on_st_25_deals_2d_plus_3():
    story = mounted(lancer(), TOUGH, distance=12, holding={"Ann": "Lance"})
    assert story.turn("Ann", "Attack", weapon="Lance", dice=[HIT, 8]).damage()["dice"] == "2d+3"
    assert story.turn("Ann", "Attack", weapon="Lance", dice=[HIT, 4]).damage()["dice"] == "1d+2"


def test_a_charge_that_ends_in_mid_stride_keeps_its_speed_and_a_lance_is_no_use_afoot():
    story = mounted(lancer(), TOUGH, distance=30, holding={"Ann": "Lance"})
    for _ in range(2):
        story.turn("Ann", "Move", weapon="Lance")
    assert story.turn("Ann", "Attack", weapon="Lance", dice=[HIT, 8]).damage()["dice"] == "4d+3"
    assert "Lance" not in " ".join(swing(duel(lancer())).offered("weapon"))


@pytest.mark.rule("core.riding-off")
@pytest.mark.parametrize("ground", [None, Map()])
def test_a_lancer_gallops_off_for_room_and_charges_again(ground):
    story = mounted(lancer(), TOUGH, distance=2, holding={"Ann": "Lance"}, map=ground)
    turns = [(left_alone(story, "Ann"), story["Ann"].moved) for _ in range(3)]
    assert turns[:2] == [
        ("Move (ride off)", 7 if ground else 8),
        ("Move (ride off)", 15 if ground else 16),
    ]
    assert "Attack" in " ".join(left_alone(story, "Ann") for _ in range(5))


def test_a_rider_is_not_asked_to_crouch_or_to_leap_in_front_of_its_horse():
    story = mounted(gunner()).turn("Ann", "Do Nothing")
    assert {"Crouch?", "Watch over friends?"} & {
        each.topic for each in story.answers.asked
    } == set()


@pytest.mark.rule("core.saddle-shots")
def test_a_shot_from_a_moving_mount():
    assert shoot(mounted(gunner(), distance=2)).modifiers() == {}
    story = mounted(gunner(gun={"range": "5"}), distance=9)
    assert shoot(story, [15]).modifiers() == {"range": -2, "from a moving mount": -2}


@pytest.mark.rule("core.unhorsing")
@pytest.mark.parametrize(("seat", "posture"), [([10], STANDING), ([11, *FALL], LYING)])
def test_a_yard_of_knockback_calls_for_riding_at_minus_4(seat, posture):
    club = swordsman("Bob", {"damage": "2d cr"})
    story = mounted(swordsman(dr=10), club)
    seat = [*seat[:2], 2] if len(seat) > 1 else seat
    swing(story, [HIT, 8, *seat], name="Bob", target="Ann")
    assert (story.roll("keeping the saddle")["level"], story["Ann"].posture) == (10, posture)


def test_a_stunned_rider_who_fails_riding_at_minus_4_falls_two_yards_and_the_horse_leaves():
    story = mounted(foe=swordsman("Bob"))
    swing(story, [HIT, 4, 11, 11, *FALL], name="Bob", target="Ann")
    # Two yards give 7 yards a second, and twice 10 HP x 7 / 100 rounds to one die.
    assert (story.damage(1)["dice"], story["Nag"].state) == ("1d", FLED)


def test_a_wounded_mount_may_cost_its_rider_a_turn():
    story = swing(mounted(foe=swordsman("Bob")), [HIT, 2, 14], name="Bob", target="Nag")
    assert story.roll("controlling the mount")["level"] == 13
    assert story.turn("Ann").all("maneuver")[0]["what"] == "Do Nothing"


def test_a_rider_may_jump_clear_of_a_falling_mount():
    story = mounted(foe=swordsman("Bob", {"damage": "3d cut"}))
    swing(story, [HIT, 10, 12, 12], name="Bob", target="Nag")
    assert (story.roll("jumping clear")["level"], story["Ann"].posture) == (12, STANDING)
    assert story.fight.field.mount_of(story["Ann"]) is None


def test_who_is_in_the_saddle_is_saved():
    story = mounted()
    before = snapshot.save(story.fight)
    story.turn("Ann", "Dismount")
    snapshot.restore(story.fight, before)
    assert story.fight.field.mount_of(story["Ann"]) is story["Nag"]


def test_a_mounted_crossbow_is_cocked_by_goats_foot():
    shooter = sheet(weapons=["crossbow"], skills={"Crossbow": 12})
    story = mounted(shooter, distance=10, rules=["compendium.crossbows"])
    story.turn("Ann", "Attack", weapon="Crossbow", dice=[15])
    assert story.turn("Ann", "Ready", weapon="Crossbow").all("loading")[0]["amount"] == 8 + 2 - 1


def test_a_file_gives_each_rider_a_mount_that_is_slowed_by_the_load(tmp_path):
    riders = 'use = "conquistador-lancer", name = "Juan", count = 2, mount = "warhorse"'
    members = written(tmp_path, riders).sides[0].members
    assert [(each.name, each.mount_of) for each in members[2:]] == [
        ("Juan's Warhorse 1", "Juan 1"),
        ("Juan's Warhorse 2", "Juan 2"),
    ]
    assert members[2].character.move == 6  # 215 lb is a light load for a Basic Lift of 125.
    named = 'use = "knight", mount = { use = "horse", name = "Dobbin", hp = 9 }'
    assert written(tmp_path, named).sides[0].members[1].lasting.hp == 9


@pytest.mark.parametrize(
    ("rider", "words"),
    [
        ('use = "knight", mount = "hores"', r"members\[1\]\.mount.*horse"),
        ('use = "knight", mount = "giant-rat"', "cannot carry"),
        ('use = "knight", mount = "horse", posture = "lying"', "sits its mount"),
        ('use = "knight", mount = { use = "horse", mount = "horse" }', "unknown key"),
    ],
)
def test_a_bad_mount_is_refused(tmp_path, rider, words):
    with pytest.raises(InputError, match=words):
        written(tmp_path, rider)


def test_a_side_is_beaten_and_wiped_out_without_its_horses():
    us = [member(sheet(hp=1, dodge=False), at=HERE), member(NAG, at=HERE, mount_of="Ann")]
    result = rollunder.simulate(encounter(us, "giant"), runs=20, seed=1)
    assert result["wins"]["Them"] == 20
    ann = result["fighters"][0]
    assert result["sides"][0]["wiped_out"] == pytest.approx(ann["falls"])


def test_a_verdict_speaks_of_riders_and_not_of_their_horses():
    us = [member(sheet(hp=100), at=HERE), member(NAG, at=HERE, mount_of="Ann")]
    plain = encounter(us, "giant")
    sides = (replace(plain.sides[0], goal="escape"), plain.sides[1])
    verdict = rollunder.simulate(replace(plain, sides=sides), runs=20, seed=1)["verdict"]
    assert "get 1 of 1 out" in verdict
    assert "most at risk" not in verdict


def test_lancers_charge_at_once_with_their_lances():
    plain = load_encounter("open-plain")
    log = rollunder.fight(plain, seed=1)["events"]
    first = next(e for e in log if e["type"] == "attack" and e["actor"].startswith("Lancer"))
    opening = [e["what"] for e in log if e["type"] == "maneuver" and e["actor"] == "Lancer 1"]
    assert (opening[0], first["weapon"]) == ("Move", "Lance")


def test_no_rider_passes_a_wall():
    story = mounted(distance=8, map=hall(walls=wall_at(4.0)), added=[MapReferee])
    assert "Attack" not in story.turn("Ann", "Do Nothing").offered("maneuver")


@pytest.mark.parametrize("seed", range(12))
def test_riders_keep_their_places_on_random_maps_under_random_rules(seed):
    def on_horses(side):
        mounts = [
            replace(member(kind), name=f"{e.name}'s", at=e.at, mount_of=e.name, arrives=e.arrives)
            for e, kind in zip(side.members, ("warhorse", "lion"), strict=False)
        ]
        return replace(side, members=(*side.members, *mounts))

    for attempt in range(100):
        mix = on_a_map(seed * 100 + attempt)
        try:
            fight = stage(replace(mix, sides=tuple(map(on_horses, mix.sides))), [MapReferee])
        except InputError:
            continue
        if fight.ruleset.has("core.riding"):
            break
    play_checked(fight, seed, 0)
    assert fight.over


def test_a_mount_that_only_carries_has_no_line_of_its_own():
    assert mounted().turn("Nag").text == ""


@pytest.mark.rule("core.ride-by")
@pytest.mark.parametrize("ground", [None, hall()])
def test_a_rider_strikes_and_rides_on_with_the_move_that_is_left(ground):
    story = swing(mounted(distance=4, map=ground), picks={"Ride on past?": "Yes"})
    assert (story["Ann"].moved, together(story)) == (8, True)
    assert story["Ann"].x > story["Bob"].x + 2


@pytest.mark.parametrize(("move", "rides_on"), [(14, True), (6, False)])
def test_a_bot_rides_on_only_if_that_takes_it_clear(move, rides_on):
    story = swing(mounted(mount=replace(NAG, move=move), distance=4))
    assert (story["Ann"].x > story["Bob"].x) == rides_on


@pytest.mark.rule("core.mounting")
@pytest.mark.parametrize("ground", [None, hall()])
def test_mounting_again_takes_two_turns(ground):
    story = mounted(distance=9, map=ground).turn("Ann", "Dismount").turn("Ann", "Mount")
    assert story["Nag"].state == FLED
    story.turn("Ann", "Mount").turn("Ann", "Move")
    assert (story["Nag"].fighting, story["Ann"].moved, together(story)) == (True, 8, True)


@pytest.mark.parametrize(("roll", "up"), [(11, True), (12, False)])
def test_a_leap_into_the_saddle_is_riding_at_minus_3(roll, up):
    story = mounted().turn("Ann", "Dismount").turn("Ann", "Mount (leap)", dice=[roll])
    assert (story["Nag"].fighting, story["Ann"].posture) == (up, STANDING if up else LYING)


@pytest.mark.parametrize(("distance", "mounts"), [(20, True), (3, False)])
def test_a_bot_mounts_again_when_no_foe_is_near(distance, mounts):
    story = mounted(distance=distance).turn("Ann", "Dismount")
    assert (left_alone(story, "Ann") == "Mount") == mounts


def test_a_lancer_reins_in_so_that_a_running_foe_stays_beyond_the_point():
    story = mounted(lancer(), swordsman("Bob"), distance=34).turn("Ann", "Move").turn("Bob", "Move")
    left_alone(story, "Ann")  # All 16 yards would leave Bob 5 off, and he can run 6.
    left_alone(story, "Bob")
    left_alone(story, "Ann")
    assert [each["weapon"] for each in story.all("attack")] == ["Lance"]
