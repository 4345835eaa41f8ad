"""Threshold networks and circuits as gates."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import pbnn
from pbnn import _options
from psoann import _c as c

if TYPE_CHECKING:
    from psoann._circuit import Circuit
    from psoann._network import Network


class Logic(pbnn.Netlist):
    """A netlist that has been simulated against its model.

    Attributes:
        exhaustive: Whether the check covered every input, and so is a proof.
        checked_vectors: The number of inputs on which the whole netlist was checked.
        report: What was checked, in words.
    """

    exhaustive: bool
    checked_vectors: int
    report: str


class LogicJob(pbnn.Job[Logic]):
    """The job behind `Network.netlist` and `Circuit.netlist`. It has a result only at its end."""

    _logic: Logic | None = None

    def __init__(self, model: Network | Circuit, **options: object) -> None:
        self._origin = partial(model.netlist, progress=None, **options)
        handle = model._logic(_options.build(c.logic_options_new, options))
        super().__init__(handle, c.logic_job(handle))

    def _read(self) -> Logic:
        if self._logic is None:
            logic: Logic = Logic._adopt(c.logic_take_netlist(self._handle), self._origin)
            logic.exhaustive = bool(c.logic_is_exhaustive(self._handle))
            logic.checked_vectors = c.logic_vector_count(self._handle)
            logic.report = c.logic_report(self._handle).decode()
            self._logic = logic
        return self._logic
