"""Imports what the command or the playground has saved. It runs no command."""

import csv
from pathlib import Path
from typing import Any

import bmesh
import bpy
import numpy as np
from bpy.props import StringProperty
from mathutils import Matrix

from .files import Glb, Refusal, read_table
from .level import PART, Level, origin_near
from .running import FileAction


def stand_in() -> Any:
    """A cone, for a table, which holds no models."""
    for each in bpy.data.objects:
        if each.get(PART) == "stand-in":
            return each
    shape = bmesh.new()
    bmesh.ops.create_cone(shape, segments=8, radius1=1, radius2=0, depth=4,
                          matrix=Matrix.Translation((0, 0, 2)))
    cone = bpy.data.objects.new("Stand-in", bpy.data.meshes.new("Stand-in"))
    shape.to_mesh(cone.data)
    shape.free()
    cone[PART] = "stand-in"
    return cone


def import_level(kind: str, name: str, path: Path) -> str:
    try:
        glb = None if path.suffix.lower() == ".csv" else Glb(path)
        layers = glb.layers() if glb else read_table(path)
        ground = glb.ground() if glb else None
    except (ValueError, LookupError, OverflowError, csv.Error) as error:
        raise Refusal(f"{path.name} is damaged: {error}") from error
    if not layers and not ground:
        raise Refusal(f"{path.name} holds no instances.")
    places = [layer.positions for layer in layers.values()]
    origin = origin_near(ground.vertices if ground else np.concatenate(places))
    models = {part: dict.fromkeys(range(layer.models.max() + 1), stand_in())
              for part, layer in layers.items() if not glb}
    Level(kind, name).fill(glb, layers, ground, origin, models)
    return f"{name}: {sum(map(len, places)):,} instances."


class ImportScatter(FileAction):
    """Import a .glb or a .csv of BlueBench's, with one instancer for each class"""

    bl_idname = "bluebench.import_scatter"
    bl_label = "Import Scatter"
    __annotations__ = {
        "filepath": StringProperty(subtype="FILE_PATH"),
        "filter_glob": StringProperty(default="*.glb;*.csv", options={"HIDDEN"}),
    }

    def use(self, context: Any, path: Path) -> str:
        # By the whole path, since the playground gives every file the same name.
        return import_level(str(path.resolve()), path.stem, path)
