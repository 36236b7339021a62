"""What the operators share: messages in the panel, and running the command beside Blender."""
# mypy: allow-subclassing-any

import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

import bpy

from .files import Refusal
from .models import tentatively

PROGRESS = re.compile(r"^[a-z ]+: (\d+%).*\n", re.MULTILINE)  # as in "scattering: 70%"


def find_command() -> str:
    typed = bpy.context.preferences.addons[__package__].preferences.command
    found: str | None = shutil.which(bpy.path.abspath(typed) if typed else "bluebench")
    if not found:
        place = f"at {typed}" if typed else "on the PATH"
        raise Refusal(f"The bluebench command is not {place}. Choose it under Command. Importing "
                      "works without it.")
    return found


class Run:
    """One run of the command, in a folder of its own. There is at most one at a time."""

    current: ClassVar["Run | None"] = None

    def __init__(self, arguments_in: Callable[[Path], list[str]]) -> None:
        command = find_command()
        self.folder = Path(tempfile.mkdtemp(prefix="bluebench-"))
        self.output = self.folder / "out.glb"
        try:
            with (self.folder / "notes").open("wb") as notes:
                self.process = subprocess.Popen(
                    [command, *arguments_in(self.folder), "-o", str(self.output)],
                    stdin=subprocess.DEVNULL, stdout=notes, stderr=notes)
        except BaseException:
            shutil.rmtree(self.folder)
            raise
        Run.current = self

    def printed(self) -> str:
        return (self.folder / "notes").read_text(encoding="utf-8", errors="replace")

    def notes(self) -> str:
        """Waits for the end. A class that does not fit is a failure here too."""
        status = self.process.wait()
        text = PROGRESS.sub("", self.printed())
        lines = [line.removeprefix("bluebench: ") for line in text.splitlines()]
        # The user never sees that recipe, so its name and its line would not help.
        notes = "\n".join(line.split(": ", 1)[-1] if line.startswith(str(self.folder)) else line
                          for line in lines)
        if status != 0:
            raise Refusal(notes or f"The command ended with status {status}.")
        return notes

    @staticmethod
    def stop_current() -> None:
        if run := Run.current:
            Run.current = None
            run.process.kill()
            run.process.wait()
            shutil.rmtree(run.folder, ignore_errors=True)


class Action(bpy.types.Operator):
    """It is one step of undo. If it fails, it says why, and what it made is removed."""

    bl_options = {"UNDO"}
    panel = "main"  # which shows its messages

    @classmethod
    def poll(cls, context: Any) -> bool:
        return bool(context.mode == "OBJECT")

    def begin(self, work: Callable[[], str]) -> set[str]:
        # Not in `poll`, since a button under the pointer would stay disabled after the run.
        if Run.current:
            self.report({"WARNING"}, "BlueBench is still working. Wait, or press Cancel.")
            return {"CANCELLED"}
        return self.attempt(work)

    def tell(self, text: str, is_failure: bool = False) -> None:
        manager = bpy.context.window_manager
        status = manager.bluebench
        status.panel, status.message, status.is_failure = self.panel, text, is_failure
        for window in manager.windows:
            for area in window.screen.areas:
                area.tag_redraw()

    def attempt(self, work: Callable[[], str]) -> set[str]:
        try:
            with tentatively():
                message = work()
        except (Refusal, OSError, RuntimeError, ValueError) as error:
            self.tell(str(error), is_failure=True)
            self.report({"WARNING"}, str(error))
            return {"CANCELLED"}
        self.tell(message)
        return {"FINISHED"}


class FileAction(Action):
    def invoke(self, context: Any, event: Any) -> set[str]:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def execute(self, context: Any) -> set[str]:
        return self.begin(lambda: self.use(context, Path(bpy.path.abspath(self.filepath))))

    def use(self, context: Any, path: Path) -> str:
        raise NotImplementedError


class CommandAction(Action):
    """From a button it runs beside Blender. From a script it waits."""

    def arguments(self, context: Any, folder: Path) -> list[str]:
        """It may keep names for `build`, but no data of Blender's, which an undo would free."""
        raise NotImplementedError

    def build(self, context: Any, output: Path) -> str | None:
        """Gives the message, or None if the command must run again with other arguments."""
        raise NotImplementedError

    def start(self, context: Any) -> str:
        self.run = Run(lambda folder: self.arguments(context, folder))
        return ""

    def finish(self, context: Any) -> str:
        try:
            notes = self.run.notes()
            built = self.build(context, self.run.output)
        finally:
            Run.stop_current()
        return self.start(context) if built is None else f"{built}\n{notes}".strip()

    def start_and_wait(self, context: Any) -> str:
        message = self.start(context)
        while Run.current:
            message = self.finish(context)
        return message

    def execute(self, context: Any) -> set[str]:
        return self.begin(lambda: self.start_and_wait(context))

    def invoke(self, context: Any, event: Any) -> set[str]:
        if self.begin(lambda: self.start(context)) == {"CANCELLED"}:
            return {"CANCELLED"}
        self.scene_name = context.scene.name
        self.timer = context.window_manager.event_timer_add(0.1, window=context.window)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Any, event: Any) -> set[str]:
        if event.type == "ESC" or Run.current is not self.run:
            self.cancel(context)
            self.tell("Cancelled.")
            return {"CANCELLED"}
        is_ready = context.mode == "OBJECT" and context.scene.name == self.scene_name
        if event.type != "TIMER":
            return {"PASS_THROUGH"}
        if self.run.process.poll() is None or not is_ready:
            shares = PROGRESS.findall(self.run.printed())
            if shares and shares[-1] != context.window_manager.bluebench.message:
                self.tell(shares[-1])
            return {"PASS_THROUGH"}
        outcome = self.attempt(lambda: self.finish(context))
        if Run.current:  # it runs again
            return {"PASS_THROUGH"}
        context.window_manager.event_timer_remove(self.timer)
        return outcome

    def cancel(self, context: Any) -> None:
        """Blender calls this too, before it quits or opens another file."""
        context.window_manager.event_timer_remove(self.timer)
        if Run.current is self.run:
            Run.stop_current()


class Cancel(bpy.types.Operator):
    """Stop the command, and leave the scene as it is"""

    bl_idname = "bluebench.cancel"
    bl_label = "Cancel"

    def execute(self, context: Any) -> set[str]:
        Run.stop_current()
        return {"FINISHED"}
