"""Curves as lines on the map, and back."""

from typing import Any

import bpy
import numpy as np

from .files import Array
from .models import tentatively


def lines_of(curve: Any) -> list[Array]:
    """The middle of each spline as (x, y), in the world. A closed one ends where it began."""
    with tentatively(keep=False):
        bare = curve.data.copy()
        bare.dimensions = "3D"  # which is never filled
        bare.bevel_depth = bare.extrude = bare.offset = 0
        bare.bevel_object = None
        mesh = bpy.data.meshes.new_from_object(bpy.data.objects.new("Road", bare))
        places = [(curve.matrix_world @ vertex.co)[:2] for vertex in mesh.vertices]
        chains: list[list[int]] = []
        for first, second in (edge.vertices for edge in mesh.edges):
            if not chains or chains[-1][-1] not in (first, second):
                chains.append([first])
            chains[-1].append(second if chains[-1][-1] == first else first)
    return [np.array([places[vertex] for vertex in chain]) for chain in chains]


def curve_through(name: str, points: Array, is_closed: bool) -> Any:
    data = bpy.data.curves.new(name, "CURVE")
    data.dimensions = "3D"
    spline = data.splines.new("POLY")
    spline.points.add(len(points) - 1)
    spline.points.foreach_set("co", [part for x, y in points for part in (x, y, 0, 1)])
    spline.use_cyclic_u = is_closed
    return bpy.data.objects.new(name, data)
