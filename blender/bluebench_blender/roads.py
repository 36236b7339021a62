"""Curves as lines on the map, and back."""

from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from .files import Array
from .models import tentatively
from .settings import typed

# Marks a recipe's curve until its ground is dressed. Only then is the level's origin known.
UNSETTLED = "bluebench_unsettled"


def lines_of(curve: Any) -> list[Array]:
    """The middle of each spline as (x, y), in the world. A closed one ends where it began."""
    with tentatively(keep=False):
        bare = curve.data.copy()
        bare.dimensions = "3D"  # which is never filled
        bare.bevel_depth = bare.extrude = bare.offset = 0
        bare.bevel_object = None
        mesh = bpy.data.meshes.new_from_object(bpy.data.objects.new("Road", bare))
        turn = curve.matrix_world.to_3x3()
        places = [typed((turn @ vertex.co)[:2]) for vertex in mesh.vertices]
        chains: list[list[int]] = []
        for first, second in (edge.vertices for edge in mesh.edges):
            if not chains or chains[-1][-1] not in (first, second):
                chains.append([first])
            chains[-1].append(second if chains[-1][-1] == first else first)
    # Added in doubles, since a survey's road lies far out until it is settled.
    offset = typed(curve.matrix_world.translation[:2])
    return [np.array([places[vertex] for vertex in chain]) + offset for chain in chains]


def curve_through(name: str, points: Array, is_closed: bool) -> Any:
    """Its own origin is beside its first point, so that its floats stay precise."""
    offset = np.floor(points[0]).astype("f4")
    data = bpy.data.curves.new(name, "CURVE")
    data.dimensions = "3D"
    spline = data.splines.new("POLY")
    spline.points.add(len(points) - 1)
    spline.points.foreach_set("co", [part for x, y in points - offset for part in (x, y, 0, 1)])
    spline.use_cyclic_u = is_closed
    curve = bpy.data.objects.new(name, data)
    curve.matrix_world = Matrix.Translation((*offset, 0))
    curve[UNSETTLED] = True
    return curve


def settle(curve: Any, shift: Array) -> None:
    """Keeps a recipe's curve in its place on the map, when the origin moves by `shift`."""
    if curve.pop(UNSETTLED, False):
        world = np.array(curve.matrix_world, float)
        world[:3, 3] -= shift
        curve.matrix_world = Matrix(world)
