"""`wartable`, `wartable FILE` and `wartable play`: the commands that open the window."""

import os
from collections.abc import Sequence
from pathlib import Path

import wartable
from wartable import registry
from wartable.engine.words import listed
from wartable.storage import sifting
from wartable.storage.decks.deck import Deck
from wartable_app.commands import terminal

_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")


def run(
    file: Path | None = None,
    ruleset: str = "",
    vs: str | None = None,
    seed: int | None = None,
    seats: int | None = None,
    decks: Sequence[str] = (),
) -> int:
    """Open a file as if it were dropped on the window, a new game of `ruleset`, or the menu."""
    sifting.forgive(True)
    try:
        return _run(file, ruleset, vs, seed, seats, decks)
    finally:
        sifting.forgive(False)


def _run(
    file: Path | None,
    ruleset: str,
    vs: str | None,
    seed: int | None,
    seats: int | None,
    decks: Sequence[str],
) -> int:
    brought: list[Deck] = []
    # What is wrong with a file is told here, where it was asked for, before any window opens.
    if file:
        from wartable.storage.workshop import sorting

        sorting.verify(file, sorting.sort_of(file).sort)
    elif ruleset:
        if decks and seats is None:
            seats = max(len(decks), len(wartable.new_game(ruleset).sides))
        if mistake := _mistake(ruleset, seats, len(decks)):
            terminal.complain(mistake)
            return terminal.BAD_USAGE
        if decks:
            from wartable_app.commands.deck import playable_decks

            if not (brought := playable_decks(decks, ruleset)):
                return terminal.FAILED

    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pygame

    from wartable_app.app import App
    from wartable_app.screens import launch
    from wartable_app.screens.menu import MenuScreen
    from wartable_app.tables.kit import playable

    if ruleset and ruleset not in playable():
        terminal.complain(f"{ruleset} has no table in the app (simulate can play it)")
        return terminal.FAILED
    try:
        pygame.display.init()
        # With no display, SDL would rather play on unseen than fail.
        asked_for = os.environ.get("SDL_VIDEODRIVER", "").lower()
        if (driver := pygame.display.get_driver()) in _UNSEEN_DRIVERS and driver not in asked_for:
            raise pygame.error("there is no display")
        app = App(MenuScreen)
    except pygame.error as error:
        terminal.complain(f"cannot open a window: {error} (simulate, check and rules need none)")
        return terminal.FAILED
    if file:
        app.guarded(lambda: launch.open_file(app, file))
    elif ruleset:
        app.guarded(lambda: launch.quick_game(app, ruleset, vs, seed, seats, brought))
    app.run()
    return terminal.OK


def _mistake(ruleset: str, seats: int | None, decks: int) -> str:
    counts = registry.ruleset(ruleset).seat_counts
    if seats is None:
        return ""
    if seats not in counts:
        return f"{ruleset} takes {listed(map(str, counts), 'or')} seats, not {seats}"
    return f"there are {decks} decks for {seats} seats" if decks > seats else ""
