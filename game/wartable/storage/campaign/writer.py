"""Turns a campaign, or what has changed in it, into the lines of its file."""

import errno
from collections.abc import Sequence
from typing import Any, NamedTuple

from wartable.campaign import telling
from wartable.campaign.content import Lists
from wartable.campaign.driver import Campaign, Reply
from wartable.campaign.ledger import Entry
from wartable.storage.campaign import migrations
from wartable.storage.campaign.entries import stored_entry, stored_reply
from wartable.storage.campaign.layout import FORMAT, MAX_BYTES, MAX_ENTRIES
from wartable.storage.save_writer import encode, in_common, plain
from wartable.storage.version import release

_ENTRIES_TO_A_LINE = 200


class Written(NamedTuple):
    """What a file holds so far."""

    ledger: Sequence[Entry] = ()
    mark: tuple[int, int] = (0, 0)
    replies: Sequence[Reply] = ()
    summary: Any = None


def whole(campaign: Campaign) -> tuple[str, Written]:
    """A complete file."""
    header = {
        "format": FORMAT,
        "version": migrations.current_version(),
        "app": release(),
        "seed": int(campaign.seed),
    }
    lines: list[Any] = [header, {"lists": plain(Lists, campaign.lists)}]
    ledger = campaign.ledger
    for start in range(0, len(ledger), _ENTRIES_TO_A_LINE):
        entries = ledger[start : start + _ENTRIES_TO_A_LINE]
        lines.append({"keep": [start, 0], "entries": list(map(stored_entry, entries))})
    last, written = addition(campaign, Written(ledger))
    return "".join(f"{encode(line)}\n" for line in lines) + last, written


def addition(campaign: Campaign, written: Written) -> tuple[str, Written]:
    """The one line that brings a file up to date, or "" if it is already."""
    now = as_it_stands(campaign)
    # A step that is rerun leaves the entries before it as they were.
    settled = min(written.mark[0], now.mark[0])
    entries = settled + in_common(written.ledger[settled:], now.ledger[settled:])
    replies = in_common(written.replies, now.replies)
    added = {
        "entries": list(map(stored_entry, now.ledger[entries:])),
        "replies": list(map(stored_reply, now.replies[replies:])),
    }
    line = {
        "keep": [entries, replies],
        **{key: items for key, items in added.items() if items},
        "mark": now.mark,
        "summary": now.summary,
    }
    keep = [len(written.ledger), len(written.replies)]
    unchanged = line == {"keep": keep, "mark": written.mark, "summary": written.summary}
    return "" if unchanged else f"{encode(line)}\n", now


def as_it_stands(campaign: Campaign) -> Written:
    entries, chances, tail = campaign.bookmark
    return Written(tuple(campaign.ledger), (entries, chances), tail, _summary(campaign))


def require_room(size: int, written: Written) -> None:
    """Raise OSError rather than write a file that could not be opened again."""
    if size > MAX_BYTES or len(written.ledger) > MAX_ENTRIES:
        raise OSError(errno.EFBIG, "The campaign is too long for its file")


def _summary(campaign: Campaign) -> dict[str, Any]:
    books = campaign.books
    return {
        "name": books.name,
        "stage": telling.date(books),
        "gangs": [each.name for each in books.gangs if each.active],
        "battles": sum(each.report is not None for each in books.meetings),
        **({"picks_dice": True} if campaign.picks_dice else {}),
    }
