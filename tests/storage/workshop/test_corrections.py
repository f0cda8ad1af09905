"""Correcting a fighter writes an ordinary content file, and keeps what the player wrote there."""

from dataclasses import replace

import pytest

from wartable.errors import BadFile
from wartable.storage.underworlds import load_content, own_folder
from wartable.storage.underworlds.corrections import Attack, Correction

MINE = """\
# From my own cards.
[[fighter]]
id = "myari"
wounds = 5  # checked twice
text = "Number #1"

# The tall one.
[[fighter]]
id = "ailenn"
move = 5
"""


def write(name, text):
    own_folder().mkdir(parents=True, exist_ok=True)
    (path := own_folder() / name).write_text(text, "utf-8")
    return path


def on_both_sides(sheet, change):
    return replace(sheet, front=change(sheet.front), back=change(sheet.back), approximate=False)


def test_only_what_differs_is_written():
    def heavier(side):
        return replace(side, attacks=(replace(side.attacks[0], damage=3), side.attacks[1]))

    correction = Correction("myari")
    sheet = on_both_sides(correction.current, heavier)
    path = correction.save(replace(sheet, back=replace(sheet.back, move=6)))
    assert path.read_text("utf-8").endswith(
        'id = "myari"\napproximate = false\nattacks.Staff.damage = 3\ninspired.move = 6\n'
    )
    myari = load_content().fighters["myari"]
    assert (myari.attacks[0].damage, myari.back.attacks[0].damage, myari.back.move) == (3, 3, 6)


def test_the_players_file_keeps_its_comments_and_other_keys():
    path = write("zed.toml", MINE)
    correction = Correction("myari")
    correction.save(on_both_sides(correction.current, lambda side: replace(side, wounds=4)))
    expected = MINE.replace("wounds = 5", "wounds = 4").replace(
        '#1"\n', '#1"\napproximate = false\n'
    )
    assert path.read_text("utf-8") == expected

    Correction("myari").save(correction.shipped)
    assert path.read_text("utf-8") == MINE.replace("wounds = 5  # checked twice\n", "") + (
        "# checked twice\n"
    )
    assert load_content().fighters["myari"].approximate


def test_adding_an_attack_keeps_what_the_others_do():
    kick, shipped = Attack("Kick", 1, 3, "fury", 1, ("cleave",)), load_content(False).fighters
    correction = Correction("saek")
    sheet = on_both_sides(correction.current, lambda e: replace(e, attacks=(*e.attacks, kick)))
    correction.save(sheet)
    saek = load_content().fighters["saek"]
    assert saek.attacks[:-1] == shipped["saek"].attacks
    assert saek.back.attacks[:-1] == shipped["saek"].back.attacks
    assert saek.back.attacks[-1].keywords == ("cleave",)


def test_a_faulty_file_is_never_rewritten():
    broken = write("corrections.toml", "[[fighter")
    correction = Correction("hadzu")
    assert correction.save(replace(correction.current, approximate=False)).name == (
        "corrections_2.toml"
    )
    assert broken.read_text("utf-8") == "[[fighter"


def test_numbers_that_the_game_would_refuse_are_not_saved():
    path, correction = write("mine.toml", MINE), Correction("myari")
    with pytest.raises(BadFile, match="wounds"):
        correction.save(on_both_sides(correction.current, lambda side: replace(side, wounds=0)))
    assert path.read_text("utf-8") == MINE


@pytest.mark.parametrize("more", ["", '[[fighter]]\nid = "myari"\nmove = 5\n'])
def test_a_heading_may_be_in_any_letter_case(more):
    write("corrections.toml", f'[[Fighter]]\nid = "hadzu"\nmove = 7\n{more}')
    correction = Correction("myari")
    correction.save(on_both_sides(correction.current, lambda side: replace(side, move=6)))
    assert [load_content().fighters[each].move for each in ("hadzu", "myari")] == [7, 6]
    Correction("myari").save(correction.shipped)
    assert [load_content().fighters[each].move for each in ("hadzu", "myari")] == [7, 3]


def test_a_file_from_old_notepad_keeps_its_accents_and_line_endings():
    text = '# Zoë’s\r\n[[fighter]]\r\nid = "myari"\r\napproximate = false\r\nmove = 5\r\n'
    (path := write("mine.toml", "")).write_bytes(text.encode("cp1252"))
    correction = Correction("myari")
    correction.save(replace(correction.current, front=replace(correction.current.front, move=6)))
    assert path.read_bytes().startswith(text.replace("5", "6").encode())
