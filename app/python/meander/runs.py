"""Tables about whole runs: the summary, means over frames, and displacements."""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np

from . import _core
from .catalogue import with_keywords
from .places import InFile, Run, run_key
from .progress import Reporter
from .row import Origin, Row
from .table import Table, joined, table_from_core


def runs_of(rows: Iterable[Row]) -> list[list[Row]]:
    """The rows of each trajectory, where they were made with the same settings."""
    runs: dict[Hashable, list[Row]] = {}
    for row in rows:
        runs.setdefault((run_key(row.origin.place), repr(sorted(row.origin.words.items()))), []).append(row)
    return list(runs.values())


def summary_of(rows: Iterable[Row]) -> _core.Summary:
    summary = _core.Summary()
    for row in rows:
        summary.add(row.key, row)
    return summary


def _frames_of(rows: Sequence[Row]) -> dict[Origin, Row]:
    return {row.origin: row for row in rows}


def _mean(name: str, rows: Sequence[Row]) -> _core.Average:
    average = _core.Average(name.replace("_", "-"))
    for row in _frames_of(rows).values():
        with row.question() as question:
            question.add_to(average)
    return average


def _question_on_run(rows: Sequence[Row], reporter: Reporter) -> _core.Question:
    origin = rows[0].origin
    place = origin.place if isinstance(origin.place, Run) else Run(tuple(frame.place for frame in _frames_of(rows)))
    words = {name: given for name, given in origin.current_words().items() if name != "phase"}
    return origin.current_worker().ask(place, _core.Settings(words), origin.options.runner(reporter))


def run_table(name: str, rows: Sequence[Row]) -> Table:
    """One of `RUN_TABLES`, for the rows of one run."""
    if name == "summary":
        tables, findings = summary_of(rows).tables()
    elif name == "msd":
        reporter = Reporter(rows[0].origin.options.progress)
        try:
            tables, findings = _question_on_run(rows, reporter).displacements()
        finally:
            reporter.clear()
    else:
        tables, findings = _mean(name, rows).tables()
    table = joined([table_from_core(columns) for columns in tables])
    table.findings = [with_keywords(text) for _, text in findings]
    return table


def with_file(table: Table, row: Row) -> Table:
    """With a first column that names the row's run."""
    place = row.origin.place
    is_series = isinstance(place, InFile) and not place.name.endswith(row["file"])
    return Table({"file": np.full(table.row_count, str(run_key(place)) if is_series else row["file"])} | table)
