"""Keys, typing, the mouse and the focus."""

import os
import re
import subprocess
from contextlib import ExitStack

from .rig import DESKTOP, PATIENCE, Game, run, wait


def keys_arrive_once_and_in_order(game: Game) -> None:
    run("xdotool", "key", "--delay", 0, "a", "Left", "space", "Shift_L", "KP_Enter")
    game.expect(
        *(
            rf"Key{edge}\({key}\)"
            for key in ("A", "Left", "Space", "ShiftLeft", "NumpadEnter")
            for edge in ("Down", "Up")
        )
    )
    # Long enough for the server to repeat the key.
    run("xdotool", "keydown", "j", "sleep", 1, "keyup", "j", "key", "k")
    game.expect(r"KeyUp\(K\)")
    assert re.findall(r"Key(\w+)\(J\)", game.log.read_text()) == ["Down", "Up"]


def all_mouse_buttons_and_the_wheel_arrive(game: Game) -> None:
    game.click(51, 60, (25, 30))
    for number, name in ((2, "Middle"), (3, "Right"), (8, "Back"), (9, "Forward"), (10, r"Other\(10\)")):
        run("xdotool", "click", number)
        game.expect(rf"MouseDown\({name}\)", rf"MouseUp\({name}\)")
    for number, notches in ((4, "0.0, -1.0"), (5, "0.0, 1.0"), (6, "-1.0, 0.0"), (7, "1.0, 0.0")):
        run("xdotool", "click", number)
        game.expect(rf"Wheel\(Vec2\({notches}\)\)")
    run("xdotool", "click", "--repeat", 3, "--delay", 0, 5, "key", "k")
    game.expect(r"KeyUp\(K\)")
    assert game.log.read_text().count("Wheel") == 7, "each click of the wheel is one notch"


def a_missing_keyboard_library_is_named(game: Game) -> None:
    # The loader gives up at the first file of the name, so an empty one hides the real library.
    for name in ("libxkbcommon-x11.so.0", "libxkbcommon-x11.so"):
        game.log.with_name(name).touch()
    environment = os.environ | {"LD_LIBRARY_PATH": str(game.log.parent)}
    ended = subprocess.run(game.process.args, env=environment, capture_output=True, text=True, timeout=PATIENCE)
    assert ended.returncode == 1 and "libxkbcommon-x11-0" in ended.stderr and "--headless" in ended.stderr, ended


def losing_focus_releases_what_is_held(game: Game) -> None:
    run("xdotool", "keydown", "d")
    game.expect(r"KeyDown\(D\)")
    assert "Focus" not in game.log.read_text(), "a new window must not seem to lose focus"
    with ExitStack() as stack:
        other = Game(stack, game.process.args[0])
        game.expect(r"KeyUp\(D\)", r"Focus\(false\)")
        run("xdotool", "keyup", "d", "key", "q")
        other.expect("unloaded")
        other.ends()
        assert "(D)" not in other.log.read_text(), "a key held from before reached the new window"


def typing_follows_the_layout_and_keys_keep_their_places(game: Game) -> None:
    run("setxkbmap", "fr")
    try:
        with ExitStack() as stack:
            french = Game(stack, game.process.args[0])
            run("xdotool", "key", "F4", "F1")
            french.expect("saved 1, and W is labelled Z", r"KeyUp\(F1\)")
            run("xdotool", "key", "z", "BackSpace", "ctrl+z", "dead_circumflex", "e", "shift+z", "Return")
            french.expect(r"KeyDown\(W\)", "typed Enter")
            typed = re.findall(r"typed (?!Composing)(.*)", french.log.read_text())
            assert typed == ['Text("z")', "Backspace", 'Text("ê")', 'Text("Z")', "Enter"], typed
    finally:
        run("setxkbmap", "us")


def a_captured_mouse_moves_without_end_and_stays_in_the_window(game: Game) -> None:
    game.click(100, 100, (50, 50))
    left, top, width, height = game.geometry()
    run("xdotool", "key", "F2")

    def motion() -> float:
        run("xdotool", "mousemove_relative", 100, 0)
        return sum(map(float, re.findall(r"MouseMotion\(Vec2\(([-.\d]+)", game.log.read_text())))

    def is_inside() -> bool:
        x, y = map(int, re.findall(rb"[xy]:(\d+)", run("xdotool", "getmouselocation")))
        return 0 <= x - left <= width and 0 <= y - top <= height

    wait("motion past the desktop's edge", lambda: motion() > 2 * DESKTOP[0])
    assert is_inside()
    run("xdotool", "key", "F2")
    wait("a free pointer", lambda: motion() and not is_inside())


def a_game_can_stop_while_it_has_no_focus(game: Game) -> None:
    run("xdotool", "key", "F3")
    game.expect(r"KeyUp\(F3\)")
    with ExitStack() as stack:
        other = Game(stack, game.process.args[0])
        game.expect(r"Focus\(false\)")
        game.activate()
        other.expect(r"Focus\(false\)")
        # A stopped game that lost the focus again before its next tick would keep both events for later.
        game.expect(r"Focus\(true\)")
        other.activate()
        game.expect(r"Focus\(false\)")
        seen = game.read
        # Without the focus, a running game prints twice a second.
        run("xdotool", "sleep", 1.6)
        assert game.log.read_text()[seen:].count("tick") <= 1
    game.activate()
    game.click(10, 10, (5, 5))
