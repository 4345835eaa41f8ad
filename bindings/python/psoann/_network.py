"""Feed-forward threshold networks."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, NamedTuple, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

import pbnn
from pbnn import _convert as convert
from pbnn import _options
from pbnn._convert import Bits
from pbnn._errors import ArgumentError
from pbnn._ffi import Handle
from psoann import _c as c
from psoann import _check
from psoann._logic import Logic, LogicJob
from psoann._table import Names, Table, handle_of, ports

MARKS = (None, True, False)
# Weights times rows that C evaluates in the time of one unit of convert.slices().
PRODUCTS_PER_UNIT = 16


class Layer(NamedTuple):
    """A row of weights for each neuron, over the layer before, and a bias for each."""

    weights: NDArray[np.int32]
    biases: NDArray[np.int32]


def _checked(layers: Iterable[tuple[ArrayLike, ArrayLike]]) -> list[Layer]:
    found: list[Layer] = []
    for index, (weights, biases) in enumerate(layers):
        layer = Layer(
            convert.integers(weights, np.int32, f"layer {index}'s weights"),
            convert.vector(biases, np.int32, f"layer {index}'s biases"),
        )
        shape = layer.weights.shape
        before = len(found[-1].biases) if found else shape[-1] if shape else 1
        if shape != (needed := (len(layer.biases), before)):
            raise ArgumentError(f"layer {index} needs weights of shape {needed}, but has {shape}")
        found.append(layer)
    if not found:
        raise ArgumentError("a network has at least one layer")
    return found


def evaluate(
    x: ArrayLike, inputs: int, outputs: int, weights: int, call: Callable[[int, Bits, Bits], None]
) -> Bits:
    """Apply `call(rows, x, y)` to an array whose last axis is the inputs, a slice at a time."""
    given = convert.rows(x, inputs, "x")
    rows = given.reshape(-1, inputs)
    result = np.empty((len(rows), outputs), np.uint8)
    for first, count in convert.slices(len(rows), weights // PRODUCTS_PER_UNIT):
        try:
            call(count, rows[first:], result[first:])
        except ArgumentError:
            convert.check_bits(given, "x")  # C would count rows from the start of the slice.
            raise
    return result.reshape(*given.shape[:-1], outputs)


class Network:
    """Layers of neurons that output 1 when `w.x + b >= 0`, with integer weights. It never changes.

    Args:
        layers: (weights, biases) for each layer, the output layer last.
        inputs: The names of the inputs, by default x1, x2...
        outputs: The names of the outputs, by default y1, y2...
    """

    _handle: Handle

    def __init__(
        self,
        layers: Iterable[tuple[ArrayLike, ArrayLike]],
        *,
        inputs: Names = None,
        outputs: Names = None,
    ) -> None:
        found = _checked(layers)
        count = found[0].weights.shape[1]
        self._handle = c.network_new(
            count,
            len(found),
            np.array([len(layer.biases) for layer in found], np.uintp),
            np.concatenate([part.ravel() for layer in found for part in layer]),
            convert.texts(inputs, count, "inputs"),
            convert.texts(outputs, len(found[-1].biases), "outputs"),
        )

    @classmethod
    def _adopt(cls, handle: Handle) -> Network:
        network = cls.__new__(cls)
        network._handle = handle
        return network

    @classmethod
    def load(cls, path: convert.Path) -> Network:
        """Read a network file."""
        return cls._adopt(c.network_load(convert.path(path)))

    @classmethod
    def parse(cls, text: str | bytes) -> Network:
        """Like `load`, from the JSON itself."""
        data = convert.content(text)
        return cls._adopt(c.network_parse(data, len(data)))

    def save(self, path: convert.Path) -> None:
        """Write the network file, atomically."""
        c.network_save(self._handle, convert.path(path))

    def to_json(self) -> str:
        """The text that `save` writes."""
        return str(c.network_to_json(self._handle))

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        """The names of the inputs."""
        count = c.network_input_count(self._handle)
        return convert.names(c.network_input_name, self._handle, count)

    @cached_property
    def outputs(self) -> tuple[str, ...]:
        """The names of the outputs."""
        count = c.network_output_count(self._handle)
        return convert.names(c.network_output_name, self._handle, count)

    @cached_property
    def shape(self) -> tuple[int, ...]:
        """The number of inputs, and then the neurons of each layer."""
        layers = range(c.network_layer_count(self._handle))
        sizes = (c.network_layer_size(self._handle, layer) for layer in layers)
        return (c.network_input_count(self._handle), *sizes)

    @property
    def hidden(self) -> list[int]:
        """The neurons of each hidden layer."""
        return list(self.shape[1:-1])

    @property
    def hidden_count(self) -> int:
        """The neurons of all hidden layers together."""
        return int(c.network_hidden_count(self._handle))

    @property
    def layers(self) -> list[Layer]:
        """A copy of the weights and biases."""
        return [
            Layer(
                convert.copied(c.network_weights(self._handle, i), np.int32, size, self.shape[i]),
                convert.copied(c.network_biases(self._handle, i), np.int32, size),
            )
            for i, size in enumerate(self.shape[1:])
        ]

    @property
    def range(self) -> int:
        """The largest magnitude of a weight."""
        return int(c.network_range(self._handle))

    @property
    def bias_range(self) -> int:
        """The largest magnitude of a bias."""
        return int(c.network_bias_range(self._handle))

    @cached_property
    def connections(self) -> int:
        """The number of weights that are not 0."""
        return int(c.network_connection_count(self._handle))

    @property
    def exact(self) -> bool | None:
        """Whether it was right on every row of the table it was made for; None if unchecked."""
        return MARKS[int(c.network_mark(self._handle))]

    @overload
    def eval(self, x: str) -> str: ...  # type: ignore[overload-overlap]

    @overload
    def eval(self, x: ArrayLike, **options: object) -> Bits: ...

    def eval(self, x: ArrayLike, **options: object) -> Bits | str:
        """The outputs for one row of 0/1, or for an array whose last axis is the inputs.

        A row as text, such as "0110", gives text. See `psoann.options("eval")`.
        """
        settings = _options.build(c.eval_options_new, options)
        if isinstance(x, str):
            return str(c.network_eval_text(self._handle, convert.text(x)))

        def call(count: int, inputs: Bits, outputs: Bits) -> None:
            c.network_eval(self._handle, count, inputs, outputs, settings)

        return evaluate(x, self.shape[0], self.shape[-1], self.connections, call)

    def check(self, table: Table, **options: object) -> _check.Check:
        """Compare with every row of a table, matching columns by name."""
        settings = _options.build(c.eval_options_new, options)
        return _check.read(c.network_check(self._handle, handle_of(table), settings), table._handle)

    def certify(self, table: Table) -> Network:
        """A copy whose `exact` says whether a separate check finds it right on every row."""
        copy = c.network_copy(self._handle)
        c.network_certify(copy, handle_of(table))
        return self._adopt(copy)

    def netlist(self, *, progress: pbnn.Progress = None, **options: object) -> Logic:
        """The network as gates, checked against it. See `psoann.options("logic")`."""
        return LogicJob(self, **options).run(progress)

    def _logic(self, options: Handle | None) -> Any:
        return c.logic_new(self._handle, options)

    def feedback(self) -> pbnn.Network:
        """The Boolean network in which output i is the next value of input i."""
        return pbnn.Network._adopt(c.network_feedback(self._handle), self.feedback)

    def __repr__(self) -> str:
        mark = {None: "unchecked", True: "exact", False: "INEXACT"}[self.exact]
        shape = "-".join(map(str, self.shape))
        return f"<Network {ports(self.inputs, self.outputs)}: {shape}, range {self.range}, {mark}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).parse, (self.to_json(),)
