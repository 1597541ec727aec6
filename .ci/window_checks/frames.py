"""The window's size, its picture and its pace."""

import re
import time
from contextlib import ExitStack

from .rig import DESKTOP, Game, run, wait


def picture_and_mouse_stay_aligned_after_a_resize(game: Game) -> None:
    run("xdotool", "windowmove", game.window, 40, 40, "windowsize", game.window, 700, 500)
    game.shows((700, 500), (640, 360))
    game.click(30, 70, (0, 0))
    game.click(669, 429, (159, 89))
    run("xdotool", "key", "f")
    game.shows((700, 500), (700, 394))
    game.click(351, 251, (80, 45))


def fullscreen_keeps_the_mouse_aligned_and_restores_the_old_size(game: Game) -> None:
    # X asks for exclusive fullscreen, in the only mode that this server has.
    for key in ("F11", "alt+Return", "x"):
        left, top, _, _ = before = game.geometry()
        game.click(101, 41, (50, 20))
        run("xdotool", "key", key)
        game.shows(DESKTOP, (960, 540))
        # The pointer stays where it is, and the picture has moved under it.
        run("xdotool", "click", 1)
        assert game.expect(r"MouseDown\(Left\) at (.*)")[1] == str([(left + 101 - 32) // 6, (top + 41 - 114) // 6])
        game.click(991, 653, (159, 89))
        run("xdotool", "key", key)
        game.shows((320, 180), (320, 180))
        assert game.geometry()[2:] == before[2:]
    assert not re.search(r"F11|Enter", game.log.read_text()), "the fullscreen keys reached the game"


def the_game_changes_its_title_and_size(game: Game) -> None:
    run("xdotool", "key", "t", "r")
    game.shows((480, 270), (480, 270))
    run("xdotool", "windowsize", game.window, 80, 61)
    game.shows((80, 61), (80, 45))
    run("xdotool", "key", "r")
    game.shows((480, 270), (480, 270))
    wait("the title", lambda: "Sự kiện" in run("xprop", "-id", game.window, "_NET_WM_NAME").decode())


def a_high_density_display_keeps_the_mouse_aligned(game: Game) -> None:
    with ExitStack() as stack:
        dense = Game(stack, game.process.args[0], WINIT_X11_SCALE_FACTOR="1.5")
        dense.shows((480, 270), (480, 270))
        dense.click(302, 31, (100, 10))


def a_stale_wayland_display_gives_way_to_x11(game: Game) -> None:
    with ExitStack() as stack:
        stale = Game(stack, game.process.args[0], WAYLAND_DISPLAY=str(game.log.with_name("gone")))
        stale.shows((320, 180), (320, 180))


def a_minimised_game_ticks_without_drawing_and_recovers(game: Game) -> None:
    run("xdotool", "windowminimize", "--sync", game.window)
    game.expect(r"Focus\(false\)")
    wait("ticks with no frames", lambda: len({game.expect(r"tick \d+ frames (\d+)")[1] for _ in range(2)}) == 1)
    game.activate()
    game.shows((320, 180), (320, 180))
    game.click(10, 10, (5, 5))


def the_frame_cap_holds(game: Game) -> None:
    # A slow machine draws fewer frames, so only the upper bound is checked.
    began = time.monotonic()
    run("xdotool", "key", "p", "sleep", 1, "key", "p")
    first, second = (int(game.expect(r"tick \d+ frames (\d+)")[1]) for _ in range(2))
    assert 0 < second - first <= 30 * (time.monotonic() - began) + 3


def closing_the_window_unloads_the_scenes(game: Game) -> None:
    run("wmctrl", "-ic", game.window)
    game.expect("unloaded")
    game.ends()
