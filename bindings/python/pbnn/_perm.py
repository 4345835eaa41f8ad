"""Permutations, their identifiers, and rules."""

from __future__ import annotations

import ctypes

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pbnn import _c as c
from pbnn import _convert as convert
from pbnn._errors import ArgumentError

# sigma(1) to sigma(N), as numbers or as text such as "P(1 5 2 6 3 7 4)".
Perm = str | ArrayLike
Entries = NDArray[np.uint32]


def entries(perm: Perm) -> Entries:
    if not isinstance(perm, str):
        return convert.vector(perm, np.uint32, "perm")
    text = convert.text(perm)
    room, count = np.empty(len(text), np.uint32), ctypes.c_size_t()
    c.perm_parse(text, room, len(text), count)
    return room[: count.value]


def shift(perm: Perm, times: int = 1) -> tuple[int, ...]:
    """Apply the shift operator, which rotates the ring. Negative `times` shift back."""
    source = entries(perm)
    shifted = np.empty_like(source)
    c.perm_shift(len(source), source, times % (len(source) or 1), shifted)
    return tuple(shifted.tolist())


def _canonical(perm: Perm) -> tuple[Entries, int]:
    source = entries(perm)
    least, class_size = np.empty_like(source), ctypes.c_size_t()
    c.perm_canonical(len(source), source, least, class_size)
    return least, class_size.value


def canonical(perm: Perm) -> tuple[int, ...]:
    """The canonical identifier (CPID): the least of the shifts."""
    return tuple(_canonical(perm)[0].tolist())


def equivalent(perm: Perm) -> list[tuple[int, ...]]:
    """The distinct shifts of a permutation, the canonical one first."""
    least, class_size = _canonical(perm)
    return [shift(least, times) for times in range(class_size)]


def cn_rule(cn: int) -> int:
    """The Wolfram rule of a connection number."""
    rule = ctypes.c_uint32()
    c.cn_rule(convert.unsigned(cn, "cn", 32), rule)
    return rule.value


def rule_cn(rule: int) -> int | None:
    """The connection number of a Wolfram rule, or None."""
    cn: int = c.rule_cn(convert.unsigned(rule, "rule", 32))
    return cn if cn >= 0 else None


def rules(cn: int | None, rule: ArrayLike | None) -> Entries:
    """The Wolfram rules that the `cn` and `rule` arguments stand for; none if both are None."""
    if cn is None:
        found = convert.vector([] if rule is None else rule, np.uint32, "rule")
        if rule is not None and not found.size:
            raise ArgumentError("rule is an empty list")
        return found
    if rule is not None:
        raise ArgumentError("give cn or rule, not both")
    return np.array([cn_rule(cn)], np.uint32)
