"""BlueBench in Blender (docs/blender.md). The command computes; this builds objects from it."""

import bpy

from . import dress, grow, importing, lists, panels, recipes, running, settings

bl_info = {
    "name": "BlueBench",
    "description": "Dress terrain with blue noise, and grow L-system plants",
    "author": "The BlueBench maintainers",
    "version": (2, 0, 0),
    "blender": (3, 4, 0),
    "location": "3D Viewport > Sidebar > BlueBench",
    "category": "Object",
}

CLASSES = [*settings.CLASSES, running.Cancel, importing.ImportScatter, dress.Dress,
           recipes.LoadRecipe, recipes.SaveRecipe, grow.GrowPlant, grow.AddScene, lists.AddItem,
           lists.RemoveItem, *panels.CLASSES]


def register() -> None:
    for each in CLASSES:
        bpy.utils.register_class(each)
    bpy.types.Scene.bluebench = bpy.props.PointerProperty(type=settings.Settings)
    # Outside the scene, so that a failure changes nothing there.
    bpy.types.WindowManager.bluebench = bpy.props.PointerProperty(type=settings.Status)


def unregister() -> None:
    running.Run.stop_current()
    del bpy.types.Scene.bluebench
    del bpy.types.WindowManager.bluebench
    for each in reversed(CLASSES):
        bpy.utils.unregister_class(each)
