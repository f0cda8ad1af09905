"""The battlefield of Doubles on screen, whose objectives and markers explain themselves."""

from math import dist

from wartable.doubles.battle import Battle
from wartable.doubles.layouts import HEIGHT, WIDTH
from wartable.doubles.mission import control, markers
from wartable.doubles.powers import notices
from wartable.doubles.state import Unit
from wartable.geometry.plane import Point
from wartable_app.tables.doubles.art.ground import RIM
from wartable_app.tables.doubles.scene import (
    MARKER_RADIUS,
    OPERATION_RADIUS,
    DoublesScene,
    operations,
    temptations,
)
from wartable_app.tables.massed.board import Board
from wartable_app.widgets import Tip


class DoublesBoard(Board[Battle, Unit]):
    def __init__(self) -> None:
        self._scene = DoublesScene()
        super().__init__(self._scene, (-RIM, -RIM, WIDTH + RIM, HEIGHT + RIM))

    def tip_at(self, at: Point) -> Tip | None:
        battle = self.mode.battle
        for marker, place in operations(battle):
            if dist(place, at) <= OPERATION_RADIUS:
                title = f"Operation marker of {battle.teams[marker.team].name}"
                words = f"{markers.label(battle, marker)}: {marker.status}."
                return self.tip(place, OPERATION_RADIUS, title, words, "")
        for team, place in temptations(battle):
            if dist(place, at) <= OPERATION_RADIUS:
                words = f"The objective that {battle.teams[team].name} must take."
                return self.tip(place, OPERATION_RADIUS, "A Tempting Target", words, "")
        for name, unit, place in notices.tokens(battle):
            if dist(place, at) <= OPERATION_RADIUS:
                return self.tip(place, OPERATION_RADIUS, name, f"The token of {unit.name}.", "")
        for number, place in enumerate(self._scene.objectives):
            if dist(place, at) <= MARKER_RADIUS:
                name = battle.layout.objectives[number].name
                note = "A model is in range if it is within the outlined area."
                return self.tip(place, MARKER_RADIUS, name, _standing(battle, number), note)
        return None


def _standing(battle: Battle, objective: int) -> str:
    holder = control.holder(battle, objective)
    words = f"{'Nobody' if holder is None else battle.teams[holder].name} controls it"
    words += ", and has secured it." if objective in battle.state.mission.secured else "."
    if battle.state.keeping_score:
        return words
    levels = zip(battle.teams, control.levels(battle)[objective], strict=True)
    told = ", ".join(f"{level} for {team.name}" for team, level in levels)
    return f"{words} Objective Control there now: {told}."
