"""Opens a sample in Meander's window, which is a program of its own."""

import os
import shutil
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any, Unpack

import numpy as np

from . import _core, sources
from .analysis import Analysis
from .catalogue import SETTINGS
from .errors import Error, UsageError
from .keywords import Keywords
from .places import InFile, InMemory, Loader, Place, Run
from .result import Result
from .row import Row
from .settings import Words, changed, flags_of


def show(source: Any, /, *, frame: int | None = None, **settings: Unpack[Keywords]) -> "subprocess.Popen[bytes]":
    """Opens the window on a result or a row, with its settings, or on anything that `analyze` takes.

    It returns at once; `wait()` on what it returns waits for the window to close. The wheel has no window: the
    program `meander` comes with the conda package and the portable archive.
    """
    folders = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", os.defpath)])
    program = shutil.which("meander", path=folders)
    if program is None:
        raise Error(
            "the window is not installed: no program `meander` is on PATH. The conda package and the portable archive have it."
        )
    scratch = tempfile.TemporaryDirectory(prefix="meander-")
    process = subprocess.Popen([program, *_arguments(source, frame, settings, Path(scratch.name))])

    def clean_up() -> None:
        with scratch:
            process.wait()

    # Where the window reads a temporary file, Python stays until it is closed.
    threading.Thread(target=clean_up, daemon=not os.listdir(scratch.name)).start()
    return process


def _arguments(source: Any, frame: int | None, settings: Keywords, folder: Path) -> list[str]:
    if isinstance(source, Analysis):
        source = source.result
    if isinstance(source, Result):
        source = source.first() if frame is None else source.first(frame=frame)
    if isinstance(source, Row):
        words = changed(source.origin.current_words(), settings)
        return _arguments_for(source.origin.place, words, folder)
    source, frames, words = sources.unpacked(source, frame)
    words = changed(words, settings)
    if (paths := sources.paths_of(source)) is None:
        places, _ = sources.places_in_memory(source, frames)
        return _arguments_for(next(iter(places)), words, folder)
    if len(paths) > 1:
        raise UsageError("the window opens one file, folder or pattern at a time")
    _core.Settings(words)
    return [os.path.abspath(paths[0]), *([] if frames is None else [f"--frames={frames}"]), *flags_of(words)]


def _arguments_for(place: Place, words: Words, folder: Path) -> list[str]:
    settings = _core.Settings(words)
    if isinstance(place, Run):
        place = place.frames[0]
        if not isinstance(place, InFile):
            raise UsageError("the window reads a density's frames from a file, so save the trajectory first")
    if isinstance(place, InFile):
        return [place.name, f"--frames={place.index}", *flags_of(words)]
    if isinstance(place, InMemory) and isinstance(place.holder, np.ndarray):
        np.save(folder / "volume.npy", place.holder)
        return [str(folder / "volume.npy"), *flags_of(words)]
    run = _core.Runner(0, None)
    path, implied = _core.save_atoms(Loader().load(place, settings, run), str(folder), run)
    # The frame that was saved has been read already.
    unread = {name: given for name, given in words.items() if not SETTINGS[name].is_for_reading}
    return [path, *flags_of(implied | unread)]
