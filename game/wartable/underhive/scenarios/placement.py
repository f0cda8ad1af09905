"""Setting fighters and markers down in a zone, by a player's choice or by the survey's."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from wartable.engine.options import PASS, Option
from wartable.engine.requests import Draw, Flow
from wartable.geometry.plane import Point, distance
from wartable.underhive.battle import Battle
from wartable.underhive.content import Rank
from wartable.underhive.options import Pick, Put
from wartable.underhive.scenarios.survey import Plan, Survey
from wartable.underhive.scenarios.zones import Zone
from wartable.underhive.state import SEATS, Fighter, Phase, Place
from wartable.underhive.terrain import NAMES, Kind, Marker, full_wounds
from wartable.underhive.words import expect, refusal

AUTO = Pick("auto", label="Place the rest for me")
_CANDIDATES = 5
_FAR_ENOUGH = 1.9
"""Between two candidates, for them to be worth telling apart."""
_RANKS = tuple(Rank)


class Lot(NamedTuple):
    """Fighters of one gang that one seat, not always their own, is to set up."""

    chooser: int
    fighters: list[Fighter]
    zone: Zone
    plan: Plan


def unasked(battle: Battle) -> bool:
    return battle.state.automatic and battle.state.phase is Phase.DEPLOYMENT


def by_rank(battle: Battle, fighters: Iterable[Fighter]) -> list[Fighter]:
    """The Leader, the Champions and then the rest, the costliest first."""
    cards = battle.card
    return sorted(fighters, key=lambda each: (_RANKS.index(cards(each).rank), -cards(each).cost))


def set_up(battle: Battle, fighters: Sequence[Fighter], zone: Zone, plan: Plan) -> Flow[None]:
    """Put fighters of one gang on the table, in the order that their owner likes."""
    queue, survey = by_rank(battle, fighters), Survey(battle, zone, plan)
    while queue and not unasked(battle):
        if (yield from place_one(survey, queue, AUTO)) == AUTO:
            break
    for fighter in queue:
        place_best(survey, fighter)


def set_up_in_turn(battle: Battle, gangs: Sequence[Sequence[Lot]]) -> Flow[None]:
    """One fighter of each gang in turn, until every lot is empty."""
    by_hand = [not unasked(battle)] * len(SEATS)
    while any(lot.fighters for lots in gangs for lot in lots):
        for lots in gangs:
            for chooser, queue, zone, plan in [lot for lot in lots if lot.fighters][:1]:
                survey = Survey(battle, zone, plan)
                if by_hand[chooser]:
                    answer = yield from place_one(survey, queue, AUTO, chooser=chooser)
                    by_hand[chooser] = answer != AUTO
                if not by_hand[chooser]:
                    place_best(survey, queue.pop(0))


def place_one(
    survey: Survey, queue: list[Fighter], *others: Option, chooser: int | None = None
) -> Flow[Option]:
    """Ask where one of the queue goes, and take it out; unless the answer is one of `others`."""
    battle, zone, first = survey.battle, survey.zone, queue[0]
    named = {each.id: each for each in queue} | {"": first}

    def offer() -> list[Option]:
        puts = [
            Put(at, survey.facing(at), first.id, label=f"{first.name} {survey.describe(at)}")
            for at in _distinct(survey.spots(first))
        ]
        return [*puts, *others]

    def check(answer: Option) -> None:
        put = _as_put(answer, zone)
        if put.what not in named:
            raise refusal(zone.rule, "That fighter is not one of those to be set up now.")
        survey.check(named[put.what], put.at)

    who = first.name if len(queue) == 1 else f"a fighter ({len(queue)} to go)"
    seat = first.seat if chooser is None else chooser
    if seat != first.seat:
        who = f"the enemy's {first.name}" if len(queue) == 1 else f"an enemy ({len(queue)} to go)"
    about = {"what": "fighter", "fighters": tuple([each.id for each in queue])}
    answer: Option = yield battle.ask(
        *(seat, "place", zone.rule, f"Set up {who} {zone.where}.", offer),
        check=check,
        free=True,
        about=about | {"zone": tuple(zone.guide())},
    )
    if isinstance(answer, Put):
        queue.remove(named[answer.what])
        _arrive(battle, named[answer.what], answer.at, answer.bearing % 360, zone.rule)
    return answer


def place_best(survey: Survey, fighter: Fighter) -> None:
    battle = survey.battle
    at = next(survey.spots(fighter), None)
    if at is None:
        fighter.place = Place.HOME
        title = f"There is no room on the table for {fighter.name}"
        battle.note("no-room", "scenario.no-room", fighter.seat, title, fighter=fighter.id)
    else:
        _arrive(battle, fighter, at, survey.facing(at), survey.zone.rule)


def place_marker(
    battle: Battle, seat: int, blank: Marker, zone: Zone, plan: Plan, *, optional: bool = False
) -> Flow[Marker | None]:
    """Add a marker like `blank`, unless the seat declines or the table has no room for it."""
    survey, kind = Survey(battle, zone, plan), blank.kind

    def offer() -> list[Option]:
        spots = _distinct(survey.spots(kind))
        puts: list[Option] = [Put(at, label=survey.describe(at).capitalize()) for at in spots]
        return [*puts, PASS] if optional or not puts else puts

    def check(answer: Option) -> None:
        put = _as_put(answer, zone)
        if put.what not in ("", kind):
            raise refusal(zone.rule, f"It is the {NAMES[kind]} that is to be placed now.")
        survey.check(kind, put.at)

    if unasked(battle):
        best: Sequence[Option] = [Put(at) for at in islice(survey.spots(kind), 2)] or (PASS,)
        (index,) = yield Draw(seat, range(len(best)))
        answer: Option = best[index]
    else:
        answer = yield battle.ask(
            *(seat, "place", zone.rule, f"Place the {NAMES[kind]} {zone.where}.", offer),
            check=check,
            free=True,
            about={"what": kind.value, "zone": tuple(zone.guide())},
            decline=PASS if optional else None,
        )
    if not isinstance(answer, Put):
        return None
    terrain = battle.state.terrain
    marker = replace(blank, id=terrain.next_id(kind.value), at=answer.at)
    battle.state.terrain = terrain.plus(marker)
    article = "a" if kind is Kind.CASKET else "the"
    title = f"{battle.players[seat].name} place {article} {marker.name}"
    battle.note("terrain", zone.rule, seat, title, piece=marker.id)
    return marker


def blank(kind: Kind, owner: int | None = None, contents: str = "") -> Marker:
    """A marker that has yet to be given its id and place."""
    return Marker("", kind, Point(0.0, 0.0), 0.0, owner, full_wounds(kind), contents)


def _arrive(battle: Battle, fighter: Fighter, at: Point, facing: float, rule: str) -> None:
    fighter.place, fighter.at, fighter.facing = Place.TABLE, at, facing
    title = f"{fighter.name} is set up"
    battle.note("deployed", rule, fighter.seat, title, fighter=fighter.id, at=tuple(at))


def _as_put(answer: Option, zone: Zone) -> Put:
    return expect(answer, Put, zone.rule, f"Choose a place on the table, {zone.where}.")


def _distinct(spots: Iterator[Point]) -> list[Point]:
    chosen: list[Point] = []
    for at in spots:
        if all(distance(at, other) >= _FAR_ENOUGH for other in chosen):
            chosen.append(at)
            if len(chosen) == _CANDIDATES:
                break
    return chosen
