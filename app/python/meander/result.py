"""Rows, with the way to their fields, tables, checks and plots."""

import dataclasses
import numbers
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from . import display, plots, runs
from .catalogue import COLUMNS, RUN_TABLES, TABLES, unknown, with_keywords
from .errors import UsageError
from .row import Origin, Row, rows_of
from .table import Table, joined, table_from_core

if TYPE_CHECKING:
    import pandas
    from matplotlib.axes import Axes

_MOST_SENTENCES = 12


class Result(Sequence[Row]):
    """A row for each frame, axis and boundary, in the command line's order.

    Fields, tables and checks are computed when they are asked for. The methods that take `**columns` concern the
    rows with those values, such as `axis="y", boundary="periodic"`; where they need one row, it is the first of them.

    Attributes
    ----------
    failures : list of str
        Why some files or frames have no rows.
    """

    __module__ = "meander"

    def __init__(self, rows: Iterable[Row] = (), failures: Iterable[str] = ()) -> None:
        self._rows = list(rows)
        self.failures = list(failures)

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Row]:
        return iter(self._rows)

    @overload
    def __getitem__(self, key: int) -> Row: ...
    @overload
    def __getitem__(self, key: slice) -> "Result": ...
    @overload
    def __getitem__(self, key: str) -> NDArray[Any]: ...
    def __getitem__(self, key: int | slice | str) -> "Row | Result | NDArray[Any]":
        """A row, some rows, or by its name a column, in which a number that does not apply is NaN."""
        if isinstance(key, str):
            if key not in COLUMNS:
                raise KeyError(unknown("column", key, COLUMNS))
            values = [row[key] for row in self]
            if any(isinstance(value, str) for value in values):
                return np.array([value or "" for value in values])
            return np.array([np.nan if value is None else value for value in values])
        return Result(self._rows[key]) if isinstance(key, slice) else self._rows[key]

    def __add__(self, other: "Result") -> "Result":
        if not isinstance(other, Result):
            return NotImplemented
        return Result([*self, *other], self.failures + other.failures)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self._rows == other._rows

    def select(self, **columns: Any) -> "Result":
        """The rows that have these values."""
        if "labels" in columns and isinstance(columns["labels"], numbers.Real):
            columns["labels"] = f"{columns['labels']:.10g}"
        for name in columns.keys() - COLUMNS.keys():
            raise TypeError(unknown("column", name, COLUMNS))
        return Result(row for row in self if all(row[name] == value for name, value in columns.items()))

    def first(self, **columns: Any) -> Row:
        """The first row that has these values."""
        return self._some(columns)[0]

    def _some(self, columns: dict[str, Any]) -> "Result":
        if not (chosen := self.select(**columns)):
            wanted = " and ".join(f"{name}={value!r}" for name, value in columns.items())
            raise UsageError(f"no row has {wanted}" if columns else "there are no rows")
        return chosen

    def _by_frame(self) -> list[list[Row]]:
        frames: dict[Origin, list[Row]] = {}
        for row in self:
            frames.setdefault(row.origin, []).append(row)
        return list(frames.values())

    def to_pandas(self) -> "pandas.DataFrame":
        """With every column of the command line's CSV but `settings_digest`."""
        import pandas

        frame = pandas.DataFrame(list(map(dict, self)), columns=list(COLUMNS))
        return frame.astype({name: float for name in frame if frame[name].isna().all()})

    @overload
    def field(self, name: str, *, device: Literal["cpu"] = "cpu", **columns: Any) -> NDArray[np.floating[Any]]: ...
    @overload
    def field(self, name: str, *, device: Literal["cuda"], **columns: Any) -> Any: ...
    def field(self, name: str, *, device: Literal["cpu", "cuda"] = "cpu", **columns: Any) -> Any:
        """A value for each atom or voxel, of the first such row. See `Row.field`."""
        return self.first(**columns).field(name, device=device)

    def methods(self, **columns: Any) -> str:
        """A paragraph for a paper's methods section, on the first such row and the summary of its run."""
        run = runs.runs_of(self._some(columns))[0]
        return run[0].methods() + runs.summary_of(run).methods(run[0].key)

    def summary(self, **columns: Any) -> Table:
        """Each column's mean over the frames, with an error that allows for their correlation. Its `findings` warn of
        a drift."""
        return self.table("summary", **columns)

    def _run_table(self, name: str) -> Table:
        parts, findings = [], list[str]()
        each = runs.runs_of(self)
        for rows in each:
            table = runs.run_table(name, rows)
            findings += table.findings
            table = _lines_of(rows, table)
            parts.append(runs.with_file(table, rows[0]) if len(each) > 1 else table)
        whole = joined(parts)
        whole.findings = findings
        return whole

    def table(self, name: str, *, count: int | None = None, **columns: Any) -> Table:
        """One of `meander.TABLES`: "profile" is what the command line's --profile-out writes, and so on.

        For several frames it begins with the columns `file` and `frame`. `count` is the number of bottlenecks or paths.
        The tables "summary", "msd" and those that begin with "mean" concern all frames of a run together.
        """
        if name.replace("-", "_") not in TABLES:
            raise UsageError(unknown("table", name, TABLES))
        if count is not None and not (isinstance(count, numbers.Integral) and count > 0):
            raise UsageError(f"count: expected a whole number above 0, found {count!r}")
        if name.replace("-", "_") in RUN_TABLES:
            return self._some(columns)._run_table(name.replace("-", "_"))
        frames = self._some(columns)._by_frame()
        parts, findings = [], []
        for rows in frames:
            with rows[0].question() as question:
                tables, sentences = question.tables(name.replace("_", "-"), count)
            findings += [with_keywords(text) for _, text in sentences]
            for table in map(table_from_core, tables):
                table = _lines_of(rows, table)
                place = {key: np.full(table.row_count, rows[0][key]) for key in ("file", "frame") if len(frames) > 1}
                parts.append(Table(place | table))
        whole = joined(parts)
        whole.findings = findings
        return whole

    def check(self) -> "Result":
        """The same rows with their `findings`, as `check=True` gives them: how they depend on the cutoff, the slab and
        the cell's origin or, for pores, on the grid. `table("check")` has the numbers."""
        checked = []
        for rows in self._by_frame():
            origin = rows[0].origin
            origin = dataclasses.replace(origin, options=dataclasses.replace(origin.options, check=True))
            with rows[0].question() as question:
                keys = [row.key for row in rows]
                checked += [row for row in rows_of(question, origin, check=True) if row.key in keys]
        return Result(checked, self.failures)

    def plot_series(self, column: str = "tau_factor", *, ax: "Axes | None" = None, **columns: Any) -> "Axes":
        """A column from frame to frame, or from file to file, with a line for each axis and boundary."""
        rows = self._some(columns)
        return plots.series(Table({name: rows[name] for name in (*plots.SERIES_KEYS, column)}), column, ax)

    def plot_profile(self, column: str = "potential", *, ax: "Axes | None" = None, **columns: Any) -> "Axes":
        """A column of the table "profile" along the axis, in the first such frame."""
        rows = self._first_frame(columns)
        return plots.profile(rows.table("profile"), column, rows[0]["length_unit"], ax)

    def plot_check(self, varied: str | None = None, *, ax: "Axes | None" = None, **columns: Any) -> "Axes":
        """`tau_factor` as the check varies one choice, by default the first, in the first such frame."""
        rows = self._first_frame(columns)
        return plots.check(rows.table("check"), varied, rows[0]["length_unit"], ax)

    def plot_pore_sizes(self, *, ax: "Axes | None" = None, **columns: Any) -> "Axes":
        """The distribution of pore sizes in the first such frame."""
        rows = self._first_frame(columns)
        return plots.pore_sizes(rows.table("pore_sizes"), rows[0]["length_unit"], ax)

    def plot_sub_volumes(self, column: str = "tau_factor", *, ax: "Axes | None" = None, **columns: Any) -> "Axes":
        """A column with its scatter over sub-volumes of growing size, in the first such frame."""
        rows = self._first_frame(columns)
        return plots.sub_volumes(rows.table("sub_volumes"), column, rows[0]["length_unit"], ax)

    def plot_sweep(self, column: str = "conductivity", *, ax: "Axes | None" = None, **columns: Any) -> "Axes":
        """A column against the setting that `sweep` varies, in the first such frame."""
        return plots.sweep(self._first_frame(columns).table("sweep"), column, ax)

    def plot_slice(
        self,
        field: str = "potential",
        normal: Literal["x", "y", "z"] | None = None,
        at: float = 0.5,
        *,
        ax: "Axes | None" = None,
        **columns: Any,
    ) -> "Axes":
        """A field in a layer of voxels or a thin slab of atoms, of the first such row. Of a vector, its magnitude.

        `at` is the place along `normal`, from 0 to 1. By default the slice holds the direction of the current.
        """
        row = self.first(**columns)
        values = row.field(field)
        with row.question() as question:
            geometry = plots.Geometry(*question.geometry(row.key))
        return plots.field_slice(row, field, values, geometry, normal, at, ax)

    def _first_frame(self, columns: dict[str, Any]) -> "Result":
        return Result(self._some(columns)._by_frame()[0])

    def _title(self) -> str:
        if not self:
            return "No rows"
        first, frames = self[0], len(self._by_frame())
        files = {row["file"] for row in self}
        title = first["file"] if len(files) == 1 else f"{len(files)} files"
        if frames > 1:
            return f"{title}, {frames} frames: {len(self)} rows"
        facts = [f"{first[name]} {name}" for name in ("atoms", "edges") if first[name] is not None]
        if first["cutoff"] is not None:
            facts.append(f"cutoff {first['cutoff']:.4g}")
        if first["voxels_x"] is not None:
            facts.append(f"{first['phase']} on {first['voxels_x']} × {first['voxels_y']} × {first['voxels_z']} voxels")
        return f"{title}, frame {first['frame']}: {', '.join([*facts, 'computed on ' + first['backend']])}"

    def _sentences(self) -> list[tuple[str, str]]:
        found = [("Failed", text) for text in self.failures]
        found += [("Warning", text) for row in self for text in row.warnings]
        found += [(f"Check of {row['axis']} {row['boundary']}", row.findings[-1]) for row in self if row.findings]
        found += [("Note", text) for row in self for text in row.notes]
        distinct = list(dict.fromkeys(found))
        if len(distinct) <= _MOST_SENTENCES:
            return distinct
        return [*distinct[:_MOST_SENTENCES], ("More", f"{len(distinct) - _MOST_SENTENCES} others are in the rows.")]

    def _lines(self) -> display.Lines:
        return [None if k is None else self[k] for k in display.shown_indices(len(self))]

    def __repr__(self) -> str:
        grid = display.grid_text(display.main_columns(self), self._lines())
        return f"{self._title()}\n{grid}{display.sentences_text(self._sentences())}"

    def _repr_html_(self) -> str:
        grid = display.grid_html(display.main_columns(self), self._lines())
        return f"{display.title_html(self._title())}{grid}{display.sentences_html(self._sentences())}"


def _lines_of(rows: Sequence[Row], table: Table) -> Table:
    """A table that tells its lines' axis, boundary or labels keeps those of these rows."""
    names = [name for name in ("axis", "boundary", "labels") if name in table]
    is_kept = np.zeros(table.row_count, dtype=bool)
    for key in {tuple(row[name] for name in names) for row in rows}:
        is_kept |= np.all([table[name] == value for name, value in zip(names, key)], axis=0)
    return table if is_kept.all() else Table({name: values[is_kept] for name, values in table.items()})
