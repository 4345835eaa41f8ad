"""Permutation binary neural networks, and any synchronous Boolean network, analysed exactly.

>>> import pbnn
>>> pbnn.Network(cn=1, perm=[1, 5, 2, 6, 3, 7, 4]).analyze().orbits[0].period
42

Keyword options go to libpbnn by name; `pbnn.options(task)` lists them. `pbnn.plot` draws.
"""

from importlib import import_module as _import_module
from types import ModuleType as _ModuleType
from typing import TYPE_CHECKING

from pbnn import _c
from pbnn._analysis import Analysis, AnalysisJob, Location, Orbit, Orbits
from pbnn._census import Census, CensusJob, Identifier, Identifiers, census
from pbnn._core import Core, CoreJob
from pbnn._errors import (
    ArgumentError,
    Error,
    FileError,
    FormatError,
    ImpossibleError,
    InternalError,
    LimitError,
    OutOfMemoryError,
    RangeError,
    StateError,
)
from pbnn._job import Interrupted, Job, Progress, Result, ShardedJob, Task
from pbnn._merge import merge
from pbnn._netlist import DONT_CARE, HIGH, LOW, Cost, Netlist
from pbnn._network import Network
from pbnn._options import Option, instruction_sets, options
from pbnn._perm import canonical, cn_rule, equivalent, rule_cn, shift
from pbnn._sample import Robustness, RobustnessJob, Sample, SampledOrbit, SampledOrbits, SampleJob
from pbnn._search import Gbpo, Gbpos, Search, SearchJob, search
from pbnn._simulator import Simulator
from pbnn._state import State, pack, state_text, unpack
from pbnn._trace import Trace, TraceJob

__version__: str = _c.version().decode()

MAX_CELLS: int = _c.max_cells()
MAX_ANALYSIS_CELLS: int = _c.analysis_max_cells()
MAX_CENSUS_CELLS: int = _c.census_max_cells()
MAX_SEARCH_CELLS: int = _c.search_max_cells()

__all__ = [
    "DONT_CARE",
    "HIGH",
    "LOW",
    "MAX_ANALYSIS_CELLS",
    "MAX_CELLS",
    "MAX_CENSUS_CELLS",
    "MAX_SEARCH_CELLS",
    "Analysis",
    "AnalysisJob",
    "ArgumentError",
    "Census",
    "CensusJob",
    "Core",
    "CoreJob",
    "Cost",
    "Error",
    "FileError",
    "FormatError",
    "Gbpo",
    "Gbpos",
    "Identifier",
    "Identifiers",
    "ImpossibleError",
    "InternalError",
    "Interrupted",
    "Job",
    "LimitError",
    "Location",
    "Netlist",
    "Network",
    "Option",
    "Orbit",
    "Orbits",
    "OutOfMemoryError",
    "Progress",
    "RangeError",
    "Result",
    "Robustness",
    "RobustnessJob",
    "Sample",
    "SampleJob",
    "SampledOrbit",
    "SampledOrbits",
    "Search",
    "SearchJob",
    "ShardedJob",
    "Simulator",
    "State",
    "StateError",
    "Task",
    "Trace",
    "TraceJob",
    "canonical",
    "census",
    "cn_rule",
    "equivalent",
    "instruction_sets",
    "merge",
    "options",
    "pack",
    "rule_cn",
    "search",
    "shift",
    "state_text",
    "unpack",
]


if not TYPE_CHECKING:

    def __getattr__(name: str) -> _ModuleType:
        # matplotlib is optional and slow to load.
        if name == "plot":
            return _import_module("pbnn.plot")
        raise AttributeError(f"module 'pbnn' has no attribute {name!r}")
