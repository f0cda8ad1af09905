"""What a game has finished with is let go when its table is left."""

import gc
import weakref
from functools import cache, lru_cache
from unittest import mock

import pytest

import wartable
from tests.app.driver import Driver, screen_of
from wartable.storage.doubles.kdc import source
from wartable_app import housekeeping
from wartable_app.art import marks
from wartable_app.screens.replay import ReplayScreen


@pytest.fixture
def ui():
    with mock.patch.object(housekeeping.ctypes, "CDLL"), Driver(screen_of(), (1280, 680)) as ui:
        keeper = housekeeping.Housekeeper()
        ui.tidy = lambda: (ui.step(), keeper.look_at(ui.app.screens))
        yield ui


def table(ui):
    return ReplayScreen(ui.app, wartable.new_game("underworlds", 1))


def test_a_table_and_its_pictures_go_at_the_menu_but_the_pictures_stay_for_a_rematch(ui):
    ui.app.push(table(ui))
    ui.tidy()
    ui.click((640, 5))
    first, picture = weakref.ref(ui.screen), marks.side_mark(0, 77)
    gc.disable()
    try:
        with mock.patch.object(housekeeping, "forget_results") as forget_results:
            ui.app.replace(table(ui))
            ui.tidy()
            assert first() is None
            assert marks.side_mark(0, 77) is picture and not forget_results.called
            ui.app.go_home()
            ui.tidy()
            assert marks.side_mark(0, 77) is not picture and forget_results.called
    finally:
        gc.enable()


def test_only_the_caches_with_a_limit_are_emptied():
    limited, lasting = lru_cache(4)(lambda: 1), cache(lambda: 1)
    limited(), lasting()
    ours = mock.Mock(spec=[], limited=limited, lasting=lasting)
    with mock.patch.object(housekeeping, "sys", modules={"wartable.bots": ours}):
        housekeeping.forget_results()
    assert (limited.cache_info().currsize, lasting.cache_info().currsize) == (0, 1)


def test_the_whole_doubles_dataset_is_not_kept_as_objects():
    from wh40kdc.data.bundle import raw_data

    source._packed.cache_clear()
    assert source._packed()["factions"]
    assert raw_data.cache_info().currsize == 0
    assert source.first("factions", id="necrons")["name"] == "Necrons"
