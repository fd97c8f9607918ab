"""Rows and tables as text and as HTML."""

import html
import math
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from .catalogue import COLUMNS

# None stands for the lines that are left out.
Lines: TypeAlias = Sequence[Mapping[str, Any] | None]

_MOST_LINES = 24
# In the order of their worth, as far as they apply.
_MAIN_COLUMNS = (
    "axis",
    "boundary",
    "connected",
    "porosity",
    "conductivity",
    "tau_factor",
    "tau_factor_error",
    "tau_electrode",
    "tau_knudsen",
    "tau_knudsen_error",
    "tau_geodesic",
)


def shown_indices(count: int) -> list[int | None]:
    half = _MOST_LINES // 2
    return list(range(count)) if count <= _MOST_LINES else [*range(half), None, *range(count - half, count)]


def main_columns(rows: Sequence[Mapping[str, Any]]) -> list[str]:
    varying = [name for name in ("file", "frame", "labels") if len({row[name] for row in rows}) > 1]
    return varying + [name for name in _MAIN_COLUMNS if any(row[name] is not None for row in rows)]


def value_text(value: object) -> str:
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{value:.7g}"
    return "" if value is None else str(value)


def _cells(names: Sequence[str], lines: Lines) -> list[list[str]]:
    return [["…" if line is None else value_text(line[name]) for name in names] for line in lines]


def grid_text(names: Sequence[str], lines: Lines) -> str:
    cells = [list(names), *_cells(names, lines)]
    widths = [max(map(len, column)) for column in zip(*cells)]
    return "\n".join("  ".join(map(str.rjust, line, widths)).rstrip() for line in cells)


def grid_html(names: Sequence[str], lines: Lines) -> str:
    def heading(name: str) -> str:
        definition = COLUMNS[name].definition if name in COLUMNS else ""
        return f'<th title="{html.escape(definition)}">{html.escape(name)}</th>'

    body = "".join(
        f"<tr>{''.join(f'<td>{html.escape(cell)}</td>' for cell in line)}</tr>" for line in _cells(names, lines)
    )
    return f"<table><thead><tr>{''.join(map(heading, names))}</tr></thead><tbody>{body}</tbody></table>"


def title_html(title: str) -> str:
    return f"<p>{html.escape(title)}</p>"


def sentences_text(sentences: Sequence[tuple[str, str]]) -> str:
    return "".join("\n" + textwrap.fill(f"{kind}: {text}", 100, subsequent_indent="  ") for kind, text in sentences)


def sentences_html(sentences: Sequence[tuple[str, str]]) -> str:
    return "".join(f"<div><b>{html.escape(kind)}:</b> {html.escape(text)}</div>" for kind, text in sentences)


def row_text(row: Mapping[str, Any]) -> str:
    """The columns that apply, one to a line."""
    given = {name: value_text(value) for name, value in row.items() if value is not None}
    width = max(map(len, given), default=0)
    return "\n".join(
        textwrap.fill(text, 100, initial_indent=f"{name:<{width}}  ", subsequent_indent=" " * (width + 2))
        for name, text in given.items()
    )
