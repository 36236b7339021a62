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
    pose: Array  # of the level in the world, since the user may move its ground

    def to_map(self) -> Array:
        """From the world."""
        if np.linalg.det(self.pose) == 0:
            raise Refusal("The ground has a scale of zero.")
        return np.asarray(shift_by(self.origin) @ np.linalg.inv(self.pose))


def frame_of(dress: Any, own_ground: Any) -> Frame:
    """A mesh is dressed where it stands. A file's origin is that of the last Dress."""
    bpy.context.view_layer.update()  # for world_matrix, here and in all that is put on the map
    if own_ground:
        return Frame(np.array(own_ground.get(ORIGIN, (0, 0, 0)), float), np.eye(4))
    level = find_level("dress", dress.title)
    ground = parts_in(level).get(GROUND) if level else None
    return Frame(np.array(dress.get(ORIGIN, (0, 0, 0)), float),
                 world_matrix(ground) if ground else np.eye(4))
