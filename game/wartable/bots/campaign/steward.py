"""The bot that runs a gang between its battles."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass

from wartable.bots.campaign import advancing, affairs, captives, founding, spending
from wartable.bots.campaign.seat import Seat, Wishes
from wartable.campaign.driver import Campaign
from wartable.engine.options import Done, Option
from wartable.errors import IllegalChoice
from wartable.underhive.options import Pick

_JUDGEMENTS: dict[str, Callable[[Seat], Wishes]] = {
    "found": founding.found,
    "trade": spending.trade,
    "hired-guns": spending.hire_guns,
    "advance": advancing.advance,
    **dict.fromkeys(("ganger-advancement", "starting-skill"), advancing.pick_lesson),
    **dict.fromkeys(("skill-set", "skill"), advancing.pick_lesson),
    "ransom": captives.judge,
    "actions": affairs.act,
    "retire": affairs.retire,
    **dict.fromkeys(("chem-pit", "mine-workings", "spore-cave"), affairs.send_worker),
    "gambling-den": affairs.gamble,
    "scenario": affairs.pick_scenario,
    "rescue": affairs.rescue,
    "register": affairs.register,
    "release": affairs.release,
    **dict.fromkeys(("new-leader", "sell-captives"), affairs.pick_strongest),
    **dict.fromkeys(("hanger-on", "hanger-on-leaves"), affairs.pick_cheapest),
    **dict.fromkeys(("kit", "hunter-training"), affairs.pick_any),
}
_STANDING_ORDERS = {
    "doc": "pay",
    "skinblade": "escape",
    "settlement": "juve",
    "buying-order": "second",
    "reroll-height": "reroll",
    "reroll-territory": "reroll",
}


@dataclass(frozen=True, slots=True)
class Steward:
    """It remembers nothing, so it can take over, or advise, at any decision."""

    seed: int

    def choose(self, campaign: Campaign) -> Option:
        """A legal answer, for whichever gang is asked. The campaign is left as it was.

        Where it has no wish, or does not know the kind of decision, it does as little as it can.
        """
        decision = campaign.decision
        for wish in self._wishes(campaign):
            with suppress(IllegalChoice):
                return campaign.legal(wish)
        done = (each for each in decision.options if isinstance(each, Done))
        return next(done, decision.decline or decision.options[0])

    def _wishes(self, campaign: Campaign) -> Iterable[Option]:
        kind = campaign.decision.kind
        if kind in _STANDING_ORDERS:
            return [Pick(_STANDING_ORDERS[kind])]
        return _JUDGEMENTS[kind](Seat(campaign, self.seed)) if kind in _JUDGEMENTS else ()
