"""psoann train, for a given topology."""

import json
import os
import signal
import subprocess
import time

import pytest

UNSOLVABLE = ["--hidden", 2, "--range", 7]  # for part 2


@pytest.fixture
def part(source):
    return lambda number: source / "hdl" / "alu74181" / f"part{number}.pla"


def saved(psoann_cli, name="net.json"):
    return json.loads((psoann_cli.folder / name).read_text())


def test_an_exact_network_is_saved_and_passes_the_check(psoann_cli, part):
    result = psoann_cli.json(
        "train", part(4), "-o", "net.json", "--hidden", 3, "--range", 31, "--bias-range", 31
    )
    assert (result["exact"], result["wrong_bits"], result["mse"]) == (True, 0, 0)
    assert result["hidden"] == [3] and result["evaluations"] > 0 and result["seconds"] > 0
    layers = saved(psoann_cli)["layers"]
    weights = [abs(w) for layer in layers for row in layer["weights"] for w in row]
    assert max(weights) == result["range"] <= 31
    assert max(abs(bias) for layer in layers for bias in layer["biases"]) <= 31
    assert psoann_cli.json("check", "net.json", part(4))["exact"]


def test_the_text_names_the_topology_and_the_range_that_was_found(psoann_cli, part):
    lines = psoann_cli.run("train", part(2), "-o", "net.json", "--hidden", 3).stdout.splitlines()
    assert lines[0].startswith("exact")
    assert lines[1].split() == ["topology", "4-3-1"]
    assert lines[2].split()[:2] == ["range", "2"]


def test_a_miss_saves_its_best_as_inexact_and_exits_1(psoann_cli, part):
    arguments = ["train", part(2), "-o", "net.json", *UNSOLVABLE, "--evaluations", 50000]
    result = psoann_cli.json(*arguments, status=1)
    assert not result["exact"] and result["mse"] == result["wrong_bits"] / 16
    assert saved(psoann_cli)["exact"] is False
    check = psoann_cli.json("check", "net.json", part(2), status=1)
    assert check["wrong_bits"] == result["wrong_bits"]


def test_an_error_goal_that_is_met_exits_0(psoann_cli, part):
    result = psoann_cli.json("train", part(2), *UNSOLVABLE, "--error-goal", 0.25)
    assert not result["exact"] and result["mse"] <= 0.25


def test_an_impossible_request_is_explained(psoann_cli, part):
    done = psoann_cli.run("train", part(1), "-o", "net.json", "--hidden", 0, "--json", status=1)
    assert "output E both rises and falls with input B" in done.stderr
    assert json.loads(done.stdout)["obstacle"] in done.stderr


def test_the_papers_algorithm_gives_its_history(psoann_cli, part):
    arguments = ["--hidden", 0, "--range", 31, "--algorithm", "paper", "--history"]
    result = psoann_cli.json("train", part(5), *arguments)
    history = result["history"]
    assert len(history) == result["iterations"]
    assert history == sorted(history, reverse=True) and history[0] > history[-1] == 0


def test_a_start_is_matched_to_the_table_by_name(psoann_cli):
    (psoann_cli.folder / "ab.csv").write_text("a,b,y\n0,0,0\n1,0,1\n0,1,0\n1,1,0\n")
    (psoann_cli.folder / "ba.csv").write_text("b,a,y\n0,0,0\n0,1,1\n1,0,0\n1,1,0\n")
    psoann_cli.run("train", "ab.csv", "-o", "start.json", "--hidden", 0)
    result = psoann_cli.json(
        "train", "ba.csv", "-o", "net.json", "--start", "start.json", "--range", 1
    )
    assert result["evaluations"] == 1
    assert saved(psoann_cli)["layers"][0]["weights"] == [[-1, 1]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--hidden", "3;2"], "3;2"),
        (["--hidden", 3, "--range", -1], "range"),
        (["--hidden", 100000], "4096"),
        (["--algorithm", "paper"], "topology"),
        (["--start", "missing.json"], "missing.json"),
    ],
)
def test_bad_requests_name_their_cause(psoann_cli, part, arguments, cause):
    assert cause in psoann_cli.error("train", part(2), "-o", "net.json", *arguments)
    assert not (psoann_cli.folder / "net.json").exists()


def test_ctrl_c_saves_the_best_so_far(psoann_cli, part):
    arguments = ["train", part(1), "-o", "net.json", "--hidden", 0, "--time", 200]
    with subprocess.Popen(
        psoann_cli.command(*arguments), cwd=psoann_cli.folder, stderr=subprocess.PIPE
    ) as process:
        process.stderr.readline()  # the obstacle, just before the job starts
        time.sleep(0.5)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    assert saved(psoann_cli)["exact"] is False


@pytest.mark.parametrize("algorithm", ["default", "paper"])
def test_memory_is_flat_over_iterations(psoann_cli, part, algorithm):
    def peak_kib(evaluations):
        arguments = ["--algorithm", algorithm, "--particles", 2, "--evaluations", evaluations]
        rules = ["--iterations", 0, "--patience", 0, "--threads", 1]
        command = psoann_cli.command("train", part(2), *UNSOLVABLE, *arguments, *rules)
        _, status, usage = os.wait4(os.posix_spawn(command[0], command, os.environ), 0)
        assert os.waitstatus_to_exitcode(status) == 1
        return usage.ru_maxrss

    assert peak_kib(2_000_000) < peak_kib(2_000) + 1024
