"""same_tables.py STORED: makes each table of release 1.1 again, in the working folder.

A table holds what it held. Those of instances have a higher version, and only gain columns.
"""

import csv
import json
import math
import subprocess
import sys
from pathlib import Path

stored = Path(sys.argv[1])


def bluebench(*arguments):
    return subprocess.run(["bluebench", *arguments], check=True, stdout=subprocess.PIPE).stdout


def rows(path):
    with open(path, newline="") as file:
        return list(csv.DictReader(file))


def same(old, new):
    """But for rounding."""
    if isinstance(old, dict):
        return list(old) == list(new) and same(list(old.values()), list(new.values()))
    if isinstance(old, list):
        return len(old) == len(new) and all(map(same, old, new))
    return old == new or math.isclose(float(old), float(new))


bluebench("figure", stored / "results", "--where", "workload=k-nearest", "-o", "figure.svg")
bluebench("scene", "maze", "--size", "1,2", "-o", "scene.csv")
for name in ["quality.csv", "quality.json"]:
    bluebench("analyze", stored / "points.csv", "-o", name)
for name in ["figure.data.csv", "scene.csv", "quality.csv"]:
    assert same(rows(stored / name), rows(name)), name
assert same(*(json.loads((folder / "quality.json").read_text()) for folder in [stored, Path()]))

# The recipe gives each class as many instances as it did, though in other places.
for name, flags, kind, version in [("instances.csv", [], "name", "version"),
                                   ("datatable.csv", ["--datatable"], "ClassName", "Version")]:
    bluebench("scatter", stored / "recipe.toml", *flags, "-o", name)
    for old, new in zip(rows(stored / name), rows(name), strict=True):
        assert list(new)[:len(old)] == list(old) and new[kind] == old[kind], name
        assert int(new[version]) > int(old[version]), name

measured = json.loads(bluebench("analyze", stored / "instances.csv", "--json"))
assert {each["name"]: each["count"] for each in measured["classes"]} == {"pine": 16, "rock": 8}

# The glb of a scatter still opens, as a mesh.
assert len(bluebench("sample", "--mesh", stored / "instances.glb", "-n", "9").splitlines()) == 10
