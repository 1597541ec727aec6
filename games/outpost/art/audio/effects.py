"""The sound effects."""

import numpy as np

from .score import hertz
from .synth import Samples, mix, noise, sweep


def chime(notes: str, seconds: float, shape: str = "pulse") -> Samples:
    """Notes one after another, of which the last rings on."""
    pitches = [hertz(note) for note in notes.split()]
    quick = [sweep(pitch, pitch, seconds, shape, 0.3) for pitch in pitches[:-1]]
    return np.concatenate([*quick, sweep(pitches[-1], pitches[-1], 3 * seconds, shape, 1.5)])


def all_effects() -> dict[str, Samples]:
    # Each with its loudest level. Those that repeat all the time are the quietest.
    effects = {
        "blaster": (0.16, mix(sweep(1100, 260, 0.09, "pulse"), noise(9000, 3000, 0.04))),
        "spread": (0.2, mix(sweep(620, 130, 0.14, "saw"), noise(7000, 900, 0.14))),
        "laser": (0.17, mix(sweep(2300, 380, 0.22, "saw"), sweep(2340, 400, 0.22, "triangle"))),
        "seeker": (0.18, mix(noise(1500, 7000, 0.2, 1), 0.6 * sweep(180, 520, 0.16, "triangle"))),
        "bolt": (0.15, sweep(520, 190, 0.13)),
        "thump": (0.35, mix(sweep(190, 55, 0.2, "triangle"), 0.5 * noise(1800, 300, 0.12))),
        "hit": (0.16, mix(noise(11000, 5000, 0.05), 0.6 * sweep(330, 200, 0.05))),
        "clink": (0.1, mix(sweep(2600, 2500, 0.07, "bell", 2), sweep(3710, 3600, 0.05, "bell", 2))),
        "blast": (0.42, mix(noise(4200, 220, 0.45), 0.7 * sweep(140, 38, 0.28, "triangle"))),
        "quake": (0.6, mix(noise(2600, 70, 1.3, 1.5), 0.8 * sweep(95, 24, 0.9, "triangle"))),
        "jump": (0.15, sweep(210, 560, 0.13, "pulse")),
        "land": (0.16, noise(900, 250, 0.07)),
        "splash": (0.26, mix(noise(2500, 10000, 0.35), 0.4 * sweep(280, 820, 0.1, "triangle"))),
        "hurt": (0.4, mix(sweep(640, 110, 0.28, "saw"), noise(5000, 700, 0.2))),
        "down": (0.36, chime("E5 C5 A4 F4 D4 A3", 0.075, "square")),
        "crystal": (0.17, chime("E6 B6", 0.055, "bell")),
        "upgrade": (0.27, chime("C5 E5 G5 C6 E6 G6", 0.05)),
        "checkpoint": (0.27, chime("G5 D6 B5 G6", 0.09, "bell")),
        "alarm": (0.2, np.concatenate([sweep(620, 930, 0.22, "square", 0.2)] * 2)),
        "move": (0.13, sweep(740, 740, 0.045, "pulse")),
        "choose": (0.2, chime("A5 E6", 0.05)),
        "back": (0.18, chime("E5 A4", 0.05)),
    }
    return {name: samples * level / np.abs(samples).max() for name, (level, samples) in effects.items()}
