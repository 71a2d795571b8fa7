"""The verdict, the page and the table of runs."""

import csv
import re
import shlex
from collections import Counter
from dataclasses import replace
from html.parser import HTMLParser

import pytest

import rollunder
from rollunder.present.verdict import verdict
from rollunder.simulation.digest import Digest
from rollunder.simulation.history import Blow
from rollunder.simulation.job import Job
from rollunder.simulation.precision import Effort
from rollunder.simulation.runner import Runner
from rollunder.simulation.summary import simulate
from seeing import two_halves
from story import FARMYARD

ODD_NAMES = """
name = "<b>Odd</b>"
[[sides]]
name = "=1+1"
members = [{ use = "thug-vincent", name = "<script>alert(1)</script>" }, { use = "odd.toml" }]
[[sides]]
name = "@them $x^{$"
members = [{ use = "dog", name = "=1+1" }]
"""


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text, self.links = Counter(), [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags[tag] += 1
        self.links += [value for name, value in attrs if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.text.append(data.strip())


def rows_of(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def digest_of(name, runs, jobs=1):
    job = Job((rollunder.load_encounter(name),), 5, history=True)
    digest = Digest(job.fights()[0])
    with Runner(jobs) as runner:
        runner.count(job, 0, runs, digest)
    return digest


def test_watching_changes_no_result_and_each_row_is_its_run(document, tmp_path):
    words = ("simulate", "porch", "--runs", 90, "--seed", 2)
    watched = document(*words, "--csv", tmp_path / "runs.csv", "--jobs", 2)
    assert watched["fighters"] == document(*words)["fighters"]
    rows = rows_of(tmp_path / "runs.csv")
    assert [row["run"] for row in rows] == [str(run) for run in range(90)]
    for run in (0, 41, 89):
        told = rollunder.fight("porch", seed=2, run=run)
        john = told["fighters"][0]
        expected = [told["winner"] or "", told["seconds_elapsed"], john["hp"], john["state"]]
        columns = ("winner", "seconds", "Farmer John hp", "Farmer John state")
        assert [rows[run][name] for name in columns] == [str(each) for each in expected]


def test_the_plots_figures_are_those_of_the_narrated_runs():
    digest = digest_of("porch", 30, jobs=2)
    told = [rollunder.fight("porch", seed=5, run=run) for run in range(30)]
    assert digest.lengths == Counter(each["seconds_elapsed"] for each in told)
    ends = [each["fighters"][0] for each in told]
    left = sum(max(0, end["hp"]) for end in ends if end["state"] == "fighting")
    curve = digest.hp_over_time(0)
    assert (curve[0], curve[-1]) == (1, pytest.approx(left / 11 / 30))

    causes = Counter()
    for each in told:
        blows = [
            e
            for e in each["events"]
            if e["type"] == "damage" and e["actor"] == "Farmer John" and e["injury"]
        ]
        if each["fighters"][0]["state"] != "fighting":
            causes[0, Blow("Ranged Raider", blows[-1]["weapon"])] += 1
    assert causes
    assert {cause: runs for cause, runs in digest.causes.items() if cause[0] == 0} == causes


def test_the_page_stands_alone_and_its_commands_replay_the_best_and_the_worst(document, tmp_path):
    path = tmp_path / "report.html"
    result = document(
        "simulate",
        FARMYARD,
        "--runs",
        80,
        "--seed",
        1,
        "--rules",
        "zombies.head",
        "--report",
        path,
    )
    page = Page(path)
    assert (page.tags["svg"], page.tags["script"], page.tags["link"]) == (5, 0, 0)
    assert all(link.startswith("#") for link in page.links)
    assert result["verdict"] in page.text

    commands = [shlex.split(text)[1:] for text in page.text if text.startswith("rollunder fight")]
    typical, best, worst = (document(*words) for words in commands)
    assert (best["winner"], worst["winner"]) == ("Survivors", "Horde")
    assert typical["winner"] == max(result["wins"], key=result["wins"].get)
    assert any(event.get("location") == "head" for event in best["events"])


def test_the_page_warns_of_the_combat_abilities_that_were_ignored_and_no_others(run, tmp_path):
    (tmp_path / "ghost.toml").write_text('name = "Ghost"\ntraits = ["Honesty", "Shadow Form"]')
    fight, report = tmp_path / "fight.toml", tmp_path / "r.html"
    fight.write_text('sides = [{ members = "ghost.toml" }, { members = "dog" }]')
    err = run("simulate", fight, "--runs", 10, "--seed", 1, "--report", report)[2]
    assert "Not modelled for Ghost: Shadow Form." in err
    text = " ".join(Page(report).text)
    assert "Ghost: Shadow Form" in text
    assert "Honesty" not in text


def test_names_stay_text_in_the_page_the_csv_and_the_terminal(run, tmp_path):
    (tmp_path / "odd.toml").write_text('name = "<img src=x> $a_$"\nst = 5\nht = 5')
    (tmp_path / "fight.toml").write_text(ODD_NAMES)
    report, table = tmp_path / "r.html", tmp_path / "r.csv"
    code, out, _ = run(
        "simulate",
        tmp_path / "fight.toml",
        "--runs",
        40,
        "--seed",
        1,
        "--report",
        report,
        "--csv",
        table,
    )
    assert (code, "<script>alert(1)" in out, "=1+1" in out) == (0, True, True)
    page = Page(report)
    assert (page.tags["script"], page.tags["img"]) == (0, 0)
    assert {"<script>alert(1)</script>", "<b>Odd</b>", "<img src=x> $a_$"} <= set(page.text)
    rows = rows_of(table)
    assert "'=1+1 hp" in rows[0]
    assert "'=1+1" in {row["winner"] for row in rows}
    cells = [*rows[0], *(cell for row in rows for cell in row.values())]
    assert [cell for cell in cells if re.match(r"[=+@]|-\D", cell)] == []


@pytest.mark.parametrize("flag", ["--report", "--csv"])
def test_a_path_that_cannot_be_written_is_refused_before_any_run(run, tmp_path, flag):
    code, out, err = run("simulate", "porch", "--runs", 10**9, flag, tmp_path / "no/such/file")
    assert (code, out, f"{flag}: cannot write" in err) == (2, "", True)


def test_an_older_file_outlives_a_failed_command(run, tmp_path):
    old = tmp_path / "runs.csv"
    old.write_text("mine")
    assert run("simulate", "porch", "--runs", 0, "--csv", old)[0] == 2
    assert (old.read_text(), list(tmp_path.iterdir())) == ("mine", [old])


@pytest.mark.parametrize(
    ("win", "death", "draws", "words"),
    [
        (0.99, 0.0, 0, "an easy fight for Us: a win 99.0% of the time"),
        (0.99, 0.3, 0, "should win, at a price"),
        (0.5, 0.3, 0, "a toss-up"),
        (0.01, 0.9, 0, "close to hopeless"),
        (0.0, 0.0, 100, "no winner 100.0% of the time"),
    ],
)
def test_the_verdict(win, death, draws, words):
    played = simulate(Runner(), Job((rollunder.load_encounter("porch"),), 1), Effort(1))
    side = replace(played.sides[0], name="Us", win=win, any_death=death)
    fighter = replace(played.fighters[0], who=replace(played.fighters[0].who, side="Us"))
    result = replace(played, runs=100, draws=draws, sides=(side,), fighters=(fighter,))
    assert words in verdict(result)


CELLS = '''
[map]
grid = """
#########
#..=...2#
#########"""
[[sides]]
members = [{ use = "dog", at = [1, 1] }]
[[sides]]
members = ["detective-avery"]
'''


def test_falls_are_counted_where_they_happen_on_any_number_of_workers(tmp_path):
    path = tmp_path / "cells.toml"
    path.write_text(CELLS)
    alone, shared = digest_of(path, 60), digest_of(path, 60, jobs=2)
    assert alone.places == shared.places
    assert alone.places.total() == alone.causes.total() > 30
    # The dog is shot through the bars, and cannot pass them.
    assert all(side == 0 and 0.5 < x < 2.5 and 0.5 < y < 1.5 for side, x, y in alone.places)
    assert not digest_of("porch", 3).places


def test_the_report_shows_a_map_with_its_picture_only_if_there_is_one(document, tmp_path):
    two_halves(tmp_path / "halves.dd2vtt")
    (tmp_path / "hall.toml").write_text(
        '[map]\nfile = "halves.dd2vtt"\n[[sides]]\nmembers = ["dog"]\n[[sides]]\nmembers = ["ogre"]'
    )
    (tmp_path / "plain.toml").write_text(
        '[[sides]]\nmembers = ["dog"]\n[[sides]]\nmembers = ["ogre"]'
    )
    for name in ("hall", "plain"):
        report = tmp_path / f"{name}.html"
        document("simulate", tmp_path / f"{name}.toml", "--runs", 10, "--report", report)
        page = Page(report)
        assert ("Where they fall" in page.text) == ("Door" in page.text) == (name == "hall")
        assert bool(page.tags["image"]) == (name == "hall")
        assert all(link.startswith(("#", "data:")) for link in page.links)
