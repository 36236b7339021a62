"""Times the add-on's import of a level against Blender's own of the same level's plain nodes.

    blender --background --factory-startup --python blender/import_speed.py -- build/bluebench

It takes some minutes, nearly all of them Blender's.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import bpy

sys.path.insert(0, str(Path(__file__).parent))
import bluebench_blender  # noqa: E402
from bluebench_blender.models import using_gltf_addon  # noqa: E402

RECIPES = Path(__file__).resolve().parents[1] / "examples/recipes"
COUNT = 100000
RECIPE = f"""version = 2
count = {COUNT}
ground = {{ heightmap = '{RECIPES}/valley.png', size = [4000, 3200], height = [0, 600] }}
class = [{{ name = "pine", share = 3, scale = [0.7, 1.3], model = '{RECIPES}/pine.gltf' }},
         {{ name = "rock", lean = 1, shape = "cube" }}]
"""


def seconds_of(bring: Callable[..., object], path: Path) -> float:
    """Processor time, until the scene has been evaluated and could be drawn."""
    bpy.ops.wm.read_homefile(use_empty=True)
    start = time.process_time()
    with using_gltf_addon():
        bring(filepath=str(path))
        evaluated = bpy.context.evaluated_depsgraph_get()
        seconds = time.process_time() - start
        assert sum(1 for _ in evaluated.object_instances) >= COUNT
    return seconds


with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    (folder / "level.toml").write_text(RECIPE)
    for flags in (["-o", f"{folder}/level.glb"], ["-o", f"{folder}/plain.glb", "--plain-nodes"]):
        subprocess.run([sys.argv[-1], "scatter", f"{folder}/level.toml", *flags], check=True)
    bluebench_blender.register()
    ours = seconds_of(bpy.ops.bluebench.import_scatter, folder / "level.glb")
    plain = seconds_of(bpy.ops.import_scene.gltf, folder / "plain.glb")
print(f"{COUNT} instances: {ours:.2f} s by the add-on, and {plain:.1f} s as plain nodes, "
      f"which is {plain / ours:.0f} times as long")
