"""Threshold networks as logic: LUTs under Yosys, and the time to build, check and write."""

import json
import random
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import mean

import harness

sys.path.insert(0, str(harness.SOURCE / "tests" / "hdl"))
import threshold_networks as networks
from hdl_tools import call

ALU = harness.SOURCE / "hdl" / "alu74181"

# Layer sizes and the range of the weights.
RANDOM = [((12, 3, 1), 7), ((20, 3, 1), 31)]
if not harness.QUICK:
    RANDOM += [((12, 3, 1), 31), ((16, 4, 2), 3), ((12, 3, 1), 1), ((32, 3, 1), 7), ((64, 3, 1), 7)]
if harness.LONG:
    RANDOM += [((24, 8, 4), 1), ((14, 3, 1), 1000), ((48, 6, 2), 15), ((64, 3, 1), 127)]

TIMED = [((8, 3, 1), 31, "compact"), ((24, 8, 2), 7, "compact"), ((1024, 25, 10), 7, "compact")]
if not harness.QUICK:
    TIMED += [
        ((24, 8, 2), 7, "paper"),
        ((24, 100, 8), 7, "compact"),
        ((1024, 250, 10), 7, "compact"),
        ((1024, 25, 10), 7, "paper"),
    ]
if harness.LONG:
    TIMED += [((1024, 2500, 10), 7, "compact"), ((1024, 250, 10), 7, "paper")]


def synthesise(folder, designs):
    """The LUTs and CARRY4 cells of each module of `designs`, which maps names to Verilog.

    Yosys takes seconds to start this flow, so all go through one run, which leaves out only the
    step that picks a top module. Inverters count as LUTs.
    """
    (folder / "all.v").write_text("".join(designs.values()))
    keep = " ".join(designs)
    script = (
        "read_verilog -lib -specify +/xilinx/cells_sim.v; read_verilog all.v; hierarchy; flatten; "
        f"select -set kept {keep}; delete @kept %n; "
        "synth_xilinx -flatten -run prepare:check; tee -q -o cells.txt stat"
    )
    call(folder, "yosys", "-q", "-p", script)
    counts = {}
    for section in (folder / "cells.txt").read_text().split("=== ")[1:]:
        cells = [line.split() for line in section.splitlines() if len(line.split()) == 2]
        counts[section.split()[0]] = [
            sum(int(count) for cell, count in cells if cell.startswith(kinds))
            for kinds in (("LUT", "INV"), "CARRY4")
        ]
    return counts


def generated(command, path, name, styles=("compact", "paper")):
    """Each style, as the module NAME_STYLE."""
    return {
        f"{name}_{style}": harness.run(
            "psoann", command, path, "--style", style, "--module", f"{name}_{style}", "--quiet"
        ).output
        for style in styles
    }


def styles_for(weights):
    """Yosys is slow on the paper's unfolded blocks, so the larger ones wait for LONG=1."""
    most = 40 if harness.QUICK else 200 if harness.LONG else 100
    return ("compact", "paper") if weights <= most else ("compact",)


def live_network(rng, sizes, weight_range):
    """A random network whose every hidden neuron matters, so that none can simply be dropped."""
    hidden = range(sizes[1])
    while True:
        network = networks.random_network(rng, sizes, weight_range)
        last = {"layers": network["layers"][1:]}
        rows = [
            networks.evaluate(last, [row >> j & 1 for j in hidden]) for row in range(2 ** sizes[1])
        ]
        if all(any(row != rows[i ^ 1 << j] for i, row in enumerate(rows)) for j in hidden):
            return network


def shape(sizes):
    return "-".join(map(str, sizes))


def alu_sizes(folder):
    parts = [f"part{number}" for number in range(2, 7)]
    designs = generated("circuit", ALU / "circuit.json", "alu", styles_for(100))
    for part in parts:
        network = json.loads((ALU / f"{part}.json").read_text())
        designs |= generated("netlist", ALU / f"{part}.json", part)
        designs[f"{part}_table"] = networks.truth_table(f"{part}_table", network)
        designs[f"{part}_behavioural"] = networks.behavioural(f"{part}_behavioural", network)
    counts = synthesise(folder, designs)
    for name in [*parts, "alu"]:
        kinds = ("compact", "table", "behavioural", "paper")
        yield [name, *(counts.get(f"{name}_{kind}", [""])[0] for kind in kinds)]


def random_sizes(folder):
    designs = {}
    for i, (sizes, weight_range) in enumerate(RANDOM):
        network = live_network(random.Random(i), sizes, weight_range)
        path = networks.save(network, folder / "net.json")
        designs |= generated("netlist", path, f"n{i}", styles_for(sizes[0] * sizes[1]))
        designs[f"n{i}_behavioural"] = networks.behavioural(f"n{i}_behavioural", network)
    counts = synthesise(folder, designs)
    shares = []
    for i, (sizes, weight_range) in enumerate(RANDOM):
        ours, theirs, paper = (counts.get(f"n{i}_{k}") for k in ("compact", "behavioural", "paper"))
        shares.append(ours[0] / theirs[0])
        cells = [f"{count[0]} ({count[1]})" if count else "" for count in (ours, theirs, paper)]
        yield [shape(sizes), weight_range, *cells, f"{shares[-1]:.2f}"]
    yield ["Mean, and worst", "", "", "", "", f"{mean(shares):.2f}, {max(shares):.2f}"]


def times(folder):
    for sizes, weight_range, style in TIMED:
        network = networks.random_network(random.Random(1), sizes, weight_range)
        path = networks.save(network, folder / "net.json")
        flags = ["--style", style, "--threads", 1, "--json", "-o", folder / "net.v"]
        run = harness.run("psoann", "netlist", path, *flags)
        yield [
            shape(sizes),
            style,
            f"{run.json['gates']:,}",
            f"{run.json['vectors']:,}" + (" (all)" if run.json["exhaustive"] else ""),
            harness.duration(run.seconds),
            f"{run.peak_mib:.0f}",
        ]


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        harness.table(
            "psoann netlist: reading, building, checking and writing, on one thread",
            ["Network", "Style", "Gates", "Vectors checked", "Time", "MiB"],
            times(folder),
        )
        if not shutil.which("yosys"):
            print("\nYosys is not installed, so LUTs are not counted.")
            return
        harness.table(
            "LUTs of the 74181, under synth_xilinx -flatten",
            ["Design", "Compact", "Truth table", "Behavioural", "Paper style"],
            alu_sizes(folder),
        )
        harness.table(
            "LUTs (and CARRY4 cells) of random networks",
            ["Network", "Range", "Compact", "Behavioural", "Paper style", "Compact / behavioural"],
            random_sizes(folder),
        )


if __name__ == "__main__":
    main()
