"""The parts of the benchmark that join atoms."""

import os
import subprocess
from collections.abc import Sequence

from floors import floor_bytes
from harness import GOLD, Bench, gb, ms, print_table
from timing import run_peer

HARD_NETWORKS = {
    "diluted": ("--cutoff", "1.1"),
    "fibres": ("--cutoff", "1.2"),
    "polydisperse": ("--weight", "contact"),
    "two_phases": ("--cutoff", "1.1", "--pair-factor", "1-1=1e6"),
}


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
        peer = run_peer(bench.solver_peer, bench.file(f"gold{cells}.dump"))[0]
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
        head = [
            "gold",
            "Meander, ms",
            f"{bench.solver_peer}, ms",
            "Its iterations",
            "SciPy's neighbours, ms",
            "Both tau_factor",
        ]
        print_table(
            "Set-up and solve",
            head,
            (measure(cells) for cells in bench.sizes if cells <= 200),
        )


def linking_seconds(bench: Bench, cells: int) -> float:
    """On the CPU it includes the clusters."""
    if bench.on_gpu:
        return bench.graph_seconds(cells)
    return bench.stages(f"gold{cells}.bin", *GOLD).seconds["Joining atoms"]


def neighbour_lists(bench: Bench) -> None:
    name = bench.neighbour_peer

    def measure(cells: int) -> list[object]:
        edges = bench.stages(f"gold{cells}.bin", *GOLD).row["edges"]
        peer = run_peer(name, bench.file(f"gold{cells}.dump"))[0]
        return [cells, ms(linking_seconds(bench, cells)), ms(peer["seconds"]), f"{edges:,}; {peer['edges']:,}"]

    if bench.peers:
        head = ["gold", "Meander, ms", f"{name}, ms", "The edges of each"]
        print_table("Neighbour lists", head, (measure(cells) for cells in bench.sizes if cells <= 200))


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
