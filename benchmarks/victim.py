"""Plays and saves until `benchmarks.kills` kills it, and says what it has saved.

A write takes microseconds, so one is held open for the kill: the system is given a part of it.
"""

import os
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from io import FileIO
from random import Random
from typing import Any


def mark(kept: Any) -> str:
    """It differs for every moment of a game, a campaign or an event."""
    if hasattr(kept, "chapters"):
        facts = [(each.how.value, each.kind) for chapter in kept.chapters for each in chapter.tail]
        facts += [(each.title, each.note) for chapter in kept.chapters for each in chapter.events]
    elif hasattr(kept, "ledger"):
        facts = [len(kept.ledger), len(kept.bookmark.tail), kept.decision.prompt]
    else:
        facts = kept
    return f"{zlib.crc32(repr((kept.seed, facts)).encode()):08x}"


def _tell(*words: str) -> None:
    os.write(1, f"{' '.join(words)}\n".encode())


def _wait_to_die(where: str) -> None:
    _tell("ready", where)
    time.sleep(120)
    os._exit(1)


class Trap:
    """A "rewrite" is the first write after resuming, which cuts off any torn line."""

    def __init__(self, moment: str, random: Random) -> None:
        self._moment, self._random = moment, random
        self._writes_left = random.randint(2, 12) if moment in ("append", "any") else 0
        self.armed = False

    def around(self, owner: type, kept: Callable[..., object]) -> None:
        """Report each `write` of that class."""
        write = owner.write

        def reporting(*arguments: Any) -> None:
            self.armed, self._writes_left = self._writes_left <= 0, self._writes_left - 1
            if self._moment == "any" and self._writes_left == -1:
                _tell("ready", "running")
            _tell("writing", now := mark(kept(*arguments)))
            write(*arguments)
            _tell("saved", now)

        owner.write = reporting

    def set_in(self, module: Any) -> None:
        """Its appends are cut short, and so are all whole files before they take their names."""
        trap, sync = self, os.fsync

        class Tearing(FileIO):
            def write(self, data: bytes) -> int:
                if trap.armed:
                    super().write(data[: trap._share(len(data))])
                    _wait_to_die("rewrite" if trap._moment == "rewrite" else "append")
                return super().write(data)

        def tearing_sync(descriptor: int) -> None:
            if self.armed and self._moment == "rename":
                _wait_to_die("rename")
            if self.armed and (self._moment == "first write" or not hasattr(module, "append_line")):
                os.ftruncate(descriptor, self._share(os.fstat(descriptor).st_size))
                _wait_to_die("first write" if self._moment == "first write" else "rewrite")
            sync(descriptor)

        if self._moment != "any":
            module.FileIO, os.fsync = Tearing, tearing_sync

    def _share(self, size: int) -> int:
        return self._random.choice((1, size - 1, *self._random.choices(range(size), k=4)))


def _game(ruleset: str, trap: Trap, fresh: bool, random: Random) -> Iterator[None]:
    """As the table does it, with a bot in every seat."""
    import wartable
    from wartable.storage import autosave, shelf
    from wartable_app.match.arrangement import Arrangement, Seat
    from wartable_app.match.match import Match

    trap.around(autosave.Autosave, lambda _, game: game)
    trap.set_in(autosave)
    while True:
        path = next((each.path for each in shelf.list_saves() if not (each.over or fresh)), None)
        game = wartable.load(path) if path else wartable.new_game(ruleset, random.getrandbits(32))
        Arrangement((Seat("Bot", "random"),) * len(game.sides)).keep_in(game)
        match = Match(game, path)
        while turn := match.start_bot():
            turn.think()
            match.finish_bot()
            yield
        match.close()


def _campaign(trap: Trap, fresh: bool, random: Random) -> Iterator[None]:
    from benchmarks.invented import invented_report
    from wartable.bots.campaign import autopilot
    from wartable.campaign.arbitration.opening import Entrant, begin
    from wartable.storage.campaign import files
    from wartable.storage.campaign.lists import load_lists

    trap.around(files.CampaignFile, lambda file: file.campaign)
    trap.set_in(files)
    if (found := files.list_campaigns()) and not fresh:
        file = files.CampaignFile.open(found[0].path)
    else:
        lists = load_lists(own=False)
        entrants = [Entrant(house) for house in lists.houses]
        file = files.CampaignFile.create(begin(lists, random.getrandbits(32), "Trial", entrants))
    for _ in autopilot.run(file.campaign, 99, invented_report):
        yield file.write()


def _event(trap: Trap, fresh: bool, random: Random) -> Iterator[None]:
    from benchmarks.event import field_of
    from wartable.event import running
    from wartable.event.record import Result
    from wartable.storage.event import files, shelf

    trap.around(files.EventFile, lambda file: file.event)
    trap.set_in(files)
    if (found := shelf.list_events()) and not fresh:
        file = files.EventFile.open(found[0].path)
    else:
        file = files.EventFile.create(running.pair_next(field_of(16, random.getrandbits(32))))
    while True:
        result = Result((random.randint(0, 100), random.randint(0, 100)))
        file.change("a result", running.report(file.event, 1, random.randint(1, 8), result))
        yield file.write()


def main(kind: str, moment: str, seed: str) -> None:
    random = Random(f"{kind}/{seed}")
    terms = Trap(moment, random), moment in ("first write", "rename"), random
    others = {"campaign": _campaign, "event": _event}
    for _ in others[kind](*terms) if kind in others else _game(kind, *terms):
        pass


if __name__ == "__main__":
    main(*sys.argv[1:])
