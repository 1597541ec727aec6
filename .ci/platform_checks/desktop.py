"""The packed game as a Linux program, and as a Windows program under Wine, in real windows."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
from PIL import Image
from window_checks.rig import PATIENCE, Game, desktop, run, started, wait

from .outpost import LOGO, RECORDING, SIZE, Check, Run, real_input_changes_an_option_that_is_saved_and_plays, sees
from .tools import WORK, call

KEYS = {"left": "Left", "right": "Right", "jump": "space", "back": "Escape", "pause": "Escape"}

# Wine 8 lacks the library from which Rust takes random numbers. This stand-in is never shipped.
STAND_IN = b"""
unsigned char SystemFunction036(void *buffer, unsigned length);
__declspec(dllexport) int ProcessPrng(void *buffer, unsigned long long length) {
    return SystemFunction036(buffer, length);
}
"""


class TitledGame(Game):
    """Wine's windows belong to another process than the one that was started."""

    def find(self) -> bool:
        assert self.process.poll() is None, "the game ended"
        rows = map(str.split, subprocess.run(["wmctrl", "-l"], capture_output=True, text=True).stdout.splitlines())
        self.window = next((row[0] for row in rows if row[-1] == "Outpost"), "")
        return bool(self.window)


class Program:
    """A copy of the game, alone in a folder, with saves of its own."""

    def __init__(self, stack: ExitStack, name: str, packed: Path, *options: str) -> None:
        self.name, self.running = name, stack.enter_context(ExitStack())
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory(" Đảo")))
        copy = shutil.copy(packed, self.folder)
        self.command = [*(["wine"] if packed.suffix == ".exe" else []), copy, *options]
        self.game: Game | None = None
        for saves in (WORK / "wine/drive_c/users").glob("*/AppData/Roaming/backbuffer"):
            shutil.rmtree(saves)

    def start(self) -> None:
        self.close()
        self.game = TitledGame(self.running, *self.command, XDG_DATA_HOME=str(self.folder))

    def close(self) -> None:
        if game := self.game:
            run("wmctrl", "-ic", game.window)
            game.ends()
            wait("the window close", lambda: game.window.encode() not in run("wmctrl", "-l"))
        self.game = None
        self.running.close()

    def picture(self) -> Image.Image:
        return Image.frombytes("RGB", SIZE, self.game.picture("+repage", "-sample", "{}x{}!".format(*SIZE)))

    def click(self, x: int, y: int) -> None:
        left, top, width, _ = self.game.geometry()
        run("xdotool", "mousemove", left + x * width // SIZE[0], top + y * width // SIZE[0], "click", 1)

    def hold(self, button: str, is_down: bool) -> None:
        run("xdotool", "keydown" if is_down else "keyup", KEYS[button])

    def frame_at(self, tick: int) -> Image.Image:
        shutil.copy(RECORDING, self.folder / "run.replay")
        options = ["--replay=run.replay", f"--skip={tick - 3}", f"--ticks={tick}", "--screenshot=frame.png"]
        call(*self.command, *options, cwd=self.folder, timeout=3 * PATIENCE)
        return Image.open(self.folder / "frame.png").copy()

    def says(self, status: int, *options: object) -> str:
        done = subprocess.run([*self.command, *options], capture_output=True, cwd=self.folder, timeout=3 * PATIENCE)
        assert done.returncode == status, done
        return (done.stdout + done.stderr).decode()


def an_altered_recording_is_refused(program: Program, recorded: Run) -> None:
    shutil.copy(recorded.altered, program.folder / "altered.replay")
    assert "differs from its recording" in program.says(1, "--headless", "--replay=altered.replay")


def the_licence_notices_are_inside(program: Program) -> None:
    notices = program.says(0, "--licences")
    assert all(words in notices for words in ("\nwgpu ", "\nbackbuffer ", "font8x8", "Permission is hereby granted"))


@contextmanager
def speakers() -> Iterator[None]:
    """A sound server of the script's own, with no sound card."""
    with tempfile.TemporaryDirectory() as home:
        modules = ["module-null-sink sink_name=out", f"module-native-protocol-unix socket={home}/pa auth-anonymous=1"]
        server = ["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", *(f"--load={it}" for it in modules)]
        with started(server, env=os.environ | {"HOME": home, "XDG_RUNTIME_DIR": home}, stderr=subprocess.DEVNULL):
            Path(home, "alsa.conf").write_text("pcm.!default { type pulse }\n")
            os.environ.update(PULSE_SERVER=f"unix:{home}/pa", ALSA_CONFIG_PATH=f"{home}/alsa.conf")
            wait("the sound server", Path(home, "pa").exists)
            yield


def the_music_is_heard(program: Program) -> None:
    program.start()
    with started(["parec", "--device=out.monitor", "--format=float32le"], stdout=subprocess.PIPE) as listener:
        wait("the music", lambda: np.frombuffer(listener.stdout.read(1 << 16), np.float32).max() > 0.02)
    program.close()


def check_devices(check: Check, system: str, packed: Path, recorded: Run) -> None:
    for device in ("cpu", "gpu"):
        os.environ["WGPU_BACKEND"] = "vulkan"
        with ExitStack() as stack:
            program = Program(stack, f"{system} {device}", packed, f"--device={device}")
            check(program.name, real_input_changes_an_option_that_is_saved_and_plays, program)
            program.close()
            check(program.name, recorded.gives_the_same_hashes_and_frames, program.name, program.frame_at)
    del os.environ["WGPU_BACKEND"]
    with ExitStack() as stack:
        program = Program(stack, f"{system} auto", packed)
        check(system, it_starts_with_no_options, program)
        check(system, the_music_is_heard, program)
        check(system, an_altered_recording_is_refused, program, recorded)
        check(system, the_licence_notices_are_inside, program)


def it_starts_with_no_options(program: Program) -> None:
    program.start()
    sees(program, "title", LOGO, 0.9)
    program.close()


def check_linux(check: Check, packed: Path, recorded: Run) -> None:
    with desktop(), speakers():
        check_devices(check, "linux", packed, recorded)


def it_opens_no_console_and_needs_no_library_of_mingw(packed: Path) -> None:
    headers = run("x86_64-w64-mingw32-objdump", "--private-headers", packed).decode()
    assert "(Windows GUI)" in headers and "DLL Name: lib" not in headers


def with_no_terminal_an_error_gets_a_message_box(packed: Path) -> None:
    with ExitStack() as stack:
        box = TitledGame(stack, "wine", "start", "/wait", "/unix", packed, "--replay=absent.replay")
        assert box.geometry()[3] < SIZE[1] * 2
        run("xdotool", "key", "Return")
        box.process.wait(PATIENCE)


def check_windows(check: Check, packed: Path, recorded: Run) -> None:
    os.environ.update(WINEPREFIX=str(WORK / "wine"), WINEDEBUG="-all", WINEDLLOVERRIDES="mscoree,mshtml=")
    with desktop(), speakers(), ExitStack() as stack:
        stack.callback(subprocess.run, ["wineserver", "--kill"])
        call("wineboot", "--init")
        library = WORK / "wine/drive_c/windows/system32/bcryptprimitives.dll"
        if not library.exists():
            call("x86_64-w64-mingw32-gcc", "-shared", "-xc", "-", "-ladvapi32", "-o", library, input=STAND_IN)
        check("windows", it_opens_no_console_and_needs_no_library_of_mingw, packed)
        check_devices(check, "windows", packed, recorded)
        check("windows", with_no_terminal_an_error_gets_a_message_box, packed)
