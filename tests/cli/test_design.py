"""psoann train, with no topology given."""

import json
import signal
import subprocess
import time

import pytest


@pytest.fixture
def part(source):
    return lambda number: source / "hdl" / "alu74181" / f"part{number}.pla"


def saved_rows(psoann_cli):
    layers = json.loads((psoann_cli.folder / "net.json").read_text())["layers"]
    return [row for layer in layers for row in layer["weights"]]


def test_the_topology_is_found_and_the_network_passes_the_check(psoann_cli, part):
    result = psoann_cli.json("train", part(2), "-o", "net.json")
    assert (result["exact"], result["hidden"], result["range"]) == (True, [3], 2)
    assert (result["minimal"], result["hidden_bound"]) == (False, 2)
    assert result["trade_off"][0] == {"hidden": 3, "range": 2}
    assert psoann_cli.json("check", "net.json", part(2))["exact"]


def test_minimal_is_said_only_with_a_proof(psoann_cli, part):
    assert "0, proved minimal" in psoann_cli.run("train", part(5)).stdout
    unproved = psoann_cli.run("train", part(6)).stdout
    assert "3, the smallest found" in unproved and "minimal" not in unproved


@pytest.mark.parametrize("budget", [("--evaluations", 0), ("--time", 0)])
def test_an_empty_budget_gives_an_exact_network(psoann_cli, part, budget):
    assert psoann_cli.json("train", part(4), *budget)["exact"]


def test_range_and_fan_in_bound_the_saved_weights(psoann_cli, part):
    limits = ["--range", 2, "--fan-in", 3, "--evaluations", 100000]
    result = psoann_cli.json("train", part(4), "-o", "net.json", *limits)
    assert result["exact"] and len(result["hidden"]) > 1
    rows = saved_rows(psoann_cli)
    assert max(abs(weight) for row in rows for weight in row) <= 2
    assert max(sum(map(bool, row)) for row in rows) <= 3


def test_the_trade_off_is_printed(psoann_cli, part):
    arguments = ["train", part(3), "--trade-off", "--evaluations", 300000]
    points = psoann_cli.json(*arguments)["trade_off"]
    lines = psoann_cli.run(*arguments).stdout.split("fewest hidden neurons found\n")[1]
    assert len(points) > 1
    assert [line.split() for line in lines.splitlines()] == [
        [str(point["range"]), str(point["hidden"])] for point in reversed(points)
    ]


def test_fan_in_with_a_topology_is_refused(psoann_cli, part):
    assert "hidden" in psoann_cli.error("train", part(2), "--hidden", 3, "--fan-in", 3)


def test_an_interrupted_run_saves_an_exact_network(psoann_cli, part):
    command = psoann_cli.command("train", part(4), "-o", "net.json", "--time", 100, "--threads", 1)
    with subprocess.Popen(command, cwd=psoann_cli.folder, stdout=subprocess.DEVNULL) as process:
        time.sleep(1)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    assert psoann_cli.json("check", "net.json", part(4))["exact"]
