"""Whether a state and content from a file make a playable battle."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from wartable.engine.faults import about, require, require_among, require_within
from wartable.underhive import soundness
from wartable.underhive.armoury import wielded
from wartable.underhive.battle import Battle
from wartable.underhive.building.tiles import misfit
from wartable.underhive.content import Catalogue
from wartable.underhive.floor import OPEN, WIDEST_DOOR, Floor, floor_of, square_at
from wartable.underhive.lasting import D66
from wartable.underhive.mission import FIGHTER_LISTS
from wartable.underhive.scenarios.looters import CASKETS as LOOT_CASKETS
from wartable.underhive.scenarios.smash_and_grab import AMMO_CASKETS
from wartable.underhive.scenarios.the_marauders import PURPOSES
from wartable.underhive.scenarios.zones import OPPOSITE
from wartable.underhive.state import SEATS, Boon, Fighter, Phase, Place, State
from wartable.underhive.tactics.deck import deck
from wartable.underhive.tactics.vocabulary import check_tactic
from wartable.underhive.terrain import SQUARE, TRAPS, Door, Kind, Marker, Piece, Terrain

MOST_ROUNDS = 99
"""The longest limit that the players may agree on."""

_FARTHEST = 1000
_LARGEST = 100_000
_PHASES = tuple(Phase)


def check(state: State, content: Catalogue) -> None:
    """Raises ValueError, naming what is wrong."""
    _check_content(content)
    _check_references(state, content)
    battle = Battle(state, content, [])
    _check_numbers(state)
    _check_terrain(state.terrain, content)
    _check_mission(battle)
    for seat, player in enumerate(state.players):
        with about(f'gang "{player.name}"'):
            _check_player(battle, seat)
    floor = floor_of(content.tiles, state.terrain.tiles)
    for fighter in state.fighters:
        with about(f'fighter "{fighter.name}"'):
            _check_fighter(battle, floor, fighter)
    # A gang can concede with any phase half done.
    if state.result is None and state.phase is not Phase.ROUT:
        _check_phase(battle)


@lru_cache(maxsize=1)
def _check_content(content: Catalogue) -> None:
    shelves: list[tuple[str, Mapping[str, Any], Any]] = [
        ("weapon", content.weapons, soundness.check_weapon),
        ("tactic", content.tactics, check_tactic),
        ("scenario", content.scenarios, soundness.check_scenario),
        ("tile", content.tiles, soundness.check_tile),
        ("gang", content.gangs, lambda gang: soundness.check_gang(gang, content)),
    ]
    for kind, shelf, check_one in shelves:
        for id_, each in shelf.items():
            with about(f'{kind} "{id_}"'):
                require(each.id == id_, f'its id is given as "{each.id}"')
                check_one(each)
    require(content.tiles, "there are no tiles")


def _check_references(state: State, content: Catalogue) -> None:
    """All that a `Battle` looks up as it is made."""
    require(len(state.players) == len(SEATS), "a battle has two gangs")
    require_among(state.scenario, content.scenarios, "scenario")
    for player in state.players:
        require_among(player.gang, content.gangs, "gang")
    soundness.check_match(*[content.gangs[player.gang] for player in state.players])
    for each in state.fighters:
        require(each.seat in SEATS, f"{each.name} has no seat")
        cards = content.gangs[state.players[each.seat].gang].fighters
        require(0 <= each.card < len(cards), f"{each.name} has no card")
        sets = range(1 + len(cards[each.card].other_sets))
        require(each.equipment_set in sets, f"{each.name} has no such equipment set")
    ids = [each.id for each in (*state.fighters, *state.terrain.pieces)]
    require(all(ids) and len({*ids}) == len(ids), "each fighter and piece needs an id of its own")


def _check_numbers(state: State) -> None:
    winners = state.result.winners if state.result else ()
    for seat in (state.turn, state.priority or 0, state.attacker or 0, *winners):
        require(seat in SEATS, f"there is no seat {seat}")
    require_within("last_round", state.last_round, 0, MOST_ROUNDS)
    require_within("round", state.round, 0, state.last_round or _LARGEST)
    require_within("quiet_rounds", state.quiet_rounds, 0, _LARGEST)
    require_within("tile_count", state.tile_count, 1, max(soundness.TILES_OF["open"]))
    require_among(state.battlefield, ("random", "book", "map"), "kind of battlefield")


@lru_cache(maxsize=1)
def _check_terrain(terrain: Terrain, content: Catalogue) -> None:
    spots = [(laid.column, laid.row) for laid in terrain.tiles]
    for index, laid in enumerate(terrain.tiles):
        require_among(laid.tile, content.tiles, "tile")
        with about(f'tile "{laid.tile}"'):
            require_within("column", laid.column, -_FARTHEST, _FARTHEST)
            require_within("row", laid.row, -_FARTHEST, _FARTHEST)
            require_within("turns", laid.turns, 0, 3)
            require(not misfit(spots[:index], spots[index]), "it does not fit with the others")
    floor = floor_of(content.tiles, terrain.tiles)
    for piece in terrain.pieces:
        with about(f'piece "{piece.id}"'):
            _check_piece(piece, floor, terrain.serial)


def _check_piece(piece: Piece, floor: Floor, serial: int) -> None:
    number = piece.id.rpartition("-")[2]
    early = number.isdecimal() and int(number) > serial
    require(not early, 'its number is above the terrain\'s "serial"')
    require(floor.tile_at(piece.at) is not None, "it is off the battlefield")
    if isinstance(piece, Marker):
        require_within("bearing", piece.bearing, -360, 360)
        require(piece.owner in (None, *SEATS), f"there is no seat {piece.owner}")
        holds = (Kind.CACHE, Kind.EMPTY, *TRAPS) if piece.kind is Kind.CASKET else ()
        require(piece.contents in ("", *holds), f'it cannot hold "{piece.contents}"')
        return
    require(piece.bearing in (0, 90), '"bearing" must be 0 or 90')
    if isinstance(piece, Door):
        require_within("length", piece.length, 1, WIDEST_DOOR * SQUARE)
        near = all(floor.tile_at(at) is not None for at in piece.terminals)
        require(near, "its terminal is off the battlefield")


def _check_mission(battle: Battle) -> None:
    mission, tiles = battle.state.mission, range(len(battle.state.terrain.tiles))
    require(mission.edges in ((), *OPPOSITE.items()), '"edges" must be two opposite ones')
    homes = {each for each in mission.homes if each in tiles}
    require(len(mission.homes) == len(homes) in (0, 2), '"homes" must be two of the tiles')
    require_among(mission.purpose, ("", *PURPOSES), "purpose")
    require_among(mission.quarry, ("", *battle.fighter), "fighter")
    require_within("strays", mission.strays, 0, soundness.MOST_FIGHTERS)
    require_within("looted", mission.looted, 0, AMMO_CASKETS)
    require_within("claimed", mission.claimed, 0, LOOT_CASKETS)
    require_within("head_start", mission.head_start, 0, 3)
    require_within("field_renown", mission.field_renown, 0, 3)
    require_among(mission.wrecker, ("", *battle.fighter), "fighter")
    for key in FIGHTER_LISTS:
        for id_ in getattr(mission, key):
            require_among(id_, battle.fighter, "fighter")
    captives = {*mission.captives}
    require(len(captives) == len(mission.captives), 'a fighter is among the "captives" twice')
    require(captives >= {*mission.freed, *mission.escaped}, "only a captive is freed or escapes")
    require(len(mission.cells) in (0, len(captives)), '"cells" has one marker for each captive')


def _check_player(battle: Battle, seat: int) -> None:
    player, cards = battle.players[seat], deck(battle, seat)
    own = [each.id for each in battle.fighters if each.seat == seat]
    require(own, "it has no fighters")
    for held, known, what in (
        ((*player.hand, *player.played), cards, "Tactics card"),
        (player.picked, own, "fighter"),
    ):
        for id_ in held:
            require(id_ in known, f'it has no {what} "{id_}"')
        require(len({*held}) == len(held), f"it holds a {what} twice")
    for score in player.scores:
        require_within("points", score.points, 0, _LARGEST)
    require_within("caches", player.caches, 0, battle.gang(seat).caches)
    _check_boons(battle, player.boons)


def _check_fighter(battle: Battle, floor: Floor, fighter: Fighter) -> None:
    require_within("wounds", fighter.wounds, 0, 20)
    require_within("flesh_wounds", fighter.flesh_wounds, 0, 100)
    require_within("facing", fighter.facing, -_LARGEST, _LARGEST)
    require(max(map(abs, fighter.at)) <= _LARGEST, "it is nowhere")
    if fighter.place is Place.TABLE:
        square = floor.squares.get(square_at(fighter.at))
        require(square == OPEN, "it is in a wall, or off the battlefield")
    require(all(kind in TRAPS for kind in fighter.traps), "it has an unknown trap")
    for gun in fighter.empty + fighter.lost:
        require(wielded(battle, fighter, gun), "it has spent a weapon that it lacks")
    require_among(fighter.taken_by or fighter.id, battle.fighter, "fighter")
    require_within("skulls", fighter.skulls, len(fighter.lasting), 100)
    require(all(each in D66 for each in fighter.lasting), "it has an injury that no D66 gives")
    for deed in fighter.deeds:
        require_within("xp", deed.xp, 1, 20)
    require(not fighter.tunnelling or fighter.place is Place.WAITING, "it cannot be in a tunnel")
    _check_boons(battle, fighter.boons)


def _check_boons(battle: Battle, boons: tuple[Boon, ...]) -> None:
    for boon in boons:
        require_within("amount", boon.amount, -20, 20)
        require_among(boon.about, ("", *battle.fighter), "fighter")


def _check_phase(battle: Battle) -> None:
    """That the earlier phases have left what this one starts from, and no more."""
    state, phase = battle.state, battle.state.phase

    def after(earlier: Phase) -> bool:
        return _PHASES.index(phase) > _PHASES.index(earlier)

    with about(f'in the phase "{phase}"'):
        require(state.activation is None, "no activation can be under way yet")
        for id_ in state.group:
            require_among(id_, battle.fighter, "fighter")
        if after(Phase.ROLES):
            sided = state.attacker is not None
            require(sided == battle.scenario.has_attacker, '"attacker" does not fit the scenario')
        laid = after(Phase.TILES) or state.battlefield == "map"
        require(bool(state.terrain.tiles) == laid, f"there should be {'' if laid else 'no '}tiles")
        half_picked = any(each.picked or each.picked_sets for each in state.players)
        require(not half_picked, "no crew can be half picked")
        if after(Phase.DEPLOYMENT):
            for key in battle.rules.settles:
                require(getattr(state.mission, key), f'the scenario needs its "{key}"')
            return
        require(not state.round, "the first round cannot have begun")
        allowed = {Place.HOME, Place.WAITING} if after(Phase.CREWS) else {Place.HOME}
        require(allowed.issuperset(each.place for each in state.fighters), "nobody is set up yet")
        crews = {each.seat for each in state.fighters if each.place is Place.WAITING}
        require(len(crews) == len(SEATS) or not after(Phase.CREWS), "each gang needs a crew")
