"""A method for each function that takes a world. It returns what the function writes."""

import re
from dataclasses import dataclass, field

from header import Function, Header, Variable
from names import (
    SCALARS,
    c_type_of,
    class_name,
    docstring,
    element_of,
    given_type,
    is_text,
    taken_type,
)
from rules import CAPACITIES, DEFAULTS, KEEPS_VIEWS, RECORDS, USUAL_CAPACITY, VECTORS


@dataclass
class _Method:
    function: Function
    parameters: list[tuple[str, str]] = field(default_factory=list)
    before: list[str] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)
    results: list[tuple[str, str]] = field(default_factory=list)
    counted: dict[str, list[str]] = field(default_factory=dict)
    """The arrays whose length each count is."""

    def find(self, names: list[str], stars: int) -> str | None:
        found = (p.name for p in self.function.parameters if p.name in names and p.stars == stars)
        return next(found, None)

    def take_value(self, parameter: Variable) -> None:
        name, base = parameter.name, parameter.base
        if name in self.counted:
            lengths = ", ".join(f"{array}=c_{array}" for array in self.counted[name])
            self.before.append(f"{name} = shared_length({lengths})")
            self.arguments.append(name)
        elif name == "capacity":
            self.arguments.append(name)
        elif name == "except_":
            self.parameters.append((name, "Body | None"))
            self.arguments.append(f"{name} or Body()")
        else:
            self.parameters.append((name, taken_type(base)))
            if base in VECTORS:
                self.arguments.append(f"{class_name(base)}.of({name!r}, {name})")
            elif base.startswith("uint"):
                self.arguments.append(f"to_unsigned({name!r}, {name}, {c_type_of(base)})")
            else:
                self.arguments.append(name)

    def take_array(self, parameter: Variable, count: str) -> None:
        name, element = parameter.name, element_of(parameter.base)
        self.counted.setdefault(count, []).append(name)
        if parameter.base == "void":
            taken, value = "Buffer", f"np.frombuffer(memoryview({name}), np.uint8)"
        elif element in SCALARS:
            shape = ("n", 3) if element in ("float", "double") else ("n",)
            taken = "ArrayLike | None"
            array = f"to_array({name!r}, {name}, {c_type_of(element)}, {shape})"
            value = f"None if {name} is None else {array}"
        else:
            taken = f"Sequence[{class_name(element)}]"
            value = f"to_structs({name}, {class_name(element)})"
        self.parameters.append((name, taken))
        self.before.append(f"c_{name} = {value}")
        self.arguments.append(f"address(c_{name})")

    def take_pointer(self, parameter: Variable) -> None:
        name, base = parameter.name, parameter.base
        count = self.find([f"{name}_count", f"{name}_size", "count", "size"], stars=0)
        if is_text(parameter):
            self.parameters.append((name, "str"))
            self.arguments.append(f"to_text({name!r}, {name})")
        elif base == "scoria_device":
            self.parameters.append((name, "int | None"))
            self.arguments.append(name)
        elif count and not base.endswith("_def"):
            self.take_array(parameter, count)
        else:
            self.parameters.append((name, f"{class_name(base)} | None"))
            self.arguments.append(f"by_reference({name})")

    def give_array(self, parameter: Variable) -> None:
        """The caller makes room for it."""
        name, base = parameter.name, parameter.base
        if base in RECORDS:
            self.before.append(f"{name}: NDArray[np.void] = np.zeros(count, {class_name(base)})")
            self.results.append((name, "NDArray[np.void]"))
        else:
            self.before.append(f"{name} = ({c_type_of(base)} * capacity)()")
            items = f"{name}[: count.value]"
            value = items if base in SCALARS else f"[item.adopt() for item in {items}]"
            self.results.append((value, f"builtins.list[{given_type(base)}]"))
        self.arguments.append(f"address({name})")

    def give(self, parameter: Variable) -> None:
        name, base = parameter.name, parameter.base
        length = self.find(["count", "size"], stars=1)
        if base == "char":
            kind, result = "ctypes.c_char_p", (f"from_text({name}.value)", "str")
        elif base == "void":
            kind = "ctypes.c_void_p"
            result = (f"ctypes.string_at({name}.value or 0, {length}.value)", "builtins.bytes")
        elif parameter.stars == 2:
            kind = "ctypes.c_void_p"
            copies = f"copy_structs({name}.value, {class_name(base)}, {length}.value)"
            result = (copies, f"builtins.list[{class_name(base)}]")
        else:
            kind = c_type_of(base)
            result = (f"{name}.value" if base in SCALARS else f"{name}.adopt()", given_type(base))
        self.before.append(f"{name} = {kind}()")
        self.arguments.append(f"ctypes.byref({name})")
        if name != length:
            self.results.append(result)

    def signature(self) -> str:
        listed: list[str] = []
        is_last = True
        for name, kind in reversed(self.parameters):
            is_last = is_last and name in DEFAULTS
            listed.insert(0, f"{name}: {kind}" + (f" = {DEFAULTS[name]}" if is_last else ""))
        kinds = [kind for _, kind in self.results] or ["None"]
        result = kinds[0] if len(kinds) == 1 else f"tuple[{', '.join(kinds)}]"
        name = re.sub(r"^scoria_(world_)?", "", self.function.name)
        return f"def {name}({', '.join(['self', *listed])}) -> {result}:"


def write_method(header: Header, function: Function) -> list[str]:
    if not function.parameters or function.parameters[0].base != "scoria_world":
        raise SystemExit(f"{function.name} takes no world; see BY_HAND in python/generate/rules.py")
    method = _Method(function)
    parameters = function.parameters[1:]
    for index, parameter in enumerate(parameters):
        following = [later.name for later in parameters[index + 1 : index + 2]]
        if not parameter.stars:
            method.take_value(parameter)
        elif parameter.is_const and parameter.stars == 1:
            method.take_pointer(parameter)
        elif following == ["capacity"] or parameter.base in RECORDS:
            method.give_array(parameter)
        else:
            method.give(parameter)

    only_reads = re.search(KEEPS_VIEWS, function.name) is not None
    arguments = [repr(function.name), *method.arguments, f"keeps_views={only_reads}"]
    body = [*method.before, f"self._call({', '.join(arguments)})"]
    if "capacity" in method.arguments and only_reads:
        body += ["if count.value <= capacity:", "    break", "capacity = count.value"]
        body = [f"capacity = {USUAL_CAPACITY}", "while True:", *(f"    {line}" for line in body)]
    elif "capacity" in method.arguments:
        body.insert(0, f"capacity = {CAPACITIES[function.name]}")
    if method.results:
        body.append(f"return {', '.join(value for value, _ in method.results)}")
    comment = docstring(header.comment_on(function.name), " " * 8)
    return [f"    {method.signature()}", *comment, *(" " * 8 + line for line in body)]
