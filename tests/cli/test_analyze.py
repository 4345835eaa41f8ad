"""pbnn analyze, simulate, orbit, robustness, canonical and export."""

import json
import os
import pty
import random
import signal
import subprocess

import pytest

FIGURE_1B = ("--cn", 1, "--perm", "P1526374")
MODEL = "targets, factors\np53, damage & !mdm2\nmdm2, p53\n"


def shuffled(cells):
    return ",".join(map(str, random.Random(1).sample(range(1, cells + 1), cells)))


@pytest.fixture
def model(tmp_path):
    (tmp_path / "model.bnet").write_text(MODEL)
    return "model.bnet"


def test_analyze_gives_the_papers_gbpo(pbnn_cli):
    result = pbnn_cli.json("analyze", *FIGURE_1B)
    assert (result["n"], result["gbpo"], result["f1"]) == (7, True, 126 / 128)
    assert (result["max_transient"], result["orbit_count"]) == (3, 2)
    assert [(o["period"], o["basin"]) for o in result["orbits"]] == [(42, 126), (2, 2)]
    assert result["orbits"][1]["state"] == "0000000"
    assert "GBPO: yes" in pbnn_cli.run("analyze", *FIGURE_1B).stdout


def test_top_bounds_the_list_and_not_the_counts(pbnn_cli):
    identity = ("analyze", "--rule", 204, "--n", 11)
    result = pbnn_cli.json(*identity)
    assert (len(result["orbits"]), result["orbit_count"], result["truncated"]) == (1000, 2048, True)
    assert len(pbnn_cli.json(*identity, "--top", 0)["orbits"]) == 2048
    assert "and 2045 more" in pbnn_cli.run(*identity, "--top=3").stdout


def test_transients_leaves_and_states_on_request(pbnn_cli):
    result = pbnn_cli.json(
        "analyze", "--rule", 193, "--n", 12, "--transients", "--leaves", "--states"
    )
    assert (result["leaf_count"], len(result["leaves"])) == (1971, 1000)
    assert max(orbit["transient"] for orbit in result["orbits"]) == 35
    assert all(len(set(orbit["states"])) == orbit["period"] for orbit in result["orbits"])


def test_a_model_shows_its_names_and_can_be_knocked_out(pbnn_cli, model):
    result = pbnn_cli.json("analyze", model)
    assert (result["nodes"], result["gbpo"]) == (["p53", "mdm2", "damage"], None)
    assert [(o["period"], o["basin"]) for o in result["orbits"]] == [(4, 4), (1, 4)]
    result = pbnn_cli.json("analyze", model, "--fix", "mdm2 = 0, damage=1")
    assert result["orbits"] == [{"period": 1, "basin": 2, "state": "101"}]
    assert "step p53 mdm2 damage" in pbnn_cli.run("analyze", model, "--states").stdout


def test_a_sample_is_labelled_and_has_no_verdict(pbnn_cli):
    result = pbnn_cli.json("analyze", *FIGURE_1B, "--sample", "--evaluations", "1e4")
    assert (result["exact"], result["estimate"], result["gbpo"]) == (False, True, None)
    first = result["orbits"][0]
    assert first["period"] == 42
    assert first["low"] < first["share"] < first["high"]
    assert "Estimate" in pbnn_cli.run("analyze", "--cn", 7, "--n", 100, "--sample").stdout


def test_simulate_follows_the_orbit(pbnn_cli):
    start = pbnn_cli.json("analyze", *FIGURE_1B)["orbits"][0]["state"]
    simulate = ("simulate", *FIGURE_1B, "--state", start, "--steps", 42 * 100)
    states = pbnn_cli.json(*simulate)["states"]
    assert states == states[:42] * 100 + [start]
    assert pbnn_cli.run(*simulate).stdout.split() == states
    hidden = pbnn_cli.json(*simulate, "--hidden")["hidden"]
    assert ["".join(y[int(i) - 1] for i in "1526374") for y in hidden[:-1]] == states[1:]
    picture = pbnn_cli.run(*simulate, "--draw").stdout
    assert picture.split()[1] == start.replace("1", "█").replace("0", "·")


def test_orbit_and_robustness(pbnn_cli):
    orbit = pbnn_cli.json("orbit", *FIGURE_1B, "--state", "1111111", "--states")
    assert (orbit["transient"], orbit["states"]) == (0, ["0000000", "1111111"])
    upsets = pbnn_cli.json("robustness", *FIGURE_1B, "--state", "1111111")
    assert (upsets["exact"], upsets["evaluations"], upsets["returned"]) == (True, 14, 0)
    some = ("robustness", *FIGURE_1B, "--state", "1000000", "--evaluations", 50)
    assert "estimate" in pbnn_cli.run(*some).stdout


def test_canonical(pbnn_cli):
    result = pbnn_cli.json("canonical", "--perm", "2 1 3 4 5")
    assert result["canonical"] == [1, 2, 3, 5, 4] == min(result["equivalent"])
    assert len(result["equivalent"]) == 5
    assert [2, 1, 3, 4, 5] in result["equivalent"]


@pytest.mark.parametrize("name", ["net.json", "net.bnet"])
def test_an_exported_network_gives_the_same_orbits(pbnn_cli, name):
    network = ("--rule", "30,90,150,110,43,1,204", "--perm", "P1526374")
    pbnn_cli.run("export", *network, "-o", name)
    assert pbnn_cli.json("analyze", name)["orbits"] == pbnn_cli.json("analyze", *network)["orbits"]
    assert "overwrite the input" in pbnn_cli.error("export", name, "-o", f"./{name}")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("analyze --cn 1 --perm 1,2,2,4", "repeats 2"),
        ("analyze --cn 1 --perm 1,2,4", "missing"),
        ("analyze --cn 1 --perm 0,1,2", "0-based"),
        ("analyze --cn 1 --perm 1 2 3", "quote"),
        ("analyze --cn 1 --n 49", "up to 48"),
        ("analyze --cn 1 --n 2", "from 3"),
        ("analyze --cn 1 --n -7", "whole number"),
        ("analyze --cn 8 --n 7", "0 to 7"),
        ("analyze --rule 3x --n 7", "0 to 255"),
        ("analyze --cn 1 --rule 30 --n 7", "not both"),
        ("analyze --cn 1 --n 5 --perm P123", "3 entries"),
        ("analyze --cn 1", "--perm is needed"),
        ("analyze --cn 1 --n 7 --seed 3", "needs --sample"),
        ("analyze --cn 1 --n 7 --fix x1", "NODE=0"),
        ("analyze --rule 150 --n 47 --memory 1000", "sampled analysis is possible"),
        ("analyze absent.bnet", "absent.bnet"),
        ("simulate --cn 1 --n 7", "--state is needed"),
        ("simulate --cn 1 --n 7 --state 101", "3 cells"),
        ("export --cn 1 --n 7 -o nowhere/net.json", "cannot write"),
    ],
)
def test_bad_input_names_its_cause(pbnn_cli, arguments, cause):
    assert cause in pbnn_cli.error(*arguments.split())


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_after_the_progress_line_keeps_the_orbits_so_far(pbnn_cli, stop):
    screen, terminal = pty.openpty()
    command = pbnn_cli.command("analyze", "--cn", 1, "--perm", shuffled(44), "--json")
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        while b"left" not in shown:
            shown += os.read(screen, 100)
        process.send_signal(stop)
        result = json.load(process.stdout)
    os.close(screen)
    assert process.returncode == 130
    assert (result["exact"], result["gbpo"]) == (False, None)
    assert 0 < result["orbits"][0]["basin"] <= result["state_count"] < 2**44


def test_a_failed_write_is_not_a_success(pbnn_cli):
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            pbnn_cli.command("analyze", *FIGURE_1B), stdout=full, stderr=subprocess.PIPE
        )
    assert (done.returncode, b"No space" in done.stderr) == (2, True)
    endless = pbnn_cli.command("simulate", *FIGURE_1B, "--state", "1000000", "--steps", 10**15)
    with subprocess.Popen(endless, stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert process.returncode == 2
