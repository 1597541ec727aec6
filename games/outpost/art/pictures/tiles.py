"""The outdoor tile sheets: 16 columns of 16-pixel tiles. Maps refer to tiles by place, so add and never move."""

import math

from . import scenery
from .pixels import CLEAR, Picture, dither, grid, shaded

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
        return "B" if (y - 11) / 5 > dither(x, y) else "b"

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


def back_wall(variant: int) -> Picture:
    def shade(x: int, y: int) -> str:
        stone = stone_at(x, y)
        return "e" if stone < 0 or (stone + variant) % 4 == 0 else "r" if stone_at(x, y - 1) < 0 else "E"

    return shaded(16, 16, shade)


def waterfall(frame: int) -> Picture:
    def shade(x: int, y: int) -> str:
        along = (y - frame * 4 + (x * x * 7 + x * 3) % 16) % 16
        return ("b" if along < 3 else "B") if along < (11, 0, 6, 14, 9)[x % 5] else "d"

    return shaded(16, 16, shade)


def foam(frame: int) -> Picture:
    def shade(x: int, y: int) -> str:
        top = 7 + 2.5 * math.sin((x + frame * 4) * math.pi / 8) * math.cos(x * math.pi / 4 + frame * math.pi / 2)
        return CLEAR if y < top or (y - 11) / 5 > dither(x, y) else "w" if y < top + 2 else "i"

    return shaded(16, 16, shade)


def lay_out(rows: list[list[Picture]]) -> Picture:
    picture = Picture(256, 144)
    for row, tiles in enumerate(rows):
        for column, tile in enumerate(tiles):
            picture.paste(tile, column * 16, row * 16)
    return picture


def waters() -> list[Picture]:
    return [*map(water, range(4)), shaded(16, 16, lambda x, y: "B")]


def outdoors(platforms: list[Picture]) -> Picture:
    fills = [
        ground(TOP, 1),
        ground(TOP, 2),
        buried(".EEE. EEEEE .EEE. . . ........EE .......EEEE", 2, 4),
        buried("..EE .EEEE . . . . ......E", 7, 3),
        buried("...b ..bab .b.bt tb.tt .t", 5, 6),
        buried(".rrr. r...r r.r.r r.rr. .r", 6, 5),
    ]
    bush = scenery.foliage(32, 16, ((15, 10, 8), (7, 14, 6), (24, 14, 6)), 5)
    picture = lay_out(
        [
            [ground(sides) for sides in range(16)],
            [*fills, *waters(), slope(lower=False), slope(lower=True), *platforms],
            [*small_things(), bush, Picture(16, 16), back_wall(0), back_wall(1), *map(waterfall, range(4))],
            [*map(foam, range(4))],
        ]
    )
    picture.paste(scenery.tree(), 0, 64).paste(scenery.station(), 64, 96).paste(scenery.mast(), 144, 48)
    return picture.paste(scenery.lander(), 176, 96)


def ridge() -> Picture:
    return outdoors(walkway())


def falls() -> Picture:
    def ledge(variant: int) -> Picture:
        turf, depths = ground(TOP, variant), ("9aabba99abccba99", "9abba9899aabbaa9")[variant]
        rock = shaded(16, 16, lambda x, y: turf.get(x, y) if y < int(depths[x], 16) else CLEAR)
        return rock.outlined()

    return outdoors([ledge(0), Picture(16, 16), ledge(1)]).recolored("eErRLlm", "nNjJlmp")
