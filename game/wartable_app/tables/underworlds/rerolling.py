"""A re-roll: dice are selected, and nothing is spent until the button is pressed."""

from functools import partial

from wartable.engine.options import DONE, Option
from wartable.engine.requests import Decision
from wartable.engine.words import counted
from wartable.underworlds import standing
from wartable.underworlds.battle import Battle
from wartable.underworlds.options import Reroll
from wartable_app.art import palette, text
from wartable_app.tables.kit import Host
from wartable_app.tables.underworlds import trays
from wartable_app.tables.underworlds.camera import Spot
from wartable_app.tables.underworlds.choosing import Choosing, main_button
from wartable_app.tables.underworlds.clash import latest_clash
from wartable_app.widgets import Button, Column, Flow, Text, Widget, Words


class Rerolling(Choosing):
    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self._costs = costs = decision.about["costs"]
        self._sources = sorted(costs, key=lambda source: bool(costs[source]))
        self._source = self._sources[0]
        self._picked: tuple[int, ...] = decision.about["picked"]
        """The dice that the rules have been told of already."""
        self._selection: list[int] = []
        self._content = Column(gap=8)

    def instruction(self, spot: Spot | None) -> Words | None:
        if self._picked:
            return "Select more dice to re-roll, or roll."
        return "Select the dice to roll again and press Re-roll, or keep the roll."

    def back(self) -> bool:
        if self._selection:
            self._select([])
            return True
        return bool(self._picked) and self.host.take_back()

    def _toggle(self, index: int) -> None:
        """Beyond the most that may be re-rolled, the earliest selected gives way."""
        fewest, most = self.decision.about["counts"][self._source]
        if fewest > 1:
            self._select([] if self._selection else [*self.decision.about["fresh"]])
        elif index in self._selection:
            self._select([each for each in self._selection if each != index])
        else:
            self._select([*self._selection, index][len(self._picked) - most :])

    def _use(self, source: str) -> None:
        fewest, most = self.decision.about["counts"][source]
        self._source = source
        self._select(self._selection if fewest <= len(self._selection) <= most else [])

    def _select(self, dice: list[int]) -> None:
        self._selection = dice
        self._content.set(*self._parts())
        self.host.offer(*self.buttons())

    def _roll(self) -> None:
        """Answers that are left over when the dice roll are dropped."""
        faces = self.decision.about["dice"].faces
        answers: list[Option] = [Reroll(self._source, faces[each]) for each in self._selection]
        answers.append(DONE)
        self.host.choose(*answers)

    @property
    def _words(self) -> str:
        cost = self._costs[self._source]
        return f"Re-roll (1 {cost})" if cost else "Re-roll (free)"

    def buttons(self) -> list[Widget]:
        return [main_button(self._words, self._roll)] if self._selection else []

    def tray(self) -> Widget | None:
        self._content.set(*self._parts())
        return trays.tray(self._content)

    def _parts(self) -> list[Widget | None]:
        about, log, decline = self.decision.about, self.host.view.log, self.decision.decline
        picks = {index: partial(self._toggle, index) for index in about["fresh"]}
        dice = trays.dice_row(about["dice"], picks, (*self._picked, *self._selection))
        clash = latest_clash(log)
        parts = trays.clash_parts(clash, self.battle, dice) if clash else [dice]
        stakes = trays.stakes(clash, self.battle, log) if clash else []
        so_far = counted(sum(about["dice"].successes), "success", "successes")
        roll = Button(self._words, self._roll, kind="primary", name="reroll")
        if not (self._selection or self._picked):
            roll.disabled = "First select the dice that you want to re-roll."
        return [
            *parts,
            *(stakes or [trays.as_it_stands(f"{so_far}.")]),
            self._inspiration(),
            self._allowances(),
            roll,
            self.choice(decline) if decline and not self._picked else None,
        ]

    def _inspiration(self) -> Widget | None:
        about = self.decision.about
        fighter = self.battle.fighter[about["fighter"]]
        stakes = standing.as_it_stands(self.battle, self.host.view.log)
        if stakes and stakes.takes_out and stakes.target.id == fighter.id:
            return None
        if self._picked or not standing.would_inspire(self.battle, fighter, about["dice"]):
            return None
        return Text(f"Keeping it Inspires {fighter.name}.", text.STRONG.coloured(palette.GOLD))

    def _name(self, source: str) -> str:
        content, cost = self.battle.content, self._costs[source]
        return cost.capitalize() or (content.cards.get(source) or content.fighters[source]).name

    def _allowances(self) -> Widget:
        """How many dice may be re-rolled, and by what."""
        fewest, most = self.decision.about["counts"][self._source]
        faces = self.decision.about["dice"].faces
        limit = f"up to {most} dice" if 1 < most < len(faces) else "one die"
        if 1 < len(faces) <= most:
            limit = "all the dice, or none" if fewest > 1 else "any of the dice"
        note = Text(f"{self._name(self._source)} re-rolls {limit}.", text.SMALL)
        if len(self._sources) == 1:
            return note
        buttons = (
            Button(
                self._name(each),
                partial(self._use, each),
                kind="primary" if each == self._source else "plain",
                name=f"source:{each}",
                size=14,
                height=28,
            )
            for each in self._sources
        )
        return Column(Flow(*buttons, gap=5), note, gap=5)
