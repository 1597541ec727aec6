#!/usr/bin/env python3
"""Writes Outpost's assets: `make.py [pictures] [maps] [sounds] [music]`, or all of them.

It needs Pillow and NumPy, and oggenc for the music.
"""

import sys
from pathlib import Path

from audio import effects, synth, tunes
from maps import stages, tmx
from pictures import backdrop, bosses, logo, machines, props, scout, tiles, vault
from pictures.atlas import Atlas

ASSETS = Path(__file__).resolve().parent.parent / "assets"


def pictures() -> None:
    atlas = Atlas()
    for module in (scout, machines, bosses, props):
        module.add_to(atlas)
    atlas.save(ASSETS / "sprites.json")
    whole = {
        "logo": logo.logo(),
        "icon": logo.icon(),
        "ridge-tiles": tiles.ridge(),
        "falls-tiles": tiles.falls(),
        "vault-tiles": vault.sheet(),
        "lift": tiles.lift(),
        "sky": backdrop.sky(),
        "clouds": backdrop.clouds(),
        "peaks": backdrop.peaks(),
        "hills": backdrop.forest(ground=26, tallest=14, gap=5, inks="344", seed=1),
        "forest": backdrop.forest(ground=50, tallest=40, gap=12, inks="231", seed=2),
        "night": backdrop.night(),
        "night-peaks": backdrop.peaks().recolored("457", "nNS"),
        "night-forest": backdrop.forest(ground=50, tallest=40, gap=12, inks="nN0", seed=2),
        "hall": vault.hall(),
        "lining": vault.lining(),
        "hazard": vault.hazard(),
    }
    for name, picture in whole.items():
        picture.save(ASSETS / f"{name}.png")


def maps() -> None:
    for name, level in stages.all_levels().items():
        tmx.save(level, ASSETS / f"{name}.tmx")


def sounds() -> None:
    for name, samples in effects.all_effects().items():
        synth.save_wav(samples, ASSETS / "sounds" / f"{name}.wav")


def music() -> None:
    for name, tune in tunes.TUNES.items():
        synth.save_ogg(tune.render(), ASSETS / "music" / f"{name}.ogg")


if __name__ == "__main__":
    steps = {step.__name__: step for step in (pictures, maps, sounds, music)}
    if not set(sys.argv[1:]) <= set(steps):
        sys.exit(__doc__)
    for name in sys.argv[1:] or steps:
        steps[name]()
