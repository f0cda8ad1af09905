"""What a player would go on to do with a file that has been accepted."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import wartable
from benchmarks.invented import invented_report
from wartable import registry
from wartable.bots.campaign import autopilot
from wartable.campaign.arbitration.opening import Entrant, begin
from wartable.errors import BadFile
from wartable.event import schedule
from wartable.event.record import Event
from wartable.storage.campaign import printing
from wartable.storage.decks import deck_file, exchange
from wartable.storage.decks.terms import terms_for
from wartable.storage.doubles import army_files
from wartable.storage.event import exports
from wartable.storage.event.shelf import event_text, read_event
from wartable_app.commands.check import described

DECISIONS = {"underworlds": 120, "arena": 60, "underhive": 30, "fantasy": 8, "doubles": 6}
"""How far each game is played. The massed battles take far longer over a decision."""


def play(game: wartable.Game, rng: Random, decisions: int | None = None) -> None:
    for _ in range(decisions or DECISIONS[game.ruleset.name]):
        if (decision := game.decision) is None:
            break
        game.choose(option := rng.choice(decision.options))
        str(option)
    for seat in range(len(game.sides)):
        game.view(seat)


def use_content(ruleset: str, content: Any, path: Path, rng: Random) -> None:
    """Play with the forces or the ground that the file has changed."""
    found = re.search(r'^id = "([\w.-]+)"', path.read_text("utf-8", "replace"), re.MULTILINE)
    id_ = found[1] if found else path.stem
    keywords: dict[str, Any] = {}
    for keyword, table in (("warbands",) * 2, ("gangs",) * 2, ("armies",) * 2):
        forces = getattr(content, table, {}) if ruleset != "arena" else {}
        if users := [name for name, force in forces.items() if f"'{id_}'" in repr(force)]:
            keywords[keyword] = (users[0], users[-1])
    for keyword, table in (
        ("lens", "lenses"),
        ("scenario", "scenarios"),
        ("battlefield", "battlefields"),
    ):
        if id_ in getattr(content, table, {}):
            keywords[keyword] = id_
    if id_ in getattr(content, "boards", {}):
        keywords["boards"] = (id_, id_)
    if id_ in getattr(content, "favourites", {}) and id_ in content.fighters:
        keywords["fighters"] = (id_,) * 3
    if map_ := getattr(content, "maps", {}).get(id_):
        for each in content.scenarios.values():
            if each.board == map_.board and len(map_.terrain.tiles) in each.tiles:
                keywords |= {"scenario": each.id, "battlefield": id_}
    play(wartable.new_game(ruleset, rng.randrange(1000), **keywords), rng)


def use_roster(ruleset: str, roster: Any, path: Path, rng: Random) -> None:
    """One that breaks the limits is left out of the game."""
    with suppress(BadFile):
        described(path)
    keyword = "gangs" if ruleset == "underhive" else "armies"
    load = registry.part("wartable.storage", ruleset).load_content
    for id_ in getattr(load(True), keyword).keys() - getattr(load(False), keyword).keys():
        seats = 4 if ruleset == "doubles" else 2
        try:
            game = wartable.new_game(ruleset, 1, **{keyword: (id_,) * seats})
        except ValueError as refusal:  # Two legal armies may make no legal team.
            if "is not legal" not in str(refusal):
                raise
        else:
            play(game, rng)


def use_army(imported: Any, path: Path, rng: Random) -> None:
    """What has been imported can be kept, and read again."""
    with suppress(BadFile):
        described(path)
    kept = path.with_name("kept.toml")
    kept.write_text(army_files.roster_text(imported.roster), "utf-8")
    army_files.read_roster(kept)


def use_deck(deck: Any, path: Path, rng: Random) -> None:
    terms = terms_for(deck.ruleset)
    for form in exchange.FORMS:
        exchange.to_text(deck, terms, form)
    path.write_text(deck_file.deck_file_text(deck, terms), "utf-8")
    deck_file.read_deck(path)
    if not terms.problems(deck) and deck.ruleset == "underworlds":
        decks = [list(deck.cards), None]
        play(wartable.new_game(deck.ruleset, 1, warbands=[deck.force] * 2, decks=decks), rng, 10)


def use_teams(teams: Any, path: Path, rng: Random) -> None:
    numbered = tuple(replace(team, id=id_) for id_, team in enumerate(teams, 1))
    path.write_text(event_text(Event("Fuzz", 1, teams=numbered)), "utf-8")
    use_event(read_event(path), path, rng)


def use_event(event: Event, path: Path, rng: Random) -> None:
    rounds = range(1, len(event.rounds) + 1)
    exports.standings_page(event), exports.standings_csv(event), schedule.stage(event)
    exports.pairings_csv(event, rounds), event_text(event).encode()
    for number in rounds:
        exports.pairings_page(event, number)


def use_lists(lists: Any, path: Path, rng: Random) -> None:
    entrants = [Entrant(house, bot="easy") for house in lists.houses]
    _run(begin(lists, rng.randrange(1000), "Fuzz", entrants), 150)


def use_campaign(reading: Any, path: Path, rng: Random) -> None:
    _run(reading.campaign, 30)


def _run(campaign: Any, answers: int) -> None:
    list(islice(autopilot.run(campaign, 99, invented_report), answers))
    for gang in range(len(campaign.books.gangs)):
        printing.page(campaign.lists, campaign.books, gang)
