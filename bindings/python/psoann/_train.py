"""Training, with a topology or without."""

from __future__ import annotations

from collections.abc import Callable
from ctypes import c_double, c_uint64
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import pbnn
from pbnn import _options
from psoann import _c as c
from psoann._network import Network
from psoann._table import Table, handle_of

NO_NETWORK = 2**64 - 1


class TradeOff(NamedTuple):
    """An exact network that no other one found beats in both hidden neurons and range."""

    hidden: int
    range: int
    network: Network


@dataclass(frozen=True, eq=False, repr=False)
class Training(pbnn.Result):
    """The best network that training found, checked on every row.

    Attributes:
        mse: The share of (row, output) pairs that are wrong, of which there are `wrong_bits`.
        goal_met: Whether that is within the `error_goal` option.
        history: The best `mse` after each iteration of the swarm.
        obstacle: Why no network of this topology can be exact, where a quick test proves it.
        minimal: Whether no exact network can have fewer hidden neurons. If not, this is only the
            smallest found.
        hidden_bound: A proved lower bound on them, if the trainer chose the topology.
    """

    network: Network
    wrong_bits: int
    mse: float
    goal_met: bool
    iterations: int
    history: NDArray[np.float64]
    obstacle: str | None
    minimal: bool
    hidden_bound: int | None
    # Each of these networks is checked on every row, so they are made only if they are wanted.
    _trade_off: Callable[[], list[TradeOff]]

    @cached_property
    def trade_off(self) -> list[TradeOff]:
        """From fewest neurons to smallest range. The `trade_off` option looks for more."""
        return self._trade_off()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_trade_off": self.trade_off.copy}

    @property
    def exact(self) -> bool:
        return self.wrong_bits == 0

    @property
    def hidden(self) -> list[int]:
        """The neurons of each hidden layer."""
        return self.network.hidden

    @property
    def range(self) -> int:
        """The largest magnitude of a weight."""
        return self.network.range

    def __repr__(self) -> str:
        verdict = "exact" if self.exact else f"INEXACT, {self.wrong_bits:,} wrong bits"
        if self.hidden_bound is not None:
            verdict += ", minimal" if self.minimal else ", smallest found"
        return (
            f"<Training: {verdict}, hidden {self.hidden}, range {self.range}, "
            f"{self.evaluations:,} evaluations ({self.stop_reason})>"
        )


class TrainingJob(pbnn.Job[Training]):
    """The job behind `psoann.train`. Its result can be read between any two advances."""

    def __init__(self, table: Table, *, start: Network | None = None, **options: object) -> None:
        settings = _options.build(c.train_options_new, options)
        handle = c.trainer_new(handle_of(table), None if start is None else start._handle, settings)
        super().__init__(handle, c.trainer_job(handle))

    @property
    def wrong_bits(self) -> int | None:
        """The search's own count for its best network, which is cheaper than `result`."""
        with self._lock:
            count: int = c.trainer_wrong_bits(self._handle)
        return None if count == NO_NETWORK else count

    def _trade_off(self) -> list[TradeOff]:
        with self._lock:
            indices = range(c.trainer_trade_off(self._handle, None, None, 0))
            networks = [
                Network._adopt(c.trainer_trade_off_network(self._handle, i)) for i in indices
            ]
        return [TradeOff(network.hidden_count, network.range, network) for network in networks]

    def _read(self) -> Training:
        handle, wrong_bits, mse = self._handle, c_uint64(), c_double()
        network = Network._adopt(c.trainer_result(handle, wrong_bits, mse))
        iterations = c.trainer_iterations(handle)
        history = np.empty(iterations)
        known = c.trainer_history(handle, 0, history, iterations)
        obstacle = c.trainer_obstacle(handle)
        return Training(
            *self._outcome(),
            network,
            wrong_bits.value,
            mse.value,
            bool(c.trainer_goal_met(handle)),
            iterations,
            history[:known],
            obstacle and obstacle.decode(errors="replace"),
            bool(c.trainer_is_minimal(handle)),
            c.trainer_hidden_bound(handle) if c.trainer_finds_topology(handle) else None,
            self._trade_off if self.stop_reason != "running" else self._trade_off().copy,
        )

    def _status(self) -> str:
        return f"{self.wrong_bits:,} wrong bits" if self.wrong_bits else super()._status()


def train(
    table: Table,
    *,
    start: Network | None = None,
    progress: pbnn.Progress = None,
    **options: object,
) -> Training:
    """Find a network that equals a table. See `psoann.options("train")`.

    With no `hidden` option and no network to `start` from, the topology is found too, and the
    result is always exact. Otherwise it may miss: look at `exact`.
    """
    return TrainingJob(table, start=start, **options).run(progress)
