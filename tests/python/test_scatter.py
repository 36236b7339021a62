"""scatter gives the command's instances and messages, from a file and from a dict."""

import sys
import tomllib
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

import bluebench
from helpers import GREYS, assert_same_points, message_of, read_csv

HEIGHTS = np.random.default_rng(0).integers(0, 65536, (4, 6)).astype(np.uint16)
ROOF = [(0, 0, 0), (100, 0, 0), (100, 30, -80), (0, 9, -80)], [(0, 1, 2), (0, 2, 3)]  # y is up
RULES = """
[[class]]
name = "pine, old"
footprint = 1.5
slope = [0, 40]
height = [2, inf]
scale = [0.8, 1.3]
density = "woods.png"
colour = "2f6141"

[[class]]
name = "rock"
share = 3
yaw = 45
lean = 0.5
away = { "pine, old" = 3 }

[[class]]
name = "toadstool"
near = { "pine, old" = 4 }

[[exclude]]
path = [[0, 40], [50, 38], [100, 45]]
width = 6

[[exclude]]
circle = [20, 20]
radius = 9
classes = ["rock"]

[[exclude]]
box = [[90, 0], [80, 20]]

[[exclude]]
polygon = [[50, 50], [70, 55], [60, 75]]
"""


@pytest.fixture
def write_recipe(tmp_path):
    HEIGHTS.astype("<u2").tofile(tmp_path / "hills.r16")
    Image.fromarray(HEIGHTS).save(tmp_path / "hills16.png")
    Image.fromarray(GREYS).save(tmp_path / "woods.png")
    (tmp_path / "roof.obj").write_text("".join(f"v {x} {y} {z}\n" for x, y, z in ROOF[0])
                                       + "f 1 2 3\nf 1 3 4\n")

    def write(ground, rules=RULES):
        text = f"version = 1\ncount = 60\nseed = 3\n[ground]\n{ground}\n{rules}"
        (tmp_path / "recipe.toml").write_text(text)
        return tomllib.loads(text)
    return write


def assert_same_instances(samples, folder):
    table = read_csv((folder / "out.csv").read_text())
    assert_same_points(samples, table)
    assert_array_equal(samples.names, table.name)
    assert samples.ids.tolist() == table.id.tolist()
    assert_array_equal([samples.yaws, samples.scales], [table.yaw, table.scale])
    assert_allclose(samples.rotations, table[["qx", "qy", "qz", "qw"]], atol=1e-6)


@pytest.mark.parametrize("file, array", [('"hills16.png"', HEIGHTS), ('"woods.png"', GREYS),
                                         ('"hills.r16"\npixels = [6, 4]', HEIGHTS)])
def test_on_a_heightmap(command, tmp_path, write_recipe, file, array):
    recipe = write_recipe(f"heightmap = {file}\nsize = [100, 80]\nheight = [1, 12]")
    command("scatter recipe.toml -o out.csv")
    assert_same_instances(bluebench.scatter(tmp_path / "recipe.toml"), tmp_path)
    recipe["ground"]["heightmap"] = np.asfortranarray(array)
    recipe["class"][0]["density"] = GREYS
    assert_same_instances(bluebench.scatter(recipe), tmp_path)


def test_on_a_mesh(command, tmp_path, write_recipe):
    recipe = write_recipe('mesh = "roof.obj"\nup = "y"')
    command("scatter recipe.toml -o out.csv")
    assert_same_instances(bluebench.scatter(tmp_path / "recipe.toml"), tmp_path)
    recipe["ground"]["mesh"] = ROOF
    recipe["class"][0]["density"] = tmp_path / "woods.png"
    assert_same_instances(bluebench.scatter(recipe), tmp_path)


def test_the_example_on_a_mesh_opens(command, tmp_path):
    recipe = Path(__file__).parents[2] / "examples/recipes/stack.toml"
    command(f"scatter {recipe} -o out.csv")
    assert_same_instances(bluebench.scatter(recipe), tmp_path)


def test_a_window_has_the_instances_of_the_whole():
    recipe = {"ground": {"size": 300}, "class": {"name": "a", "per_hectare": 90,
                                                 "models": ["a.glb", "b.glb"]}}
    whole = bluebench.scatter(recipe)
    part = bluebench.scatter(recipe, window=(50, 0, 120, 200), workers=2)
    x, y, _ = whole.points.T
    inside = (50 <= x) & (x < 120) & (y < 200)
    assert set(part.models) == {0, 1}
    for column in ("points", "ids", "models"):
        assert_array_equal(getattr(part, column), getattr(whole, column)[inside])


@pytest.mark.parametrize("nothing", [-32768, np.nan])
def test_masked_cells_are_no_ground(nothing):
    heights = np.full((11, 11), 250.0)
    heights[:, :4] = heights[:3] = nothing
    masked = np.ma.masked_where(heights != 250, heights)
    for ground, rules in [({"heightmap": masked}, {}), ({}, {"density": masked / 250})]:
        x, y, z = bluebench.scatter({"count": 300, "ground": {"size": 10, **ground},
                                     "class": {"name": "a", **rules}}).points.T
        step = 1 if ground else 10 / 11  # a density's pixels are stretched over the ground
        top = 7 if ground else 8 * step
        assert_allclose([len(x), x.min(), y.max()], [300, 4 * step, top], atol=0.1)
        assert_array_equal(z, 250 if ground else 0)


def test_an_arrays_marks_for_no_data_count_and_a_meshs_density_is_refused():
    def points_on(**ground):
        return bluebench.scatter({"ground": ground, "class": {"name": "a", "count": 99}}).points

    for mark in (-9999, -32768):
        heights = np.full((5, 5), 250, np.int16)
        heights[:, 0] = mark
        assert_array_equal(points_on(heightmap=heights, size=4)[:, 2], 250)
    with pytest.raises(ValueError, match="no density from a mesh"):
        points_on(mesh=bluebench.Mesh(np.eye(3), [(0, 1, 2)], face_density=[1]))


def test_elevation_grids_are_read_as_the_command_reads_them(tmp_path):
    def points_on(name, **keys):
        return bluebench.scatter({"ground": {"heightmap": tmp_path / name, **keys},
                                  "class": {"name": "a", "count": 9}}).points.T
    (tmp_path / "a.asc").write_text("ncols 2\nnrows 2\nxllcenter 0\nyllcenter 0\ncellsize 10\n"
                                    "0 10\n0 10\n")
    (tmp_path / "a.prj").write_text('PROJCS["a",UNIT["Foot",0.3048]]')
    np.array([0, 10, 0, 10], "<f4").tofile(tmp_path / "a.r32")
    np.tile(np.arange(1201), 1201).astype(">i2").tofile(tmp_path / "a.hgt")
    for x, _, z in [points_on("a.asc", height_unit="foot"), points_on("a.r32", size=10),
                    points_on("a.hgt", size=1200)]:
        assert len(x) == 9
        assert_allclose(z, x)
    (tmp_path / "a.tif").write_bytes(b"II*\0")
    with pytest.raises(ValueError, match="gdal_translate -of AAIGrid"):
        points_on("a.tif")


def test_a_heightmap_without_a_range_holds_the_heights():
    ramp = {"heightmap": np.array([[-20, 300], [-20, 300]], np.int16), "size": 10}
    points = bluebench.scatter({"count": 9, "ground": ramp, "class": {"name": "a"}}).points
    assert_allclose(points[:, 2], -20 + 32 * points[:, 0])


def test_a_shortfall_warns_with_the_commands_note(command, tmp_path, write_recipe):
    recipe = write_recipe("size = 10", '[[class]]\nname = "o`a`k"\nfootprint = 3')
    done = command("scatter recipe.toml -o out.csv", 3)
    with pytest.warns(bluebench.PlacementWarning) as caught:
        assert_same_instances(bluebench.scatter(recipe), tmp_path)
    assert str(caught[0].message) in message_of(done)


@pytest.mark.parametrize("change, cause", [
    ({"version": 3}, "versions 1 and 2"),
    ({"clas": []}, "clas: unknown key here; did you mean 'class'"),
    ({"class": []}, "class: the list is empty"),
    ({"class": [{}]}, "class: name: this key is needed"),
    ({"class": ["a"]}, "class: this must be a table"),
    ({"class": {"name": "a", "slope": (9, 1)}}, "class 'a': slope: the range is reversed"),
    ({"class": {"name": "a", "slope": 9}}, "class 'a': slope: "),
    ({"class": {"name": "a", "share": np.nan}}, "class 'a': share: "),
    ({"class": {"name": "a", "near": {"b": 1}}}, "there is no class 'b'"),
    ({"class": {"name": "a", "away": 5}}, "a distance for each class"),
    ({"ground": {}}, "ground: size: this key is needed"),
    ({"ground": {"size": 1, "height": (0, 1)}}, "only with a heightmap"),
    ({"ground": {"size": 1, "heightmap": [[0, np.nan], [0, 0]]}}, "finite"),
    ({"ground": {"size": 1, "heightmap": [[]]}}, "heightmap: "),
    ({"ground": {"size": 1, "heightmap": [[0, 9]] * 2, "height": (0, 1)}}, "from 0 to 1"),
    ({"ground": {"size": 1, "heightmap": "hills.r16", "height": (0, 1)}}, "pixels = "),
    ({"ground": {"mesh": ([], [])}}, "mesh: "),
    ({"ground": {"mesh": ROOF, "size": 1}}, "a mesh has its own size"),
    ({"exclude": {"circle": (0, 0)}}, "exclude: radius: this key is needed"),
    ({"exclude": {"polygon": [(0, 0, 0), (1, 1, 1)]}}, "two numbers"),
    ({"exclude": {"path": [(0, 0)], "width": 1}}, "exclude: path: it needs at least 2"),
])
def test_a_bad_recipe_is_refused(monkeypatch, tmp_path, write_recipe, change, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError, match=cause):
        bluebench.scatter({"count": 9, "ground": {"size": 1}, "class": {"name": "a"}, **change})


def test_an_image_that_cannot_be_read_as_the_command_would_is_refused(monkeypatch, tmp_path):
    Image.new("RGB", (2, 2), "red").save(tmp_path / "red.png")
    with pytest.raises(bluebench.NotSupported, match="not plain grey"):
        bluebench.sample(9, density=tmp_path / "red.png")
    monkeypatch.setitem(sys.modules, "PIL", None)
    with pytest.raises(bluebench.NotSupported, match="without Pillow"):
        bluebench.sample(9, density=tmp_path / "red.png")
