"""The design of each stage. A jump clears three rows, or a gap of three columns."""

from .level import Backdrop, Level, cells

DUSK = [
    Backdrop("sky", 60, (0, 0)),
    Backdrop("clouds", 76, (0.1, 0.05)),
    Backdrop("peaks", 130, (0.08, 0.1)),
    Backdrop("hills", 150, (0.2, 0.2)),
    Backdrop("forest", 144, (0.45, 0.4)),
]


def ridge() -> Level:
    it = Level("ridge", 208, 16, DUSK)
    # The landing, and the first machines.
    it.land(0, 22, 12)
    it.slope(22, 12, 10)
    it.land(24, 34, 10)
    it.slope(34, 10, 12)
    it.land(36, 48, 12)
    it.walkway(39, 44, 9)
    it.put("marks", "start", 7)
    it.put("marks", "pose", 15.5)
    it.stand("lander", 0)
    it.crystals(11, 12, 13.5, 15)
    it.crystals(8, 40, 41, 42)
    it.enemies("strider", 25, 29, 31, 41, 44, 46)
    it.enemies("trooper", 32)
    it.enemies("pod", 46, row=9.5, gift="spread")
    # A ford.
    it.land(48, 58, 14)
    it.pool(48, 58, 12)
    it.walkway(51, 55, 10)
    it.enemies("trooper", 53, row=10)
    it.crystals(13.7, 51.5, 53, 54.5)
    it.land(58, 64, 12)
    it.slope(64, 12, 11)
    it.land(65, 76, 11)
    it.enemies("strider", 61, 63, 67, 73)
    it.enemies("turret", 69)
    it.put("marks", "checkpoint", 72)
    it.put("marks", "attract", 18)
    # The bridge, over a river that can be swum.
    it.area("bridge", 76, 94, 11, 12)
    it.land(76, 90, 15)
    it.slope(90, 15, 11)
    it.pool(76, 92, 13)
    it.enemies("mine", 82, 87, row=14.6)
    it.enemies("drone", 92, 98, row=7)
    it.crystals(10, 80, 82, 84, 86, 88, 90)
    # A camp on two floors.
    it.land(94, 110, 11)
    it.walkway(99, 107, 8)
    it.slope(110, 11, 9)
    it.land(112, 120, 9)
    it.enemies("trooper", 105, row=8)
    it.enemies("hopper", 103, 109)
    it.enemies("strider", 100, 106, 118)
    it.enemies("mortar", 114)
    it.enemies("pod", 108, row=7, gift="repair")
    it.crystals(7, 100, 101.5, 103)
    it.put("marks", "checkpoint", 117)
    # Lifts, over a chasm and up a cliff.
    it.lift(120.3, 9, right=7.4, up=0, seconds=6)
    it.crystals(7, 123, 124.5, 126)
    it.land(130, 134, 10)
    it.land(134, 141, 12)
    it.enemies("drone", 136, row=6)
    it.lift(138.8, 11, right=0, up=5, seconds=4.5)
    it.land(141, 149, 6)
    it.enemies("turret", 147)
    it.slope(149, 6, 11)
    it.land(154, 160, 11)
    it.enemies("strider", 155, 157, 159)
    it.enemies("pod", 158, row=6, gift="laser")
    # A second bridge, under fire.
    it.area("bridge", 160, 172, 11, 12)
    it.land(160, 168, 15)
    it.slope(168, 15, 11)
    it.pool(160, 170, 13)
    it.enemies("mine", 165, row=14.6)
    it.enemies("drone", 172, 175, row=7)
    it.land(172, 180, 11)
    it.slope(180, 11, 12)
    it.land(181, 208, 12)
    it.enemies("hopper", 177)
    it.enemies("trooper", 179)
    it.put("marks", "checkpoint", 183)
    it.put("pickups", "repair", 185, 11.5)
    it.walkway(189, 193, 9)
    it.walkway(195, 198, 10)
    it.area("arena", 188, 208, 3, 12, boss="gate")
    it.stand("tree", 17, 27, 44, 59, 66, 95, 142, 155, 174)
    it.stand("bush", 11, 24, 37, 70, 101, 112, 131, 147, 181)
    it.stand("rock", 15, 33, 63, 108, 135, 186)
    it.stand("crate", 104, 115)
    it.stand("sign", 9, 119)
    return it


def falls() -> Level:
    night = [
        Backdrop("night", 60, (0, 0)),
        Backdrop("night-peaks", 184, (0, 0.04)),
        Backdrop("night-forest", 290, (0, 0.14)),
    ]
    it = Level("falls", 20, 92, night)
    for row in range(13, 92):
        it.walls |= set(cells(5 - row // 5 * 7 % 3, 15 + (row + 2) // 6 * 5 % 3, row, row + 1))
    it.cascade |= set(cells(8, 12, 13, 89))
    it.land(0, 7, 88)
    it.land(7, 13, 90)
    it.land(13, 20, 88)
    it.pool(7, 13, 88)
    it.put("marks", "start", 3)
    it.stand("bush", 0, 17)
    ledges = [(13, 18, 85), (7, 12, 82), (2, 6, 79), (7, 12, 76), (8, 12, 70), (15, 20, 61), (9, 14, 58), (3, 8, 55)]
    ledges += [(0, 20, 52), (8, 13, 37), (14, 18, 34), (0, 5, 28), (6, 11, 25), (6, 11, 19), (1, 6, 16), (0, 20, 13)]
    for left, right, row in [*ledges, (2, 5, 10), (15, 18, 10)]:
        it.walkway(left, right, row)
    for left, right, top in (
        (13, 16, 73),
        (0, 7, 67),
        (0, 4, 46),
        (16, 20, 46),
        (0, 8, 40),
        (13, 20, 40),
        (12, 20, 22),
    ):
        it.land(left, right, top, top + 2)
    it.slope(16, 73, 71, 75)
    it.land(18, 20, 71, 75)
    it.lift(7.5, 64, right=5.3, up=0, seconds=5)
    it.lift(9.5, 50, right=0, up=10, seconds=9)
    it.lift(11.5, 31, right=-6, up=0, seconds=5)
    for column, row in ((3, 67), (5, 52), (16, 22)):
        it.put("marks", "checkpoint", column, row)
    for column, row in ((3, 79), (18, 61), (1, 28), (16, 34)):
        it.enemies("trooper", column, row=row)
    for column, row in ((18.5, 71), (2, 46), (17, 46)):
        it.enemies("turret", column, row=row)
    for column, row in ((12, 52), (17, 52), (3, 40)):
        it.enemies("hopper", column, row=row)
    for column, row in ((17, 76), (3, 58), (16, 28), (3, 20)):
        it.enemies("drone", column, row=row)
    it.enemies("mortar", 17, row=40)
    it.enemies("pod", 15, row=82, gift="seeker")
    it.enemies("pod", 16, row=49, gift="repair")
    it.enemies("pod", 16, row=25, gift="spread")
    for column, top, bottom in ((9.5, 68, 84), (10, 51, 59), (8, 18, 32)):
        it.area("rockfall", column, column + 1, top, bottom)
    it.crystals(89.6, 8.5, 9.5, 10.5)
    for row, columns in ((84, (15, 16.5)), (75, (8, 10)), (62.5, (9, 11)), (54, (4, 6)), (39, (15, 19)), (29, (7, 9))):
        it.crystals(row, *columns)
    for row in (48, 46, 44, 42):
        it.crystals(row, 10)
    it.put("pickups", "repair", 18, 21.5)
    it.area("arena", 0, 20, 4, 13, boss="gunship")
    return it


def vault() -> Level:
    it = Level("vault", 168, 16, [Backdrop("hall", 40, (0.5, 0.5), repeats_down=True)])
    it.land(0, 148, 0, 5)
    it.land(148, 168, 0, 3)
    it.area("dark", 30, 126, 0, 16)
    # The lit entrance.
    it.land(0, 16, 12)
    it.slope(16, 12, 10)
    it.land(18, 25, 10)
    it.slope(25, 10, 12)
    it.land(27, 54, 12)
    it.put("marks", "start", 4)
    it.crystals(11, 9, 10.5, 12)
    it.enemies("strider", 21, 24, 31)
    it.enemies("turret", 23, row=5, hangs=True)
    it.enemies("pod", 28, row=9, gift="laser")
    # The dark, and its searchlights.
    it.enemies("searchlight", 38, 49, 62, 81, 92, 108, 119, row=5)
    it.walkway(41, 46, 9)
    it.crystals(8, 42, 43, 44)
    it.enemies("hopper", 44, 52)
    it.enemies("trooper", 47)
    it.land(54, 66, 15)
    it.slope(66, 15, 12)
    it.pool(54, 69, 12)
    it.walkway(56, 59, 10)
    it.walkway(61, 65, 10)
    it.enemies("mine", 58, 63, row=14.2)
    it.crystals(14.6, 56, 60.5, 65)
    it.land(69, 77, 12)
    it.enemies("trooper", 75.5)
    it.put("marks", "checkpoint", 73)
    it.enemies("pod", 72, row=9, gift="repair")
    it.lift(77.3, 12, right=6.4, up=0, seconds=5.5)
    it.crystals(10, 80, 81.5, 83)
    it.land(86, 96, 12)
    it.enemies("drone", 92, row=8)
    it.enemies("strider", 93, 95)
    it.slope(96, 12, 10)
    it.land(98, 102, 10)
    it.enemies("mortar", 100)
    it.area("bridge", 102, 114, 10, 11)
    it.land(102, 109, 15)
    it.slope(109, 15, 10)
    it.pool(102, 111, 13)
    it.enemies("mine", 106, row=14.6)
    it.crystals(9, 105, 107, 109, 111)
    it.land(114, 121, 10)
    it.slope(121, 10, 12)
    it.land(123, 168, 12)
    it.put("marks", "checkpoint", 116)
    # The last guards.
    it.enemies("pod", 126, row=8.5, gift="spread")
    it.enemies("hopper", 125, 134)
    it.walkway(129, 135, 9)
    it.enemies("trooper", 133, row=9)
    it.enemies("strider", 130, 137, 139)
    it.enemies("turret", 138, row=5, hangs=True)
    it.put("marks", "checkpoint", 143)
    it.put("pickups", "repair", 145, 11.5)
    it.walkway(149, 152, 9)
    it.walkway(164, 167, 9)
    it.area("arena", 148, 168, 3, 12, boss="warden")
    for column in (6, 19, 33, 57, 71, 88, 99, 115, 128, 141):
        it.put("marks", "lamp", column, 5)
    it.stand("tank", 0, 10, 32, 48, 87, 124, 137)
    it.stand("crate", 8, 39, 94)
    it.stand("bush", 28, 74, 131)
    return it


def summit() -> Level:
    """The scene of the ending."""
    it = Level("ridge", 20, 16, DUSK)
    it.land(0, 20, 12)
    it.stand("tree", 0)
    it.stand("station", 11)
    it.stand("mast", 17)
    it.stand("bush", 4)
    it.put("marks", "pose", 7)
    it.put("marks", "beacon", 17.5, 6.6)
    return it


def all_levels() -> dict[str, Level]:
    return {design.__name__: design() for design in (ridge, falls, vault, summit)}
