"""psoann netlist and psoann circuit, judged by Icarus Verilog, Verilator and Yosys."""

import random
import runpy
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

networks = SimpleNamespace(**runpy.run_path(str(Path(__file__).with_name("threshold_networks.py"))))

LARGEST = 2**31 - 1
STYLES = ["compact", "paper"]


def awkward_network():
    """Extreme and zero weights, an unused input, constant outputs and a dead neuron."""
    hidden = {
        "weights": [
            [LARGEST, -LARGEST, 0, 1],
            [0, 0, 0, 0],
            [-LARGEST, 1, 0, LARGEST],
            [1, 1, 0, 1],
        ],
        "biases": [-1, 0, -LARGEST, -2],
    }
    output = {
        "weights": [[1, -1, 1, 0], [0, 0, 0, 0], [0, 1, 0, 0], [1, 0, 0, 0], [1, 0, 0, 0]],
        "biases": [0, -1, -1, -1, -1],
    }
    return networks.network_of([hidden, output])


NETWORKS = {
    "awkward": awkward_network(),
    "tiny": networks.random_network(random.Random(7), (3, 2), 3),
    "small": networks.random_network(random.Random(1), (7, 4, 3, 2), 3),
    "sparse": networks.random_network(random.Random(2), (18, 3, 2), 1),
    "extreme": networks.random_network(random.Random(3), (14, 1), LARGEST // 8),
    "wide": networks.random_network(random.Random(4), (50, 2), 7),
}


def compare_with_behavioural(hdl, network, design, rows=200):
    """The rows, among random ones, on which `design` differs from plain `w * x` Verilog."""
    inputs, outputs = len(network["inputs"]), len(network["outputs"])

    def instance(name, result):
        pins = [f"x[{i}]" for i in range(inputs)] + [f"{result}[{k}]" for k in range(outputs)]
        return f"wire [{outputs - 1}:0] {result}; {name} u_{result} ({', '.join(pins)});"

    (hdl.folder / "bench.v").write_text(
        f"""{networks.behavioural("plain", network)}
        module bench;
            reg [63:0] x;
            integer wrong = 0;
            {instance("plain", "expected")}
            {instance("network", "got")}
            initial begin
                repeat ({rows}) begin
                    x = {{$random, $random}};
                    #1 if (got !== expected) wrong = wrong + 1;
                end
                $display("%0d", wrong);
            end
        endmodule"""
    )
    return int(hdl.simulate("bench.v", design).stdout)


def write(psoann_cli, network, *flags):
    networks.save(network, psoann_cli.folder / "net.json")
    psoann_cli.run("netlist", "net.json", "-o", "network.v", "--testbench", "network_tb.v", *flags)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("name", NETWORKS)
def test_designs_match_their_models_and_lint_clean(psoann_cli, hdl, name, style):
    network = NETWORKS[name]
    rows = 256 if style == "compact" else 16  # Icarus is slow on the unfolded blocks
    write(psoann_cli, network, "--style", style, "--vectors", rows, "--no-collapse")
    assert hdl.run_testbench("network_tb.v", "network.v") == min(rows, 2 ** len(network["inputs"]))
    assert compare_with_behavioural(hdl, network, "network.v", rows) == 0
    hdl.lint("network.v")


@pytest.mark.parametrize("name", ["awkward", "small"])
def test_collapsed_designs_match_too(psoann_cli, hdl, name):
    write(psoann_cli, NETWORKS[name])
    assert "one decision diagram" in (hdl.folder / "network.v").read_text()
    assert compare_with_behavioural(hdl, NETWORKS[name], "network.v") == 0
    hdl.lint("network.v")


@pytest.mark.parametrize(("name", "style"), [("wide", "compact"), ("tiny", "paper")])
def test_registered_designs_run_and_synthesise(psoann_cli, hdl, name, style):
    network = NETWORKS[name]
    write(psoann_cli, network, "--style", style, "--registered", "--vectors", 8)
    assert hdl.run_testbench("network_tb.v", "network.v") == 8 + 2
    hdl.lint("network.v")
    flip_flops = sum(n for kind, n in hdl.synthesise("network.v").items() if "DFF" in kind)
    assert len(network["outputs"]) < flip_flops <= len(network["inputs"] + network["outputs"])


@pytest.mark.parametrize("flags", [[], ["--registered"], ["--style", "paper"]])
def test_any_names_give_legal_verilog(psoann_cli, hdl, flags):
    network = networks.random_network(random.Random(5), (6, 3, 3), 3)
    network["inputs"] = ["module", "SRC1s<0>", "a b", "é", "clk", "layer1_neuron1"]
    network["outputs"] = ["*/", "n1", "outputs_held"]
    write(psoann_cli, network, "--no-collapse", *flags)
    assert hdl.run_testbench("network_tb.v", "network.v") >= 64
    hdl.lint("network.v")


def test_the_testbench_fails_on_one_wrong_gate(psoann_cli, hdl):
    write(psoann_cli, NETWORKS["small"])
    design = hdl.folder / "network.v"
    design.write_text(design.read_text().replace(" & ", " | ", 1))
    assert "FAIL" in hdl.simulate("network_tb.v", design, check=False).stdout


def test_wide_neurons_use_the_carry_chain_and_under_one_lut_a_weight(psoann_cli, hdl):
    write(psoann_cli, NETWORKS["wide"])
    luts, _ = hdl.xilinx("network.v")
    assert 0 < luts < 100


def test_the_manuals_adder_adds(psoann_cli, hdl, source):
    for name in ("adder.json", "full_adder.csv"):
        shutil.copyfile(source / "docs/examples/adder" / name, hdl.folder / name)
    psoann_cli.run("circuit", "adder.json", "-o", "adder.v")
    (hdl.folder / "bench.v").write_text(
        """module bench;
            reg [3:0] x;
            wire [2:0] s;
            integer i;
            adder u (x[0], x[1], x[2], x[3], s[0], s[1], s[2]);
            initial for (i = 0; i < 16; i = i + 1) begin x = i; #1 $display("%0d", s); end
        endmodule"""
    )
    sums = hdl.simulate("bench.v", "adder.v").stdout.split()
    assert sums == [str(a + b) for b in range(4) for a in range(4)]
    hdl.lint("adder.v")
