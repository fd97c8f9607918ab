"""Each kind of input gives the command line's rows, or an exact answer."""

import json
import shutil

import ase.io
import meander
import numpy as np
import pytest
from ase.build import bulk, graphene, molecule
from samples import GOLD, ROOT, assert_rows_of_cli, cubic, porous_gold, sponge, wire
from scipy import sparse


def test_a_file_gives_the_command_lines_rows():
    result = meander.analyze(GOLD, cutoff=3.5, axis="y", frames=slice(0, 2))
    assert_rows_of_cli(result, GOLD, "--cutoff=3.5", "--axis=y", "--frames=0:2", but=())
    assert result[0]["tau_factor"] == pytest.approx(2.698548636, rel=1e-8)


def test_a_project_gives_its_frame_and_settings(tmp_path):
    project = json.loads((ROOT / "tests/data/version-1.meander").read_text())
    settings = {"cutoff": 3.4, "where": ["z > 20"], "axis": "z", "boundary": "electrodes"}
    path = tmp_path / "gold.meander"
    path.write_text(json.dumps(project | {"data": str(GOLD), "frame": 1, "settings": settings}))
    result = meander.analyze(path, axis="x")
    assert [(row["frame"], row["axis"], row["cutoff"]) for row in result] == [(1, "x", 3.4)]
    assert_rows_of_cli(result, path, "--axis=x", but=())


def test_folders_patterns_and_lists_of_files(tmp_path):
    for step in (5, 20, 100):
        porous_gold(step).write(tmp_path / f"run.{step}.xyz")
    for source in (tmp_path, tmp_path / "run.*.xyz", list(tmp_path.iterdir()), tmp_path.glob("*.xyz")):
        assert_rows_of_cli(meander.analyze(source, axis="x"), tmp_path, "--axis=x", but=())


@pytest.mark.parametrize(
    ("atoms", "settings"),
    [
        (porous_gold(), {}),
        (bulk("Si").repeat(3), {}),
        (molecule("C60"), {}),
        (bulk("Si", cubic=True), {"phase": "pores", "probe": 0.2, "radius": 1.5, "axis": "x", "voxel": 0.3}),
    ],
)
def test_ase_atoms(tmp_path, atoms, settings):
    atoms.write(tmp_path / "atoms.xyz")
    flags = [f"--{name}={value}" for name, value in settings.items()]
    result = meander.analyze(ase.io.read(tmp_path / "atoms.xyz"), **settings)
    assert_rows_of_cli(result, tmp_path / "atoms.xyz", "--length-unit=angstrom", *flags, but=("file", "note"))


def test_a_sheet_without_a_third_vector():
    sheet = graphene(size=(4, 4, 1))
    assert not sheet.cell[2].any()
    row = meander.analyze(sheet, axis="x", boundary="periodic")[0]
    assert (row["edges"], row["dimensionality"], row["tau_factor"]) == (48, 2, pytest.approx(1))


@pytest.mark.parametrize("wrap", [list, tuple, iter])
def test_frames_of_ase_follow_the_rules_of_a_file(tmp_path, wrap):
    frames = [porous_gold(seed) for seed in range(3)]
    frames[1].set_cell(frames[1].cell * 1.01, scale_atoms=True)
    ase.io.write(tmp_path / "run.xyz", frames)
    frames = ase.io.read(tmp_path / "run.xyz", ":")
    result = meander.analyze(wrap(frames), axis="x", frames=slice(1, None))
    assert_rows_of_cli(result, tmp_path / "run.xyz", "--axis=x", "--frames=1:")
    assert result[0]["cutoff"] != meander.analyze(frames[1], axis="x")[0]["cutoff"]


def test_unrelated_structures_do_not_depend_on_their_company():
    silver = porous_gold(1)
    silver.symbols[:] = "Ag"
    silver.set_cell(silver.cell * 1.01, scale_atoms=True)
    assert meander.analyze([porous_gold(), silver])[-1]["cutoff"] == meander.analyze(silver)[-1]["cutoff"]


@pytest.mark.parametrize("cell", [[4, 4, 4], 4 * np.eye(3), (4, 4, 4, 90, 90, 90)])
def test_cell_and_positions(cell):
    row = meander.analyze((cell, cubic(4)[1]), cutoff=1.1, boundary="periodic")[0]
    assert (row["edges"], row["conductivity"], row["tau_factor"]) == (192, pytest.approx(1), pytest.approx(1))


def test_positions_without_a_cell():
    assert meander.analyze((None, cubic(4)[1].tolist()), cutoff=1.1)[0]["edges"] == 144


@pytest.mark.parametrize(
    "form",
    [
        lambda a: a,
        np.asfortranarray,
        lambda a: a.astype(">i2"),
        lambda a: a.astype(np.float16),
        lambda a: a.astype(np.uint64) * 255,
        lambda a: np.repeat(a, 2, axis=1)[:, ::2],
        lambda a: np.ascontiguousarray(a.transpose(1, 0, 2)).transpose(1, 0, 2),
        lambda a: a[:, :, 0],
    ],
)
def test_arrays_are_volumes(tmp_path, form):
    array = form(sponge())
    np.save(tmp_path / "volume.npy", array)
    assert_rows_of_cli(meander.analyze(array), tmp_path / "volume.npy")


@pytest.mark.parametrize("form", [lambda m: m, lambda m: m.T.tocsc(), lambda m: (m + m.T + sparse.eye(6)).tolil()])
def test_conductances_in_series(form):
    values = np.array([1.0, 2, 4, 8, 16])
    matrix = form(sparse.diags(values, 1).tocsr())
    result = meander.analyze(wire(conductances=matrix), axis="x", slab=0.5)
    resistances = np.cumsum(np.append(0, 1 / values))
    assert result.field("potential") == pytest.approx(resistances / resistances[-1])
    assert result[0]["conductivity"] == pytest.approx(5 / 4 / resistances[-1])
    assert meander.analyze((matrix, wire().positions), axis="x", slab=0.5).field("potential") == pytest.approx(
        resistances / resistances[-1]
    )


def test_a_matrix_is_the_whole_network():
    matrix = sparse.diags([1.0, 1, 0, 0, 0], 1)
    assert meander.analyze(wire(conductances=matrix, types=list("CCCNNN")), axis="x")[0]["edges"] == 2


def test_types_radii_bonds_and_columns():
    atoms = wire(types=[1, 1, 1, 1, 7, 7], radii=np.full(6, 0.51), columns={"q": np.arange(6), "kind": list("aabbbb")})
    assert meander.analyze(atoms)[0]["bond_rule"] == "contacts"
    assert meander.analyze(atoms, types=7)[0]["atoms"] == 2
    assert meander.analyze(atoms, where=["q < 5", "kind == b"])[0]["atoms"] == 3
    assert meander.analyze(wire(bonds=[[0, 2], [2, 0], [2, 5]]), bonds="file")[0]["edges"] == 2


def test_a_file_whose_name_is_not_utf8(tmp_path):
    path = tmp_path / "caf\udce9.xyz"
    porous_gold().write(tmp_path / "plain.xyz")
    shutil.move(tmp_path / "plain.xyz", path)
    assert meander.analyze(path, axis="x")[0]["file"] == str(path)


def test_pymatgen():
    core = pytest.importorskip("pymatgen.core")
    atoms = porous_gold()
    structure = core.Structure(atoms.cell.array, atoms.symbols, atoms.positions, coords_are_cartesian=True)
    assert meander.analyze(structure)["tau_factor"] == pytest.approx(meander.analyze(atoms)["tau_factor"])
    cage = molecule("C60")
    assert meander.analyze(core.Molecule(cage.symbols, cage.positions))[0]["edges"] == 90
    structure.replace(0, {"Au": 0.4, "Ag": 0.6})
    assert meander.analyze(structure, types="Ag", cutoff=3)[0]["atoms"] == 1


def test_mdanalysis(tmp_path):
    mda = pytest.importorskip("MDAnalysis")
    ase.io.write(tmp_path / "run.pdb", [porous_gold(seed) for seed in range(3)])
    universe = mda.Universe(tmp_path / "run.pdb")
    whole = meander.analyze(universe, cutoff=3.3)
    assert whole["tau_factor"] == pytest.approx(
        meander.analyze(tmp_path / "run.pdb", cutoff=3.3)["tau_factor"], rel=1e-5
    )
    assert universe.trajectory.frame == 0
    group = universe.atoms[::-1]
    universe.trajectory[2]
    assert meander.analyze(group, cutoff=3.3).field("potential")[::-1] == pytest.approx(
        whole.field("potential", frame=2), abs=1e-6, nan_ok=True
    )
    assert set(meander.analyze(group, frames=slice(None))["frame"]) == {0, 1, 2}


def test_ovito():
    io = pytest.importorskip("ovito.io")
    pipeline = io.import_file(GOLD)
    settings = {"cutoff": 3.5, "axis": "y"}
    expected = meander.analyze(GOLD, frames=1, **settings)["tau_factor"]
    assert meander.analyze(pipeline.compute(1), **settings)["tau_factor"] == pytest.approx(expected)
    assert meander.analyze(pipeline, frames=1, **settings)["tau_factor"] == pytest.approx(expected)
