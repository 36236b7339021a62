"""Windows, tiles and ids through the command, and `analyze` on what it writes."""

import json

from harness import InFolder

WOOD = """version = 2
[ground]
origin = [-150, 40]
size = [400, 300]
[[class]]
name = "pine"
per_hectare = 150
footprint = 2
clumps = { size = 60, cover = 0.7 }
[[class]]
name = "rock"
count = 200
away = { pine = 4 }
[[class]]
name = "fern"
spacing = 5
"""
MEADOW = 'version = 2\n[ground]\nsize = [900, 600]\n[[class]]\nname = "grass"\nper_hectare = 200\n'


def rows_in(table, x0, y0, x1, y1):
    places = ((row, *map(float, row.split(",")[:2])) for row in table.splitlines()[1:])
    return [row for row, x, y in places if x0 <= x < x1 and y0 <= y < y1]


class World(InFolder):
    def test_windows_and_tiles_have_the_rows_of_the_whole(self):
        whole = self.run_recipe(WOOD, "--threads", "1").stdout
        self.assertEqual(self.run_recipe(WOOD, "--threads", "2").stdout, whole)
        window = self.run_recipe(WOOD, "--window", "-20.5,0,90,170").stdout
        self.assertEqual(window.splitlines()[1:], rows_in(whole, -20.5, 0, 90, 170))

        self.run_recipe(WOOD, "--tiles", "200", "-o", "tiles")
        tiles = [(i, j) for i in (-1, 0, 1) for j in (0, 1)]
        self.assertEqual(len(list((self.folder / "tiles").iterdir())), len(tiles))
        for i, j in tiles:
            rows = self.read(f"tiles/tile_{i}_{j}.csv").decode().splitlines()[1:]
            self.assertGreater(len(rows), 100)
            self.assertEqual(rows, rows_in(whole, 200 * i, 200 * j, 200 * i + 200, 200 * j + 200))

    def test_tiles_that_an_earlier_run_left_are_named(self):
        for side, are_left in [("100", False), ("100", False), ("200", True)]:
            notes = self.run_recipe(MEADOW, "--tiles", side, "-o", "tiles/").stderr
            self.assertEqual("tiles of an earlier run" in notes, are_left)

    def test_a_window_of_a_ground_that_is_too_large_is_that_of_a_small_one(self):
        vast = MEADOW.replace("[900, 600]", "1e6")
        self.assertIn("a window or tiles", self.run_recipe(vast, status=2).stderr)
        self.assertEqual(self.run_recipe(vast, "--window", "0,0,900,600").stdout,
                         self.run_recipe(MEADOW).stdout)

    def test_bad_windows_and_tiles_are_refused(self):
        for flags, message in [
            ("--window 5,5,1,9", "--window: '5,5,1,9' is empty"),
            ("--tiles 100", "--tiles: name one folder with -o"),
            ("--tiles 0 -o tiles", "--tiles: a side must be"),
            ("--tiles 0.01 -o tiles", "--tiles: there would be over 100000"),
        ]:
            self.assertIn(message, self.run_recipe(WOOD, *flags.split(), status=2).stderr)
            self.assertFalse((self.folder / "tiles").exists())

    def test_a_window_off_the_ground_says_where_the_ground_is(self):
        message = "holds none of the ground, which runs from -150,40 to 250,340"
        window = ("--window", "250,0,400,100")
        done = self.run_recipe(WOOD, *window)
        self.assertEqual(done.stdout.splitlines()[1:], [])
        self.assertIn(message, done.stderr)
        tiled = self.run_recipe(WOOD, *window, "--tiles", "100", "-o", "tiles", status=2)
        self.assertIn(message, tiled.stderr)
        self.assertNotIn(message, self.run_recipe(WOOD, "--window", "249.99,0,400,41").stderr)

    def test_a_note_gives_the_density_that_footprints_leave(self):
        done = self.run_recipe(MEADOW + "footprint = 4")
        self.assertIn("lower its density from 200 to ", done.stderr)
        self.assertAlmostEqual(float(done.stderr.split(" to ")[1].split()[0]),
                               (len(done.stdout.splitlines()) - 1) / 54, delta=2)

    def test_analyze_takes_the_csv_as_it_is(self):
        self.run_recipe(WOOD, "-o", "wood.csv")
        self.assertIn("fern", self.command("analyze", "wood.csv").stdout)
        self.run_recipe(MEADOW, "-o", "meadow.csv")
        done = self.command("analyze", "meadow.csv", "--json", "--spectrum-limit", "12000",
                            "--plots", "plots")
        self.assertIn("is the mean over 6 tiles", done.stderr)
        self.assertTrue(self.read("plots/radial-power.png").startswith(b"\x89PNG"))
        measures = json.loads(done.stdout)
        self.assertAlmostEqual(measures["count"], 200 * 54, delta=200)
