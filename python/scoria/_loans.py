"""NumPy arrays over the library's own memory, which can never outlast it."""

import gc
import weakref
from typing import Any

import numpy as np

from ._struct import Array, Struct


class ExpiredView(Exception):
    """A view was read after its world had changed, or had been mapped again."""


class _Loan:
    """The base of an array, and so of every slice of it: it lives as long as any of them."""

    def __init__(self, interface: dict[str, Any], owner: object) -> None:
        self.__array_interface__ = interface
        self.owner = owner


class Lender:
    """Stands for the time from one change of a world to the next."""

    def __init__(self, owner: object) -> None:
        self._owner = weakref.ref(owner)
        self._loans: weakref.WeakSet[_Loan] = weakref.WeakSet()
        self.has_expired = False
        self.hosts_array: object = None  # A view may point into it.

    def lend(self, first: int, kind: Any, shape: tuple[int, ...]) -> Any:
        interface = {"data": (first, True), "typestr": np.dtype(kind).str, "shape": shape}
        loan = _Loan({**interface, "version": 3}, (self._owner(), self.hosts_array))
        self._loans.add(loan)
        return np.asarray(loan)

    def expire(self, call: str) -> None:
        """NumPy cannot take an array back, so the call that would spoil one is refused."""
        if self._loans:
            gc.collect()
        if self._loans:
            raise BufferError(
                f"{call}: an array of particles still looks into the world's memory; "
                "del it and its slices first, or keep a .copy() instead"
            )
        self.has_expired = True


class LentArray(Array):
    def __get__(self, struct: Struct, owner: object) -> Any:
        lender: Lender | None = struct.__dict__.get("_lender")
        if lender is None or lender.has_expired:
            raise ExpiredView(f"{self.name}: the world has changed or been mapped since; map again")
        shape = self.shape_in(struct)
        if shape[0] == 0:
            return np.empty(shape, self.kind)
        if not self.raw(struct):
            flag = f"scoria.PARTICLE_{self.name.upper()}"
            raise AttributeError(f"{self.name} was not mapped; add {flag} to the fields")
        return lender.lend(self.raw(struct), self.kind, shape)

    def __set__(self, struct: Struct, values: Any) -> None:
        raise AttributeError(f"{self.name} is read-only; World.liquid_edit changes particles")
