"""analyze: the measures of a point set's quality."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arguments import Wrap, filled, has_data, job_settings, numbers, refuse, shaped, space
from ._mesh import Mesh, mesh_arrays
from ._samples import Samples, numbered_classes, points_and_classes


def analyze(points: ArrayLike | Samples | Sequence[Samples], classes: ArrayLike | None = None, *,
            region: ArrayLike | None = None, wrap: Wrap = None,
            mesh: Mesh | tuple[ArrayLike, ArrayLike] | None = None, curves: bool = False,
            spectrum_limit: int | None = None) -> dict[str, Any]:
    """Measures points, and gives what `bluebench analyze --json` prints.

    points:          an array, or what `sample` gave. A list of either is several runs of one
                     sampler, which are averaged. A point with a masked cell or label is left out.
    classes:         a label for each point, or a list of such arrays for several runs.
    region, wrap:    as for `sample`. In a volume, only the spacing is measured.
    mesh:            measures the spacing on this surface instead.
    curves:          adds "curves": for the union and each class, arrays of the radial "frequency",
                     "power" and "anisotropy", the "periodogram", and the pair "correlation" at
                     each "distance".
    spectrum_limit:  low_power is left out above this many points, since it costs their square.

    A measure that is left out is None, and "notes" says why.

    >>> square_lattice = [(0, 0), (0, 0.5), (0.5, 0), (0.5, 0.5)]
    >>> round(bluebench.analyze(square_lattice)["min_distance"], 4)
    0.9306
    """
    runs: Any = points if _is_several(points) else [points]
    labels: Any = [None] * len(runs)
    if classes is not None:
        labels = classes if runs is points else [classes]
    if len(labels) != len(runs):
        raise ValueError(f"classes: there are {len(runs)} runs, but classes for {len(labels)}")
    settings, dimensions = space(region, wrap)
    arrays = {}
    if mesh is not None:
        refuse("a mesh takes the place of a region", region=region)
        arrays, dimensions = mesh_arrays(mesh), 3
    sets = [_point_set(run, of_run, dimensions) for run, of_run in zip(runs, labels)]
    settings |= job_settings(spectrum_limit=spectrum_limit)
    return _native.analyze(sets, settings, arrays, bool(curves))


def _is_several(points: Any) -> bool:
    if isinstance(points, np.ndarray):
        return points.ndim == 3 and len(points) > 0
    if isinstance(points, Samples) or not isinstance(points, Sequence) or not points:
        return False
    return isinstance(points[0], Samples) or np.ndim(points[0]) == 2


def _point_set(points: Any, labels: ArrayLike | None, dimensions: int) -> dict[str, Any]:
    points, own_labels = points_and_classes(points)
    labels = own_labels if labels is None else labels
    coordinates = numbers("points", filled(points, 0))
    if dimensions == 2 and coordinates.shape[1:] == (3,):
        raise ValueError("points: they are 3D, so give their region or their mesh")
    coordinates = shaped("points", coordinates, None, dimensions)
    count = len(coordinates)
    if labels is None:
        return {"points": coordinates[has_data(points, count)]}
    if np.shape(labels) != (count,):
        raise ValueError(f"classes: it has the shape {np.shape(labels)}, but there are "
                         f"{count} points")
    present = has_data(points, count) & has_data(labels, count)
    names, ids = numbered_classes(np.asarray(labels)[present])
    return {"points": coordinates[present], "classes": ids,
            "class_names": [str(name) for name in names]}
