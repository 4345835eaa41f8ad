"""The plots draw the right data on the Axes that they are given."""

import io
import subprocess
import sys

import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure

import pbnn
import psoann
from pbnn import _basins


@pytest.fixture
def ax():
    return Figure().subplots()


def segments(line):
    return line.get_xydata().reshape(-1, 3, 2)[:, :2]


def test_space_time_and_waveforms(net7, ax):
    rows = net7.simulate(1, 20)
    for given in ((net7, 1, 20), (2 * rows - 1,)):
        assert pbnn.plot.space_time(*given, ax=ax) is ax
        assert np.array_equal(ax.images[-1].get_array(), rows.T)
    assert pbnn.plot.space_time(net7, ax=ax).images[-1].get_array().shape == (7, 84)
    assert pbnn.plot.waveforms(rows, ax=ax) is ax
    assert ax.yaxis_inverted()
    high = [line.get_ydata()[:-1] < cell for cell, line in enumerate(ax.lines, 1)]
    assert np.array_equal(high, rows.T)


def test_wiring(net7, ax):
    assert pbnn.plot.wiring(net7, ax=ax) is ax
    wires = next(line for line in ax.lines if line.get_color() == pbnn.plot.ACCENT)
    assert segments(wires)[:, :, 0].tolist() == [[s, i] for i, s in enumerate(net7.perm, 1)]


def test_return_map_numbers_states_by_their_free_cells(ax):
    net = pbnn.Network.parse("a, c\nb, b\nc, !a & b\n").fix(b=1)
    assert pbnn.plot.return_map(net, ax=ax) is ax
    assert ax.lines[2].get_ydata().tolist() == [2, 0, 3, 1]
    with pytest.raises(pbnn.LimitError, match="at most 16"):
        pbnn.plot.basins(pbnn.Network(cn=1, n=17), ax=ax)


@pytest.mark.parametrize("rule", [0, 30, 43, 193, 204])
def test_basins(rule, ax):
    net = pbnn.Network(rule=rule, n=8)
    assert pbnn.plot.basins(net, ax=ax) is ax
    assert len(segments(ax.lines[2])) == net.analyze().orbits.periods.sum()
    points, _ = _basins.lay_out(pbnn.plot._successors(net))
    assert len(np.unique(points.round(6))) == 256


def test_periods(ax):
    assert pbnn.plot.periods({10: 1, 4: 2}, ax=ax, label="x") is ax
    assert ax.lines[0].get_xydata().tolist() == [[0, 0], [4, 2], [10, 3]]
    assert pbnn.plot.periods(pbnn.census(7, cn=1), ax=ax).lines[1].get_xydata()[-1].tolist() == [
        42,
        27,
    ]


def test_training_plots(alu, ax):
    table = psoann.Table.load(alu / "part2.pla")
    result = psoann.train(table, hidden=3, algorithm="paper", iterations=9)
    assert np.array_equal(psoann.plot.error(result, ax=ax).lines[0].get_ydata(), result.history)
    result = psoann.train(table, evaluations=5000)
    drawn = psoann.plot.trade_off(result, ax=ax).lines[1].get_xydata().tolist()
    assert drawn == [[point.hidden, point.range] for point in result.trade_off]


def test_weights_and_names_that_look_like_mathematics(xor, ax):
    names = ["$\\a$", "b_$"]
    assert psoann.plot.weights(psoann.Network(xor.layers, inputs=names), ax=ax) is ax
    drawn = ax.images[0].get_array().filled(9).tolist()
    assert drawn == [[1, 1, 9, 9, -1], [-1, -1, 9, 9, 1], [9, 9, 1, 1, -2]]
    ax.figure.savefig(io.BytesIO())
    made = psoann.plot.waveform(psoann.Waveform([[0, 1], [1, 0]], names))
    made.figure.savefig(io.BytesIO())
    pyplot.close(made.figure)


def test_matplotlib_and_tqdm_are_not_loaded_until_needed():
    code = "import sys, pbnn, psoann; assert not {'matplotlib', 'tqdm'} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", code], check=True)
