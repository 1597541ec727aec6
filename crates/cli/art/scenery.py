"""Tiles and backdrops. Tiles are listed by the character that stands for them in a plan."""

import math

from PIL import Image
from pixels import Shade, disc, letters, outlined, shaded, stacked

SPECKS = {(3, 2), (4, 2), (11, 5), (12, 5), (11, 6), (6, 10), (7, 10), (14, 12), (1, 14), (2, 14)}
FLOWERS = stacked(letters(".w. wyw .w. .g. gg. .g.", 2, 10), letters(".r. ryr .r. .g.", 10, 12))
TUFT = letters("..l...... l.l.l...l l.glg..lg .ggg...g.", 3, 12)
BUSH = stacked(disc(4.5, 14, 4.5, "g"), disc(10, 13, 6, "g"), disc(9, 11, 3, "l"), disc(4, 12.5, 2, "l"))


def earth(surface: int, slope: int = 0, edge: int | None = None) -> Shade:
    """Soil under grass that starts `surface` pixels down at the left, with a dark side in the column `edge`."""

    def shade(x: int, y: int) -> str:
        depth, fringe = y - surface - slope * x, (4, 5, 5, 4, 3, 4, 5, 4)[x % 8]
        if depth < 0 or (depth == 0 and x == edge):
            return "."
        if depth <= fringe:
            return "G" if depth == fringe or x == edge else "L" if depth < 1 else "l" if depth < 3 else "g"
        return "D" if x == edge else "E" if (x, y) in SPECKS or depth == fringe + 1 else "e"

    return shade


MEADOW = {
    "=": earth(0),
    "[": earth(0, edge=0),
    "]": earth(0, edge=15),
    "#": earth(-16),
    "(": earth(-16, edge=0),
    ")": earth(-16, edge=15),
    "/": earth(15, -1),
    "\\": earth(0, 1),
    "<": earth(-1, -1),
    ">": earth(-16, 1),
    "-": letters("DDDDDDDDDDDDDDDD tttttttttttttttD TETTTTTTTTTTTETD eeeeeeeeeeeeeeeD DDDDDDDDDDDDDDDD"),
    "^": outlined(lambda x, y: "wWss"[x % 8 // 2] if 0 <= x < 16 and abs(x % 8 - 3.5) * 2.6 <= y - 7 else "."),
    "*": FLOWERS,
    ",": TUFT,
    "&": BUSH,
}


def lawn(x: int, y: int) -> str:
    return "l" if (x, y) in SPECKS else "m"


def hedge(x: int, y: int) -> str:
    leaf = (x + y // 4 * 2) % 4
    return "G" if y % 4 == 3 and leaf in (1, 2) or y % 4 == 2 and leaf in (0, 3) else "g"


def water(x: int, y: int) -> str:
    return "a" if (x, y) in SPECKS and y % 4 == 2 else "b"


GARDEN = {
    " ": lawn,
    "*": stacked(lawn, FLOWERS),
    ",": stacked(lawn, lambda x, y: TUFT(x, y + 5)),
    ":": lambda x, y: "T" if (x, y) in SPECKS else "t",
    "#": hedge,
    "=": lambda x, y: hedge(x, y) if y < 8 else "l" if y > 13 else "0" if y == 13 or (x + y * 2) % 5 == 0 else "G",
    "~": water,
    "_": lambda x, y: "gEEDBB"[y] if y < 6 else water(x, y),
}


def hills() -> Image.Image:
    """Repeats sideways."""

    def ridge(top: int, waves: tuple[tuple[int, float], ...], ink: str) -> Shade:
        def shade(x: int, y: int) -> str:
            return ink if y >= top + sum(size * math.sin(x * math.tau * n / 320 + n) for n, size in waves) else "."

        return shade

    far, near = ridge(116, ((2, 16), (5, 6)), "h"), ridge(144, ((3, 9), (4, 5)), "H")
    return shaded(320, 224, stacked(far, near, ridge(162, ((2, 5), (7, 3)), "i")))


def clouds() -> Image.Image:
    """Repeats sideways."""

    def cloud(left: int, base: int) -> Shade:
        puffs = stacked(*(disc(left + x, base - y, r, "w") for x, y, r in ((8, 2, 8), (21, 6, 11), (35, 2, 8))))
        return lambda x, y: "." if y > base or puffs(x, y) == "." else "W" if y > base - 3 else "w"

    return shaded(320, 96, stacked(cloud(20, 62), cloud(130, 38), cloud(236, 80)))
