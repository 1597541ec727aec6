"""The common enemies. All face right, and are drawn round their middles."""

import math

from .atlas import Atlas
from .pixels import Picture, ball, centered, grid, inked, paired, plate, stripes

STRIDER = grid("""
    x.....xxxxx...
    xx..xxkkkxxxx.
    .xxxkkxxxxxxxx
    .cxxxxxx000000
    ..cxxxx0ogwwg0
    .SScxxx0uoggo0
    SwSsccxx000000
    SSsstccccSsSsS
    .ssttttttsts..
    ...tsssst.....
""")
TROOPER = grid("""
    .....xxxxx....
    ....xkkxxxx...
    ...xkxxxxxxx..
    ...xxxx000000.
    ...cxxx0gwgg0.
    ...cxxxx00000.
    ....ccxxxSss..
    .ss..ttttt....
    sSSsxxSSSSs...
    sSsxkxxSwSSs..
    sgsxxxcSSSSs..
    ssstcctssssst.
    .tt..tgttgt...
    .....sssss....
    ....SSs.SSs...
    ...SSs...SSs..
    ...xxc...xxc..
    ...st.....st..
    ...st.....st..
    ..SSSs...SSSSs
    ..ssss...sssss
""")
EYE = grid(".000. 0ogg0 0gww0 0ogg0 .000.")


def limb(picture: Picture, joints: list[tuple[int, int]], inks: str) -> None:
    for thick, ink in enumerate(inks):
        for (x0, y0), (x1, y1) in zip(joints, joints[1:], strict=False):
            picture.line(x0 + thick, y0, x1 + thick, y1, ink)


def strider(frame: int) -> Picture:
    picture = Picture(20, 20)
    for half, inks in ((math.pi, "ts"), (0, "sS")):
        phase = frame * math.pi / 3 + half
        foot = 8 + round(5 * math.cos(phase)), 19 - round(3 * max(0, -math.sin(phase)))
        limb(picture, [(8, 10), (foot[0] - 3, foot[1] - 4), foot, (foot[0] + 2, foot[1])], inks)
    return inked(picture.paste(STRIDER, 3, 1 + (frame % 3 == 1)))


def turret() -> Picture:
    picture = Picture(20, 16).paste(ball(7.5, "cxxk"), 2, 0).paste(EYE, 7, 4)
    return inked(picture.paste(plate(20, 6), 0, 10).paste(stripes(12, 2), 4, 12))


def drone(frame: int) -> Picture:
    half = Picture(11, 16)
    half.paste(grid(".s..... SSSsss. sSstttt .tt...."), 3, 4)
    half.paste(grid(("wSSSSSSw", "..SwwS..", "S..ww..S")[frame]), 0, 3).paste(grid("s. Ss .s"), 7, 13)
    return inked(paired(half).paste(ball(5.5, "cxxk"), 5, 3).paste(EYE, 9, 6))


def hopper(lift: int, spread: int) -> Picture:
    half = Picture(12, 16)
    limb(half, [(8, 11 - lift), (4, 7 - lift // 2), (5 - spread, 15)], "ts")
    limb(half, [(8, 12 - lift), (2, 8 - lift // 2), (3 - spread, 15)], "S")
    shell = ball(6.5, "cxxk")
    shell.box(0, 9, 13, 4, ".")
    picture = paired(half).paste(shell, 5, 5 - lift).paste(plate(11, 3), 6, 13 - lift)
    return inked(picture.paste(grid("00000000 0gw00gw0 0og00og0"), 9, 9 - lift))


def mortar(recoil: int) -> Picture:
    picture = Picture(18, 20).paste(plate(8, 12), 5, 2 + recoil).paste(plate(10, 4, "cxk"), 4, recoil)
    return inked(picture.paste(plate(18, 9, "cxk", 3), 0, 11).paste(EYE, 7, 13).paste(plate(18, 3), 0, 17))


def pod(frame: int) -> Picture:
    wings = ("ww.... Swww.. .SSwww ...SSS", ". . wwwwww .SSSSS", ". . ...www .wwwSS wwSS..")
    picture = paired(Picture(13, 14).paste(grid(wings[frame]), 0, 3))
    return inked(picture.paste(plate(16, 12, "og8", 3), 5, 1).paste(ball(3.5, "Bbai"), 9, 3))


def mine(lamp: str) -> Picture:
    picture = Picture(14, 14)
    for x0, y0, x1, y1 in ((0, 6, 13, 6), (6, 0, 6, 13), (2, 2, 11, 11), (11, 2, 2, 11)):
        picture.line(x0, y0, x1, y1, "w")
    return inked(picture.paste(ball(5, "cxxk"), 2, 2).paste(ball(2, lamp), 5, 5))


def boulder() -> Picture:
    rock = ball(8, "ErRy8")
    limb(rock, [(3, 9), (7, 8), (9, 11), (13, 10)], "E")
    limb(rock, [(7, 8), (9, 4), (12, 4)], "r")
    return inked(rock)


def searchlight() -> Picture:
    return inked(Picture(16, 12).paste(plate(13, 10, "cxk", 2), 0, 1).paste(plate(4, 12, "g8w"), 12, 0))


def add_to(atlas: Atlas) -> None:
    atlas.clip("strider", [strider(frame) for frame in range(6)], 70)
    atlas.clip("trooper", [inked(TROOPER), inked(TROOPER.recolored("w", "g"))], 400)
    atlas.still("turret", turret())
    atlas.still("barrel", inked(grid("..........SSS SSwwSSSSSsSwS sssssssstssss ..........ttt")))
    atlas.clip("drone", [drone(frame) for frame in range(3)], 50)
    atlas.still("hopper", hopper(2, 2))
    atlas.still("hopper-squat", hopper(0, 3))
    atlas.still("hopper-leap", hopper(5, -1))
    atlas.still("mortar", mortar(0))
    atlas.still("mortar-squat", mortar(3))
    atlas.clip("pod", [pod(frame) for frame in (0, 1, 2, 1)], 90)
    atlas.clip("mine", [mine("0c"), mine("gw")], 350)
    atlas.still("boulder", boulder())
    atlas.still("searchlight", searchlight())
    atlas.still("warning", centered(inked(grid("ww gg gg gg oo .. gg")), 10))
