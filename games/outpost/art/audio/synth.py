"""Oscillators, envelopes and sound files."""

import subprocess
import wave
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]
RATE = 32000


def clock(seconds: float) -> Samples:
    return np.arange(round(seconds * RATE)) / RATE


def tone(pitch: Samples, shape: str) -> Samples:
    """A wave that follows `pitch`. Its harmonics are added one by one, so that none folds back as a false note."""
    phase, samples = 2 * np.pi * np.cumsum(pitch) / RATE, np.zeros(len(pitch))
    for number in range(1, max(2, min(24, int(9000 / pitch.max())))):
        weights = {
            "square": number % 2 / number,
            "pulse": np.sin(np.pi * number / 4) / number,
            "saw": 0.7 / number,
            "triangle": (0, 1, 0, -1)[number % 4] / number**2,
            "bell": {1: 1, 2: 0.25, 4: 0.2}.get(number, 0),
        }
        if weights[shape]:
            samples += weights[shape] * (np.cos if shape == "pulse" else np.sin)(number * phase)
    return samples


def fade(samples: Samples, power: float = 1) -> Samples:
    """Dies away to nothing, after an attack that is just long enough not to click."""
    return samples * np.linspace(1, 0, len(samples)) ** power * np.minimum(1, np.arange(len(samples)) / 40)


def sweep(start: float, end: float, seconds: float, shape: str = "square", power: float = 1) -> Samples:
    return fade(tone(np.geomspace(start, end, len(clock(seconds))), shape), power)


def noise(start: float, end: float, seconds: float, power: float = 2) -> Samples:
    """Random levels that change `start` times a second at first, and `end` times at last."""
    steps = np.cumsum(np.geomspace(start, end, len(clock(seconds)))) / RATE
    levels = np.random.default_rng(1).uniform(-1, 1, int(steps[-1]) + 2)
    return fade(np.interp(steps, np.arange(len(levels)), levels), power)


def mix(*parts: Samples) -> Samples:
    length = max(map(len, parts))
    return np.sum([np.pad(part, (0, length - len(part))) for part in parts], axis=0)


def to_pcm(samples: Samples) -> bytes:
    return (np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()


def save_wav(samples: Samples, path: Path) -> None:
    path.parent.mkdir(exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(to_pcm(samples))


def save_ogg(stereo: Samples, path: Path) -> None:
    path.parent.mkdir(exist_ok=True)
    options = ["--quiet", "--raw", f"--raw-rate={RATE}", "--quality=0.5", "--serial=1", f"--output={path}"]
    subprocess.run(["oggenc", *options, "-"], input=to_pcm(stereo), check=True)
