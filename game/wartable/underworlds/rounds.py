"""The action phase, the end of a round, and victory."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache, partial
from typing import Any

from wartable.engine.options import Option, Pass
from wartable.engine.requests import Ask, Flow
from wartable.engine.ruleset import Result
from wartable.engine.words import counted, listed
from wartable.errors import IllegalChoice
from wartable.underworlds import (
    actions,
    conceding,
    damage,
    hands,
    lasting,
    power,
    primacy,
    sequencing,
    timing,
)
from wartable.underworlds.battle import Battle
from wartable.underworlds.characteristics import holds_objective
from wartable.underworlds.faults import Fault
from wartable.underworlds.moments import Moment, When
from wartable.underworlds.options import Act, DrawPower, PlayCard, SwapObjective
from wartable.underworlds.state import ACTIVATIONS, CHARGE, ROUNDS, Fighter, Phase
from wartable.underworlds.targeting import Front

PLAYER_RULE = "underworlds.activation.player"
VICTORY_RULE = "underworlds.victory.winner"
AMONG_SEVERAL_RULE = "underworlds.multiplayer.victory"

_OUT = Fault("underworlds.damage.no-further-part", "Is out of action.")
_HAS_CHARGED = Fault("underworlds.charge.token", "Has charged this round.")
_PASS = Pass(label="Pass this activation")


def round_start(battle: Battle) -> Flow[Phase]:
    state = battle.state
    state.round += 1
    state.deeds = ()
    for player in battle.players:
        player.activations = 0 if player.conceded else ACTIVATIONS
    title = f"Round {state.round}"
    battle.note("round", "underworlds.game.sequence", None, title, round=state.round)
    opening = state.round == 1
    purpose, rule = "who goes first", "underworlds.round.priority"
    if len(battle.players) > 2:
        rule = "underworlds.multiplayer.turns"
    seat = yield from sequencing.roll_off(
        battle, purpose, state.first_finisher if opening else None
    )
    if not (opening and state.automatic):
        seat = (yield sequencing.ask_who(battle, seat, "first-turn", purpose, rule)).seat
    state.first = state.active = seat
    battle.note("first-turn", rule, seat, f"{battle.players[seat].name} go first")
    moment = Moment(When.ROUND_START)
    yield from timing.announce(battle, moment)
    yield from timing.conclude(battle, [moment])
    return Phase.ACTIVATION


def activation(battle: Battle) -> Flow[Phase]:
    number = ACTIVATIONS + 1 - battle.players[battle.state.active].activations
    prompt = f"Activation {number} of {ACTIVATIONS}: pick a fighter and an action."
    yield from take_activation(battle, prompt, {"number": number})
    return Phase.POWER_STEP


def take_activation(battle: Battle, prompt: str, about: Mapping[str, Any]) -> Flow[None]:
    """One of the active seat's."""
    seat = battle.state.active
    lasting.begin_activation(battle)
    pick = yield Ask(
        seat,
        "activation",
        prompt,
        "underworlds.activation.fighter",
        partial(_options, battle, seat),
        partial(_refuse, battle, seat),
        about=about,
        secret=True,
    )
    yield from timing.perform(battle, _activate(battle, seat, pick))


def _activate(battle: Battle, seat: int, pick: Option) -> Flow[Sequence[Moment]]:
    player = battle.players[seat]
    player.activations -= 1
    moments: Sequence[Moment] = ()
    last = Moment(When.AFTER_ACTIVATION, seat=seat)
    if isinstance(pick, Act):
        fighter = last.roles["actor"] = battle.fighter[pick.fighter]
        moments = yield from actions.make(battle, fighter, pick.action)
    elif isinstance(pick, DrawPower):
        yield from hands.draw_power(battle, seat, 1, PLAYER_RULE)
    elif isinstance(pick, SwapObjective):
        hands.discard(battle, seat, (pick.card,), PLAYER_RULE)
        yield from hands.draw_objectives(battle, seat, 1, PLAYER_RULE)
    else:
        battle.note("pass", PLAYER_RULE, seat, f"{player.name} pass an activation")
    yield from lasting.end_activation(battle)
    yield from primacy.after_activation(battle)
    yield from timing.announce(battle, last)
    return [*moments, last]


def activation_fault(fighter: Fighter) -> Fault | None:
    """Why its player can't activate this fighter at all."""
    if fighter.at is None:
        return _OUT
    return _HAS_CHARGED if CHARGE in fighter.tokens else None


def _options(battle: Battle, seat: int) -> list[Option]:
    player = battle.players[seat]
    options: list[Option] = []
    front = Front(battle, seat)
    for fighter in battle.fighters:
        if fighter.seat == seat and not activation_fault(fighter):
            options += actions.action_options(battle, fighter, front)
    if player.power_deck:
        options.append(_draw(battle.power_card))
    options += [_swap(card, battle.content.cards[card].name) for card in player.objectives]
    options.append(_PASS)
    return options


@cache
def _draw(what: str) -> DrawPower:
    return DrawPower(label=f"Draw a {what}")


@lru_cache(maxsize=1024)
def _swap(card: str, name: str) -> SwapObjective:
    return SwapObjective(card, label=f"Swap {name}")


def _refuse(battle: Battle, seat: int, answer: Option) -> None:
    if isinstance(answer, DrawPower):
        reason = f"Your {battle.power_card.removesuffix(' card')} deck is empty."
        raise IllegalChoice("underworlds.ruling.empty-player-actions", reason)
    if isinstance(answer, SwapObjective):
        raise IllegalChoice(PLAYER_RULE, "That objective is not in your hand.")
    if isinstance(answer, PlayCard):
        raise IllegalChoice(power.RULE, "Cards are played in a power step, not in an activation.")
    if isinstance(answer, Act) and (fighter := battle.fighter.get(answer.fighter)):
        if fighter.seat != seat:
            raise IllegalChoice("underworlds.activation.fighter", "That is not your fighter.")
        fault = activation_fault(fighter) or actions.action_faults(battle, fighter).get(
            answer.action
        )
        if fault:
            raise IllegalChoice(*fault)


def power_step(battle: Battle) -> Flow[Phase]:
    if len(battle.players) > 2 and len(conceding.playing(battle)) < len(battle.players):
        yield from _tie_up_activation(battle)
    yield from power.power_step(battle)
    return next_turn(battle)


def _tie_up_activation(battle: Battle) -> Flow[None]:
    """Whatever is left waiting, if a concession has cut it short."""
    yield from damage.check_everyone(battle)
    yield from lasting.end_activation(battle)
    yield from timing.settle(battle)


def next_turn(battle: Battle) -> Phase:
    """On to the next seat's activation or, after the last, to the end phase."""
    state = battle.state
    state.active = conceding.next_playing(battle, state.active)
    if battle.players[state.active].activations:
        return Phase.ACTIVATION
    state.active = state.first
    rule = "underworlds.end.third" if state.round == ROUNDS else "underworlds.end.order"
    battle.note("end-phase", rule, None, f"End phase of round {state.round}")
    return Phase.END_PHASE


def round_end(battle: Battle) -> Flow[Phase]:
    yield from clear_up(battle)
    if battle.state.round < ROUNDS:
        return Phase.ROUND_START
    yield from timing.announce(battle, Moment(When.GAME_END))
    yield from timing.settle(battle)
    finish(battle, victory(battle))
    return Phase.OVER


def clear_up(battle: Battle) -> Flow[None]:
    """End all that lasts for a round."""
    yield from timing.announce(battle, Moment(When.ROUND_END))
    primacy.end_round(battle)
    for fighter in battle.fighters:
        fighter.tokens = ()
    battle.note("tokens-cleared", "underworlds.end.clear-tokens", None, "Tokens are cleared")
    yield from lasting.end_round(battle)
    yield from timing.settle(battle)


def objectives_held(battle: Battle, seat: int) -> int:
    return sum(holds_objective(battle, fighter) for fighter in battle.survivors(seat))


def victory(battle: Battle) -> Result:
    """The result, if the game ends as things stand."""
    seats = conceding.playing(battle)
    rule = VICTORY_RULE if len(battle.players) == 2 else AMONG_SEVERAL_RULE
    glory = {seat: battle.players[seat].glory for seat in seats}
    standing = {seat: int(bool(battle.survivors(seat))) for seat in seats}
    held = {seat: objectives_held(battle, seat) for seat in seats}
    level = f"Level on {max(glory.values())} glory"
    leaders = [seat for seat in seats if glory[seat] == max(glory.values())]
    alone = "warband" if leaders == seats else "one of those warbands"
    most, *others = map(str, sorted(glory.values(), reverse=True))
    against = f" to {others[0]}" if len(others) == 1 else f", against {listed(others)}"
    tests = (
        (glory, f"Most glory: {most}{against}."),
        (standing, f"{level}, but the only {alone} left standing."),
        (held, f"{level}, but holding more objectives."),
    )
    for scores, reason in tests:
        best = max(scores[seat] for seat in seats)
        seats = [seat for seat in seats if scores[seat] == best]
        if len(seats) == 1:
            return Result(tuple(seats), reason, rule)
    if len(battle.players) > 2:
        level = f"{listed(battle.players[seat].name for seat in seats)} are {level.lower()}"
    reason = f"{level}, each holding {counted(held[seats[0]], 'objective')}."
    return Result((), reason, rule, tuple(seats) if len(seats) < len(battle.players) else ())


def finish(battle: Battle, result: Result) -> None:
    battle.state.result, battle.state.phase = result, Phase.OVER
    winner = result.winners[0] if result.winners else None
    title = "A draw" if winner is None else f"{battle.players[winner].name} win"
    battle.note("result", result.rule, winner, title, result.reason)
