"""C's types as ctypes and as type checkers spell them."""

from header import Variable
from rules import VECTORS

SCALARS = {
    "bool": ("ctypes.c_bool", "bool", "np.bool_"),
    "float": ("ctypes.c_float", "float", "np.float32"),
    "double": ("ctypes.c_double", "float", "np.float64"),
    "size_t": ("ctypes.c_size_t", "int", "np.uint64"),
    "uint8_t": ("ctypes.c_uint8", "int", "np.uint8"),
    "int32_t": ("ctypes.c_int32", "int", "np.int32"),
    "uint32_t": ("ctypes.c_uint32", "int", "np.uint32"),
    "uint64_t": ("ctypes.c_uint64", "int", "np.uint64"),
}


def class_name(struct: str) -> str:
    name = struct.removeprefix("scoria_").title().replace("_", "")
    return "WorldHandle" if name == "World" else name


def c_type_of(base: str) -> str:
    return SCALARS[base][0] if base in SCALARS else class_name(base)


def given_type(base: str) -> str:
    return SCALARS[base][1] if base in SCALARS else class_name(base)


def taken_type(base: str) -> str:
    return given_type(base) + ("Like" if base in VECTORS else "")


def element_of(base: str) -> str:
    """What an array of these is an array of, to NumPy."""
    return {"void": "uint8_t", "scoria_vec3": "double"}.get(base, base)


def is_text(variable: Variable) -> bool:
    return variable.base == "char" and variable.stars == 1


def c_type(variable: Variable) -> str:
    if function := variable.callback:
        if variable.base and variable.stars:
            return "ctypes.c_void_p"
        return (
            f"ctypes.CFUNCTYPE({', '.join(map(c_type, [function.result, *function.parameters]))})"
        )
    if variable.stars:
        return "ctypes.c_char_p" if is_text(variable) else "ctypes.c_void_p"
    if variable.base == "void":
        return "None"
    return c_type_of(variable.base) + (f" * {variable.length}" if variable.length else "")


def docstring(text: str, indent: str) -> list[str]:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\n" + indent)
    return [f'{indent}"""{escaped}"""'] if text else []
