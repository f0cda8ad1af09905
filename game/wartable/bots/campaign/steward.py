"""The bot that keeps a gang's books."""

from dataclasses import dataclass

from wartable.campaign.driver import Campaign
from wartable.engine.options import Done, Option


@dataclass(frozen=True, slots=True)
class Steward:
    seed: int

    def choose(self, campaign: Campaign) -> Option:
        """A legal answer, for whichever gang is asked. The campaign is left as it was."""
        decision = campaign.decision
        done = (each for each in decision.options if isinstance(each, Done))
        return next(done, decision.decline or decision.options[0])

    def finish_step(self, campaign: Campaign) -> None:
        """Answer for the gang that is asked, until there is something for its player to see."""
        begun, seat = campaign.bookmark.entries, campaign.decision.seat
        while (campaign.bookmark.entries, campaign.decision.seat) == (begun, seat):
            if campaign.decision.kind in ("hub", "continue", "roll"):
                return
            campaign.choose(self.choose(campaign))
