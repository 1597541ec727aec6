"""The gate, the gunship and the warden."""

from .atlas import Atlas
from .machines import EYE
from .pixels import CLEAR, Picture, ball, grid, inked, paired, plate, shaded, stripes


def riveted(width: int, height: int, inks: str = "tsS", corner: int = 1) -> Picture:
    picture = plate(width, height, inks, corner)
    for x in (2 + corner // 2, width - 4 - corner // 2):
        for y in (2 + corner // 2, height - 4 - corner // 2):
            picture.paste(grid(f"{inks[2]}. .{inks[0]}"), x, y)
    return picture


def vent(width: int, height: int, inks: str = "0t") -> Picture:
    return shaded(width, height, lambda x, y: inks[y % 2])


def gate() -> Picture:
    picture = Picture(64, 144)
    for row in range(6):
        for left in (14, 39):
            picture.paste(riveted(25, 24, "1ts"), left, row * 24)
        picture.paste(riveted(16, 24), 2, row * 24)
    for top in (26, 74):
        picture.paste(vent(16, 9, "0u"), 43, top + 6)
    picture.paste(stripes(62, 5), 2, 96).paste(stripes(62, 5), 2, 0).paste(plate(6, 91, "cxk"), 24, 5)
    picture.paste(riveted(40, 42, "cxk", 4), 0, 102).paste(ball(15, "10"), 0, 110).paste(vent(12, 24), 46, 112)
    return picture.outlined()


def ruin() -> Picture:
    whole = gate().recolored("Ssxkcgu", "st2312e")

    def shade(x: int, y: int) -> str:
        return whole.get(x, y) if y > 138 - x * x // 70 - (x // 3 * 7) % 9 else CLEAR

    return shaded(64, 144, shade).outlined()


def core(inks: str) -> Picture:
    return inked(ball(11, "tsS").paste(ball(9, "00"), 2, 2).paste(ball(8, inks), 3, 3))


def gunship(frame: int) -> Picture:
    half = Picture(42, 36)
    half.paste(plate(30, 7), 10, 12).paste(stripes(12, 3), 18, 14).paste(plate(3, 6), 10, 3)
    half.paste(riveted(15, 17, "cxk", 3), 4, 7).paste(vent(7, 5), 8, 13).paste(plate(5, 8), 23, 18)
    half.paste(grid(("wSSSSSSSSSwwwSSSSSSSSSw", "......SSSwwwwwSSS......")[frame]), 0, 2)
    half.paste(grid((".aiiiia. ..aiia.. ...aa...", ".aiwwia. .aiiiia. ..aiia.. ...aa...")[frame]), 8, 24)
    picture = paired(half).paste(plate(8, 9), 38, 27).paste(riveted(32, 26, "cxk", 8), 26, 4)
    picture.paste(plate(22, 9, "000", 2), 31, 11).paste(plate(14, 5), 35, 23)
    return inked(picture.paste(EYE, 33, 13).paste(EYE, 46, 13).paste(plate(4, 9, "tSw"), 40, 1))


def warden() -> Picture:
    half = Picture(44, 62)
    half.paste(plate(8, 16, "1ts"), 24, 0).paste(plate(4, 16, "1ts"), 36, 0)
    half.paste(riveted(24, 24, "cxk", 5), 0, 14).paste(stripes(12, 3), 5, 17)
    for step in range(12):
        half.box(13 + step // 2, 1 + step, 1 + step // 2, 1, "w" if step < 5 else "S")
    picture = paired(half).paste(plate(34, 16, "1ts", 5), 27, 46).paste(riveted(56, 42, "tsS", 10), 16, 9)
    brow = Picture(24, 10)
    for x in range(24):
        brow.box(x, x // 4, 1, 4, "x")
        brow.paste(grid("k . . . c"), x, x // 4)
    picture.paste(ball(14, "10"), 30, 18).paste(paired(brow), 20, 12)
    for left in (20, 61):
        picture.paste(vent(7, 11, "0o"), left, 29)
    for left in range(31, 57, 5):
        picture.paste(grid("wwwS wwSS .wS. .S.."), left + 1, 51)
    return inked(picture)


def shutter() -> Picture:
    picture = ball(11, "1tsS")
    picture.box(1, 10, 20, 3, "0")
    picture.box(4, 11, 14, 1, "x")
    return inked(picture)


def bone() -> Picture:
    picture = Picture(40, 12).paste(plate(40, 5, "sSw"), 0, 4)
    return inked(picture.paste(plate(20, 12, "tsS", 2), 5, 0).paste(plate(4, 12, "cxk"), 13, 0))


def claw(gap: int) -> Picture:
    half = Picture(14, 26)
    finger = grid("..SSS. .SwSs. SwSs.. SSs... SSs... SSs... wSs... wSSs.. .wSs.. ..wSs. ...wS. ....w.")
    picture = paired(half.paste(finger, 5 - gap, 13)).paste(plate(4, 9, "sSw"), 12, 15)
    return inked(picture.paste(riveted(22, 16, "cxk", 4), 3, 0).paste(EYE, 11, 5))


def add_to(atlas: Atlas) -> None:
    atlas.still("gate", gate())
    atlas.still("gate-ruin", ruin())
    atlas.clip("core", [core(inks) for inks in ("cuog", "uog8", "og8w", "uog8")], 110)
    atlas.still("cannon", inked(ball(8, "cxxk").paste(EYE, 5, 5)))
    atlas.clip("gunship", [gunship(0), gunship(1)], 50)
    atlas.still("warden", warden())
    atlas.still("rail", shaded(256, 6, lambda x, y: "0Sst10"[y] if x % 16 else "0"))
    atlas.still("shutter", shutter())
    atlas.still("bone", bone())
    atlas.still("joint", inked(ball(6.5, "cxxk").paste(ball(2.5, "tSw"), 4, 4)))
    atlas.still("claw", claw(4))
    atlas.still("claw-shut", claw(0))
