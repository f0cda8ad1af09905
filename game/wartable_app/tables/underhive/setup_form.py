"""Underhive's part of the new-game screen: gangs, scenario, battlefield and manner of play."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from wartable.engine.words import counted
from wartable.storage.underhive import load_content
from wartable.underhive import RULESET
from wartable.underhive.content import Map, Scenario
from wartable.underhive.state import SEATS
from wartable.underhive.words import cite
from wartable_app.art import palette, panels, text
from wartable_app.screens.new_game import NewGameScreen
from wartable_app.tables import forms
from wartable_app.tables.underhive import fighter_tiles, roles
from wartable_app.tables.underhive.battlefield_picture import blank_picture, map_picture
from wartable_app.tables.underhive.builder import GangBuilder
from wartable_app.tables.underhive.builder.parts import PROSE, house_rule_flag
from wartable_app.tables.underhive.gang_reader import GangReader, gang_facts
from wartable_app.widgets import (
    Badge,
    Button,
    Caption,
    Column,
    Dropdown,
    Grid,
    Icon,
    Image,
    Label,
    Panel,
    Row,
    RuleLink,
    Scroll,
    Segmented,
    Text,
    Widget,
)

if TYPE_CHECKING:
    from wartable_app.app import App

_MOST_PORTRAITS = 12
_GROUNDS = {"random": "Random", "map": "A map", "book": "By the book"}
_GROUND_RULES = {
    "random": "underhive.battlefield.random",
    "map": "underhive.battlefield.maps",
    "book": "campaign.setup.tiles",
}
_MEASURING = {"open": "Open measuring", "book": "By the book"}
_NOTES = {
    "automatic": "Cards, crews and places are chosen for you.",
    "full": "You pick cards and crews, and deploy them.",
    "open": "Ranges and odds show before you commit.",
    "book": "Judge by eye: you measure after declaring.",
}
_LIMITS = {0: "No limit"} | {n: f"{n} rounds" for n in (3, 4, 5, 6, 8, 10, 12)}
_RECONSTRUCTED = "Rebuilt from later printings: details may differ from the boxed game's."


@dataclass(slots=True)
class _Choices:
    gangs: list[str] = field(default_factory=list)
    scenario: str = ""
    attacker: int | None = None
    ground: str = "random"
    map: str = ""
    tiles: int = 6
    setup: str = "automatic"
    measuring: str = "open"
    rounds: int = 0


_remembered: WeakKeyDictionary[App, _Choices] = WeakKeyDictionary()


def open_builder(app: App) -> None:
    """A gang that the player chooses to use takes the first seat of a new game."""

    def closed(gang: str) -> None:
        if gang:
            _remembered.setdefault(app, _Choices()).gangs[:1] = [gang]
            app.push(NewGameScreen(app, "underhive"))

    app.push(GangBuilder(app, closed))


class UnderhiveForm(forms.PageForm):
    _choices: _Choices

    def __init__(self, app: App) -> None:
        super().__init__(gap=12)
        self._choices = _remembered.setdefault(app, _Choices())
        self._scenarios = Grid(columns=4, gap=5)
        self._scenario_list = Scroll(self._scenarios, min_height=112, max_height=130)
        self._read_content()

    @property
    def keywords(self) -> dict[str, Any]:
        choices = self._choices
        keywords: dict[str, Any] = {
            "gangs": list(choices.gangs),
            "scenario": choices.scenario,
            "battlefield": choices.map if choices.ground == "map" else choices.ground,
            "setup": choices.setup,
            "measuring": choices.measuring,
            "rounds": choices.rounds,
        }
        if choices.ground == "random":
            keywords["tiles"] = self._tile_count
        if self._scenario.has_attacker:
            keywords["attacker"] = choices.attacker
        return keywords

    @property
    def _scenario(self) -> Scenario:
        return self._content.scenarios[self._choices.scenario]

    @property
    def _tile_count(self) -> int:
        counts, wanted = self._scenario.tiles, self._choices.tiles
        return min(counts, key=lambda count: abs(count - wanted), default=wanted)

    @property
    def _maps(self) -> dict[str, Map]:
        scenario = self._scenario
        return {
            each.id: each
            for each in self._content.maps.values()
            if each.board == scenario.board and len(each.terrain.tiles) in scenario.tiles
        }

    def _read_content(self) -> None:
        self._content, self._fault = forms.sound_content(load_content)
        choices, content = self._choices, self._content
        choices.gangs = forms.still_there(choices.gangs, content.gangs, len(SEATS))
        (choices.scenario,) = forms.still_there([choices.scenario], content.scenarios, 1)
        self._show()

    def _show(self) -> None:
        choices, maps = self._choices, self._maps
        if choices.map not in maps:
            choices.map = next(iter(maps), "")
        if choices.ground == "map" and not maps:
            choices.ground = "random"
        state, content = RULESET.start(self._content, gangs=choices.gangs)
        self._side_names = tuple(side.name for side in RULESET.sides(state, content))
        self._page.set(
            forms.content_warning(self._fault, self._read_content) if self._fault else None,
            Row(*map(self._gang, SEATS), gap=12),
            Row(self._scenario_panel(), self._battlefield(), gap=12, grow=1),
            self._manner(),
        )

    # Gangs

    def _gang(self, seat: int) -> Widget:
        content = self._content
        gang = content.gangs[self._choices.gangs[seat]]
        names = {each.id: each.name for each in content.gangs.values()}
        faces = [
            fighter_tiles.face(content, card, seat, 34) for card in gang.fighters[:_MOST_PORTRAITS]
        ]
        more = len(gang.fighters) - len(faces)

        def read() -> None:
            self.app.push(GangReader(self.app, content, gang, seat))

        def build() -> None:
            self.app.push(GangBuilder(self.app, partial(self._built, seat)))

        return Panel(
            Row(
                Dropdown(names, gang.id, partial(self._muster, seat), name=f"gang {seat}", grow=1),
                Button("Fighters", read, icon="account-group", name=f"read {seat}"),
                Button("Build", build, icon="hammer-wrench", name=f"build {seat}"),
                gap=8,
            ),
            Row(*faces, Label(f" +{more}", text.NOTE) if more else None),
            Row(
                Label(
                    gang_facts(content, gang),
                    text.NOTE.coloured(palette.side(seat)),
                    may_shorten=True,
                    grow=1,
                ),
                house_rule_flag() if gang.house_rules else None,
                gap=8,
                height=26,
            ),
            look=forms.side_panel(seat),
            padding=(14, 12, 14, 6),
            gap=5,
            grow=1,
        )

    def _muster(self, seat: int, gang: str) -> None:
        self._choices.gangs[seat] = gang
        self._show()

    def _built(self, seat: int, gang: str) -> None:
        self._choices.gangs[seat] = gang or self._choices.gangs[seat]
        self._read_content()

    # The scenario

    def _scenario_panel(self) -> Widget:
        scenario = self._scenario
        self._scenarios.set(*map(self._scenario_button, self._content.scenarios.values()))
        sides = Grid(*roles.briefs(scenario), columns=len(scenario.roles), gap=6)
        flag = Badge("Reconstruction", icon="tilde", tooltip=_RECONSTRUCTED)
        return Panel(
            Row(
                Caption("Scenario", grow=1),
                flag if scenario.approximate else None,
                RuleLink(cite(f"scenario.{scenario.rules}"), "Its rules"),
                gap=12,
                align="centre",
                height=26,
            ),
            self._scenario_list,
            Scroll(Column(Text(scenario.text, PROSE), sides, gap=8), grow=1),
            self._attacker() if scenario.has_attacker else None,
            padding=(14, 10, 14, 12),
            grow=1,
        )

    def _scenario_button(self, scenario: Scenario) -> Widget:
        picked = scenario.id == self._choices.scenario
        style = text.Style(15, palette.GOLD if picked else palette.TEXT, "semibold")
        icon = Icon(roles.icon(scenario), 18, palette.GOLD if picked else palette.LINK)
        return Panel(
            Row(icon, Label(scenario.name, style, may_shorten=True), gap=6, align="centre"),
            look=forms.PICKED if picked else panels.INSET,
            on_click=partial(self._setter("scenario"), scenario.id),
            padding=(7, 0, 2, 0),
            justify="centre",
            height=34,
            name=f"scenario {scenario.id}",
        )

    def _attacker(self) -> Widget:
        who: dict[int | None, str] = {None: "Roll off for it"}
        who |= dict(enumerate(self._side_names))
        choice = Dropdown(
            who, self._choices.attacker, self._setter("attacker"), name="attacker", grow=1
        )
        link = RuleLink("underhive.scenario.roles")
        return Row(Caption("Who attacks"), choice, link, gap=12, align="centre")

    # The battlefield

    def _battlefield(self) -> Widget:
        choices, scenario, maps = self._choices, self._scenario, self._maps
        grounds = {key: words for key, words in _GROUNDS.items() if maps or key != "map"}
        count = self._tile_count
        detail: Widget
        if choices.ground == "map":
            picture = partial(map_picture, self._content, maps[choices.map])
            names = {
                each.id: f"{each.name} ({counted(len(each.terrain.tiles), 'tile')})"
                for each in maps.values()
            }
            detail = Dropdown(names, choices.map, self._setter("map"), name="map")
        elif choices.ground == "book":
            picture = partial(blank_picture, scenario.board, count, "hand-back-left")
            words = "You take turns to lay the tiles, then doors, barricades, ductways and loot."
            detail = Text(words, text.SMALL, align="centre", height=38)
        else:
            picture = partial(blank_picture, scenario.board, count, "dice-multiple")
            if len(scenario.tiles) > 1:
                counts = {each: counted(each, "tile") for each in scenario.tiles}
                detail = Segmented(counts, count, self._setter("tiles"), name="tiles")
            else:
                words = f"This scenario is played on {counted(count, 'tile')}."
                detail = Label(words, text.SMALL, align="centre", height=38)
        return Panel(
            Row(
                Caption("Battlefield", grow=1),
                RuleLink(_GROUND_RULES[choices.ground]),
                align="centre",
                height=26,
            ),
            Segmented(grounds, choices.ground, self._setter("ground"), name="battlefield"),
            Image(picture, grow=1, name="battlefield picture"),
            detail,
            padding=(14, 10, 14, 12),
            width=390,
        )

    # How it is played

    def _manner(self) -> Widget:
        choices = self._choices
        rounds = "It ends with the round in which a gang is gone."
        if choices.rounds:
            rounds = f"It ends after round {choices.rounds} at the latest."
        columns = (
            forms.setting(
                "Set-up",
                Segmented(forms.SET_UPS, choices.setup, self._setter("setup"), name="set-up"),
                _NOTES[choices.setup],
                "campaign.setup.deploy",
            ),
            forms.setting(
                "Measuring",
                Segmented(
                    _MEASURING, choices.measuring, self._setter("measuring"), name="measuring"
                ),
                _NOTES[choices.measuring],
                "underhive.general.no-premeasuring",
                house_rule=choices.measuring == "open",
            ),
            forms.setting(
                "Round limit",
                Dropdown(_LIMITS, choices.rounds, self._setter("rounds"), name="rounds"),
                rounds,
                "underhive.battle.stalemate" if choices.rounds else "underhive.battle.ending",
                house_rule=bool(choices.rounds),
            ),
        )
        return Panel(Row(*columns, gap=18), padding=(14, 8))
