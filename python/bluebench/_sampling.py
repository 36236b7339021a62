"""sample and thin: best-candidate blue noise in a region, on a mesh, and from a cloud."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arguments import (Floats, Wrap, filled, has_data, job_settings, listed, number, refuse,
                         shaped, space, table)
from ._images import levels, pixels_of
from ._mesh import Mesh, mesh_arrays
from ._samples import Samples, numbered_classes, points_and_classes, samples_of


def sample(count: int | None = None, *, min_distance: float | None = None,
           start: ArrayLike | Samples | None = None,
           seed: int = 0, ratio: ArrayLike = (1,), method: str | None = None,
           candidates: int | None = None, sampler: str | None = None,
           region: ArrayLike | None = None, wrap: Wrap = None,
           mesh: Mesh | tuple[ArrayLike, ArrayLike] | None = None, two_sided: bool = False,
           density: ArrayLike | os.PathLike[str] | None = None,
           exclude: Sequence[Mapping[str, ArrayLike]] | None = None,
           footprint: ArrayLike | None = None, chunk: tuple[int, int] | None = None,
           refine: int | None = None, refine_for: str | None = None) -> Samples:
    """Places blue-noise points: those of `bluebench sample` with the flags of the same names.

    min_distance: go on until the next point would be nearer than this to another. It takes the
                 place of count; with both, the first that is reached ends the run.
    start:       points that stand already, as rows or as Samples. Only the new ones are returned.
                 Samples and a data frame with a column "class" bring their classes along.
    ratio:       the weights of 1 to 8 classes.
    method:      "auto", the default, is the fastest. "leap" and "delaunay" are near-linear too;
                 "plain", "bounded" and "sieve" take a time of count squared.
    candidates:  how many are tried for each point placed so far; 5 by default.
    sampler:     "random" or, in the plane, "jittered", "darts", "bridson" or "r2", to compare with.
    region:      (x0, y0, x1, y1), or (x0, y0, z0, x1, y1, z1); the unit square by default.
    wrap:        the axes that wrap, as in "xy", "x" or "none"; all by default.
    mesh:        a Mesh to sample in place of a region. The result then has faces, normals and
                 barycentrics. With two_sided, the sides of a thin wall ignore each other.
    density:     a grey image over the plane's region or the mesh's uvs, top row first: a file, or
                 an array of uint8, uint16 or numbers from 0 to 1. A masked cell is black.

    In the plane only:

    exclude:     shapes, each {"circle": (x, y), "radius": r} or {"box": ((x0, y0), (x1, y1))}.
    footprint:   a radius for each class; no two overlap.
    chunk:       (i, j): that chunk of an endless world, in which (0, 0) is the region.
    refine:      sweeps of refinement afterwards.
    refine_for:  "spacing", the default, or "spectrum".

    If fewer points fit, it gives those and warns with a PlacementWarning.

    >>> points, classes = bluebench.sample(1000, seed=7, ratio=(1, 4))
    >>> points.shape, np.bincount(classes)
    ((1000, 2), array([200, 800]))
    """
    settings = space(region, wrap)[0] | _extent(count, min_distance) | job_settings(
        seed=seed, ratio=ratio, method=method, candidates=candidates, sampler=sampler,
        footprint=footprint, chunk=chunk, refine=refine, refine_for=refine_for,
        two_sided=bool(two_sided))
    arrays: dict[str, Any] = {"start": _start(*points_and_classes(start))}
    if exclude is not None:
        arrays |= _exclusions(exclude)
    if density is not None:
        arrays["density"] = levels("density", pixels_of("density", density))
    if mesh is None:
        return samples_of(_native.sample(settings, arrays))

    refuse("a mesh takes the place of a region", region=region)
    columns, notes = _native.sample(settings, arrays | mesh_arrays(mesh))
    columns["faces"] = columns.pop("face")
    for name, parts in [("normals", "nx ny nz"), ("barycentrics", "b0 b1 b2")]:
        columns[name] = np.column_stack([columns.pop(part) for part in parts.split()])
    return samples_of((columns, notes))


def thin(cloud: ArrayLike | Samples, count: int | None = None, *, min_distance: float | None = None,
         start: ArrayLike | Samples | None = None, classes: ArrayLike | None = None,
         farthest: bool = False, seed: int = 0, ratio: ArrayLike = (1,), method: str | None = None,
         candidates: int | None = None, sampler: str | None = None) -> Samples:
    """Keeps an even subset of a 2D or 3D cloud, as `bluebench thin` does. Its `ids` are the rows.

    It uses best-candidate, or with `farthest`, exact farthest-point sampling from `start` or else
    the first row. With both `farthest` and `min_distance`, no point is left farther than that from
    a kept one. The rest is as for `sample`. A cloud with fewer points is given whole, with a
    PlacementWarning. A row with a masked cell is no point.

    The points keep their `classes`: a label for each row, which Samples and a data frame with a
    column "class" bring along. Those of `ratio` are then `thin_classes`.

    >>> bluebench.thin([(0, 0), (1, 0), (4, 0), (9, 0)], 3, farthest=True).ids
    array([0, 3, 2])
    """
    coordinates, own_classes = points_and_classes(cloud)
    classes = own_classes if classes is None else classes
    points = _rows("cloud", filled(coordinates, 0))
    if classes is not None and np.shape(classes) != (len(points),):
        raise ValueError(f"classes: it has the shape {np.shape(classes)}, but there are "
                         f"{len(points)} points")
    rows = np.flatnonzero(has_data(coordinates, len(points)))
    settings = _extent(count, min_distance) | job_settings(
        seed=seed, ratio=ratio, method=method, candidates=candidates, sampler=sampler,
        farthest=bool(farthest))
    standing, labels = points_and_classes(start)
    of_ratio = getattr(start, "thin_classes", getattr(start, "thin_class", None))
    if of_ratio is not None or classes is not None:  # then a start's own classes are the cloud's
        labels = of_ratio
    present = points if len(rows) == len(points) else points[rows]
    columns, notes = _native.thin(settings, {"points": present, "start": _start(standing, labels)})
    ids = rows[columns.pop("id")]
    if classes is not None:
        columns |= {"classes": np.asanyarray(classes)[ids], "thin_classes": columns["classes"]}
    return samples_of((columns | {"points": points[ids], "ids": ids}, notes))


def _extent(count: int | None, min_distance: float | None) -> dict[str, Any]:
    if count is None and min_distance is None:
        raise ValueError("count: it is needed, unless a min_distance takes its place")
    return job_settings(min_distance=min_distance, **({} if count is None else {"count": count}))


def _rows(name: str, coordinates: Any) -> Floats:
    points = shaped(name, coordinates, None, None)
    if points.shape == (0, 0):
        return np.empty((0, 3))
    if points.shape[1] not in (2, 3):
        raise ValueError(f"{name}: it has the shape {points.shape}, but (n, 2) or (n, 3) is needed")
    return points


def _start(coordinates: Any, labels: Any) -> dict[str, Any] | None:
    if coordinates is None:
        return None
    is_one_point = np.shape(coordinates) in ((2,), (3,))
    start: dict[str, Any] = {
        "points": _rows("start", [coordinates] if is_one_point else coordinates)}
    if labels is None:
        return start
    names, classes = numbered_classes(labels)
    return start | {"classes": classes,
                    "class_names": [str(name).removesuffix(".0") for name in names]}


def _exclusions(shapes: Any) -> dict[str, Floats]:
    circles, boxes = [], []
    for shape in listed(shapes):
        keys = set(table("exclude", shape, ("circle", "radius", "box")))
        if keys == {"circle", "radius"}:
            centre = shaped("exclude: circle", shape["circle"], 2)
            circles.append([*centre, number("exclude: radius", shape["radius"])])
        elif keys == {"box"}:  # any two opposite corners mean the same box
            boxes.append(np.sort(shaped("exclude: box", shape["box"], 2, 2), axis=0))
        else:
            raise ValueError("exclude: each shape is a circle with a radius, or a box")
    return {"circles": np.array(circles), "boxes": np.array(boxes)}
