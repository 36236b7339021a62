"""Models go in and out through Blender's own glTF add-on, with their materials and textures."""

import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from .files import Array, Glb, Refusal
from .instancer import realising_group


def data_blocks() -> set[Any]:
    data = bpy.data
    return {*data.objects, *data.meshes, *data.curves, *data.materials, *data.images,
            *data.node_groups, *data.collections}


@contextlib.contextmanager
def tentatively(keep: bool = True) -> Iterator[None]:
    """What is made inside is removed if that fails, or is not to be kept."""
    before = data_blocks()
    worked = False
    try:
        yield
        worked = True
    finally:
        if not (worked and keep):
            bpy.data.batch_remove(data_blocks() - before)


@contextlib.contextmanager
def evaluated(thing: Any) -> Iterator[Any]:
    """With its modifiers and parents applied. Blender skips a disabled one, so a copy is shown."""
    if thing.visible_get():
        yield thing.evaluated_get(bpy.context.evaluated_depsgraph_get())
        return
    with tentatively(keep=False):
        copy = thing.copy()
        copy.hide_viewport = False
        bpy.context.scene.collection.objects.link(copy)
        yield copy.evaluated_get(bpy.context.evaluated_depsgraph_get())


def world_matrix(thing: Any) -> Array:
    """As of the view layer's last update, which skips a disabled object."""
    if thing.visible_get() or thing.constraints or thing.parent_type != "OBJECT":
        return np.array(thing.matrix_world, float)
    own = np.array(thing.matrix_basis, float)
    if not thing.parent:
        return own
    return np.asarray(world_matrix(thing.parent) @ np.array(thing.matrix_parent_inverse) @ own)


def put_at(thing: Any, place: Array) -> None:
    """Upright and at its own size, however its parent lies."""
    if thing.parent:
        thing.matrix_parent_inverse = Matrix(world_matrix(thing.parent)).inverted_safe()
    thing.matrix_basis = Matrix.Translation(place)


def transformed(matrix: Array, places: Any) -> Array:
    return np.asarray(np.asarray(places) @ matrix[:3, :3].T + matrix[:3, 3])


def refuse_mirrored(model: Any) -> None:
    """Geometry Nodes would show it turned, since Object Info gives no negative scale."""
    if np.linalg.det(world_matrix(model)) < 0:
        raise Refusal(f"The model {model.name} is mirrored. Apply its scale, with Ctrl+A.")


@contextlib.contextmanager
def using_gltf_addon() -> Iterator[None]:
    """It starts with nothing selected, and gives the user's selection back."""
    if "io_scene_gltf2" not in bpy.context.preferences.addons:
        raise Refusal("Enable Blender's glTF 2.0 add-on, which reads and writes the models.")
    bpy.context.view_layer.update()  # or it would still list objects that were just removed
    objects = bpy.context.view_layer.objects
    selected, active = list(objects.selected), objects.active
    lacks_bool = "bool" not in vars(np)  # which Blender 3.4 uses, and NumPy 1.24 removed
    vars(np).setdefault("bool", bool)
    for each in selected:
        each.select_set(False)
    try:
        yield
    finally:
        if lacks_bool:
            del vars(np)["bool"]
        for each in [*objects.selected, *selected]:
            each.select_set(each in selected)
        objects.active = active


def import_meshes(glb: Glb, numbers: list[int]) -> dict[int, Any]:
    before = set(bpy.data.objects)
    with tempfile.TemporaryDirectory() as folder, using_gltf_addon():
        path = Path(folder, "models.glb")
        path.write_bytes(glb.with_nodes([{"mesh": number, "extras": {"mesh": number}}
                                         for number in numbers]))
        bpy.ops.import_scene.gltf(filepath=str(path))
    made = set(bpy.data.objects) - before
    meshes = {each["mesh"]: each.data for each in made}
    bpy.data.batch_remove(made)
    return meshes


def export_model(model: Any, path: Path) -> None:
    """As an instancer shows it: with its modifiers, rotation and scale, and at the origin."""
    with tentatively(keep=False), using_gltf_addon():
        scene = bpy.context.scene.collection
        copy = model.copy()
        copy.hide_viewport = False
        copy.modifiers.new("Realise", "NODES").node_group = realising_group()
        scene.objects.link(copy)
        mesh = bpy.data.meshes.new_from_object(
            copy.evaluated_get(bpy.context.evaluated_depsgraph_get()))
        if not mesh.polygons:
            raise Refusal(f"The model {model.name} has no faces.")
        flat = bpy.data.objects.new(model.name, mesh)
        flat.matrix_world = copy.matrix_world.to_3x3().to_4x4()
        scene.objects.link(flat)
        flat.select_set(True)
        bpy.ops.export_scene.gltf(filepath=str(path), export_format="GLB", use_selection=True)


def export_ground(ground: Any, to_map: Array, path: Path) -> None:
    """A binary PLY, with the modifiers applied, in the map's coordinates."""
    with evaluated(ground) as shown:
        mesh = shown.to_mesh()
        mesh.calc_loop_triangles()
        places = np.empty((len(mesh.vertices), 3), "f4")
        corners = np.empty((len(mesh.loop_triangles), 3), "i4")
        mesh.vertices.foreach_get("co", places.ravel())
        mesh.loop_triangles.foreach_get("vertices", corners.ravel())
        shown.to_mesh_clear()
        matrix = to_map @ np.array(shown.matrix_world)
    if len(corners) == 0:
        raise Refusal(f"The ground {ground.name} has no faces.")
    corners = corners[:, ::-1] if np.linalg.det(matrix) < 0 else corners
    header = (f"ply\nformat binary_little_endian 1.0\nelement vertex {len(places)}\n"
              "property double x\nproperty double y\nproperty double z\n"
              f"element face {len(corners)}\nproperty list int int vertex_indices\nend_header\n")
    path.write_bytes(header.encode()
                     + transformed(matrix, places).astype("<f8").tobytes()
                     + np.insert(corners, 0, 3, axis=1).astype("<i4").tobytes())
