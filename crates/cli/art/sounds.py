"""The templates' sounds, as 8-bit WAV files."""

import io
import wave
from collections.abc import Callable

RATE = 11025
# Semitones above 220 Hz, one for each eighth note. None is a rest.
MELODY = (15, 19, 22, 19, 24, 22, 19, None, 20, 24, 27, 24, 22, 19, 15, None)
ANSWER = (17, 20, 24, 20, 22, 19, 15, 19, 17, 14, 10, 14, 15, None, 15, None)
BASS = (3, 3, 8, 3, 5, 3, -2, 3)
EIGHTH = 0.2


def wav(seconds: float, level: Callable[[float], float]) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 1, RATE, 0, "NONE", ""))
        sound.writeframes(bytes(round(128 + 127 * level(n / RATE)) for n in range(round(seconds * RATE))))
    return file.getvalue()


def triangle(turns: float) -> float:
    return 4 * abs((turns - 0.25) % 1 - 0.5) - 1


def pluck(note: int | None, age: float, length: float) -> float:
    return 0 if note is None else triangle(220 * 2 ** (note / 12) * age) * (1 - age / length)


def slide(first: float, last: float, seconds: float) -> bytes:
    """A tone that goes from one pitch to another as it dies away."""
    return wav(seconds, lambda t: 0.5 * triangle((first + (last - first) * t / seconds / 2) * t) * (1 - t / seconds))


def coin() -> bytes:
    return wav(0.3, lambda t: 0.45 * (pluck(26, t, 0.3) if t < 0.06 else pluck(31, t - 0.06, 0.24)))


def theme() -> bytes:
    notes = MELODY + ANSWER

    def level(time: float) -> float:
        (eighth, age), (quarter, bass_age) = divmod(time, EIGHTH), divmod(time, 2 * EIGHTH)
        bass = BASS[int(quarter) // 2] - 12 + 7 * (int(quarter) % 2)
        return 0.4 * pluck(notes[int(eighth)], age, EIGHTH) + 0.45 * pluck(bass, bass_age, 2 * EIGHTH)

    return wav(len(notes) * EIGHTH, level)
