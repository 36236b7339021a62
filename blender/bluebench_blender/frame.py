"""How Blender's world lies on the map, in whose coordinates a recipe is written."""

from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np

from .files import Array, Refusal
from .level import GROUND, ORIGIN, find_level, parts_in
from .models import world_matrix


def shift_by(offset: Any) -> Array:
    matrix = np.eye(4)
    matrix[:3, 3] = offset
    return matrix


@dataclass
class Frame:
    origin: Array  # the place on the map that a level's own origin stands for
    place: Array  # of that origin in the world, since the user may move the level's ground

    def to_map(self) -> Array:
        """From the world."""
        return shift_by(self.origin - self.place)


def last_origin(dress: Any) -> Array:
    """That of the file which was dressed last."""
    return np.array(dress.get(ORIGIN, (0, 0, 0)), float)


def frame_of(dress: Any, mesh_ground: Any) -> Frame:
    bpy.context.view_layer.update()  # for world_matrix, here and in all that is put on the map
    if mesh_ground:
        if ORIGIN not in mesh_ground:
            return Frame(np.zeros(3), np.zeros(3))
        return Frame(np.array(mesh_ground[ORIGIN]), world_matrix(mesh_ground)[:3, 3])
    level = find_level("dress", dress.title)
    ground = parts_in(level).get(GROUND) if level else None
    matrix = world_matrix(ground) if ground else np.eye(4)
    if ground and not np.allclose(matrix[:3, :3], np.eye(3), atol=1e-6):
        raise Refusal(f"{ground.name} has been turned or scaled. Dress it as a Mesh.")
    return Frame(last_origin(dress), matrix[:3, 3])
