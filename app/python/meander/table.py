"""The command line's further outputs, as columns of arrays."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from . import display
from .arrays import Categories
from .catalogue import unknown

if TYPE_CHECKING:
    import pandas


class Table(dict[str, NDArray[Any]]):
    """Columns of equal length, by name. Among numbers, NaN stands for what does not apply."""

    __module__ = "meander"

    findings: Sequence[str] = ()
    """What the table says in words, as "sub_volumes" does about the sample's size and "summary" about a drift."""

    def __missing__(self, name: str) -> NoReturn:
        raise KeyError(unknown("column", name, self))

    @property
    def row_count(self) -> int:
        return len(next(iter(self.values()), ()))

    def to_pandas(self) -> "pandas.DataFrame":
        import pandas

        return pandas.DataFrame(dict(self))

    def _lines(self) -> list[Mapping[str, Any] | None]:
        shown = display.shown_indices(self.row_count)
        return [None if k is None else {name: values[k] for name, values in self.items()} for k in shown]

    def _sentences(self) -> list[tuple[str, str]]:
        return [("Finding", text) for text in self.findings]

    def __repr__(self) -> str:
        return f"{display.grid_text(list(self), self._lines())}\n[{self.row_count} rows]{display.sentences_text(self._sentences())}"

    def _repr_html_(self) -> str:
        return f"{display.grid_html(list(self), self._lines())}<p>{self.row_count} rows</p>{display.sentences_html(self._sentences())}"

    def _repr_pretty_(self, printer: Any, _is_cycle: bool) -> None:
        printer.text(repr(self))


def table_from_core(columns: Mapping[str, NDArray[Any] | Categories]) -> Table:
    def expanded(values: NDArray[Any] | Categories) -> NDArray[Any]:
        return np.array(values[0], dtype=str)[values[1]] if isinstance(values, tuple) else values

    return Table({name: expanded(values) for name, values in columns.items()})


def joined(tables: Sequence[Table]) -> Table:
    """One after another. A column that some lack is empty there."""
    if len(tables) == 1:
        return tables[0]
    is_text = {name: values.dtype.kind == "U" for table in tables for name, values in table.items()}

    def part(table: Table, name: str) -> NDArray[Any]:
        return table[name] if name in table else np.full(table.row_count, "" if is_text[name] else np.nan)

    return Table({name: np.concatenate([part(table, name) for table in tables]) for name in is_text})
