"""Takes in the caller's arrays, with errors that name what is wrong."""

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .errors import InputError

Numbers: TypeAlias = NDArray[np.float64]
# The distinct words, and each value's place among them.
Categories: TypeAlias = tuple[list[str], NDArray[np.int32]]

_DLPACK_CPU = 1


def is_array(value: object) -> bool:
    """Tables such as pandas' are none, though NumPy would convert them."""
    converts = hasattr(value, "__array__") or hasattr(value, "__dlpack__")
    return converts and hasattr(value, "shape") and not hasattr(value, "columns")


def host_array(name: str, value: Any) -> NDArray[Any]:
    """Without a copy, where the values lie in the host's memory."""
    if isinstance(value, np.ma.MaskedArray) and np.ma.is_masked(value):
        raise InputError(f"{name}: some values are masked; fill them in")
    if getattr(value, "requires_grad", False):
        value = value.detach()
    try:
        if hasattr(value, "__dlpack_device__") and value.__dlpack_device__()[0] != _DLPACK_CPU:
            # The array's own library copies, and so waits for its stream.
            return np.from_dlpack(value, device="cpu")
        return np.asarray(value)
    except (BufferError, RuntimeError, TypeError, ValueError) as error:
        raise InputError(f"{name}: it cannot be taken as an array: {error}") from error


def require_real(name: str, array: NDArray[Any], kinds: str = "iuf") -> None:
    if array.dtype.kind not in kinds:
        wanted = "real numbers" if "f" in kinds else "whole numbers"
        raise InputError(f"{name}: the dtype must be one of {wanted}, not {array.dtype}")


def require_shape(name: str, array: NDArray[Any], shape: tuple[int | None, ...]) -> None:
    """None stands for any length."""
    if array.ndim != len(shape) or any(wanted not in (None, found) for wanted, found in zip(shape, array.shape)):
        raise InputError(f"{name}: the shape must be {str(shape).replace('None', 'N')}, not {array.shape}")


def require_finite(name: str, array: NDArray[Any]) -> None:
    # The two extremes tell, without a temporary of the array's size.
    if array.dtype.kind != "f" or array.size == 0 or -math.inf < array.min() <= array.max() < math.inf:
        return
    place = np.unravel_index(np.argmin(np.isfinite(array)), array.shape)
    found = "NaN" if np.isnan(array[place]) else "infinite"
    raise InputError(f"{name}: the value at [{', '.join(map(str, place))}] is {found}")


def numbers(name: str, value: Any, shape: tuple[int | None, ...]) -> Numbers:
    """A finite copy, which later changes to the caller's array leave alone."""
    array = host_array(name, value)
    require_real(name, array)
    require_shape(name, array, shape)
    require_finite(name, array)
    return np.array(array, dtype=np.float64, order="C")


def categories(name: str, value: Any, count: int) -> Categories:
    array = host_array(name, value)
    require_shape(name, array, (count,))
    if array.dtype.kind in "iu" and 0 <= array.min() and array.max() < 65536:
        # Counting is many times as fast as sorting.
        is_used = np.bincount(array.astype(np.intp, copy=False)) > 0
        places = np.cumsum(is_used, dtype=np.int32) - 1
        return [str(word) for word in np.flatnonzero(is_used)], places[array]
    if array.dtype.kind not in "iufOSUT":
        raise InputError(f"{name}: the dtype must be one of names or numbers, not {array.dtype}")
    require_finite(name, array)
    distinct, codes = np.unique(array.astype(str) if array.dtype.kind in "OS" else array, return_inverse=True)
    return [str(word) for word in distinct], codes.astype(np.int32)


def volume(value: Any) -> NDArray[Any]:
    """With three axes. It is the caller's own array where that is contiguous."""
    array = host_array("the volume", value)
    require_real("the volume", array, "biuf")
    if array.ndim not in (2, 3) or array.size == 0:
        raise InputError(f"the volume: the shape must be (X, Y) or (X, Y, Z) and not empty, not {array.shape}")
    require_finite("the volume", array)
    if array.ndim == 2 and array.shape[1] == 3 and array.dtype.kind == "f" and (array % 1).any():
        raise InputError(
            f"an array of shape {array.shape} looks like positions: give (cell, positions), with None for no cell. "
            "If it is an image, give it a third axis."
        )
    array = np.atleast_3d(array)
    return array if array.flags.forc else np.ascontiguousarray(array)
