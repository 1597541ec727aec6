"""Shots, pickups, blasts and the small things of a stage."""

import math
from random import Random

from .atlas import Atlas
from .pixels import CLEAR, Picture, ball, centered, dither, grid, inked, plate, shaded

BADGES = {
    "spread": ("uog", ".....ww ...ww.. ww..... wwwwwww ww..... ...ww.. .....ww"),
    "laser": ("Bba", "....ww. ...ww.. ..ww... .wwwww. ...ww.. ..ww... .ww...."),
    "seeker": ("pml", "...w... ..www.. ..w.w.. ..www.. .wwwww. ww.w.ww ...w..."),
    "blaster": ("tsS", ". wwwwwww wwwwww. .ww.w.. .www... ww..... ."),
    "repair": ("cxk", "..www.. ..www.. wwwwwww wwwwwww wwwwwww ..www.. ..www.."),
}
HEART = grid(".xx.xx. xkxxxxx xxxxxxc .xxxxc. ..xxc.. ...c...")


def crystal() -> list[Picture]:
    wide = grid("...ia... ..iiab.. .iwiaab. iiwiaabb iiiiaabb aaaabbbb .aaabbb. .aaabbb. ..aabb.. ...ab...")
    half = grid("..ia.. .iwab. .iwab. iiwabb iiiabb aaabbb .aabb. .aabb. ..ab.. ..ab..")
    thin = grid(".wi. .wi. iwia iwia iwia aiab aiab .ab. .ab. .ab.")
    turning = [wide, wide.recolored("w", "i"), half, thin, half.mirrored(), wide.mirrored()]
    return [centered(it, 12).outlined("1") for it in turning]


def blast(frame: int) -> Picture:
    """Puffs that swell, cool and thin out."""
    picture, random, age = Picture(32, 32), Random(5), frame / 7
    if frame == 0:
        return centered(ball(8, "8www"), 32)
    inks = ("g8ww", "og8w", "uog8", "cuog", "2cuo", "123u", "123")[frame - 1]
    for puff in range(8):
        angle, reach = puff * 0.9, (3 + 8 * age) * (puff < 7) * random.uniform(0.7, 1)
        cloud = ball(random.uniform(5, 7) * math.sin(math.pi * (0.25 + 0.62 * age)), inks)
        x, y = 16 + reach * math.cos(angle), 16 + reach * math.sin(angle) - 2 * age
        picture.paste(cloud, round(x - cloud.width / 2), round(y - cloud.height / 2))
    return picture


def flag(frame: int, inks: str) -> Picture:
    picture = Picture(24, 32)
    for x in range(11):
        top = 4 + round(math.sin(x * 0.6 - frame * math.pi / 2) * min(x, 4) / 4) + x // 4
        picture.box(12 + x, top, 1, 8 - x // 2, inks[math.cos(x * 0.6 - frame * math.pi / 2) >= 0.3])
    picture.box(11, 2, 1, 30, "S")
    picture.box(10, 30, 3, 2, "s")
    return picture.outlined("1")


def girder() -> Picture:
    picture = Picture(16, 14)
    for thick, ink in enumerate("uo"):
        picture.line(0, 4 + thick, 7, 11 + thick, ink)
        picture.line(15, 4 + thick, 8, 11 + thick, ink)
    picture.paste(grid("0wwwwwwwwwwwwwww 0SSSSSSSSSSSSSSS 0sssssssxsssssss 0tstttttttttttst 0000000000000000"))
    return picture.paste(grid("oooooooooooooooo uuuuuuuuuuuuuuuu"), 0, 12)


def glow() -> Picture:
    def shade(x: int, y: int) -> str:
        return "w" if 1.6 - math.hypot(x - 5.5, y - 5.5) / 3.8 > dither(x, y) else CLEAR

    return shaded(12, 12, shade)


def add_to(atlas: Atlas) -> None:
    for name, (inks, sign) in BADGES.items():
        mark = grid(sign)
        badge = inked(plate(11, 11, inks).paste(mark.recolored("w", inks[0]), 2, 3).paste(mark, 2, 2))
        atlas.still(f"badge-{name}", badge)
        atlas.clip(name, [inked(badge, ink) for ink in "w8g8"], 90)
    atlas.clip("crystal", crystal(), 120)
    atlas.clip("blast", [blast(frame) for frame in range(8)], 50)
    atlas.clip("flag-waiting", [flag(frame, "ts") for frame in range(4)], 200)
    atlas.clip("flag-reached", [flag(frame, "og") for frame in range(4)], 120)
    stills = {
        "heart": inked(HEART),
        "heart-lost": inked(HEART.recolored("xkc", "221")),
        "girder": girder(),
        "glow": glow(),
        "lamp": inked(grid("....tsSt.... ..tssSSsst.. tssssSSsssst .aaiiwwiiaa. ...aiiiia...")),
        "muzzle": grid("..g8... .g8ww8. g8wwww8 .g8ww8. ..g8..."),
        "shot-blaster": inked(grid("..og88w. oog8wwww ..og88w."), "u"),
        "shot-spread": inked(grid(".og8w. og8www .og8w."), "u"),
        "shot-laser": grid("....bbbaaaaaaaaaaaaaaaai. bbaaaiiiwwwwwwwwwwwwwwwww ....bbbaaaaaaaaaaaaaaaai."),
        "shot-seeker": inked(grid(".ll..... g8SwwwlL o.sSSSml .mm.....")),
        "shot-bolt": inked(grid(".ffff. ffwwff fwwwwf fwwwwf ffwwff .ffff.")),
        "shot-bomb": inked(grid("ff.fffff. fffkwwwff .ffwwwwwf fffkwwwff ff.fffff.")),
        "shot-wave": inked(grid("..ffff... .ffwwff.. ffwwwwff. fwwwwwwff fwwwwwwff ffwwwwff. .ffwwff.. ..ffff...")),
    }
    for name, picture in stills.items():
        atlas.still(name, picture)
