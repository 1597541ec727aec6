"""Outpost, the examples and the viewer, and their files."""

import json
import os
import shutil
import subprocess
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from .rig import BLUE, PATIENCE, RED, Game, run, wait


def saves_reach_the_data_folder_only_in_real_play(game: Game) -> None:
    data = game.log.parent
    for options, count in (([], 1), (["--ticks=100000"], 1), ([], 2)):
        with ExitStack() as stack:
            again = Game(stack, game.process.args[0], *options, XDG_DATA_HOME=str(data))
            run("xdotool", "key", "F4")
            again.expect(f"saved {count},")
    assert json.loads((data / "backbuffer/Events/save-count.json").read_text())["data"] == 2


def a_second_copy_is_refused_until_the_first_has_ended(saves: str, folder: Path) -> None:
    environment = {"XDG_DATA_HOME": str(folder)}
    for _ in range(2):
        with ExitStack() as stack:
            Game(stack, saves, **environment)
            second = subprocess.run(saves, env=os.environ | environment, capture_output=True, timeout=PATIENCE)
            assert second.returncode == 1 and b"already running" in second.stderr, second


def the_screenshot_is_the_same_with_a_window_and_without(outpost: str, folder: Path) -> None:
    run("xdotool", "mousemove", 0, 0)
    run(outpost, "--ticks", 90, "--screenshot", folder / "window.png")
    run(outpost, "--ticks", 90, "--screenshot", folder / "headless.png", "--headless")
    assert (folder / "window.png").read_bytes() == (folder / "headless.png").read_bytes()


def a_target_folder_outside_the_workspace_finds_the_assets(outpost: str, folder: Path) -> None:
    program = shutil.copy(outpost, folder)
    command, options = [program, "--headless", "--ticks=1"], {"cwd": folder, "capture_output": True, "text": True}
    assert str(folder.resolve() / "assets") in subprocess.run(command, **options).stderr
    shutil.copy(f"{outpost}.d", folder)
    subprocess.run(command, check=True, **options)


def outpost_plays_pauses_and_quits(outpost: str, folder: Path) -> None:
    sun, panel = bytes.fromhex("ffdca3"), bytes.fromhex("7f4a86" * 2 + "261d45" * 2 * 106 + "7f4a86" * 2)
    with ExitStack() as stack:
        game = Game(stack, outpost, "--screenshot", folder / "last.png")
        icon = run("xprop", "-id", game.window, "-len", 64, "32c", "_NET_WM_ICON")
        assert b"= 64, 64" in icon, "the window has no icon"
        wait("the title screen", lambda: sun in game.picture())
        left, top, _, _ = game.geometry()
        run("xdotool", "mousemove", left + 320, top + 158, "click", 1)
        # Only the level writes in the colour of the crystals at the top right.
        wait("the level", lambda: bytes.fromhex("c2fbf2") in game.picture("+repage", "-crop", "100x20+530+10"))
        run("xdotool", "key", "Escape")
        wait("the pause", lambda: panel in game.picture())
        above_the_menu = ("+repage", "-crop", "640x150+0+0")
        paused = game.picture(*above_the_menu)
        run("wmctrl", "-ic", game.window)
        game.ends()
    assert run("convert", folder / "last.png", "-sample", "200%", *above_the_menu, "-depth", 8, "rgb:-") == paused


def the_examples_draw_and_follow_the_arrows(programs: dict[str, str], folder: Path) -> None:
    for name, moves in (("hello", False), ("map", True), ("platformer", True)):
        with ExitStack() as stack:
            game = Game(stack, programs[name], "--screenshot", folder / "moved.png")
            wait("a picture", lambda game=game: len(set(game.picture())) > 8)
            before = game.picture()
            if moves:
                run("xdotool", "keydown", "Right")
                # More than an animation could change: the view has scrolled.
                wait("scrolling", lambda game=game, old=before: sum(map(int.__ne__, old, game.picture())) > 50_000)
                run("xdotool", "keyup", "Right")
            run("wmctrl", "-ic", game.window)
            game.ends()
        run(programs[name], "--headless", "--ticks", 1, "--screenshot", folder / "still.png")
        assert ((folder / "moved.png").read_bytes() != (folder / "still.png").read_bytes()) == moves, name


def the_viewer_moves_zooms_and_switches_layers_and_shapes(backbuffer: str, folder: Path) -> None:
    run("convert", "-size", "8x8", "xc:blue", "xc:red", "+append", folder / "tiles.png")
    (folder / "map.tmx").write_text(
        """<map width="2" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="tiles.png"/>
        <tile id="0"><objectgroup><object x="2" y="2" width="4" height="4"/></objectgroup></tile></tileset>
        <layer name="Blue"><data encoding="csv">1,0</data></layer>
        <layer name="Red"><data encoding="csv">0,2</data></layer></map>"""
    )
    with ExitStack() as stack:
        game = Game(stack, backbuffer, "view", folder / "map.tmx")

        def span(color: bytes, tolerance: int = 0) -> range:
            """The columns of the window's middle row from the first to the last that has this colour."""
            row = game.picture("+repage", "-crop", f"x1+0+{game.geometry()[3] // 2}")
            # A thin line is blended with what lies under it.
            gaps = [abs(value - color[index % 3]) for index, value in enumerate(row)]
            found = [x for x in range(len(row) // 3) if sum(gaps[x * 3 : x * 3 + 3]) <= tolerance]
            return range(found[0], found[-1] + 1) if found else range(0)

        def presses(key: str, what: str, condition: Callable[[], object]) -> None:
            run("xdotool", "key", key)
            wait(what, condition)

        # The window is larger than this desktop.
        run("xdotool", "windowsize", game.window, 640, 360, "windowmove", game.window, 40, 40)
        wait("both layers", lambda: game.geometry()[2] == 640 and span(BLUE).stop == span(RED).start == 320)
        fitted, mark = span(BLUE), (bytes.fromhex("ff00ff"), 200)
        presses("2", "one layer", lambda: not span(RED) and span(BLUE) == fitted)
        presses("2", "both layers again", lambda: span(RED))
        assert not span(*mark)
        presses("c", "the collision shape", lambda: span(*mark) and set(span(*mark)) < set(fitted))
        presses("c", "no collision shape", lambda: not span(*mark))
        run("xdotool", "keydown", "Right")
        wait("the map move left", lambda: span(BLUE).stop < fitted.stop)
        run("xdotool", "keyup", "Right")
        presses("Home", "the map fitted again", lambda: span(BLUE) == fitted)
        left, top, _, _ = game.geometry()
        run("xdotool", "mousemove", left + 320, top + 180, "click", "--repeat", 2, 4)
        wait("twice the size", lambda: abs(len(span(BLUE)) - 2 * len(fitted)) <= 2)
        held = span(BLUE).start
        run("xdotool", "mousedown", 1, "sleep", 0.2, "mousemove_relative", 40, 0)
        wait("the map follow the pointer", lambda: abs(span(BLUE).start - held - 40) <= 1)
        run("xdotool", "mouseup", 1, "key", "Escape")
        game.ends()
