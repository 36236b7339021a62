"""Curves as lines on the map, and back."""

from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from .files import Array
from .frame import shift_by
from .models import tentatively, transformed, world_matrix

# A recipe's curve keeps its place on the map until its ground is dressed, since only then is the
# frame known. Till then, this property holds the origin that the curve was placed by.
UNSETTLED = "bluebench_unsettled"


def lines_of(curve: Any, to_map: Array) -> list[Array]:
    """The middle of each spline as (x, y), on the map. A closed one ends where it began."""
    matrix = (shift_by(curve[UNSETTLED]) if UNSETTLED in curve else to_map) @ world_matrix(curve)
    with tentatively(keep=False):
        bare = curve.data.copy()
        bare.dimensions = "3D"  # which is never filled
        bare.bevel_depth = bare.extrude = bare.offset = 0
        bare.bevel_object = None
        mesh = bpy.data.meshes.new_from_object(bpy.data.objects.new("Road", bare))
        places = [transformed(matrix, vertex.co)[:2] for vertex in mesh.vertices]
        chains: list[list[int]] = []
        for first, second in (edge.vertices for edge in mesh.edges):
            if not chains or chains[-1][-1] not in (first, second):
                chains.append([first])
            chains[-1].append(second if chains[-1][-1] == first else first)
    # Rounding hides the noise of Blender's floats.
    return [np.array([places[vertex] for vertex in chain]).round(4) for chain in chains]


def curve_through(name: str, line: Array, origin: Array, is_closed: bool) -> Any:
    points = line - origin[:2]
    offset = np.floor(points[0]).astype("f4")  # so that a far curve's floats stay precise
    data = bpy.data.curves.new(name, "CURVE")
    data.dimensions = "3D"
    spline = data.splines.new("POLY")
    spline.points.add(len(points) - 1)
    spline.points.foreach_set("co", [part for x, y in points - offset for part in (x, y, 0, 1)])
    spline.use_cyclic_u = is_closed
    curve = bpy.data.objects.new(name, data)
    curve.location = (*offset, 0)
    curve[UNSETTLED] = origin.tolist()
    return curve


def is_drawn(curve: Any) -> bool:
    """Such a curve covers whatever land lies under it in the world."""
    return bool(curve) and UNSETTLED not in curve


def settle(curve: Any, to_map: Array) -> None:
    """Moves a recipe's curve to its place on the ground."""
    if curve and UNSETTLED in curve:
        on_map = shift_by(curve[UNSETTLED]) @ world_matrix(curve)
        curve.matrix_world = Matrix(np.linalg.inv(to_map) @ on_map)
        del curve[UNSETTLED]
