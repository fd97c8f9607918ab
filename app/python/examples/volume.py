"""The tortuosity factor of a voxel image, beside TauFactor's where that is installed: python volume.py"""

from importlib.util import find_spec

import meander
import numpy as np
from scipy.ndimage import gaussian_filter

noise = np.random.default_rng(1).standard_normal((48, 48, 48))
pores = gaussian_filter(noise, 2) > 0

# TauFactor solves along the array's first axis, which is x here.
row = meander.analyze(pores, axis="x")[0]
print(f"Meander:   τ = {row['tau_factor']:.4f}, D_eff = {row['conductivity']:.4f}")

if find_spec("taufactor"):
    import taufactor

    solver = taufactor.Solver(pores.astype(int), device="cpu")
    solver.solve(verbose=False, conv_crit=1e-4)
    print(f"TauFactor: τ = {solver.tau.item():.4f}, D_eff = {solver.D_eff.item():.4f}")
