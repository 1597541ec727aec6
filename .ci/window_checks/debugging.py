"""The overlay, rewinding, the error screen and recordings."""

import re
from contextlib import ExitStack
from pathlib import Path

from .rig import BLUE, Game, run, wait

ERROR_BACKGROUND, TIMELINE, PAUSED = map(bytes.fromhex, ("2a1420", "5ab4ff", "ffd75a"))


def enlarge(game: Game) -> None:
    run("xdotool", "windowmove", game.window, 40, 40, "windowsize", game.window, 640, 360)
    game.shows((640, 360), (640, 360))


def pause(game: Game) -> int:
    """Pauses under the overlay, and gives the tick."""
    run("xdotool", "key", "F5")
    wait("the pause", lambda: PAUSED in game.picture("+repage", "-crop", "80x50+0+310"))
    game.read = len(game.log.read_text())
    return int(game.expect(r"inspected tick (\d+)")[1])


def has_failed(game: Game) -> bool:
    return game.picture().startswith(ERROR_BACKGROUND)


def the_overlay_takes_its_keys_only_while_it_shows(game: Game) -> None:
    enlarge(game)
    run("xdotool", "key", "F5", "F10")
    game.expect(r"KeyDown\(F5\)", r"KeyUp\(F10\)")
    assert "inspected" not in game.log.read_text(), "a hidden overlay asked the scene"
    seen = game.read
    run("xdotool", "key", "F12", "F9", "k")
    game.expect(r"KeyUp\(K\)", "inspected")
    wait("the overlay", lambda: TIMELINE in game.picture())
    game.click(401, 201, (100, 50))
    run("xdotool", "key", "F10")
    # One draw is the background, and the mark of the click is a second.
    once, twice = bytes.fromhex("5a50b4"), bytes.fromhex("2882e6")
    wait("the overdraw", lambda: once + twice * 4 + once in game.picture("+repage", "-crop", "6x1+399+201"))
    run("xdotool", "key", "F12")
    game.shows((640, 360), (640, 360))
    assert not re.search(r"\(F\d+\)", game.log.read_text()[seen:]), "the overlay's keys reached the game"


def keys_and_the_timeline_step_back(game: Game) -> None:
    enlarge(game)
    run("xdotool", "key", "F12")
    game.expect(r"inspected tick (?:[7-9]\d|\d{3})")
    game.click(401, 201, (100, 50))
    last = pause(game)
    for key, tick in (("F6", last - 1), ("shift+F6", last - 61), ("F7", last - 60), ("shift+F7", last)):
        run("xdotool", "key", key)
        game.expect(rf"inspected tick {tick}\b")
    run("xdotool", "keydown", "F7")
    wait("the key repeat", lambda: int(game.expect(r"inspected tick (\d+)")[1]) > last + 2)
    left, top, _, _ = game.geometry()
    track = top + game.picture("+repage", "-crop", "1x360+400+0").index(TIMELINE) // 3 + 2
    run("xdotool", "keyup", "F7", "mousemove", left + 400, track, "mousedown", 1, "mousemove", left, top, "mouseup", 1)
    game.expect(r"inspected tick 0\b")
    wait("the time before the click", lambda: game.picture("+repage", "-crop", "1x1+401+201") == BLUE)
    run("xdotool", "key", "F5", "F12")
    game.click(201, 201, (50, 50))


def a_pause_frees_a_captured_pointer(game: Game) -> None:
    def escapes() -> bool:
        run("xdotool", "mousemove_relative", 100, 0)
        left, _, width, _ = game.geometry()
        return int(re.findall(rb"x:(\d+)", run("xdotool", "getmouselocation"))[0]) > left + width

    game.click(100, 100, (50, 50))
    run("xdotool", "key", "F2")
    wait("the capture", lambda: not escapes() and "MouseMotion" in game.log.read_text())
    run("xdotool", "key", "F12", "F5")
    wait("a free pointer", escapes)


def an_error_shows_and_scrolls_until_escape(game: Game) -> None:
    enlarge(game)
    crashes = game.log.parent / "backbuffer/Events/crashes"
    crashes.mkdir(parents=True)
    for name in [*(f"crash-{second}-abcdef" for second in range(25)), "crash-1-the-bridge"]:
        (crashes / f"{name}.replay").touch()
    run("xdotool", "key", "8")
    wait("the error screen", lambda: has_failed(game))
    top = game.picture()
    assert top.count(b"\xff" * 3) > 5000, "there is no text"
    for command, is_at_top in ((("key", "End"), False), (("key", "Home"), True), (("key", "Next"), False)):
        run("xdotool", *command)
        wait("scrolling", lambda is_at_top=is_at_top: (game.picture() == top) == is_at_top)
    run("xdotool", "key", "Escape")
    game.ends(1)
    sizes = {path.stem: path.stat().st_size for path in crashes.iterdir()}
    assert len(sizes) == 21 and sum(map(bool, sizes.values())) == 1, sizes
    assert {"crash-6-abcdef", "crash-1-the-bridge"} <= sizes.keys(), sizes


def a_panic_in_draw_can_be_rewound(game: Game) -> None:
    run("xdotool", "key", "9")
    wait("the error screen", lambda: has_failed(game))
    run("xdotool", "key", "shift+F6")
    game.expect("inspected")
    run("xdotool", "key", "F5", "F12")
    game.shows((320, 180), (320, 180))
    run("xdotool", "key", "q")
    game.ends()


def players_get_the_error_screen_and_no_overlay(game: Game) -> None:
    with ExitStack() as stack:
        released = Game(stack, game.process.args[0])
        run("xdotool", "key", "F12", "8")
        released.expect(r"KeyDown\(F12\)")
        wait("the error screen", lambda: has_failed(released))
        assert TIMELINE not in released.picture()
        run("xdotool", "key", "shift+F6")
        run("wmctrl", "-ic", released.window)
        released.ends(1)


def real_play_under_the_overlay_replays_headless_to_the_same_frame(outpost: str, folder: Path) -> None:
    recording, last, replayed = folder / "play.replay", folder / "last.png", folder / "replayed.png"
    whole = ("+repage", "-sample", "320x180", "-depth", "8")

    def play(game: Game) -> None:
        wait("the title screen", lambda: bytes.fromhex("ffdca3") in game.picture())
        run("xdotool", "key", "Return")
        wait("the level", lambda: bytes.fromhex("c2fbf2") in game.picture("+repage", "-crop", "100x20+530+10"))
        run("xdotool", "keydown", "Right", "sleep", 1, "key", "space", "sleep", 0.5, "keyup", "Right")

    def replay() -> None:
        run(outpost, "--replay", recording, "--headless", "--screenshot", replayed)

    run("xdotool", "mousemove", 0, 0)
    with ExitStack() as stack:
        game = Game(stack, outpost, "--record", recording, "--screenshot", last)
        play(game)
        run("wmctrl", "-ic", game.window)
        game.ends()
    replay()
    assert last.read_bytes() == replayed.read_bytes()

    # A screenshot would turn the overlay off, so this time the window itself is the witness.
    with ExitStack() as stack:
        game = Game(stack, outpost, "--record", recording, "--dev")
        play(game)
        run("xdotool", "key", "F12", "F10", "shift+F6", "sleep", 0.3, "key", "F5", "space", "sleep", 0.5, "key", "F5")
        run("xdotool", "key", "F12")
        above_the_banner = (*whole, "-crop", "320x160+0+0")
        wait("the banner alone", lambda: bytes.fromhex("ffdca3") in game.picture() and TIMELINE not in game.picture())
        shown = game.picture(*above_the_banner)
        run("wmctrl", "-ic", game.window)
        game.ends()
    replay()
    assert run("convert", replayed, *above_the_banner, "rgb:-") == shown
