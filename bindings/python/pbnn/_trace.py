"""The fate of one state."""

from __future__ import annotations

from ctypes import c_uint64
from typing import TYPE_CHECKING, NamedTuple

from pbnn import _c as c
from pbnn import _options, _state
from pbnn._job import Job

if TYPE_CHECKING:
    from pbnn._network import Network


class Trace(NamedTuple):
    """The updates before an orbit is reached, its period, and its least state."""

    transient: int
    period: int
    state: str


class TraceJob(Job[Trace]):
    """The job behind `Network.trace`."""

    def __init__(self, network: Network, state: _state.State, **options: object) -> None:
        self._n = network.n
        self._words = _state.one(state, self._n)
        settings = _options.build(c.trace_options_new, options)
        handle = c.trace_new(network._handle, self._words, settings)
        super().__init__(handle, c.trace_job(handle))

    def _read(self) -> Trace:
        transient, period = c_uint64(), c_uint64()
        c.trace_result(self._handle, transient, period, self._words)
        return Trace(transient.value, period.value, _state.text_of(self._words, self._n))
