"""The Marauders: a small raid with a purpose, against defenders who keep coming."""

from wartable.engine.requests import Flow, Interlude
from wartable.geometry.plane import EPSILON
from wartable.underhive.battle import Battle
from wartable.underhive.content import Rank
from wartable.underhive.dice import D3
from wartable.underhive.injuries import leave
from wartable.underhive.scenarios import zones
from wartable.underhive.scenarios.base import scenario
from wartable.underhive.scenarios.reinforcements import reinforce, still_to_come
from wartable.underhive.scenarios.scoring import award, award_the_field, declare_by_score, fate
from wartable.underhive.scenarios.standard import Area, Mark, Standard, sides
from wartable.underhive.state import Fighter, Place

HEADS, GRUDGE, MAYHEM = "heads", "grudge", "mayhem"
PURPOSES = {
    HEADS: "The raid is after heads: +1 for a Champion, +2 for the Leader",
    GRUDGE: "The raid has a grudge: +1 for one named enemy, or +2 by Coup de Grace",
    MAYHEM: "The raid is hit and run: +1 for each raider who Seriously Injures an enemy and leaves",
}
_RULE = "scenario.the-marauders"
_BONUS = f"{_RULE}.bonus"
_HEADS = {Rank.LEADER: 2, Rank.CHAMPION: 1}
_WAY_OUT = 1.0


@scenario("the-marauders")
class TheMarauders(Standard):
    has_sides = True
    settles = ("edges", "purpose")

    def deploy(self, battle: Battle) -> Flow[dict[int, zones.Zone]]:
        attacker, _ = sides(battle)
        roll = yield from battle.roll(attacker, _BONUS, "The raid's purpose", die=D3)
        purpose = battle.state.mission.purpose = [*PURPOSES][roll - 1]
        battle.note("purpose", _BONUS, attacker, PURPOSES[purpose], purpose=purpose)
        if purpose == GRUDGE:
            yield from _name_quarry(battle)
        return (yield from super().deploy(battle))

    def never_bottles(self, battle: Battle, seat: int) -> bool:
        return seat == battle.defender

    def reinforce(self, battle: Battle) -> Interlude:
        return reinforce(battle, sides(battle)[1])

    def casualty(self, battle: Battle, fighter: Fighter, finished_off: bool) -> None:
        seat = 1 - fighter.seat
        award(battle, seat, 1, fate(fighter), _RULE)
        purpose = _live_purpose(battle) if fighter.seat == battle.defender else ""
        rank = battle.card(fighter).rank
        if purpose == HEADS and rank in _HEADS:
            award(battle, seat, _HEADS[rank], f"{fighter.name} was a {rank.title()}", _BONUS)
        elif purpose == GRUDGE and fighter.id == battle.state.mission.quarry:
            award(battle, seat, 1 + finished_off, f"Grudge settled with {fighter.name}", _BONUS)

    def acted(self, battle: Battle, fighter: Fighter) -> Interlude:
        return _offer_to_leave(battle, fighter) if _may_leave(battle, fighter) else ()

    def finish(self, battle: Battle) -> Flow[None]:
        yield from award_the_field(battle)
        declare_by_score(battle, "point", _RULE)

    def status(self, battle: Battle, seat: int | None) -> list[str]:
        mission, lines = battle.state.mission, [still_to_come(battle, sides(battle)[1])]
        if mission.purpose and not _live_purpose(battle):
            lines.append("The raiders have bottled out, and earn no more bonuses")
        elif mission.quarry:
            name = battle.fighter[mission.quarry].name
            lines.append(f"The raid has a grudge: +1 for {name}, or +2 by Coup de Grace")
        elif mission.purpose:
            lines.append(PURPOSES[mission.purpose])
        return lines

    def areas(self, battle: Battle) -> list[Area]:
        attacker, edges = sides(battle)[0], battle.state.mission.edges
        if _live_purpose(battle) != MAYHEM or not edges:
            return []
        way_out = zones.strip(battle.field.floor, edges[attacker], _WAY_OUT)
        return [Area(attacker, "Way out", (way_out,))]

    def marks(self, battle: Battle, seat: int | None) -> list[Mark]:
        purpose, (attacker, defender) = _live_purpose(battle), sides(battle)
        if purpose == MAYHEM:
            blooded = [each for each in battle.on_table(attacker) if each.drew_blood]
            return [Mark(each.id, "May leave for +1") for each in blooded]
        ranks = {each.id: battle.card(each).rank for each in battle.on_table(defender)}
        if purpose == HEADS:
            return [Mark(id_, f"+{_HEADS[rank]}") for id_, rank in ranks.items() if rank in _HEADS]
        quarry = battle.state.mission.quarry
        return [Mark(quarry, "Grudge")] if purpose and quarry in ranks else []


def _live_purpose(battle: Battle) -> str:
    return "" if battle.players[sides(battle)[0]].bottled else battle.state.mission.purpose


def _name_quarry(battle: Battle) -> Flow[None]:
    attacker, defender = sides(battle)
    crew = [
        each for each in battle.fighters if each.seat == defender and each.place is Place.WAITING
    ]
    if battle.state.automatic:
        quarry = min(crew, key=lambda each: (each.wounds, battle.card(each).profile.toughness))
    else:
        prompt = "Name the enemy that the raid has come for."
        quarry = yield from battle.next_of(attacker, "quarry", _BONUS, prompt, crew)
    battle.state.mission.quarry = quarry.id
    battle.note("quarry", _BONUS, attacker, f"They have come for {quarry.name}", fighter=quarry.id)


def _may_leave(battle: Battle, fighter: Fighter) -> bool:
    if fighter.seat == battle.defender or not fighter.drew_blood or _live_purpose(battle) != MAYHEM:
        return False
    edge = battle.state.mission.edges[fighter.seat]
    gap = zones.depth(battle.field.floor, edge, fighter.at) - battle.radius(fighter)
    return gap <= _WAY_OUT + EPSILON


def _offer_to_leave(battle: Battle, fighter: Fighter) -> Flow[None]:
    prompt = f"{fighter.name} has drawn blood, and may leave the battle for 1 point."
    if (yield from battle.wants(fighter, "leave", _BONUS, prompt, "Leave the battle")):
        leave(battle, fighter, Place.LEFT, _BONUS, f"{fighter.name} leaves the battle")
        award(battle, fighter.seat, 1, f"{fighter.name} drew blood and got away", _BONUS)
