"""States as arrays, text and integers, and as the 64-bit words that C takes."""

from __future__ import annotations

import ctypes

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pbnn import _c as c
from pbnn import _convert as convert
from pbnn._errors import ArgumentError

# Text with cell 1 leftmost, an integer with cell 1 lowest, or a 0/1 or -1/+1 for each cell.
State = str | int | ArrayLike
Cells = NDArray[np.int8]
Words = NDArray[np.uint64]


def _cells(states: ArrayLike) -> Cells:
    if isinstance(states, np.ndarray) and states.dtype == np.bool_:
        states = states.view(np.int8)
    return convert.integers(states, np.int8, "state", "cells are 0/1 or -1/+1")


def _pack(values: Cells, n: int) -> Words:
    convert.check_width(values, n, "states")
    words = np.empty((*values.shape[:-1], c.state_words(n)), np.uint64)
    c.state_pack(n, values.size // (n or 1), values, words)
    return words


def pack(states: ArrayLike) -> Words:
    """Pack rows of 0/1 or -1/+1 into 64-bit words. Cell i becomes bit i - 1."""
    values = _cells(states)
    return _pack(values, values.shape[-1] if values.ndim else 1)


def checked_words(words: ArrayLike, n: int) -> Words:
    array = convert.integers(words, np.uint64, "words")
    convert.check_width(array, c.state_words(convert.unsigned(n, "n")), "packed states")
    return array


def cells_of(words: Words, n: int, signed: bool) -> Cells:
    values = np.empty((*words.shape[:-1], n), np.int8)
    c.state_unpack(n, values.size // (n or 1), words, -1 if signed else 0, values)
    return values


def unpack(words: ArrayLike, n: int, *, signed: bool = False) -> Cells:
    """The inverse of `pack`, for states of `n` cells: rows of 0/1, or of -1/+1 if `signed`."""
    return cells_of(checked_words(words, n), n, signed)


def text_of(words: Words, n: int) -> str:
    text = ctypes.create_string_buffer(n + 1)
    c.state_format(n, 1, words, text)
    return text.value.decode()


def state_text(state: ArrayLike) -> str:
    """One state as text: cell 1 leftmost, `1` for +1 and `0` for -1."""
    values = _cells(state)
    return text_of(one(values, values.size), values.size)


def many(states: State, n: int) -> Words:
    """One state, or an array of them, packed."""
    if isinstance(states, str):
        words = np.empty(c.state_words(n), np.uint64)
        c.state_parse(n, convert.text(states), words)
        return words
    if isinstance(states, (int, np.integer)):
        data = convert.unsigned(states, "the state", n).to_bytes(8 * c.state_words(n), "little")
        return np.frombuffer(data, "<u8").astype(np.uint64)
    return _pack(_cells(states), n)


def one(state: State, n: int) -> Words:
    """Exactly one state, packed."""
    words = many(state, n)
    if words.ndim != 1:
        raise ArgumentError(f"one state is needed, but the shape is {(*words.shape[:-1], n)}")
    return words
