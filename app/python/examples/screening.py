"""Ranks the structures in a folder by the tortuosity of their pores: python screening.py FOLDER ranking.csv"""

import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import meander


def pores_of(path: Path) -> meander.Result:
    try:
        return meander.analyze(path, phase="pores", boundary="periodic", backend="cpu", threads=1)
    except meander.InputError as error:
        return meander.Result(failures=[str(error)])


if __name__ == "__main__":
    folder, output = sys.argv[1:]
    with ProcessPoolExecutor() as pool:
        result = sum(pool.map(pores_of, sorted(Path(folder).iterdir())), meander.Result())

    # The easiest axis of each structure. One without a path has no τ, and comes last.
    ranking = result.to_pandas().sort_values("tau_factor").drop_duplicates("file")
    ranking.to_csv(output, index=False)
    print(ranking[["file", "axis", "pore_limiting_diameter", "porosity", "tau_factor"]].to_string(index=False))
    print(*result.failures, sep="\n")
