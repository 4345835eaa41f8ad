"""Keyword arguments as C's named options. Their names, defaults and ranges live in C alone."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from types import ModuleType
from typing import NamedTuple

import numpy as np

from pbnn import _c as c
from pbnn import _convert as convert
from pbnn._errors import ArgumentError
from pbnn._ffi import Function, Handle

KINDS = ("int", "real", "bool", "choice", "text")
SUFFIX = "_options_new"


class Option(NamedTuple):
    """One keyword that a task accepts. An empty `default` means that `help` says what happens."""

    name: str
    kind: str
    default: str
    range: str
    help: str


def _spell(value: object, separator: bytes = b",") -> bytes:
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, (bool, np.bool_)):
        return b"true" if value else b"false"
    if isinstance(value, (str, bytes, os.PathLike)):
        return convert.path(value)
    if isinstance(value, Iterable):
        return separator.join(_spell(item) for item in value)
    return convert.text(str(value))


def _spell_for(options: Handle, name: bytes, value: object) -> bytes:
    """A list is joined as the option's form shows: "I/M", "BITS", or else with commas."""
    if type(value) is int:
        return b"%d" % value
    form = c.options_range(options, c.options_find(options, name))
    if form == b"BITS" and not isinstance(value, (str, bytes)):
        return _spell(convert.bytes_of(np.asarray(value), name.decode()), b"")
    return _spell(value, b"/" if form == b"I/M" else b",")


def build(new: Function, values: Mapping[str, object]) -> Handle | None:
    """C options that hold `values`, or None for the defaults. A value of None is left unset."""
    if not values:
        return None
    options: Handle = new()
    for key, value in values.items():
        name = convert.text(key)
        if value is not None:
            c.options_set(options, name, _spell_for(options, name, value))
        elif c.options_text(options, name) is None:
            c.options_set(options, name, b"")  # For C's message about an unknown name.
    return options


def values_of(options: Handle) -> dict[str, str]:
    """Every option's value, as text."""
    names = convert.names(c.options_name, options, c.options_count(options))
    return {name: os.fsdecode(c.options_text(options, name.encode())) for name in names}


def describe(functions: ModuleType, task: str) -> dict[str, Option]:
    """The options of a task, from the library whose `functions` these are."""
    tasks = [name.removesuffix(SUFFIX) for name in vars(functions) if name.endswith(SUFFIX)]
    if task not in tasks:
        raise ArgumentError(f"there is no task {task!r}; the tasks are {', '.join(tasks)}")
    options = getattr(functions, task + SUFFIX)()
    count = c.options_count(options)
    kinds = [KINDS[c.options_kind(options, index)] for index in range(count)]
    names, defaults, ranges, helps = (
        convert.names(getter, options, count)
        for getter in (c.options_name, c.options_default, c.options_range, c.options_help)
    )
    return {option.name: option for option in map(Option, names, kinds, defaults, ranges, helps)}


def options(task: str) -> dict[str, Option]:
    """The keywords that a task accepts, such as "analysis" or "search", with their defaults."""
    return describe(c, task)


def instruction_sets() -> list[str]:
    """The values of the `simd` option that this CPU can run, slowest first."""
    found: list[str] = []
    while name := c.simd_name(len(found)):
        found.append(name.decode())
    return found
