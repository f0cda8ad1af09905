"""What is hidden from whom: masking it for a view, and dealing it afresh for a bot."""

from collections.abc import Collection
from dataclasses import replace

from wartable.engine.chance import Stream
from wartable.underhive.battle import Battle
from wartable.underhive.state import HIDDEN, State
from wartable.underhive.tactics.deck import unseen


def mask(state: State, seats: Collection[int]) -> State:
    masked = state.copy()
    for seat, player in enumerate(masked.players):
        if seat not in seats:
            player.hand = (HIDDEN,) * len(player.hand)
            player.picked = (HIDDEN,) * len(player.picked)
            player.picked_sets = ()
    for marker in state.terrain.markers:
        if marker.contents and marker.owner not in seats:
            masked.terrain = masked.terrain.changed(replace(marker, contents=HIDDEN))
    return masked


def redeal(battle: Battle, knower: int, stream: Stream) -> None:
    state, seat = battle.state, 1 - knower
    player = battle.players[seat]
    player.hand = stream.sample(unseen(battle, seat), len(player.hand))
    gang = [each.id for each in battle.fighters if each.seat == seat and battle.card(each).on_call]
    player.picked = stream.sample(gang, len(player.picked))
    player.picked_sets = ()
    # What is left in the shut caskets between them is public: only its order is not.
    shut = [each for each in state.terrain.markers if each.contents and each.owner != knower]
    contents = stream.sample(sorted([each.contents for each in shut]), len(shut))
    for marker, content in zip(shut, contents, strict=True):
        state.terrain = state.terrain.changed(replace(marker, contents=content))
