"""The buttons under the log of a game in play."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from wartable_app.art import palette, panels, text
from wartable_app.match.asking import Asking, asking
from wartable_app.tables.choices import option_buttons
from wartable_app.tables.pieces import side_mark
from wartable_app.tables.round_buttons import RoundButtons
from wartable_app.widgets import Button, Column, Icon, Label, Panel, Row, Text, Widget

if TYPE_CHECKING:
    from wartable_app.screens.table import TableScreen

_HEIGHT = 44


class _LookButton(Button):
    """It never has the focus, where Space or Enter would press it."""

    @property
    def focusable(self) -> bool:
        return False


class _NamedButton(Button):
    may_shorten = True


class Controls:
    """From the foot up: looking, Undo, then the main button, so that they keep their places.

    So nothing that passes ever lies where looking does.
    """

    def __init__(self, screen: TableScreen) -> None:
        self._screen = screen
        self._table_buttons = Column(gap=8, visible=False)
        self._offered_main: Widget | None = None
        self._round = RoundButtons(screen)

    def offer(self, buttons: Sequence[Widget]) -> None:
        """Call `refresh` next."""
        others = [each for each in buttons if each.action != "table.go"]
        self._offered_main = next((each for each in buttons if each not in others), None)
        self._table_buttons.set(*others)
        self._table_buttons.visible = bool(others)

    def refresh(self) -> None:
        screen = self._screen
        undo = Button("Undo", screen.undo, icon="undo", action="undo", height=_HEIGHT)
        undo.disabled = screen.match.take_back().refusal
        undo.grow = 1
        buttons = [button for aid in screen.aids if (button := aid.button())]
        small: list[Widget] = [*buttons]
        look = self._look()
        if screen.match.rations_windows and self._has_secrets() and not screen.game.over:
            if look and small:  # Another row would take room that the table's odds need.
                look.grow = 1
                look = Row(look, self._icon_only(buttons[0]), gap=8)
                del small[0]
            small.insert(0, self._prompts())
        for each in small[1:]:
            each.grow = 1
        foot = Column(Row(*small[1:], gap=8) if small[1:] else None, gap=8)
        foot.add(Row(undo, *small[:1], gap=8))
        screen.controls.set(
            self._unsaved(),
            *self._unasked(),
            *self._passing(),
            *self._held_back(),
            self._leftovers(),
            self._table_buttons,
            self._round.people() if screen.puts_window_to_all else None,
            self._hurry(),
            self._skip_ahead(),
            self._stop_asking(),
            self._pass_on(),
            self._main_button(),
            foot if screen.arrangement.people or screen.arrangement.practice else None,
            look,
        )

    def _icon_only(self, button: Button) -> Button:
        key = self._screen.app.keymap.key_for(button.action)
        button.tooltip, button.text = f"{button.text} ({key}). {button.tooltip}", ""
        return button

    def _has_secrets(self) -> bool:
        screen = self._screen
        return screen.match.must_look or screen.kit.has_secrets(screen.view)

    def _prompts(self) -> Widget:
        return Button(
            "Prompts",
            self._screen.passing.open_prompts,
            icon="bell",
            size=15,
            action="table.prompts",
            height=_HEIGHT,
            tooltip="Choose when each player is asked about their cards.",
        )

    def _unasked(self) -> list[Widget]:
        """A warning, with a hand that is up, of the cards whose moment would go by."""
        screen = self._screen
        if screen.game.over or not screen.match.rations_windows:
            return []
        key, warnings = screen.app.keymap.key_for("table.prompts"), []
        for seat in screen.view.seats:
            level, cards = asking(screen.game, seat), screen.kit.routine_cards(screen.view, seat)
            if level is Asking.NEVER:
                warnings.append(f"You are never asked about cards. Press {key} to change that.")
            elif cards and level is Asking.KEY_MOMENTS:
                warnings.append(f"To be asked about {' or '.join(cards)}: {key}, then “Always”.")
        return [Text(each, text.SMALL.coloured(palette.GOLD)) for each in warnings]

    def _unsaved(self) -> Widget | None:
        problem = self._screen.match.keeper.problem
        return Text(problem, text.NOTE.coloured(palette.DANGER_TEXT)) if problem else None

    def _main_button(self) -> Widget | None:
        screen = self._screen
        match, decision = screen.match, screen.decision
        button = partial(Button, action="table.go", height=_HEIGHT)
        if match.roll and self._offered_main:
            return self._offered_main
        if not match.playing and not screen.game.over:
            words, icon = ("Play on", "play") if screen.paused else ("Pause", "pause")
            return button(words, screen.bots.toggle_pause, icon=icon)
        if screen.playing:
            return button("Skip", screen.press_skip, icon="skip-next")
        if screen.game.over:
            return button("Result", screen.show_result, icon="crown", kind="primary")
        if screen.puts_window_to_all:
            return self._round.go_on(_HEIGHT)
        if self._offered_main:
            return self._offered_main
        if decision is None or decision.decline is None:
            return None
        words = str(decision.decline)
        if decision.window and len(screen.arrangement.people) > 1:
            words += f" ({screen.arrangement.seats[decision.seat].name})"
        press = partial(screen.decline, decision.decline)
        decline = _NamedButton(words, press, action="table.go", height=_HEIGHT)
        decline.name, decline.icon = "decline", "check"
        if len(decision.options) == 1 and not match.face_down:
            decline.kind = "primary"
        return decline

    def _hurry(self) -> Widget | None:
        screen = self._screen
        if screen.match.playing or screen.game.over or not screen.arrangement.people:
            return None
        hurry = Button("Skip to the result", screen.bots.hurry, icon="fast-forward", size=15)
        hurry.disabled = "The bots are playing the game out." if screen.hurrying else ""
        return hurry

    def _skip_ahead(self) -> Widget | None:
        """Games with hands of cards have short turns, and Pass until my turn."""
        screen = self._screen
        waiting = screen.playing or (screen.bot_is_next and not screen.paused)
        bots = any(each.bot for each in screen.arrangement.seats)
        if screen.kit.has_hands or not (screen.match.playing and bots and waiting):
            return None
        words = "Skipping…" if screen.skipping_ahead else "Skip all"
        button = Button(words, screen.bots.skip_ahead, icon="fast-forward", size=15)
        button.action = "table.skip_ahead"
        button.tooltip = "The bots play on at once, up to your next choice. The log has it all."
        return button

    def _look(self) -> Widget | None:
        screen = self._screen
        match = screen.match
        if not screen.arrangement.hidden_hands or screen.game.over or not match.playing:
            return None
        button = partial(_LookButton, action="table.look", name="look")
        if screen.view.seats:
            return button(f"Hide my {screen.kit.secrets}", screen.looking.hide, icon="eye-off")
        if not self._has_secrets():
            return None
        look = button(f"Look at my {screen.kit.secrets}", screen.looking.look, icon="eye")
        if match.roll:
            look.disabled = "Cards stay down while the dice are picked."
        elif match.round.seats:
            look.disabled = "To look at your cards, press your own button."
        elif not match.asked:
            look.disabled = "The computer is deciding."
        elif match.must_look and not screen.playing:
            look.kind = "primary"
        return look

    def _pass_on(self) -> Widget | None:
        """At a window; or ahead of time, for a person alone against the computer."""
        screen = self._screen
        decision, people = screen.decision, screen.match.playing
        if screen.match.roll or not (screen.game.ruleset.has_secrets and screen.kit.has_hands):
            return None
        if screen.puts_window_to_all:
            return self._round.for_the_turn()
        if decision and screen.kit.is_own_turn(decision):
            return None
        if decision and decision.window and decision.decline:
            seat = decision.seat
        elif screen.kit.routine_moments:
            return None  # `_stop_asking` serves, and no button comes and goes with each turn.
        elif len(people) == 1 and not screen.match.asked and not screen.game.over:
            seat = people[0]
        else:
            return None
        if seat in screen.match.passing:
            return None
        waiting = decision is not None and screen.table.stage(screen.view).turn != seat
        turn = screen.kit.turn_name
        return Button(
            f"Pass until my {turn}",
            partial(screen.passing.pass_until_turn, seat),
            icon="fast-forward",
            kind="primary" if waiting and screen.match.face_down else "plain",
            size=15,
            action="table.pass_on",
            tooltip=f"Play nothing from your hand until your next {turn}. "
            "You are still asked when something on the table can be used.",
        )

    def _stop_asking(self) -> Widget | None:
        screen = self._screen
        decision = screen.decision
        if decision and (recurring := screen.kit.recurring(decision, screen.view)):
            tip = f"Pass, and offer {recurring[0]} no more until you ask for it."
            if decision.seat in screen.game.bluff_safe:
                turn = screen.kit.turn_name
                tip += f" With hidden hands, this holds only while you pass until your {turn}."
            mute = partial(screen.passing.stop_asking, recurring[0])
            return Button("Stop asking about this", mute, icon="bell-off", size=15, tooltip=tip)
        if not (screen.kit.routine_moments and decision and decision.window and decision.decline):
            return None
        if decision.seat in screen.game.bluff_safe:
            return None  # To hold one card back would tell of the hand.
        words, tip = "Stop asking about this", "You keep the card, and can be asked again later."
        return Button(words, screen.passing.stop_asking, icon="bell-off", size=15, tooltip=tip)

    def _held_back(self) -> list[Widget]:
        screen = self._screen
        rows: list[Widget] = []
        for seat in () if screen.game.over else sorted(screen.view.seats):
            for option in screen.match.passes.held_back(seat):
                words = Label(str(option), text.NOTE, grow=1, may_shorten=True)
                ask = Button(
                    "Ask me", partial(screen.passing.ask_again, seat, option), size=14, height=28
                )
                mark = Icon("bell-off", 16, tooltip="You are not being asked about this.")
                rows.append(Row(mark, words, ask, gap=7, padding=(8, 0, 0, 0)))
        return rows

    def _passing(self) -> list[Widget]:
        screen = self._screen
        rows: list[Widget] = []
        if len(screen.match.passing) > 1 and screen.arrangement.crowded and not screen.game.over:
            words = Label("Passing", text.NOTE, grow=1)
            marks = map(self._passer, screen.match.passing)
            return [Row(words, *marks, gap=3, align="centre", padding=(8, 0, 0, 0))]
        for seat in () if screen.game.over else screen.match.passing:
            alone = screen.arrangement.people == (seat,)
            who = "You are" if alone else f"{screen.arrangement.seats[seat].name} is"
            words = Label(f"{who} passing", text.NOTE, grow=1, may_shorten=True)
            stop = Button("Stop", partial(screen.passing.stop_passing, seat), size=14, height=28)
            rows.append(Row(side_mark(seat), words, stop, gap=7, padding=(8, 0, 0, 0)))
        return rows

    def _passer(self, seat: int) -> Widget:
        screen = self._screen
        return Panel(
            side_mark(seat),
            look=panels.BUTTON,
            on_click=partial(screen.passing.stop_passing, seat),
            tooltip=f"{screen.arrangement.seats[seat].name} is passing. Click to be asked again.",
            name=f"stop passing {seat}",
            padding=6,
        )

    def _leftovers(self) -> Widget | None:
        screen = self._screen
        decision = screen.decision
        if decision is None:
            return None
        options = [
            option
            for option in decision.options
            if option != decision.decline
            and not screen.table.handles(option)
            and not any(aid.handles(option) for aid in screen.aids)
        ]
        return option_buttons(options, screen.choose) if options else None
