"""Writes the settings' types, for editors and type checkers, from the core's catalogue."""

import sys
import textwrap
from pathlib import Path

from meander.catalogue import SETTINGS, Setting

HEAD = '''\
"""The settings as keywords. `./run build keywords` writes this file from the core's catalogue."""

from os import PathLike
from typing import Literal, TypedDict

from .settings import Value


class Keywords(TypedDict, total=False):
'''


def type_of(setting: Setting) -> str:
    if setting.kind == "file":
        return "str | PathLike[str] | None"
    if setting.kind == "number" and "=" not in setting.value:
        return "float | None"
    if setting.kind == "choice":
        choices = [f'"{choice}"' for choice in setting.choices]
        numbers = ["0", "1", "2"] if setting.name == "axis" else []
        return f"Literal[{', '.join(choices + numbers)}] | None"
    return "Value"


def keywords_source() -> str:
    entries = []
    for setting in SETTINGS.values():
        explanation = textwrap.indent(textwrap.fill(setting.help, 100), "    ").lstrip()
        entries.append(f'    {setting.name}: {type_of(setting)}\n    """{explanation}"""\n')
    return HEAD + "\n".join(entries)


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(keywords_source(), encoding="utf-8")
