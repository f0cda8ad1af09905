import re
from dataclasses import replace

import pytest

import wartable
from wartable.storage import folders
from wartable.storage.decks import saved
from wartable.storage.decks.deck_file import read_deck, read_deck_file
from wartable.storage.decks.exchange import to_text
from wartable.storage.decks.recognising import is_deck_file
from wartable.storage.decks.terms import terms_for
from wartable.storage.files import write_atomically

PURIFIERS = "myaris-purifiers"
LINK = "https://www.underworldsdb.com/shared.php?deck=0," + ",".join(f"DC{n}" for n in range(1, 33))
MANUAL = folders.ASSETS.parent / "docs" / "decks.md"


@pytest.fixture
def terms():
    return terms_for("underworlds", own=False)


def written(path, text):
    write_atomically(path, text)
    return path


@pytest.mark.parametrize("name", ["Aggro", '../a/b "c" \\ d', "CON", "~x", "Élan 🎲", "x" * 60])
def test_a_saved_deck_comes_back_with_its_name_and_its_unknown_cards(terms, name):
    cards = ("tight-defence", "tight-defence", 'Not "Here"', "Nightvault #999")
    deck = replace(terms.starter(PURIFIERS), name=name, cards=cards)
    path = saved.save_deck(deck, terms)
    assert path.parent == folders.decks() / "underworlds"
    assert saved.saved_decks(terms) == [(path, deck, "")]


def test_a_file_by_hand_may_be_untidy(tmp_path):
    text = '\ufeffWarband = " dread PAGEANT"\r\nCards = ["TIGHT defence ", "A20", ""]\r\n'
    deck = read_deck_file(written(tmp_path / "By hand.toml", text), own=False)
    assert (deck.ruleset, deck.name, deck.force) == ("underworlds", "By hand", "dread-pageant")
    assert deck.cards == ("tight-defence", "winded")


def test_a_fighter_makes_it_an_arena_deck(tmp_path):
    path = written(tmp_path / "a.toml", 'fighter = "Hadzu"\ncards = []')
    assert read_deck_file(path).ruleset == "arena"
    with pytest.raises(wartable.BadFile, match="for arena, not underworlds"):
        read_deck(path, "underworlds")


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("format = 2\ncards = []", "format", "newer Wartable"),
        ('ruleset = "underhive"\ncards = []', "ruleset", "no decks"),
        ('warband = "dread-pagent"\ncards = []', "warband", 'did you mean "dread-pageant"'),
        ("card = []", "card", 'did you mean "cards"'),
        ("name = 3\ncards = []", "name", "text in quotes"),
        (f'name = "{"x" * 61}"\ncards = []', "name", "at most 60"),
        ('cards = "Winded"', "cards", "a list of names"),
        ("cards = []\nCARDS = []", "cards", "twice"),
        (f"cards = {['Winded'] * 301}", "cards", "more than 300"),
        ("cards = [“Winded]", "line 1, column 10", "curly"),
        ("#" * 100_001, "", "too large"),
    ],
    ids=range(11),
)
def test_a_fault_is_placed_and_explained(tmp_path, text, place, cause):
    path = written(tmp_path / "deck.toml", text)
    with pytest.raises(wartable.BadFile, match=cause) as caught:
        read_deck_file(path, own=False)
    assert (caught.value.path, caught.value.place) == (path, place)


def test_a_damaged_file_and_a_repeated_name_hide_no_deck(terms):
    deck = replace(terms.starter(PURIFIERS), name="Aggro")
    saved.save_deck(deck, terms)
    saved.save_deck(deck, terms)
    written(saved.deck_folder(terms) / "broken.toml", "cards = [")
    first, second, broken = saved.saved_decks(terms)
    assert (first.deck.name, second.deck.name, broken.deck) == ("Aggro", "Aggro 2", None)
    assert "not valid TOML" in broken.fault


def test_no_shipped_file_is_taken_for_a_deck():
    assert [each for each in folders.ASSETS.rglob("*.toml") if is_deck_file(each)] == []


def test_a_card_of_your_own_is_saved_and_is_said_to_be_missing_from_a_link():
    card = '[[card]]\nid = "mine"\nname = "Rip, Tear"\ntype = "upgrade"\ntext = "Nothing."'
    written(folders.content() / "underworlds" / "mine.toml", card)
    deck, terms = read_deck("- Winded, Rip, Tear"), terms_for("underworlds")
    assert deck.cards == ("winded", "mine")
    assert read_deck_file(saved.save_deck(deck, terms)) == deck
    text, warning = to_text(deck, terms, "underworldsdb")
    assert text.endswith("deck=0,A20")
    assert '1 card with no set number: "Rip, Tear"' in warning


def test_a_program_plays_a_link_a_list_or_a_file(tmp_path, terms):
    deck = read_deck(LINK)
    listed = written(tmp_path / "list.txt", to_text(deck, terms, "list").text)
    for source in (LINK, listed, str(listed), saved.save_deck(deck, terms)):
        read = read_deck(source)
        assert sorted(read.cards) == sorted(terms.ready_made(PURIFIERS))
    game = wartable.new_game("underworlds", warbands=[read.force] * 2, decks=[read.cards, None])
    assert game.decision is not None
    with pytest.raises(ValueError, match=r"(?i)Nightvault #999"):
        wartable.new_game("underworlds", decks=[read_deck(f"{LINK},N999").cards, None])
    with pytest.raises(wartable.BadFile, match="no such file"):
        read_deck(str(tmp_path / "gone.txt"))


def test_the_manuals_example_is_read(tmp_path):
    manual = MANUAL.read_text(encoding="utf-8")
    path = written(tmp_path / "deck.toml", re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1])
    deck = read_deck(path)
    assert deck.cards == ("diamond-bright-souls", "channel-the-mountain", "tight-defence")
