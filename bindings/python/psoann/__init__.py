"""Integer threshold networks, trained to equal a truth table and turned into gates.

>>> import psoann
>>> psoann.train(psoann.Table.from_function(lambda a, b: a ^ b)).exact
True

Keyword options go to libpsoann by name; `psoann.options(task)` lists them. Errors, jobs and
netlists are those of `pbnn`. `psoann.plot` draws.
"""

from importlib import import_module as _import_module
from types import ModuleType as _ModuleType
from typing import TYPE_CHECKING

from pbnn import Error, Interrupted, Option
from pbnn._options import describe as _describe
from psoann import _c
from psoann._check import Check
from psoann._circuit import Circuit, CircuitJob, CircuitTraining, Part
from psoann._generator import Generator, GeneratorJob, Waveform, generator
from psoann._logic import Logic, LogicJob
from psoann._network import Layer, Network
from psoann._swarm import Minimum, Swarm, SwarmJob, minimize
from psoann._table import DONT_CARE, Table
from psoann._train import TradeOff, Training, TrainingJob, train

__version__: str = _c.version().decode()

__all__ = [
    "DONT_CARE",
    "Check",
    "Circuit",
    "CircuitJob",
    "CircuitTraining",
    "Error",
    "Generator",
    "GeneratorJob",
    "Interrupted",
    "Layer",
    "Logic",
    "LogicJob",
    "Minimum",
    "Network",
    "Option",
    "Part",
    "Swarm",
    "SwarmJob",
    "Table",
    "TradeOff",
    "Training",
    "TrainingJob",
    "Waveform",
    "generator",
    "minimize",
    "options",
    "train",
]


def options(task: str) -> dict[str, Option]:
    """The keywords that a task accepts, such as "train" or "table", with their defaults."""
    return _describe(_c, task)


if not TYPE_CHECKING:

    def __getattr__(name: str) -> _ModuleType:
        # matplotlib is optional and slow to load.
        if name == "plot":
            return _import_module("psoann.plot")
        raise AttributeError(f"module 'psoann' has no attribute {name!r}")
