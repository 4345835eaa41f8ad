"""Bit-parallel simulation of a netlist."""

from __future__ import annotations

import math
import threading
from copy import deepcopy
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from pbnn import _c as c
from pbnn import _convert as convert
from pbnn._convert import Bits
from pbnn._errors import ArgumentError
from pbnn._state import Words

if TYPE_CHECKING:
    from pbnn._netlist import Netlist


def _sliced(values: ArrayLike, width: int, what: str) -> tuple[Words, tuple[int, ...]]:
    """Rows of bits as a row of words for each column, and the shape of the runs."""
    rows = convert.check_bits(convert.rows(values, width, what), what)
    shape = rows.shape[:-1]
    runs = math.prod(shape)
    words = np.zeros((width, c.state_words(runs)), np.uint64)
    if runs:
        c.state_pack(runs, width, rows.reshape(runs, width).T.astype(np.int8, order="C"), words)
    return words, shape


def _rows(words: Words, shape: tuple[int, ...]) -> Bits:
    columns = np.empty((len(words), math.prod(shape)), np.int8)
    c.state_unpack(columns.shape[1], len(words), words, 0, columns)
    return columns.view(np.uint8).T.reshape(*shape, len(words))


class Simulator:
    """A compiled netlist. Each row of an array is an independent run.

    Attributes:
        input_count: The bits in a row of inputs.
        output_count: The bits in a row of outputs.
        state_count: The bits in a state: the top module's registers, then its submodules'.
    """

    def __init__(self, netlist: Netlist) -> None:
        with netlist._lock:
            self._handle = c.simulator_new(netlist._handle)
            self.input_count: int = c.netlist_input_count(netlist._handle)
            self.output_count: int = c.netlist_output_count(netlist._handle)
            self._netlist = netlist._snapshot()
        self.state_count: int = c.simulator_state_count(self._handle)
        self._lock = threading.Lock()

    def power_up(self, *shape: int) -> Bits:
        """The registers' initial values: one state, or an array of `shape` of them."""
        words = np.empty((self.state_count, 1), np.uint64)
        c.simulator_power_up(self._handle, 1, words)
        return np.tile((words[:, 0] & np.uint64(1)).astype(np.uint8), (*shape, 1))

    def _state(self, state: ArrayLike, shape: tuple[int, ...]) -> Words:
        words, found = _sliced(state, self.state_count, "state")
        if found != shape:
            raise ArgumentError(f"the inputs have {shape} runs, but the state has {found}")
        return words

    def eval(self, inputs: ArrayLike, state: ArrayLike | None = None) -> Bits:
        """The outputs for these inputs, in `state` or else at power-up."""
        words, shape = _sliced(inputs, self.input_count, "inputs")
        registers = None if state is None else self._state(state, shape)
        outputs = np.empty((self.output_count, words.shape[1]), np.uint64)
        with self._lock:
            c.simulator_eval(self._handle, words.shape[1], words, registers, outputs)
        return _rows(outputs, shape)

    def tick(self, inputs: ArrayLike, state: ArrayLike) -> Bits:
        """The state after one rising edge with these inputs."""
        words, shape = _sliced(inputs, self.input_count, "inputs")
        registers = self._state(state, shape)
        with self._lock:
            c.simulator_tick(self._handle, words.shape[1], words, registers)
        return _rows(registers, shape)

    def __repr__(self) -> str:
        return (
            f"<Simulator: {self.input_count} input bits, {self.state_count} state bits, "
            f"{self.output_count} output bits>"
        )

    def __copy__(self) -> Simulator:
        return deepcopy(self)

    def __reduce__(self) -> tuple[type[Simulator], tuple[Netlist]]:
        return Simulator, (self._netlist,)
