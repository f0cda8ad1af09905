"""Whether a state and content from a file make a playable battle."""

from math import isfinite

from wartable.underhive.content import Catalogue, Gang
from wartable.underhive.scenarios.base import KNOWN
from wartable.underhive.state import SEATS, Phase, State
from wartable.underhive.tactics.vocabulary import check_tactic
from wartable.underhive.terrain import TILE_SQUARES, TRAPS, Kind

_FARTHEST = 1000.0
MOST_FIGHTERS = 50


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def check_gang(gang: Gang, content: Catalogue) -> None:
    _require(0 < len(gang.fighters) <= MOST_FIGHTERS, f"a gang has 1 to {MOST_FIGHTERS} fighters")
    for card in gang.fighters:
        _require(0.5 <= card.base <= 2, f"{card.name}'s base must be 0.5 to 2 inches across")
        _require(
            all(0 < each <= 20 for each in card.profile), f"{card.name}'s profile is unplayable"
        )
        for arm in card.arms:
            _require(arm.weapon in content.weapons, f'there is no weapon "{arm.weapon}"')
        for perk in (*card.perks, *(each for arm in card.arms for each in arm.attachments)):
            _require(perk in content.perks, f'there is no skill or wargear "{perk}"')


def check(state: State, content: Catalogue) -> None:
    """Raises ValueError, naming what is wrong."""
    _require(len(state.players) == len(SEATS), "a battle has two gangs")
    _require(state.scenario in content.scenarios, f'there is no scenario "{state.scenario}"')
    _require(content.scenarios[state.scenario].rules in KNOWN, "the scenario's rules are unknown")
    for seat in (state.turn, state.priority or 0, state.attacker or 0):
        _require(seat in SEATS, f"there is no seat {seat}")
    for card in content.tactics.values():
        check_tactic(card)
    for player in state.players:
        _require(player.gang in content.gangs, f'there is no gang "{player.gang}"')
        check_gang(content.gangs[player.gang], content)
        for id_ in (*player.hand, *player.played):
            _require(id_ in content.tactics, f'there is no tactics card "{id_}"')
    _check_fighters(state, content)
    _check_terrain(state, content)


def _check_fighters(state: State, content: Catalogue) -> None:
    ids = {each.id for each in state.fighters}
    _require(len(ids) == len(state.fighters), "two fighters have one id")
    for each in state.fighters:
        _require(each.seat in SEATS, f"{each.name} has no seat")
        cards = content.gangs[state.players[each.seat].gang].fighters
        _require(0 <= each.card < len(cards), f"{each.name} has no card")
        _require(_on_earth(*each.at, each.facing), f"{each.name} is nowhere")
        _require(all(kind in TRAPS for kind in each.traps), f"{each.name} has an unknown trap")
    named = [*state.group, *(each for player in state.players for each in player.picked)]
    named += [state.activation.fighter] if state.activation else []
    _require(ids.issuperset(named), "a fighter is named that is not in the battle")
    fighting = state.phase in (Phase.PRIORITY, Phase.TURN, Phase.ACTIVATION, Phase.END)
    _require(state.terrain.tiles or not fighting, "the battle has no battlefield")


def _check_terrain(state: State, content: Catalogue) -> None:
    terrain = state.terrain
    for tile in content.tiles.values():
        square = [len(row) for row in tile.rows] == [TILE_SQUARES] * TILE_SQUARES
        _require(square, f'tile "{tile.id}" is not six squares by six')
    for laid in terrain.tiles:
        _require(laid.tile in content.tiles, f'there is no tile "{laid.tile}"')
        _require(_on_earth(laid.column, laid.row, laid.turns), f'tile "{laid.tile}" is nowhere')
    for piece in terrain.pieces:
        _require(_on_earth(*piece.at, piece.bearing), f"{piece.id} is nowhere")
    for marker in terrain.markers:
        _require(marker.contents in ("", *Kind), f"{marker.id} has unknown contents")


def _on_earth(*numbers: float) -> bool:
    return all(isfinite(each) and abs(each) <= _FARTHEST for each in numbers)
