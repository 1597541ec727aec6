# ruff: noqa: B905 (strict zips would add work to the timed frame)
"""pygame-ce. Variant: "rle" run-length encodes sprites in place of its AVX2 premultiplied blitter."""

import os
import sys
import time
from functools import cache
from pathlib import Path

os.environ.update(PYGAME_HIDE_SUPPORT_PROMPT="1", SDL_VIDEODRIVER="dummy")
import numpy as np
import pygame

path, out = map(Path, sys.argv[1:])
rle = "rle" in os.environ.get("BENCH_VARIANT", "")
header, textures, motions, looks = {}, [], [], []


@cache
def stamp(
    texture: int, x: int, y: int, w: int, h: int, r: int, g: int, b: int, a: int, add: bool, scaled: bool
) -> tuple[pygame.Surface, int]:
    """Returns a tinted surface and the flags to blit it with."""
    art = textures[texture].subsurface(x, y, w, h).convert_alpha()
    art.fill((r, g, b, a), special_flags=pygame.BLEND_RGBA_MULT)
    if add:
        return art.premul_alpha(), pygame.BLEND_RGB_ADD
    if pygame.surfarray.array_alpha(art).min() == 255:
        return art.convert(), 0
    if rle and not scaled:
        art.set_alpha(255, pygame.RLEACCEL)
        return art, 0
    return art.premul_alpha(), pygame.BLEND_PREMULTIPLIED


for tag, *words in map(str.split, path.read_text().splitlines()):
    if tag == "texture":
        textures.append(pygame.image.load(path.with_name(words[0])))
    elif tag == "size":
        target = pygame.display.set_mode(list(map(int, words)), depth=32)
    elif tag == "sprite":
        scale, angle, spin = map(float, words[9:12])
        if angle or spin or words[16] == "linear":
            sys.exit(3)  # it has no blit that rotates, filters or lands between pixels
        motions.append([*map(float, words[5:9]), *header["wrap"]])
        looks.append((*stamp(*map(int, words[:5] + words[12:16]), words[17] == "add", scale != 1), scale))
    elif tag in ("clear", "frames", "wrap"):
        header[tag] = list(map(int, words))
    elif tag == "mesh":
        sys.exit(3)

start, velocity, low, span = np.array(motions, np.float32).T.reshape(4, 2, -1).copy()
surfaces, flags, scales = zip(*looks)
areas, scaled = [None] * len(looks), set(scales) != {1}
one_flag = len(set(flags)) == 1


def timed(frame: int) -> float:
    began = time.perf_counter()
    p = start + velocity * np.float32(frame)
    corners = zip(*np.floor(p - span * np.floor((p - low) / span)).astype(np.int32).tolist())
    arts = map(pygame.transform.scale_by, surfaces, scales) if scaled else surfaces
    target.fill(header["clear"])
    if one_flag:
        target.fblits(zip(arts, corners), flags[0])
    else:
        target.blits(zip(arts, corners, areas, flags), doreturn=False)
    return (time.perf_counter() - began) * 1e3


budget, (frames,) = float(os.environ.get("BENCH_MS", 1000)), header["frames"]
spent, times = 0, []
for frame in range(5):
    spent += timed(frame) if spent < budget / 2 else 0
spent = 0
for frame in range(frames):
    if spent < budget or frame < 2 or frame == frames - 1:
        times.append(timed(frame))
        spent += times[-1]
pygame.image.save(target, out)
print(f"{sorted(times)[len(times) // 2]:.4f} {min(times):.4f}")
