"""The exceptions, and the status of the C libraries that each stands for."""

from __future__ import annotations


class Error(Exception):
    """Anything that libpbnn or libpsoann refuses. Its text is the library's message."""


class ArgumentError(Error, ValueError):
    """An argument or option makes no sense."""


class RangeError(ArgumentError):
    """A number lies outside its range."""


class OutOfMemoryError(Error, MemoryError):
    """An allocation failed."""


class LimitError(Error):
    """The request is past a stated limit of size, memory or steps."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class FormatError(Error, ValueError):
    """A text is malformed."""


class StateError(Error, RuntimeError):
    """There is no such result, or not yet."""


class ImpossibleError(Error, ValueError):
    """The goal is proved to be out of reach."""


class InternalError(Error, RuntimeError):
    """A result failed the library's own check."""


BY_STATUS: dict[int, type[Error]] = {
    1: ArgumentError,
    2: RangeError,
    3: OutOfMemoryError,
    4: LimitError,
    5: FileError,
    6: FormatError,
    7: StateError,
    8: ImpossibleError,
    9: InternalError,
}
