"""The module against the header, as the C compiler and a plain search read it."""

import ctypes
import os
import re
import subprocess
from pathlib import Path

import pytest
import scoria

ROOT = Path(__file__).parents[2]
HEADER = (ROOT / "include/scoria/scoria.h").read_text(encoding="utf-8")


def class_of(struct):
    return getattr(scoria, "WorldHandle" if struct == "world" else struct.title().replace("_", ""))


def test_every_function_is_within_reach():
    names = set(re.findall(r"SCORIA_API [^(;]*?\bscoria_(\w+)\(", HEADER))
    assert len(names) > 100
    otherwise = {"world_create", "last_error", "version", "simd_target"}
    methods = {name.removeprefix("world_") for name in names - otherwise}
    assert not {name for name in methods - set(dir(scoria.World)) if not name.endswith("_defaults")}
    assert scoria.version().startswith(f"{scoria.VERSION_MAJOR}.{scoria.VERSION_MINOR}.")
    assert scoria.simd_targets()


def test_layouts_and_constants_are_the_compilers():
    facts = []
    for struct in re.findall(r"typedef struct scoria_(\w+) \{", HEADER):
        kind = class_of(struct)
        facts.append(f"sizeof(scoria_{struct}) == {ctypes.sizeof(kind)}")
        for name, c_type in kind._fields_:
            field = name.strip("_")
            facts.append(f"offsetof(scoria_{struct}, {field}) == {getattr(kind, name).offset}")
            facts.append(f"sizeof(((scoria_{struct}*)0)->{field}) == {ctypes.sizeof(c_type)}")
    for name in set(re.findall(r"\bSCORIA_(\w+)(?: = \d| \(?-?\d)", HEADER)):
        facts.append(f"SCORIA_{name} == {getattr(scoria, name)}")
    assert len(facts) > 1000
    source = HEADER + "".join(f'_Static_assert({fact}, "{fact}");\n' for fact in facts)
    command = [os.environ.get("CC", "cc"), "-fsyntax-only", "-x", "c", "-"]
    subprocess.run(command, input=source, encoding="utf-8", check=True)


def test_the_manuals_example_runs(capsys):
    manual = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], {})
    count, _, height, *_ = capsys.readouterr().out.split()
    # Eight litres lie 5 cm deep in its tank.
    assert (int(count), float(height)) == (1000, pytest.approx(0.025, abs=0.005))
