"""Each feature as a small and a large case, and how each interface is asked for it.

The three twins (interfaces.c, .py and .lua) take `SECONDS CASE OPERAND... [option=value...]`, and
print the best time for one call and then the words of its answer.
"""

import json
import os
import random
import shutil
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from harness import BUILD, SOURCE

HERE = Path(__file__).resolve().parent
ALU = SOURCE / "hdl" / "alu74181"
MOST_ARGUMENTS = 1000


class Case(NamedTuple):
    feature: str
    label: str
    operands: tuple
    options: dict


def case(feature, label, *operands, **options):
    return Case(feature, label, operands, options)


def write(path, content):
    path.write_text(content if isinstance(content, str) else json.dumps(content))
    return path


def pbnn_file(folder, n, perm=None):
    perm = perm or random.Random(n).sample(range(1, n + 1), n)
    content = {"format": "pbnn-network", "version": 1, "cn": 1, "perm": perm}
    return write(folder / f"pbnn{n}.json", content)


def bnet_file(folder, n):
    rng = random.Random(n)
    rules = ("g{}, g{} & !g{} | g{}\n".format(i, *rng.sample(range(n), 3)) for i in range(n))
    return write(folder / f"nodes{n}.bnet", "".join(rules))


def network_file(folder, *shape):
    rng = random.Random(sum(shape))
    layers = [
        {
            "weights": [[rng.randint(-7, 7) for _ in range(width)] for _ in range(size)],
            "biases": [rng.randint(-7, 7) for _ in range(size)],
        }
        for width, size in pairwise(shape)
    ]
    content = {"format": "psoann-network", "version": 1, "layers": layers}
    content["inputs"] = [f"x{i + 1}" for i in range(shape[0])]
    content["outputs"] = [f"y{i + 1}" for i in range(shape[-1])]
    return write(folder / f"network{shape[0]}.json", content)


def truth_file(folder, inputs, outputs):
    rng, rows = random.Random(inputs), 1 << inputs
    lines = (f"{rng.getrandbits(rows):0{rows}b}\n" for _ in range(outputs))
    return write(folder / f"random{inputs}.truth", "".join(lines))


def csv_file(folder, bits):
    """An adder of two words."""
    names = [f"x{i}" for i in range(2 * bits)] + [f"s{i}" for i in range(bits + 1)]
    size = 1 << bits
    rows = (
        f"{a:0{bits}b}{b:0{bits}b}{a + b:0{bits + 1}b}" for a in range(size) for b in range(size)
    )
    return write(folder / f"adder{bits}.csv", "\n".join(map(",".join, [names, *rows])) + "\n")


def wave_file(folder, ticks):
    rows = (f"{int(0 < t < ticks // 2)},{int(t > ticks // 2)}\n" for t in range(ticks))
    return write(folder / f"wave{ticks}.csv", "high,low\n" + "".join(rows))


def circuit_file(folder):
    content = {"format": "psoann-circuit", "version": 1, "name": "sum"}
    content |= {"inputs": ["D3", "E3", "T3"], "outputs": ["F3"]}
    content["parts"] = [{"name": "part6", "network": str(ALU / "part6.json")}]
    return write(folder / "circuit.json", content)


def small_cases(folder):
    net = pbnn_file(folder, 7, [1, 5, 2, 6, 3, 7, 4])
    network, table = ALU / "part2.json", ALU / "part2.pla"
    return [
        case("load", "7 cells", net),
        case("simulate", "7 cells, 42 steps", net, 42),
        case("trace", "7 cells", net),
        case("analyze", "7 cells", net),
        case("sample", "7 cells, 1,000 states", net, evaluations=1000, seed=7),
        case("robustness", "7 cells", net),
        case("search", "7 cells, 300 candidates", 7, 1, evaluations=300, seed=7),
        case("census", "7 cells", 7, 1),
        case("core", "7 cells", net),
        case("table", "4 inputs, PLA", table),
        case("train", "4-3-1", table, hidden=3, range=3, seed=7),
        case("check", "4-3-1", network, table),
        case("eval", "4-3-1, 1 row", network, 1),
        case("logic", "4-3-1", network),
        case("circuit", "one part, 3-3-1", circuit_file(folder)),
        case("generator", "6 ticks", wave_file(folder, 6), seed=7, evaluations=20000),
    ]


def large_cases(folder):
    net, wide = pbnn_file(folder, 25), pbnn_file(folder, 41)
    network = network_file(folder, 20, 32, 4)
    return [
        case("load", "20,000 nodes, .bnet", bnet_file(folder, 20000)),
        case("simulate", "1,001 cells, 20,000 steps", pbnn_file(folder, 1001), 20000),
        case("trace", "61 cells", pbnn_file(folder, 61)),
        case("analyze", "25 cells", net),
        case("sample", "41 cells, 4,000 states", wide, evaluations=4000, seed=7),
        case("robustness", "41 cells, 3 bits", wide, bits=3, evaluations=4000, seed=7),
        case("search", "17 cells, 50,000 candidates", 17, 1, evaluations=50000, seed=7),
        case("census", "10 cells", 10, 1),
        case("core", "2,001 cells", pbnn_file(folder, 2001)),
        case("table", "262,144 rows, CSV", csv_file(folder, 9)),
        case("train", "8 inputs, no topology", csv_file(folder, 4), evaluations=200000, seed=7),
        case("check", "20-32-4", network, truth_file(folder, 20, 4)),
        case("eval", "20-32-4, 524,288 rows", network, 1 << 19),
        case("logic", "20-32-4", network),
        case("circuit", "74181, paper style", ALU / "circuit.json", style="paper"),
        case("generator", "40 ticks", wave_file(folder, 40), seed=7, evaluations=100000),
    ]


def arguments(case):
    settings = (f"{name}={value}" for name, value in case.options.items())
    return [case.feature, *map(str, case.operands), *settings]


def twins():
    """The command of each twin that can run here."""
    found = {"C": [BUILD / "bench-interfaces"], "Python": [sys.executable, HERE / "interfaces.py"]}
    if shutil.which("lua5.4") and (BUILD / "lua/5.4/pbnn.so").exists():
        found["Lua"] = ["lua5.4", HERE / "interfaces.lua"]
    return found


def run_twin(command, case, seconds=0):
    """The seconds for one call, and the answer."""
    environment = {
        **os.environ,
        "LD_LIBRARY_PATH": str(BUILD / ".libs"),
        "PYTHONPATH": str(SOURCE / "bindings/python"),
        "LUA_CPATH": str(BUILD / "lua/5.4/?.so"),
        "OPENBLAS_NUM_THREADS": "1",
    }
    line = [*map(str, command), str(seconds), *arguments(case)]
    done = subprocess.run(line, env=environment, stdout=subprocess.PIPE, text=True, check=True)
    time, *answer = done.stdout.split()
    return float(time), answer


def start_of(path):
    return "1".ljust(len(json.loads(path.read_text())["perm"]), "0")


def rows_of(path, count):
    width = len(json.loads(path.read_text())["inputs"])
    return [f"{row:0{width}b}"[::-1] for row in range(count)]


def command_line(case, folder):
    """The command for a case and a function from its output to the answer; None if it has none."""
    first, last = case.operands[0], case.operands[-1]
    one, top = ["--threads", 1], ["--module", "top"]

    def keys(*paths):
        def answer(output):
            words = []
            for path in paths:
                value = json.loads(output)
                for key in path.split("."):
                    value = value[int(key) if key.lstrip("-").isdigit() else key]
                if key == "hidden":
                    value = sum(value)
                words += value if isinstance(value, list) else [value]
            return words

        return answer

    def size(output):
        return [len(output.encode())]

    match case.feature:
        case "simulate":
            line = ["pbnn", "simulate", first, "--state", start_of(first), "--steps", last]
            answer = keys("states.-1")
        case "trace":
            line = ["pbnn", "orbit", first, "--state", start_of(first)]
            answer = keys("transient", "period")
        case "analyze":
            line = ["pbnn", "analyze", first, *one]
            answer = keys("orbit_count", "max_transient", "orbits.0.period")
        case "sample":
            line = ["pbnn", "analyze", first, "--sample", *one]
            answer = keys("orbits_found", "orbits.0.hits")
        case "robustness":
            line = ["pbnn", "robustness", first, "--state", start_of(first), *one]
            answer = keys("evaluations", "returned")
        case "search":
            line = ["pbnn", "search", "--n", first, "--cn", last, *one]
            answer = keys("gbpo_count", "gbpos.0.period", "gbpos.0.perm")
        case "census":
            line = ["pbnn", "census", "--n", first, "--cn", last, *one]
            answer = keys("classes", "gbpo_count")
        case "core":
            line, answer = ["pbnn", "netlist", first, *top, *one], size
        case "table":
            line, answer = ["psoann", "info", first], keys("on", "off")
        case "train":
            line = ["psoann", "train", first, "-o", folder / "trained.json", *one]
            answer = keys("evaluations", "wrong_bits", "hidden", "range")
        case "check":
            line, answer = ["psoann", "check", first, last, *one], keys("wrong_bits")
        case "eval" if last <= MOST_ARGUMENTS:
            line, answer = ["psoann", "eval", first, *rows_of(first, last)], keys("outputs.-1")
        case "logic":
            line, answer = ["psoann", "netlist", first, *top, *one], size
        case "circuit":
            line, answer = ["psoann", "circuit", first, *top, *one], size
        case "generator":
            line = ["psoann", "generator", first, "-o", folder / "generator.v", *one]
            answer = keys("n", "period", "hidden")
        case _:
            return None
    line += [word for name, value in case.options.items() for word in (f"--{name}", value)]
    line += ["--quiet"] if answer is size else ["--quiet", "--json"]
    return [str(word) for word in line], lambda output: [str(word) for word in answer(output)]
