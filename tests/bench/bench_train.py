"""Training for a given topology, beside pyswarms, pygmo and OR-tools CP-SAT on one thread each.

Times are CPU time. A peer that finds no exact network within its cap is credited with one, so its
figure is a lower bound.
"""

import importlib.util
import os
import statistics
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from harness import LONG, QUICK, SOURCE, duration, ratio, run, table

for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
    os.environ[variable] = "1"

import train_peers  # noqa: E402  (NumPy reads the variables as it loads)
import train_tables  # noqa: E402

SEEDS = 10 if QUICK else 100
PEER_CAP = 0.3 if QUICK else 30 if LONG else 2  # seconds, for each peer on each problem
WIDE_SEEDS = 1 if QUICK else 10 if LONG else 2
PARTS = SOURCE / "hdl" / "alu74181"


class Problem(NamedTuple):
    name: str
    path: Path
    hidden: int
    range: int
    particles: int = 1000
    paper_iterations: int = 0


PAPER = [
    Problem("Part 1, as the paper has it", PARTS / "part1_paper.pla", 0, 7, 1000, 19),
    Problem("Part 2", PARTS / "part2.pla", 3, 3, 10000, 31),
    Problem("Part 3", PARTS / "part3.pla", 3, 7, 10000, 55),
    Problem("Part 4", PARTS / "part4.pla", 3, 31, 1000, 124),
    Problem("Part 5", PARTS / "part5.pla", 0, 31, 1000, 27),
    Problem("Part 6", PARTS / "part6.pla", 3, 3, 100, 62),
]


def train(path, seeds, **options):
    return run("bench-train", path, seeds, *(f"{k}={v}" for k, v in options.items())).json


def train_bounded(problem, seeds=SEEDS, **options):
    shape = {"hidden": problem.hidden, "range": problem.range, "bias_range": problem.range}
    return train(problem.path, seeds, **shape, **options)


def train_as_paper(problem, **options):
    return train_bounded(problem, algorithm="paper", particles=problem.particles, **options)


def exact(runs):
    return [each for each in runs if each["wrong_bits"] == 0]


def total(runs, key):
    return sum(each[key] for each in runs)


def per_exact(runs):
    return total(runs, "cpu") / max(len(exact(runs)), 1)


def measure_peer(peer, problem):
    """Runs seed after seed until the cap, or until ten are exact."""
    inputs, targets = train_tables.read(problem.path)
    start = time.process_time()
    seed = solved = evaluations = 0
    while time.process_time() < start + PEER_CAP and solved < 10:
        seed += 1
        outcome = peer(inputs, targets, problem, seed, start + PEER_CAP)
        solved += outcome.exact
        evaluations += outcome.evaluations
    return time.process_time() - start, solved, evaluations


def success_rows():
    for problem in PAPER:
        cells = []
        for neighbourhood in ("global", "ring"):
            found = exact(train_as_paper(problem, neighbourhood=neighbourhood))
            iterations = [each["iterations"] for each in found]
            cells += [len(found), f"{statistics.median(iterations):.0f}" if found else "-"]
        yield problem.name, problem.particles, problem.paper_iterations, *cells


def rate_rows(measured, swarms):
    for problem in PAPER[1:4]:
        peers = [measured[problem][name] for name in swarms]
        rates = [evaluations / seconds for seconds, _, evaluations in peers]
        ours = []
        for simd in ("auto", "baseline"):
            runs = train_as_paper(problem, seeds=10 if simd == "auto" else 2, simd=simd)
            ours.append(total(runs, "evaluations") / total(runs, "cpu"))
        millions = [f"{rate / 1e6:.3g}" for rate in rates + ours]
        yield problem.name, *millions, ratio(ours[0], max(rates)) if rates else "-"


def exact_rows(measured):
    gains = []
    for problem, peers in measured.items():
        runs = train_bounded(problem)
        times = [seconds / max(solved, 1) for seconds, solved, _ in peers.values()]
        cells = [
            duration(each) if solved else f"over {duration(each)}"
            for each, (_, solved, _) in zip(times, peers.values(), strict=True)
        ]
        gains += [min(times) / per_exact(runs)] if times else []
        yield (
            f"{problem.name}, {problem.hidden}, {problem.range}",
            *cells,
            duration(per_exact(runs)),
            f"{len(exact(runs))} of {len(runs)}",
            ratio(gains[-1], 1) if gains else "-",
        )
    if gains:
        blanks = [""] * (len(peers) + 2)
        yield "Geometric mean", *blanks, ratio(statistics.geometric_mean(gains), 1)


def wide_rows(scratch):
    for case in train_tables.WIDE[: 3 if QUICK else None]:
        path = train_tables.write(scratch, case.inputs, case.outputs, case.function)
        runs = train(path, WIDE_SEEDS, hidden=case.hidden, range=case.range)
        shape = f"{case.inputs}, {case.outputs}, {case.hidden}, {case.range}"
        yield case.name, shape, f"{len(exact(runs))} of {len(runs)}", duration(per_exact(runs))


def thread_rows():
    budgets = {"default": 2e6 if QUICK else 4e7, "paper": 1e6 if QUICK else 1e7}
    for algorithm, evaluations in budgets.items():
        options = {"algorithm": algorithm, "evaluations": int(evaluations), "patience": 0}
        options |= {"hidden": 2, "range": 31} | (
            {"particles": 10000} if algorithm == "paper" else {}
        )
        one, two = (train(PAPER[3].path, 1, threads=n, **options)[0]["wall"] for n in (1, 2))
        yield algorithm, duration(one), duration(two), ratio(one, two)


def installed(peers):
    for name in peers:
        if not importlib.util.find_spec(name):
            print(f"{name} is not installed, and is left out.")
    return {name: peer for name, peer in peers.items() if importlib.util.find_spec(name)}


def main(scratch):
    swarms = installed(train_peers.SWARMS)
    peers = swarms | installed(train_peers.SOLVERS)
    parities = [
        Problem(f"Parity of {n}", train_tables.write(scratch, n, 1, train_tables.parity), n, 7)
        for n in (4, 6)
    ]
    for name in peers:
        train_peers.load(name)
    measured = {
        problem: {name: measure_peer(peer, problem) for name, peer in peers.items()}
        for problem in PAPER[1:4] + parities
    }
    table(
        f"The paper's algorithm: exact runs of {SEEDS}, and their median iterations",
        ["Table", "Particles", "Paper", "Global, exact", "Iterations", "Ring, exact", "Iterations"],
        success_rows(),
    )
    table(
        "The paper's algorithm: million evaluations a second",
        ["Table", *swarms, "psoann", "psoann, baseline SIMD", "Gain"],
        rate_rows(measured, swarms),
    )
    table(
        f"The default trainer: time per exact network, with {PEER_CAP} s for each peer",
        ["Table, hidden, range", *peers, "psoann", "Exact", "Gain"],
        exact_rows(measured),
    )
    table(
        "The default trainer on wider tables",
        ["Table", "Inputs, outputs, hidden, range", "Exact", "Time per exact network"],
        wide_rows(scratch),
    )
    table(
        "Two threads: wall time for a fixed count of evaluations, part 4 with 2 hidden neurons",
        ["Algorithm", "One thread", "Two", "Gain"],
        thread_rows(),
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)  # pyswarms writes a log file where it is imported
        main(Path(folder))
