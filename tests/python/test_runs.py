"""Summaries, means over frames, displacements and densities."""

import pickle

import meander
import numpy as np
import pandas
import pytest
from ase import Atoms
from ase.io import write
from samples import assert_rows_of_cli, cli, porous_gold

pytestmark = pytest.mark.filterwarnings("ignore::meander.MeanderWarning")


@pytest.fixture(scope="module")
def walkers():
    """Free walkers in a small box, and their unwrapped positions."""
    random = np.random.default_rng(1)
    walks = (random.random((40, 3)) * 6 + random.normal(0, 0.4, (60, 40, 3)).cumsum(axis=0)).round(5)
    return [Atoms("Li40", (positions % 6).round(5), cell=[6, 6, 6], pbc=True) for positions in walks], walks


@pytest.mark.parametrize("name", meander.catalogue.RUN_TABLES)
def test_tables_of_a_run_are_the_command_lines(tmp_path, name):
    write(tmp_path / "run.xyz", [porous_gold(seed) for seed in range(4)])
    settings = {"phase": "pores", "voxel": 1.0, "probe": 0} if name == "mean_pore_sizes" else {}
    flags = [f"--{key}={value}" for key, value in settings.items()]
    cli(tmp_path / "run.xyz", "--axis=x", "--frames=1:", *flags, f"--{name.replace('_', '-')}-out", tmp_path / "t.csv")
    table = meander.analyze(tmp_path / "run.xyz", axis="x", frames="1:", **settings).table(name)
    expected = pandas.read_csv(tmp_path / "t.csv")
    assert len(expected) > 0
    pandas.testing.assert_frame_equal(table.to_pandas(), expected, check_dtype=False, atol=1e-9)


def test_the_methods_quote_the_summary():
    result = meander.analyze([porous_gold(seed) for seed in range(5)], axis="x", boundary="periodic")
    summary = result.summary()
    assert summary["mean"][summary["column"] == "tau_factor"] == pytest.approx(result["tau_factor"].mean(), rel=1e-9)
    assert "Over the run's 5 frames" in result.methods()
    assert "Over the run" not in result[:1].methods()


def test_a_density_of_frames_in_memory_is_that_of_their_file(walkers, tmp_path):
    frames, walks = walkers
    write(tmp_path / "run.xyz", frames)
    flags = ["--phase=density", "--axis=y", "--smoothing=1", "--frames=10:"]
    for source in (frames, iter(frames), tmp_path / "run.xyz"):
        result = meander.analyze(source, phase="density", axis="y", smoothing=1, frames="10:")
        assert_rows_of_cli(result, tmp_path / "run.xyz", *flags)
    assert result[0]["msd"] == pytest.approx(((walks[-1] - walks[10])[:, 1] ** 2).mean())
    assert pickle.loads(pickle.dumps(result)).field("density").mean() == pytest.approx(40 / 6**3, rel=1e-5)
    assert result.table("msd")["msd_y"][-1] == pytest.approx(result[0]["msd"])
    assert "averaged over 50 frames" in result.methods()


def test_one_frame_gives_no_density(walkers):
    with pytest.raises(meander.InputError, match="at least two frames"):
        meander.analyze(walkers[0][0], phase="density")
