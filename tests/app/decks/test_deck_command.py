import io
import subprocess
import sys
from dataclasses import replace

import pytest

import wartable
from tests.app.test_cli import SIMULATE, command, opened  # noqa: F401
from tests.storage.decks.test_deck_files import LINK
from wartable.bots.simulate import Played, Series
from wartable.storage import folders
from wartable.storage.decks import saved
from wartable.storage.decks.deck_file import read_deck
from wartable.storage.decks.terms import terms_for
from wartable_app.app import App


def test_a_link_becomes_a_file_that_checks_and_opens(command, opened, tmp_path):  # noqa: F811
    code, text, said = command("deck", LINK, "--as", "file")
    assert (code, said) == (0, "")
    path = tmp_path / "mine.toml"
    path.write_text(text, encoding="utf-8")
    assert "OK, a legal Underworlds deck of 32 cards" in command("check", path)[1]
    assert command(path)[0] == 0
    assert opened == ["DeckBuilder"]

    path.write_text(text.replace("Perfectionists", "Perfektionists"), encoding="utf-8")
    code, _, said = command("check", path)
    assert code == 1
    assert 'Did you mean "Perfectionists"? The objective deck has 11 cards' in said


def test_an_illegal_list_is_printed_and_saved_with_its_faults(command, monkeypatch):  # noqa: F811
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"Winded\r\nHomebrew\r\n")))
    arguments = ("--ruleset", "Arena", "--for", "hadzu", "--as", "wunderworlds", "--save")
    code, text, said = command("deck", "-", *arguments)
    assert (code, text.strip()[-8:]) == (1, "wuc,8020")
    assert 'no set number: "Homebrew"' in said
    assert "arena.deck.sizes" in said
    assert "Homebrew" in (folders.decks() / "arena" / "Hadzu deck.toml").read_text()


def test_a_wrong_warband_is_one_line(command):  # noqa: F811
    code, text, said = command("deck", LINK, "--for", "myaris-purifers")
    assert (code, text, said.count("\n")) == (1, "", 1)
    assert 'did you mean "myaris-purifiers"' in said


def test_the_command_never_loads_pygame():
    script = (
        "import sys; from wartable_app.cli import main; "
        "sys.exit(main(sys.argv[1:]) or 'pygame' in sys.modules)"
    )
    run = subprocess.run(
        [sys.executable, "-c", script, "deck", LINK, "--as", "ids"], capture_output=True, text=True
    )
    assert (run.returncode, len(run.stdout.split())) == (0, 32)


def test_play_seats_a_saved_deck_and_a_ready_made_one(command, monkeypatch):  # noqa: F811
    games = []

    def one_frame(app):
        games.append(app.top.game)
        app.close()

    monkeypatch.setattr(App, "run", one_frame)
    terms = terms_for("arena")
    usual = terms.starter("garrek")
    extra = next(e for e in terms.cards.values() if _may_join(e, usual, terms))
    saved.save_deck(replace(usual, name="Rock / 2", cards=(*usual.cards, extra.id)), terms)
    assert extra.name in command("deck", "rock 2")[1]
    assert command("play", "arena", "--deck", "ROCK 2", "--deck", "Hadzu", "--seats", 3)[0] == 0
    (game,) = games
    assert [each.name for each in game.state.fighters[:2]] == ["Garrek", "Hadzu"]
    first = game.state.players[0]
    assert len(game.sides) == 3 and extra.id in (*first.power_deck, *first.hand)


def _may_join(card, deck, terms):
    return card.gambit and not terms.problems(replace(deck, cards=(*deck.cards, card.id)))


def test_a_deck_goes_round_the_seats_with_its_bot(command, monkeypatch):  # noqa: F811
    fixtures = []

    def play(series, fixture):
        fixtures.append(fixture)
        return Played((0,), [[], []])

    monkeypatch.setattr(Series, "play", play)
    code, table, _ = command(*SIMULATE, 4, "--deck", LINK)
    deck = read_deck(LINK)
    assert code == 0 and deck.name in table
    for _, keywords, seating in fixtures:
        seat = seating.index(0)
        assert keywords["warbands"][seat] == deck.force != keywords["warbands"][1 - seat]
        assert (keywords["decks"][seat], keywords["decks"][1 - seat]) == (list(deck.cards), None)
        assert wartable.new_game("underworlds", **keywords).decision
    assert {each.seating for each in fixtures} == {(0, 1), (1, 0)}


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (("play", "arena", "--deck", "hadsu"), 1, 'fighter called "hadsu"; did you mean "hadzu"'),
        (("play", "underworlds", "--deck", f"{LINK},N1"), 1, '"Nightvault #1" is not a card'),
        (("play", "underworlds", "--deck", "gone.toml"), 1, "gone.toml"),
        (("play", "underhive", "--deck", LINK), 1, "has no decks"),
        (("play", "underworlds", "--seats", 2, *["--deck", LINK] * 3), 2, "3 decks for 2 seats"),
        ((*SIMULATE, 1, *["--deck", LINK] * 3), 2, "3 decks for 2 bots"),
    ],
)
def test_a_deck_that_cannot_be_played_is_one_line(command, arguments, code, words):  # noqa: F811
    ended, text, said = command(*arguments)
    assert (ended, text, said.count("\n")) == (code, "", 1)
    assert words in said


def test_an_exported_list_says_which_game_it_is_for(command, tmp_path):  # noqa: F811
    path = tmp_path / "mine.txt"
    path.write_text(command("deck", "petitioner-2")[1], encoding="utf-8")
    assert "OK, a legal Arena Mortis deck" in command("check", path)[1]
    assert read_deck(path).force == "petitioner-2"
    assert read_deck("Winded", force="Hadzu").ruleset == "arena"
