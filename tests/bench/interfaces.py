"""The Python side of bench_interfaces.py: interfaces.py SECONDS CASE OPERAND... [option=value...]

Prints the best CPU seconds for one call, and then the words of its answer. Each case does its
set-up, and returns the call to time and a function that turns its result into those words.
"""

import re
import sys
import time

import numpy as np

import pbnn
import psoann

BATCHES = 5


def with_start(path):
    net = pbnn.Network.load(path)
    return net, "1".ljust(net.n, "0")


def load(path):
    return lambda: pbnn.Network.load(path), lambda net: [net.n]


def simulate(path, steps):
    net, start = with_start(path)
    return lambda: net.simulate(start, steps), lambda rows: [pbnn.state_text(rows[-1])]


def trace(path, **options):
    net, start = with_start(path)
    return lambda: net.trace(start, **options), lambda r: [r.transient, r.period]


def analyze(path, **options):
    net = pbnn.Network.load(path)
    return (
        lambda: net.analyze(**options),
        lambda r: [r.orbit_count, r.max_transient, r.orbits[0].period],
    )


def sample(path, **options):
    net = pbnn.Network.load(path)
    return lambda: net.sample(**options), lambda r: [len(r.orbits), r.orbits[0].hits]


def robustness(path, **options):
    net, start = with_start(path)
    return lambda: net.robustness(start, **options), lambda r: [r.upsets, r.returned]


def search(n, cn, **options):
    return (
        lambda: pbnn.search(n, cn=cn, **options),
        lambda r: [r.gbpo_count, r.gbpos[0].period, *r.gbpos[0].perm],
    )


def census(n, cn, **options):
    return lambda: pbnn.census(n, cn=cn, **options), lambda r: [r.classes, r.gbpo_count]


def verilog(model, options):
    def call():
        netlist = model.netlist(**options)
        netlist.name = "top"
        return netlist.text()

    return call, lambda text: [len(text.encode())]


def core(path, **options):
    return verilog(pbnn.Network.load(path), options)


def logic(path, **options):
    return verilog(psoann.Network.load(path), options)


def circuit(path, **options):
    return verilog(psoann.Circuit.load(path), options)


def table(path, **options):
    return lambda: psoann.Table.load(path, **options), lambda t: [t.on, t.off]


def train(path, **options):
    loaded = psoann.Table.load(path)
    return (
        lambda: psoann.train(loaded, **options),
        lambda r: [r.evaluations, r.wrong_bits, sum(r.hidden), r.range],
    )


def check(network_path, table_path, **options):
    network, loaded = psoann.Network.load(network_path), psoann.Table.load(table_path)
    return lambda: network.check(loaded, **options), lambda r: [r.wrong_bits]


def evaluate(path, count, **options):
    network = psoann.Network.load(path)
    width = len(network.inputs)
    rows = pbnn.unpack(np.arange(count)[:, np.newaxis], width).view(np.uint8)
    return lambda: network.eval(rows, **options), lambda y: [pbnn.state_text(y[-1])]


def generator(path, **options):
    wave = psoann.Waveform.load(path)
    return lambda: psoann.generator(wave, **options), lambda g: [g.n, g.period, sum(g.hidden)]


def batch(call, calls):
    start = time.process_time()
    for _ in range(calls):
        call()
    return time.process_time() - start


def best_time(call, seconds):
    calls = 1
    while (best := batch(call, calls)) < seconds / BATCHES:
        calls *= 2
    return min(best, *(batch(call, calls) for _ in range(BATCHES - 1))) / calls


def measure(seconds, case, *arguments):
    """The words to print."""
    values = [int(word) if word.isdigit() else word for word in arguments]
    pairs = [word.split("=", 1) for word in arguments if re.match(r"\w+=", word)]
    options = {name: int(value) if value.isdigit() else value for name, value in pairs}
    set_up = evaluate if case == "eval" else globals()[case]
    call, words = set_up(*values[: len(values) - len(options)], **options)
    answer = words(call())
    return [best_time(call, float(seconds)) if float(seconds) else 0, *answer]


if __name__ == "__main__":
    print(*measure(*sys.argv[1:]))
