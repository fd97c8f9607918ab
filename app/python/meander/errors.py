"""The package's exceptions, and its warning."""

from typing import Self

from .catalogue import with_keywords


class Error(Exception):
    """A failure whose message is written for the user."""

    __module__ = "meander"

    @classmethod
    def from_core(cls, message: str) -> Self:
        return cls(with_keywords(message))


class InputError(Error, ValueError):
    """A file or an array cannot be read, or does not fit the settings."""

    __module__ = "meander"


class UsageError(Error, ValueError):
    """A setting or an argument is wrong, whatever the sample holds."""

    __module__ = "meander"


class LimitError(Error, MemoryError):
    """The work would pass a stated limit, or the memory at hand."""

    __module__ = "meander"


class DeviceError(Error, RuntimeError):
    """The GPU that was asked for is missing, or has failed."""

    __module__ = "meander"


class MeanderWarning(UserWarning):
    """A reason to doubt a result, or a frame that has none."""

    __module__ = "meander"
