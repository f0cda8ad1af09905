"""The screen on which any ruleset's game is played."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from wartable.bots import Bot
from wartable.engine.game import Game
from wartable.engine.options import Option
from wartable.engine.requests import Decision, Roll
from wartable.engine.view import View
from wartable.errors import IllegalChoice
from wartable_app.match.match import Match
from wartable_app.match.positions import Position, position
from wartable_app.practice.dice.aid import DiceAid
from wartable_app.practice.hint import HintAid
from wartable_app.screens.bot_play import BotPlay
from wartable_app.screens.game_menu import GameMenu, confirm_loss
from wartable_app.screens.looking import Looking
from wartable_app.screens.passing import Passing
from wartable_app.screens.prompting import say
from wartable_app.screens.result import ResultScreen
from wartable_app.screens.undo_request import RULE as UNDO_RULE
from wartable_app.screens.undo_request import request_undo
from wartable_app.tables.aid import Aid
from wartable_app.tables.controls import Controls
from wartable_app.tables.frame import Frame
from wartable_app.tables.grace import Grace
from wartable_app.widgets import Confirm, Dialog, Widget, Words

if TYPE_CHECKING:
    from wartable_app.app import App

_SKIP_GRACE = 0.45

_DIVERGED = (
    "The rules have been corrected since this game was saved, and its last few moves would now "
    "go differently. Play resumes from just before the first difference. The file that you "
    "opened is left as it was."
)


class TableScreen(Frame):
    """`autosave_path` is the autosave that the game was loaded from, to carry on in.

    A game that is not `kept` has no autosave, and a `fixed` one has it at that path, wherever that
    is. `make_bot` stands in for the named bots.
    """

    to_campaign: Callable[[], object] | None = None
    """At a campaign's or an event's own table: the way back."""
    to_workshop: Callable[[], object] | None = None
    """In a game that tries out a player's file: the way back to it."""
    occasion = "campaign"
    cost_of_conceding = ""
    """What a player should know first, where it costs more than the game."""

    def __init__(
        self,
        app: App,
        game: Game,
        autosave_path: Path | None = None,
        *,
        kept: bool = True,
        fixed: bool = False,
        make_bot: Callable[[str, int], Bot] | None = None,
    ) -> None:
        self.game = game
        kit = self.kit_of(game)
        self.match = Match(
            game,
            autosave_path,
            kept=kept,
            fixed=fixed,
            make_bot=make_bot,
            only_when_able=app.settings.react_only_when_able,
            is_own_turn=kit.is_own_turn,
            starts_turn=kit.starts_turn,
            is_routine=kit.is_routine if kit.routine_moments else None,
            public_turns=kit.public_turns,
            needs_hand=kit.needs_hand,
            has_hands=kit.has_hands,
            declines=kit.declines,
            tempered=kit.tempered,
        )
        super().__init__(
            app, game, self.match.view(), self.match.seat, kit.mode(self.match.arrangement)
        )
        self.paused = False
        """Whether a game between bots is held."""
        self.hurrying = False
        """Whether the bots that are left play on with no pause or animation."""
        self.skipping_ahead = False
        """Whether the bots do so until a person is asked something."""
        self.bots, self.looking, self.passing = BotPlay(self), Looking(self), Passing(self)
        self._buttons = Controls(self)
        self._title = ""
        self._warned = False
        self.after_animation = Grace(app, _SKIP_GRACE)
        self.after_new_person = Grace(app)
        self._last_asked: int | Position | None = None
        self._last_turn: int | None = None
        self._in_public: View | None = None
        """With a hand showing: the same moment as an onlooker sees it."""
        self.aids = self.make_aids()

    def make_aids(self) -> list[Aid]:
        return [] if self.arrangement.scorekeeper else [HintAid(self), DiceAid(self)]

    def _back(self) -> None:
        if not any(aid.back() for aid in self.aids):
            super()._back()

    def refresh_buttons(self) -> None:
        self._buttons.refresh()

    def on_enter(self) -> None:
        self.present()
        if self.game.diverged:
            self.app.push(Dialog(self.app, "This game has been wound back", _DIVERGED))

    def on_resume(self) -> None:
        self.match.ask_only_when_able(self.app.settings.react_only_when_able)
        self._buttons.refresh()

    def on_new_keys(self) -> None:
        super().on_new_keys()
        if not self.playing:
            self.refresh()

    def on_leave(self) -> None:
        for aid in self.aids:
            aid.close()
        self.match.close()

    def on_closing(self) -> bool:
        """Warn once, if closing would lose moves."""
        if self._warned or not self.unsaved:
            return True
        self._warned = True
        self.app.push(confirm_loss(self.app, self.app.quit))
        return False

    @property
    def unsaved(self) -> bool:
        return self.match.keeper.failing and not self.game.over

    def rescue(self) -> Path | None:
        return self.match.rescue()

    # Showing

    def present(self) -> None:
        """Show the moment that play has reached, and bring up the screen that it calls for."""
        match = self.match
        if self.skipping_ahead and not self.bot_is_next:
            self.skipping_ahead = False
            self.after_animation.start()
        self.refresh()
        if self.game.over:
            self.app.sounds.play("victory")
            self.show_result()
        elif match.must_look and match.looking_hands_over:
            self.looking.hand_over()
        elif match.rations_windows and match.asked and self.kit.is_own_turn(match.asked):
            self.passing.tell_of_prompts()

    def refresh(self) -> None:
        match = self.match
        view = match.view()
        if view.seats != self.view.seats:
            self._close_screens_above()
        self._in_public = self.game.view() if self.arrangement.hidden_hands and view.seats else None
        if match.asked:
            self._notice_who_is_asked(match.asked)
        is_open = match.asked and not (match.must_look or match.round.seats)
        self.decision = view.decision if is_open else None
        self._title = ""
        self._buttons.offer(())
        self._say(view.decision.prompt if view.decision else "")
        self.show(view, match.seat)
        for aid in self.aids:
            aid.shown()
        self._buttons.refresh()

    def _notice_who_is_asked(self, asked: Decision) -> None:
        """In a crowd no hand-over screen announces a turn, so a sound does."""
        who = position(self.game) if self.match.round.seats else asked.seat
        if self._last_asked not in (None, who):
            self.after_new_person.start()
        self._last_asked = who
        if self.arrangement.crowded and self.kit.is_own_turn(asked):
            if asked.seat != self._last_turn and not self.match.must_look:
                self.app.sounds.play("turn")
            self._last_turn = asked.seat

    @property
    def just_asked(self) -> bool:
        """Whether a press now was probably meant for what came before the question."""
        return self.after_new_person.running or self.after_animation.running

    @property
    def puts_window_to_all(self) -> bool:
        return bool(self.match.round.seats) and not self.playing

    def _close_screens_above(self) -> None:
        while self in self.app.screens and self.app.top is not self:
            self.app.pop()

    def _say(self, words: Words) -> None:
        say(self, self._title, words)

    def carry_on(self, mover: int) -> None:
        """Animate what a change brought about, for those who were looking when it was made."""
        self.after_animation.end()
        public_turns = self.kit.public_turns or self.arrangement.crowded
        covered = public_turns and not self.match.hot_seat.seats
        if self._in_public and (covered or self.game.view().stage != self.view.stage):
            self.decision = None
            self.show(self._in_public, self.seat)  # Everybody watches what comes next.
            self._in_public = None
        if self.hurrying or self.skipping_ahead:
            self.present()
            return
        after = self.game.view(self.view.seats)
        events = after.log[len(self.view.log) :]
        if events:
            self.bots.linger()
        elif self.arrangement.seats[mover].bot and self.bot_is_next and not self._shows_a_roll:
            self._say("")  # The bots think on, with nothing new to show.
            if after.decision and not after.decision.window:
                self.top_bar.show(after, self.table)
            return
        self.play(events, after)
        if self.playing:
            key = self.app.keymap.key_for("table.go")
            self.prompt.say(None, "Watch", f"Press {key} to skip.")
            self.log.wait_for(mover, "Playing…")
            for aid in self.aids:
                aid.shown()
            self._buttons.offer(())
            self._buttons.refresh()

    @property
    def bot_is_next(self) -> bool:
        return not (self.match.asked or self.match.roll or self.game.over)

    @property
    def _shows_a_roll(self) -> bool:
        return self.view.decision is not None and self.view.decision.kind == Roll.kind

    def update(self, dt: float) -> None:
        if self.playing and not self.table.busy:
            self.after_animation.start()
        super().update(dt)
        self.bots.update(dt)

    # For the table

    def choose(self, answer: Option, *then: Option) -> None:
        if self.decision is None:
            return
        if answer == self.decision.decline and self.after_new_person.running:
            return  # The second half of the last person's double press.
        if refusal := self.refusal(answer):
            self.app.refuse(refusal.reason, refusal.rule)
            return
        commit = partial(self.commit, answer, *then)
        confirming = self.app.settings.confirm_before_rolling and not self.game.picks_dice
        if confirming and (steps := self.match.steps_to_roll(answer, *then)):
            choice = ", ".join(str(step).rstrip(".") for step in (steps[0], *steps[1:][-1:]))
            words = f"{choice}. Dice are rolled next, and a roll cannot freely be undone."
            self.app.push(Confirm(self.app, "Roll the dice?", words, commit, yes="Roll"))
        else:
            commit()

    def refusal(self, answer: Option) -> IllegalChoice | None:
        if self.decision is None:
            return super().refusal(answer)
        if answer.secret and self.match.face_down:
            return IllegalChoice("", f"Look at your {self.kit.secrets} first.")
        try:
            self.game.legal(answer)
        except IllegalChoice as refusal:
            return refusal
        return None

    def can_take_back(self) -> bool:
        back = self.match.take_back()
        free = not (back.refusal or back.ask or back.informed)
        return free and self.decision is not None and self.decision.seat == back.seat

    def take_back(self) -> bool:
        if not self.can_take_back():
            return False
        self._undo()
        return True

    def tag(self, key: str, value: object) -> None:
        super().tag(key, value)
        self.match.keeper.write()

    def imagine(self) -> Game | None:
        return self.match.imagine() if self.decision else None

    def instruct(self, words: Words, title: str = "") -> None:
        if self.decision:
            self._title = title or self._title
            self._say(words)

    def offer(self, *buttons: Widget) -> None:
        for button in buttons:
            if button.action == "table.go" and button.on_click:
                button.on_click = self.after_animation.guard(button.on_click)
        self._buttons.offer(buttons if self.decision or self.match.roll else ())
        self._buttons.refresh()

    # For the buttons and the menus

    def commit(self, answer: Option, *then: Option) -> None:
        if asked := self.match.asked:
            self.app.toasts.clear()  # A refusal belongs to the decision that is now made.
            self.match.choose(answer, *then)
            self.carry_on(asked.seat)

    def roll(self, answer: Option) -> None:
        if (roll := self.match.roll) and not self.playing:
            self.app.toasts.clear()
            self.match.answer_roll(answer)
            self.carry_on(roll.seat)

    def pick_dice(self, picks: bool) -> None:
        self.skip()
        roll = self.match.roll
        self.match.pick_dice(picks)
        if roll:
            self.carry_on(roll.seat)
        self._buttons.refresh()

    def press_skip(self) -> None:
        self.skip()
        self.after_animation.start()

    def decline(self, option: Option) -> None:
        """Skip gives way to this button, so a run of presses that were meant for it is ignored."""
        self.after_animation.guard_until_a_pause(partial(self.choose, option))()

    def undo(self) -> None:
        back = self.match.take_back()
        if back.refusal:
            self.app.refuse(back.refusal, UNDO_RULE)
        elif back.ask:
            self.match.hot_seat.cover()  # Those who are asked will look at the screen.
            self.refresh()
            request_undo(self.app, self.match, self.kit, self._undo)
        else:
            self._undo()

    def _undo(self, seat: int | None = None) -> None:
        self.match.undo(seat)
        self.hurrying = self.skipping_ahead = False
        self.present()

    def concede(self, seat: int) -> None:
        self.match.hot_seat.cover()
        self.refresh()
        self.match.concede(seat)
        self.carry_on(seat)

    def open_menu(self) -> None:
        self.app.push(GameMenu(self))

    def show_result(self) -> None:
        self.app.push(ResultScreen(self.app, self.game, self.kit, self.to_campaign, self.occasion))
