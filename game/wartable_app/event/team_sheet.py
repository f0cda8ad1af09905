"""Enters a team, or amends one. Army lists are optional, and are checked as they are chosen."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from wartable.doubles.lists import teams as team_rules
from wartable.doubles.lists.rosters import Roster
from wartable.errors import BadFile, IllegalChoice
from wartable.event import entries
from wartable.event.record import LONGEST_NAME, Event, Team
from wartable.storage.doubles import pasting
from wartable.storage.doubles.armies import filed
from wartable.storage.doubles.army_files import read_roster
from wartable.storage.event import armies
from wartable.storage.files import suffix_of
from wartable_app.art import palette, text
from wartable_app.decks.parts import clipboard, notice
from wartable_app.event import parts
from wartable_app.event.desk import Desk
from wartable_app.match.keeper import cause_of
from wartable_app.screens.opening import opens_elsewhere
from wartable_app.widgets import (
    Button,
    Column,
    Dropdown,
    Overlay,
    Row,
    RuleLink,
    Scroll,
    Spacer,
    Text,
    TextEntry,
    Widget,
)

_SEATS = (0, 1)
_LONGEST_SHOWN = 400


class TeamSheet(Overlay):
    def __init__(self, desk: Desk, team: Team | None) -> None:
        super().__init__(desk.app)
        self._desk, self._before = desk, team or Team("")
        entry, team = partial(TextEntry, max_length=LONGEST_NAME), self._before
        self._name = entry(team.name, name="team")
        self._players = [entry(team.players[e], name=f"player {e + 1}") for e in _SEATS]
        self._factions = [entry(team.factions[e], name=f"faction {e + 1}") for e in _SEATS]
        self._disposition, self._warlord = team.disposition, team.warlord
        self._lists = [each.id for each in team.armies] or ["", ""]
        self._rosters: dict[str, Roster] | None = None
        """The lists on offer, by id, once they have been asked for."""
        if team.armies:
            self._load_lists()

    def _load_lists(self) -> None:
        self._rosters = {}
        try:
            kept = armies.rosters_of(self._desk.file.folder, self._before)
        except BadFile as fault:
            self.app.refuse(str(fault))
            kept, self._lists = [], ["", ""]
        self._rosters = dict(zip(self._lists, kept, strict=False))
        self._offer(each.roster for each in filed() if each.roster)

    def _offer(self, rosters: Iterable[Roster]) -> None:
        self._rosters = (self._rosters or {}) | {armies.listed(e).id: e for e in rosters}

    @property
    def _chosen(self) -> list[Roster]:
        return [self._rosters[each] for each in self._lists if each and self._rosters]

    def build(self) -> Widget:
        new = not self._before.id
        disposition = Dropdown(
            parts.dispositions(), self._disposition, self._dispose, name="disposition"
        )
        seats = (
            parts.fields(
                parts.field(f"Player {seat + 1}", self._players[seat]),
                parts.field("Faction", self._factions[seat]),
                *([] if self._rosters is None else [self._list_field(seat)]),
            )
            for seat in _SEATS
        )
        ask = Button("Add army lists", self._ask_for_lists, icon="format-list-bulleted")
        buttons = Row(
            ask if self._rosters is None else None,
            Spacer(),
            Button("Save and add another", partial(self._save, True)) if new else None,
            Button("Save", self._save, kind="primary", action="confirm", min_width=110),
            gap=10,
        )
        return self.sheet(
            "Add a team" if new else "Edit the team",
            "account-multiple",
            parts.fields(
                parts.field("Team", self._name), parts.field("Force Disposition", disposition)
            ),
            *seats,
            *self._verdict(),
            buttons,
            width=1040,
            anchor="centre",
        )

    def _list_field(self, seat: int) -> Widget:
        names = {k: f"{e.name} ({e.limit:,})" for k, e in (self._rosters or {}).items()}
        pick = Dropdown(
            {"": "None"} | names,
            self._lists[seat],
            partial(self._choose, seat),
            name=f"list {seat + 1}",
            grow=1,
        )
        paste = Button(
            "",
            partial(self._paste, seat),
            icon="content-paste",
            tooltip="Paste a list from the official app or New Recruit",
            name=f"paste {seat + 1}",
        )
        return parts.field("Army list", Row(pick, paste, gap=6))

    def _verdict(self) -> list[Widget]:
        if self._rosters is None:
            return []
        if len(self._chosen) < len(_SEATS):
            words = "Choose both lists, paste them, or drop their files here. They are optional."
            return [Text(words, text.NOTE)]
        both = [armies.mustered(each).army for each in self._chosen]
        leaders: dict[tuple[int, int] | None, str] = {
            (
                each.army,
                each.squad,
            ): f"{both[each.army].squads[each.squad].name}, of player {each.army + 1}"
            for each in team_rules.warlords(both)
        }
        if self._warlord not in leaders:
            self._warlord = next(iter(leaders), None)
        names = parts.dispositions()
        offered = ", ".join(names[each] for each in team_rules.dispositions(both))
        try:
            armies.require_legal(self._team(), self._chosen, self._desk.event.points)
            verdict = notice("The team is legal.", "check-circle", palette.GREEN)
        except IllegalChoice as refusal:
            verdict = notice(refusal.reason, "alert", palette.DANGER_TEXT, RuleLink(refusal.rule))
        lost = [f"{each.name}: {words}" for each in self._chosen for words in each.unmatched]
        notes = Column(verdict, *(notice(e, "information", palette.GOLD) for e in lost), gap=6)
        leaders = leaders or {None: "None"}
        warlord = Dropdown(leaders, self._warlord, self._crown, name="warlord")
        return [
            parts.fields(
                parts.field("Warlord", warlord),
                parts.field("Dispositions on offer", Text(offered or "None", text.BODY)),
            ),
            Scroll(notes, max_height=110),
        ]

    def on_enter(self) -> None:
        self.focus.set(self._name)

    def on_drop(self, path: Path) -> None:
        """To the first player who has no list."""
        if opens_elsewhere(self.app, path, "doubles roster"):
            return
        try:
            is_ours = suffix_of(path) == ".toml"
            roster = read_roster(path) if is_ours else pasting.import_file(path).roster
        except BadFile as fault:
            self.app.refuse(entries.tidied(str(fault))[:_LONGEST_SHOWN])
        else:
            self._take(1 if self._lists[0] else 0, roster)

    def _paste(self, seat: int) -> None:
        try:
            self._take(seat, pasting.import_text(clipboard()).roster)
        except BadFile as fault:
            self.app.refuse(entries.tidied(str(fault))[:_LONGEST_SHOWN])

    def _take(self, seat: int, roster: Roster) -> None:
        if self._rosters is None:
            self._load_lists()
        self._offer([roster])
        self._choose(seat, armies.listed(roster).id)

    def _ask_for_lists(self) -> None:
        self._load_lists()
        self.rebuild()

    def _choose(self, seat: int, id_: str) -> None:
        self._lists[seat], self._warlord = id_, None
        if id_ and self._rosters:
            self._factions[seat].text = armies.mustered(self._rosters[id_]).army.faction
        self.rebuild()

    def _dispose(self, disposition: str) -> None:
        self._disposition = disposition
        self.rebuild()

    def _crown(self, warlord: tuple[int, int] | None) -> None:
        self._warlord = warlord
        self.rebuild()

    def _team(self) -> Team:
        kept = {each.id: each for each in self._before.armies}
        rosters = self._rosters or {}
        return replace(
            self._before,
            name=self._name.text,
            players=(self._players[0].text, self._players[1].text),
            factions=(self._factions[0].text, self._factions[1].text),
            disposition=self._disposition,
            armies=tuple(kept.get(e) or armies.listed(rosters[e]) for e in self._lists if e),
            warlord=self._warlord if all(self._lists) else None,
        )

    def _entered(self, event: Event) -> Event:
        team = self._team()
        changed = entries.amend(event, team) if team.id else entries.enter(event, [team])
        armies.require_legal(team, self._chosen, event.points)
        for number, table in enumerate(event.rounds[-1].tables if event.rounds else (), 1):
            begun = team.id in table.teams and self._desk.file.has_game(len(event.rounds), number)
            if begun and team.disposition != self._before.disposition:
                reason = f"Its game at table {number} has begun with that Disposition."
                raise IllegalChoice("event.roster.disposition", reason)
        try:
            for roster in self._chosen:
                armies.keep(self._desk.file.folder, roster)
        except OSError as error:
            raise IllegalChoice("", f"The lists cannot be kept: {cause_of(error)}.") from None
        return changed

    def _save(self, another: bool = False) -> None:
        what = f"{'editing' if self._before.id else 'adding'} {self._name.text.strip()}"
        if self._desk.change(what, self._entered):
            self.close()
            if another:
                self.app.push(TeamSheet(self._desk, None))
