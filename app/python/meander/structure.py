"""Atoms, spheres or the nodes of a network, given as arrays."""

import copy
import itertools
from collections.abc import Mapping
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, arrays
from .errors import InputError


class Cell(NamedTuple):
    vectors: list[list[float]]
    origin: list[float]
    periodic: list[bool]
    unbounded: list[bool]  # Along these axes, the atoms alone give the extent.


class Structure:
    """Atoms, spheres or the nodes of a network. It copies the arrays.

    Parameters
    ----------
    positions : (N, 3) array
        Cartesian. They need not be wrapped into the cell.
    cell : (3, 3) array, three lengths, or three lengths and three angles in degrees, optional
        The rows are the cell's vectors. One that is zero takes its extent from the atoms.
        Default: the box around the atoms, which is not periodic.
    origin : three numbers, optional
    periodic : bool, or three
        Default: along each vector that is given.
    types : N names or numbers, optional
        Chemical symbols also give the elements.
    elements : N chemical symbols, optional
    radii : N numbers, optional
    bonds : (M, 2) array of indices, optional
        Each joins the nearest periodic images of two atoms.
    conductances : (N, N) SciPy sparse matrix, optional
        Symmetric, or one triangle. It takes the place of `bonds`, and its diagonal is not used.
    columns : mapping of N values each, optional
        For the setting `where`. The columns "mass" and "residue" help to tell the types' elements.
    length_unit : str, optional
    """

    __module__ = "meander"

    def __init__(
        self,
        positions: ArrayLike,
        cell: ArrayLike | None = None,
        *,
        origin: ArrayLike | None = None,
        periodic: ArrayLike | None = None,
        types: ArrayLike | None = None,
        elements: ArrayLike | None = None,
        radii: ArrayLike | None = None,
        bonds: ArrayLike | None = None,
        conductances: Any = None,
        columns: Mapping[str, ArrayLike] | None = None,
        length_unit: str = "",
    ) -> None:
        self.positions = arrays.numbers("positions", positions, (None, 3))
        count = len(self.positions)
        if count == 0:
            raise InputError("positions: there are no atoms")
        self.cell = _cell_of(cell, origin, periodic)
        self.elements = None if elements is None else arrays.categories("elements", elements, count)
        self.types = self.elements if types is None else arrays.categories("types", types, count)
        self.radii = None if radii is None else arrays.numbers("radii", radii, (count,))
        if self.radii is not None and self.radii.min() < 0:
            raise InputError(f"radii: the value at [{self.radii.argmin()}] is negative")
        if bonds is not None and conductances is not None:
            raise InputError("give bonds or conductances, not both")
        self.bonds = None if bonds is None else _bonds_of(bonds, count)
        self.bonds_are_partial = False  # The source lists only some of an atom's bonds, as a PDB file does.
        self.conductances: arrays.Numbers | None = None
        if conductances is not None:
            self.bonds, self.conductances = _network_of(conductances, count)
        self.numbers: dict[str, arrays.Numbers] = {}
        self.words: dict[str, arrays.Categories] = {}
        for name, values in (columns or {}).items():
            self._add_column(name, arrays.host_array(name, values))
        self.length_unit = length_unit

    def _add_column(self, name: str, values: NDArray[Any]) -> None:
        arrays.require_shape(name, values, (len(self),))
        if values.dtype.kind in "biuf":
            self.numbers[name] = values.astype(np.float64)
        else:
            self.words[name] = arrays.categories(name, values, len(self))

    def __len__(self) -> int:
        return len(self.positions)

    def __repr__(self) -> str:
        bonds = "" if self.bonds is None else f", {len(self.bonds)} bonds"
        return f"<Structure of {len(self)} atoms{bonds}, {'with' if self.cell else 'without'} a cell>"

    def moved(self, positions: ArrayLike, cell: ArrayLike | None) -> Self:
        """The same atoms at other positions, in a periodic cell or in none."""
        other = copy.copy(self)
        other.positions = arrays.numbers("positions", positions, (len(self), 3))
        other.cell = _cell_of(cell, None, None)
        return other

    def has_atoms_of(self, other: "Structure") -> bool:
        """Whether the two may be frames of one trajectory."""
        if self.types is None or other.types is None:
            return self.types is other.types and len(self) == len(other)
        return self.types[0] == other.types[0] and np.array_equal(self.types[1], other.types[1])

    def to_core(self) -> _core.Atoms:
        return _core.Atoms(
            self.positions,
            self.cell,
            self.types,
            self.elements,
            self.radii,
            self.conductances,
            self.bonds,
            self.bonds_are_partial,
            self.length_unit,
            self.numbers,
            self.words,
        )


def _cell_of(cell: ArrayLike | None, origin: ArrayLike | None, periodic: ArrayLike | None) -> Cell | None:
    vectors = np.zeros((3, 3)) if cell is None else _vectors_of(cell)
    is_missing = [not any(vector) for vector in vectors.tolist()]
    flags = [not missing for missing in is_missing]
    if periodic is not None:
        given = arrays.host_array("periodic", periodic)
        arrays.require_shape("periodic", given, (3,) if given.ndim > 0 else ())
        flags = list(map(bool, given.tolist())) if given.ndim > 0 else [bool(given)] * 3
    for axis in range(3):
        if is_missing[axis] and flags[axis]:
            raise InputError(f"cell: it is periodic along {'xyz'[axis]}, but has no vector there")
    if all(is_missing):
        return None
    # Unit vectors at right angles to the rest, each turned towards its own axis.
    for axis in itertools.compress(range(3), is_missing):
        across = np.eye(3) - np.linalg.pinv(vectors) @ vectors
        lengths = np.linalg.norm(across, axis=1)
        nearest = axis if lengths[axis] > 0.1 else lengths.argmax()
        vectors[axis] = across[nearest] / lengths[nearest]
    corner = [0.0] * 3 if origin is None else arrays.numbers("origin", origin, (3,)).tolist()
    return Cell(vectors.tolist(), corner, flags, is_missing)


def _vectors_of(cell: ArrayLike) -> arrays.Numbers:
    given = arrays.host_array("cell", cell)
    if given.shape not in ((3, 3), (3,), (6,)):
        raise InputError(f"cell: the shape must be (3, 3), (3,) or (6,), not {given.shape}")
    values = arrays.numbers("cell", given, given.shape)
    if values.ndim == 2:
        return values
    if (values < 0).any():
        raise InputError(f"cell: lengths and angles cannot be negative, but are {values.tolist()}")
    if len(values) == 3 or not values[:3].any():
        return np.diag(values[:3])
    return np.array(_core.cell_vectors(values.tolist()))


def _bonds_of(bonds: ArrayLike, count: int) -> NDArray[np.int32] | None:
    pairs = arrays.host_array("bonds", bonds)
    if pairs.size == 0:
        return None
    arrays.require_real("bonds", pairs, "iu")
    arrays.require_shape("bonds", pairs, (None, 2))
    if pairs.min() < 0 or pairs.max() >= count:
        raise InputError(f"bonds: the indices must be from 0 to {count - 1}, not from {pairs.min()} to {pairs.max()}")
    if (is_loop := pairs[:, 0] == pairs[:, 1]).any():
        raise InputError(f"bonds: bond {is_loop.argmax()} joins an atom to itself")
    return np.array(pairs, dtype=np.int32, order="C")


def _network_of(matrix: Any, count: int) -> tuple[NDArray[np.int32], arrays.Numbers]:
    if not hasattr(matrix, "tocoo"):
        raise TypeError(f"conductances: expected a SciPy sparse matrix, found {type(matrix).__name__}")
    from scipy import sparse

    arrays.require_real("conductances", matrix, "biuf")
    arrays.require_shape("conductances", matrix, (count, count))
    whole = sparse.csr_array(matrix, dtype=np.float64, copy=True)
    whole.sum_duplicates()
    whole.eliminate_zeros()
    upper, lower = sparse.triu(whole, 1, "csr"), sparse.triu(whole.T, 1, "csr")
    links = (upper if upper.nnz > 0 else lower).tocoo()
    if links.nnz == 0:
        raise InputError("conductances: all are 0 beside the diagonal")
    for triangle in (upper.tocoo(), lower.tocoo()):
        # The solver's products of conductances must stay within double precision.
        is_wrong = ~((triangle.data >= 1e-100) & (triangle.data <= 1e100))
        if is_wrong.any():
            k = is_wrong.argmax()
            value = "NaN" if np.isnan(triangle.data[k]) else triangle.data[k]
            hint = "; of a Laplacian, give the negative" if triangle.data[k] < 0 else ""
            raise InputError(
                f"conductances: that between {triangle.row[k]} and {triangle.col[k]} is {value}, "
                f"and must be 0 or from 1e-100 to 1e100{hint}"
            )
    if upper.nnz > 0 and lower.nnz > 0:
        rows, columns = (abs(upper - lower) > 1e-6 * upper).nonzero()
        if len(rows) > 0:
            i, j = rows[0], columns[0]
            raise InputError(
                f"conductances: the matrix is not symmetric: [{i}, {j}] is {whole[i, j]} and [{j}, {i}] is {whole[j, i]}"
            )
    return np.column_stack([links.row, links.col]).astype(np.int32, order="C"), links.data
