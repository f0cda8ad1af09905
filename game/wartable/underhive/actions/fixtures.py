"""The actions on doors, terminals, ductways and caskets."""

from collections.abc import Callable
from dataclasses import replace

from wartable.engine.events import Dice
from wartable.engine.options import Option
from wartable.engine.requests import Flow
from wartable.geometry.plane import Disc, Point
from wartable.underhive import doors, ductways, forced, pieces, traps
from wartable.underhive.actions import moves
from wartable.underhive.actions.registry import ACTIVE, Action, Cost, register
from wartable.underhive.battle import Battle
from wartable.underhive.campaigning.helpers import wants_another_look
from wartable.underhive.characteristics import strength
from wartable.underhive.checks import check
from wartable.underhive.dice import D6, d6
from wartable.underhive.measuring import reaches, within
from wartable.underhive.options import Act, Put
from wartable.underhive.state import Fighter, Place
from wartable.underhive.status import touches
from wartable.underhive.terrain import TERMINAL_RADIUS, TRAPS, Door, Kind, Marker
from wartable.underhive.words import Modifier, expect, refusal

FORCE, SMASH, SHOULDER = 9, 6, 2
TERMINAL = Modifier(-2, "Terminal", "action.access-terminal")
_LOCKED = "It is locked: use its terminal, or force it."
_CONTENTS = (Kind.FRAG_TRAP, Kind.EMPTY, Kind.EMPTY, Kind.CACHE, Kind.CACHE, Kind.CACHE)
_FINDS = {Kind.EMPTY: "Nothing useful.", Kind.CACHE: "It is an ammo cache."}


def _door(battle: Battle, act: Act) -> Door:
    door = battle.state.terrain.piece(act.target)
    assert isinstance(door, Door)
    return door


def _marker(battle: Battle, act: Act) -> Marker:
    marker = battle.state.terrain.piece(act.target)
    assert isinstance(marker, Marker)
    return marker


def _door_label(door: Door) -> str:
    codes = ", with the defender's codes" if door.terminals else ""
    return f"{'Shut' if door.open else 'Open'} the door{codes}"


def _operable(battle: Battle, fighter: Fighter) -> list[Act]:
    return [
        Act("operate-door", door.id, label=_door_label(door))
        for door in doors.within_reach(battle, fighter)
        if doors.has_codes(battle, fighter, door)
    ]


def _check_operate(battle: Battle, fighter: Fighter, option: Option) -> None:
    if option in _operable(battle, fighter):
        return
    if any(option == Act("operate-door", door.id) for door in doors.within_reach(battle, fighter)):
        raise refusal("terrain.locked-door", _LOCKED)
    raise refusal("action.operate-door", "The door must be within 1″.")


def _operate(battle: Battle, fighter: Fighter, act: Act) -> Flow[None]:
    door = _door(battle, act)
    yield from doors.operate(
        battle, door, fighter.seat, fighter.name, f"action.{act.action}", fighter
    )


def _terminals(battle: Battle, fighter: Fighter) -> list[Act]:
    base = battle.base(fighter)
    return [
        Act("access-terminal", door.id, label="Access the terminal")
        for door in battle.state.terrain.doors
        if not doors.has_codes(battle, fighter, door)
        if any(
            reaches(battle, base, Disc(at, TERMINAL_RADIUS), doors.ARMS_LENGTH)
            for at in door.terminals
        )
    ]


def strip_kit(battle: Battle, fighter: Fighter) -> list[Modifier]:
    return [Modifier(2, "Strip kit", "wargear.strip-kit")] * battle.has(
        fighter, "wargear.strip-kit"
    )


def _access(battle: Battle, fighter: Fighter, act: Act) -> Flow[None]:
    modifiers = [TERMINAL, *strip_kit(battle, fighter)]
    if (
        yield from check(battle, fighter, "intelligence", "the terminal", TERMINAL.rule, modifiers)
    ):
        yield from _operate(battle, fighter, act)


def _forceable(battle: Battle, fighter: Fighter) -> list[Act]:
    locked = [each for each in battle.state.terrain.doors if each.terminals and not each.open]
    return [
        Act("force-door", door.id, label="Force the door")
        for door in locked
        if within(battle, fighter, door, doors.ARMS_LENGTH)
        if touches(battle.base(fighter), door.shape)
    ]


def _heave(battle: Battle, fighter: Fighter, need: int, title: str, rule: str) -> Flow[bool]:
    need = max(1, need - strength(battle, fighter))
    title = f"{fighter.name}: {title}, on {need}+"
    face = yield from d6(fighter.seat, title, rule, need)
    dice = Dice(D6.name, (face,), (face >= need,))
    note = "It gives way." if face >= need else "It holds."
    battle.note("roll", rule, fighter.seat, title, note, dice=dice)
    return face >= need


def force_needed(battle: Battle, fighter: Fighter, door: Door) -> int:
    """What its die and Strength must reach, given the friends that lend a shoulder."""
    shoulders = sum([touches(battle.base(each), door.shape) for each in battle.friends(fighter)])
    return FORCE - SHOULDER * shoulders


def _force(battle: Battle, fighter: Fighter, act: Act) -> Flow[None]:
    need = force_needed(battle, fighter, _door(battle, act))
    if (yield from _heave(battle, fighter, need, "Force Door", "action.force-door")):
        yield from _operate(battle, fighter, act)


def _crawlable(battle: Battle, fighter: Fighter) -> list[Act]:
    return [
        Act("crawl-through", ductway.id, label="Crawl through the ductway")
        for ductway, side in ductways.far_ends(battle, fighter)
        if ductways.exits(battle, fighter, ductway, side)
    ]


def _crawl_through(battle: Battle, fighter: Fighter, act: Act) -> Flow[None]:
    rule = "action.crawl-through"
    ductway, side = next(
        each for each in ductways.far_ends(battle, fighter) if each[0].id == act.target
    )
    mouth, way = ductway.mouth(side), (ductway.bearing + 180 * side) % 360

    def offer() -> list[Put]:
        places = ductways.exits(battle, fighter, ductway, side)
        return [
            Put(at, way, fighter.id, label=f"Come out at {at.x:.1f}, {at.y:.1f}") for at in places
        ]

    def check_exit(answer: Option) -> None:
        put = expect(answer, Put, rule, f"Choose where {fighter.name} comes out.")
        if reason := ductways.exit_bar(battle, fighter, mouth, put.at):
            raise refusal(rule, reason)

    middle = Point((mouth[0].x + mouth[2].x) / 2, (mouth[0].y + mouth[2].y) / 2)
    zone = Disc(middle, ductways.AT_MOUTH + 2 * battle.radius(fighter))
    put: Put = yield battle.ask(
        fighter.seat,
        "place",
        rule,
        f"Choose where {fighter.name} comes out of the ductway.",
        offer,
        check=check_exit,
        free=True,
        about={"what": "fighter", "fighters": (fighter.id,), "zone": (zone,)},
    )
    fighter.facing = put.bearing % 360
    path = (fighter.at, ductway.at, put.at)
    forced.relocate(battle, fighter, path, "ductway", rule, f"{fighter.name} crawls through")


def _beside(name: str, verb: str) -> Callable[[Battle, Fighter], list[Act]]:
    def offer(battle: Battle, fighter: Fighter) -> list[Act]:
        if battle.rules.bars_opening(battle, fighter):
            return []
        return [
            Act(name, each.id, label=f"{verb} the {each.name}")
            for each in battle.field.all(Kind.CASKET)
            if within(battle, fighter, each, doors.ARMS_LENGTH)
        ]

    return offer


def _portable(battle: Battle, fighter: Fighter) -> list[Act]:
    return [
        Act("carry", each.id, label=f"Carry the {each.name}")
        for each in battle.state.terrain.markers
        if battle.rules.is_portable(battle, each)
        if within(battle, fighter, each, doors.ARMS_LENGTH)
    ]


def _smash(battle: Battle, fighter: Fighter, act: Act) -> Flow[None]:
    if (yield from _heave(battle, fighter, SMASH, "Smash Open", "action.smash-open")):
        yield from _open(battle, fighter, act, -1)


def _bypass(battle: Battle, fighter: Fighter, act: Act) -> Flow[None]:
    modifiers, rule = strip_kit(battle, fighter), "action.bypass-lock"
    if (yield from check(battle, fighter, "intelligence", "Bypass Lock", rule, modifiers)):
        yield from _open(battle, fighter, act, 0)


def _roll_contents(battle: Battle, fighter: Fighter, rule: str, modifier: int) -> Flow[Kind]:
    title = "The contents, at −1 for smashing" if modifier else "The contents"
    return _CONTENTS[max(1, (yield from battle.roll(fighter.seat, rule, title)) + modifier) - 1]


def _open(battle: Battle, fighter: Fighter, act: Act, modifier: int) -> Flow[None]:
    rule, fixed = "terrain.casket-contents", _marker(battle, act).contents
    if fixed:
        kind = Kind(fixed)
    else:
        kind = yield from _roll_contents(battle, fighter, rule, modifier)
        if (yield from wants_another_look(battle, fighter, kind)):
            kind = yield from _roll_contents(battle, fighter, rule, modifier)
    opened = Marker(act.target, kind, _marker(battle, act).at)
    note = _FINDS.get(kind, f"It is a {opened.name}.")
    pieces.change(battle, opened, rule, fighter.seat, f"{fighter.name} opens the casket", note)
    if fixed:
        battle.note("effect", rule, 1 - fighter.seat, "Its secret is out", reveals=True)
    battle.rules.opened(battle, fighter, opened)
    if fixed and kind in TRAPS:
        yield from traps.fire(battle, opened)


def _carry(battle: Battle, fighter: Fighter, act: Act) -> Flow[None]:
    yield from moves.go(battle, fighter, act)
    rule, kind = "action.carry", _marker(battle, act).kind
    title = f"{fighter.name} puts the {_marker(battle, act).name} down"
    standing = fighter.place is Place.TABLE
    if standing and pieces.places_beside(battle, fighter, kind, 0, act.target):
        at = yield from pieces.set_down(battle, fighter, kind, 0, rule, act.target)
        pieces.change(battle, replace(_marker(battle, act), at=at), rule, fighter.seat, title)
    else:
        pieces.shift_clear(battle, replace(_marker(battle, act), at=fighter.at), rule)


def _register(
    name: str,
    title: str,
    perform: Callable[[Battle, Fighter, Act], Flow[None]],
    offer: Callable[[Battle, Fighter], list[Act]],
    detail: str,
    cost: Cost = Cost.BASIC,
    thwarted: Callable[[Battle, Fighter], str] | None = None,
) -> None:
    register(Action(name, title, cost, ACTIVE, perform, offer, detail=detail, thwarted=thwarted))


def _locked_out(battle: Battle, fighter: Fighter) -> str:
    return _LOCKED if doors.within_reach(battle, fighter) else ""


def _no_way_out(battle: Battle, fighter: Fighter) -> str:
    return "No room 1″ from enemies at the far end." if ductways.far_ends(battle, fighter) else ""


def _not_to_open(battle: Battle, fighter: Fighter) -> str:
    caskets = battle.field.all(Kind.CASKET)
    near = any(within(battle, fighter, each, doors.ARMS_LENGTH) for each in caskets)
    return battle.rules.bars_opening(battle, fighter) if near else ""


_SMASHABLE = _beside("smash-open", "Smash open")
_PICKABLE = _beside("bypass-lock", "Bypass the lock of")
register(
    Action(
        "operate-door",
        "Operate Door",
        Cost.SIMPLE,
        ACTIVE,
        _operate,
        _operable,
        detail="Open or shut it",
        check=_check_operate,
        thwarted=_locked_out,
    )
)
_register("access-terminal", "Access Terminal", _access, _terminals, "Intelligence, at −2")
_register("force-door", "Force Door", _force, _forceable, "D6 + Strength, needing 9")
_register(
    "crawl-through",
    "Crawl Through",
    _crawl_through,
    _crawlable,
    "To the far side",
    Cost.DOUBLE,
    _no_way_out,
)
_register(
    "smash-open",
    "Smash Open",
    _smash,
    _SMASHABLE,
    "D6 + Strength, needing 6",
    thwarted=_not_to_open,
)
_register("bypass-lock", "Bypass Lock", _bypass, _PICKABLE, "Intelligence")
_register("carry", "Carry", _carry, _portable, "Move with it", Cost.SIMPLE)
