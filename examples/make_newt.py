#!/usr/bin/env python3
"""Makes assets/newt.glb: a skinned, textured newt with three animations."""

import argparse
import json
import struct
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import cos, pi, sin, sqrt
from pathlib import Path

Vec = tuple[float, ...]
# A point along a limb: its place, the radius there, and the joint that holds it.
Station = tuple[Vec, float, str]

# Each joint's parent, and its place in the model. The newt faces z.
JOINTS: dict[str, tuple[str, Vec]] = {
    "Hips": ("", (0, 0.45, -0.35)),
    "Chest": ("Hips", (0, 0.47, 0.3)),
    "NewtHead": ("Chest", (0, 0.62, 0.8)),
    "Tail1": ("Hips", (0, 0.42, -0.8)),
    "Tail2": ("Tail1", (0, 0.42, -1.25)),
    "Tail3": ("Tail2", (0, 0.52, -1.6)),
}
LEGS = {f"{parent}Leg{side:+}": (parent, side) for parent in ("Hips", "Chest") for side in (-1, 1)}
JOINTS |= {name: (parent, (0.2 * side, 0.42, JOINTS[parent][1][2])) for name, (parent, side) in LEGS.items()}
NAMES = list(JOINTS)


def mix(a: Vec, b: Vec, share: float) -> Vec:
    return tuple(x + (y - x) * share for x, y in zip(a, b, strict=True))


def minus(a: Vec, b: Vec) -> Vec:
    return tuple(x - y for x, y in zip(a, b, strict=True))


def cross(a: Vec, b: Vec) -> Vec:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def unit(a: Vec) -> Vec:
    length = sqrt(sum(x * x for x in a))
    return tuple(x / length for x in a)


@dataclass
class Surface:
    """The vertices and triangles of one material."""

    vertices: list[tuple[Vec, ...]] = field(default_factory=list)
    indices: list[Vec] = field(default_factory=list)

    def tube(self, stations: Sequence[Station], side: Vec, steps: int, around: int, stretch: float = 1) -> None:
        """Adds rings along a spline near the stations. `side` is a direction that the spline never takes."""
        padded = [stations[0], *stations, stations[-1]]
        rings = steps * len(stations)

        def at(ring: float) -> tuple[Vec, list[str], Vec]:
            first = min(int(ring / steps), len(stations) - 1)
            t, three = ring / steps - first, padded[first : first + 3]
            a, b, c = ((*place, radius) for place, radius, _ in three)
            weights = (1 - t) ** 2 / 2, 0.5 + t - t * t, t * t / 2, 0
            return mix(mix(a, b, 0.5 + t / 2), mix(b, c, t / 2), t), [it[2] for it in three], weights

        start = len(self.vertices)
        for ring in range(rings + 1):
            (*middle, radius), joints, weights = at(ring)
            *along, swell = minus(at(min(ring + 0.1, rings))[0], at(max(ring - 0.1, 0))[0])
            up = unit(cross(along, side))
            right, slope = unit(cross(up, along)), swell / sqrt(sum(x * x for x in along))
            shares = dict.fromkeys(joints, 0.0)
            for joint, weight in zip(joints, weights, strict=False):
                shares[joint] += weight
            pulls = [(NAMES.index(joint), weight) for joint, weight in shares.items() if weight] + [(0, 0.0)] * 3
            for step in range(around + 1):
                angle = 2 * pi * step / around
                out = tuple(r * sin(angle) - u * cos(angle) for r, u in zip(right, up, strict=True))
                place = tuple(m + o * radius for m, o in zip(middle, out, strict=True))
                normal = unit(minus(out, tuple(x * slope for x in unit(along))))
                uv = step / around, stretch * ring / rings
                self.vertices.append((place, normal, uv, *zip(*pulls[:4], strict=True)))
        for ring in range(rings):
            for a in range(start + ring * (around + 1), start + ring * (around + 1) + around):
                self.indices += [(it,) for it in (a, a + 1, a + around + 2, a, a + around + 2, a + around + 1)]


def surfaces(detail: int) -> list[Surface]:
    skin, eyes = Surface(), Surface()
    spine = [
        (-1.95, 0.68, 0.0, "Tail3"), (-1.65, 0.5, 0.07, "Tail3"), (-1.25, 0.42, 0.12, "Tail2"),
        (-0.8, 0.42, 0.18, "Tail1"), (-0.35, 0.45, 0.29, "Hips"), (0.25, 0.47, 0.3, "Chest"),
        (0.6, 0.55, 0.17, "Chest"), (0.88, 0.64, 0.29, "NewtHead"), (1.25, 0.62, 0.2, "NewtHead"),
        (1.33, 0.61, 0.0, "NewtHead"),
    ]  # fmt: skip
    skin.tube([((0, y, z), radius, joint) for z, y, radius, joint in spine], (1, 0, 0), 3 * detail, 12 * detail)
    for name, (parent, side) in LEGS.items():
        z = JOINTS[name][1][2]
        leg = [(0.1, 0.45, 0.13, parent), (0.48, 0.4, 0.1, name), (0.52, 0.12, 0.07, name), (0.56, 0.04, 0.13, name)]
        stations = [((x * side, y, z), radius, joint) for x, y, radius, joint in [*leg, (0.57, 0.0, 0.0, name)]]
        skin.tube(stations, (0, 0, -side), 2 * detail, 8 * detail, 0.3)
    for side in (-1, 1):
        ball = [(0.0, 0.0), (0.01, 0.075), (0.13, 0.075), (0.14, 0.0)]
        stations = [((0.16 * side, 0.72 + y, 1.08), radius, "NewtHead") for y, radius in ball]
        eyes.tube(stations, (1, 0, 0), 2 * detail, 8 * detail)
    return [skin, eyes]


def texture() -> bytes:
    """A pale belly, and an orange back with rows of spots, as a PNG file."""

    def color(x: int, y: int) -> bytes:
        back = min(max((26 - abs(x - 31.5)) / 8, 0), 1)
        spot = (abs(abs(x - 31.5) - 9) / 3.2) ** 2 + ((y % 12 - 6) / 2.2) ** 2 < 1 or abs(x - 31.5) < 1
        return bytes(map(round, (70, 40, 45) if spot and y < 100 else mix((250, 225, 140), (240, 110, 40), back)))

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(b"\0" + b"".join(color(x, y) for x in range(64)) for y in range(128))
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 64, 128, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def turn(axis: int, angle: float) -> Vec:
    return (*(sin(angle / 2) * (axis == it) for it in range(3)), cos(angle / 2))


def idle(phase: float) -> dict[str, Vec]:
    tail = {f"Tail{it}": turn(1, 0.2 * sin(2 * phase - it)) for it in (1, 2, 3)}
    return tail | {"NewtHead": turn(1, 0.5 * sin(phase))}


def walk(phase: float) -> dict[str, Vec]:
    sways = {"Hips": -0.2, "Chest": 0.4, "NewtHead": -0.2}
    spine = {name: turn(1, sway * sin(phase)) for name, sway in sways.items()}
    tail = {f"Tail{it}": turn(1, 0.35 * sin(phase - it + 1)) for it in (1, 2, 3)}
    strides = {"Hips": -0.5, "Chest": 0.5}
    legs = {name: turn(0, strides[parent] * side * sin(phase)) for name, (parent, side) in LEGS.items()}
    return spine | tail | legs


def hop(phase: float) -> dict[str, Vec]:
    height = sin(phase / 2)
    legs = {name: turn(2, 0.8 * side * height) for name, (_, side) in LEGS.items()}
    tail = {f"Tail{it}": turn(0, 0.4 * height) for it in (1, 2, 3)}
    return legs | tail | {"Hips": (0, 0.45 + 0.6 * height, -0.35)}


@dataclass
class Buffer:
    """The binary half of the file."""

    data: bytearray = field(default_factory=bytearray)
    views: list[dict] = field(default_factory=list)
    accessors: list[dict] = field(default_factory=list)

    def view(self, data: bytes) -> int:
        self.views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data)})
        self.data += data + bytes(-len(data) % 4)
        return len(self.views) - 1

    def add(self, rows: Sequence[Vec], code: str = "f", limits: bool = False) -> int:
        kind = {1: "SCALAR", 16: "MAT4"}.get(len(rows[0]), f"VEC{len(rows[0])}")
        layout = struct.Struct(f"<{len(rows[0])}{code}")
        view = self.view(b"".join(layout.pack(*row) for row in rows))
        component = {"f": 5126, "B": 5121, "I": 5125}[code]
        self.accessors.append({"bufferView": view, "componentType": component, "count": len(rows), "type": kind})
        for key, pick in [("min", min), ("max", max)] * limits:
            self.accessors[-1][key] = layout.unpack(layout.pack(*map(pick, zip(*rows, strict=True))))
        return len(self.accessors) - 1

    def animation(self, name: str, seconds: float, stance: Callable[[float], dict[str, Vec]]) -> dict:
        times = self.add([(seconds * key / 16,) for key in range(17)], limits=True)
        keys, samplers, channels = [stance(2 * pi * key / 16) for key in range(17)], [], []
        for joint, value in keys[0].items():
            target = {"node": NAMES.index(joint), "path": "rotation" if len(value) == 4 else "translation"}
            channels.append({"sampler": len(samplers), "target": target})
            samplers.append({"input": times, "output": self.add([key[joint] for key in keys])})
        return {"name": name, "samplers": samplers, "channels": channels}

    def primitive(self, surface: Surface, material: int) -> dict:
        keys = ["POSITION", "NORMAL", "TEXCOORD_0", "JOINTS_0", "WEIGHTS_0"]
        columns = zip(keys, "fffBf", zip(*surface.vertices, strict=True), strict=True)
        attributes = {key: self.add(rows, code, key == "POSITION") for key, code, rows in columns}
        return {"attributes": attributes, "indices": self.add(surface.indices, "I"), "material": material}


def joint_node(name: str) -> dict:
    parent, place = JOINTS[name]
    children = [number for number, child in enumerate(NAMES) if JOINTS[child][0] == name]
    node = {"name": name, "translation": minus(place, JOINTS[parent][1]) if parent else place}
    return node | ({"children": children} if children else {})


def glb(detail: int) -> bytes:
    buffer = Buffer()
    binds = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1) for _, (x, y, z) in JOINTS.values()]
    skin = {"baseColorTexture": {"index": 0}, "metallicFactor": 0, "roughnessFactor": 0.45}
    eyes = {"baseColorFactor": [0.01, 0.01, 0.02, 1], "metallicFactor": 0, "roughnessFactor": 0.2}
    moves = [("Idle", 4.0, idle), ("Walk", 0.8, walk), ("Hop", 0.6, hop)]
    document = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0, len(NAMES)]}],
        "nodes": [*map(joint_node, NAMES), {"name": "Newt", "mesh": 0, "skin": 0}],
        "meshes": [{"primitives": [buffer.primitive(it, number) for number, it in enumerate(surfaces(detail))]}],
        "skins": [{"joints": list(range(len(NAMES))), "inverseBindMatrices": buffer.add(binds)}],
        "animations": [buffer.animation(*move) for move in moves],
        "materials": [{"name": "Skin", "pbrMetallicRoughness": skin}, {"name": "Eyes", "pbrMetallicRoughness": eyes}],
        "textures": [{"source": 0}],
        "images": [{"bufferView": buffer.view(texture()), "mimeType": "image/png"}],
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": len(buffer.data)}],
    }
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    body = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(buffer.data), b"BIN") + buffer.data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--detail", type=int, default=1, help="triangles grow as its square")
    parser.add_argument("--output", type=Path, default=Path(__file__).parent / "assets/newt.glb")
    options = parser.parse_args()
    options.output.write_bytes(glb(options.detail))
