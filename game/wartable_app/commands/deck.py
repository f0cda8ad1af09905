"""`wartable deck`: reads a deck from a file, a link or a list, and prints it in another form."""

import sys
from collections.abc import Sequence
from dataclasses import replace

from wartable.errors import BadFile
from wartable.storage.decks import deck_file, exchange, saved
from wartable.storage.decks.dealing import find_deck, playable_deck
from wartable.storage.decks.deck import LARGEST_FILE, LONGEST_TEXT, Deck
from wartable.storage.decks.terms import deck_rulesets, terms_for
from wartable.storage.files import decoded_list
from wartable_app.commands import terminal


def run(source: str, ruleset: str, force: str, form: str, save: bool) -> int:
    try:
        deck = _read(source, ruleset, force)
    except BadFile:
        raise
    except ValueError as fault:
        terminal.complain(fault)
        return terminal.FAILED
    terms, notes = terms_for(deck.ruleset), list(deck.notes)
    if save:
        deck = replace(deck, name=saved.unused_name(terms, deck.name))
        notes.append(f"Saved as {saved.save_deck(deck, terms)}")
    faults = [f"{each.reason} ({each.rule})" for each in terms.problems(deck)]
    if form == "file":
        print(deck_file.deck_file_text(deck, terms), end="")
    elif form == "ids":
        print("\n".join(deck.cards))
    else:
        text, warning = exchange.to_text(deck, terms, form)
        print(text)
        faults += filter(None, [warning])
    sys.stdout.flush()
    for line in (*notes, *faults):
        terminal.complain(line)
    return terminal.FAILED if faults else terminal.OK


def playable_decks(sources: Sequence[str], ruleset: str) -> list[Deck]:
    """The decks of `--deck`, or none once the player has been told what is wrong with one."""
    try:
        decks = [playable_deck(each, ruleset) for each in sources]
    except ValueError as fault:
        terminal.complain(fault)
        return []
    for note in (f"{deck.name}: {note}" for deck in decks for note in deck.notes):
        terminal.complain(note)
    return decks


def _rulesets(ruleset: str) -> list[str]:
    return [ruleset] if ruleset else deck_rulesets()


def _read(source: str, ruleset: str, force: str) -> Deck:
    if source != "-":
        found = (find_deck(source, each, force) for each in _rulesets(ruleset))
        return next(filter(None, found), None) or deck_file.read_deck(source, ruleset, force)
    raw = sys.stdin.buffer.read(LARGEST_FILE + 1)
    if len(raw) > LARGEST_FILE:
        raise ValueError(f"the text is too long; the limit is {LONGEST_TEXT:,} characters")
    return deck_file.from_words(decoded_list(raw, "standard input")[0], ruleset, force)
