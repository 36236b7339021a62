"""glTF files as meshes to sample, as ground and as models."""

import base64
import json
import resource

import numpy as np

from harness import FLAT, Glb, InFolder, columns_of, png

SQUARE = [[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 0, 0], [1, 1, 0], [0, 1, 0]]
BARK = png(np.full((2, 2), 99, "u1"))
TEXTURED = {"materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
            "textures": [{"source": 0}]}
INSTANCING = "EXT_mesh_gpu_instancing"


def floats(*arrays):
    return b"".join(np.array(array, "<f4").tobytes() for array in arrays)


def gltf(arrays=(SQUARE,), attributes=None, uri=None, **members):
    """One mesh on one node, with an accessor for each array."""
    sizes = [len(floats(array)) for array in arrays]
    primitive = {"attributes": {"POSITION": 0, **(attributes or {})}}
    primitive |= {"material": 0} if "materials" in members else {}
    return json.dumps({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [primitive]}],
        "accessors": [{"bufferView": 0, "byteOffset": sum(sizes[:number]), "componentType": 5126,
                       "count": len(array), "type": f"VEC{len(array[0])}".replace("VEC16", "MAT4")}
                      for number, array in enumerate(arrays)],
        "bufferViews": [{"buffer": 0, "byteLength": sum(sizes)}],
        "buffers": [{"byteLength": sum(sizes), "uri": uri or "data:application/octet-stream;base64,"
                     + base64.b64encode(floats(*arrays)).decode()}],
        **members}).encode()


def model_in(glb):
    primitives = glb.json["meshes"][1]["primitives"]
    return np.vstack([glb.rows(each["attributes"]["POSITION"]) for each in primitives])


class Gltf(InFolder):
    def sample(self, data, *flags):
        self.write("a.gltf", data)
        return columns_of(self.command("sample", "--mesh", "a.gltf", "-n", "600", *flags))("x y z")

    def refusal(self, data):
        self.write("a.gltf", data)
        return self.command("sample", "--mesh", "a.gltf", "-n", "1", status=2).stderr

    def place(self, data, *flags, status=0):
        """As the model of a recipe in a folder of its own."""
        self.write("own/models/a.gltf", data)
        return self.run_recipe(FLAT + 'model = "models/a.gltf"', "-o", "out.glb", *flags,
                               status=status, name="own/r.toml")

    def test_nothing_is_read_from_outside_the_folder_unless_a_flag_allows_it(self):
        self.write("private", BARK + floats(SQUARE))
        self.write("own-too/private", BARK)
        self.write("own/models/x", b"")
        (self.folder / "own/link").symlink_to("../private")
        (self.folder / "own/up").symlink_to(self.folder)
        for uri in ["../../private", str(self.folder / "private"), "%2e%2E%2f..%2Fprivate",
                    "..\\..\\private", "../link", "../up/private", "../../own-too/private"]:
            for data in (gltf(uri=uri), gltf(**TEXTURED, images=[{"uri": uri}])):
                with self.subTest(uri):
                    self.assertIn("outside its folder", self.place(data, status=2).stderr)
                    self.assertFalse((self.folder / "out.glb").exists())
        for uri in ["private", "none/../../link", f"file://{self.folder}/private"]:
            self.assertIn("is missing", self.place(gltf(uri=uri), status=2).stderr)
        self.place(gltf(**TEXTURED, images=[{"uri": "../link"}]), "--allow-folder", ".")
        self.assertIn(BARK, self.read("out.glb"))

    def test_a_mesh_and_a_ground_keep_to_their_folder_too(self):
        self.write("a+b.bin", floats(SQUARE))
        self.write("own/a.gltf", gltf(uri="../a+b.bin"))
        ground = FLAT.replace("size = [100, 80]", 'mesh = "a.gltf"')
        self.write("own/r.toml", ground.encode())
        for words in [("sample", "-n", "9", "--mesh", "own/a.gltf"), ("scatter", "own/r.toml")]:
            self.assertIn("outside its folder", self.command(*words, status=2).stderr)
            self.command(*words, "--allow-folder", ".")
        self.run_recipe(ground.replace("a.gltf", "own/a.gltf"))  # the recipe's folder holds both

    def test_only_images_that_are_used_are_embedded_and_each_once(self):
        self.write("own/bark.png", BARK)
        self.write("own/spare.png", png(np.zeros((3, 3), "u1")))
        self.write("own/notes.txt", b"private")
        slots = {"normalTexture": {"index": 1}, "emissiveTexture": {"index": 2}, "extensions": {
            "KHR_materials_sheen": {"sheenColorTexture": {"index": 3}}}}
        names = ["spare.png", "bark.png", "./bark.png", "models/../bark.png", "notes.txt", "none"]
        self.place(gltf(materials=[slots, {"normalTexture": {"index": 0}}],
                        textures=[{"source": number} for number in range(6)],
                        images=[{"uri": "../" + name} for name in names]))
        glb = Glb(self.read("out.glb"))
        self.assertEqual([glb.view(each["bufferView"]) for each in glb.json["images"]], [BARK])
        self.assertEqual(glb.json["textures"], [{"source": 0}] * 3)
        sheen = glb.json["materials"][-1]["extensions"]["KHR_materials_sheen"]
        self.assertEqual(sheen["sheenColorTexture"]["index"], 2)
        self.assertIn("not a PNG", self.place(gltf(**TEXTURED, images=[{"uri": "../notes.txt"}]),
                                              status=2).stderr)

    def test_a_file_that_a_mesh_names_is_never_overwritten(self):
        self.write("tex.png", BARK)
        self.write("data.csv", floats(SQUARE))
        self.write("a.gltf", gltf(uri="data.csv", images=[{"uri": "tex.png"}]))
        for name in ("tex.png", "data.csv"):
            before = self.read(name)
            done = self.command("sample", "--mesh", "a.gltf", "-n", "9", "-o", name, status=2)
            self.assertIn("is an input", done.stderr)
            self.assertEqual(self.read(name), before)

    def test_a_texture_of_an_obj_or_a_ply_is_never_overwritten(self):
        self.write("a.obj", b"mtllib looks/my a.mtl\r\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        self.write("looks/my a.mtl",
                   b"newmtl a\nmap_Kd -s 1 1 1 old bark.png\nbump ..\\b.png -bm 2")
        self.write("a.ply", b"ply\nformat ascii 1.0\ncomment TextureFile b.png\nelement vertex 3\n"
                            b"property float x\nproperty float y\nproperty float z\n"
                            b"element face 1\nproperty list uchar int vertex_index\n"
                            b"end_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n")
        for mesh, name in [("a.obj", "looks/old bark.png"), ("a.obj", "b.png"), ("a.ply", "b.png")]:
            self.write(name, BARK)
            done = self.run_recipe(FLAT.replace("size = [100, 80]", f'mesh = "{mesh}"'), "-o", name,
                                   status=2)
            self.assertIn("is an input", done.stderr)
            self.assertEqual(self.read(name), BARK)

    def test_a_plant_is_one_mesh_of_the_chosen_height(self):
        def parts(*flags):
            self.command("scene", "plant", "-o", "a.glb", *flags)
            glb = Glb(self.read("a.glb"))
            (mesh,) = glb.json["meshes"]
            return {glb.json["materials"][each["material"]]["name"]:
                    glb.rows(each["attributes"]["POSITION"])[glb.rows(each["indices"]).ravel()]
                    for each in mesh["primitives"]}
        fern = parts("--height", "0.8")
        corners = np.vstack(list(fern.values()))
        self.assertEqual(list(fern), ["Branches", "Leaves"])
        np.testing.assert_allclose([corners[:, 1].min(), corners[:, 1].max()], [0, 0.8], atol=1e-6)
        self.assertLess(abs(corners[corners[:, 1] < 0.01]).max(), 0.02)  # a stem, and no plinth
        self.assertLess(len(corners) / 3, 25000)
        self.assertGreater(len(parts("--detail", "8")["Leaves"]), 2 * len(fern["Leaves"]))
        stalk = parts("--axiom", "FFFF+F", "--steps", "0", "--angle", "90")["Branches"]
        self.assertEqual(len(stalk), 2 * 8 * 3)  # two straight runs
        self.assertAlmostEqual(stalk[:, 1].max(), 4 * 0.02, delta=0.002)
        self.assertIn("only with a .glb", self.command("scene", "plant", "--height", "1", "-o",
                                                       "a.png", status=2).stderr)

    def test_instances_are_where_the_extension_puts_them(self):
        half = 0.5 ** 0.5
        data = gltf(
            [SQUARE, [[10, 0, 0], [30, 0, 0]], [[0, 0, 0, 1], [0, 0, half, half]],
             [[1, 1, 1], [1, 2, 1]]],
            nodes=[{"mesh": 0, "translation": [0, 5, 0], "extensions": {INSTANCING: {
                "attributes": {"TRANSLATION": 1, "ROTATION": 2, "SCALE": 3}}}}])
        self.place(data)
        for points in (self.sample(data), model_in(Glb(self.read("out.glb")))):
            first = points[:, 0] < 20
            for part, box in ((first, [10, 5, 11, 6]), (~first, [28, 5, 30, 6])):
                np.testing.assert_allclose(
                    np.r_[points[part, :2].min(0), points[part, :2].max(0)], box, atol=0.1)

    def test_a_density_follows_the_textures_transform_and_coordinates(self):
        self.write("left.png", png(np.array([[255, 0]], "u1")))
        uvs = np.array(SQUARE)[:, :2]
        for transform, axis, low in [({"scale": [16.000012, 16]}, 0, 0),
                                     ({"scale": [16, 16], "offset": [0.5, 0]}, 0, 0.5),
                                     ({"scale": [16, 16], "rotation": np.pi / 2}, 1, 0),
                                     ({"texCoord": 1}, 0, 0.5)]:
            texture = {"index": 0, "extensions": {"KHR_texture_transform": transform}}
            data = gltf([SQUARE, uvs / 16, 1 - uvs], {"TEXCOORD_0": 1, "TEXCOORD_1": 2},
                        materials=[{"pbrMetallicRoughness": {"baseColorTexture": texture}}])
            at = self.sample(data, "--density", "left.png")[:, axis]
            np.testing.assert_allclose([at.min(), at.max()], [low, low + 0.5], atol=0.02)

    def test_a_dark_texture_keeps_its_16_bits(self):
        data = gltf([SQUARE, np.array(SQUARE)[:, :2]], {"TEXCOORD_0": 1})
        self.write("a.png", png(np.array([[765, 255]], ">u2")))
        self.assertAlmostEqual((self.sample(data, "--density", "a.png")[:, 0] < 0.5).mean(), 0.75,
                               delta=0.05)

    def test_vertex_colours_are_linear(self):
        data = gltf([SQUARE + (np.array(SQUARE) + [2, 0, 0]).tolist(),
                     [[0.214] * 3] * 6 + [[1] * 3] * 6], {"COLOR_0": 1})  # half as bright in sRGB
        self.assertAlmostEqual((self.sample(data, "--vertex-colours")[:, 0] < 1.5).mean(), 1 / 3,
                               delta=0.04)

    def test_a_skinned_mesh_has_its_bind_pose(self):
        nodes = [{"children": [1, 2]}, {"mesh": 0, "skin": 0, "scale": [0.01] * 3}]
        plain = gltf(nodes=nodes + [{}], skins=[{"joints": [2]}])
        scaled = gltf([SQUARE, [np.diag([8, 8, 8, 1]).ravel()]],
                      nodes=nodes + [{"scale": [0.5] * 3}],
                      skins=[{"joints": [2], "inverseBindMatrices": 1}])
        for data, side in ((plain, 1), (scaled, 4)):
            self.assertAlmostEqual(self.sample(data).max(), side, delta=0.03 * side)
        self.assertIn("morph targets", self.refusal(gltf(nodes=[{"mesh": 0, "weights": [0.5]}])))

    def test_a_required_extension_that_may_move_or_hide_a_surface_is_refused(self):
        for name in ["CESIUM_RTC", "KHR_node_visibility", "KHR_draco_mesh_compression"]:
            self.assertIn(f"{name} is not supported", self.refusal(gltf(extensionsRequired=[name])))
        harmless = ["KHR_lights_punctual", "KHR_materials_unlit", "KHR_texture_basisu",
                    "KHR_mesh_quantization"]
        self.assertEqual(len(self.sample(gltf(extensionsRequired=harmless))), 600)

    def test_limits_come_before_the_work(self):
        deep = gltf(extras="HERE").replace(b'"HERE"', b"[" * 20000 + b"]" * 20000)
        self.assertIn("limit of 100 deep", self.refusal(deep))
        self.sample(gltf(extras='\\"' + "[" * 200))
        many = gltf([SQUARE * 10000], nodes=[{"mesh": 0}] * 10000,
                    scenes=[{"nodes": list(range(10000))}])
        self.write("big.png", BARK + bytes(20_000_000))
        self.assertIn("limit of 100 million", self.refusal(many))
        self.assertIn("limit of 20 million", self.place(many, status=2).stderr)
        self.sample(gltf(images=[{"uri": "big.png"}] * 50))
        self.assertLess(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, 800_000)  # kB
