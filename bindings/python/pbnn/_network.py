"""Networks and their dynamics."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pbnn import _c as c
from pbnn import _convert as convert
from pbnn import _perm, _state
from pbnn._analysis import Analysis, AnalysisJob
from pbnn._core import Core, CoreJob
from pbnn._errors import ArgumentError
from pbnn._ffi import Handle
from pbnn._job import Progress
from pbnn._netlist import Netlist
from pbnn._sample import Robustness, RobustnessJob, Sample, SampleJob
from pbnn._state import Cells, State, Words
from pbnn._trace import Trace, TraceJob

SHOWN_CELLS = 40
# One state's update costs about as much as this many cells' in a batch.
SINGLE_UPDATE_WORK = 32


class Network:
    """A PBNN, or any synchronous Boolean network. It never changes.

    Args:
        cn: A connection number, from 0 to 7.
        rule: In place of `cn`, a Wolfram rule, or one for each cell.
        perm: sigma(1) to sigma(N), counted from 1, as numbers or text.
        n: In place of `perm`, the number of cells of the identity.

    A state is text with cell 1 leftmost, an integer with cell 1 in its lowest bit, or an array of
    0/1 or -1/+1. Arrays that come back are 0/1, or -1/+1 with `signed=True`.
    """

    # How to make it again, where JSON would lose names or shared gates.
    _origin: Callable[[], Network] | None = None

    def __init__(
        self,
        *,
        cn: int | None = None,
        rule: ArrayLike | None = None,
        perm: _perm.Perm | None = None,
        n: int | None = None,
    ) -> None:
        if cn is None and rule is None:
            raise ArgumentError("give cn or rule, or read a network with Network.load")
        rules = _perm.rules(cn, rule)
        entries = None if perm is None else _perm.entries(perm)
        if entries is not None:
            if n is not None and n != len(entries):
                raise ArgumentError(f"n is {n}, but the permutation has {len(entries)} entries")
            n = len(entries)
        if n is None:
            raise ArgumentError("give perm, or n for the identity")
        self._n = convert.unsigned(n, "n")
        self._handle: Handle = c.net_new(self._n, rules, len(rules), entries)

    @classmethod
    def _adopt(cls, handle: Handle, origin: Callable[[], Network] | None = None) -> Network:
        network = cls.__new__(cls)
        network._handle, network._n, network._origin = handle, c.net_cells(handle), origin
        return network

    @classmethod
    def load(cls, path: convert.Path) -> Network:
        """Read a `.json` or `.bnet` file."""
        return cls._adopt(c.net_load(convert.path(path)))

    @classmethod
    def parse(cls, text: str | bytes) -> Network:
        """Read JSON or `.bnet` text."""
        data = convert.content(text)
        return cls._adopt(c.net_parse(data, len(data)), partial(cls.parse, data))

    @classmethod
    def from_netlist(cls, netlist: Netlist) -> Network:
        """Feed a netlist with no registers back on itself: output i is the next input i."""
        with netlist._lock:
            handle = c.net_from_netlist(netlist._handle)
            return cls._adopt(handle, partial(cls.from_netlist, netlist._snapshot()))

    def fix(self, nodes: Mapping[str, int] | None = None, /, **named: int) -> Network:
        """A network with some nodes held at 0 (knock-out) or 1 (over-expression)."""
        held = {**(nodes or {}), **named}
        names = convert.texts(held, len(held), "nodes")
        values = convert.vector(list(held.values()), np.uint32, "the fixed value")
        return self._adopt(
            c.net_fix(self._handle, len(held), names, values), partial(self.fix, held)
        )

    def text(self, format: str = "json") -> str:
        """The network as "json" or "bnet", or the graph of its states as "dot"."""
        return str(c.net_to_text(self._handle, convert.text(format)))

    def save(self, path: convert.Path, format: str | None = None) -> None:
        """Write `text` to a file, atomically. By default the extension gives the format."""
        c.net_save(self._handle, convert.optional_text(format), convert.path(path))

    @property
    def n(self) -> int:
        """The number of cells."""
        return self._n

    @property
    def free_cells(self) -> int:
        """The number of cells that are not fixed."""
        return int(c.net_free_cells(self._handle))

    @property
    def is_pbnn(self) -> bool:
        return bool(c.net_is_pbnn(self._handle))

    @property
    def rule(self) -> int | tuple[int, ...] | None:
        """The Wolfram rule, or that of each cell. None if this is not a PBNN."""
        count = c.net_rule_count(self._handle)
        rules: list[int] = convert.copied(c.net_rules(self._handle), np.uint32, count).tolist()
        return rules[0] if count == 1 else tuple(rules) or None

    @property
    def cn(self) -> int | None:
        """The connection number, if the rule has one."""
        rule = self.rule
        return _perm.rule_cn(rule) if isinstance(rule, int) else None

    @cached_property
    def perm(self) -> tuple[int, ...] | None:
        """sigma(1) to sigma(N). None if this is not a PBNN."""
        address = c.net_perm(self._handle)
        return tuple(convert.copied(address, np.uint32, self._n).tolist()) if address else None

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The name of each cell."""
        return convert.names(c.net_cell_name, self._handle, self._n, first=1)

    @property
    def fixed(self) -> dict[str, int]:
        """The nodes that are held, with their values."""
        values = (c.net_cell_fixed(self._handle, cell + 1) for cell in range(self._n))
        return {name: value for name, value in zip(self.names, values, strict=True) if value >= 0}

    def _step(self, words: Words, steps: int, result: Words) -> Words:
        count = words.size // words.shape[-1]
        work = max(count, SINGLE_UPDATE_WORK) * self._n
        for _, size in convert.slices(convert.unsigned(steps, "steps", 64), work):
            c.net_step(self._handle, count, words, size, result)
            words = result
        return result

    def step(self, states: State, steps: int = 1, *, signed: bool = False) -> Cells:
        """Update one state, or an array whose last axis is the cells, `steps` times."""
        words = _state.many(states, self._n)
        return _state.cells_of(self._step(words, steps, words), self._n, signed)

    def step_packed(self, words: ArrayLike, steps: int = 1) -> Words:
        """Like `step`, on states as `pbnn.pack` gives them, which saves converting them."""
        states = _state.checked_words(words, self._n)
        return self._step(states, steps, np.empty_like(states))

    def hidden(self, states: State, *, signed: bool = False) -> Cells:
        """The hidden layer of a PBNN, for one state or an array of them."""
        words = _state.many(states, self._n)
        c.net_hidden(self._handle, words.size // words.shape[-1], words, words)
        return _state.cells_of(words, self._n, signed)

    def simulate(self, state: State, steps: int, *, signed: bool = False) -> Cells:
        """The trajectory from `state`: `steps + 1` rows, of which it is the first."""
        start = _state.one(state, self._n)
        words = np.empty((convert.unsigned(steps, "steps") + 1, len(start)), np.uint64)
        for first, size in convert.slices(steps, SINGLE_UPDATE_WORK * self._n):
            c.net_trajectory(self._handle, words[first] if first else start, size, words[first:])
        return _state.cells_of(words, self._n, signed)

    def trace(self, state: State, *, progress: Progress = None, **options: object) -> Trace:
        """Follow one state until it repeats. Exact for any N. See `pbnn.options("trace")`."""
        return TraceJob(self, state, **options).run(progress)

    def orbit(self, state: State, *, signed: bool = False, **options: Any) -> Cells:
        """The whole orbit that `state` reaches, a row for each step from its least state."""
        trace = self.trace(state, **options)
        return self.simulate(trace.state, trace.period - 1, signed=signed)

    def analyze(self, *, progress: Progress = None, **options: object) -> Analysis:
        """Classify every state, exactly. See `pbnn.options("analysis")`."""
        return AnalysisJob(self, **options).run(progress)

    def sample(self, *, progress: Progress = None, **options: object) -> Sample:
        """Estimate the basins from random states, for any N. See `pbnn.options("sample")`."""
        return SampleJob(self, **options).run(progress)

    def robustness(
        self, state: State, *, progress: Progress = None, **options: object
    ) -> Robustness:
        """Flip bits on the orbit that `state` reaches. See `pbnn.options("robustness")`."""
        return RobustnessJob(self, state, **options).run(progress)

    def netlist(self, *, progress: Progress = None, **options: object) -> Core:
        """The network as a checked hardware module. See `pbnn.options("core")`."""
        return CoreJob(self, **options).run(progress)

    def __repr__(self) -> str:
        if not self.is_pbnn:
            held = f", fixed {self.fixed}" if self.free_cells < self._n else ""
            return f"<Network of {self._n} nodes{held}>"
        rule = f"rule={self.rule}" if self.cn is None else f"cn={self.cn}"
        if self._n <= SHOWN_CELLS:
            return f"Network({rule}, perm={self.perm})"
        uniform = isinstance(self.rule, int)
        return f"<Network of {self._n} cells, {rule if uniform else 'a rule for each'}>"

    def __copy__(self) -> Network:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return (self._origin, ()) if self._origin else (type(self).parse, (self.text(),))
