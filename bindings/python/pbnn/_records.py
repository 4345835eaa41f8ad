"""Long lists of results, kept as arrays."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, TypeVar, overload

from numpy.typing import NDArray

T = TypeVar("T")

SHOWN = 5


class Records(Sequence[T]):
    """A sequence whose columns are NumPy arrays. A record is made only when it is asked for."""

    periods: NDArray[Any]

    @abstractmethod
    def _record(self, index: int) -> T: ...

    def __len__(self) -> int:
        return len(self.periods)

    @overload
    def __getitem__(self, index: int) -> T: ...

    @overload
    def __getitem__(self, index: slice) -> list[T]: ...

    def __getitem__(self, index: int | slice) -> T | list[T]:
        if isinstance(index, slice):
            return [self._record(position) for position in range(len(self))[index]]
        if not -len(self) <= index < len(self):
            raise IndexError(f"index {index} is out of range: there are {len(self)}")
        return self._record(index)

    def __repr__(self) -> str:
        lines = [repr(record) for record in self[:SHOWN]]
        if len(self) > SHOWN:
            lines.append(f"... {len(self) - SHOWN:,} more")
        return "[" + ",\n ".join(lines) + "]"
