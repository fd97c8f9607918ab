"""Laziness, reuse, pickling, threads, signals and memory."""

import copy
import inspect
import os
import pickle
import runpy
import sys
from concurrent.futures import ThreadPoolExecutor

import meander
import numpy as np
import pytest
from ase.build import bulk
from samples import GOLD, ROOT, assert_rows_of_cli, cubic, porous_gold, python, sponge, wire

EXAMPLES = ROOT / "app/python/examples"
# It takes far longer than any test waits for it.
LONG_CALL = "meander.analyze(cubic(12, 0.5), phase='pores', radius=0.5, voxel=0.05, backend='cpu', progress={})"


def assert_runs(code):
    outcome = python(f"import meander\nfrom samples import *\n{inspect.cleandoc(code)}")
    assert outcome.returncode == 0, outcome.stderr
    return outcome


def test_frames_are_taken_one_at_a_time():
    taken = []
    results = meander.iterate((taken.append(seed) or porous_gold(seed) for seed in range(1000)), axis="x")
    assert [next(results)[0]["frame"], next(results)[0]["frame"]] == [0, 1]
    assert taken == [0, 1]


def test_an_analysis_follows_its_settings_and_positions():
    cell, positions = cubic(6, 0.7)
    analysis = meander.Analysis((cell, positions), cutoff=1.1, axis="x")
    first = analysis.result
    potential = first.field("potential")
    assert analysis.update(cutoff=1.5) == meander.analyze((cell, positions), cutoff=1.5, axis="x")
    moved = positions + np.random.default_rng(0).normal(0, 0.1, positions.shape)
    assert analysis.update(positions=moved, axis=None) == meander.analyze((cell, moved), cutoff=1.5)
    for wrong in ({"positions": moved[1:]}, {"cutoff": -1}):
        with pytest.raises(meander.Error):
            analysis.update(**wrong)
    assert analysis.update() == meander.analyze((cell, moved), cutoff=1.5)
    assert analysis.update(cubic(3))[0]["atoms"] == 27
    np.testing.assert_array_equal(first.field("potential"), potential)


def test_an_analysis_reads_its_file_once(tmp_path):
    atoms = porous_gold()
    atoms.write(tmp_path / "gold.xyz")
    analysis = meander.Analysis(tmp_path / "gold.xyz", axis="x")
    (tmp_path / "gold.xyz").unlink()
    assert analysis.update(cutoff=4.5)["tau_factor"] == pytest.approx(
        meander.analyze(atoms, cutoff=4.5, axis="x")["tau_factor"]
    )


def test_a_result_is_of_the_atoms_as_they_were():
    atoms = porous_gold()
    result = meander.analyze(atoms, axis="x")
    potential = result.field("potential")
    atoms.rattle(1)
    meander.analyze(atoms)
    np.testing.assert_array_equal(result.field("potential"), potential)


def test_a_sample_that_has_changed_gives_no_fields(tmp_path):
    array = sponge()
    np.save(tmp_path / "sponge.npy", array)
    results = [meander.analyze(array), meander.analyze(tmp_path / "sponge.npy"), meander.analyze(wire())]
    array[3] = True
    np.save(tmp_path / "sponge.npy", array)
    for result in results[:2] * 2:
        with pytest.raises(meander.InputError, match="has changed"):
            result.field("potential")


@pytest.mark.parametrize("source", [porous_gold(), [porous_gold(1), porous_gold(2)], sponge(), "gold.xyz"], ids=type)
def test_results_pickle_with_their_fields(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    porous_gold().write("gold.xyz")
    result = meander.analyze(source, axis="y", progress=lambda *_: None)
    potential = result[-1].field("potential")
    monkeypatch.chdir("/")
    for other in (pickle.loads(pickle.dumps(result)), copy.deepcopy(result)):
        assert other == result
        assert repr(other) == repr(result)
        np.testing.assert_array_equal(other[-1].field("potential"), potential)


def test_threads_share_results():
    samples = [cubic(7, 0.7, seed) for seed in range(12)]
    expected = [meander.analyze(sample, cutoff=1.1) for sample in samples]
    potentials = [result.field("potential") for result in expected]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda sample: meander.analyze(sample, cutoff=1.1, threads=1), samples)) == expected
        np.testing.assert_equal(list(pool.map(lambda result: result.field("potential"), expected)), potentials)


def test_calls_in_turn_leave_one_thread():
    assert_runs("""
        import os
        def threads_after(calls):
            for _ in range(calls):
                meander.analyze(wire(), backend="cpu", threads=1)
            return set(os.listdir("/proc/self/task"))
        assert threads_after(1) == threads_after(50)
        """)


def test_forked_processes_after_the_parent_has_worked():
    assert_runs("""
        import multiprocessing
        kept = meander.analyze(cubic(20, 0.7), backend="cpu")
        def work(_):
            return meander.analyze(cubic(20, 0.7), backend="cpu"), kept.field("potential").shape
        with multiprocessing.get_context("fork").Pool(2) as pool:
            assert pool.map(work, range(4)) == [(kept, (kept[0]["atoms"],))] * 4
        """)


def test_dask():
    dask = pytest.importorskip("dask")
    tasks = [dask.delayed(meander.analyze)(porous_gold(seed)) for seed in range(2)]
    assert dask.compute(*tasks, scheduler="processes") == tuple(meander.analyze(porous_gold(seed)) for seed in range(2))


def test_importing_starts_nothing():
    outcome = python(
        inspect.cleandoc("""
        import numpy, os
        def state():
            masks = [line for line in open("/proc/self/status") if line.startswith(("SigCgt", "SigIgn", "SigBlk"))]
            return masks, len(os.listdir("/proc/self/task"))
        import threading
        thread = threading.Thread()  # With its first thread, glibc takes two signals for itself.
        thread.start()
        thread.join()
        before = state()
        import meander
        assert state()[0] == before[0] and state()[1] <= before[1]
        mapped = open("/proc/self/maps").read()
        assert not any(name in mapped for name in ("/libcuda.so", "/libmpi.so", "/libQt6", "/libvtk"))
        assert not {"pandas", "matplotlib", "scipy", "ase"} & set(sys.modules)
        """)
    )
    assert outcome.returncode == 0, outcome.stderr


def test_ctrl_c_from_a_thread_that_runs_meanwhile():
    assert_runs(f"""
        import os, signal, threading
        is_working = threading.Event()
        def interrupt():
            is_working.wait()
            os.kill(os.getpid(), signal.SIGINT)
        threading.Thread(target=interrupt).start()
        try:
            {LONG_CALL.format("lambda *_: is_working.set()")}
        except KeyboardInterrupt:
            assert meander.analyze(wire(), backend="cpu")[0]["edges"] == 5
        else:
            sys.exit("it ran to its end")
        """)


def test_the_interpreter_ends_while_a_daemon_works():
    assert_runs(f"""
        import threading
        is_working = threading.Event()
        threading.Thread(target=lambda: {LONG_CALL.format("lambda *_: is_working.set()")}, daemon=True).start()
        is_working.wait()
        """)


def test_a_progress_function_may_stop_the_work():
    def stop(stage, fraction):
        assert 0 <= fraction <= 1
        raise StopAsyncIteration(stage)

    with pytest.raises(StopAsyncIteration):
        meander.analyze(cubic(12, 0.5), phase="pores", radius=0.5, voxel=0.05, backend="cpu", progress=stop)


def test_the_bar_is_drawn_and_cleared(capsys, monkeypatch):
    monkeypatch.setattr("meander.progress._QUIET_SECONDS", 0)
    meander.analyze([wire(), wire()])
    assert capsys.readouterr().err == ""
    meander.analyze([wire(), wire()], progress=True)
    drawn = capsys.readouterr().err
    assert "of 2" in drawn
    assert drawn.endswith(" \r")


def test_memory_and_open_files_are_flat(tmp_path):
    porous_gold().write(tmp_path / "gold.xyz")
    assert_runs(f"""
        import ctypes, gc, os, warnings
        warnings.simplefilter("ignore")
        def used():
            gc.collect()
            ctypes.CDLL(None).malloc_trim(0)
            return int(open("/proc/self/statm").read().split()[1]) * os.sysconf("SC_PAGE_SIZE")
        sources = [cubic(6, 0.7), sponge((8, 8, 8)), {str(tmp_path / "gold.xyz")!r}]
        def work(calls):
            for call in range(calls):
                result = meander.analyze(sources[call % 3], axis="x", boundary="electrodes")
                result.field("flux"), result.table("profile")
        work(150)
        before = used()
        work(1000)
        assert used() - before < 2e6, used() - before
        files = len(os.listdir("/proc/self/fd"))
        kept = [meander.analyze(sources[2], axis="x") for _ in range(30)]
        assert len(os.listdir("/proc/self/fd")) <= files + 2
        """)


def test_every_setting_has_its_type_and_help():
    source = runpy.run_path(ROOT / "app/python/write_keywords.py")["keywords_source"]()
    assert source == (ROOT / "app/python/meander/keywords.py").read_text(), "run ./run build keywords"
    for function in (meander.analyze, meander.iterate, meander.Analysis.update):
        assert set(meander.SETTINGS) < set(inspect.signature(function).parameters)
        assert "Atoms at most this far apart are joined" in function.__doc__


@pytest.mark.parametrize(
    ("source", "settings"),
    [
        (GOLD, {"frames": 1, "cutoff": 3.5, "axis": "y"}),
        (porous_gold(), {"where": "x > 3", "periodic": "xy"}),
        (bulk("SiC", "zincblende", 4.36).repeat(3), {"pair_factor": {("Si", "C"): 2}, "axis": "x"}),
        (
            wire(types=list("CCNNOO"), radii=np.full(6, 0.6), bonds=[[0, 2], [2, 5]]),
            {"bonds": "file", "types": "C,N,O"},
        ),
        (sponge(), {"labels": 1, "spacing": (1, 2, 3)}),
    ],
    ids=lambda value: type(value).__name__,
)
def test_show_hands_the_window_the_same_problem(source, settings, tmp_path, monkeypatch):
    """The window takes the command line's flags, so a script in its place keeps them, and the file."""
    window = tmp_path / "meander"
    window.write_text(f'#!/bin/sh\ncp "$1" {tmp_path}/sample && shift && printf "%s\\n" "$@" > {tmp_path}/flags\n')
    window.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    result = meander.analyze(source, **settings)
    assert meander.show(result).wait() == 0
    assert_rows_of_cli(
        result, tmp_path / "sample", *(tmp_path / "flags").read_text().splitlines(), but=("file", "note", "timestep")
    )


def test_show_without_the_window(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python"))
    with pytest.raises(meander.Error, match="not installed"):
        meander.show(wire())


def run_example(name, *arguments):
    path = str(EXAMPLES / name)
    return assert_runs(
        f"import runpy; sys.argv = {[path, *map(str, arguments)]}; runpy.run_path({path!r}, run_name='__main__')"
    ).stdout


def test_the_trajectory_example(tmp_path):
    assert "frame 1: τ = " in run_example("trajectory.py", GOLD, tmp_path / "tau.png")
    assert (tmp_path / "tau.png").stat().st_size > 0


def test_the_screening_example(tmp_path):
    (folder := tmp_path / "structures").mkdir()
    for name, edge in {"closed": 3.4, "narrow": 6.0, "wide": 8.0}.items():
        bulk("C", "sc", edge).write(folder / f"{name}.cif")
    (folder / "empty.cif").touch()
    assert "empty.cif" in run_example("screening.py", folder, tmp_path / "ranking.csv")
    lines = (tmp_path / "ranking.csv").read_text().splitlines()[1:]
    assert [line.split(",")[0] for line in lines] == [
        str(folder / f"{name}.cif") for name in ("wide", "narrow", "closed")
    ]


def test_the_volume_example():
    taus = [
        float(line.split("τ = ")[1].split(",")[0]) for line in run_example("volume.py").splitlines() if "τ = " in line
    ]
    # TauFactor's own answer, with its tolerance at 1e-4.
    assert taus == pytest.approx([2.4329] * len(taus), rel=1e-3)
    assert taus
