"""Spending Experience: the Advancement table as it stands for one fighter, and its skill sets."""

from collections.abc import Iterator
from functools import partial

from wartable.campaign.books import Member
from wartable.campaign.outfitting import advancement_table as table
from wartable.campaign.outfitting.advancement_table import Choice, Prospect
from wartable.campaign.outfitting.skills import access
from wartable_app.art import palette, panels, text
from wartable_app.campaign import parts
from wartable_app.campaign.steps import skills
from wartable_app.campaign.steps.card import CardPanel
from wartable_app.campaign.steps.roster import RosterPane
from wartable_app.tables.underhive.builder.parts import notice
from wartable_app.widgets import (
    Badge,
    Button,
    Column,
    Confirm,
    Flow,
    Label,
    Panel,
    Row,
    RuleLink,
    Scroll,
    Segmented,
    Text,
    Widget,
    Words,
)

_TABLE, _SKILLS = _PAGES = ("Advancements", "Skill sets")


class AdvancementPane(RosterPane):
    finish = "Done advancing"
    delegate = "Do this step for me"
    brief_record = True

    def start(self) -> None:
        super().start()
        self._card = CardPanel(self, arranging=True)
        self._pages = Segmented({each: each for each in _PAGES}, _TABLE, self._turn_to)
        self._rows = Column(gap=6)
        self._list = Scroll(self._rows, grow=1)
        middle = Column(self._card, self.record, gap=10, grow=1)
        self.set(self.roster, middle, Panel(self._pages, self._list, grow=1))
        if ready := next(filter(table.can_afford_any, self.members()), None):
            self._selected = ready.id

    @property
    def prompt(self) -> str:
        if any(map(table.can_afford_any, self.members())):
            return super().prompt
        return "Nobody has the Experience for an Advancement. Arrange equipment sets, or go on."

    def trailing(self, member: Member) -> Widget:
        if table.can_afford_any(member):
            return Badge(f"{member.xp} XP", palette.GOLD, "star", tooltip="Enough to advance")
        return Label(f"{member.xp} XP", text.NOTE)

    def refresh(self) -> None:
        self.show_roster()
        if fighter := self.fighter:
            self._card.show(fighter)
            prospects = table.prospects(self.lists, self.books, fighter.id)
            page = self._table if self._pages.value == _TABLE else self._skill_sets
            self._rows.set(*page(fighter, prospects))

    def _turn_to(self, page: str) -> None:
        self._pages.value, self._list.offset = page, 0
        self.refresh()

    def _table(self, fighter: Member, prospects: list[Prospect]) -> Iterator[Widget]:
        if barred := table.barred(fighter):
            yield notice(barred.reason, barred.rule, "cancel", palette.GOLD)
            return
        extra = table.surcharge(fighter)
        costs = (
            f"Earlier Advancements add {extra} XP to each." if extra else "There is no surcharge."
        )
        words: Words = [text.strong(f"{fighter.xp} XP to spend. ", palette.GOLD), costs]
        yield parts.explained(words, "campaign.advance.surcharge")
        yield from map(self._prospect, prospects)

    def _prospect(self, prospect: Prospect) -> Widget:
        open_ = any(not each.refusal for each in prospect.choices)
        sums = f"{prospect.xp - prospect.surcharge} + {prospect.surcharge} = " * bool(
            prospect.surcharge
        )
        cost = text.strong(f"{prospect.xp} XP", palette.GOLD if open_ else palette.MUTED)
        title = text.STRONG.coloured(palette.TEXT if open_ else palette.MUTED)
        if prospect.row == table.CHOSEN_PRIMARY:
            browse = partial(self._turn_to, _SKILLS)
            buttons = [Button("See the skills", browse, size=14, height=30, icon="star")]
        else:
            buttons = [self._buy(prospect, each, each.label) for each in prospect.choices]
        refusals = [each.refusal.reason for each in prospect.choices if each.refusal]
        return Panel(
            Row(
                Text(prospect.title, title, grow=1),
                Label([sums, cost, f"  value +{prospect.worth}"], text.SMALL, anchor="top"),
                gap=10,
            ),
            Row(
                Flow(*buttons, gap=4, grow=1),
                RuleLink(prospect.rule, "Rule", anchor="bottom"),
                gap=8,
            ),
            None if open_ else Text(max(refusals, key=refusals.count), text.SMALL),
            look=panels.INSET if open_ else panels.DISABLED,
            padding=(10, 6, 8, 8),
            gap=4,
            name=prospect.row,
        )

    def _buy(self, prospect: Prospect, choice: Choice, words: str) -> Button:
        answer = choice.answer
        rolled = answer.choice in self.lists.skills
        return Button(
            words,
            partial(self._ask, prospect, choice) if rolled else partial(self.choose, answer),
            size=14,
            height=30,
            name=f"{answer.row} {answer.choice}",
            disabled=choice.refusal.reason if choice.refusal else "",
        )

    def _ask(self, prospect: Prospect, choice: Choice) -> None:
        words = f"It costs {prospect.xp} XP. A D6 picks the skill, so it cannot be undone."
        body = Column(Text(words), *skills.skill_cards(self.lists, choice.answer.choice), gap=6)
        buy = partial(self.choose, choice.answer)
        self.app.push(Confirm(self.app, f"A random {choice.label} skill?", body, buy, yes="Roll"))

    def _skill_sets(self, fighter: Member, prospects: list[Prospect]) -> Iterator[Widget]:
        chosen = next((each for each in prospects if each.row == table.CHOSEN_PRIMARY), None)
        choices = {each.answer.choice: each for each in chosen.choices} if chosen else {}

        def tool(skill: str) -> Widget | None:
            if skill in fighter.skills:
                return skills.known()
            if chosen is None or skill not in choices:
                return None
            return self._buy(chosen, choices[skill], f"Learn: {chosen.xp} XP")

        own = access(self.lists, self.books, fighter.id)
        ranks = dict.fromkeys(own.primary, "Primary") | dict.fromkeys(own.secondary, "Secondary")
        for each in dict.fromkeys((*ranks, *self.lists.skills)):
            yield skills.set_heading(each, ranks.get(each, ""))
            yield from skills.skill_cards(self.lists, each, tool)
