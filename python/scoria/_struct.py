"""What the generated structs have in common."""

import ctypes
import math
from collections.abc import Callable, Iterator
from typing import Any, ClassVar, Protocol, Self

import numpy as np

from ._values import (
    Shape,
    address,
    copy_structs,
    from_text,
    to_array,
    to_structs,
    to_text,
    to_unsigned,
)

_UNSIGNED = (ctypes.c_uint8, ctypes.c_uint32, ctypes.c_uint64)


class Field[Read, Written](Protocol):
    """For type checkers: a field that takes more types than it gives."""

    def __get__(self, struct: object, owner: object) -> Read: ...
    def __set__(self, struct: object, value: Written) -> None: ...


class Struct(ctypes.Structure):
    """A C struct. It owns what it points to, so it is safe to keep."""

    _kinds: ClassVar[dict[str, Any]]
    _pointers: ClassVar[list["Pointer"]]

    @classmethod
    def lay_out(cls, **kinds: Any) -> None:
        """A Pointer stands in front of its C field, whose name gains an underscore."""
        cls._kinds = kinds
        cls._pointers = [kind for kind in kinds.values() if isinstance(kind, Pointer)]
        cls._fields_ = [
            (f"_{name}", kind.c_type) if isinstance(kind, Pointer) else (name, kind)
            for name, kind in kinds.items()
        ]
        for name, kind in kinds.items():
            if isinstance(kind, Pointer):
                kind.name = name
                setattr(cls, name, kind)

    def _fill(self, defaults: Any, **fields: Any) -> None:
        if defaults is not None:
            defaults(ctypes.byref(self), ctypes.sizeof(self))
        elif "struct_size" in self._kinds:
            self.struct_size = ctypes.sizeof(self)
        for name, value in fields.items():
            if value is not None:
                setattr(self, name, value)

    def __setattr__(self, name: str, value: Any) -> None:
        kind = self._kinds.get(name)
        if kind is None and not name.startswith("_"):
            raise AttributeError(f"{type(self).__name__} has no field {name!r}")
        if kind in _UNSIGNED:
            value = to_unsigned(name, value, kind)
        elif isinstance(kind, type) and issubclass(kind, Vector):
            value = kind.of(name, value)
        elif isinstance(kind, type) and issubclass(kind, ctypes.Array):
            value = tuple(value)
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        shown = (name for name, kind in self._kinds.items() if not isinstance(kind, Array))
        fields = (f"{name}={getattr(self, name)!r}" for name in shown if name != "struct_size")
        return f"{type(self).__name__}({', '.join(fields)})"

    def adopt(self) -> Self:
        """Copies what the library has pointed it at, which lasts only for a while."""
        for pointer in self._pointers:
            pointer.adopt(self)
        return self

    def checked(self) -> Self:
        """Refuses counts that would have the library read past an array."""
        for pointer in self._pointers:
            pointer.check(self)
        return self


class Vector(Struct):
    """Any sequence of as many numbers can stand for one."""

    @classmethod
    def of(cls, name: str, value: Any) -> Self:
        return cls.from_buffer_copy(
            to_array(name, list(value), np.float64, (len(cls._kinds),)).data
        )

    def __iter__(self) -> Iterator[float]:
        return (getattr(self, name) for name in self._kinds)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Vector | tuple) and tuple(self) == tuple(other)

    __hash__ = None  # type: ignore[assignment]


class Handle(Struct):
    """False if it is null."""

    id: int

    def __bool__(self) -> bool:
        return self.id != 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and other.id == self.id

    def __hash__(self) -> int:
        return hash(self.id)


class Pointer:
    """A field that points elsewhere."""

    name: str
    c_type: Any = ctypes.c_void_p

    def raw(self, struct: Struct) -> Any:
        return getattr(struct, f"_{self.name}")

    def adopt(self, struct: Struct) -> None:
        pass

    def check(self, struct: Struct) -> None:
        pass


class Text(Pointer):
    c_type = ctypes.c_char_p

    def __get__(self, struct: Struct, owner: object) -> str:
        return from_text(self.raw(struct))

    def __set__(self, struct: Struct, text: str | None) -> None:
        setattr(struct, f"_{self.name}", to_text(self.name, text))

    def adopt(self, struct: Struct) -> None:
        setattr(struct, f"_{self.name}", self.raw(struct))


class Callback(Pointer):
    # Shapes, snapshots and worlds all hold on to these, and none says when it has let go.
    _kept: ClassVar[list[Any]] = []

    def __init__(self, c_type: Any) -> None:
        self.c_type = c_type

    def __get__(self, struct: Struct, owner: object) -> Any:
        return self.raw(struct)

    def __set__(self, struct: Struct, function: Callable[..., Any]) -> None:
        self._kept.append(self.c_type(function))
        setattr(struct, f"_{self.name}", self._kept[-1])


class Array(Pointer):
    """A NumPy array. The names in its shape are the struct's counts, which follow it."""

    def __init__(self, kind: Any, *shape: int | str) -> None:
        self.kind = kind
        self.shape: Shape = shape

    def shape_in(self, struct: Struct) -> tuple[int, ...]:
        return tuple(getattr(struct, n) if isinstance(n, str) else n for n in self.shape)

    def __get__(self, struct: Struct, owner: object) -> Any:
        return struct.__dict__[self.name] if self.name in struct.__dict__ else self.copy(struct)

    def __set__(self, struct: Struct, values: Any) -> None:
        array = self.convert(values)
        for count, length in zip(self.shape, self.shape_of(array), strict=True):
            if isinstance(count, str):
                setattr(struct, count, length)
        struct.__dict__[self.name] = array
        setattr(struct, f"_{self.name}", address(array))

    def convert(self, values: Any) -> Any:
        return to_array(self.name, values, self.kind, self.shape)

    def shape_of(self, array: Any) -> tuple[int, ...]:
        return tuple(array.shape)

    def copy(self, struct: Struct) -> Any:
        shape = self.shape_in(struct) if self.raw(struct) else (0, *self.shape_in(struct)[1:])
        memory = ctypes.string_at(self.raw(struct), math.prod(shape) * ctypes.sizeof(self.kind))
        return np.frombuffer(memory, self.kind).reshape(shape).copy()

    def adopt(self, struct: Struct) -> None:
        array = struct.__dict__[self.name] = self.copy(struct)
        setattr(struct, f"_{self.name}", address(array) if self.raw(struct) else None)

    def check(self, struct: Struct) -> None:
        if self.name in struct.__dict__:
            found, counted = self.shape_of(struct.__dict__[self.name]), self.shape_in(struct)
            if found != counted:
                raise ValueError(f"{self.name} has the shape {found}, but its counts say {counted}")


class StructList(Array):
    def convert(self, values: Any) -> Any:
        return to_structs(values, self.kind)

    def shape_of(self, array: Any) -> tuple[int, ...]:
        return (len(array),)

    def copy(self, struct: Struct) -> Any:
        return copy_structs(self.raw(struct), self.kind, self.shape_in(struct)[0])

    def adopt(self, struct: Struct) -> None:
        struct.__dict__[self.name] = self.copy(struct)
        setattr(struct, f"_{self.name}", None)


def by_reference(struct: Struct | None) -> Any:
    return None if struct is None else ctypes.byref(struct.checked())
