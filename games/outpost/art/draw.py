#!/usr/bin/env python3
"""Writes Outpost's pictures into ../assets. Needs Pillow."""

from pathlib import Path

import backdrop
import sprites
import tiles


def main() -> None:
    pictures = {
        "hero": sprites.hero(),
        "crystal": sprites.crystal(),
        "logo": sprites.logo(),
        "icon": sprites.icon(),
        "tiles": tiles.sheet(),
        "lift": tiles.lift(),
        "sky": backdrop.sky(),
        "clouds": backdrop.clouds(),
        "peaks": backdrop.peaks(),
        "hills": backdrop.forest(ground=26, tallest=14, gap=5, inks="344", seed=1),
        "forest": backdrop.forest(ground=50, tallest=40, gap=12, inks="231", seed=2),
    }
    for name, picture in pictures.items():
        picture.save(Path(__file__).parent.parent / "assets" / f"{name}.png")


if __name__ == "__main__":
    main()
