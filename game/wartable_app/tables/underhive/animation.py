"""Plays events one after another, on a copy of the state that catches up as they are shown."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from math import dist, pi, sin
from typing import NamedTuple

from pygame import Surface

from wartable.engine.events import Event
from wartable.engine.view import View
from wartable.geometry.plane import Point, ahead, bearing
from wartable.underhive.areas import FLAME_LENGTH
from wartable.underhive.battle import Battle
from wartable.underhive.state import Fighter, Place
from wartable_app.art import effects, overlays, palette
from wartable_app.art.palette import Colour
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.underhive import captions
from wartable_app.tables.underhive.art import fighters
from wartable_app.tables.underhive.catching_up import catch_up
from wartable_app.tables.underhive.mode import Mode, Ring
from wartable_app.tables.underhive.panels import figure_of
from wartable_app.tables.underhive.plates import Plates

_INCHES_A_SECOND = 9.0
_STRIDE = 1.7
_CLOUDS = {"gas": palette.TOXIC, "flash": palette.WHITE, "smoke": palette.SILVER}
_BANNERS = {"round": "turn", "tactic": "card", "alarm": "clang", "score": "glory"}
_LOUDEST_FIRST = {
    "removed": "fall",
    "blast": "blast",
    "flame": "flame",
    "shot": "shot",
    "fight": "hit",
    **_BANNERS,
    "move": "step",
}
_NOTICES: dict[str, tuple[str, Colour, str]] = {
    "pinned": ("Pinned", palette.TEXT, "step"),
    "stood": ("Stands up", palette.TEXT, "step"),
    "injured": ("Seriously Injured", palette.DANGER_TEXT, "fall"),
    "flesh": ("Flesh Wound", palette.DANGER_TEXT, "hit"),
    "broken": ("Broken", palette.VIOLET, "miss"),
    "rallied": ("Rallies", palette.GOLD, "inspire"),
    "miss": ("Out of range", palette.MUTED, "miss"),
}
_TOLD_BY_TITLE = ("ammo", "effect", "spotted", "surprised", "horrors", "defiled", "aim", "charge")


def loudest(events: Sequence[Event]) -> str | None:
    """The one sound for events that are shown at once."""
    kinds = {event.kind for event in events}
    return next((sound for kind, sound in _LOUDEST_FIRST.items() if kind in kinds), None)


class Beat(NamedTuple):
    seconds: float
    paint: captions.Painter | None = None
    step: Callable[[float], object] | None = None
    """Moves the fighters, given the progress."""


class Animation(Mode):
    """It calls `changed` when more than a fighter's place or facing has changed."""

    inspects = False

    def __init__(
        self,
        host: Host,
        before: View,
        events: Sequence[Event],
        after: View,
    ) -> None:
        super().__init__(host, Battle(before.state.copy(), before.content, []))
        self._after = after.state
        self._in_view: Sequence[Point] = ()
        self.follow: Callable[[Sequence[Point]], object] = lambda places: None
        """Told what to keep in view."""
        self.selected = before.state.activation.fighter if before.state.activation else None
        self._beats = (beat for event in events for beat in self._tell(event))
        self._beat = Beat(0)
        self._spent = 0.0
        self._target = ""
        self._line: tuple[Point, Point] | None = None
        self._scene = self._place_of(self.selected or "")
        """Where things last happened, for dice that name no place."""

    def advance(self, seconds: float) -> bool:
        """Whether there is more to show."""
        self._spent += seconds
        while self._spent >= self._beat.seconds:
            self._spent -= self._beat.seconds
            beat = next(self._beats, None)
            if beat is None:
                return False
            self._beat = beat
        if self._beat.step:
            self._beat.step(self._progress(still=1))
        return True

    @property
    def _reduced(self) -> bool:
        return self.host.app.settings.reduced_motion

    def _progress(self, still: float) -> float:
        """With reduced motion, one frame is held for the whole beat."""
        return still if self._reduced else min(1, self._spent / self._beat.seconds)

    def rings(self) -> Mapping[str, Ring]:
        return {**super().rings(), self._target: "targeted"}

    def draw_floor(self, surface: Surface, lens: Lens, scale: float) -> None:
        if self._line:
            overlays.draw_sightline(surface, lens.pixels(self._line), overlays.RULER)

    def draw_over(self, surface: Surface, lens: Lens, scale: float) -> None:
        if paint := self._beat.paint:
            paint(surface, lens, scale, self._progress(still=0.5))

    def focus(self) -> Sequence[Point]:
        return self._in_view

    def _follow(self, places: Sequence[Point]) -> None:
        self._in_view = places
        self.follow(places)

    def _sound(self, name: str) -> None:
        self.host.app.sounds.play(name)

    def _place_of(self, id_: str) -> Point | None:
        if fighter := self.battle.fighter.get(id_):
            return fighter.at if fighter.place is Place.TABLE else None
        piece = self.battle.state.terrain.piece(id_) or self._after.terrain.piece(id_)
        return piece.at if piece else None

    def _tell(self, event: Event) -> Iterator[Beat]:
        kind, data = event.kind, event.data
        fighter = self.battle.fighter.get(data.get("fighter", ""))
        if kind in ("move", "activate", "round", "shot", "fight"):
            self._target, self._line = "", None
        if fighter and kind in ("activate", "shot", "fight"):
            self.selected = fighter.id
        subject = data.get("target") or data.get("fighter") or data.get("piece") or ""
        self._scene = self._place_of(subject) or self._scene
        if fighter and fighter.place is Place.TABLE:
            yield from self._act_out(event, fighter)
        if catch_up(self.battle, event, self._after) or kind == "activate":
            self.changed()
        if event.dice and event.dice.faces:
            yield from self._dice(event)
        elif kind == "blast":
            yield from self._blast(Point(*data["at"]), data["width"] / 2, data["look"])
        elif kind in _BANNERS:
            self._sound(_BANNERS[kind])
            yield Beat(1.6 if kind == "tactic" else 0.9, captions.banner(event))
        elif kind == "damage":
            yield from self._notice(f"−{data['amount']}", palette.DANGER_TEXT, "hit")
        elif kind in _NOTICES:
            yield from self._notice(*_NOTICES[kind])
        elif kind in _TOLD_BY_TITLE:
            yield from self._notice(event.title, palette.TEXT, "")
        elif kind == "terrain" and "piece" in data:
            sound = "door" if data["piece"].startswith("door") else "step"
            yield from self._notice(event.title, palette.TEXT, sound)

    def _act_out(self, event: Event, fighter: Fighter) -> Iterator[Beat]:
        data = event.data
        match event.kind:
            case "move":
                yield from self._walk(fighter, [Point(*each) for each in data["path"]], event)
            case "turn":
                yield self._swing(fighter, data["facing"])
            case "shot":
                yield from self._shoot(fighter, event)
            case "flame":
                yield from self._flame(fighter, data["way"], data["look"])
            case "fight":
                for target in data["targets"]:
                    yield from self._strike(fighter, target)
            case "removed":
                yield from self._fall(fighter, event)

    def _swing(self, fighter: Fighter, facing: float) -> Beat:
        start = fighter.facing
        turn = (facing - start + 180) % 360 - 180

        def step(progress: float) -> None:
            fighter.facing = (start + turn * progress) % 360

        return Beat(abs(turn) / 900, step=step)

    def _walk(self, fighter: Fighter, path: list[Point], event: Event) -> Iterator[Beat]:
        marks = [0.0, *accumulate(dist(*each) for each in pairwise(path))]
        length, manner, strides = marks[-1], event.data["manner"], 0
        self._follow(path)

        def step(progress: float) -> None:
            nonlocal strides
            along = length * progress * progress * (3 - 2 * progress)
            leg = next((n for n, mark in enumerate(marks[1:]) if mark > along), len(path) - 2)
            way = bearing(path[leg], path[leg + 1])
            fighter.at = ahead(path[leg], way, along - marks[leg])
            if manner != "forced":
                fighter.facing = way
            if along >= strides * _STRIDE:
                strides = int(along / _STRIDE) + 1
                self._sound("step")

        def paint(surface: Surface, lens: Lens, scale: float, progress: float) -> None:
            overlays.draw_sightline(surface, lens.pixels(path), overlays.PATH)

        if length > 0.01:
            haste = 1.6 if manner in ("charge", "forced", "grapnel") else 1
            yield Beat(0.15 + length / (_INCHES_A_SECOND * haste), paint, step)
        fighter.at = self._scene = path[-1]
        yield self._swing(fighter, event.data["facing"])

    def _shoot(self, fighter: Fighter, event: Event) -> Iterator[Beat]:
        data = event.data
        end = self._scene = Point(*data["point"])
        way = bearing(fighter.at, end)
        muzzle = ahead(fighter.at, way, self.battle.radius(fighter))
        weapon = self.battle.content.weapons[data["weapon"]]
        traits = next(each.traits for each in weapon.modes if each.id == data["mode"])
        self._follow([fighter.at, end])
        if "template" in traits:
            return
        self._target, self._line = data["target"], (muzzle, end)
        name, thrown = f"{weapon.id} {data['mode']}", "grenade" in traits
        look: effects.Shot = (
            "plasma" if "plasma" in name else "las" if name.startswith("las") else "solid"
        )
        self._sound("miss" if thrown else "shot" if look == "solid" else look)

        def paint(surface: Surface, lens: Lens, scale: float, progress: float) -> None:
            start = lens.pixel(muzzle)
            if not thrown:
                effects.draw_muzzle_flash(surface, start, way, min(1, 2 * progress), lens.inch)
            effects.draw_tracer(surface, start, lens.pixel(end), progress, lens.inch, look)

        yield Beat(0.45, paint)

    def _flame(self, fighter: Fighter, way: float, look: str) -> Iterator[Beat]:
        tip = ahead(fighter.at, way, self.battle.radius(fighter))
        end = ahead(tip, way, FLAME_LENGTH)
        self._sound("flame")

        def paint(surface: Surface, lens: Lens, scale: float, progress: float) -> None:
            if look != "gas":
                effects.draw_flame_jet(
                    surface, lens.pixel(tip), lens.pixel(end), progress, lens.inch
                )
                return
            for share in (0.2, 0.4, 0.6, 0.85):
                at = lens.pixel(ahead(tip, way, FLAME_LENGTH * share))
                effects.draw_gas(surface, at, (0.5 + share) * lens.inch, progress)

        yield Beat(0.9, paint)

    def _blast(self, centre: Point, radius: float, look: str) -> Iterator[Beat]:
        self._scene, self._line = centre, None
        self._follow([centre])
        self._sound("flame" if look == "gas" else "blast")

        def paint(surface: Surface, lens: Lens, scale: float, progress: float) -> None:
            at, size = lens.pixel(centre), radius * lens.inch
            if look in _CLOUDS:
                effects.draw_gas(surface, at, size, progress, _CLOUDS[look])
            else:
                effects.draw_explosion(surface, at, size, progress)

        yield Beat(0.85, paint)

    def _strike(self, fighter: Fighter, target: str) -> Iterator[Beat]:
        start, end = fighter.at, self._place_of(target)
        if end is None:
            return
        way, self._scene, self._target = bearing(start, end), end, target
        self._follow([start, end])
        self._sound("miss")

        def step(progress: float) -> None:
            fighter.at = ahead(start, way, 0.3 * sin(pi * progress) ** 2)

        def paint(surface: Surface, lens: Lens, scale: float, progress: float) -> None:
            effects.draw_slash(surface, lens.pixel(end), way, progress, lens.inch)

        yield Beat(0.4, paint, step)
        fighter.at = start

    def _fall(self, fighter: Fighter, event: Event) -> Iterator[Beat]:
        figure, at, radius = (
            figure_of(self.battle, fighter),
            fighter.at,
            self.battle.radius(fighter),
        )
        fighter.place = Place(event.data["place"])
        killed = fighter.place is Place.OUT
        self._follow([at])
        self._sound("fall" if killed else "miss")

        def paint(surface: Surface, lens: Lens, scale: float, progress: float) -> None:
            if killed:
                token = fighters.portrait(figure, round(radius * lens.inch))
                effects.draw_casualty(surface, token, lens.pixel(at), radius * lens.inch, progress)
            plates = Plates(surface, lens, scale, self.battle)
            plates.put(event.title, at, 2 * radius, palette.DANGER_TEXT, solid=True)

        yield Beat(1.0, paint)

    def _dice(self, event: Event) -> Iterator[Beat]:
        self._sound("dice")
        at = None if event.kind in ("roll-off", "priority", "bottle") else self._scene
        self._follow([at] if at else [])
        yield Beat(0.3, captions.roll(self.battle, event, at, tumbling=not self._reduced))
        yield Beat(0.6, captions.roll(self.battle, event, at, tumbling=False))

    def _notice(self, words: str, colour: Colour, sound: str) -> Iterator[Beat]:
        if at := self._scene:
            if sound:
                self._sound(sound)
            self._follow([at])
            yield Beat(0.5 + len(words) / 120, captions.rising(words, colour, at))
