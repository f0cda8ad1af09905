"""The kinds of file that a player can add to Arena Mortis alone."""

from dataclasses import replace

from wartable.arena.content import Catalogue
from wartable.arena.decks import pickable
from wartable.storage import folders
from wartable.storage.arena.content import LENSES, load_content, own_folder, recognises
from wartable.storage.decks.terms import terms_for
from wartable.storage.underworlds import workshop as underworlds
from wartable.storage.workshop.entry_kind import EntryKind, Given, Topic, renamed
from wartable.storage.workshop.force_kinds import DeckKind
from wartable.storage.workshop.kinds import Trial


def _trial(given: Given, content: Catalogue) -> Trial:
    lens = {"lens": given["lens"][0]} if given["lens"] else {}
    for fighter in given["ready_made"]:
        if fighter in pickable(content):
            return Trial(lens, deck=terms_for("arena").starter(fighter))
    return Trial(lens)


KINDS = (
    EntryKind(
        ruleset="arena",
        noun="content file",
        title="Lenses and ready-made decks",
        icon="mirror-variant",
        folder=own_folder,
        load=load_content,
        claims=recognises,
        dialect=LENSES,
        shipped=folders.ASSETS / "content" / "arena",
        manual="docs/content.md",
        trial=_trial,
        shares_ids_with=lambda: (underworlds.CONTENT.shipped, underworlds.CONTENT.folder()),
        topics={
            "lens": Topic("Lens", "Lenses", "A new Lens, which joins the draw.", renamed),
            "ready_made": Topic("ready-made deck", "ready-made decks"),
        },
    ),
    replace(
        underworlds.BOARDS,
        ruleset="arena",
        title="Boards for the Arena only",
        folder=own_folder,
        load=load_content,
        claims=recognises,
        trial=lambda board, content: Trial({"board": board.id}),
    ),
    DeckKind(ruleset="arena", folder=lambda: folders.decks() / "arena", load=load_content),
)
