"""The parts of the benchmark on volumes, and on the pores between atoms."""

import csv
import json
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

from harness import MFI, Bench, gb, ms, print_table
from timing import run_peer, time_process


def volumes(bench: Bench) -> None:
    def own_row(side: int, tool: str, *flags: str) -> list[object]:
        run = bench.stages(f"sponge{side}.npy", *flags, axis="x")
        stages = ", ".join(f"{stage} {ms(spent)}" for stage, spent in run.seconds.items())
        return [side, tool, ms(run.total), gb(run.gpu_bytes), f"{run.row['tau_factor']:.4f}", stages]

    def measure(side: int) -> Iterable[list[object]]:
        yield own_row(side, "Meander")
        for solid in ("0.1", "1e-6"):
            flags = ("--conductivity", "1=1", "--conductivity", f"0={solid}")
            yield own_row(side, f"Meander, the solid conducting {solid}", *flags)
        if bench.peers:
            name = bench.volume_peer
            peer = run_peer(name, bench.file(f"sponge{side}.npy"))[0]
            yield [side, name, ms(peer["seconds"]), gb(peer.get("gpu_bytes")), f"{peer['tau_factor']:.4f}", ""]

    head = ["sponge", "Tool", "ms", "GPU memory, GB", "tau_factor", "Stages, ms"]
    sides = (256, 512) if bench.on_gpu else (128,)
    print_table("Volume in memory to tau_factor", head, (row for side in sides for row in measure(side)))


def memory(bench: Bench) -> None:
    """Compares the estimate by which a volume is refused with what its solve takes."""

    def measure(name: str, *flags: str) -> list[object]:
        run = bench.stages(f"{name}.npy", *flags, axis="x")
        assert run.gpu_bytes and run.expected_bytes
        share = f"{run.expected_bytes / run.gpu_bytes:.2f}"
        return [" ".join([name, *flags]), gb(run.expected_bytes), gb(run.gpu_bytes), share]

    contrast = ("--conductivity", "1=1", "--conductivity", "0=0.1")
    cases = [("sponge512",), ("sponge512", "--labels", "0"), ("sponge512", *contrast), ("noise384",), ("section8192",)]
    if bench.on_gpu:
        print_table("GPU memory", ["Volume", "Estimate, GB", "Taken, GB", "Ratio"], (measure(*case) for case in cases))


def write_for_zeo(bench: Bench, folder: Path) -> Path:
    """MFI with all its atoms, since Zeo++ does not expand a CIF by its space group's name."""
    facts = time_process([bench.build / "bin/meander-cli", "info", MFI, "--format", "json"], 1).output
    time_process(bench.analyze(MFI, "--axis", "x", "--atoms-out", folder / "atoms.csv"), 1)
    atoms = list(csv.DictReader((folder / "atoms.csv").read_text().splitlines()))
    vectors = [f"v{name}= {x} {y} {z}" for name, (x, y, z) in zip("abc", json.loads(facts)["cell"], strict=True)]
    lines = ["Unit cell vectors:", *vectors, str(len(atoms)), *("{element} {x} {y} {z}".format(**a) for a in atoms)]
    (path := folder / "mfi.v1").write_text("\n".join(lines) + "\n")
    return path


def frameworks(bench: Bench) -> None:
    """Whole processes. Zeo++ runs in its high-accuracy mode, with its own radii and as many samples as it advises."""
    probe = "1.3"
    ours = time_process(bench.analyze(MFI, "--phase", "pores", "--radii", "zeo++", "--probe", probe), bench.repeats)
    found = [row for row in map(json.loads, ours.output.splitlines()) if row["boundary"] == "periodic"]
    columns = ("largest_cavity_diameter", "pore_limiting_diameter", "surface_area_per_mass", "porosity")
    rows = [["Meander, with six tortuosities", ms(ours.seconds), *(f"{max(r[c] for r in found):.4g}" for c in columns)]]
    if bench.peers:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            structure = write_for_zeo(bench, folder)
            start = time.perf_counter()
            for work in (["-res"], ["-sa", probe, probe, "2000"], ["-vol", probe, probe, "50000"]):
                time_process(["network", "-ha", *work, folder / work[0][1:], structure], 1)
            seconds = time.perf_counter() - start
            words = [word for kind in ("res", "sa", "vol") for word in (folder / kind).read_text().split()]
        values = [*words[1:3], *(words[words.index(key) + 1] for key in ("ASA_m^2/g:", "AV_Volume_fraction:"))]
        rows.append(["Zeo++", ms(seconds), *(f"{float(value):.4g}" for value in values)])
    print_table("MFI: diameters, area and volume", ["Tool", "ms", *columns], rows)
