"""Reading large truth tables, and checking a network against one, beside NumPy."""

import json
import os
import tempfile
import time
from itertools import pairwise
from pathlib import Path

import harness
from interface_cases import case, run_twin, twins

os.environ["OPENBLAS_NUM_THREADS"] = "1"
import numpy as np

INPUTS = 16 if harness.QUICK else 22
WIDE_ROWS = 2**12 if harness.QUICK else 2**22 if harness.LONG else 2**17
CHUNK = 2**14
generator = np.random.default_rng(1)


def all_rows():
    return ((np.arange(2**INPUTS)[:, None] >> np.arange(INPUTS)) & 1).astype(np.uint8)


def write(path, header, chunks, separator=None):
    step = 2 if separator else 1
    with path.open("wb") as file:
        file.write(header.encode())
        for bits in chunks:
            width = step * (bits.shape[1] - 1) + 1
            text = np.full((len(bits), width + 1), ord(separator or " "), np.uint8)
            text[:, :width:step] = bits + ord("0")
            text[:, width] = ord("\n")
            text.tofile(file)
    return path


def names(count):
    return ",".join(f"c{i}" for i in range(count)) + "\n"


def wide_chunks():
    size = min(CHUNK, WIDE_ROWS)
    return (generator.integers(0, 2, (size, 1025), np.uint8) for _ in range(WIDE_ROWS // size))


def timed(function):
    start = time.perf_counter()
    result = function()
    return time.perf_counter() - start, result


def read(label, path, *options, peer=False):
    run = harness.run("psoann", "info", path, *options, "--json")
    cells = [label, f"{path.stat().st_size / 2**20:,.0f} MiB", harness.duration(run.seconds), ""]
    if peer:
        seconds, _ = timed(lambda: np.loadtxt(path, np.uint8, delimiter=",", skiprows=1))
        cells[-1] = harness.duration(seconds)
    path.unlink()
    return cells


def readings(folder, rows):
    table = np.hstack([rows, generator.integers(0, 2, (len(rows), 4), np.uint8)])
    path, label = folder / "table", f"{INPUTS} inputs, every row"
    yield read(f"CSV, {label}", write(path, names(INPUTS + 4), [table], ","), peer=True)
    yield read(f"PLA, {label}", write(path, f".i {INPUTS}\n.o 4\n", [table]))
    yield read(f".truth, {label}", write(path, "", [table[::-1, INPUTS:].T]))
    label = f"1,024 inputs, {WIDE_ROWS:,} rows"
    options = ["--outputs", "c1024", "--unlisted", "dont-care"]
    write(path, names(1025), wide_chunks(), ",")
    yield read(f"CSV, {label}", path, *options, peer=not harness.LONG)
    yield read(f"PLA, {label}", write(path, ".i 1024\n.o 1\n.type fr\n", wide_chunks()))


def numpy_outputs(layers, rows):
    """In float32, which is exact here and lets BLAS do the work, on chunks that stay in cache."""
    results = []
    for first in range(0, len(rows), 1024):
        values = rows[first : first + 1024]
        for weights, biases in layers:
            values = values.astype(np.float32) @ weights.T.astype(np.float32) >= -biases
        results.append(values)
    return np.vstack(results)


def check(folder, rows, sizes, limit):
    shapes = [(neurons, fan_in) for fan_in, neurons in pairwise([INPUTS, *sizes])]
    matrices = [generator.integers(-limit, limit + 1, shape) for shape in shapes]
    layers = [(weights, (-weights.sum(axis=1) // 2).astype(np.float32)) for weights in matrices]
    network = {
        "format": "psoann-network",
        "version": 1,
        "inputs": [f"in{i}" for i in range(INPUTS)],
        "outputs": [f"out{i}" for i in range(sizes[-1])],
        "layers": [{"weights": w.tolist(), "biases": b.tolist()} for w, b in layers],
    }
    (folder / "net.json").write_text(json.dumps(network))
    peer, outputs = timed(lambda: numpy_outputs(layers, rows))
    table = write(folder / "table.truth", "", [outputs[::-1].T.astype(np.uint8)])
    command = ["psoann", "check", folder / "net.json", table, "--threads", 1]
    fast = harness.run(*command, repeats=3).seconds
    plain = harness.run(*command, "--plain").seconds
    alone, _ = run_twin(twins()["C"], case("check", "", folder / "net.json", table, threads=1), 0.3)
    topology = "-".join(map(str, [INPUTS, *sizes]))
    times = map(harness.duration, [fast, plain, alone, peer])
    return topology, limit, *times, harness.ratio(peer, alone)


with tempfile.TemporaryDirectory() as scratch:
    every_row = all_rows()
    harness.table(
        "Reading tables",
        ["Table", "File", "psoann info, whole process", "numpy.loadtxt alone"],
        readings(Path(scratch), every_row),
    )
    harness.table(
        f"Checking all {2**INPUTS:,} rows, one thread",
        [
            "Network",
            "Range",
            "psoann check",
            "With --plain",
            "In memory",
            "NumPy, in memory",
            "Ratio",
        ],
        (
            check(Path(scratch), every_row, *case)
            for case in [([8, 1], 7), ([64, 4], 3), ([64, 32, 4], 127)]
        ),
    )
