"""The settings as keywords. `./run build keywords` writes this file from the core's catalogue."""

from os import PathLike
from typing import Literal, TypedDict

from .settings import Value


class Keywords(TypedDict, total=False):
    input_format: Value
    """The file's format. Default: recognised by content."""

    columns: Value
    """A name for each column, such as id,type,x,y,z, for a file that gives none. Default: the file's."""

    atom_style: Value
    """The atom style of a LAMMPS data file. Default: the file's hint, or a guess."""

    element: Value
    """A type's chemical element. Repeatable. Default: the file's, or a guess."""

    types: Value
    """Only atoms of these types, type labels or elements take part. Default: all."""

    where: Value
    """Only atoms that meet this condition take part, such as c_pe < -3 and z > 10. Compare any column with
    <, <=, >, >=, == or !=, and join comparisons with and, or and brackets. Default: all."""

    cell: Value
    """The cell's edge lengths, and its angles in degrees. Default: the file's, else the bounding box."""

    periodic: Value
    """The periodic axes, along which bonds and pores go on across the cell's faces. Default: the file's."""

    bonds: Literal["cutoff", "file", "contacts", "covalent", "hydrogen"] | None
    """Atoms are joined within a cutoff, by the file's own bonds, where their spheres touch, by their
    covalent radii, or by hydrogen bonds. Default: the rule that a given cutoff, gap, tolerance or angle
    belongs to, else the one that suits the atoms."""

    cutoff: Value
    """Atoms at most this far apart are joined. It may be given for each pair of types; with those alone,
    other pairs do not bond. Default: the first minimum of g(r)."""

    gap: float | None
    """How far apart two spheres may be and still touch. Default: 0."""

    bond_tolerance: float | None
    """Two atoms are bonded up to this much farther apart than the sum of their covalent radii. Default:
    0.45 Å."""

    weight: Literal["uniform", "inverse-length", "contact"] | None
    """How well each bond conducts. Default: the same for every bond."""

    pair_factor: Value
    """Multiplies the conductance of the bonds between two types; 0 removes them. Repeatable. Default: 1."""

    slab: float | None
    """Each electrode's thickness. Default: the cutoff or, under other rules, the longest bond."""

    electrodes: Value
    """The outermost slabs of atoms, the cell's two faces as walls, or the atoms at or below a first height
    and those at or above a second. Default: walls where spheres touch both fixed faces, else slabs."""

    axis: Literal["x", "y", "z", "all", 0, 1, 2] | None
    """The directions of the current that are solved. Default: all."""

    boundary: Literal["electrodes", "periodic", "both"] | None
    """The current runs between two electrodes, or through the periodic cell. Default: both, the periodic
    cell only along periodic axes."""

    bulk: str | PathLike[str] | None
    """A file of the same material without pores. It is analysed by the same bond rule, and gives tau_bulk.
    Default: none."""

    phase: Literal["atoms", "pores", "density"] | None
    """What conducts: the atoms, the pores between them, or the density of the atoms averaged over all
    frames. Default: pores for a volume, else atoms."""

    probe: float | None
    """The radius of the sphere that moves through the pores. Default: by where the radii come from; 0 for
    a volume."""

    voxel: float | None
    """A voxel's edge. Default: fine enough for 1% in τ; for a volume, the file's, else 1."""

    spacing: Value
    """The edges of a volume's voxels along x, y and z. Only their ratios change τ. Default: the file's."""

    radius: Value
    """The radius of the atoms: around the pores, in a junction's gap, and for contacts where the file has
    no radii. It may also be given for each type, type label or element. Default: the file's; else, for
    pores, the element's."""

    radii: Literal["bondi", "zeo++"] | None
    """The table of the elements' van der Waals radii. Default: Bondi's, completed by Mantina's and
    Alvarez's."""

    labels: Value
    """The values of a volume that conduct, such as 1,3 or 128:255. A range includes its ends, and may lack
    one. Default: all but 0."""

    length_unit: Value
    """Names the unit of the file's lengths, for radii and densities: angstrom, pm, nm, um, mm, cm, m or
    bohr. It converts nothing. Default: the file's."""

    topology: str | PathLike[str] | None
    """A structure, or a PSF, TPR or Amber topology, that names a trajectory's atoms. With none, all atoms
    are of one type. Default: the file's own, or one beside it."""

    shape: Value
    """How many voxels a raw file has along x, y and z, such as 512,512,300."""

    dtype: Value
    """How a raw file stores a voxel, by NumPy's names: uint8, float32 or >u2, for instance."""

    dataset: Value
    """The array to read from an HDF5, MATLAB, .npz or VTK file that holds several. Default: the only one."""

    threshold: Value
    """Segments a greyscale image: values below it become label 0, and the others label 1. With otsu, the
    level is found by Otsu's method. Default: none."""

    crop: Value
    """The box that is analysed: Python slices of a volume's voxels, or ranges of the atoms' coordinates.
    An end may be left out. A cropped axis is not periodic. Default: everything."""

    mask: str | PathLike[str] | None
    """The cylinder inscribed in the cropped volume, or an image that is 0 outside the sample. What lies
    outside is neither pore nor solid. Default: none."""

    conductivity: Value
    """The conductivity or diffusivity of one label. Repeatable. Labels without one insulate. Default: 1
    for the labels that conduct."""

    measure: Value
    """Further results: electrode for the electrode tortuosity factor, interfaces for the areas between
    labels and their triple-phase boundaries, and knudsen for Knudsen flow. Default: none."""

    mean_free_path: float | None
    """For Knudsen flow, the mean distance between collisions in the gas. Default: no collisions in the
    gas."""

    seed: Value
    """For Knudsen flow, the seed of the walkers' random numbers. Default: 1."""

    hydrogen_distance: float | None
    """The greatest distance from donor to acceptor in a hydrogen bond. Default: 3.5 Å."""

    hydrogen_angle: float | None
    """The least donor–hydrogen–acceptor angle in a hydrogen bond. Default: 150°."""

    junction_cutoff: float | None
    """Atoms of different molecules at most this far apart are joined too, by a junction. Default: no
    junctions."""

    junction: float | None
    """A junction's conductance, where a bond of weight 1 has 1. Default: 1."""

    decay_length: float | None
    """For tunnelling: multiplies a junction's conductance by exp(−2 gap / XI), where the gap is the
    distance less the two atoms' radii. Default: no decay."""

    molecules: Value
    """The column that tells the molecules apart, for junctions. With clusters, each cluster of the bond
    rule is one. Default: the file's, else clusters."""

    bond_conductance: float | None
    """The conductance of a bond of weight 1, in S or W/K. With the length unit, it gives the conductivity
    in SI units. Default: none."""

    material_conductivity: float | None
    """The conductivity of what fills the pores, or of the solid, in S/m or W/(m K). It gives the sample's
    in the same unit. For atoms it needs the contact weight or a dense sample. Default: none."""

    transport: Literal["electrical", "thermal"] | None
    """Whether the given conductance or conductivity is that of charge or of heat. Default: electrical."""

    sweep: Value
    """Solves again for N values (11) of another setting, and finds the value at which a path first
    appears. The values may also be listed between commas. The rows stay as they are. Default: none."""

    smoothing: float | None
    """The radius over which each atom's position is spread in the density. Default: the one at which
    blurring and noise together are least."""

    frame_time: float | None
    """The time from one frame of the file to the next, in ps, for displacements and diffusivities.
    Default: the file's times, else its timesteps, else frames."""
