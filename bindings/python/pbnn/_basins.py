"""Laying out the graph of all states: each orbit is a ring, with its trees growing outwards."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.intp]
Points = NDArray[np.complex128]

GAP = 1.0
ASPECT = 1.8


def _layers(successors: Indices) -> tuple[NDArray[np.bool_], list[Indices]]:
    """Which states are periodic, and the others by their distance from those."""
    landing = successors
    for _ in range(len(successors).bit_length()):
        landing = landing[landing]
    periodic = np.zeros(len(successors), np.bool_)
    periodic[landing] = True
    seen, layers = periodic.copy(), []
    while (layer := np.flatnonzero(seen[successors] & ~seen)).size:
        seen[layer] = True
        layers.append(layer)
    return periodic, layers


def _rings(successors: Indices, periodic: NDArray[np.bool_]) -> list[list[int]]:
    following, left, rings = successors.tolist(), periodic.tolist(), []
    for state in np.flatnonzero(periodic).tolist():
        ring = []
        while left[state]:
            left[state] = False
            ring.append(state)
            state = following[state]
        if ring:
            rings.append(ring)
    return rings


def _shelve(radii: NDArray[np.float64]) -> Points:
    """Centres for discs, in rows from the largest down."""
    sides = 2 * radii + GAP
    width = max(sides.max(), math.sqrt(ASPECT * (sides**2).sum()))
    centres, x, top, height = np.empty(len(radii), np.complex128), 0.0, 0.0, 0.0
    for index in np.argsort(-sides, kind="stable"):
        side = sides[index]
        if x + side > width:
            x, top, height = 0.0, top - height, 0.0
        height = height or side
        centres[index] = complex(x + side / 2, top - height / 2)
        x += side
    return centres


def lay_out(successors: Indices) -> tuple[Points, NDArray[np.bool_]]:
    """A point for each state, and whether the state is periodic.

    Each state owns a wedge in proportion to the leaves behind it, so edges of a tree never cross.
    """
    periodic, layers = _layers(successors)
    count = len(successors)
    leaves = np.zeros(count)
    for layer in reversed(layers):
        leaves[layer] = np.maximum(leaves[layer], 1)
        np.add.at(leaves, successors[layer], leaves[layer])

    rings = _rings(successors, periodic)
    basin = np.empty(count, np.intp)
    start, wedge, radius = np.empty((3, count))
    for index, ring in enumerate(rings):
        shares = np.maximum(leaves[ring], 1)
        basin[ring], wedge[ring] = index, math.tau * shares / shares.sum()
        start[ring] = np.cumsum(wedge[ring]) - wedge[ring]
        radius[ring] = math.sqrt(len(ring) - 1) * max(1, len(layers) / 16) / 2

    for layer in layers:
        layer = layer[np.argsort(successors[layer], kind="stable")]
        parents = successors[layer]
        wedge[layer] = wedge[parents] * leaves[layer] / leaves[parents]
        before = np.cumsum(wedge[layer]) - wedge[layer]
        start[layer] = start[parents] + before - before[np.searchsorted(parents, parents)]
        basin[layer], radius[layer] = basin[parents], radius[parents] + 1

    extents = np.zeros(len(rings))
    np.maximum.at(extents, basin, radius)
    return _shelve(extents)[basin] + radius * np.exp(1j * (start + wedge / 2)), periodic
