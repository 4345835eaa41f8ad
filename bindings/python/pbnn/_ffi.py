"""Calling C: finding a library, C's types, the lifetime of handles, and failures."""

from __future__ import annotations

import ctypes
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import numpy as np

from pbnn._errors import BY_STATUS, Error

ABI_VERSION = 1
BUNDLED = Path(__file__).resolve().parent / "lib"

Function = Callable[..., Any]


class Type(NamedTuple):
    """A C type, spelt without `const`, and how ctypes passes it and returns it."""

    spelling: str
    argument: Any
    result: Any = None
    # For an output that the call creates: the class of the object that receives it.
    maker: Any = None

    @property
    def made(self) -> Type:
        """The output through which a function hands over a new handle of this type."""
        if self.argument is ctypes.c_void_p:
            return Type(self.spelling + "*", ctypes.POINTER(self.argument))
        return Type(self.spelling + "*", ctypes.POINTER(self.argument), maker=self.argument)


class Handle(ctypes.c_void_p):
    """A C object, which is freed with this one unless it is borrowed.

    C writes a new pointer straight into the handle, so no exception can come between the two.
    """

    free: ClassVar[Function]
    lender: Handle | None = None

    def __del__(self) -> None:
        if self.lender is None:
            type(self).free(self)


class NewText(Handle):
    """Receives a text that C allocates."""


def borrow(kind: Type, address: int, lender: Handle) -> Handle:
    """A handle for an object that belongs to `lender`, which it keeps alive."""
    handle: Handle = kind.argument()
    handle.lender = lender
    handle.value = address
    return handle


def scalar(spelling: str, ctype: Any) -> tuple[Type, Type]:
    """A number's type, and that of a pointer to one, which takes an array, a number or None."""
    dtype = np.dtype(ctype)
    byref, first_byte = ctypes.byref, ctypes.c_char.from_buffer

    class Pointer:
        @staticmethod
        def from_param(value: Any) -> Any:
            if type(value) is ctype:
                return byref(value)
            if value is None:
                return None
            if value.dtype == dtype:
                try:
                    return byref(first_byte(value))
                except (TypeError, ValueError):
                    # The quick way takes neither a read-only array nor an empty one.
                    if value.flags.c_contiguous:
                        return ctypes.c_void_p(value.ctypes.data)
            raise TypeError(f"a contiguous array of {dtype} is needed")

    return Type(spelling, ctype, ctype), Type(spelling + "*", Pointer, ctypes.c_void_p)


I8, I8S = scalar("int8_t", ctypes.c_int8)
U8, U8S = scalar("uint8_t", ctypes.c_uint8)
I32, I32S = scalar("int32_t", ctypes.c_int32)
U32, U32S = scalar("uint32_t", ctypes.c_uint32)
U64, U64S = scalar("uint64_t", ctypes.c_uint64)
SIZE, SIZES = scalar("size_t", ctypes.c_size_t)
REAL, REALS = scalar("double", ctypes.c_double)
VOID = Type("void", None)
STATUS = Type("pbnn_status", ctypes.c_int32, ctypes.c_int32)
MEMORY = Type("void*", ctypes.c_void_p)
ERROR = Type("pbnn_error*", ctypes.c_void_p, ctypes.c_void_p)
TEXT = Type("char*", ctypes.c_char_p, ctypes.c_char_p)
TEXTS = Type("char**", ctypes.POINTER(ctypes.c_char_p))
NEW_TEXT = Type("char**", ctypes.POINTER(NewText), maker=NewText)

# Every function declared, by its C name: the result, then the arguments.
SIGNATURES: dict[str, tuple[Type, ...]] = {}


class Library:
    """A shared library: the copy inside the package if there is one, or else the system's."""

    def __init__(self, name: str) -> None:
        self.name = name
        file = f"lib{name}.so.{ABI_VERSION}"
        path = str(BUNDLED / file) if BUNDLED.is_dir() else file
        try:
            self._releasing = ctypes.CDLL(path)
            self._holding = ctypes.PyDLL(path)
        except OSError as error:
            raise ImportError(
                f"{error}; install lib{name}, or name its folder in LD_LIBRARY_PATH"
            ) from error

    def _find(self, name: str, slow: bool) -> Any:
        try:
            return (self._releasing if slow else self._holding)[f"{self.name}_{name}"]
        except AttributeError as error:
            raise ImportError(f"{error}; lib{self.name} is older than this package") from error

    def handle(self, name: str, *, lent: bool = False) -> Type:
        """The type of an opaque handle. One that is `lent` is only ever borrowed."""
        spelling = f"{self.name}_{name}*"
        if lent:
            return Type(spelling, ctypes.c_void_p, ctypes.c_void_p)
        free = self._find(f"{name}_free", slow=False)
        free.restype = None
        return Type(spelling, type(name, (Handle,), {"free": free}), ctypes.c_void_p)

    def declare(self, name: str, result: Type, *arguments: Type, slow: bool = False) -> Function:
        """Bind a function.

        One that returns a status loses its error argument, and raises instead. If it creates a
        handle or a text, it loses that argument too, and returns the thing made.

        Those functions and the `slow` ones release the GIL. Getters keep it, since winning it back
        from a busy thread takes milliseconds.
        """
        SIGNATURES[f"{self.name}_{name}"] = (result, *arguments)
        can_fail = result is STATUS and arguments[-1] is ERROR and not name.startswith("error_")
        function = self._find(name, slow or can_fail)
        function.restype = result.result
        function.argtypes = [argument.argument for argument in arguments]
        bound: Function = function
        if not can_fail:
            return bound
        for position, argument in enumerate(arguments):
            if argument.maker:
                return _making(bound, argument.maker, position)
        return _raising(bound)


_base = Library("pbnn")
error_new = _base.declare("error_new", ERROR)
error_free = _base.declare("error_free", VOID, ERROR)
error_status = _base.declare("error_status", STATUS, ERROR)
error_message = _base.declare("error_message", TEXT, ERROR)
error_set = _base.declare("error_set", STATUS, ERROR, I32, TEXT)
NewText.free = _base.declare("free", VOID, MEMORY)


class _Failure(Handle):
    free = error_free


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.failure = _Failure(error_new())


_thread = _PerThread()


def _exception(status: int) -> Error:
    message = error_message(_thread.failure).decode(errors="replace")
    return BY_STATUS.get(status, Error)(message)


def _raising(function: Function) -> Function:
    def call(*arguments: Any) -> None:
        if status := function(*arguments, _thread.failure):
            raise _exception(status)

    return call


def _making(function: Function, maker: type[Handle], position: int) -> Function:
    def call(*arguments: Any) -> Any:
        made = maker()
        if status := function(*arguments[:position], made, *arguments[position:], _thread.failure):
            raise _exception(status)
        return ctypes.string_at(made).decode() if maker is NewText else made

    return call
