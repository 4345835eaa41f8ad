"""Pictures of networks and their orbits. Each function draws on `ax`, or on a new figure, and
returns the Axes. They need matplotlib: `pip install 'pbnn[plot]'`.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pbnn import _basins
from pbnn._canvas import ACCENT, FAINT, INK, PAPER, Axes, axes, blend, name_rows, whole_ticks
from pbnn._census import Census
from pbnn._errors import ArgumentError, LimitError
from pbnn._network import Network
from pbnn._search import Search
from pbnn._state import Cells, State, pack, unpack

__all__ = ["basins", "periods", "return_map", "space_time", "waveforms", "wiring"]

MOST_DRAWN_CELLS = 16
MOST_NUMBERED_CELLS = 40
SIGNAL_HEIGHT = 0.6


def _history(
    source: Network | ArrayLike, state: State | None, steps: int | None
) -> tuple[Cells, Sequence[str] | None]:
    """The rows to draw, and the names of their columns."""
    if not isinstance(source, Network):
        rows = np.asarray(source)
        if rows.ndim != 2 or state is not None or steps is not None:
            raise ArgumentError("give a network, or only an array with a row for each time")
        return unpack(pack(rows), rows.shape[1]), None
    if state is None:
        state = source.analyze(top=1).orbits[0].state
    if steps is None:
        trace = source.trace(state)
        steps = trace.transient + 2 * trace.period - 1
    return source.simulate(state, steps), None if source.is_pbnn else source.names


def space_time(
    source: Network | ArrayLike,
    state: State | None = None,
    steps: int | None = None,
    *,
    ax: Axes | None = None,
) -> Axes:
    """The space-time pattern: cells down, time across, and +1 dark.

    `source` is a trajectory, or a network to run from `state` for `steps`. By default that is
    twice round its first orbit.
    """
    rows, names = _history(source, state, steps)
    ax = axes(ax)
    ax.imshow(
        rows.T,
        cmap=blend(PAPER, INK),
        vmin=0,
        vmax=1,
        aspect="auto",
        extent=(-0.5, len(rows) - 0.5, rows.shape[1] + 0.5, 0.5),
    )
    ax.set(xlabel="time", ylabel="" if names else "cell")
    ax.xaxis.set_major_locator(whole_ticks())
    ax.yaxis.set_major_locator(whole_ticks())
    if names:
        name_rows(ax, names)
    return ax


def waveforms(
    source: Network | ArrayLike,
    state: State | None = None,
    steps: int | None = None,
    *,
    names: Sequence[str] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Each cell as a digital signal, as on a logic analyser. The arguments are `space_time`'s."""
    rows, known = _history(source, state, steps)
    count = rows.shape[1]
    labels = names if names is not None else known or [f"x{cell + 1}" for cell in range(count)]
    if len(labels) != count:
        raise ArgumentError(f"there are {len(labels)} names for {count} signals")
    levels = np.arange(1, count + 1) - SIGNAL_HEIGHT * (np.vstack([rows, rows[-1:]]) - 0.5)
    ax = axes(ax)
    ax.step(np.arange(len(levels)), levels, where="post", color=INK, linewidth=0.9)
    ax.set(xlabel="time", xlim=(0, len(rows)), ylim=(count + 0.7, 0.3))
    ax.xaxis.set_major_locator(whole_ticks())
    name_rows(ax, labels)
    return ax


def _segments(ax: Axes, starts: ArrayLike, ends: ArrayLike, **style: Any) -> None:
    """Straight lines between complex points, as one artist."""
    first, last = np.broadcast_arrays(starts, ends)
    points = np.stack([first, last, np.full(first.shape, complex(np.nan, np.nan))], -1).ravel()
    ax.plot(points.real, points.imag, **style)


def wiring(network: Network, *, ax: Axes | None = None) -> Axes:
    """A PBNN's three layers: the ring's local connections, and then the permutation."""
    if network.perm is None:
        raise ArgumentError("only a PBNN has this wiring; its netlist can be written as DOT")
    n, ax = network.n, axes(ax)
    cells = np.arange(1, n + 1)
    for side in (-1, 0, 1):
        sources = (cells - 1 + side) % n + 1
        wraps = sources != cells + side
        _segments(ax, sources[~wraps], cells[~wraps] - 1j, color=FAINT, linewidth=0.9)
        _segments(ax, sources[wraps], cells[wraps] - 1j, color=FAINT, linewidth=0.9, linestyle=":")
    _segments(ax, np.array(network.perm) - 1j, cells - 2j, color=ACCENT, linewidth=1.3)
    size = float(np.clip(ax.bbox.width * 72 / ax.figure.dpi / n * 0.7, 1, 16))
    for layer in range(3):
        ax.plot(cells, np.full(n, -layer), "o", markersize=size, color=INK, markerfacecolor=PAPER)
        for cell in cells.tolist() if n <= MOST_NUMBERED_CELLS else ():
            ax.text(cell, -layer, str(cell), ha="center", va="center_baseline", size=0.55 * size)
    ax.set(xticks=[], xlim=(0.3, n + 0.7), ylim=(-2.25, 0.25), frame_on=False)
    ax.set_yticks([0, -1, -2], ["x(t)", "hidden", "x(t+1)"])
    ax.tick_params(length=0)
    return ax


def _successors(network: Network) -> NDArray[np.intp]:
    """The next state of every state. States are numbered by the bits of their free cells."""
    free = network.free_cells
    if free > MOST_DRAWN_CELLS:
        raise LimitError(f"there are {free} free cells, but at most {MOST_DRAWN_CELLS} are drawn")
    fixed = network.fixed
    values = np.array([fixed.get(name, -1) for name in network.names], np.int8)
    states = np.tile(values, (1 << free, 1))
    states[:, values < 0] = unpack(np.arange(1 << free)[:, np.newaxis], free)
    return pack(network.step(states)[:, values < 0])[:, 0].astype(np.intp)


def return_map(network: Network, *, ax: Axes | None = None) -> Axes:
    """Each state against its successor, as integers, with a cobweb along the first orbit."""
    successors = _successors(network)
    count, ax = len(successors), axes(ax)
    fixed = network.fixed
    free = [name not in fixed for name in network.names]
    orbit = pack(network.orbit(network.analyze(top=1).orbits[0].state)[:, free])[:, 0]
    corners = np.repeat(np.append(orbit, orbit[0]), 2)
    size = float(np.clip(40 / np.sqrt(count), 0.5, 5))
    ax.plot([0, count - 1], [0, count - 1], color=FAINT, linewidth=0.6)
    ax.plot(corners[:-1], corners[1:], color=ACCENT, linewidth=0.6, alpha=0.6)
    ax.plot(successors, "o", color=INK, markersize=size, markeredgewidth=0)
    ax.plot(orbit, np.roll(orbit, -1), "o", color=ACCENT, markersize=max(size, 3))
    ax.set(xlabel="state", ylabel="next state", aspect="equal")
    ax.xaxis.set_major_locator(whole_ticks())
    ax.yaxis.set_major_locator(whole_ticks())
    return ax


def basins(network: Network, *, ax: Axes | None = None) -> Axes:
    """Every state and its successor, for up to 16 free cells: orbits as rings, in red."""
    successors = _successors(network)
    points, periodic = _basins.lay_out(successors)
    size, ax = float(np.clip(45 / np.sqrt(len(points)), 0.6, 6)), axes(ax)
    for chosen, edge, dot, scale in ((~periodic, FAINT, INK, 1), (periodic, ACCENT, ACCENT, 1.3)):
        here = points[chosen]
        _segments(ax, here, points[successors[chosen]], color=edge, linewidth=scale * size**0.5 / 2)
        ax.plot(here.real, here.imag, "o", color=dot, markersize=scale * size, markeredgewidth=0)
    ax.set(aspect="equal", xticks=[], yticks=[], frame_on=False)
    return ax


def periods(
    found: Search | Census | Mapping[int, int], *, ax: Axes | None = None, **style: Any
) -> Axes:
    """The cumulative distribution of the periods of GBPOs. `style` goes to `Axes.step`."""
    counts = found if isinstance(found, Mapping) else found.periods
    lengths = sorted(counts)
    totals = np.cumsum([0, *(counts[period] for period in lengths)])
    ax = axes(ax)
    ax.step([0, *lengths], totals, **{"where": "post", **style})
    ax.set(xlabel="period", ylabel="GBPOs with at most this period")
    ax.xaxis.set_major_locator(whole_ticks())
    ax.yaxis.set_major_locator(whole_ticks())
    return ax
