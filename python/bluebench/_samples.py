"""What the jobs that place points have in common."""

import warnings
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._arguments import Floats, Integers


class PlacementWarning(UserWarning):
    """A job's note, above all that fewer points fit than were asked for, and why.

    >>> import warnings
    >>> with warnings.catch_warnings(action="error"):
    ...     bluebench.sample(20, footprint=0.4)
    Traceback (most recent call last):
    bluebench.PlacementWarning: placed 1 of 20: no gap is left that would hold another footprint
    """


class _PointsAndClasses(NamedTuple):
    points: Floats
    classes: Integers


class Samples(_PointsAndClasses):
    """Unpacks as `points, classes`, in the order of placing: every prefix is blue noise too.

    The other arrays have a row for each point, and are None unless they apply.

    >>> samples = bluebench.sample(10)
    >>> points, classes = samples
    >>> points is samples.points
    True
    """

    # On a mesh.
    faces: Integers | None = None
    normals: Floats | None = None
    barycentrics: Floats | None = None
    # From `thin`: the rows of the cloud, and the classes of `ratio` if the cloud has its own.
    ids: Integers | None = None
    thin_classes: Integers | None = None
    # From `scatter`. A yaw is in degrees, and a rotation is a quaternion (x, y, z, w). Its
    # `ids` outlast edits to the recipe, and `models` count from 0 in each class's list.
    models: Integers | None = None
    names: NDArray[np.object_] | None = None
    yaws: Floats | None = None
    scales: Floats | None = None
    rotations: Floats | None = None


def samples_of(answer: tuple[dict[str, NDArray[Any]], list[str]]) -> Samples:
    columns, notes = answer
    for note in notes:
        warnings.warn(note, PlacementWarning, stacklevel=3)
    samples = Samples(columns.pop("points"), columns.pop("classes"))
    vars(samples).update(columns)
    return samples


def points_and_classes(cloud: Any) -> tuple[Any, Any]:
    """Of Samples, an array, or a data frame, whose columns x, y, z and class go by their names."""
    if isinstance(cloud, Samples):
        return cloud.points, cloud.classes
    if not hasattr(cloud, "columns"):
        return cloud, None
    named = {str(column).lower(): column for column in cloud.columns}
    classes = None
    if "class" in named:
        column = named.pop("class")
        cloud, classes = cloud.drop(columns=column), cloud[column]
    # A third column may be a height under another name, unless it only numbers the rows.
    others = [key for key in named if not key.startswith("unnamed") and key not in ("x", "y", "id")]
    if named.keys() >= {"x", "y"} and ("z" in others or not others):
        cloud = cloud[[named[axis] for axis in "xyz" if axis in named]]
    return cloud, classes


def numbered_classes(labels: Any) -> tuple[list[Any], NDArray[np.uint32]]:
    """The different labels, and the number of each point's among them."""
    try:
        names, numbers = np.unique(labels, return_inverse=True)
    except TypeError:
        raise ValueError("classes: some labels are blank, or of another type") from None
    return names.tolist(), numbers.astype(np.uint32)
