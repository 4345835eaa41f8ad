"""Searching permutations for GBPOs."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pbnn import _c as c
from pbnn import _convert as convert
from pbnn import _options, _perm
from pbnn._convert import Counts
from pbnn._ffi import borrow
from pbnn._job import Progress, Result, ShardedJob
from pbnn._network import Network
from pbnn._records import Records

EVERY_GENERATION = 2**64 - 1


class Gbpo(NamedTuple):
    """A network with a proved GBPO. `transient` is known only for the goal "transient"."""

    rule: int | tuple[int, ...]
    perm: tuple[int, ...]
    period: int
    generation: int
    transient: int | None

    def network(self) -> Network:
        return Network(rule=self.rule, perm=self.perm)


@dataclass(eq=False, repr=False)
class Gbpos(Records[Gbpo]):
    """GBPOs, best first. Each field is also here as an array; `rules` has that of cell 1."""

    perms: _perm.Entries
    rules: _perm.Entries
    periods: Counts
    generations: Counts
    transients: Counts
    _cell_rules: tuple[int, ...] | None

    def _record(self, index: int) -> Gbpo:
        return Gbpo(
            self._cell_rules or self.rules.item(index),
            tuple(self.perms[index].tolist()),
            self.periods.item(index),
            self.generations.item(index),
            self.transients.item(index) or None,
        )


def distribution(periods: Counts, counts: Counts) -> dict[int, int]:
    return dict(zip(periods.tolist(), counts.tolist(), strict=True))


@dataclass(frozen=True, eq=False, repr=False)
class Search(Result):
    """The distinct GBPOs that a search found, each proved over all states.

    Attributes:
        goal_met: Whether it found one, and as many as `stop_after` asks for.
        minimal: For the goal "smallest", whether every network with fewer cells was tried.
        periods: How many GBPOs have each period.
    """

    n: int
    algorithm: str
    goal_met: bool
    minimal: bool
    gbpo_count: int
    periods: dict[int, int]
    gbpos: Gbpos

    def periods_at(self, generation: int) -> dict[int, int]:
        """`periods` as it stood after a generation."""
        found = self.gbpos.periods[self.gbpos.generations <= generation]
        periods, counts = np.unique(found, return_counts=True)
        return distribution(periods, counts.astype(np.uint64))

    def __repr__(self) -> str:
        return (
            f"<Search of {self.n} cells: {self.gbpo_count:,} GBPOs in {self.evaluations:,} "
            f"evaluations ({self.stop_reason})\n{self.gbpos!r}>"
        )


class SearchJob(ShardedJob[Search]):
    """The job behind `pbnn.search`. Its result can be read between any two advances."""

    def __init__(
        self, n: int, *, cn: int | None = None, rule: ArrayLike | None = None, **options: object
    ) -> None:
        rules = _perm.rules(cn, rule)
        settings = _options.build(c.search_options_new, options)
        handle = c.search_new(convert.unsigned(n, "n"), rules, len(rules), settings)
        super().__init__(handle, c.search_job(handle))

    @property
    def gbpo_count(self) -> int:
        """The distinct GBPOs found so far."""
        with self._lock:
            return int(c.search_count(self._handle))

    @property
    def longest(self) -> int | None:
        """The longest period found so far."""
        with self._lock:
            return int(c.search_longest(self._handle)) or None

    @property
    def options(self) -> dict[str, str]:
        """The options that the search runs with."""
        return _options.values_of(borrow(c.OPTIONS, c.search_options(self._handle), self._handle))

    def periods(self, generation: int = EVERY_GENERATION) -> dict[int, int]:
        """How many GBPOs have each period: so far, or after an earlier generation."""
        last = convert.unsigned(generation, "generation", 64)
        with self._lock:
            count = c.search_period_count(self._handle)
            periods, counts = np.empty(count, np.uint64), np.empty(count, np.uint64)
            c.search_periods(self._handle, last, periods, counts)
        return {period: found for period, found in distribution(periods, counts).items() if found}

    def network(self, index: int = 0) -> Network:
        """The network of one GBPO, by default the best so far."""
        with self._lock:
            return Network._adopt(c.search_net(self._handle, convert.unsigned(index, "index")))

    def _gbpos(self, n: int) -> Gbpos:
        handle, count = self._handle, c.search_count(self._handle)
        perms, rules = np.empty((count, n), np.uint32), np.empty(count, np.uint32)
        periods, generations, transients = np.empty((3, count), np.uint64)
        c.search_gbpos(handle, count, perms, rules, periods, generations, transients)
        cell_rules = None
        if (rule_count := c.search_rules(handle, None)) > 1:
            each = np.empty(rule_count, np.uint32)
            c.search_rules(handle, each)
            cell_rules = tuple(each.tolist())
        return Gbpos(perms, rules, periods, generations, transients, cell_rules)

    def _read(self) -> Search:
        handle, n = self._handle, c.search_cells(self._handle)
        settings = borrow(c.OPTIONS, c.search_options(handle), handle)
        return Search(
            *self._outcome(),
            n,
            c.options_text(settings, b"algorithm").decode(),
            bool(c.search_goal_met(handle)),
            bool(c.search_is_minimal(handle)),
            c.search_count(handle),
            self.periods(),
            self._gbpos(n),
        )

    def _status(self) -> str:
        return f"{self.gbpo_count:,} GBPOs, longest period {self.longest}"


def search(
    n: int,
    *,
    cn: int | None = None,
    rule: ArrayLike | None = None,
    progress: Progress = None,
    **options: object,
) -> Search:
    """Search networks of `n` cells for GBPOs. See `pbnn.options("search")`.

    With neither `cn` nor `rule`, it tries all the CNs. For the goal "smallest", `n` is the most.
    """
    return SearchJob(n, cn=cn, rule=rule, **options).run(progress)
