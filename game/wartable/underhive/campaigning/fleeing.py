"""A whole gang quitting the battlefield: by the book once it has bottled out, or by giving up."""

from wartable.engine.requests import Flow
from wartable.engine.ruleset import Result
from wartable.engine.words import counted
from wartable.underhive import injuries
from wartable.underhive.battle import Battle
from wartable.underhive.checks import check
from wartable.underhive.state import SEATS, Fighter, Phase, Place, Posture
from wartable.underhive.status import foes
from wartable.underhive.words import cite

DECLARE, ENGAGED = "campaign.flee.declare", "campaign.flee.engaged"
ENDS, GIVING_UP = "campaign.flee.battle-ends", "campaign.flee.giving-up"


def offer_flight(battle: Battle) -> Flow[None]:
    """As the Action phase opens. If a gang goes, the battle has its result."""
    for seat in battle.in_order:
        player = battle.players[seat]
        if player.bottled and (yield from _wants_to_flee(battle, seat)):
            battle.note("flight", DECLARE, seat, f"{player.name} flee the battlefield")
            yield from _run(battle, seat)
            note = f"{player.name} have nobody left on their feet."
            battle.note("ending", ENDS, None, "The battle is over", note)
            if player.conceded:
                battle.rules.conceded(battle, seat)
            yield from battle.rules.finish(battle)
            return


def _wants_to_flee(battle: Battle, seat: int) -> Flow[bool]:
    crew = battle.on_table(seat)
    engaged = sum([bool(foes(battle, each)) for each in crew])
    injured = sum([each.posture is Posture.INJURED for each in crew])
    prompt = "Your gang has bottled out. It may flee now, which ends the battle."
    prompt += f" {counted(engaged, 'Engaged fighter')} must pass Initiative." * bool(engaged)
    prompt += f" {injured} Seriously Injured would be left behind." * bool(injured)
    choices = {"flee": "Flee the battlefield", "stay": "Fight on"}
    return (yield from battle.pick(seat, "flee", DECLARE, prompt, choices)) == "flee"


def _run(battle: Battle, seat: int) -> Flow[None]:
    """Nobody tests its nerve for those who are cut down, as the battle is ending."""
    battle.players[seat].fled = True
    standing = [each for each in battle.on_table(seat) if each.posture is not Posture.INJURED]
    engaged = [each for each in standing if foes(battle, each)]
    for fighter in standing:
        if fighter not in engaged:
            _flee(battle, fighter, DECLARE)
    for fighter in engaged:
        if (yield from check(battle, fighter, "initiative", "breaking away", ENGAGED)):
            _flee(battle, fighter, ENGAGED)
        else:
            yield from injuries.fell(battle, fighter, None)
    for fighter in battle.fighters:
        if fighter.seat == seat and fighter.place is Place.WAITING:
            _flee(battle, fighter, DECLARE)
    battle.shocks.clear()


def _flee(battle: Battle, fighter: Fighter, rule: str) -> None:
    fighter.tunnelling = False
    injuries.leave(battle, fighter, Place.FLED, rule, f"{fighter.name} flees")
    if battle.state.round:
        battle.rules.casualty(battle, fighter, False)


def give_up(battle: Battle, seat: int) -> None:
    """The phase under way is dropped, so those with hits still to resolve are left behind."""
    state, player = battle.state, battle.players[seat]
    if state.phase is Phase.ROUT:
        return
    player.bottled = player.bottled_by_choice = True
    state.phase, state.turn = Phase.ROUT, seat
    for fighter in battle.on_table(seat):
        if fighter.id in battle.struck and fighter.posture is not Posture.INJURED:
            fighter.posture = Posture.INJURED
            title, note = f"{fighter.name} is Seriously Injured", "Hit as the gang gave up."
            battle.note("injured", GIVING_UP, seat, title, note, fighter=fighter.id)


def rout(battle: Battle) -> Flow[Phase]:
    """`state.turn` is the seat that gave up."""
    seat = battle.state.turn
    for each in SEATS:
        for fighter in battle.on_table(each):
            if fighter.skulls:
                by = battle.fighter.get(fighter.taken_by)
                yield from injuries.put_out(battle, fighter, "injury.out-of-action", "", by)
    name = battle.players[seat].name
    battle.note("flight", GIVING_UP, seat, f"{name} bottle out and flee the battlefield")
    yield from _run(battle, seat)
    battle.rules.conceded(battle, seat)
    battle.state.result = Result((1 - seat,), f"{name} concede.", cite(GIVING_UP))
    return Phase.ROUT
