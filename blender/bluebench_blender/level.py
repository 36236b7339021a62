"""A level is a collection that the add-on fills, and later brings up to date in place."""

import hashlib
from collections.abc import Container, Iterable
from typing import Any

import bpy
import numpy as np

from .files import Array, Glb, Ground, Layer, Refusal
from .instancer import points_of, show_models
from .models import import_meshes

# Custom properties, by which the add-on knows its own work whatever the user has renamed.
LEVEL, PART, FINGERPRINT, ORIGIN = (
    f"bluebench_{name}" for name in ("level", "part", "fingerprint", "origin"))
GROUND = "ground"
CLASS = "class: "  # and then its name
NEAR = 10000  # metres, within which Blender's floats hold a millimetre


def origin_near(places: Array, preferred: Iterable[Any] = ()) -> Array:
    """The place on the map that Blender's origin stands for. Neighbouring levels share one."""
    if len(places) == 0:
        return np.zeros(3)
    low, high = places[:, :2].min(axis=0), places[:, :2].max(axis=0)
    others = [each[ORIGIN] for each in bpy.data.collections if ORIGIN in each]
    for x, y, _ in [*preferred, (0, 0, 0), *others]:
        if np.all((low - NEAR <= (x, y)) & ((x, y) <= high + NEAR)):
            return np.array([x, y, 0], float)
    return np.array([*np.floor(low), 0])


def mesh_of(ground: Ground, origin: Array) -> Any:
    mesh = bpy.data.meshes.new("Ground")
    corners = ground.faces.astype("i4").ravel()
    mesh.vertices.add(len(ground.vertices))
    mesh.vertices.foreach_set("co", (ground.vertices - origin).astype("f4").ravel())
    mesh.loops.add(len(corners))
    mesh.loops.foreach_set("vertex_index", corners)
    mesh.polygons.add(len(ground.faces))
    mesh.polygons.foreach_set("loop_start", np.arange(0, len(corners), 3, dtype="i4"))
    if not bpy.types.MeshPolygon.bl_rna.properties["loop_total"].is_readonly:  # as it later became
        mesh.polygons.foreach_set("loop_total", np.full(len(ground.faces), 3, "i4"))
    mesh.polygons.foreach_set("use_smooth", np.full(len(ground.faces), ground.is_smooth))
    if ground.uvs is not None:
        mesh.uv_layers.new().data.foreach_set("uv", ground.uvs[corners].astype("f4").ravel())
    mesh.update(calc_edges=True)
    return mesh


def discard(block: Any) -> None:
    """Removes an object, or data that has no user, with what only it used."""
    is_object = isinstance(block, bpy.types.Object)
    if is_object or block.users == 0:
        used = [block.data] if is_object else getattr(block, "materials", [])
        used = {each for each in used if each}
        bpy.data.batch_remove([block])
        for each in used:
            discard(each)


def hash_of(places: Array) -> str:
    return hashlib.sha256(places.astype("f4").tobytes()).hexdigest()


def is_edited(mesh: Any) -> bool:
    """Whether a ground's vertices have moved since it was made."""
    places = np.empty(3 * len(mesh.vertices), "f4")
    mesh.vertices.foreach_get("co", places)
    return not mesh.get(FINGERPRINT, "").startswith(hash_of(places))


def find_level(kind: str, name: str, parent: Any = None) -> Any:
    """Its collection, if there is one."""
    inside = (parent or bpy.context.scene.collection).children_recursive
    return next((each for each in inside if each.get(LEVEL) == f"{kind}: {name}"), None)


def parts_in(collection: Any) -> dict[str, Any]:
    return {each[PART]: each for each in reversed(collection.objects[:]) if PART in each}


class Level:
    def __init__(self, kind: str, name: str, parent: Any = None) -> None:
        self.name = name
        self.collection = find_level(kind, name, parent)
        if not self.collection:
            self.collection = bpy.data.collections.new(name)
            self.collection[LEVEL] = f"{kind}: {name}"
            (parent or bpy.context.scene.collection).children.link(self.collection)
        self.parts = parts_in(self.collection)

    def instancers(self) -> dict[str, Any]:
        """By the name of their class."""
        return {part.removeprefix(CLASS): each for part, each in self.parts.items()
                if part.startswith(CLASS)}

    def put(self, part: str, name: str, mesh: Any) -> Any:
        """An earlier object of that part stays, with its name, place and modifiers."""
        if part in self.parts:
            old, self.parts[part].data = self.parts[part].data, mesh
            discard(old)
        else:
            self.parts[part] = bpy.data.objects.new(name, mesh)
            self.parts[part][PART] = part
            self.collection.objects.link(self.parts[part])
        return self.parts[part]

    def put_ground(self, ground: Ground, origin: Array) -> None:
        fingerprint = hash_of(ground.vertices - origin) + hash_of(ground.faces)
        old = self.parts[GROUND].data if GROUND in self.parts else None
        if old and old.get(FINGERPRINT) == fingerprint:
            return
        mesh = mesh_of(ground, origin)
        mesh[FINGERPRINT] = fingerprint
        for material in old.materials if old else [bpy.data.materials.new("Ground")]:
            mesh.materials.append(material)
        if not old:
            mesh.materials[0].diffuse_color = ground.colour
            mesh.materials[0].roughness = 1
        self.put(GROUND, "Ground", mesh)
        for area in bpy.context.screen.areas if bpy.context.screen else []:
            if area.type == "VIEW_3D":  # or the view would end before the ground does
                view = area.spaces.active
                view.clip_end = max(view.clip_end, 4 * np.ptp(ground.vertices, axis=0).max())
                view.clip_start = max(view.clip_start, view.clip_end / 1e5)

    def fill(self, glb: Glb | None, layers: dict[str, Layer], ground: Ground | None,
             origin: Array, own_models: dict[str, dict[int, Any]],
             emptied: Container[str] = ()) -> None:
        """`own_models` stand in place of the glb's. Other classes go, or stay if `emptied`."""
        if ground and GROUND in self.parts and is_edited(self.parts[GROUND].data):
            raise Refusal(f"{self.parts[GROUND].name} has been edited. Dress it as a Mesh, or "
                          "delete it to get the file's ground back.")
        store = Level("models", f"{self.name} models", self.collection)
        store.collection.hide_viewport = store.collection.hide_render = True
        fingerprints = {mesh: glb.fingerprint(mesh) for name, layer in layers.items()
                        for model, mesh in layer.meshes.items()
                        if glb and model not in own_models.get(name, {})}
        missing = {key: mesh for mesh, key in fingerprints.items() if key not in store.parts}
        if glb and missing:
            for number, mesh in import_meshes(glb, list(missing.values())).items():
                mesh.name = glb.json["meshes"][number]["name"] + " model"
                store.put(fingerprints[number], mesh.name, mesh)

        # Nothing that was there has changed so far, and nothing from here on reads a file.
        self.collection[ORIGIN] = origin.tolist()
        if ground:
            self.put_ground(ground, origin)
            self.parts[GROUND][ORIGIN] = origin.tolist()
        for name, layer in layers.items():
            models = {model: store.parts[fingerprints[mesh]]
                      for model, mesh in layer.meshes.items() if mesh in fingerprints}
            show_models(self.put(CLASS + name, name, points_of(name, layer, origin)),
                        models | own_models.get(name, {}))
        for name in self.instancers().keys() - layers.keys():
            if name in emptied:
                self.parts[CLASS + name].data.clear_geometry()
            else:
                discard(self.parts.pop(CLASS + name))
        for key, each in store.parts.items():
            if key not in fingerprints.values() and each.users == 1:  # only the store has it
                discard(each)
        if not store.collection.objects:
            bpy.data.collections.remove(store.collection)
