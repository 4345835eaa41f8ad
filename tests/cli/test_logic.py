"""psoann netlist, circuit, and the commands on a network that is fed back."""

import json
import shutil
from collections import Counter

import pytest


def write_network(folder, weights, biases, **keys):
    network = {
        "format": "psoann-network",
        "version": 1,
        "inputs": [f"x{i}" for i in range(len(weights[0]))],
        "outputs": [f"y{k}" for k in range(len(weights))],
        "layers": [{"weights": weights, "biases": biases}],
    }
    (folder / "net.json").write_text(json.dumps(network | keys))


@pytest.fixture
def adder(source, tmp_path):
    """The manual's circuit, which a test may change and save."""
    shutil.copyfile(source / "docs/examples/adder/full_adder.csv", tmp_path / "full_adder.csv")
    shutil.copyfile(source / "docs/examples/adder/adder.json", tmp_path / "adder.json")
    return tmp_path / "adder.json"


def test_netlist_reports_its_check_and_cost(psoann_cli, tmp_path):
    write_network(tmp_path, [[1, 1]], [-2])
    report = psoann_cli.json("netlist", "net.json", "--module", "both", "-o", "both.v")
    assert (report["exhaustive"], report["vectors"], report["gates"]) == (True, 4, 1)
    text = (tmp_path / "both.v").read_text()
    assert "module both (" in text
    assert report["report"] in text


def test_the_bytes_do_not_depend_on_threads_or_instruction_set(psoann_cli, tmp_path):
    write_network(tmp_path, [[(7 * i) % 11 - 5 for i in range(20)]], [0])
    one = psoann_cli.run("netlist", "net.json", "--threads", 1, "--simd", "baseline")
    assert psoann_cli.run("netlist", "net.json", "--threads", 3).stdout == one.stdout


def test_an_inexact_network_is_refused_unless_approximate(psoann_cli, tmp_path):
    write_network(tmp_path, [[1, 1]], [-2], exact=False)
    assert "approximate" in psoann_cli.error("netlist", "net.json", "-o", "x.v")
    assert not (tmp_path / "x.v").exists()
    assert "APPROXIMATION" in psoann_cli.run("netlist", "net.json", "--approximate").stdout


def test_circuit_trains_only_what_is_missing(psoann_cli, adder):
    assert "has not been trained" in psoann_cli.error("circuit", adder, "--no-train")
    first = psoann_cli.json("circuit", adder)
    second = psoann_cli.json("circuit", adder)
    part = {"name": "full_adder", "uses": 2, "hidden": 3, "exact": True}
    assert first["parts"] == [part | {"trained": True}]
    assert second["parts"] == [part | {"trained": False}]
    assert first["text"] == second["text"]


def test_paths_are_relative_to_the_circuit_file(psoann_cli, adder, tmp_path):
    (tmp_path / "sub").mkdir()
    for name in ("adder.json", "full_adder.csv"):
        (tmp_path / name).rename(tmp_path / "sub" / name)
    psoann_cli.run("circuit", "sub/adder.json")
    assert (tmp_path / "sub/full_adder.json").exists()


def test_a_part_that_stays_inexact_exits_1_and_writes_nothing(psoann_cli, adder, tmp_path):
    adder.write_text(adder.read_text().replace('"hidden": 3', '"hidden": 0'))
    report = psoann_cli.json("circuit", adder, "--evaluations", 1000, "-o", "x.v", status=1)
    assert report["parts"][0]["exact"] is False
    assert sorted(path.name for path in tmp_path.iterdir()) == ["adder.json", "full_adder.csv"]
    done = psoann_cli.run("circuit", adder, "--evaluations", 1000, "--approximate")
    assert "APPROXIMATION" in done.stdout


@pytest.mark.parametrize("name", ["full_adder.csv", "full_adder.json"])
def test_the_files_of_parts_are_not_overwritten(psoann_cli, adder, tmp_path, name):
    assert "would overwrite" in psoann_cli.error(
        "circuit", adder, "--format", "verilog", "-o", name
    )
    assert "module" not in (tmp_path / name).read_text()


def test_a_circuit_file_may_have_a_byte_order_mark_and_any_line_ends(psoann_cli, adder):
    clean = psoann_cli.run("circuit", adder).stdout
    adder.write_bytes(b"\xef\xbb\xbf" + adder.read_bytes().replace(b"\n", b"\r\n"))
    assert psoann_cli.run("circuit", adder).stdout == clean


CELLS = 8
WEIGHTS = [[(5 * i + 3 * j * j + i * j) % 7 - 3 for i in range(CELLS)] for j in range(CELLS)]
BIASES = [-(sum(row) // 2) - 1 for row in WEIGHTS]


def step(state):
    return "".join(
        str(int(sum(w * int(x) for w, x in zip(row, state, strict=True)) + bias >= 0))
        for row, bias in zip(WEIGHTS, BIASES, strict=True)
    )


def orbit_of(state):
    path = []
    while state not in path:
        path.append(state)
        state = step(state)
    return frozenset(path[path.index(state) :])


def test_feedback_has_the_orbits_of_plain_iteration(psoann_cli, pbnn_cli, tmp_path):
    write_network(tmp_path, WEIGHTS, BIASES)
    basins = Counter(orbit_of(f"{state:0{CELLS}b}") for state in range(2**CELLS))
    assert len(basins) > 1
    orbits = psoann_cli.json("analyze", "net.json")["orbits"]
    assert {orbit_of(o["state"]): o["basin"] for o in orbits} == basins
    assert all(len(orbit_of(o["state"])) == o["period"] for o in orbits)

    psoann_cli.run("export", "net.json", "-o", "net.bnet")
    assert pbnn_cli.json("analyze", "net.bnet")["orbits"] == orbits
    states = psoann_cli.json("simulate", "net.json", "--state", "10110000", "--steps", 2)["states"]
    assert states == ["10110000", step("10110000"), step(step("10110000"))]


def test_feedback_needs_a_square_network(psoann_cli, tmp_path):
    write_network(tmp_path, [[1, 1]], [-2])
    assert "2 inputs and 1 outputs" in psoann_cli.error("analyze", "net.json")
