"""Makes a campaign of a file again."""

from functools import partial
from typing import NamedTuple

from wartable.campaign.books import Books
from wartable.campaign.content import Lists
from wartable.campaign.driver import Bookmark, Campaign
from wartable.campaign.ledger import Entry
from wartable.errors import BadFile
from wartable.storage.campaign import migrations, soundness
from wartable.storage.campaign.entries import EntryReader, read_reply
from wartable.storage.campaign.layout import ledger_path
from wartable.storage.campaign.lines import Lines, damaged
from wartable.storage.campaign.writer import Written, as_it_stands
from wartable.storage.collecting import uncollected
from wartable.storage.files import FilePath
from wartable.storage.saves import blaming
from wartable.storage.validation import validate


class Reading(NamedTuple):
    campaign: Campaign
    written: Written
    size: int
    """Where the next line goes, or 0 if the file must be written afresh."""


def read(path: FilePath) -> Reading:
    """Raises BadFile. The file is only read."""
    with uncollected():
        lines = Lines(ledger_path(path))
        stored, version = lines.document(), lines.header.version
        with _blaming(lines.path, "", f"it cannot be brought up from format {version}"):
            migrations.upgrade(stored, version)
        place = f"{lines.place(1)}, lists"
        with _blaming(lines.path, place, "its lists make no sense"):
            lists = validate(Lists, stored["lists"], lines.path, place)
            soundness.check_lists(lists)
        ledger = _ledger(lines, lists, stored)
        with _blaming(lines.path, lines.place(-1), "the rules cannot play from it"):
            bookmark = _bookmark(stored, len(ledger))
            terms = lists, stored["seed"], ledger, bookmark
            campaign = Campaign(*terms, picks_dice=stored["picks_dice"])
    written = as_it_stands(campaign)
    if campaign.diverged or not _is_at(campaign, bookmark, len(ledger)):
        written = Written(ledger, (bookmark.entries, bookmark.chances), bookmark.tail)
    return Reading(campaign, written, lines.size * (version == migrations.current_version()))


def _is_at(campaign: Campaign, bookmark: Bookmark, entries: int) -> bool:
    """Whether it is where the file left it, and has not played on."""
    now = campaign.bookmark
    stored = bookmark.entries, len(bookmark.tail), entries
    return (now.entries, len(now.tail), len(campaign.ledger)) == stored


def _ledger(lines: Lines, lists: Lists, stored: migrations.Document) -> list[Entry]:
    reader, books = EntryReader(), Books()
    ledger: list[Entry] = []

    def fault(index: int, cause: object) -> BadFile:
        place = f"line {lines.entry_lines[index]}, entry {index + 1} of the ledger"
        return damaged(lines.path, str(cause)[:200], place)

    for index, each in enumerate(stored["ledger"]):
        try:
            entry = reader.read(each)
        except ValueError as error:
            raise fault(index, error) from None
        for change in entry.changes:
            try:
                change.apply(books)
            except (LookupError, ValueError) as error:
                cause = soundness.Names(lists, books).unknown(change) or error
                raise fault(index, f"its ledger does not add up: {cause}") from None
        ledger.append(entry)
    distinct = reader.changes.values(), reader.steps.values()
    if found := soundness.first_fault(lists, books, ledger, *distinct):
        raise fault(*found)
    return ledger


def _bookmark(stored: migrations.Document, entries: int) -> Bookmark:
    begun, chances = stored["mark"]
    tail = tuple(map(read_reply, stored["replies"]))
    counts = [begun, *(each.entries for each in tail), entries]
    if counts != sorted(counts):
        raise ValueError("its entries and replies are out of step")
    return Bookmark(begun, chances, tail)


_blaming = partial(blaming, noun="campaign")
