"""A level as it is designed: land, slopes, water and things, in columns and rows."""

from dataclasses import dataclass, field

CELL = 16
Place = tuple[int, int]
Properties = dict[str, float | str]


@dataclass
class Thing:
    layer: str
    kind: str
    x: float
    y: float
    width: float = 0
    height: float = 0
    properties: Properties = field(default_factory=dict)


@dataclass
class Backdrop:
    picture: str
    top: int
    parallax: tuple[float, float]
    repeats_down: bool = False


class Level:
    """Ranges of columns and rows leave out their ends. A thing at a row stands on that row's top."""

    def __init__(self, theme: str, width: int, height: int, backdrops: list[Backdrop]) -> None:
        self.theme, self.width, self.height, self.backdrops = theme, width, height, backdrops
        self.ground: dict[Place, str] = {}
        self.walls: set[Place] = set()
        self.water: set[Place] = set()
        self.cascade: set[Place] = set()
        self.scenery: list[tuple[str, int, int]] = []
        self.things: list[Thing] = []

    def land(self, left: int, right: int, top: int, bottom: int | None = None) -> None:
        self.ground |= dict.fromkeys(cells(left, right, top, bottom or self.height), "land")

    def slope(self, left: int, start: int, end: int, bottom: int | None = None) -> None:
        """Land whose top goes from one row to another, by a row in each column."""
        for step in range(abs(end - start)):
            row = start - 1 - step if end < start else start + step
            self.land(left + step, left + step + 1, row + 1, bottom)
            self.ground[left + step, row] = "rise" if end < start else "fall"

    def walkway(self, left: int, right: int, row: int) -> None:
        self.ground |= dict.fromkeys(cells(left, right, row, row + 1), "walkway")

    def pool(self, left: int, right: int, top: int) -> None:
        wet = {it for it in cells(left, right, top, self.height) if self.ground.get(it) != "land"}
        self.water |= wet
        self.walls |= {(x, y) for x, y in wet if y > top}

    def floor(self, column: int) -> int:
        """The top of the lowest land in a column."""
        tops = (y for y in range(self.height) if (column, y - 1) not in self.ground)
        return max(y for y in tops if self.ground.get((column, y)) == "land")

    def stand(self, picture: str, *columns: int) -> None:
        self.scenery += [(picture, column, self.floor(column)) for column in columns]

    def put(self, layer: str, kind: str, column: float, row: float | None = None, **properties: float | str) -> None:
        y = self.floor(int(column)) if row is None else row
        self.things.append(Thing(layer, kind, (column + 0.5) * CELL, y * CELL, properties=properties))

    def enemies(self, kind: str, *columns: float, row: float | None = None, **properties: float | str) -> None:
        for column in columns:
            self.put("enemies", kind, column, row, **properties)

    def crystals(self, row: float, *columns: float) -> None:
        for column in columns:
            self.put("pickups", "crystal", column, row)

    def area(self, kind: str, left: float, right: float, top: float, bottom: float, **properties: float | str) -> None:
        box = (left * CELL, top * CELL, (right - left) * CELL, (bottom - top) * CELL)
        self.things.append(Thing("marks", kind, *box, properties))

    def lift(self, column: float, row: float, right: float, up: float, seconds: float) -> None:
        travel: Properties = {"right": right * CELL, "seconds": seconds, "up": up * CELL}
        self.things.append(Thing("lifts", "lift", column * CELL, row * CELL + 10, 32, 10, travel))


def cells(left: int, right: int, top: int, bottom: int) -> list[Place]:
    return [(x, y) for x in range(left, right) for y in range(top, bottom)]
