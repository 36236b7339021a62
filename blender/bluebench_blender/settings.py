"""What the panel edits. It is saved in the .blend file, and the keys are those of a recipe."""
# mypy: allow-subclassing-any

from typing import Any

import bpy
from bpy.props import (BoolProperty, CollectionProperty, EnumProperty, FloatProperty,
                       FloatVectorProperty, IntProperty, PointerProperty, StringProperty)

# An axiom, rules, steps, an angle and a twist.
PRESETS = {
    "Fern": ("X", "X=F+[[X]-X]-F[-FX]+X, F=FF", 6, 25, 0),
    "Tree": ("FFFA", "A=FF[&A]////[&FA]////[&A]", 5, 30, 10),
    "Bush": ("A", "A=F[&A]////[&A]////[&A]", 4, 32, 0),
    "Weed": ("F", "F=F[+F]F[-F]F", 3, 26, 35),
}


def choice(label: str, items: dict[str, str], **options: Any) -> Any:
    return EnumProperty(name=label, items=[(key, text, "") for key, text in items.items()],
                        **options)


def number(label: str, default: float, tip: str, **options: Any) -> Any:
    return FloatProperty(name=label, default=default, description=tip, **options)


def pair(label: str, default: tuple[float, float], tip: str, decimals: int = 0) -> Any:
    return FloatVectorProperty(name=label, size=2, default=default, description=tip,
                               precision=decimals, step=10 if decimals else 100)


def an_object(label: str, tip: str, *types: str) -> Any:
    return PointerProperty(name=label, description=tip, type=bpy.types.Object,
                           poll=lambda _, candidate: candidate.type in types)


def more_keys(example: str) -> Any:
    return StringProperty(name="More", description=f"Other keys of a recipe, as in {example}")


class Model(bpy.types.PropertyGroup):
    __annotations__ = {
        "object": an_object("Model", "Its origin stands on the ground", "MESH", "CURVE", "FONT"),
        "file": StringProperty(subtype="FILE_PATH", description="Used if no object is chosen"),
    }


class Distance(bpy.types.PropertyGroup):
    __annotations__ = {
        "rule": choice("Rule", {"away": "Away from", "near": "Near to"}),
        "other": StringProperty(name="Class"),
        "distance": number("Distance", 5, "In metres, from centre to centre", min=0),
    }


class ScatterClass(bpy.types.PropertyGroup):
    __annotations__ = {
        "amount_key": choice("Amount", {"per_hectare": "Per hectare", "count": "Count",
                                        "spacing": "Spacing", "share": "Share"}),
        "amount": number("Amount", 100, "A hectare is 100 m by 100 m", min=0),
        "footprint": number("Footprint", 0, "A radius in which no other stands", min=0),
        "slope": pair("Slope", (0, 180), "The least and the most, in degrees"),
        "has_height": BoolProperty(name="Limit height"),
        "height": pair("Height", (0, 1000), "The lowest and the highest, in metres"),
        "fade": pair("Fade", (0, 0), "Thin out over this much slope, and this much height"),
        "clumps": pair("Clumps", (0, 0.5), "The width of stands, and the part that they cover", 2),
        "density": StringProperty(name="Density", subtype="FILE_PATH",
                                  description="An image over the ground. White is full"),
        "scale": pair("Scale", (1, 1), "The least and the most", 2),
        "yaw": pair("Yaw", (0, 360), "The least and the most, in degrees"),
        "lean": number("Lean", 0, "From upright to along the ground's normal", min=0, max=1),
        "sink": number("Sink", 0, "Into the ground, in metres"),
        "models": CollectionProperty(type=Model),
        "distances": CollectionProperty(type=Distance),
        "more": more_keys('shape = "cube"; colour = "7d7a78"'),
    }


class Road(bpy.types.PropertyGroup):
    __annotations__ = {
        "curve": an_object("Curve", "Nothing stands on it, as seen from above", "CURVE"),
        "width": number("Width", 8, "In metres. With 0, the curve's inside is cleared", min=0),
        "more": more_keys('classes = ["pine"]'),
    }


class Dressing(bpy.types.PropertyGroup):
    __annotations__ = {
        "title": StringProperty(name="Name", default="Level", description="Of the collection"),
        "source": choice("Ground", {"OBJECT": "Mesh", "FILE": "Heightmap"}),
        "ground": an_object("Mesh", "If none is chosen, the selected one", "MESH"),
        "file": StringProperty(name="File", subtype="FILE_PATH",
                               description="A heightmap or a mesh. With none, the ground is flat"),
        "size": pair("Size", (0, 0), "In metres. With zeros, the file's own"),
        "height": pair("Heights", (0, 0), "Of black and of white. With zeros, the file's own"),
        "detail": IntProperty(name="Detail", default=1025, min=2, max=8193,
                              description="The most vertices along a side of the ground"),
        "more": more_keys('unit = "foot"; height_unit = "foot"'),
        "area": an_object("Area", "Dress only what this covers, as seen from above", "MESH"),
        "seed": IntProperty(name="Seed"),
        "count": IntProperty(name="Count", default=1000, min=0,
                             description="Of all the classes that go by shares"),
        "classes": CollectionProperty(type=ScatterClass),
        "active_class": IntProperty(name="Class"),
        "roads": CollectionProperty(type=Road),
    }


def take_preset(plant: Any, context: Any) -> None:
    plant.title = plant.preset
    plant.axiom, plant.rules, plant.steps, plant.angle, plant.twist = PRESETS[plant.preset]


class Plant(bpy.types.PropertyGroup):
    __annotations__ = {
        "preset": choice("Preset", {name: name for name in PRESETS}, update=take_preset),
        "title": StringProperty(name="Name", default="Fern",
                                description="A plant of the same name is grown again in place"),
        "axiom": StringProperty(name="Axiom", default=PRESETS["Fern"][0]),
        "rules": StringProperty(name="Rules", default=PRESETS["Fern"][1]),
        "steps": IntProperty(name="Steps", default=PRESETS["Fern"][2], min=0, soft_max=8),
        "angle": number("Angle", PRESETS["Fern"][3], "Of each turn, in degrees"),
        "light": BoolProperty(name="Best-lit angle",
                              description="Search for the angle that catches the most light"),
        "twist": number("Twist", 0, "Degrees of roll at each step"),
        "force": FloatVectorProperty(name="Force", step=1, description="It bends each step"),
        "height": number("Height", 1, "In metres", min=0.001),
        "detail": IntProperty(name="Detail", default=4, min=3, max=16,
                              description="The sides of a branch"),
        "segment": an_object("F draws", "In place of a branch, along its own Z", "MESH", "CURVE"),
    }


class OtherScene(bpy.types.PropertyGroup):
    __annotations__ = {
        "kind": choice("Scene", {name: name.title()
                                 for name in ("maze", "dungeon", "terrain", "forest", "boids")}),
        "seed": IntProperty(name="Seed"),
        "flags": StringProperty(name="Flags", description="Of the command, as in --size 6,6"),
    }


class Settings(bpy.types.PropertyGroup):
    __annotations__ = {
        "dress": PointerProperty(type=Dressing),
        "plant": PointerProperty(type=Plant),
        "other": PointerProperty(type=OtherScene),
    }


class Status(bpy.types.PropertyGroup):
    __annotations__ = {"message": StringProperty(), "is_failure": BoolProperty(),
                       "panel": StringProperty()}


class Preferences(bpy.types.AddonPreferences):
    bl_idname = __package__
    __annotations__ = {
        "command": StringProperty(name="Command", subtype="FILE_PATH",
                                  description="The bluebench program, if it is not on the PATH"),
    }

    def draw(self, context: Any) -> None:
        self.layout.prop(self, "command")


CLASSES = [Model, Distance, ScatterClass, Road, Dressing, Plant, OtherScene, Settings, Status,
           Preferences]
