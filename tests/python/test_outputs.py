"""Rows, fields, tables, checks and plots."""

import meander
import numpy as np
import pandas
import pytest
from matplotlib import pyplot
from samples import cli, cubic, porous_gold, sponge, wire

ATOM_TABLES = (
    "atoms",
    "edges",
    "clusters",
    "coordination",
    "bottlenecks",
    "rdf",
    "paths",
    "profile",
    "convergence",
    "check",
    "sweep",
    "sub_volumes",
)
PORE_TABLES = ("pore_sizes", "paths", "profile", "convergence", "check", "interfaces", "sub_volumes")


@pytest.fixture
def gold_file(tmp_path):
    porous_gold().write(tmp_path / "gold.xyz")
    return tmp_path / "gold.xyz"


@pytest.fixture
def sponge_file(tmp_path):
    np.save(tmp_path / "sponge.npy", sponge())
    return tmp_path / "sponge.npy"


def three_layers():
    """Labels 1, 2 and 3 lie side by side along y, and 2 ends halfway along x."""
    labels = np.broadcast_to(np.array([1, 2, 3, 3])[None, :, None], (6, 4, 3)).copy()
    labels[3:, 1] = 1
    return labels


def test_the_data_frame_is_the_csv(gold_file, tmp_path):
    cli(gold_file, "-o", tmp_path / "rows.csv")
    expected = pandas.read_csv(tmp_path / "rows.csv").drop(columns="settings_digest")
    pandas.testing.assert_frame_equal(meander.analyze(gold_file).to_pandas(), expected, check_dtype=False, atol=1e-9)


def test_rows_columns_and_selections():
    result = meander.analyze(cubic(4), cutoff=1.1)
    assert result["axis"].tolist() == list("xxyyzz")
    assert np.isnan(result["porosity"]).all()
    assert result.select(axis="z") == result[4:]
    assert result.first(axis="y", boundary="periodic") is result[3]
    assert list(result[0]) == list(meander.COLUMNS)
    assert len(result + result) == 12


def test_every_table_is_compared():
    assert {*ATOM_TABLES, *PORE_TABLES, *meander.catalogue.RUN_TABLES} == set(meander.TABLES)


@pytest.mark.parametrize(
    ("file", "name"), [("gold_file", name) for name in ATOM_TABLES] + [("sponge_file", name) for name in PORE_TABLES]
)
def test_tables_are_the_command_lines(request, tmp_path, file, name):
    path = request.getfixturevalue(file)
    cli(path, "--axis=x", f"--{name.replace('_', '-')}-out", tmp_path / "table.csv")
    table = meander.analyze(path, axis="x").table(name)
    expected = pandas.read_csv(
        tmp_path / "table.csv", dtype={key: str for key in table if table[key].dtype.kind == "U"}
    ).fillna({"note": ""})
    assert len(expected) > 0
    pandas.testing.assert_frame_equal(table.to_pandas(), expected, check_dtype=False, atol=1e-9)


def test_a_sweep_finds_the_lattices_spacing():
    result = meander.analyze(cubic(4), sweep="cutoff=0.8:1.2:4", axis="x", boundary="periodic")
    table = result.table("sweep")
    assert table["conductivity"] == pytest.approx([0, 0, 1, 1])
    assert table["path_threshold"] == pytest.approx(1)
    assert "A path first appears" in table.findings[0]
    assert result.plot_sweep().lines[0].get_ydata() == pytest.approx([0, 0, 1, 1])


def test_tables_of_some_rows_and_several_frames():
    result = meander.analyze([cubic(4), cubic(5)], cutoff=1.1)
    table = result.table("bottlenecks", count=3, axis="y", boundary="periodic")
    assert table["frame"].tolist() == [0, 0, 0, 1, 1, 1]
    assert set(table["axis"]) == {"y"}


def test_fields_and_tables_keep_the_callers_order():
    order = np.array([3, 0, 5, 6, 1, 4, 2])
    positions = np.vstack([wire().positions, [2.5, 1, 1.9]])[order]
    atoms = meander.Structure(positions, [6, 2, 2], periodic=False, types=np.where(order < 6, "A", "B"))
    result = meander.analyze(atoms, types="A", cutoff=1.1, slab=0.5, axis="x")
    assert result.field("potential") == pytest.approx(np.where(order < 6, order / 5, np.nan), nan_ok=True)
    assert result.field("gradient")[0] == pytest.approx([0.2, 0, 0])
    assert result.field("coordination") == pytest.approx([2, 1, 1, np.nan, 2, 2, 2], nan_ok=True)
    edges = result.table("edges")
    assert (abs(order[edges["from"]] - order[edges["to"]]) == 1).all()


def test_a_crop_keeps_the_callers_order_too():
    cell, positions = cubic(6)
    potential = meander.analyze((cell, positions), cutoff=1.1, slab=0.5, axis="x", crop="1:5,:,:").field("potential")
    x = positions[:, 0]
    assert potential == pytest.approx(np.where((x > 1) & (x < 5), (x - 1.5) / 3, np.nan), nan_ok=True)


def test_a_volumes_fields_have_its_axes():
    array = np.ones((3, 5, 4), dtype=bool)
    array[0] = False
    result = meander.analyze(array)
    expected = np.where(array, (np.arange(5)[None, :, None] + 0.5) / 5, np.nan)
    assert result.field("potential", axis="y") == pytest.approx(expected, nan_ok=True)
    assert result.field("flux", axis="z")[1:] == pytest.approx(np.broadcast_to([0, 0, -1 / 4], (2, 5, 4, 3)), abs=1e-6)
    assert (np.diff(result.field("clearance"), axis=0) > 0).all()


def test_each_label_has_its_own_rows_and_fields():
    labels = three_layers()
    result = meander.analyze(labels, axis="x", check=True)
    assert result["labels"].tolist() == ["1", "2", "3"]
    assert result["connected"].tolist() == [True, False, True]
    for label in (1, 3):
        assert (np.isfinite(result.field("potential", labels=label)) == (labels == label)).all()
        alone = meander.analyze(labels, axis="x", labels=label, check=True)
        assert result.methods(labels=label) == alone.methods()
        assert result.table("profile", labels=label)["porosity"] == pytest.approx(alone.table("profile")["porosity"])


def test_a_scan_is_prepared_by_keywords():
    grey = np.pad(three_layers() * 50.0 + np.random.default_rng(0).random((6, 4, 3)), [(2, 1), (0, 0), (0, 0)])
    with pytest.raises(meander.InputError, match="threshold"):
        meander.analyze(grey)
    row = meander.analyze(grey, threshold=125, crop=np.s_[2:-1, :, :], axis="x")[0]
    assert (row["porosity"], row["tau_factor"]) == pytest.approx((0.5, 1))
    row = meander.analyze(three_layers()[:3], conductivity={1: 1, 2: 0.5, 3: 0.25}, axis="y")[0]
    assert row["conductivity"] == pytest.approx(4 / (1 + 2 + 4 + 4))
    row = meander.analyze(sponge(), measure=["electrode", "interfaces"], axis="x")[0]
    assert row["tau_electrode"] > 0
    walks = [
        meander.analyze(sponge(), measure="knudsen", mean_free_path=0.5, seed=seed, axis="x") for seed in (1, 1, 2)
    ]
    assert walks[0][0]["tau_knudsen"] == walks[1][0]["tau_knudsen"] != walks[2][0]["tau_knudsen"]


def test_checks(sponge_file):
    plain = meander.analyze(sponge_file, axis="x")
    checked = plain.check()
    assert plain[0]["tau_factor_extrapolated"] is None
    assert 1 < checked[0]["tau_factor_extrapolated"] < plain[0]["tau_factor"]
    assert checked == meander.analyze(sponge_file, axis="x", check=True)
    assert " ".join(checked[0].findings) in " ".join(
        cli(sponge_file, "--axis=x", "--check").replace("\n- ", " ").split()
    )


def test_the_methods_paragraph_states_the_choices():
    result = meander.analyze(cubic(4, 0.9), cutoff=1.23)
    assert "1.23" in result.methods()
    assert result.methods(axis="z", boundary="periodic") != result.methods()


def test_text_and_html():
    result = meander.analyze([porous_gold(seed) for seed in range(5)])
    tau = f"{result[0]['tau_factor']:.7g}"
    assert all(tau in text for text in (repr(result), result._repr_html_(), repr(result[0])))
    assert "…" in repr(result)
    assert "&lt;Atoms&gt;" in result._repr_html_()
    assert "potential" in repr(result[:1].table("profile"))
    assert repr(meander.Result()).startswith("No rows")


def test_plots_draw_the_data():
    atoms = meander.analyze([porous_gold(0), porous_gold(1)], axis="x", boundary="electrodes")
    volume = meander.analyze(sponge(), axis="x")
    for ax, expected in [
        (atoms.plot_series("conductivity"), atoms["conductivity"]),
        (atoms.plot_profile(frame=1), atoms[1:].table("profile")["potential"]),
        (volume.plot_check(), volume.table("check")["tau_factor"]),
        (volume.plot_pore_sizes(), volume.table("pore_sizes")["density"]),
        (volume.plot_sub_volumes(), volume.table("sub_volumes")["tau_factor"]),
    ]:
        assert np.asarray(ax.lines[0].get_ydata(), float) == pytest.approx(expected, nan_ok=True)
    drawn = volume.plot_slice("potential", "y", 0).collections[0].get_array()
    assert drawn.filled(np.nan) == pytest.approx(volume.field("potential")[:, 0], nan_ok=True)
    dots = atoms.plot_slice().collections[0]
    assert np.ma.corrcoef(dots.get_offsets()[:, 0], dots.get_array())[0, 1] > 0.9
    pyplot.close("all")
