"""The parts of the benchmark that run `meander-cli` as a user would."""

import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

from harness import GOLD, MFI, ONE_CASE, Bench, gb, ms, print_table
from timing import on_cores, run_peer, time_process

FRAMES = 300


def whole_processes(bench: Bench) -> None:
    def measure() -> Iterable[list[object]]:
        for cells in (cells for cells in bench.sizes if cells <= 200):
            run = time_process(bench.analyze(bench.file(f"gold{cells}.dump"), *GOLD, *ONE_CASE), bench.repeats)
            yield [f"gold {cells}, {bench.backend}", ms(run.seconds), gb(run.peak_bytes)]
        command = bench.analyze(bench.file("gold90.dump"), *GOLD, *ONE_CASE, backend="cpu")
        run = time_process([*on_cores(2), *command], bench.repeats)
        yield ["gold 90, cpu, two cores", ms(run.seconds), gb(run.peak_bytes)]
        if bench.peers:
            run = run_peer("pyamg", bench.file("gold90.dump"), on_cores(2))[1]
            yield ["gold 90, NumPy + SciPy + PyAMG, two cores", ms(run.seconds), gb(run.peak_bytes)]

    print_table("Whole process, text dump to rows", ["Run", "ms", "Peak host memory, GB"], measure())


def everyday_runs(bench: Bench) -> None:
    """Default settings, many small frames, and the further outputs."""

    def measure(name: str, *arguments: str | Path, backend: str = "") -> list[object]:
        run = time_process(bench.analyze(*arguments, "--timings", "--overwrite", backend=backend), bench.repeats)
        stages = ", ".join(f"{stage} {ms(spent)}" for stage, spent in run.stages.items() if spent >= 0.002)
        return [name, ms(run.seconds), stages]

    def runs(folder: Path) -> Iterable[list[object]]:
        frames = folder / "frames.dump"
        frames.write_bytes(bench.file("gold20.dump").read_bytes() * FRAMES)
        for backend in dict.fromkeys([bench.backend, "cpu"]):
            yield measure(f"{FRAMES} frames of gold 20, {backend}", frames, backend=backend)
        copies = FRAMES if bench.on_gpu else FRAMES // 30
        for index in range(copies):
            shutil.copy(MFI, folder / f"mfi{index}.cif")
        yield measure(f"{copies} copies of MFI", folder / "mfi*.cif", "--phase", "pores")

        cells, side = (193, 512) if bench.on_gpu else (90, 256)
        gold = bench.file(f"gold{cells}.dump")
        yield measure(f"gold {cells}, six cases", gold, *GOLD)
        tables = [word for kind in ("bottlenecks", "paths", "profile") for word in (f"--{kind}-out", folder / kind)]
        yield measure(f"gold {cells}, bottlenecks, paths and profile", gold, *GOLD, *ONE_CASE, *tables)
        yield measure(f"gold {cells}, every atom", gold, *GOLD, *ONE_CASE, "--atoms-out", folder / "atoms.dump")
        pores = ("--phase", "pores", "--voxel", "5.01", "--radius", "1.44")
        yield measure(f"gold {cells}, pores on voxels of 5", gold, *pores, *ONE_CASE)
        yield measure(f"sponge {side}, one axis", bench.file(f"sponge{side}.npy"), "--axis", "x")

    with tempfile.TemporaryDirectory(dir=bench.samples) as folder:
        print_table("Everyday runs", ["Run", "Whole process, ms", "Stages, ms"], runs(Path(folder)))
