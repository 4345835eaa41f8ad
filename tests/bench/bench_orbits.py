"""Exact analysis beside BoolNet and the plain program, as whole processes."""

import random
import shutil
import statistics
import tempfile
from pathlib import Path

from harness import LONG, QUICK, duration, folder, ratio, run, table

BOOLNET_MOST_NODES = 29
CN_RULES = [23, 43, 77, 142, 113, 178, 212, 232]
CN1 = CN_RULES[1]
SIZE = 19 if QUICK else 25
LARGE = 24 if QUICK else 31


def shuffled(cells, seed):
    return random.Random(seed).sample(range(1, cells + 1), cells)


def network(rule, perm):
    return "--rule", rule, "--perm", ",".join(map(str, perm))


def analyze(*arguments, threads=1, repeats=5):
    command = ("analyze", "--json", "--quiet", "--threads", threads, *arguments)
    return run("pbnn", *command, repeats=repeats)


def plain(rule, perm, ours):
    theirs = run("bench-plain", rule, *perm)
    assert int(theirs.output) == ours.json["orbits"][0]["basin"]
    return theirs


def boolnet(*arguments):
    """BoolNet's seconds and orbit count, on the network as we export it."""
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "net.bnet")
        run("pbnn", "export", *arguments, "-o", path)
        seconds, orbits = run("Rscript", Path(__file__).with_name("boolnet.R"), path).output.split()
    return float(seconds), int(orbits)


def against_boolnet():
    for seed in (1, 2, 3):
        arguments = network(CN1, shuffled(SIZE, seed))
        seconds, orbits = boolnet(*arguments)
        cells = [seed, duration(seconds)]
        for simd in ("auto", "avx2", "baseline"):
            if simd == "avx2" and "avx2" not in Path("/proc/cpuinfo").read_text():
                cells.append("-")
                continue
            ours = analyze(*arguments, "--simd", simd)
            assert ours.json["orbit_count"] == orbits
            cells.append(f"{duration(ours.seconds)} ({ratio(seconds, ours.seconds)})")
        yield cells


def other_rules():
    for rule, kind in [
        (110, "contracts"),
        (54, "contracts"),
        (30, "contracts slowly"),
        (90, "four to one"),
        (45, "bijective"),
        (204, "short orbits"),
    ]:
        perm = shuffled(SIZE, 1)
        ours = analyze(*network(rule, perm), repeats=1)
        theirs = plain(rule, perm, ours)
        yield (
            f"{rule} ({kind})",
            f"{duration(ours.seconds)}, {ours.peak_mib:.0f} MiB",
            f"{duration(theirs.seconds)}, {theirs.peak_mib:.0f} MiB",
            ratio(theirs.seconds, ours.seconds),
        )


def connection_numbers():
    for cn, rule in enumerate(CN_RULES):
        perm = shuffled(LARGE, cn)
        one, two = (analyze(*network(rule, perm), threads=count, repeats=3) for count in (1, 2))
        versus = "-"
        if QUICK or (LONG and rule == CN1):
            theirs = plain(rule, perm, one)
            versus = f"{duration(theirs.seconds)} ({ratio(theirs.seconds, one.seconds)})"
        speedup = f"{duration(two.seconds)} ({one.seconds / two.seconds:.2f}x)"
        yield cn, duration(one.seconds), f"{one.peak_mib:.0f} MiB", speedup, versus


def large_sizes():
    for cells in [28] if QUICK else [37, 41] if LONG else [37]:
        ours = analyze(*network(CN1, shuffled(cells, 1)), threads=2, repeats=1)
        result = ours.json
        orbits, period = result["orbit_count"], result["orbits"][0]["period"]
        gain = "-"
        if cells <= 37:
            one = analyze(*network(CN1, shuffled(cells, 1)), repeats=1)
            gain = f"{one.seconds / ours.seconds:.2f}x"
        yield cells, duration(ours.seconds), gain, f"{ours.peak_mib:.0f} MiB", orbits, period


def models(paths, has_boolnet, ratios):
    most = 22 if QUICK else BOOLNET_MOST_NODES if LONG else 24
    for path in paths:
        ours = analyze(path, "--top", 1)
        nodes, versus = ours.json["n"], ["-", "-"]
        if nodes < 20:
            continue
        if has_boolnet and nodes <= most:
            seconds, _ = boolnet(path)
            ratios.append(seconds / ours.seconds)
            versus = [duration(seconds), ratio(seconds, ours.seconds)]
        yield path.stem, nodes, duration(ours.seconds), f"{ours.peak_mib:.0f} MiB", *versus


def finds_boolnet():
    probe = "cat(requireNamespace('BoolNet', quietly = TRUE))"
    return shutil.which("Rscript") and run("Rscript", "-e", probe).output == "TRUE"


def main():
    has_boolnet = finds_boolnet()
    if has_boolnet:
        header = ["Seed", "BoolNet", "Best instruction set", "AVX2", "Baseline"]
        table(f"CN1, N = {SIZE}, random permutations", header, against_boolnet())
    else:
        print("BoolNet is not installed, so it is left out.")
    table(f"Other rules, N = {SIZE}", ["Rule", "pbnn", "Plain", "Ratio"], other_rules())
    header = ["CN", "One thread", "Memory", "Two threads", "Plain"]
    table(f"The eight CNs, N = {LARGE}", header, connection_numbers())
    header = ["N", "Time", "Over one thread", "Memory", "Orbits", "Period with the largest basin"]
    table("CN1 on two threads", header, large_sizes())
    if folder("MODELS"):
        ratios = []
        rows = models(sorted(folder("MODELS").rglob("*.bnet")), has_boolnet, ratios)
        table(
            "Models of 20 nodes or more",
            ["Model", "Nodes", "pbnn", "Memory", "BoolNet", "Ratio"],
            rows,
        )
        if ratios:
            print(f"\nMedian {statistics.median(ratios):.0f}x, least {min(ratios):.0f}x.")


if __name__ == "__main__":
    main()
