import threading

import pygame
import pytest

from wartable.storage import folders
from wartable_app.art.bakery import MOST_FILES, Baked, Recipe

GREY, RED = pygame.Color(90, 90, 90), pygame.Color(200, 10, 30)


def filled(size, colour):
    surface = pygame.Surface(size, 0, 32)
    surface.fill(colour)
    return surface


def order(key="red", size=(40, 20), bake=lambda size: filled(size, RED)):
    return Baked(Recipe(key, size, 800, lambda: filled(size, GREY), bake))


def held_until(gate):
    def bake(size):
        gate.wait(30)
        return filled(size, RED)

    return bake


def test_the_stand_in_shows_until_the_bake_is_done():
    gate = threading.Event()
    baked = order(bake=held_until(gate))
    assert not baked.arrived()
    assert baked.picture.get_at((0, 0)) == GREY
    gate.set()
    order("next in the queue").finished()
    assert [baked.arrived(), baked.arrived()] == [True, False]
    assert baked.picture.get_at((0, 0)) == RED


def test_the_second_order_comes_straight_from_disk():
    order().finished()
    again = order()
    assert again.done
    assert again.picture.get_at((39, 19)) == RED


def test_a_large_picture_is_baked_small_and_enlarged():
    asked = []
    baked = order(size=(80, 40), bake=lambda size: asked.append(size) or filled(size, RED))
    assert baked.finished().size == (80, 40)
    assert asked == [(40, 20)]


@pytest.mark.parametrize("damage", [lambda _: b"", lambda data: data[:-5], lambda data: data[::-1]])
def test_a_damaged_file_is_baked_again(damage):
    order().finished()
    (file,) = folders.cache().iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert order().finished().get_at((0, 0)) == RED
    assert order().done


def test_a_cache_that_cannot_be_written_does_no_harm(home):
    home.mkdir()
    folders.cache().write_text("a file in the folder's place")
    assert order().finished().get_at((0, 0)) == RED


def test_the_cache_holds_a_bounded_number_of_files():
    for number in range(MOST_FILES + 3):
        order(str(number)).finished()
    assert len(list(folders.cache().iterdir())) == MOST_FILES


def test_a_dropped_order_is_never_baked():
    gate, asked = threading.Event(), []
    busy = order(bake=held_until(gate))
    order("dropped", bake=asked.append)
    gate.set()
    busy.finished()
    order("last").finished()
    assert asked == []
