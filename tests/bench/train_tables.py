"""The tables of bench_train.py. A function maps row numbers to outputs, output k in bit k."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np


class Case(NamedTuple):
    name: str
    inputs: int
    outputs: int
    function: Callable
    hidden: str
    range: int


def bits(rows, count):
    return (rows[:, None] >> np.arange(count)) & 1


def ones(rows):
    return bits(rows, 16).sum(axis=1)


def parity(rows):
    return ones(rows) & 1


def random_network(sizes, bound):
    """A seeded network whose thresholds pass through the middle of their inputs' cube."""

    def function(rows):
        generator, values = np.random.default_rng(2), bits(rows, sizes[0])
        for neurons in sizes[1:]:
            weights = generator.integers(-bound, bound + 1, (values.shape[1], neurons))
            values = (2 * values @ weights >= weights.sum(axis=0)).astype(int)
        return values @ (1 << np.arange(sizes[-1]))

    return function


def write(folder, inputs, outputs, function):
    path = folder / f"table{len(list(folder.iterdir()))}.truth"
    columns = bits(function(np.arange(1 << inputs)), outputs)[::-1].T
    path.write_text("".join("".join(map(str, column)) + "\n" for column in columns))
    return path


def read(path):
    """The rows and the first output of a .truth file, or of a PLA file that lists every row."""
    lines = path.read_text().splitlines()
    if path.suffix == ".truth":
        targets = np.array(list(lines[0][::-1]), dtype=int)
        return bits(np.arange(len(targets)), len(targets).bit_length() - 1), targets
    rows = [line.split() for line in lines if line[:1] in ("0", "1")]
    return np.array([list(r[0]) for r in rows], dtype=int), np.array([int(r[1][0]) for r in rows])


WIDE = [
    Case("Gray code to binary", 7, 7, lambda x: np.argsort(x ^ x >> 1), "24", 15),
    Case("Square root", 10, 5, lambda x: np.sqrt(x).astype(int), "24", 255),
    Case("Sorter", 16, 16, lambda x: (1 << ones(x)) - 1, "0", 3),
    Case("Remainder by 3", 10, 2, lambda x: x % 3, "12", 15),
    Case("Larger of two 5-bit numbers", 10, 5, lambda x: np.maximum(x & 31, x >> 5), "16", 63),
    Case("Subtracter of 6 bits", 12, 7, lambda x: ((x & 63) - (x >> 6)) & 127, "16", 127),
    Case(
        "Window comparator",
        15,
        1,
        lambda x: ((x >> 5 & 31) - (x & 31) >= 0) & (x >> 10 >= (x >> 5 & 31)),
        "3",
        63,
    ),
    Case("Count of ones", 16, 5, ones, "20", 15),
    Case("Random 14-5-3 network", 14, 3, random_network([14, 5, 3], 15), "5", 31),
    Case("Random 16-8-4 network", 16, 4, random_network([16, 8, 4], 15), "8", 31),
    Case("Random 12-4-3-2 network", 12, 2, random_network([12, 4, 3, 2], 7), "6,6", 15),
]
