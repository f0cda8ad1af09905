"""Both teams' mission cards, side by side under the board."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from pygame import Rect, Surface

from wartable.doubles.battle import Battle
from wartable.doubles.mission import outlook, wording
from wartable.doubles.mission.judging import Occasion
from wartable.doubles.mission.outlook import Prospect
from wartable.doubles.state import TEAMS, team_of
from wartable.engine.clerk import Pick
from wartable.engine.words import capitalised
from wartable_app.art import palette, panels, text
from wartable_app.art.illustration import illustration
from wartable_app.tables.doubles.scoring import faces
from wartable_app.tables.doubles.scoring.reader import CardReader, deck_summary
from wartable_app.tables.doubles.scoring.sheet import ScoreSheet
from wartable_app.tables.kit import Host
from wartable_app.tables.pieces import side_mark
from wartable_app.widgets import Button, Column, Label, Panel, Row, Size, Text, Widget

VERBS = {
    "drawn-order": "Click to do this first",
    "redraw": "Click to draw another",
    "swap": "Click to swap, for 1CP",
    "achieve": "Click to score",
    "discard": "Click to discard",
}
"""For the decisions whose picks are cards in a hand."""
_WHEN = {
    Occasion.COMMAND: "Command phase",
    Occasion.TURN: "own turn",
    Occasion.ENEMY_TURN: "enemy turn",
    Occasion.BATTLE: "battle",
}
_BRIEF = re.compile(r"^End of |^Click to | phase$|(?<=VP) this round$| of it$")
"""What a tile's foot can do without."""
_WORDS = text.Style(14)
_TOOLS_WIDTH, _GAP, _WIDEST = 104, 6, 250
_MOST_TALL = 3
_SECONDARY = "#8497BD"
_MET = panels.Look(palette.GOLD_PANEL, palette.GOLD_EDGE, radius=6)


def _gist(battle: Battle, team: int, prospect: Prospect, narrow: bool) -> str:
    """Why it scores what it does or, with nothing to show, the least that it wants."""
    lines = prospect.card.lines
    due = [each for each in prospect.verdicts if each.line in prospect.open]
    paying = [each for each in due if each.vp and prospect.vp]
    if paying:
        return " ".join(dict.fromkeys(each.why for each in paying))
    wanted = (lines[each.line] for each in due or prospect.verdicts)
    line = min(wanted, key=lambda each: (bool(each.joins), each.vp))
    wants = line.text if narrow else f"To score: {line.text[0].lower()}{line.text[1:]}"
    wants += f" ({wording.price(line)})."
    return f"{faces.named_by(battle, team, prospect.card)} {wants}".strip()


def _timing(battle: Battle, team: int, prospect: Prospect) -> str:
    if (given := faces.banked(battle, team, prospect)) is not None:
        return f"Gave {given}VP this round"
    if not prospect.awards:
        return "Not in this round"
    if cut := max(each.earned - each.vp for each in prospect.awards.values()):
        return f"A cap takes {cut}VP of it"
    paying = [occasion for occasion, each in prospect.awards.items() if each.vp]
    times = paying or [*prospect.awards]
    if times == [Occasion.TURN, Occasion.ENEMY_TURN]:
        return "End of either turn"
    return f"End of {_WHEN[times[0]]}"


class _Tile(Panel):
    tooltip_delay = 0.2

    def __init__(
        self, battle: Battle, team: int, prospect: Prospect, verb: str, *, tall: bool, narrow: bool
    ) -> None:
        """A `narrow` one has its VP at the foot, so that its name has the whole line."""
        card, colour = prospect.card, palette.GOLD if prospect.vp else palette.MUTED
        primary = card.id in battle.content.deck.primaries
        name = Label(card.name, text.Style(15, face="semibold"), grow=1, may_shorten=True)
        vp = Label(f"{'✓ ' * bool(prospect.vp)}{prospect.vp}", text.Style(15, colour, "bold"))
        words = verb or _timing(battle, team, prospect)
        if narrow:
            words = "Capped" if words.startswith("A cap") else _BRIEF.sub("", words)
        elif primary and not verb and words.startswith("End of"):
            words = f"Primary · {words.replace('End of Command phase', 'Command')}"
        style = text.SMALL.coloured(palette.GOLD if verb else palette.FAINT)
        foot = Label(capitalised(words), style, grow=1, may_shorten=True)
        low = tall and narrow
        super().__init__(
            Row(name, None if low else vp, gap=4),
            Text(_gist(battle, team, prospect, narrow), _WORDS, max_lines=2, grow=1)
            if tall
            else None,
            Row(foot, vp if low else None, gap=4) if tall else None,
            look=panels.LIT if verb else _MET if prospect.vp else panels.INSET,
            tooltip=partial(faces.live_face, battle, team, prospect, floating=True),
            name=f"card {team} {card.id}",
            padding=(8, 3 if tall else 0),
            gap=0,
            justify="centre",
        )
        self._hue = (palette.side(team) if primary else _SECONDARY) if tall else None

    def draw(self, surface: Surface) -> None:
        super().draw(surface)
        if self._hue:
            head = self.rect.inflate(-4, -4)
            head.height = self.children[0].rect.bottom - head.top
            hue = palette.mix(self._hue, palette.INK, 0.4)
            picture = illustration(None, hue, head.size, centre=0.5, corner=self.px(4))
            surface.blit(picture, head)


class _Hand(Widget):
    """The primary, and then the secondaries: in several rows if there are many."""

    solid = False

    def __init__(self, heading: Widget, tiles: list[Widget]) -> None:
        super().__init__()
        self.set_children([heading, *tiles])

    def arrange(self) -> None:
        (heading, *tiles), rect, gap = self.children, self.rect, self.px(_GAP)
        heading.place(Rect(rect.topleft, (rect.width, heading.size_for(rect.width)[1])))
        if not tiles:
            return
        area = Rect(rect.left, heading.rect.bottom, rect.width, rect.bottom - heading.rect.bottom)
        rows = 1 if len(tiles) - 1 <= _MOST_TALL else 3
        columns = 1 + -((1 - len(tiles)) // rows)
        width = min(self.px(_WIDEST), (area.width + gap) // columns)
        height = (area.height + gap // 2) // rows
        tiles[0].place(Rect(area.topleft, (width - gap, height * rows - gap // 2)))
        for index, tile in enumerate(tiles[1:]):
            column, row = divmod(index, rows)
            corner = area.left + (column + 1) * width, area.top + row * height
            tile.place(Rect(corner, (width - gap, height - gap // 2)))


class MissionStrip(Widget):
    """A card that the open decision offers is lit, and a click on it answers."""

    solid = False

    def __init__(self, host: Host) -> None:
        super().__init__(name="missions", cached=True)
        self._host = host
        self._battle: Battle | None = None
        self._shown: object = None
        self._tools = Column(
            self._tool("Cards", "doubles.cards", self._read, "Every card in full"),
            self._tool("Score", "doubles.sheet", self._open_sheet, "The score sheet"),
            gap=_GAP,
            justify="end",
        )

    def _tool(self, words: str, action: str, press: Callable[[], object], tip: str) -> Widget:
        return Button(words, press, size=14, height=36, action=action, name=action, tooltip=tip)

    def show(self, battle: Battle) -> None:
        self._battle, decision = battle, self._host.decision
        self.visible = self._host.shows_aims or bool(decision and decision.kind in VERBS)
        if not self.visible:
            return
        hands = [outlook.prospects(battle, team) for team in TEAMS]
        offers: list[Mapping[str, Pick]] = [{}, {}]
        verb = VERBS.get(decision.kind, "") if decision else ""
        if decision and verb:
            picks = {each.what: each for each in decision.options if isinstance(each, Pick)}
            team, now = team_of(decision.seat), decision.about.get("points", {})
            offers[team] = picks
            hands[team] = [each._replace(vp=now.get(each.card.id, each.vp)) for each in hands[team]]
        wanted = hands, offers, verb, battle.state.mission.copy().plans, battle.state.round
        if wanted != self._shown:
            self._shown = wanted
            left, right = (self._hand(battle, e, hands[e], offers[e], verb) for e in TEAMS)
            self.set_children([left, self._tools, right])

    def _hand(
        self, battle: Battle, team: int, hand: list[Prospect], picks: Mapping[str, Pick], verb: str
    ) -> Widget:
        tiles: list[Widget] = []
        for index, each in enumerate(hand):
            pick, tall = picks.get(each.card.id), not index or len(hand) - 1 <= _MOST_TALL
            narrow = len(hand) > _MOST_TALL
            tiles.append(_Tile(battle, team, each, verb if pick else "", tall=tall, narrow=narrow))
            tiles[-1].on_click = partial(self._host.choose, pick) if pick else self._read
        style = text.Style(14, palette.side(team), "semibold")
        heading = Row(
            side_mark(team, 14),
            Label(battle.teams[team].name, style, may_shorten=True),
            Label(
                f"{deck_summary(battle, team)} · VP as things stand", text.SMALL, may_shorten=True
            ),
            gap=6,
        )
        return _Hand(heading, tiles)

    def _read(self) -> None:
        if self._battle:
            self.app.push(CardReader(self.app, self._battle))

    def _open_sheet(self) -> None:
        if self._battle:
            self.app.push(ScoreSheet(self.app, self._battle))

    def measure(self, room: int) -> Size:
        return room, 5 * text.line_height(text.Style(15).scaled(self.scale)) + self.px(12)

    def arrange(self) -> None:
        if not self.children:
            return
        (left, tools, right), rect = self.children, self.rect
        width = (rect.width - self.px(_TOOLS_WIDTH + 20)) // 2
        left.place(Rect(rect.topleft, (width, rect.height)))
        right.place(left.rect.move_to(right=rect.right))
        middle = Rect(0, rect.top, self.px(_TOOLS_WIDTH), rect.height - self.px(3))
        tools.place(middle.move_to(centerx=rect.centerx))
