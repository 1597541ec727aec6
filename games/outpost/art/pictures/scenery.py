"""The large things that stand behind the outdoor stages."""

import math
from random import Random

from .pixels import CLEAR, Picture, ball, dither, grid, plate, shaded


def foliage(width: int, height: int, clumps: tuple[tuple[int, int, int], ...], seed: int) -> Picture:
    """Round clumps of leaves, lit from the upper right."""
    picture, random = Picture(width, height), Random(seed)
    for middle_x, middle_y, radius in clumps:
        phase = random.uniform(0, 6)
        for x, y in picture.points():
            dx, dy = x - middle_x, (y - middle_y) * 1.25
            if math.hypot(dx, dy) < radius + 0.8 * math.sin(math.atan2(dy, dx) * 9 + phase):
                leafy = 0.13 * math.sin(x * 1.5 + y // 3 * 2.2) + 0.09 * (y % 3)
                away = math.hypot(dx - radius * 0.35, dy + radius * 0.75) / radius + leafy
                picture.put(x, y, "L" if away < 0.3 else "l" if away < 0.72 else "m" if away < 1.25 else "p")
    return picture.outlined("d")


def tree() -> Picture:
    picture = Picture(64, 80)
    for y in range(30, 80):
        middle, half = 31 + round(2 * math.sin(y / 9)), 2 + max(0, y - 72) ** 2 // 14 + (y > 55)
        for x in range(-half, half + 1):
            picture.put(middle + x, y, "R" if x == half else "E" if x < 0 or (x * 7 + y // 4) % 5 == 0 else "r")
    for thick in range(3):
        picture.line(30, 54 + thick, 17, 39 + thick, "rEE"[thick])
        picture.line(31, 49 + thick, 46, 37 + thick, "RrE"[thick])
    clumps = ((32, 14, 14), (18, 23, 12), (46, 22, 12), (32, 28, 12), (12, 35, 9), (51, 34, 10), (23, 36, 7))
    return picture.outlined("e").paste(foliage(64, 80, clumps, 3))


def station() -> Picture:
    def dome(x: int, y: int) -> str:
        dx, dy = x - 39.5, (y - 40) * 1.2
        if math.hypot(dx, dy) > 37 or y < 9:
            return CLEAR
        if y > 43 or y == 30:
            return "t"
        if 26 < y < 30:
            return "o" if dx > -18 else "u"
        light = dx / 37 - dy / 70 + (dither(x, y) - 0.5) * 0.16
        seam = y == 18 or round(dx / math.sqrt(38**2 - min(dy, 0) ** 2) * 37) in (-22, 0, 22)
        return "tsSw"[(light > -0.62) + (light > -0.1) + (light > 0.72) - (seam and light > -0.62)]

    picture = shaded(80, 48, dome)
    picture.paste(grid(".SSSSSSSSSSSS. " + "s1tttttttttt1S " + "s1888888888g1S " * 2 + "s18888888ggg1S " * 19), 33, 25)
    picture.box(35, 40, 10, 8, "g")
    for left in (11, 22, 52, 63):
        picture.paste(grid(".1111. 1g88w1 1gg881 1ogg81 1oogg1 .1111."), left, 34)
    picture.paste(grid("w..... Sw...x Sww.s. sSws.. .sSww. ..sSSww ..tt ..tt ..tt ..tt"), 22, 3)
    return picture.outlined()


def mast() -> Picture:
    picture = Picture(32, 96)

    def half(y: int) -> int:
        return 2 + (y - 14) * 9 // 82

    for top, bottom in zip((14, 24, 35, 48, 62, 78), (24, 35, 48, 62, 78, 95), strict=True):
        picture.line(15 - half(top), top, 16 + half(bottom), bottom, "t")
        picture.line(16 + half(top), top, 15 - half(bottom), bottom, "s")
        picture.line(15 - half(top), top, 16 + half(top), top, "S")
    for y in range(14, 96):
        red = y // 12 % 2
        picture.paste(grid("1u" if red else "1s"), 14 - half(y), y).paste(grid("xu" if red else "ws"), 16 + half(y), y)
    lamp = grid("....SS ..SSSSSS ..t1221t ..t1231t ..t1221t ..t1111t SSSSSSSSSS .tttttttt")
    return picture.paste(lamp, 11, 6)


def lander() -> Picture:
    def hull(x: int, y: int) -> str:
        dx, dy = (x - 34) / (42 if x > 34 else 30), (y - 27) / (14 if y < 27 else 10)
        if abs(dx) ** 2.4 + abs(dy) ** 2.4 > 1:
            return CLEAR
        if x > 50 and 15 < y < 26 and x - 50 > (y - 16) // 2:
            return "i" if 3 < (x + y) % 14 < 7 else "a" if y < 23 else "b"
        if y in (28, 29, 30):
            return "o" if y < 30 else "u"
        light = -dy + (dither(x, y) - 0.5) * 0.2
        return "tsSw"[(light > -0.75) + (light > -0.4) + (light > 0.35) - (x in (18, 46) and light > -0.75)]

    picture = Picture(80, 48)
    for y in range(3, 18):
        picture.box(6 + y // 3, y, 4 + y * 2 // 3, 1, "g" if y == 3 else "o")
        picture.put(6 + y // 3, y, "u")
    for hip, foot in ((20, 14), (54, 60)):
        for thick, ink in enumerate("Ss"):
            picture.line(hip + thick, 35, foot + thick, 46, ink)
        picture.box(foot - 3, 46, 8, 2, "s")
    picture.paste(shaded(80, 48, hull)).paste(plate(9, 11, "1ts", 2), 1, 22).paste(plate(24, 8, "tsS", 2), 14, 31)
    return picture.paste(ball(3.5, "1bai"), 24, 18).paste(ball(3.5, "1bai"), 35, 18).outlined()
