"""Which abilities and stratagems each player is asked about.

A game keeps that by seat, in its tags. The app keeps it by the player's name, for new games.
"""

from __future__ import annotations

from collections.abc import Mapping
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from wartable.doubles.powers.rolls import COMMAND_REROLL, FISHING
from wartable.engine.game import Game
from wartable.engine.requests import Decision
from wartable_app.match.arrangement import Arrangement

if TYPE_CHECKING:
    from wartable_app.app import App
    from wartable_app.tables.kit import Host

TAG, _USUAL = "offers", "doubles.offers"
HEAVY_DAMAGE = 3
"""From this mean Damage on, an attack's one die is decisive."""


class Asked(StrEnum):
    ALWAYS = "always"
    DECISIVE = "decisive"
    """For a re-roll: only of a failed charge, or of a single die on which much hangs."""
    NEVER = "never"


_AT_FIRST = {COMMAND_REROLL: Asked.DECISIVE, FISHING: Asked.NEVER}


def asked(tags: Mapping[str, Any], seat: int, ability: str) -> Asked:
    chosen = _table(_table(tags.get(TAG)).get(str(seat))).get(ability)
    return next((e for e in Asked if e == chosen), _AT_FIRST.get(ability, Asked.ALWAYS))


def is_wanted(tags: Mapping[str, Any], decision: Decision, ability: str) -> bool:
    level = asked(tags, decision.seat, ability)
    return level is Asked.ALWAYS or (level is Asked.DECISIVE and _is_decisive(decision.about))


def is_muted(tags: Mapping[str, Any], decision: Decision) -> bool:
    abilities = decision.about.get("abilities") if decision.window else None
    return bool(abilities and not any(is_wanted(tags, decision, each) for each in abilities))


def choose(host: Host, seat: int, ability: str, level: Asked) -> None:
    """For this game, and for the next that somebody of that name plays."""
    host.tag(TAG, _with(host.tags.get(TAG), str(seat), ability, level))
    name = host.arrangement.seats[seat].name
    host.app.remember(_USUAL, _with(host.app.recall(_USUAL), name, ability, level))


def start_as_usual(app: App, game: Game) -> None:
    usual, arrangement = _table(app.recall(_USUAL)), Arrangement.of(game)
    names = {str(seat): arrangement.seats[seat].name for seat in arrangement.people}
    game.tags[TAG] = {seat: _table(usual.get(name)) for seat, name in names.items()}


def _is_decisive(about: Mapping[str, Any]) -> bool:
    roll, alone = about.get("roll"), len(about.get("faces", ())) == 1
    heavy = roll == "hazard" or about.get("damage", 0) >= HEAVY_DAMAGE
    if roll == "charge":
        return bool(sum(about["faces"]) < about["need"])
    return bool(alone and heavy and roll != "attacks")


def _with(stored: object, who: str, ability: str, level: Asked) -> dict[str, Any]:
    every = _table(stored)
    return every | {who: _table(every.get(who)) | {ability: level.value}}


def _table(value: object) -> dict[str, Any]:
    return dict(value) if isinstance(value, Mapping) else {}
