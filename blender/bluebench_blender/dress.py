"""Dresses a mesh or a heightmap by the panel's rules."""

import os
from pathlib import Path
from typing import Any

import bpy

from .files import Glb, Refusal
from .frame import frame_of
from .level import ORIGIN, Level, origin_near
from .models import export_ground, put_at, refuse_mirrored, transformed, world_matrix
from .recipe_text import models_of, recipe_text
from .roads import is_drawn, settle
from .running import CommandAction

# One triangle. The command only counts a class's models, so the user's need not be exported.
PLACEHOLDER = """{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri":
"data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]}"""

DRESSED_FILE = "bluebench_dressed_file"


def ground_object(context: Any) -> Any:
    """None if the ground is a file."""
    dress = context.scene.bluebench.dress
    if dress.source == "FILE":
        return None
    ground = dress.ground or context.active_object
    if not ground or ground.type != "MESH":
        raise Refusal("Select a mesh to dress, or choose a heightmap.")
    return ground


def file_settings(dress: Any) -> str:
    """All that decides where on the map a file's ground lies."""
    return f"{absolute(dress.file)}\n{dress.more}"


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
        self.frame = frame_of(dress, ground)
        if self.new_origin is not None:
            self.frame.origin = self.new_origin
        to_map = self.frame.to_map()
        self.title = dress.title
        self.ground_name = ground.name if ground else None
        self.model_names = {kind.name: {number: model.name
                                        for number, model in enumerate(models_of(kind))
                                        if not isinstance(model, str)} for kind in dress.classes}
        if ground:
            export_ground(ground, to_map, folder / "ground.ply")
        (folder / "model.gltf").write_text(PLACEHOLDER)
        text = recipe_text(dress, ground and "ground.ply", to_map,
                           lambda each: absolute(each) if isinstance(each, str) else "model.gltf")
        (folder / "recipe.toml").write_text(text, encoding="utf-8")
        words = ["scatter", str(folder / "recipe.toml"), f"--ground-detail={dress.detail}"]
        if dress.area:
            places = transformed(to_map @ world_matrix(dress.area), dress.area.bound_box)[:, :2]
            words.append("--window=" + ",".join(map(str, [*places.min(0), *places.max(0)])))
        return words

    def build(self, context: Any, output: Path) -> str | None:
        dress = context.scene.bluebench.dress
        glb = Glb(output)
        ground = None if self.ground_name else glb.ground()
        origin = origin_near(ground.vertices, [self.frame.origin]) if ground else self.frame.origin
        is_drawn_on = dress.area or any(is_drawn(road.curve) for road in dress.roads)
        if is_drawn_on and (origin != self.frame.origin).any():  # they cover other land now
            self.new_origin = origin
            return None
        self.frame.origin = origin
        level = Level("dress", self.title)
        models = {kind: {number: bpy.data.objects.get(name) for number, name in names.items()}
                  for kind, names in self.model_names.items()}
        for model in (each for of_class in models.values() for each in of_class.values()):
            if not model:
                raise Refusal("A model was renamed or deleted meanwhile. Dress again.")
            if model in level.instancers().values():
                raise Refusal(f"{model.name} is part of this level, so it cannot be a model.")
            refuse_mirrored(model)
        layers = glb.layers()
        level.fill(glb, layers, ground, origin, models, emptied=self.model_names)
        bpy.context.view_layer.update()  # so that a parent's place is known
        for instancer in level.instancers().values():
            put_at(instancer, self.frame.place)
        for road in dress.roads:
            settle(road.curve, self.frame.to_map())
        dress.ground = bpy.data.objects.get(self.ground_name or "") or dress.ground
        if ground:
            dress[ORIGIN], dress[DRESSED_FILE] = origin.tolist(), file_settings(dress)
        counts = [f"{name}: {len(layer.ids):,}" for name, layer in layers.items()]
        return "\n".join(counts) or "No instances."
