"""A game of massed units that is played on from a position, with scripted dice.

Dice are numbers in the order rolled. An extra or unused die fails.
Draws take a pile's first things.
"""

import pytest

from wartable import IllegalChoice
from wartable.engine.game import Game
from wartable.engine.requests import Draw


class Played:
    """Short ways to look at `game`."""

    @property
    def state(self):
        return self.game.state

    @property
    def battle(self):
        return self.game.battle

    @property
    def decision(self):
        return self.game.decision

    @property
    def asked(self):
        """The seat and kind of the decision."""
        return self.decision.seat, self.decision.kind

    @property
    def labels(self):
        return [each.label for each in self.decision.options]

    @property
    def log(self):
        return [event.text for event in self.game.view().log]


class Scripted(Played):
    ruleset = None

    def __init__(self, state, content, dice=""):
        self._dice = dice.split()
        self.game = Game.begin(self.ruleset, content, state, 0, script=self._roll)
        assert not self._dice, f"not rolled: {self._dice}. {self.log[-3:]}"

    def _roll(self, request):
        if isinstance(request, Draw):
            return request.pile[: request.count]
        assert len(self._dice) >= request.count, f"no dice left for {request.purpose}"
        return [int(self._dice.pop(0)) for _ in range(request.count)]

    def __getitem__(self, name):
        return self.battle.unit[name]

    def events(self, kind):
        return [event for event in self.game.view().log if event.kind == kind]

    def places(self, name):
        return [tuple(each.at) for each in self[name].models]

    def left(self, name):
        """How many of its models live."""
        return len(self[name].models)

    def choose(self, *answers, dice=""):
        """Each answer is an option, or a part of one's label."""
        self._dice = dice.split()
        for answer in answers:
            if isinstance(answer, str):
                found = [each for each in self.decision.options if answer in each.label]
                assert found, f"{answer!r} is not in {self.labels}"
                answer = found[0]
            self.game.choose(answer)
        assert not self._dice, f"not rolled: {self._dice}. {self.log[-3:]}"
        return self

    def until(self, seat, kind, dice=""):
        """End phases and decline things up to that decision, which is not the present one."""
        self._dice = dice.split()
        while True:
            options = self.decision.options
            done = next((each for each in options if each.type == "done"), options[0])
            self.game.choose(self.decision.decline or done)
            if self.asked == (seat, kind):
                assert not self._dice, f"not rolled: {self._dice}. {self.log[-3:]}"
                return self

    def refusal(self, answer):
        """The id, without the ruleset's name, of the rule that refuses an answer."""
        with pytest.raises(IllegalChoice) as refused:
            self.game.legal(answer)
        return refused.value.rule.removeprefix(f"{self.ruleset.name}.")
