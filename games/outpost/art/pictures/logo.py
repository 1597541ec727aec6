"""The logo and the icon."""

from .pixels import CLEAR, Picture, centered, grid, shaded
from .scout import HELMET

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
