"""Post-battle actions: what each Leader and Champion does with the time."""

from collections.abc import Iterator
from functools import partial

from wartable.campaign import telling
from wartable.campaign.aftermath import actions, capture, doc
from wartable.campaign.books import Member, Role
from wartable.campaign.options import Act
from wartable.engine.words import counted, listed
from wartable_app.art import palette, panels, text
from wartable_app.campaign import cards
from wartable_app.campaign.cards import by_rank
from wartable_app.campaign.steps.pane import Caution, Pane
from wartable_app.campaign.steps.roster import RosterList
from wartable_app.tables.underhive.builder.parts import notice
from wartable_app.widgets import (
    Badge,
    Column,
    Confirm,
    Flow,
    Grid,
    Icon,
    Label,
    Panel,
    Row,
    RuleLink,
    Scroll,
    Text,
    Widget,
)

_ALARM = panels.Look("#2A161B", "#93323F", radius=6)


class ActionsPane(Pane):
    finish = "No more actions"
    delegate = "Do this step for me"

    def start(self) -> None:
        self._roster, self._actors = RosterList(self.sitting), Column(gap=8)
        self._list = Scroll(self._actors, grow=1)
        self._middle = Panel(grow=1.7)
        self.set(self._roster, self._middle, self.record)

    @property
    def _left(self) -> dict[int, int]:
        return dict(self.decision.about["left"])

    def _dying(self) -> str:
        names = [each.name for each in doc.patients(self.books, self.gang.id)]
        return listed(names) if names else ""

    def refresh(self) -> None:
        self._roster.show_gang(self.gang.id)
        roster = by_rank(self.books.roster(self.gang.id))
        actors = (e for e in roster if e.role in (Role.LEADER, Role.CHAMPION) or e.id in self._left)
        self._actors.set(*map(self._actor, actors))
        alarm = None
        if dying := self._dying():
            words = f"Critical Injury: {dying} will die unless taken to the Doc now."
            line = notice(words, "campaign.injury.critical", "hospital", palette.DANGER_TEXT)
            alarm = Panel(line, look=_ALARM, padding=10, name="alarm")
        links = Flow(*(RuleLink(f"campaign.action.{each}") for each in actions.ACTIONS), gap=14)
        self._middle.set(alarm, self._list, links)

    def caution(self) -> Caution | None:
        if dying := self._dying():
            lines = [f"Without a Medical Escort to the Doc, {dying} will die as this step ends."]
            return Caution("Leave them to die?", lines, "Let them die", dangerous=True)
        idle = {each.fighter: None for each in self.decision.options if isinstance(each, Act)}
        names = listed(self.books.fighters[each].name for each in idle)
        return (
            Caution("Go on without acting?", [f"{names} could still act."], "Go on")
            if idle
            else None
        )

    def _act(self, act: Act, title: str) -> None:
        """The step ends by itself with the last action, so the warning must come before that."""
        left: dict[int, actions.Allowance] = self.decision.about["allowances"]
        after = {**left, act.fighter: left[act.fighter].less(act.action)}
        had, kept = (sum(e.any + e.escorts for e in each.values()) for each in (left, after))
        needed = min(had, len(doc.patients(self.books, self.gang.id)))
        if act.action == actions.ESCORT or kept >= needed or self.sitting.refusal(act):
            self.choose_once(act)
            return
        body = (
            f"Too few actions would be left to take {self._dying()} to the Doc. The untreated die."
        )
        anyway = partial(self.choose, act)
        self.app.push(
            Confirm(
                self.app,
                f"{title}?",
                body,
                anyway,
                yes="Do it anyway",
                no="Go back",
                dangerous=True,
            )
        )

    def _actor(self, fighter: Member) -> Widget:
        left = self._left.get(fighter.id)
        status = [Badge(f"{counted(left, 'action')} left")] if left else []
        if left == 0:
            status = [Badge("Has acted", palette.GREEN, "check")]
        role = text.Run(f"  {telling.role_name(self.lists, fighter)}", text.SMALL)
        heading = Row(
            cards.portrait(self.lists, self.books, fighter.id, 40),
            Label([fighter.name, role], text.Style(17, face="semibold"), may_shorten=True, grow=1),
            *status,
            *cards.status_badges(self.books, fighter.id)[:1],
            gap=9,
            align="centre",
        )
        tiles = Grid(*self._tiles(fighter), columns=2, gap=6) if left else None
        return Panel(heading, tiles, look=panels.WELL, padding=(8, 4, 8, 8 if left else 4), gap=4)

    def _tiles(self, fighter: Member) -> Iterator[Widget]:
        lists, books, gang = self.lists, self.books, self.gang.id
        act = partial(Act, fighter.id)
        for each in doc.patients(books, gang):
            title, fee = f"Take {each.name} to the Doc", doc.fee_in_words(books, fighter)
            yield self._tile(act(actions.ESCORT, each.id), "hospital", title, f"For {fee}")
        yield self._tile(act(actions.WORK), "hand-coin", "Work the Turf", "Earns D6×10 credits")
        about = "Better Availability, and one Rare item"
        yield self._tile(act(actions.TRADE), "store", "Seek a Rare item", about)
        for each in books.captives(gang):
            price = f"{capture.sale_price(lists, books, gang, each.id)} credits from the Guilders"
            yield self._tile(act(actions.SELL, each.id), "handcuffs", f"Sell {each.name}", price)

    def _tile(self, act: Act, icon: str, title: str, about: str) -> Widget:
        why = self.sitting.why_not(act)
        words = Column(
            Text(title, text.STRONG.coloured(palette.FAINT if why else palette.TEXT)),
            Text(why or about, text.SMALL),
            grow=1,
        )
        mark = Icon("lock" if why else icon, 22, palette.FAINT if why else palette.LINK)
        return Panel(
            Row(mark, words, gap=10, align="centre"),
            look=panels.DISABLED if why else panels.BUTTON,
            on_click=partial(self._act, act, title),
            padding=(10, 6),
            name=f"{act.action} {act.fighter}" + f" {act.target}" * (act.target is not None),
        )
