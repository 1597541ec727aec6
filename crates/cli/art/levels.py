"""The templates' Tiled maps, from plans in which a character is a tile or an object."""

from scenery import GARDEN, MEADOW

MEADOW_PLAN = r"""
|                                                            |
|                                                            |
|                                                            |
|                                                            |
|                            o o                             |
|                           -----                            |
|                o o                           o   o         |
|                ,&      ---           o                     |
|        o     /====\                                        |
|       ---   /<####>\  ---       o            *,            |
| & @ *,   , /<######>\ *  , ^^  & ,       *  [==]   ^^ , F *|
|============<########>==============]  [=====####===========|
|####################################)  (####################|
|####################################)  (####################|
"""
GARDEN_PLAN = r"""
|################################|
|#==============================#|
|#   ,      T      *     ,    T #|
|# T    o       ,     o     *   #|
|#    *     ::::::::::::::    o #|
|#  ,       :   _____    :  b   #|
|#     @    : o ~~~~~  T :      #|
|#  :::::::::   ~~~~~    :  ==  #|
|#  :   ,  *      b   ,  :      #|
|#  :    o               :   T  #|
|#  :     ====#   *   o  :      #|
|#  :  T      #          :  ,   #|
|#  :     o   =    b     :   o  #|
|#  ::::::::::::::::::::::      #|
|# *     b      ,    T     *    #|
|#   T       o           ,    o #|
|#      ,          *            #|
|################################|
"""
OBJECTS = {"@": "hero", "o": "coin", "F": "flag", "T": "tree", "b": "beetle"}


def shape(points: str) -> str:
    return f'<objectgroup><object id="1" x="0" y="0"><polygon points="{points}"/></object></objectgroup>'


def tiled_map(name: str, plan: str, tiles: str, details: dict[str, str], layers: dict[str, str], head: str) -> str:
    """`details` ends the elements of some tiles, `layers` lists each one's tiles, and `head` is the backdrop."""
    rows = [row.strip("|") for row in plan.strip().splitlines()]
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    places = [(OBJECTS[ink], x, y) for y, row in enumerate(rows) for x, ink in enumerate(row) if ink in OBJECTS]
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<map version="1.10" orientation="orthogonal" renderorder="right-down" {size} tilewidth="16" tileheight="16"'
        f' backgroundcolor="#bfe8fa" nextlayerid="10" nextobjectid="{len(places) + 3}">',
        f' <tileset firstgid="1" name="{name}" tilewidth="16" tileheight="16" tilecount="{len(tiles)}"'
        f' columns="{len(tiles)}">',
        f'  <image source="{name}.png" width="{16 * len(tiles)}" height="16"/>',
        *(f'  <tile id="{tiles.index(ink)}"{rest}</tile>' for ink, rest in details.items()),
        " </tileset>",
        *head.splitlines(),
    ]
    for number, (layer, inks) in enumerate(layers.items(), 1):
        blank = tiles.find(" ") + 1 if " " in inks else 0
        cells = ",\n".join(",".join(str(tiles.index(c) + 1 if c in inks else blank) for c in row) for row in rows)
        lines += [f' <layer id="{number}" name="{layer}" {size}>', '  <data encoding="csv">', cells, "</data>"]
        lines += [" </layer>"]
    lines += [' <objectgroup id="9" name="Things">']
    for number, (thing, x, y) in enumerate(places, 1):
        point = f'x="{16 * x + 8}" y="{16 * y + (8 if thing == "coin" else 16)}"'
        lines += [f'  <object id="{number}" name="{thing}" {point}><point/></object>']
    for number, x in enumerate((-16, 16 * len(rows[0])), len(places) + 1):
        lines += [f'  <object id="{number}" name="edge" x="{x}" y="-64" width="16" height="{16 * len(rows) + 64}"/>']
    return "\n".join([*lines, " </objectgroup>", "</map>", ""])


def meadow() -> str:
    details = {
        "/": ">" + shape("0,16 16,0 16,16"),
        "\\": ">" + shape("0,0 16,16 0,16"),
        "-": ' type="plank">' + shape("0,0 16,0 16,4 0,4"),
        "^": ' type="spikes">' + shape("2,10 14,10 14,16 2,16"),
    }
    backdrop = "".join(
        f' <imagelayer id="{number}" name="{name}" parallaxx="{parallax}" repeatx="1">\n'
        f'  <image source="{name.lower()}.png" width="320" height="{height}"/>\n </imagelayer>\n'
        for number, name, parallax, height in ((7, "Clouds", 0.15, 96), (8, "Hills", 0.4, 224))
    )
    layers = {"Plants": "*,&", "Ground": "=[]#()/\\<>-^"}
    return tiled_map("meadow", MEADOW_PLAN, "".join(MEADOW), details, layers, backdrop)


def garden() -> str:
    return tiled_map("garden", GARDEN_PLAN, "".join(GARDEN), {}, {"Floor": " *,:", "Walls": "#=~_"}, "")
