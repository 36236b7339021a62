"""Plants and the other scenes."""

import csv
import re

import bpy
import numpy as np

from bluebench_blender.settings import PRESETS
from studio import InStudio, add, instances, message, ops


class Growing(InStudio):
    def setUp(self):
        super().setUp()
        self.plant = bpy.context.scene.bluebench.plant

    def test_each_preset_grows_to_its_height_and_again_in_place(self):
        for name in PRESETS:
            self.plant.preset = name
            for self.plant.steps, self.plant.height in [(self.plant.steps - 1, 7), (2, 0.5)]:
                self.do(ops.grow_plant)
                bpy.context.view_layer.update()
                self.assertAlmostEqual(bpy.data.objects[name].dimensions.z, self.plant.height, 4)
        self.assertEqual(sorted(bpy.data.objects.keys()), sorted(PRESETS))
        self.assertEqual(len(bpy.data.materials), 2 * len(PRESETS))

    def test_f_draws_the_users_object_from_end_to_end_of_each_segment(self):
        plant = self.plant
        plant.segment = add(bpy.ops.mesh.primitive_cube_add, "Block", location=(7, 7, 7))
        plant.segment.scale = (0.1, 0.1, 3)
        plant.axiom, plant.rules, plant.angle, plant.height = "-+A", "A=F[+F]F", 90, 4
        self.do(ops.grow_plant)
        ends = sorted(np.round([(at @ (0, 0, z, 1))[:3] for z in (-1, 1)], 4).tolist()
                      for _, at in instances()["Fern"])
        self.assertEqual(ends, [[[0, 0, 0], [0, 0, 2]], [[0, 0, 2], [-2, 0, 2]],
                                [[0, 0, 2], [0, 0, 4]]])

        self.do(ops.add_item, to="classes")
        self.dress.classes[0].models[0].object = bpy.data.objects["Fern"]
        self.dress.source, self.dress.size = "FILE", (20, 20)
        self.do(ops.save_recipe, filepath=str(self.folder / "r.toml"))
        self.command("scatter", "r.toml", "-o", "a.glb")
        self.do(ops.import_scatter, filepath=str(self.folder / "a.glb"))
        model = bpy.data.objects[instances()["Class 1"][0][0]]
        self.assertEqual(len(model.data.polygons), 3 * 12)
        self.assertAlmostEqual(model.dimensions.z, 4, 4)

        plant.segment = None
        self.do(ops.grow_plant)
        self.assertNotIn("Fern", instances())

    def test_the_twist_the_force_and_the_light_reach_the_command(self):
        self.plant.steps = 3
        for name, value in [("twist", 30), ("force", (0, -0.1, 0))]:
            self.plant.twist = 0
            setattr(self.plant, name, value)
            self.do(ops.grow_plant)
            bpy.context.view_layer.update()
            self.assertGreater(bpy.data.objects["Fern"].dimensions.y, 0.2)
        self.plant.light = True
        self.do(ops.grow_plant)
        self.assertRegex(message(), r"most light at \d+ degrees")

    def test_a_bad_grammar_is_told_and_never_meets_a_shell(self):
        self.plant.steps = 2
        self.do(ops.grow_plant)
        trap = self.folder / "trap"
        for self.plant.rules, cause in [("X=F[+X", "unbalanced"), (f"$(touch {trap})", "--rule")]:
            self.refused(ops.grow_plant, cause)
        bpy.context.scene.bluebench.other.flags = f"; touch {trap}"
        self.refused(ops.add_scene, "touch")
        self.assertFalse(trap.exists())

    def test_each_scene_has_named_parts_where_the_commands_table_has_its_shapes(self):
        other = bpy.context.scene.bluebench.other
        for other.kind, other.flags, parts in [
                ("maze", "--size 4,3 --destructible 0.5",
                 "Ends,Floors,Poles,Portals,Stone walls,Wooden walls"),
                ("dungeon", "--rooms 30", "Hallways,Main rooms,Side rooms,Walls"),
                ("terrain", "--size 12", "Bricks,Flowers,Keel,Studs,Trees"),
                ("forest", "--counts 9", "Autumn trees,Green trees,Plots"),
                ("boids", "-n 30", "Boids,Ground")]:
            bpy.data.batch_remove(bpy.data.objects)
            self.do(ops.add_scene)
            shown = instances()
            self.assertEqual(",".join(sorted(shown)), parts)
            self.command("scene", other.kind, *other.flags.split(), "-o", "a.csv")
            rows = csv.DictReader((self.folder / "a.csv").read_text().splitlines())
            expected = np.array([re.findall(r"=([-.\d]+)", row["Location"] + row["Scale"])
                                 for row in rows], float) / [100, -100, 100, 1, 1, 1]
            found = np.array([[*at[:3, 3], *np.linalg.norm(at[:3, :3], axis=0)]
                              for each in shown.values() for _, at in each])
            self.assertEqual(len(found), len(expected))
            self.assertLess(max(abs(found - row).max(1).min() for row in expected), 1e-3)
