"""The result for one frame, axis and boundary, and the way back to its solution."""

import dataclasses
import math
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Literal, NoReturn, overload

import numpy as np
from numpy.typing import NDArray

from . import _core, display
from .catalogue import COLUMNS, FIELDS, unknown, with_keywords
from .errors import InputError, UsageError
from .places import Place
from .progress import Reporter
from .settings import Words
from .worker import Options, Worker, shared_worker


@dataclasses.dataclass(eq=False)
class Origin:
    """All that it takes to compute one frame's rows again."""

    place: Place
    words: Words
    options: Options
    worker: Worker | None
    folder: str = dataclasses.field(default_factory=os.getcwd)  # Where the settings' paths start from.

    def __getstate__(self) -> dict[str, Any]:
        # A function for the progress may not pickle, and the next process may have no GPU.
        backend = "auto" if self.options.backend == "cuda" else self.options.backend
        options = dataclasses.replace(self.options, progress=None, backend=backend)
        return self.__dict__ | {"worker": None, "options": options}

    def current_words(self) -> Words:
        if os.getcwd() == self.folder:
            return self.words
        return _core.Settings(self.words).with_paths_under(self.folder)

    def current_worker(self) -> Worker:
        if self.worker is None or self.worker.process != os.getpid():
            self.worker = shared_worker(self.options.backend)
        return self.worker


class Row(dict[str, Any]):
    """The columns of one frame, axis and boundary, by the command line's names. What does not apply is None.

    Attributes
    ----------
    warnings : list of str
        Reasons to doubt the numbers.
    notes : list of str
        What was assumed.
    findings : list of str
        What the check found, if there was one.
    """

    __module__ = "meander"

    def __init__(self, values: Mapping[str, Any] | Any = (), /) -> None:
        super().__init__(values)
        self.origin: Origin
        self.warnings: list[str] = []
        self.notes: list[str] = []
        self.findings: list[str] = []

    def __missing__(self, name: str) -> NoReturn:
        raise KeyError(unknown("column", name, self))

    def __repr__(self) -> str:
        return display.row_text(self)

    def _repr_pretty_(self, printer: Any, _is_cycle: bool) -> None:
        printer.text(repr(self))

    @overload
    def field(self, name: str, *, device: Literal["cpu"] = "cpu") -> NDArray[np.floating[Any]]: ...
    @overload
    def field(self, name: str, *, device: Literal["cuda"]) -> Any: ...
    def field(self, name: str, *, device: Literal["cpu", "cuda"] = "cpu") -> Any:
        """One of `meander.FIELDS`, with NaN where there is none.

        For atoms it has a row for each of the caller's atoms, in their order. For pores its axes are x, y and z.
        A vector has a last axis of three. With `device="cuda"` it stays on the GPU, as an object for
        `cupy.from_dlpack` or `torch.from_dlpack`.
        """
        if name not in FIELDS:
            raise UsageError(unknown("field", name, FIELDS))
        if device not in ("cpu", "cuda"):
            raise UsageError(f"device: expected 'cpu' or 'cuda', found {device!r}")
        with self.question() as question:
            return question.field(name, self.key, device == "cuda")

    def methods(self) -> str:
        """A paragraph for a paper's methods section, which states every choice behind this row."""
        with self.question() as question:
            return question.methods(self.key, self.origin.options.check)

    @property
    def key(self) -> tuple[str, str, str]:
        """What tells a frame's rows apart."""
        return self["axis"], self["boundary"], self["labels"] or ""

    @contextmanager
    def question(self) -> Iterator[_core.Question]:
        """Turns a worker to this row's frame, which is read and solved again if the worker has moved on."""
        origin = self.origin
        worker, words = origin.current_worker(), origin.current_words()
        settings, reporter = _core.Settings(words), Reporter(origin.options.progress)
        run = origin.options.runner(reporter)
        try:
            if not worker.loader.holds(origin.place, settings):
                one_case = _core.Settings(words | {"axis": [self["axis"]], "boundary": [self["boundary"]]})
                try:
                    self._require_among(rows_of(worker.ask(origin.place, one_case, run), origin, check=False))
                except BaseException:
                    worker.loader.forget()
                    raise
            yield worker.ask(origin.place, settings, run)
        finally:
            reporter.clear()

    def _require_among(self, rows: list["Row"]) -> None:
        def agree(a: float | None, b: float | None) -> bool:
            return a == b or (a is not None and b is not None and math.isclose(a, b, rel_tol=1e-5))

        for row in rows:
            # The grid between atoms depends on the memory at hand, and the numbers with it.
            has_other_grid = self["atoms"] is not None and row["voxel"] != self["voxel"]
            compared = ("atoms",) if has_other_grid else ("atoms", "edges", "porosity", "conductivity")
            if row.key == self.key and all(agree(row[name], self[name]) for name in compared):
                return
        raise InputError(f"{self['file']}, frame {self['frame']} has changed since it was analysed; analyse it again")


def rows_of(question: _core.Question, origin: Origin, check: bool) -> list[Row]:
    found, of_backend = question.rows(check)
    rows = []
    for values, notices, findings in found:
        row = Row(zip(COLUMNS, values))
        row.origin = origin
        for is_warning, text in notices + of_backend:
            (row.warnings if is_warning else row.notes).append(with_keywords(text))
        row.findings = [with_keywords(text) for _, text in findings]
        rows.append(row)
    return rows
