"""Search and census beside the plain program, on one thread unless said."""

import functools
import subprocess

from harness import BUILD, LONG, QUICK, duration, ratio, run, table

CN1 = 43
SCALE = 20 if QUICK else 1
CENSUS_CELLS = 9 if QUICK else 11


def pbnn(command, cells, *arguments, rule=CN1, threads=1):
    common = ("--n", cells, "--rule", rule, "--threads", threads, "--json", "--quiet")
    return run("pbnn", command, *common, *arguments, statuses=(0, 1)).json


def search(*arguments, cells=17, **settings):
    return pbnn("search", cells, "--top", 1, *arguments, **settings)


@functools.cache
def plain(cells, rule=CN1):
    """The plain program's seconds for each random permutation."""
    count = (2**28 >> cells) // SCALE
    return float(run("bench-plain-search", cells, rule, count).output.split()[0]) / count


@functools.cache
def instruction_sets():
    probe = [str(BUILD / "pbnn"), "census", "--n", "3", "--cn", "1", "--simd"]
    names = ("avx512", "avx2", "baseline")
    return [n for n in names if not subprocess.run([*probe, n], capture_output=True).returncode]


def exact_f1():
    """The first generation of the paper's algorithm is random permutations, and nothing else."""
    once = ("--algorithm", "paper", "--discovery-generations", 0, "--generations", 0)
    fastest = instruction_sets()[0]
    cases = [("CN1", CN1, simd) for simd in instruction_sets()]
    others = [("CN5", 178), ("rule 57", 57), ("rule 45, which merges no states", 45)]
    for name, rule, simd in cases + [(name, rule, fastest) for name, rule in others]:
        population = (1000 if rule == 45 else 16000) // SCALE
        result = search(*once, "--population", population, "--simd", simd, rule=rule)
        ours, theirs = result["seconds"] / result["evaluations"], plain(17, rule)
        yield name, simd, duration(theirs), duration(ours), ratio(theirs, ours)


def gbpo_rates():
    budget = ("--evaluations", 2**20 // SCALE)
    sampled = search(*budget, "--strategy", "random")
    theirs = sampled["gbpo_count"] / sampled["evaluations"] / plain(17)
    yield "plain program, random", f"{theirs:,.1f}", "1x"
    results = {
        "`--algorithm paper`": search("--algorithm", "paper", "--generations", 1000 // SCALE),
        "`--strategy random`": sampled,
    }
    for simd in instruction_sets():
        results[f"default (`evolve`), {simd}"] = search(*budget, "--simd", simd)
    for name, result in results.items():
        rate = result["gbpo_count"] / result["seconds"]
        yield name, f"{rate:,.0f}", ratio(rate, theirs)


def strategies():
    for strategy in ("random", "evolve", "guided"):
        budget = ("--strategy", strategy, "--time", 3 / SCALE)
        longest = search("--goal", "longest", *budget, threads=2)["periods"]
        shortest = search("--goal", "transient", *budget[:3], 1 / SCALE, threads=2)["gbpos"]
        long_ones = sum(count for period, count in longest.items() if int(period) >= 400)
        yield strategy, max(map(int, longest)), long_ones, shortest[0]["transient"]


def times_to_period():
    targets = [(400, 1)] if QUICK else [(500, 20), (656, 600)] if LONG else [(500, 20)]
    for period, limit in targets:
        goal = ("--goal", "longest", "--min-period", period, "--stop-after", 1, "--time", limit)
        results = [search(*goal, "--seed", seed, threads=2) for seed in (1, 2, 3)]
        yield period, *(duration(r["seconds"]) if r["gbpos"] else "missed" for r in results)


def censuses():
    for simd in instruction_sets():
        result = pbnn("census", CENSUS_CELLS, "--simd", simd)
        ours, theirs = result["seconds"], plain(CENSUS_CELLS) * result["classes"]
        yield simd, duration(theirs), duration(ours), ratio(theirs, ours)


def scaling():
    jobs = {
        "paper's search": ("search", 17, "--algorithm", "paper", "--generations", 1000 // SCALE),
        "default search": ("search", 17, "--evaluations", 2**20 // SCALE),
        "longest": ("search", 17, "--goal", "longest", "--evaluations", 2**22 // SCALE),
        "census": ("census", CENSUS_CELLS + 1, "--shard", "1/4"),
    }
    for name, job in jobs.items():
        one, two = (pbnn(*job, threads=threads)["seconds"] for threads in (1, 2))
        yield name, duration(one), duration(two), f"{one / two:.2f}x"


table("Exact F1 in the search, N = 17", ["Rule", "SIMD", "Plain", "pbnn", "Ratio"], exact_f1())
table("Distinct GBPOs a second, N = 17, CN1", ["Method", "GBPOs/s", "Ratio"], gbpo_rates())
table(
    "Strategies at equal time, N = 17, CN1, two threads",
    ["Strategy", "Longest period", "Periods of 400 or more", "Shortest transient"],
    strategies(),
)
table(
    "Time to reach a period, N = 17, CN1, two threads",
    ["Period", "Seed 1", "Seed 2", "Seed 3"],
    times_to_period(),
)
table(
    f"Census, N = {CENSUS_CELLS}, CN1 (plain: its time for a sample, scaled to all classes)",
    ["SIMD", "Plain", "pbnn", "Ratio"],
    censuses(),
)
table("Two threads", ["Job", "One", "Two", "Gain"], scaling())
