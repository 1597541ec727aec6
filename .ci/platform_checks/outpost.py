"""What is done to Outpost on every platform, and the pictures that it must show."""

import itertools
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

import numpy as np
from PIL import Image
from window_checks.rig import run, wait

from .tools import ROOT, WORK

SIZE = (320, 180)
PICTURES = ROOT / "games/outpost/tests/pictures"
RECORDING = ROOT / "games/outpost/tests/playthrough.replay"
TICKS_BETWEEN_FRAMES = 2500

# Parts of the picture, as left, top, right and bottom.
Box = tuple[int, int, int, int]
LOGO, OPTIONS, PAUSE, SCORE = (110, 28, 210, 42), (40, 14, 280, 166), (112, 58, 208, 120), (262, 2, 318, 16)
# These are on their buttons whether or not the menu has "Quit".
ONE_PLAYER_BUTTON, OPTIONS_BUTTON = (160, 85), (160, 130)
SCORE_COLOR = (0xC2, 0xFB, 0xF2)

Check = Callable[..., None]


class Player(Protocol):
    """Real input to a running game, and real screenshots of it."""

    name: str

    def start(self) -> None:
        """Ends the game if it runs, and starts it again with the same saves."""

    def picture(self) -> Image.Image:
        """At the game's own size."""

    def click(self, x: int, y: int) -> None: ...

    def hold(self, button: str, is_down: bool) -> None:
        """`button` is left, right, jump, back or pause."""


def likeness(a: Image.Image, b: Image.Image, box: Box = (0, 0, *SIZE), slack: int = 2) -> float:
    """The share of pixels that are the same, but for a card's rounding."""
    a, b = (np.asarray(it.convert("RGB").crop(box), int) for it in (a, b))
    return float((abs(a - b).max(axis=2) <= slack).mean())


def keep(picture: Image.Image, name: str) -> Image.Image:
    (WORK / "screenshots").mkdir(exist_ok=True)
    picture.save(WORK / "screenshots" / f"{name.replace(' ', '-')}.png")
    return picture


def sees(player: Player, stored: str, box: Box, least: float = 1) -> None:
    wanted = Image.open(PICTURES / f"{stored}.png")
    wait(stored, lambda: likeness(keep(player.picture(), f"{player.name} {stored}"), wanted, box) >= least)


def tap(player: Player, button: str) -> None:
    player.hold(button, True)
    player.hold(button, False)


def open_options(player: Player, language: str) -> None:
    player.start()
    # Clouds drift behind the logo.
    sees(player, "title", LOGO, 0.9)
    player.click(*OPTIONS_BUTTON)
    sees(player, f"options-{language}", OPTIONS)


def leave_options(player: Player, way: str, language: str) -> None:
    tap(player, way)
    sees(player, f"options-{language}", OPTIONS)
    tap(player, "back")
    sees(player, "title", LOGO, 0.9)


def real_input_changes_an_option_that_is_saved_and_plays(player: Player) -> None:
    def score() -> bytes:
        digits = (np.asarray(player.picture().convert("RGB").crop(SCORE), int) == SCORE_COLOR).all(axis=2)
        return digits.tobytes() if digits.sum() > 100 else b""

    open_options(player, "english")
    leave_options(player, "right", "vietnamese")
    open_options(player, "vietnamese")
    leave_options(player, "left", "english")
    player.click(*ONE_PLAYER_BUTTON)
    # The doors that open on the stage uncover the score bit by bit.
    readings = []
    wait("the stage", lambda: readings.append(score()) or (readings[-1] and readings[-4:] == readings[-1:] * 4))
    player.hold("right", True)
    wait("a crystal's points", lambda: score() not in (b"", readings[-1]))
    tap(player, "jump")
    keep(player.picture(), f"{player.name} stage")
    player.hold("right", False)
    tap(player, "pause")
    sees(player, "pause", PAUSE)


class Run:
    """The recording of the whole game, with frames of it from the Linux program's CPU device."""

    def __init__(self, program: Path) -> None:
        self.frames: dict[int, Image.Image] = {}
        for tick in itertools.count(TICKS_BETWEEN_FRAMES, TICKS_BETWEEN_FRAMES):
            run(program, "--headless", "--replay", RECORDING, "--ticks", tick, "--screenshot", WORK / "frame.png")
            frame = Image.open(WORK / "frame.png").convert("RGB")
            # Past the end, the last frame comes again. So the last of these has had every hash checked.
            if frame in self.frames.values():
                break
            self.frames[tick] = keep(frame, f"reference {tick}")
        # A replay that did not compare hashes would pass too, so each platform must refuse this one.
        self.altered = WORK / "altered.replay"
        original = RECORDING.read_bytes()
        self.altered.write_bytes(original[:-1] + bytes([original[-1] ^ 1]))

    def gives_the_same_hashes_and_frames(self, name: str, frame_at: Callable[[int], Image.Image]) -> str:
        slack = 0 if name.endswith("cpu") else 2
        shares = {
            tick: likeness(keep(frame_at(tick), f"{name} {tick}"), frame, slack=slack)
            for tick, frame in self.frames.items()
        }
        # For a card, this is the tolerance of spaces in docs/gpu.md.
        assert min(shares.values()) >= (1 if slack == 0 else 49 / 50), shares
        return f"({len(shares)} frames, the worst {min(shares.values()):.2%} within {slack})"
