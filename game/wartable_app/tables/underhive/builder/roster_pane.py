"""The gang's fighters, the hiring of more, and what stands between it and the table."""

from dataclasses import replace
from functools import partial

from wartable.errors import IllegalChoice
from wartable.underhive.content import Rank, Recruit
from wartable.underhive.lists import Fault, Hire, faults, shopping
from wartable.underhive.lists.at_random import fresh_name
from wartable.underhive.lists.roster import called, fighter_cost, name_of
from wartable_app.art import palette, panels, text
from wartable_app.tables.building.parts import flag, standing
from wartable_app.tables.underhive.builder import parts
from wartable_app.tables.underhive.builder.pane import Pane
from wartable_app.widgets import (
    Caption,
    Column,
    Divider,
    Grid,
    Label,
    Panel,
    Row,
    Scroll,
    Widget,
)


class RosterPane(Pane):
    def start(self) -> None:
        self._rows = Column(gap=4)
        self._list = Scroll(self._rows, grow=1, min_height=120)
        self._refusal: IllegalChoice | None = None
        self._revealed = -1

    def refresh(self) -> None:
        refusal, self._refusal = self._refusal, None
        draft = self.draft
        found = faults(draft.catalogue, draft.roster)
        names = called(draft.roster)
        self._rows.set(*(self._row(index, name, found) for index, name in enumerate(names)))
        recruits = draft.catalogue.houses[draft.roster.house].recruits
        self.set(
            Caption(f"Fighters: {len(names)}"),
            self._list,
            Divider(),
            standing([(each, each.fighter) for each in found], self._select),
            parts.notice(
                refusal.reason, refusal.rule, "cancel", palette.DANGER_TEXT, name="refusal"
            )
            if refusal
            else None,
            Grid(*map(self._hire_button, recruits), columns=len(recruits), gap=6),
        )

    def arrange(self) -> None:
        super().arrange()
        if self._revealed != self.draft.selected and self._rows.children:
            self._revealed = self.draft.selected
            self._list.reveal(self._rows.children[self._revealed].rect)

    def hire(self, fighter: Hire) -> None:
        """Under a new name."""
        catalogue, roster = self.draft.catalogue, self.draft.roster
        named = replace(fighter, name=fresh_name(catalogue, roster, parts.chance()))
        try:
            self.draft.change(*shopping.hire(catalogue, roster, named))
        except IllegalChoice as refusal:
            self._refusal = refusal
        self.changed()

    def _select(self, index: int) -> None:
        self.draft.selected = index
        self.changed()

    def _row(self, index: int, name: str, found: list[Fault]) -> Widget:
        catalogue, roster = self.draft.catalogue, self.draft.roster
        fighter = roster.fighters[index]
        weapons = ", ".join(name_of(catalogue, arm.weapon) for arm in fighter.arms)
        fault = next((each for each in found if each.fighter == index), None)
        rank = text.Run(f"  {fighter.rank.capitalize()}", text.SMALL.coloured(palette.LINK))
        words = Column(
            Label(
                [name] if fighter.rank == Rank.GANGER else [name, rank],
                text.STRONG,
                may_shorten=True,
            ),
            Label(weapons or "Unarmed", text.SMALL, may_shorten=True),
            grow=1,
        )
        line = Row(
            parts.portrait(catalogue, roster, fighter, 40),
            words,
            flag(fault) if fault else None,
            Label(
                str(fighter_cost(catalogue, roster, fighter)), text.STRONG.coloured(palette.LINK)
            ),
            gap=9,
            align="centre",
        )
        return Panel(
            line,
            look=panels.SELECTED if index == self.draft.selected else panels.INSET,
            on_click=partial(self._select, index),
            padding=(6, 2, 10, 2),
            name=f"fighter {index}",
        )

    def _hire_button(self, line: Recruit) -> Widget:
        recruit = Hire("", line.rank)
        closed = parts.refused(
            partial(shopping.hire, self.draft.catalogue, self.draft.roster, recruit)
        )
        style = text.STRONG.coloured(palette.FAINT if closed else palette.TEXT)
        hint = f"Hire a {line.rank.capitalize()} ({{key:builder.{line.rank}}})"
        return Panel(
            Label(f"+ {line.rank.capitalize()}", style, align="centre"),
            Label(f"{line.cost} credits", text.SMALL, align="centre"),
            look=panels.DISABLED if closed else panels.BUTTON,
            on_click=partial(self.hire, recruit),
            padding=(4, 5),
            gap=0,
            name=f"hire {line.rank}",
            action=f"builder.{line.rank}",
            tooltip=closed.reason if closed else hint,
        )
