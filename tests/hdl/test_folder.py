"""The designs in hdl/."""

import os
import random
import re
import subprocess
from pathlib import Path

import pytest

HDL = Path(__file__).resolve().parents[2] / "hdl"
TESTBENCHES = sorted(HDL.rglob("*_tb.v"))
DESIGNS = [path for path in sorted(HDL.rglob("*.v")) if path not in TESTBENCHES]
BOARD = [HDL / "board/pbnn_board.v", HDL / "pbnn17_period50.v", HDL / "pbnn17_period100.v"]


def stem(path):
    return path.stem


def test_the_generated_files_are_up_to_date(build, tmp_path):
    environment = {**os.environ, "PATH": f"{build}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(["sh", HDL / "generate.sh", tmp_path], env=environment, check=True)
    fresh = {path.relative_to(tmp_path) for path in tmp_path.rglob("*") if path.is_file()}
    assert {path.relative_to(HDL) for path in HDL.glob("*.v")} <= fresh
    stale = [path for path in fresh if (tmp_path / path).read_bytes() != (HDL / path).read_bytes()]
    assert not stale, "run `make hdl`"


@pytest.mark.parametrize("design", DESIGNS, ids=stem)
def test_a_design_passes_lint_and_synthesis(hdl, design):
    files = BOARD if design == BOARD[0] else [design]
    hdl.lint(*files)
    assert hdl.synthesise(*files)


@pytest.mark.parametrize("testbench", TESTBENCHES, ids=stem)
def test_a_design_passes_its_testbench(hdl, testbench):
    design = testbench.with_name(testbench.name.replace("_tb.v", ".v"))
    assert hdl.run_testbench(design, testbench) > 1


@pytest.mark.parametrize(("select", "period"), [(0, 50), (1, 100)])
def test_the_board_shows_the_papers_periods(hdl, select, period):
    (hdl.folder / "watch.v").write_text(f"""
        module watch;
            reg clk = 0;
            wire [16:0] x;
            pbnn_board #(17'd4) board (clk, 1'b0, 1'b{select}, x);
            always #5 clk = ~clk;
            initial begin #100 repeat (300) #40 $display("%h", x); $finish; end
        endmodule""")
    states = hdl.simulate(*BOARD, "watch.v").stdout.split()[:300]
    assert len(set(states)) == period
    assert states[period:] == states[:-period]


def test_the_board_steps_once_in_100000_cycles_and_every_port_has_a_pin(hdl):
    (hdl.folder / "watch.v").write_text("""
        module watch;
            reg clk = 0;
            wire [16:0] x;
            pbnn_board board (clk, 1'b0, 1'b0, x);
            always #1 clk = ~clk;
            initial begin #9 repeat (2) @(x) $display("%0d", $time / 2); $finish; end
        endmodule""")
    first, second = map(int, hdl.simulate(*BOARD, "watch.v").stdout.split()[:2])
    assert second - first == 100_000
    constraints = (HDL / "board/pbnn_board.xdc").read_text()
    pins = dict(re.findall(r"PACKAGE_PIN (\w+) .*get_ports {?([\w\[\]]+?)}?\]\n", constraints))
    assert set(pins.values()) == {"clk", "reset_button", "select", *(f"x[{i}]" for i in range(17))}


@pytest.mark.parametrize("most", [0, 1, 7, 2**31 - 1])
def test_the_neuron_template_fires_from_zero_up_and_never_overflows(hdl, most):
    rng = random.Random(most)
    neurons = [[most] * 7, [-most] * 7]
    neurons += [
        [rng.choice([0, most, -most, rng.randint(-most, most)]) for _ in range(7)] for _ in range(8)
    ]
    instances = ""
    for k, neuron in enumerate(neurons):
        *weights, bias = (f"32'h{value % 2**32:x}" for value in neuron)
        instances += f"threshold_neuron #(6, {{{', '.join(weights)}}}, {bias}) n{k} (x, y[{k}]);\n"
    (hdl.folder / "layer.v").write_text(
        f"module layer (input [5:0] x, output [9:0] y);\n{instances}endmodule\n"
    )
    (hdl.folder / "sweep.v").write_text("""
        module sweep;
            reg [5:0] x = 0;
            wire [9:0] y;
            layer layer (x, y);
            initial repeat (64) begin #1 $display("%0d", y); x = x + 1; end
        endmodule""")
    files = (HDL / "templates/threshold_neuron.v", "layer.v")
    expected = [
        sum(
            (sum(w[i] for i in range(6) if x >> i & 1) + w[6] >= 0) << k
            for k, w in enumerate(neurons)
        )
        for x in range(64)
    ]
    assert list(map(int, hdl.simulate(*files, "sweep.v").stdout.split())) == expected
    hdl.lint(*files)
