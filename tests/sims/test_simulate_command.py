"""`proofaudit simulate`."""

import math

import pytest

from proofaudit.lemmas.sharp.guarantees import PRACTICAL

QUICK = ("simulate", "--d", "4", "--epsilon", "1e-3", "--m", "300")


def test_json(cli):
    done = cli(*QUICK, "--json")
    run = done.json
    assert done.status == 0
    assert math.dist(run["w"], run["w_star"]) == pytest.approx(run["angle"], rel=1e-5)
    assert run["reached"]
    assert run["excess_error"] <= 1e-3
    assert run["unlabeled"] > run["labels"] == run["history"][-1]["labels"]
    assert run["rounds"] == run["rounds_needed"] == len(run["history"]) - 1
    assert any("cited initializer" in note for note in run["notes"])


def test_a_miss_is_said(cli):
    assert "Missed" in cli(*QUICK, "--rounds", "2").out
    assert "missed it in 2" in cli(*QUICK, "--rounds", "2", "--trials", "2", "--jobs", "1").out
    assert cli(*QUICK, "--rounds", "2", "--json").json["reached"] is False


def test_jobs_do_not_change_the_result(cli):
    one, two = (cli(*QUICK, "--trials", "3", "--jobs", jobs, "--json").json for jobs in "12")
    assert one == two
    assert one["trials"][2]["w"] == cli(*QUICK, "--seed", "2", "--json").json["w"]


def test_constants_by_flag(cli):
    flags = ("--c", "0.5", "--tau-over-b", "1", "--lambda", "0.3", "--start", "1,0.1,0,0")
    run = cli(*QUICK, *flags, "--w-star", "-1,0,0,0", "--json").json
    schedule = run["experiment"]["schedule"]
    assert [schedule[name] for name in ("c", "tau_over_b", "rate", "m")] == [0.5, 1, 0.3, 300]
    assert run["labels"] == 300 * run["rounds"]
    assert run["w_star"] == [-1, 0, 0, 0]


def test_the_paper_schedule_runs_only_the_rounds_asked_for(cli):
    refused = cli("simulate", "--schedule", "paper")
    assert refused.status == 2
    assert "1,056,382," in refused.err
    run = cli("simulate", "--schedule", "paper", "--rounds", "2", "--eta", "1e-6", "--json").json
    schedule = run["experiment"]["schedule"]
    assert (schedule["c"], schedule["rate"]) == (2.3463, 1e-8)
    assert schedule["tau_over_b"] == pytest.approx(0.068915, abs=1e-6)
    assert run["rounds"] == 2
    assert run["rounds_needed"] == pytest.approx(1e8 * math.log(0.038709 / 1e-6))


def test_the_certified_schedule_says_what_it_leaves_out(cli):
    def run(*flags):
        return cli(
            "simulate", "--schedule", "certified", "--epsilon", "0.02", *flags, "--json"
        ).json

    inside = run("--eta", "0.01")
    schedule = inside["experiment"]["schedule"]
    assert schedule["c"] == float(PRACTICAL.c)
    assert schedule["c"] * schedule["tau_over_b"] == pytest.approx(float(PRACTICAL.t))
    assert inside["reached"]
    assert "fewer labels" in str(inside["notes"])
    assert "covers" not in str(inside["notes"])
    assert "covers 1 - β" in str(run("--eta", "0.2")["notes"])
    assert "covers only" in str(run("--eta", "0.01", "--d", "5")["notes"])
    assert "covers only" in str(run("--eta", "0.01", "--c", "1")["notes"])


def test_the_breakdown_level_of_average_is_that_of_theorem_2(cli):
    flags = ("--d", "2", "--method", "average", "--labels", "20000", "--epsilon", "0.1")
    found = cli("simulate", *flags, "--breakdown", "--trials", "2", "--jobs", "1", "--json").json
    tilt = math.tan(0.1 * math.pi)
    assert found["breakdown"]["works"] == pytest.approx(2 * tilt / (1 + tilt), abs=0.04)
    assert found["breakdown"]["fails"] == pytest.approx(found["breakdown"]["works"] + 0.02)
    assert found["proved"] is None


@pytest.mark.parametrize(
    ("flags", "name", "start"),
    [
        (("--rounds", "0"), "a.PNG", b"\x89PNG"),
        (("--method", "svm", "--sweep"), "a.svg", b"<?xml"),
        (("--epsilon", "0.1", "--breakdown", "--trials", "1"), "a.pdf", b"%PDF"),
    ],
)
def test_plots(cli, tmp_path, flags, name, start):
    assert cli("simulate", "--d", "2", *flags, "--plot", str(tmp_path / name)).status == 0
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--eta 0.5", "below 1/2"),
        ("--d 1 --schedule paper", "at least 2"),
        ("--epsilon 1e-20", "floats resolve"),
        ("--epsilon nan", "epsilon"),
        ("--m 1000000000000", "memory"),
        ("--schedule fast", "choose from practical"),
        ("--trials 0", "trials"),
        ("--start 1;2", "commas"),
        ("--tau 0.1", "only for"),
        ("--sweep", "only for"),
        ("--method svm --lambda 0.1", "--regularization"),
        ("--noise none --breakdown", "grows with eta"),
        ("--plot a.txt", ".png"),
        ("--plot no/such/folder/a.png", "no folder"),
    ],
)
def test_bad_input(cli, flags, cause):
    done = cli("simulate", *flags.split())
    assert done.status == 2
    assert cause in done.err
