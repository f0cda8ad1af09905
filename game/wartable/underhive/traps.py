"""Booby traps and the beast's lair."""

from __future__ import annotations

from collections.abc import Collection, Hashable

from wartable.engine.events import Dice
from wartable.engine.requests import Flow
from wartable.engine.words import inches
from wartable.geometry.plane import EPSILON, Disc, Point, farthest, gap
from wartable.underhive import areas, forced, hits, injuries, pieces
from wartable.underhive.battle import Battle
from wartable.underhive.dice import D6, d6
from wartable.underhive.hooks import Hit
from wartable.underhive.measuring import apart, around, within
from wartable.underhive.state import Fighter, Place
from wartable.underhive.terrain import LOW, Kind, Marker, marker_radius

RISK_RANGE = 2.0
LAIR_RANGE = 6.0
FRAG_WIDTH = 5.0
_BLAST = frozenset({"trait.blast"})


def _condition(fighter: Fighter) -> Hashable:
    return fighter.place, fighter.posture, fighter.wounds, fighter.flesh_wounds


def untried(battle: Battle, fighter: Fighter) -> list[Marker]:
    return [each for each in battle.field.traps if each.id not in _risked(battle, fighter)]


def _risked(battle: Battle, fighter: Fighter) -> tuple[str, ...]:
    activation = battle.state.activation
    return activation.risked if activation and activation.fighter == fighter.id else ()


def note_risked(battle: Battle, fighter: Fighter, marker: Marker) -> None:
    activation = battle.state.activation
    if activation and activation.fighter == fighter.id:
        activation.risked += (marker.id,)


def risk_nearby(battle: Battle, fighter: Fighter) -> Flow[bool]:
    """As an action starts or ends. Gives whether the traps let the action go on."""
    unharmed = True
    for trap in untried(battle, fighter):
        if fighter.place is Place.TABLE and within(battle, fighter, trap, RISK_RANGE):
            unharmed &= yield from risk(battle, fighter, trap)
    yield from risk_lairs(battle, fighter)
    return unharmed


def risk_lairs(battle: Battle, fighter: Fighter, tried: Collection[str] = ()) -> Flow[list[str]]:
    """Gives the lairs that it rolled for. Outside its activation, they are `tried` next time."""
    rolled = []
    for lair in battle.field.all(Kind.LAIR):
        fresh = lair.id not in (*tried, *_risked(battle, fighter))
        if fresh and fighter.place is Place.TABLE and within(battle, fighter, lair, LAIR_RANGE):
            rolled.append(lair.id)
            yield from _rouse(battle, fighter, lair)
    return rolled


def risk(battle: Battle, fighter: Fighter, trap: Marker) -> Flow[bool]:
    """Whether its action may go on: it has not been Pinned, hurt or removed."""
    before = _condition(fighter)
    note_risked(battle, fighter, trap)
    yield from disturb(battle, trap, fighter.seat, f"{fighter.name} is near the {trap.name}")
    return _condition(fighter) == before


def disturb(battle: Battle, trap: Marker, seat: int | None, title: str) -> Flow[None]:
    """Another trap may have moved this one since, or it may be gone."""
    now = battle.state.terrain.piece(trap.id)
    if not isinstance(now, Marker):
        return
    face = yield from d6(seat, f"{title}: it goes off on 4+", "trap.trigger")
    note = "A dud." if face == 1 else "It stays quiet." if face < 4 else "It goes off."
    battle.note("roll", "trap.trigger", seat, title, note, dice=Dice(D6.name, (face,)))
    if face == 1:
        pieces.remove(battle, trap, "trap.trigger", f"The {trap.name} is removed")
    elif face >= 4:
        yield from fire(battle, now)


def fire(battle: Battle, trap: Marker) -> Flow[None]:
    pieces.remove(battle, trap, "trap.trigger", f"The {trap.name} is triggered")
    if trap.kind is Kind.FRAG_TRAP:
        yield from _frag(battle, trap.at)
    elif trap.kind is Kind.GAS_TRAP:
        yield from _gas(battle, trap)
    else:
        yield from _melta(battle, trap.at)


def _frag(battle: Battle, at: Point) -> Flow[None]:
    areas.note_blast(battle, None, "trap.frag", "A 5″ blast", at, FRAG_WIDTH, "frag")
    yield from areas.catch(
        battle,
        None,
        "trap.frag",
        lambda each: areas.in_blast(battle, at, FRAG_WIDTH, each),
        lambda _: Hit("frag trap", 3, hooks=_BLAST, origin=at, pins=True, area=True),
    )


def _gas(battle: Battle, trap: Marker) -> Flow[None]:
    spread = yield from battle.roll(None, "trap.gas", "How far the gas spreads", 2)
    title = f"Gas spreads {inches(spread)}"
    areas.note_blast(battle, None, "trap.gas", title, trap.at, 2.0 * spread, "gas")
    yield from areas.catch(
        battle,
        None,
        "trap.gas",
        lambda each: within(battle, each, trap, spread),
        lambda _: Hit("gas trap", 0, hooks=frozenset({"trait.gas"}), area=True),
        dodgeable=False,
    )


def _melta(battle: Battle, at: Point) -> Flow[None]:
    rule, crater = "trap.melta", Disc(at, marker_radius(Kind.CRATER))
    areas.note_blast(battle, None, rule, "The floor gives way", at, 2 * crater.radius, "melta")
    endangered = around(battle, crater, injuries.PITFALL_EDGE, battle.on_table())
    pieces.add(battle, Kind.CRATER, at, rule, None, "A crater opens")
    for marker in battle.state.terrain.markers:
        if marker.kind in LOW and gap(marker.shape, crater) < -EPSILON:
            pieces.shift_clear(battle, marker, rule)
    for fighter in endangered:
        if farthest(at, battle.base(fighter)) <= crater.radius + EPSILON:
            yield from injuries.take_out(battle, fighter, rule, "Lost down the crater.")
        elif (yield from injuries.risk_fall(battle, fighter, rule, None)):
            injuries.lie_down(battle, fighter, rule)
            forced.nudge(battle, fighter, rule)


def _rouse(battle: Battle, fighter: Fighter, lair: Marker) -> Flow[None]:
    note_risked(battle, fighter, lair)
    distance = apart(battle, fighter, lair)
    title = f"{fighter.name} is {inches(distance)} from the lair"
    purpose = f"{title}: the beast strikes on more than that, or a 6"
    face = yield from d6(fighter.seat, purpose, "terrain.beast-lair")
    roused = face == 6 or face > distance + EPSILON
    battle.note(
        "beast",
        "terrain.beast-lair",
        fighter.seat,
        title,
        "The beast strikes." if roused else "The beast sleeps on.",
        dice=Dice(D6.name, (face,), (not roused,)),
        fighter=fighter.id,
        piece=lair.id,
        roused=roused,
    )
    if roused:
        traits = frozenset({"trait.knockback", "unrolled"})
        yield from hits.resolve(battle, fighter, [Hit("beast", 6, -2, 3, traits, origin=lair.at)])
