"""The part of the benchmark that plots time against size, beside the other tools."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from harness import GOLD, Bench, ms, print_table
from network_parts import linking_seconds
from timing import run_peer


@dataclass
class Panel:
    title: str
    unit: str
    peer: str
    points: list[tuple[float, float, float | None]]  # The size, Meander's seconds and the peer's.


def measure_panels(bench: Bench) -> list[Panel]:
    def panel(title: str, unit: str, peer: str, sizes: list[int], measure: Callable[[int], tuple[int, float]]) -> Panel:
        def of_peer(size: int) -> float:
            name = f"gold{size}.dump" if unit == "Atoms" else f"sponge{size}.npy"
            return run_peer(peer, bench.file(name))[0]["seconds"]

        return Panel(title, unit, peer, [(*measure(size), of_peer(size) if bench.peers else None) for size in sizes])

    golds = {cells: bench.stages(f"gold{cells}.bin", *GOLD) for cells in sorted({20, 42, *bench.sizes}) if cells <= 200}

    def linking(cells: int) -> tuple[int, float]:
        return golds[cells].row["atoms"], linking_seconds(bench, cells)

    def solving(cells: int) -> tuple[int, float]:
        return golds[cells].row["atoms"], golds[cells].solver

    def volume(side: int) -> tuple[int, float]:
        return side**3, bench.stages(f"sponge{side}.npy", axis="x").total

    spanning = [cells for cells in golds if cells > 20]  # The smallest does not span its cell along y.
    sides = [128, 256, 512] if bench.on_gpu else [96, 128]
    return [
        panel("Neighbour list", "Atoms", bench.neighbour_peer, list(golds), linking),
        panel("Set-up and solve", "Atoms", bench.solver_peer, spanning, solving),
        panel("Volume to tau_factor", "Voxels", bench.volume_peer, sides, volume),
    ]


def plot(panels: list[Panel], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 3.3), layout="constrained")
    for axes, panel in zip(figure.subplots(1, len(panels)), panels, strict=True):
        sizes, ours, theirs = zip(*panel.points, strict=True)
        if None not in theirs:
            axes.loglog(sizes, theirs, "s--", color="grey", label=panel.peer)
        axes.loglog(sizes, ours, "o-", color="tab:blue", label="Meander")
        axes.set(title=panel.title, xlabel=panel.unit, ylabel="Seconds")
        axes.grid(alpha=0.3)
        axes.legend(frameon=False)
    figure.savefig(path, dpi=110)


def time_against_size(bench: Bench) -> None:
    panels = measure_panels(bench)
    rows = [
        [panel.title, f"{size:,}", ms(ours), "" if theirs is None else f"{panel.peer} {ms(theirs)}"]
        for panel in panels
        for size, ours, theirs in panel.points
    ]
    print_table("Time against size", ["Work", "Atoms or voxels", "Meander, ms", "Other tool, ms"], rows)

    path = bench.samples.parent / "time-against-size.png"
    plot(panels, path)
    print(f"\nThe plot is {path}")
