"""A game at one screen: whose input is wanted, what may be shown, and what happens by itself."""

import secrets
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from wartable import bots
from wartable.engine.events import Event
from wartable.engine.game import Game
from wartable.engine.options import Option
from wartable.engine.requests import Decision, Roll
from wartable.engine.view import View
from wartable.storage.settings import Settings
from wartable_app.match.arrangement import EVENT_TAG, Arrangement
from wartable_app.match.asking import Asking, asking, set_asking
from wartable_app.match.bot_turn import BotTurn
from wartable_app.match.going_round import GoingRound
from wartable_app.match.hot_seat import HotSeat, needs_hand
from wartable_app.match.keeper import Keeper
from wartable_app.match.plans import Plan, steps_to_roll
from wartable_app.match.positions import Position, log_length, log_length_at, position
from wartable_app.match.standing_passes import StandingPasses, needs_own_cards
from wartable_app.match.take_back import NOTHING, TakeBack, take_back

_USUAL_BOT = "standard"
TIMED_BOT = "hard"


class Match:
    """Every change to the game goes through here, and is autosaved."""

    def __init__(
        self,
        game: Game,
        autosave_path: Path | None = None,
        *,
        kept: bool = True,
        fixed: bool = False,
        only_when_able: bool = False,
        make_bot: Callable[[str, int], bots.Bot] | None = None,
        is_own_turn: Callable[[Decision], bool] = needs_own_cards,
        starts_turn: Callable[[Event], bool] = lambda event: False,
        is_routine: Callable[[Decision], bool] | None = None,
        public_turns: bool = False,
        needs_hand: Callable[[Decision], bool] = needs_hand,
        has_hands: bool = True,
        declines: Callable[[Game, Decision], bool] = lambda game, decision: False,
        tempered: Callable[[Game, Option], Option] = lambda game, option: option,
    ) -> None:
        """The last eight are as a `Kit` describes them."""
        self.game = game
        self.arrangement = Arrangement.of(game)
        self.hot_seat = HotSeat(game, self.arrangement, public_turns)
        self._is_routine, self._needs_hand = is_routine, needs_hand
        self._has_hands, self._declines, self._tempered = has_hands, declines, tempered
        self.round = GoingRound(game)
        self.keeper = Keeper(game, autosave_path, kept, fixed)
        self.seat = next(iter(self.arrangement.people), 0)
        """The seat at the near edge of the table."""
        self.bot_turn: BotTurn | None = None
        self._make_bot = make_bot
        self._bots: dict[int, bots.Bot] = {}
        self.passes = StandingPasses(game, is_own_turn, starts_turn)
        self._automatic: set[Position] = set()
        self._plan: Plan | None = None
        self._last_to_act: int | None = None
        self._in_mid_change = False
        self.ask_only_when_able(only_when_able)
        game.picks_dice &= self.arrangement.practice
        if not game.over:
            self._settle()

    # What to show

    def view(self) -> View:
        return self.game.view(self.hot_seat.seats)

    @property
    def asked(self) -> Decision | None:
        """The decision, if it is one person's. Its secret options are not for showing."""
        decision = None if self.roll else self.game.decision
        return decision if decision and decision.seat in self.arrangement.people else None

    @property
    def roll(self) -> Decision | None:
        """The decision, if it is a roll: whoever's it is, all at the screen may pick it."""
        decision = self.game.decision
        return decision if decision and decision.kind == Roll.kind else None

    @property
    def face_down(self) -> bool:
        """Whether the person who is asked cannot see their cards."""
        return self.asked is not None and self.asked.seat not in self.hot_seat.seats

    @property
    def must_look(self) -> bool:
        """Whether play waits for that person to see their cards."""
        asked = self.asked
        if asked is None or not self.face_down:
            return False
        if not self.arrangement.crowded:
            return asked.secret and not asked.window
        public = tuple(option for option in asked.options if not option.secret)
        return asked.seat == self.round.caller or self._needs_hand(asked._replace(options=public))

    @property
    def playing(self) -> tuple[int, ...]:
        """The people who have not conceded."""
        gone = self.game.conceded
        return tuple(seat for seat in self.arrangement.people if seat not in gone)

    @property
    def looking_hands_over(self) -> bool:
        """Whether `look` needs a hand-over screen first."""
        if self.asked is None or not self.face_down:
            return False
        return (
            not self.hot_seat.is_held_for(self.asked.seat) or self.asked.seat == self.round.caller
        )

    def look(self) -> None:
        """Turn up the cards of the person who is asked."""
        if self.asked and self.face_down:
            self._last_to_act = self.asked.seat
            self.seat = self.asked.seat
            self.round.looked(self.seat)
            self.hot_seat.give_to(self.asked.seat)

    def ask_only_when_able(self, only_when_able: bool) -> None:
        """Otherwise people with hidden hands are asked whenever they might be able to act."""
        self._only_when_able = only_when_able
        people = self.playing
        bluffing = self.arrangement.hidden_hands and len(people) > 1 and not only_when_able
        bluffing &= self._has_hands
        self.game.bluff_safe = frozenset(people if bluffing else ())

    # A window that goes round the table

    def go_on(self, for_the_turn: bool = False) -> None:
        """They all pass: at this window, or at all of its kind until the next turn."""
        window = self.round.reply(None)
        with self._changing():
            if for_the_turn:
                self.passes.waive(window.kind)

    def call(self, seat: int) -> None:
        """Those before that person pass, and look away. The cards go up when the window is theirs.

        They stay down if a bot takes the opportunity first.
        """
        self.round.reply(seat)
        with self._changing():
            self.hot_seat.holder = None

    def _put_to_the_table(self) -> None:
        in_public = self.arrangement.crowded and self.face_down and self._has_hands
        if self.round.follow(self.asked if in_public else None, self._standing_answer):
            self.look()

    # People's choices

    def choose(self, answer: Option, *then: Option) -> None:
        """Answer for the person who is asked; `then` is a plan. Raises IllegalChoice."""
        option = self.game.legal(answer)
        asked = self.asked
        if asked is None:
            raise ValueError("The computer is deciding.")
        before = log_length(self.game)
        with self._changing():
            self._last_to_act = asked.seat
            if then or not asked.window:
                self._plan = Plan(self.game, asked.seat, then)
            self.game.choose(option)
        self.hot_seat.chose(asked, option, before)

    def answer_roll(self, answer: Option) -> None:
        """Raises IllegalChoice."""
        option = self.game.legal(answer)
        if self.roll is None:
            raise ValueError("No roll is waiting.")
        with self._changing():
            self.game.choose(option)

    def pick_dice(self, picks: bool) -> None:
        """To stop leaves a waiting roll to chance. A bot that is thinking thinks on."""
        if self.roll and not picks:
            with self._changing():
                self.game.picks_dice = False
        else:
            self.game.picks_dice = picks and self.arrangement.practice
            self.keeper.write()

    def steps_to_roll(self, answer: Option, *then: Option) -> tuple[Option, ...]:
        return steps_to_roll(self.game, self.game.legal(answer), then, secrets.randbits(48))

    def imagine(self) -> Game:
        return self.game.imagine(secrets.randbits(48))

    @property
    def passing(self) -> tuple[int, ...]:
        """The seats whose windows are declined for them."""
        return self.passes.seats

    def pass_until_turn(self, seat: int) -> None:
        """Give a standing pass, which also declines the window that is open to that seat."""
        self.passes.give(seat, position(self.game))
        asked = self.asked
        if asked and asked.seat == seat and asked.window and asked.decline:
            self.choose(asked.decline)
        elif self.round.seats:
            self._put_to_the_table()

    def stop_asking(self, *about: Option) -> None:
        """Decline the open window and, until the person says otherwise, all for the same options.

        Those are the cards in hand, unless others are given.
        """
        asked = self.asked
        if asked and asked.window and asked.decline:
            cards = (each for each in asked.options if each.secret)
            self.passes.hold_back(asked.seat, about or cards, position(self.game))
            self.choose(asked.decline)

    @property
    def rations_windows(self) -> bool:
        """Whether each person's `Asking` decides which windows they are shown."""
        return self._is_routine is not None and bool(self.game.bluff_safe)

    def set_asking(self, seat: int, level: Asking) -> None:
        """It holds from the next window on."""
        set_asking(self.game, seat, level)
        self.keeper.write()

    def _is_unwanted(self, decision: Decision) -> bool:
        if self._is_routine is None or decision.seat not in self.game.bluff_safe:
            return False
        level = asking(self.game, decision.seat)
        return level is Asking.NEVER or (level is Asking.KEY_MOMENTS and self._is_routine(decision))

    def stop_passing(self, seat: int) -> None:
        self.passes.stop(seat)
        self._put_to_the_table()

    def concede(self, seat: int) -> None:
        with self._changing():
            self._last_to_act = seat
            self.passes.stop(seat)
            self.game.bluff_safe -= {seat}
            self.game.concede(seat)
            self.ask_only_when_able(self._only_when_able)

    def take_back(self, seat: int | None = None) -> TakeBack:
        """What `undo` would do for a person, or else the last to act, and on what terms."""
        mendable = self.arrangement.scorekeeper and EVENT_TAG not in self.game.tags
        if self.game.over and not (self.arrangement.practice or mendable):
            return TakeBack(refusal="The game is over.")
        back = partial(take_back, self.game, self.arrangement, automatic=self._automatic)
        found = back(self._last_to_act if seat is None else seat)
        if seat is None and found.refusal == NOTHING and self.arrangement.crowded:
            others = back(None)  # One who has only looked does not stop the rest from asking.
            return others if others.ask else found
        return found

    def public_log_since(self, place: Position) -> tuple[Event, ...]:
        return self.game.view().log[log_length_at(self.game, place) :]

    def undo(self, seat: int | None = None) -> None:
        """The caller has the agreement of all whom `take_back` names."""
        back = self.take_back(seat)
        if back.refusal:
            raise ValueError(back.refusal)
        with self._changing():
            while (undo := self.game.next_undo(back.seat)) and undo[:2] >= back.to:
                self.game.undo(back.seat)
            self._plan, self.round = None, GoingRound(self.game)
            self.ask_only_when_able(self._only_when_able)
            if back.seat in self.arrangement.people:
                self._last_to_act = back.seat
            self._automatic = {each for each in self._automatic if each < back.to}
            self.passes.wind_back(back.seat, back.to)

    # Bots

    def start_bot(self, seconds: float = Settings().thinking_seconds) -> BotTurn | None:
        """If a bot has yet to start on the decision: its turn, for the caller to run."""
        decision = self.game.decision
        if decision is None or self.asked or self.roll or self.bot_turn:
            return None
        seat = decision.seat
        if self._make_bot is None and self.arrangement.seats[seat].bot == TIMED_BOT:
            timed = bots.make(TIMED_BOT, self._bot_seed(), seconds=seconds)
            self.bot_turn = BotTurn(self.game, timed, seconds=seconds)
            return self.bot_turn
        # A bot is kept only once it has answered, so two threads never share one.
        bot = self._bots.pop(seat) if seat in self._bots else self._new_bot(seat)
        self.bot_turn = BotTurn(self.game, bot)
        return self.bot_turn

    def _new_bot(self, seat: int) -> bots.Bot:
        name = self.arrangement.seats[seat].bot
        make = self._make_bot or bots.make
        return make(name if name and name in bots.NAMES else _USUAL_BOT, self._bot_seed())

    def _bot_seed(self) -> int:
        return zlib.crc32(f"{self.game.seed} {position(self.game)}".encode())

    def _drop_bot_turn(self) -> None:
        if self.bot_turn:
            self.bot_turn.stop()
        self.bot_turn = None

    def finish_bot(self) -> bool:
        """Play the bot's move if it is ready. Any other change to the game drops its turn."""
        decision, turn = self.game.decision, self.bot_turn
        if decision is None or turn is None or not turn.ready:
            return False
        option, fault = turn.verdict(self.game)
        with self._changing():
            if fault:
                remark = f"The computer {fault}, so a legal move was made for it"
                self.game.remark(remark, decision.seat)
            else:
                self._bots[decision.seat] = turn.bot
            self.game.choose(self._tempered(self.game, option))
        return True

    # After each change

    @contextmanager
    def _changing(self) -> Iterator[None]:
        self._in_mid_change = True
        self._drop_bot_turn()
        yield
        self._settle()
        self._in_mid_change = False

    def _settle(self) -> None:
        game = self.game
        while (decision := game.decision) is not None and not self.roll:
            self.passes.follow(decision)
            answer = self._standing_answer(decision, self.round.has_passed(decision)) or (
                self._plan.next_answer(game) if self._plan else None
            )
            if answer is None:
                break
            self._automatic.add(position(game))
            game.choose(answer)
        self.hot_seat.follow()
        self._put_to_the_table()
        watched = not (self.playing or self.roll)
        if decision and not self.round.seats and (self.asked or (watched and not decision.window)):
            self.seat = decision.seat
        self.keeper.write()

    def _standing_answer(self, decision: Decision, passed: bool = False) -> Option | None:
        personal = decision.window and decision.seat in self.arrangement.people
        if personal and self._declines(self.game, decision):
            return decision.decline
        bluffing = decision.seat in self.game.bluff_safe
        return self.passes.answer(decision, bluffing, passed or self._is_unwanted(decision))

    def rescue(self) -> Path:
        """Save after an error, and let go of the file. Raises OSError.

        A change that broke half-way is not written: the autosave has the decision before it.
        """
        try:
            if not self._in_mid_change:
                self.keeper.write()
            return self.keeper.saved_path()
        finally:
            self.close()

    def close(self) -> None:
        self._drop_bot_turn()
        self.keeper.close()
