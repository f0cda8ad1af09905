"""Objectives that power cards can meet, found by trying each card by the real rules."""

from collections.abc import Sequence
from math import comb
from typing import NamedTuple

from wartable.bots.underworlds.what_if import copy_of, play_out
from wartable.underworlds import power
from wartable.underworlds.battle import Battle
from wartable.underworlds.clauses import Goal
from wartable.underworlds.content import Card
from wartable.underworlds.objectives import scope_of
from wartable.underworlds.state import Fighter, InPlay, Lasts


class Windfall(NamedTuple):
    """One way to meet an objective."""

    cards: frozenset[str]
    needed: int
    """How many of those cards it takes."""
    bearer: str | None = None
    """The fighter to give them to, if they are upgrades."""

    def chance(self, hand: Sequence[str], deck: Sequence[str], draws: int) -> float:
        """Of having enough of them after so many draws."""
        short = self.needed - sum([each in self.cards for each in hand])
        helpful, draws = sum([each in self.cards for each in deck]), min(draws, len(deck))
        ways = [
            comb(helpful, count) * comb(len(deck) - helpful, draws - count)
            for count in range(max(0, short), draws + 1)
        ]
        return sum(ways) / comb(len(deck), draws)


def by_upgrades(
    battle: Battle, seat: int, card: Card, goal: Goal, cards: Sequence[str]
) -> list[Windfall]:
    """For each fighter whose upgrades can bring the goal nearer."""
    battle, found = copy_of(battle), []
    scope, in_play = scope_of(battle, seat, card), battle.state.in_play

    def short(*more: InPlay) -> int:
        battle.state.in_play = (*in_play, *more)
        battle.abilities_changed()
        counts = [
            each.progress(scope) if each.progress else (each.holds(scope), 1)
            for each in goal.conditions
        ]
        return sum([max(0, need - have) for have, need in counts])

    def helps(fighter: Fighter, upgrade: str, before: int, *given: InPlay) -> bool:
        return short(*given, InPlay(upgrade, seat, Lasts.UPGRADE, fighter.id)) < before

    upgrades, needed = [each for each in cards if not battle.content.cards[each].gambit], short()
    for fighter in battle.survivors(seat) if needed else ():
        fit = [e for e in upgrades if power.can_bear(battle, fighter, battle.content.cards[e])]
        if helpful := [each for each in fit if helps(fighter, each, needed)]:
            found.append(Windfall(frozenset(helpful), needed, fighter.id))
    return found


def by_gambits(battle: Battle, seat: int, card: Card, cards: Sequence[str]) -> list[Windfall]:
    """For a Surge that playing one gambit meets, with the first choices offered or the last."""
    gambits = [each for each in cards if battle.content.cards[each].gambit]
    helpful = [e for e in gambits if any(_scores(battle, seat, card, e, at) for at in (-1, 0))]
    return [Windfall(frozenset(helpful), 1)] if helpful else []


def _scores(battle: Battle, seat: int, card: Card, gambit: str, pick: int) -> bool:
    battle = copy_of(battle)
    player = battle.players[seat]
    player.hand, player.objectives, player.objective_deck = (gambit,), (card.id,), ()
    if power.fault(battle, seat, gambit):
        return False
    flow = power.play_gambit(battle, seat, battle.content.cards[gambit])
    play_out(flow, lambda ask: ask.offer()[-1 if ask.kind == "alternative" else pick])
    return card.id in (*player.scored, *player.surges_met)
