"""From Python's values to the words that follow the command line's flags, which the core parses."""

import numbers
import os
import textwrap
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np

from .catalogue import RUN_OPTIONS, SETTINGS, Setting, unknown
from .errors import UsageError

Value: TypeAlias = str | float | bool | slice | Iterable[Any] | Mapping[Any, Any] | None
# By keyword, as typed behind the flag: a word for each time that it is given.
Words: TypeAlias = dict[str, list[str]]


def changed(words: Words, keywords: Mapping[str, object]) -> Words:
    """`words` with these settings, of which None goes back to its default. Later ones win where two compete."""
    for name in keywords:
        if name not in SETTINGS:
            raise TypeError(unknown("setting", name, [*SETTINGS, *RUN_OPTIONS]))
    kept = {name: given for name, given in words.items() if name not in keywords}
    return kept | {name: _words(SETTINGS[name], value) for name, value in keywords.items() if value is not None}


def _words(setting: Setting, value: object) -> list[str]:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if setting.name == "periodic" and not isinstance(value, str):
        flags = np.asarray(value)
        if flags.dtype.kind not in "bi" or flags.shape not in ((), (3,)):
            raise UsageError(f"periodic: expected letters such as 'xy', a bool or three, found {value!r}")
        return ["".join(axis for axis, flag in zip("xyz", np.broadcast_to(flags, 3)) if flag) or "none"]
    if setting.name == "axis" and type(value) is int and value in range(3):
        return ["xyz"[value]]
    if setting.name == "dtype" and not isinstance(value, str):
        return [np.dtype(value).str]  # type: ignore[call-overload]
    if setting.name == "crop" and isinstance(value, list | tuple):
        value = [slice(*ends) if isinstance(ends, list | tuple) else ends for ends in value]

    words = _items(setting.name, value)
    if not words:
        raise UsageError(f"{setting.name}: it is empty; None stands for the default")
    if "," in setting.value:
        return [",".join(words)]
    is_repeatable = "=" in setting.value or setting.name in ("where", "measure")
    if len(words) > 1 and not is_repeatable or sum("=" not in word for word in words) > 1 and "=" in setting.value:
        raise UsageError(f"{setting.name}: expected one value, found {value!r}")
    return words


def _items(name: str, value: object) -> list[str]:
    if isinstance(value, Mapping):
        return [f"{_key(name, key)}={_word(name, item)}" for key, item in value.items()]
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return [word for item in value for word in _items(name, item)]
    return [_word(name, value)]


def _key(name: str, key: object) -> str:
    """A pair of types has a dash between them, so the names' own dashes are escaped."""
    if isinstance(key, tuple):
        return "-".join(_word(name, part).replace("-", "\\-") for part in key)
    return _word(name, key)


def _word(name: str, value: object) -> str:
    if isinstance(value, str | bytes | os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, bool | np.bool_) and name in ("labels", "conductivity"):
        return str(int(value))
    if isinstance(value, slice) and value.step is None:
        return ":".join("" if end is None else _word(name, end) for end in (value.start, value.stop))
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        return str(value) if isinstance(value, numbers.Integral) else repr(float(value))
    raise TypeError(f"{name}: expected {SETTINGS[name].value}, found {value!r}")


def flags_of(words: Words) -> list[str]:
    return [f"--{name.replace('_', '-')}={word}" for name, given in words.items() for word in given]


def settings_help() -> str:
    """A section for a docstring, in NumPy's style."""
    entries = (
        f"{setting.name} : {setting.value}\n{textwrap.indent(textwrap.fill(setting.help, 90), '    ')}"
        for setting in SETTINGS.values()
    )
    return "Other Parameters\n----------------\n" + "\n".join(entries)
