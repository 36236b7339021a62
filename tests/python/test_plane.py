"""In the plane, the jobs give the command's points and messages."""

import copy
import itertools
import json
import pickle

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import bluebench
from helpers import GREYS, assert_same_points, message_of, read_csv, to_rounding


@pytest.mark.parametrize("flags, arguments", [
    ("", {}),
    ("--seed 7 --ratio 1:4 --method leap", {"seed": 7, "ratio": (1, 4), "method": "leap"}),
    ("--seed -3 --ratio 0.5:1.5 --candidates 2", {"seed": -3, "ratio": [.5, 1.5], "candidates": 2}),
    ("--method delaunay --region 2,3,9,5 --wrap y",
     {"method": "Delaunay", "region": (2, 3, 9, 5), "wrap": "y"}),
    ("--wrap all", {"wrap": "all"}),
    ("--region 2,3,9,5 --wrap none", {"region": [[2, 3], [9, 5]], "wrap": False}),
    ("--exclude circle:0.5,0.4,0.2 --exclude box:0.3,0,0,0.2",
     {"exclude": [{"circle": (0.5, 0.4), "radius": 0.2}, {"box": [(0.3, 0), (0, 0.2)]}]}),
    ("--density greys.pgm", {"density": GREYS}),
    ("--density greys.pgm", {"density": np.asfortranarray(GREYS / 255)}),
    ("--ratio 1:2 --footprint 0.02:0.01", {"ratio": (1, 2), "footprint": (0.02, 0.01)}),
    ("--chunk 2,-1", {"chunk": (2, -1)}),
    ("--sampler bridson --refine 2", {"sampler": "bridson", "refine": 2}),
    ("--refine 9 --refine-for spectrum", {"refine": 9, "refine_for": "spectrum"}),
])
def test_sample_gives_the_commands_points(command, tmp_path, flags, arguments):
    (tmp_path / "greys.pgm").write_bytes(b"P5 3 2 255\n" + GREYS.tobytes())
    assert_same_points(bluebench.sample(90, **arguments),
                       read_csv(command(f"sample -n 90 {flags}").stdout))


@pytest.mark.parametrize("flags, arguments", [
    ("--sampler r2 --method leap", {"sampler": "r2", "method": "leap"}),
    ("--footprint 0.1:0.1", {"footprint": (0.1, 0.1)}),
    ("--chunk 0,0 --wrap x", {"chunk": (0, 0), "wrap": "x"}),
    ("--region 0,0,1,1e6", {"region": (0, 0, 1, 1e6)}),
    ("--method fast", {"method": "fast"}),
])
def test_sample_gives_the_commands_refusals(command, flags, arguments):
    with pytest.raises(ValueError) as refusal:
        bluebench.sample(9, **arguments)
    # The command puts the flag before a message that its own parser passes on.
    assert message_of(command(f"sample -n 9 {flags}", 2)).endswith(str(refusal.value))


def test_a_start_and_a_distance_give_the_commands_points(command, tmp_path):
    command("sample -n 30 --ratio 2:1 -o start.csv")
    expected = read_csv(command("sample --min-distance 0.05 --ratio 1:2 --start start.csv").stdout)
    for start in bluebench.sample(30, ratio=(2, 1)), read_csv((tmp_path / "start.csv").read_text()):
        assert_same_points(bluebench.sample(min_distance=0.05, ratio=(1, 2), start=start), expected)


def test_thinning_carries_on_from_a_start():
    cloud = np.random.default_rng(1).random((500, 2))
    whole = bluebench.thin(cloud, min_distance=0.1, farthest=True)
    for start in cloud[0], bluebench.thin(cloud, 7, farthest=True):
        rest = bluebench.thin(cloud, min_distance=0.1, farthest=True, start=start)
        assert_array_equal(rest.ids, whole.ids[1 if isinstance(start, np.ndarray) else 7:])


def test_a_shortfall_warns_with_the_commands_note(command):
    with pytest.warns(bluebench.PlacementWarning) as caught:
        samples = bluebench.sample(20, footprint=0.3)
    done = command("sample -n 20 --footprint 0.3", 3)
    assert [(str(each.message), each.filename) for each in caught] == [(message_of(done), __file__)]
    assert_same_points(samples, read_csv(done.stdout))


@pytest.mark.parametrize("arguments", [
    {"count": -1}, {"count": 2.5}, {"count": 10**8}, {"count": "9"}, {"seed": 2**31},
    {"ratio": ()}, {"ratio": (1, np.nan)}, {"ratio": [1] * 9}, {"ratio": "1:4"}, {"method": 3},
    {"candidates": 0}, {"region": (0, 1)}, {"region": (0, 0, np.nan, 1)}, {"wrap": "xz"},
    {"wrap": [True]}, {"exclude": [{"circle": (0, 0)}]}, {"exclude": [{"cirle": (0, 0)}]},
    {"exclude": {"circle": (0, np.nan), "radius": 1}}, {"exclude": [(0, 0, 1)]}, {"exclude": 5},
    {"density": [1, 0]}, {"density": [[2.0]]}, {"density": [[np.nan]]}, {"density": [[]]},
    {"footprint": -1}, {"chunk": (1, 2, 3)}, {"chunk": (2 * 10**7, 0)}, {"refine": 10**9},
    {"seed": None}, {"two_sided": True}, {"count": None}, {"min_distance": 0},
    {"start": [(0.5, 2)]}, {"start": [(0.5, np.nan)]}, {"start": [[1, 2, 3, 4]]},
], ids=str)
def test_bad_settings_are_named(arguments):
    with pytest.raises(ValueError, match=f"^{next(iter(arguments))}: "):
        bluebench.sample(**{"count": 9, **arguments})


def test_no_points_have_the_usual_shape():
    points, classes = pickle.loads(pickle.dumps(bluebench.sample(0)))
    assert (points.shape, classes.shape, classes.dtype) == ((0, 2), (0,), np.int64)


@pytest.mark.parametrize("method", ["sieve", "leap", "delaunay"])
def test_a_stream_and_its_copies_give_the_points_of_sample(method):
    settings = {"seed": 4, "method": method, "region": (0, 0, 3, 2), "wrap": "x",
                "ratio": (1,) if method == "delaunay" else (1, 2)}
    points, classes = bluebench.sample(150, **settings)
    stream = bluebench.Stream(**settings)
    assert list(itertools.islice(stream, 5)) == list(zip(map(tuple, points[:5]), classes[:5]))
    assert_array_equal(stream.take(95).points, points[5:100])
    for twin in [pickle.loads(pickle.dumps(stream)), copy.copy(stream), stream]:
        assert twin.count == 100
        rest = twin.take(50)
        assert_array_equal(rest.points, points[100:])
        assert_array_equal(rest.classes, classes[100:])


def test_a_stream_pickled_as_version_1_loads():
    settings = {"count": 0, "seed": 4, "ratio": [1], "method": "leap", "sampler": None,
                "candidates": None, "region": None, "dimensions": 2, "wrap": None}
    stream = bluebench.Stream.__new__(bluebench.Stream)
    stream.__setstate__({"version": 1, "settings": settings, "count": 9, "placed": np.array([])})
    assert next(stream)[0] == tuple(bluebench.sample(10, seed=4, method="leap").points[9])


def test_a_stream_pickled_as_version_1_with_no_method_goes_on_with_the_sieve():
    settings = {"count": 0, "seed": 4, "ratio": [1, 2], "method": None, "sampler": None,
                "candidates": None, "region": np.array([[0., 0], [3, 2]]), "dimensions": 2,
                "wrap": [True, True]}
    stream = bluebench.Stream.__new__(bluebench.Stream)
    stream.__setstate__({"version": 1, "settings": settings, "count": 99, "placed": np.array([])})
    sieved = bluebench.sample(100, seed=4, ratio=(1, 2), method="sieve", region=(0, 0, 3, 2))
    assert next(pickle.loads(pickle.dumps(stream)))[0] == tuple(sieved.points[99])


def test_a_stream_keeps_its_saved_points_where_it_would_now_draw_others():
    other = bluebench.Stream(seed=1)
    given = other.take(200).points
    state = other.__getstate__()
    stream = bluebench.Stream.__new__(bluebench.Stream)
    stream.__setstate__(state | {"settings": state["settings"] | {"seed": [2]}})
    assert bluebench.analyze(np.vstack([given, stream.take(50).points]))["min_distance"] > 0.55


def test_a_version_1_pickle_that_cannot_be_continued_says_so():
    settings = {"seed": 4, "method": "leap", "wrap": [True, False]}
    stream = bluebench.Stream.__new__(bluebench.Stream)
    with pytest.warns(UserWarning, match="holds none of its points"):
        stream.__setstate__({"version": 1, "settings": settings, "count": 9, "placed": []})


def test_masked_cells_are_no_data():
    left_masked = np.ma.masked_equal([[-32768.0, 0.5]], -32768)
    assert bluebench.sample(50, density=left_masked).points[:, 0].min() >= 0.5

    points = bluebench.sample(40).points
    with_gaps = np.ma.masked_equal(np.vstack([[0.5, -32768], points]), -32768)
    assert bluebench.analyze(with_gaps) == bluebench.analyze(points)
    labels = np.ma.masked_equal(np.arange(40) % 3, 2)
    assert (bluebench.analyze(points, labels)
            == bluebench.analyze(points[~labels.mask], labels.compressed()))

    for name, value in [("region", [0, 0, 1, 9]), ("ratio", [1, 9]), ("footprint", [9])]:
        with pytest.raises(ValueError, match=f"^{name}: it has masked cells"):
            bluebench.sample(9, **{name: np.ma.masked_equal(value, 9)})
    with pytest.raises(ValueError, match="^data: it has masked cells"):
        bluebench.Index(with_gaps)


def test_a_stream_refuses_what_sample_would():
    with pytest.raises(ValueError, match="candidates: "):
        bluebench.Stream(candidates=0)
    with pytest.raises(ValueError, match="count: .* the limit is 30000000 points"):
        bluebench.Stream().take(2**32 - 1)


def test_analyze_gives_the_commands_json(command):
    settings = {"region": (0, 0, 2, 1), "wrap": "x"}
    flags = "--region 0,0,2,1 --wrap x"
    runs = [bluebench.sample(100, seed=seed, ratio=(1, 3), **settings) for seed in (1, 2)]
    for seed in (1, 2):
        command(f"sample -n 100 --seed {seed} --ratio 1:3 {flags} -o {seed}.csv")

    one = to_rounding(json.loads(command(f"analyze 1.csv --json {flags}").stdout))
    assert bluebench.analyze(runs[0], **settings) == one
    assert bluebench.analyze(runs[0].points.tolist(), runs[0].classes, **settings) == one

    both = json.loads(command(f"analyze 1.csv 2.csv --json --spectrum-limit 50 {flags}").stdout)
    both["notes"] = [note.replace("--spectrum-limit", "spectrum_limit") for note in both["notes"]]
    both = to_rounding(both)
    assert bluebench.analyze(runs, spectrum_limit=50, **settings) == both
    assert bluebench.analyze(*map(np.array, zip(*runs)), spectrum_limit=50, **settings) == both


def test_the_curves_are_those_of_blue_noise():
    samples = bluebench.sample(300, ratio=(1, 1), method="leap")
    union, *classes = bluebench.analyze(samples.points, np.array(["oak", "ash"])[samples.classes],
                                        curves=True)["curves"]
    assert [each["name"] for each in classes] == ["class ash", "class oak"]
    assert union["power"][union["frequency"] < 0.4].max() < 0.4 < union["power"][-1]
    assert union["correlation"][union["distance"] < 0.4].max() == 0
    assert union["periodogram"].ndim == 2 and len(union["anisotropy"]) == len(union["power"])


@pytest.mark.parametrize("arguments, cause", [
    (([[0, 0]],), "fewer than two points"),
    (([],), "fewer than two points"),
    (([[0, 0], [2, 0]],), r"run 1: the point \(2, 0\) is outside the region"),
    (([[0, 0], [np.nan, 0]],), "nan"),
    (([0, 0, 1, 1],), "shape"),
    (([[0, 0], [1, 0]], [0]), "but there are 2 points"),
    (([[0, 0], [1, 0]], []), "but there are 2 points"),
])
def test_analyze_refuses_bad_points(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        bluebench.analyze(*arguments)
