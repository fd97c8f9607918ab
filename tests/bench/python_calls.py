"""What the Python package adds to the pipeline: ./run python tests/bench/python_calls.py [cpu|cuda]"""

import statistics
import sys
import time
import warnings

import meander
import numpy as np
from ase.build import bulk
from meander import _core, sources
from meander.places import Loader
from meander.settings import changed
from scipy.ndimage import gaussian_filter


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def gold(cells, atoms):
    crystal = bulk("Au", cubic=True).repeat(cells)
    crystal = crystal[np.sort(np.random.default_rng(0).permutation(len(crystal))[:atoms])]
    crystal.rattle(0.05)
    return crystal


def compare(title, source, repeats, backend, **settings):
    """Takes turns between whole calls and the pipeline alone, on a frame that is already in the core."""
    engine, run, core_settings = _core.Engine(backend), _core.Runner(0, None), _core.Settings(changed({}, settings))
    kept = [meander.analyze(source, backend=backend, **settings)]
    (place,), _ = sources.places_in_memory(source, None)
    whole, alone = [], []
    for _ in range(repeats):
        whole.append(seconds(lambda: kept.append(meander.analyze(source, backend=backend, **settings))))
        question = _core.Question(engine, Loader().load(place, core_settings, run), core_settings, run)
        alone.append(seconds(lambda asked=question: asked.rows(False)))
    call, pipeline = statistics.median(whole), statistics.median(alone)
    print(f"{title}: {1e3 * call:.2f} ms, the pipeline {1e3 * pipeline:.2f} ms, {call / pipeline - 1:+.1%}", flush=True)


def main(backend="cpu"):
    warnings.simplefilter("ignore")
    compare("100 atoms, defaults", gold(3, 100), 500, backend)
    compare("100 atoms, a cutoff and one axis", gold(3, 100), 500, backend, cutoff=3.5, axis="y")
    compare("1,000,000 atoms, one axis", gold(70, 1_000_000), 3, backend, axis="y")
    noise = np.random.default_rng(0).standard_normal((192,) * 3, dtype=np.float32)
    compare("192³ voxels, one axis", gaussian_filter(noise, 3) > 0, 3, backend, axis="x")


if __name__ == "__main__":
    main(*sys.argv[1:])
