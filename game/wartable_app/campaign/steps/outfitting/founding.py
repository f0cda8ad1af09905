"""Founding a gang: the shop, with a checklist, starting skills and the gang's name."""

from collections.abc import Iterator
from functools import partial

from wartable.campaign.books import Member
from wartable.campaign.options import Buy, Hand, Hire, Learn
from wartable.campaign.outfitting import founding
from wartable.campaign.outfitting.skills import access, starting_skills
from wartable.campaign.values import fighter_value
from wartable.engine.words import counted
from wartable.underhive.lists.roster import LONGEST_NAME
from wartable_app.art import text
from wartable_app.campaign import parts
from wartable_app.campaign.steps import skills
from wartable_app.campaign.steps.outfitting import recruits
from wartable_app.campaign.steps.outfitting.panes import HIRE, OutfittingPane
from wartable_app.campaign.steps.pane import Caution
from wartable_app.widgets import (
    Button,
    Column,
    Prompt,
    Row,
    Scroll,
    Text,
    Widget,
)

_SKILLS = "Skills"


class FoundingPane(OutfittingPane):
    finish = "Found the gang"
    delegate = "Found one for me"
    dismissal = "Dismiss"
    pages = (HIRE, "Weapons", "Wargear", _SKILLS)

    def heading(self) -> Widget:
        name = Button("Name", self._name, size=14, height=28, name="name the gang")
        name.tooltip = "Rename the gang"
        return Row(Column(super().heading(), grow=1), name, align="centre")

    def _name(self) -> None:
        def answer(name: str) -> Hand:
            return Hand(self.gang.id, name, "")

        prompt = Prompt(
            self.app,
            "Name the gang",
            lambda name: name == self.gang.name or self.choose(answer(name)),
            text=self.gang.name,
            yes="Rename",
            max_length=LONGEST_NAME,
            objection=lambda name: self.sitting.why_not(answer(name)),
        )
        self.app.push(prompt)

    def under_roster(self) -> Iterator[Widget]:
        checklist = founding.checklist(self.lists, self.books, self.visit)
        checklist.sort(key=lambda each: each.met)
        lines = Column(*map(recruits.requirement, checklist), gap=3)
        yield Scroll(lines, max_height=156, name="checklist")
        lines_of_the_list = (each for each in self.candidates() if isinstance(each.answer, Hire))
        yield Row(*(recruits.hire_button(each, self.hire) for each in lines_of_the_list), gap=4)

    def page(self, name: str) -> Iterator[Widget]:
        if name == HIRE:
            yield from super().page(name)
        elif (fighter := self.fighter) is None:
            yield Text("Hire a fighter to choose for.", text.NOTE, align="centre")
        else:
            yield from self._skills(fighter) if name == _SKILLS else super().page(name)

    def _learns(self, fighter: Member) -> bool:
        first = next(iter(starting_skills(self.lists, self.books, fighter.id)), "")
        return not self.sitting.refusal(Learn(fighter.id, first))

    def _skills(self, fighter: Member) -> Iterator[Widget]:
        rule = "campaign.fighter.starting-advancement"
        if not self._learns(fighter):
            yield parts.explained(self.sitting.why_not(Learn(fighter.id, "")), rule)
            return

        def tool(skill: str) -> Widget:
            if skill in fighter.skills:
                return skills.known()
            return self.button("Choose", Learn(fighter.id, skill), f"learn {skill}")

        yield parts.explained(f"{fighter.name} starts with one of these, free.", rule)
        for each in access(self.lists, self.books, fighter.id).primary:
            yield skills.set_heading(each, "Primary")
            yield from skills.skill_cards(self.lists, each, tool)

    def tools(self, fighter: Member) -> Iterator[Widget]:
        yield from super().tools(fighter)
        if fighter.id >= self.visit.first_fighter and not fighter.sets:
            again = self.button("Hire another like this", Hire(fighter.hired_as), "again")
            again.on_click = partial(self._hire_alike, fighter)
            if (price := fighter_value(self.lists, self.books, fighter.id)) > self.gang.credits:
                again.disabled = f"That costs {price} credits, and {self.gang.credits} are left."
            yield again

    def _hire_alike(self, fighter: Member) -> None:
        wares, new = [each.ware for each in self.books.gear(fighter.id)], len(self.books.fighters)
        if self.sitting.choose(Hire(fighter.hired_as)):
            for ware in wares:
                self.sitting.choose(Buy(ware, new))
        self.changed()

    def advice(self, fighter: Member) -> Iterator[Widget]:
        if not fighter.skills and self._learns(fighter):
            yield Button(
                "Choose a starting skill, free", partial(self.turn_to, _SKILLS), icon="star"
            )
        yield from super().advice(fighter)

    def caution(self) -> Caution:
        size = counted(len(self.members()), "fighter")
        lines = [
            f"{size}, with {self.gang.credits:,} credits left for the Stash.",
            *self.loose_ends(),
            "From now on nothing goes back for a refund, and gear stays on its fighter.",
        ]
        return Caution(f"Found {self.gang.name}?", lines, "Found the gang")
