"""The packed game in headless Chromium, from its zip on a static server."""

import functools
import io
import shutil
import threading
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, sync_playwright
from window_checks.rig import PATIENCE, wait

from .outpost import LOGO, RECORDING, SIZE, Check, Run, real_input_changes_an_option_that_is_saved_and_plays, sees
from .tools import WORK

QUIET = "--disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync"
NO_CARD = "--disable-gpu"
WEB_GPU = """--enable-unsafe-webgpu --enable-features=Vulkan --use-vulkan=swiftshader --use-webgpu-adapter=swiftshader
    --use-angle=swiftshader --enable-unsafe-swiftshader"""
KEYS = {"left": "ArrowLeft", "right": "ArrowRight", "jump": "Space", "back": "Escape", "pause": "Escape"}
# The label of a control on the screen, and how far across it the finger goes.
THUMBS = {"left": ("+", 0.1), "right": ("+", 0.9), "jump": ("A", 0.5), "back": ("B", 0.5), "pause": ("II", 0.5)}
# The picture is twice the game's size, with room under it for the gamepad on the screen.
VIEW, TOP = {"width": 640, "height": 1000}, 320

# Notes the loudest sample that reaches the speakers, and the WebGPU device, so that a check can destroy it.
SPY = """
const start = AudioBufferSourceNode.prototype.start, request = globalThis.GPUAdapter?.prototype.requestDevice;
globalThis.loudest = null;
AudioBufferSourceNode.prototype.start = function (...times) {
  loudest = Math.max(loudest, ...(this.context.state == "running" ? this.buffer.getChannelData(0) : []));
  start.apply(this, times);
};
if (request) GPUAdapter.prototype.requestDevice = async function (wish) {
  return globalThis.card = await request.call(this, wish);
};
"""


class Silent(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def served(archive: Path, recorded: Run) -> Iterator[str]:
    """Hosts put a game in a folder of their own."""
    site = WORK / "site/games/1"
    zipfile.ZipFile(archive).extractall(site)
    assert all((site / it.name).read_bytes() == it.read_bytes() for it in archive.with_suffix("").iterdir())
    for recording in (RECORDING, recorded.altered):
        shutil.copy(recording, site)
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Silent, directory=WORK / "site")) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/games/1/index.html?v=3"
        server.shutdown()


class Tab:
    """The game in a browser with no history, played with keys and a mouse."""

    def __init__(self, browser: Browser, name: str, address: str, **options: object) -> None:
        self.name, self.address, self.page = name, address, browser.new_page(viewport=VIEW, **options)
        self.page.set_default_timeout(1000 * PATIENCE)
        self.page.add_init_script(SPY)
        self.thrown = []
        self.page.on("pageerror", self.thrown.append)

    def __enter__(self) -> "Tab":
        return self

    def __exit__(self, *_: object) -> None:
        self.page.close()
        assert not self.thrown, self.thrown

    def start(self, options: str = "") -> None:
        self.page.goto(self.address + options)
        self.page.wait_for_selector("#loading", state="detached")

    def listen(self, expression: str) -> Callable[[], list[str]]:
        """Starts the game, and gives the values of `expression` so far. A script of Playwright's would be a gesture."""
        values = []
        self.page.on("console", lambda line: values.append(line.text) if line.type == "info" else None)
        self.page.add_init_script(f"setInterval(() => console.info({expression}), 200)")
        self.page.goto(self.address)
        return lambda: self.page.wait_for_timeout(100) or values

    def device(self) -> str:
        return self.page.locator("#backbuffer-picture").get_attribute("data-backend") or "cpu"

    def message(self) -> str:
        return self.page.locator("#backbuffer-message").inner_text()

    def picture(self) -> Image.Image:
        shot = self.page.screenshot(clip={"x": 0, "y": TOP, "width": 2 * SIZE[0], "height": 2 * SIZE[1]})
        return Image.open(io.BytesIO(shot)).resize(SIZE, Image.NEAREST)

    def click(self, x: int, y: int) -> None:
        self.page.mouse.click(2 * x, TOP + 2 * y)

    def hold(self, button: str, is_down: bool) -> None:
        (self.page.keyboard.down if is_down else self.page.keyboard.up)(KEYS[button])

    def frame_at(self, tick: int) -> Image.Image:
        self.start(f"&replay={RECORDING.name}&skip={tick - 3}&ticks={tick}")
        assert self.message().startswith("The game has ended."), self.message()
        assert self.name.endswith(self.device()), self.device()
        return self.picture()


class Phone(Tab):
    """The same, played with fingers alone."""

    def __init__(self, browser: Browser, address: str) -> None:
        super().__init__(browser, "web touch", address, has_touch=True, device_scale_factor=2)
        self.screen, self.fingers = self.page.context.new_cdp_session(self.page), {}

    def click(self, x: int, y: int) -> None:
        self.page.touchscreen.tap(2 * x, TOP + 2 * y)

    def hold(self, button: str, is_down: bool) -> None:
        label, across = THUMBS[button]
        box = self.page.locator(".backbuffer-touch", has_text=label).bounding_box()
        x, y = box["x"] + across * box["width"], box["y"] + box["height"] / 2
        self.fingers[button] = {"id": list(THUMBS).index(button), "x": x, "y": y}
        points = list(self.fingers.values()) if is_down else [self.fingers.pop(button)]
        kind = "touchStart" if is_down else "touchEnd"
        self.screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def a_bar_shows_the_download_and_a_missing_file_is_named(tab: Tab) -> None:
    held = []
    tab.page.route("**/game.pack*", held.append)
    tab.page.goto(tab.address)
    tab.page.wait_for_function("0.5 < document.querySelector('progress').position")
    assert tab.page.evaluate("document.querySelector('progress').position") < 1
    tab.page.screenshot(path=WORK / "screenshots/web-loading.png")
    held[0].fulfill(status=404)
    tab.page.get_by_text("game.pack").wait_for()
    tab.page.unroute("**/game.pack*")


def sound_waits_for_a_key_and_the_page_takes_the_icon(tab: Tab) -> None:
    heard = tab.listen("`${loudest} ${document.querySelector('link[rel=icon]').href.slice(0, 10)}`")
    wait("the game", lambda: heard().count("null data:image") > 15)
    tab.page.keyboard.press("ArrowDown")
    wait("the music", lambda: float(heard()[-1].split()[0].replace("null", "0")) > 0.02)


def an_altered_recording_is_refused(tab: Tab) -> None:
    tab.start("&replay=altered.replay&headless")
    assert "differs from its recording" in tab.message(), tab.message()


def the_game_outlives_its_card(tab: Tab) -> None:
    tab.start()
    sees(tab, "title", LOGO, 0.9)
    tab.page.evaluate("""() => {
        const canvas = globalThis.lost = document.getElementById("backbuffer-picture");
        if (canvas.dataset.backend == "webgpu") card.destroy();
        else canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
    }""")
    tab.page.wait_for_function("!lost.isConnected")
    sees(tab, "title", LOGO, 0.9)
    assert tab.device() == "gl"


def fullscreen_takes_in_the_picture(tab: Tab) -> None:
    tab.start()
    sees(tab, "title", LOGO, 0.9)
    tab.page.keyboard.press("F11")
    tab.page.wait_for_function("document.fullscreenElement?.querySelector('#backbuffer-picture')")
    tab.page.keyboard.press("F11")
    tab.page.wait_for_function("!document.fullscreenElement")


def a_saved_wish_for_fullscreen_waits_for_a_key(tab: Tab) -> None:
    save = '{"format": 1, "version": 1, "data": {"fullscreen": true}}'
    tab.page.add_init_script(f"localStorage['backbuffer/Outpost/save-options.json'] = '{save}'")
    heard = tab.listen("`${document.getElementById('backbuffer-picture') != null} ${document.fullscreenElement?.id}`")
    wait("the game", lambda: heard().count("true undefined") > 10)
    tab.page.keyboard.press("ArrowDown")
    wait("fullscreen", lambda: "true backbuffer" in heard())


def a_page_that_is_hidden_as_it_starts_stands_still_and_then_plays(tab: Tab) -> None:
    # Headless Chromium hides no tab, so the page is told so. It learns of its place on the screen only afterwards.
    tab.page.add_init_script("""
        let state = "visible";
        Object.defineProperty(document, "hidden", { get: () => state == "hidden" });
        Object.defineProperty(document, "visibilityState", { get: () => state });
        globalThis.become = (next) => { state = next; document.dispatchEvent(new Event("visibilitychange")); };
        globalThis.IntersectionObserver = class { observe() { setTimeout(become, 0, "hidden"); } };
    """)
    tab.start()
    tab.page.wait_for_selector("#backbuffer-picture")
    tab.page.wait_for_function("document.hidden")
    pictures = [tab.page.wait_for_timeout(500) or tab.picture() for _ in range(2)]
    assert pictures[0] == pictures[1]
    tab.page.evaluate("become('visible')")
    sees(tab, "title", LOGO, 0.9)


def check_web(check: Check, archive: Path, recorded: Run) -> None:
    with served(archive, recorded) as address, sync_playwright() as playwright:
        # SwiftShader is software, which only `device=gpu` accepts.
        for device, flags in (("cpu", NO_CARD), ("gl", NO_CARD), ("webgpu", WEB_GPU)):
            name, options = f"web {device}", "" if device == "cpu" else "&device=gpu"
            arguments = f"{QUIET} {flags}".split()
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=arguments)
            of_cpu = [
                a_bar_shows_the_download_and_a_missing_file_is_named,
                sound_waits_for_a_key_and_the_page_takes_the_icon,
                an_altered_recording_is_refused,
                fullscreen_takes_in_the_picture,
                a_saved_wish_for_fullscreen_waits_for_a_key,
                a_page_that_is_hidden_as_it_starts_stands_still_and_then_plays,
            ]
            own = of_cpu if device == "cpu" else [the_game_outlives_its_card]
            for test in [real_input_changes_an_option_that_is_saved_and_plays, *own]:
                with Tab(browser, name, address + options) as tab:
                    check(name, test, tab)
            with Tab(browser, name, address + options) as tab:
                check(name, recorded.gives_the_same_hashes_and_frames, name, tab.frame_at)
            if device == "cpu":
                with Phone(browser, address) as phone:
                    check(phone.name, real_input_changes_an_option_that_is_saved_and_plays, phone)
            browser.close()
