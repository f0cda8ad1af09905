"""Scoring objective cards."""

from functools import partial
from typing import TYPE_CHECKING

from wartable.engine.options import Option
from wartable.engine.requests import Ask, Flow, Interlude
from wartable.underworlds import hands
from wartable.underworlds.battle import Battle
from wartable.underworlds.moments import ANY_TIME, Moment
from wartable.underworlds.options import Score
from wartable.underworlds.parts.scope import Scope, Source
from wartable.underworlds.state import without

if TYPE_CHECKING:
    from wartable.underworlds.content import Card


def scope_of(battle: Battle, seat: int, card: "Card", moment: Moment = ANY_TIME) -> Scope:
    return Scope(battle, Source(seat, card.id, card.name), moment)


def is_met(battle: Battle, seat: int, card: "Card", moment: Moment = ANY_TIME) -> bool:
    """At a Surge's moment or, by default, in the end phase."""
    for goal in card.goals:
        if goal.on is moment.when and scope_of(battle, seat, card, moment).meets(goal.conditions):
            return True
    return False


def notice(battle: Battle, moment: Moment) -> None:
    """Mark the Surges in hand that this moment meets."""
    cards = battle.content.surges.get(moment.when)
    if cards is None:
        return
    for seat, player in enumerate(battle.players):
        for held in player.objectives:
            waits = held in cards and held not in player.surges_met
            if waits and is_met(battle, seat, cards[held], moment):
                player.surges_met += (held,)


def score_surges(battle: Battle) -> Interlude:
    """Unless an action or a reaction is still under way."""
    if not (battle.acting or battle.reactors):
        for player in battle.players:
            if player.surges_met:
                return _score_surges(battle)
    return ()


def _score_surges(battle: Battle) -> Flow[None]:
    for seat in battle.seats_from(battle.state.active):
        player = battle.players[seat]
        while player.surges_met:
            pick = yield Ask(
                seat,
                "surge",
                "Pick which Surge to score first.",
                "underworlds.ruling.surge-timing",
                partial(_surges_met, battle, seat),
                secret=True,
            )
            player.surges_met = without(player.surges_met, pick.card)
            score(battle, seat, pick.card)
            yield from hands.draw_objectives(battle, seat, 1, "underworlds.objective.surge-draw")


def _surges_met(battle: Battle, seat: int) -> list[Option]:
    return [score_option(battle, card) for card in battle.players[seat].surges_met]


def score_option(battle: Battle, card: str) -> Score:
    return Score(card, label=f"Score {battle.content.cards[card].name}")


def score(battle: Battle, seat: int, card_id: str) -> None:
    player, card = battle.players[seat], battle.content.cards[card_id]
    player.objectives = without(player.objectives, card_id)
    player.scored += (card_id,)
    player.unspent += card.glory
    battle.note(
        "score",
        "underworlds.objective.surge" if card.surge else "underworlds.end.score",
        seat,
        f"{player.name} score {card.name}",
        f"+{card.glory} glory.",
        reveals=True,
        card=card_id,
        glory=card.glory,
    )
