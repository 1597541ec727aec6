"""Turns a written tune into sound: a melody, and a band that plays from its chords."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from .synth import RATE, Samples, clock, mix, noise, sweep, tone

STEPS = 16
LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
DRUMS = {
    "k": 1.5 * sweep(150, 42, 0.13, "triangle"),
    "s": mix(noise(11000, 6000, 0.15), 0.6 * sweep(230, 150, 0.08, "triangle")),
    "h": 0.3 * noise(30000, 30000, 0.035),
    "t": sweep(210, 95, 0.15, "triangle"),
}
FILL = "k.h.s.h.s.sstttt"


def semitone(name: str) -> int:
    return LETTERS[name[0]] + name[1:].count("#") - name[1:].count("b")


def pitch(number: int) -> float:
    return 440 * 2 ** ((number - 69) / 12)


def hertz(note: str) -> float:
    return pitch(semitone(note) + 12 * (int(note[-1]) + 1))


@cache
def play(frequency: float, seconds: float, shape: str, decay: float) -> Samples:
    time = clock(seconds)
    vibrato = 1 + 0.007 * np.sin(2 * np.pi * 5.5 * time) * np.clip(time * 4 - 0.6, 0, 1)
    level = np.minimum(1, time / 0.004) * np.clip((seconds - time) / 0.02, 0, 1) * (0.4 + 0.6 * np.exp(-decay * time))
    return tone(frequency * vibrato, shape) * level


def figure(pattern: str) -> Iterator[tuple[int, str, int]]:
    """The step, sign and length of each note in a bar, where `-` holds a note and `.` rests."""
    for step, sign in enumerate(pattern):
        if sign not in "-.":
            rest = pattern[step + 1 :]
            yield step, sign, 1 + len(rest) - len(rest.lstrip("-"))


@dataclass
class Tune:
    """Each bar is its chord, and then notes with their lengths in sixteenths: `Am E5:4 -:4 A5:8`.

    In `bass` and `arpeggio`, digits count up through the chord: 0 is its root, and 3 the octave.
    """

    tempo: int
    bars: str
    bass: str
    arpeggio: str
    drums: str
    lead: str = "pulse"
    loops: bool = True

    def render(self) -> Samples:
        bars, step = [bar.split() for bar in self.bars.split("|")], 15 / self.tempo
        length = round(len(bars) * STEPS * step * RATE)
        stereo = np.zeros((length + 2 * RATE, 2))

        def add(at: float, samples: Samples, level: float, pan: float = 0) -> None:
            start = round(at * step * RATE)
            stereo[start : start + len(samples)] += np.outer(samples, (level * (1 - pan), level * (1 + pan)))

        for number, (chord, *notes) in enumerate(bars):
            start = at = number * STEPS
            for name, steps in (note.split(":") for note in notes):
                if name != "-":
                    samples = play(hertz(name), int(steps) * step * 0.96, self.lead, 4)
                    for delay, level, pan in ((0, 0.2, 0), (3, 0.055, -0.7), (6, 0.025, 0.7)):
                        add(at + delay, samples, level, pan)
                    add(at, play(hertz(name) / 2, int(steps) * step * 0.96, "triangle", 4), 0.07)
                at += int(steps)
            assert at == start + STEPS, f"bar {number + 1} has {at - start} sixteenths"
            root, tones = (semitone(chord) - 4) % 12 + 4, (0, 3 if "m" in chord else 4, 7)
            band = [(self.bass, 24, "triangle", 0.2, 0), (self.bass, 36, "saw", 0.1, 0)]
            for pattern, lowest, shape, level, pan in [*band, (self.arpeggio, 48, "square", 0.05, 0.4)]:
                for at, sign, steps in figure(pattern):
                    frequency = pitch(lowest + root + tones[int(sign) % 3] + int(sign) // 3 * 12)
                    add(start + at, play(frequency, steps * step * 0.9, shape, 12), level, pan)
            for at, sign, _ in figure(FILL if number % 8 == 7 and "s" in self.drums else self.drums):
                add(start + at, DRUMS[sign], 0.2, -0.3 * (sign == "h"))
        if self.loops:
            # The last echoes ring into the first bar.
            stereo[: 2 * RATE] += stereo[length:]
        return 0.62 * np.tanh(1.3 * stereo[: length if self.loops else length + RATE])
