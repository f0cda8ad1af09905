"""Turns any moment of a game into a layout, keeping back what the player may not know."""

import secrets
from collections import deque
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from wartable import bots
from wartable.engine.chance import Stream
from wartable.engine.game import Game
from wartable.engine.picking import PickDice
from wartable.engine.record import CHANCES, Entry, How
from wartable.engine.requests import Chance, Decision, Draw, Face, Roll
from wartable.engine.words import listed
from wartable.errors import IllegalChoice
from wartable.practice.editing import Layout, editor_for

_SETS_UP = "easy"
_MOST_DEALS = 200
"""How often to deal in search of a hand that holds the cards just played from it."""


class Moment(NamedTuple):
    layout: Layout[Any, Any]
    notes: tuple[str, ...] = ()
    """A sentence on each way in which it differs from the game."""
    game: Game | None = None
    """A separate game at the very decision, if the layout had to stand elsewhere."""


class _CardNotHeldError(Exception):
    """The hand that was dealt afresh cannot do what the real one did."""


def moment_of(game: Game, seats: Collection[int]) -> Moment:
    """The game is left as it is. Of an unfinished one, only the secrets of `seats` carry over."""
    editor = editor_for(game.ruleset.name)
    hidden = [] if game.over else [seat for seat in range(len(game.sides)) if seat not in seats]
    if hidden:  # A deal can spare the secrets of only one seat.
        seats = sorted(seats)[:1]
        hidden = [seat for seat in range(len(game.sides)) if seat not in seats]
    names = listed(game.sides[seat].name for seat in hidden) if hidden else ""
    if len(hidden) > 2:
        names = "every other side" if seats else "every side"
    dealt = f"The cards and other secrets of {names} have been dealt afresh."
    notes = (dealt,) if hidden and game.ruleset.has_secrets else ()
    found = editor.layout_of(game)
    sight = _Sight(game, seats, hidden, setting_up=found is None)
    copy = None if game.over else _retraced(sight)
    if found is None:
        return Moment(_set_up(sight, copy), (*notes, "The computer has finished the set-up."))
    if copy and (retraced := editor.layout_of(copy)):
        layout, note = retraced
    else:
        (state, content), note = found
        layout, copy = Layout(sight.dealt_afresh(state), content), None
    return Moment(layout, (*notes, note), copy) if note else Moment(layout, notes)


def _seed() -> int:
    return secrets.randbits(48)


class _Sight(NamedTuple):
    """A game, and whose secrets in it may be seen."""

    game: Game
    seats: Collection[int]
    hidden: Sequence[int]
    setting_up: bool

    @property
    def is_dealt_in_secret(self) -> bool:
        """Whether the phase under way has a draw of nobody's that gave a hidden seat a secret."""
        chapter = self.game.chapters[-1]
        draws = [e for e in chapter.tail if e.kind == Draw.kind and e.seat is None]
        told = [each.secret for draw in draws for each in chapter.events[draw.events :]]
        return any(secret and set(secret.seats) & set(self.hidden) for secret in told)

    def dealt_afresh(self, state: Any) -> Any:
        """A deal spares one seat's secrets. Where none may be spared, a second replaces those."""
        state, rules = state.copy(), self.game.ruleset
        if self.hidden:
            battle = rules.battle(state, self.game.content, [])
            for knower in sorted(self.seats)[:1] or self.hidden[:2]:
                rules.redeal(battle, knower, Stream(_seed()))
        return state


def _set_up(sight: _Sight, copy: Game | None) -> Layout[Any, Any]:
    """Play on to the first decision of the battle: in the copy, or from the start of the phase."""
    game = sight.game
    if copy is None:
        start = [each.checkpoint for each in game.chapters if not each.checkpoint.result][-1]
        copy = Game.begin(game.ruleset, game.content, sight.dealt_afresh(start), _seed())
    copy.picks_dice = False
    editor, bot = editor_for(game.ruleset.name), bots.make(_SETS_UP, _seed())
    while (found := editor.layout_of(copy)) is None:
        copy.choose(bot.choose(copy))
    state, content = found[0]
    return Layout(sight.dealt_afresh(state), content)


def _retraced(sight: _Sight) -> Game | None:
    """A game at the same decision, with new dice to come and no hidden thing in its record.

    The phase under way is played again from its start, with the secrets dealt afresh.
    """
    if sight.is_dealt_in_secret:
        return None
    for _ in range(_MOST_DEALS):
        with suppress(_CardNotHeldError):
            start = sight.dealt_afresh(sight.game.chapters[-1].checkpoint)
            return _Retracing(sight).starting_at(start)
    return None


class _Retracing:
    def __init__(self, sight: _Sight) -> None:
        self._game, self._seats, self._hidden, self._setting_up = sight
        tail = sight.game.chapters[-1].tail
        self._chances = deque(
            each for each in tail if each.how in CHANCES and not self._is_secret_draw(each)
        )
        self._choices = deque(each for each in tail if each.how in (How.CHOSEN, How.DECLINED))

    def starting_at(self, state: Any) -> Game | None:
        """None if it comes out differently, or only by repeating a secret choice."""
        game = self._game
        picks = game.picks_dice or any(each.how is How.PICKED for each in self._chances)
        terms = _seed(), game.bluff_safe, self._chance, picks
        copy = Game.begin(game.ruleset, game.content, state, *terms)
        while (asked := copy.decision) and len(copy.chapters) == 1:
            if asked.kind == Roll.kind and self._next_was_picked:
                try:
                    copy.choose(PickDice(tuple(self._chances.popleft().answer)))
                except IllegalChoice:
                    break
                continue
            self._drop_declines_before(asked)
            if not self._choices and self._has_arrived(copy):
                copy.picks_dice = game.picks_dice
                return copy.fork()  # A fork has no script.
            if self._choices and self._repeat(self._choices[0], copy, asked):
                self._choices.popleft()
            elif asked.decline and self._is_hidden_window(asked):
                copy.choose(asked.decline)
            else:
                break
        if any(each.seat in self._hidden and self._shows_a_card(each) for each in self._choices):
            raise _CardNotHeldError
        return None

    @property
    def _next_was_picked(self) -> bool:
        """Such a roll is picked again, so that the copy's record does not pass it off as luck."""
        return bool(self._chances) and self._chances[0].how is How.PICKED

    def _is_secret_draw(self, request: Entry | Chance) -> bool:
        return request.kind == Draw.kind and request.seat in self._hidden

    def _is_hidden_window(self, decision: Decision) -> bool:
        """Whether it is asked at all may depend on a hand that has been dealt afresh."""
        return decision.window and decision.seat in self._hidden

    def _chance(self, request: Chance) -> Sequence[Face] | None:
        if self._is_secret_draw(request) or not self._chances or self._next_was_picked:
            return None
        answer: Sequence[Face] = self._chances.popleft().answer
        return answer if request.allows(answer) else None

    def _has_arrived(self, copy: Game) -> bool:
        real, ours = self._game.view(self._seats), copy.view(self._seats)
        if self._chances or real.state != ours.state or not (real.decision and ours.decision):
            return False
        return self._is_hidden_window(real.decision) or real.decision[:3] == ours.decision[:3]

    def _drop_declines_before(self, asked: Decision) -> None:
        """They answered windows that the new hands do not open."""
        choices = self._choices
        while choices and choices[0].how is How.DECLINED and choices[0].seat in self._hidden:
            if _answers(choices[0], asked) or self._is_hidden_window(asked):
                break
            choices.popleft()

    def _repeat(self, entry: Entry, copy: Game, asked: Decision) -> bool:
        """What a hidden seat chose in secret is repeated only if all have since seen it."""
        if not _answers(entry, asked):
            return False
        try:
            option = copy.legal(entry.answer)
        except IllegalChoice:
            return False
        secret = option.secret or (asked.secret and self._setting_up)
        if secret and entry.seat in self._hidden and not self._shows_a_card(entry):
            return False
        copy.choose(option)
        return True

    def _shows_a_card(self, entry: Entry) -> bool:
        events = self._game.chapters[-1].events[entry.events :]
        shown = any(event.reveals and event.seat == entry.seat for event in events)
        return shown and entry.how is How.CHOSEN and not self._setting_up


def _answers(entry: Entry, asked: Decision) -> bool:
    return (entry.seat, entry.kind) == (asked.seat, asked.kind)
