"""What is wrong is named."""

import re

import ase.io
import meander
import numpy as np
import pandas
import pytest
from meander.catalogue import with_keywords
from meander.settings import changed
from samples import cubic, porous_gold, sponge, wire
from scipy import sparse

CELL, POSITIONS = cubic(3)


def spoiled(array, place, value):
    array = np.array(array, dtype=float)
    array[place] = value
    return array


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ((CELL, POSITIONS[:, :2]), "positions: the shape must be (N, 3), not (27, 2)"),
        ((CELL, POSITIONS.T), "not (3, 27)"),
        ((CELL, POSITIONS[:0]), "no atoms"),
        ((CELL, POSITIONS + 0j), "complex128"),
        ((CELL, [[0, 0, 0], [1, 1]]), "positions: it cannot be taken as an array"),
        ((CELL, spoiled(POSITIONS, (4, 1), np.nan)), "positions: the value at [4, 1] is NaN"),
        ((CELL, spoiled(POSITIONS, (4, 1), -np.inf)), "[4, 1] is infinite"),
        ((CELL, spoiled(POSITIONS, (4, 1), 1e200)), "atom 4"),
        ((spoiled(CELL, 2, np.nan), POSITIONS), "cell: the value at [2] is NaN"),
        ((np.eye(2), POSITIONS), "cell: the shape"),
        ((np.ones((3, 3)), POSITIONS), "span a volume"),
        ((POSITIONS, CELL), "shape"),
        (POSITIONS, "looks like positions"),
        (np.ones(5), "not (5,)"),
        (np.ones((2, 2, 2, 2)), "not (2, 2, 2, 2)"),
        (np.ones((2, 0, 2)), "not (2, 0, 2)"),
        (np.ones((2, 2, 2), dtype=complex), "complex128"),
        (np.full((2, 2, 2), "a"), "<U1"),
        (np.full((2, 2, 2), None), "object"),
        (spoiled(sponge(), (1, 2, 3), np.nan), "[1, 2, 3] is NaN"),
        (np.ma.masked_equal(sponge(), 0), "masked"),
        ((sparse.eye(5, k=1), POSITIONS), "conductances: the shape must be (27, 27), not (5, 5)"),
        ((-sparse.eye(27, k=1), POSITIONS), "Laplacian"),
        ((np.nan * sparse.eye(27, k=-1), POSITIONS), "between 0 and 1 is NaN"),
        ((sparse.eye(27, k=1) + 2 * sparse.eye(27, k=-1), POSITIONS), "not symmetric"),
        ((sparse.eye(27), POSITIONS), "all are 0"),
        ([], "0 frames"),
        ("missing.dump", "missing.dump"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_wrong_sources(source, message):
    with pytest.raises(meander.InputError, match=re.escape(message)):
        meander.analyze(source)


@pytest.mark.parametrize("source", [None, 3, {"a": 1}, [1, 2, 3], pandas.DataFrame(POSITIONS), sparse.eye(3)], ids=type)
def test_what_is_no_source(source):
    with pytest.raises(TypeError, match="positions"):
        meander.analyze(source)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"types": ["C"]}, "types: the shape"),
        ({"radii": -np.ones(6)}, "radii: the value at [0] is negative"),
        ({"bonds": [[0, 6]]}, "from 0 to 5"),
        ({"bonds": [[0.0, 1]]}, "float64"),
        ({"bonds": [[1, 1]]}, "itself"),
        ({"columns": {"q": [1]}}, "q: the shape"),
    ],
)
def test_wrong_structures(given, message):
    with pytest.raises(meander.InputError, match=re.escape(message)):
        wire(**given)


@pytest.mark.parametrize(
    ("settings", "error", "message"),
    [
        ({"cutof": 1}, TypeError, "did you mean 'cutoff'"),
        ({"frame": 1}, TypeError, "did you mean 'frames'"),
        ({"cutoff": True}, TypeError, "cutoff: expected"),
        ({"cutoff": -1}, meander.UsageError, "cutoff"),
        ({"cutoff": np.nan}, meander.UsageError, "cutoff"),
        ({"cutoff": [1, 2]}, meander.UsageError, "cutoff: expected one value"),
        ({"axis": ["x", "y"]}, meander.UsageError, "axis: expected one value"),
        ({"axis": "w"}, meander.UsageError, "axis: "),
        ({"types": []}, meander.UsageError, "types: it is empty"),
        ({"where": "x <"}, meander.UsageError, "x <"),
        ({"backend": "gpu"}, meander.UsageError, "'cuda'"),
        ({"threads": 0}, meander.UsageError, "threads"),
        ({"frames": 1.5}, meander.UsageError, "frames"),
        ({"frames": slice(0.5, 2)}, meander.UsageError, "frames"),
    ],
)
def test_wrong_settings_are_told_at_once(settings, error, message):
    with pytest.raises(error, match=re.escape(message)):
        meander.iterate(wire(), **settings)


def test_wrong_names_of_results():
    result = meander.analyze(wire())
    for ask, message in [
        (lambda: result[0]["tau_facter"], "did you mean 'tau_factor'"),
        (lambda: result["tau"], "tau_factor"),
        (lambda: result.field("potental"), "did you mean 'potential'"),
        (lambda: result.field("clearance"), "the atoms have no field"),
        (lambda: result.field("potential", boundary="periodic"), "no row has boundary='periodic'"),
        (lambda: result.table("profiles"), "did you mean 'profile'"),
        (lambda: result.table("pore_sizes"), "the atoms have no table"),
    ]:
        with pytest.raises((KeyError, meander.UsageError), match=message):
            ask()


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("cutoff", np.float32(1.5), ["1.5"]),
        ("cutoff", [3, {("Cl-", "Na+"): 2.5, "O-H": 1}], ["3", "Cl\\--Na+=2.5", "O-H=1"]),
        ("types", ("O", 2), ["O,2"]),
        ("periodic", (True, False, True), ["xz"]),
        ("periodic", False, ["none"]),
        ("axis", 2, ["z"]),
        ("labels", True, ["1"]),
        ("labels", [False, "5:9"], ["0,5:9"]),
        ("spacing", np.array([1, 1, 2.5]), ["1.0,1.0,2.5"]),
        ("crop", [(None, 4), slice(None), (2, -2)], [":4,:,2:-2"]),
        ("dtype", np.uint8, ["|u1"]),
    ],
)
def test_values_become_the_flags_words(name, value, words):
    assert changed({}, {name: value}) == {name: words}
    meander.iterate(wire(), **{name: value})


def test_sentences_name_keywords():
    flags = "Add --phase pores, or --cutoff 3.5. Give --crop :,:,2:-2 (--length-unit) if --labels chooses; see a--b."
    keywords = 'Add phase="pores", or cutoff=3.5. Give crop=":,:,2:-2" (`length_unit`) if `labels` chooses; see a--b.'
    assert with_keywords(flags) == keywords


def test_doubts_are_warnings_at_the_callers_line():
    with pytest.warns(meander.MeanderWarning, match='phase="pores"') as caught:
        result = meander.analyze(wire(), probe=1)
    assert {warning.filename for warning in caught} == {__file__}
    assert len({str(warning.message) for warning in caught}) == len(caught)
    assert any("phase" in text for text in result[0].warnings)


def test_a_damaged_frame_costs_only_its_own_rows(tmp_path):
    ase.io.write(tmp_path / "run.xyz", [porous_gold(seed) for seed in range(4)])
    lines = (tmp_path / "run.xyz").read_text().splitlines(keepends=True)
    lines[len(lines) // 4 + 5] = "Au 1 oops 2\n"
    (tmp_path / "run.xyz").write_text("".join(lines[:-3]))
    with pytest.warns(meander.MeanderWarning, match="oops"):
        result = meander.analyze(tmp_path / "run.xyz", axis="x")
    assert set(result["frame"]) == {0, 2}
    assert len(result.failures) == 2
    with pytest.raises(meander.InputError, match="oops"):
        meander.analyze(tmp_path / "run.xyz", frames=1)
