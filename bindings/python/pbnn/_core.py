"""Networks as hardware."""

from __future__ import annotations

import threading
from functools import partial
from typing import TYPE_CHECKING, Any

from pbnn import _c as c
from pbnn import _options, _state
from pbnn._errors import StateError
from pbnn._job import Job, Task
from pbnn._netlist import Netlist

if TYPE_CHECKING:
    from pbnn._network import Network


class Core(Netlist):
    """A network's module, with the ports `clk, rst, en, load, init, x` and test vectors.

    Attributes:
        reset_state: The state at reset and power-up.
        reset_origin: Where that comes from: "given", "analysis" or "trajectory".
        period: The period of its orbit, or None if it is not known to be on one.
    """

    reset_state: str
    reset_origin: str
    period: int | None


class _Preparation(Job[None]):
    def _read(self) -> None:
        return None


class CoreJob(Task[Core]):
    """The task behind `Network.netlist`. It may have to analyse the network first."""

    def __init__(self, network: Network, **options: object) -> None:
        reset: Any = options.get("reset")
        if reset is not None and not isinstance(reset, str):
            options["reset"] = _state.text_of(_state.one(reset, network.n), network.n)
        self._origin = partial(network.netlist, progress=None, **options)
        self._handle = c.core_new(network._handle, _options.build(c.core_options_new, options))
        self._lock = threading.Lock()
        job = c.core_job(self._handle)
        self._analysis = _Preparation(self._handle, job) if job else None

    def advance(self) -> bool:
        return self._analysis is not None and self._analysis.advance()

    def cancel(self) -> None:
        if self._analysis:
            self._analysis.cancel()

    @property
    def progress(self) -> float:
        return self._analysis.progress if self._analysis else 1.0

    def result(self) -> Core:
        with self._lock:
            if self._analysis and self._analysis.stop_reason == "running":
                raise StateError("the core's analysis has not finished")
            core: Core = Core._adopt(c.core_netlist(self._handle), self._origin)
            core.reset_state = c.core_reset_state(self._handle).decode()
            core.reset_origin = c.core_reset_origin(self._handle).decode()
            core.period = c.core_period(self._handle) or None
        return core
