"""Times Meander's stages and whole runs beside their floors and other tools. docs/performance.md explains it."""

import argparse
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from harness import Bench
from network_parts import cpu_scaling, gold_stages, hard_networks, neighbour_lists, peer_solvers, window
from pore_parts import frameworks, memory, volumes
from process_parts import everyday_runs, whole_processes
from scaling import time_against_size

PARTS: dict[str, Callable[[Bench], None]] = {
    "stages": gold_stages,
    "hard": hard_networks,
    "solvers": peer_solvers,
    "neighbours": neighbour_lists,
    "volumes": volumes,
    "memory": memory,
    "frameworks": frameworks,
    "everyday": everyday_runs,
    "processes": whole_processes,
    "threads": cpu_scaling,
    "scaling": time_against_size,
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
    samples.mkdir(parents=True, exist_ok=True)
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
