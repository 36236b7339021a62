"""On meshes, in volumes and from clouds, the jobs give the command's points and messages."""

import json
import pickle
from types import SimpleNamespace

import numpy as np
import pandas
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import bluebench
from helpers import GREYS, assert_same_points, message_of, read_csv

VERTICES = np.array([(0, 0, 0), (2, 0, 0), (0, 1, 0), (0, 0, 0.125)])
FACES = np.array([(0, 2, 1), (0, 1, 3), (1, 2, 3), (2, 0, 3)])
UVS = np.array([(0, 0), (1, 0), (0, 1), (0.5, 0.5)])
MESH = VERTICES, FACES
BOX = (0, 0, 1, 2, 1, 2)


@pytest.fixture(autouse=True)
def files(tmp_path):
    lines = [f"v {x} {y} {z}" for x, y, z in VERTICES] + [f"vt {u} {v}" for u, v in UVS]
    lines += ["f " + " ".join(f"{corner}/{corner}" for corner in face) for face in FACES + 1]
    (tmp_path / "mesh.obj").write_text("\n".join(lines) + "\n")
    (tmp_path / "greys.pgm").write_bytes(b"P5 3 2 255\n" + GREYS.tobytes())


@pytest.mark.parametrize("flags, arguments", [
    ("--region 0,0,1,2,1,2", {"region": BOX}),
    ("--region 0,0,1,2,1,2 --wrap xz --ratio 1:2 --seed 5 --method plain",
     {"region": BOX, "wrap": "xz", "ratio": (1, 2), "seed": 5, "method": "plain"}),
    ("--mesh mesh.obj --ratio 1:2", {"mesh": MESH, "ratio": (1, 2)}),
    ("--mesh mesh.obj --sampler random",
     {"mesh": SimpleNamespace(vertices=VERTICES, faces=FACES.tolist()), "sampler": "random"}),
    ("--mesh mesh.obj --two-sided", {"mesh": MESH, "two_sided": True}),
    ("--mesh mesh.obj --density greys.pgm", {"mesh": (*MESH, UVS), "density": GREYS}),
    ("--mesh mesh.obj --density greys.pgm", {"mesh": (*MESH, UVS[FACES]), "density": GREYS / 255}),
])
def test_sample_gives_the_commands_points(command, flags, arguments):
    samples = bluebench.sample(60, **arguments)
    table = read_csv(command(f"sample -n 60 {flags}").stdout)
    assert_same_points(samples, table)
    assert_array_equal(samples.faces, table.get("face"))


def test_a_point_on_a_mesh_has_its_face_normal_and_barycentrics():
    samples = pickle.loads(pickle.dumps(bluebench.sample(60, mesh=MESH)))
    corners = VERTICES[FACES[samples.faces]]
    assert_allclose(np.einsum("pc,pca->pa", samples.barycentrics, corners), samples.points,
                    atol=1e-15)
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    assert_allclose(samples.normals * np.linalg.norm(normals, axis=1)[:, None], normals, atol=1e-15)


@pytest.mark.parametrize("density", [{"face_density": [0, 1, 1, 1]},
                                     {"vertex_density": [0, 0, 0, 1]}])
def test_no_point_stands_where_the_density_is_0(density):
    assert 0 not in bluebench.sample(40, mesh=bluebench.Mesh(*MESH, **density)).faces


@pytest.mark.parametrize("arguments, cause", [
    ({"mesh": (VERTICES, [])}, "mesh: the mesh has no faces"),
    ({"mesh": ([], FACES)}, "mesh: a face names a vertex"),
    ({"mesh": (VERTICES, FACES + 1, UVS)}, "mesh: a face names a vertex"),
    ({"mesh": (VERTICES, FACES - 1)}, "mesh: faces: -1 is not"),
    ({"mesh": (VERTICES * np.nan, FACES)}, "mesh: .* finite"),
    ({"mesh": (VERTICES, [(0, 1, 2, 3)])}, r"mesh: faces: .* \(n, 3\) is needed"),
    ({"mesh": VERTICES}, "mesh: a Mesh"),
    ({"mesh": "bunny.glb"}, "not supported, since it is glTF"),
    ({"mesh": bluebench.Mesh(*MESH, face_density=[2] * 4)}, "density: .* from 0 to 1"),
    ({"mesh": MESH, "density": GREYS}, "density: a texture needs texture coordinates"),
    ({"mesh": MESH, "wrap": "x"}, "wrap: a mesh"),
    ({"mesh": MESH, "footprint": 1}, "footprint: only the plane"),
    ({"region": BOX, "density": GREYS}, "density: only the plane and a mesh"),
    ({"region": BOX, "sampler": "darts"}, "sampler: "),
    ({"region": (0, 0, 0, 1, 1, 0)}, "region: "),
])
def test_bad_input_is_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        bluebench.sample(9, **arguments)


@pytest.mark.parametrize("dimensions", [2, 3])
def test_thin_gives_the_commands_rows(command, tmp_path, dimensions):
    cloud = np.random.default_rng(0).random((200, dimensions), np.float32)
    np.save(tmp_path / "cloud.npy", cloud)
    for flags, arguments in [("--farthest", {"farthest": True}),
                             ("--seed 3 --ratio 1:2", {"seed": 3, "ratio": (1, 2)})]:
        kept = bluebench.thin(np.asfortranarray(cloud), 30, **arguments)
        table = read_csv(command(f"thin cloud.npy -n 30 {flags}").stdout)
        assert_same_points(kept, table)
        assert_array_equal(kept.ids, table.id)
        assert_array_equal(kept.points, cloud[kept.ids])
    with pytest.warns(bluebench.PlacementWarning) as caught:
        assert sorted(bluebench.thin(cloud, 201).ids) == list(range(200))
    assert str(caught[0].message) == message_of(command("thin cloud.npy -n 201", 3))


def test_thin_keeps_the_classes():
    points, names = [(0, 0), (1, 0), (9, 0), (4, 0)], ["oak", "ash", "elm", "oak"]
    frame = pandas.DataFrame(points, columns=["x", "y"]).assign(**{"class": names})
    for cloud, classes in [(points, names), (frame, None),
                           (bluebench.Samples(np.array(points), np.array(names)), None)]:
        kept = bluebench.thin(cloud, 3, classes=classes, farthest=True)
        assert kept.points.tolist() == [[0, 0], [9, 0], [4, 0]]
        assert kept.classes.tolist() == ["oak", "elm", "oak"]
    assert bluebench.thin(frame, 2, ratio=(1, 1)).thin_classes.tolist() == [0, 1]


def test_the_commands_own_tables_go_in_as_data_frames(command, tmp_path):
    command("sample -n 60 --ratio 1:2 -o points.csv")
    command("thin points.csv -n 9 --ratio 1:1 -o kept.csv")
    points, kept = (pandas.read_csv(tmp_path / name, float_precision="round_trip")
                    for name in ("points.csv", "kept.csv"))
    ours = bluebench.analyze(points[["class", "y", "x"]])["classes"]
    theirs = json.loads(command("analyze points.csv --json").stdout)["classes"]
    assert len(ours) == 2 and ours == [pytest.approx(each) for each in theirs]
    more = bluebench.thin(points.assign(z=0)[["z", "y", "x", "class"]], 9, ratio=(1, 1),
                          start=kept[kept.thin_class == 0])
    assert not set(more.ids) & set(kept.id[kept.thin_class == 0])
    assert more.thin_classes[:4].tolist() == [1] * 4
    unlabelled = bluebench.thin(points[["x", "y"]].assign(z=0), 4, ratio=(1, 1),
                                start=kept[kept.thin_class == 0])
    assert unlabelled.classes.tolist() == [1] * 4
    assert_array_equal(bluebench.thin(points[["x", "y"]].reset_index(names="id"), 9).ids,
                       bluebench.thin(points[["x", "y"]], 9).ids)
    with pytest.raises(ValueError, match="blank"):
        bluebench.analyze(points[:3].assign(**{"class": ["oak", None, "oak"]}))


def test_thin_leaves_out_masked_rows():
    cloud = np.ma.masked_equal([(0, 0, -32768), (1, 0, 0), (2, 0, 0), (-32768, 0, 0), (9, 0, 0)],
                               -32768)
    with pytest.warns(bluebench.PlacementWarning, match="kept 3 of 5"):
        kept = bluebench.thin(cloud, 5, farthest=True)
    assert (kept.ids.tolist(), kept.points[:, 0].tolist()) == ([1, 4, 2], [1, 9, 2])


def test_no_point_stands_on_a_masked_part_of_a_mesh():
    def faces_used(*arrays, **density):
        return set(bluebench.sample(300, mesh=bluebench.Mesh(*arrays, **density)).faces)

    assert faces_used(np.ma.masked_equal(VERTICES, 0.125), FACES) == {0}
    assert faces_used(VERTICES, np.ma.masked_equal(FACES, 3)) == {0}
    assert faces_used(*MESH, face_density=np.ma.masked_equal([1, 9, 1, 9], 9)) == {0, 2}


def test_thin_on_empty_and_bad_clouds():
    assert bluebench.thin([], 0).points.shape == (0, 3)
    for cloud in [[[0, np.nan]], [[1]], [1, 2, 3], np.zeros((3, 4))]:
        with pytest.raises(ValueError, match="^cloud: "):
            bluebench.thin(cloud, 1)


@pytest.mark.parametrize("flags, where", [("--mesh mesh.obj", {"mesh": MESH}),
                                          ("--region 0,0,1,2,1,2", {"region": BOX})])
def test_analyze_gives_the_commands_json(command, flags, where):
    command(f"sample -n 60 --ratio 1:2 {flags} -o points.csv")
    samples = bluebench.sample(60, ratio=(1, 2), **where)
    assert bluebench.analyze(samples, **where) == json.loads(
        command(f"analyze points.csv --json {flags}").stdout)
    with pytest.raises(ValueError, match="give their region or their mesh"):
        bluebench.analyze(samples)
    for points in [np.empty((0, 5, 3)), [], samples.points * np.nan]:
        with pytest.raises(ValueError):
            bluebench.analyze(points, **where)
