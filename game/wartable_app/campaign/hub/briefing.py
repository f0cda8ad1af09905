"""A battle that is ready to be fought: what it is about, and the three ways to fight it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from wartable.campaign import jottings
from wartable.campaign.aftermath.prizes import rewards_in_words
from wartable.campaign.arbitration.results import forfeits
from wartable.campaign.arbitration.standings import billing
from wartable.campaign.books import Meeting, Stage
from wartable.engine.words import capitalised, counted, listed
from wartable.underhive.content import Scenario
from wartable_app.art import palette, panels, text
from wartable_app.campaign import battles, cards, parts
from wartable_app.campaign.hub.host import Hub
from wartable_app.campaign.steps import HandEntryScreen
from wartable_app.tables import forms
from wartable_app.tables.underhive import roles
from wartable_app.widgets import (
    Answer,
    Badge,
    Button,
    Caption,
    Column,
    Dialog,
    Icon,
    Label,
    Panel,
    Row,
    RuleLink,
    Scroll,
    Segmented,
    Spacer,
    Text,
    Widget,
)

_REMEMBERED = "campaign.set_up"
_SET_UP = {
    "setup": {"automatic": "Automatic set-up", "full": "Full set-up"},
    "battlefield": {"random": "Random tiles", "book": "Lay the tiles"},
    "measuring": {"open": "Open measuring", "book": "Judge by eye"},
    "hands": {"hidden": "Hidden hands", "open": "Open hands"},
}
_TIPS = {
    "setup": "In the book's full set-up you pick cards and crews, and deploy them.",
    "battlefield": "By the book, the players take turns to lay tiles, doors and barricades.",
    "measuring": "By the book, you measure only after declaring.",
    "hands": "With hidden hands, you take turns to look away from the screen.",
}
_RECONSTRUCTED = "Rebuilt from later printings: details may differ from the book's."


class Briefing(parts.Page):
    """It closes once the meeting has its report."""

    def __init__(self, hub: Hub, meeting: int) -> None:
        super().__init__(hub.sitting.app)
        self._hub, self._sitting, self._number = hub, hub.sitting, meeting
        stored = self.app.recall(_REMEMBERED)
        stored = stored if isinstance(stored, dict) else {}
        self._terms = {
            key: next((each for each in ways if each == stored.get(key)), next(iter(ways)))
            for key, ways in _SET_UP.items()
        }
        self.bind("campaign.by_hand", self._enter)

    @property
    def _meeting(self) -> Meeting:
        return self._sitting.books.meetings[self._number]

    @property
    def _scenario(self) -> Scenario:
        return self._sitting.lists.catalogue.scenarios[self._meeting.scenario]

    def on_resume(self) -> None:
        if self._meeting.stage is Stage.FIGHTING:
            self.rebuild()
        else:
            self.close()

    def build(self) -> Widget:
        meeting = self._meeting
        sides = Row(*map(self._side, meeting.gangs), gap=12, grow=1)
        about = Column(self._story(), sides, self._rewards(), gap=12, grow=1)
        ways = Column(self._on_screen(), self._by_bots(), self._by_hand(), gap=12)
        return self.frame(
            "The Showdown" if meeting.showdown else "Briefing",
            billing(self._sitting.books, meeting),
            Row(about, Scroll(ways, width=430), gap=12),
            Button("Back", self.close, icon="arrow-left", action="back", height=46),
            Spacer(),
            Button("Forfeit…", self._forfeit, icon="flag", kind="quiet", height=46),
        )

    def _story(self) -> Widget:
        scenario = self._scenario
        flag = Badge("Reconstruction", icon="tilde", tooltip=_RECONSTRUCTED)
        title = Row(
            Icon(roles.icon(scenario), 32, palette.GOLD),
            Label(scenario.name, text.Style(28, face="display"), may_shorten=True),
            flag if scenario.approximate else None,
            Spacer(),
            RuleLink(f"underhive.scenario.{scenario.id}", "The scenario in full"),
            gap=12,
            align="centre",
        )
        notes = (parts.explained(words, f"campaign.{rule}") for words, rule in self._notes())
        story = Text(scenario.text, text.Style(17, "#D5D1C6"))
        return Panel(title, story, *notes, look=panels.GILDED, padding=(18, 14))

    def _notes(self) -> list[tuple[str, str]]:
        books, meeting = self._sitting.books, self._meeting
        notes = []
        if captives := meeting.jottings.get(jottings.CAPTIVES):
            names = listed(books.fighters[each].name for each in captives)
            notes.append((f"To be rescued: {names}.", "capture.rescue"))
        if meeting.showdown:
            words = "The winner is Overlord. Bottle tests are passed, unless failed by choice."
            notes.append((words, "showdown.battle"))
        elif books.apotheosis:
            words = "It is the Apotheosis: Desperation, Consolidation and Ignominy apply."
            notes.append((words, "apotheosis.desperation"))
        if len({books.gangs[each].zone for each in meeting.gangs}) > 1:
            words = "Across Zones no Turf is won, and Reputation moves less."
            notes.append((words, "structure.cross-zone"))
        return notes

    def _side(self, gang: int) -> Widget:
        lists, books, scenario = self._sitting.lists, self._sitting.books, self._scenario
        defends = scenario.has_attacker and gang != self._meeting.attacker
        part = ("Defender", roles.DEFENCE_ICON) if defends else ("Attacker", roles.ATTACK_ICON)
        role, roster = scenario.roles[defends], books.roster(gang)
        fit = [each for each in cards.by_rank(roster) if each.available]
        rows = (cards.fighter_row(lists, books, each.id) for each in fit)
        facts = (
            parts.runner(books.gangs[gang]),
            f"Rating {books.gangs[gang].rating:,}",
            f"{len(fit)} of {counted(len(roster), 'fighter')} fit",
        )
        return Panel(
            Row(
                Row(parts.gang_name(books, gang, text.TITLE), grow=1),
                Badge(part[0], palette.GOLD, part[1]) if scenario.has_attacker else None,
                gap=8,
                align="centre",
            ),
            Label(" · ".join(facts), text.NOTE, may_shorten=True),
            Text([text.strong("To win: ", palette.GOLD), scenario.goals[-defends]]),
            Text(f"{roles.crew(role)} {roles.tactics(role)}", text.NOTE),
            Scroll(Column(*rows, gap=4), grow=1),
            look=forms.side_panel(gang),
            gap=6,
            grow=1,
        )

    def _rewards(self) -> Widget:
        link = RuleLink("campaign.rewards.scenario")
        parted = (each.partition(": ") for each in rewards_in_words(self._scenario.id))
        lines = (
            Row(
                Label(head, text.STRONG, width=150, anchor="top"),
                Text(capitalised(words), parts.PROSE, grow=1),
            )
            for head, _, words in parted
        )
        return Panel(Row(Caption("Rewards", grow=1), link), *lines, gap=5)

    @property
    def _is_being_entered(self) -> bool:
        """Then Enter goes on with the form, and begins no battle."""
        sitting, number = self._sitting, self._number
        return battles.has_draft(sitting, number) and not battles.is_kept(sitting, number)

    def _on_screen(self) -> Widget:
        books = self._sitting.books
        people = sum(books.gangs[each].bot is None for each in self._meeting.gangs)
        begun = battles.is_kept(self._sitting, self._number)
        controls: list[Widget] = []
        for key, ways in _SET_UP.items():
            if not begun and (people > 1 or key != "hands"):
                choose = partial(self._set, key)
                control = Segmented(ways, self._terms[key], choose, name=key)
                controls.append(Column(control, tooltip=_TIPS[key]))
        verb = "Go on with the battle" if begun else "Play" if people else "Watch"
        play = Button(
            verb,
            self._hub.grace.guard_until_a_pause(self._play),
            icon="play",
            kind="plain" if self._is_being_entered else "primary",
            action=None if self._is_being_entered else "confirm",
            height=46,
        )
        play.name = "play"
        note = "It is saved as you go, and its result is written into the campaign."
        return _way("monitor", "Play on screen", note, *controls, play)

    def _by_bots(self) -> Widget:
        note = "It is fought in the background. The standard bot stands in for a person."
        go = Button("Let bots play it", self._to_bots, icon="robot", action="campaign.to_bots")
        return _way("robot", "Leave it to bots", note, go)

    def _by_hand(self) -> Widget:
        note = "Fight it with your miniatures, then say what happened."
        begun = battles.has_draft(self._sitting, self._number)
        words = "Go on entering the result" if begun else "Enter the result"
        enter = Button(words, self._enter, icon="pencil", action="campaign.by_hand")
        if self._is_being_entered:
            go_on = self._hub.grace.guard_until_a_pause(self._enter)
            enter = Button(words, go_on, icon="pencil", kind="primary", action="confirm")
        return _way("table-furniture", "At a real table", note, enter)

    def _set(self, key: str, way: str) -> None:
        self._terms[key] = way
        self.app.remember(_REMEMBERED, dict(self._terms))

    def _play(self) -> None:
        terms = dict(self._terms)
        open_hands = terms.pop("hands") == "open"
        battles.play_on_screen(self._sitting, self._meeting, open_hands, **terms)

    def _to_bots(self) -> None:
        self._hub.leave_to_bots(self._number)
        self.close()

    def _enter(self) -> None:
        self.app.push(HandEntryScreen(self.app, self._sitting, self._meeting))

    def _forfeit(self) -> None:
        def button(label: str, choose: Callable[[], object]) -> Widget:
            def press() -> None:
                choose()
                self.app.pop()

            return _LongButton(label, press, kind="danger")

        reports = forfeits(self._sitting.books, self._meeting)
        body = Column(
            parts.explained(
                "The battle is not fought, and the other gang wins. This cannot be undone.",
                "campaign.pre-battle.forfeit",
            ),
            *(button(str(each), partial(self._sitting.choose, each)) for each in reports),
            gap=10,
        )
        cancel = [Answer("Cancel", action="back")]
        self.app.push(Dialog(self.app, "Who forfeits?", body, cancel, width=680))


class _LongButton(Button):
    may_shorten = True


def _way(icon: str, title: str, note: str, *controls: Widget) -> Widget:
    heading = Row(Icon(icon, 24), Label(title, text.TITLE), gap=10, align="centre")
    return Panel(heading, Text(note, text.NOTE), *controls, padding=18, gap=10)
