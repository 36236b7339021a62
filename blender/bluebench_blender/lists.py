"""The buttons that add to the panel's lists, and remove from them."""
# mypy: allow-subclassing-any

from typing import Any

import bpy
from bpy.props import IntProperty

from .settings import choice

LISTS = {name: name.title() for name in ("classes", "roads", "models", "distances")}


def active_class(dress: Any) -> Any:
    number = dress.active_class
    return dress.classes[number] if 0 <= number < len(dress.classes) else None


def list_named(dress: Any, name: str) -> Any:
    """Models and distances are those of the active class, and None if there is no such class."""
    return getattr(dress if name in ("classes", "roads") else active_class(dress), name, None)


class AddItem(bpy.types.Operator):
    """Add one. A new model or road takes the selected object"""

    bl_idname = "bluebench.add_item"
    bl_label = "Add"
    bl_options = {"UNDO", "INTERNAL"}
    __annotations__ = {"to": choice("List", LISTS)}

    def execute(self, context: Any) -> set[str]:
        dress = context.scene.bluebench.dress
        items = list_named(dress, self.to)
        if items is None:
            return {"CANCELLED"}
        item = items.add()
        chosen = next(iter(context.selected_objects), None)
        if self.to == "classes":
            item.name = next(name for number in range(1, len(items) + 1)
                             if (name := f"Class {number}") not in items)
            item.models.add()
            dress.active_class = len(items) - 1
        elif self.to == "roads" and chosen and chosen.type == "CURVE":
            item.curve = chosen
        elif self.to == "models" and chosen and chosen.type == "MESH" and chosen != dress.ground:
            item.object = chosen
        return {"FINISHED"}


class RemoveItem(bpy.types.Operator):
    """Remove it from the list"""

    bl_idname = "bluebench.remove_item"
    bl_label = "Remove"
    bl_options = {"UNDO", "INTERNAL"}
    __annotations__ = {"of": choice("List", LISTS), "index": IntProperty()}

    def execute(self, context: Any) -> set[str]:
        dress = context.scene.bluebench.dress
        items = list_named(dress, self.of)
        if items is None or not 0 <= self.index < len(items):
            return {"CANCELLED"}
        items.remove(self.index)
        dress.active_class = max(min(dress.active_class, len(dress.classes) - 1), 0)
        return {"FINISHED"}
