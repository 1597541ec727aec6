"""An X server, and a game that runs on it."""

import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

PATIENCE = 60
DESKTOP = (1024, 768)
RED, GREEN, BLUE, BLACK = b"\xff\0\0", b"\0\xff\0", b"\0\0\xff", b"\0\0\0"


def run(*command: object) -> bytes:
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, timeout=PATIENCE).stdout


def wait(what: str, condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError(f"never saw {what}")
        time.sleep(0.03)


@contextmanager
def started(command: list[str], **options: object) -> Iterator[subprocess.Popen]:
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def desktop() -> Iterator[None]:
    """Starts an X server on a free display, and a window manager."""
    server = ["Xvfb", "-displayfd", "1", "-screen", "0", "{}x{}x24".format(*DESKTOP), "-nolisten", "tcp", "-noreset"]
    with started(server, stdout=subprocess.PIPE) as xvfb:
        number = xvfb.stdout.readline().decode().strip()
        assert number, "Xvfb did not start"
        os.environ.update(DISPLAY=f":{number}", WINIT_X11_SCALE_FACTOR="1", LC_ALL="C.UTF-8")
        for name in ("WAYLAND_DISPLAY", "WAYLAND_SOCKET"):
            os.environ.pop(name, None)
        # Openbox ignores windows that appear while it starts, and runs this command once it is ready.
        manager = ["openbox", "--sm-disable", "--startup", "echo ready"]
        with started(manager, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as openbox:
            assert any(b"ready" in line for line in openbox.stdout), "openbox did not start"
            yield


class Game:
    """A running game, its window, and what it has printed."""

    def __init__(self, stack: ExitStack, *command: object, **environment: str) -> None:
        self.log = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "log"
        output = stack.enter_context(self.log.open("w"))
        home = {"XDG_DATA_HOME": str(self.log.parent)}
        options = {"stdout": output, "cwd": self.log.parent, "env": os.environ | home | environment}
        self.process = stack.enter_context(started(list(map(str, command)), **options))
        self.read = 0
        wait("the window", self.find)
        self.activate()

    def find(self) -> bool:
        assert self.process.poll() is None, "the game ended"
        listing = subprocess.run(["wmctrl", "-lp"], capture_output=True, text=True).stdout
        rows = map(str.split, listing.splitlines())
        self.window = next((row[0] for row in rows if row[2] == str(self.process.pid)), "")
        return bool(self.window)

    def activate(self) -> None:
        run("wmctrl", "-ia", self.window)
        active = f"# {int(self.window, 16):#x}\n".encode()
        wait("the focus", lambda: active in run("xprop", "-root", "_NET_ACTIVE_WINDOW"))

    def expect(self, *patterns: str) -> re.Match:
        """Waits for lines that start with these patterns, in this order, after those already expected."""
        for pattern in patterns:
            line = re.compile(f"^{pattern}.*\n", re.MULTILINE)
            try:
                wait(pattern, lambda line=line: line.search(self.log.read_text(), self.read))
            except AssertionError:
                print(self.log.read_text())
                raise
            match = line.search(self.log.read_text(), self.read)
            self.read = match.end()
        return match

    def geometry(self) -> list[int]:
        """Left, top, width and height."""
        text = run("xwininfo", "-id", self.window).decode()
        return [int(n) for n in re.findall(r"(?:Absolute upper-left .|Width|Height): +(-?\d+)", text)]

    def picture(self, *edits: str) -> bytes:
        left, top, width, height = self.geometry()
        return run(
            "convert", "-quiet", "x:root", "-crop", f"{width}x{height}+{left}+{top}", *edits, "-depth", 8, "rgb:-"
        )

    def shows(self, size: tuple[int, int], inner: tuple[int, int]) -> None:
        """Waits for a window of `size` whose picture, of size `inner`, lies centred between black bars."""
        left, top = ((outer - side) // 2 for outer, side in zip(size, inner, strict=True))
        row = BLACK * left + BLUE * inner[0] + BLACK * (size[0] - left - inner[0])
        expected = BLACK * size[0] * top + row * inner[1] + BLACK * size[0] * (size[1] - top - inner[1])
        # The red mark of the latest click counts as blue.
        unmarked = ("-fill", "blue", "-opaque", "red")
        wait(f"{inner} in {size}", lambda: self.picture(*unmarked) == expected)

    def click(self, x: int, y: int, pixel: tuple[int, int]) -> None:
        """Clicks in the window. The game must name `pixel`, and its mark must show under the pointer."""
        left, top, width, _ = self.geometry()
        run("xdotool", "mousemove", left + x, top + y, "click", 1)
        assert self.expect(r"MouseDown\(Left\) at (.*)")[1] == str(list(pixel)), self.log.read_text()
        start = (y * width + x) * 3
        wait("the mark under the pointer", lambda: self.picture()[start : start + 3] == RED)

    def draws_on(self, device: str, mode: str = "") -> None:
        def reports() -> bool:
            run("xdotool", "key", "p")
            return self.expect(r"tick .* device (.*)")[1].startswith(f"{device} mode {mode}")

        wait(f"the {device} device {mode}", reports)

    def ends(self, status: int = 0) -> None:
        assert self.process.wait(PATIENCE) == status
