"""The scouts, and the arm that aims their gun."""

from .atlas import Atlas
from .pixels import Picture, grid

HELMET = grid("""
    ...wwwww...
    .wwwwwwwww.
    .wwwwS1111.
    wwwwS1aiia1
    wSSwS1aaia1
    SsSwS1baaa1
    SSSwwS1bb1.
    .SSSwwSSSS.
    ..sSSSSSs..
""")
BODY = grid("""
    .x.........
    .s.........
    .s.........
    .s.........
    .s.........
    .s.........
    SSS........
    Sss.uoooog.
    Sastuoooog.
    ssstuooooo.
    sttt1tttgt.
    .tt.uoooo..
""")
# N and n are the near leg and its boot, F and f the far ones.
STAND = grid(".....NNNFF .....NN.FF .....NN.FF .....nnnfff .....nnnfff")
STRIDES = (
    grid(".....FFNNNN ..fFFFF.NNNN .ffFFF...NNn.n .ff.......nnnn .f........nnn"),
    grid(".....FNNNN ..ffFFFNNN ..ffFF.NN ..f...nnn ......nnnn"),
    grid(".....NNNFFF ....NNN.FFFF ..nNNN...fff ..nnn....ffff ...nn"),
)
LEAP = grid(".....NNNFFF ....NNN.FFFF ....NN...fff ...nnn...fff ...nn")
DROP = grid(".....NNNFF ....NNN.FFF ...nNN...FFf ...nnn...fff ....nn")
KNEEL = grid("..nnNNNNFFff ..nnnNN..fff")
WAVES = (grid(".....ww .....SS ....go ggggo uooou"), grid(". . gg...ww ugoooSS .uuuu"))
# Each is drawn round the shoulder, and placed by its offset from there.
ARMS = {
    "level": (grid("......SSSSSS.. ggg.tSaaasSSSw uooowwtttttt.. .uuuSS.t"), -2, -1),
    "high": (grid(".........Sw ........SSS .......SSs. ......Sast. .....Sast.. ....wwst... ggoowS.t uoou"), -2, -6),
    "low": (grid("ggg uooww.S .uuSSSaS ....tsaaS .....tsSSS ......tsSS ........Sw"), -2, -1),
    "up": (grid("......w .....SSs .....SSs .....Sst .....Sat .....Sat .....Sst .....wwt ...gowS gggoou uoou"), -1, -9),
    "down": (grid("ggg uoog .uoww ..SSSs ..tSas ...Sas ...Sst ...SSs ...SSs ....w"), -2, -1),
}
SUITS = (("uog", "uog"), ("uog", "mlL"))


def scout(legs: Picture, sink: int = 0, lean: int = 0, swap: bool = False, blink: bool = False) -> Picture:
    frame = Picture(24, 24)
    frame.paste(legs.recolored("NnFf", "usoS" if swap else "oSus"), 4, 23 - legs.height)
    frame.paste(BODY, 5, 6 + sink)
    frame.paste(HELMET.recolored("i", "a") if blink else HELMET, 7 + lean, 4 + sink)
    return frame


def add_to(atlas: Atlas) -> None:
    crouch = Picture(24, 24).paste(scout(KNEEL, 6, 1)).paste(KNEEL.recolored("NnFf", "oSus"), 4, 21)
    crouch.box(0, 23, 24, 1, ".")
    clips = {
        "stand": (300, [scout(STAND, sink, blink=index == 3) for index, sink in enumerate((0, 0, 1, 1))]),
        "run": (80, [scout(STRIDES[i % 3], i % 3 % 2, 1, swap=i >= 3) for i in range(6)]),
        "rise": (100, [scout(LEAP, lean=1)]),
        "fall": (100, [scout(DROP)]),
        "crouch": (100, [crouch]),
        "wave": (250, [scout(STAND, sink).paste(arm, 11, 11 + sink) for sink, arm in enumerate(WAVES)]),
    }
    for number, suit in enumerate(SUITS):
        for name, (milliseconds, frames) in clips.items():
            atlas.clip(f"scout-{number}-{name}", [it.recolored(*suit).outlined() for it in frames], milliseconds)
        for name, (arm, left, top) in ARMS.items():
            atlas.still(
                f"arm-{number}-{name}", Picture(28, 28).paste(arm.recolored(*suit), 14 + left, 14 + top).outlined()
            )
        face = Picture(13, 11).paste(HELMET.recolored("S", suit[1][1]), 1, 1)
        atlas.still(f"face-{number}", face.outlined())
