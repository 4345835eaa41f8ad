"""Gate graphs: building, cost and output."""

from __future__ import annotations

import threading
from collections.abc import Callable
from copy import deepcopy
from ctypes import c_uint64
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pbnn import _c as c
from pbnn import _convert as convert
from pbnn._convert import text
from pbnn._errors import ArgumentError
from pbnn._ffi import Function, Handle
from pbnn._simulator import Simulator

if TYPE_CHECKING:
    from pbnn._network import Network

LOW = 0
HIGH = 1
DONT_CARE = 2

Signals = NDArray[np.uint32]
# The name of a C function that changed a netlist, with its other arguments.
Step = tuple[str, tuple[Any, ...]]


class Cost(NamedTuple):
    """The size of a flattened design. Inverters are free, and `depth` counts gates."""

    gates: int
    registers: int
    depth: int


class _Recipe(NamedTuple):
    """A netlist at one moment. No file format holds all of one, so pickles rebuild it."""

    origin: Callable[[], Netlist]
    steps: tuple[Step, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (self.origin, self.steps)


def _rebuild(origin: Callable[[], Netlist], steps: tuple[Step, ...]) -> Netlist:
    netlist = origin()
    for name, arguments in steps:
        netlist._change(name, *arguments)
    return netlist


def _signal(value: int) -> int:
    return convert.unsigned(value, "the signal", 32)


def _signals(values: ArrayLike, count: int | None = None) -> Signals:
    signals = convert.vector(values, np.uint32, "signals").copy()
    if count is not None and len(signals) != count:
        raise ArgumentError(f"there are {len(signals)} signals, but {count} are needed")
    return signals


def _room(count: int) -> Signals:
    return np.empty(convert.unsigned(count, "the width"), np.uint32)


class Netlist:
    """One hardware module: gates, registers and submodules.

    A signal is an int, and a word is an array of signals, lowest bit first. `pbnn.LOW` and
    `pbnn.HIGH` are the constants. Gates fold constants and are shared. After a failure in C, the
    netlist repeats that error for good.
    """

    def __init__(self, name: str) -> None:
        self._start(c.netlist_new(text(name)), partial(Netlist, name))

    def _start(self, handle: Handle, origin: Callable[[], Netlist]) -> None:
        self._handle, self._origin = handle, origin
        self._steps: list[Step] = []
        self._registers: set[bytes] = set()
        self._lock = threading.RLock()

    @classmethod
    def _adopt(cls, handle: Handle, origin: Callable[[], Netlist]) -> Any:
        netlist = cls.__new__(cls)
        netlist._start(handle, origin)
        return netlist

    def _snapshot(self) -> Any:
        """Something that is unpickled as the netlist as it is now."""
        with self._lock:
            return _Recipe(self._origin, tuple(self._steps))

    def __reduce__(self) -> tuple[Any, ...]:
        return _Recipe.__reduce__(self._snapshot())

    def __copy__(self) -> Netlist:
        return deepcopy(self)

    def _ask(self, function: Function, *arguments: object) -> Any:
        with self._lock:
            return function(self._handle, *arguments)

    def _change(self, name: str, *arguments: Any) -> Any:
        with self._lock:
            if name == "gates":
                result = c.net_gates(arguments[0]._handle, self._handle, *arguments[1:])
            else:
                passed = (getattr(argument, "_handle", argument) for argument in arguments)
                result = getattr(c, f"netlist_{name}")(self._handle, *passed)
            if name == "register":
                self._registers.add(arguments[-1].tobytes())
            kept = (a._snapshot() if isinstance(a, Netlist) else a for a in arguments)
            self._steps.append((name, tuple(kept)))
            c.netlist_status(self._handle)
        return result

    def _gate(self, name: str, *signals: int) -> int:
        return int(self._change(name, *map(_signal, signals)))

    def _fill(self, name: str, *arguments: Any) -> Signals:
        """A change whose last argument receives signals."""
        self._change(name, *arguments)
        filled: Signals = arguments[-1].copy()
        return filled

    @property
    def name(self) -> str:
        """The module's name, which may be any text. It can be set."""
        return str(self._ask(c.netlist_name).decode())

    @name.setter
    def name(self, name: str) -> None:
        self._change("set_name", text(name))

    @property
    def comments(self) -> str:
        """The comment above the module."""
        return str(self._ask(c.netlist_comments).decode())

    def comment(self, paragraph: str) -> None:
        """Add a paragraph to the comment above the module."""
        self._change("comment", text(paragraph))

    def _names(self, count: Function, name: Function) -> tuple[str, ...]:
        with self._lock:
            return convert.names(name, self._handle, count(self._handle))

    @property
    def inputs(self) -> tuple[str, ...]:
        """For each input bit, the name of its port. The clock is not an input bit."""
        return self._names(c.netlist_input_count, c.netlist_input_name)

    @property
    def outputs(self) -> tuple[str, ...]:
        """For each output bit, the name of its port."""
        return self._names(c.netlist_output_count, c.netlist_output_name)

    def clock(self, name: str) -> None:
        """Add the clock port, before any register."""
        self._change("clock", text(name))

    def input(self, name: str) -> int:
        """Add a scalar input port."""
        return int(self._change("input", text(name)))

    def input_vector(self, name: str, width: int) -> Signals:
        """Add the input port `name[width-1:0]`."""
        return self._fill("input_vector", text(name), int(width), _room(width))

    def output(self, name: str, signal: int) -> None:
        """Add a scalar output port."""
        self._change("output", text(name), _signal(signal))

    def output_vector(self, name: str, signals: ArrayLike) -> None:
        """Add the output port `name[width-1:0]`."""
        word = _signals(signals)
        self._change("output_vector", text(name), len(word), word)

    def not_(self, a: int) -> int:
        return self._gate("not", a)

    def and_(self, a: int, b: int) -> int:
        return self._gate("and", a, b)

    def or_(self, a: int, b: int) -> int:
        return self._gate("or", a, b)

    def xor(self, a: int, b: int) -> int:
        return self._gate("xor", a, b)

    def mux(self, select: int, high: int, low: int) -> int:
        """`select ? high : low`."""
        return self._gate("mux", select, high, low)

    def majority(self, a: int, b: int, carry: int) -> int:
        """1 when at least two of the three are."""
        return self._gate("majority", a, b, carry)

    def lookup(self, table: int, left: int, middle: int, right: int) -> int:
        """Bit `4 * left + 2 * middle + right` of `table`, as in a Wolfram rule."""
        return self._gate("lookup", convert.unsigned(table, "table", 8), left, middle, right)

    def all(self, signals: ArrayLike) -> int:
        """The AND of any number of signals."""
        word = _signals(signals)
        return int(self._change("all", len(word), word))

    def any(self, signals: ArrayLike) -> int:
        """The OR of any number of signals."""
        word = _signals(signals)
        return int(self._change("any", len(word), word))

    def add(self, a: ArrayLike, b: ArrayLike, carry: int = LOW) -> Signals:
        """The sum of two unsigned words of one width, which is one bit wider."""
        word = _signals(a)
        width = len(word)
        return self._fill("add", width, word, _signals(b, width), _signal(carry), _room(width + 1))

    def wire(self, name: str, signal: int) -> int:
        """Ask for a gate to be written as a wire of this name."""
        return int(self._change("wire", text(name), _signal(signal)))

    def register(self, name: str, width: int, initial: ArrayLike | None = None) -> Signals:
        """Add a register. `initial` is its bits at power-up and reset, by default zeros."""
        bits = None if initial is None else self._row(initial, width, "initial")
        return self._fill("register", text(name), int(width), bits, _room(width))

    def drive(
        self, register: ArrayLike, next: ArrayLike, *, enable: int = HIGH, reset: int = LOW
    ) -> None:
        """On a rising edge, a register is reset if `reset`, or else takes `next` if `enable`."""
        word = _signals(register)
        # C reads as many signals as the register has, so it must get a whole one.
        with self._lock:
            if word.tobytes() not in self._registers:
                raise ArgumentError("drive needs all the signals of one register, in order")
            self._change("drive", word, _signals(next, len(word)), _signal(enable), _signal(reset))

    def _place(self, how: str, module: Netlist, inputs: ArrayLike, *name: bytes) -> Signals:
        first, second = sorted((self, module), key=id)
        with first._lock, second._lock:
            signals = _signals(inputs, c.netlist_input_count(module._handle))
            outputs = _room(c.netlist_output_count(module._handle))
            return self._fill(how, *name, module, signals, outputs)

    def instance(self, name: str, module: Netlist, inputs: ArrayLike) -> Signals:
        """Place a copy of `module` as a submodule, and return its output bits."""
        return self._place("instance", module, inputs, text(name))

    def inline(self, module: Netlist, inputs: ArrayLike) -> Signals:
        """Copy the gates of `module` into this netlist, and return its output bits."""
        return self._place("inline", module, inputs)

    def update(self, network: Network, state: ArrayLike) -> Signals:
        """Add the gates of one update of `network`, and return the next state."""
        return self._fill("gates", network, _signals(state, network.n), _room(network.n))

    @staticmethod
    def _row(values: ArrayLike, width: int, what: str) -> convert.Bits:
        row = convert.rows(values, width, what)
        if row.ndim != 1:
            raise ArgumentError(f"{what} must be one row, but its shape is {row.shape}")
        return row.copy()

    def expect(self, inputs: ArrayLike, outputs: ArrayLike) -> None:
        """Append test vectors, a row each. An output may be `pbnn.DONT_CARE`."""
        with self._lock:
            given = convert.rows(inputs, c.netlist_input_count(self._handle), "inputs")
            wanted = convert.rows(outputs, c.netlist_output_count(self._handle), "outputs")
            if given.shape[:-1] != wanted.shape[:-1]:
                raise ArgumentError(
                    f"inputs of {given.shape} do not match outputs of {wanted.shape}"
                )
            self._change("expect", int(np.prod(given.shape[:-1])), given.copy(), wanted.copy())

    def expect_power_up(self, outputs: ArrayLike) -> None:
        """Give the outputs expected before any edge. Call it before `expect`."""
        with self._lock:
            width = c.netlist_output_count(self._handle)
            self._change("expect_power_up", self._row(outputs, width, "outputs"))

    @property
    def vector_count(self) -> int:
        """The number of test vectors."""
        return int(self._ask(c.netlist_vector_count))

    def verify(self) -> None:
        """Simulate the test vectors, and raise InternalError at the first that fails."""
        self._ask(c.netlist_verify)

    def set_vcd(self, path: convert.Path | None) -> None:
        """Make the testbench dump its waveforms to this file, or not."""
        self._change("set_vcd", None if path is None else convert.path(path))

    def cost(self) -> Cost:
        gates, registers, depth = c_uint64(), c_uint64(), c_uint64()
        self._ask(c.netlist_cost, gates, registers, depth)
        return Cost(gates.value, registers.value, depth.value)

    def text(self, format: str = "verilog") -> str:
        """The design as "verilog", "blif" or "dot", or its self-checking "testbench"."""
        return str(self._ask(c.netlist_to_text, text(format)))

    def save(self, path: convert.Path, format: str | None = None) -> None:
        """Write `text` to a file, atomically. By default the extension gives the format."""
        self._ask(c.netlist_save, convert.optional_text(format), convert.path(path))

    def simulator(self) -> Simulator:
        """Compile the design as it is now."""
        return Simulator(self)

    def __repr__(self) -> str:
        inputs, outputs = self._ask(c.netlist_input_count), self._ask(c.netlist_output_count)
        return f"<{type(self).__name__} {self.name!r}: {inputs} input bits, {outputs} output bits>"
