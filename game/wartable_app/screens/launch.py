"""The ways into a game: a new one, a quick one, a rematch, or one from a file.

The table and the rules are imported on first use, so that the menu need not wait for them.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import wartable
from wartable import registry
from wartable.engine.game import Game
from wartable.errors import BadFile
from wartable.storage import folders
from wartable.storage.reference import cited
from wartable.storage.sifting import sifted
from wartable_app.art import palette, text
from wartable_app.event import ENTRANCE as EVENTS
from wartable_app.match.arrangement import Arrangement, Seat
from wartable_app.tables.kit import Campaigns, kit_for, playable
from wartable_app.widgets import Caption, Column, Dialog, Flow, Row, RuleLink, Text, Widget

if TYPE_CHECKING:
    from wartable.storage.decks.deck import Deck
    from wartable.storage.positions import Position
    from wartable_app.app import App

USUAL_BOT = "standard"
_MOST_DEALS = 30


def seat_for(number: int, bot: str | None, name: str = "") -> Seat:
    """A bot goes by its level, and a person without a name by their seat."""
    if bot:
        return Seat(f"{bot.capitalize()} bot", bot)
    return Seat(" ".join(name.split()) or f"Player {number + 1}")


def start_game(
    app: App,
    ruleset: str,
    arrangement: Arrangement,
    seed: int | None = None,
    *,
    own_content: bool = True,
) -> None:
    """Start a game on these terms, or say why it cannot start. Faulty files are left out."""
    kit = kit_for(ruleset)
    try:
        game = kit.seated(arrangement).start(ruleset, seed, own_content=own_content)
    except ValueError as fault:  # The arrangement names content that has since gone.
        words = " ".join(filter(None, (f"{str(fault).rstrip('.')}.", _left_out(ruleset))))
        app.push(Dialog(app, "This game cannot start", words))
    else:
        kit.begin(app, game)
        sit_down(app, game)
        if notice := kit.notice(app, game.view()):
            app.push(notice)
        if own_content:
            warn_of_faulty_files(app, ruleset)


def warn_of_faulty_files(app: App, ruleset: str) -> None:
    if words := _left_out(ruleset):
        app.toast(words, "problem")


def _left_out(ruleset: str) -> str:
    faults = sifted(registry.part("wartable.storage", ruleset).load_content).faults
    if not faults:
        return ""
    first, more = next(iter(faults)).name, len(faults) - 1
    which = (
        f"{first} and {more} more have faults, and are" if more else f"{first} has a fault, and is"
    )
    return f"{which} left out. The Workshop shows why."


def quick_game(
    app: App,
    ruleset: str,
    vs: str | None = None,
    seed: int | None = None,
    seats: int | None = None,
    decks: Sequence[Deck] = (),
) -> None:
    """The ruleset's ready-made game: one person against bots or (with None) hot-seat.

    `decks` are legal ones, for the first seats.
    """
    keywords: dict[str, Any] = {}
    if seats is not None or decks:
        keywords = _ready_made(ruleset, seats)
    if decks:
        from wartable.storage.decks.dealing import dealt

        keywords = dealt(keywords, decks)
    sides = _trial(ruleset, keywords).sides
    seated = (seat_for(number, vs if number else None) for number in range(len(sides)))
    if vs and seed is None and not kit_for(ruleset).teams:
        seed = _seed_to_go_first(ruleset, keywords)
    start_game(app, ruleset, Arrangement(tuple(seated), keywords=keywords), seed)


def _ready_made(ruleset: str, seats: int | None) -> dict[str, Any]:
    """The keywords of the ready-made game for so many seats."""
    content = registry.part("wartable.storage", ruleset).load_content(False)
    return registry.ruleset(ruleset).rotations(content, seats)[0]


def _trial(ruleset: str, keywords: dict[str, Any]) -> Game:
    """Only decks can call for the player's own content."""
    return wartable.new_game(ruleset, own_content="decks" in keywords, **keywords)


def _seed_to_go_first(ruleset: str, keywords: dict[str, Any]) -> int | None:
    """So that a newcomer makes a move before having to answer an attack."""
    for _ in range(_MOST_DEALS):
        game = _trial(ruleset, keywords)
        if game.decision and game.decision.seat == 0:
            return game.seed
    return None


def rematch(app: App, game: Game) -> None:
    """Play again on the same terms: from the same position, if the game began at one."""
    from wartable.practice.sandbox import origin_of

    if origin_of(game):
        from wartable_app.practice.sandbox import play_again

        play_again(app, game)
        return
    ruleset, arrangement = game.ruleset.name, Arrangement.of(game)
    if not arrangement.keywords and len(_trial(ruleset, {}).sides) != len(game.sides):
        arrangement = replace(arrangement, keywords=_ready_made(ruleset, len(game.sides)))
    start_game(app, ruleset, arrangement)


def read_position(app: App, path: Path) -> Position | None:
    """None, once the player has been told what is wrong with the file."""
    from wartable.storage import positions

    try:
        return positions.read_position(path)
    except BadFile as fault:
        cannot_open(app, "position", fault)
        return None


def _open_position(app: App, path: Path) -> None:
    position = read_position(app, path)
    if position and "drill" in position.tables:
        from wartable_app.practice.drills import open_drill_file

        open_drill_file(app, path)
    elif position:
        from wartable_app.practice.sandbox import open_position

        open_position(app, position)


def cannot_open(app: App, noun: str, fault: BadFile) -> None:
    advice = Text("The file has been left as it is.", text.BODY.coloured(palette.MUTED))
    body = Column(fault_facts(fault), advice, gap=14)
    app.push(Dialog(app, f"This {noun} cannot be opened", body, width=680))


def kinds_of_campaign() -> list[Campaigns]:
    """Events among them."""
    return [*filter(None, (kit_for(name).campaigns for name in playable())), EVENTS]


def open_file(app: App, path: str | PathLike[str]) -> None:
    """Carry on with a saved game, replay a finished one, or open a file of any other kind."""
    from wartable.storage.workshop import sorting

    file = Path(path)
    found = sorting.sort_of(file)
    if found.sort == "game":
        _open_game(app, file)
    elif found.sort == "position":
        _open_position(app, file)
    elif found.sort == "deck":
        from wartable_app.decks import open_deck_file

        open_deck_file(app, file)
    elif found.kind and found.at_home:
        from wartable_app.workshop.screen import show_file

        show_file(app, found.kind, found.kind.folder() / file.name)
    elif found.kind:
        from wartable_app.workshop.installing import InstallSheet

        app.push(InstallSheet(app, found.kind, file))
    else:
        for campaigns in kinds_of_campaign():
            if campaigns.files.recognises(file):
                campaigns.resume(app, file)
                return
        cannot_open(app, "file", sorting.refusal(file))


def _open_game(app: App, file: Path) -> None:
    try:
        game = wartable.load(file)
    except BadFile as fault:
        cannot_open(app, "game", fault)
        return
    if game.ruleset.name not in playable():
        cause = f"{game.ruleset.title} has no table in the app"
        cannot_open(app, "game", BadFile(file, cause))
    elif game.over:
        from wartable_app.screens.replay import ReplayScreen

        app.push(ReplayScreen(app, game))
    else:
        is_autosave = file.resolve().parent == folders.autosaves().resolve()
        sit_down(app, game, file if is_autosave else None)


def sit_down(app: App, game: Game, autosave: Path | None = None) -> None:
    """The table takes the place of every screen, so leaving it leads to a fresh menu."""
    from wartable_app.screens.table import TableScreen

    for beneath in app.screens[:-1]:
        app.remove(beneath)
    app.replace(TableScreen(app, game, autosave))


def fault_facts(fault: BadFile) -> Widget:
    """The file, the place and the cause, with a link to each rule that the file breaks."""
    cause, rules = cited(fault.cause)
    links = Flow(*map(RuleLink, rules), gap=12, padding=(74, 0, 0, 0)) if rules else None
    facts = (
        ("File", str(fault.path), palette.TEXT),
        ("Place", fault.place, palette.TEXT),
        ("Cause", cause, palette.DANGER_TEXT),
    )
    rows = (
        Row(
            Caption(heading, width=64, height=21, anchor="top"),
            Text(words, text.BODY.coloured(colour), grow=1),
            gap=10,
        )
        for heading, words, colour in facts
        if words
    )
    return Column(*rows, links, gap=6)
