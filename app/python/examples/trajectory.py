"""Follows a trajectory frame by frame: python trajectory.py gold-stretch.dump.gz tau.png"""

import sys

import meander
import numpy as np
from matplotlib import pyplot

trajectory, figure = sys.argv[1:]

result = meander.Result()
for frame in meander.iterate(trajectory, axis="y", boundary="periodic"):
    flux = np.linalg.norm(frame.field("flux"), axis=1)  # One value for each atom, in the file's order.
    row = frame[0]
    if row["connected"]:
        print(f"frame {row['frame']}: τ = {row['tau_factor']:.3f}, and atom {np.nanargmax(flux)} carries the most")
    result += frame

result.plot_series("tau_factor")
pyplot.savefig(figure)
