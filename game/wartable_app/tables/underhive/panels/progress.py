"""What the top bar says: the round, the phase, Priority and who has still to act."""

from functools import partial

import pygame
from pygame import Surface

from wartable.engine.view import View
from wartable.underhive.state import Phase, Place, State
from wartable_app.art import palette, text
from wartable_app.tables.kit import Stage
from wartable_app.widgets import Column, Image, Label, Size, Widget

_SETTING_UP = {
    Phase.ROLES: "Attacker and defender",
    Phase.TILES: "Laying tiles",
    Phase.DOORS: "Hanging doors",
    Phase.BARRICADES: "Barricades",
    Phase.DUCTWAYS: "Ductways",
    Phase.SCATTER: "Obstacles",
    Phase.CASKETS: "Loot caskets",
    Phase.TACTICS: "Cards and crews",
    Phase.CREWS: "Choosing crews",
    Phase.DEPLOYMENT: "Deployment",
}
_PHASES = {
    Phase.PRIORITY: "Priority phase",
    Phase.TURN: "Action phase",
    Phase.ACTIVATION: "Action phase",
}
_SLOT_WIDTH = 130


def stage(view: View) -> Stage:
    state: State = view.state
    deciding = view.decision.seat if view.decision and not view.decision.window else None
    if state.phase in _SETTING_UP:
        return Stage("Setting up", _SETTING_UP[state.phase], deciding)
    title = f"Round {max(1, state.round)}"
    title += f" of {state.last_round}" if state.last_round else ""
    if state.result:
        return Stage(title, "The battle is over")
    acting = state.phase in (Phase.TURN, Phase.ACTIVATION)
    phase, turn = _PHASES.get(state.phase, "End phase"), state.turn if acting else deciding
    return Stage(
        title, phase, turn, None if state.priority is None else (state.priority, "Priority")
    )


def _pips(seat: int, ready: int, count: int, size: Size) -> Surface:
    picture = Surface(size, pygame.SRCALPHA)
    step = min(size[1] * 1.1, size[0] / count)
    left = (size[0] - step * (count - 1)) / 2
    radius, line = step * 0.39, max(1, round(step * 0.09))
    for number in range(count):
        colour, width = (palette.side(seat), 0) if number < ready else (palette.FAINT, line)
        pygame.draw.aacircle(picture, colour, (left + step * number, size[1] / 2), radius, width)
    return picture


def ready_pips(view: View, seat: int) -> Widget | None:
    state: State = view.state
    crew = [each for each in state.fighters if each.seat == seat and each.place is Place.TABLE]
    if not crew or state.result or state.phase in _SETTING_UP:
        return None
    ready = sum(each.ready for each in crew)
    words, style = f"{ready} of {len(crew)} ready", text.SMALL
    tip = "Each Ready fighter activates once in a round."
    if state.players[seat].bottled:
        words, style = f"{ready} ready, bottled", text.SMALL.coloured(palette.DANGER_TEXT)
        tip = "This gang has bottled out: its fighters may flee."
    return Column(
        Image(partial(_pips, seat, ready, len(crew)), height=22),
        Label(words, style, align="centre", may_shorten=True),
        width=_SLOT_WIDTH,
        tooltip=tip,
        name=f"ready-{seat}",
    )
