"""One team on the new-game screen: its name, armies, Warlord and mission."""

from collections.abc import Callable
from functools import partial

from wartable.doubles.lists import teams
from wartable.doubles.powers import notices
from wartable.doubles.starting import LONGEST_NAME
from wartable.doubles.state import seats_of
from wartable_app.art import palette, text
from wartable_app.tables import forms
from wartable_app.tables.doubles import livery
from wartable_app.tables.doubles.line_up import USUAL_NAMES, LineUp
from wartable_app.tables.pieces import side_mark
from wartable_app.widgets import (
    Button,
    Column,
    Dropdown,
    Label,
    Panel,
    Row,
    RuleLink,
    TextEntry,
    Widget,
)

_ORDINALS = "first", "second"


class TeamForm(Panel):
    """`read` and `build` take a seat."""

    def __init__(
        self,
        line_up: LineUp,
        team: int,
        changed: Callable[[], None],
        read: Callable[[int], None],
        build: Callable[[int], None],
    ) -> None:
        super().__init__(look=forms.side_panel(team), padding=(14, 10), gap=5)
        self._line_up, self._team, self._side = line_up, team, line_up.choices.sides[team]
        self._changed, self._read, self._build = changed, read, build
        name = TextEntry(
            self._side.name,
            partial(setattr, self._side, "name"),
            placeholder=USUAL_NAMES[team],
            icon="pencil",
            max_length=LONGEST_NAME,
            name=f"team {team}",
            grow=1,
        )
        force = "Unified force" if teams.unified(line_up.force(team)) else "Force of convenience"
        kind = RuleLink("doubles.force.unified", force, name=f"force {team}")
        self.set(
            Row(name, kind, gap=12, align="centre", height=34),
            *map(self._army, seats_of(team)),
            self._warlord(),
            self._disposition(),
            self._primary(),
        )

    def _setter(self, name: str) -> Callable[[object], None]:
        def change(value: object) -> None:
            setattr(self._side, name, value)
            self._changed()

        return change

    def _army(self, seat: int) -> Widget:
        content, army = self._line_up.content, self._line_up.armies[seat]
        names = {each.id: f"{each.name} ({each.points:,})" for each in content.armies.values()}

        def muster(id_: str) -> None:
            self._line_up.muster(seat, id_)
            self._changed()

        tool = partial(Button, size=14)
        counts = {
            "not enforced": len(notices.unenforced_in(content, army)),
            "not matched": len(army.unmatched),
        }
        gaps = ", ".join(f"{count} {words}" for words, count in counts.items() if count)
        style = text.SMALL.coloured(palette.GOLD if gaps else palette.GREEN)
        verdict = Label(gaps or "All enforced", style, name=f"gaps {seat}")
        verdict.on_click = partial(self._read, seat)
        about = Label(
            " · ".join((army.faction, *army.detachments)), text.SMALL, may_shorten=True, grow=1
        )
        choice = Row(
            side_mark(livery(seat), 18, 34),
            Dropdown(names, army.id, muster, name=f"army {seat}", grow=1),
            tool("Units", partial(self._read, seat), name=f"read {seat}"),
            tool("Build", partial(self._build, seat), name=f"build {seat}"),
            gap=6,
            height=34,
        )
        return Column(choice, Row(about, verdict, gap=8, padding=(26, 0, 0, 0)), gap=1)

    def _warlord(self) -> Widget:
        force, team = self._line_up.force(self._team), self._team
        names = {
            each: f"{force[each.army].squads[each.squad].name}, {_ORDINALS[each.army]} army"
            for each in self._line_up.warlords(team)
        }
        chosen = self._line_up.warlord(team)
        choice: Widget = Label(
            "The team has no Character.", text.NOTE.coloured(palette.DANGER_TEXT), grow=1
        )
        if chosen:
            choice = Dropdown(
                names, chosen, self._setter("warlord"), name=f"warlord {team}", grow=1
            )
        return _field("Warlord", choice, RuleLink("event.roster.warlord", "Rule"))

    def _disposition(self) -> Widget:
        line_up, team = self._line_up, self._team
        known, own = line_up.content.deck.dispositions, teams.dispositions(line_up.force(team))
        names = {each: known[each].name for each in own}
        names |= {e: f"{known[e].name} (not its detachments’)" for e in known if e not in own}
        chosen, change = line_up.disposition(team), self._setter("disposition")
        choice = Dropdown(names, chosen, change, name=f"disposition {team}", grow=1)
        return _field("Disposition", choice, RuleLink("doubles.sequence.mission", "Rule"))

    def _primary(self) -> Widget:
        deck, usual = self._line_up.content.deck, self._line_up.usual_primary(self._team)
        cards = sorted(deck.primaries.values(), key=lambda each: each.name)
        names = {"": f"{deck.primaries[usual].name} (by Dispositions)"}
        names |= {each.id: f"{each.name} (picked freely)" for each in cards}
        chosen = self._side.primary
        choice = Dropdown(
            names, chosen, self._setter("primary"), name=f"primary {self._team}", grow=1
        )
        return _field("Primary", choice, RuleLink(deck.rule(chosen or usual), "Card"))


def _field(title: str, control: Widget, link: Widget) -> Widget:
    end = Row(link, min_width=56, justify="end", align="centre")
    return Row(Label(title, text.NOTE, width=90), control, end, gap=6, height=34)
