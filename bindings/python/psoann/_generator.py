"""Self-correcting generators of periodic signals."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import pbnn
from pbnn import _c as base
from pbnn import _convert as convert
from pbnn import _options, _state
from pbnn._ffi import Handle, borrow
from psoann import _c as c
from psoann._network import Network
from psoann._table import Names, listed


class Waveform:
    """Rows of signals, one for each tick, that repeat for ever. It never changes.

    Args:
        values: A row of 0/1 for each tick. A flat list is one signal.
        names: The names of the signals, by default y1, y2...
    """

    _handle: Handle

    def __init__(self, values: ArrayLike, names: Names = None) -> None:
        bits = convert.columns(values, "values")
        rows, signals = bits.shape
        self._handle = c.waveform_new(signals, rows, bits, convert.texts(names, signals, "signals"))

    @classmethod
    def _adopt(cls, handle: Handle) -> Waveform:
        waveform = cls.__new__(cls)
        waveform._handle = handle
        return waveform

    @classmethod
    def load(cls, path: convert.Path, **options: object) -> Waveform:
        """Read delimited text, such as CSV. See `psoann.options("waveform")`."""
        settings = _options.build(c.waveform_options_new, options)
        return cls._adopt(c.waveform_load(convert.path(path), settings))

    @classmethod
    def parse(cls, text: str | bytes, **options: object) -> Waveform:
        """Like `load`, from the text itself."""
        data, settings = convert.content(text), _options.build(c.waveform_options_new, options)
        return cls._adopt(c.waveform_parse(data, len(data), settings))

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The names of the signals."""
        count = c.waveform_signal_count(self._handle)
        return convert.names(c.waveform_signal_name, self._handle, count)

    @property
    def values(self) -> convert.Bits:
        """A copy of the rows."""
        return convert.copied(c.waveform_values(self._handle), np.uint8, len(self), len(self.names))

    def __len__(self) -> int:
        return int(c.waveform_row_count(self._handle))

    def __repr__(self) -> str:
        return f"<Waveform {listed(self.names)}: {len(self)} ticks>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Waveform, (self.values, self.names)


class Generator:
    """A proved design for one waveform. Make one with `psoann.generator`, `load` or `parse`.

    Attributes:
        network: The PBNN, of `n` cells, whose GBPO has the period `period`.
        readout: The threshold network from its cells to the signals of `waveform`.
        start: The state of the orbit that gives the first row.
        max_transient: The most updates that a state other than the endpoints takes to the GBPO.
        safe: The row held in reset and after a fault, for `dead_time` ticks.
        restart_ticks: The most ticks to the first row after an upset of one register bank.
        recovery_ticks: The most ticks until the outputs follow the waveform, from any state.
        search: How the search for it ended, or None if it was read from a file.
    """

    def __init__(self, handle: Handle, search: pbnn.Result | None = None) -> None:
        self._handle, self.search = handle, search
        self.waveform = Waveform._adopt(borrow(c.WAVEFORM, c.generator_waveform(handle), handle))
        self.network = pbnn.Network._adopt(borrow(base.NET, c.generator_net(handle), handle))
        self.readout = Network._adopt(borrow(c.NETWORK, c.generator_readout(handle), handle))
        self.n = self.network.n
        self.start = _state.text_of(_state.one(c.generator_start(handle), self.n), self.n)
        self.period: int = c.generator_period(handle)
        self.max_transient: int = c.generator_max_transient(handle)
        self.safe: str = c.generator_safe(handle).decode()
        self.dead_time: int = c.generator_dead_time(handle)
        self.restart_ticks: int = c.generator_restart_ticks(handle)
        self.recovery_ticks: int = c.generator_recovery_ticks(handle)

    @classmethod
    def load(cls, path: convert.Path) -> Generator:
        """Read a design file, and prove it again."""
        return cls(c.generator_load(convert.path(path)))

    @classmethod
    def parse(cls, text: str | bytes) -> Generator:
        """Like `load`, from the JSON itself."""
        data = convert.content(text)
        return cls(c.generator_parse(data, len(data)))

    @property
    def hidden(self) -> list[int]:
        """The neurons of each hidden layer of the readout."""
        return self.readout.hidden

    def save(self, path: convert.Path) -> None:
        """Write the design file, atomically."""
        c.generator_save(self._handle, convert.path(path))

    def to_json(self) -> str:
        """The text that `save` writes."""
        return str(c.generator_to_json(self._handle))

    def netlist(self) -> pbnn.Netlist:
        """The module, with the ports `clk`, `rst`, `en` and one for each signal."""
        netlist: pbnn.Netlist = pbnn.Netlist._adopt(c.generator_netlist(self._handle), self.netlist)
        return netlist

    def __repr__(self) -> str:
        return (
            f"<Generator {listed(self.waveform.names)}: {self.n} cells, period {self.period}, "
            f"hidden {self.hidden}, recovers within {self.recovery_ticks} ticks>"
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).parse, (self.to_json(),), {"search": self.search}


class GeneratorJob(pbnn.Job[Generator]):
    """The job behind `psoann.generator`. It has a result once `found` is true."""

    def __init__(self, waveform: Waveform | ArrayLike, **options: object) -> None:
        wave = waveform if isinstance(waveform, Waveform) else Waveform(waveform)
        settings = _options.build(c.generator_options_new, options)
        handle = c.generator_search_new(wave._handle, settings)
        super().__init__(handle, c.generator_search_job(handle))

    @property
    def found(self) -> bool:
        """Whether a GBPO has been found. The rest of the job shrinks the readout."""
        with self._lock:
            return bool(c.generator_search_found(self._handle))

    def _read(self) -> Generator:
        return Generator(c.generator_search_result(self._handle), pbnn.Result(*self._outcome()))


def generator(
    waveform: Waveform | ArrayLike, *, progress: pbnn.Progress = None, **options: object
) -> Generator:
    """Design a self-correcting generator of a waveform. See `psoann.options("generator")`."""
    return GeneratorJob(waveform, **options).run(progress)
