"""Loads a recipe into the panel, and saves the panel as one."""

import itertools
import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.props import BoolProperty, StringProperty

from .dress import DRESSED_FILE, absolute, file_settings, ground_object
from .files import Refusal
from .frame import frame_of, last_origin
from .level import Level, discard
from .models import export_ground, export_model
from .recipe_text import Table, key_lines, models_of, recipe_text
from .roads import curve_through, is_drawn
from .running import FileAction


def listed(value: Any) -> list[Any]:
    """A recipe may give one thing where it could give a list."""
    return value if isinstance(value, list) else [value]


def two(value: Any) -> list[float]:
    return listed(value) * (2 if len(listed(value)) == 1 else 1)


class RecipeLoader:
    """Each key that has a field is taken from its table. The rest go to the More field."""

    def __init__(self, path: Path) -> None:
        if sys.version_info < (3, 11):
            raise Refusal("Loading a recipe needs a Blender with Python 3.11, such as 4.1.")
        import tomllib
        self.path = path
        self.top = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        if str(self.top.pop("version", None)) not in ("1", "2"):
            raise Refusal(f"{path.name} is no recipe of version 1 or 2.")
        if unknown := set(self.top) - {"title", "count", "seed", "ground", "class", "exclude"}:
            raise Refusal(f"{path.name} has the unknown key {min(unknown)}.")

    def file(self, name: str) -> str:
        return str(self.path.parent / name.replace("\\", "/"))

    def fill(self, dress: Any) -> list[Any]:
        """Returns the curves that it made."""
        dress.title = self.top.get("title", self.path.stem)
        dress.seed, dress.count = int(self.top.get("seed", 0)), int(self.top.get("count", 0))
        ground = dict(listed(self.top["ground"])[0])
        dress.source = "FILE"
        name = ground.pop("heightmap", None) or ground.pop("mesh", None)
        dress.file = self.file(name) if name else ""
        dress.size, dress.height = two(ground.pop("size", 0)), two(ground.pop("height", 0))
        dress.more = "; ".join(key_lines(ground))
        dress.classes.clear()
        dress.active_class = 0
        for table in listed(self.top["class"]):
            self.fill_class(dress.classes.add(), dict(table))
        dress.roads.clear()
        return self.fill_roads(dress, [dict(each) for each in listed(self.top.get("exclude", []))])

    def fill_class(self, kind: Any, table: Table) -> None:
        kind.name = table.pop("name")
        kind.amount_key = next((key for key in ("per_hectare", "count", "spacing") if key in table),
                               "share")
        kind.amount = table.pop(kind.amount_key, 1)
        kind.has_height = "height" in table
        for key in table.keys() & {"footprint", "lean", "sink"}:
            setattr(kind, key, table.pop(key))
        for key in table.keys() & {"slope", "height", "scale", "yaw"}:
            setattr(kind, key, np.clip(two(table.pop(key)), -1e9, 1e9))
        fade, clumps = table.pop("fade", {}), table.pop("clumps", {})
        kind.fade = fade.get("slope", 0), fade.get("height", 0)
        kind.clumps = clumps.get("size", 0), clumps.get("cover", 0.5)
        kind.density = self.file(table.pop("density")) if "density" in table else ""
        for name in listed(table.pop("model", [])) + listed(table.pop("models", [])):
            kind.models.add().file = self.file(name)
        for rule in ("away", "near"):
            for other, distance in table.pop(rule, {}).items():
                entry = kind.distances.add()
                entry.rule, entry.other, entry.distance = rule, other, distance
        kind.more = "; ".join(key_lines(table))

    def fill_roads(self, dress: Any, tables: list[Table]) -> list[Any]:
        origin = last_origin(dress)
        for table in tables:
            line = np.array(table.get("path", table.get("polygon", [])), float).reshape(-1, 2)
            road = dress.roads.add()
            if len(line) > 1 and (table.get("width") or "polygon" in table):
                road.curve = curve_through(table.pop("name", "Road"), line, origin,
                                           "polygon" in table)
                del table["polygon" if "polygon" in table else "path"]
                road.width = table.pop("width", 0)
            road.more = "; ".join(key_lines(table))
        return [road.curve for road in dress.roads if road.curve]


class LoadRecipe(FileAction):
    """Replace the panel's ground, classes and roads by those of a recipe"""

    bl_idname = "bluebench.load_recipe"
    bl_label = "Load Recipe"
    panel = "dress"
    __annotations__ = {
        "filepath": StringProperty(subtype="FILE_PATH"),
        "filter_glob": StringProperty(default="*.toml", options={"HIDDEN"}),
    }

    def use(self, context: Any, path: Path) -> str:
        trial = bpy.data.scenes.new("Trial")  # so that a bad recipe leaves the panel as it was
        try:
            loader = RecipeLoader(path)
            for curve in loader.fill(trial.bluebench.dress):
                discard(curve)
        except KeyError as error:
            raise Refusal(f"{path.name} lacks the key {error}.") from error
        except (TypeError, ValueError, AttributeError, IndexError) as error:
            raise Refusal(f"{path.name}: {error}") from error
        finally:
            bpy.data.scenes.remove(trial)
        dress = context.scene.bluebench.dress
        for curve in loader.fill(dress):
            Level("dress", dress.title).collection.objects.link(curve)
        return f"Loaded {path.name}. Press Dress."


class SaveRecipe(FileAction):
    """Save a recipe that the command can run. Its objects go into a folder beside it"""

    bl_idname = "bluebench.save_recipe"
    bl_label = "Save Recipe"
    panel = "dress"
    bl_options = set()  # it changes nothing to undo
    __annotations__ = {
        "filepath": StringProperty(subtype="FILE_PATH", default="recipe.toml"),
        "filter_glob": StringProperty(default="*.toml", options={"HIDDEN"}),
        "check_existing": BoolProperty(default=True, options={"HIDDEN"}),
    }

    def check(self, context: Any) -> bool:
        """So that the file browser warns of the file that would really be replaced."""
        typed = self.properties.filepath
        self.properties.filepath = bpy.path.ensure_ext(typed, ".toml")
        return bool(self.properties.filepath != typed)

    def use(self, context: Any, path: Path) -> str:
        path = Path(bpy.path.ensure_ext(str(path), ".toml"))
        dress = context.scene.bluebench.dress
        own = f"{path.stem}_files"
        exported: dict[Any, str] = {}
        in_use = {absolute(model) for kind in dress.classes for model in models_of(kind)
                  if isinstance(model, str)}

        def file_of(each: Any) -> str:
            if isinstance(each, str):
                is_near = Path(absolute(each)).anchor == Path(absolute(str(path))).anchor
                return os.path.relpath(absolute(each), path.parent) if is_near else absolute(each)
            names = (f"{own}/{bpy.path.clean_name(each.name)}-{number}.glb"
                     for number in itertools.count(len(exported) + 1))
            free = (name for name in names if absolute(str(path.parent / name)) not in in_use
                    and name not in exported.values())
            return exported.setdefault(each, next(free))

        ground = ground_object(context)
        if (not ground and dress.get(DRESSED_FILE) != file_settings(dress)
                and any(is_drawn(road.curve) for road in dress.roads)):
            raise Refusal("Press Dress first, so that the roads have their place on this ground.")
        to_map = frame_of(dress, ground).to_map()
        text = recipe_text(dress, ground and f"{own}/ground.ply", to_map, file_of)
        with tempfile.TemporaryDirectory() as draft:  # nothing is replaced until all are made
            if ground or exported:
                Path(draft, own).mkdir()
            if ground:
                export_ground(ground, to_map, Path(draft, own, "ground.ply"))
            for model, name in exported.items():
                export_model(model, Path(draft, name))
            if ground or exported:
                shutil.copytree(Path(draft, own), path.parent / own, dirs_exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return f"Saved {path.name}."
