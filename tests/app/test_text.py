import pygame
from hypothesis import given
from hypothesis import strategies as st

from wartable_app.art import palette, panels, text
from wartable_app.art.cache import picture_cache


def test_text_is_never_scaled_under_13_px():
    assert text.SMALL.scaled(0.8).size == 13
    assert text.SMALL.scaled(2).size == 28
    assert text.width("Guard", text.Style(6)) == text.width("Guard", text.Style(13))


@given(st.text("abcWé, \n", max_size=80), st.text("xyz. ", max_size=20), st.integers(30, 300))
def test_wrapping_keeps_every_letter_within_the_room(plain, bold, room):
    lines = text.wrap_runs((text.Run(plain, text.BODY), text.strong(bold)), room)
    assert all(text.line_width(line) <= room for line in lines)
    kept = "".join(run.text for line in lines for run in line)
    assert "".join(kept.split()) == "".join((plain + bold).split())


def test_a_full_stop_stays_with_a_word_of_another_style():
    runs = (text.Run("Charge ", text.BODY), text.strong("Vesk"), text.Run(".", text.BODY))
    lines = text.wrap_runs(runs, text.line_width(runs) - 1)
    assert [[run.text for run in line] for line in lines] == [["Charge"], ["Vesk", "."]]


def test_a_number_stays_with_its_word_unless_that_takes_another_line():
    def wrapped(words, first_line):
        return text.wrap(words, text.BODY, text.width(first_line, text.BODY))

    assert wrapped("2 Focus against 1 Block", "2 Focus against 1") == ["2 Focus against", "1 Block"]
    assert wrapped("2 Smash, Damage 3.", "2 Smash, Damage") == ["2 Smash,", "Damage 3."]
    assert wrapped("Against 1 Block or so", "Block or so") == ["Against 1", "Block or so"]
    assert wrapped("Orc Warriors 1 fled", "Orc Warriors 1 f") == ["Orc Warriors 1", "fled"]
    assert wrapped("Incubi with Archon 1", "Incubi with Archon") == ["Incubi with", "Archon 1"]


def test_long_text_ends_in_an_ellipsis():
    short = text.ellipsise("The Dread Pageant", text.BODY, 80)
    assert short.startswith("The Dr")
    assert short.endswith("…")
    assert text.width(short, text.BODY) <= 80


def test_control_codes_and_missing_letters_can_be_drawn():
    assert text.render("a\0b\n漢😀", text.BODY).get_bounding_rect().width > 0


def test_the_picture_cache_drops_the_least_recently_used():
    @picture_cache(megabytes=2)
    def megabyte(name):
        return pygame.Surface((512, 512))

    first, second = megabyte("a"), megabyte("b")
    megabyte("a")
    megabyte("c")
    assert megabyte("a") is first
    assert megabyte("b") is not second


def test_a_box_of_any_width_fills_its_rectangle_and_rounds_its_corners():
    for width in (17, 128, 145, 301):
        picture = pygame.Surface((320, 60), pygame.SRCALPHA)
        rect = pygame.Rect(5, 5, width, 41)
        panels.draw_box(picture, rect, palette.RAISED, palette.LINE, radius=8)
        assert picture.get_bounding_rect() == rect
        assert picture.get_at(rect.topleft).a == 0
        assert all(picture.get_at((x, 25)).a == 255 for x in range(rect.left, rect.right))


def test_half_a_character_from_a_file_is_drawn_as_a_question_mark():
    assert text.render("a\ud83cb", text.BODY).size == text.render("a?b", text.BODY).size
