"""Pictures of training and of networks. Each function draws on `ax`, or on a new figure, and
returns the Axes. They need matplotlib: `pip install 'pbnn[plot]'`.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

import pbnn.plot
from pbnn._canvas import (
    ACCENT,
    INK,
    MOST_LABELS,
    PAPER,
    Axes,
    axes,
    blend,
    literal,
    name_rows,
    whole_ticks,
)
from psoann._generator import Waveform
from psoann._network import Network
from psoann._train import Training

__all__ = ["error", "trade_off", "waveform", "weights"]

# Past this share of the largest magnitude, a square is dark enough to need light digits.
DARK_SHARE = 0.55


def error(training: Training, *, ax: Axes | None = None, **style: Any) -> Axes:
    """The best network's error after each iteration. `style` goes to `Axes.step`."""
    history, ax = training.history, axes(ax)
    marks = {"where": "post", "marker": "o", "markevery": [-1] if len(history) else None}
    ax.step(np.arange(1, len(history) + 1), history, **{**marks, **style})
    ax.update_datalim([(0, 0)])
    ax.set(xlabel="iteration", ylabel="mean squared error")
    ax.xaxis.set_major_locator(whole_ticks())
    return ax


def trade_off(training: Training, *, ax: Axes | None = None, **style: Any) -> Axes:
    """Weight range against hidden neurons, for the exact networks found."""
    hidden = [point.hidden for point in training.trade_off]
    ranges = [point.range for point in training.trade_off]
    ax = axes(ax)
    ax.step(hidden, ranges, **{"where": "post", "marker": "o", **style})
    ax.update_datalim([(0, 0)])
    ax.set(xlabel="hidden neurons", ylabel="weight range")
    ax.xaxis.set_major_locator(whole_ticks())
    ax.yaxis.set_major_locator(whole_ticks())
    return ax


def _matrix(network: Network) -> NDArray[np.float64]:
    """A row for each neuron and a column for each signal, then the bias. NaN is no connection."""
    matrix = np.full((sum(network.shape[1:]), sum(network.shape[:-1]) + 1), np.nan)
    row = column = 0
    for layer in network.layers:
        height, width = layer.weights.shape
        matrix[row : row + height, column : column + width] = layer.weights
        matrix[row : row + height, -1] = layer.biases
        row, column = row + height, column + width
    return matrix


def weights(network: Network, *, ax: Axes | None = None) -> Axes:
    """Every weight and bias, a row for each neuron: positive in blue, and negative in red."""
    matrix, ax = _matrix(network), axes(ax)
    height, width = matrix.shape
    most = max(network.range, 1)
    extent = (0.5, width + 0.5, height + 0.5, 0.5)
    colours = blend(ACCENT, PAPER, INK)
    image = ax.imshow(matrix, cmap=colours, vmin=-most, vmax=most, extent=extent, aspect="auto")
    hidden = [f"h{neuron + 1}" for neuron in range(network.hidden_count)]
    name_rows(ax, [*hidden, *network.outputs])
    if max(height, width) <= MOST_LABELS:
        sources = [literal(name) for name in (*network.inputs, *hidden, "bias")]
        turn = 0 if max(map(len, sources)) <= len("bias") else 90
        ax.set_xticks(range(1, width + 1), sources, fontsize="small", rotation=turn)
        for row, column in np.argwhere(~np.isnan(matrix)).tolist():
            value = int(matrix[row, column])
            colour = "white" if abs(value) > DARK_SHARE * most else "black"
            ax.text(
                column + 1,
                row + 1,
                str(value),
                ha="center",
                va="center",
                size="small",
                color=colour,
            )
    else:
        ax.figure.colorbar(image, ax=ax, label="weight")
    ax.set(xlabel="from", ylabel="neuron", frame_on=False)
    ax.tick_params(length=0)
    return ax


def waveform(wave: Waveform, *, ax: Axes | None = None) -> Axes:
    """One period of a waveform's signals."""
    return pbnn.plot.waveforms(wave.values, names=wave.names, ax=ax)
