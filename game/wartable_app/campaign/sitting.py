"""A campaign that is open in the app. Every change to it goes through here, and is saved."""

from __future__ import annotations

import time
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING

from wartable.bots.campaign import Steward
from wartable.campaign.books import Books, Task
from wartable.campaign.content import Lists
from wartable.campaign.driver import Campaign
from wartable.campaign.options import Correct
from wartable.engine.chance import Stream
from wartable.engine.options import Done, Option
from wartable.errors import IllegalChoice
from wartable.storage.campaign.files import CampaignFile
from wartable_app.open_file import OpenFile
from wartable_app.screens.game_menu import confirm_loss

if TYPE_CHECKING:
    from wartable_app.app import App

_MOST_BOT_ANSWERS = 400
"""In one step. A bot that gives more is going round in circles."""
_ANSWERS_AT_ONCE = 40
"""Enough for two bots' book-keeping after a battle, but not to found a club's gangs."""
_SPELL = 0.03
"""Seconds of bots' work between two frames."""


class Sitting(OpenFile[CampaignFile]):
    """Bots answer at once, unless they have much to do: then `work` goes on with it."""

    noun, advice = "campaign", "Play on"

    def __init__(self, app: App, file: CampaignFile) -> None:
        super().__init__(app, file)
        self._in_mid_change = False
        self._faults: list[Correct] = []
        self.read = file.campaign.bookmark.entries
        """How long the ledger was before the last answer given here, so what is news."""
        self._settle()

    @property
    def campaign(self) -> Campaign:
        return self.file.campaign

    @property
    def books(self) -> Books:
        return self.campaign.books

    @property
    def lists(self) -> Lists:
        return self.campaign.lists

    @property
    def at_hub(self) -> bool:
        return self.books.step.task is Task.HUB and self.campaign.decision.kind == "hub"

    def refusal(self, option: Option) -> IllegalChoice | None:
        try:
            self.campaign.legal(option)
        except IllegalChoice as refusal:
            return refusal
        return None

    def why_not(self, option: Option) -> str:
        """For a widget's `disabled`."""
        return refusal.reason if (refusal := self.refusal(option)) else ""

    def choose(self, option: Option) -> bool:
        """False, once the player has been told why it is refused."""
        if refusal := self.refusal(option):
            self.app.refuse(refusal.reason, refusal.rule)
            return False
        self._in_mid_change = True
        self.read = len(self.campaign.ledger)
        self.campaign.choose(option)
        self._settle()
        return True

    @property
    def can_undo(self) -> bool:
        """A bot's answer, like a roll, cannot be taken back."""
        campaign = self.campaign
        return campaign.can_undo and not self._is_bot(campaign.bookmark.tail[-1].seat)

    def undo(self) -> None:
        if self.can_undo:
            self._in_mid_change = True
            self.campaign.undo()
            self.read = len(self.campaign.ledger)
            self._settle()

    def pick_dice(self, picks: bool) -> None:
        self.campaign.picks_dice = picks
        self._settle()

    def leave(self) -> None:
        """To the main menu, whose Continue comes back to this very step."""
        self.write()
        if self.problem:
            self.app.push(confirm_loss(self.app, self.app.go_home))
        else:
            self.app.go_home()

    # Bots

    def _is_bot(self, seat: int | None) -> bool:
        return seat is not None and seat >= 0 and self.books.gangs[seat].bot is not None

    @property
    def bots_at_work(self) -> bool:
        return self._is_bot(self.campaign.decision.seat)

    def work(self) -> None:
        """Let the bots answer for about a frame."""
        self._in_mid_change = True
        self._settle(until=time.monotonic() + _SPELL)

    def _settle(self, until: float = inf) -> None:
        campaign = self.campaign
        for _ in range(_ANSWERS_AT_ONCE):
            if not self.bots_at_work:
                break
            campaign.choose(self._bot_answer())
            if time.monotonic() > until:
                break
        while self._faults and self.at_hub:  # The ledger takes a note only between sequences.
            campaign.choose(self._faults.pop(0))
        self._in_mid_change = False
        self.write()

    def _bot_answer(self) -> Option:
        campaign = self.campaign
        if len(campaign.bookmark.tail) > _MOST_BOT_ANSWERS:
            fault = "took too long"
        else:
            try:
                return campaign.legal(Steward(campaign.seed).choose(campaign))
            except IllegalChoice:
                fault = "chose an illegal move"
            except Exception as error:
                fault = f"failed ({type(error).__name__})"
        decision = campaign.decision
        name = self.books.gangs[decision.seat].name
        words = f"The bot of {name} {fault}, so a legal move was made for it"
        if (note := Correct("note", decision.seat, words)) not in self._faults:
            self._faults.append(note)
            self.app.toast(f"{words}.", "problem")
        done = next((each for each in decision.options if isinstance(each, Done)), None)
        dice = Stream(campaign.seed, len(campaign.ledger))  # A fixed pick might never finish.
        return done or decision.decline or decision.options[dice.below(len(decision.options))]

    def rescue(self) -> Path:
        """Save after an error, but not a change that broke half-way. Raises OSError."""
        try:
            if not self._in_mid_change:
                self.file.write()
            return self.file.path
        finally:
            self.file.close()
