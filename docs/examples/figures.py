"""Redraws the figures of the two papers from this library's own results.

    python3 docs/examples/figures.py FOLDER

The searches are random, so their figures have the papers' form but not their exact numbers.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.figure import Figure

import pbnn
import pbnn.plot
import psoann
import psoann.plot

ALU = Path(__file__).resolve().parents[2] / "hdl" / "alu74181"

SMALL = [pbnn.Network(cn=1, n=7), pbnn.Network(cn=1, perm="P(1526374)")]
LARGE = [
    pbnn.Network(cn=1, perm="P(1 2 4 10 11 3 7 12 8 14 16 5 15 9 17 6 13)"),
    pbnn.Network(cn=1, perm="P(1 3 11 14 4 13 8 15 12 7 16 10 5 17 6 2 9)"),
]
# The PSO paper's hidden neurons, weight range and swarm size for each part of the ALU.
PARTS = {
    "part1_paper": (0, 7, 1000),
    "part2": (3, 3, 10000),
    "part3": (3, 7, 10000),
    "part4": (3, 31, 1000),
    "part5": (0, 31, 1000),
    "part6": (3, 3, 100),
}


def identifier(net: pbnn.Network) -> str:
    return f"P({' '.join(map(str, net.perm or ()))})"


def networks_and_orbits() -> Figure:
    """The PBNN paper's Fig. 1, with each network's basins beside it."""
    figure, rows = plt.subplots(2, 3, figsize=(11, 5.2), width_ratios=[2, 3, 2.4])
    for net, (left, middle, right) in zip(SMALL, rows, strict=True):
        analysis = net.analyze()
        longest = max(analysis.orbits, key=lambda orbit: orbit.period)
        pbnn.plot.wiring(net, ax=left).set_title(identifier(net))
        pbnn.plot.space_time(net, longest.state, 49, ax=middle).set_title(
            f"period {longest.period}"
        )
        title = (
            "a GBPO, and the two endpoints" if analysis.gbpo else f"{analysis.orbit_count} orbits"
        )
        pbnn.plot.basins(net, ax=right).set_title(title)
    return figure


def return_maps() -> Figure:
    figure, row = plt.subplots(1, 2, figsize=(8, 4))
    for net, ax in zip(SMALL, row, strict=True):
        pbnn.plot.return_map(net, ax=ax).set_title(identifier(net))
    return figure


def equivalent_wirings() -> Figure:
    """Fig. 2: a canonical identifier, and its shifts."""
    figure, grid = plt.subplots(2, 4, figsize=(11, 4))
    for index, perm in enumerate(pbnn.equivalent("P(1526374)")):
        net = pbnn.Network(cn=1, perm=perm)
        title = identifier(net) + ("" if index else ", canonical")
        pbnn.plot.wiring(net, ax=grid.flat[index]).set_title(title)
    for ax in grid.flat[index + 1 :]:
        ax.remove()
    return figure


def large_orbits(as_waveforms: bool) -> Figure:
    """Figs. 3 and 5: the GBPOs of period 50 and 100."""
    draw = pbnn.plot.waveforms if as_waveforms else pbnn.plot.space_time
    figure, column = plt.subplots(2, figsize=(10, 6.5))
    for net, ax in zip(LARGE, column, strict=True):
        orbit = net.analyze().orbits[0]
        draw(net, orbit.state, 199, ax=ax).set_title(f"{identifier(net)}, period {orbit.period}")
    return figure


def period_distributions() -> Figure:
    """Fig. 4: the archive of the paper's search after 100, 500 and 1,000 generations."""
    found = pbnn.search(17, cn=1, algorithm="paper", threads=0)
    figure, ax = plt.subplots(figsize=(6, 4))
    for generation in (1000, 500, 100):
        periods = found.periods_at(generation)
        pbnn.plot.periods(periods, ax=ax, label=f"generation {generation}: up to {max(periods)}")
    ax.legend(loc="lower right", bbox_to_anchor=(1, 0.15))
    return figure


def training_errors() -> Figure:
    """The PSO paper's Figs. 13 to 18: its plain swarm on each part, which may stall above 0."""
    figure, grid = plt.subplots(2, 3, figsize=(11, 5.5))
    for (name, (hidden, most, size)), ax in zip(PARTS.items(), grid.flat, strict=True):
        table = psoann.Table.load(ALU / f"{name}.pla")
        result = psoann.train(table, algorithm="paper", hidden=hidden, range=most, particles=size)
        psoann.plot.error(result, ax=ax).set_title(f"{name}: {result.wrong_bits} wrong bits")
    return figure


def trained_weights() -> Figure:
    """Exact networks for the parts, at the paper's topologies and ranges."""
    figure, grid = plt.subplots(2, 3, figsize=(11, 4.2))
    for (name, (hidden, most, _)), ax in zip(PARTS.items(), grid.flat, strict=True):
        table = psoann.Table.load(ALU / f"{name}.pla")
        network = psoann.train(table, hidden=hidden, range=most, bias_range=most).network
        psoann.plot.weights(network, ax=ax).set_title(name + ("" if network.exact else ", inexact"))
    return figure


def figures() -> Iterator[tuple[str, Figure]]:
    yield "networks", networks_and_orbits()
    yield "return-maps", return_maps()
    yield "equivalent", equivalent_wirings()
    yield "orbits", large_orbits(as_waveforms=False)
    yield "periods", period_distributions()
    yield "waveforms", large_orbits(as_waveforms=True)
    yield "training", training_errors()
    yield "weights", trained_weights()


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    plt.rcParams.update({"figure.constrained_layout.use": True, "axes.titlesize": "medium"})
    for name, figure in figures():
        figure.savefig(folder / f"{name}.png", dpi=90)
        plt.close(figure)
        print(folder / f"{name}.png")


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "figures"))
