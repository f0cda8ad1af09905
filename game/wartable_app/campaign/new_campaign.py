"""Who takes part in a new campaign, and on what terms."""

from __future__ import annotations

import secrets
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

from wartable.campaign.arbitration import entrants, opening
from wartable.campaign.arbitration.entrants import FEWEST_GANGS, MOST_GANGS, Entrant
from wartable.engine.words import counted
from wartable.errors import IllegalChoice
from wartable.storage import folders
from wartable.storage.campaign.files import CampaignFile
from wartable.storage.campaign.lists import load_lists
from wartable.storage.campaign.shelf import list_campaigns
from wartable_app.art import palette, panels, text
from wartable_app.campaign import entrance, parts
from wartable_app.campaign.entrant_fields import EntrantFields
from wartable_app.match.keeper import cause_of
from wartable_app.screens.launch import USUAL_BOT
from wartable_app.tables import forms
from wartable_app.tables.parts import stepper
from wartable_app.widgets import (
    Badge,
    Button,
    Caption,
    Column,
    Dialog,
    Divider,
    Label,
    Panel,
    Row,
    RuleLink,
    Scroll,
    Spacer,
    Stack,
    Text,
    TextEntry,
    Toggle,
    Widget,
)

if TYPE_CHECKING:
    from wartable_app.app import App

_USUAL_GANGS = _USUAL_CYCLES = 4
_HOUSE_WIDTH, _RUNNER_WIDTH = 170, 160

HOUSE_RULE_NOTE = "A random skill or territory that does nothing on flat tables may be re-rolled."
OWN_DICE = "Roll our own dice"
OWN_DICE_NOTE = "People enter their rolls before and after battles, as at a real table."


def _fresh_title() -> str:
    taken = {each.name for each in list_campaigns()}
    titles = (f"The Sump War {number}" if number > 1 else "The Sump War" for number in count(1))
    return next(each for each in titles if each not in taken)


class NewCampaignScreen(parts.Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._lists, self._fault = forms.sound_content(load_lists)
        self._seed = secrets.randbits(48)
        self._title = TextEntry(_fresh_title(), max_length=opening.LONGEST_TITLE, name="title")
        self._cycles = _USUAL_CYCLES
        self._house_rule = Toggle("Re-roll what needs height", True, lambda _: None)
        self._own_dice = Toggle(OWN_DICE, False, lambda _: None)
        self._summary = Label("", text.PROMPT, align="right", may_shorten=True, grow=1)
        self._start = Button(
            "Start", self._begin, icon="play", kind="primary", size=20, action="confirm", width=220
        )
        self._rows = Column(gap=4)
        self._scroll = Scroll(self._rows, grow=1)
        self._added = count()
        self._gangs: list[EntrantFields] = []
        for _ in range(_USUAL_GANGS):
            self._add()

    def build(self) -> Widget:
        self._review()
        self._rows.set(*map(self._row, range(len(self._gangs))))
        add = Button("Add a gang", self._add_and_show, icon="plus", action="campaign.add")
        if len(self._gangs) >= MOST_GANGS:
            add.disabled = f"A campaign has room for {MOST_GANGS} gangs."
        heads = Row(
            Spacer(width=26),
            Caption("Gang", grow=1),
            Caption("House", width=_HOUSE_WIDTH),
            Caption("Run by", width=_RUNNER_WIDTH),
            Caption("Player's name", grow=1),
            Spacer(width=38),
            gap=10,
            padding=(12, 0, 8, 0),
        )
        note = "Each gang is founded next, on 1,000 credits. More than eight are split into Zones."
        gangs = Panel(
            heads,
            self._scroll,
            Divider(),
            Row(
                add,
                Text(note, text.NOTE, grow=1),
                RuleLink("campaign.structure.zones"),
                gap=14,
                align="centre",
            ),
            padding=18,
            grow=1,
        )
        body = Column(
            forms.content_warning(self._fault, self._read_again) if self._fault else None,
            Row(self._terms(), gangs, gap=12, grow=1),
            gap=12,
        )
        back = Button("Back", self.close, icon="arrow-left", action="back", height=46)
        return self.frame("Underhive", "New campaign", body, back, self._summary, self._start)

    def _terms(self) -> Widget:
        cycles = stepper(self._cycles, 1, opening.MOST_CYCLES, self._set_cycles, "cycles")
        calendar = "Every gang is offered a battle in each. The Showdown follows the last."
        houses = (self._lists.catalogue.houses[each] for each in self._lists.houses)
        terms = Column(
            Caption("The campaign's name"),
            self._title,
            Divider(),
            Row(Label("Cycles in the first Turf War", grow=1), cycles, align="centre"),
            parts.explained(calendar, "campaign.structure.cycles", text.SMALL),
            Divider(),
            Row(self._house_rule, Spacer(), Badge("House rule", palette.VIOLET)),
            Text(HOUSE_RULE_NOTE, text.SMALL),
            self._own_dice,
            Text(OWN_DICE_NOTE, text.SMALL),
            Divider(),
            Caption("The Houses"),
            *(
                Text([text.strong(f"{each.name}. ", base=text.NOTE), each.blurb], text.NOTE)
                for each in houses
            ),
            gap=10,
        )
        return Panel(Scroll(terms), padding=18, width=440)

    def _row(self, place: int) -> Widget:
        fields = self._gangs[place]
        drop = Button("", partial(self._drop, place), icon="close", kind="quiet")
        drop.name, drop.tooltip = f"drop {place}", "Leave this gang out"
        if len(self._gangs) <= FEWEST_GANGS:
            drop.disabled = f"A campaign needs {FEWEST_GANGS} gangs or more."
        line = Row(
            parts.emblem(place, 26),
            Stack(fields.name, grow=1),
            Stack(fields.house, width=_HOUSE_WIDTH),
            Stack(fields.runner, width=_RUNNER_WIDTH),
            Stack(fields.player, grow=1),
            drop,
            gap=10,
            align="centre",
        )
        return Panel(line, look=panels.INSET, padding=(12, 6, 8, 6))

    @property
    def _entrants(self) -> list[Entrant]:
        return [each.entrant for each in self._gangs]

    def _add(self) -> None:
        houses = list(self._lists.houses)
        house = houses[len(self._gangs) % len(houses)]
        entrant = Entrant(house, bot=USUAL_BOT if self._gangs else None)
        suffix = f" {next(self._added)}"
        self._gangs.append(EntrantFields(self._lists, entrant, self._review, suffix))

    def _add_and_show(self) -> None:
        self._add()
        self.rebuild()
        self.fit(self.rect.size)
        self._scroll.scroll_to_share(1)

    def _drop(self, place: int) -> None:
        del self._gangs[place]
        self.rebuild()

    def _set_cycles(self, cycles: int) -> None:
        self._cycles = cycles
        self._review()

    def _read_again(self) -> None:
        self._lists, self._fault = forms.sound_content(load_lists)
        self.rebuild()

    def _review(self) -> None:
        """Show the names that blanks will be given, or what stands in the way of starting."""
        try:
            named = entrants.completed(self._lists, (), self._entrants, self._seed)
        except IllegalChoice as refusal:
            self._start.disabled = refusal.reason
            self._summary.text = [text.strong(refusal.reason, palette.DANGER_TEXT, text.PROMPT)]
            return
        for fields, each in zip(self._gangs, named, strict=True):
            fields.name.placeholder, fields.player.placeholder = each.name, each.player
        self._rows.redraw()
        bots = sum(each.bot is not None for each in named)
        sides = (len(named) - bots, "person", "people"), (bots, "bot", "bots")
        who = " and ".join(counted(*each) for each in sides if each[0])
        self._start.disabled = ""
        self._summary.text = f"{who}, over {counted(self._cycles, 'Cycle')}  "

    def _begin(self) -> None:
        try:
            campaign = opening.begin(
                self._lists,
                self._seed,
                self._title.text,
                self._entrants,
                cycles=self._cycles,
                reroll_height=self._house_rule.value,
                picks_dice=self._own_dice.value,
            )
            file = CampaignFile.create(campaign)
        except IllegalChoice as refusal:
            self.app.refuse(refusal.reason, refusal.rule)
        except OSError as error:
            words = f"It cannot be written to {folders.campaigns()}: {cause_of(error)}."
            self.app.push(Dialog(self.app, "The campaign cannot be saved", words, width=680))
        else:
            entrance.enter(self.app, file)
