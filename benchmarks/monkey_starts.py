"""The places at which random input begins, and the files that it drops on the window."""

import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random

import wartable
from benchmarks.apart import EXAMPLES
from benchmarks.monkey_clubs import CLUB_STARTS
from wartable import registry
from wartable.engine.game import Game
from wartable.storage import folders
from wartable_app.app import App
from wartable_app.match.arrangement import Arrangement
from wartable_app.practice.drills import open_drill_file
from wartable_app.practice.guide import open_guide
from wartable_app.practice.odds import open_odds
from wartable_app.practice.review import open_review
from wartable_app.practice.sandbox import open_sandbox
from wartable_app.screens import launch
from wartable_app.screens.keys import KeysScreen
from wartable_app.screens.new_game import NewGameScreen
from wartable_app.screens.replay import ReplayScreen
from wartable_app.tables.doubles.builder.founding import FoundingSheet
from wartable_app.tables.doubles.builder.gallery import Gallery
from wartable_app.tables.doubles.builder.importing import ImportSheet
from wartable_app.tables.doubles.builder.screen import ArmyBuilder
from wartable_app.tables.kit import kit_for, playable
from wartable_app.widgets import Screen

Start = Callable[[App, Random], object]
"""It is given the app at the main menu, and may return the screen that the bout is about."""


def droppable(folder: Path) -> list[Path]:
    """Copies of every kind of file that the app reads, and some that it cannot."""
    shutil.copytree(EXAMPLES, folder)
    for pattern in ("lessons/*/drills/01-*", "content/*/1-*", "content/*/*/[1n]*.toml"):
        for each in folders.ASSETS.glob(pattern):
            shutil.copy(each, folder)
    shutil.copy(min(folders.MAPS.rglob("*.tmx")), folder)
    save = (folder / "arena-finished.wartable").read_bytes()
    for name, content in {
        "cut.wartable": save[: len(save) // 2],
        "empty.toml": b"",
        "noise.png": Random(0).randbytes(999),
        "teams.csv": "Team;Player 1\nBêtes;Zoé\nOwls;".encode("cp1252"),
        "liste é.txt": b"Confusion\nGreat Strength\n",
    }.items():
        (folder / name).write_bytes(content)
    return [*sorted(folder.iterdir()), folder / "gone.toml"]


def _example(ruleset: str, which: str) -> Game:
    return wartable.load(EXAMPLES / f"{ruleset}-{which}.wartable")


def _seated(game: Game, random: Random, bot: str | None) -> Game:
    seats = (launch.seat_for(seat, bot if seat else None) for seat in range(len(game.sides)))
    practice = random.random() < 0.4
    Arrangement(tuple(seats), practice=practice).keep_in(game)
    game.picks_dice = practice and random.random() < 0.5
    return game


def _advanced(game: Game, random: Random, most: int) -> Game:
    for _ in range(random.randrange(most)):
        if game.decision:
            game.choose(random.choice(game.decision.options))
    return game


def _new(ruleset: str, random: Random, seats: int | None = None, **keywords: object) -> Game:
    content = registry.part("wartable.storage", ruleset).load_content(False)
    forces = random.choice(registry.ruleset(ruleset).rotations(content, seats))
    return wartable.new_game(ruleset, random.getrandbits(32), **forces | keywords)


def _set_up(ruleset: str, app: App, random: Random) -> None:
    game = _advanced(_new(ruleset, random, setup="full"), random, random.choice((1, 8, 25)))
    launch.sit_down(app, _seated(game, random, random.choice((None, "easy"))))


def _mid_game(ruleset: str, bot: str | None, app: App, random: Random) -> None:
    game = _advanced(_example(ruleset, "mid-game"), random, 30)
    launch.sit_down(app, _seated(game, random, bot))


def _crowd(ruleset: str, app: App, random: Random) -> None:
    game = _advanced(_new(ruleset, random, max(registry.ruleset(ruleset).seat_counts)), random, 60)
    launch.sit_down(app, _seated(game, random, random.choice((None, None, "random"))))


def _end(ruleset: str, app: App, random: Random) -> None:
    game = _example(ruleset, "finished")
    for _ in range(random.randrange(4)):
        game.undo()
    launch.sit_down(app, _seated(game, random, None))


def _drill(ruleset: str, app: App, random: Random) -> None:
    drills = sorted((folders.ASSETS / "lessons" / ruleset / "drills").glob("*.toml"))
    open_drill_file(app, random.choice(drills))


def _of_ruleset(name: str) -> Iterator[tuple[str, Start]]:
    kit = kit_for(name)
    yield "new-game", lambda app, _: app.push(NewGameScreen(app, name))
    yield "quick", lambda app, _: launch.quick_game(app, name, "easy")
    yield "set-up", partial(_set_up, name)
    yield "solo", partial(_mid_game, name, "easy")
    yield "hot-seat", partial(_mid_game, name, None)
    if len(registry.ruleset(name).seat_counts) > 1:
        yield "crowd", partial(_crowd, name)
    yield "end", partial(_end, name)
    yield "replay", lambda app, _: app.push(ReplayScreen(app, _example(name, "finished")))
    yield "review", lambda app, _: open_review(app, _example(name, "finished"))
    yield "sandbox", lambda app, _: open_sandbox(app, name)
    yield "drill", partial(_drill, name)
    yield "guide", lambda app, _: open_guide(app, name)
    yield "odds", lambda app, _: open_odds(app, name)
    yield "builder", lambda app, _: kit.open_builder(app)
    for door in kit.doors:
        yield door.title.lower(), lambda app, _, door=door: door.open(app)
    if campaigns := kit.campaigns:
        yield "campaigns", lambda app, _: campaigns.browse(app)


def _with_saves(action: str, app: App, random: Random) -> None:
    shutil.copytree(EXAMPLES, folders.saves(), dirs_exist_ok=True)
    app.go_home()
    app.perform(action)


def _scorekeeper(app: App, random: Random) -> None:
    game = _advanced(wartable.new_game("doubles", scorekeeper=True), random, 60)
    seats = tuple(launch.seat_for(seat, None) for seat in range(len(game.sides)))
    Arrangement(seats, scorekeeper=True).keep_in(game)
    launch.sit_down(app, game)


def _over_builder(sheet: Callable[..., Screen], app: App, random: Random) -> Screen:
    kit_for("doubles").open_builder(app)
    while not isinstance(app.top, ArmyBuilder):  # It waits behind a screen that says so.
        app.step(0.1)
    gallery = next(each for each in app.top.walk() if isinstance(each, Gallery))
    app.push(sheet(app, gallery.take_in))
    return app.top


def _at_doubles_button(action: str, app: App, random: Random) -> Screen:
    """Play on until the table offers it."""
    launch.sit_down(app, game := _seated(_example("doubles", "mid-game"), random, None))
    table = app.screens[0]
    table.pick_dice(False)
    while not game.over:
        if action == "doubles.use" and not _has_own_use(game):
            game.choose(random.choice(game.decision.options))
            continue
        table.present()
        table.match.look()
        table.refresh()
        app.step(0)
        if any(each.action == action and not each.disabled for each in table.walk()):
            app.perform(action)
            break
        game.choose(random.choice(game.decision.options))
    return app.top


def _has_own_use(game: Game) -> bool:
    return not game.decision.window and any(each.type == "use" for each in game.decision.options)


def _rescue(app: App, random: Random) -> Screen:
    """The screen that an error leads to."""
    _mid_game("underworlds", None, app, random)
    app._recover(RuntimeError("A rehearsal"))
    return app.top


STARTS: dict[str, Start] = {
    "menu": lambda app, _: None,
    "load": partial(_with_saves, "menu.load"),
    "rules": lambda app, _: app.open_rule(),
    **{
        name: lambda app, _, name=name: app.perform(f"menu.{name}")
        for name in ("learn", "settings", "workshop")
    },
    "keys": lambda app, _: app.push(KeysScreen(app)),
    **{f"{name}-{place}": start for name in playable() for place, start in _of_ruleset(name)},
    "doubles-founding": partial(_over_builder, FoundingSheet),
    "doubles-importing": partial(_over_builder, ImportSheet),
    "doubles-by-hand": partial(_at_doubles_button, "doubles.by-hand"),
    "doubles-abilities": partial(_at_doubles_button, "doubles.use"),
    "scorekeeping": _scorekeeper,
    "rescue": _rescue,
    **CLUB_STARTS,
}
