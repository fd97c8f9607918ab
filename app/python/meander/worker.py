"""The core's analyzer, with the frame that it last worked on."""

import functools
import numbers
import os
import threading
import weakref
from dataclasses import dataclass
from typing import Literal, TypeAlias

from . import _core
from .errors import InputError, UsageError
from .places import Loader, Place, Run
from .progress import Progress, Reporter

Backend: TypeAlias = Literal["auto", "cpu", "cuda"]


@dataclass(frozen=True)
class Options:
    """What shapes a run besides its settings."""

    check: bool = False
    backend: Backend = "auto"
    threads: int | None = None
    progress: Progress = None

    def __post_init__(self) -> None:
        if self.backend not in ("auto", "cpu", "cuda"):
            raise UsageError(f"backend: expected 'auto', 'cpu' or 'cuda', found {self.backend!r}")
        if self.threads is not None and not (isinstance(self.threads, numbers.Integral) and self.threads > 0):
            raise UsageError(f"threads: expected a whole number above 0, found {self.threads!r}")

    def runner(self, reporter: Reporter) -> _core.Runner:
        return _core.Runner(min(int(self.threads or 0), 4096), reporter)


class Worker:
    """It holds one frame's solutions, on the GPU too, and lives as long as a result that it has made."""

    def __init__(self, backend: Backend) -> None:
        self.process = os.getpid()
        self.loader = Loader()
        self._engine = _core.Engine(backend)
        self._lock = threading.RLock()

    def ask(self, place: Place, settings: _core.Settings, run: _core.Runner) -> _core.Question:
        with self._lock:
            frame = self.loader.load(place, settings, run)
        if isinstance(place, Run):
            run = _core.serving(run, frame, functools.partial(_frame_at, place, Loader(), settings))
        return _core.Question(self._engine, frame, settings, run)


def _frame_at(place: Run, loader: Loader, settings: _core.Settings, index: int) -> _core.Frame | str:
    try:
        return loader.load(place.frames[index], settings, _core.Runner(0, None))
    except InputError as error:
        return str(error)


_of_thread = threading.local()


def shared_worker(backend: Backend) -> Worker:
    """One for each thread, so that a list of many results holds the solutions of the last one only."""
    workers = _of_thread.__dict__.setdefault("workers", weakref.WeakValueDictionary())
    worker: Worker | None = workers.get(backend)
    if worker is None or worker.process != os.getpid():
        worker = workers[backend] = Worker(backend)
    return worker
