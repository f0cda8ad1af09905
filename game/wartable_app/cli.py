"""The `wartable` command: reads the arguments, and turns each failure into a line and a code."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from wartable import bots, registry
from wartable.errors import BadFile
from wartable.storage.validation import did_you_mean
from wartable.storage.version import release
from wartable_app.commands import terminal

_COMMANDS = ("play", "simulate", "check", "rules", "odds", "deck")
_DECK_FORMS = ("list", "underworldsdb", "wunderworlds", "ids", "file")
_EXAMPLES = """\
examples:
  wartable play {ruleset} --vs standard
  wartable simulate {ruleset} --games 20 --bots standard,random
  wartable odds {ruleset} --list
  wartable rules line of sight

Your saves and content are in the data folder, which WARTABLE_HOME overrides."""


def main(arguments: Sequence[str] | None = None) -> int:
    terminal.prepare()
    try:
        try:
            return _run(list(sys.argv[1:] if arguments is None else arguments))
        finally:
            if sys.stdout:  # A windowed build has none.
                sys.stdout.flush()
    except BadFile as error:
        terminal.complain(error)
        return terminal.FAILED
    except KeyboardInterrupt:
        terminal.complain("interrupted")
        return terminal.INTERRUPTED
    except OSError as error:
        terminal.abandon_output()
        if terminal.reader_has_gone(error):
            return terminal.PIPE_CLOSED
        terminal.complain(
            ": ".join(map(str, filter(None, (error.filename, error.strerror or error))))
        )
        return terminal.FAILED


def _run(arguments: list[str]) -> int:
    """Each command's module is imported only when it is the one asked for."""
    given = _parse(arguments)
    if given.command == "rules":
        from wartable_app.commands import rules

        return rules.run(" ".join(given.words))
    if given.command == "odds":
        from wartable_app.commands import odds

        return odds.run(given.ruleset, given.settings, given.versus, given.list, given.json)
    if given.command == "deck":
        from wartable_app.commands import deck

        return deck.run(given.source, given.ruleset or "", given.force, given.form, given.save)
    if given.command == "check":
        from wartable_app.commands import check

        return check.run(given.files)
    if given.command == "simulate":
        from wartable_app.commands import simulate

        return simulate.run(
            given.ruleset,
            given.games,
            given.bots,
            given.seed,
            given.jobs,
            given.json,
            given.iterations,
            given.decks,
        )
    from wartable_app.commands import play

    if given.command == "play":
        return play.run(None, given.ruleset, given.vs, given.seed, given.seats, given.decks)
    return play.run(given.file)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        terminal.complain(f'{message} (see "{self.prog} --help")')
        sys.exit(terminal.BAD_USAGE)


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = _parser()
    first, rest = (arguments[0], arguments[1:]) if arguments else ("-", [])
    if (command := first.strip().casefold()) in _COMMANDS:
        if command == "odds":  # Settings may come after these flags too.
            rest.sort(key=lambda each: each in ("--json", "--list"))
        return parser.parse_args([command, *rest])
    if command == "help":
        return parser.parse_args([*rest[:1], "--help"])
    if command == "--version":
        print(f"wartable {release()}")
        sys.exit(terminal.OK)
    if first.startswith("-"):
        return parser.parse_args(arguments)
    file = Path(first)
    if not first or not (os.path.lexists(file) or file.suffix or len(file.parts) > 1):
        hint = did_you_mean(first, _COMMANDS)
        parser.error(f'there is no command or file "{first}"{hint}')
    if rest:
        parser.error(f'a save opens on its own, but "{rest[0]}" follows it')
    return argparse.Namespace(command=None, file=file)


def _parser() -> _Parser:
    parser = _Parser(
        prog="wartable",
        usage="wartable [FILE]\n       wartable COMMAND ...",
        description="Tabletop wargames with the rules enforced.\n"
        "With no command, opens the app, or FILE: a save, campaign, event, position, deck, "
        "roster, army list, content file or map.",
        epilog=_EXAMPLES.format(ruleset=registry.RULESETS[0]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.set_defaults(file=None)
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(
        dest="command", title="commands", metavar="COMMAND", prog="wartable"
    )

    def command(name: str, does: str) -> _Parser:
        return commands.add_parser(
            name, help=does, description=f"{does[0].upper()}{does[1:]}.", allow_abbrev=False
        )

    play = command("play", "go straight into a game")
    simulate = command("simulate", "play bots against each other, with no display")
    odds = command("odds", "work out the exact odds of an attack, or compare two")
    for each in (play, simulate, odds):
        each.add_argument(
            "ruleset",
            metavar="RULESET",
            type=_one_of("ruleset", registry.RULESETS),
            help=", ".join(registry.RULESETS),
        )
    names = ", ".join(bots.NAMES)
    play.add_argument(
        "--vs", metavar="BOT", type=_bot, help=f"{names}; without it, people take every seat"
    )
    play.add_argument(
        "--seats", metavar="N", type=_count, help="how many sides, where the game allows a choice"
    )
    play.add_argument("--seed", metavar="N", type=_whole, help="the same seed gives the same dice")
    simulate.add_argument(
        "--games", metavar="N", type=_count, required=True, help="how many games to play"
    )
    simulate.add_argument(
        "--bots", metavar="A,B", type=_bots, required=True, help=f"one for each seat: {names}"
    )
    simulate.add_argument(
        "--seed", metavar="N", type=_whole, default=0, help="picks the games (default: 0)"
    )
    simulate.add_argument(
        "--jobs", metavar="N", type=_count, default=1, help="processes to use (default: 1)"
    )
    simulate.add_argument(
        "--iterations", metavar="N", type=_count, help="a fixed, repeatable budget for the hard bot"
    )
    for each, whose in ((play, "seat"), (simulate, "bot")):
        each.add_argument(
            "--deck",
            dest="decks",
            metavar="DECK",
            action="append",
            default=[],
            help="a saved deck's name, a file, a link, or a warband or fighter for its ready-made "
            f"deck; repeat it for the next {whose}",
        )
    odds.add_argument(
        "settings", metavar="NAME=VALUE", nargs="*", default=[], help="such as range=2"
    )
    odds.add_argument(
        "--versus",
        metavar="NAME=VALUE",
        nargs="+",
        action="extend",
        help="a second choice: the first, with these changes",
    )
    odds.add_argument("--list", action="store_true", help="list the settings and their choices")
    odds.add_argument("--json", action="store_true", help="print the result as JSON")
    simulate.add_argument("--json", action="store_true", help="print the result as JSON")
    check = command(
        "check", "validate saves, campaigns, events, positions, drills, decks, maps and content"
    )
    check.add_argument(
        "files",
        metavar="FILE",
        type=Path,
        nargs="+",
        help="a save, campaign, event, .tmx map, .txt deck list, or .toml position, drill, deck "
        "or content file",
    )
    deck = command("deck", "check a deck, and convert between its file, links and lists")
    deck.add_argument(
        "source",
        metavar="SOURCE",
        help="a file, link or list; a saved deck, warband or fighter; or - for standard input",
    )
    deck.add_argument(
        "--as",
        dest="form",
        metavar="FORM",
        type=_one_of("form", _DECK_FORMS),
        default=_DECK_FORMS[0],
        help=f"{', '.join(_DECK_FORMS)} (default: {_DECK_FORMS[0]})",
    )
    deck.add_argument(
        "--ruleset",
        metavar="RULESET",
        type=_one_of("ruleset", registry.RULESETS),
        help=f"the game, if the deck does not say (default: {registry.RULESETS[0]})",
    )
    deck.add_argument(
        "--for", dest="force", metavar="NAME", default="", help="the warband or fighter"
    )
    deck.add_argument("--save", action="store_true", help="also add it to your decks")
    rules = command("rules", "print the rule reference")
    rules.add_argument(
        "words", metavar="WORD", nargs="*", help="a rule's id, or words to look for; none lists all"
    )
    return parser


def _one_of(what: str, known: Sequence[str]) -> Callable[[str], str]:
    def read(text: str) -> str:
        if (name := text.strip().casefold()) in known:
            return name
        hint = did_you_mean(name, known) or f"; the choices are {', '.join(known)}"
        raise argparse.ArgumentTypeError(f'there is no {what} "{text.strip()}"{hint}')

    return read


_bot = _one_of("bot", bots.NAMES)


def _bots(text: str) -> list[str]:
    return [_bot(name) for name in text.split(",") if name.strip()]


def _whole(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f'"{text[:40]}" is not a whole number') from None


def _count(text: str) -> int:
    if (number := _whole(text)) < 1:
        raise argparse.ArgumentTypeError(f"it must be 1 or more, not {number}")
    return number
