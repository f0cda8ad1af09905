import os

import numpy as np
import pygame
import pytest

from wartable_app import sound


@pytest.fixture(autouse=True)
def _no_mixer():
    pygame.mixer.quit()
    yield
    pygame.mixer.quit()


@pytest.mark.parametrize("name", sound.NAMES)
def test_an_effect_is_short_and_quiet_and_has_no_click_at_either_end(name):
    wave = np.abs(sound.samples(name) / 2**15)
    assert len(wave) < 2.5 * sound.RATE
    assert 0.1 < wave.max() < 0.5
    assert max(wave[0], wave[-1]) < 0.002


def test_the_mixer_starts_at_the_first_audible_effect():
    sounds = sound.Sounds(volume=0)
    sounds.play("click")
    assert pygame.mixer.get_init() is None
    sounds.volume = 0.5
    sounds.play("victory")
    assert pygame.mixer.Channel(0).get_sound().get_volume() == 0.5


def test_with_no_audio_device_it_tries_once_and_stays_silent(monkeypatch, capfd):
    attempts = []

    def refuse(*args, **kwargs):
        attempts.append(args)
        os.write(2, b"ALSA lib: cannot find card")
        raise pygame.error("no such device")

    monkeypatch.setattr(pygame.mixer, "init", refuse)
    sounds = sound.Sounds()
    sounds.play("hit")
    sounds.play("miss")
    assert len(attempts) == 1
    os.write(2, b"later")
    assert capfd.readouterr().err == "later"


def test_a_misspelt_effect_is_named_even_when_muted():
    with pytest.raises(ValueError, match="clack"):
        sound.Sounds(volume=0).play("clack")
