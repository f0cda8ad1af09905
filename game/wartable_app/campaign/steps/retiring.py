"""Retiring fighters, each of whom is asked after first."""

from functools import partial

from wartable.campaign import telling
from wartable.campaign.books import Member, Role
from wartable.campaign.options import Dismiss
from wartable.engine.words import listed
from wartable_app.campaign.steps.card import CardPanel
from wartable_app.campaign.steps.roster import RosterPane
from wartable_app.widgets import Confirm


class RetiringPane(RosterPane):
    finish = "Keep the rest"
    delegate = "Do this step for me"

    def start(self) -> None:
        super().start()
        self._card = CardPanel(self)
        self._strength = len(self.members())
        self.set(self.roster, self._card, self.record)

    def refresh(self) -> None:
        self.finish = "Keep the rest" if len(self.members()) < self._strength else "Keep everyone"
        self.show_roster()
        if fighter := self.fighter:
            retire = self.button("Retire this fighter", Dismiss(fighter.id), "retire", "danger")
            retire.on_click = partial(self._ask, fighter)
            self._card.show(fighter, [retire])

    def _ask(self, fighter: Member) -> None:
        kept = (each for each in self.books.gear(fighter.id) if not each.included)
        gear = [telling.ware_name(self.lists, each.ware) for each in kept]
        body = f"{fighter.name} leaves the roster for good, and nothing is paid back."
        body += f" To the Stash: {listed(gear)}." * bool(gear)
        body += " The gang will need a new Leader." * (fighter.role is Role.LEADER)
        retire = partial(self.choose, Dismiss(fighter.id))
        title = f"Retire {fighter.name}?"
        self.app.push(Confirm(self.app, title, body, retire, yes="Retire", dangerous=True))
