"""All that can be set and asked for, as the core describes it."""

import difflib
import re
from collections.abc import Iterable
from typing import NamedTuple

from . import _core


class Setting(NamedTuple):
    name: str
    kind: str  # text, number, choice or file
    value: str  # As in the command line's help, such as "R|A-B=R".
    choices: list[str]
    help: str
    is_for_reading: bool


class Column(NamedTuple):
    name: str
    unit: str
    definition: str


class Field(NamedTuple):
    name: str
    title: str
    definition: str


SETTINGS = {entry[0]: Setting(*entry) for entry in _core.settings()}
COLUMNS = {entry[0]: Column(*entry) for entry in _core.columns()}
FIELDS = {entry[0]: Field(*entry) for entry in _core.fields()}
RUN_TABLES = tuple(name.replace("-", "_") for name in _core.run_tables())
TABLES = tuple(name.replace("-", "_") for name in _core.tables()) + RUN_TABLES
RUN_OPTIONS = ("frames", "check", "backend", "threads", "progress")


def unknown(noun: str, name: object, known: Iterable[str]) -> str:
    """The message for a name that is not among those known, with the nearest that are."""
    names = list(known)
    typed = str(name).lower().replace("-", "_")
    near = difflib.get_close_matches(typed, names, n=3, cutoff=0.7)
    near = near or [other for other in names if typed and typed in other][:4]
    if near:
        return f"no {noun} is named {name!r}; did you mean {' or '.join(map(repr, near))}?"
    return f"no {noun} is named {name!r}; there are {', '.join(names)}"


def with_keywords(text: str) -> str:
    """The core's sentences name flags: `--phase pores` becomes `phase="pores"`."""
    if "--" not in text:
        return text

    def keyword(flag: re.Match[str]) -> str:
        name, word = flag["name"].replace("-", "_"), flag["word"]
        if name == "check":
            return flag[0].replace("--check", "check=True", 1)
        if name not in SETTINGS and name not in RUN_OPTIONS:
            return flag[0]
        is_prose = word and word.isalpha() and word.islower()
        if not word or (is_prose and word not in _words_of(name)):
            return flag[0].replace(f"--{flag['name']}", f"`{name}`", 1)
        return f"{name}={word}" if re.fullmatch(r"-?[\d.]+", word) else f'{name}="{word}"'

    return re.sub(r"(?<![\w/-])--(?P<name>[a-z][a-z-]*)(?: (?P<word>[\w:,=.+<>-]*[\w:+]))?", keyword, text)


def _words_of(name: str) -> list[str]:
    if name not in SETTINGS:
        return ["cpu", "cuda"]
    return SETTINGS[name].choices + SETTINGS[name].value.split("|")
