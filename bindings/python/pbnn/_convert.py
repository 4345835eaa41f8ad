"""Python's values as C's, and back. ctypes and NumPy would wrap or round; nothing here does."""

from __future__ import annotations

import ctypes
import operator
import os
import time
from collections.abc import Iterable, Iterator
from typing import Any, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pbnn._errors import ArgumentError, RangeError
from pbnn._ffi import Function, Handle

Path = str | bytes | os.PathLike[str] | os.PathLike[bytes]
Bits = NDArray[np.uint8]
Counts = NDArray[np.uint64]
Number = TypeVar("Number", bound=np.generic)

SIZE_BITS = 8 * ctypes.sizeof(ctypes.c_size_t)
SLICE_SECONDS = 0.05
FIRST_SLICE_WORK = 1 << 25
SLICE_GROWTH = 16


def unsigned(value: SupportsIndex, what: str, bits: int = SIZE_BITS) -> int:
    """An integer that fits in an unsigned C type."""
    number = operator.index(value)
    if number >> bits:
        problem = "it cannot be negative" if number < 0 else f"it must be below 2^{bits}"
        raise RangeError(f"{what} is {number}, but {problem}")
    return number


def _terminable(data: bytes) -> bytes:
    if 0 in data:
        raise ArgumentError(f"{data[:80]!r} holds a zero byte")
    return data


def text(value: str) -> bytes:
    """A C string."""
    if not isinstance(value, str):
        raise TypeError(f"a str is needed, not {type(value).__name__}")
    return _terminable(value.encode())


def optional_text(value: str | None) -> bytes | None:
    return None if value is None else text(value)


def path(value: Path) -> bytes:
    return _terminable(os.fsencode(value))


def content(value: str | bytes) -> bytes:
    """What a file would hold."""
    return value.encode() if isinstance(value, str) else bytes(memoryview(value))


def texts(values: Iterable[str] | None, count: int, what: str) -> Any:
    """An array of exactly `count` C strings, or NULL."""
    if values is None:
        return None
    encoded = [text(value) for value in ([values] if isinstance(values, str) else values)]
    if len(encoded) != count:
        raise ArgumentError(f"there are {len(encoded)} names for {count} {what}")
    return (ctypes.c_char_p * count)(*encoded)


def names(getter: Function, handle: Handle, count: int, first: int = 0) -> tuple[str, ...]:
    """The texts that a getter gives for each index."""
    return tuple(getter(handle, first + index).decode() for index in range(count))


def _numeric(values: ArrayLike, what: str) -> NDArray[Any]:
    if hasattr(values, "mask") and np.ma.is_masked(values):
        raise ArgumentError(f"{what} has masked entries")
    array = np.asarray(values)
    if array.dtype.kind not in "biufO":
        raise ArgumentError(f"{what} must hold whole numbers, not {array.dtype}")
    return array


def _refuse(array: NDArray[Any], wrong: NDArray[np.bool_], what: str, wanted: str) -> RangeError:
    place = [int(index) for index in np.unravel_index(np.argmax(wrong), wrong.shape)]
    return RangeError(f"{what}{place or ''} is {array[tuple(place)]!s}, but {wanted}")


def integers(
    values: ArrayLike, dtype: type[Number], what: str, wanted: str = ""
) -> NDArray[Number]:
    """A contiguous array of `dtype` with the very same values, copied only if need be."""
    array = _numeric(values, what)
    if array.dtype == dtype and array.flags.c_contiguous and array.flags.aligned:
        return array
    if array.dtype.kind in "fO":
        try:
            with np.errstate(invalid="ignore"):
                converted = array.astype(dtype, order="C")
        except (TypeError, ValueError, OverflowError) as error:
            raise RangeError(f"{what} must hold whole numbers in range: {error}") from None
    else:
        converted = array.astype(dtype, order="C")
    wrong = converted != array
    if np.count_nonzero(wrong):
        limits = np.iinfo(converted.dtype.name)
        wanted = wanted or f"it must be a whole number from {limits.min} to {limits.max}"
        raise _refuse(array, np.asarray(wrong), what, wanted)
    return converted


def vector(values: ArrayLike, dtype: type[Number], what: str) -> NDArray[Number]:
    """Like integers(), for a list. One number counts as a list of one."""
    array = integers(values, dtype, what)
    if array.ndim > 1:
        raise ArgumentError(f"{what} must be a flat list, but its shape is {array.shape}")
    return array if array.ndim else array.reshape(1)


def check_width(array: NDArray[Any], width: int, what: str) -> None:
    if array.ndim == 0 or array.shape[-1] != width:
        raise ArgumentError(
            f"{what} must have rows of {width} values, but the shape is {array.shape}"
        )


def bytes_of(values: ArrayLike, what: str) -> Bits:
    """An array of bits, whose values are left for C to check."""
    if isinstance(values, np.ndarray) and values.dtype == np.bool_:
        values = values.view(np.uint8)
    return integers(values, np.uint8, what, "it must be 0 or 1")


def rows(values: ArrayLike, width: int, what: str) -> Bits:
    """Like bytes_of(), for rows of `width` bits under any leading axes."""
    array = bytes_of(values, what)
    check_width(array, width, what)
    return array


def check_bits(array: Bits, what: str) -> Bits:
    """Refuse all but 0 and 1, for bits that C never sees as bytes."""
    if array.max(initial=0) > 1:
        raise _refuse(array, array > 1, what, "it must be 0 or 1")
    return array


def columns(values: ArrayLike, what: str) -> Bits:
    """Like bytes_of(), for a matrix. A flat list is one column."""
    array = bytes_of(values, what)
    if array.ndim not in (1, 2):
        raise ArgumentError(f"{what} must be rows of values, but the shape is {array.shape}")
    return array if array.ndim == 2 else array[:, np.newaxis]


def copied(address: int | None, dtype: type[Number], *shape: int) -> NDArray[Number]:
    """A copy of an array that belongs to C."""
    array = np.empty(shape, dtype)
    if address and array.size:
        ctypes.memmove(array.ctypes.data, address, array.nbytes)
    return array


def slices(total: int, unit_work: int) -> Iterator[tuple[int, int]]:
    """Split `total` units into (first, count), so that Ctrl-C gets a turn between calls to C.

    `unit_work` sizes the first slice, and the clock sizes the rest. There is always one slice.
    """
    first, size = 0, FIRST_SLICE_WORK // (unit_work or 1) or 1
    while total - first > size:
        start = time.perf_counter()
        yield first, size
        share = (time.perf_counter() - start) / SLICE_SECONDS
        first += size
        size = int(size / max(share, 1 / SLICE_GROWTH)) or 1
    yield first, total - first
