"""Following many states: sampled basins, and the robustness of an orbit."""

from __future__ import annotations

from ctypes import c_double
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pbnn import _c as c
from pbnn import _options, _state
from pbnn._convert import Counts
from pbnn._job import Job, Result
from pbnn._records import Records

if TYPE_CHECKING:
    from pbnn._network import Network


class SampledOrbit(NamedTuple):
    """An orbit that `hits` random states reached. `low` to `high` is its share's interval."""

    period: int
    hits: int
    state: str
    estimated_share: float
    low: float
    high: float


@dataclass(eq=False, repr=False)
class SampledOrbits(Records[SampledOrbit]):
    """Orbits, most hits first. Each field is also here as an array."""

    periods: Counts
    hits: Counts
    lows: NDArray[np.float64]
    highs: NDArray[np.float64]
    _words: _state.Words
    _n: int
    _count: int

    @property
    def states(self) -> _state.Cells:
        """The least state of each orbit."""
        return _state.cells_of(self._words, self._n, signed=False)

    @property
    def estimated_shares(self) -> NDArray[np.float64]:
        return self.hits / float(self._count)

    def _record(self, index: int) -> SampledOrbit:
        hits, state = self.hits.item(index), _state.text_of(self._words[index], self._n)
        interval = self.lows.item(index), self.highs.item(index)
        return SampledOrbit(self.periods.item(index), hits, state, hits / self._count, *interval)


@dataclass(frozen=True, eq=False, repr=False)
class Sample(Result):
    """An estimate of the basins. The orbits are real, but there may be more; nothing is proved.

    Attributes:
        count: The states followed.
        undecided: Those of them that did not repeat within `max_steps`.
        max_transient_seen: A lower bound for the network's longest transient.
    """

    network: Network
    count: int
    undecided: int
    max_transient_seen: int
    orbits: SampledOrbits

    def __repr__(self) -> str:
        return (
            f"<Sample of {self.network.n} cells, an ESTIMATE from {self.count:,} states: at least "
            f"{len(self.orbits):,} orbits, {self.undecided:,} states undecided\n{self.orbits!r}>"
        )


class SampleJob(Job[Sample]):
    """The job behind `Network.sample`."""

    def __init__(self, network: Network, **options: object) -> None:
        self._network = network
        handle = c.sample_new(network._handle, _options.build(c.sample_options_new, options))
        super().__init__(handle, c.sample_job(handle))

    def _read(self) -> Sample:
        handle, n = self._handle, self._network.n
        found, count = c.sample_orbit_count(handle), c.sample_count(handle)
        periods, hits = np.empty(found, np.uint64), np.empty(found, np.uint64)
        lows, highs = np.empty(found), np.empty(found)
        words = np.empty((found, c.state_words(n)), np.uint64)
        c.sample_orbits(handle, found, periods, hits, words, lows, highs)
        return Sample(
            *self._outcome(),
            self._network,
            count,
            c.sample_undecided(handle),
            c.sample_max_transient(handle),
            SampledOrbits(periods, hits, lows, highs, words, n, count),
        )


@dataclass(frozen=True, eq=False, repr=False)
class Robustness(Result):
    """What becomes of an orbit's states when some of their bits are flipped.

    Attributes:
        exact: Whether every upset was tried and decided. If not, the rest are estimates.
        share: The share of `upsets` that `returned` to the orbit; `low` to `high` is its interval.
        mean_recovery: The updates that they took, on average; `max_recovery` is the most.
    """

    exact: bool
    period: int
    upsets: int
    returned: int
    undecided: int
    share: float
    low: float
    high: float
    mean_recovery: float
    max_recovery: int

    def __repr__(self) -> str:
        kind = "exact" if self.exact else f"an ESTIMATE, {self.low:.2%} to {self.high:.2%}"
        return (
            f"<Robustness of period {self.period}: {self.share:.2%} of {self.upsets:,} upsets "
            f"return ({kind}), in {self.mean_recovery:.3g} steps on average>"
        )


class RobustnessJob(Job[Robustness]):
    """The job behind `Network.robustness`."""

    def __init__(self, network: Network, state: _state.State, **options: object) -> None:
        settings = _options.build(c.robustness_options_new, options)
        handle = c.robustness_new(network._handle, _state.one(state, network.n), settings)
        super().__init__(handle, c.robustness_job(handle))

    def _read(self) -> Robustness:
        handle, low, high = self._handle, c_double(), c_double()
        share = c.robustness_share(handle, low, high)
        return Robustness(
            *self._outcome(),
            bool(c.robustness_is_exact(handle)),
            c.robustness_period(handle),
            c.robustness_upsets(handle),
            c.robustness_returned(handle),
            c.robustness_undecided(handle),
            share,
            low.value,
            high.value,
            c.robustness_mean_recovery(handle),
            c.robustness_max_recovery(handle),
        )
