"""Reads what BlueBench writes into arrays, in Blender's axes. It does not use Blender."""

import csv
import hashlib
import json
import re
import struct
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
INSTANCING = "EXT_mesh_gpu_instancing"
NEWEST_VERSION = 2  # of the glb, and of the table


class Refusal(Exception):
    """Its text is for the user, in the panel."""


@dataclass
class Layer:
    """The instances of one class, or of one part of a scene. Each array has a row for each."""

    positions: Array
    rotations: Array  # quaternions, as x, y, z, w
    scales: Array
    ids: Array
    models: Array  # which of the layer's it shows
    meshes: dict[int, int] = field(default_factory=dict)  # the glb's mesh for each model

    def extend(self, more: "Layer") -> None:
        for name in ("positions", "rotations", "scales", "ids", "models"):
            setattr(self, name, np.concatenate([getattr(self, name), getattr(more, name)]))
        self.meshes |= more.meshes


@dataclass
class Ground:
    vertices: Array
    faces: Array
    uvs: Array | None
    is_smooth: bool
    colour: list[float]


def z_up(rows: Array) -> Array:
    """Places or quaternions, from glTF's axes."""
    turned = np.array(rows, float)
    turned[:, 1], turned[:, 2] = -rows[:, 2], rows[:, 1]
    return turned


class Glb:
    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        if len(data) < 20 or struct.unpack_from("<4s4xI", data) != (b"glTF", len(data)):
            raise Refusal(f"{path.name} is no glb, or is cut short.")
        length = struct.unpack_from("<I", data, 12)[0]
        self.json = json.loads(data[20:20 + length])
        self.buffer = memoryview(data)[28 + length:]
        asset = self.json["asset"]
        if asset.get("generator") != "BlueBench":
            raise Refusal(f"BlueBench did not write {path.name}. Use File > Import > glTF.")
        if asset.get("extras", {}).get("bluebench", 1) > NEWEST_VERSION:
            raise Refusal(f"{path.name} needs a newer add-on.")

    def view(self, number: int) -> memoryview:
        view = self.json["bufferViews"][number]
        return self.buffer[view.get("byteOffset", 0):][:view["byteLength"]]

    def rows(self, number: int) -> Array:
        accessor = self.json["accessors"][number]
        kind = {5123: "<u2", 5125: "<u4", 5126: "<f4"}[accessor["componentType"]]
        return np.frombuffer(self.view(accessor["bufferView"]), kind).reshape(accessor["count"], -1)

    def ground(self) -> Ground | None:
        """It is the first node, and unlike a scene's part it is never turned."""
        node = self.json["nodes"][0]
        if node.get("name") != "Ground" or "rotation" in node:
            return None
        primitive = self.json["meshes"][node["mesh"]]["primitives"][0]
        rows = {name: self.rows(number) for name, number in primitive["attributes"].items()}
        material = self.json["materials"][primitive["material"]]
        return Ground(z_up(rows["POSITION"] + np.array(node.get("translation", 0.0))),
                      self.rows(primitive["indices"]).reshape(-1, 3),
                      rows["TEXCOORD_0"] * [1, -1] + [0, 1] if "TEXCOORD_0" in rows else None,
                      "NORMAL" in rows, material["pbrMetallicRoughness"]["baseColorFactor"])

    def layers(self) -> dict[str, Layer]:
        nodes = self.json["nodes"]
        offsets = {child: node.get("translation", 0) for node in nodes
                   for child in node.get("children", [])}
        uses: dict[int, list[int]] = {}
        for number, node in enumerate(nodes):
            if "rotation" in node or INSTANCING in node.get("extensions", {}):
                uses.setdefault(node["mesh"], []).append(number)
        layers: dict[str, Layer] = {}
        for mesh, numbers in uses.items():
            extras = self.json["meshes"][mesh].get("extras", {})
            name = extras.get("class", self.json["meshes"][mesh]["name"])
            model = extras.get("model", len(layers[name].meshes) if name in layers else 0)
            places, turns, scales, ids = self.poses(numbers)
            layer = Layer(z_up(places + offsets.get(numbers[0], 0)), z_up(turns),
                          scales[:, [0, 2, 1]], ids, np.full(len(ids), model), {model: mesh})
            if layers.setdefault(name, layer) is not layer:
                layers[name].extend(layer)
        return layers

    def poses(self, numbers: list[int]) -> tuple[Array, Array, Array, Array]:
        """Of those nodes, or of one node's instances. A file with no ids has them counted."""
        nodes = [self.json["nodes"][number] for number in numbers]
        if "extensions" not in nodes[0]:
            places, turns, scales = (np.array([node[key] for node in nodes], float)
                                     for key in ("translation", "rotation", "scale"))
            return places, turns, scales, np.array(numbers, "<u8")
        attributes = nodes[0]["extensions"][INSTANCING]["attributes"]
        rows = {name: self.rows(number) for name, number in attributes.items()}
        places = rows["TRANSLATION"] + np.array(nodes[0].get("translation", 0), float)
        ids = rows["_ID"].view("<u8")[:, 0] if "_ID" in rows else np.arange(len(places), dtype="u8")
        return places, rows["ROTATION"], rows["SCALE"], ids

    def fingerprint(self, mesh: int) -> str:
        """The same for a model that has not changed since an earlier file."""
        digest = hashlib.sha256()
        for primitive in self.json["meshes"][mesh]["primitives"]:
            for number in [primitive["indices"], *primitive["attributes"].values()]:
                digest.update(self.rows(number).tobytes())
            if "material" in primitive:
                digest.update(json.dumps(self.json["materials"][primitive["material"]]).encode())
        for image in self.json.get("images", []):
            digest.update(self.view(image["bufferView"]))
        return digest.hexdigest()

    def with_nodes(self, nodes: list[dict[str, Any]]) -> bytes:
        """A glb of only these nodes, which needs no instancing."""
        tables = self.json | {"nodes": nodes, "scenes": [{"nodes": list(range(len(nodes)))}]}
        for key in ("extensionsUsed", "extensionsRequired"):
            tables[key] = [name for name in tables.get(key, []) if name != INSTANCING]
        text = json.dumps(tables).encode()
        text += b" " * (-len(text) % 4)
        size = 28 + len(text) + len(self.buffer)
        return b"".join([struct.pack("<4sIII4s", b"glTF", 2, size, len(text), b"JSON"), text,
                         struct.pack("<I4s", len(self.buffer), b"BIN"), self.buffer])


def read_table(path: Path) -> dict[str, Layer]:
    """The CSV of `scatter`. Version 1 has no ids and no models."""
    text = path.read_text(encoding="utf-8-sig")
    if not text.startswith("x,y,z,class,name,yaw,scale,qx,qy,qz,qw,version"):
        raise Refusal(f"{path.name} is not the CSV that BlueBench's scatter writes.")
    header, *rows = (row for row in csv.reader(text.split("\n")) if row)
    classes: dict[str, list[list[str]]] = {}
    for line, row in enumerate(rows, 2):
        if len(row) != len(header):
            raise Refusal(f"{path.name} is damaged or cut short, at line {line}.")
        if int(row[11]) > NEWEST_VERSION:
            raise Refusal(f"{path.name} needs a newer add-on.")
        classes.setdefault(row[4], []).append(row)
    layers = {}
    for name, members in classes.items():
        columns = dict(zip(header, zip(*members)))
        numbers = np.array([columns[key] for key in "x y z qx qy qz qw scale".split()], float).T
        ids = np.array([int(each) for each in columns.get("id", range(len(members)))], "<u8")
        models = np.unique(columns.get("model", [""] * len(members)), return_inverse=True)[1]
        # An apostrophe kept a spreadsheet from running the name.
        layers[re.sub(r"^'(?=[-+=@])", "", name)] = Layer(
            numbers[:, :3], numbers[:, 3:7], numbers[:, [7, 7, 7]], ids, models)
    return layers
