"""One table's missions and layout, and the two ways to play its game here."""

from functools import partial

from wartable import bots
from wartable.doubles.layouts import HEIGHT, WIDTH
from wartable.doubles.starting import usual_armies
from wartable.doubles.state import SEATS, TEAMS, seats_of
from wartable.event import telling
from wartable.storage.doubles import kdc, layout_for, load_content
from wartable_app.art import palette, text
from wartable_app.event import games, parts
from wartable_app.event.desk import Desk
from wartable_app.match.arrangement import Arrangement
from wartable_app.screens.fixture import start_afresh
from wartable_app.screens.launch import seat_for
from wartable_app.tables.doubles.layout_picture import plan
from wartable_app.widgets import (
    Button,
    Column,
    Confirm,
    Dropdown,
    Image,
    Label,
    Overlay,
    Row,
    RuleLink,
    Spacer,
    Text,
    Toggle,
    Widget,
)

_FULL = 0.9
"""An army with less than this share of the largest's points is listed, but not proposed."""
_PLAN_WIDTH = 480


class GameSheet(Overlay):
    def __init__(self, desk: Desk, round_: int, table: int) -> None:
        super().__init__(desk.app)
        self._desk, self._round, self._table = desk, round_, table
        played, self._catalogue = desk.event.rounds[round_ - 1], load_content()
        self._teams = [desk.event.team(each) for each in played.tables[table - 1].teams]
        self._decided = played.tables[table - 1].result is not None
        self._begun = desk.file.has_game(round_, table)
        self._layout = layout_for(
            self._teams[0].disposition, self._teams[1].disposition, played.layout
        )
        players = {None: "Person"} | {name: f"{name.capitalize()} bot" for name in bots.NAMES}
        self._who = [Dropdown(players, None, _nothing, name=f"seat {e}", width=150) for e in SEATS]
        self._armies = [self._army_picker(each) for each in SEATS]
        self._full = Toggle("Deploy and choose secondaries by hand", True, _nothing)
        self._real_cards = Toggle("The Scorekeeper's teams draw real cards", False, _nothing)

    def _army_picker(self, seat: int) -> Dropdown[str]:
        """It starts on a full army within the points limit, of the player's faction if one is."""
        team, points = self._teams[seat // 2], self._desk.event.points
        picker = partial(Dropdown[str], on_change=_nothing, name=f"army {seat}", grow=1)
        if team.armies:
            return picker(
                {"": team.armies[seat % 2].name}, "", disabled="It is the team's own list."
            )
        every = self._catalogue.armies
        fitting = sorted((e for e in every.values() if e.limit <= points), key=lambda e: -e.points)
        fitting = fitting or [every[each] for each in usual_armies(self._catalogue)]
        largest = [each for each in fitting if each.points >= _FULL * fitting[0].points]
        own = (e for e in largest if e.faction.casefold() == team.factions[seat % 2].casefold())
        names = {each.id: f"{each.name} ({each.faction}, {each.points:,})" for each in fitting}
        return picker(names, next(own, largest[seat % len(largest)]).id)

    def build(self) -> Widget:
        layout = self._layout
        ground = Column(
            Image(partial(plan, layout), width=_PLAN_WIDTH, height=_PLAN_WIDTH * HEIGHT / WIDTH),
            Label(f"Layout {layout.letter}: {layout.deployment}", text.STRONG, may_shorten=True),
            Text(
                "The Attacker's zone is blue, the Defender's orange. Dots are objectives.",
                text.SMALL,
            ),
            Label(kdc.CREDIT, text.SMALL.coloured(palette.FAINT), tooltip=kdc.CREDIT_LINK),
            gap=6,
            width=_PLAN_WIDTH,
        )
        playable = not (self._decided or self._begun)
        sides = Column(
            *(self._side(each, playable) for each in TEAMS),
            *((self._full, self._real_cards) if playable else ()),
            gap=14,
            grow=1,
        )
        title = f"Round {self._round}, table {self._table}"
        page = Row(ground, sides, gap=24)
        return self.sheet(title, "map-outline", page, *self._buttons(), width=1150, anchor="centre")

    def _side(self, side: int, playable: bool) -> Widget:
        team = self._teams[side]
        mission = telling.mission(self._catalogue.deck, team, self._teams[1 - side])
        seats = (Row(self._who[e], self._armies[e], gap=8) for e in seats_of(side) if playable)
        return Column(
            parts.team_lines(team, colour=palette.GOLD),
            Row(
                Label(mission.disposition, text.NOTE),
                RuleLink(mission.rule, mission.primary),
                gap=8,
                align="centre",
            ),
            *seats,
            gap=5,
        )

    def _buttons(self) -> list[Widget]:
        if self._decided:
            return []
        if self._begun:
            again = Button("Abandon the game", self._ask_to_abandon, icon="restart")
            onward = Button("Continue", self._continue, kind="primary", action="confirm")
            return [Row(again, Spacer(), onward)]
        return [
            Row(
                Label("Its result is entered when the game ends.", text.NOTE, grow=1),
                Button("Play on screen", self._play, icon="sword-cross"),
                Button(
                    "Keep score for miniatures",
                    self._keep_score,
                    icon="clipboard-edit-outline",
                    kind="primary",
                    action="confirm",
                ),
                gap=10,
                align="centre",
            )
        ]

    def _player(self, seat: int) -> str:
        return self._teams[seat // 2].players[seat % 2]

    def _play(self) -> None:
        seats = tuple(seat_for(each, self._who[each].value, self._player(each)) for each in SEATS)
        terms = Arrangement(seats, keywords={"setup": "full" if self._full.value else "automatic"})
        armies = [each.value for each in self._armies]
        games.start(self._desk, self._round, self._table, terms, armies)

    def _keep_score(self) -> None:
        seats = tuple(seat_for(each, None, self._player(each)) for each in SEATS)
        terms = Arrangement(seats, open_hands=True, keywords={"real_cards": self._real_cards.value})
        games.start(self._desk, self._round, self._table, terms)

    def _continue(self) -> None:
        self.close()
        games.resume(self._desk, self._round, self._table)

    def _ask_to_abandon(self) -> None:
        discard = partial(self._desk.file.discard_game, self._round, self._table)
        words = "The table can then start again. The game's file is kept, under another name."
        then = partial(start_afresh, self.app, discard, self._start_again)
        self.app.push(Confirm(self.app, "Abandon the game?", words, then, yes="Abandon it"))

    def _start_again(self) -> None:
        self._begun = False
        self.rebuild()


def _nothing(_: object) -> None:
    """The choices are read when the game starts."""
