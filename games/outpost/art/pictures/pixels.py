"""Outpost's one palette, and pictures made of its letters."""

import math
from collections.abc import Callable, Iterator
from pathlib import Path

from PIL import Image

# fmt: off
PALETTE = {
    # dusk, from ink to white
    "0": "17122b", "1": "261d45", "2": "3b2a5e", "3": "573876", "4": "7f4a86", "5": "b05f8c", "6": "e07f86",
    "7": "f8ab84", "8": "ffdca3", "w": "fff8ec",
    # plants
    "d": "17344a", "p": "1d565c", "m": "2b8569", "l": "58b86e", "L": "b4e278",
    # earth
    "e": "2f2038", "E": "4b2f45", "r": "734551", "R": "a3675a", "y": "d3976a",
    # fire
    "u": "b8402f", "o": "f2782f", "g": "ffc445", "x": "ea3a55",
    # the machines' paint and their shots
    "c": "8c1f47", "k": "ff9db0", "f": "ff3fc8",
    # wet slate
    "n": "1a2238", "N": "2b3a55", "j": "47607c", "J": "7593a6",
    # steel
    "t": "394265", "s": "64749c", "S": "a6b5d0",
    # water and crystal
    "B": "1f5596", "b": "2a76b5", "a": "47d0e0", "i": "c2fbf2",
}
# fmt: on
CLEAR = "."
BAYER = ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))


def dither(x: int, y: int) -> float:
    """A threshold from 0 to 1 that makes an even pattern."""
    return (BAYER[y % 4][x % 4] + 0.5) / 16


class Picture:
    """A grid of palette letters. Drawing outside it is dropped, or wraps sideways if it repeats."""

    def __init__(self, width: int, height: int, repeats: bool = False) -> None:
        self.width, self.height, self.repeats = width, height, repeats
        self.rows = [[CLEAR] * width for _ in range(height)]

    def get(self, x: int, y: int) -> str:
        x = x % self.width if self.repeats else x
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else CLEAR

    def put(self, x: int, y: int, ink: str) -> None:
        x = x % self.width if self.repeats else x
        if 0 <= x < self.width and 0 <= y < self.height:
            self.rows[y][x] = ink

    def points(self) -> Iterator[tuple[int, int]]:
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def box(self, left: int, top: int, width: int, height: int, ink: str) -> None:
        for y in range(top, top + height):
            for x in range(left, left + width):
                self.put(x, y, ink)

    def line(self, x0: int, y0: int, x1: int, y1: int, ink: str) -> None:
        steps = max(abs(x1 - x0), abs(y1 - y0), 1)
        for step in range(steps + 1):
            self.put(round(x0 + (x1 - x0) * step / steps), round(y0 + (y1 - y0) * step / steps), ink)

    def paste(self, other: "Picture", left: int = 0, top: int = 0) -> "Picture":
        for x, y in other.points():
            if other.rows[y][x] != CLEAR:
                self.put(left + x, top + y, other.rows[y][x])
        return self

    def recolored(self, old: str, new: str) -> "Picture":
        swap = dict(zip(old, new, strict=True))
        return shaded(self.width, self.height, lambda x, y: swap.get(self.get(x, y), self.get(x, y)))

    def mirrored(self) -> "Picture":
        return shaded(self.width, self.height, lambda x, y: self.get(self.width - 1 - x, y))

    def outlined(self, ink: str = "0") -> "Picture":
        def shade(x: int, y: int) -> str:
            near = (self.get(x - 1, y), self.get(x + 1, y), self.get(x, y - 1), self.get(x, y + 1))
            return ink if self.get(x, y) == CLEAR and set(near) != {CLEAR} else self.get(x, y)

        return shaded(self.width, self.height, shade)

    def save(self, path: Path) -> None:
        image = Image.new("P", (self.width, self.height))
        image.putpalette(bytes.fromhex("000000" + "".join(PALETTE.values())))
        inks = [CLEAR, *PALETTE]
        image.putdata([inks.index(ink) for row in self.rows for ink in row])
        image.save(path, transparency=0, optimize=True)


def shaded(width: int, height: int, shade: Callable[[int, int], str]) -> Picture:
    picture = Picture(width, height)
    picture.rows = [[shade(x, y) for x in range(width)] for y in range(height)]
    return picture


def grid(text: str) -> Picture:
    """A picture from rows of letters, parted by white space."""
    rows = text.split()
    width = max(map(len, rows))
    return shaded(width, len(rows), lambda x, y: rows[y].ljust(width, CLEAR)[x])


def centered(picture: Picture, size: int) -> Picture:
    return Picture(size, size).paste(picture, (size - picture.width) // 2, (size - picture.height) // 2)


def ball(radius: float, inks: str) -> Picture:
    """A sphere in `inks`, from dark to bright, lit from the upper left."""
    size = math.ceil(2 * radius)

    def shade(x: int, y: int) -> str:
        dx, dy = (x + 0.5 - size / 2) / radius, (y + 0.5 - size / 2) / radius
        away = math.hypot(dx + 0.35, dy + 0.45) / 1.55 + (dither(x, y) - 0.5) * 0.07
        return inks[min(len(inks) - 1, max(0, int((1 - away) * len(inks) * 0.95)))] if math.hypot(dx, dy) < 1 else CLEAR

    return shaded(size, size, shade)


def plate(width: int, height: int, inks: str = "tsS", corner: int = 1) -> Picture:
    """A bevelled panel. `inks` holds its shadow, its face and its lit edge."""

    def shade(x: int, y: int) -> str:
        right, bottom = width - 1 - x, height - 1 - y
        inset = min(x, right) + min(y, bottom) - corner
        if inset < 0:
            return CLEAR
        is_edge = inset == 0 or min(x, y, right, bottom) == 0
        return inks[1] if not is_edge else inks[2] if y < bottom and right > 0 or x == 0 < bottom else inks[0]

    return shaded(width, height, shade)


def stripes(width: int, height: int) -> Picture:
    return shaded(width, height, lambda x, y: "g0"[(x + y) // 3 % 2])


def paired(half: Picture) -> Picture:
    """A picture beside its mirror image."""
    return Picture(2 * half.width, half.height).paste(half).paste(half.mirrored(), half.width)


def inked(picture: Picture, ink: str = "0") -> Picture:
    """A picture with an outline, grown to hold it."""
    return Picture(picture.width + 2, picture.height + 2).paste(picture, 1, 1).outlined(ink)
