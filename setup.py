"""Builds the Python package's extension. It needs a C++20 compiler and no other library."""

import os
import re
from pathlib import Path

from pybind11.setup_helpers import ParallelCompile, Pybind11Extension
from setuptools import setup

BUILD = Path("build-python")
VERSION = re.findall(r"project\(BlueBench VERSION (\S+)", Path("CMakeLists.txt").read_text())[0]

# The files of one line are compiled as one unit, which parses their headers once.
UNITS = [
    ("python/native", "structures"),
    ("python/native", "module analyze index interpreter matrix sample scatter"),
    ("src/bluebench", "catalog/abilities catalog/any_stream catalog/catalog catalog/placing "
                      "catalog/index_kernels"),
    ("src/bluebench/messages", "errors setting_table settings values"),
    ("src/bluebench/analysis", "curves measures point_cloud refine samplers spacing "
                               "summary detail/coverage pattern detail/periodogram "
                               "detail/poisson_disk detail/gaussian_descent"),
    ("src/bluebench/io", "detail/ply_body detail/ply_header meshes/obj meshes/off meshes/ply_mesh "
                         "meshes/polygons meshes/stl meshes/triangulate scatter/elevation "
                         "scatter/esri_grid scatter/raw_grids scatter/recipe_tables"),
    ("src/bluebench/jobs", "analyze domain sample sample_settings scatter "
                           "detail/sample_cloud detail/sample_goal detail/sample_onward "
                           "detail/sample_plane detail/sample_space"),
]


def write_unit(folder: str, names: list[str]) -> str:
    unit = BUILD / f"{Path(names[0]).name}_unit.cpp"
    BUILD.mkdir(exist_ok=True)
    unit.write_text("".join(f'#include "{folder}/{name}.cpp"\n' for name in names))
    return str(unit)


# The command's own flags, so that distances and points agree with it to the last bit.
flags = ["-ffp-contract=off", "-fno-math-errno", "-pthread"]
if "-O" not in os.environ.get("CFLAGS", "") + os.environ.get("CXXFLAGS", ""):
    # With a dozen indexes in one unit, GCC would stop inlining before it reached their hot loops.
    flags += ["-O3", "--param=inline-unit-growth=1000"]

ParallelCompile("MAX_JOBS").install()
setup(
    version=VERSION,
    ext_modules=[Pybind11Extension(
        "bluebench._native",
        [write_unit(folder, names.split()) for folder, names in UNITS],
        include_dirs=[".", "indexes", "src"],
        define_macros=[("BLUEBENCH_RELEASE", f'"{VERSION}"')],
        cxx_std=20,
        extra_compile_args=flags,
        extra_link_args=["-pthread"],
    )],
    # build/ is CMake's. Setuptools would not notice that a header has changed.
    options={"build": {"build_base": str(BUILD), "force": True}},
)
