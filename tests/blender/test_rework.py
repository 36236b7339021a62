"""Dressing again, after the user has worked on the level."""

import bpy
import numpy as np

from studio import InStudio, add, instances, ops

SURVEY = "ncols 2\nnrows 2\nxllcenter 500000\nyllcenter 4100000\ncellsize 90\n1 2\n3 9\n"
RECIPE = """version = 2
[ground]
heightmap = "a.asc"
[[class]]
name = "oak"
per_hectare = 400
[[exclude]]
path = [[500000, 4100020], [500090, 4100020]]
width = 20
[[exclude]]
circle = [500045, 4100065]
radius = 15
"""


def places():
    return np.array([at[:3, 3] for _, at in instances()["oak"]])


class Rework(InStudio):
    def load(self):
        (self.folder / "a.asc").write_text(SURVEY)
        (self.folder / "r.toml").write_text(RECIPE)
        self.do(ops.load_recipe, filepath=str(self.folder / "r.toml"))

    def dress_the_survey(self):
        self.load()
        self.do(ops.dress)
        return bpy.data.objects["Ground"]

    def dress_a_field(self):
        self.dress.source = "OBJECT"
        self.dress.ground = add(bpy.ops.mesh.primitive_plane_add, "Field", size=100)
        if not self.dress.classes:
            self.dress.classes.add().name = "oak"
        self.do(ops.dress)
        return self.dress.ground

    def test_a_level_that_is_moved_whole_keeps_its_instances(self):
        self.dress_the_survey()
        self.dress.area = add(bpy.ops.mesh.primitive_plane_add, "Area", size=60,
                              location=(40, 30, 0))
        self.do(ops.dress)
        before = places()
        handle = add(bpy.ops.object.empty_add, "Handle")
        for each in [*bpy.data.collections["r"].objects, self.dress.area]:
            each.parent = handle
        handle.location = (-45, -45, 7)
        self.do(ops.dress)
        np.testing.assert_allclose(places(), before + (-45, -45, 7), 0, 1e-3)
        handle.rotation_euler.z = 1
        self.refused(ops.dress, "Ground has been turned or scaled")

    def test_instances_follow_a_ground_that_is_moved(self):
        self.dress_the_survey().location.z = -90
        before = places()
        self.do(ops.dress)
        np.testing.assert_allclose(places(), before - (0, 0, 90), 0, 1e-4)

        field = self.dress_a_field()
        bpy.data.objects["oak"].parent = field
        field.location, field.scale.x, field.rotation_euler.z = (300, 0, 10), 2, 0.5
        self.do(ops.dress)
        self.do(ops.save_recipe, filepath=str(self.folder / "w.toml"))
        self.check(self.rows_of("w.toml"))

    def test_a_disabled_ground_and_area_count_as_they_would_be_shown(self):
        field = self.dress_a_field()
        field.modifiers.new("Lift", "DISPLACE").strength = 40
        self.dress.area = add(bpy.ops.mesh.primitive_plane_add, "Area", size=40)
        self.dress.area.parent = field
        field.hide_viewport = self.dress.area.hide_viewport = True
        field.location.x = 300
        self.dress.classes[0].more = 'shape = "cube"'  # so that a model is imported meanwhile
        self.do(ops.dress)
        self.assertLess(abs(places()[:, :2] - (300, 0)).max(), 20)
        np.testing.assert_allclose(places()[:, 2], 20)

    def test_a_surveys_ground_may_be_sculpted_and_keeps_its_exclusions(self):
        ground = self.dress_the_survey()
        for vertex in ground.data.vertices:
            vertex.co.z = 50
        self.refused(ops.dress, "Ground has been edited")
        self.dress.source, self.dress.ground = "OBJECT", ground
        self.dress.roads[0].curve.parent = ground
        ground.location = (-45, -45, 0)
        self.do(ops.dress)
        x, y, z = (places() + (45, 45, 0)).T
        np.testing.assert_allclose(z, 50)
        self.assertAlmostEqual(abs(y - 20).min(), 11, delta=1)
        self.assertAlmostEqual(np.hypot(x - 45, y - 65).min(), 16, delta=1)

    def test_the_users_work_outlasts_another_ground_and_an_empty_class(self):
        ground = self.dress_the_survey()
        oak = bpy.data.objects["oak"]
        bpy.context.scene.bluebench.plant.steps = 1
        self.do(ops.grow_plant)
        bpy.data.collections["r"].objects.link(fern := bpy.data.objects["Fern"].copy())
        ground["mine"] = oak["mine"] = fern["mine"] = 1
        self.dress.classes[0].amount = 0
        self.dress_a_field()
        self.assertEqual(instances(), {})
        self.dress.source, self.dress.classes[0].amount = "FILE", 400
        self.do(ops.dress)
        self.check(self.rows_of("r.toml"), (500000, 4100000, 0))
        self.assertEqual([each.name for each in bpy.data.objects if "mine" in each],
                         ["Fern.001", "Ground", "oak"])

    def test_saving_spares_the_models_that_the_recipe_names(self):
        path = str(self.folder / "w.toml")
        self.dress_a_field()
        cone = add(bpy.ops.mesh.primitive_cone_add, "Tree")
        self.dress.classes[0].models.add().object = cone
        self.do(ops.save_recipe, filepath=path)
        first = (self.folder / "w_files/Tree-1.glb").read_bytes()
        self.do(ops.load_recipe, filepath=path)
        cone.scale.z = 3
        self.dress.classes[0].models.add().object = cone
        self.do(ops.save_recipe, filepath=path)
        self.assertEqual((self.folder / "w_files/Tree-1.glb").read_bytes(), first)
        self.assertEqual(len({row["model"] for row in self.rows_of("w.toml")}), 2)

    def test_what_would_come_out_wrong_is_refused(self):
        self.load()
        self.dress.roads.add().curve = add(bpy.ops.curve.primitive_bezier_circle_add, "Ring")
        self.refused(ops.save_recipe, "Press Dress first", filepath=str(self.folder / "w.toml"))
        self.do(ops.dress)
        self.do(ops.save_recipe, filepath=str(self.folder / "w.toml"))
        mirrored = add(bpy.ops.mesh.primitive_cone_add, "Cone")
        mirrored.scale.x = -1
        self.dress.classes[0].models.add().object = mirrored
        self.refused(ops.dress, "Cone is mirrored")
