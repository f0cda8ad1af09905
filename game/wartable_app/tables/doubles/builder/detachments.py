"""The sheet on which an army's detachments are read and chosen."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from wartable.doubles.lists import building, limits
from wartable.doubles.lists.rosters import Roster
from wartable.doubles.lists.sheets import Codex, Detachment
from wartable.doubles.powers import effects
from wartable.engine.words import listed
from wartable.storage.doubles.cards import load_deck
from wartable_app.art import palette, panels, text
from wartable_app.tables.building.draft import Draft
from wartable_app.tables.building.parts import notice
from wartable_app.tables.doubles.builder import parts
from wartable_app.tables.massed.unit_card import section
from wartable_app.widgets import (
    Badge,
    Button,
    Column,
    Icon,
    Label,
    Overlay,
    Panel,
    Row,
    RuleLink,
    Scroll,
    Spacer,
    Text,
    Widget,
)

if TYPE_CHECKING:
    from wartable_app.app import App


def dispositions_of(detachment: Detachment) -> str:
    known = load_deck().dispositions
    return listed((known[e].name for e in detachment.dispositions), "or") or "No Disposition"


def rules_of(detachment: Detachment) -> list[Widget]:
    def of_kind(stratagem: bool) -> list[Widget]:
        wanted = (e for e in detachment.abilities if (e.kind == "stratagem") == stratagem)
        return [parts.ability(each) for each in wanted]

    enhancements = [parts.ability(e.ability, f"{e.points} points") for e in detachment.enhancements]
    return [
        *section("Detachment rules", of_kind(False)),
        *section("Stratagems", of_kind(True)),
        *section("Enhancements", enhancements),
    ]


class DetachmentSheet(Overlay):
    def __init__(
        self, app: App, codex: Codex, draft: Draft[Roster], apply: Callable[[Roster], None]
    ) -> None:
        super().__init__(app)
        self._codex, self._draft, self._apply = codex, draft, apply
        taken = draft.roster.detachments
        self._every = sorted(
            codex.detachments.values(), key=lambda e: (e.id not in taken, not _enforced(e), e.name)
        )
        self._rows = Column(gap=4)
        self._page = Panel(look=panels.INSET, grow=1, gap=8)
        self._tally = Label("", text.NOTE, name="detachment points")
        self._done = Row()
        if self._every:
            self._show(self._every[0])

    def build(self) -> Widget:
        size = limits.size_for(self._draft.roster.limit)
        foot = Row(
            self._tally,
            parts.house_rule() if size.house_rule else None,
            RuleLink("doubles.muster.detachments", "Rule"),
            Spacer(),
            self._done,
            gap=12,
            align="centre",
        )
        body = Row(Scroll(self._rows, width=420), self._page, gap=12, grow=1)
        title = f"Detachments: {self._codex.name}"
        return self.sheet(title, "sitemap", body, foot, max_width=1200, max_height=860)

    def _show(self, shown: Detachment) -> None:
        roster = self._draft.roster
        spent = sum(self._codex.detachments[each].cost for each in roster.detachments)
        most = limits.size_for(roster.limit).detachment_points
        self._tally.text = f"{spent} of {most} Detachment Points. One on its own may cost more."
        key = "confirm" if roster.detachments else None
        self._done.set(Button("Done", self.close, icon="check", action=key))
        self._rows.set(*(self._row(each, each is shown) for each in self._every))
        self._page.set(
            Label(shown.name, text.NAME.coloured(palette.GOLD), may_shorten=True),
            Text(f"{shown.cost} DP · Force Disposition: {dispositions_of(shown)}", text.NOTE),
            Scroll(Column(*rules_of(shown), gap=8), grow=1),
            *self._choices(shown),
        )

    def _choices(self, shown: Detachment) -> list[Widget | None]:
        roster = self._draft.roster
        taken = roster.detachments

        def button(words: str, icon: str, ids: tuple[str, ...], disabled: str = "") -> Button:
            take, main = partial(self._take, shown, ids), ids == (shown.id,)
            return Button(
                words, take, icon=icon, kind="primary" if main else "plain", disabled=disabled
            )

        if shown.id in taken:
            rest = tuple(each for each in taken if each != shown.id)
            return [Row(button("Leave it out", "minus", rest), justify="end")]
        if not taken:
            first = button("Take it", "check", (shown.id,))
            first.action = "confirm"
            return [Row(first, justify="end")]
        closed = building.why_not_detachment(self._codex, roster, shown.id)
        both = button(
            "Take it as well", "plus", (*taken, shown.id), closed.reason if closed else ""
        )
        return [
            notice(f"With both: {closed.reason}", closed.rule, "cancel", palette.MUTED)
            if closed
            else None,
            Row(
                button("Take it instead", "swap-horizontal", (shown.id,)),
                both,
                gap=8,
                justify="end",
            ),
        ]

    def _take(self, shown: Detachment, ids: tuple[str, ...]) -> None:
        self._apply(building.with_detachments(self._codex, self._draft.roster, ids))
        self._show(shown)

    def _row(self, each: Detachment, shown: bool) -> Widget:
        taken = each.id in self._draft.roster.detachments
        words = Column(
            Label(each.name, text.STRONG, may_shorten=True),
            Label(dispositions_of(each), text.SMALL, may_shorten=True),
            grow=1,
        )
        line = Row(
            Icon(
                "check-circle" if taken else "circle-outline",
                20,
                palette.GREEN if taken else palette.FAINT,
            ),
            words,
            Badge("Enforced", palette.GREEN) if _enforced(each) else None,
            Label(f"{each.cost} DP", parts.POINTS),
            gap=8,
            align="centre",
        )
        return Panel(
            line,
            look=panels.SELECTED if shown else panels.INSET,
            on_click=partial(self._show, each),
            padding=(8, 2, 10, 2),
            name=f"detachment {each.id}",
        )


def _enforced(detachment: Detachment) -> bool:
    return bool(detachment.abilities) and all(effects.enforced(e.id) for e in detachment.abilities)
