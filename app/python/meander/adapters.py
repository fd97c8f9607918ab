"""Structures from other packages' objects. None of those packages is imported here."""

from collections.abc import Mapping
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import arrays
from .errors import InputError
from .structure import Structure

# Atoms, or a volume with three axes.
Sample: TypeAlias = Structure | NDArray[Any]


def is_a(value: object, package: str, *names: str) -> bool:
    return any(kind.__name__ in names and kind.__module__.split(".")[0] == package for kind in type(value).__mro__)


def sample_of(value: Any) -> Sample | None:
    """None for what is not one frame."""
    if isinstance(value, Structure):
        return value
    if is_a(value, "ase", "Atoms"):
        return _from_ase(value)
    if is_a(value, "pymatgen", "SiteCollection"):
        return _from_pymatgen(value)
    if is_a(value, "MDAnalysis", "AtomGroup"):
        return _from_mdanalysis(value)
    if is_a(value, "ovito", "DataCollection"):
        return _from_ovito(value)
    if isinstance(value, tuple) and len(value) == 2:
        first, positions = value
        if hasattr(first, "tocoo"):
            return Structure(positions, conductances=first)
        if first is None or _is_numbers(first):
            return Structure(positions, first)
    if hasattr(value, "tocoo"):
        raise TypeError("a matrix of conductances needs its nodes' positions: give (matrix, positions)")
    return arrays.volume(value) if arrays.is_array(value) else None


def _is_numbers(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return len(value) > 0 and all(isinstance(item, int | float) or _is_numbers(item) for item in value)
    return arrays.is_array(value) or is_a(value, "ase", "Cell")


def _scalar_columns(columns: Mapping[str, Any], *taken: str) -> dict[str, Any]:
    found = {name: np.asarray(values) for name, values in columns.items() if name not in taken}
    return {name: values for name, values in found.items() if values.ndim == 1 and values.dtype.kind in "biufU"}


def _from_ase(atoms: Any) -> Structure:
    from ase.data import chemical_symbols

    shift = atoms.get_celldisp()
    structure = Structure(
        atoms.positions,
        atoms.cell.array,
        origin=np.ravel(shift) if np.count_nonzero(shift) else None,
        periodic=atoms.pbc,
        elements=atoms.numbers,
        radii=atoms.arrays.get("radius", atoms.arrays.get("radii")),
        columns=_scalar_columns(atoms.arrays, "numbers", "positions", "radius", "radii"),
        length_unit="angstrom",
    )
    # Through the atomic numbers, since a list of symbols takes long to make.
    assert structure.elements is not None
    numbers, codes = structure.elements
    structure.types = structure.elements = [chemical_symbols[int(number)] for number in numbers], codes
    return structure


def _from_pymatgen(sites: Any) -> Structure:
    lattice = getattr(sites, "lattice", None)
    scalars = {name: values for name, values in sites.site_properties.items() if all(map(np.isscalar, values))}
    return Structure(
        sites.cart_coords,
        None if lattice is None else lattice.matrix,
        periodic=None if lattice is None else lattice.pbc,
        # A shared site is one atom, of its commonest species.
        elements=[max(site.species, key=site.species.get).symbol for site in sites],
        columns=_scalar_columns(scalars),
        length_unit="angstrom",
    )


def _from_mdanalysis(group: Any) -> Structure:
    universe = group.universe

    def as_read(name: str) -> Any:
        """MDAnalysis guesses from an atom's name alone, which takes a calcium ion or a bead for carbon."""
        attribute = getattr(universe._topology, name, None)
        return None if attribute is None or attribute.is_guessed else getattr(group, name)

    columns = {"mass": "masses", "charge": "charges", "residue": "resnames", "residue_number": "resids"}
    names = as_read("names")
    bonds = None
    if hasattr(universe, "bonds") and len(universe.bonds) > 0:
        place = np.full(len(universe.atoms), -1)
        place[group.ix] = np.arange(len(group))
        bonds = place[universe.bonds.indices]
        bonds = bonds[(bonds >= 0).all(axis=1)]
    structure = Structure(
        group.positions,
        group.dimensions,
        types=as_read("types") if names is None else names,
        elements=as_read("elements"),
        bonds=bonds,
        columns={name: values for name, key in columns.items() if (values := as_read(key)) is not None},
        length_unit="angstrom" if universe.trajectory.units.get("length") else "",
    )
    structure.bonds_are_partial = any(kind in str(universe.filename).lower() for kind in (".pdb", ".ent"))
    return structure


def _from_ovito(data: Any) -> Structure:
    particles, cell = data.particles, data.cell
    if particles is None:
        raise InputError("the OVITO data has no particles")
    columns = {name.lower().replace(" ", "_"): values for name, values in particles.items()}
    kinds = particles.particle_types
    if kinds is not None and "mass" not in columns and all(kind.mass > 0 for kind in kinds.types):
        masses = np.zeros(max(kind.id for kind in kinds.types) + 1)
        masses[[kind.id for kind in kinds.types]] = [kind.mass for kind in kinds.types]
        columns["mass"] = masses[kinds[...]]
    structure = Structure(
        particles.positions[...],
        None if cell is None else cell[:, :3].T,
        origin=None if cell is None else cell[:, 3],
        periodic=None if cell is None else cell.pbc,
        types=None if kinds is None else kinds[...],
        radii=columns.get("radius"),
        bonds=None if particles.bonds is None else particles.bonds.topology[...],
        columns=_scalar_columns(columns, "radius"),
    )
    if structure.types is not None:
        names = {str(kind.id): kind.name for kind in kinds.types}
        structure.types = [names.get(number) or number for number in structure.types[0]], structure.types[1]
    return structure


class Seekable(Protocol):
    """A trajectory whose frames can be had again, so that results need not hold them."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> Structure: ...


class MDAnalysisFrames:
    def __init__(self, group: Any) -> None:
        self._group = group
        self._atoms: Structure | None = None

    def __len__(self) -> int:
        return len(self._group.universe.trajectory)

    def __getitem__(self, index: int) -> Structure:
        group, trajectory = self._group, self._group.universe.trajectory
        current = trajectory.frame
        try:
            # Reading the current frame again would undo what the caller has done to it.
            if index != current:
                trajectory[index]
            if self._atoms is None or is_a(group, "MDAnalysis", "UpdatingAtomGroup"):
                self._atoms = _from_mdanalysis(group)
            return self._atoms.moved(group.positions, group.dimensions)
        finally:
            if index != current:
                trajectory[current]


class OvitoFrames:
    def __init__(self, pipeline: Any) -> None:
        self._pipeline = pipeline

    def __len__(self) -> int:
        return int(self._pipeline.num_frames)

    def __getitem__(self, index: int) -> Structure:
        return _from_ovito(self._pipeline.compute(index))


def trajectory_of(value: Any, are_frames_chosen: bool) -> Seekable | None:
    """An atom group stands for its current frame, unless frames are chosen."""
    if is_a(value, "MDAnalysis", "Universe") or (are_frames_chosen and is_a(value, "MDAnalysis", "AtomGroup")):
        return MDAnalysisFrames(value.atoms if is_a(value, "MDAnalysis", "Universe") else value)
    return OvitoFrames(value) if is_a(value, "ovito", "Pipeline") else None
