"""Chooses the tiles that show a level. Numbers are places in the sheets of pictures/tiles.py."""

from collections.abc import Callable
from random import Random

from .level import Level, Place

Tiles = dict[Place, int]
FLIPPED = 1 << 31
TOPS, FILLS = (1, 1, 16, 17), (0,) * 14 + (18, 18, 19, 19, 20, 21)
SURFACE, DEEP, SLOPE, UNDER_SLOPE, PLANKS, POST, PLANKS_ON_POST = 22, 26, 27, 28, 29, 30, 31
PLANTS, VINES, WALLS, CASCADE, FOAM = (32, 32, 33, 33, 34, 35), 39, (42, 42, 42, 43), 44, 48
# The top left tile, and the columns and rows.
SCENERY = {
    "rock": (36, 1, 1),
    "sign": (37, 1, 1),
    "crate": (38, 1, 1),
    "bush": (40, 2, 1),
    "tree": (64, 4, 5),
    "tank": (64, 4, 5),
    "station": (100, 5, 3),
    "mast": (57, 2, 6),
    "lander": (107, 5, 3),
}


def open_sides(level: Level, place: Place, is_full: Callable[[Place], bool]) -> int:
    x, y = place
    near = ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y))
    inside = [0 <= x < level.width and 0 <= y < level.height for x, y in near]
    return sum(1 << side for side, it in enumerate(near) if inside[side] and not is_full(it))


def has_post(level: Level, x: int, y: int) -> bool:
    return (
        "walkway" not in (level.ground.get((x - 2, y)), level.ground.get((x - 1, y))) or (x + 1, y) not in level.ground
    )


def ground(level: Level, random: Random) -> Tiles:
    tiles = {}
    for (x, y), kind in sorted(level.ground.items()):
        above = level.ground.get((x, y - 1))
        if kind == "walkway":
            tiles[x, y] = PLANKS_ON_POST if has_post(level, x, y) else PLANKS
        elif kind != "land" or above in ("rise", "fall"):
            tiles[x, y] = (UNDER_SLOPE if kind == "land" else SLOPE) + FLIPPED * ("fall" in (kind, above))
        else:
            sides = open_sides(level, (x, y), lambda it: level.ground.get(it, "walkway") != "walkway")
            tiles[x, y] = random.choice({0: FILLS, 1: TOPS}.get(sides, (sides,)))
    return tiles


def walls(level: Level, random: Random) -> Tiles:
    sides = {
        it: open_sides(level, it, lambda it: it in level.walls or it in level.ground) for it in sorted(level.walls)
    }
    return {it: random.choice(WALLS) if it in level.water or not side else side for it, side in sides.items()}


def scenery(level: Level) -> Tiles:
    tiles = dict.fromkeys(level.cascade, CASCADE)
    for picture, left, floor in level.scenery:
        first, columns, rows = SCENERY[picture]
        tiles |= {(left + x, floor - rows + y): first + 16 * y + x for x in range(columns) for y in range(rows)}
    for (x, top), kind in level.ground.items():
        if kind == "walkway" and has_post(level, x, top) and level.theme != "falls":
            for y in range(top + 1, level.height):
                if level.ground.get((x, y)) == "land":
                    break
                tiles[x, y] = POST
    return tiles


def plants(level: Level, random: Random) -> Tiles:
    tiles, share = {}, 0.12 if level.theme == "vault" else 0.45
    for (x, y), kind in sorted(level.ground.items()):
        for place, choices in (((x, y - 1), PLANTS), ((x, y + 1), (VINES,))):
            is_free = place not in level.ground and place not in level.water and 0 <= place[1] < level.height
            if kind == "land" and is_free and random.random() < share:
                tiles[place] = random.choice(choices)
    return tiles


def layers(level: Level) -> dict[str, Tiles]:
    """From back to front."""
    random = Random(1)
    return {
        "walls": walls(level, random),
        "scenery": scenery(level),
        "plants": plants(level, random),
        "ground": ground(level, random),
        "water": {(x, y): DEEP if (x, y - 1) in level.water else SURFACE for x, y in level.water},
        "foam": {(x, y): FOAM for x, y in level.cascade if (x, y + 1) not in level.cascade},
    }
