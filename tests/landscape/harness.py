"""Runs the command in a fresh folder, and makes and reads its files with no code of its own."""

import csv
import json
import os
import shutil
import struct
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

import numpy as np

FLAT = 'version = 1\ncount = 30\n[ground]\nsize = [100, 80]\n[[class]]\nname = "pine"\n'


def png(levels):
    def chunk(kind, data):
        return struct.pack(f">I{4 + len(data)}sI", len(data), kind + data, zlib.crc32(kind + data))
    kind = 0 if levels.ndim == 2 else {2: 4, 3: 2, 4: 6}[levels.shape[2]]
    header = struct.pack(">IIBBBBB", *levels.shape[1::-1], 8 * levels.itemsize, kind, 0, 0, 0)
    rows = b"".join(b"\0" + row.tobytes() for row in levels)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows))
            + chunk(b"IEND", b""))


class Glb:
    def __init__(self, data):
        length = struct.unpack_from("<I", data, 12)[0]
        self.json = json.loads(data[20:20 + length])
        self.data = data[28 + length:]

    def view(self, number):
        view = self.json["bufferViews"][number]
        return self.data[view.get("byteOffset", 0):][:view["byteLength"]]

    def rows(self, number):
        accessor = self.json["accessors"][number]
        kind = "<f4" if accessor["componentType"] == 5126 else "<u4"
        return np.frombuffer(self.view(accessor["bufferView"]), kind).reshape(accessor["count"], -1)

    def instances(self, node):
        return self.json["nodes"][node]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]


def columns_of(done):
    rows = list(csv.DictReader(done.stdout.splitlines()))
    return lambda keys: np.array([[float(row[key]) for key in keys.split()] for row in rows])


class InFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def write(self, name, data):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(data)

    def read(self, name):
        return (self.folder / name).read_bytes()

    def command(self, *words, status=0, **options):
        done = subprocess.run([os.environ["BLUEBENCH_PROGRAM"], *words], cwd=self.folder,
                              capture_output=True, text=True, errors="replace", **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def run_recipe(self, recipe, *flags, status=0, name="r.toml"):
        self.write(name, recipe.encode())
        return self.command("scatter", name, *flags, status=status)

    def columns(self, recipe, *flags):
        return columns_of(self.run_recipe(recipe, *flags))
