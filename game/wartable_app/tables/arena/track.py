"""The order of this round's turns, as far as it is known, and the steps of the one under way."""

from typing import NamedTuple

from pygame import Rect, Surface

from wartable.arena import initiative, turns
from wartable.arena.battle import Battle
from wartable.arena.state import INITIATIVE_CARDS, SET_UP, Phase, State
from wartable.engine.view import View
from wartable_app.art import palette, panels, text, tokens
from wartable_app.art.paint import stamp
from wartable_app.tables.arena import terms
from wartable_app.tables.arena.primer import primer
from wartable_app.tables.parts import Term, explanation
from wartable_app.widgets import Icon, Label, Panel, Row, Spacer, Watched, Widget, draw_icon

_BACK = panels.Look("#101B1C", "#2C4A47", radius=6, shadow=6)
_DONE = panels.Look("#14161B", "#30343F", radius=6, shadow=6)
_STEPS = {
    Phase.RAISE: ("Raise", turns.RAISE_RULE),
    Phase.UPGRADE: ("Upgrade", "arena.turn.upgrade"),
    Phase.FIRST_POWER_STEP: ("Gambit", turns.POWER_RULE),
    Phase.ACTIVATION: ("Activation", "arena.turn.activation"),
    Phase.SECOND_POWER_STEP: ("Gambit", turns.POWER_RULE),
}
_STEP = text.Style(14, palette.FAINT, "semibold")


class Place(NamedTuple):
    """One initiative card, and what the screen may know of its holder."""

    card: str
    seat: int | None = None
    name: str = ""
    glyph: str = ""
    face_up: bool = False
    current: bool = False


def places(battle: Battle) -> list[Place]:
    state = battle.state
    under_way = battle.turn is not None or state.phase in SET_UP
    held = {}
    for seat, (card, fighter) in enumerate(zip(state.initiative, battle.fighters, strict=False)):
        glyph, face_up = battle.content.fighters[fighter.card].glyph, seat in state.revealed
        current = face_up and under_way and seat == state.active
        held[card] = Place(card, seat, fighter.name, glyph, face_up, current)
    dealt = sum(map(bool, state.initiative))
    return [held.get(card, Place(card)) for card in initiative.deck(dealt)] if dealt else []


class _Card(Widget):
    width_share = Watched[float]()
    """It narrows as it is turned over."""

    def __init__(self, place: Place) -> None:
        super().__init__(
            on_click=lambda: self.app.open_rule(terms.INITIATIVE.rule),
            grow=1,
            max_width=168,
            name=f"initiative:{place.card}",
            tooltip=self._explained,
            cached=True,
        )
        self.held, self.width_share = place, 1

    @property
    def focusable(self) -> bool:
        return False

    @property
    def wording(self) -> str:
        return f"{terms.ordinal(self.held.card)}: {self.held.name or 'face down'}"

    def _explained(self) -> Widget:
        place = self.held
        if place.seat is None:
            words = "Face down: only its holder knows."
        elif place.face_up:
            words = f"{place.name} {'is playing now' if place.current else 'has had this turn'}."
        else:
            words = f"{place.name} holds it, face down to everybody else."
        title = initiative.card_name(place.card)
        return explanation(title, f"{words} {terms.INITIATIVE.gist}", "Click for the rule.")

    def _look(self) -> panels.Look:
        place = self.held
        if place.seat is None or not place.face_up:
            return _BACK
        colour = palette.side(place.seat)
        fill, glow = palette.mix(palette.PANEL, colour, 0.2), palette.faded(colour, 0.45)
        return panels.Look(fill, colour, 6, 2, glow=glow) if place.current else _DONE

    def draw(self, surface: Surface) -> None:
        place, px = self.held, self.px
        rect = self.rect.scale_by(max(0.2, self.width_share), 1)
        panels.draw_panel(surface, rect, self._look(), self.scale)
        if self.width_share < 1:
            return
        centre, done = (rect.left + px(25), rect.centery), place.face_up and not place.current
        if place.seat is None:
            draw_icon(surface, "help-rhombus-outline", px(26), "#4F8078", centre)
        elif place.face_up:
            stamp(surface, tokens.token(place.glyph, place.seat, px(16), done), centre)
        else:
            stamp(surface, tokens.ghost(place.glyph, place.seat, px(17)), centre)
        left = rect.left + px(48)
        colour = palette.TEXT if place.current else palette.MUTED
        heading = text.Style(17, colour, "bold").scaled(self.scale)
        after = text.draw(surface, terms.ordinal(place.card), heading, (left, rect.centery - px(9)))
        if place.seat is not None and not place.current:
            mark = "check" if done else "eye-off"
            draw_icon(surface, mark, px(13), palette.FAINT, (after + px(11), rect.centery - px(9)))
        ink = palette.FAINT if place.seat is None else palette.side(place.seat)
        style = text.SMALL.coloured(ink).scaled(self.scale)
        name = self.shorten(place.name or "Secret", style, rect.right - left - px(3))
        text.draw(surface, name, style, (left, rect.centery + px(10)))


class Track(Row):
    """The initiative cards in the order of play."""

    def __init__(self) -> None:
        super().__init__(gap=6, justify="centre", padding=(0, 0, 0, 6), name="initiative")
        self._cards: list[_Card] = []

    def show(self, battle: Battle) -> None:
        wanted, kept = places(battle), {card.held: card for card in self._cards}
        if wanted != [*kept]:
            self._cards = [kept.get(place) or _Card(place) for place in wanted]
            self.set(*self._cards)
        self.turn_over("", 1)

    def turn_over(self, card: str, width_share: float) -> None:
        for each in self._cards:
            each.width_share = width_share if each.held.card == card else 1


def initiative_tag(view: View, seat: int) -> Widget | None:
    """For the top bar."""
    state: State = view.state
    card = state.initiative[seat] if state.initiative and not state.result else ""
    if not card:
        return None
    face_up = seat in state.revealed
    words = terms.ordinal(card) if card in INITIATIVE_CARDS else "?"
    style = text.Style(13, palette.TEXT if face_up else "#7FB5AB", "semibold")
    return Panel(
        Label(words, style, align="centre"),
        look=panels.INSET if face_up else panels.Look(_BACK.fill, _BACK.edge, radius=6),
        padding=(3, 0),
        min_width=26,
        justify="centre",
    )


class Steps(Row):
    """Each step's name explains it. At the end is the way to the primer."""

    def __init__(self) -> None:
        self._terms = {phase: Term(*step, _STEP) for phase, step in _STEPS.items()}
        parts: list[Widget] = []
        for term in self._terms.values():
            parts += Icon("chevron-right", 14, palette.FAINT), term
        self._turn = _pill(*parts[1:])
        self._help = _pill(
            Icon("help-circle-outline", 15), Label("How it works", _STEP.coloured(palette.LINK))
        )
        self._help.name, self._help.on_click = "primer", self._open_primer
        super().__init__(self._turn, Spacer(), self._help, name="steps", cached=True)

    def _open_primer(self) -> None:
        self.screen.open_popover(primer(), Rect(self._help.rect))

    def show(self, phase: Phase) -> None:
        self._turn.visible = phase not in (*SET_UP, Phase.OVER)
        for step, term in self._terms.items():
            term.style = text.Style(14, palette.GOLD, "bold") if step is phase else _STEP


def _pill(*parts: Widget) -> Panel:
    look = panels.Look(palette.PANEL, palette.LINE, radius=14, shadow=6)
    return Panel(Row(*parts, gap=5, align="centre", grow=1), look=look, padding=(13, 0))
