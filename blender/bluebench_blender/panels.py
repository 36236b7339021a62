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
        halves = layout.split(factor=0.33)
        halves.label(text=data.bl_rna.properties[name].name)
        halves.row(align=True).prop(data, name, text="")


def remove_button(layout: Any, of: str, index: int, icon: str = "X") -> None:
    button = layout.operator("bluebench.remove_item", text="", icon=icon)
    button.of, button.index = of, index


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
        status = context.window_manager.bluebench
        if Run.current:
            row = layout.box().row()
            row.label(text="Working", icon="TIME")
            row.operator("bluebench.cancel")
        elif status.message:
            column = layout.box().column(align=True)
            column.alert = status.is_failure
            pixels = context.region.width / context.preferences.system.ui_scale
            letters = max(int((pixels - 60) / 6.5), 9)  # a label does not wrap itself
            for paragraph in status.message.splitlines()[:12]:
                for line in textwrap.wrap(paragraph, letters):
                    column.label(text=line)


class DressPanel(Tab):
    bl_idname = "BLUEBENCH_PT_dress"
    bl_label = "Dress"

    def draw(self, context: Any) -> None:
        layout, dress = self.layout, context.scene.bluebench.dress
        layout.operator("bluebench.dress", icon="OUTLINER_OB_POINTCLOUD")
        row = layout.row(align=True)
        row.operator("bluebench.load_recipe")
        row.operator("bluebench.save_recipe")
        layout.row().prop(dress, "source", expand=True)
        is_file = dress.source == "FILE"
        fields(layout, dress, *(["file", "size", "height", "detail", "more"] if is_file else
                                ["ground"]), "area", "title", "seed")
        if any(kind.amount_key == "share" for kind in dress.classes):
            fields(layout, dress, "count")


class ClassesPanel(Tab):
    bl_idname = "BLUEBENCH_PT_classes"
    bl_parent_id = DressPanel.bl_idname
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
                row.prop(model, "file", text="")
            remove_button(row, "models", index)
        layout.operator("bluebench.add_item", text="Add Model", icon="ADD").to = "models"
        row = layout.row(align=True)
        row.prop(kind, "amount_key", text="")
        row.prop(kind, "amount", text="")
        fields(layout, kind, "footprint", "slope")
        halves = layout.split(factor=0.33)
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
    bl_parent_id = DressPanel.bl_idname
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
        fields(self.layout, context.scene.bluebench.other, "kind", "seed", "flags")


CLASSES = [MainPanel, DressPanel, ClassesPanel, RoadsPanel, PlantPanel, ScenesPanel]
