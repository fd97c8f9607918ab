"""A line that tells how far long work has come."""

import sys
import time
from collections.abc import Callable
from typing import TypeAlias

# None draws the bar in a terminal or a notebook. A function gets the stage's name and its share done.
Progress: TypeAlias = bool | Callable[[str, float], None] | None

_QUIET_SECONDS = 1
_WIDTH = 24


class Reporter:
    def __init__(self, wanted: Progress) -> None:
        if not (wanted is None or isinstance(wanted, bool) or callable(wanted)):
            raise TypeError(f"progress: expected a bool or a function, found {wanted!r}")
        self._wanted = wanted
        self._start = time.monotonic()
        self._next_drawing = self._start + _QUIET_SECONDS
        self._drawn = 0
        self._done = 0
        self._total: int | None = None

    def count(self, done: int, total: int | None) -> None:
        """Of the frames. Quick ones report no stage, so this draws too."""
        self._done, self._total = done, total
        if done > 0:
            self("", 0)

    def __call__(self, stage: str, fraction: float) -> None:
        if callable(self._wanted):
            self._wanted(stage or f"{self._done} frames done", fraction if stage else self._share_of_frames())
        elif time.monotonic() >= self._next_drawing and self._draws():
            self._next_drawing = time.monotonic() + 0.1
            self._draw(stage, fraction)

    def _share_of_frames(self) -> float:
        return self._done / self._total if self._total else 0

    def _draws(self) -> bool:
        if self._wanted is not None or sys.stderr is None:
            return bool(self._wanted)
        return sys.stderr.isatty() or type(sys.stderr).__module__.startswith("ipykernel")

    def _draw(self, stage: str, fraction: float) -> None:
        is_series = self._total is not None and self._total > 1
        filled = round(_WIDTH * min(max(self._share_of_frames() if is_series else fraction, 0), 1))
        frame = (
            f"frame {self._done + 1} of {self._total}" if is_series else f"frame {self._done + 1}" * (self._done > 0)
        )
        parts = (f"[{'#' * filled:-<{_WIDTH}}]", f"{time.monotonic() - self._start:.0f} s", frame, stage)
        line = "  ".join(filter(None, parts))[:79]
        print(f"\r{line:<{self._drawn}}", end="", file=sys.stderr, flush=True)
        self._drawn = len(line)

    def clear(self) -> None:
        if self._drawn > 0:
            print(f"\r{'':{self._drawn}}\r", end="", file=sys.stderr, flush=True)
            self._drawn = 0
