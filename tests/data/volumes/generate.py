"""Saves one volume in every format, with the writers that people use. Run it in this folder.

It needs h5py, hdf5storage, mrcfile, pillow, pyevtk, pynrrd, pyvista, scipy, SimpleITK and tifffile.
"""

from pathlib import Path

import h5py
import hdf5storage
import mrcfile
import nrrd
import numpy as np
import pyvista
import scipy.io
import SimpleITK
import tifffile
from PIL import Image
from pyevtk.hl import imageToVTK

x, y, z = np.indices((7, 6, 5))
labels = ((x * x + 3 * y + 5 * z + x * z) % 7 % 3).astype(np.uint8)
pages = np.ascontiguousarray(labels.T)
spacing = (0.5, 0.25, 2.0)
colours = np.array([[0, 0, 0], [0, 0, 255], [255, 0, 0]], dtype=np.uint8)


def save_arrays():
    np.savez("stored.npz", labels)
    np.savez_compressed("deflated.npz", spacing=spacing, labels=np.asfortranarray(labels.astype(">i2")))
    np.savez_compressed("two.npz", labels=labels, slice=labels[:, :, 0], names=["a", "b"])
    with h5py.File("chunked.h5", "w", libver="v110") as file:
        file.create_dataset(
            "scan/labels",
            data=labels[None].astype("f4"),
            chunks=(1, 4, 4, 2),
            compression="gzip",
        )
    with h5py.File("lzf.h5", "w", libver="v110") as file:
        file.create_dataset("labels", data=labels.astype("i8"), compression="lzf")
    # The oldest layout, which is h5py's default, has no checksums that would show damage.
    with h5py.File("unchecked.h5", "w") as file:
        for name, packing in {
            "plain": {},
            "gzip": {"compression": "gzip"},
            "szip": {"compression": "szip"},
            "scaled": {"scaleoffset": 0},
        }.items():
            file.create_dataset(name, data=labels, chunks=(4, 3, 5), **packing)
    with h5py.File("two.h5", "w", libver="v110") as file:
        file["labels"] = labels.astype(">u2")
        file["pores"] = labels == 2
    with h5py.File("outside.h5", "w", libver="v110") as file:
        file["link"] = h5py.ExternalLink("two.h5", "labels")
        file.create_dataset("stored", pages.shape, "u1", external=[("detached.raw", 0, pages.size)])
    with h5py.File("unwritten.h5", "w", libver="v110") as file:
        file.create_dataset("plain", (1000, 1000, 1000), "u1")
        file.create_dataset("chunked", (1000, 1000, 1000), "u1", chunks=True)
    scipy.io.savemat("v5.mat", {"edge": 0.5, "labels": labels, "name": "scan"})
    scipy.io.savemat(
        "v7.mat",
        {"scan": {"edge": 0.5, "labels": labels.astype(float)}},
        do_compression=True,
    )
    scipy.io.savemat("logical.mat", {"pores": labels == 2}, do_compression=True)
    hdf5storage.savemat("v73.mat", {"labels": labels, "name": "scan"}, store_python_metadata=False)


def save_scans():
    with mrcfile.new("half.mrc", overwrite=True) as file:
        file.set_data(pages.astype("f2"))
        file.voxel_size = spacing
    with mrcfile.new("turned.mrc", overwrite=True) as file:
        file.set_data(np.ascontiguousarray(labels.transpose(0, 2, 1)).astype(">i2"))
        file.header.mapc, file.header.mapr, file.header.maps = 2, 3, 1
        file.header.mx, file.header.my, file.header.mz = labels.shape
        file.voxel_size = spacing
    space = {
        "space": "LPS",
        "space directions": np.diag(spacing),
        "space units": ["mm"] * 3,
    }
    nrrd.write("gzip.nrrd", labels.astype(">u2"), space)
    nrrd.write("bzip2.nrrd", labels, {"encoding": "bzip2"})
    nrrd.write(
        "ascii.nrrd",
        labels,
        {"encoding": "ascii", "spacings": spacing, "units": ["um"] * 3},
    )
    nrrd.write("packed.nhdr", labels)
    image = SimpleITK.GetImageFromArray(pages)
    image.SetSpacing(spacing)
    SimpleITK.WriteImage(image, "detached.mhd")
    SimpleITK.WriteImage(image, "compressed.mha", useCompression=True)
    SimpleITK.WriteImage(image, "points.vtk")


def save_grids():
    grid = pyvista.ImageData(dimensions=np.add(labels.shape, 1), spacing=spacing)
    grid.cell_data["my labels"] = pages.ravel()
    grid.field_data["names"] = ["solid", "binder", "pore"]
    grid.save("cells.vtk")
    grid.save("cells-ascii.vtk", binary=False)
    grid.save("zlib.vti")
    grid.save("ascii.vti", binary=False)
    imageToVTK("appended", spacing=spacing, pointData={"labels": labels})


def save_images():
    tifffile.imwrite("grey-rgb.tif", np.stack([pages] * 3, axis=-1), photometric="rgb")
    tifffile.imwrite(
        "planar.tif",
        np.moveaxis(colours[pages], -1, 1),
        photometric="rgb",
        planarconfig="separate",
    )
    Path("slices").mkdir(exist_ok=True)
    for number, page in enumerate(pages):
        Image.fromarray(page).save(f"slices/grey{number}.tif")
        # Each slice has a palette in an order of its own, or none.
        image = Image.fromarray((page + number) % 3)
        image.putpalette(np.roll(colours, number, axis=0).tobytes())
        image.convert(["P", "P", "RGB", "RGBA", "P"][number]).save(f"slices/colour{number}.png", optimize=True)
    white = Image.fromarray(pages[0] == 2)
    white.save("slices/1-bit.png")
    white.convert("L").save("slices/8-bit.png")
    Image.fromarray((pages[0] == 2).astype(np.uint16) * 65535).save("slices/16-bit.png")


save_arrays()
save_scans()
save_grids()
save_images()
