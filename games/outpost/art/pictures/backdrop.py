"""The sky and the layers of land behind the level. All but the sky repeat sideways."""

import math
from random import Random

from .pixels import CLEAR, Picture, ball, dither, shaded

WIDTH = 480


def sky() -> Picture:
    def glow(x: int, y: int) -> str:
        level = 1.0 + y / 15.5 + 0.9 * math.exp(-(((x - 186) / 120) ** 2)) * y / 130
        # Flat bands, with a short pattern where two meet.
        return "012345678"[min(7, int(level) + ((level % 1 - 0.62) / 0.38 > dither(x, y)))]

    picture, random = shaded(320, 180, glow), Random(4)
    for _ in range(70):
        x, y = random.randrange(320), int(random.random() ** 1.6 * 62)
        picture.put(x, y, random.choice("4455S8"))
    for x, y in ((131, 12), (188, 27), (296, 16)):
        picture.line(x - 1, y, x + 1, y, "4")
        picture.line(x, y - 1, x, y + 1, "4")
        picture.put(x, y, "w")
    for x, y in picture.points():
        if math.hypot(x - 186, y - 88) < 21.3 and y not in (92, 97, 98, 102, 103):
            picture.put(x, y, "w" if (y - 74) / 14 < dither(x, y) else "8")
    return picture.paste(planet(), 0, 14)


def planet() -> Picture:
    def shade(x: int, y: int) -> str:
        x, y = x - 36, y - 20
        along, across = x * 0.96 - y * 0.28, x * 0.28 + y * 0.96
        ring, on_ball = math.hypot(along, across * 4.6), math.hypot(x, y) < 14.4
        if 22 < ring < 32 and (across > 0 or not on_ball):
            return "5" if 26 < ring < 28.5 or x < -14 else "7" if x > 2 else "6"
        if not on_ball:
            return CLEAR
        light = 2.9 - math.hypot(x - 8, y - 5) / 9 + 0.3 * math.sin(across * 0.9)
        return "3456"[max(0, min(3, int(light + dither(x, y) * 0.5 + 0.4)))]

    return shaded(72, 40, shade)


def clouds() -> Picture:
    picture, random = Picture(WIDTH, 60, repeats=True), Random(7)
    for left, base, length in ((10, 44, 84), (128, 17, 62), (196, 52, 100), (300, 25, 74), (398, 32, 52)):
        body, rim = ("4", "5") if base < 20 else ("4", "7") if base > 40 else ("5", "6")
        for x in range(4, length - 4, 6):
            radius = 2 + math.sin(math.pi * x / length) * random.uniform(2.5, 7.5)
            for dx in range(-16, 17):
                rise = round(math.sqrt(max(0.0, radius**2 - (dx / 1.7) ** 2)))
                picture.box(left + x + dx, base - rise, 1, rise, body)
        picture.box(left - 3, base - 1, length + 6, 1, body)
        picture.box(left + 6, base, length - 6, 1, rim)
        picture.box(left + length // 2, base - 1, length // 2 - 6, 1, rim)
        picture.box(left + length // 3, base + 3, length // 3, 1, body)
    return picture


def peaks() -> Picture:
    picture, random = Picture(WIDTH, 130, repeats=True), Random(2)
    for middle, top in ((40, 8), (128, 0), (335, 10), (420, 2), (84, 20), (182, 26), (244, 38), (290, 28), (462, 22)):
        left = right = ridge = float(middle)
        for y in range(top, 130):
            for x in range(round(left), round(right) + 1):
                snow = y < 17 + 3 * math.sin(x * 0.9) + 2 * math.sin(x * 0.37)
                ink = ("7" if snow else "5") if x > ridge else ("5" if snow else "4")
                picture.put(x, y, "5" if (y - 46) / 16 > dither(x, y) else ink)
            left, right = left - random.uniform(0.4, 2.3), right + random.uniform(0.4, 2.3)
            ridge += random.uniform(0.2, 1.7) * (1 if (y + middle) // 6 % 3 else -1.2)
    return picture


def swell(x: int, *waves: tuple[int, float]) -> float:
    """A sum of waves that each fit the width a whole number of times."""
    return sum(height * math.sin(2 * math.pi * count * x / WIDTH + count) for count, height in waves)


def forest(ground: int, tallest: int, gap: int, inks: str, seed: int) -> Picture:
    """Hills under firs. `inks` holds the body, the lit edge and the mist below."""
    body, edge, mist = inks
    picture, random = Picture(WIDTH, 130, repeats=True), Random(seed)
    tops = [round(ground + swell(x, (2, 6), (5, 3), (11, 1))) for x in range(WIDTH)]
    for x in range(0, WIDTH, gap):
        if swell(x + seed * 40, (3, 1), (7, 0.7)) > -0.7:
            height = random.randint(tallest // 2, tallest)
            tier, middle = max(3, tallest // 7), x + random.randrange(gap)
            for row in range(height + 6):
                half = round(row * 0.17 + row % tier * 0.5) if row > 1 else 0
                picture.box(middle - half, tops[x] - height + row, 2 * half + 1, 1, body)
    for x, top in enumerate(tops):
        picture.box(x, top, 1, 130, body)
    lit = [(x, y) for x, y in picture.points() if picture.get(x, y) != CLEAR == picture.get(x + 1, y - 1)]
    for x, y in lit:
        picture.put(x, y, edge)
    for x, y in picture.points():
        if (y - ground - 12) / 18 > dither(x, y):
            picture.put(x, y, mist)
    return picture


def night() -> Picture:
    def glow(x: int, y: int) -> str:
        level = 0.6 + y / 35
        return "012NjJJ"[int(level) + ((level % 1 - 0.62) / 0.38 > dither(x, y))]

    picture, random = shaded(320, 180, glow), Random(9)
    for _ in range(120):
        picture.put(random.randrange(320), int(random.random() ** 1.4 * 130), random.choice("jjjJJSw"))
    moon = ball(17, "jJSSiw")
    for x, y, radius in ((19, 8, 3), (8, 19, 2), (20, 20, 4), (12, 9, 1.5)):
        moon.paste(ball(radius, "SJJ"), x, y)
    return picture.paste(moon, 262, 22).paste(planet().recolored("34567", "12NjJ"), 4, 30)
