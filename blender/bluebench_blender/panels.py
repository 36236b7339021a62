"""The BlueBench tab of the 3D viewport's sidebar."""
# mypy: allow-subclassing-any

import textwrap
from typing import Any

import bpy

from .lists import active_class
from .running import Run


def fields(layout: Any, data: Any, *names: str) -> None:
    """A row for each, with its label on the left, and the numbers of a pair side by side."""
    for name in names:
        halves = layout.split(factor=0.39)
        halves.label(text=data.bl_rna.properties[name].name)
        halves.row(align=True).prop(data, name, text="")


def remove_button(layout: Any, of: str, index: int, icon: str = "X") -> None:
    button = layout.operator("bluebench.remove_item", text="", icon=icon)
    button.of, button.index = of, index


def show_status(layout: Any, context: Any, panel: str) -> None:
    """Under the button that caused it."""
    status = context.window_manager.bluebench
    if status.panel == panel and Run.current:
        row = layout.box().row()
        row.label(text=status.message or "Working")
        row.operator("bluebench.cancel")
    elif status.panel == panel and status.message:
        column = layout.box().column(align=True)
        column.alert = status.is_failure
        pixels = context.region.width / context.preferences.system.ui_scale
        letters = max(int((pixels - 50) / 6.2), 9)  # a label does not wrap itself
        for paragraph in status.message.splitlines():
            for line in textwrap.wrap(paragraph, letters, max_lines=16):
                column.label(text=line)


class Tab(bpy.types.Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "BlueBench"


class MainPanel(Tab):
    bl_idname = "BLUEBENCH_PT_main"
    bl_label = "BlueBench"

    def draw(self, context: Any) -> None:
        layout = self.layout
        layout.operator("bluebench.import_scatter", icon="IMPORT")
        fields(layout, context.preferences.addons[__package__].preferences, "command")
        show_status(layout, context, "main")


class DressPanel(Tab):
    bl_idname = "BLUEBENCH_PT_dress"
    bl_label = "Dress"

    def draw(self, context: Any) -> None:
        layout, dress = self.layout, context.scene.bluebench.dress
        layout.operator("bluebench.dress", icon="OUTLINER_OB_POINTCLOUD")
        row = layout.row(align=True)
        row.operator("bluebench.load_recipe")
        row.operator("bluebench.save_recipe")
        show_status(layout, context, "dress")
        layout.row().prop(dress, "source", expand=True)
        is_file = dress.source == "FILE"
        fields(layout, dress, *(["file", "size", "height", "detail", "more"] if is_file else
                                ["ground"]), "area", "title", "seed")
        if any(kind.amount_key == "share" for kind in dress.classes):
            fields(layout, dress, "count")


class ClassesPanel(Tab):
    bl_idname = "BLUEBENCH_PT_classes"
    bl_label = "Classes"

    def draw(self, context: Any) -> None:
        layout, dress = self.layout, context.scene.bluebench.dress
        row = layout.row()
        row.template_list("UI_UL_list", "bluebench", dress, "classes", dress, "active_class",
                          rows=2)
        buttons = row.column(align=True)
        buttons.operator("bluebench.add_item", text="", icon="ADD").to = "classes"
        remove_button(buttons, "classes", dress.active_class, "REMOVE")
        if not (kind := active_class(dress)):
            return
        for index, model in enumerate(kind.models):
            row = layout.row(align=True)
            row.prop(model, "object", text="")
            if model.file and not model.object:
                row.label(text=bpy.path.basename(model.file))
            remove_button(row, "models", index)
        layout.operator("bluebench.add_item", text="Add Model", icon="ADD").to = "models"
        row = layout.row(align=True)
        row.prop(kind, "amount_key", text="")
        row.prop(kind, "amount", text="")
        fields(layout, kind, "footprint", "slope")
        halves = layout.split(factor=0.39)
        halves.prop(kind, "has_height", text="Height")
        row = halves.row(align=True)
        row.active = kind.has_height
        row.prop(kind, "height", text="")
        fields(layout, kind, "fade", "clumps", "density", "scale", "yaw", "lean", "sink", "more")
        for index, distance in enumerate(kind.distances):
            row = layout.row(align=True)
            row.prop(distance, "rule", text="")
            row.prop_search(distance, "other", dress, "classes", text="")
            row.prop(distance, "distance", text="")
            remove_button(row, "distances", index)
        layout.operator("bluebench.add_item", text="Add Distance", icon="ADD").to = "distances"


class RoadsPanel(Tab):
    bl_idname = "BLUEBENCH_PT_roads"
    bl_label = "Roads"

    def draw(self, context: Any) -> None:
        for index, road in enumerate(context.scene.bluebench.dress.roads):
            box = self.layout.box()
            row = box.row(align=True)
            row.prop(road, "curve", text="")
            remove_button(row, "roads", index)
            fields(box, road, *(["width"] if road.curve else []), "more")
        self.layout.operator("bluebench.add_item", text="Add Road", icon="ADD").to = "roads"


class PlantPanel(Tab):
    bl_idname = "BLUEBENCH_PT_plant"
    bl_label = "Plant"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Any) -> None:
        layout, plant = self.layout, context.scene.bluebench.plant
        layout.operator("bluebench.grow_plant")
        show_status(layout, context, "plant")
        fields(layout, plant, "preset", "title", "axiom", "rules", "steps")
        layout.prop(plant, "light")
        fields(layout, plant, *([] if plant.light else ["angle"]), "twist", "force", "height",
               "segment", *([] if plant.segment else ["detail"]))


class ScenesPanel(Tab):
    bl_idname = "BLUEBENCH_PT_scenes"
    bl_label = "Scenes"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Any) -> None:
        self.layout.operator("bluebench.add_scene")
        show_status(self.layout, context, "scenes")
        fields(self.layout, context.scene.bluebench.other, "kind", "seed", "flags")


CLASSES = [MainPanel, PlantPanel, ScenesPanel, DressPanel, ClassesPanel, RoadsPanel]
