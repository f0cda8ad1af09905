"""Which quests to keep, to score and to throw away."""

from collections.abc import Iterable
from statistics import fmean

from wartable.bots.fantasy.outlook import Outlook
from wartable.bots.fantasy.survey import Survey
from wartable.bots.verdicts import Verdict
from wartable.fantasy.battle import Battle

PATIENCE = 0.12
"""The share of a card's best points that it is worth for each of up to two later rounds."""
LESSER = 0.4
"""What each card of a hand counts for against the next better one, as only one can score."""


class Hand:
    """With `ahead`, for the round that is about to begin."""

    def __init__(self, battle: Battle, seat: int, *, ahead: bool = True) -> None:
        self._battle, self._seat = battle, seat
        self._outlook = Outlook(Survey(battle, ahead=ahead))
        self._player = battle.players[seat]

    def worth(self, quest: str) -> float:
        most = max(each.points for each in self._battle.content.quests[quest].conditions)
        later = PATIENCE * most * min(2, self._outlook.survey.rounds_left)
        return self._outlook.prospect(self._seat, quest) + later

    def discard(self, quest: str) -> Verdict:
        """Against keeping it."""
        fresh = [self.worth(each) for each in self._player.deck]
        return Verdict(fmean(fresh or [0.0]) - self.worth(quest), "for a likelier quest")

    def score(self, quest: str) -> Verdict:
        return Verdict(-self.worth(quest), "to keep the quests that are likelier to be met again")

    def mulligan(self, count: int) -> Verdict:
        """Against keeping the hand. The new one is taken to be spread evenly through the deck."""
        hand = self._player.hand
        deck = sorted(map(self.worth, (*self._player.deck, *hand)))
        fresh = (deck[len(deck) * (each + 1) // (count + 1)] for each in range(count))
        return Verdict(_together(fresh) - _together(map(self.worth, hand)), "for likelier quests")


def _together(worths: Iterable[float]) -> float:
    return sum(each * LESSER**place for place, each in enumerate(sorted(worths, reverse=True)))
