"""The artist's guide as a script (docs/guides/artist.md). It needs the add-on to be installed.

    blender --background --python examples/jacksboro.py -- out/data/jacksboro.asc out/jacksboro.png
"""

import os
import sys
from math import radians

import bpy

grid, picture = (os.path.abspath(name) for name in sys.argv[-2:])
bpy.ops.wm.read_homefile(use_empty=True)
scene = bpy.context.scene
dress, plant = scene.bluebench.dress, scene.bluebench.plant

# The ground, and the part of it to dress.
dress.source, dress.file, dress.more = "FILE", grid, 'unit = "degree"'
bpy.ops.mesh.primitive_plane_add(size=5000, location=(15000, 16000, 0))
dress.area = bpy.context.object

plant.preset, plant.height = "Tree", 24
bpy.ops.bluebench.grow_plant()

wood = dress.classes.add()
wood.name, wood.amount, wood.scale, wood.clumps = "wood", 35, (0.7, 1.3), (150, 0.7)
wood.has_height, wood.height, wood.fade = True, (330, 900), (0, 60)
wood.models.add().object = bpy.data.objects["Tree"]

bpy.ops.curve.primitive_bezier_curve_add(radius=1500, location=(15800, 15900, 0))
road = dress.roads.add()
road.curve, road.width = bpy.context.object, 50
bpy.ops.bluebench.dress()
print(bpy.context.window_manager.bluebench.message)
bpy.data.materials["Ground"].diffuse_color = (0.25, 0.22, 0.05, 1)

bpy.ops.object.light_add(type="SUN", rotation=(radians(58), 0, radians(10)))
bpy.context.object.data.energy = 5
bpy.ops.object.camera_add(location=(17000, 15900, 640), rotation=(radians(88), 0, radians(88)))
scene.camera = bpy.context.object
scene.camera.data.clip_end = 50000
scene.world = bpy.data.worlds.new("Sky")
scene.world.color = (0.45, 0.62, 0.9)

scene.render.engine = "CYCLES"
scene.cycles.samples, scene.cycles.use_denoising = 24, False
scene.render.resolution_x, scene.render.resolution_y = 960, 480
scene.render.filepath = picture
bpy.ops.render.render(write_still=True)
