"""What the plots of both packages share."""

from __future__ import annotations

from collections.abc import Sequence

try:
    from matplotlib.axes import Axes
    from matplotlib.colors import Colormap, LinearSegmentedColormap
    from matplotlib.ticker import MaxNLocator
except ImportError as error:
    raise ImportError("plots need matplotlib: pip install 'pbnn[plot]'") from error

__all__ = [
    "ACCENT",
    "FAINT",
    "INK",
    "PAPER",
    "Axes",
    "axes",
    "blend",
    "literal",
    "name_rows",
    "whole_ticks",
]

INK = "#1f3a5f"
ACCENT = "#d1495b"
FAINT = "#9aa5b1"
PAPER = "#f3f5f8"
MOST_LABELS = 32


def axes(ax: Axes | None) -> Axes:
    """`ax`, or those of a new figure."""
    if ax is not None:
        return ax
    from matplotlib import pyplot

    return pyplot.subplots(layout="constrained")[1]


def blend(*colours: str) -> Colormap:
    return LinearSegmentedColormap.from_list("blend", colours)


def literal(name: str) -> str:
    """A user's name, which matplotlib must not read as mathematics."""
    return name.replace("$", r"\$")


def whole_ticks() -> MaxNLocator:
    return MaxNLocator(nbins="auto", integer=True, steps=[1, 2, 5, 10])


def name_rows(ax: Axes, names: Sequence[str]) -> None:
    """Label rows 1, 2... with names, or with numbers if there are too many to read."""
    if len(names) <= MOST_LABELS:
        ax.set_yticks(range(1, len(names) + 1), [literal(name) for name in names], fontsize="small")
    else:
        ax.yaxis.set_major_locator(whole_ticks())
