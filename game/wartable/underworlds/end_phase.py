"""One player's steps of the end phase."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from wartable.engine.options import Done, Option
from wartable.engine.requests import Ask, Flow
from wartable.errors import IllegalChoice
from wartable.underworlds import hands, objectives, power
from wartable.underworlds.battle import Battle
from wartable.underworlds.options import Discard, PlayCard, Score
from wartable.underworlds.state import OBJECTIVE_HAND, POWER_HAND, ROUNDS, Phase

RULE = "underworlds.end.order"
REFILL_RULE = "underworlds.end.refill"

_SCORED, _KEEP, _UPGRADED = (
    Done(label=label) for label in ("Done scoring", "Keep my cards", "Done upgrading")
)


def end_phase(battle: Battle) -> Flow[Phase]:
    state = battle.state
    if not battle.players[state.active].conceded:
        yield from _steps(battle, state.active)
    state.active = battle.seat_after(state.active)
    return Phase.ROUND_END if state.active == state.first else Phase.END_PHASE


def _steps(battle: Battle, seat: int) -> Flow[None]:
    player = battle.players[seat]
    yield from _score(battle, seat)
    if battle.state.round < ROUNDS:
        yield from _discard(battle, seat, "objective", lambda: player.objectives)
        yield from _upgrade(battle, seat)
        yield from _discard(battle, seat, "power", lambda: player.hand)
        yield from hands.draw_objectives(battle, seat, OBJECTIVE_HAND, REFILL_RULE)
        yield from hands.draw_power(battle, seat, POWER_HAND - len(player.hand), REFILL_RULE)


def _score(battle: Battle, seat: int) -> Flow[None]:
    player, cards = battle.players[seat], battle.content.cards

    def offer() -> list[Option]:
        met = [card for card in player.objectives if objectives.is_met(battle, seat, cards[card])]
        return [*[objectives.score_option(battle, card) for card in met], _SCORED]

    def refuse(answer: Option) -> None:
        if isinstance(answer, Score) and answer.card in player.objectives:
            if cards[answer.card].surge:
                rule = "underworlds.ruling.surge-timing"
                raise IllegalChoice(rule, "A Surge is scored when it happens, not now.")
            raise IllegalChoice("underworlds.end.score", "Its condition is not met.")

    ask = Ask(
        seat,
        "score",
        "End phase: score any objectives that you have met.",
        "underworlds.end.score",
        offer,
        refuse,
        decline=_SCORED,
        secret=True,
        plausible=lambda: bool(player.objectives),
    )
    while isinstance(pick := (yield ask), Score):
        objectives.score(battle, seat, pick.card)


def _discard(battle: Battle, seat: int, deck: str, held: Callable[[], Sequence[str]]) -> Flow[None]:
    cards = battle.content.cards
    ask = Ask(
        seat,
        f"discard-{deck}",
        f"End phase: discard any {deck} cards that you don’t want.",
        RULE,
        lambda: [*[_discard_option(card, cards[card].name) for card in held()], _KEEP],
        decline=_KEEP,
        secret=True,
    )
    while isinstance(pick := (yield ask), Discard):
        hands.discard(battle, seat, (pick.card,), RULE)


@lru_cache(maxsize=1024)
def _discard_option(card: str, name: str) -> Discard:
    return Discard(card, label=f"Discard {name}")


def _upgrade(battle: Battle, seat: int) -> Flow[None]:
    player, cards = battle.players[seat], battle.content.cards

    def offer() -> list[Option]:
        upgrades = [card for card in player.hand if not cards[card].gambit]
        playable = [card for card in upgrades if not power.fault(battle, seat, card)]
        return [*[power.play_option(battle, card) for card in playable], _UPGRADED]

    ask = Ask(
        seat,
        "upgrade",
        "End phase: play any upgrades, for 1 glory each.",
        "underworlds.upgrade.cost",
        offer,
        partial(_refuse_upgrade, battle, seat),
        decline=_UPGRADED,
        secret=True,
        plausible=lambda: bool(player.hand and player.unspent and battle.survivors(seat)),
    )
    while isinstance(pick := (yield ask), PlayCard):
        yield from power.play_upgrade(battle, seat, cards[pick.card])


def _refuse_upgrade(battle: Battle, seat: int, answer: Option) -> None:
    held = isinstance(answer, PlayCard) and answer.card in battle.players[seat].hand
    if held and isinstance(answer, PlayCard) and battle.content.cards[answer.card].gambit:
        raise IllegalChoice("underworlds.end.no-gambits", "No gambits in the end phase.")
    power.refuse(battle, seat, answer)
