"""Generators under Icarus Verilog, with upsets forced into their registers."""

import itertools
import json
import random
import re
from typing import NamedTuple

import pytest

PLAYER = """
module player;
    reg clk = 0, rst = 0, en = 0;
    reg [{width}-1:0] keep, flip;
    reg [2*{width}+1:0] script [0:{edges}-1];
    wire [{signals}-1:0] pins;
    integer edge_number;
    dut dut(clk, rst, en, {ports});
    initial begin
        $readmemh("script.hex", script);
        for (edge_number = 0; edge_number < {edges}; edge_number = edge_number + 1) begin
            {{rst, en, keep, flip}} = script[edge_number];
            {{{registers}}} = {{{registers}}} & keep ^ flip;
            #1 $write("%b ", pins);
            clk = 1;
            #1 $display("%b", pins);
            clk = 0;
        end
    end
endmodule
"""

# Two legs with a dead tick at each change-over, in which no row is the safe one.
BRIDGE = ["0001", "1001", "1001", "1000", "1010", "0010", "0110", "0100", "0100", "0101"]


class Edge(NamedTuple):
    """Just before the edge, the registers become `registers & ~clear ^ flip`."""

    rst: int = 0
    en: int = 1
    clear: int = 0
    flip: int = 0


class Design:
    def __init__(self, cli, hdl, *arguments):
        self.hdl = hdl
        self.report = cli.json(
            "generator", *arguments, "--module", "dut", "-o", "dut.v", "--design", "saved.json"
        )
        self.rows = json.loads((hdl.folder / "saved.json").read_text())["rows"]
        self.safe, self.dead_time = self.report["safe"], self.report["dead_time"]
        self.widths = {
            "x": self.report["n"],
            "row": len(self.safe),
            "count": (self.dead_time + 1).bit_length(),
        }
        self.bank = sum(self.widths.values())

    def in_both_banks(self, x, row, count):
        """An edge before which the two banks agree on these values."""
        value = x | (int(row[::-1], 2) | count << self.widths["row"]) << self.widths["x"]
        ones = 2**self.bank - 1
        return Edge(clear=ones << self.bank | ones, flip=(value ^ ones) << self.bank | value)

    def play(self, edges):
        """The outputs just before and just after each edge."""
        width, signals = 2 * self.bank, self.widths["row"]
        names = [*self.widths, *(f"{name}_n" for name in self.widths)]
        words = (
            ((e.rst << 1 | e.en) << width | e.clear ^ 2**width - 1) << width | e.flip for e in edges
        )
        (self.hdl.folder / "script.hex").write_text("".join(f"{word:x}\n" for word in words))
        (self.hdl.folder / "player.v").write_text(
            PLAYER.format(
                width=width,
                edges=len(edges),
                signals=signals,
                ports=", ".join(f"pins[{i}]" for i in reversed(range(signals))),
                registers=", ".join(f"dut.{name}" for name in reversed(names)),
            )
        )
        lines = self.hdl.simulate("player.v", "dut.v").stdout.splitlines()
        assert len(lines) == len(edges)
        return [tuple(line.split()) for line in lines]

    def check_restarts(self, edges):
        """Each reset or upset gives the safe row, the whole dead time, and the rows in order."""
        ticks = 0
        for number, (edge, (_, after)) in enumerate(zip(edges, self.play(edges), strict=True)):
            ticks = 0 if edge.rst or edge.flip else ticks + edge.en
            running = ticks - self.dead_time - 1
            expected = self.rows[running % len(self.rows)] if running >= 0 else self.safe
            assert after == expected, f"edge {number}"

    def check_recovery(self, starts):
        """From each start, every transition is allowed, and the waveform is back in time."""
        rows, bound = self.rows, self.report["recovery_ticks"]
        allowed = {*zip(rows, rows[1:] + rows[:1], strict=True), (self.safe, rows[0])}
        phases = {tuple(rows[i:] + rows[:i]) for i in range(len(rows))}
        length = bound - 1 + len(rows)
        trace = self.play([edge for start in starts for edge in [start] + [Edge()] * (length - 1)])
        for before, after in trace:
            assert after == self.safe or (before, after) in allowed
        for end in range(length, len(trace) + 1, length):
            assert tuple(after for _, after in trace[end - len(rows) : end]) in phases

    def at_every_phase(self, disturbances):
        """Each disturbance restarts the module, so the ticks after it choose the next phase."""
        phases = range(self.dead_time + 1 + self.report["period"])
        pairs = itertools.product(disturbances, phases)
        edges = [edge for event, phase in pairs for edge in [Edge()] * phase + [event]]
        return edges + [Edge()] * (2 * len(phases))


@pytest.fixture
def bridge(psoann_cli, hdl):
    lines = ["a_high,a_low,b_high,b_low"] + [",".join(row) for row in BRIDGE]
    (hdl.folder / "bridge.csv").write_text("\n".join(lines))
    arguments = ["--safe", "0000", "--dead-time", 3, "--evaluations", 300_000]
    return Design(psoann_cli, hdl, "bridge.csv", *arguments)


@pytest.fixture
def six_step(psoann_cli, hdl, source):
    return Design(psoann_cli, hdl, source / "hdl/generator/six_step.json")


def test_an_upset_to_every_other_state_at_every_phase_restarts(bridge):
    assert bridge.rows == BRIDGE
    flips = range(1, 2 ** bridge.widths["x"])
    bridge.check_restarts(bridge.at_every_phase(Edge(en=flip % 2, flip=flip) for flip in flips))


def test_a_reset_or_an_upset_of_any_one_register_at_every_phase_restarts(bridge):
    flips = [Edge(en=en, flip=1 << bit) for bit in range(2 * bridge.bank) for en in (0, 1)]
    bridge.check_restarts(bridge.at_every_phase([Edge(rst=1), Edge(rst=1, en=0), *flips]))


def test_random_pauses_resets_and_upsets_of_one_bank(six_step):
    generator = random.Random(1)
    edges = []
    for _ in range(100):
        edges += [Edge(en=generator.random() < 0.7) for _ in range(generator.randrange(70))]
        flip = generator.randrange(1, 2**six_step.bank) << generator.choice([0, six_step.bank])
        edges.append(generator.choice([Edge(rst=1), Edge(flip=flip), Edge(en=0, flip=flip)]))
    six_step.check_restarts(edges)


def test_from_every_state_with_every_row_on_the_outputs(bridge):
    states = range(2 ** bridge.widths["x"])
    rows = [*sorted(set(BRIDGE)), "0000", "1100"]
    bridge.check_recovery([bridge.in_both_banks(x, row, 0) for x in states for row in rows])


def test_from_every_count_with_any_outputs(bridge):
    cases = itertools.product([0, 1, 5], range(16), range(2 ** bridge.widths["count"]))
    bridge.check_recovery([bridge.in_both_banks(x, f"{row:04b}", n) for x, row, n in cases])


def test_the_six_step_example_from_every_state(six_step):
    states = zip(range(2 ** six_step.widths["x"]), itertools.cycle(six_step.rows))
    six_step.check_recovery([six_step.in_both_banks(x, row, 0) for x, row in states])


@pytest.mark.parametrize("wire", ["banks_differ", "allowed"])
def test_these_checks_fail_without_the_guard(bridge, wire):
    module = bridge.hdl.folder / "dut.v"
    value = "1'b1" if wire == "allowed" else "1'b0"
    text, count = re.subn(rf"\b({wire} =)[^;]*;", rf"\1 {value};", module.read_text())
    assert count == 1
    module.write_text(text)
    with pytest.raises(AssertionError, match=r"edge \d|after == self.safe|in \{"):
        bridge.check_restarts(bridge.at_every_phase([Edge(flip=1)]))
        bridge.check_recovery([bridge.in_both_banks(x, BRIDGE[0], 0) for x in range(32)])


def test_synthesis_keeps_both_banks(six_step, hdl):
    cells = hdl.yosys("synth -flatten", "dut.v")
    assert sum(n for kind, n in cells.items() if "DFF" in kind) == 2 * six_step.bank
    assert six_step.report["registers"] == 2 * six_step.bank


@pytest.mark.parametrize(
    "text",
    ["y\n0\n", "one,zero,y\n1,0,1\n1,0,0\n1,0,0\n", "clk,x,wire,é */\n0,0,0,0\n1,0,1,1\n"],
    ids=["one row", "constant signals and an odd period", "awkward names"],
)
def test_awkward_waveforms_pass_their_testbench_and_lint(psoann_cli, hdl, text):
    (hdl.folder / "wave.csv").write_text(text, encoding="utf-8")
    safe = "0" * len(text.split("\n")[0].split(","))
    psoann_cli.run("generator", "wave.csv", "--safe", safe, "-o", "generator.v")
    assert hdl.run_testbench("generator_tb.v", "generator.v") > 0
    hdl.lint("generator.v")
