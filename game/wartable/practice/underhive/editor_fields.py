"""What the sandbox can set in an Underhive battle."""

from functools import cache

from wartable.errors import BadFile
from wartable.practice.fields import Field, Group, Number, OneOf, SomeOf, Switch
from wartable.storage.underhive import load_content
from wartable.storage.underhive.position_gangs import hire_of
from wartable.storage.underhive.position_terrain import terminals_of
from wartable.storage.underhive.positions import read, widened
from wartable.underhive.armoury import carried
from wartable.underhive.battle import Battle
from wartable.underhive.building import doors
from wartable.underhive.content import Catalogue, FighterCard, Tile
from wartable.underhive.lists.roster import name_of, shelf_of
from wartable.underhive.state import Fighter, Gun, Phase
from wartable.underhive.tactics.deck import deck
from wartable.underhive.terrain import (
    DOOR_WOUNDS,
    OBSTACLES,
    Door,
    Kind,
    Piece,
    Terrain,
    full_wounds,
)
from wartable.underhive.words import cite

_POSTURES = {"upright": "Standing", "pinned": "Pinned", "injured": "Seriously Injured"}
_PHASES = {"priority": "Priority phase", "turn": "Action phase", "end": "End phase"}
_MARKERS = (
    ("ready", "Readied", "round.ready"),
    ("broken", "Broken", "broken.no-actions"),
    ("burning", "Ablaze", "trait.blaze"),
    ("blinded", "Blind", "trait.flash-blinded"),
)
_MOST = 99
BARE = "(bare)"
"""Stands among the maps' ids for a floor with nothing on it."""


@cache
def bare_floor() -> tuple[Terrain, dict[str, Tile]]:
    """That of a position file which names no battlefield, with the faces of its tiles."""
    state, content = read({}, "", False)
    return state.terrain, content.tiles


def whole_catalogue(content: Catalogue) -> Catalogue:
    """All that is installed, with the battle's own versions on top."""
    try:
        installed = load_content()
    except BadFile:
        installed = load_content(False)
    keys = ("weapons", "perks", "tactics", "scenarios")
    houses = {each.house for each in content.gangs.values()} - {*installed.houses}
    return widened(installed, {key: getattr(content, key).values() for key in keys}, houses)


def perks_on_offer(catalogue: Catalogue, card: FighterCard) -> list[str]:
    """Those that the armoury has for a fighter in a skirmish, and any that the card has already."""
    return [each for each in catalogue.perks if each in catalogue.prices or each in card.perks]


def gun_key(gun: Gun) -> str:
    return f"{gun.arm}/{gun.mode}"


def fighter_fields(battle: Battle, fighter: Fighter) -> list[Group]:
    card, catalogue = battle.card(fighter), whole_catalogue(battle.content)
    hire, skills = hire_of(card, battle.gang(fighter.seat).house, catalogue)

    def wares(*shelves: str) -> dict[str, str]:
        every = (*catalogue.weapons, *perks_on_offer(catalogue, card))
        return {w: name_of(catalogue, w) for w in every if shelf_of(catalogue, w) in shelves}

    guns = {gun_key(each.gun): each.name for each in carried(battle, fighter) if each.mode.ammo}
    empty = tuple(key for key in map(gun_key, fighter.empty) if key in guns)
    facing, flesh = round(fighter.facing) % 360, fighter.flesh_wounds
    condition: tuple[Field, ...] = (
        Number("facing", "Facing", facing, 0, 359, 15, "°", cite("general.vision-arc")),
        OneOf("posture", "Posture", fighter.posture.value, _POSTURES, cite("status.exactly-one")),
        Number("wounds", "Wounds left", fighter.wounds, 0, card.profile.wounds),
        Number("flesh_wounds", "Flesh Wounds", flesh, 0, max(flesh, card.profile.toughness - 1)),
        *(Switch(key, title, getattr(fighter, key), cite(rule)) for key, title, rule in _MARKERS),
    )
    if guns:
        condition += (SomeOf("empty", "Out of Ammo", empty, guns, cite("shooting.out-of-ammo")),)
    weapons = tuple(dict.fromkeys(arm.weapon for arm in hire.arms))
    kit = (
        SomeOf("weapons", "Weapons", weapons, wares("weapon")),
        SomeOf("wargear", "Wargear", hire.wargear, wares("grenade", "wargear", "armour")),
        SomeOf("skills", "Skills", skills, wares("skill")),
    )
    return [Group("Condition", condition), Group("Kit", kit)]


def piece_fields(piece: Piece) -> list[Field]:
    if isinstance(piece, Door):
        locks = {"none": "Not locked", "both": "Terminals on both sides"}
        locks |= {side: f"Terminal to the {side}" for side in doors.sides(piece)}
        return [
            Switch("open", "Open", piece.open, cite("terrain.door")),
            OneOf("terminals", "Lock", terminals_of(piece), locks, cite("terrain.locked-door")),
            Number("wounds", "Wounds left", piece.wounds, 1, DOOR_WOUNDS),
        ]
    kind = getattr(piece, "kind", None)
    if kind in OBSTACLES:
        return [Number("bearing", "Angle", round(piece.bearing) % 180, 0, 179, 15, "°")]
    if kind in (Kind.LAIR, Kind.TARGET):
        return [Number("wounds", "Wounds left", getattr(piece, "wounds", 1), 1, full_wounds(kind))]
    return []


def seat_fields(battle: Battle, seat: int) -> tuple[Field, ...]:
    player = battle.players[seat]
    gangs = {each.id: each.name for each in whole_catalogue(battle.content).gangs.values()}
    cards = {id_: battle.content.tactics[id_].name for id_ in deck(battle, seat)}
    return (
        OneOf("gang", "Gang", player.gang, gangs | {player.gang: player.name}),
        SomeOf("hand", "Tactics cards", player.hand, cards, cite("tactics.hand")),
        Switch("bottled", "Bottled out", player.bottled, cite("bottle.test")),
        Number("points", "Points", player.points, 0, max(_MOST, player.points)),
    )


def game_fields(battle: Battle) -> tuple[Field, ...]:
    state, scenario = battle.state, battle.scenario
    sides = {str(seat): each.name for seat, each in enumerate(battle.players)}
    catalogue = whole_catalogue(battle.content)
    scenarios = {each.id: each.name for each in catalogue.scenarios.values()}
    attacker = OneOf("attacker", "Attacker", str(state.attacker), sides)
    maps = [
        each
        for each in catalogue.maps.values()
        if each.board == scenario.board and len(each.terrain.tiles) in scenario.tiles
    ]
    current = next((each.id for each in maps if each.terrain.tiles == state.terrain.tiles), "")
    if (state.terrain, battle.content.tiles) == bare_floor():
        current = BARE
    grounds = ({} if current else {"": "As it is"}) | {BARE: "Bare floor"}
    grounds |= {each.id: each.name for each in maps}
    phase = {Phase.ACTIVATION: Phase.TURN, Phase.ROUND_END: Phase.END}.get(state.phase, state.phase)
    round_ = state.round + (phase is Phase.PRIORITY)
    return (
        Number("round", "Round", round_, 1, state.last_round or max(_MOST, round_)),
        OneOf("phase", "Phase", phase.value, _PHASES, cite("round.phases")),
        OneOf("priority", "Priority", str(state.priority or 0), sides, cite("round.priority")),
        OneOf("turn", "Whose turn", str(state.turn), sides, cite("activation.alternate")),
        OneOf("battlefield", "Battlefield", current, grounds, cite("battlefield.maps")),
        OneOf("scenario", "Scenario", state.scenario, scenarios),
        *([attacker] if scenario.has_attacker else []),
    )
