"""The table of Doubles: four armies in two teams, and what any decision may also be answered by."""

from collections.abc import Callable, Sequence
from functools import partial

from wartable.doubles.battle import Battle
from wartable.doubles.options import Defer, Use
from wartable.doubles.state import TEAMS, Unit, seats_of, team_of
from wartable.engine.options import Option
from wartable.engine.view import View
from wartable.geometry.plane import Point
from wartable_app.tables.doubles import decisions, hand_form, livery
from wartable_app.tables.doubles.animation import DoublesAnimation
from wartable_app.tables.doubles.board import DoublesBoard
from wartable_app.tables.doubles.mode import Mode
from wartable_app.tables.doubles.notice import Notice
from wartable_app.tables.doubles.offer_list import OfferList
from wartable_app.tables.doubles.panels import rail
from wartable_app.tables.doubles.panels.unit_card import card_of
from wartable_app.tables.doubles.scoring.strip import MissionStrip
from wartable_app.tables.doubles.using import UseDialog, Using
from wartable_app.tables.kit import Host, Stage
from wartable_app.tables.massed.army_list import Group
from wartable_app.tables.massed.mode import Deciding
from wartable_app.tables.massed.table import MassedTable
from wartable_app.widgets import Button, Row, Screen, Widget


class DoublesTable(MassedTable[Battle, Unit]):
    animation = DoublesAnimation

    def __init__(self, host: Host) -> None:
        self.missions = MissionStrip(host)
        super().__init__(host, DoublesBoard(), card_of, self.missions)

    def mode_for(self, view: View) -> Mode:
        return decisions.mode_for(self.host, Battle(view.state, view.content, []))

    def show_panels(self, mode: Mode) -> None:
        battle = mode.battle
        sides = [(battle.teams[each].name, _armies(battle, each)) for each in TEAMS]
        self.army.show(mode.figures, sides, self._near_team(mode), mode.waiting())
        self.missions.show(battle)

    def handles(self, option: Option) -> bool:
        return isinstance(option, Defer | Use) or super().handles(option)

    def landmarks(self) -> Sequence[Point]:
        battle = self.mode.battle
        return [each.at for each in battle.layout.objectives] if battle.state.layout else []

    def stage(self, view: View) -> Stage:
        return rail.stage(view)

    def seat_slot(self, view: View, seat: int) -> Widget | None:
        return rail.slot(view, team_of(seat))

    def buttons(self, mode: Deciding[Battle, Unit]) -> list[Widget]:
        return [*self._uses(mode), self._tools(mode), *mode.buttons()]

    def _near_team(self, mode: Mode) -> int:
        """Between people, the panels stay with the turn through the other team's short answers."""
        teams = {team_of(each) for each in self.host.arrangement.people}
        if len(teams) == 1:
            return min(teams)
        return mode.battle.state.turn if mode.battle.state.round else team_of(self.host.seat)

    def _uses(self, mode: Deciding[Battle, Unit]) -> list[Widget]:
        """What can be used at any point of one's own phase."""
        uses = [each for each in mode.decision.options if isinstance(each, Use)]
        if not uses or isinstance(mode, Using):
            return []
        names = {mode.battle.content.abilities[each.ability].name for each in uses}
        words = f"{min(names)}…" if len(names) == 1 else f"{len(names)} abilities…"
        app, dialog = self.host.app, partial(UseDialog, self.host, mode.battle, uses)
        button = Button(words, lambda: app.push(dialog()), icon="creation", size=15, height=32)
        button.action = "doubles.use"
        return [button]

    def _tools(self, mode: Deciding[Battle, Unit]) -> Widget:
        host, battle, seat = self.host, mode.battle, mode.decision.seat
        app = host.app

        def tool(action: str, icon: str, words: str, screen: Callable[[], Screen]) -> Button:
            button = Button("", lambda: app.push(screen()), icon=icon, height=32, grow=1)
            button.action = button.name = action
            button.tooltip = f"{words} ({app.keymap.key_for(action)})"
            return button

        form = partial(hand_form.HandForm, host, battle, seat, mode.selected)
        by_hand = tool("doubles.by-hand", "hand-back-right", "Apply a rule by hand", form)
        by_hand.disabled = hand_form.why_closed(host)
        offers = partial(OfferList, host, battle, seat)
        notice = partial(Notice, app, host.view)
        return Row(
            self._defer(mode),
            by_hand,
            tool("doubles.offers", "bell", "Choose what to be asked about", offers),
            tool("doubles.notice", "information", "What is not enforced, or approximate", notice),
            gap=5,
        )

    def _defer(self, mode: Deciding[Battle, Unit]) -> Widget | None:
        defer = next((each for each in mode.decision.options if isinstance(each, Defer)), None)
        if defer is None:
            return None
        press = partial(self.host.choose, defer)
        return Button(
            "Teammate", press, size=14, height=32, action="doubles.defer", tooltip=f"{defer}."
        )


def _armies(battle: Battle, team: int) -> list[Group]:
    units = battle.state.units
    return [
        Group([e for e in units if e.seat == seat], battle.players[seat].name, livery(seat))
        for seat in seats_of(team)
    ]
