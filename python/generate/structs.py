"""A class for each struct."""

from typing import NamedTuple

from header import Header, Variable
from names import (
    SCALARS,
    c_type,
    c_type_of,
    class_name,
    docstring,
    element_of,
    given_type,
    is_text,
    taken_type,
)
from rules import LENT, RECORDS, SHAPES, VECTORS


class Member(NamedTuple):
    kind: str
    given: str
    taken: str


def _array(struct: str, field: Variable) -> Member:
    shape = SHAPES.get(struct, {}).get(field.name)
    if shape is None:
        raise SystemExit(f"{struct}.{field.name} needs a shape in python/generate/rules.py")
    element = element_of(field.base)
    arguments = ", ".join([c_type_of(element), *map(repr, shape)])
    if element not in SCALARS and element not in RECORDS:
        items = f"Sequence[{class_name(element)}]"
        return Member(f"StructList({arguments})", items, items)
    given = f"NDArray[{SCALARS[element][2] if element in SCALARS else 'np.void'}]"
    return Member(f"{'LentArray' if struct == LENT else 'Array'}({arguments})", given, "ArrayLike")


def _member(struct: str, field: Variable) -> Member:
    if field.callback:
        return Member(f"Callback({c_type(field)})", "Callable[..., Any]", "Callable[..., Any]")
    if is_text(field):
        return Member("Text()", "str", "str")
    if field.stars and (not field.is_const or field.base == "scoria_device"):
        return Member("ctypes.c_void_p", "int | None", "int")
    if field.stars:
        return _array(struct, field)
    if field.length:
        items = f"Sequence[{given_type(field.base)}]"
        return Member(c_type(field), items, items)
    return Member(c_type(field), given_type(field.base), taken_type(field.base))


def write_struct(header: Header, struct: str) -> list[str]:
    name = class_name(struct)
    members = {field.name: _member(struct, field) for field in header.structs[struct]}
    base = "Vector" if struct in VECTORS else "Handle" if list(members) == ["id"] else "Struct"
    lines = [f"class {name}({base}):", *docstring(header.comment_on(struct), "    ")]
    for field, (_, given, taken) in members.items():
        lines.append(f"    {field}: {given if given == taken else f'Field[{given}, {taken}]'}")

    # Structs that can grow take their fields by name alone.
    settable = {field: member for field, member in members.items() if field != "struct_size"}
    parameters = ["self", *["*"] * ("struct_size" in members)]
    parameters += [f"{field}: {member.taken} | None = None" for field, member in settable.items()]
    defaults = f"library.{struct}_defaults" if f"{struct}_defaults" in header.functions else "None"
    lines += [
        f"    def __init__({', '.join(parameters)}) -> None:",
        f"        self._fill({defaults}, {', '.join(f'{field}={field}' for field in settable)})",
        f"{name}.lay_out({', '.join(f'{field}={m.kind}' for field, m in members.items())})",
    ]
    if struct in VECTORS:
        lines.append(f"type {name}Like = Iterable[float]")
    return lines
