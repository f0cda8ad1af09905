"""Who is caught by a blast or the flame template."""

from collections.abc import Callable

from wartable.engine.events import Dice
from wartable.engine.requests import Flow
from wartable.engine.words import counted
from wartable.geometry import views
from wartable.geometry.plane import EPSILON, Disc, Point, ahead, gap
from wartable.geometry.teardrop import Teardrop
from wartable.underhive import hits, movement
from wartable.underhive.battle import Battle
from wartable.underhive.dice import D6, d6
from wartable.underhive.hooks import Hit
from wartable.underhive.state import Fighter, Place
from wartable.underhive.strides import Manner, Stride
from wartable.underhive.terrain import Marker, marker_radius

FLAME_LENGTH, FLAME_TIP, FLAME_BULB = 8.0, 0.5, 2.4
DODGE_STEP = 2.0


def flame(battle: Battle, shooter: Fighter, way: float) -> Teardrop:
    tip = ahead(shooter.at, way, battle.radius(shooter))
    return Teardrop(tip, way, FLAME_LENGTH, FLAME_TIP, FLAME_BULB)


def base_of(battle: Battle, thing: Fighter | Marker) -> Disc:
    if isinstance(thing, Fighter):
        return battle.base(thing)
    return Disc(thing.at, marker_radius(thing.kind))


def in_blast(battle: Battle, centre: Point, width: float, thing: Fighter | Marker) -> bool:
    base = base_of(battle, thing)
    touched = gap(base, Disc(centre, width / 2)) <= EPSILON
    return touched and views.sees(battle.field.walls, centre, base)


def note_blast(
    battle: Battle, seat: int | None, rule: str, title: str, centre: Point, width: float, look: str
) -> None:
    at = (round(centre.x, 3), round(centre.y, 3))
    battle.note("blast", rule, seat, title, at=at, width=width, look=look)


def catch(
    battle: Battle,
    seat: int | None,
    rule: str,
    covers: Callable[[Fighter], bool],
    hit_on: Callable[[Fighter], Hit],
    *,
    dodgeable: bool = True,
) -> Flow[None]:
    """Hit everyone whom it covers, in the order that `seat` wants."""
    caught = []
    for fighter in [*filter(covers, battle.on_table())]:
        if dodgeable and battle.has(fighter, "skill.dodge"):
            yield from _dodge(battle, fighter)
        if covers(fighter):
            caught.append(fighter)
    title = f"{counted(len(caught), 'fighter')} caught" if caught else "Nobody is caught"
    names = ", ".join([each.name for each in caught])
    battle.note("caught", rule, seat, title, names, fighters=tuple([each.id for each in caught]))
    while caught := [each for each in caught if each.place is Place.TABLE]:
        if seat is None:
            fighter = caught.pop(0)
        else:
            prompt = "Choose whose hit to resolve next."
            fighter = yield from battle.next_of(
                seat, "order", "shooting.area-order", prompt, caught
            )
        yield from hits.resolve(battle, fighter, [hit_on(fighter)])


def _dodge(battle: Battle, fighter: Fighter) -> Flow[None]:
    rule, title = "skill.dodge-area", f"{fighter.name}: Dodge, on a 6"
    face = yield from d6(fighter.seat, title, rule, 6)
    dice = Dice(D6.name, (face,), (face == 6,))
    battle.note("roll", rule, fighter.seat, title, dice=dice)
    if face == 6:
        stride = Stride(DODGE_STEP, rule, "dodges", Manner.STEP)
        prompt = f"{fighter.name} may step up to 2″, to get out from under it."
        yield from movement.ask_move(battle, fighter, stride, prompt)
