"""Graphics cards, and switching between devices."""

import os
from contextlib import ExitStack
from pathlib import Path

from .frames import the_frame_cap_holds
from .rig import BLACK, BLUE, GREEN, Game, run, wait


def surfaces_survive_losses_and_switches(game: Game) -> None:
    clicks = 0

    def adds_a_mark_on(device: str) -> None:
        nonlocal clicks
        clicks += 1
        game.draws_on(device)
        game.click(10 * clicks, 20, (5 * clicks, 10))
        run("xdotool", "keydown", "s")
        row = BLUE * 2 + (BLUE * 8 + GREEN * 2) * clicks + BLUE * (318 - 10 * clicks)
        wait(f"{clicks} marks", lambda: game.picture() == BLUE * 320 * 20 + row * 2 + BLUE * 320 * 158)
        run("xdotool", "keyup", "s")

    adds_a_mark_on("gpu")
    for key, line, device in (
        ("l", "the gpu device is rebuilt", "gpu"),
        ("2", "drawing on the CPU", "cpu"),
        ("1", f"drawing on .*, through {os.environ['WGPU_BACKEND']}", "gpu"),
        ("l", "the gpu device is rebuilt", "gpu"),
        ("l", "the gpu device is rebuilt", "gpu"),
        ("l", "the gpu device keeps failing", "cpu"),
        ("1", "drawing on .*, through", "gpu"),
    ):
        run("xdotool", "key", key)
        game.expect(f"log: {line}")
        adds_a_mark_on(device)


def vsync_switches_and_the_cap_holds_without_it(game: Game) -> None:
    game.draws_on("gpu", "Some(Fifo)")
    run("xdotool", "key", "v")
    # wgpu's OpenGL has only the one mode here.
    game.draws_on("gpu", "Some(Fifo)" if os.environ["WGPU_BACKEND"] == "gl" else "Some(Immediate)")
    game.click(10, 10, (5, 5))
    the_frame_cap_holds(game)


def a_window_past_the_texture_limit_still_shows_the_game(game: Game) -> None:
    # The middle of the window, where the picture is, lies on the desktop.
    run("xdotool", "windowsize", game.window, 20_000, 90, "windowmove", game.window, -9_800, 40)
    game.draws_on("cpu")
    wait("the picture", lambda: run("convert", "x:root", "-depth", 8, "rgb:-").count(BLUE * 160) >= 90)
    run("xdotool", "windowsize", game.window, 320, 180, "windowmove", game.window, 40, 40)
    game.draws_on("gpu")
    game.shows((320, 180), (320, 180))


def auto_starts_with_no_back_end_and_says_why(game: Game) -> None:
    with ExitStack() as stack:
        bare = Game(stack, game.process.args[0], BACKBUFFER_DEVICE="", WGPU_BACKEND="glide")
        bare.expect("log: passed over every back end", "log: drawing on the CPU")
        run("xdotool", "key", "1")
        bare.expect("log: the CPU takes over")
        bare.click(10, 10, (5, 5))


def both_devices_fill_a_window_alike(backbuffer: str, folder: Path) -> None:
    # The viewer is smooth art, so its frame is filtered to the size of the window.
    run("convert", "-size", "64x48", "-seed", 1, "plasma:", "-depth", 8, folder / "plasma.png")
    pictures = []
    for device in ("cpu", "gpu"):
        with ExitStack() as stack:
            game = Game(stack, backbuffer, "view", folder / "plasma.png", "--device", device)
            run("xdotool", "windowsize", game.window, 701, 500, "windowmove", game.window, 40, 40, "key", "h")

            def is_ready(game: Game = game) -> bool:
                picture = game.picture()
                if pictures:
                    gaps = map(abs, map(int.__sub__, picture, pictures[0]))
                    return len(picture) == len(pictures[0]) and max(gaps) <= 1
                # With the help hidden, the top of the picture is plain.
                top = picture[701 * 3 * 53 : 701 * 3 * 70]
                return top == bytes.fromhex("28282e") * 701 * 17 and picture[: 701 * 3 * 53] == BLACK * 701 * 53

            wait(f"the picture on the {device} device", is_ready)
            pictures.append(game.picture())
