"""Steps through a game's stored states and events. No rule is run again."""

from wartable.engine.events import Event
from wartable.engine.game import Game
from wartable.engine.view import View
from wartable_app.match.arrangement import Arrangement


class Replay:
    """A step is the start of a phase in which something happened; the last is the game's end."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._chapters = [number for number, each in enumerate(game.chapters) if each.events]
        self.step = 0
        self.last = len(self._chapters)
        arrangement = Arrangement.of(game)
        self.may_show: frozenset[int] = frozenset(range(len(game.sides)))
        """The seats whose secrets a viewer may ask for."""
        if not game.over and arrangement.people:
            self.may_show = frozenset(() if arrangement.hidden_hands else arrangement.people)
        self._seats = self.may_show

    @property
    def seats(self) -> frozenset[int]:
        return self._seats

    def show_secrets_of(self, seats: frozenset[int]) -> None:
        self._seats = seats & self.may_show

    def view(self) -> View:
        if self.step < self.last:
            return self._game.view_back(self._chapters[self.step], self._seats)
        return self._game.view(self._seats)

    def go_to(self, step: int) -> None:
        self.step = max(0, min(step, self.last))

    def forward(self) -> tuple[Event, ...]:
        """Take a step, and say what happened in it."""
        if self.step == self.last:
            return ()
        events = self._game.chapters[self._chapters[self.step]].events
        self.step += 1
        return tuple(event.seen_by(self._seats) for event in events)
