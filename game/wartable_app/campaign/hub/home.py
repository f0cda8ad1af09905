"""The front page: where the campaign stands, what to do next, the match-ups and standings."""

from functools import partial

from wartable.campaign.books import Books, Season
from wartable_app.art import palette, panels, text
from wartable_app.campaign import parts
from wartable_app.campaign.hub.host import Hub
from wartable_app.campaign.hub.match_ups import MatchUps
from wartable_app.campaign.hub.next_move import next_move
from wartable_app.campaign.hub.standings import standings_panel
from wartable_app.screens.menu_cards import Vignette
from wartable_app.tables.kit import kit_for
from wartable_app.widgets import (
    Button,
    Caption,
    Column,
    Icon,
    Label,
    Panel,
    Row,
    RuleLink,
    Scroll,
    Text,
    Widget,
)

_NOW = panels.Look(palette.GOLD_PANEL, palette.GOLD, radius=6)
_MOST_NAMED_CYCLES = 5
_LONG_TITLE = 46
_APOTHEOSIS = (
    "The last Cycle. The gang of lower Reputation takes Bottle tests on the better of two dice, "
    "the loser sheds Turf, and an upset moves Reputation further."
)


class Home(Column):
    def __init__(self, hub: Hub) -> None:
        super().__init__(gap=12)
        self._hub = hub
        self._vignette = Vignette(kit_for("underhive").vignette, wide=True, width=330)
        self.match_ups = MatchUps(hub)
        self._standings = Column(gap=4)
        self._scroll = Scroll(self._standings, name="standings")

    def refresh(self) -> None:
        self.match_ups.refresh()
        self._standings.set(*standings_panel(self._hub))
        self.set(
            _calendar(self._hub.sitting.books, self._hub),
            self._banner(),
            Row(self.match_ups, Panel(self._scroll, width=640), gap=12, grow=1),
        )

    def _banner(self) -> Widget:
        move = next_move(self._hub)
        style = text.TITLE if len(move.title) > _LONG_TITLE else text.Style(28, face="display")
        words = Column(
            Caption("Next", palette.GOLD),
            Label(move.title, style, may_shorten=True),
            Row(
                Text(move.detail, text.Style(17, "#D5D1C6"), max_lines=2),
                RuleLink(move.rule) if move.rule else None,
                gap=12,
                align="centre",
            ),
            gap=2,
            justify="centre",
            grow=1,
        )
        button = Button(
            move.button,
            self._hub.grace.guard_until_a_pause(move.do),
            icon=move.icon,
            kind="primary",
            size=20,
            action="confirm",
            min_width=240,
            height=56,
            anchor="centre",
            name="next",
            disabled=move.disabled,
        )
        return Panel(
            Row(self._vignette, words, button, gap=20, grow=1),
            look=panels.GILDED,
            padding=(2, 2, 24, 2),
            height=140,
        )


def _calendar(books: Books, hub: Hub) -> Widget:
    name = "Cycle {}" if books.cycles <= _MOST_NAMED_CYCLES else "{}"
    usual = "Every gang is offered a battle."
    stops = [(name.format(n), usual, "structure.cycles") for n in range(1, books.cycles)]
    stops += [
        (f"{name.format(books.cycles)}: Apotheosis", _APOTHEOSIS, "apotheosis.desperation"),
        ("Showdown", "Each Zone's best two fight to be its Overlord.", "showdown.top-dogs"),
        ("Downtime", "Fighters recover, and newcomers may join.", "downtime.recover"),
    ]
    later = {Season.SHOWDOWN: books.cycles, Season.DOWNTIME: books.cycles + 1}
    now = later.get(books.season, books.cycle - 1)

    def stop(place: int, title: str, about: str, rule: str) -> Widget:
        colour = palette.GOLD if place == now else palette.MUTED if place < now else palette.FAINT
        mark = Icon("check" if place < now else "map-marker", 16, colour) if place <= now else None
        return Panel(
            Row(mark, Label(title, text.STRONG.coloured(colour)), gap=6, justify="centre"),
            look=_NOW if place == now else panels.INSET if place < now else panels.DISABLED,
            on_click=partial(hub.sitting.app.open_rule, f"campaign.{rule}"),
            tooltip=f"{about} Click for the rule.",
            padding=(6, 6),
            grow=len(title) + 6,
        )

    war = Label(f"Turf War {books.war}", text.TITLE)
    steps = (stop(place, *each) for place, each in enumerate(stops))
    return Row(Icon(parts.TURF, 22), war, Row(*steps, gap=4, grow=1), gap=12, align="centre")
