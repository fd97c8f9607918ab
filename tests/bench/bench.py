"""Times Meander's stages and whole runs beside their floors and other tools. docs/performance.md explains it."""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from floors import floor_bytes
from samples import GOLD_CUTOFF, sample_file
from timing import Stages, on_cores, run_peer, time_process, time_stages

GOLD = ("--cutoff", str(GOLD_CUTOFF))
HARD_NETWORKS = {
    "diluted": ("--cutoff", "1.1"),
    "fibres": ("--cutoff", "1.2"),
    "polydisperse": ("--weight", "contact"),
    "two_phases": ("--cutoff", "1.1", "--pair-factor", "1-1=1e6"),
}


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

    def analyze(self, cells: int, backend: str) -> list[str | Path]:
        flags = [
            *GOLD,
            "--axis",
            "y",
            "--boundary",
            "electrodes",
            "--backend",
            backend,
            "--format",
            "csv",
        ]
        return [
            self.build / "bin/meander-cli",
            "analyze",
            self.file(f"gold{cells}.dump"),
            *flags,
        ]

    def graph_seconds(self, cells: int) -> float:
        command = [
            self.build / "tests/bin/graph_timer",
            self.file(f"gold{cells}.bin"),
            GOLD[1],
            str(self.repeats + 1),
        ]
        return statistics.median(map(float, subprocess.check_output(command).split()[1:]))


def gold_stages(bench: Bench) -> None:
    for cells in bench.sizes:
        run = bench.stages(f"gold{cells}.bin", *GOLD)
        row, seconds = run.row, dict(run.seconds)
        floors = {}
        if bench.on_gpu:
            graph = bench.graph_seconds(cells)
            rest = seconds.pop("Joining atoms") - graph
            seconds = {
                "Sorting and linking": graph,
                "Upload and clusters": rest,
                **seconds,
            }
            moved = floor_bytes(row["atoms"], row["edges"], row["iterations"])
            floors = {stage: count / bench.rates["memory"] for stage, count in moved.items()}
            floors["Upload and clusters"] = floors.pop("Clusters") + 24 * row["atoms"] / bench.rates["upload"]
            floors["Every column"] = sum(floors.values())
        del seconds["Preparing"]
        seconds |= {"Every column": run.total, "The first time": run.first_total}
        print_table(
            f"gold {cells} on {run.device}: {row['atoms']:,} atoms, {row['edges']:,} edges, {row['iterations']} "
            f"iterations, tau_factor {row['tau_factor']:.6f}" + (f", {gb(run.gpu_bytes)} GB" if bench.on_gpu else ""),
            ["Stage", "ms", "Floor, ms"],
            [[stage, ms(spent), ms(floors[stage]) if stage in floors else ""] for stage, spent in seconds.items()],
        )
    if bench.on_gpu:
        print(f"\nCopies: {gb(bench.rates['memory'])} GB/s on the GPU, {gb(bench.rates['upload'])} GB/s to it.")


def hard_networks(bench: Bench) -> None:
    def measure(name: str, flags: Sequence[str], boundary: str) -> list[object]:
        run = bench.stages(f"{name}.bin", *flags, "--boundary", boundary)
        counts = [f"{run.row[column]:,}" for column in ("atoms", "edges", "iterations")]
        return [name, boundary, *counts, ms(run.solver), ms(run.total)]

    cases = [(f"gold{cells}", GOLD, "periodic") for cells in bench.sizes]
    cases += [(*network, boundary) for network in HARD_NETWORKS.items() for boundary in ("electrodes", "periodic")]
    head = [
        "Sample",
        "Boundary",
        "Atoms",
        "Edges",
        "Iterations",
        "Set-up and solve, ms",
        "Every column, ms",
    ]
    print_table("Periodic solves and hard networks", head, (measure(*case) for case in cases))


def peer_solvers(bench: Bench) -> None:
    def measure(cells: int) -> list[object]:
        ours = bench.stages(f"gold{cells}.bin", *GOLD)
        peer = run_peer("cupy" if bench.on_gpu else "pyamg", bench.file(f"gold{cells}.dump"))[0]
        taus = f"{ours.row['tau_factor']:.6f}, {peer['tau_factor']:.6f}"
        return [
            cells,
            ms(ours.solver),
            ms(peer["seconds"]),
            peer["iterations"],
            ms(peer["neighbour_seconds"]),
            taus,
        ]

    if bench.peers:
        name = "CuPy" if bench.on_gpu else "PyAMG"
        head = [
            "gold",
            "Meander, ms",
            f"{name}, ms",
            "Its iterations",
            "SciPy's neighbours, ms",
            "Both tau_factor",
        ]
        print_table(
            "Set-up and solve",
            head,
            (measure(cells) for cells in bench.sizes if cells <= 200),
        )


def volumes(bench: Bench) -> None:
    def own_row(side: int, tool: str, *flags: str) -> list[object]:
        run = bench.stages(f"sponge{side}.npy", *flags, axis="x")
        stages = ", ".join(f"{stage} {ms(spent)}" for stage, spent in run.seconds.items())
        return [
            side,
            tool,
            ms(run.total),
            gb(run.gpu_bytes),
            run.row["iterations"],
            f"{run.row['tau_factor']:.4f}",
            stages,
        ]

    def measure(side: int) -> Iterable[list[object]]:
        yield own_row(side, "Meander")
        for solid in ("0.1", "1e-6"):
            flags = ("--conductivity", "1=1", "--conductivity", f"0={solid}")
            yield own_row(side, f"Meander, the solid conducting {solid}", *flags)
        if bench.on_gpu and bench.peers:
            peer = run_peer("taufactor", bench.file(f"sponge{side}.npy"))[0]
            yield [
                side,
                "TauFactor",
                ms(peer["seconds"]),
                gb(peer["gpu_bytes"]),
                peer["iterations"],
                f"{peer['tau_factor']:.4f}",
                "",
            ]

    head = [
        "sponge",
        "Tool",
        "ms",
        "GPU memory, GB",
        "Iterations",
        "tau_factor",
        "Stages, ms",
    ]
    sides = (256, 512) if bench.on_gpu else (256,)
    print_table(
        "Volume in memory to tau_factor",
        head,
        (row for side in sides for row in measure(side)),
    )


def whole_processes(bench: Bench) -> None:
    def measure() -> Iterable[list[object]]:
        for cells in (cells for cells in bench.sizes if cells <= 200):
            run = time_process(bench.analyze(cells, bench.backend), bench.repeats)
            yield [
                f"gold {cells}, {bench.backend}",
                ms(run.seconds),
                gb(run.peak_bytes),
            ]
        run = time_process([*on_cores(2), *bench.analyze(90, "cpu")], bench.repeats)
        yield ["gold 90, cpu, two cores", ms(run.seconds), gb(run.peak_bytes)]
        if bench.peers:
            run = run_peer("pyamg", bench.file("gold90.dump"), on_cores(2))[1]
            yield [
                "gold 90, NumPy + SciPy + PyAMG, two cores",
                ms(run.seconds),
                gb(run.peak_bytes),
            ]

    print_table(
        "Whole process, text dump to CSV",
        ["Run", "ms", "Peak host memory, GB"],
        measure(),
    )


def cpu_scaling(bench: Bench) -> None:
    cores = len(os.sched_getaffinity(0))
    counts = sorted({min(4**k, cores) for k in range(cores.bit_length())})
    runs = [bench.stages("gold90.bin", *GOLD, "--threads", str(count), backend="cpu") for count in counts]
    if any(run.row != runs[0].row for run in runs):
        raise RuntimeError("the row depends on the number of threads")
    rows = [[stage, *(ms(run.seconds[stage]) for run in runs)] for stage in runs[0].seconds if stage != "Preparing"]
    rows.append(["Every column", *(ms(run.total) for run in runs)])
    print_table("gold 90 on the CPU, ms", ["Threads", *map(str, counts)], rows)


def window(bench: Bench) -> None:
    """Needs a display; on a software renderer, it times that."""
    timers = bench.build / "tests/bin"
    for cells in (cells for cells in bench.sizes if cells <= 200):
        print(f"\n## Drawing gold {cells}\n", flush=True)
        subprocess.run([timers / "view_bench", bench.file(f"gold{cells}.bin")], check=True)
    print("\n## Dragging the cutoff of gold 90\n", flush=True)
    subprocess.run([timers / "drag_timer", bench.file("gold90.bin")], check=True)


PARTS: dict[str, Callable[[Bench], None]] = {
    "stages": gold_stages,
    "hard": hard_networks,
    "solvers": peer_solvers,
    "volumes": volumes,
    "processes": whole_processes,
    "threads": cpu_scaling,
    "window": window,
}


def main() -> None:
    has_gpu = shutil.which("nvidia-smi") is not None
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument(
        "parts",
        nargs="*",
        metavar="PART",
        help=f"of {', '.join(PARTS)}; default: all but the last",
    )
    parser.add_argument(
        "--build",
        type=Path,
        required=True,
        help="the folder that holds bin/ and tests/bin/",
    )
    parser.add_argument(
        "--samples",
        type=Path,
        help="where samples are kept; default: BUILD/bench/samples",
    )
    parser.add_argument("--backend", choices=["cuda", "cpu"], default="cuda" if has_gpu else "cpu")
    parser.add_argument(
        "--gold",
        type=int,
        nargs="+",
        help="cells along an edge; default: 90, and 193 on a GPU",
    )
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--no-peers", action="store_true")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no part is named {unknown.pop()}")
    if options.repeats < 1:
        parser.error("--repeats must be at least 1")
    samples = options.samples or options.build / "bench/samples"
    sizes = options.gold or ([90, 193] if options.backend == "cuda" else [90])
    bench = Bench(
        options.build,
        samples,
        options.backend,
        options.repeats,
        sizes,
        not options.no_peers,
    )
    try:
        for part in options.parts or list(PARTS)[:-1]:
            PARTS[part](bench)
    except (subprocess.CalledProcessError, FileNotFoundError, RuntimeError) as error:
        sys.exit(f"bench: {error}")


if __name__ == "__main__":
    main()
