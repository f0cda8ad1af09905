"""Any decision among a few things: plain words, wares, skills, skill sets or fighters."""

from collections.abc import Iterator
from functools import partial

from wartable.campaign import telling, values
from wartable.campaign.arbitration import registration
from wartable.campaign.books import Member
from wartable.campaign.options import Goods, Ransom
from wartable.engine.options import Done, Option, Pass
from wartable.engine.requests import Decision
from wartable.underhive.options import Pick
from wartable_app.art import palette, panels, text
from wartable_app.campaign import cards, parts
from wartable_app.campaign.cards import by_rank
from wartable_app.campaign.steps import card, skills
from wartable_app.campaign.steps.pane import Pane
from wartable_app.campaign.steps.roster import RosterList, RosterPane
from wartable_app.tables.underhive.builder.parts import notice
from wartable_app.widgets import Caption, Column, KeyCap, Label, Panel, Row, Scroll, Text, Widget

NUMBER_KEYS = tuple(f"steps.choice-{each}" for each in range(1, 10))
_EXPLAINED_IF_CLOSED = {"register": (registration.OFFSHOOT, registration.SIT_OUT)}


def pane_for_pick(decision: Decision) -> type[Pane]:
    fighters = set(map(str, decision.about.get("fighters", ())))
    picks = {each.what for each in decision.options if isinstance(each, Pick)}
    return FighterPickPane if picks and picks <= fighters else PickPane


def choice(pane: Pane, option: Option, key: str | None = None) -> Widget:
    """A wide button whose words may wrap."""
    words = Text(str(option), text.Style(17, face="semibold"), grow=1)
    return Panel(
        Row(words, KeyCap(key) if key else None, gap=10, align="centre"),
        look=panels.BUTTON,
        on_click=partial(pane.choose_once, option),
        padding=(14, 11),
        action=key,
        name=f"pick {option.what}" if isinstance(option, Pick) else "",
    )


class PickPane(Pane):
    """The fighters that the decision is about stand beside it, or else the whole gang."""

    def start(self) -> None:
        self._asked: Decision | None = None

    def refresh(self) -> None:
        if self._asked is self.decision:
            return
        self._asked = self.decision
        choices = Scroll(Column(*self._offer(), *self._choices(), gap=8), grow=1)
        middle = Panel(Label("Choose", text.TITLE), choices, look=panels.GILDED, grow=1.4)
        self.set(self._subject(), middle, self.record)

    def _subject(self) -> Widget:
        about = self.decision.about
        fighters = [about["fighter"]] if "fighter" in about else about.get("captives", ())
        if not fighters:
            roster = RosterList(self.sitting)
            roster.show_gang(self.gang.id)
            return roster
        shown = (cards.fighter_card(self.lists, self.books, each) for each in fighters)
        return Panel(Scroll(Column(*shown, gap=24), grow=1), width=card.WIDTH)

    def _choices(self) -> Iterator[Widget]:
        lists = self.lists
        options = [each for each in self.decision.options if not isinstance(each, Done | Pass)]
        picks = {each.what: each for each in options if isinstance(each, Pick)}

        def button(what: str, words: str = "Choose") -> Widget | None:
            return self.button(words, picks[what], f"pick {what}") if what in picks else None

        if picks and picks.keys() <= lists.skills.keys():
            for each in picks:
                yield skills.set_heading(each, tool=button(each, "Roll on this set"))
                yield from skills.skill_cards(lists, each)
        elif sets := [each for each, six in lists.skills.items() if picks.keys() & six]:
            for each in sets:
                yield skills.set_heading(each)
                yield from skills.skill_cards(
                    lists, each, lambda what: button(what) or skills.known()
                )
        elif picks and picks.keys() <= {*lists.catalogue.weapons, *lists.catalogue.perks}:
            yield from (parts.inset(*cards.ware_lines(lists, each, button(each))) for each in picks)
        else:
            if skill := self.decision.about.get("skill"):
                yield parts.inset(*cards.ware_lines(lists, skill))
            keys = iter(NUMBER_KEYS)
            yield from (choice(self, each, next(keys, None)) for each in options)
            for what in _EXPLAINED_IF_CLOSED.get(self.decision.kind, ()):
                if closed := self.sitting.refusal(Pick(what)):
                    yield notice(closed.reason, closed.rule, "lock", palette.MUTED)

    def _offer(self) -> Iterator[Widget]:
        if isinstance(offer := self.decision.about.get("offer"), Ransom):
            yield Caption("You would get", palette.GREEN)
            yield from self._goods(offer.gives)
            yield Caption("You would give", palette.DANGER_TEXT)
            yield from self._goods(offer.takes)

    def _goods(self, goods: Goods) -> Iterator[Widget]:
        lists, books = self.lists, self.books
        yield from (cards.fighter_row(lists, books, each) for each in goods.captives)
        lines = [f"{goods.credits:,} credits"] * bool(goods.credits)
        for item in (books.items[each] for each in goods.items):
            worth = values.item_value(lists, books, item)
            lines.append(f"{telling.ware_name(lists, item.ware)}, worth {worth}")
        lines += [
            telling.territory_name(books.territories[each].kind) for each in goods.territories
        ]
        lines += [f"{goods.turf} Turf"] * bool(goods.turf)
        if lines or not goods.captives:
            yield parts.inset(Text("\n".join(lines) or "Nothing"))


class FighterPickPane(RosterPane):
    """A click shows a candidate's card, and the button beneath it makes the choice."""

    def start(self) -> None:
        super().start()
        self._card = card.CardPanel(self)
        self._middle = Column(gap=10, grow=1.4)
        self.set(self.roster, self._middle, self.record)

    def members(self) -> list[Member]:
        picks = (each for each in self.decision.options if isinstance(each, Pick))
        return by_rank([self.books.fighters[int(each.what)] for each in picks])

    def refresh(self) -> None:
        self.show_roster()
        if fighter := self.fighter:
            self._card.show(fighter)
            option = self.sitting.campaign.legal(Pick(str(fighter.id)))
            self._middle.set(self._card, choice(self, option, NUMBER_KEYS[0]))
