"""The same problems, solved with other tools. Usage: peers.py PEER FILE; prints one line of JSON.

Each peer imports only what it needs, since one of them is timed as a whole process.
"""

import json
import sys
import time
import timeit
from collections.abc import Callable
from typing import Any

import numpy as np
import scipy.sparse
from samples import GOLD_CUTOFF, Reals
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

TOLERANCE = 1e-6
Report = dict[str, float]


def read_dump(path: str) -> tuple[float, Reals]:
    """The cube's edge, and the positions within it."""
    edge = np.loadtxt(path, skiprows=5, max_rows=1)[1]
    return edge, np.loadtxt(path, skiprows=9, usecols=(2, 3, 4)) % edge


def median_seconds(work: Callable[[], Any], repeats: int) -> float:
    """After a run that warms up."""
    return float(np.median(timeit.repeat(work, number=1, repeat=repeats + 1)[1:]))


class GoldNetwork:
    """A text dump between electrodes along y, as equations for the correction to the ramp."""

    def __init__(self, path: str) -> None:
        edge, positions = read_dump(path)
        start = time.perf_counter()
        tree = KDTree(positions, boxsize=[edge, 2 * edge, edge], balanced_tree=False)
        pairs = tree.query_pairs(GOLD_CUTOFF, output_type="ndarray")
        self.neighbour_seconds = time.perf_counter() - start

        # The tree's own order keeps neighbours close in memory, as ours does.
        height = positions[tree.indices, 1]
        pairs = np.argsort(tree.indices).astype(np.int32)[pairs]
        links = scipy.sparse.csr_array((np.ones(len(pairs)), pairs.T), shape=(len(height),) * 2)
        links = links + links.T
        self.laplacian = scipy.sparse.diags_array(links.sum(axis=1), format="csr") - links

        bottom, top = (
            height <= height.min() + GOLD_CUTOFF,
            height >= height.max() - GOLD_CUTOFF,
        )
        low, high = height[bottom].max(), height[top].min()
        self.ramp = np.clip((height - low) / (high - low), 0, 1)
        cluster = connected_components(links, directed=False)[1]
        self.spanning = np.isin(cluster, np.intersect1d(cluster[bottom], cluster[top]))
        self.free = self.spanning & ~bottom & ~top
        if not self.free.any():
            raise ValueError(f"{path}: no cluster spans the cell along y")
        self.matrix = self.laplacian[self.free][:, self.free]
        self.rhs = -(self.laplacian @ self.ramp)[self.free]

    def tau_factor(self, correction: Reals) -> float:
        potential = self.ramp * self.spanning
        potential[self.free] += correction
        return float(self.ramp @ (self.laplacian @ self.ramp) / (potential @ (self.laplacian @ potential)))


def with_pyamg(path: str) -> Report:
    import pyamg

    network = GoldNetwork(path)
    residuals: list[float] = []
    start = time.perf_counter()
    solver = pyamg.smoothed_aggregation_solver(network.matrix)
    correction = solver.solve(network.rhs, tol=TOLERANCE, accel="cg", residuals=residuals)
    return {
        "seconds": time.perf_counter() - start,
        "iterations": len(residuals) - 1,
        "neighbour_seconds": network.neighbour_seconds,
        "tau_factor": network.tau_factor(correction),
    }


def with_cupy(path: str) -> Report:
    """Jacobi-preconditioned CG, with the matrix already on the device."""
    import cupy
    from cupyx.scipy import sparse
    from cupyx.scipy.sparse import linalg

    network = GoldNetwork(path)
    matrix, rhs = (
        sparse.csr_matrix(scipy.sparse.csr_matrix(network.matrix)),
        cupy.asarray(network.rhs),
    )
    inverse = cupy.asarray(1 / network.matrix.diagonal())
    jacobi = linalg.LinearOperator(matrix.shape, matvec=lambda x: inverse * x, dtype=float)
    linalg.cg(matrix, rhs, M=jacobi, maxiter=3)  # Compiles its kernels.
    steps: list[None] = []
    start = time.perf_counter()
    correction = linalg.cg(matrix, rhs, rtol=TOLERANCE, M=jacobi, callback=lambda _: steps.append(None))[0]
    cupy.cuda.Device().synchronize()
    return {
        "seconds": time.perf_counter() - start,
        "iterations": len(steps),
        "neighbour_seconds": network.neighbour_seconds,
        "tau_factor": network.tau_factor(correction.get()),
    }


def with_taufactor(path: str) -> Report:
    import taufactor
    import torch

    volume = np.load(path)
    taufactor.Solver(np.ones((8, 8, 8))).solve(verbose=False)  # Starts CUDA.
    start = time.perf_counter()
    solver = taufactor.Solver(volume)
    solver.solve(verbose=False)
    return {
        "seconds": time.perf_counter() - start,
        "iterations": solver.iter,
        "gpu_bytes": torch.cuda.max_memory_allocated(),
        "tau_factor": float(np.ravel(solver.tau)[0]),
    }


def with_porespy(path: str) -> Report:
    import porespy

    volume = np.load(path).astype(bool)
    porespy.simulations.tortuosity_fd(np.ones((8, 8, 8), bool), axis=0)  # Imports and compiles the rest.
    start = time.perf_counter()
    result = porespy.simulations.tortuosity_fd(volume, axis=0)
    # Its tortuosity counts the connected pores alone.
    return {"seconds": time.perf_counter() - start, "tau_factor": result.original_porosity * result.formation_factor}


def with_vesin(path: str) -> Report:
    """Each pair once, which is its quickest."""
    import vesin

    edge, positions = read_dump(path)
    finder = vesin.NeighborList(cutoff=GOLD_CUTOFF, full_list=False)

    def count() -> int:
        return len(finder.compute(positions, edge * np.eye(3), True, "P", copy=False)[0])

    return {"seconds": median_seconds(count, 3), "edges": count()}


def with_alchemi(path: str) -> Report:
    """From positions on the device, in single precision, to a padded table that is just wide enough."""
    import torch
    from nvalchemiops.torch.neighbors.cell_list import cell_list

    edge, positions = read_dump(path)
    points = torch.tensor(positions, dtype=torch.float32, device="cuda")
    cell = float(edge) * torch.eye(3, device="cuda")[None]
    periodic = torch.ones(3, dtype=torch.bool, device="cuda")

    def count() -> int:
        return int(cell_list(points, GOLD_CUTOFF, cell, periodic, max_neighbors=16)[1].sum()) // 2

    return {"seconds": median_seconds(count, 5), "edges": count()}


def copy_rates(_: str) -> Report:
    """The GPU's ceilings in bytes a second: reading plus writing its own memory, and receiving pinned host memory."""
    import cupy
    import cupyx

    def seconds(copy: Callable[[], Any]) -> float:
        return median_seconds(lambda: (copy(), cupy.cuda.Device().synchronize()), 7)

    size, part = 1 << 31, 1 << 27
    source, target = cupy.random.random(size // 8), cupy.empty(size // 8)
    pinned = cupyx.zeros_pinned(part // 8)
    return {
        "memory": 2 * size / seconds(lambda: target.data.copy_from_device(source.data, size)),
        "upload": part / seconds(lambda: target[: part // 8].set(pinned)),
    }


if __name__ == "__main__":
    peers = {
        "pyamg": with_pyamg,
        "cupy": with_cupy,
        "taufactor": with_taufactor,
        "porespy": with_porespy,
        "vesin": with_vesin,
        "alchemi": with_alchemi,
        "rates": copy_rates,
    }
    print(json.dumps(peers[sys.argv[1]](sys.argv[2])))
