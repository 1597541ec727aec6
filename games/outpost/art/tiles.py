"""The tile sheet: 16 columns of 16-pixel tiles. The level refers to tiles by place, so add and never move."""

import math
from random import Random

from pixels import CLEAR, Picture, dither, grid, shaded

TOP, RIGHT, BOTTOM, LEFT = 1, 2, 4, 8
STONES = ((2, 2), (10, 1), (6, 7), (14, 8), (1, 12), (9, 13))


def stone_at(x: int, y: int) -> int:
    """Which stone of the repeating pattern holds a pixel, or -1 in the cracks between them."""

    def distance(stone: tuple[int, int]) -> float:
        return math.hypot((x - stone[0] + 8) % 16 - 8, ((y - stone[1] + 8) % 16 - 8) * 1.25)

    first, second = sorted(STONES, key=distance)[:2]
    return STONES.index(first) if distance(second) - distance(first) > 0.9 else -1


def ground(open_sides: int, variant: int = 0) -> Picture:
    """Earth that is lit at its open sides, and dark within."""
    fringe = ("5566544556765445", "5445676554456655", "5567655445665445")[variant]

    def shade(x: int, y: int) -> str:
        gaps = {TOP: y, RIGHT: 15 - x, BOTTOM: 15 - y, LEFT: x}
        top, right, bottom, left = (gap if open_sides & side else 99 for side, gap in gaps.items())
        side = min(left, right)
        if side + top < 2 or side + bottom < 4:
            return CLEAR
        if top < int(fringe[x]):
            if top == 0 or side + top == 2:
                return "L"
            return "l" if top < 2 + (x * 5 + variant) % 7 // 4 else "m" if top < int(fringe[x]) - 1 else "p"
        if top == int(fringe[x]) or side == 0 or bottom == 0 or side + bottom == 4:
            return "0" if top > 7 or side == 0 else "e"
        stone = stone_at(x, y)
        if stone < 0:
            return "e"
        depth = min(top - 4, right * 1.3, left * 1.7, bottom * 2) + (stone + variant) % 3 * 1.5
        level = 2 if depth < 8 else 1 if depth < 15 else 0
        return "eErR"[level + (level > 0 and stone_at(x, y - 1) < 0)]

    return shaded(16, 16, shade)


def slope(lower: bool) -> Picture:
    """Turf that rises to the right, or the tile beneath it. The level flips both for the way down."""
    fringe = "7788766778987667"

    def shade(x: int, y: int) -> str:
        top = y + 16 * lower - (15 - x)
        if top < int(fringe[x]):
            return CLEAR if top < 0 else "L" if top == 0 else "l" if top < 3 else "mp"[top > int(fringe[x]) - 3]
        stone = stone_at(x, y)
        if top == int(fringe[x]) or stone < 0:
            return "e"
        depth = top - 7 + stone % 3 * 1.5
        level = 2 if depth < 8 else 1 if depth < 15 else 0
        return "eErR"[level + (level > 0 and stone_at(x, y - 1) < 0)]

    return shaded(16, 16, shade)


def walkway() -> list[Picture]:
    """Planks, a post, and planks on a post."""
    planks = grid("yyyyyyy8yyyyyyy8 RRRRRRRrRRRRRRRr rRrrrRrErRrrrRrE eeeeeeeeeeeeeeee")
    post = shaded(16, 16, lambda x, y: "eErRe"[x - 6] if 6 <= x < 11 else CLEAR)
    return [planks, post, Picture(16, 16).paste(post).paste(planks)]


def lift() -> Picture:
    picture = Picture(32, 10)
    picture.box(0, 0, 32, 7, "0")
    picture.box(1, 0, 30, 1, "w")
    picture.box(1, 1, 30, 1, "S")
    picture.box(1, 2, 30, 4, "s")
    picture.paste(shaded(18, 3, lambda x, y: "g0"[(x + y) // 2 % 2]), 7, 2)
    for left in (2, 24):
        picture.paste(grid("0tttt0 0tsst0 .aiia. ..aa.."), left, 6)
    return picture


def buried(thing: str, left: int, top: int) -> Picture:
    return ground(0).paste(grid(thing), left, top)


def water(frame: int) -> Picture:
    def shade(x: int, y: int) -> str:
        depth = y - round(4 + 1.1 * math.sin((x + frame * 4) * math.pi / 8))
        if depth < 2:
            return CLEAR if depth < 0 else "ia"[depth]
        if y in (9, 12) and (x + y * 3 - frame * 4) % 16 < 4:
            return "a"
        return "t" if (y - 11) / 5 > dither(x, y) else "b"

    return shaded(16, 16, shade)


def standing(text: str, left: int) -> Picture:
    thing = grid(text)
    return Picture(16, 16).paste(thing, left, 16 - thing.height)


def small_things() -> list[Picture]:
    crate = Picture(16, 16)
    for inset, ink in enumerate("0St"):
        crate.box(inset, inset, 16 - 2 * inset, 16 - 2 * inset, ink)
    crate.box(1, 2, 13, 13, "s")
    crate.paste(shaded(10, 10, lambda x, y: "g0"[(x + y) // 2 % 2] if 3 < y < 8 else "1t"[y > 0]), 3, 3)
    sign = ".yyyyyyyyyyy. yRRRRRR8RRRRr yRR888888RRRr yRRRRRR8RRRRr .rrrrrrrrrrr. .....EE .....Rr .....Rr ....lRrm"
    return [
        standing("...L.....l ...l..L..l L..l..l.l .l.ml.l.m..L .lmmlmlmm.l", 2),
        standing(".L ..l......L l.l.l...l.l mlmlm...lml", 3),
        standing("..8 .8g8....6 ..8....6w6 ..m.....6 l.m.....m ml.m.l.m.l .mmmlm.mlm", 3),
        standing("..aiia .aiaaia baaaaabb ...Ss....ia ...Ss...aaab ...Ss....S ..lSsm..ms", 2),
        standing("....SSSs ..SSssssst .Sssssssstt .ssssssttt.Ss sstssttttttsst ttttttt1t1tttt", 1),
        standing(sign, 2).outlined(),
        crate,
        Picture(16, 16).paste(grid("..p.....m ..m.....p .pm.....ml ..ml....m ..m....pm .pm.....l ..l ..m ..L"), 3),
    ]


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


def flag(frame: int) -> Picture:
    picture = Picture(16, 32)
    for x in range(11):
        top = 4 + round(math.sin(x * 0.6 - frame * math.pi / 2) * min(x, 4) / 4) + x // 4
        picture.box(4 + x, top, 1, 8 - x // 2, "o" if math.cos(x * 0.6 - frame * math.pi / 2) < 0.3 else "g")
    picture.box(3, 2, 1, 30, "S")
    picture.box(2, 30, 3, 2, "s")
    return picture.outlined("1")


def sheet() -> Picture:
    fills = [
        ground(TOP, 1),
        ground(TOP, 2),
        buried(".EEE. EEEEE .EEE. . . ........EE .......EEEE", 2, 4),
        buried("..EE .EEEE . . . . ......E", 7, 3),
        buried("...b ..bab .b.bt tb.tt .t", 5, 6),
        buried(".rrr. r...r r.r.r r.rr. .r", 6, 5),
    ]
    deep = shaded(16, 16, lambda x, y: "t")
    second = [*fills, *map(water, range(4)), deep, slope(lower=False), slope(lower=True), *walkway()]
    rows = [[ground(sides) for sides in range(16)], second, small_things()]
    picture = Picture(256, 144)
    for row, tiles in enumerate(rows):
        for column, tile in enumerate(tiles):
            picture.paste(tile, column * 16, row * 16)
    picture.paste(foliage(32, 16, ((15, 10, 8), (7, 14, 6), (24, 14, 6)), 5), 128, 32)
    picture.paste(tree(), 0, 64).paste(station(), 64, 96).paste(mast(), 144, 48)
    for frame in range(4):
        picture.paste(flag(frame), 176 + 16 * frame, 112)
    return picture
