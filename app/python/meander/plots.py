"""Matplotlib figures of tables and fields. Matplotlib is imported when the first one is drawn."""

from collections.abc import Iterator, Mapping
from pathlib import PurePath
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .catalogue import FIELDS, unknown
from .errors import UsageError
from .table import Table

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SERIES_KEYS = ("file", "frame", "timestep", "axis", "boundary", "labels")


class Geometry(NamedTuple):
    vectors: list[list[float]]  # Of the cell that was solved.
    fractions: NDArray[np.float64]  # Three coordinates in that cell for each atom; none for pores.


def _axes(ax: "Axes | None") -> "Axes":
    if ax is not None:
        return ax
    from matplotlib import pyplot

    return pyplot.subplots(layout="constrained")[1]


def _with_unit(title: str, unit: str | None) -> str:
    return f"{title} ({unit})" if unit else title


def _title_of(column: str) -> str:
    return "Tortuosity factor τ" if column == "tau_factor" else column.replace("_", " ").capitalize()


def _cases(table: Table) -> Iterator[tuple[str, NDArray[np.bool_]]]:
    """The name and the lines of each axis, boundary and label."""
    parts = [table[name] for name in ("axis", "boundary") if name in table]
    if "labels" in table and table["labels"].dtype.kind == "U" and len(set(table["labels"])) > 1:
        parts.append(np.char.add("label ", table["labels"]))
    names = np.array([", ".join(key) for key in zip(*parts)] if parts else [""] * table.row_count)
    for name in dict.fromkeys(names):
        yield str(name), names == name


def _lines(ax: "Axes", table: Table, x: NDArray[Any], y: NDArray[Any], **style: Any) -> None:
    for name, lines in _cases(table):
        ax.plot(x[lines], y[lines], label=name, **style)
    if any(name for name, _ in _cases(table)):
        ax.legend()


def series(table: Table, column: str, ax: "Axes | None") -> "Axes":
    ax = _axes(ax)
    files = list(dict.fromkeys(table["file"]))
    if len(files) > 1 and len(set(table["frame"])) == 1:
        _lines(ax, table, np.array(list(map(files.index, table["file"]))), table[column], marker="o", linestyle="")
        ax.set_xticks(range(len(files)), [PurePath(file).name for file in files], rotation=45, ha="right")
    else:
        has_steps = np.isfinite(table["timestep"]).all() and len(set(table["timestep"])) > 1
        _lines(ax, table, table["timestep" if has_steps else "frame"], table[column], marker=".")
        ax.set_xlabel("Timestep" if has_steps else "Frame")
        ax.locator_params(axis="x", integer=True)
    ax.set_ylabel(_title_of(column))
    return ax


def profile(table: Table, column: str, unit: str | None, ax: "Axes | None") -> "Axes":
    values = table[column]
    ax = _axes(ax)
    _lines(ax, table, table["height"], values)
    ax.set(xlabel=_with_unit("Height along the axis", unit), ylabel=_title_of(column))
    return ax


def check(table: Table, varied: str | None, unit: str | None, ax: "Axes | None") -> "Axes":
    choices = list(dict.fromkeys(table["varied"].tolist())) if "varied" in table else []
    if not choices:
        raise UsageError("the check has varied nothing, as where there is no path")
    varied = varied or choices[0]
    if varied not in choices:
        raise UsageError(unknown("varied choice", varied, choices))
    sweep = Table({name: values[table["varied"] == varied] for name, values in table.items()})
    ax = _axes(ax)
    _lines(ax, sweep, sweep["value"], sweep["tau_factor"], marker="o")
    across = (
        "Shift of the origin, as a share of the cell" if varied == "origin" else _with_unit(_title_of(varied), unit)
    )
    ax.set(xlabel=across, ylabel=_title_of("tau_factor"))
    return ax


def pore_sizes(table: Table, unit: str | None, ax: "Axes | None") -> "Axes":
    ax = _axes(ax)
    _lines(ax, table, table["diameter"], table["density"], drawstyle="steps-mid")
    ax.set(xlabel=_with_unit("Pore diameter", unit), ylabel=_with_unit("Probability density", unit and f"1/{unit}"))
    ax.set_ylim(bottom=0)
    return ax


def sub_volumes(table: Table, column: str, unit: str | None, ax: "Axes | None") -> "Axes":
    means, scatter = table[column], table[f"{column}_sd"]
    ax = _axes(ax)
    for name, lines in _cases(table):
        ax.errorbar(table["size"][lines], means[lines], scatter[lines], marker="o", capsize=3, label=name)
    ax.set(xlabel=_with_unit("Edge of a sub-volume", unit), ylabel=_title_of(column))
    ax.legend()
    return ax


def sweep(table: Table, column: str, ax: "Axes | None") -> "Axes":
    """A dotted line marks where a path first appears."""
    values, results = table["value"], table[column]
    ax = _axes(ax)
    for name, lines in _cases(table):
        (curve,) = ax.plot(values[lines], results[lines], marker="o", label=name)
        if np.isfinite(threshold := table["path_threshold"][lines][0]):
            ax.axvline(threshold, color=curve.get_color(), linestyle=":")
    if 0 < 100 * values.min() <= values.max():
        ax.set_xscale("log")
    ax.set(xlabel=table["setting"][0], ylabel=_title_of(column))
    ax.legend()
    return ax


def field_slice(
    row: Mapping[str, Any],
    field: str,
    values: NDArray[Any],
    geometry: Geometry,
    normal: str | None,
    at: float,
    ax: "Axes | None",
) -> "Axes":
    is_flat_image = row["voxels_z"] == 1
    normal = normal or ("y" if row["axis"] == "z" and not is_flat_image else "z")
    if normal not in ("x", "y", "z") or not 0 <= at <= 1:
        raise UsageError(f"expected a normal of 'x', 'y' or 'z' and a place from 0 to 1, found {normal!r} and {at!r}")
    across = "xyz".index(normal)
    u, v = (axis for axis in range(3) if axis != across)
    # The slice's two cell vectors in their own plane, with the first one level.
    plane = np.linalg.qr(np.array(geometry.vectors)[[u, v]].T, mode="r").T
    plane *= np.sign(np.diag(plane))

    ax = _axes(ax)
    is_pores = row["phase"] == "pores"
    if is_pores:
        layer = np.take(values, min(int(at * values.shape[across]), values.shape[across] - 1), axis=across)
        layer = np.linalg.norm(layer, axis=-1) if layer.ndim == 3 else layer
        edges = np.meshgrid(*(np.linspace(0, 1, count + 1) for count in layer.shape), indexing="ij")
        corners = np.stack(edges, axis=-1) @ plane
        drawn: Any = ax.pcolormesh(corners[..., 0], corners[..., 1], layer, rasterized=True)
        ax.set_facecolor("0.85")
    else:
        fractions = geometry.fractions.reshape(-1, 3)
        # About two layers of atoms, and at least the nearest ones.
        depth = np.abs(fractions[:, across] - at)
        is_shown = depth <= max(len(fractions) ** (-1 / 3), depth.min())
        points = fractions[is_shown][:, [u, v]] @ plane
        shown = np.linalg.norm(values[is_shown], axis=-1) if values.ndim == 2 else values[is_shown]
        drawn = ax.scatter(
            points[:, 0],
            points[:, 1],
            c=shown,
            s=np.clip(40_000 / len(points), 1, 200),
            linewidths=0,
            plotnonfinite=True,
        )
        drawn.set_cmap(drawn.get_cmap().with_extremes(bad="0.85"))
    ax.figure.colorbar(drawn, ax=ax, label=FIELDS[field].title if is_pores else _title_of(field))
    unit = row["length_unit"]
    ax.set(aspect="equal", xlabel=_with_unit("xyz"[u], unit), ylabel=_with_unit("xyz"[v], unit))
    return ax
