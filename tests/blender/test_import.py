"""Importing, which needs no command."""

import csv

import bpy
import numpy as np

from studio import RECIPES, InStudio, instances, ops, state, use_command

VALLEY = (RECIPES / "valley.toml", "--window", "300,250,520,600")


class Import(InStudio):
    def setUp(self):
        super().setUp()
        use_command("/nowhere")

    def bring(self, name):
        self.do(ops.import_scatter, filepath=str(self.folder / name))

    def test_a_glb_gives_the_instances_the_models_and_the_ground(self):
        rows = self.rows_of(*VALLEY, "-o", "-", "-o", "valley.glb")
        self.bring("valley.glb")
        self.assertEqual(sorted(bpy.data.collections["valley"].objects.keys()),
                         ["Ground", "pine", "rock", "shrub"])
        models = self.check(rows)
        pine, spire = (bpy.data.objects[models["pine", name]]
                       for name in ("pine.gltf", "spire.gltf"))
        self.assertNotEqual(pine, spire)
        self.assertTrue(pine.dimensions.z > 2 * pine.dimensions.y and pine.data.materials)
        ground = bpy.data.objects["Ground"]
        for row in rows[::40]:
            x, y, z, scale = (float(row[key]) for key in ("x", "y", "z", "scale"))
            _, place, normal, _ = ground.ray_cast((x, y, 999), (0, 0, -1))
            sink = {"pine": 0.3, "rock": 0.8, "shrub": 0.4}[row["name"]] * scale
            self.assertAlmostEqual(place.z - sink, z, delta=2e-3)
            self.assertGreater(normal.z, 0)
        x, y, _ = ground.data.vertices[ground.data.loops[999].vertex_index].co
        uv = ground.data.uv_layers[0].data[999].uv
        np.testing.assert_allclose(uv, [x / 1000, y / 800], 0, 1e-6)
        before = state()
        self.bring("valley.glb")
        self.assertEqual(instances().keys(), before[1].keys())
        self.assertEqual(len(bpy.data.meshes), len(before[0]["meshes"]))

    def test_a_table_of_either_version_gives_the_instances(self):
        rows = self.rows_of(*VALLEY)
        self.command("scatter", *VALLEY, "-o", "a.csv")
        self.bring("a.csv")
        self.check(rows)
        with open(self.folder / "a.csv", "w", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0])[:12], extrasaction="ignore")
            writer.writeheader()
            writer.writerows(row | {"version": 1} for row in rows)
        self.bring("a.csv")
        self.check(rows, has_ids=False)

    def test_a_survey_far_from_the_origin_keeps_its_millimetres(self):
        (self.folder / "r.toml").write_text(
            'version = 2\n[ground]\nsize = 90\norigin = [500000.5, 4100000]\n'
            '[[class]]\nname = "oak"\ncount = 40\n')
        for flags in [(), ("--plain-nodes",)]:
            rows = self.rows_of("r.toml", "-o", "-", "-o", "a.glb", *flags)
            self.bring("a.glb")
            self.assertEqual(bpy.data.collections["a"]["bluebench_origin"][:], (500000, 4100000, 0))
            self.check(rows, (500000, 4100000, 0), has_ids=not flags)

    def test_a_bad_file_leaves_the_scene_as_it_was(self):
        self.command("scatter", *VALLEY, "-o", "a.csv", "-o", "a.glb", "--ground-detail", "9")
        self.bring("a.glb")
        glb, table = ((self.folder / name).read_bytes() for name in ("a.glb", "a.csv"))
        for name, data, cause in [
                ("a.glb", glb[:-9], "cut short"), ("a.glb", b"", "no glb"),
                ("a.glb", glb.replace(b"BlueBench", b"Somebody!"), "did not write"),
                ("a.glb", glb.replace(b'"bluebench":2', b'"bluebench":3'), "newer add-on"),
                ("a.glb", glb.replace(b"ROTATION", b"ROTATING"), "damaged"),
                ("a.csv", table[:-60], "cut short"), ("a.csv", b"x,y\n1,2\n", "not the CSV")]:
            (self.folder / name).write_bytes(data)
            self.refused(ops.import_scatter, cause, filepath=str(self.folder / name))
        self.refused(ops.import_scatter, "No such file", filepath=str(self.folder / "none.glb"))
