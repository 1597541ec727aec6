#!/usr/bin/env python3
"""Writes the templates' assets, and the copies that the tutorial's examples load. Needs Pillow."""

import shutil
from pathlib import Path

import levels
import scenery
import sounds
import sprites
from pixels import strip

ASSETS = Path(__file__).resolve().parent.parent / "assets"
EXAMPLES = ASSETS.parents[2] / "examples" / "assets"
TOP_DOWN_ONLY = {"beetle.png", "garden.png", "garden.tmx", "tree.png"}


def main() -> None:
    pictures = {
        "fox": sprites.fox(),
        "coin": sprites.coin(),
        "beetle": sprites.beetle(),
        "flag": sprites.flag(),
        "tree": sprites.tree(),
        "icon": sprites.icon(),
        "meadow": strip(list(scenery.MEADOW.values())),
        "garden": strip(list(scenery.GARDEN.values())),
        "hills": scenery.hills(),
        "clouds": scenery.clouds(),
    }
    for name, picture in pictures.items():
        picture.save(ASSETS / f"{name}.png", optimize=True)
    files = {
        "meadow.tmx": levels.meadow().encode(),
        "garden.tmx": levels.garden().encode(),
        "jump.wav": sounds.slide(260, 720, 0.16),
        "hurt.wav": sounds.slide(420, 60, 0.35),
        "coin.wav": sounds.coin(),
        "theme.wav": sounds.theme(),
    }
    for name, contents in files.items():
        (ASSETS / name).write_bytes(contents)
    for file in ASSETS.iterdir():
        if file.name not in TOP_DOWN_ONLY:
            shutil.copy(file, EXAMPLES)


if __name__ == "__main__":
    main()
