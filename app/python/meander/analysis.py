"""The ways to start an analysis."""

import contextlib
import inspect
import os
import sys
import warnings
from collections.abc import Callable, Generator, Hashable, Iterator, Mapping
from typing import Any, TypeVar, Unpack

from numpy.typing import ArrayLike

from . import _core, arrays, sources
from .catalogue import SETTINGS
from .errors import Error, InputError, LimitError, MeanderWarning, UsageError
from .keywords import Keywords
from .places import InFile, InMemory, Moved, Place, Run, run_key
from .progress import Progress, Reporter
from .result import Result
from .row import Origin, rows_of
from .settings import Words, changed, settings_help
from .sources import Frames
from .worker import Backend, Options, Worker, shared_worker

_MOST_WARNINGS = 10

Function = TypeVar("Function", bound=Callable[..., Any])


def _takes_settings(function: Function) -> Function:
    """Shows each setting to `help` and to completion."""
    function.__doc__ = f"{inspect.getdoc(function)}\n\n{settings_help()}"
    signature = inspect.signature(function)
    own = [given for given in signature.parameters.values() if given.kind != given.VAR_KEYWORD]
    keywords = [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None) for name in SETTINGS]
    function.__signature__ = signature.replace(parameters=own + keywords)  # type: ignore[attr-defined]
    return function


class _Warner:
    """Gives each of a call's warnings once, and only the first few."""

    def __init__(self, reporter: Reporter) -> None:
        self._reporter = reporter
        self._given: set[str] = set()

    def __call__(self, texts: list[str]) -> None:
        for text in texts:
            if text in self._given or len(self._given) > _MOST_WARNINGS:
                continue
            self._given.add(text)
            is_last = len(self._given) > _MOST_WARNINGS
            more = "There are more warnings; see each row's `warnings`, and the result's `failures`."
            self._reporter.clear()
            warnings.warn(more if is_last else text, MeanderWarning, stacklevel=_depth_in_package())


def _depth_in_package() -> int:
    """So that a warning points at the caller's line."""
    depth, frame = 1, sys._getframe(1)
    while frame.f_back is not None and frame.f_globals.get("__package__") == __package__:
        depth, frame = depth + 1, frame.f_back
    return depth


def _words_for(place: Place, words: Words) -> Words:
    """Given conductances are the whole network, unless another rule is asked for."""
    atoms = place.original if isinstance(place, Moved) else place
    is_network = isinstance(atoms, InMemory) and getattr(atoms.holder, "conductances", None) is not None
    if is_network and not words.keys() & {"bonds", "cutoff", "gap", "bond_tolerance"}:
        return words | {"bonds": ["file"]}
    return words


def _solve(place: Place, words: Words, options: Options, worker: Worker, run: _core.Runner) -> Result:
    origin = Origin(place, _words_for(place, words), options, worker)
    return Result(rows_of(worker.ask(place, _core.Settings(origin.words), run), origin, options.check))


def _frames(
    source: Any, frames: Frames, words: Words, worker: Worker, run: _core.Runner
) -> Generator[tuple[Place | Error, int | None], None, None]:
    """Each chosen frame, or why it cannot be had, with the number of frames if that is known."""
    paths = sources.paths_of(source)
    if paths is None:
        places, count = sources.places_in_memory(source, frames)
        yield from ((place, count) for place in places)
        return
    settings = _core.Settings(words)
    files = _core.gather_files(paths, settings, run)
    ahead = files.frames(sources.text_of(sources.slice_of(frames)), _joins_frames(words), run)
    folder = os.getcwd()
    absolute = tuple(os.path.join(folder, path) for path in paths)
    while (frame := ahead.next(run)) is not None:
        if frame.failure:
            yield InputError.from_core(frame.failure), None
        else:
            place = InFile(absolute, frame.input, os.path.join(folder, frame.name), frame.index)
            if not _joins_frames(words):
                worker.loader.keep(place, frame, files, settings)
            yield place, None


def _joins_frames(words: Words) -> bool:
    return words.get("phase") == ["density"]


def _places(
    source: Any, frames: Frames, words: Words, worker: Worker, run: _core.Runner
) -> Generator[tuple[Place | Error, int | None], None, None]:
    """What each set of rows is about: a frame or, for a density, all chosen frames of a trajectory."""
    each = _frames(source, frames, words, worker, run)
    if not _joins_frames(words):
        yield from each
        return
    runs: dict[Hashable, list[Place]] = {}
    for place, _ in each:
        if isinstance(place, Error):
            yield place, None
        else:
            runs.setdefault(run_key(place), []).append(place)
    yield from ((Run(tuple(places)), len(runs)) for places in runs.values())


def _outcomes(source: Any, frames: Frames, options: Options, words: Words) -> Generator[Result, None, None]:
    """A result for each frame, with the failures before it; after the last one, any that are left. Raises if no frame
    has rows."""
    reporter, worker = Reporter(options.progress), shared_worker(options.backend)
    warn, run = _Warner(reporter), options.runner(reporter)
    failures: list[Error] = []
    done = 0
    with contextlib.ExitStack() as stack:
        stack.callback(reporter.clear)
        for place, count in stack.enter_context(contextlib.closing(_places(source, frames, words, worker, run))):
            if isinstance(place, Error):
                failures.append(place)
                continue
            reporter.count(done, count)
            try:
                result = _solve(place, words, options, worker, run)
            except (InputError, LimitError) as error:
                failures.append(error)
                continue
            result.failures, failures = list(map(str, failures)), []
            done += 1
            warn(result.failures + [text for row in result for text in row.warnings])
            yield result
    if done == 0:
        raise failures[0] if failures else InputError(f"'{sources.text_of(sources.slice_of(frames))}' chooses no frame")
    if failures:
        warn(list(map(str, failures)))
        yield Result((), map(str, failures))


def _start(source: Any, frames: Frames, options: Options, keywords: Mapping[str, object]) -> Iterator[Result]:
    source, frames, words = sources.unpacked(source, frames)
    words = changed(words, keywords)
    # A wrong argument is told now, and not when an iterator is first advanced.
    _core.Settings(words)
    sources.slice_of(frames)
    return _outcomes(source, frames, options, words)


@_takes_settings
def analyze(
    source: Any,
    /,
    *,
    frames: Frames = None,
    check: bool = False,
    backend: Backend = "auto",
    threads: int | None = None,
    progress: Progress = None,
    **settings: Unpack[Keywords],
) -> Result:
    """Computes a row for each frame, axis and boundary, as `meander-cli analyze` does.

    A doubt about a row is a `MeanderWarning`. So is a file or frame that fails while others succeed.

    Parameters
    ----------
    source
        A file, folder, pattern or project, or a list of files; a 2D or 3D array whose axes are x, y and z;
        `(cell, positions)`; `(sparse matrix of conductances, positions)`; a `Structure`; ASE `Atoms`; a pymatgen
        structure; an MDAnalysis universe or atom group; OVITO data or a pipeline; or a list or iterator of frames.
    frames : int or slice
        Default: all; of an MDAnalysis atom group, the current one.
    check : bool
        Also tell how the result depends on the cutoff, the slab and the cell's origin; for pores, on the grid.
    backend : "auto", "cpu" or "cuda"
    threads : int
        The most CPU threads to use. Default: all.
    progress : bool or function
        A function gets the stage's name and its share done. Default: a bar, in a terminal or a notebook.
    """
    results = list(_start(source, frames, Options(check, backend, threads, progress), settings))
    return Result(
        (row for result in results for row in result), (text for result in results for text in result.failures)
    )


@_takes_settings
def iterate(
    source: Any,
    /,
    *,
    frames: Frames = None,
    check: bool = False,
    backend: Backend = "auto",
    threads: int | None = None,
    progress: Progress = False,
    **settings: Unpack[Keywords],
) -> Iterator[Result]:
    """As `analyze`, but gives one frame's result at a time, while the next is read. Memory stays flat, and a frame's
    fields and tables take no second solve if they are asked for in its turn."""
    return filter(None, _start(source, frames, Options(check, backend, threads, progress), settings))


class Analysis:
    """One frame that is kept while its settings or positions change. Only what a change concerns is computed again.

    >>> analysis = meander.Analysis("gold.dump", axis="y")
    >>> [analysis.update(cutoff=cutoff)[0]["tau_factor"] for cutoff in (3.2, 3.5, 3.8)]

    It takes the arguments of `analyze`, with `frame` for `frames`. Nothing is solved until `update` or `result`.
    """

    __module__ = "meander"

    @_takes_settings
    def __init__(
        self,
        source: Any,
        /,
        *,
        frame: int | None = None,
        check: bool = False,
        backend: Backend = "auto",
        threads: int | None = None,
        progress: Progress = None,
        **settings: Unpack[Keywords],
    ) -> None:
        """Reads that frame, by default the first."""
        self._options = Options(check, backend, threads, progress)
        self._worker = Worker(backend)
        source, frames, words = sources.unpacked(source, frame)
        self._words = changed(words, settings)
        self._place = self._first_place(source, frames, self._words)
        self._result: Result | None = None

    def _first_place(self, source: Any, frames: Frames, words: Words) -> Place:
        if frames is None and sources.paths_of(source) and not _joins_frames(words):
            frames = 0
        reporter = Reporter(self._options.progress)
        with contextlib.closing(_places(source, frames, words, self._worker, self._options.runner(reporter))) as places:
            try:
                place, _ = next(places, (InputError("there is no such frame"), None))
            finally:
                reporter.clear()
        if isinstance(place, Error):
            raise place
        return place

    @property
    def result(self) -> Result:
        """For the present settings and positions."""
        return self.update() if self._result is None else self._result

    @_takes_settings
    def update(
        self, source: Any = None, /, *, positions: ArrayLike | None = None, **settings: Unpack[Keywords]
    ) -> Result:
        """Changes some settings, of which None goes back to its default, and returns the new result.

        `positions` moves the atoms within the same cell, and `source` replaces the sample. After an error, the analysis
        is as it was. Earlier results stay as they were too.
        """
        words = changed(self._words, settings)
        place = self._place if source is None else self._first_place(source, None, words)
        if positions is not None:
            original = place.original if isinstance(place, Moved) else place
            if isinstance(original, Run):
                raise UsageError("positions: a density is that of a whole run, so give a new source instead")
            place = Moved(original, arrays.numbers("positions", positions, (None, 3)))
        reporter = Reporter(self._options.progress)
        try:
            result = _solve(place, words, self._options, self._worker, self._options.runner(reporter))
        finally:
            reporter.clear()
        self._place, self._words, self._result = place, words, result
        _Warner(reporter)([text for row in result for text in row.warnings])
        return result

    def __repr__(self) -> str:
        settings = ", ".join(f"{name}={' '.join(words)}" for name, words in self._words.items())
        return f"<Analysis with {settings or 'default settings'}>"
