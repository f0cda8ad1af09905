"""The fantasy battle's table, with its quest cards under the board."""

from collections.abc import Sequence

from wartable.engine.options import Option
from wartable.engine.view import View
from wartable.fantasy.battle import Battle
from wartable.fantasy.state import SEATS, Unit
from wartable.geometry.plane import Point
from wartable_app.tables.fantasy import decisions
from wartable_app.tables.fantasy.animation import FantasyAnimation
from wartable_app.tables.fantasy.board import FantasyBoard
from wartable_app.tables.fantasy.mode import Deciding, Mode
from wartable_app.tables.fantasy.panels import rail
from wartable_app.tables.fantasy.panels.quests import QuestStrip
from wartable_app.tables.fantasy.panels.unit_card import card_of
from wartable_app.tables.kit import Host, Stage
from wartable_app.tables.massed.army_list import Group
from wartable_app.tables.massed.table import MassedTable
from wartable_app.widgets import Widget


class FantasyTable(MassedTable[Battle, Unit]):
    animation = FantasyAnimation

    def __init__(self, host: Host) -> None:
        self.quests = QuestStrip(host.choose)
        super().__init__(host, FantasyBoard(), card_of, self.quests)
        self._on_cards: list[Option] = []

    def mode_for(self, view: View) -> Mode:
        return decisions.mode_for(self.host, Battle(view.state, view.content, []))

    def show_panels(self, mode: Mode) -> None:
        battle = mode.battle
        seat, units = self._near_seat(battle, mode), battle.state.units
        armies = [
            (battle.players[n].name, [Group([e for e in units if e.seat == n])]) for n in SEATS
        ]
        self.army.show(mode.figures, armies, seat, mode.waiting())
        self.quests.visible = battle.state.round > 0 and self.host.shows_aims
        self.quests.show(battle, seat, mode.quests())
        self._on_cards = [answer for _, answer in mode.quests().values()]

    def handles(self, option: Option) -> bool:
        return (option in self._on_cards and self.quests.visible) or super().handles(option)

    def landmarks(self) -> Sequence[Point]:
        battle = self.mode.battle
        return [*(each.at for each in battle.state.spells if each.at), *battle.battlefield.markers]

    def stage(self, view: View) -> Stage:
        return rail.stage(view)

    def seat_slot(self, view: View, seat: int) -> Widget | None:
        return rail.slot(view, seat)

    def _near_seat(self, battle: Battle, mode: Mode) -> int:
        """Between two people, the panels stay with the turn through the other's short answers."""
        if isinstance(mode, Deciding) and (mode.quests() or not battle.state.round):
            return mode.decision.seat
        return self.host.seat if len(self.host.arrangement.people) == 1 else battle.state.turn
