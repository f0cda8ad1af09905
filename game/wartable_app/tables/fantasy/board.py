"""The fantasy battlefield on screen, whose markers and spells explain themselves."""

from math import dist

from wartable.engine.words import inches
from wartable.fantasy import objectives
from wartable.fantasy.battle import Battle
from wartable.fantasy.state import HEIGHT, WIDTH, Unit
from wartable.geometry.plane import Point
from wartable_app.tables.fantasy.art.ground import RIM
from wartable_app.tables.fantasy.scene import MARKER_RADIUS, FantasyScene
from wartable_app.tables.massed.board import Board
from wartable_app.widgets import Tip


class FantasyBoard(Board[Battle, Unit]):
    def __init__(self) -> None:
        super().__init__(FantasyScene(), (-RIM, -RIM, WIDTH + RIM, HEIGHT + RIM))

    def tip_at(self, at: Point) -> Tip | None:
        battle = self.mode.battle
        for each in battle.state.spells:
            if each.at and dist(each.at, at) <= MARKER_RADIUS:
                spell, by = battle.content.spells[each.spell], battle.unit[each.caster].name
                return self.tip(each.at, MARKER_RADIUS, spell.name, spell.text, f"Cast by {by}.")
        for number, marker in enumerate(battle.battlefield.markers, 1):
            if dist(marker, at) <= MARKER_RADIUS:
                holder = objectives.control(battle)[number - 1]
                who = "Nobody" if holder is None else battle.players[holder].name
                words = (
                    f"{who} would hold it if the round ended now. To take it, end a round with a "
                    f"unit within {inches(objectives.HOLDING_RANGE)} and no enemy there."
                )
                return self.tip(
                    marker, MARKER_RADIUS, f"Marker {number}", words, "Markers are our own design."
                )
        return None
