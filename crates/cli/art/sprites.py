"""What moves, and what stands up from the ground."""

from PIL import Image
from pixels import Shade, disc, letters, outlined, shaded, stacked, strip

HEAD = """
    O.....O...
    oO...oO...
    opooopo...
    oooooooo..
    ooo0ooo0..
    woo0ooo0o.
    wwwoowwww0
    .wwwwwww..
    .bbbbbB...
"""
BODY = ".Oowwo .Oowwo .OoooO"
TAILS = ("ww.. wwo. ooo. .oOO ..OO", ".... .... wwo. wooO .oOO")
LEGS = {"stand": "..D..D ..D..D", "wide": ".DD..DD D......D", "close": "...DD ...DD", "tuck": ".DD..DD"}


def fox() -> Image.Image:
    """Two frames at rest, four of a run, and a jump."""

    def pose(bob: int, tail: int, legs: str) -> Shade:
        parts = letters(LEGS[legs], 4, 13), letters(TAILS[tail], 1, 7 + bob), letters(BODY, 4, 10 + bob)
        return outlined(stacked(*parts, letters(HEAD, 4, 1 + bob)))

    poses = [(0, 0, "stand"), (1, 0, "stand"), (0, 1, "wide"), (1, 1, "close"), (0, 0, "wide"), (1, 1, "stand")]
    return strip([pose(*each) for each in (*poses, (0, 1, "tuck"))])


def coin() -> Image.Image:
    faces = (
        "..yyyy.. .ywwyyY. ywyyYyyY ywyyYyyY yyyyYyyY yyyyYyyY .yyyyyY. ..YYYY..",
        "...yy... ..ywyY.. .ywyYyY. .ywyYyY. .yyyYyY. .yyyYyY. ..yyyY.. ...YY...",
        "...wy... ...wy... ...wY... ...yY... ...yY... ...yY... ...yY... ...YY...",
    )
    return strip([outlined(letters(faces[face], 1, 1), "D") for face in (0, 1, 2, 1)], 10, 10)


def beetle() -> Image.Image:
    shell = letters("...vvvv..... .vvppvvv.... vvpvvVvvV... vvvvvvvvVSS. vVvvvVvvVSw0 vvvvvvvVVSSS .VVVVVVVVSS.", 2, 7)
    return strip([outlined(stacked(letters(legs, 2, 14), shell)) for legs in (".S..S..S", "..S..S..S")])


def flag() -> Image.Image:
    pole = letters("yy yY " + "Ws " * 29, 2, 1)

    def cloth(phase: int) -> Shade:
        def shade(x: int, y: int) -> str:
            is_low = x > 5 and (x // 3 + phase) % 2
            return "r" if 4 <= x < 15 and abs(y - 8 - is_low) <= (15 - x) * 0.42 else "."

        return shade

    return strip([outlined(stacked(pole, cloth(phase))) for phase in (0, 1)], 16, 32)


def tree() -> Image.Image:
    trunk = letters("eeEE " * 9 + "eeEED", 14, 29)
    crown = [(9, 22, 8), (23, 22, 8), (16, 12, 11), (16, 23, 8)]
    layers = (("G", 0, 0), ("g", 1.5, 1.5), ("l", 3, 4.5))
    leaves = [disc(x - lift / 2, y - lift, r - less, ink) for ink, lift, less in layers for x, y, r in crown]
    apples = [letters("pr rr", x, y) for x, y in ((8, 20), (20, 9), (21, 22))]
    return shaded(32, 40, outlined(stacked(trunk, *leaves, *apples)))


def icon() -> Image.Image:
    return shaded(12, 12, outlined(letters(HEAD, 1, 1))).resize((48, 48), Image.Resampling.NEAREST)
