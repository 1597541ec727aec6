"""The scout, the crystals, the logo and the icon."""

from pixels import CLEAR, Picture, centered, grid, shaded, strip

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
ARMS = {
    "down": grid("........ ........ ........ ....gg.. ...ugo.. ...uww.. ....SS.."),
    "back": grid("........ ........ ........ ...ggg.. .wwoou.. .SSuu..."),
    "front": grid("........ ........ ........ ....gg...ww ....ugoooSS .....uuuu"),
    "up": grid("..........ww ..........SS .........go .....ggggo .....uooou"),
}


def scout(legs: Picture, arm: str, sink: int = 0, lean: int = 0, swap: bool = False, blink: bool = False) -> Picture:
    frame = Picture(24, 24)
    frame.paste(legs.recolored("NnFf", "usoS" if swap else "oSus"), 4, 18)
    frame.paste(BODY, 5, 6 + sink)
    frame.paste(HELMET.recolored("i", "a") if blink else HELMET, 7 + lean, 4 + sink)
    return frame.paste(ARMS[arm], 6, 10 + sink).outlined()


def hero() -> Picture:
    """Frames 0-3 stand, 4-9 run, 10 rises, 11 falls, and 12-13 wave."""
    stand = [scout(STAND, "down", sink, blink=index == 3) for index, sink in enumerate((0, 0, 1, 1))]
    arms = ("back", "down", "front", "front", "down", "back")
    run = [scout(STRIDES[i % 3], arms[i], (0, 1, -1)[i % 3] + (i % 3 == 2), 1, swap=i >= 3) for i in range(6)]
    wave = [scout(STAND, "up"), scout(STAND, "front", 1)]
    return strip([*stand, *run, scout(LEAP, "back", lean=1), scout(DROP, "up"), *wave])


def crystal() -> Picture:
    """Frames 0-5 turn, and 6-9 are the flash of picking one up."""
    wide = grid("...ia... ..iiab.. .iwiaab. iiwiaabb iiiiaabb aaaabbbb .aaabbb. .aaabbb. ..aabb.. ...ab...")
    half = grid("..ia.. .iwab. .iwab. iiwabb iiiabb aaabbb .aabb. .aabb. ..ab.. ..ab..")
    thin = grid(".wi. .wi. iwia iwia iwia aiab aiab .ab. .ab. .ab.")
    turning = [wide, wide.recolored("w", "i"), half, thin, half.mirrored(), wide.mirrored()]
    flashes = [
        grid("..ww.. .wwww. wwwwww wwwwww .wwww. ..ww.."),
        grid("....ww.... ....ii.... ..i....i.. .......... wi......iw wi......iw . ..i....i.. ....ii.... ....ww...."),
        grid("......ii . ..a........a . . . ia..........ai ia..........ai . . . ..a........a . ......ii"),
        grid(".......a . . . . . . a..............a . . . . . . . .......a"),
    ]
    return strip([centered(it, 16).outlined("1") for it in turning] + [centered(it, 16) for it in flashes])


LETTERS = {
    "O": ".#####. ####### ##...## ##...## ##...## ##...## ##...## ####### .#####.",
    "U": "##...## ##...## ##...## ##...## ##...## ##...## ##...## ####### .#####.",
    "T": "###### ###### ..##.. ..##.. ..##.. ..##.. ..##.. ..##.. ..##..",
    "P": "######. ####### ##...## ##...## ####### ######. ##..... ##..... ##.....",
    "S": ".###### ####### ##..... ######. .###### .....## .....## ####### ######.",
}


def logo() -> Picture:
    word, left = Picture(54, 9), 0
    for letter in map(grid, map(LETTERS.get, "OUTPOST")):
        word.paste(letter, left)
        left += letter.width + 1

    def solid(x: int, y: int) -> bool:
        # Leaning the letters gives them speed.
        return word.get((x - (26 - y) // 6) // 3, y // 3) != CLEAR

    def face(x: int, y: int) -> str:
        if not solid(x, y):
            return CLEAR
        return "w" if not solid(x, y - 1) else "wwww88888888g8ggggggogoooooo"[y]

    front, picture = shaded(168, 27, face), Picture(172, 35)
    for depth in (4, 3, 2, 1):
        picture.paste(front.recolored("w8go", ("u" if depth < 3 else "E") * 4), 2, 2 + depth)
    return picture.paste(front, 2, 2).outlined()


def icon() -> Picture:
    small = centered(HELMET, 16).outlined()
    return shaded(64, 64, lambda x, y: small.get(x // 4, y // 4))
