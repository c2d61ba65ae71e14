"""Reads the declarations of scoria.h."""

import keyword
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pycparser import c_ast, c_parser

_STANDARD_TYPES = "typedef int bool, size_t, uint8_t, int32_t, uint32_t, uint64_t;\n"


@dataclass
class Variable:
    """A field, a parameter or a result."""

    name: str
    base: str
    stars: int = 0
    is_const: bool = False
    length: int = 0
    callback: "Function | None" = None


@dataclass
class Function:
    name: str
    result: Variable
    parameters: list[Variable]


@dataclass
class Header:
    text: str
    constants: dict[str, str] = field(default_factory=dict)
    enums: set[str] = field(default_factory=set)
    callbacks: dict[str, Function] = field(default_factory=dict)
    structs: dict[str, list[Variable]] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)

    def comment_on(self, name: str) -> str:
        """The one above a struct or a function."""
        declaration = rf"(?:SCORIA_API [^(;]*\b{name}\(|typedef struct {name} \{{)"
        found = re.search(rf"((?:^///.*\n)+){declaration}", self.text, re.MULTILINE)
        return re.sub(r"(?m)^/// ?", "", found[1]).strip() if found else ""

    def _variable(self, name: str | None, node: Any) -> Variable:
        variable = Variable(f"{name}_" if keyword.iskeyword(name or "") else name or "", "")
        while isinstance(node, c_ast.PtrDecl | c_ast.ArrayDecl):
            if isinstance(node, c_ast.PtrDecl):
                variable.stars += 1
            else:
                variable.length = int(node.dim.value)
            node = node.type
        if isinstance(node, c_ast.FuncDecl):
            variable.callback = self._function("", node)
        else:
            variable.base = node.type.names[0]
            variable.is_const = "const" in node.quals
            variable.callback = self.callbacks.get(variable.base)
        if variable.base in self.enums:
            variable.base = "uint32_t"
        return variable

    def _function(self, name: str, node: Any) -> Function:
        parameters = [self._variable(p.name, p.type) for p in node.args.params if p.name]
        return Function(name, self._variable("", node.type), parameters)

    def _fields(self, struct: Any) -> list[Variable]:
        fields = []
        for member in struct.decls:
            # A union only keeps room: `spare` has its size, and the last member its meaning.
            declared = member.type.decls[-1] if isinstance(member.type, c_ast.Union) else member
            fields.append(self._variable(declared.name, declared.type))
        return fields

    def take(self, node: Any) -> None:
        inner = node.type.type if isinstance(node.type, c_ast.TypeDecl) else node.type
        if isinstance(inner, c_ast.Enum):
            self.enums.add(node.name)
            self.constants |= {item.name: item.value.value for item in inner.values.enumerators}
        elif isinstance(inner, c_ast.Struct) and inner.decls:
            self.structs[node.name] = self._fields(inner)
        elif isinstance(inner, c_ast.FuncDecl):
            self.functions[node.name] = self._function(node.name, inner)
        elif isinstance(inner, c_ast.PtrDecl):
            self.callbacks[node.name] = self._function("", inner.type)


def read_header(path: Path, compiler: str) -> Header:
    header = Header(path.read_text(encoding="utf-8"))
    macros = re.findall(r"(?m)^#define (SCORIA_\w+) \(?(-?\d[\w.]*?)u?\)?$", header.text)
    header.constants.update(macros)
    plain = subprocess.run(
        [compiler, "-E", "-P", "-DSCORIA_API=", "-x", "c", "-"],
        input=re.sub(r"(?m)^#include .*$", "", header.text),
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    )
    for node in c_parser.CParser().parse(_STANDARD_TYPES + plain.stdout).ext:
        header.take(node)
    return header
