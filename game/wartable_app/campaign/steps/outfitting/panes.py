"""The roster, the selected fighter's card and the shop, side by side."""

from collections.abc import Iterator
from functools import partial

from wartable.campaign.books import Member, Role
from wartable.campaign.options import Dismiss, Hire, Rename
from wartable.campaign.outfitting import founding, hiring, shop
from wartable.campaign.outfitting.carrying import Kit
from wartable.campaign.outfitting.hiring import Candidate
from wartable.campaign.outfitting.visit import Visit
from wartable.engine.words import counted, listed
from wartable.underhive.lists.roster import LONGEST_NAME
from wartable_app.art import palette, text
from wartable_app.campaign import parts
from wartable_app.campaign.steps.card import CardPanel
from wartable_app.campaign.steps.outfitting import recruits
from wartable_app.campaign.steps.outfitting.shelves import PAGES, RARE, Shelves
from wartable_app.campaign.steps.pane import Caution
from wartable_app.campaign.steps.ransom import RansomScreen, partners
from wartable_app.campaign.steps.roster import RosterPane
from wartable_app.widgets import (
    Button,
    Caption,
    Column,
    Label,
    Panel,
    Prompt,
    Row,
    Scroll,
    Segmented,
    Text,
    Toggle,
    Widget,
)

HIRE, _STASH = "Hire", "Stash"


class OutfittingPane(RosterPane):
    brief_record = True
    delegate = "Do this step for me"
    pages: tuple[str, ...]
    dismissal = ""
    """What the button that sends a fighter away says, where there is one."""
    nobody = "Nobody yet", "Hire a fighter to begin."

    def start(self) -> None:
        super().start()
        self.shelves, self._card = Shelves(self), CardPanel(self, arranging=True)
        pages = {each: each for each in self.pages}
        self._pages = Segmented(pages, self.pages[0], self.turn_to, name="shop pages")
        self._wares = Column(gap=6)
        self._list = Scroll(self._wares, grow=1)
        self._buyer = Row(gap=10, align="centre", height=28)
        self._newest = len(self.books.fighters)
        middle = Column(self._card, self.record, gap=10, grow=1)
        self.set(self.roster, middle, Panel(self._pages, self._buyer, self._list, grow=1, gap=6))

    @property
    def visit(self) -> Visit:
        visit: Visit = self.decision.about["visit"]
        return visit

    def candidates(self) -> list[Candidate]:
        return hiring.candidates(self.lists, self.books, self.visit)

    def turn_to(self, page: str) -> None:
        self._pages.value, self._list.offset = page, 0
        self.refresh()

    def refresh(self) -> None:
        if (count := len(self.books.fighters)) > self._newest:
            self._selected, self.card = count - 1, 0
        self._newest = count
        self.show_roster(*self.under_roster())
        page, fighter = self._pages.value, self.fighter
        if fighter:
            self._card.show(fighter, list(self.tools(fighter)), list(self.advice(fighter)))
        else:
            self._card.set(parts.nothing("account-plus", *self.nobody))
        self._buyer.visible = page in (*PAGES, RARE, _STASH)
        self._buyer.set(*self.buyer_line(page))
        self._wares.set(*self.page(page))

    def page(self, name: str) -> Iterator[Widget]:
        if name == HIRE:
            return recruits.hiring_page(self, self.candidates(), self.hire)
        return self.shelves.stash() if name == _STASH else self.shelves.page(name)

    def under_roster(self) -> Iterator[Widget]:
        return iter(())

    def buyer_line(self, page: str) -> Iterator[Widget]:
        fighter, words = self.fighter, "For the Stash"
        if fighter and (page == _STASH or not self.shelves.into_stash):
            kit = Kit(self.lists, self.books, fighter.id)
            words = f"For {fighter.name}" + f", set {self.card + 1}" * bool(fighter.sets)
            yield Label(words, text.STRONG, may_shorten=True)
            yield Label(self.room_left(kit), text.SMALL, may_shorten=True, grow=1, min_width=90)
        else:
            yield Label(words, text.STRONG, grow=1)

    def room_left(self, kit: Kit) -> str:
        return f"{kit.slots_used(self.card)} of {kit.room} slots"

    def tools(self, fighter: Member) -> Iterator[Widget]:
        yield Button("Rename", partial(self._rename, fighter), size=14, height=30, icon="pencil")
        if self.dismissal:
            yield self.button(self.dismissal, Dismiss(fighter.id), "dismiss")

    def advice(self, fighter: Member) -> Iterator[Widget]:
        if self._is_unarmed(fighter):
            yield Button("Choose a weapon", partial(self.turn_to, "Weapons"), icon="pistol")

    def _is_unarmed(self, fighter: Member) -> bool:
        return not any(e.ware in self.lists.catalogue.weapons for e in self.books.gear(fighter.id))

    def loose_ends(self) -> list[str]:
        unarmed = [each.name for each in self.members() if self._is_unarmed(each)]
        return [f"Without a weapon: {listed(unarmed)}."] if unarmed else []

    def hire(self, candidate: Candidate) -> None:
        answer = candidate.answer
        if not isinstance(answer, Hire):
            self._selected = answer.fighter
        self.choose(answer)

    def _rename(self, fighter: Member) -> None:
        prompt = Prompt(
            self.app,
            "Name the fighter",
            lambda name: name == fighter.name or self.choose(Rename(fighter.id, name)),
            text=fighter.name,
            yes="Rename",
            max_length=LONGEST_NAME,
            objection=lambda name: self.sitting.why_not(Rename(fighter.id, name)),
        )
        self.app.push(prompt)


class TradePane(OutfittingPane):
    finish = "Done trading"

    def start(self) -> None:
        rare = (RARE,) * (self.visit.availability is not None)
        self.pages = (*PAGES, *rare, _STASH, HIRE)
        super().start()

    def under_roster(self) -> Iterator[Widget]:
        visit, rule = self.visit, "campaign.trade.rare"
        if visit.availability is None:
            yield parts.explained(
                "Nobody sought a Rare item, so none is on sale.", rule, text.SMALL
            )
        else:
            level = text.strong(f"Availability {visit.availability}. ", palette.GOLD)
            left = f"{counted(len(visit.traders), 'Rare item')} may still be bought."
            left = left if visit.traders else "No more Rare items may be bought."
            workshop = " A Workshop reaches 2 higher." * bool(visit.workshops)
            yield parts.explained([level, left, workshop], rule, text.SMALL)
        if partners(self.sitting, self.gang.id):
            yield Button("Offer a ransom", self._ransom, icon="handcuffs")

    def _ransom(self) -> None:
        self.app.push(RansomScreen(self.app, self.sitting, self.gang.id))

    def page(self, name: str) -> Iterator[Widget]:
        if name == HIRE:
            checklist = founding.checklist(self.lists, self.books, self.visit)
            yield from (recruits.requirement(e) for e in checklist if "composition" in e.rule)
        yield from super().page(name)

    def buyer_line(self, page: str) -> Iterator[Widget]:
        yield from super().buyer_line(page)
        if page != _STASH:
            yield Toggle("Into the Stash", self.shelves.into_stash, self._stash)

    def _stash(self, into_stash: bool) -> None:
        self.shelves.into_stash = into_stash
        self.refresh()

    def caution(self) -> Caution:
        lines = [f"The gang keeps {self.gang.credits:,} credits until after its next battle."]
        if traders := self.visit.traders:
            lines.append(f"{counted(len(traders), 'Rare item')} could still be bought.")
        if stash := self.books.stash(self.gang.id):
            lines.append(f"{counted(len(stash), 'item')} will stay in the Stash.")
        return Caution("Leave the Trading Post?", lines + self.loose_ends(), "Done trading")


class HiredGunsPane(OutfittingPane):
    dismissal = "Send away"
    pages = (HIRE, *PAGES)
    nobody = (
        "No Hired Guns",
        "Your own fighters are ready. Hire extra hands for this battle, or go on.",
    )

    def heading(self) -> Widget:
        return Caption(counted(len(self.members()), "Hired Gun"))

    def members(self) -> list[Member]:
        return [each for each in super().members() if each.role is Role.HIRED_GUN]

    def refresh(self) -> None:
        self.finish = "Done hiring" if self.members() else "Hire nobody"
        super().refresh()

    def under_roster(self) -> Iterator[Widget]:
        words = "Hired Guns join one battle, on top of the scenario's crew."
        yield parts.explained(words, "campaign.hired-guns.hire", text.SMALL)

    def page(self, name: str) -> Iterator[Widget]:
        if name == HIRE or self.fighter:
            yield from super().page(name)
        else:
            yield Text("Hire a gun to buy kit for.", text.NOTE, align="centre")

    def buyer_line(self, page: str) -> Iterator[Widget]:
        return super().buyer_line(page) if self.fighter else iter(())

    def room_left(self, kit: Kit) -> str:
        return f"{super().room_left(kit)}, {shop.allowance_left(kit)} credits left for kit"

    def caution(self) -> Caution | None:
        lines = self.loose_ends()
        return Caution("Go on like this?", lines, "Go on") if lines else None
