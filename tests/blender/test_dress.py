"""Dressing, and recipes in and out."""

import os
from types import SimpleNamespace
from unittest.mock import MagicMock

import bpy
import numpy as np

from bluebench_blender.dress import Dress
from bluebench_blender.running import Action, CommandAction, Run
from studio import RECIPES, InStudio, add, instances, message, ops, state, use_command

ODD_NAME = 'oak; $(touch x) "é" \\'


def dress_button():
    """Blender sends no events without a window, so they are sent to this plain object."""
    methods = {**vars(Action), **vars(CommandAction), **vars(Dress)}
    button = type("Button", (), {name: method for name, method in methods.items()
                                 if not name.startswith(("_", "bl_", "poll"))})()
    return button, MagicMock(mode="OBJECT", scene=bpy.context.scene)


class Dressing(InStudio):
    def press_dress(self):
        button, context = dress_button()
        outcome = button.invoke(context, None)
        while outcome in ({"RUNNING_MODAL"}, {"PASS_THROUGH"}):
            button.run.process.wait()
            outcome = button.modal(context, SimpleNamespace(type="TIMER"))
        context.window_manager.event_timer_remove.assert_called_once()
        return outcome

    def plant_a_wood(self):
        """On a mirrored and raised plane, which is left selected."""
        cone = add(bpy.ops.mesh.primitive_cone_add, "Cone", location=(9, 9, 9))
        cube = add(bpy.ops.mesh.primitive_cube_add, "Cube")
        self.do(ops.add_item, to="classes")
        self.do(ops.add_item, to="models")
        kind = self.dress.classes[0]
        kind.models[0].object = cone
        kind.name, kind.amount_key, kind.amount, kind.slope = ODD_NAME, "count", 300, (0, 30)
        kind.scale, kind.lean = (0.7, 1.3), 1
        field = add(bpy.ops.mesh.primitive_plane_add, "Field", size=100, location=(0, 0, 5),
                    rotation=(0.2, 0, 0))
        field.scale.x = -1
        return cone, cube

    def saved_rows(self, *flags):
        before = state()
        self.do(ops.save_recipe, filepath=str(self.folder / "mine"))
        self.assertTrue(state() == before)
        return self.rows_of("mine.toml", *flags)

    def test_the_selected_mesh_takes_the_users_objects_and_a_road_updates_it_in_place(self):
        models = self.plant_a_wood()
        for model in models:
            model.rotation_euler, model.scale = (1, 0, 0), (2, 2, 3)
        self.do(ops.dress)
        own = models[1].matrix_world
        shown = self.check(self.saved_rows(), own=own)
        self.assertEqual(sorted(shown.values()), ["Cone", "Cube"])
        self.assertEqual(bpy.context.selected_objects, [bpy.data.objects["Field"]])
        instancer = bpy.data.objects[ODD_NAME]
        instancer["mine"] = 1

        road = add(bpy.ops.curve.primitive_bezier_circle_add, "Ring", radius=25, location=(5, 0, 0))
        road.data.bevel_depth = 9
        self.do(ops.add_item, to="roads")
        for width, is_clear in [(10, lambda gap: abs(gap) > 4.9), (0, lambda gap: gap > -0.1)]:
            self.dress.roads[0].width = width
            self.do(ops.dress)
            self.check(self.saved_rows(), own=own)
            x, y = np.array([at[:2, 3] for _, at in instances()[ODD_NAME]]).T
            gaps = np.hypot(x - 5, y) - 25
            self.assertTrue(is_clear(gaps).all() and abs(gaps).min() < width / 2 + 1)
        self.assertEqual(bpy.data.collections["Level"].objects[:], [instancer])
        self.assertEqual(instancer["mine"], 1)

        self.do(ops.remove_item, of="classes", index=0)
        self.do(ops.dress)
        self.assertEqual(instances(), {})

    def test_a_loaded_recipe_gives_the_commands_instances_and_is_saved_whole(self):
        self.dress.area = add(bpy.ops.mesh.primitive_plane_add, "Area", size=256,
                              location=(600, 300, 0))
        window = ("--window", "472,172,728,428")
        for name, flags in [("valley.toml", window), ("stack.toml", ())]:
            bpy.data.batch_remove([each for each in bpy.data.objects if each != self.dress.area])
            self.do(ops.load_recipe, filepath=str(RECIPES / name))
            self.do(ops.dress)
            rows = self.rows_of(RECIPES / name, *flags)
            self.check(rows)
            self.assertEqual([row | {"model": ""} for row in self.saved_rows(*flags)],
                             [row | {"model": ""} for row in rows])
            self.dress.area = None

    def write_survey(self, west, south, side, exclusions=""):
        (self.folder / "a.asc").write_text(f"ncols 2\nnrows 2\nxllcenter {west}\n"
                                           f"yllcenter {south}\ncellsize {side}\n1 2\n3 9\n")
        (self.folder / "r.toml").write_text('version = 1\ncount = 300\n[ground]\n'
                                            'heightmap = "a.asc"\n[[class]]\nname = "oak"\n'
                                            + exclusions)

    def test_loading_a_recipe_moves_neither_the_ground_nor_what_the_area_covers(self):
        self.dress.area = add(bpy.ops.mesh.primitive_plane_add, "Area", size=4000,
                              location=(11000, 11000, 0))
        far_road = "[[exclude]]\npath = [[{}, 10500], [{}, 12000]]\nwidth = 900\n"
        for west, has_road in [(0, True), (0, True), (500000, True), (500000, False)]:
            self.write_survey(west, 0, 14000,
                              far_road.format(west + 10500, west + 12000) if has_road else "")
            self.do(ops.load_recipe, filepath=str(self.folder / "r.toml"))
            self.do(ops.dress)
            rows = self.rows_of("r.toml", "--window", f"{west + 9000},9000,{west + 13000},13000")
            self.check(rows, (west, 0, 0), within=2e-3)

    def test_a_drawn_road_stays_clear_when_the_ground_is_swapped_for_a_far_one(self):
        self.write_survey(0, 0, 90)
        self.do(ops.load_recipe, filepath=str(self.folder / "r.toml"))
        add(bpy.ops.curve.primitive_bezier_circle_add, "Ring", radius=30, location=(45, 45, 0))
        self.do(ops.add_item, to="roads")
        self.dress.roads[0].width = 0
        for west, dress in [(500000, self.press_dress), (900000, ops.dress)]:
            self.write_survey(west, 4100000, 90)
            self.assertEqual(dress(), {"FINISHED"})
            x, y = np.array([at[:2, 3] for _, at in instances()["oak"]]).T
            self.assertAlmostEqual(np.hypot(x - 45, y - 45).min(), 31, delta=1.1)

    def test_roads_keep_their_place_on_a_survey_and_its_ground_keeps_its_material(self):
        path = [[500010, 4100020.1], [500080.25, 4100070]]
        self.write_survey(500000, 4100000, 90, f"[[exclude]]\npath = {path}\nwidth = 20\n")
        self.do(ops.load_recipe, filepath=str(self.folder / "r.toml"))
        for _ in range(2):
            self.do(ops.dress)
            self.check(self.rows_of("r.toml"), (500000, 4100000, 0))
        road = self.dress.roads[0].curve
        np.testing.assert_allclose(road.matrix_world @ road.data.splines[0].points[0].co,
                                   (10, 20.1, 0, 1), atol=1e-5)
        ground = bpy.data.objects["Ground"]
        ground.data.materials[0] = mine = bpy.data.materials.new("Mine")
        self.dress.size = (180, 180)
        self.do(ops.dress)
        bpy.context.view_layer.update()
        self.assertEqual((ground.dimensions.x, ground.data.materials[:]), (180, [mine]))

    def test_a_failure_is_told_and_leaves_the_scene_as_it_was(self):
        self.refused(ops.dress, "Select a mesh")
        self.plant_a_wood()
        self.do(ops.dress)
        kind = self.dress.classes[0]
        kind.footprint = 9
        self.refused(ops.dress, "no room is left by the rule 'footprint'")
        kind.footprint, kind.slope = 0, (30, 0)
        self.refused(ops.dress, "slope")
        self.assertNotIn("recipe.toml", message())
        kind.slope = (0, 30)
        kind.models[0].object = bpy.data.objects[ODD_NAME]
        self.refused(ops.dress, "cannot be a model")
        use_command(self.folder / "none")
        self.refused(ops.dress, "command is not at")
        good = (RECIPES / "valley.toml").read_text()
        for text, cause in [(good + "[", "r.toml"), (good.replace("n = 2", "n = 3"), "version"),
                            (good.replace("width = 18", 'width = "wide"'), "r.toml"),
                            (good.replace('name = "shrub"', ""), "lacks the key 'name'")]:
            (self.folder / "r.toml").write_text(text)
            self.refused(ops.load_recipe, cause, filepath=str(self.folder / "r.toml"))

    def test_one_undo_reverts_each_operator(self):
        self.plant_a_wood()
        self.command("scatter", RECIPES / "stack.toml", "-n", "50", "-o", "a.glb")
        bpy.context.scene.bluebench.plant.steps = 2
        for operator, options in [
                (ops.dress, {}), (ops.grow_plant, {}), (ops.add_scene, {}),
                (ops.import_scatter, {"filepath": str(self.folder / "a.glb")}),
                (ops.load_recipe, {"filepath": str(RECIPES / "valley.toml")})]:
            bpy.ops.ed.undo_push()
            before = state()
            self.assertEqual(operator("EXEC_DEFAULT", True, **options), {"FINISHED"})
            self.assertFalse(state() == before)
            bpy.ops.ed.undo()
            self.assertTrue(state() == before, operator)

    def test_a_button_does_not_wait_and_its_run_can_be_cancelled(self):
        button, context = dress_button()
        timer, escape = SimpleNamespace(type="TIMER"), SimpleNamespace(type="ESC")
        self.plant_a_wood()
        self.dress.ground = bpy.data.objects["Field"]
        (self.folder / "slow").write_text("#!/bin/sh\nexec sleep 60\n")
        (self.folder / "slow").chmod(0o755)
        use_command(self.folder / "slow")
        before = state()
        for last_event in (escape, timer):
            self.assertEqual(button.invoke(context, None), {"RUNNING_MODAL"})
            self.assertEqual(button.modal(context, timer), {"PASS_THROUGH"})
            self.assertEqual(ops.dress(), {"CANCELLED"})
            if last_event is timer:
                self.do(ops.cancel)
            self.assertEqual(button.modal(context, last_event), {"CANCELLED"})
            self.assertIsNotNone(button.run.process.poll())
            self.assertTrue(state() == before)
            self.assertFalse(button.run.folder.exists() or Run.current)
        use_command(os.environ["BLUEBENCH_PROGRAM"])
        button.invoke(context, None)
        button.run.process.wait()
        self.assertEqual(button.modal(context, timer), {"FINISHED"})
        self.assertEqual(len(instances()[ODD_NAME]), 300)
