"""Elevation grids as GDAL writes them. GDAL's and PROJ's own answers are the oracle."""

import re

import numpy as np
from osgeo import gdal, osr
from scipy.interpolate import RegularGridInterpolator

from harness import Glb, InFolder, png

gdal.UseExceptions()
gdal.PushErrorHandler("CPLQuietErrorHandler")  # its advice on unusual options
US_FOOT = 1200 / 3937
# Whole numbers, and a sum of two curves, so that a cell's triangles lie on its bilinear patch.
HILLS = (np.arange(37)[:, None] ** 2 // 9 - 40 + np.arange(50) * 7 % 23).astype(float)
UTM = (500000, 2, 0, 4100000, 0, -3)
DEGREES = (-84.4, 1 / 1200, 0, 36.7, 0, -1 / 1200)


def recipe_on(name, more="", count=300):
    return (f'version = 2\n[ground]\nheightmap = "{name}"\n{more}\n'
            f'[[class]]\nname = "a"\ncount = {count}\n')


def system(code):
    found = osr.SpatialReference()
    found.SetFromUserInput(code)
    found.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    return found


class Elevation(InFolder):
    def save(self, name, flags="", heights=HILLS, place=UTM, code="EPSG:32616"):
        """`flags` are those of gdal_translate."""
        grid = gdal.GetDriverByName("MEM").Create("", *heights.shape[::-1], 1, gdal.GDT_Float32)
        grid.WriteRaster(0, 0, *heights.shape[::-1], heights.astype("f4").tobytes())
        if place:
            grid.SetGeoTransform(place)
        if code:
            grid.SetSpatialRef(system(code))
        gdal.Translate(str(self.folder / name), grid, options=flags)

    def check(self, name, more="", heights=HILLS, unit=1, height_unit=1, place=UTM):
        """Each instance is at the height of its place, and none is beside a NaN."""
        x, y, z = self.columns(recipe_on(name, more))("x y z").T
        east = (place[0] + place[1] * (np.arange(heights.shape[1]) + 0.5)) * unit
        north = (place[3] + place[5] * (np.arange(heights.shape[0]) + 0.5)) * unit
        expected = RegularGridInterpolator((north[::-1], east), heights[::-1] * height_unit)((y, x))
        self.assertEqual(len(z), 300)
        np.testing.assert_allclose(z, expected, 0, 1e-4)

    def refusal(self, name, more=""):
        return self.run_recipe(recipe_on(name, more), status=2).stderr

    def size_of(self, name, more=""):
        self.run_recipe(recipe_on(name, more, 0), "-o", "a.glb", "--ground-detail", "2")
        box = Glb(self.read("a.glb")).json["accessors"][0]
        return np.subtract(box["max"], box["min"])[[0, 2]]

    def test_each_way_to_save_a_geotiff_gives_the_same_ground_and_none_may_be_cut_short(self):
        tiles = "-co TILED=YES -co BLOCKXSIZE=32 -co BLOCKYSIZE=16"
        for flags in ["", tiles, "-ot Int16 -co BLOCKYSIZE=5", "-ot Int32", "-ot Float64",
                      "-ot Int16 -co COMPRESS=LZW -co PREDICTOR=2",
                      f"{tiles} -co COMPRESS=DEFLATE -co PREDICTOR=3", "-co COMPRESS=ZSTD",
                      "-co ENDIANNESS=BIG", "-ot Int16 -co ENDIANNESS=BIG -co COMPRESS=DEFLATE "
                      "-co PREDICTOR=2", f"{tiles} -co BIGTIFF=YES", "-of COG -co BLOCKSIZE=16",
                      "-mo AREA_OR_POINT=Point", "-co GEOTIFF_VERSION=1.1",
                      "-ot UInt16 -scale -100 0 0 1000 -a_scale 0.1 -a_offset -100"]:
            with self.subTest(flags):
                self.save("a.TIF", flags)
                self.check("a.TIF")
                whole = self.read("a.TIF")
                for length in (0, 6, 60, 250, len(whole) // 2, len(whole) - 9):
                    self.write("b.tif", whole[:length])
                    self.assertIn("cut short", self.refusal("b.tif"))

    def test_tags_that_were_added_at_the_end_may_not_be_cut_off(self):
        self.save("a.tif")
        edited = gdal.Open(str(self.folder / "a.tif"), gdal.GA_Update)
        edited.GetRasterBand(1).SetNoDataValue(-123456)
        del edited
        self.check("a.tif")
        self.write("a.tif", self.read("a.tif")[:-3])
        self.assertIn("cut short", self.refusal("a.tif"))

    def test_no_instance_stands_beside_a_cell_with_no_data(self):
        holed = HILLS.copy()
        holed[:16, :32] = holed[25, 40] = np.nan
        sparse = "-co SPARSE_OK=YES -co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16"
        for name, mark, flags in [
                ("a.tif", np.nan, "-a_nodata nan"), ("a.tif", np.nan, ""), ("a.tif", -9999, ""),
                ("a.tif", -99.9, "-a_nodata -99.9"), ("a.tif", 999, "-ot Int16 -a_nodata 999"),
                ("a.tif", -3.4028234663852886e38, "-a_nodata -3.4028234663852886e38"),
                ("a.tif", 999, f"-a_nodata 999 {sparse}"), ("a.asc", np.nan, "-a_nodata nan"),
                ("a.asc", -99.9, "-a_nodata -99.9")]:
            with self.subTest(name=name, mark=mark, flags=flags):
                self.save(name, flags, np.nan_to_num(holed, nan=mark))
                self.check(name, heights=holed)

    def test_feet_become_metres(self):
        for name, code, more, unit, height_unit in [
                ("a.tif", "EPSG:2274+6360", "", US_FOOT, US_FOOT),
                ("b.tif", "EPSG:2274+5703", "", US_FOOT, 1),
                ("c.tif", "EPSG:26916+8228", "", 1, 0.3048),
                ("d.tif", "EPSG:2222", 'height_unit = "foot"', 0.3048, 0.3048),
                ("e.asc", "EPSG:2274", 'height_unit = "metre"', US_FOOT, 1),
                ("f.asc", "EPSG:2274+6360", "", US_FOOT, US_FOOT),
                ("g.asc", None, 'unit = "us-foot"\nheight_unit = "foot"', US_FOOT, 0.3048)]:
            with self.subTest(name):
                self.save(name, code=code)
                self.check(name, more, unit=unit, height_unit=height_unit)
        for name in ("d.tif", "e.asc"):
            self.assertIn("add height_unit", self.refusal(name))

    def test_depths_lie_below_zero(self):
        for name in ("a.tif", "a.asc"):
            self.save(name, code="EPSG:32616+5715")
            self.check(name, height_unit=-1)

    def test_a_bands_unit_scale_and_mark_count_in_the_file_and_beside_it(self):
        holed = HILLS.copy()
        holed[:16, :32] = np.nan
        for name, access in [("inside.tif", gdal.GA_Update), ("beside.tif", gdal.GA_ReadOnly)]:
            self.save(name, heights=np.nan_to_num(holed, nan=777))
            edited = gdal.Open(str(self.folder / name), access)
            band = edited.GetRasterBand(1)
            band.SetNoDataValue(777)
            band.SetScale(5)
            band.SetOffset(30)
            band.SetUnitType("cm")
            del band, edited
            self.check(name, heights=5 * holed + 30, height_unit=0.01)
        self.assertTrue((self.folder / "beside.tif.aux.xml").exists())

    def test_grads_are_not_taken_for_degrees(self):
        for name in ("a.tif", "a.asc"):
            self.save(name, place=DEGREES, code="EPSG:4807")
            self.assertIn("does not make its unit clear", self.refusal(name))

    def test_degrees_and_web_mercator_become_true_metres(self):
        mercator = (-9395000, 90, 0, 4397000, 0, -90)
        flat = np.zeros((1201, 1201))
        tile = (-85 - 1 / 2400, 1 / 1200, 0, 37 + 1 / 2400, 0, -1 / 1200)
        for name, code, place, heights in [
                ("a.tif", "EPSG:4326", DEGREES, HILLS), ("a.asc", "EPSG:4269", DEGREES, HILLS),
                ("b.tif", "EPSG:3857", mercator, HILLS), ("b.asc", "EPSG:3857", mercator, HILLS),
                ("c.tif", "ESRI:102100", mercator, HILLS),
                ("N36W085.hgt", "EPSG:4326", tile, flat)]:
            with self.subTest(name):
                self.save(name, "-ot Int16", heights, place, code)
                rows, columns = heights.shape
                middle = np.array(gdal.ApplyGeoTransform(place, columns / 2, rows / 2))
                east, north, _ = osr.CoordinateTransformation(
                    system(code), system("EPSG:4326")).TransformPoint(*middle)
                local = osr.CoordinateTransformation(
                    system(code), system(f"+proj=aeqd +lon_0={east} +lat_0={north} +datum=WGS84"))
                halves = np.diag([place[1] * (columns - 1), -place[5] * (rows - 1)]) / 2
                expected = [np.linalg.norm(np.subtract(local.TransformPoint(*(middle + half)),
                                                       local.TransformPoint(*(middle - half))))
                            for half in halves]
                np.testing.assert_allclose(self.size_of(name), expected, 1e-4)
        (self.folder / "a.prj").unlink()
        self.assertIn('add unit = "metre"', self.refusal("a.asc"))
        np.testing.assert_allclose(self.size_of("a.asc", 'unit = "degree"'), self.size_of("a.tif"))

    def test_an_srtm_tile_has_its_north_first_and_its_voids(self):
        heights = np.tile(np.arange(1201.0)[::-1, None] - 50, 1201)
        heights[:, :600] = -32768
        self.save("S01E010.hgt", "-ot Int16 -a_nodata -32768", heights,
                  (10 - 1 / 2400, 1 / 1200, 0, 1 / 2400, 0, -1 / 1200), "EPSG:4326")
        x, y, z = self.columns(recipe_on("S01E010.hgt", "size = 1200"))("x y z").T
        np.testing.assert_allclose(z, y - 50, 0, 1e-6)
        self.assertGreaterEqual(x.min(), 600)
        self.write("renamed.hgt", self.read("S01E010.hgt"))
        self.assertIn("add size", self.refusal("renamed.hgt"))
        self.write("S01E010.hgt", self.read("S01E010.hgt")[:2 * 600 * 600])
        self.assertIn("cut short", self.refusal("S01E010.hgt"))

    def test_an_esri_grid_in_each_spelling_and_cut_short(self):
        place = (500000, 2, 0, 4100000, 0, -2)
        self.save("a.asc", "-co DECIMAL_PRECISION=2", place=place)
        text = self.read("a.asc").decode()
        centred = re.sub(r"llcorner +(\S+)", lambda at: f"llcenter {float(at[1]) + 1}", text)
        for spelling in [text, centred, text.upper(), text.replace("\n", "\r\n"), "\ufeff" + text,
                         text.replace(".", ","), text.replace(" ", "\t"), text.rstrip(),
                         text.replace(".00 ", ".00\n")]:
            self.write("b.ASC", spelling.encode())
            self.check("b.ASC", place=place)
        for length, cause in [(0, "lacks ncols"), (40, "line 3"), (len(text) // 2, "cut short"),
                              (len(text) - 12, "cut short")]:
            self.write("b.asc", text[:length].encode())
            self.assertIn(cause, self.refusal("b.asc"))

    def test_floats_with_no_header(self):
        keys = "size = [98, 108]\norigin = [500001, 4099890.5]\npixels = [50, 37]\n"
        self.save("a.r32", "-of ENVI")
        self.check("a.r32", keys)
        self.write("b.r32", HILLS.astype(">f4").tobytes())
        self.assertIn("high byte first", self.refusal("b.r32", keys))
        self.check("b.r32", keys + 'byte_order = "big"')
        self.save("c.r32", "-of ENVI -scale -256 256 0 1")
        self.check("c.r32", keys + "height = [-256, 256]")
        self.assertIn("add height", self.refusal("c.r32", keys))
        self.assertIn("leave out `height`", self.refusal("a.r32", keys + "height = [0, 9]"))
        self.write("a.r32", self.read("a.r32")[:-4])
        self.assertIn("not 4 for each pixel", self.refusal("a.r32", keys))

    def test_a_plain_tiff_is_a_picture(self):
        keys = "size = [98, 108]\norigin = [500001, 4099890.5]\n"
        self.save("a.tif", "-ot UInt16", HILLS + 100, None, None)
        self.check("a.tif", keys + "height = [-100, 65435]")
        self.assertIn("add size", self.refusal("a.tif"))
        self.assertIn("add height", self.refusal("a.tif", keys))

    def test_what_cannot_be_read_truly_is_refused_with_the_command_that_mends_it(self):
        for options, cause in [
                ({"place": (0, 2, 1, 0, 1, -2)}, "north is not up.*gdalwarp"),
                ({"place": (0, 2, 0, 0, 0, 2)}, "north is not up.*gdalwarp"),
                ({"place": (8, 0.1, 0, 62, 0, -0.1), "code": "EPSG:4326"}, "-t_srs EPSG:32632"),
                ({"flags": "-b 1 -b 1 -b 1"}, "several bands.*gdal_translate -b 1"),
                ({"flags": "-co NBITS=16"}, "-ot Float32"),
                ({"flags": "-outsize 16385 2"}, "from 2 to 16384"),
                ({"heights": HILLS * np.nan}, "none of its cells")]:
            with self.subTest(cause):
                self.save("a.tif", **options)
                self.assertRegex(self.refusal("a.tif"), cause)
        gdal.SetConfigOption("GDAL_TIFF_INTERNAL_MASK", "YES")
        self.save("a.tif", "-mask 1")
        self.assertRegex(self.refusal("a.tif"), "mask.*gdalwarp")
        self.write("a.tif", png(np.zeros((2, 2), "u1")))
        self.assertIn("no TIFF", self.refusal("a.tif"))
