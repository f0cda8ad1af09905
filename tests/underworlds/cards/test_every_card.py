import re
from pathlib import Path

import pytest

from wartable.storage.underworlds import load_content
from wartable_app.art import glyphs

LONGEST_BRIEF = 52

# In the order of the Core Set’s numbering.
GLORY = [2, 1, 1, 2, 1, 2, 1, 1, 2, 3, 1, 1], [6, 2, 1, 2, 1, 1, 2, 1, 1, 2, 1, 2]
SURGES = {2, 3, 5, 6, 11, 35, 37, 38, 41, 43}


@pytest.fixture(scope="module")
def content():
    return load_content(own=False)


def test_every_card_and_fighter_has_a_test_named_after_it(content):
    source = "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    tests = [name.replace("_", "-") for name in re.findall(r"^def test_(\w+)", source, re.M)]
    ids = [*content.cards, *content.fighters]
    assert [each for each in ids if not any(name.startswith(f"{each}-") for name in tests)] == []


def test_each_warband_has_twelve_objectives_ten_gambits_and_ten_upgrades(content):
    for first, warband, glory in zip((1, 33), content.warbands.values(), GLORY, strict=True):
        cards = [content.cards[each] for each in (*warband.objectives, *warband.power)]
        assert [card.number for card in cards] == list(range(first, first + 32))
        assert [card.glory for card in cards[:12]] == glory
        assert [card.gambit for card in cards[12:]] == [True] * 10 + [False] * 10
        assert {card.warband for card in cards} == {warband.id}
    assert {card.number for card in content.cards.values() if card.surge} == SURGES


def test_every_card_can_be_shown(content):
    for card in content.cards.values():
        assert 0 < len(card.brief) <= LONGEST_BRIEF, card.id
        assert card.text.endswith("."), card.id
        assert not re.search(r"\bquartz", f"{card.brief} {card.text}", re.I), card.id
        assert card.text.startswith("Surge") == card.surge, card.id
        assert ("Reaction" in card.text) == bool(card.on or card.reactions), card.id
    printed = [*content.cards.values(), *content.fighters.values()]
    assert [each.id for each in printed if not glyphs.exists(each.glyph)] == []


@pytest.mark.rule("underworlds.warband.approximate")
def test_what_had_no_sure_source_is_flagged_as_approximate(content):
    assert all(fighter.approximate for fighter in content.fighters.values())
    flagged = {card.id: card.restricted for card in content.cards.values() if card.approximate}
    assert flagged == {
        "balanced-soul": ("wizard",),
        "magical-boost": ("wizard",),
        "scryowl-familiar": ("myari",),
        "tectonic-force": ("bahannar",),
        "bonded-bodyguard": ("slakeslash",),
        "beautiful-deaths": (),
        "cruel-volley": ("hadzu",),
        "dance-without-end": ("glissete",),
    }
