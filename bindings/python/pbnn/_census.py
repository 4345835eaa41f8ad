"""Visiting every canonical identifier of one size."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pbnn import _c as c
from pbnn import _convert as convert
from pbnn import _options, _perm
from pbnn._convert import Counts
from pbnn._errors import StateError
from pbnn._job import Progress, Result, ShardedJob
from pbnn._records import Records
from pbnn._search import distribution

BATCH = 1 << 14


class Identifier(NamedTuple):
    """A canonical identifier with a proved GBPO."""

    perm: tuple[int, ...]
    period: int


@dataclass(eq=False, repr=False)
class Identifiers(Records[Identifier]):
    """Identifiers in ascending order. Each field is also here as an array."""

    perms: _perm.Entries
    periods: Counts

    def _record(self, index: int) -> Identifier:
        return Identifier(tuple(self.perms[index].tolist()), self.periods.item(index))


@dataclass(frozen=True, eq=False, repr=False)
class Census(Result):
    """The GBPOs among all classes of equivalent permutations.

    Attributes:
        complete: Whether every class was visited. It is False for one shard of several.
        periods: How many GBPOs have each period.
        longest: The least identifier that has the longest period.
        gbpos: With the `list` option, those that were not already taken from the stream.
    """

    n: int
    complete: bool
    classes: int
    gbpo_count: int
    periods: dict[int, int]
    longest: Identifier | None
    gbpos: Identifiers

    def __repr__(self) -> str:
        longest = f", longest period {self.longest.period}" if self.longest else ""
        return (
            f"<Census of {self.n} cells{'' if self.complete else ', INCOMPLETE'}: "
            f"{self.gbpo_count:,} GBPOs in {self.classes:,} classes{longest}>"
        )


class CensusJob(ShardedJob[Census]):
    """The job behind `pbnn.census`. Its result can be read between any two advances."""

    _lists = False
    # Batches that result() took from C, which later results and the stream must still have.
    _held: tuple[Identifiers, ...] = ()

    def __init__(
        self, n: int, *, cn: int | None = None, rule: ArrayLike | None = None, **options: object
    ) -> None:
        rules = _perm.rules(cn, rule)
        settings = _options.build(c.census_options_new, options)
        self._lists = bool(settings and c.options_int(settings, b"list"))
        handle = c.census_new(convert.unsigned(n, "n"), rules, len(rules), settings)
        super().__init__(handle, c.census_job(handle))

    def _gather(self) -> tuple[Identifiers, ...]:
        n = c.census_cells(self._handle)
        while self._lists:
            perms, periods = np.empty((BATCH, n), np.uint32), np.empty(BATCH, np.uint64)
            count = c.census_take(self._handle, BATCH, perms, periods)
            if not count:
                break
            self._held += (Identifiers(perms[:count].copy(), periods[:count].copy()),)
        return self._held

    def stream(self, progress: Progress = None) -> Iterator[Identifiers]:
        """Run the census, yielding GBPOs in batches as they come. It needs the `list` option."""
        if not self._lists:
            raise StateError("the stream of GBPOs needs the option list=True")
        try:
            for _ in self._slices(progress):
                with self._lock:
                    batches, self._held = self._gather(), ()
                yield from batches
        except KeyboardInterrupt as interrupt:
            raise self._interrupted() from interrupt

    def _listed(self, n: int) -> Identifiers:
        batches = self._gather()
        if not batches:
            return Identifiers(np.empty((0, n), np.uint32), np.empty(0, np.uint64))
        perms = np.concatenate([batch.perms for batch in batches])
        self._held = (Identifiers(perms, np.concatenate([batch.periods for batch in batches])),)
        return self._held[0]

    def _read(self) -> Census:
        handle, n = self._handle, c.census_cells(self._handle)
        count = c.census_period_count(handle)
        periods, counts = np.empty(count, np.uint64), np.empty(count, np.uint64)
        c.census_periods(handle, periods, counts)
        perm = np.empty(n, np.uint32)
        longest = c.census_longest(handle, perm)
        reason, evaluations, seconds, shard = self._outcome()
        return Census(
            reason,
            evaluations,
            seconds,
            shard,
            n,
            reason == "done" and shard is None,
            c.census_classes(handle),
            c.census_count(handle),
            distribution(periods, counts),
            Identifier(tuple(perm.tolist()), longest) if longest else None,
            self._listed(n),
        )

    def _status(self) -> str:
        with self._lock:
            return f"{c.census_count(self._handle):,} GBPOs"


def census(
    n: int,
    *,
    cn: int | None = None,
    rule: ArrayLike | None = None,
    progress: Progress = None,
    **options: object,
) -> Census:
    """Prove or refute a GBPO for every identifier of `n` cells. See `pbnn.options("census")`."""
    return CensusJob(n, cn=cn, rule=rule, **options).run(progress)
