"""Plants, and the other scenes."""

import shlex
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from .files import Glb, Layer, Refusal
from .importing import import_level
from .instancer import MODIFIER, matrices_of, points_of, show_models
from .level import Level
from .models import import_meshes, refuse_mirrored
from .recipe_text import typed
from .running import CommandAction


def fit_to_segments(layer: Layer, model: Any, height: float) -> None:
    """Turns a plant's cylinders into poses that make the model run from end to end of each."""
    headings = matrices_of(layer.rotations)[:, :, 2]
    lengths = layer.scales[:, 2:]
    starts = layer.positions - headings * lengths / 2
    ends = starts + headings * lengths
    growth = height / max(np.ptp([starts[:, 2], ends[:, 2]]), lengths[0, 0])
    corners = np.array(model.bound_box) @ np.array(model.matrix_world)[:3, :3].T
    length = np.ptp(corners[:, 2]) or np.ptp(corners) or 1  # a flat one goes by its width
    layer.scales = np.repeat(growth * lengths / length, 3, axis=1)
    layer.positions = growth * starts - headings * layer.scales * corners[:, 2].min()
    layer.models = np.zeros_like(layer.models)


class GrowPlant(CommandAction):
    """Grow the plant at the 3D cursor, or grow it again in place"""

    bl_idname = "bluebench.grow_plant"
    bl_label = "Grow"
    panel = "plant"

    def arguments(self, context: Any, folder: Path) -> list[str]:
        plant = context.scene.bluebench.plant
        if not plant.axiom.strip():
            raise Refusal("The axiom is empty.")
        self.title, self.plant_height = plant.title, plant.height
        self.segment_name = plant.segment.name if plant.segment else None
        return ["scene", "plant", f"--axiom={plant.axiom}", f"--steps={plant.steps}",
                f"--rule={plant.rules.strip() or 'F=F'}",  # with none, it would take the fern's
                "--light" if plant.light else f"--angle={typed(plant.angle)}",
                f"--twist={typed(plant.twist)}", "--force={},{},{}".format(*typed(plant.force)),
                *(["--plain-nodes", "--draw=cylinder"] if plant.segment else
                  [f"--height={typed(plant.height)}", f"--detail={plant.detail}"])]

    def build(self, context: Any, output: Path) -> str:
        glb = Glb(output)
        level = Level("plant", self.title)
        is_new = "plant" not in level.parts
        if self.segment_name:
            model = bpy.data.objects.get(self.segment_name)
            if not model or model in level.parts.values():
                raise Refusal("F must draw an object other than the plant itself.")
            refuse_mirrored(model)
            layer = glb.layers()["Branches"]
            fit_to_segments(layer, model, self.plant_height)
            plant = level.put("plant", self.title, points_of(self.title, layer, np.zeros(3)))
            show_models(plant, {0: model})
            size = f"{len(layer.ids):,} segments"
        else:
            mesh = import_meshes(glb, [0])[0]
            mesh.name = self.title
            plant = level.put("plant", self.title, mesh)
            if MODIFIER in plant.modifiers:
                plant.modifiers.remove(plant.modifiers[MODIFIER])
            size = f"{len(mesh.polygons):,} triangles"
        if is_new:
            plant.location = context.scene.cursor.location
        return f"{self.title}: {size}."


class AddScene(CommandAction):
    """Build the scene, with an object for each kind of part, or build it again in place"""

    bl_idname = "bluebench.add_scene"
    bl_label = "Build"
    panel = "scenes"

    def arguments(self, context: Any, folder: Path) -> list[str]:
        other = context.scene.bluebench.other
        self.title = other.kind.title()
        return ["scene", other.kind, f"--seed={other.seed}", *shlex.split(other.flags)]

    def build(self, context: Any, output: Path) -> str:
        return import_level("scene", self.title, output)
