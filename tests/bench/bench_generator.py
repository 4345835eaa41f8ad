"""Waveform generators: time to design one, and LUTs beside a counter with a ROM."""

import json
import random
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

import harness

sys.path.append(str(harness.SOURCE / "tests/hdl"))
from hdl_tools import Tools

SIGNALS = 4

# Both counters have the generator's ports and pass its testbench, with a dead time of 1.
COUNTER = """
module generator(input clk, input rst, input en, {ports});
    reg [{bits}-1:0] tick = {second};
    reg [{signals}-1:0] row = {safe}, rom;
    reg [1:0] count = 2;
    assign {{{pins}}} = row;
    always @* case (tick) {cases} default: rom = {safe}; endcase
    wire [{signals}-1:0] next_row = count != 0 ? {first} : rom;
    wire restart;
    always @(posedge clk) begin
        if (restart || count != 0) tick <= {second};
        else if (en) tick <= tick == {last} ? 0 : tick + 1;
        if (restart || count[1]) row <= {safe};
        else if (en) row <= next_row;
        if (restart) count <= 2;
        else if (en && count != 0) count <= count - 1;
    end
    {guard}
endmodule
"""
NO_GUARD = "assign restart = rst;"
GUARD = """
    reg [{bits}-1:0] tick_n = ~{second};
    reg [{signals}-1:0] row_n = ~{safe};
    reg [1:0] count_n = ~2'd2;
    wire allowed = count != 0 ? row == {safe} : {transitions};
    assign restart = rst || tick > {last} || !allowed
        || {{tick, row, count}} != ~{{tick_n, row_n, count_n}};
    always @(posedge clk) begin
        if (restart || count != 0) tick_n <= ~{second};
        else if (en) tick_n <= tick_n == ~{last} ? ~0 : tick_n - 1;
        if (restart || count[1]) row_n <= ~{safe};
        else if (en) row_n <= ~next_row;
        if (restart) count_n <= ~2'd2;
        else if (en && count != 0) count_n <= count_n + 1;
    end
"""


def design_period(folder, rows):
    """Random rows, which are the hardest to read out."""
    generator = random.Random(rows)
    lines = [",".join(f"s{i}" for i in range(SIGNALS))]
    lines += [",".join(generator.choices("01", k=SIGNALS)) for _ in range(rows)]
    (folder / "wave.csv").write_text("\n".join(lines))
    arguments = ["--safe", "0" * SIGNALS, "--threads", 2, "--json", "-o", folder / "wave.v"]
    run = harness.run("psoann", "generator", folder / "wave.csv", *arguments)
    report = run.json
    hidden = sum(report["hidden"])
    return rows, report["n"], report["period"], hidden, report["recovery_ticks"], run.seconds


def time_periods(folder):
    periods = [6, 31] if harness.QUICK else [6, 31, 100, 255, 256]
    results = []

    def lines():
        for rows in range(2, 257) if harness.LONG else periods:
            results.append(design_period(folder, rows))
            yield *results[-1][:-1], harness.duration(results[-1][-1])

    header = ["Rows", "Cells", "GBPO period", "Hidden neurons", "Recovery ticks", "Whole process"]
    harness.table(f"Generators for {SIGNALS} random signals, two threads", header, lines())
    seconds = [result[-1] for result in results]
    print(
        f"\n{len(results)} periods: at most {max(result[1] for result in results)} cells; median "
        f"{harness.duration(statistics.median(seconds))}, longest {harness.duration(max(seconds))}."
    )


def counter(design, guard):
    signals, bits = len(design["signals"]), (len(design["rows"]) - 1).bit_length()
    rows = [f"{signals}'b{row}" for row in design["rows"]]
    pairs = sorted(set(zip(rows, rows[1:] + rows[:1], strict=True)))
    fields = {
        "signals": signals,
        "bits": bits,
        "ports": ", ".join(f"output {name}" for name in design["signals"]),
        "pins": ", ".join(design["signals"]),
        "safe": f"{signals}'b{design['safe']}",
        "first": rows[0],
        "second": f"{bits}'d1",
        "last": f"{bits}'d{len(rows) - 1}",
        "cases": " ".join(f"{tick}: rom = {row};" for tick, row in enumerate(rows)),
        "transitions": " || ".join(f"row == {a} && rom == {b}" for a, b in pairs),
    }
    return COUNTER.format(guard=guard.format(**fields), **fields)


def size_example(folder, path):
    design, tools = json.loads(path.read_text()), Tools(folder)
    report = harness.run("psoann", "generator", path, "--json", "-o", folder / "example.v").json
    sizes = [tools.xilinx("example.v")]
    for guard in (NO_GUARD, GUARD):
        (folder / "counter.v").write_text(counter(design, guard))
        tools.run_testbench("example_tb.v", "counter.v")
        sizes.append(tools.xilinx("counter.v"))
    cells = [f"{luts} / {flip_flops}" for luts, flip_flops in sizes]
    return path.stem, report["rows"], report["n"], sum(report["hidden"]), *cells


def size_examples(folder):
    if not (shutil.which("yosys") and shutil.which("iverilog")):
        print("\nYosys or Icarus Verilog is missing, so sizes are left out.")
        return
    paths = sorted((harness.SOURCE / "hdl/generator").glob("*.json"))
    header = ["Example", "Rows", "Cells", "Hidden neurons", "Generator", "Counter and ROM"]
    header += ["Counter and ROM with the same guard"]
    harness.table(
        "LUTs / flip-flops under Yosys synth_xilinx -flatten",
        header,
        (size_example(folder, path) for path in paths),
    )


with tempfile.TemporaryDirectory() as scratch:
    time_periods(Path(scratch))
    size_examples(Path(scratch))
