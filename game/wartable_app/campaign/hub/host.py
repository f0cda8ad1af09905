"""What the pages of the home screen are given to work with."""

from __future__ import annotations

from typing import Protocol

from wartable.engine.options import Option
from wartable_app.campaign.bot_battles import BotBattles
from wartable_app.campaign.sitting import Sitting
from wartable_app.tables.grace import Grace


class Hub(Protocol):
    sitting: Sitting
    bots: BotBattles
    grace: Grace
    """It runs as a sequence ends, so that a run of Enters begins nothing."""

    def choose(self, option: Option) -> bool:
        """Answer, and go on to any sequence that follows."""

    def rebuild(self) -> None: ...

    def brief(self, meeting: int) -> None:
        """Open the briefing of a battle that is ready to be fought."""

    def leave_to_bots(self, *meetings: int) -> None: ...

    def show_gang(self, gang: int) -> None: ...

    def show_battle(self, meeting: int) -> None: ...
