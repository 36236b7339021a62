"""Dresses a mesh or a heightmap by the panel's rules."""

import os
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Vector

from .files import Glb, Refusal
from .level import GROUND, ORIGIN, PART, Level, origin_near
from .models import export_ground
from .recipe_text import models_of, origin_of, recipe_text
from .roads import UNSETTLED, settle
from .running import CommandAction

# One triangle. The command only counts a class's models, so the user's need not be exported.
PLACEHOLDER = """{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri":
"data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]}"""


def ground_object(context: Any) -> Any:
    """None if the ground is a file."""
    dress = context.scene.bluebench.dress
    if dress.source == "FILE":
        return None
    ground = dress.ground or context.active_object
    if not ground or ground.type != "MESH":
        raise Refusal("Select a mesh to dress, or choose a heightmap.")
    return ground


def absolute(path: str) -> str:
    return os.path.abspath(str(bpy.path.abspath(path)))


class Dress(CommandAction):
    """Place the classes on the ground, or bring them up to date"""

    bl_idname = "bluebench.dress"
    bl_label = "Dress"
    panel = "dress"
    new_origin = None  # found by a first run, if the ground lies far from the last one

    def arguments(self, context: Any, folder: Path) -> list[str]:
        dress = context.scene.bluebench.dress
        ground = ground_object(context)
        self.origin = origin_of(dress) if self.new_origin is None else self.new_origin
        self.title = dress.title
        self.ground_name = ground.name if ground else None
        self.model_names = {kind.name: {number: model.name
                                        for number, model in enumerate(models_of(kind))
                                        if not isinstance(model, str)} for kind in dress.classes}
        if ground:
            export_ground(ground, folder / "ground.ply")
        (folder / "model.gltf").write_text(PLACEHOLDER)
        text = recipe_text(dress, ground and "ground.ply", self.origin,
                           lambda each: absolute(each) if isinstance(each, str) else "model.gltf")
        (folder / "recipe.toml").write_text(text, encoding="utf-8")
        words = ["scatter", str(folder / "recipe.toml"), f"--ground-detail={dress.detail}"]
        if dress.area:
            corners = [dress.area.matrix_world @ Vector(each) for each in dress.area.bound_box]
            places = (np.array(corners) + self.origin)[:, :2]
            words.append("--window=" + ",".join(map(str, [*places.min(0), *places.max(0)])))
        return words

    def build(self, context: Any, output: Path) -> str | None:
        dress = context.scene.bluebench.dress
        curves = [road.curve for road in dress.roads if road.curve]
        glb = Glb(output)
        ground = None if self.ground_name else glb.ground()
        origin = origin_near(ground.vertices, [self.origin]) if ground else np.zeros(3)
        is_drawn_on = dress.area or any(UNSETTLED not in curve for curve in curves)
        if is_drawn_on and (origin != self.origin).any():  # they cover other land now
            self.new_origin = origin
            return None
        level = Level("dress", self.title)
        models = {kind: {number: bpy.data.objects.get(name) for number, name in names.items()}
                  for kind, names in self.model_names.items()}
        for model in (each for of_class in models.values() for each in of_class.values()):
            if not model:
                raise Refusal("A model was renamed or deleted meanwhile. Dress again.")
            if model in level.parts.values() and model[PART] != GROUND:
                raise Refusal(f"{model.name} is part of this level, so it cannot be a model.")
        layers = glb.layers()
        own_ground = bpy.data.objects.get(self.ground_name or "")
        level.fill(glb, layers, ground, origin, models, spare=own_ground)
        dress.ground = own_ground or dress.ground
        if ground:
            for curve in curves:
                settle(curve, origin - origin_of(dress))
            dress[ORIGIN] = origin.tolist()
        counts = [f"{name}: {len(layer.ids):,}" for name, layer in layers.items()]
        return "\n".join(counts) or "No instances."
