"""Writes the manylinux wheel: what pip builds, with the libraries that it needs from the conda environment.

auditwheel cannot do this. It leaves out libstdc++, of which the system's may be too old, and takes the symbol versions of
a bundled one for demands on the system.
"""

import argparse
import hashlib
import platform
import re
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

from archive import GLIBC, OLDEST_GLIBC, needed_libraries, output_of, point_at_system, require_oldest_glibc
from licences import write_licences

ROOT = Path(__file__).resolve().parent.parent
TOOLS = f"{platform.machine()}-conda-linux-gnu"
MOST_BYTES = 100_000_000  # PyPI's limit.
# A process must have one unwinder, and every manylinux system has this one.
UNWINDER = "libgcc_s.so.1"


def built_wheel(python: Path, build: Path, environment: Path, folder: Path) -> Path:
    """Builds that share a folder compile the core once."""
    settings = (
        f"build-dir={build}",
        f"cmake.define.MEANDER_ENVIRONMENT={environment}",
        "cmake.define.MEANDER_CUDA=ON",
        "cmake.define.CMAKE_CXX_COMPILER_LAUNCHER=ccache",
        "cmake.define.CMAKE_CUDA_COMPILER_LAUNCHER=ccache",
    )
    flags = ["--verbose", "--no-deps", "--no-build-isolation", *(f"--config-settings={text}" for text in settings)]
    output_of(python, "-m", "pip", "wheel", *flags, "--wheel-dir", folder, ROOT)
    (wheel,) = folder.glob("*.whl")
    return wheel


def private_name(library: Path) -> str:
    """The loader takes any library that is already loaded under the name, such as h5py's HDF5 or NumPy's libstdc++."""
    stem, _, version = library.name.partition(".so")
    return f"{stem}-meander{hashlib.sha256(library.read_bytes()).hexdigest()[:8]}.so{version}"


def isolate_cxx_symbols(libraries: list[Path], users: list[Path]) -> None:
    """Gives the libraries' C++ symbols names of their own.

    A private file name is not enough. PyTorch puts its libstdc++ into the global scope, and the loader merges each
    inline variable across the whole process. With two libstdc++ that share only some state, streams read no numbers.
    """
    names = set()
    for library in libraries:
        listed = output_of(f"{TOOLS}-nm", "--dynamic", "--defined-only", "--without-symbol-versions", library)
        defined = [name for _, kind, name in map(str.split, listed.splitlines()) if kind != "A"]
        names |= {name for name in defined if name.startswith("_Z") or library.name.startswith("libstdc++")}
    with tempfile.NamedTemporaryFile("w") as renaming:
        renaming.writelines(f"{name} meander{name}\n" for name in sorted(names))
        renaming.flush()
        output_of("patchelf", "--rename-dynamic-symbols", renaming.name, *users)


def bundle(package: Path, environment: Path) -> list[Path]:
    """Copies what the package needs into its lib/, and returns the originals."""
    folder = package / "lib"
    users = {path: "$ORIGIN/lib" for path in package.glob("*.so")} | {package / "bin/meander-cli": "$ORIGIN/../lib"}
    originals = [path for path in needed_libraries(list(users), environment, package) if path.name != UNWINDER]
    for original in originals:
        (folder / original.name).write_bytes(point_at_system(original.read_bytes(), environment))
    output_of(f"{TOOLS}-strip", "--strip-unneeded", *users, *folder.iterdir())

    names = {library.name: private_name(library) for library in folder.iterdir()}
    for old, new in names.items():
        output_of("patchelf", "--set-soname", new, (folder / old).rename(folder / new))
        users[folder / new] = "$ORIGIN"
    isolate_cxx_symbols(list(folder.iterdir()), list(users))
    for user, place in users.items():
        for needed in names.keys() & output_of("patchelf", "--print-needed", user).split():
            output_of("patchelf", "--replace-needed", needed, names[needed], user)
        output_of("patchelf", "--force-rpath", "--set-rpath", place, user)
    return originals


def try_out(python: Path, tree: Path, environment: Path) -> None:
    """Analyses the gold in a process that already has another libstdc++, as one with PyTorch does."""
    code = f"""if True:
        import ctypes, sys
        ctypes.CDLL({str(environment / "lib/libstdc++.so.6")!r}, ctypes.RTLD_GLOBAL)
        sys.path.insert(0, {str(tree)!r})
        import meander
        gold = {str(ROOT / "resources/samples/gold-stretch.dump.gz")!r}
        assert round(meander.analyze(gold, frames=0, cutoff=3.5, axis="y")[0]["tau_factor"], 4) == 2.6985
    """
    output_of(python, "-I", "-B", "-c", code)


def require_self_contained(package: Path) -> None:
    listed = output_of("ldd", *package.glob("*.so"), package / "bin/meander-cli")
    for name, place in re.findall(r"^\t(\S+) => (.+)$", listed, re.MULTILINE):
        if not (GLIBC.fullmatch(name) or name == UNWINDER or place.startswith(str(package))):
            raise SystemExit(f"{name} must come from the wheel, but is {place}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("build", "environment", "python3.11", "output"):
        parser.add_argument(
            f"--{name}", dest=name.replace(".", ""), required=True, type=lambda text: Path(text).resolve()
        )
    given = parser.parse_args()

    given.output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=given.output) as temporary:
        scratch = Path(temporary)
        stable = built_wheel(Path(sys.executable), given.build, given.environment, scratch / "stable")
        output_of("wheel", "unpack", "--dest", scratch / "tree", stable)
        (tree,) = (scratch / "tree").iterdir()
        # The stable ABI begins with 3.12. Python prefers a module that names its own version, so one wheel has both.
        with zipfile.ZipFile(built_wheel(given.python311, given.build, given.environment, scratch / "3.11")) as older:
            older.extractall(tree, [name for name in older.namelist() if re.fullmatch(r"meander/_core\..*\.so", name)])

        (information,) = tree.glob("*.dist-info")
        bundled = bundle(tree / "meander", given.environment)
        write_licences(bundled, given.environment, information / "licenses/bundled", ("nanobind",))
        require_self_contained(tree / "meander")
        require_oldest_glibc(tree)
        for python in (Path(sys.executable), given.python311):
            try_out(python, tree, given.environment)
        tag = f"cp311-abi3-manylinux_{OLDEST_GLIBC[0]}_{OLDEST_GLIBC[1]}_{platform.machine()}"
        (information / "WHEEL").write_text(re.sub("(?m)^Tag: .*", f"Tag: {tag}", (information / "WHEEL").read_text()))
        output_of("wheel", "pack", "--dest-dir", scratch, tree)
        (wheel,) = scratch.glob("*.whl")
        if wheel.stat().st_size > MOST_BYTES:
            raise SystemExit(f"{wheel.name} has {wheel.stat().st_size} bytes, and the limit is {MOST_BYTES}")
        print(shutil.move(wheel, given.output / wheel.name))


if __name__ == "__main__":
    main()
