"""An empty scene and a fresh folder, and what Blender really shows in that scene."""

import csv
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import bpy
import numpy as np
from mathutils import Matrix, Quaternion, Vector

RECIPES = Path(__file__).resolve().parents[2] / "examples/recipes"
ops = bpy.ops.bluebench


def instances():
    """For each instancer's name, each instance's model and matrix, as Blender evaluates them."""
    found = {}
    for each in bpy.context.evaluated_depsgraph_get().object_instances:
        if each.is_instance and each.parent.type == "MESH":
            found.setdefault(each.parent.name, []).append(
                (each.object.name, np.array(each.matrix_world)))
    return found


def state():
    """What a failure or an undo must leave."""
    kinds = ("objects", "meshes", "curves", "materials", "collections", "node_groups", "scenes")
    dress = bpy.context.scene.bluebench.dress
    return ({kind: sorted((each.name, each.users) for each in getattr(bpy.data, kind))
             for kind in kinds},
            {name: np.array([matrix for _, matrix in shown]).tobytes()
             for name, shown in instances().items()},
            dress.title, [kind.name for kind in dress.classes])


def message():
    return bpy.context.window_manager.bluebench.message


def use_command(path):
    bpy.context.preferences.addons["bluebench_blender"].preferences.command = str(path)


def add(operator, name, **options):
    operator(**options)
    bpy.context.object.name = name
    return bpy.context.object


class InStudio(unittest.TestCase):
    def setUp(self):
        bpy.ops.wm.read_homefile(use_empty=True)
        use_command(os.environ["BLUEBENCH_PROGRAM"])
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.dress = bpy.context.scene.bluebench.dress

    def command(self, *words):
        return subprocess.run([os.environ["BLUEBENCH_PROGRAM"], *map(str, words)], check=True,
                              cwd=self.folder, capture_output=True, text=True).stdout

    def rows_of(self, recipe, *flags):
        return list(csv.DictReader(self.command("scatter", recipe, *flags).splitlines()))

    def do(self, operator, **options):
        self.assertEqual(operator(**options), {"FINISHED"}, message())

    def refused(self, operator, cause, **options):
        before = state()
        self.assertEqual(operator(**options), {"CANCELLED"})
        self.assertIn(cause, message())
        self.assertTrue(state() == before, "the scene has changed")

    def check(self, rows, origin=(0, 0, 0), has_ids=True, own=Matrix(), within=5e-4):
        """The evaluated instances are the rows. Gives the object that shows each named model."""
        shown = instances()
        self.assertEqual(set(shown), {row["name"] for row in rows})
        models = {}
        for name, found in shown.items():
            members = [row for row in rows if row["name"] == name]
            self.assertEqual(len(found), len(members))
            matrices = np.array([matrix for _, matrix in found])
            places = np.array([[float(row[key]) for key in "xyz"] for row in members]) - origin
            for row, place in zip(members, places):
                turn = Quaternion([float(row[key]) for key in ("qw", "qx", "qy", "qz")])
                expected = Matrix.LocRotScale(place, turn, Vector([float(row["scale"])] * 3)) @ own
                nearest = abs(matrices[:, :3, 3] - place).sum(1).argmin()
                self.assertLess(abs(matrices[nearest] - np.array(expected)).max(), within)
                model = found[nearest][0]
                self.assertEqual(models.setdefault((name, row.get("model")), model), model)
            if has_ids:
                mesh = bpy.data.objects[name].data
                ids = {high.value << 32 | low.value & 0xFFFFFFFF: vertex.co for high, low, vertex
                       in zip(mesh.attributes["id_high"].data, mesh.attributes["id"].data,
                              mesh.vertices)}
                by_id = [ids[int(row["id"])] for row in members]
                np.testing.assert_allclose(by_id, places, 0, within)
        return models
