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

# The same ports, registered outputs and reset row, but no guard and no dead time.
COUNTER = """
module counter(input clk, input rst, input en, output reg [{signals}-1:0] row = 0);
    reg [{bits}-1:0] tick = 0;
    always @(posedge clk)
        if (rst) begin
            tick <= 0;
            row <= 0;
        end else if (en) begin
            tick <= tick == {last} ? 0 : tick + 1;
            case (tick)
{cases}
                default: row <= 0;
            endcase
        end
endmodule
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


def size_example(folder, path):
    rows = json.loads(path.read_text())["rows"]
    cases = (f"{'':16}{tick}: row <= {len(row)}'b{row};" for tick, row in enumerate(rows))
    (folder / "counter.v").write_text(
        COUNTER.format(
            signals=len(rows[0]),
            bits=(len(rows) - 1).bit_length(),
            last=len(rows) - 1,
            cases="\n".join(cases),
        )
    )
    report = harness.run("psoann", "generator", path, "--json", "-o", folder / "example.v").json
    tools = Tools(folder)
    sizes = [*tools.xilinx("example.v"), *tools.xilinx("counter.v")]
    return path.stem, len(rows), report["n"], sum(report["hidden"]), *sizes


def size_examples(folder):
    if not shutil.which("yosys"):
        print("\nYosys is missing, so sizes are left out.")
        return
    paths = sorted((harness.SOURCE / "hdl/generator").glob("*.json"))
    header = ["Example", "Rows", "Cells", "Hidden neurons", "LUTs", "Flip-flops"]
    header += ["Unguarded counter and ROM: LUTs", "Flip-flops"]
    harness.table(
        "Generators under Yosys synth_xilinx -flatten",
        header,
        (size_example(folder, path) for path in paths),
    )


with tempfile.TemporaryDirectory() as scratch:
    time_periods(Path(scratch))
    size_examples(Path(scratch))
