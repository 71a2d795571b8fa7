"""Finding a count."""

import pytest

from story import FARMYARD

DUEL = """
distance = 6
[[sides]]
name = "Heroes"
members = [{ use = "thug-vincent", armor = ["cloth armor"], name = "Hero", count = %d }]
[[sides]]
name = "Dogs"
members = [{ use = "dog", count = %d }]
"""
SHOTGUNS = """
rules = ["zombies"]
distance = 2
[[sides]]
members = [{ use = "farmer-john", count = 4 }]
[[sides]]
members = ["slow-zombie"]
"""


@pytest.fixture
def duel(tmp_path):
    def duel(heroes=3, dogs=1):
        path = tmp_path / f"duel-{heroes}-{dogs}.toml"
        path.write_text(DUEL % (heroes, dogs))
        return path

    return duel


def brute_force(document, paths, measure, runs):
    return [
        document("simulate", path, "--runs", runs, "--seed", 1)["sides"][0][measure]
        for path in paths
    ]


@pytest.mark.parametrize(
    ("flag", "measure", "wanted"), [("--win", "win", 0.7), ("--death", "any_death", 0.02)]
)
def test_it_finds_the_count_that_trying_every_count_finds(document, duel, flag, measure, wanted):
    result = document("balance", duel(1), "--vary", "dog", flag, wanted, "--runs", 400, "--seed", 1)
    chances = brute_force(document, [duel(1, count) for count in range(1, 9)], measure, 400)
    assert min(chances) < wanted < max(chances)
    assert abs(result[measure] - wanted) == min(abs(chance - wanted) for chance in chances)
    assert (result[measure], result["reached"]) == (chances[result["count"] - 1], True)


def test_it_spends_its_runs_where_the_answer_is_in_doubt(document, duel):
    result = document(
        "balance", duel(), "--vary", "Dog", "--win", "70%", "--runs", 800, "--seed", 1
    )
    runs = {point["count"]: point["runs"] for point in result["curve"]}
    assert (runs[result["count"]], runs[1]) == (800, 100)
    assert result["total_runs"] < 800 * len(runs) / 2


def test_varying_a_hero_searches_the_other_way(document, duel):
    result = document(
        "balance", duel(dogs=12), "--vary", "hero", "--win", 0.5, "--runs", 200, "--seed", 1
    )
    wins = {point["count"]: point["win"] for point in result["curve"]}
    assert wins[1] < 0.2
    assert wins[max(wins)] > 0.8
    assert 1 < result["count"] < max(wins)


def test_it_says_when_no_count_will_do(run, duel):
    _, out, _ = run(
        "balance", duel(heroes=8), "--vary", "dog", "--win", 0.2, "--most", 2, "--runs", 100
    )
    assert out.startswith("No count tried gives 20.0%. With 2 x Dog")


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        (["--vary", "dogg"], 'Did you mean "Dog"'),
        (["--vary", "dog", "--win", "80"], "as in 0.8 or 80%"),
        (["--vary", "dog", "--win", "nan"], "--win"),
        (["--vary", "dog", "--win", "0.5", "--death", "0.1"], "not both"),
        (["--vary", "dog", "--side", "Heros"], 'Did you mean "Heroes"'),
    ],
)
def test_bad_input(run, duel, words, hint):
    code, out, err = run("balance", duel(), *words)
    assert (code, out, hint in err) == (2, "", True)


def test_a_risk_of_death_counts_those_whom_the_horde_overruns(document):
    words = ("--vary", "slow-zombie", "--death", "5%", "--runs", 200, "--seed", 1)
    result = document("balance", FARMYARD, *words)
    assert all(row["any_death"] >= 1 - row["win"] - 0.01 for row in result["curve"])
    assert result["win"] > 0.85


def test_it_says_where_the_curve_turns_back_and_why(document, tmp_path):
    # Four survivors face a horde from eight zombies on, and shotguns cut a horde down faster.
    path = tmp_path / "shotguns.toml"
    path.write_text(SHOTGUNS)
    result = document("balance", path, "--vary", "slow-zombie", "--runs", 400, "--seed", 1)
    assert result["turns_back"]["counts"] == [7, 8]
    assert "The curve turns back" in result["verdict"]
    assert "zombies.horde" in result["verdict"]
