"""Collects the licences of what the archive or the wheel bundles, and refuses what is under the GPL alone."""

import json
import re
import shutil
from pathlib import Path
from typing import Any

Package = dict[str, Any]

# Compiled into Meander's own files.
BUILT_IN = (
    "cli11",
    "fast_float",
    "nlohmann_json",
    "cuda-cudart-static_*",
    "cuda-cccl_*",
)
# For a library whose licence text lies in a sister package.
TEXT_IS_IN = {"libfreetype6": "freetype"}

INTRODUCTION = """\
Meander is under the MIT licence (../LICENSE). This package also holds the software below, each under its own licence,
whose text is in the folder of that name. Where a package offers a choice, Meander takes the one that is not the GPL.
The LGPL 3 and GCC's runtime exception build on GPL-3.0.txt.

The libraries are conda-forge's builds, stripped of symbols, and with the paths of their data files pointed at /usr and
/etc. Each is a separate file in lib/ that you may replace. The recipe inside each conda package names its source code.

"""


def is_gpl_only(licence: str) -> bool:
    """For an SPDX expression. A GPL with an exception for linking does not count."""
    gpl = re.compile(r"(?<![\w-])A?GPL(?![\w.-]* WITH)")
    return all(gpl.search(choice) for choice in licence.split(" OR "))


def licence_texts(package: Package, environment: Path) -> dict[Path, Path]:
    """Each file by its name in the archive. They lie in conda's package cache, or else in the environment."""
    cached = Path(package["extracted_package_dir"]) / "info/licenses"
    texts = {path.relative_to(cached): path for path in cached.rglob("*") if path.is_file()}
    installed = [Path(name) for name in package["files"] if name.startswith("share/licenses/")]
    texts = texts or {Path(path.name): environment / path for path in installed}
    if not texts:
        raise SystemExit(f"{cached} is gone. If conda's cache was cleaned, delete {environment} and run again.")
    return texts


def write_licences(bundled: list[Path], environment: Path, folder: Path, built_in: tuple[str, ...] = ()) -> None:
    records = (json.loads(path.read_text()) for path in (environment / "conda-meta").glob("*.json"))
    packages: dict[str, Package] = {record["name"]: record for record in records}
    owners = {environment / file: name for name, package in packages.items() for file in package["files"]}
    names = {owners[path.resolve()] for path in bundled}
    names |= {name for name in packages if any(Path(name).match(pattern) for pattern in BUILT_IN + built_in)}

    listing = INTRODUCTION
    for name in sorted(names):
        package = packages[name]
        if is_gpl_only(package["license"]):
            raise SystemExit(f"{name} would be bundled, but is under {package['license']}")
        listing += f"{name} {package['version']} ({package['build']}): {package['license']}\n"
        for place, text in licence_texts(packages[TEXT_IS_IN.get(name, name)], environment).items():
            (folder / name / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(text, folder / name / place)
    (folder / "README.txt").write_text(listing)
    # No bundled package carries the text of the GPL 3; this tool of the environment does.
    shutil.copyfile(
        licence_texts(packages["patchelf"], environment)[Path("COPYING")],
        folder / "GPL-3.0.txt",
    )
