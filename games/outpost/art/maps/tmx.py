"""Writes a level as a Tiled map, and its tileset."""

from itertools import count
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from PIL import Image

from . import tiling
from .level import CELL, Level, Thing

TILES = 144
LOOKS = {"hall": {"tintcolor": "#c8d0dc"}, "walls": {"tintcolor": "#8c8cb0"}, "water": {"opacity": 0.58}}


def add(parent: Element, tag: str, **attributes: object) -> Element:
    text = {name: f"{value:g}" if isinstance(value, float) else str(value) for name, value in attributes.items()}
    return SubElement(parent, tag, text)


def add_image(parent: Element, path: Path) -> None:
    width, height = Image.open(path).size
    add(parent, "image", source=path.name, width=width, height=height)


def add_one_way(tileset: Element, number: int, kind: str) -> None:
    properties = add(add(tileset, "tile", id=number, type=kind), "properties")
    add(properties, "property", name="one_way", type="bool", value="true")


def write(root: Element, path: Path) -> None:
    indent(root, " ")
    ElementTree(root).write(path, "UTF-8", xml_declaration=True)


def save_tileset(path: Path) -> None:
    size = {"tilewidth": CELL, "tileheight": CELL, "tilecount": TILES, "columns": 16}
    tileset = add(Element("file"), "tileset", version="1.10", name=path.stem, **size)
    add_image(tileset, path.with_suffix(".png"))
    shapes = add(add(tileset, "tile", id=tiling.SLOPE), "objectgroup", draworder="index", id=2)
    add(add(shapes, "object", id=1, x=0, y=CELL), "polygon", points="0,0 16,-16 16,0")
    for number in (tiling.PLANKS, tiling.PLANKS_ON_POST):
        add_one_way(tileset, number, "walkway")
    for first, milliseconds in ((tiling.SURFACE, 180), (tiling.CASCADE, 60), (tiling.FOAM, 90)):
        animation = add(add(tileset, "tile", id=first), "animation")
        for frame in range(4):
            add(animation, "frame", tileid=first + frame, duration=milliseconds)
    write(tileset, path)


def add_thing(group: Element, number: int, thing: Thing) -> None:
    kind = {"gid": TILES + 1} if thing.kind == "lift" else {"type": thing.kind}
    size = {"width": thing.width, "height": thing.height} if thing.width else {}
    element = add(group, "object", id=number, **kind, x=thing.x, y=thing.y, **size)
    if thing.properties:
        properties = add(element, "properties")
        for name, value in thing.properties.items():
            kind_name = {str: "string", bool: "bool"}.get(type(value), "float")
            add(properties, "property", name=name, type=kind_name, value=str(value).lower())
    if not size:
        add(element, "point")


def save(level: Level, path: Path) -> None:
    size, layer_ids = {"width": level.width, "height": level.height}, count(1)
    root = add(Element("file"), "map", version="1.10", orientation="orthogonal", renderorder="right-down", **size)
    root.attrib |= {"tilewidth": "16", "tileheight": "16", "parallaxoriginx": "160", "parallaxoriginy": "150"}
    tileset = path.with_name(f"{level.theme}-tiles.tsx")
    save_tileset(tileset)
    add(root, "tileset", firstgid=1, source=tileset.name)
    lift = add(root, "tileset", firstgid=TILES + 1, name="lift", tilewidth=32, tileheight=10, tilecount=1, columns=1)
    add_image(lift, path.with_name("lift.png"))
    add_one_way(lift, 0, "lift")
    for it in level.backdrops:
        place = {"offsetx": 0, "offsety": it.top, "parallaxx": it.parallax[0], "parallaxy": it.parallax[1]}
        repeats = {"repeatx": 1, "repeaty": int(it.repeats_down)}
        layer = add(
            root, "imagelayer", id=next(layer_ids), name=it.picture, **place, **repeats, **LOOKS.get(it.picture, {})
        )
        add_image(layer, path.with_name(f"{it.picture}.png"))
    for name, tiles in tiling.layers(level).items():
        rows = (",".join(str(tiles.get((x, y), -1) + 1) for x in range(level.width)) for y in range(level.height))
        layer = add(root, "layer", id=next(layer_ids), name=name, **size, **LOOKS.get(name, {}))
        add(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"
    for name in ("lifts", "enemies", "pickups", "marks"):
        group = add(root, "objectgroup", id=next(layer_ids), name=name)
        for number, thing in enumerate(level.things, 1):
            if thing.layer == name:
                add_thing(group, number, thing)
    root.attrib |= {"nextlayerid": str(next(layer_ids)), "nextobjectid": str(len(level.things) + 1)}
    write(root, path)
