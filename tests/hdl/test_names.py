"""Any name that a user can type gives a legal file, and stays text."""

import json
import subprocess

import pytest

NAMES = [
    *("table", "logic", "int", "this", "process", "$root", "TOP", "unused", "n1", "sum1", "clock"),
    *("SRC1s<0>", "x[0]", "a b", "a_b", "é", "è", "温度", "1st", "a.b", "a,b", ";", "'", "%d", "{"),
    *("*/", "/*", "//", "(*", "*", "#", "@", "`define", '"', "\\", "a\\", "\\N", "&lt;", ".end"),
    *("verilator lint_off", "synopsys translate_off", "a\nendmodule", "a=b", "long" * 300),
]


def write_network(folder):
    """Output k is input k and the next one, so that a swapped or merged name shows."""
    inputs, outputs = NAMES[::2], NAMES[1::2]
    weights = [
        [int((i - k) % len(inputs) < 2) for i in range(len(inputs))] for k in range(len(outputs))
    ]
    layer = {"weights": weights, "biases": [-2] * len(outputs)}
    network = {"format": "psoann-network", "version": 1, "inputs": inputs, "outputs": outputs}
    (folder / "names.json").write_text(json.dumps({**network, "layers": [layer]}))


@pytest.mark.parametrize("style", ["compact", "paper"])
def test_ports_of_any_name_are_legal_verilog(psoann_cli, hdl, style):
    write_network(hdl.folder)
    files = ("-o", "names.v", "--testbench", "names_tb.v")
    psoann_cli.run("netlist", "names.json", "--style", style, *files)
    hdl.run_testbench("names.v", "names_tb.v")
    hdl.lint("names.v")
    hdl.synthesise("names.v")
    text = (hdl.folder / "names.v").read_text()
    assert all(kept in text for kept in ("wire \\table ,", "wire \\SRC1s<0> ,", "wire a_b,"))


def test_ports_of_any_name_stay_apart_in_blif_and_stay_text_in_dot(psoann_cli, hdl):
    write_network(hdl.folder)
    psoann_cli.run("netlist", "names.json", "-o", "names.blif")
    hdl.yosys("read_blif names.blif; check -assert; write_json ports.json")
    (module,) = json.loads((hdl.folder / "ports.json").read_text())["modules"].values()
    assert len(module["ports"]) == len(NAMES)

    psoann_cli.run("netlist", "names.json", "-o", "names.dot")
    drawn = subprocess.run(
        ["dot", "-Tjson", hdl.folder / "names.dot"], capture_output=True, check=True
    )
    nodes = json.loads(drawn.stdout)["objects"]
    texts = {part.get("text") for node in nodes for part in node.get("_ldraw_", [])}
    assert {name.replace("\n", " ") for name in NAMES[:-1]} <= texts


@pytest.mark.parametrize("name", ["module", "a b*/", "7é", "state", "hidden_y", "verilator `x"])
def test_a_module_may_have_any_name(pbnn_cli, hdl, name):
    files = ("-o", "core.v", "--testbench", "core_tb.v")
    pbnn_cli.run("netlist", "--cn", 1, "--n", 5, "--module", name, *files)
    hdl.run_testbench("core.v", "core_tb.v")
    hdl.lint("core.v")
    hdl.synthesise("core.v")
