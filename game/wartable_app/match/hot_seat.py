"""Who has the screen, and so whose secrets it may show."""

from wartable.engine.events import Event
from wartable.engine.game import Game
from wartable.engine.options import Option
from wartable.engine.record import How
from wartable.engine.requests import Decision, Roll
from wartable_app.match.arrangement import Arrangement
from wartable_app.match.positions import events_since, log_length


def needs_hand(decision: Decision) -> bool:
    """A secret decision can be made face down only if it is a choice between public moves."""
    if decision.window or not decision.secret:
        return False
    return decision.decline is not None or len(decision.options) < 2


class HotSeat:
    """With hidden hands, one person holds the screen, and their cards are up or face down."""

    def __init__(self, game: Game, arrangement: Arrangement, public_turns: bool = False) -> None:
        self._game = game
        self._public_turns = public_turns or arrangement.crowded
        self._arrangement = arrangement
        self._teams = [side.team for side in game.sides]
        self.holder: int | None = None
        self.hand_overs = 0
        """How often a hand-over screen has been needed."""
        self._looking = False
        self._shared = False
        """Whether another person has been asked anything since the holder last looked."""
        self._stage = game.ruleset.stage(game.state)
        self._seen = {seat: _log_at_last_choice(game, seat) for seat in arrangement.people}

    @property
    def seats(self) -> frozenset[int]:
        """Those whose secrets may be shown now."""
        arrangement = self._arrangement
        if self._game.over or not arrangement.people:
            return frozenset(range(len(arrangement.seats)))
        if not arrangement.hidden_hands:
            return frozenset(arrangement.people)
        return frozenset([self.holder] if self._looking and self.holder is not None else [])

    def follow(self) -> None:
        """The game has moved: turn the cards down if it now waits for another person.

        They go down at a new stage too, such as a round, whose start everybody watches.
        """
        if self._arrangement.crowded:
            self._follow_in_a_crowd()
            return
        watched = self._public_turns and not self._looking
        self._cover_at_a_new_stage()
        length = log_length(self._game)
        self._seen = {
            seat: length if watched else min(seen, length) for seat, seen in self._seen.items()
        }
        if self.holder is not None:
            self._seen[self.holder] = length
        decision = self._game.decision
        if decision and decision.kind == Roll.kind:
            self.cover()  # Everybody may look, and nobody need take the screen over.
        elif decision and decision.seat != self.holder and decision.seat in self._seen:
            self.cover()
            self._shared = True
        elif decision and self._shared and decision.secret and not decision.window:
            self.holder = None  # Others have been at the screen, so a turn starts with a hand-over.

    def _follow_in_a_crowd(self) -> None:
        """A hand is up for its owner's decisions only. They hold the screen until a turn ends."""
        length, decision = log_length(self._game), self._game.decision
        self._seen = {seat: min(seen, length) for seat, seen in self._seen.items()}
        if self._is_last_person:
            return
        self._cover_at_a_new_stage()
        if decision is None or decision.kind == Roll.kind:
            self.cover()
        elif self._looking and decision.secret and self.is_held_for(decision.seat):
            self.holder = decision.seat if decision.seat in self._seen else self.holder
        elif decision.seat != self.holder and not decision.window:
            self.cover()
            self.holder = None
        elif decision.seat != self.holder and decision.seat in self._seen:
            self.cover()  # Not at a bot's window: that would tell that it has something to play.

    def is_held_for(self, seat: int) -> bool:
        """Whether the holder is that seat or a teammate, from whom it keeps nothing."""
        return self.holder is not None and self._teams[seat] == self._teams[self.holder]

    @property
    def _is_last_person(self) -> bool:
        """Whether all the people but the holder have conceded, so that none need look away."""
        return set(self._arrangement.people).difference(self._game.conceded) == {self.holder}

    def _cover_at_a_new_stage(self) -> None:
        stage = self._game.ruleset.stage(self._game.state)
        if stage != self._stage:
            self._stage = stage
            self.cover()

    def chose(self, asked: Decision, option: Option, log_before: int) -> None:
        """Where turns are public, the others look back as soon as the secrets are done with.

        A crowd looks back for any roll too, as it would otherwise miss most of the fighting.
        """
        decision = self._game.decision
        if asked.seat in self._seen and not (asked.window or asked.kind == Roll.kind):
            self._seen[asked.seat] = max(self._seen[asked.seat], log_before)
        if self._arrangement.crowded:
            if not (asked.window and option == asked.decline):
                self._seen[asked.seat] = log_length(self._game)
            if self._is_last_person:
                return
            if any(event.dice for event in events_since(self._game, log_before)):
                self.cover()
        secrets_done = (asked.secret or option.secret) and not (decision and decision.secret)
        if self._public_turns and secrets_done:
            self.cover()

    def cover(self) -> None:
        self._looking = False

    def give_to(self, seat: int) -> None:
        self.hand_overs += seat != self.holder
        self.holder, self._looking, self._shared = seat, True, False
        self._seen[seat] = log_length(self._game)
        self.follow()

    def missed(self, seat: int) -> tuple[Event, ...]:
        """What has happened in public since a person last held the screen or, in a crowd, chose."""
        return self._game.view().log[self._seen[seat] :]


def _log_at_last_choice(game: Game, seat: int) -> int:
    length = before = 0
    for chapter in game.chapters:
        for entry in chapter.tail:
            if entry.how is How.CHOSEN and entry.seat == seat:
                length = before + entry.events
        before += len(chapter.events)
    return length
