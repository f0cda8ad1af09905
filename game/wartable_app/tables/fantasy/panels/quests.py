"""Both players' quest cards, face up: one hand as cards, and the other as a list beside it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from pygame import Rect, Surface

from wartable.engine.options import Option
from wartable.engine.words import counted
from wartable.fantasy.battle import Battle
from wartable.fantasy.content import Condition, Quest
from wartable.fantasy.quest_tests import progress
from wartable.fantasy.state import SEATS
from wartable_app.art import palette, panels, text
from wartable_app.tables.fantasy.art import cards
from wartable_app.tables.parts import FadingScroll
from wartable_app.tables.pieces import side_mark
from wartable_app.widgets import (
    Button,
    Caption,
    Column,
    Icon,
    Label,
    Panel,
    Row,
    Size,
    Text,
    Widget,
)

_HEIGHT, _HEAD = 140, 40
_LIST_WIDTH, _WIDEST_CARD, _NARROW_CARD = 276, 236, 150
_CARD = panels.Look("#1B1A1A", "#4A4030", shadow=10)
_MET = panels.Look(palette.GOLD_PANEL, palette.GOLD_EDGE, shadow=10)
_OURS = "One quest is scored in each round: the best that is met. The cards are our own design."


class Standing(NamedTuple):
    """How a card would fare if the round ended now."""

    quest: Quest
    counts: tuple[int, ...]
    """For each condition."""
    scoring: bool = False
    """Whether this round's score is still to come, and no card in the hand is worth more."""
    tied: bool = False
    """Whether another is worth as much as the best, so that the player will choose."""

    @property
    def met(self) -> list[Condition]:
        counted_ = zip(self.quest.conditions, self.counts, strict=True)
        return [each for each, count in counted_ if count >= each.count]

    @property
    def points(self) -> int:
        return max((each.points for each in self.met), default=0)

    @property
    def nearest(self) -> tuple[Condition, int]:
        """The best condition that is met, or else the one closest to being met."""

        def rank(pair: tuple[Condition, int]) -> tuple[float, int]:
            condition, count = pair
            share = min(1, count / max(1, condition.count))
            return share, condition.points if share == 1 else -condition.points

        return max(zip(self.quest.conditions, self.counts, strict=True), key=rank)

    @property
    def verdict(self) -> str:
        condition, count = self.nearest
        if self.scoring and self.tied:
            return f"May score {self.points}"
        if self.points:
            return f"{'Scores' if self.scoring else 'Worth'} {self.points} now"
        return f"{max(0, count)} of {condition.count} · {counted(condition.points, 'pt')}"


def standings(battle: Battle, seat: int) -> list[Standing]:
    hand = [battle.content.quests[each] for each in battle.players[seat].hand]
    found = [Standing(e, tuple([progress(battle, seat, c) for c in e.conditions])) for e in hand]
    most = max((each.points for each in found), default=0)
    to_come = all(each.round < battle.state.round for each in battle.players[seat].scores)
    tied = sum(each.points == most for each in found) > 1
    return [each._replace(scoring=to_come and 0 < each.points == most, tied=tied) for each in found]


def _in_full(standing: Standing) -> Widget:
    rows = []
    for condition, count in zip(standing.quest.conditions, standing.counts, strict=True):
        met = condition in standing.met
        colour = palette.GOLD if met else palette.MUTED
        tally = f"{max(0, count)} of {condition.count}"
        rows.append(
            Row(
                Icon("check" if met else "circle-outline", 16, colour, anchor="centre"),
                Text(condition.text, text.Style(15), grow=1),
                Label(tally, text.SMALL, anchor="centre"),
                Label(
                    counted(condition.points, "pt"), text.STRONG.coloured(colour), anchor="centre"
                ),
                gap=8,
            )
        )
    return Panel(
        Label(standing.quest.name, text.CARD_TITLE.coloured(palette.GOLD)),
        *rows,
        Text(_OURS, text.SMALL.coloured(palette.LINK)),
        look=panels.FLOATING,
        padding=(12, 8),
        gap=5,
        width=360,
    )


class _Card(Widget):
    tooltip_delay = 0.2

    def __init__(self, standing: Standing, verb: str, press: Callable[[], object] | None) -> None:
        tooltip = partial(_in_full, standing)
        super().__init__(on_click=press, tooltip=tooltip, name=f"quest:{standing.quest.id}")
        self._standing, self._verb = standing, verb

    @property
    def wording(self) -> str:
        return f"{self._standing.quest.name}: {self._verb or self._standing.verdict}"

    def draw(self, surface: Surface) -> None:
        standing, rect, px = self._standing, self.rect, self.px
        look = panels.LIT if self._verb else _MET if standing.scoring else _CARD
        panels.draw_panel(surface, rect, look, self.scale)
        head = Rect(rect.left + 2, rect.top + 2, rect.width - 4, px(_HEAD))
        self._draw_head(surface, head)
        small = text.Style(14).scaled(self.scale)
        foot = Rect(rect.left + px(8), 0, rect.width - px(14), px(25)).move_to(bottom=rect.bottom)
        body = Rect(foot.left, head.bottom + px(2), foot.width, foot.top - head.bottom - px(2))
        self._draw_conditions(surface, body, small)
        condition, count = standing.nearest
        bar = Rect(foot.left, foot.top, foot.width, max(2, px(3)))
        panels.draw_bar(surface, bar, min(1, max(0, count) / max(1, condition.count)), palette.GOLD)
        colour = palette.GOLD if self._verb or standing.points else palette.MUTED
        style = text.Style(14, colour, "semibold").scaled(self.scale)
        words = ("✓ " * bool(standing.points)) + standing.verdict
        if self._verb:
            both = f"{self._verb} · {standing._replace(scoring=False).verdict}"
            words = both if text.width(both, style) <= foot.width else self._verb
        text.draw(surface, text.ellipsise(words, style, foot.width), style, foot.midleft)

    def _draw_head(self, surface: Surface, head: Rect) -> None:
        """A narrow card gives its glyph's room to the title."""
        quest, px, bare = self._standing.quest, self.px, self.rect.width < self.px(_NARROW_CARD)
        surface.blit(cards.quest_head(quest, head.size, bare=bare), head)
        name = Rect(head.left + px(6 if bare else _HEAD + 4), head.top, 0, head.height)
        name.width = head.right - name.left - px(2)
        title = text.Style(14, face="display" if self.rect.width > px(170) else "semibold")
        _write(surface, name, [(quest.name, title.scaled(self.scale))], centred=True)

    def _draw_conditions(self, surface: Surface, body: Rect, style: text.Style) -> None:
        """All of them if there is room, or else the nearest."""
        standing = self._standing
        nearest, conditions = standing.nearest[0], standing.quest.conditions
        parts = [
            (
                f"{counted(each.points, 'pt')}: {each.text}",
                style if each is nearest else style.coloured(palette.MUTED),
            )
            for each in conditions
        ]
        lines = sum(len(text.wrap(words, style, body.width)) for words, _ in parts)
        if len(parts) == 1 or lines > body.height // _pitch(style):
            parts = [(nearest.text, style)]
        _write(surface, body, parts)


def _pitch(style: text.Style) -> int:
    return round(style.size * 1.16)


def _write(
    surface: Surface, area: Rect, parts: list[tuple[str, text.Style]], *, centred: bool = False
) -> None:
    """Closely set paragraphs, cut short where the room ends."""
    pitch = _pitch(parts[0][1])
    lines = [(e, style) for words, style in parts for e in text.wrap(words, style, area.width)]
    if len(lines) > (most := max(1, area.height // pitch)):
        (last, style), (more, _) = lines[most - 1 : most + 1]
        lines[most - 1 :] = [(text.ellipsise(f"{last} {more}", style, area.width), style)]
    top = area.top + (area.height - pitch * len(lines)) // 2 * centred
    for row, (words, style) in enumerate(lines):
        text.draw(surface, words, style, (area.left, top + (row + 0.5) * pitch))


class QuestStrip(Widget):
    solid = False

    def __init__(self, choose: Callable[[Option], object]) -> None:
        super().__init__(name="quests", cached=True)
        self._choose = choose
        self._hands: dict[int, list[Standing]] = {}
        self._names: list[str] = []
        self._offers: Mapping[str, tuple[str, Option]] = {}
        self._deciding = 0
        self._shown: object = None

    def show(self, battle: Battle, seat: int, offers: Mapping[str, tuple[str, Option]]) -> None:
        """`offers` are by card. One under "" is for the whole hand."""
        self._hands = {each: standings(battle, each) for each in SEATS}
        self._names = [each.name for each in battle.players]
        self._offers, self._deciding = offers, seat
        self._open(seat)

    def _open(self, seat: int) -> None:
        offers = self._offers if seat == self._deciding else {}
        wanted = seat, self._hands, self._names, offers
        if wanted == self._shown:
            return
        self._shown = wanted
        hand: list[Widget] = []
        for each in self._hands[seat]:
            verb, answer = offers.get(each.quest.id, ("", None))
            hand.append(_Card(each, verb, partial(self._choose, answer) if answer else None))
        if "" in offers:
            words, answer = offers[""]
            redraw = Button(words, partial(self._choose, answer), icon="shuffle-variant", height=44)
            hand.append(Column(redraw, justify="centre"))
        owner = Label(f"{self._names[seat]}: quests", _style(seat), may_shorten=True)
        heading = Row(side_mark(seat, 14), owner, gap=5)
        self.set_children([self._list(1 - seat), heading, *hand])

    def _list(self, seat: int) -> Widget:
        heading = Row(
            side_mark(seat, 14),
            Label(self._names[seat], _style(seat), grow=1, may_shorten=True),
            Caption("Quests"),
            gap=5,
            tooltip="Click to lay these cards out.",
        )
        rows = [
            Row(
                Label(each.quest.name, text.Style(14), grow=1, may_shorten=True),
                Label(
                    each.verdict,
                    text.SMALL.coloured(palette.GOLD if each.points else palette.MUTED),
                ),
                gap=6,
                tooltip=partial(_in_full, each),
            )
            for each in sorted(self._hands[seat], key=lambda each: -each.points)
        ]
        return Panel(
            heading,
            FadingScroll(Column(*rows), grow=1),
            on_click=partial(self._open, seat),
            padding=(11, 6, 8, 6),
            gap=2,
            name="other quests",
        )

    def measure(self, room: int) -> Size:
        return room, round(_HEIGHT * max(self.scale, text.SMALL.scaled(self.scale).size / 14.5))

    def arrange(self) -> None:
        if not self.children:
            return
        (other, heading, *hand), rect, gap = self.children, self.rect, self.px(8)
        other.place(Rect(rect.topleft, (self.px(_LIST_WIDTH), rect.height)))
        left = other.rect.right + self.px(10)
        room, line = rect.right - left, heading.size_for(rect.width)[1]
        heading.place(Rect(left, rect.top - self.px(5), room, line).clamp(rect))
        pitch = min(self.px(_WIDEST_CARD), (room + gap) // max(1, len(hand)))
        top = rect.top + line + self.px(1)
        for index, card in enumerate(hand):
            card.place(Rect(left + index * pitch, top, pitch - gap, rect.bottom - top))


def _style(seat: int) -> text.Style:
    return text.Style(14, palette.side(seat), "semibold")
