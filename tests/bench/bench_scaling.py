"""Time and memory of each command on a large input, and on one ten times that."""

import json
import multiprocessing
import os
import random
import tempfile
from pathlib import Path

import harness

BASE = 0.1 if harness.QUICK else 1


def names(count, prefix):
    return [f"{prefix}{i}" for i in range(count)]


def bits(rng, count):
    return format(rng.getrandbits(count), f"0{count}b")


def save(path, kind, **keys):
    Path(path).write_text(json.dumps({"format": kind, "version": 1, **keys}))


def ring(rng, cells):
    save("in.json", "pbnn-network", cn=1, perm=rng.sample(range(1, cells + 1), cells))
    return bits(rng, cells)


def model(rng, nodes):
    with Path("in.bnet").open("w") as file:
        for node in range(nodes):
            a, b, c, d = (rng.randrange(nodes) for _ in range(4))
            print(f"g{node}, (g{a} & !g{b}) | (g{c} & g{d})", file=file)
    return bits(rng, nodes)


def network(rng, neurons, inputs=256):
    layers = [
        {"weights": [rng.choices(range(-7, 8), k=k) for _ in range(n)], "biases": [0] * n}
        for k, n in ((inputs, neurons), (neurons, 4))
    ]
    ports = {"inputs": names(inputs, "x"), "outputs": names(4, "y")}
    save("in.json", "psoann-network", **ports, layers=layers)


def listed(rng, rows, inputs=64):
    with Path("in.csv").open("w") as file:
        print(*names(inputs, "x"), *names(4, "y"), sep=",", file=file)
        for _ in range(rows):
            row = bits(rng, inputs)
            outputs = (int(row[i : i + 9].count("1") > 4) for i in range(4))
            print(*row, *outputs, sep=",", file=file)


def checked(rng, rows):
    listed(rng, rows)
    network(rng, 32, 64)


def noise(rng, rows):
    lines = (f"{bits(rng, 64)} {bits(rng, 2)}\n" for _ in range(rows))
    Path("in.pla").write_text(".i 64\n.o 2\n.type fr\n" + "".join(lines))


def cubes(rng, count):
    lines = (f"{''.join(rng.choices('01-', k=20))} {bits(rng, 8)}\n" for _ in range(count))
    Path("in.pla").write_text(".i 20\n.o 8\n" + "".join(lines))


def adder(_, width):
    layers = [
        {"weights": [[1, 1, 1]] * 3, "biases": [-1, -2, -3]},
        {"weights": [[1, -1, 1], [0, 1, 0]], "biases": [-1, -1]},
    ]
    save("part.json", "psoann-network", inputs=[*"abc"], outputs=[*"sd"], layers=layers)
    uses = [
        {"a": f"a{i}", "b": f"b{i}", "c": f"c{i}", "s": f"s{i}", "d": f"c{i + 1}"}
        for i in reversed(range(width))
    ]
    inputs = [*names(width, "a"), *names(width, "b"), "c0"]
    outputs = [*names(width, "s"), f"c{width}"]
    parts = [{"name": "full", "network": "part.json", "uses": uses}]
    save("in.json", "psoann-circuit", inputs=inputs, outputs=outputs, parts=parts)


def waveform(rng, rows):
    lines = (",".join(bits(rng, 4)) + "\n" for _ in range(rows))
    Path("in.csv").write_text("a,b,c,d\n" + "".join(lines))


def archive(_, candidates):
    harness.run("pbnn", *f"search --n 13 --cn 1 --evaluations {candidates} -o in.json".split())


def nothing(_rng, _size):
    pass


TABLE = "in.csv --outputs y0,y1,y2,y3 --unlisted dont-care"
SEARCH = "pbnn search --n 13 --cn 1 --evaluations {size} --threads 1"
# Feature, what is counted, how many, the input's maker, and the command.
CASES = [
    ("simulate", "cells", 6500, ring, "pbnn simulate in.json --state {made} --steps 200"),
    ("simulate", "nodes", 6500, model, "pbnn simulate in.bnet --state {made} --steps 200"),
    ("orbit", "nodes", 6500, model, "pbnn orbit in.bnet --state {made}"),
    ("sample", "nodes", 6500, model, "pbnn analyze in.bnet --sample --evaluations 512 --threads 1"),
    ("export", "nodes", 6500, model, "pbnn export in.bnet -o out.bnet"),
    ("core", "cells", 6500, ring, "pbnn netlist in.json -o out.v --testbench tb.v"),
    ("core", "nodes", 6500, model, "pbnn netlist in.bnet -o out.v --testbench tb.v"),
    ("search", "candidates", 10**6, nothing, SEARCH),
    ("search, saved", "candidates", 10**6, nothing, SEARCH + " -o out.json"),
    ("merge", "candidates", 10**6, archive, "pbnn merge in.json"),
    ("table", "rows", 10**5, listed, f"psoann info {TABLE}"),
    ("table", "cubes", 10**4, cubes, "psoann info in.pla"),
    ("check", "rows", 10**5, checked, f"psoann check in.json {TABLE} --threads 1"),
    ("train", "rows", 10**4, listed, f"psoann train {TABLE} --hidden 0 --range 3 --threads 1"),
    ("design", "rows", 400, noise, "psoann train in.pla --evaluations 10000 --threads 1"),
    ("eval", "neurons", 400, network, "psoann eval in.json " + "01" * 128),
    ("logic", "neurons", 100, network, "psoann netlist in.json -o out.v --threads 1"),
    ("logic, BLIF", "neurons", 100, network, "psoann netlist in.json -o out.blif --threads 1"),
    ("logic, DOT", "neurons", 100, network, "psoann netlist in.json -o out.dot --threads 1"),
    ("circuit", "uses", 2000, adder, "psoann circuit in.json -o out.v --threads 1"),
    ("generator", "rows", 50, waveform, "psoann generator in.csv --safe 0000 -o out.v --threads 1"),
]


def in_child(function, *arguments):
    """A command's peak memory starts at its parent's, so big texts stay out of this process."""
    with multiprocessing.get_context("fork").Pool(1) as pool:
        return pool.apply(function, arguments)


def run_quietly(command):
    return harness.run(*command.split(), "--quiet", statuses=(0, 1))._replace(output="")


def measure(size, maker, command):
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        made = in_child(maker, random.Random(1), size)
        return in_child(run_quietly, command.format(size=size, made=made))


def row(feature, unit, size, maker, command):
    size = int(size * BASE)
    small, large = (measure(size * scale, maker, command) for scale in (1, 10))
    times = [harness.duration(run.seconds) for run in (small, large)]
    memory = [f"{run.peak_mib:,.0f} MiB" for run in (small, large)]
    return feature, f"{size:,} {unit}", *times, harness.ratio(large.seconds, small.seconds), *memory


harness.table(
    "Ten times the size, one thread",
    ["Feature", "Size", "Time", "At 10x", "Growth", "Memory", "At 10x"],
    (row(*case) for case in CASES),
)
