"""The Priority phase, and taking turns."""

from wartable.engine.events import Dice
from wartable.engine.options import Option
from wartable.engine.requests import Flow
from wartable.engine.ruleset import Result
from wartable.underhive import bottle, forced, groups
from wartable.underhive.battle import Battle
from wartable.underhive.campaigning import fleeing
from wartable.underhive.dice import D6, d6
from wartable.underhive.options import Activate, Play
from wartable.underhive.state import SEATS, Phase, Place
from wartable.underhive.tactics import windows
from wartable.underhive.tactics.vocabulary import Moment, When
from wartable.underhive.words import cite, refusal


def priority(battle: Battle) -> Flow[Phase]:
    state = battle.state
    state.round += 1
    state.cut_short = False
    battle.note("round", "round.phases", None, f"Round {state.round}", round=state.round)
    if state.round == 1:
        yield from battle.rules.opening_priority(battle)
    if state.round > 1 or state.priority is None:
        yield from _roll_for_priority(battle)
    for fighter in battle.on_table():
        fighter.ready = not fighter.dazed and battle.rules.readies(battle, fighter)
        fighter.dazed = False
    for player in battle.players:
        player.steadied = False
    state.turn = battle.in_order[0]
    if battle.campaign:
        yield from fleeing.offer_flight(battle)
    return Phase.TURN


def _roll_for_priority(battle: Battle) -> Flow[None]:
    state = battle.state
    while True:
        first = yield from d6(0, "For Priority", "round.priority")
        faces = first, (yield from d6(1, f"For Priority, against a {first}", "round.priority"))
        dice = Dice(D6.name, faces, (faces[0] > faces[1], faces[1] > faces[0]))
        if faces[0] != faces[1]:
            state.priority, rule, note = int(faces[1] > faces[0]), "round.priority", ""
            break
        rule = "round.priority-tie"
        if state.priority is not None:
            state.priority, note = 1 - state.priority, "On a tie, the marker changes hands."
            break
        battle.note("priority", rule, None, "A tie for Priority", "Both roll again.", dice=dice)
    title = f"{battle.players[state.priority].name} have Priority"
    battle.note("priority", rule, state.priority, title, note, dice=dice)
    yield from battle.rules.priority_rolled(battle, faces)


def turn(battle: Battle) -> Flow[Phase]:
    """One side picks who activates, or plays a card instead."""
    state = battle.state
    seat, player = state.turn, battle.players[state.turn]
    if state.cut_short:
        return Phase.END
    yield from forced.rise_on_contact(battle)
    if special := battle.rules.special_turn(battle):
        return (yield from special)
    if player.bottled and not player.steadied:
        player.steadied = True
        yield from bottle.check_to_stay(battle, seat)
    if not groups.ready(battle, seat):
        state.turn = 1 - seat
        return Phase.TURN if any(groups.ready(battle, each) for each in SEATS) else Phase.END
    answer = yield from _ask_who(battle, seat)
    if isinstance(answer, Activate):
        yield from groups.lead(battle, battle.fighter[answer.fighter])
    else:
        yield from windows.play(battle, seat, answer.card, Moment())
        if battle.content.tactics[answer.card].when == When.INSTEAD_OF_ACTIVATION:
            state.turn = 1 - seat
    return Phase.ACTIVATION if state.group else Phase.TURN


def _ask_who(battle: Battle, seat: int) -> Flow[Activate | Play]:
    state, ready = battle.state, groups.ready(battle, seat)
    whens = [When.BEFORE_ACTIVATION, When.INSTEAD_OF_ACTIVATION]
    if state.automatic and state.round == 1:
        whens.append(When.GANG_SET_UP)

    def offer() -> list[Option]:
        fighters = [Activate(each.id, label=f"Activate {each.name}") for each in ready]
        return [*fighters, *windows.playable(battle, seat, whens, Moment())]

    def check(answer: Option) -> None:
        windows.refuse_card(answer)
        fighter = battle.fighter.get(answer.fighter) if isinstance(answer, Activate) else None
        if fighter and fighter.seat != seat:
            raise refusal("activation.alternate", f"{fighter.name} is in the other gang.")
        if fighter:
            lack = "is not Readied" if fighter.place is Place.TABLE else "is not on the table"
            raise refusal("activation.two-actions", f"{fighter.name} {lack}.")

    answer: Activate | Play = yield battle.ask(
        seat,
        "activate",
        "activation.alternate",
        "Choose a Readied fighter to activate.",
        offer,
        check=check,
        plausible=lambda: windows.plausible(battle, seat, whens, Moment()),
    )
    return answer


def concede(battle: Battle, seat: int) -> None:
    state, reason = battle.state, f"{battle.players[seat].name} concede"
    state.activation, state.group, state.drill = None, (), None
    battle.note("ending", "battle.concede", seat, reason)
    if battle.campaign:
        fleeing.give_up(battle, seat)
        return
    battle.rules.conceded(battle, seat)
    state.result = Result((1 - seat,), f"{reason}.", cite("battle.concede"))
