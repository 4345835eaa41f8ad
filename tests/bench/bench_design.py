"""Training with no topology: the size of the networks that it finds.

TABLES names a folder of .pla and .truth files. If it holds a tables.tsv with the columns `file` and
`espresso_cubes`, the tables with a cube count are used, and compared with it.
"""

import csv
import json
import statistics
import tempfile
from pathlib import Path

import numpy as np
from harness import LONG, QUICK, SOURCE, duration, folder, run, table
from train_tables import ones, parity, write

SECONDS = 0.05 if QUICK else 2  # for each table of a folder, on two threads
PARTS = SOURCE / "hdl" / "alu74181"
PAPER = {2: (3, 3), 3: (3, 7), 4: (3, 31), 5: (0, 31), 6: (3, 3)}  # hidden neurons and range


def noise(rows):
    return np.random.default_rng(1).integers(0, 256, len(rows))


def alu(rows):
    """The 74181, from A, B, S, M and Cn to F, Cn4, AEQB, P and G."""
    a, b, s = rows & 15, rows >> 4 & 15, [-(rows >> 8 + i & 1) for i in range(4)]
    logic, carry_in = rows >> 12 & 1, rows >> 13 & 1 ^ 1
    propagate = (a | b & s[0] | ~b & s[1]) & 15
    generate = a & ~b & s[2] | a & b & s[3]
    total = propagate + generate + carry_in
    f = np.where(logic, ~(propagate ^ generate), total) & 15
    flags = [total >> 4 ^ 1, f == 15, generate != 0, propagate + generate + 1 >> 4]
    return f | sum(flag.astype(int) << 4 + i for i, flag in enumerate(flags))


GENERATED = [
    ("Random, 8 inputs and 8 outputs", 8, 8, noise),
    ("Product of 4-bit numbers", 8, 8, lambda x: (x & 15) * (x >> 4)),
    ("Comparison of 8-bit numbers", 16, 1, lambda x: ((x & 255) > x >> 8).astype(int)),
    ("Sum of 8-bit numbers", 16, 9, lambda x: (x & 255) + (x >> 8)),
    ("Count of 16 ones", 16, 5, ones),
    ("Parity of 16", 16, 1, parity),
    ("Random, 12 inputs", 12, 1, noise),
    ("Random, 16 inputs", 16, 1, noise),
]


def design(path, *options):
    """The report and the whole process's time. The exit status shows that the network is exact."""
    done = run("psoann", "train", path, "--json", "--threads", 2, *options)
    return done.json | {"hidden": sum(done.json["hidden"]), "process": duration(done.seconds)}


def by_default(path):
    return design(path, *(("--evaluations", 100000) if QUICK else ()))


def alu_parts():
    for number, paper in PAPER.items():
        found = by_default(PARTS / f"part{number}.pla")
        yield number, found["hidden"], paper[0], found["range"], paper[1], found["process"]


def whole_alu(scratch):
    """Hidden and output neurons alike, since a part's outputs are hidden in the circuit."""
    neurons = weights = widest = 0
    for part in json.loads((PARTS / "circuit.json").read_text())["parts"]:
        layers = json.loads((PARTS / part["network"]).read_text())["layers"]
        uses = len(part.get("uses", [None]))
        neurons += uses * sum(len(layer["weights"]) for layer in layers)
        weights += uses * sum(np.count_nonzero(layer["weights"]) for layer in layers)
        widest = max(widest, *(np.abs(layer["weights"]).max() for layer in layers))
    yield "Circuit of parts", neurons, weights, widest, ""
    path, saved = write(scratch, 14, 8, alu), scratch / "alu.json"
    budgets = {"One table, default budget": ("--evaluations", 100000) if QUICK else ()}
    for name, budget in (budgets | ({"One table, 60 s": ("--time", 60)} if LONG else {})).items():
        found = design(path, "-o", saved, *budget)
        layers = json.loads(saved.read_text())["layers"]
        weights = sum(np.count_nonzero(layer["weights"]) for layer in layers)
        yield name, found["hidden"] + 8, weights, found["range"], found["process"]


def generated(scratch):
    for name, *shape in GENERATED[: -1 if QUICK else None]:
        path = write(scratch, *shape)
        first, found = design(path, "--evaluations", 0), by_default(path)
        yield name, first["hidden"], found["hidden"], found["range"], found["process"]


def cube_counts(tables):
    """Each table of the folder, with its cube count or None."""
    index = tables / "tables.tsv"
    if not index.is_file():
        return {path: None for path in sorted([*tables.rglob("*.pla"), *tables.rglob("*.truth")])}
    with index.open(newline="") as lines:
        rows = [row for row in csv.DictReader(lines, delimiter="\t") if row["espresso_cubes"]]
    return {tables / row["file"]: int(row["espresso_cubes"]) for row in rows}


def collection(tables):
    shares = []
    for path, cubes in cube_counts(tables).items():
        found = design(path, "--time", SECONDS)
        shares += [max(1, found["hidden"]) / cubes] if cubes else []
        share = f"{shares[-1]:.3f}" if cubes else ""
        yield path.name, found["hidden"], found["range"], cubes or "", share
    if shares:
        yield "Geometric mean", "", "", "", f"{statistics.geometric_mean(shares):.3f}"
        yield "Worst", "", "", "", f"{max(shares):.3f}"


def main():
    table(
        "No topology given: the ALU's parts, on the default budget",
        ["Part", "Hidden neurons", "The paper's", "Range", "The paper's", "Time"],
        alu_parts(),
    )
    with tempfile.TemporaryDirectory() as scratch:
        table(
            "The whole ALU",
            ["As", "Neurons, outputs included", "Non-zero weights", "Range", "Time"],
            whole_alu(Path(scratch)),
        )
        if not folder("TABLES"):
            table(
                "Generated tables, on the default budget and two threads",
                ["Table", "Hidden neurons as constructed", "At the end", "Range", "Time"],
                generated(Path(scratch)),
            )
    if folder("TABLES"):
        table(
            f"A folder of tables, {SECONDS} s each on two threads",
            ["Table", "Hidden neurons", "Range", "Espresso's cubes", "max(1, neurons) / cubes"],
            collection(folder("TABLES")),
        )


if __name__ == "__main__":
    main()
