"""Quiet effects, synthesised when first played.

Make one `Sounds`, set `.volume` (0 to 1) and call `.play(name)` with one of `NAMES`. The mixer
starts at the first audible effect. With no audio device, or at volume 0, nothing happens.
"""

import contextlib
import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
import pygame
from numpy.typing import NDArray

Wave = NDArray[np.float64]

RATE = 44_100
_STDERR = 2
_BELL = ((1.0, 1.0), (2.0, 0.3), (3.01, 0.12), (4.2, 0.05))
_WOOD = ((1.0, 1.0), (2.4, 0.4), (3.9, 0.15))
_STEEL = ((1.0, 1.0), (1.51, 0.7), (2.32, 0.5), (3.17, 0.3))
_HORN = ((1.0, 1.0), (2.0, 0.55), (3.0, 0.3), (4.0, 0.12), (5.0, 0.05))


def _times(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def _envelope(seconds: float, attack: float) -> Wave:
    """Rises from silence over `attack` and dies away to silence at the end."""
    times = _times(seconds)
    level: Wave = (
        np.minimum(times / attack, 1) * np.exp(-4 * times / seconds) * (1 - times / seconds)
    )
    return level


def _tone(
    pitch: float,
    seconds: float,
    partials: Sequence[tuple[float, float]] = _BELL,
    *,
    attack: float = 0.003,
    bend: float = 0,
) -> Wave:
    """A struck note whose higher partials fade first; it slides by `bend` octaves."""
    progress = _times(seconds) / seconds
    phase = 2 * np.pi * np.cumsum(pitch * 2 ** (bend * progress)) / RATE
    wave = np.zeros_like(progress)
    for ratio, level in partials:
        wave += level * np.sin(phase * ratio) * np.exp((1 - ratio) * progress)
    return wave * _envelope(seconds, attack)


def _rustle(pitch: float, seconds: float, attack: float = 0.002) -> Wave:
    """Noise in a band about the pitch."""
    envelope = _envelope(seconds, attack)
    spectrum = np.fft.rfft(np.random.default_rng(round(pitch)).standard_normal(len(envelope)))
    octaves = np.log2((np.fft.rfftfreq(len(envelope), 1 / RATE) + 1) / pitch)
    band = np.fft.irfft(spectrum * np.exp(-(octaves**2)), len(envelope))
    wave: Wave = band / np.abs(band).max() * envelope
    return wave


def _mix(*parts: tuple[float, Wave]) -> Wave:
    """Waves laid over each other, each starting at its own time."""
    starts = [(round(start * RATE), wave) for start, wave in parts]
    mixed = np.zeros(max(start + len(wave) for start, wave in starts))
    for start, wave in starts:
        mixed[start : start + len(wave)] += wave
    return mixed


def _knock(pitch: float, seconds: float) -> Wave:
    return _tone(pitch, seconds, _WOOD, attack=0.001) + 0.5 * _rustle(pitch * 3, seconds)


def _chime(pitches: Sequence[float], gap: float, seconds: float) -> Wave:
    return _mix(*((index * gap, _tone(pitch, seconds)) for index, pitch in enumerate(pitches)))


def _dice() -> Wave:
    bounces = ((0, 920), (0.04, 1240), (0.11, 780), (0.16, 1100), (0.24, 860), (0.29, 1320))
    settling = ((0.33, 980), (0.36, 1150), (0.38, 900))
    return _mix(*((at, (1 - 2 * at) * _knock(pitch, 0.05)) for at, pitch in bounces + settling))


def _victory() -> Wave:
    call = ((0, 294, 0.3), (0.16, 392, 0.3), (0.32, 494, 0.3))
    chord = tuple((0.52, pitch, 1.6) for pitch in (196, 392, 494, 587))
    return _mix(*((at, _tone(note, held, _HORN, attack=0.03)) for at, note, held in call + chord))


# Each effect's peak level, and how to make it.
_EFFECTS: dict[str, tuple[float, Callable[[], Wave]]] = {
    "click": (0.12, lambda: _knock(1050, 0.04)),
    "refuse": (0.2, lambda: _mix((0, _tone(220, 0.12, _WOOD)), (0.1, _tone(175, 0.18, _WOOD)))),
    "step": (0.16, lambda: _knock(240, 0.09)),
    "dice": (0.28, _dice),
    "hit": (
        0.4,
        lambda: _mix(
            (0, _tone(150, 0.25, _WOOD, bend=-1)),
            (0, 0.8 * _rustle(1400, 0.1)),
            (0.005, 0.22 * _tone(1180, 0.35, _STEEL)),
        ),
    ),
    "miss": (0.18, lambda: _mix((0, _rustle(1700, 0.22, 0.12)), (0.07, _rustle(800, 0.25, 0.1)))),
    "fall": (
        0.4,
        lambda: _mix(
            (0, _tone(160, 0.7, _HORN, bend=-1.2)),
            (0.16, 0.8 * _knock(110, 0.25)),
            (0.3, 0.4 * _knock(130, 0.3)),
        ),
    ),
    "card": (0.15, lambda: _mix((0, _rustle(3200, 0.14, 0.06)), (0.09, 0.3 * _knock(420, 0.05)))),
    "glory": (0.22, lambda: _chime((988, 1319), 0.08, 0.6)),
    "inspire": (0.24, lambda: _chime((440, 554, 659, 880, 1109), 0.07, 0.9)),
    "spell": (
        0.22,
        lambda: _mix(
            *((0, _tone(pitch, 0.8, attack=0.25, bend=0.6)) for pitch in (523, 530, 784)),
            (0.1, 0.5 * _rustle(5000, 0.7, 0.2)),
        ),
    ),
    "turn": (0.18, lambda: _chime((392, 587), 0.11, 0.55)),
    "victory": (0.35, _victory),
    "shot": (
        0.36,
        lambda: _mix(
            (0, _rustle(2200, 0.07, 0.001)),
            (0, 0.8 * _tone(170, 0.16, _WOOD, attack=0.001, bend=-1.5)),
            (0.02, 0.35 * _rustle(500, 0.4)),
        ),
    ),
    "las": (0.22, lambda: _mix((0, _tone(2300, 0.22, bend=-2.6)), (0, 0.5 * _rustle(4500, 0.06)))),
    "plasma": (
        0.3,
        lambda: _mix(
            (0, 0.4 * _tone(300, 0.2, _HORN, attack=0.15, bend=1.6)),
            (0.12, _tone(760, 0.4, _STEEL, bend=-2.4)),
            (0.12, 0.7 * _rustle(2600, 0.4)),
        ),
    ),
    "blast": (
        0.45,
        lambda: _mix(
            (0, _tone(85, 0.7, _WOOD, bend=-1.2)),
            (0, 0.7 * _rustle(1300, 0.2)),
            (0.01, 1.4 * _rustle(190, 1.2, 0.01)),
        ),
    ),
    "flame": (0.28, lambda: _mix((0, _rustle(320, 0.9, 0.15)), (0, 0.4 * _rustle(2400, 0.7, 0.1)))),
    "door": (
        0.26,
        lambda: _mix(
            (0, 0.6 * _rustle(4200, 0.3, 0.02)),
            (0.05, 0.7 * _tone(70, 0.55, _HORN, attack=0.2, bend=0.4)),
            (0.45, _knock(115, 0.22)),
        ),
    ),
    "clang": (0.3, lambda: _mix((0, _tone(410, 0.7, _STEEL)), (0, 0.7 * _knock(620, 0.06)))),
}
NAMES = tuple(_EFFECTS)


def samples(name: str) -> NDArray[np.int16]:
    """The effect in mono at `RATE`."""
    peak, make = _EFFECTS[name]
    wave = make()
    scaled: Wave = wave / np.abs(wave).max() * peak * np.iinfo(np.int16).max
    return scaled.astype(np.int16)


@contextlib.contextmanager
def _driver_hushed() -> Iterator[None]:
    """With no device, ALSA writes a page of complaints straight to the terminal."""
    with contextlib.ExitStack() as afterwards:
        with contextlib.suppress(OSError), Path(os.devnull).open("wb") as nowhere:
            terminal = os.dup(_STDERR)
            afterwards.callback(os.close, terminal)
            afterwards.callback(os.dup2, terminal, _STDERR)
            os.dup2(nowhere.fileno(), _STDERR)
        yield


class Sounds:
    def __init__(self, volume: float = 0.7) -> None:
        self.volume = volume
        self._made: dict[str, pygame.mixer.Sound] = {}
        self._no_device = False

    def play(self, name: str) -> None:
        if name not in _EFFECTS:
            raise ValueError(f"There is no sound called {name!r}.")
        if self.volume <= 0 or self._no_device:
            return
        try:
            sound = self._sound(name)
            sound.set_volume(min(self.volume, 1))
            sound.play()
        except (pygame.error, NotImplementedError):  # the latter: pygame built without a mixer
            self._no_device = True

    def _sound(self, name: str) -> pygame.mixer.Sound:
        if pygame.mixer.get_init() != (RATE, -16, 1):
            self._made.clear()
            pygame.mixer.quit()
            with _driver_hushed():
                pygame.mixer.init(RATE, -16, 1, allowedchanges=0)
        if name not in self._made:
            self._made[name] = pygame.mixer.Sound(buffer=samples(name).tobytes())
        return self._made[name]
