"""Writes the panel's settings as a recipe. The command checks them."""

import json
from collections.abc import Callable
from typing import Any

import numpy as np

from .files import Array, Refusal
from .roads import lines_of

Table = dict[str, Any]
MESH_FILES = (".obj", ".ply", ".stl", ".off", ".gltf", ".glb")


def typed(value: Any) -> Any:
    """Blender keeps 1.7 as 1.70000005. This gives it back as it was typed, and pairs as lists."""
    if not isinstance(value, (int, float)):
        return [typed(part) for part in value]
    return int(value) if float(value).is_integer() else float(str(np.float32(value)))


def toml_of(value: Any) -> str:
    """It holds no semicolon, which parts the keys of a More field."""
    if isinstance(value, dict):
        members = (f"{toml_of(key)} = {toml_of(each)}" for key, each in value.items())
        return f"{{ {', '.join(members)} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(toml_of, value))}]"
    if isinstance(value, (str, bool)):
        text = json.dumps(value, ensure_ascii=False)
        return text.replace(";", r"\u003B").replace("\x7f", r"\u007F")
    return str(value)


def key_lines(table: Table) -> list[str]:
    return [f"{key} = {toml_of(value)}" for key, value in table.items()]


def section(heading: str, table: Table, more: str) -> list[str]:
    return ["", heading, *key_lines(table), *filter(None, map(str.strip, more.split(";")))]


def class_table(kind: Any, file_of: Callable[[Any], str]) -> Table:
    table = {"name": kind.name, kind.amount_key: typed(kind.amount)}
    for key in ("footprint", "slope", "scale", "yaw", "lean", "sink"):
        if kind.is_property_set(key):
            table[key] = typed(getattr(kind, key))
    if kind.has_height:
        table["height"] = typed(kind.height)
    if any(kind.fade):
        table["fade"] = dict(zip(("slope", "height"), typed(kind.fade)))
    if kind.clumps[0]:
        table["clumps"] = dict(zip(("size", "cover"), typed(kind.clumps)))
    if kind.density:
        table["density"] = file_of(kind.density)
    if models := models_of(kind):
        table["models"] = [file_of(model) for model in models]
    for each in kind.distances:
        table.setdefault(each.rule, {})[each.other] = typed(each.distance)
    return table


def models_of(kind: Any) -> list[Any]:
    """Objects, and names of files."""
    return [each.object or each.file for each in kind.models if each.object or each.file]


def file_ground_table(dress: Any, file_of: Callable[[Any], str]) -> Table:
    if dress.file.lower().endswith(MESH_FILES):
        return {"mesh": file_of(dress.file)}
    table: Table = {"size": typed(dress.size)} if any(dress.size) else {}
    if dress.file:
        table["heightmap"] = file_of(dress.file)
        table |= {"height": typed(dress.height)} if any(dress.height) else {}
    return table


def road_tables(road: Any, to_map: Array) -> list[Table]:
    if not road.curve:
        return [{}] if road.more else []  # such as a recipe's circle
    lines = [line.tolist() for line in lines_of(road.curve, to_map)]
    if not lines:
        raise Refusal(f"The curve {road.curve.name} needs at least two points.")
    return [{"name": road.curve.name}
            | ({"path": line, "width": typed(road.width)} if road.width else {"polygon": line})
            for line in lines]


def recipe_text(dress: Any, ground_file: str | None, to_map: Array,
                file_of: Callable[[Any], str]) -> str:
    """`file_of` gives the recipe's name for a path of Blender's, or for an object."""
    top = {"version": 2, "title": dress.title, "seed": dress.seed}
    if any(kind.amount_key == "share" for kind in dress.classes):
        top["count"] = dress.count
    lines = key_lines(top)
    if ground_file:
        lines += section("[ground]", {"mesh": ground_file}, "")
    else:
        lines += section("[ground]", file_ground_table(dress, file_of), dress.more)
    for kind in dress.classes:
        lines += section("[[class]]", class_table(kind, file_of), kind.more)
    if not dress.classes:  # the ground alone
        lines += section("[[class]]", {"name": "none", "count": 0}, "")
    for road in dress.roads:
        for table in road_tables(road, to_map):
            lines += section("[[exclude]]", table, road.more)
    return "\n".join(lines) + "\n"
