import re
import subprocess
import sys

import pytest

from wartable.storage.reference import Reference, RuleEntry, load_reference, load_with_content
from wartable.storage.underworlds import load_content, own_folder

REFERENCE = load_reference()


def found(words, reference=REFERENCE):
    return [entry.id.removeprefix("underworlds.") for entry in reference.search(words)]


def entry(id_, title, text):
    return RuleEntry(id_, title, title, text, "First", "Basics", "printed")


def test_every_entry_is_complete():
    for rule in REFERENCE.entries:
        assert re.fullmatch(r"[a-z]+(\.[a-z0-9-]+){2}", rule.id)
        assert rule.title and rule.section and rule.edition, rule.id
        assert 1 <= len(rule.link.split()) <= 2, rule.id
        assert rule.text.endswith(".") and "  " not in rule.text, rule.id
        assert rule.status in ("printed", "ruling", "reconstruction", "house rule"), rule.id
        assert (rule.status == "ruling") == (".ruling." in rule.id), rule.id


def test_ids_are_unique_and_related_entries_exist():
    ids = {rule.id for rule in REFERENCE.entries}
    assert len(ids) == len(REFERENCE.entries)
    for rule in REFERENCE.entries:
        assert set(rule.see) <= ids - {rule.id}, rule.id


@pytest.mark.parametrize(
    "typed",
    [
        "underworlds.dice.roll-off",
        " Underworlds.Dice.ROLL-OFF\n",
        "underworlds . dice . roll  off",
    ],
)
def test_an_id_is_found_whatever_its_case_and_spacing(typed):
    rule = REFERENCE.get(typed)
    assert (rule.title, rule.status) == ("Roll-offs", "printed")
    assert rule.edition == "Warhammer Underworlds: Direchasm (2020)"


def test_an_unknown_id_finds_nothing():
    assert REFERENCE.get("underworlds.dice") is None


def test_every_entry_comes_first_for_its_own_id_and_title():
    for rule in REFERENCE.entries:
        assert REFERENCE.search(rule.id)[0] is rule
        assert rule in REFERENCE.search(rule.title)[:3]


@pytest.mark.parametrize(
    ("words", "best"),
    [
        ("  CLÉAVE ", "keyword.cleave"),
        ("reroll", "dice.re-roll"),
        ("re-rolls", "dice.re-roll"),
        ("lethal hexes", "hex.lethal-entry"),
        ("line of sight", "sight.line"),
        ("how do I charge?", "charge.sequence"),
        ("inspiration", "inspire.flip"),
        ("aether", "warband.aetherquartz"),
        ("chargi", "charge.sequence"),
        ("activatio", "round.activations"),
        ("knokback", "keyword.knockback"),
        ("gaurd", "guard.action"),
        ("defense roll", "combat.defence-roll"),
        ("mulligan", "setup.do-over"),
        ("combat.trapped", "combat.trapped"),
    ],
)
def test_search_forgives(words, best):
    assert found(words)[0] == best


def test_titles_outrank_text_and_every_word_must_match():
    reference = Reference(
        [entry("a", "Rivers", "A bridge crosses water."), entry("b", "Bridges", "They are narrow.")]
    )
    assert found("bridge", reference) == ["b", "a"]
    assert found("bridge water", reference) == ["a"]
    assert found("narrow water", reference) == []


@pytest.mark.parametrize("words", ["", "   ", "?!"])
def test_no_words_give_every_entry_in_order(words):
    assert REFERENCE.search(words) == list(REFERENCE.entries)


@pytest.mark.parametrize("words", ["xyzzyq", "q" * 100_000, "戦争"], ids=["odd", "long", "foreign"])
def test_nonsense_finds_nothing(words):
    assert found(words) == []


def test_the_reference_loads_nothing_heavy():
    script = (
        "import sys; from wartable.storage.reference import load_reference; load_reference();"
        "print(sorted({'pydantic', 'pygame', 'pytmx'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_every_card_and_fighter_comes_first_for_its_name():
    content, reference = load_content(), load_with_content()
    for printed in (*content.cards.values(), *content.fighters.values()):
        best = reference.search(printed.name)[0]
        assert best.id.endswith(f".{printed.id}") and printed.text in best.text
        assert (best.status == "approximate") == printed.approximate
        assert all(map(reference.get, best.see))
    assert len({each.id for each in reference.entries}) == len(reference.entries)


@pytest.mark.parametrize("words", ["charge", "guard", "lethal hexes", "inspiration"])
def test_cards_do_not_crowd_out_the_rules(words):
    assert found(words, load_with_content())[:3] == found(words)[:3]


def test_own_content_is_searched_unless_it_has_a_fault():
    own_folder().mkdir(parents=True)
    (own_folder() / "mine.toml").write_text('[[fighter]]\nid = "myari"\nmove = 17\n')
    assert "Move 17" in load_with_content().search("Myari")[0].text
    (own_folder() / "mine.toml").write_text("[[")
    assert "Move 17" not in load_with_content().search("Myari")[0].text


@pytest.mark.parametrize("words", ["undo", "bluff-safe", "pass until my activation"])
def test_the_ways_of_the_table_are_house_rules(words):
    assert REFERENCE.search(words)[0].status == "house rule"
