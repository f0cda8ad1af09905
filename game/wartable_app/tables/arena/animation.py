"""Plays the Arena's own events: initiative, upgrades off the deck, and glory that changes hands."""

from collections.abc import Iterator
from typing import Protocol, cast

from wartable.arena.state import Phase, State
from wartable.engine.events import Event
from wartable_app.art import palette, panels, text
from wartable_app.art.palette import Colour
from wartable_app.tables.arena import terms
from wartable_app.tables.arena.activation import in_the_arena
from wartable_app.tables.arena.art.lens import GLASS
from wartable_app.tables.arena.catching_up import catch_up
from wartable_app.tables.arena.track import Track
from wartable_app.tables.underworlds.animation import Animation, Beat, Stage
from wartable_app.tables.underworlds.marks import Marks
from wartable_app.tables.underworlds.pieces import UPGRADE_COLOUR
from wartable_app.widgets import Column, Icon, Panel, Row, Text, Widget

_ACTIONS = "move", "attack", "guard"
_TERMS = {
    term.rule: term
    for term in (terms.RULE_OF_ONE, terms.MORTIS_CURSE, terms.HEADTAKER, terms.INGLORIOUS_DEATH)
}
_NAMED_EVENTS = {"card-ends": "miss", "glory-stolen": "glory", "glory-lost": "miss"}
"""Those that one of the terms may cause, and their sounds."""


class _ArenaStage(Stage, Protocol):
    track: Track


def notice(glyph: str, colour: Colour, title: str, *lines: str) -> Widget:
    words = Column(
        Text(title, text.Style(22, colour, "display")),
        *(
            Text(each, text.Style(17) if n == 0 else text.NOTE)
            for n, each in enumerate(lines)
            if each
        ),
        gap=2,
        grow=1,
    )
    look = panels.Look("#17181E", colour, border=2, glow=palette.faded(colour, 0.4))
    content = Row(Icon(glyph, 46, colour), words, gap=16, align="centre")
    return Panel(content, look=look, padding=(20, 12), width=470, name="notice")


class ArenaAnimation(Animation):
    _card_played = False

    def tell(self, event: Event) -> Iterator[Beat]:
        kind = event.kind
        if kind == "initiative":
            yield from self._reveal(event)
            return
        battle = in_the_arena(self._battle)
        if catch_up(battle.state, event) or self._activates(battle.state, event):
            battle.abilities_changed()
            self._stage.draw_up(battle)
        if kind in _NAMED_EVENTS and (term := _TERMS.get(event.rule)):
            self._apply(event)
            told = notice(term.glyph, term.colour, term.name, f"{event.title}.", term.gist)
            yield from self._hold(told, _NAMED_EVENTS[kind], 2.2)
        elif kind in ("upgrade", "upgrade-discarded"):
            yield from self._upgrade(event)
        elif kind == "lens" and (lens := battle.lens):
            yield from self._hold(notice(lens.glyph, GLASS, lens.name, event.note), "spell", 2.2)
        else:
            yield from super().tell(event)

    def _activates(self, state: State, event: Event) -> bool:
        """An action with no card behind it shows that the first power step was passed."""
        self._card_played |= event.kind in ("gambit", "reaction")
        acts = event.kind in _ACTIONS and not self._card_played
        if (
            acts
            and state.phase is Phase.FIRST_POWER_STEP
            and not state.players[state.active].resolving
        ):
            state.phase = Phase.ACTIVATION
            return True
        return False

    def _clear_the_floor(self) -> None:
        self._stage.lay_tray(None)
        self._board.mark(Marks())

    def _hold(self, shown: Widget, sound: str, seconds: float) -> Iterator[Beat]:
        self._clear_the_floor()
        self._sound(sound)
        self._stage.spotlight(shown)
        yield Beat(seconds)
        self._stage.spotlight(None)

    def _reveal(self, event: Event) -> Iterator[Beat]:
        """The card is turned over on the track, and its fighter is ringed."""
        battle, card = in_the_arena(self._battle), event.data["place"]
        track = cast("_ArenaStage", self._stage).track
        self._clear_the_floor()
        self._sound("card")
        yield Beat(0.16, lambda t: track.turn_over(card, 1 - t), still=0)
        catch_up(battle.state, event)
        self._stage.draw_up(battle)
        yield Beat(0.16, lambda t: track.turn_over(card, t), still=1)
        track.turn_over(card, 1)
        self._board.mark(Marks(battle.fighters[battle.state.active].id))
        yield Beat(0.45)

    def _upgrade(self, event: Event) -> Iterator[Beat]:
        card = self._battle.content.cards[event.data["card"]]
        self._apply(event)
        if event.kind == "upgrade":
            told = notice(card.glyph, UPGRADE_COLOUR, event.title, card.brief or card.text)
        else:
            told = notice(card.glyph, palette.MUTED, event.title, event.note)
        yield from self._hold(told, "card", 1.4)
