"""The battlefield on screen. It hands the pointer to the mode, in inches."""

from collections.abc import Callable
from functools import partial
from math import dist
from time import perf_counter

import pygame
from pygame import Surface

from wartable.geometry.plane import Point as Place
from wartable.underhive.actions.moves import stride_for
from wartable.underhive.battle import Battle
from wartable.underhive.state import Fighter
from wartable.underhive.state import Place as Whereabouts
from wartable.underhive.status import foes, is_active
from wartable.underhive.strides import Mover
from wartable_app.art import palette
from wartable_app.tables.lens import bounds_of
from wartable_app.tables.mode_board import ModeBoard
from wartable_app.tables.open_board import shift_held
from wartable_app.tables.underhive import landmarks
from wartable_app.tables.underhive.art.ground import RIM
from wartable_app.tables.underhive.lights import Light, reach_of, sight_of
from wartable_app.tables.underhive.mode import Chore, Deciding, Mode, Spot
from wartable_app.tables.underhive.scene import Scene
from wartable_app.widgets import Point, Tip

_REST_SECONDS = 0.06
"""Once the board has been still for this long, it works out what may soon be wanted."""
_CHORE_SECONDS = 0.008
"""No chore is begun this late in a frame."""
_TIP_HEIGHT = 130
_STIR = 6
"""How far the pointer must move to count as having moved."""


class Board(ModeBoard[Mode, Spot]):
    tooltip_delay = 0.8
    dwell_seconds = 0.09

    def __init__(self, changed: Callable[[bool], object]) -> None:
        super().__init__()
        self.changed = changed
        self.scene = Scene()
        self.listed: Fighter | None = None
        """The fighter pointed at in the gang list."""
        self._inspected: dict[str, tuple[Light, ...]] = {}
        self._chores: list[Chore] = []
        """For idle moments, the most pressing last."""
        self._rested = 0.0
        self._picture: Surface | None = None
        self._hushed_at: Point | None = None

    def show(self, mode: Mode, seat: int) -> None:
        self.shown, self.listed, self._inspected = mode, None, {}
        self.scene.show(mode.battle, seat)
        crowd = mode.battle.on_table() if isinstance(mode, Deciding) and mode.inspects else []
        crowd = sorted(crowd, key=lambda each: (each.seat == seat, each.ready))
        self._chores = [partial(self._lights_of, each) for each in crowd]
        self._chores.append(lambda: self._chores.extend(mode.preparations()))
        self.animate()
        floor, corners = mode.battle.field.floor, [*mode.extent()]
        if floor.tiles:
            corners += Place(*floor.bounds[:2]), Place(*floor.bounds[2:])
        self.take_in(bounds_of(corners, RIM) if corners else self.bounds)
        self.follow(mode.focus())
        if self.showing:
            self._hushed_at = self.screen.pointer.pos
            self._point(self.screen.pointer.pos if self.hovered else None)
        self.repaint()

    def repaint(self) -> None:
        self._picture, self._rested = None, 0
        self.redraw(self.rect)

    @property
    def inspected(self) -> Fighter | None:
        """The fighter that the pointer has rested on, unless it is being aimed at."""
        return self.listed or (None if self._dwelling else self._pointed_at)

    @property
    def _pointed_at(self) -> Fighter | None:
        """A pointer left where it was does not draw the eye from whoever is to act now."""
        mode = self.mode
        left_lying = self._hushed_at and mode.selected
        return mode.spot.fighter if mode.spot and mode.inspects and not left_lying else None

    def lights(self) -> tuple[Light, ...]:
        mode, fighter = self.mode, self.inspected
        pointed = self._pointed_at
        if fighter is None and pointed and mode.clickable and pointed.id in self._inspected:
            fighter = pointed  # One that may be picked shows at once, if that costs little.
        own = mode.lights()
        activation = mode.battle.state.activation
        at_rest = mode.selected and not (activation and activation.fighter == mode.selected)
        if fighter is None and mode.inspects and not own and at_rest:
            fighter = mode.battle.fighter.get(mode.selected or "")
        if fighter is None or fighter.place is not Whereabouts.TABLE or not mode.host.shows_sight:
            return own
        if own and fighter.id == mode.selected:
            return own
        return self._lights_of(fighter)

    def _lights_of(self, fighter: Fighter) -> tuple[Light, ...]:
        if fighter.id not in self._inspected:
            self._inspected[fighter.id] = _inspection(self.mode.battle, fighter)
        return self._inspected[fighter.id]

    def draw(self, surface: Surface) -> None:
        if self.shown is None:
            return
        if self._picture is None:
            fighter = self.listed or self._pointed_at
            pointed = fighter.id if fighter else None
            lights = self.lights()
            self._picture = self.scene.picture(self.lens, self.scale, self.mode, lights, pointed)
            pygame.draw.rect(self._picture, palette.LINE, self._picture.get_rect(), 1)
            if self.scene.ground and not self.scene.ground.done:
                self.animate()
        surface.blit(self._picture, self.rect)

    def tick(self, dt: float) -> bool:
        gliding, ground = super().tick(dt), self.scene.ground
        if ground and ground.arrived():
            self.scene.relight()
            self.repaint()
        self._dwell(dt)
        if self._rested >= _REST_SECONDS:
            self._do_chores()
        self._rested += dt
        return bool(gliding or self._dwelling or self._chores or (ground and not ground.done))

    def _do_chores(self) -> None:
        until = perf_counter() + _CHORE_SECONDS
        while self._chores and perf_counter() < until:
            self._chores.pop()()

    def tooltip_at(self, pos: Point) -> Tip | None:
        spot = self.shown and self.shown.spot
        if self._hushed_at or not spot or spot.fighter:
            return None
        found = landmarks.landmark_at(self.mode.battle, spot)
        if found is None:
            return None
        area = self.lens.box(found.shape).inflate(self.px(70), self.px(70)).clip(self.rect)
        if self.rect.bottom - area.bottom < self.px(_TIP_HEIGHT):
            # It goes above, since below or beside it would cover the action bar.
            area.inflate_ip(2 * self.screen.rect.width, 0)
            area.height = self.screen.rect.height
        return Tip(area, lambda: found.card(self.app.reference))

    # Input

    def spot_at(self, pos: Point) -> Spot:
        return landmarks.spot_at(self.mode.battle, self.lens.point(pos), shift_held())

    def _stirred(self, pos: Point) -> None:
        if self._hushed_at and dist(pos, self._hushed_at) > self.px(_STIR):
            self._hushed_at = None


def _inspection(battle: Battle, fighter: Fighter) -> tuple[Light, ...]:
    """Its reach is a measurement, so not for a battle played by the book."""
    sight = sight_of(battle, fighter)
    if not battle.state.open_measuring or foes(battle, fighter):
        return (sight,)
    stride = stride_for(battle, fighter, "move" if is_active(battle, fighter) else "crawl")
    return sight, reach_of(Mover(battle, fighter, stride))
