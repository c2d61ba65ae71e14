"""Python's values as C's and back, refusing what ctypes would silently wrap or cut off."""

import ctypes
import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Shape = tuple[int | str, ...]
"""A name stands for a length that may be any."""


def to_unsigned(name: str, value: int, kind: Any) -> int:
    most = 256 ** ctypes.sizeof(kind) - 1
    if not 0 <= operator.index(value) <= most:
        raise ValueError(f"{name} is {value}; it must be from 0 to {most}")
    return operator.index(value)


def to_text(name: str, text: str | None) -> bytes | None:
    if text is not None and "\0" in text:
        raise ValueError(f"{name} is {text!r}; it must not hold a null character")
    return None if text is None else text.encode()


def from_text(text: bytes | None) -> str:
    return (text or b"").decode(errors="replace")


def to_array(name: str, values: ArrayLike, kind: Any, shape: Shape) -> NDArray[Any]:
    """A contiguous copy."""
    given = np.asarray(values)
    if given.size == 0 and given.ndim == 1:
        return np.empty([0 if isinstance(length, str) else length for length in shape], kind)
    if given.ndim != len(shape) or any(
        isinstance(wanted, int) and wanted != length
        for wanted, length in zip(shape, given.shape, strict=True)
    ):
        described = ", ".join(map(str, shape))
        raise ValueError(f"{name} has the shape {given.shape}; it must be ({described})")
    array = np.array(given, kind, order="C")
    if array.dtype.kind in "iu" and not np.array_equal(array, given):
        raise ValueError(f"{name} must hold whole numbers that fit a {array.dtype}")
    return array


def to_structs(items: Sequence[Any], kind: Any) -> Any:
    return (kind * len(items))(*items)


def shared_length(**arrays: Any) -> int:
    """Of those that are not None."""
    lengths = {name: len(array) for name, array in arrays.items() if array is not None}
    if len(set(lengths.values())) > 1:
        described = ", ".join(f"{name} has {length}" for name, length in lengths.items())
        raise ValueError(f"the arrays must have one length, but {described}")
    return next(iter(lengths.values()), 0)


def address(array: Any) -> int | None:
    if array is None:
        return None
    return int(array.ctypes.data) if isinstance(array, np.ndarray) else ctypes.addressof(array)


def copy_structs(first: int | None, kind: Any, count: int) -> list[Any]:
    size = ctypes.sizeof(kind)
    memory = ctypes.string_at(first or 0, count * size)
    return [kind.from_buffer_copy(memory, index * size).adopt() for index in range(count)]
