"""Comparing a network with a table."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from pbnn import _convert as convert
from pbnn._convert import Bits
from pbnn._ffi import Handle
from psoann import _c as c


@dataclass(frozen=True, eq=False)
class Check:
    """How a network differs from a table.

    Attributes:
        wrong_bits: The (row, output) pairs that are wrong; `mse` is their share of all pairs.
        inputs: The first `top` wrong rows, in the table's column order.
        expected: The table's outputs on those rows; `actual` is the network's.
    """

    exact: bool
    wrong_bits: int
    wrong_rows: int
    mse: float
    inputs: Bits = field(repr=False)
    expected: Bits = field(repr=False)
    actual: Bits = field(repr=False)


def read(check: Handle, table: Handle) -> Check:
    count = c.check_listed_count(check)
    inputs, outputs = c.table_input_count(table), c.table_output_count(table)
    return Check(
        bool(c.check_is_exact(check)),
        c.check_wrong_bits(check),
        c.check_wrong_rows(check),
        c.check_mse(check),
        convert.copied(c.check_inputs(check), np.uint8, count, inputs),
        convert.copied(c.check_expected(check), np.uint8, count, outputs),
        convert.copied(c.check_actual(check), np.uint8, count, outputs),
    )
