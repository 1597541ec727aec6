"""The templates' palette, and pictures made of its letters."""

from collections.abc import Callable

from PIL import Image, ImageColor

# fmt: off
PALETTE = {
    ".": "#00000000", "0": "#2b2140", "w": "#fffaf0", "W": "#d9e6f2", "s": "#98a4bd", "S": "#646c8c",
    "o": "#f58a32", "O": "#c95a28", "p": "#ffb3a3", "r": "#e8465a", "y": "#ffd84a", "Y": "#e8a030",
    "L": "#a8e063", "l": "#6cc24e", "g": "#3f9b4b", "G": "#27704a", "m": "#7acb58",
    "e": "#b97a50", "E": "#96593f", "D": "#6b3d38", "t": "#e6c88a", "T": "#d4ae70",
    "b": "#3f8fe0", "B": "#2f66b8", "a": "#9fe0ff", "v": "#9a5fd0", "V": "#6b3fa0",
    "h": "#9fd3e0", "H": "#7fc4b0", "i": "#6db7a0",
}
# fmt: on

Shade = Callable[[int, int], str]


def shaded(width: int, height: int, shade: Shade) -> Image.Image:
    picture = Image.new("RGBA", (width, height))
    inks = (PALETTE[shade(x, y)] for y in range(height) for x in range(width))
    picture.putdata([ImageColor.getcolor(ink, "RGBA") for ink in inks])
    return picture


def letters(text: str, left: int = 0, top: int = 0) -> Shade:
    """Rows of letters, parted by white space, with their corner at a point."""
    inks = {(left + x, top + y): ink for y, row in enumerate(text.split()) for x, ink in enumerate(row)}
    return lambda x, y: inks.get((x, y), ".")


def stacked(*shades: Shade) -> Shade:
    """The last is in front."""
    return lambda x, y: next((ink for shade in reversed(shades) if (ink := shade(x, y)) != "."), ".")


def outlined(shade: Shade, ink: str = "0") -> Shade:
    def border(x: int, y: int) -> str:
        return "." if {shade(x - 1, y), shade(x + 1, y), shade(x, y - 1), shade(x, y + 1)} == {"."} else ink

    return stacked(border, shade)


def disc(middle_x: float, middle_y: float, radius: float, ink: str) -> Shade:
    return lambda x, y: ink if (x + 0.5 - middle_x) ** 2 + (y + 0.5 - middle_y) ** 2 <= radius**2 else "."


def strip(frames: list[Shade], width: int = 16, height: int = 16) -> Image.Image:
    return shaded(width * len(frames), height, lambda x, y: frames[x // width](x % width, y))
