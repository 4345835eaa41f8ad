"""Particle swarm optimisation over integers, for any objective."""

from __future__ import annotations

import threading
from collections.abc import Callable
from ctypes import c_double
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

import pbnn
from pbnn import _convert as convert
from pbnn import _options
from pbnn._job import reason_text
from psoann import _c as c

# Wider than in C, since the square of a coordinate would silently overflow 32 bits.
Positions = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Minimum:
    """The best position that a swarm found, which need not be the best there is."""

    position: Positions
    cost: float
    iterations: int
    stop_reason: str


class Swarm:
    """A swarm whose loop is the caller's: `ask` for positions, and `tell` their costs.

    `low` and `high` bound each dimension, both included; either may be one number for all. See
    `psoann.options("swarm")`.
    """

    def __init__(self, low: ArrayLike, high: ArrayLike, **options: object) -> None:
        lows, highs = convert.vector(low, np.int32, "low"), convert.vector(high, np.int32, "high")
        if len(lows) != len(highs):
            if 1 not in (len(lows), len(highs)):
                raise pbnn.ArgumentError(f"low has {len(lows)} bounds, but high has {len(highs)}")
            lows, highs = (bounds.copy() for bounds in np.broadcast_arrays(lows, highs))
        settings = _options.build(c.swarm_options_new, options)
        self._handle = c.swarm_new(len(lows), lows, highs, settings)
        self._lock = threading.RLock()
        self.particles: int = c.swarm_particle_count(self._handle)
        self.dimensions: int = c.swarm_dimension_count(self._handle)

    def ask(self) -> Positions:
        """The positions to evaluate, a row for each particle. They stay until `tell`."""
        positions = np.empty((self.particles, self.dimensions), np.int32)
        with self._lock:
            c.swarm_ask(self._handle, positions, positions.size)
        return positions.astype(np.int64)

    def tell(self, costs: ArrayLike) -> None:
        """Give the cost of each position, which ends an iteration. Lower is better."""
        values = np.asarray(costs)
        if values.ndim != 1 or values.dtype.kind not in "biufO":
            raise pbnn.ArgumentError(
                f"one real cost for each particle is needed, not {values.shape} of {values.dtype}"
            )
        with self._lock:
            c.swarm_tell(self._handle, values.astype(np.float64), len(values))

    @property
    def iterations(self) -> int:
        """The iterations that have ended."""
        with self._lock:
            return int(c.swarm_iterations(self._handle))

    @property
    def stop_reason(self) -> str:
        """The stopping rule that holds ("target", "stalled", "iterations"), or "running"."""
        with self._lock:
            return reason_text(c.swarm_stop_reason(self._handle))

    def best(self) -> Minimum:
        """The best position so far."""
        position, cost = np.empty(self.dimensions, np.int32), c_double()
        with self._lock:
            c.swarm_best(self._handle, position, cost)
            return Minimum(position.astype(np.int64), cost.value, self.iterations, self.stop_reason)

    def __repr__(self) -> str:
        return (
            f"<Swarm of {self.particles} particles in {self.dimensions} dimensions: "
            f"{self.iterations} iterations, {self.stop_reason}>"
        )

    def __reduce__(self) -> Any:
        raise TypeError("a swarm cannot be pickled; pickle its best()")


class SwarmJob(pbnn.Task[Minimum]):
    """The task behind `psoann.minimize`. Each advance is one iteration."""

    def __init__(
        self, swarm: Swarm, objective: Callable[[Any], Any], *, vectorized: bool = False
    ) -> None:
        self.swarm = swarm
        self._objective, self._vectorized, self._cancelled = objective, vectorized, False

    def _running(self) -> bool:
        return not self._cancelled and self.swarm.stop_reason == "running"

    def advance(self) -> bool:
        if self._running():
            positions = self.swarm.ask()
            objective = self._objective
            self.swarm.tell(
                objective(positions) if self._vectorized else [*map(objective, positions)]
            )
        return self._running()

    def cancel(self) -> None:
        self._cancelled = True

    def result(self) -> Minimum:
        best = self.swarm.best()
        if self._cancelled and best.stop_reason == "running":
            return replace(best, stop_reason="cancelled")
        return best

    def _status(self) -> str:
        return f"cost {self.swarm.best().cost:g}" if self.swarm.iterations else ""


def minimize(
    objective: Callable[[Any], Any],
    low: ArrayLike,
    high: ArrayLike,
    *,
    vectorized: bool = False,
    progress: pbnn.Progress = None,
    **options: object,
) -> Minimum:
    """Minimise `objective(position)` over the integers from `low` to `high`.

    If `vectorized`, it gets a row for each particle at once, and returns their costs. See
    `psoann.options("swarm")`.
    """
    return SwarmJob(Swarm(low, high, **options), objective, vectorized=vectorized).run(progress)
