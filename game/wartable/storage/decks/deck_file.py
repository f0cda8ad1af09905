"""A deck as a TOML file, and reading a deck from whatever a player has."""

import json
import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from wartable.engine.faults import require
from wartable.errors import BadFile
from wartable.storage.decks import exchange
from wartable.storage.decks.deck import (
    LARGEST_FILE,
    LONGEST_NAME,
    LONGEST_TEXT,
    LONGEST_WORD,
    Deck,
    one_line,
    require_few,
)
from wartable.storage.decks.links import links_in
from wartable.storage.decks.lists import labels_force
from wartable.storage.decks.recognising import home_of, is_deck_file
from wartable.storage.decks.terms import DeckTerms, deck_rulesets, terms_for
from wartable.storage.entries import FORMAT, read_sections
from wartable.storage.files import FilePath, read_list, stem_of, suffix_of
from wartable.storage.validation import did_you_mean

SUFFIX = ".toml"

_FILE_NAME = re.compile(r"[^\n]*\.(toml|txt|csv|json|md)", re.IGNORECASE)


def read_deck_file(path: Path, ruleset: str = "", own: bool = True) -> Deck:
    """`ruleset` serves if the file does not settle it. Raises BadFile."""
    sections = read_sections(path, LARGEST_FILE)
    table, place = dict(sections), "ruleset"
    try:
        terms = _terms(table, ruleset or home_of(path), own)
        keys = ("ruleset", "name", terms.force_noun, "cards")
        for place, value in sections:
            hint = did_you_mean(place, keys) or f"; the keys are format, {', '.join(keys)}"
            require(place in keys, f"unknown key{hint}")
            require(table[place] is value, "it is given twice")
            require(place == "cards" or isinstance(value, str), "expected text in quotes")
        place, name = "name", one_line(table.get("name", ""), LONGEST_NAME + 1)
        require(len(name) <= LONGEST_NAME, f"a name has at most {LONGEST_NAME} characters")
        place, force = terms.force_noun, table.get(terms.force_noun, "")
        force = force and terms.require_force(force)
        place = "cards"
        words = _words(table.get("cards"))
    except BadFile:
        raise
    except ValueError as fault:
        raise BadFile(path, str(fault), one_line(place)) from None
    return exchange.assembled(terms, name or one_line(unquote(stem_of(path))), force, words)


def _terms(table: dict[str, Any], ruleset: str, own: bool) -> DeckTerms:
    if named := table.get("ruleset"):
        return terms_for(one_line(str(named)), own)
    likeliest = [ruleset] * bool(ruleset) + deck_rulesets()
    every = (terms_for(each, own) for each in likeliest)
    found = next((each for each in every if each.force_noun in table), None)
    return found or terms_for(likeliest[0], own)


def _words(cards: object) -> list[str]:
    if not isinstance(cards, list) or not all(isinstance(each, str) for each in cards):
        raise ValueError('expected a list of names in quotes, as in cards = ["Tight Defence"]')
    require_few(len(cards))
    return list(filter(None, (one_line(each, LONGEST_WORD) for each in cards)))


def deck_file_text(deck: Deck, terms: DeckTerms) -> str:
    def quoted(words: str) -> str:
        return json.dumps(one_line(words, LONGEST_WORD), ensure_ascii=False)

    head = {"ruleset": deck.ruleset, "name": deck.name, terms.force_noun: deck.force}
    lines = [f"format = {FORMAT}", *(f"{key} = {quoted(value)}" for key, value in head.items())]
    lines.append("cards = [")
    warband = terms.forces[deck.force].warband
    for pile, cards in terms.sorted_out(deck).items():
        lines.append(f"    # {pile}")
        lines += (f"    {quoted(terms.spellings.words(each, warband))}," for each in cards)
    return "\n".join([*lines, "]", ""])


def read_deck(source: FilePath, ruleset: str = "", force: str = "", own: bool = True) -> Deck:
    """From a file of any kind, or from text. Raises ValueError, which for a file is BadFile."""
    if isinstance(source, str) and not names_file(source):
        return from_words(source, ruleset, force, own)
    path = Path(source)
    if is_deck_file(path) or suffix_of(path) == SUFFIX:
        deck = read_deck_file(path, ruleset, own)
        terms = terms_for(ruleset or deck.ruleset, own)
        if terms.ruleset != deck.ruleset:
            raise BadFile(path, f"this deck is for {deck.ruleset}, not {terms.ruleset}")
        return terms.given_to(deck, force)
    text = read_list(path, LARGEST_FILE)
    terms = terms_for(ruleset, own) if ruleset else _terms_of_text(text, force, own)
    force = force and terms.require_force(force)
    try:
        return exchange.from_text(text, terms, force)
    except ValueError as fault:
        raise BadFile(path, str(fault)) from None


def from_words(text: str, ruleset: str = "", force: str = "", own: bool = True) -> Deck:
    """From a link or a list. Raises ValueError."""
    terms = terms_for(ruleset, own) if ruleset else _terms_of_text(text, force, own)
    return exchange.from_text(text, terms, force and terms.require_force(force))


def _terms_of_text(text: str, force: str, own: bool) -> DeckTerms:
    """The game that has this force, or the one that a line such as "Fighter: Hadzu" names."""
    for terms in (terms_for(each, own) for each in deck_rulesets()):
        if terms.force_named(force) or (not force and labels_force(text, terms)):
            return terms
    return terms_for(deck_rulesets()[0], own)


def holds_cards(path: Path) -> bool:
    """Whether a text file is a deck's link or list, and not just any text."""
    try:
        deck = read_deck(path)
    except ValueError:
        return False
    return bool(terms_for(deck.ruleset).known(deck))


def names_file(source: str) -> bool:
    if len(source) > LONGEST_TEXT:
        return False
    return os.path.lexists(source) or bool(_FILE_NAME.fullmatch(source) and not links_in(source))
