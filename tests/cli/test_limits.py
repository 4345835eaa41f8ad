"""Input just past each limit in the manual is refused by name, in little time and memory."""

import json
import os
import random
import resource
import subprocess

import pytest

MOST_BYTES = 512 << 20
MOST_SECONDS = 10  # of CPU; a cap on runaways, far above what a refusal takes
CELLS = 65536
XOR = "a,b,y\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n"


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))


def names(count, prefix="c"):
    return [f"{prefix}{i}" for i in range(count)]


def delimited(columns, rows):
    lines = [names(columns), *([str(row >> i & 1) for i in range(columns)] for row in range(rows))]
    return "".join(",".join(line) + "\n" for line in lines)


def pbnn_network(cells):
    perm = list(range(1, cells + 1))
    return json.dumps({"format": "pbnn-network", "version": 1, "cn": 1, "perm": perm})


def shift_register(nodes):
    return "".join(f"n{i}, n{(i + 1) % nodes}\n" for i in range(nodes))


def threshold_network(inputs, outputs, weight=1):
    layer = {"weights": [[weight] * inputs] * outputs, "biases": [-1] * outputs}
    ports = {"inputs": names(inputs, "x"), "outputs": names(outputs, "y")}
    return json.dumps({"format": "psoann-network", "version": 1, **ports, "layers": [layer]})


def circuit(*parts):
    ports = {"inputs": ["x0"], "outputs": ["y0"]}
    return json.dumps({"format": "psoann-circuit", "version": 1, **ports, "parts": parts})


def patternless(inputs):
    return format(random.Random(1).getrandbits(1 << inputs), f"0{1 << inputs}b") + "\n"


# Each file is made only for the cases that name it. A number is the size of a file of zeros.
FILES = {
    "huge.json": lambda: 1 << 40,
    "huge.bnet": lambda: 1 << 40,
    "huge.csv": lambda: 1 << 40,
    "huge.pla": lambda: 1 << 40,
    "huge.truth": lambda: 1 << 40,
    "cells.json": lambda: pbnn_network(CELLS + 1),
    "deep.json": lambda: '{"format": ' + "[" * 1_000_000,
    "nodes.bnet": lambda: shift_register(CELLS + 1),
    "inputs.bnet": lambda: "y, " + " | ".join(names(CELLS)),
    "free.bnet": lambda: shift_register(49),
    "unmerged.bnet": lambda: shift_register(40),
    "nested.bnet": lambda: "a, " + "(" * 10_001 + "a" + ")" * 10_001,
    "majority.bnet": lambda: f"y, maj({', '.join(names(300))})",
    "xor.csv": lambda: XOR,
    "inputs.csv": lambda: delimited(1026, 2),
    "outputs.csv": lambda: delimited(1026, 2),
    "columns.csv": lambda: delimited(100_000, 1),
    "complete.csv": lambda: delimited(26, 2),
    "rows.csv": lambda: "a,y\n" + "1,1\n" * ((1 << 22) + 1),
    "inputs.pla": lambda: ".i 1025\n.o 1\n.type fr\n",
    "outputs.pla": lambda: ".i 1\n.o 1025\n",
    "complete.pla": lambda: ".i 25\n.o 1\n" + "-" * 25 + " 1\n",
    "rows.pla": lambda: ".i 1\n.o 1\n" + "1 1\n" * ((1 << 22) + 1),
    "bits.pla": lambda: ".i 24\n.o 257\n" + "-" * 24 + " " + "1" * 257 + "\n",
    "overlaps.pla": lambda: ".i 24\n.o 16\n" + ("-" * 24 + " " + "1" * 16 + "\n") * 8193,
    "inputs.truth": lambda: "01" * (1 << 24) + "\n",
    "outputs.truth": lambda: "01\n" * 1025,
    "random.truth": lambda: patternless(20),
    "signals.csv": lambda: delimited(257, 4),
    "ticks.csv": lambda: delimited(2, 513),
    "weight.json": lambda: threshold_network(1, 1, 2**31),
    "neurons.json": lambda: threshold_network((1 << 20) + 1, 1),
    "compact.json": lambda: threshold_network(1024, 529, 2**31 - 1),
    "paper.json": lambda: threshold_network(1024, 125, 2**31 - 1),
    "one.json": lambda: threshold_network(1, 1),
    "wide.json": lambda: threshold_network(1024, 1),
    "parts.json": lambda: circuit(*({"name": n, "network": "one.json"} for n in names(1025))),
    "pins.json": lambda: circuit({"name": "p", "network": "wide.json", "uses": [{}] * 1024}),
}
NEEDS = {"parts.json": "one.json", "pins.json": "wide.json"}

CASES = {
    "pbnn simulate --cn 1 --n 65537 --state 1": "65536",
    "pbnn export cells.json": "65536",
    "pbnn export deep.json": "depth",
    "pbnn export huge.json": "MiB",
    "pbnn export huge.bnet": "MiB",
    "pbnn export nodes.bnet": "65536",
    "pbnn export inputs.bnet": "65536",
    "pbnn export nested.bnet": "10000",
    "pbnn export majority.bnet --format bnet": "16 MiB",
    "pbnn export --cn 1 --n 17 --format dot": "16",
    "pbnn analyze --cn 1 --n 49": "48",
    "pbnn analyze free.bnet": "48",
    "pbnn analyze unmerged.bnet": "sampled analysis",
    "pbnn analyze --rule 150 --n 31": "memory limit",
    "pbnn analyze --rule 30 --n 48": "memory limit",
    "pbnn analyze --cn 1 --n 48": "memory limit",
    "pbnn analyze --cn 1 --n 40 --leaves": "memory limit",
    "pbnn analyze --cn 1 --n 9 --threads 1025": "1024",
    "pbnn analyze --cn 1 --n 9 --shard 1/65537": "65536",
    "pbnn robustness --cn 1 --n 3 --state 100 --bits 4": "3",
    "pbnn search --cn 1 --n 49": "48",
    "pbnn census --cn 1 --n 21": "20",
    "pbnn merge huge.json": "MiB",
    "pbnn netlist --cn 1 --n 49 --self-start": "48",
    "psoann info huge.csv": "line 1",
    "psoann info huge.pla": "line 1",
    "psoann info huge.truth": "line 1",
    "psoann info inputs.csv --outputs c0 --unlisted dont-care": "1024",
    "psoann info outputs.csv --unlisted 0 --outputs " + ",".join(names(1025)): "1024",
    "psoann info columns.csv": "columns",
    "psoann info complete.csv --outputs c25 --unlisted 0": "24",
    "psoann info rows.csv --outputs y --unlisted 0": "4194304",
    "psoann info inputs.pla": "1024",
    "psoann info outputs.pla": "1024",
    "psoann info complete.pla": "24",
    "psoann info rows.pla": "4194304",
    "psoann info bits.pla": "2^32",
    "psoann info overlaps.pla": "2^41",
    "psoann info inputs.truth": "32 MiB",
    "psoann info outputs.truth": "1024",
    "psoann train random.truth": "hidden",
    "psoann train xor.csv --hidden " + ",".join(["2"] * 17): "16",
    "psoann train xor.csv --hidden 4097": "4096",
    "psoann train xor.csv --hidden 1024,512": "524288",
    "psoann train xor.csv --hidden 8 --algorithm paper --particles 1000000": "16777216",
    "psoann train xor.csv --range 1000001": "1000000",
    "psoann train xor.csv --bias-range 1000001": "1000000",
    "psoann netlist huge.json": "MiB",
    "psoann netlist weight.json": "2147483647",
    "psoann netlist neurons.json": "1048576",
    "psoann netlist compact.json": "16777216",
    "psoann netlist paper.json --style paper": "4194304",
    "psoann circuit huge.json": "16 MiB",
    "psoann circuit parts.json": "1024",
    "psoann circuit pins.json": "1048576",
    "psoann generator huge.json -o out.v": "MiB",
    "psoann generator huge.csv -o out.v": "line 1",
    "psoann generator signals.csv -o out.v": "256",
    "psoann generator ticks.csv -o out.v": "512",
    "psoann generator xor.csv -o out.v --dead-time 65535": "65534",
}


def make(folder, name):
    content = FILES[name]()
    (folder / name).write_text(content if isinstance(content, str) else "")
    if isinstance(content, int):
        os.truncate(folder / name, content)
    if name in NEEDS:
        make(folder, NEEDS[name])


@pytest.mark.parametrize("command", CASES, ids=lambda command: command[:60])
def test_a_limit_is_named_in_a_quick_refusal(command, build, tmp_path):
    program, *arguments = command.split()
    for name in FILES.keys() & arguments:
        make(tmp_path, name)
    done = subprocess.run(
        [build / program, *arguments], cwd=tmp_path, capture_output=True, text=True, preexec_fn=cap
    )
    for path in tmp_path.iterdir():
        path.unlink()
    assert (done.returncode, done.stdout) == (2, ""), done.stderr
    assert CASES[command] in done.stderr
