"""Truth tables."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pbnn import _convert as convert
from pbnn import _options
from pbnn._convert import Bits
from pbnn._errors import ArgumentError, LimitError
from pbnn._ffi import Handle
from psoann import _c as c

DONT_CARE = 2

Names = Sequence[str] | None


def _count(columns: int | Sequence[str]) -> tuple[int, Names]:
    if isinstance(columns, (int, np.integer)):
        return convert.unsigned(columns, "inputs"), None
    names = [columns] if isinstance(columns, str) else list(columns)
    return len(names), names


def _parameters(function: Callable[..., object]) -> list[str]:
    parameters = inspect.signature(function).parameters.values()
    if any(parameter.kind is parameter.VAR_POSITIONAL for parameter in parameters):
        raise ArgumentError("the function takes any number of arguments, so give inputs")
    return [parameter.name for parameter in parameters if parameter.default is parameter.empty]


def _tabulate(function: Callable[..., object], count: int) -> Any:
    """One call for each row. None is a don't-care, so a 2 can only be a mistake."""
    results = [function(*bits[::-1]) for bits in product((0, 1), repeat=count)]
    try:
        values = np.array(results)
    except ValueError:
        raise ArgumentError("the function must always return the same number of outputs") from None
    free = np.equal(values, np.array(None)) if values.dtype == object else np.False_
    what = "the function's result"
    bits = convert.check_bits(convert.bytes_of(np.where(free, False, values), what), what)
    return np.where(free, np.uint8(DONT_CARE), bits)


def _tabulate_at_once(function: Callable[..., object], count: int) -> Bits:
    numbers = np.arange(1 << count)
    result: Any = function(*(numbers >> bit & 1 for bit in range(count)))
    several = isinstance(result, (tuple, list))
    values = np.stack(np.broadcast_arrays(numbers, *(result if several else [result]))[1:], axis=1)
    return convert.check_bits(convert.bytes_of(values, "the result"), "the result")


class Table:
    """A truth table with named columns and don't-cares. It never changes.

    Args:
        x: The inputs, a row for each case: 0, 1, or `DONT_CARE` for both.
        y: The outputs on those rows: 0, 1 or `DONT_CARE`. A flat list is one output.
        inputs: The names of the inputs, by default x1, x2...
        outputs: The names of the outputs, by default y1, y2...
        options: `unlisted` says what holds on missing rows. See `psoann.options("table")`.
    """

    _handle: Handle

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        *,
        inputs: Names = None,
        outputs: Names = None,
        **options: object,
    ) -> None:
        given, wanted = convert.columns(x, "x"), convert.columns(y, "y")
        if len(given) != len(wanted):
            raise ArgumentError(f"x has {len(given)} rows, but y has {len(wanted)}")
        self._handle = c.table_new(
            given.shape[1],
            wanted.shape[1],
            len(given),
            given,
            wanted,
            convert.texts(inputs, given.shape[1], "inputs"),
            convert.texts(outputs, wanted.shape[1], "outputs"),
            _options.build(c.table_options_new, options),
        )

    @classmethod
    def _adopt(cls, handle: Handle) -> Table:
        table = cls.__new__(cls)
        table._handle = handle
        return table

    @classmethod
    def load(cls, path: convert.Path, **options: object) -> Table:
        """Read a PLA, delimited text or `.truth` file. See `psoann.options("table")`."""
        settings = _options.build(c.table_options_new, options)
        return cls._adopt(c.table_load(convert.path(path), settings))

    @classmethod
    def parse(cls, text: str | bytes, **options: object) -> Table:
        """Like `load`, from the text itself."""
        data, settings = convert.content(text), _options.build(c.table_options_new, options)
        return cls._adopt(c.table_parse(data, len(data), settings))

    @classmethod
    def from_outputs(cls, y: ArrayLike, *, inputs: Names = None, outputs: Names = None) -> Table:
        """A complete table from its 2^n rows of outputs. Input i of row r is bit i of r."""
        values = convert.columns(y, "y")
        rows, width = values.shape
        if rows.bit_count() != 1:
            raise ArgumentError(f"y has {rows} rows, but a complete table has a power of two")
        count = rows.bit_length() - 1
        names = convert.texts(inputs, count, "inputs"), convert.texts(outputs, width, "outputs")
        return cls._adopt(c.table_new_complete(count, width, values, *names))

    @classmethod
    def from_function(
        cls,
        function: Callable[..., object],
        inputs: int | Sequence[str] | None = None,
        outputs: Names = None,
        *,
        vectorized: bool = False,
    ) -> Table:
        """Tabulate a function that takes a 0 or 1 for each input.

        It returns one output or a tuple of them, where None is a don't-care. `inputs` is a count
        or names, by default the function's parameters. If `vectorized`, it is called once, with a
        whole column for each input.
        """
        count, names = _count(_parameters(function) if inputs is None else inputs)
        if count > (most := c.table_max_complete_inputs()):
            raise LimitError(f"there are {count} inputs, but a complete table has at most {most}")
        values = (_tabulate_at_once if vectorized else _tabulate)(function, count)
        return cls.from_outputs(values, inputs=names, outputs=outputs)

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        """The names of the inputs."""
        return convert.names(c.table_input_name, self._handle, c.table_input_count(self._handle))

    @cached_property
    def outputs(self) -> tuple[str, ...]:
        """The names of the outputs."""
        return convert.names(c.table_output_name, self._handle, c.table_output_count(self._handle))

    @property
    def complete(self) -> bool:
        """Whether it holds all 2^n rows. If not, the outputs are free on the others."""
        return bool(c.table_is_complete(self._handle))

    @property
    def on(self) -> int:
        """The number of (row, output) pairs that must be 1."""
        return int(c.table_on_count(self._handle))

    @property
    def off(self) -> int:
        """The number of (row, output) pairs that must be 0."""
        return int(c.table_off_count(self._handle))

    def __len__(self) -> int:
        return int(c.table_row_count(self._handle))

    def rows(self, first: int = 0, count: int | None = None) -> tuple[Bits, Bits]:
        """A copy of the inputs and outputs of `count` rows, by default all from `first` on."""
        first = convert.unsigned(first, "first")
        count = max(len(self) - first, 0) if count is None else convert.unsigned(count, "count")
        c.table_values(self._handle, first, count, None, None)
        x = np.empty((count, len(self.inputs)), np.uint8)
        y = np.empty((count, len(self.outputs)), np.uint8)
        c.table_values(self._handle, first, count, x, y)
        return x, y

    @property
    def x(self) -> Bits:
        """A copy of the inputs of every row."""
        values = np.empty((len(self), len(self.inputs)), np.uint8)
        c.table_values(self._handle, 0, len(self), values, None)
        return values

    @property
    def y(self) -> Bits:
        """A copy of the outputs of every row: 0, 1 or `DONT_CARE`."""
        values = np.empty((len(self), len(self.outputs)), np.uint8)
        c.table_values(self._handle, 0, len(self), None, values)
        return values

    def __repr__(self) -> str:
        return f"<Table {ports(self.inputs, self.outputs)}: {len(self):,} rows>"

    def __reduce__(self) -> tuple[Any, ...]:
        names: dict[str, Any] = {"inputs": self.inputs, "outputs": self.outputs}
        if self.complete:
            return partial(Table.from_outputs, **names), (self.y,)
        return partial(Table, unlisted="dont-care", **names), self.rows()


SHOWN_NAMES = 8


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - SHOWN_NAMES} more" if len(names) > SHOWN_NAMES else ""
    return " ".join(names[:SHOWN_NAMES]) + more


def ports(inputs: Sequence[str], outputs: Sequence[str]) -> str:
    return f"{listed(inputs)} -> {listed(outputs)}"


def handle_of(table: Table) -> Handle:
    if not isinstance(table, Table):
        raise TypeError(f"a Table is needed, not {type(table).__name__}; see Table.load")
    return table._handle
