"""The fantasy battle's part of the new-game screen: armies, battlefield and set-up."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from wartable.engine.words import counted
from wartable.fantasy import RULESET, lists
from wartable.fantasy.content import Army, Battlefield
from wartable.fantasy.state import ROUNDS, SEATS
from wartable.storage.fantasy import armies, load_content
from wartable_app.art import palette, panels, text
from wartable_app.screens.new_game import NewGameScreen
from wartable_app.tables import forms
from wartable_app.tables.building.parts import PROSE
from wartable_app.tables.fantasy.builder import ArmyBuilder, parts
from wartable_app.tables.fantasy.builder.reader import ArmyReader
from wartable_app.tables.fantasy.field_picture import FieldPicture
from wartable_app.widgets import (
    Button,
    Caption,
    Column,
    Dropdown,
    Icon,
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
_EVEN = 0.95
"""Armies are a fair match while the smaller has this share of the larger's points."""
_NOTES = {
    "automatic": "Edges and deployment are chosen for you.",
    "full": "Roll off for edges, then deploy unit by unit.",
}
_LENGTHS = {number: counted(number, "round") for number in range(ROUNDS, 0, -1)}
_OURS = (
    "The book prints only rules. The armies, spells, quests and battlefields that come with"
    " Wartable are our own design."
)


@dataclass(slots=True)
class _Choices:
    armies: list[str] = field(default_factory=list)
    battlefield: str = ""
    setup: str = "automatic"
    rounds: int = ROUNDS
    unopposed: bool = False
    """Whether the first army has come from the builder, and needs an opponent of its size."""


_remembered: WeakKeyDictionary[App, _Choices] = WeakKeyDictionary()


def open_builder(app: App) -> None:
    """An army that the player chooses to use takes the first seat of a new game."""

    def closed(army: str) -> None:
        if army:
            choices = _remembered.setdefault(app, _Choices())
            choices.armies[:1], choices.unopposed = [army], True
            app.push(NewGameScreen(app, "fantasy"))

    app.push(ArmyBuilder(app, closed))


class FantasyForm(forms.PageForm):
    _choices: _Choices

    def __init__(self, app: App) -> None:
        super().__init__()
        self._choices = _remembered.setdefault(app, _Choices())
        self._fields = Column(gap=5)
        self._field_list = Scroll(self._fields, grow=1)
        self._map: FieldPicture | None = None
        self._read_content()

    @property
    def keywords(self) -> dict[str, Any]:
        choices = self._choices
        return {
            "armies": list(choices.armies),
            "battlefield": choices.battlefield,
            "setup": choices.setup,
            "rounds": choices.rounds,
        }

    @property
    def _armies(self) -> list[Army]:
        return [self._content.armies[each] for each in self._choices.armies]

    def _read_content(self) -> None:
        self._content, self._fault = forms.sound_content(load_content)
        choices, content = self._choices, self._content
        filed = armies.filed(content)
        self._ready_made = [
            content.armies[each.id] for each in filed if each.ready_made and each.roster
        ]
        self._left_out = sum(each.id not in content.armies for each in filed)
        choices.armies = forms.still_there(choices.armies, content.armies, len(SEATS))
        (choices.battlefield,) = forms.still_there([choices.battlefield], content.battlefields, 1)
        if choices.unopposed:
            first, second = self._armies
            rivals = [each for each in self._ready_made if each.faction != first.faction]
            choices.armies[1] = _nearest(rivals or self._ready_made, first.limit, second.faction).id
            choices.unopposed = False
        self._show()

    def _show(self) -> None:
        state, content = RULESET.start(self._content, armies=self._choices.armies)
        self._side_names = tuple(side.name for side in RULESET.sides(state, content))
        warnings = self._warnings()
        self._page.set(
            forms.content_warning(self._fault, self._read_content) if self._fault else None,
            Row(*map(self._army, SEATS), gap=12),
            Panel(*warnings, padding=(10, 4), gap=2) if warnings else None,
            self._battlefield(),
            self._manner(),
            _remark("information-outline", _OURS, palette.MUTED),
        )

    # Armies

    def _army(self, seat: int) -> Widget:
        content, army = self._content, self._armies[seat]
        names = {e.id: f"{e.name} ({content.points(e):,})" for e in content.armies.values()}
        faces = parts.portraits(content, army, seat, _MOST_PORTRAITS)
        more = len(army.units) - len(faces)
        facts = " · ".join(parts.army_facts(content, army))

        def read() -> None:
            self.app.push(ArmyReader(self.app, content, army, seat))

        def build() -> None:
            self.app.push(ArmyBuilder(self.app, partial(self._built, seat)))

        return Panel(
            Row(
                Dropdown(names, army.id, partial(self._muster, seat), name=f"army {seat}", grow=1),
                Button("Units", read, icon="account-group", name=f"read {seat}"),
                Button("Build", build, icon="hammer-wrench", name=f"build {seat}"),
                gap=8,
            ),
            Row(*faces, Label(f" +{more}", text.NOTE) if more else None),
            Label(facts, text.NOTE.coloured(palette.side(seat)), may_shorten=True),
            look=forms.side_panel(seat),
            padding=(14, 12, 14, 8),
            gap=5,
            grow=1,
        )

    def _warnings(self) -> list[Widget]:
        points, warnings = [self._content.points(each) for each in self._armies], []
        if min(points) < _EVEN * max(points):
            larger = self._side_names[points.index(max(points))]
            words = (
                f"The armies are unequal: {larger} has {max(points) - min(points):,} more points."
            )
            warnings.append(_remark("scale-unbalanced", words, palette.GOLD))
        if self._left_out:
            some = counted(self._left_out, "saved army", "saved armies")
            words = f"{some} cannot be played yet. Build shows why."
            warnings.append(_remark("progress-alert", words, palette.MUTED))
        return warnings

    def _muster(self, seat: int, army: str) -> None:
        self._choices.armies[seat] = army
        self._show()

    def _built(self, seat: int, army: str) -> None:
        self._choices.armies[seat] = army or self._choices.armies[seat]
        self._read_content()

    def _size(self, limit: int) -> None:
        """Each side keeps its faction, if that has a ready-made army of this size."""
        self._choices.armies = [
            each.id if each.limit == limit else _nearest(self._ready_made, limit, each.faction).id
            for each in self._armies
        ]
        self._show()

    # The battlefield

    def _battlefield(self) -> Widget:
        chosen = self._content.battlefields[self._choices.battlefield]
        if self._map is None or self._map.field != chosen:
            self._map = FieldPicture(chosen)
        self._fields.set(*map(self._field_button, self._content.battlefields.values()))
        heading = Row(
            Caption("Battlefield", grow=1),
            RuleLink("fantasy.ruling.terrain", "Obstacles"),
            RuleLink("fantasy.objective.control", "Markers"),
            gap=12,
            align="centre",
            height=26,
        )
        blurb = Text(chosen.blurb, PROSE, max_lines=3)
        choice = Column(heading, self._field_list, blurb, gap=8, width=340)
        return Panel(Row(choice, self._map, gap=14, grow=1), padding=(14, 12), grow=1)

    def _field_button(self, each: Battlefield) -> Widget:
        picked = each.id == self._choices.battlefield
        style = text.STRONG.coloured(palette.GOLD if picked else palette.TEXT)
        obstacles = Label(counted(len(each.obstacles), "obstacle"), text.SMALL)
        return Panel(
            Row(
                Label(each.name, style, may_shorten=True, grow=1), obstacles, gap=8, align="centre"
            ),
            look=forms.PICKED if picked else panels.INSET,
            on_click=partial(self._setter("battlefield"), each.id),
            padding=(12, 0),
            justify="centre",
            height=36,
            name=f"battlefield {each.id}",
        )

    # How it is played

    def _manner(self) -> Widget:
        choices, (first, second) = self._choices, self._armies
        limits = {each.limit for each in self._ready_made}
        sizes = {limit: name for limit, name in lists.SIZES.items() if limit in limits}
        size = first.limit if first.limit == second.limit and first.limit in sizes else 0
        shortened = choices.rounds < ROUNDS
        columns = (
            forms.setting(
                "Size",
                Segmented(sizes, size, self._size, name="size"),
                f"Up to {size:,} points a side." if size else "Sets ready-made armies of one size.",
                "fantasy.army.points",
            ),
            forms.setting(
                "Set-up",
                Segmented(forms.SET_UPS, choices.setup, self._setter("setup"), name="set-up"),
                _NOTES[choices.setup],
                "fantasy.ruling.deployment",
            ),
            forms.setting(
                "Length",
                Dropdown(_LENGTHS, choices.rounds, self._setter("rounds"), name="rounds"),
                f"The book plays {ROUNDS}." if shortened else "The most quest points wins.",
                "fantasy.game.length",
                house_rule=shortened,
            ),
        )
        return Panel(Row(*columns, gap=18), padding=(14, 8))


def _nearest(among: list[Army], limit: int, faction: str) -> Army:
    return min(among, key=lambda each: (abs(each.limit - limit), each.faction != faction))


def _remark(icon: str, words: str, colour: palette.Colour) -> Widget:
    label = Label(words, text.NOTE.coloured(colour), may_shorten=True, grow=1)
    return Row(Icon(icon, 18, colour), label, gap=8, align="centre", padding=(4, 0))
