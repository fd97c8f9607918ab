"""Writes the portable archive: the installed tree, with the libraries that it needs from the conda environment."""

import argparse
import platform
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from licences import write_licences

# Qt opens these by name, so no program lists them as needed.
QT_PLUGINS = (
    "platforms/libqxcb.so",
    "platforms/libqoffscreen.so",
    "platforminputcontexts/libcomposeplatforminputcontextplugin.so",
    "platforminputcontexts/libibusplatforminputcontextplugin.so",
    "platformthemes/libqxdgdesktopportal.so",
    "xcbglintegrations/libqxcb-glx-integration.so",
    "iconengines/libqsvgicon.so",
    "imageformats/libqjpeg.so",
    "imageformats/libqsvg.so",
    "imageformats/libqtiff.so",
)
GLIBC = re.compile(r"lib(c|m|dl|rt|pthread|resolv|util)\.so\.\d+")
# As the sysroot in environment.yml and conda/variants.yaml.
OLDEST_GLIBC = (2, 28)


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def needed_libraries(binaries: list[Path], environment: Path, tree: Path) -> list[Path]:
    """All that the binaries load from the environment. Nothing but glibc may come from elsewhere."""
    found = set()
    for name, place in re.findall(r"^\t(\S+) => (.+?)(?: \(0x\w+\))?$", output_of("ldd", *binaries), re.MULTILINE):
        folder = Path(place).parent.resolve()
        if GLIBC.fullmatch(name) or folder.is_relative_to(tree):
            continue
        if not folder.is_relative_to(environment):
            raise SystemExit(f"{name} must come from {environment}, but is {place}")
        found.add(folder / name)
    return sorted(found)


def glibc_needed(binary: Path) -> tuple[int, ...]:
    """The newest version of glibc that the loader asks for before it loads this file."""
    versions = output_of(f"{platform.machine()}-conda-linux-gnu-readelf", "--version-info", binary)
    # Packed relocations came with 2.36, and have a name instead of a number.
    needs = versions.partition("Version needs")[2].replace("ABI_DT_RELR", "2.36")
    numbers = re.findall(r"Name: GLIBC_([\d.]+)", needs)
    return max((tuple(map(int, n.split("."))) for n in numbers), default=())


def require_oldest_glibc(folder: Path) -> None:
    """Stops if a program or library in the folder would not load on the oldest system that is promised."""
    too_new = []
    for path in sorted(folder.rglob("*")):
        if path.is_symlink() or not path.is_file():
            continue
        with path.open("rb") as file:
            is_elf = file.read(4) == b"\x7fELF"
        if is_elf and (needed := glibc_needed(path)) > OLDEST_GLIBC:
            too_new.append(f"{path.relative_to(folder)} ({'.'.join(map(str, needed))})")
    if too_new:
        oldest = ".".join(map(str, OLDEST_GLIBC))
        raise SystemExit(f"These need a glibc newer than {oldest}: {', '.join(too_new)}")


def point_at_system(data: bytes, environment: Path) -> bytes:
    """Conda writes its prefix into libraries that read data files: fonts, keyboard maps, locales. Use the machine's."""
    prefix = bytes(environment)

    def shorten(string: re.Match[bytes]) -> bytes:
        return (
            string[0]
            .replace(prefix + b"/etc", b"/etc")
            .replace(prefix + b"/var", b"/var")
            .replace(prefix, b"/usr")
            .ljust(len(string[0]), b"\0")
        )

    return re.sub(re.escape(prefix) + rb"[^\0]*", shorten, data)


def bundle(tree: Path, environment: Path) -> list[Path]:
    """Copies what the tree needs into it, and returns the originals."""
    programs = sorted((tree / "bin").iterdir())
    libraries = sorted(path for path in (tree / "lib").glob("*.so*") if not path.is_symlink())
    plugins = [environment / "lib/qt6/plugins" / name for name in QT_PLUGINS if tree / "bin/meander" in programs]
    # MPI must be the one that the machine's launcher belongs to.
    own = programs + [path for path in libraries if path.name != "libmeander_mpi.so"]
    originals = needed_libraries(own + plugins, environment, tree) + plugins
    for original in originals:
        copy = tree / original.relative_to(environment)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(point_at_system(original.read_bytes(), environment))
    output_of(
        f"{platform.machine()}-conda-linux-gnu-strip",
        "--strip-unneeded",
        *programs,
        *libraries,
        *(tree / path.relative_to(environment) for path in originals),
    )
    # An RPATH goes before LD_LIBRARY_PATH, which on a cluster may hold another Qt or libstdc++.
    output_of(
        "patchelf",
        "--force-rpath",
        "--set-rpath",
        "$ORIGIN/../lib",
        *programs,
        *libraries,
    )
    if plugins:
        (tree / "bin/qt.conf").write_text("[Paths]\nPrefix = ..\nPlugins = lib/qt6/plugins\n")
        shutil.copy(Path(__file__).with_name("fonts.conf"), tree / "share/meander")
    return originals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for folder in ("build", "environment", "output"):
        parser.add_argument(f"--{folder}", required=True, type=lambda text: Path(text).resolve())
    given = parser.parse_args()

    given.output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=given.output) as scratch:
        tree = Path(scratch) / "tree"
        output_of("cmake", "--install", given.build, "--prefix", tree)
        version = output_of(tree / "bin/meander-cli", "--version").split()[-1]
        write_licences(
            bundle(tree, given.environment),
            given.environment,
            tree / "share/doc/meander/licences",
        )
        require_oldest_glibc(tree)
        name = f"meander-{version}-linux-{platform.machine()}"
        shutil.move(tree, Path(scratch) / name)
        archive = Path(scratch) / f"{name}.tar.xz"
        output_of(
            "tar",
            "-C",
            scratch,
            "--owner=0",
            "--group=0",
            "--sort=name",
            "-I",
            "xz -T0",
            "-cf",
            archive,
            name,
        )
        print(archive.replace(given.output / archive.name))


if __name__ == "__main__":
    main()
