"""The top bar's share: the round, a rail of the six phases, and what each army has left."""

from functools import partial

from pygame import Rect, Surface

from wartable.engine.view import View
from wartable.engine.words import counted
from wartable.fantasy.state import Phase, Place, State
from wartable_app.art import palette, panels, text
from wartable_app.tables.kit import Stage
from wartable_app.tables.parts import explanation
from wartable_app.widgets import Column, Label, Point, Tip, Widget, draw_icon

_WIDTH = 130
_RULE = "fantasy.game.phases"
_RAIL = {
    Phase.MOVE: ("move", "Each unit holds, moves, advances or retreats."),
    Phase.MAGIC: ("creation", "Casters try their spells, and the enemy may dispel them."),
    Phase.SHOOTING: ("bow-arrow", "Units that did not advance or retreat may shoot."),
    Phase.CHARGE: ("charge", "Units within 12″ of an enemy may roll two dice to reach it."),
    Phase.COMBAT: ("sword-cross", "Both sides fight, the highest Initiative first."),
    Phase.MORALE: ("flag-variant", "The other side tests each unit that has had losses."),
}
_BETWEEN = {
    Phase.SIDES: "Choosing edges",
    Phase.DEPLOYMENT: "Deployment",
    Phase.ROUND: "Drawing quests",
    Phase.TURN: "Start of the turn",
    Phase.RALLY: "Rallying",
    Phase.SCORING: "Scoring",
}


def _phase(state: State) -> Phase:
    return Phase.MAGIC if state.phase is Phase.UPKEEP else state.phase


def _in_a_turn(state: State) -> bool:
    return not state.result and (_phase(state) in _RAIL or state.phase is Phase.TURN)


def stage(view: View) -> Stage:
    state: State = view.state
    if state.result:
        return Stage("Battle over")
    phase = _BETWEEN.get(_phase(state)) or f"{_phase(state).capitalize()} phase"
    turn = state.turn if _in_a_turn(state) else view.decision.seat if view.decision else None
    if not state.round:
        return Stage("Set-up", phase, turn)
    return Stage(f"Round {state.round} of {state.last_round}", phase, turn, (state.first, "First"))


def slot(view: View, seat: int) -> Widget:
    state: State = view.state
    units = [
        each for each in state.units if each.seat == seat and each.place is not Place.DESTROYED
    ]
    models = sum(len(each.models) for each in units)
    left = Label(f"{counted(len(units), 'unit')} · {models} strong", text.SMALL, align="centre")
    left.may_shorten = True
    rail = _Rail(_phase(state)) if _in_a_turn(state) and state.turn == seat else None
    return Column(rail, left, width=_WIDTH, justify="centre")


class _Rail(Widget):
    """The present phase is on a gold tile, and those that are over are dim."""

    tooltip_delay = 0.2

    def __init__(self, phase: Phase) -> None:
        super().__init__(on_click=lambda: self.app.open_rule(_RULE), height=23, name="phase rail")
        self._now = [*_RAIL].index(phase) if phase in _RAIL else -1

    @property
    def focusable(self) -> bool:
        return False

    def _cell(self, index: int) -> Rect:
        pitch = self.rect.width / len(_RAIL)
        return Rect(self.rect.left + index * pitch, self.rect.top, pitch, self.rect.height)

    def draw(self, surface: Surface) -> None:
        for index, (glyph, _) in enumerate(_RAIL.values()):
            cell, colour = self._cell(index), "#5A5D68" if index < self._now else palette.TEXT
            if index == self._now:
                panels.draw_box(surface, cell, palette.GOLD, None, self.px(5))
                colour = palette.BUTTON_TEXT
            draw_icon(surface, glyph, self.px(16), colour, cell.center)

    def tooltip_at(self, pos: Point) -> Tip | None:
        for index, (phase, (_, words)) in enumerate(_RAIL.items()):
            if self._cell(index).collidepoint(pos):
                title = f"{index + 1}. {phase.capitalize()} phase"
                return Tip(self._cell(index), partial(explanation, title, words))
        return None
