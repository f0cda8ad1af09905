"""A campaign's battle, played out by bots and kept on disk as it goes."""

from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from wartable.bots.campaign import battles
from wartable.bots.campaign.battles import Progress
from wartable.campaign.books import Books
from wartable.campaign.content import Lists
from wartable.campaign.fighting.reading import report_of
from wartable.campaign.report import BY_BOTS, Report
from wartable.errors import BadFile
from wartable.storage import locks, saves
from wartable.storage.autosave import Autosave

__all__ = ["Progress", "fight"]


def fight(
    lists: Lists,
    books: Books,
    meeting: int,
    seed: int,
    path: Path,
    report: Callable[[Progress], object] | None = None,
    *,
    strict: bool = False,
) -> Report:
    """Finish the battle at `path`, or begin one there. It may be killed at any moment.

    `seed` is the campaign's. Raises BadFile for a battle that is damaged, or open elsewhere.
    """
    met = books.meetings[meeting]
    if locks.is_taken(path):
        raise BadFile(path, "this battle is being played elsewhere")
    game = saves.load(path) if path.exists() else battles.begin(lists, books, met, seed)
    told = None
    with closing(Autosave(game, path, fixed=True)) as autosave:
        for progress in battles.play_on(game, battles.players(books, met, game), strict=strict):
            with suppress(OSError):  # The result is what matters, and the ledger tells of the disk.
                autosave.write(game)
            if report and progress != told:
                report(told := progress)
    return report_of(game, books, met, BY_BOTS)
