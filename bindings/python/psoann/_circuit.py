"""Circuits of trained parts."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable
from ctypes import c_void_p
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from numpy.typing import ArrayLike

import pbnn
from pbnn import _convert as convert
from pbnn import _options
from pbnn._ffi import Handle, borrow
from psoann import _c as c
from psoann._logic import Logic, LogicJob
from psoann._network import Network, evaluate
from psoann._table import ports

PART_STATES = ("untrained", "loaded", "trained")


class Part(NamedTuple):
    """One part of a circuit. `state` is "untrained", "loaded" or "trained"."""

    name: str
    uses: int
    state: str
    table_path: str | None
    network_path: str | None
    network: Network | None


class Circuit:
    """Parts wired by signal name, each a table to train or a trained network.

    A pickle refers to the circuit's files, and is refused on loading if its networks have changed.
    """

    def __init__(self, handle: Handle, origin: Callable[[], Circuit]) -> None:
        """Use `load` or `parse`."""
        self._handle, self._origin = handle, origin
        self._lock = threading.RLock()
        self._training: object = None
        self._trainings: list[dict[str, object]] = []
        self.name: str = c.circuit_name(handle).decode()
        self.inputs = convert.names(c.circuit_input_name, handle, c.circuit_input_count(handle))
        self.outputs = convert.names(c.circuit_output_name, handle, c.circuit_output_count(handle))

    @classmethod
    def load(cls, path: convert.Path) -> Circuit:
        """Read a circuit file, and the files that it names."""
        return cls(c.circuit_load(convert.path(path)), partial(cls.load, os.path.abspath(path)))

    @classmethod
    def parse(cls, text: str | bytes, folder: convert.Path | None = None) -> Circuit:
        """Like `load`, from the JSON itself. Relative paths start from `folder`."""
        data = convert.content(text)
        handle = c.circuit_parse(data, len(data), None if folder is None else convert.path(folder))
        return cls(handle, partial(cls.parse, data, os.path.abspath(folder or os.curdir)))

    def _part(self, index: int) -> Part:
        handle = self._handle
        table = c.circuit_part_table_path(handle, index)
        file = c.circuit_part_network_path(handle, index)
        address = c.circuit_part_network(handle, index)
        return Part(
            c.circuit_part_name(handle, index).decode(),
            c.circuit_part_uses(handle, index),
            PART_STATES[c.circuit_part_state(handle, index)],
            table and os.fsdecode(table),
            file and os.fsdecode(file),
            address and Network._adopt(borrow(c.NETWORK, address, handle)),
        )

    @property
    def parts(self) -> list[Part]:
        """The parts, in the order of the file."""
        with self._lock:
            return [self._part(index) for index in range(c.circuit_part_count(self._handle))]

    def train(self, *, progress: pbnn.Progress = None, **options: object) -> CircuitTraining:
        """Train the parts that have no network. See `psoann.options("circuit")`.

        An exact network is saved to its part's network file, if it names one.
        """
        return CircuitJob(self, **options).run(progress)

    def eval(self, x: ArrayLike) -> convert.Bits:
        """The outputs for one row of 0/1, or for an array whose last axis is the inputs."""
        with self._lock:
            weights = sum(
                part.uses * part.network.connections for part in self.parts if part.network
            )
            call = partial(c.circuit_eval, self._handle)
            return evaluate(x, len(self.inputs), len(self.outputs), weights, call)

    def netlist(self, *, progress: pbnn.Progress = None, **options: object) -> Logic:
        """The circuit as gates, checked against its networks. See `psoann.options("logic")`."""
        return LogicJob(self, **options).run(progress)

    def _logic(self, options: Handle | None) -> Any:
        with self._lock:
            return c.logic_from_circuit(self._handle, options)

    def _networks(self) -> list[str | None]:
        return [part.network.to_json() if part.network else None for part in self.parts]

    def __repr__(self) -> str:
        count = c.circuit_part_count(self._handle)
        return f"<Circuit {self.name!r} {ports(self.inputs, self.outputs)}: {count} parts>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _reload, (self._origin, self._trainings, self._networks())


def _reload(
    origin: Callable[[], Circuit], trainings: list[dict[str, Any]], networks: list[str | None]
) -> Circuit:
    circuit = origin()
    for options in trainings:
        circuit.train(**options)
    if circuit._networks() != networks:
        raise pbnn.StateError(f"the networks of {circuit.name} have changed since it was pickled")
    return circuit


@dataclass(frozen=True, eq=False, repr=False)
class CircuitTraining(pbnn.Result):
    """The parts of a circuit after training. `exact` says that all that it trained are."""

    exact: bool
    parts: list[Part]

    def __repr__(self) -> str:
        trained = sum(part.state == "trained" for part in self.parts)
        verdict = "exact" if self.exact else f"NOT all exact ({self.stop_reason})"
        return f"<CircuitTraining: {trained} of {len(self.parts)} parts trained, {verdict}>"


class CircuitJob(pbnn.Job[CircuitTraining]):
    """The job behind `Circuit.train`. A later one for the same circuit ends it."""

    def __init__(self, circuit: Circuit, **options: object) -> None:
        self._circuit, self._options = circuit, options
        self._handle, self._lock = circuit._handle, circuit._lock
        settings, job = _options.build(c.circuit_options_new, options), c_void_p()
        with self._lock:
            # C frees the last job here, so none may use it from now on.
            self._token = circuit._training = object()
            c.circuit_train(self._handle, settings, job)
            self._address = job.value

    @property
    def _job(self) -> Any:  # type: ignore[override]
        if self._circuit._training is not self._token:
            raise pbnn.StateError("a later training of the circuit has replaced this one")
        return self._address

    def advance(self) -> bool:
        with self._lock:
            if self.stop_reason != "running":
                return False
            running = super().advance()
            if not running:
                self._circuit._trainings.append(self._options)
            return running

    def cancel(self) -> None:
        with self._lock:
            super().cancel()

    def _read(self) -> CircuitTraining:
        outcome = self._outcome()
        return CircuitTraining(*outcome, outcome[0] == "target", self._circuit.parts)
