"""Ambush: a gang is caught in the open, and must get away while it can."""

from functools import cache

from wartable.engine.events import Dice
from wartable.engine.requests import Flow, Interlude
from wartable.engine.words import counted
from wartable.geometry.plane import EPSILON, Disc, Polygon, rectangle
from wartable.geometry.views import sees
from wartable.underhive.battle import Battle
from wartable.underhive.dice import D3, D6, d6
from wartable.underhive.groups import ready
from wartable.underhive.scenarios import zones
from wartable.underhive.scenarios.base import scenario
from wartable.underhive.scenarios.deployment import set_up_gang, settle_in, waiting
from wartable.underhive.scenarios.exits import offer_exits, way_out
from wartable.underhive.scenarios.placement import set_up
from wartable.underhive.scenarios.scoring import award, declare, declare_conceded, fate
from wartable.underhive.scenarios.standard import Area, Standard, sides
from wartable.underhive.scenarios.surprise import surprise, surprise_status
from wartable.underhive.scenarios.survey import Plan, against
from wartable.underhive.scenarios.zones import Limit, Zone
from wartable.underhive.state import Fighter, Phase, Place
from wartable.underhive.terrain import SQUARE

_RULE = "scenario.ambush"
_DEPLOYMENT, _FIRST_STRIKE = f"{_RULE}.deployment", f"{_RULE}.first-strike"
_HUDDLE, _IN_SIGHT, _UNSEEN = 6.0, 12.0, 6.0
_HELD_BACK = 6
_STRIKING_DISTANCE = 8.0


@scenario("ambush")
class Ambush(Standard):
    has_sides = True
    clearing = 12.0

    def deploy(self, battle: Battle) -> Flow[dict[int, Zone]]:
        attacker, defender = sides(battle)
        caught = []
        for fighter in waiting(battle, defender):
            purpose = f"{fighter.name} is held back on a {_HELD_BACK}"
            face = yield from d6(defender, purpose, _DEPLOYMENT)
            title = f"{fighter.name} is {'held back' if face == _HELD_BACK else 'caught'}"
            note, dice = f"A {_HELD_BACK} is held back.", Dice(D6.name, (face,))
            battle.note("roll", _DEPLOYMENT, defender, title, note, dice=dice)
            if face != _HELD_BACK:
                caught.append(fighter)
        centre = zones.centre_zone(battle.field.floor, _DEPLOYMENT, _HUDDLE)
        yield from set_up(battle, caught, centre, Plan())

        hiding = _hiding_places(battle)
        plan = against(battle, attacker, _STRIKING_DISTANCE)
        yield from set_up_gang(battle, attacker, hiding, plan)

        anywhere = Zone(_DEPLOYMENT, "anywhere at least 1″ from every enemy")
        rim = zones.rim_squares(battle.field.floor)
        plan = against(battle, defender, 0)._replace(goals=rim)
        yield from set_up(battle, waiting(battle, defender), anywhere, plan)
        yield from settle_in(battle, defender, anywhere)
        return {attacker: hiding, defender: anywhere}

    def opening_priority(self, battle: Battle) -> Flow[None]:
        seat = battle.state.priority = sides(battle)[0]
        count = yield from battle.roll(seat, _FIRST_STRIKE, "Ambushers who act first", die=D3)
        battle.state.mission.head_start = count
        title = f"{battle.players[seat].name} have Priority"
        note = f"They activate {counted(count, 'fighter')} before the enemy's first."
        battle.note("priority", _FIRST_STRIKE, seat, title, note)

    def special_turn(self, battle: Battle) -> Flow[Phase] | None:
        early = _head_start(battle) and ready(battle, sides(battle)[0])
        return _hand_back(battle) if early and battle.state.turn == battle.defender else None

    def activating(self, battle: Battle, fighter: Fighter) -> Interlude:
        if _head_start(battle):
            battle.state.mission.head_start -= 1
        return surprise(battle, fighter)

    def casualty(self, battle: Battle, fighter: Fighter, finished_off: bool) -> None:
        if fighter.seat == battle.defender and fighter.place is Place.OUT:
            award(battle, 1 - fighter.seat, 1, fate(fighter), _RULE)

    def closing(self, battle: Battle) -> Flow[None]:
        defender = sides(battle)[1]
        for fighter in (yield from offer_exits(battle, defender)):
            award(battle, defender, 1, f"{fighter.name} escaped", _RULE)

    def finish(self, battle: Battle) -> Interlude:
        attacker, defender = sides(battle)
        if not declare_conceded(battle, [defender], _RULE):
            ahead = battle.players[attacker].points > battle.players[defender].points
            winner = attacker if ahead else defender
            declare(battle, winner, f"{battle.players[winner].name} win: {_toll(battle)}.", _RULE)
        return ()

    def status(self, battle: Battle, seat: int | None) -> list[str]:
        lines = [_toll(battle), "Defenders within 1″ of an edge may leave in the End phase"]
        if count := _head_start(battle):
            lines.append(f"{counted(count, 'more ambusher')} to act before any defender")
        return [*lines, *surprise_status(battle)]

    def areas(self, battle: Battle) -> list[Area]:
        return way_out(battle, sides(battle)[1]) if battle.state.round else []


def _head_start(battle: Battle) -> int:
    return battle.state.mission.head_start if battle.state.round == 1 else 0


def _hand_back(battle: Battle) -> Flow[Phase]:
    yield from ()
    battle.state.turn = sides(battle)[0]
    return Phase.TURN


def _toll(battle: Battle) -> str:
    downed, escaped = (battle.players[seat].points for seat in sides(battle))
    return f"{counted(downed, 'defender')} Out of Action, and {escaped} escaped"


def _hiding_places(battle: Battle) -> Zone:
    field, enemies = battle.field, zones.enemy_bases(battle, sides(battle)[0])
    far, near = (zones.away(battle, enemies, gap, "every enemy") for gap in (_IN_SIGHT, _UNSEEN))

    @cache
    def excess(base: Disc) -> float:
        seen = any(sees(field.walls, enemy.centre, base) for enemy in enemies)
        return (far if seen else near).excess(base)

    def guide() -> list[Polygon]:
        clear = [at for at in field.floor.open_squares if excess(Disc(at, 0.5)) <= EPSILON]
        return [rectangle(at, SQUARE, SQUARE) for at in clear]

    demand = f"{far.demand}, or 6″ where none of them has a line of sight"
    return Zone(_DEPLOYMENT, demand, spacing=lambda: (Limit(excess, demand),), guide=guide)
