"""Building an offer that frees a captive, from what both gangs have."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Literal

from wartable.campaign import telling, values
from wartable.campaign.arbitration.ransom import in_words
from wartable.campaign.options import Goods, Ransom
from wartable_app.art import palette, panels, text
from wartable_app.campaign import cards, parts
from wartable_app.campaign.sitting import Sitting
from wartable_app.tables.parts import stepper
from wartable_app.tables.underhive.builder.parts import notice
from wartable_app.widgets import (
    Button,
    Caption,
    Column,
    Dropdown,
    Icon,
    Label,
    Overlay,
    Panel,
    Row,
    RuleLink,
    Scroll,
    Text,
    TextEntry,
    Widget,
    Words,
)

if TYPE_CHECKING:
    from wartable_app.app import App

_RULE = "campaign.capture.ransom"
_Kind = Literal["captives", "items", "territories"]


def partners(sitting: Sitting, gang: int) -> list[int]:
    """The gangs that hold one of its fighters, or have one in its hands."""
    books = sitting.books
    captors = {each.captor for each in books.roster(gang) if each.captor is not None}
    return sorted(captors | {each.gang for each in books.captives(gang)})


class _Side(Panel):
    """What one gang hands over. It starts with the other's fighters that it holds."""

    def __init__(self, sitting: Sitting, gang: int, to: int, changed: Callable[[], None]) -> None:
        super().__init__(look=panels.WELL, grow=1)
        self._sitting, self._gang, self._changed = sitting, gang, changed
        books, own = sitting.books, sitting.books.gangs[gang]
        theirs = [each.id for each in books.captives(gang) if each.gang == to]
        self._picked: dict[_Kind, list[int]] = {"captives": theirs, "items": [], "territories": []}
        self._turf = 0
        self.credits = TextEntry(
            "", lambda _: changed(), placeholder="0", max_length=7, name=f"credits {gang}", width=96
        )
        self._things = Column(*self._rows(), gap=4)
        self.set(
            Row(parts.gang_name(books, gang, text.TITLE), Label("give", text.NOTE), gap=8),
            Row(
                Label(f"Credits, of {own.credits:,}", grow=1),
                self.credits,
                Label(f"Turf, of {own.turf}"),
                stepper(0, 0, max(0, own.turf - 1), self._set_turf, f"turf {gang}"),
                gap=12,
                align="centre",
            ),
            Scroll(self._things, grow=1),
        )

    @property
    def goods(self) -> Goods | None:
        """None while the credits are not a number."""
        typed = self.credits.text.replace(",", "").strip() or "0"
        if not typed.isdecimal():
            return None
        captives, items, territories = map(tuple, self._picked.values())
        return Goods(int(typed), captives, items, territories, self._turf)

    def _set_turf(self, turf: int) -> None:
        self._turf = turf
        self._changed()

    def _rows(self) -> Iterator[Widget]:
        lists, books, gang = self._sitting.lists, self._sitting.books, self._gang
        if captives := books.captives(gang):
            yield Caption("Captives")
        for each in captives:
            worth = values.fighter_value(lists, books, each.id)
            about = f"{telling.role_name(lists, each)} of {books.gangs[each.gang].name}"
            picture = cards.portrait(lists, books, each.id, 34)
            yield self._row("captives", each.id, each.name, f"worth {worth}, {about}", picture)
        if stash := books.stash(gang):
            yield Caption("Stash")
        for item in stash:
            about = f"worth {values.item_value(lists, books, item)}"
            yield self._row("items", item.id, telling.ware_name(lists, item.ware), about)
        if holdings := books.holdings(gang):
            yield Caption("Special Territories")
        for land in holdings:
            link = RuleLink(f"campaign.territory.{land.kind}", "What it does")
            yield self._row("territories", land.id, telling.territory_name(land.kind), "", link)
        if not (captives or stash or holdings):
            yield Text("No captives, Special Territories or anything in the Stash.", text.NOTE)

    def _row(
        self, kind: _Kind, id_: int, name: str, about: str, last: Widget | None = None
    ) -> Widget:
        picked = id_ in self._picked[kind]
        box = "checkbox-marked" if picked else "checkbox-blank-outline"
        words: Words = [name, text.Run(f"   {about}", text.SMALL)]
        line = Row(
            Icon(box, 20, palette.GOLD if picked else palette.FAINT),
            Label(words, text.STRONG, may_shorten=True, grow=1),
            last,
            gap=9,
            align="centre",
            min_height=34,
        )
        return Panel(
            line,
            look=panels.SELECTED if picked else panels.INSET,
            on_click=partial(self._toggle, kind, id_),
            padding=(10, 2),
            name=f"{kind} {id_}",
        )

    def _toggle(self, kind: _Kind, id_: int) -> None:
        self._picked[kind] = sorted({*self._picked[kind]} ^ {id_})
        self._things.set(*self._rows())
        self._changed()


class RansomScreen(Overlay):
    """It closes once the offer has been put, and tells of the answer if a bot gives it."""

    needs = (1240, 720)

    def __init__(self, app: App, sitting: Sitting, proposer: int, other: int | None = None) -> None:
        super().__init__(app)
        self.sitting, self._proposer = sitting, proposer
        self._other = next(iter(partners(sitting, proposer)), None) if other is None else other
        self._sides: list[_Side] = []
        self._terms = Column(justify="centre", grow=1, name="terms")
        self._put = Button(
            "Put the offer", self._offer, icon="handshake", kind="primary", action="confirm"
        )

    def build(self) -> Widget:
        books, proposer, other = self.sitting.books, self._proposer, self._other
        if other is None:
            advice = f"{books.gangs[proposer].name} hold no captive, and none of theirs is held."
            nothing = parts.nothing("handcuffs", "Nobody to ransom", advice)
            return self.sheet("Ransom", "handcuffs", nothing, width=600, height=300)
        names = {
            each: books.gangs[each].name for each in (*partners(self.sitting, proposer), other)
        }
        advice = "Any swap will do, if it sends a captive home. The other gang may refuse it."
        self._sides = [
            _Side(self.sitting, giver, taker, self._check)
            for giver, taker in ((proposer, other), (other, proposer))
        ]
        self._check()
        return self.sheet(
            "Ransom",
            "handcuffs",
            Row(
                Label("An offer to"),
                Dropdown(names, other, self._turn_to, name="other"),
                Text(advice, parts.PROSE, grow=1, anchor="centre"),
                RuleLink(_RULE),
                gap=12,
                align="centre",
            ),
            Row(*self._sides, gap=12, grow=1),
            Row(self._terms, self._put, gap=16, align="centre", min_height=44),
            max_width=1180,
            max_height=680,
        )

    def _turn_to(self, other: int) -> None:
        self._other = other
        self.rebuild()

    def _ransom(self) -> Ransom | None:
        gives, takes = (each.goods for each in self._sides)
        if gives is None or takes is None or self._other is None:
            return None
        return Ransom(self._proposer, self._other, gives, takes)

    def _check(self) -> None:
        sitting, offer = self.sitting, self._ransom()
        if offer is None:
            reason, rule = "Type the credits as a whole number.", _RULE
        elif refusal := sitting.refusal(offer):
            reason, rule = refusal.reason, refusal.rule
        else:
            self._put.disabled = ""
            self._terms.set(Text(in_words(sitting.lists, sitting.books, offer), max_lines=3))
            return
        self._put.disabled = reason
        self._terms.set(notice(reason, rule, "alert", palette.DANGER_TEXT))

    def _offer(self) -> None:
        campaign = self.sitting.campaign
        before = len(campaign.ledger)
        if (offer := self._ransom()) and self.sitting.choose(offer):
            self.close()
            if answer := next((each for each in campaign.ledger[before:] if each.cause), None):
                self.app.toast(f"{answer.cause}.", rule=answer.rule)
