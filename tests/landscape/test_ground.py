"""Heightmaps and meshes as ground, in the forms that people bring them."""

import numpy as np

from harness import Glb, InFolder, columns_of, png

RAMP = np.tile(np.linspace(0, 1, 65), (65, 1))
DEEP = np.rint(RAMP * 65535)


def recipe_on(ground, rules=""):
    return f'version = 1\ncount = 200\n[ground]\n{ground}\n[[class]]\nname = "a"\n{rules}\n'


def ramp_on(name, more=""):
    """On which z should equal x."""
    return recipe_on(f'heightmap = "{name}"\nsize = [100, 100]\nheight = [0, 100]\n{more}')


class Ground(InFolder):
    def test_each_format_gives_the_ramp(self):
        grey = np.rint(RAMP * 255).astype("u1")
        for name, data, more in [
            ("a.pgm", b"P5\n# by hand\n65 65\n64\n" + (RAMP * 64).astype("u1").tobytes(), ""),
            ("b.pgm", b"P5 65 65 1024\n" + (RAMP * 1024).astype(">u2").tobytes(), ""),
            ("a.ppm", b"P6 65 65 64\n" + (RAMP * 64).astype("u1").repeat(3).tobytes(), ""),
            ("a.png", png(np.dstack([grey] * 3)), ""),
            ("b.png", png(np.dstack([grey, np.full_like(grey, 128)])), ""),
            ("a.raw", DEEP.astype("<u2").tobytes(), ""),
            ("b.raw", (grey.astype("<u2") << 8).tobytes(), ""),
            ("c.raw", DEEP.astype(">u2").tobytes(), 'byte_order = "big"'),
        ]:
            with self.subTest(name):
                self.write(name, data)
                x, z = self.columns(ramp_on(name, more))("x z").T
                np.testing.assert_allclose(z, x, atol=0.6)

    def test_what_would_be_misread_is_refused_with_its_cause(self):
        radiance = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n"
        hills = 30000 + 9000 * np.sin(9 * RAMP) * np.cos(7 * RAMP.T)
        for name, data, cause in [
            ("a.hdr", radiance % (33, 33) + b"\x80" * 4356, "Radiance HDR .*oiiotool"),
            ("b.hdr", radiance % (2049, 2049), "Radiance HDR"),
            ("b.png", b"MM\0+" + bytes(99), "TIFF.*named .tif.*gdal_translate"),
            ("a.exr", b"v/1\1" + bytes(99), "OpenEXR .*oiiotool"),
            ("a.raw", DEEP.astype(">u2").tobytes(), "high byte first"),
            ("b.raw", hills.astype(">u2").tobytes(), "high byte first"),
            ("c.raw", (hills - 30000).astype("<i2").tobytes(), "negative levels"),
            ("a.png", png(np.dstack([RAMP * 0 + 1, DEEP // 256, DEEP % 256]).astype("u1")),
             "in colour"),
        ]:
            with self.subTest(name):
                self.write(name, data)
                self.assertRegex(self.run_recipe(ramp_on(name), status=2).stderr, cause)
        self.write("d.raw", (hills - 30000).astype(">i2").tobytes())
        told = ramp_on("d.raw").replace("heightmap", 'byte_order = "big"\nheightmap')
        self.assertIn("negative levels", self.run_recipe(told, status=2).stderr)
        refused = self.command("sample", "-n", "9", "--density", "b.hdr", status=2)
        self.assertIn("Radiance HDR", refused.stderr)

    def test_what_is_transparent_is_no_ground(self):
        self.write("a.png", png(np.dstack([DEEP, 65535 * (RAMP >= 0.5)]).astype(">u2")))
        x = self.columns(ramp_on("a.png"), "-o", "-", "-o", "a.glb")("x")
        self.assertTrue(len(x) == 200 and x.min() >= 50)
        glb = Glb(self.read("a.glb"))
        ground = glb.json["meshes"][0]["primitives"][0]
        self.assertEqual(len(glb.rows(ground["indices"])), 6 * 32 * 64)
        np.testing.assert_allclose(
            np.linalg.norm(glb.rows(ground["attributes"]["NORMAL"]), axis=1), 1, atol=1e-6)

    def test_an_even_slope_in_8_bits_has_no_flat_ground(self):
        row = np.rint(np.linspace(0, 255, 1025)).astype("u1")
        self.write("a.png", png(np.tile(row, (1025, 1))))
        ground = 'heightmap = "a.png"\nsize = 1000\nheight = [0, 267.95]'
        self.assertIn("placed 0 of 200",
                      self.run_recipe(recipe_on(ground, "slope = [0, 5]"), status=3).stderr)
        self.assertEqual(len(self.columns(recipe_on(ground, "slope = [14, 16]"))("x")), 200)

    def test_a_cell_is_split_from_its_top_left_to_its_bottom_right(self):
        self.write("a.png", png(np.array([[255, 0], [0, 255]], "u1")))
        x, y, z = self.columns(ramp_on("a.png"), "-o", "-", "-o", "a.glb")("x y z").T
        np.testing.assert_allclose(z, 100 - abs(x + y - 100), atol=1e-9)  # a ridge
        glb = Glb(self.read("a.glb"))
        ground = glb.json["meshes"][0]["primitives"][0]
        heights = glb.rows(ground["attributes"]["POSITION"])[glb.rows(ground["indices"]).ravel(), 1]
        self.assertEqual(list(heights.reshape(2, 3).sum(1)), [200, 200])

    def test_a_glb_keeps_the_whole_ground_unless_told_to_thin_it(self):
        def vertices(*flags):
            self.run_recipe(ramp_on("a.png"), "-o", "a.glb", *flags)
            return Glb(self.read("a.glb")).json["accessors"][0]["count"]
        self.write("a.png", png(np.zeros((2, 4033), "u1")))
        self.assertEqual([vertices(), vertices("--ground-detail", "9")], [2 * 4033, 2 * 9])
        self.write("a.png", png(np.zeros((2, 4098), "u1")))
        self.assertIn("--ground-detail",
                      self.run_recipe(ramp_on("a.png"), "-o", "b.glb", status=2).stderr)

    def test_instances_stand_on_thinned_ground_which_has_holes(self):
        alpha = 255 * (np.random.default_rng(1).random((65, 65)) > 0.2) * (RAMP > 0.3)
        self.write("a.png", png(np.dstack([128 + 99 * np.sin(40 * RAMP * RAMP.T), alpha])
                                .astype("u1")))
        self.run_recipe(ramp_on("a.png"), "-o", "a.glb", "--ground-detail", "7")
        glb = Glb(self.read("a.glb"))
        ground = glb.json["meshes"][0]["primitives"][0]
        faces = glb.rows(ground["attributes"]["POSITION"])[glb.rows(ground["indices"]).ravel()]
        faces = faces.reshape(-1, 3, 3).astype(float)
        self.assertEqual(len(faces), 2 * 5 * 6)
        from_above = np.dstack([faces[..., 0], faces[..., 2], np.ones(faces.shape[:2])])
        for x, y, z in glb.rows(glb.instances(1)["TRANSLATION"]):
            weights = np.array([x, z, 1]) @ np.linalg.inv(from_above)
            under = weights.min(1).argmax()
            self.assertGreater(weights[under].min(), -1e-6)
            self.assertAlmostEqual(weights[under] @ faces[under, :, 1], y, delta=1e-3)

    def test_the_ground_has_its_own_texture_coordinates_or_those_of_a_density(self):
        def mapping(recipe):
            self.run_recipe(recipe, "-o", "a.glb")
            glb = Glb(self.read("a.glb"))
            ground = glb.json["meshes"][0]["primitives"][0]
            return [glb.rows(ground["attributes"][name])[glb.rows(ground["indices"]).ravel()]
                    for name in ("POSITION", "TEXCOORD_0")]
        self.write("a.png", png(DEEP.astype(">u2")))
        places, uvs = mapping(ramp_on("a.png"))
        np.testing.assert_allclose(uvs, places[:, [0, 2]] / 100 + [0, 1], atol=1e-6)
        self.write("a.obj", b"v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 2 0\nvt 2 3\n"
                            b"f 1/1 2/2 3/3\nf 1/3 3/2 4/1\n")
        places, uvs = mapping(recipe_on('mesh = "a.obj"'))
        self.assertEqual(uvs.tolist(), [[0, 1], [2, 1], [2, -2], [2, -2], [2, 1], [0, 1]])
        self.assertEqual(places[:, 0].tolist(), [0, 1, 1, 0, 1, 0])

    def test_a_glb_far_from_the_origin_keeps_its_millimetres(self):
        self.write("a.obj",
                   b"v 500000 4100000 90\nv 500040 4100000 91\nv 500000 4100030 92\nf 1 2 3")
        recipe = recipe_on('mesh = "a.obj"')
        expected = self.columns(recipe, "-o", "-", "-o", "a.glb")("x z y") * [1, 1, -1]
        self.run_recipe(recipe, "-o", "b.glb", "--plain-nodes")
        packed, plain = Glb(self.read("a.glb")), Glb(self.read("b.glb"))
        ground, group = packed.json["nodes"]
        attributes = group["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]
        rows = packed.rows(attributes["TRANSLATION"])
        np.testing.assert_allclose(rows + np.array(group["translation"]), expected, 0, 1e-4)
        corners = packed.rows(packed.json["meshes"][0]["primitives"][0]["attributes"]["POSITION"])
        self.assertEqual(list(corners[2] + np.array(ground["translation"])), [500000, 92, -4100030])
        parent = plain.json["nodes"][1]
        rows = np.float32([plain.json["nodes"][at]["translation"] for at in parent["children"]])
        np.testing.assert_allclose(rows + np.array(parent["translation"]), expected, 0, 1e-4)

        words = ("sample", "--mesh", "a.obj", "-n", "50")
        self.command(*words, "-o", "c.glb")
        dots = Glb(self.read("c.glb"))
        attributes = dots.json["meshes"][0]["primitives"][0]["attributes"]
        offset = np.array(dots.json["nodes"][0]["translation"])
        found = np.c_[dots.rows(attributes["POSITION"]) + offset, dots.rows(attributes["NORMAL"])]
        expected = columns_of(self.command(*words))("x y z nx ny nz")
        np.testing.assert_allclose(found, expected, 0, 1e-4)

    def test_a_class_with_no_slope_takes_both_sides_of_a_leaning_wall(self):
        lean = 3 * np.tan(np.radians(0.01))
        corners = [(x, y + lean * z / 3, z) for y in (0, 0.02)
                   for x, z in ((0, 0), (9, 0), (9, 3), (0, 3))]
        self.write("wall.obj", ("".join("v %r %r %r\n" % tuple(map(float, at)) for at in corners)
                                + "f 1 2 3 4\nf 8 7 6 5\n").encode())
        y = self.columns(recipe_on('mesh = "wall.obj"'))("y")
        self.assertAlmostEqual((y > 0.01).mean(), 0.5, delta=0.2)
