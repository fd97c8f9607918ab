"""Connectivity, conductivity and tortuosity of atomic structures, their pores, and scans.

>>> result = meander.analyze("gold.dump", cutoff=3.5, axis="y")  # or ASE Atoms, a 3D array, …
>>> result[0]["tau_factor"], result.to_pandas(), result.field("potential")
"""

from . import _core
from .analysis import Analysis, analyze, iterate
from .catalogue import COLUMNS, FIELDS, SETTINGS, TABLES
from .errors import DeviceError, Error, InputError, LimitError, MeanderWarning, UsageError
from .result import Result
from .row import Row
from .structure import Structure
from .table import Table
from .window import show

__version__ = _core.version

__all__ = [
    "COLUMNS",
    "FIELDS",
    "SETTINGS",
    "TABLES",
    "Analysis",
    "DeviceError",
    "Error",
    "InputError",
    "LimitError",
    "MeanderWarning",
    "Result",
    "Row",
    "Structure",
    "Table",
    "UsageError",
    "analyze",
    "iterate",
    "show",
]
