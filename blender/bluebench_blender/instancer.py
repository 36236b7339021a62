"""An instancer is a mesh of points, whose Geometry Nodes modifier puts a model on each."""

from typing import Any

import bpy
import numpy as np

from .files import Array, Layer

MODIFIER = "BlueBench"


def matrices_of(quaternions: Array) -> Array:
    x, y, z, w = (quaternions / np.linalg.norm(quaternions, axis=1, keepdims=True)).T
    halves = np.array([[-y * y - z * z, x * y - z * w, x * z + y * w],
                       [x * y + z * w, -x * x - z * z, y * z - x * w],
                       [x * z - y * w, y * z + x * w, -x * x - y * y]])
    return np.asarray(np.eye(3) + 2 * halves.transpose(2, 0, 1))


def euler_angles(quaternions: Array) -> Array:
    """About x, then y, then z. A quarter turn about y leaves the other two one axis to share."""
    matrix = matrices_of(quaternions).transpose(1, 2, 0)
    level = np.hypot(matrix[0, 0], matrix[1, 0])
    is_locked = level < 1e-9
    return np.column_stack([
        np.where(is_locked, np.arctan2(-matrix[1, 2], matrix[1, 1]),
                 np.arctan2(matrix[2, 1], matrix[2, 2])),
        np.arctan2(-matrix[2, 0], level),
        np.where(is_locked, 0, np.arctan2(matrix[1, 0], matrix[0, 0]))])


def points_of(name: str, layer: Layer, origin: Array) -> Any:
    mesh = bpy.data.meshes.new(name)
    mesh.vertices.add(len(layer.positions))
    mesh.vertices.foreach_set("co", (layer.positions - origin).astype("f4").ravel())
    for key, rows in {"rotation": euler_angles(layer.rotations), "scale": layer.scales}.items():
        attribute = mesh.attributes.new(key, "FLOAT_VECTOR", "POINT")
        attribute.data.foreach_set("vector", rows.astype("f4").ravel())
    # Blender's whole numbers have 32 bits, so an id takes two.
    low, high = np.ascontiguousarray(layer.ids, "<u8").view("<i4").reshape(-1, 2).T
    for key, rows in {"id": low, "id_high": high, "model": layer.models}.items():
        mesh.attributes.new(key, "INT", "POINT").data.foreach_set("value", rows.astype("i4"))
    mesh.update()
    return mesh


class Nodes:
    """Builds a node group that takes and gives geometry."""

    def __init__(self, name: str, objects: int = 0) -> None:
        self.group = bpy.data.node_groups.new(name, "GeometryNodeTree")
        self.add_socket("OUTPUT", "NodeSocketGeometry", "Geometry")
        self.add_socket("INPUT", "NodeSocketGeometry", "Geometry")
        for number in range(objects):
            self.add_socket("INPUT", "NodeSocketObject", f"Model {number + 1}")
        self.inputs = self.add("NodeGroupInput", (0, 0), {}).outputs

    def add_socket(self, side: str, kind: str, name: str) -> None:
        if hasattr(self.group, "interface"):  # since Blender 4.0
            self.group.interface.new_socket(name, in_out=side, socket_type=kind)
        else:
            (self.group.inputs if side == "INPUT" else self.group.outputs).new(kind, name)

    def add(self, kind: str, cell: tuple[int, int], inputs: dict[Any, Any], **options: str) -> Any:
        node = self.group.nodes.new(kind)
        node.location = (220 * cell[0], -300 * cell[1])
        for name, option in options.items():
            setattr(node, name, option)
        for name, value in inputs.items():
            if isinstance(value, bpy.types.NodeSocket):
                self.group.links.new(value, node.inputs[name])
            else:
                node.inputs[name].default_value = value
        return node

    def attribute(self, name: str, kind: str, row: int) -> Any:
        node = self.add("GeometryNodeInputNamedAttribute", (0, row), {"Name": name}, data_type=kind)
        # Blender 3 has an output for each type, and enables one.
        return next(output for output in node.outputs if output.enabled)


def instancing_group(models: int) -> Any:
    """Each model keeps its own rotation and scale, and loses its location."""
    name = f"BlueBench instances of {models}"
    if name in bpy.data.node_groups:
        return bpy.data.node_groups[name]
    nodes = Nodes(name, models)
    rotation = nodes.attribute("rotation", "FLOAT_VECTOR", 1)
    scale = nodes.attribute("scale", "FLOAT_VECTOR", 2)
    model = nodes.attribute("model", "INT", 3)
    join = nodes.add("GeometryNodeJoinGeometry", (5, 0), {})
    for number in range(models):
        source = nodes.add("GeometryNodeObjectInfo", (1, number),
                           {"Object": nodes.inputs[number + 1], "As Instance": True}).outputs
        posed = nodes.add("GeometryNodeTransform", (2, number),
                          {key: source[key] for key in ("Geometry", "Rotation", "Scale")})
        is_chosen = nodes.add("ShaderNodeMath", (3, number), {0: model, 1: number, 2: 0.5},
                              operation="COMPARE")
        placed = nodes.add("GeometryNodeInstanceOnPoints", (4, number), {
            "Points": nodes.inputs[0], "Selection": is_chosen.outputs[0],
            "Instance": posed.outputs[0], "Rotation": rotation, "Scale": scale})
        nodes.group.links.new(placed.outputs[0], join.inputs[0])
    nodes.add("NodeGroupOutput", (6, 0), {0: join.outputs[0]})
    return nodes.group


def realising_group() -> Any:
    nodes = Nodes("BlueBench realise")
    real = nodes.add("GeometryNodeRealizeInstances", (1, 0), {0: nodes.inputs[0]})
    nodes.add("NodeGroupOutput", (2, 0), {0: real.outputs[0]})
    return nodes.group


def show_models(instancer: Any, models: dict[int, Any]) -> None:
    modifier = instancer.modifiers.get(MODIFIER) or instancer.modifiers.new(MODIFIER, "NODES")
    modifier.node_group = instancing_group(max(models, default=0) + 1)
    inputs = next(node for node in modifier.node_group.nodes if node.type == "GROUP_INPUT").outputs
    for number, model in models.items():
        modifier[inputs[number + 1].identifier] = model
    instancer.update_tag()
