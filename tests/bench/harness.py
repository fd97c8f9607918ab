"""What the parts of the benchmark share: the programs, the samples and the tables."""

import statistics
import subprocess
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from samples import GOLD_CUTOFF, sample_file
from timing import Stages, run_peer, time_stages

GOLD = ("--cutoff", str(GOLD_CUTOFF))
ONE_CASE = ("--axis", "y", "--boundary", "electrodes")
MFI = Path(__file__).parents[1] / "data/pores/mfi.cif"


def print_table(title: str, head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Markdown, a row at a time."""
    print(f"\n## {title}\n\n| {' | '.join(head)} |\n|{'---|' * len(head)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def ms(seconds: float) -> str:
    return f"{seconds * 1e3:,.{1 if seconds < 0.1 else 0}f}"


def gb(count: float | None) -> str:
    return "" if count is None else f"{count / 1e9:.2f}"


@dataclass
class Bench:
    build: Path
    samples: Path
    backend: str
    repeats: int
    sizes: list[int]
    peers: bool

    @property
    def on_gpu(self) -> bool:
        return self.backend == "cuda"

    @property
    def neighbour_peer(self) -> str:
        return "ALCHEMI" if self.on_gpu else "vesin"

    @property
    def solver_peer(self) -> str:
        return "CuPy" if self.on_gpu else "PyAMG"

    @property
    def volume_peer(self) -> str:
        return "TauFactor" if self.on_gpu else "PoreSpy"

    @cached_property
    def rates(self) -> dict[str, float]:
        return run_peer("rates")[0]

    def file(self, name: str) -> Path:
        if (self.samples / name).exists():
            return self.samples / name
        # In a process of its own: what this one has held would count towards the peak memory of those that it starts.
        with ProcessPoolExecutor(1) as pool:
            return pool.submit(sample_file, self.samples, name).result()

    def stages(self, name: str, *flags: str, axis: str = "y", backend: str = "") -> Stages:
        backend = backend or self.backend
        command = [
            self.build / "tests/bin/stage_timer",
            self.file(name),
            "--axis",
            axis,
            "--backend",
            backend,
            *flags,
        ]
        return time_stages(command, self.repeats, weigh=backend == "cuda")

    def analyze(self, *arguments: str | Path, backend: str = "") -> list[str | Path]:
        """The command."""
        flags = ("--backend", backend or self.backend, "--format", "json")
        return [self.build / "bin/meander-cli", "analyze", *arguments, *flags]

    def graph_seconds(self, cells: int) -> float:
        command = [
            self.build / "tests/bin/graph_timer",
            self.file(f"gold{cells}.bin"),
            GOLD[1],
            str(self.repeats + 1),
        ]
        return statistics.median(map(float, subprocess.check_output(command).split()[1:]))
