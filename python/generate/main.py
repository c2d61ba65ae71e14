"""main.py COMPILER HEADER OUTPUT: writes the module's _api.py from scoria.h."""

import sys
from pathlib import Path

from header import read_header
from methods import write_method
from names import c_type, class_name
from rules import BY_HAND, VECTORS
from structs import write_struct

_OPENING = '''"""Generated from scoria.h by python/generate."""

from __future__ import annotations

import builtins
import ctypes
from collections.abc import Buffer, Callable, Iterable, Sequence
from typing import Any, Final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._library import library
from ._loans import LentArray
from ._struct import Array, Callback, Field, Handle, Struct, StructList, Text, Vector, by_reference
from ._values import (
    address, copy_structs, from_text, shared_length, to_array, to_structs, to_text, to_unsigned
)
'''

_CALLS = """
class Calls:
    def _call(self, name: str, *arguments: Any, keeps_views: bool = False) -> None:
        raise NotImplementedError
"""


def main(compiler: str, header_path: str, output: str) -> None:
    header = read_header(Path(header_path), compiler)
    constants = {name.removeprefix("SCORIA_"): value for name, value in header.constants.items()}
    classes = [*map(class_name, header.structs), "Calls"]
    aliases = [f"{class_name(struct)}Like" for struct in sorted(VECTORS)]
    lines = [_OPENING, f"__all__ = {[*constants, *classes, *aliases]}"]
    lines += [f"{name}: Final = {value}" for name, value in constants.items()]
    for struct in header.structs:
        lines += ["", *write_struct(header, struct)]
    for name, function in header.functions.items():
        lines.append(f"library.{name}.restype = {c_type(function.result)}")
        lines.append(f"library.{name}.argtypes = [{', '.join(map(c_type, function.parameters))}]")
    lines.append(_CALLS)
    for name, function in header.functions.items():
        if name not in BY_HAND and not name.endswith("_defaults"):
            lines += [*write_method(header, function), ""]
    Path(output).write_text("\n".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
