"""The indoor tile sheet, whose tiles have the numbers of the outdoor ones, and the walls behind it."""

from .bosses import riveted, vent
from .pixels import CLEAR, Picture, ball, grid, plate, shaded, stripes
from .tiles import BOTTOM, LEFT, RIGHT, TOP, lay_out, standing, waters

DECK = "wSSst0"


def block(open_sides: int) -> Picture:
    if not open_sides:
        return plate(16, 16, "0nn", 0)
    picture = riveted(16, 16, "nNj", 0)
    edges = {LEFT: (0, 0, 1, 16), RIGHT: (15, 0, 1, 16), BOTTOM: (0, 15, 16, 1)}
    if open_sides & BOTTOM:
        picture.paste(plate(16, 4, corner=0), 0, 11)
    if open_sides & TOP:
        picture.paste(shaded(16, 6, lambda x, y: "t" if x == 15 and 0 < y < 4 else DECK[y]))
    for side, edge in edges.items():
        if open_sides & side:
            picture.box(*edge, "0")
    return picture


def ramp(lower: bool) -> Picture:
    body = riveted(16, 16, "nNj", 0)

    def shade(x: int, y: int) -> str:
        depth = y + 16 * lower - (15 - x)
        return CLEAR if depth < 0 else "wSSSsst0"[depth] if depth < 8 else body.get(x, y)

    return shaded(16, 16, shade)


def catwalk() -> list[Picture]:
    deck = grid("8888888888888888 gggggggggggggggo o0o0o0o0o0o0o0o0 uuuuuuuuuuuuuuuu 0000000000000000")
    post = shaded(16, 16, lambda x, y: "nj"[x == 6] if x in (6, 10) or 6 < x < 10 and (x + y) % 4 == 0 else CLEAR)
    return [deck, post, Picture(16, 16).paste(post).paste(deck)]


def clutter() -> list[Picture]:
    drum = Picture(16, 16).paste(plate(10, 13, "pml"), 3, 3).paste(stripes(8, 3), 4, 8).outlined()
    desk = Picture(16, 16).paste(plate(14, 15, "ntS"), 1, 1).paste(vent(10, 6, "ad"), 3, 3).paste(grid("x.g.l"), 4, 11)
    return [
        standing("..tttt .t....tt...tt t.......ttt..s", 1),
        standing(".ss ssstt..st", 4),
        standing("..o.. ..w.. .ooo. .www. oooou uuuuu", 5),
        drum,
        desk.outlined(),
        Picture(16, 16).paste(plate(14, 9, "uog"), 1, 2).paste(grid("....0 .....0 0000000 .....0 ....0"), 4, 4),
        riveted(16, 16).paste(stripes(10, 4), 3, 6),
        Picture(16, 16).paste(grid("t.......t t.......t .t.....t ..tt.tt ....t"), 3),
    ]


def tank() -> Picture:
    picture = Picture(64, 80).paste(shaded(30, 50, lambda x, y: "dppmmlmmmpppppd"[x // 2]), 17, 20)
    for x, y, radius in ((22, 30, 1.5), (39, 36, 2), (26, 58, 2), (41, 55, 1), (33, 25, 1)):
        picture.paste(ball(radius, "lL"), x, y)
    picture.paste(ball(7, "ddp"), 25, 38).paste(grid("L..L"), 30, 43).paste(plate(8, 14, "nNj"), 28, 0)
    return picture.paste(riveted(38, 10, "nNj", 2), 13, 12).paste(riveted(42, 12, "nNj", 2), 11, 68).outlined()


def sheet() -> Picture:
    warning = block(TOP).paste(stripes(16, 4), 0, 7)
    fills = [warning, block(TOP).paste(vent(10, 5), 3, 8), *[block(0).paste(vent(8, 5, "0n"), 4, 5), block(0)] * 2]
    wall = [plate(16, 16, "0nN", 0), plate(16, 16, "0nN", 0).paste(vent(8, 7), 4, 4)]
    rows = [
        [block(sides) for sides in range(16)],
        [*fills, *waters(), ramp(lower=False), ramp(lower=True), *catwalk()],
        [*clutter(), clutter()[3], clutter()[4], Picture(16, 16), *wall],
    ]
    return lay_out(rows).paste(tank(), 0, 64)


def hall() -> Picture:
    """Machinery far behind the stage. It repeats both ways."""
    picture = Picture(192, 128, repeats=True)
    for x in range(0, 192, 32):
        for y in range(0, 128, 32):
            picture.paste(riveted(32, 32, "123", 0), x, y)
    for left in (20, 116):
        picture.paste(plate(52, 36, "134", 5), left, 60).paste(plate(46, 30, "000", 4), left + 3, 63)
    picture.paste(vent(38, 22, "0c"), 27, 67)
    for index in range(24):
        picture.box(123 + index % 8 * 5, 68 + index // 8 * 8, 3, 4, "dpdBdmdd1bd"[index * 7 % 11])
    picture.paste(shaded(192, 7, lambda x, y: "0343220"[y] if x % 48 > 3 else "0454330"[y]), 0, 40)
    for left in (0, 90, 99):
        picture.paste(shaded(8, 128, lambda x, y: "03433220"[x] if y % 64 > 3 else "04544330"[x]), left)
    return picture


def lining() -> Picture:
    """The texture of the conduit's walls."""
    picture = Picture(64, 64).paste(riveted(64, 32, "tSw", 0)).paste(riveted(32, 32, "tsS", 0), 0, 32)
    picture.paste(riveted(32, 32, "tsS", 0), 32, 32).paste(vent(20, 15), 38, 40).paste(plate(44, 8, "sSS"), 10, 12)
    return picture


def hazard() -> Picture:
    """The texture of the conduit's barriers."""
    return riveted(32, 32, "cxk", 0).paste(shaded(24, 24, lambda x, y: "g0"[(x + y) // 8 % 2]), 4, 4)
