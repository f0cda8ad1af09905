"""Plays events one after another, on a copy of the state that catches up as they are shown."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, Protocol

from wartable.engine.events import Event
from wartable.engine.view import View
from wartable.geometry.hexes import Hex
from wartable.underworlds.battle import Battle
from wartable.underworlds.raising import COUNTER as RAISE
from wartable_app.art import palette, panels, text
from wartable_app.art.palette import Colour
from wartable_app.tables.kit import Host
from wartable_app.tables.underworlds import clash, trays
from wartable_app.tables.underworlds.board import Board
from wartable_app.tables.underworlds.camera import point_of
from wartable_app.tables.underworlds.cards import card_in_full
from wartable_app.tables.underworlds.catching_up import catch_up
from wartable_app.tables.underworlds.marks import Marks, Motion
from wartable_app.tables.underworlds.pieces import counter_look
from wartable_app.widgets import Label, Panel, Widget

_STEP_SECONDS, _STILL_SECONDS = 0.17, 0.6
_HEALING = "#7FE0A8"
_CARD_SOUNDS = {"gambit": "card", "upgrade": "card", "reaction": "card", "score": "glory"}
_ANNOUNCED = {
    "round": ("turn", 0.9),
    "end-phase": ("turn", 0.9),
    "withdraw": ("fall", 1.2),
    "glory": ("glory", 0.7),
    "glory-turned": ("card", 0.7),
    "primacy": ("inspire", 0.9),
    "primacy-lost": ("miss", 0.7),
    "discard": ("card", 0.5),
}
"""The sound and the length of each event that is told in large letters."""
_LOUDEST_FIRST = {
    "out": "fall",
    "score": "glory",
    "damage": "hit",
    "inspire": "inspire",
    "becomes": "spell",
    "outcome": "miss",
    "round": "turn",
    "gambit": "card",
    "upgrade": "card",
    "move": "step",
}


def loudest(events: Sequence[Event]) -> str | None:
    """The one sound for events that are shown at once."""
    kinds = {event.kind for event in events}
    return next((sound for kind, sound in _LOUDEST_FIRST.items() if kind in kinds), None)


class Stage(Protocol):
    board: Board

    def draw_up(self, battle: Battle) -> None:
        """Show the fighters and the supplies as they are in this battle."""

    def lay_tray(self, tray: Widget | None) -> None: ...

    def spotlight(self, shown: Widget | None) -> None: ...


class Beat(NamedTuple):
    seconds: float
    frame: Callable[[float], object] = lambda progress: None
    still: float = 0.5
    """The one frame that is held, with reduced motion."""


def _eased(progress: float) -> float:
    return progress * progress * (3 - 2 * progress)


class Animation:
    """A game with events of its own extends `tell`."""

    def __init__(self, stage: Stage, host: Host, before: View, events: Sequence[Event]) -> None:
        self._stage, self._host, self._board = stage, host, stage.board
        self._battle = before.content.battle(before.state.copy(), [])
        self._clash = clash.latest_clash(before.log)
        self._beats = (beat for event in events for beat in self.tell(event))
        self._beat = Beat(0)
        self._spent = 0.0

    def advance(self, seconds: float) -> bool:
        """Whether there is more to show."""
        self._spent += seconds
        while self._spent >= self._beat.seconds:
            self._spent -= self._beat.seconds
            self._board.move(Motion())
            beat = next(self._beats, None)
            if beat is None:
                return False
            self._beat = beat
        beat = self._beat
        beat.frame(beat.still if self._reduced else self._spent / beat.seconds)
        return True

    @property
    def _reduced(self) -> bool:
        return self._host.app.settings.reduced_motion

    def _sound(self, name: str) -> None:
        self._host.app.sounds.play(name)

    def _apply(self, event: Event) -> None:
        if catch_up(self._battle, event):
            self._stage.draw_up(self._battle)

    def tell(self, event: Event) -> Iterator[Beat]:
        kind, data = event.kind, event.data
        self._clash = clash.follow(self._clash, event)
        if self._clash is None or kind in ("move", *_CARD_SOUNDS):
            self._stage.lay_tray(None)
            self._board.mark(Marks())
        self._follow(event)
        if kind == "move":
            yield from self._walk(event)
        elif kind == "out":
            yield from self._fall(data["fighter"])
        elif kind == "becomes":
            yield from self._turn_over(event)
            return
        elif kind == "place" and self._battle.state.round and self._point(data["fighter"]) is None:
            yield from self._rise(event)
            return
        self._apply(event)
        if kind == "attack":
            yield from self._lunge(data["attacker"], data["target"])
        elif event.dice or kind in clash.VERDICTS:
            yield from self._dice(event)
        elif kind in _CARD_SOUNDS and data["card"] in self._battle.content.cards:
            yield from self._card(event)
        elif kind in _ANNOUNCED:
            yield from self.announce(event.title, *_ANNOUNCED[kind])
        elif kind == "draw":
            self._sound("card")
        else:
            yield from self._flash(event)

    def _follow(self, event: Event) -> None:
        """Bring the place where it happens into view."""
        data, fighters = event.data, self._battle.fighter
        named = (data.get(role) for role in ("fighter", "attacker", "target"))
        hexes = [fighters[key].at for key in named if key in fighters and key]
        if event.kind in ("move", "place", "trap-set"):
            hexes += [Hex(*each) for each in data.get("path") or [data["at"]]]
        self._board.bring_into_view(hexes)

    def _point(self, fighter: str) -> complex | None:
        at = self._battle.fighter[fighter].at
        return point_of(at) if at else None

    def _glide(self, fighter: str, start: complex, end: complex, seconds: float) -> Beat:
        def frame(progress: float) -> None:
            self._board.move(Motion(fighter, start + (end - start) * _eased(progress)))

        return Beat(seconds, frame, still=1)

    def _walk(self, event: Event) -> Iterator[Beat]:
        path = [Hex(*each) for each in event.data["path"]]
        self._board.mark(Marks(path=tuple(path)))
        steps, seconds = list(pairwise(map(point_of, path))), _STEP_SECONDS
        if self._reduced:
            steps, seconds = steps[-1:], max(_STILL_SECONDS, seconds * len(steps))
        for start, end in steps:
            self._sound("step")
            yield self._glide(event.data["fighter"], start, end, seconds)
        self._board.mark(Marks())

    def _lunge(self, attacker: str, target: str) -> Iterator[Beat]:
        start, end = self._point(attacker), self._point(target)
        if start is None or end is None or self._clash is None:
            return
        self._board.mark(Marks(arrow=self._clash.arrow(self._battle)))
        colour = palette.side(self._battle.fighter[attacker].seat)

        def frame(progress: float) -> None:
            if abs(end - start) > 2:
                self._board.move(Motion(bolt=start + (end - start) * progress, colour=colour))
            else:
                thrust = 0.35 * math.sin(math.pi * progress) ** 2
                self._board.move(Motion(attacker, start + (end - start) * thrust))

        yield Beat(0.32, frame, still=0)

    def _fall(self, fighter: str) -> Iterator[Beat]:
        self._sound("fall")
        fall = Motion(fighter, flash=self._point(fighter), colour=palette.DANGER_TEXT)
        fall = fall._replace(caption="Out of action")
        yield Beat(0.8, lambda t: self._board.move(fall._replace(opacity=1 - t, progress=t)))

    def _rise(self, event: Event) -> Iterator[Beat]:
        """It comes up out of the ground."""
        fighter, end = self._battle.fighter[event.data["fighter"]], point_of(Hex(*event.data["at"]))
        caption = "Returns" if fighter.out else "Arrives"
        rise = Motion(fighter.id, flash=end, caption=caption, colour=counter_look(RAISE)[1])
        self._apply(event)
        self._sound("spell")
        yield Beat(0.9, lambda t: self._board.move(rise._replace(opacity=2 * t, progress=t)))

    def _turn_over(self, event: Event) -> Iterator[Beat]:
        key = event.data["fighter"]
        if (point := self._point(key)) is None:
            self._apply(event)
            return
        self._sound("spell")
        yield Beat(0.25, lambda t: self._board.move(Motion(key, width=1 - t)), still=0)
        self._apply(event)
        flip = Motion(key, flash=point, caption=self._battle.fighter[key].name)
        yield Beat(0.9, lambda t: self._board.move(flip._replace(width=min(1, 4 * t), progress=t)))

    def _dice(self, event: Event) -> Iterator[Beat]:
        if self._clash is None:
            return
        self._board.mark(Marks(arrow=self._clash.arrow(self._battle)))
        row = trays.dice_row(event.dice) if event.dice else None
        self._stage.lay_tray(trays.tray(*trays.clash_parts(self._clash, self._battle, row)))
        if row is None:
            if event.kind == "cast":
                self._sound("spell")
            elif event.kind == "spell-fails" or event.data.get("outcome") in ("miss", "draw"):
                self._sound("miss")
            yield Beat(0.9)
            return
        dice = [each for each in row.children if isinstance(each, trays.Die)]
        rolling = [dice[index] for index in event.data.get("again", range(len(dice)))]

        def tumble(progress: float) -> None:
            for die in rolling:
                die.tumble = 1 - progress

        self._sound("dice")
        yield Beat(0.5, tumble, still=1)
        tumble(1)
        yield Beat(0.35)

    def _card(self, event: Event) -> Iterator[Beat]:
        card = self._battle.content.cards[event.data["card"]]
        self._sound(_CARD_SOUNDS[event.kind])
        heading = Label(event.title, text.STRONG, align="centre", may_shorten=True)
        colour = palette.side(event.seat or 0)
        look = panels.Look(edge=colour, border=2, glow=palette.faded(colour, 0.5))
        self._stage.spotlight(Panel(heading, card_in_full(card), look=look, padding=10, width=330))
        known = event.seat == self._host.seat and len(self._host.view.seats) == 1
        yield Beat(0.8 if known else min(3, 1.3 + len(card.text) / 90))
        self._stage.spotlight(None)

    def announce(self, title: str, sound: str, seconds: float) -> Iterator[Beat]:
        self._sound(sound)
        words = Label(title, text.Style(30, palette.GOLD, "display"), may_shorten=True)
        self._stage.spotlight(Panel(words, look=panels.LIT, padding=(36, 14)))
        yield Beat(seconds)
        self._stage.spotlight(None)

    def _flash(self, event: Event) -> Iterator[Beat]:
        data, look = event.data, _flash_of(event)
        if look is None:
            return
        caption, colour, sound, seconds = look
        at = data.get("at") or data.get("was")
        point = point_of(Hex(*at)) if at else self._point(data["fighter"])
        if point is None:
            return
        if sound:
            self._sound(sound)
        shakes = sound == "hit" and not self._reduced
        shaken = None if at else data.get("fighter")
        flash = Motion(shaken, flash=point, caption=caption, colour=colour)

        def frame(progress: float) -> None:
            shake = 0.12 * math.sin(progress * 30) * (1 - progress) ** 2 * shakes
            self._board.move(flash._replace(at=point + shake * (1 + 1j), progress=progress))

        yield Beat(seconds, frame)


def _flash_of(event: Event) -> tuple[str, Colour, str, float] | None:
    """The caption, colour, sound and length of an event that happens in one hex."""
    data = event.data
    match event.kind:
        case "damage":
            return f"−{data['amount']}", palette.DANGER_TEXT, "hit", 0.7
        case "heal":
            return f"+{data['amount']}", _HEALING, "spell", 0.6
        case "inspire":
            return "Inspired", palette.GOLD, "inspire", 0.9
        case "uninspire":
            return "Uninspired", palette.MUTED, "miss", 0.7
        case "guard":
            return "On Guard", palette.TEXT, "step", 0.5
        case "reaction":
            return event.note.rstrip("."), palette.TEXT, "card", 0.8
        case "counter":
            sign = "+" if data["change"] > 0 else "−"
            return f"{sign} {data['counter'].title()}", counter_look(data["counter"])[1], "", 0.45
        case "trap-set":
            return "Trap set", palette.TEXT, "step", 0.6
        case "trap-sprung":
            return "Snap!", palette.DANGER_TEXT, "hit", 0.6
        case "chosen":
            return "", palette.GOLD, "", 0.3
        case "place" | "feature" | "lethal-token" | "feature-changes":
            return "", palette.side(event.seat or 0), "step", 0.3
    return None
