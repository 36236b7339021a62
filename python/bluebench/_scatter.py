"""scatter: dresses a landscape from a recipe (docs/scatter.md)."""

import os
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import shaped
from ._images import levels, pixels_of, white_of
from ._index import _threads
from ._mesh import mesh_arrays
from ._samples import Samples, samples_of

NO_DATA_MARKS = (-9999, -32767, -32768)  # the customary ones, as in a grid's file

Table = Mapping[str, Any]


def scatter(recipe: Table | str | os.PathLike[str], *, window: ArrayLike | None = None,
            workers: int | None = 1) -> Samples:
    """Places the instances of a recipe, as `bluebench scatter` does.

    The recipe is a TOML file, or a dict with the same keys. In a dict, a heightmap or a density
    may be an array, top row first, and a mesh is (vertices, faces) with z up. A heightmap with no
    `height` range holds the heights themselves, and a masked cell is no ground. Reading an image
    file needs Pillow. Of the elevation grids, .asc, .hgt and .r32 are read, and TIFF is not.

    window:  (x0, y0, x1, y1): only the instances with x0 <= x < x1 and y0 <= y < y1.
    workers: threads, or -1 for every core. They change no instance.

    It gives Samples with names, ids, models, yaws, scales and rotations, and warns if a class
    falls short of its count or its density.

    >>> hill = np.array([[0, 0, 0], [0, 30, 0], [0, 0, 0]])
    >>> forest = bluebench.scatter({
    ...     "count": 200,
    ...     "ground": {"heightmap": hill, "size": (100, 100)},
    ...     "class": [{"name": "pine", "height": (5, 20), "footprint": 1}]})
    >>> len(forest.points), str(forest.names[0]), bool(forest.points[:, 2].max() <= 20)
    (200, 'pine', True)
    """
    if isinstance(recipe, (str, os.PathLike)):
        files = _Files(Path(recipe).parent)
        try:
            tables = tomllib.loads(Path(recipe).read_text(encoding="utf-8-sig"))
        except UnicodeDecodeError:
            raise ValueError(f"{recipe}: it is not UTF-8, as TOML must be; choose UTF-8 as the "
                             "encoding in your editor's Save As") from None
    elif isinstance(recipe, Mapping):
        files = _Files(Path())
        tables = files.plain(recipe)
    else:
        raise ValueError("recipe: a dict or the path of a TOML file is needed")
    corners = [] if window is None else shaped("window", window, 4).tolist()
    columns, notes, names = _native.scatter({"version": 2} | tables, files, corners,
                                            _threads(workers))
    samples = samples_of((columns, notes))
    samples.names = np.array(names, object)[samples.classes]
    return samples


class _Files:
    """What a recipe names, for the extension, which interprets it as the command does."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.arrays: dict[str, Any] = {}

    def plain(self, value: Any, key: Any = None) -> Any:
        """As TOML would give it. An image or a mesh is kept here, and a name takes its place."""
        if isinstance(value, (str, os.PathLike)):
            return os.fspath(value)
        if isinstance(value, (np.generic, np.ndarray)) and value.ndim == 0:
            value = value.item()
        if isinstance(value, (int, float)):
            return int(value) if value % 1 == 0 else value
        if key in ("heightmap", "density", "mesh"):
            name = f"<array {len(self.arrays)}>"
            self.arrays[name] = value
            return name
        if isinstance(value, Mapping):
            members = {each: self.plain(value[each], each) for each in sorted(value, key=str)}
            return {each: member for each, member in members.items()
                    if member != [] or each not in ("exclude", "classes", "models")}
        return [self.plain(item) for item in value] if isinstance(value, Iterable) else value

    def source(self, name: str) -> Any:
        return self.arrays.get(name, self.folder / name)

    def find(self, name: str) -> None:
        if name not in self.arrays:
            (self.folder / name).stat()

    def exists(self, name: str) -> bool:
        return (self.folder / name).is_file()

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def heightmap(self, name: str, to_unit_range: bool) -> dict[str, Any]:
        pixels = pixels_of("heightmap", self.source(name))
        if pixels.size == 0:
            raise ValueError("heightmap: it has no pixels")
        source = self.source(name)
        heights = shaped("heightmap", pixels, None, None, dtype=np.float32)
        holes = np.isin(heights, NO_DATA_MARKS)
        holes |= source.mask if isinstance(source, np.ma.MaskedArray) else False
        if holes.any() and not holes.all():
            heights = np.where(holes, heights[~holes].min(), heights).astype(np.float32, order="C")
        return {"levels": heights, "holes": np.ravel(holes if holes.any() else []).astype(np.uint8),
                "white": white_of("heightmap", pixels) if to_unit_range else 1}

    def density(self, name: str) -> NDArray[np.uint16]:
        return levels("density", pixels_of("density", self.source(name)))

    def mesh(self, name: str) -> dict[str, Any]:
        arrays = mesh_arrays(self.source(name))
        if len(arrays["faces"]) == 0:  # the job would take it for flat ground
            raise ValueError("mesh: the mesh has no faces")
        if arrays.keys() & {"vertex_density", "face_density"}:
            raise ValueError("mesh: scatter takes no density from a mesh; give a class a density")
        return arrays
