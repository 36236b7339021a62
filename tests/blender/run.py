"""Blender runs this. It installs the add-on's zip, in a folder of the build, and tests it."""

import os
import sys
import unittest
from pathlib import Path

import bpy

assert bpy.utils.user_resource("SCRIPTS").startswith(os.environ["BLENDER_USER_RESOURCES"])
bpy.ops.preferences.addon_install(filepath=os.environ["BLUEBENCH_ADDON"], overwrite=True)
bpy.ops.preferences.addon_enable(module="bluebench_blender")
result = unittest.TextTestRunner().run(unittest.TestLoader().discover(str(Path(__file__).parent)))
bpy.ops.preferences.addon_disable(module="bluebench_blender")
sys.exit(0 if result.wasSuccessful() and result.testsRun > 0 else 1)
