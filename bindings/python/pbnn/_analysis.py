"""Exact classification of all states."""

from __future__ import annotations

from collections.abc import Iterator
from ctypes import c_size_t, c_uint64
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from pbnn import _c as c
from pbnn import _convert as convert
from pbnn import _options, _state
from pbnn._convert import Counts
from pbnn._errors import RangeError, StateError
from pbnn._ffi import Handle
from pbnn._job import Result, ShardedJob
from pbnn._records import Records

if TYPE_CHECKING:
    from pbnn._network import Network

LEAF_BATCH = 1 << 18


class Orbit(NamedTuple):
    """A periodic orbit, known by its least state. `transient` needs the `transients` option."""

    period: int
    basin: int
    state: str
    transient: int | None


class Location(NamedTuple):
    """Where a state goes: its orbit's index (None if that was not kept), and how soon."""

    rank: int | None
    transient: int


@dataclass(eq=False, repr=False)
class Orbits(Records[Orbit]):
    """Orbits by basin, then period, both descending. Each field is also here as an array."""

    periods: Counts
    basins: Counts
    transients: Counts | None
    _words: _state.Words
    _n: int

    @property
    def states(self) -> _state.Cells:
        """The least state of each orbit."""
        return _state.cells_of(self._words, self._n, signed=False)

    def _record(self, index: int) -> Orbit:
        transient = None if self.transients is None else self.transients.item(index)
        state = _state.text_of(self._words[index], self._n)
        return Orbit(self.periods.item(index), self.basins.item(index), state, transient)


@dataclass(frozen=True, eq=False, repr=False)
class Analysis(Result):
    """Every orbit and basin of a network.

    Attributes:
        complete: Whether every state was classified. If not, the orbits are real, but basins,
            transients and counts are lower bounds.
        gbpo: Whether the first orbit is a GBPO. None if this is no PBNN, or not complete.
        f1: The largest basin, as a share of all states.
        orbit_count: All orbits, of which `orbits` holds the first `top`.
        state_count: The sum of all basins.
    """

    network: Network
    complete: bool
    gbpo: bool | None
    f1: float
    max_transient: int
    orbit_count: int
    state_count: int
    orbits: Orbits
    _has_leaves: bool

    @property
    def n(self) -> int:
        """The number of cells."""
        return self.network.n

    @cached_property
    def _handle(self) -> Handle:
        """The job fills this in. An unpickled copy lacks it, and repeats the analysis if asked."""
        if not self.complete:
            raise StateError("this needs a complete analysis, not a shard or a copy of part of one")
        return self.network.analyze(top=len(self.orbits), leaves=self._has_leaves)._handle

    def locate(self, state: _state.State) -> Location:
        """Find which orbit a state goes to. A transient of 0 means that it is periodic."""
        rank, transient = c_size_t(), c_uint64()
        c.analysis_locate(self._handle, _state.one(state, self.n), rank, transient)
        return Location(rank.value if rank.value < len(self.orbits) else None, transient.value)

    @property
    def leaf_count(self) -> int:
        """The number of states with no predecessor. It needs the `leaves` option."""
        count = c_uint64()
        c.analysis_leaf_count(self._handle, count)
        return count.value

    def leaf_batches(
        self, size: int = LEAF_BATCH, *, signed: bool = False
    ) -> Iterator[_state.Cells]:
        """The rows of `leaves`, up to `size` at a time."""
        if convert.unsigned(size, "size") == 0:
            raise RangeError("size is 0, but a batch holds at least one state")
        words = np.empty((size, c.state_words(self.n)), np.uint64)
        cursor, count = c_uint64(), c_size_t(size)
        while count.value == size:
            c.analysis_leaves(self._handle, cursor, size, words, count)
            yield _state.cells_of(words[: count.value], self.n, signed)

    def leaves(self, *, signed: bool = False) -> _state.Cells:
        """The states with no predecessor, in ascending order. It needs the `leaves` option."""
        return np.concatenate(list(self.leaf_batches(signed=signed)))

    def __repr__(self) -> str:
        kind = "exact" if self.complete else "INCOMPLETE, so these are lower bounds"
        verdict = {True: ", a GBPO", False: ", no GBPO", None: ""}[self.gbpo]
        return (
            f"<Analysis of {self.n} cells, {kind}: {self.orbit_count:,} orbits{verdict}, "
            f"F1 {self.f1:.6g}, longest transient {self.max_transient}\n{self.orbits!r}>"
        )

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "_handle"}


class AnalysisJob(ShardedJob[Analysis]):
    """The job behind `Network.analyze`. It has a result only once it has stopped."""

    _has_transients = _has_leaves = False

    def __init__(self, network: Network, **options: object) -> None:
        self._network = network
        settings = _options.build(c.analysis_options_new, options)
        if settings:
            self._has_transients = bool(c.options_int(settings, b"transients"))
            self._has_leaves = bool(c.options_int(settings, b"leaves"))
        handle = c.analysis_new(network._handle, settings)
        super().__init__(handle, c.analysis_job(handle))

    @classmethod
    def _merged(cls, handle: Handle, network: Network) -> AnalysisJob:
        job: AnalysisJob = cls._adopt(handle, c.analysis_job(handle))
        job._network = network
        job._has_transients = True
        return job

    def _orbits(self) -> Orbits:
        count, n = c.analysis_kept_count(self._handle), self._network.n
        periods, basins = np.empty(count, np.uint64), np.empty(count, np.uint64)
        words = np.empty((count, c.state_words(n)), np.uint64)
        transients = np.empty(count, np.uint64) if self._has_transients else None
        try:
            c.analysis_orbits(self._handle, 0, count, periods, basins, words, transients)
        except StateError:
            # Only C knows whether merged shards had the option.
            transients = None
            c.analysis_orbits(self._handle, 0, count, periods, basins, words, None)
        return Orbits(periods, basins, transients, words, n)

    def _read(self) -> Analysis:
        handle, outcome = self._handle, self._outcome()
        complete = bool(c.analysis_is_complete(handle))
        if not complete and c.job_stop_reason(self._job):
            c.analysis_cut_short(handle)
        gbpo = c.analysis_gbpo(handle)
        analysis = Analysis(
            *outcome,
            self._network,
            complete,
            None if gbpo < 0 else bool(gbpo),
            c.analysis_f1(handle),
            c.analysis_max_transient(handle),
            c.analysis_orbit_count(handle),
            c.analysis_state_count(handle),
            self._orbits(),
            self._has_leaves,
        )
        # A shard's job may yet be merged, which would change the handle under the result.
        if analysis.shard is None:
            vars(analysis)["_handle"] = handle
        return analysis
