"""Keeps the layers of docs/internals/architecture.md in order, by reading their includes."""

import re
import unittest
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
ROOTS = ["indexes", "src", "experiments"]

# From low to high. A file includes only its own layer and those before it.
CORE = ["indexes", "sampling", "placement"]
COMPUTING = CORE + ["module", "peers", "messages", "catalog", "analysis", "scenes", "jobs"]
LAYERS = COMPUTING + ["io", "render", "experiments", "cli"]
# Front ends outside the roots, and the highest layer that each may include.
FRONT_ENDS = {"python": "io", "UE4Plugin": "placement", "web": "render"}
NOT_OURS = {"build", "ThirdParty", "Intermediate", "node_modules"}

IO_HEADERS = r"([iof]+stream|filesystem|unistd\.h|fcntl\.h|dlfcn\.h|sys/.*" \
    r"|fmt/(os|ostream|printf|color)\.h|print)$"
IO_CALLS = r"\b(fmt::print|f?printf|f?puts|fopen|popen|std::system)\s*\(" \
    r"|\b(stderr|stdout|std::c(out|err))\b"
LAST_WORDS = r"std::fprintf\(stderr[^;]*;\s*std::abort\(\);"
COMPILER_HEADERS = r"([a-z]*intrin|arm_neon)\.h"
FLAG = r'"(?:[^"\\\n]*[ (])?--[a-z]'


def sources() -> dict[str, str]:
    """Each file's text, by its path below bluebench/, or a front end's below the project."""
    folders = [(PROJECT / root / "bluebench",) * 2 for root in ROOTS]
    folders += [(PROJECT / front_end, PROJECT) for front_end in FRONT_ENDS]
    return {
        path.relative_to(base).as_posix(): path.read_text(encoding="utf-8")
        for folder, base in folders for path in folder.rglob("*")
        if path.suffix in (".hpp", ".cpp", ".h", ".in")
        and not NOT_OURS & set(path.relative_to(base).parts)
    }


def layer_of(path: str) -> str:
    return path.split("/")[0]


def may_see_detail(layer: str, owner: str) -> bool:
    """The layers that compute share the details of the header-only ones."""
    return layer == owner or (layer in COMPUTING and owner in [*CORE, "module"])


def include_faults(path: str, text: str, files: dict[str, str]) -> list[str]:
    layer = layer_of(path)
    found = []
    for bracket, name in re.findall(r'^\s*#\s*include\s*([<"])([^>"]+)', text, re.MULTILINE):
        header = name.removeprefix("bluebench/")
        if "@" in name:  # CMake fills in an @NAME@
            continue
        if header == name:
            is_standard = bracket == "<" and re.fullmatch(f"[a-z_]+|{COMPILER_HEADERS}", name)
            if layer in CORE and not is_standard:
                found.append(f"{name} is not in the standard library")
            if layer in COMPUTING and re.match(IO_HEADERS, name):
                found.append(f"{name} does I/O")
        elif header not in files:
            found.append(f"{name} is no file")
        elif layer_of(header) in LAYERS[LAYERS.index(FRONT_ENDS.get(layer, layer)) + 1:]:
            found.append(f"{name} is in a higher layer")
        elif "/detail/" in header and not may_see_detail(layer, layer_of(header)):
            found.append(f"{name} is another layer's detail")
    return found


def faults(files: dict[str, str]) -> list[str]:
    found = [f"{layer}: no files" for layer in LAYERS if layer not in map(layer_of, files)]
    for path, text in files.items():
        if layer_of(path) not in [*LAYERS, *FRONT_ENDS]:
            found.append(f"{path}: its folder is not among the LAYERS")
            continue
        own = include_faults(path, text, files)
        code = re.sub(f"//.*|{LAST_WORDS}", "", text)
        if layer_of(path) in COMPUTING:
            own += ["it prints or opens a file"] if re.search(IO_CALLS, code) else []
            own += ["it names a flag"] if re.search(FLAG, code) else []
        found += [f"{path}: {fault}" for fault in own]
    return found


class Layers(unittest.TestCase):
    maxDiff = None

    def test_the_project_keeps_the_rules(self) -> None:
        self.assertEqual(faults(sources()), [])

    def test_finding_no_files_is_a_fault(self) -> None:
        self.assertEqual(len(faults({})), len(LAYERS))

    def test_each_rule_catches_a_breach(self) -> None:
        empty = dict.fromkeys(sources(), "")
        for path, text, cause in [
            ("indexes/a.hpp", '#include "bluebench/sampling/stream.hpp"', "higher layer"),
            ("analysis/a.cpp", "#include <bluebench/render/plots.hpp>", "higher layer"),
            ("scenes/a.cpp", '#include "bluebench/io/files.hpp"', "higher layer"),
            ("cli/a.cpp", '#include "bluebench/io/absent.hpp"', "no file"),
            ("cli/a.cpp", '#include "bluebench/placement/detail/gaps.hpp"', "detail"),
            ("web/a.cpp", '#include "bluebench/io/detail/bytes.hpp"', "detail"),
            ("indexes/a.hpp", 'std::fprintf(stderr, "a");', "prints"),
            ("placement/a.hpp", "#include <fmt/format.h>", "standard library"),
            ("sampling/a.hpp", "#include <iostream>", "I/O"),
            ("catalog/a.cpp", 'fmt::print("a");', "prints"),
            ("scenes/a.cpp", 'throw InputError("it needs --steps");', "flag"),
            ("python/a.cpp", '#include "bluebench/cli/flags.hpp"', "higher layer"),
            ("UE4Plugin/a.cpp", '#include "bluebench/messages/errors.hpp"', "higher layer"),
            ("elsewhere/a.cpp", "", "LAYERS"),
        ]:
            with self.subTest(text):
                own = [fault for fault in faults({**empty, path: text}) if fault.startswith(path)]
                self.assertEqual(len(own), 1)
                self.assertIn(cause, own[0])
