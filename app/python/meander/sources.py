"""The frames of whatever the caller hands over."""

import itertools
import numbers
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from typing import Any, TypeAlias

from . import _core, adapters
from .errors import InputError, UsageError
from .places import InMemory
from .settings import Words
from .structure import Structure

Frames: TypeAlias = int | slice | range | str | None

_PATH = (str, bytes, os.PathLike)


def paths_of(source: Any) -> list[str] | None:
    """None unless the source is a path, or a list of them."""
    if isinstance(source, _PATH):
        return [os.fsdecode(source)]
    if isinstance(source, list | tuple) and source and all(isinstance(item, _PATH) for item in source):
        return [os.fsdecode(item) for item in source]
    return None


def unpacked(source: Any, frames: Frames) -> tuple[Any, Frames, Words]:
    """A project file stands for its data, its frame and its settings. Paths that come lazily, as from `Path.glob`, are
    listed, since files that belong together are found among them all."""
    if isinstance(source, Iterator):
        ahead, source = itertools.tee(source)
        if paths_of(next(ahead, None)):
            source = list(source)
    paths = paths_of(source)
    if paths is None or len(paths) > 1 or (project := _core.read_project(paths[0])) is None:
        return source, frames, {}
    data, frame, words = project
    return data, frame if frames is None else frames, words


def slice_of(frames: Frames) -> int | slice:
    if frames is None:
        return slice(None)
    if isinstance(frames, range) and min(frames.start, frames.stop + 1) >= 0:
        return slice(frames.start, frames.stop if frames.stop >= 0 else None, frames.step)
    if isinstance(frames, str):
        try:
            ends = [int(end) if end else None for end in frames.split(":")]
            return slice_of(slice(*ends)) if len(ends) > 1 else int(frames)
        except (TypeError, ValueError):
            raise UsageError(f"frames: expected N or START:STOP:STEP, found {frames!r}") from None
    if isinstance(frames, slice) and frames.step != 0:
        parts = (frames.start, frames.stop, frames.step)
        if all(isinstance(part, numbers.Integral | None) for part in parts):
            return frames
    if isinstance(frames, numbers.Integral) and not isinstance(frames, bool):
        return int(frames)
    raise UsageError(f"frames: expected an index or a slice, found {frames!r}")


def text_of(chosen: int | slice) -> str:
    """As the flag takes it."""
    if isinstance(chosen, int):
        return str(chosen)
    return ":".join("" if end is None else str(end) for end in (chosen.start, chosen.stop, chosen.step))


def _indices(chosen: int | slice, count: int) -> range:
    if isinstance(chosen, int):
        found = range(chosen % count, chosen % count + 1) if -count <= chosen < count else range(0)
    else:
        found = range(count)[chosen]
    if not found:
        raise InputError(f"there are {count} frames, counted from 0, so '{text_of(chosen)}' chooses none")
    return found


def _name_of(value: object) -> str:
    return f"<{'Structure' if isinstance(value, tuple) else type(value).__name__}>"


def _sample_of(value: Any) -> adapters.Sample:
    sample = adapters.sample_of(value)
    if sample is None:
        raise TypeError(
            f"cannot analyse a {type(value).__name__}: expected a path, a 2D or 3D array, (cell, positions), "
            "(sparse matrix, positions), a Structure, or atoms of ASE, pymatgen, MDAnalysis or OVITO"
        )
    return sample


def places_in_memory(source: Any, frames: Frames) -> tuple[Iterable[InMemory], int | None]:
    """The chosen frames, which are converted one at a time, and their number if it is known."""
    chosen = slice_of(frames)
    name = _name_of(source)
    if (trajectory := adapters.trajectory_of(source, frames is not None)) is not None:
        first = InMemory(name, 0, trajectory)
        indices = _indices(chosen, len(trajectory))
        return (InMemory(name, k, trajectory, first) if k > 0 else first for k in indices), len(indices)
    sample = adapters.sample_of(source)
    if sample is not None:
        return [InMemory(name, 0, sample) for _ in _indices(chosen, 1)], 1
    if isinstance(source, Mapping) or hasattr(source, "columns") or not isinstance(source, Iterable):
        _sample_of(source)
    if isinstance(source, Sized) and hasattr(source, "__getitem__"):
        indices = _indices(chosen, len(source))
        return _places_of(source[0], ((k, source[k]) for k in indices)), len(indices)
    return _places_of_stream(iter(source), chosen), None


def _places_of_stream(items: Iterator[Any], chosen: int | slice) -> Iterator[InMemory]:
    ends: Sequence[Any] = (chosen, chosen + 1) if isinstance(chosen, int) else (chosen.start, chosen.stop, chosen.step)
    if any(end is not None and end < 0 for end in ends):
        raise UsageError("frames: those of an iterator cannot be counted from the end")
    first = next(items, None)
    if first is None:
        raise InputError("the iterator holds no frames")
    return _places_of(first, itertools.islice(enumerate(itertools.chain([first], items)), *ends))


def _places_of(first_item: Any, items: Iterable[tuple[int, Any]]) -> Iterator[InMemory]:
    """Items with the first one's atoms are frames of its trajectory. Others stand alone, as unrelated files do."""
    start = _sample_of(first_item)
    first = InMemory(_name_of(first_item), 0, start)

    def place_of(index: int, item: Any) -> InMemory:
        if index == 0:
            return first
        sample = _sample_of(item)
        follows = isinstance(sample, Structure) and isinstance(start, Structure) and sample.has_atoms_of(start)
        return InMemory(_name_of(item), index, sample, first if follows else None)

    return itertools.starmap(place_of, items)
