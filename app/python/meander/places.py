"""Where a frame can be had again. A result keeps only this, and so stays small and can be pickled."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from . import _core, arrays
from .adapters import Sample, Seekable
from .structure import Structure


@dataclass(frozen=True, eq=False)
class InFile:
    paths: tuple[str, ...]  # Absolute. Together they stand for one or more inputs.
    input: int
    name: str  # Of that input; absolute too.
    index: int


@dataclass(frozen=True, eq=False)
class InMemory:
    name: str
    index: int
    holder: Sample | Seekable
    first: "InMemory | None" = None  # Of its trajectory. It lends the frame its cutoff, as in a file.

    def sample(self) -> Sample:
        return self.holder if isinstance(self.holder, Structure | np.ndarray) else self.holder[self.index]


@dataclass(frozen=True, eq=False)
class Moved:
    original: InFile | InMemory
    positions: arrays.Numbers


@dataclass(frozen=True, eq=False)
class Run:
    """Frames that are analysed together, as for a density."""

    frames: "tuple[Place, ...]"


Place: TypeAlias = InFile | InMemory | Moved | Run


def run_key(place: Place) -> Hashable:
    """Equal for the frames of one trajectory."""
    if isinstance(place, InFile):
        return place.name
    return (place.first or place) if isinstance(place, InMemory) else place


class Loader:
    """Keeps the last frame, those that it was made from, and the last file open. The core reuses its own results
    for as long as it is handed the same frame."""

    def __init__(self) -> None:
        self._settings: _core.Settings | None = None
        self._frames: dict[Place, _core.Frame] = {}
        self._files: tuple[tuple[str, ...], _core.Files] | None = None

    def holds(self, place: Place, settings: _core.Settings) -> bool:
        return place in self._frames and self._settings is not None and settings.reads_like(self._settings)

    def _follow(self, settings: _core.Settings) -> None:
        if self._settings is not None and not settings.reads_like(self._settings):
            self.forget()
        self._settings = settings

    def forget(self) -> None:
        self._frames, self._files = {}, None

    def keep(self, place: InFile, frame: _core.Frame, files: _core.Files, settings: _core.Settings) -> None:
        """For a frame that was read ahead."""
        self._settings, self._frames, self._files = settings, {place: frame}, (place.paths, files)

    def load(self, place: Place, settings: _core.Settings, run: _core.Runner) -> _core.Frame:
        self._follow(settings)
        if isinstance(place, Run):
            if place not in self._frames:
                self._frames = {place: _core.run_from(self.load(place.frames[0], settings, run), len(place.frames))}
            return self._frames[place]
        base = place.original if isinstance(place, Moved) else place
        first = base.first if isinstance(base, InMemory) else None
        steps: list[InFile | InMemory | Moved] = [base, place] if first is None else [first, base, place]
        frames: dict[Place, _core.Frame] = {}
        frame = None
        # Each is made from the one before.
        for step in dict.fromkeys(steps):
            frame = frames[step] = self._frames.get(step) or self._make(step, frame, settings, run)
        self._frames = frames
        return frames[place]

    def _make(
        self, place: InFile | InMemory | Moved, base: _core.Frame | None, settings: _core.Settings, run: _core.Runner
    ) -> _core.Frame:
        if isinstance(place, Moved):
            assert base is not None
            return base.moved_to(place.positions, run)
        if isinstance(place, InFile):
            if self._files is None or self._files[0] != place.paths:
                self._files = place.paths, _core.gather_files(place.paths, settings, run)
            return self._files[1].load(place.input, place.index, run)
        self._files = None
        sample = place.sample()
        if isinstance(sample, Structure):
            frame = _core.load_atoms(place.name, place.index, sample.to_core(), settings, run)
            return frame if base is None else frame.following(base)
        stored = sample.ravel("K").view(np.uint8)
        is_fortran = sample.flags.f_contiguous
        return _core.load_voxels(
            place.name, place.index, stored, sample.shape, sample.dtype.str, is_fortran, settings, run
        )
