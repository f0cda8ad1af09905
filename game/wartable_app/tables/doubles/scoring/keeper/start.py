"""The Scorekeeper's start form."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from wartable.doubles.battle import Battle
from wartable.doubles.mission import briefing
from wartable.doubles.starting import LONGEST_NAME, start
from wartable.doubles.state import TEAMS, seats_of
from wartable.storage.doubles import load_content
from wartable_app.art import palette, text
from wartable_app.match.arrangement import Arrangement
from wartable_app.screens.launch import seat_for, start_game
from wartable_app.screens.page import Page
from wartable_app.tables.doubles.scoring import faces
from wartable_app.tables.doubles.scoring.keeper import survey
from wartable_app.tables.doubles.scoring.keeper.plan import Plan
from wartable_app.tables.forms import setting, side_panel
from wartable_app.tables.pieces import side_mark
from wartable_app.widgets import (
    Button,
    Caption,
    Column,
    Dropdown,
    Label,
    Panel,
    Row,
    Scroll,
    Segmented,
    Spacer,
    Text,
    TextEntry,
    Widget,
)

if TYPE_CHECKING:
    from wartable_app.app import App

_CARDS = {False: "Drawn here", True: "Our own decks"}
_CARD_NOTES = {False: "Wartable shuffles and draws.", True: "You draw, and say which card it was."}


class KeeperStart(Page):
    glows = "#1F3550", "#54402F"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._catalogue = load_content(False)
        self._names, self._players = ["", ""], ["", "", "", ""]
        self._dispositions = [next(iter(self._catalogue.deck.dispositions))] * 2
        self._primaries = ["", ""]
        self._options: dict[str, Any] = {"layout": "random", "real_cards": False}
        self._start = Button(
            "Start", self._begin, icon="play", kind="primary", action="confirm", min_width=200
        )

    @property
    def _teams(self) -> list[str]:
        return [" ".join(e.split()) or f"Team {team + 1}" for team, e in enumerate(self._names)]

    @property
    def _mission(self) -> dict[str, Any]:
        primaries = [each or None for each in self._primaries]
        return {"dispositions": [*self._dispositions], "primaries": primaries, "scorekeeper": True}

    def build(self) -> Widget:
        letter = self._options["layout"]
        shown = start(
            self._catalogue, **self._mission, layout="A" if letter == "random" else letter
        )
        battle = Battle(*shown, [])
        body = Row(*(self._team(battle, each) for each in TEAMS), self._table(battle), gap=14)
        back = Button("Back", self.close, icon="arrow-left", action="back")
        about = "For a battle with real miniatures: the layout, the cards and the score."
        return self.frame("Scorekeeper", about, body, back, Spacer(), self._start)

    def _team(self, battle: Battle, team: int) -> Widget:
        deck = self._catalogue.deck
        entry = partial(TextEntry, max_length=LONGEST_NAME, grow=1)
        name = entry(self._names[team], partial(self._rename, team), name=f"team {team}")
        name.placeholder = f"Team {team + 1}"
        players = (
            entry(
                self._players[seat],
                partial(self._players.__setitem__, seat),
                placeholder=f"Player {seat + 1}",
                name=f"player {seat}",
            )
            for seat in seats_of(team)
        )
        dispositions = {id_: each.name for id_, each in deck.dispositions.items()}
        usual = deck.card(briefing.brief(deck, self._dispositions).plans[team].primary).name
        primaries = {"": f"By the Dispositions: {usual}"}
        primaries |= dict(sorted((e.id, e.name) for e in deck.primaries.values()))
        card = deck.card(battle.state.mission.plans[team].primary)
        return Panel(
            Row(side_mark(team, 24), name, gap=10, align="centre"),
            Row(*players, gap=8),
            Caption("Force Disposition"),
            self._picker(dispositions, self._dispositions, team, "disposition"),
            Caption("Primary mission"),
            self._picker(primaries, self._primaries, team, "primary"),
            Scroll(Column(faces.plain_face(battle, card, False)), grow=1),
            look=side_panel(team),
            padding=16,
            gap=8,
            width=440,
        )

    def _picker(self, choices: dict[str, str], held: list[str], team: int, name: str) -> Widget:
        def choose(id_: str) -> None:
            held[team] = id_
            self.rebuild()

        return Dropdown(choices, held[team], choose, name=f"{name} {team}")

    def _table(self, battle: Battle) -> Widget:
        letter, real = self._options["layout"], self._options["real_cards"]
        letters = {"random": "Random", **{each: each for each in "ABC"}}
        layout = Segmented(letters, letter, partial(self._set, "layout"), name="layout")
        cards = Segmented(_CARDS, real, partial(self._set, "real_cards"), name="cards")
        note = "One of this pairing’s three is drawn." if letter == "random" else "As below."
        caption = (
            f"{'For example, layout' if letter == 'random' else 'Layout'} {battle.layout.letter}"
        )
        return Panel(
            Row(
                setting("Layout", layout, note, "doubles.sequence.layout"),
                setting("Secondary cards", cards, _CARD_NOTES[real], "doubles.secondaries.draw"),
                gap=16,
            ),
            Label(f"{caption}: {battle.layout.deployment}", text.STRONG),
            Plan(battle, lambda _: None),
            survey.key(),
            Text("The measurements follow when you start.", text.SMALL.coloured(palette.FAINT)),
            padding=16,
            gap=8,
            grow=1,
        )

    def _set(self, option: str, value: object) -> None:
        self._options[option] = value
        self.rebuild()

    def _rename(self, team: int, name: str) -> None:
        self._names[team] = name
        self._start.disabled = "The teams need different names." * (len(set(self._teams)) == 1)

    def _begin(self) -> None:
        seats = tuple(seat_for(seat, None, name) for seat, name in enumerate(self._players))
        keywords = {**self._mission, **self._options, "teams": self._teams}
        arrangement = Arrangement(seats, keywords=keywords, scorekeeper=True)
        start_game(self.app, "doubles", arrangement, own_content=False)
