"""Takes one of the player's files straight to a game, or to the builder that can use it."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import wartable
from wartable.storage.workshop.force_kinds import DeckKind, RosterKind
from wartable.storage.workshop.kinds import Trial, kinds_of
from wartable.storage.workshop.survey import Finding
from wartable_app import errands
from wartable_app.match.arrangement import Arrangement
from wartable_app.screens import launch, opening
from wartable_app.tables.kit import kit_for
from wartable_app.workshop.showcase import showcase_for

if TYPE_CHECKING:
    from wartable_app.app import App

_MOST_DEALS = 40


def play(app: App, finding: Finding, trial: Trial) -> None:
    """A practice game against bots, whose menu leads back to the file."""
    asked_from, ruleset = app.top, finding.kind.ruleset

    def go_back() -> None:
        from wartable_app.workshop.screen import show_file

        app.go_home()
        show_file(app, finding.kind, finding.path)

    def start(terms: Arrangement, seed: int) -> None:
        from wartable_app.screens.table import TableScreen

        errands.wait()
        launch.start_game(app, ruleset, terms, seed)
        if isinstance(table := app.screens[0], TableScreen):
            table.to_workshop = go_back

    def begin(deal: tuple[int, int]) -> None:
        seed, sides = deal
        seats = (launch.seat_for(seat, launch.USUAL_BOT if seat else None) for seat in range(sides))
        terms = Arrangement(tuple(seats), practice=True, keywords=trial.keywords)
        if app.top is asked_from:
            opening.once_left(app, "Try it", partial(start, terms, seed))

    def refuse(error: Exception) -> None:
        if not isinstance(error, ValueError):
            raise error
        app.refuse(f"This game cannot start: {str(error).rstrip('.')}.")

    errands.start(app, partial(_deal, ruleset, trial), begin, refuse)


def _deal(ruleset: str, trial: Trial) -> tuple[int, int]:
    """A seed that shows what is on trial, and the number of seats. Raises ValueError."""
    for _ in range(_MOST_DEALS):
        game = wartable.new_game(ruleset, **trial.keywords)
        if trial.shows is None or trial.shows(game):
            return game.seed, len(game.sides)
    raise ValueError("it did not turn up by chance; set a game up by the book, and pick it")


def build(app: App, finding: Finding) -> None:
    """Open the ruleset's builder, on this file if it is one that the builder makes."""
    errands.wait()
    kind, builder = finding.kind, showcase_for(finding.kind.ruleset).builder
    if isinstance(kind, DeckKind):
        launch.open_file(app, finding.path)
    elif builder is None:
        kit_for(kind.ruleset).open_builder(app)
    else:
        rosters = next(each for each in kinds_of(kind.ruleset) if isinstance(each, RosterKind))
        ids = rosters.ids(rosters.load(True))

        def chosen(id_: str) -> None:
            if id_ and (trial := rosters.trial(id_, rosters.load(True))):
                play(app, finding, trial)

        builder(app, chosen, ids.get(finding.path, ""))
