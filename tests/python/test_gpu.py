"""The CUDA back end, and arrays that lie on the GPU."""

import meander
import numpy as np
import pytest
from samples import GOLD, cubic, python, sponge

SOURCES = [
    (cubic(12, 0.7), {"cutoff": 1.1}),
    (cubic(12, 0.7), {"cutoff": 1.1, "where": "y > 3"}),
    (cubic(6, 0.1), {"cutoff": 1.1}),
    # Its flux is large enough for the GPU module's parallel copies.
    (sponge((90, 80, 84)), {"axis": "x"}),
]


@pytest.fixture(params=["cupy", "torch"])
def library(request):
    return pytest.importorskip(request.param)


def to_gpu(library, array):
    return library.asarray(array) if library.__name__ == "cupy" else library.asarray(array, device="cuda")


def test_the_gpu_is_the_default():
    row = meander.analyze(GOLD, frames=0, cutoff=3.5, axis="y")[0]
    assert (row["backend"], row["tau_factor"]) == ("cuda", pytest.approx(2.698548636, rel=1e-8))


def test_arrays_come_from_the_gpu(library):
    array = sponge()
    expected = meander.analyze(array)["tau_factor"]
    assert meander.analyze(to_gpu(library, array))["tau_factor"] == pytest.approx(expected)
    assert meander.analyze(to_gpu(library, array.swapaxes(0, 2).copy()).swapaxes(0, 2))["tau_factor"] == pytest.approx(
        expected
    )
    cell, positions = cubic(8, 0.7)
    assert meander.analyze((cell, to_gpu(library, positions)), cutoff=1.1) == meander.analyze(
        (cell, positions), cutoff=1.1
    )


def test_work_on_the_callers_stream_is_awaited():
    cupy = pytest.importorskip("cupy")
    with cupy.cuda.Stream(non_blocking=True):
        volume = cupy.zeros((8, 8, 8))
        busy = cupy.ones((6000, 6000))
        for _ in range(20):
            busy = busy @ busy / 6000
        volume += busy[0, 0].round()
        assert meander.analyze(volume, labels=1, axis="x")[0]["porosity"] == 1


@pytest.mark.parametrize(("source", "settings"), SOURCES)
@pytest.mark.parametrize("backend", ["cuda", "cpu"])
def test_fields_stay_on_the_gpu(library, source, settings, backend):
    result = meander.analyze(source, backend=backend, **settings)
    names = ["potential", "flux", "role", "clearance" if result[0]["phase"] == "pores" else "cluster"]
    expected = [result.field(name) for name in names]
    fields = [result.field(name, device="cuda") for name in names]
    assert {field.__dlpack_device__() for field in fields} == {(2, 0)}
    arrays = [library.from_dlpack(field) for field in fields]
    del result, fields
    meander.analyze(sponge(seed=5))
    for array, wanted in zip(arrays, expected):
        np.testing.assert_array_equal(np.from_dlpack(array, device="cpu"), wanted, strict=True)


def test_the_gpus_memory_is_returned():
    pytest.importorskip("cupy")
    outcome = python(
        "import cupy, meander, samples\n"
        "def free():\n"
        "    meander.analyze(samples.sponge((160, 160, 160)), axis='x').field('flux', device='cuda')\n"
        "    return cupy.cuda.runtime.memGetInfo()[0]\n"
        "meander.analyze(samples.sponge())\n"
        "before = cupy.cuda.runtime.memGetInfo()[0]\n"
        "assert before - min(free() for _ in range(10)) < 40e6"
    )
    assert outcome.returncode == 0, outcome.stderr
