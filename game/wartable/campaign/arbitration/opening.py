"""Starting a campaign."""

from collections.abc import Sequence

from wartable.campaign.arbitration import names
from wartable.campaign.arbitration.cycles import MOST_CYCLES, check_length
from wartable.campaign.arbitration.entrants import (
    FEWEST_GANGS,
    MOST_GANGS,
    Entrant,
    completed,
    enrol,
)
from wartable.campaign.books import Books, Season, Step, Task
from wartable.campaign.changes import Dated, Finished, Opened, Planned
from wartable.campaign.content import Lists
from wartable.campaign.desk import Desk
from wartable.campaign.driver import Campaign
from wartable.campaign.outfitting.wording import no
from wartable.engine.words import counted

__all__ = ["FEWEST_GANGS", "LONGEST_TITLE", "MOST_CYCLES", "MOST_GANGS", "Entrant", "begin"]

LONGEST_TITLE = 60

_RULE = "structure.players"


def begin(
    lists: Lists,
    seed: int,
    name: str,
    entrants: Sequence[Entrant],
    *,
    cycles: int = 4,
    reroll_height: bool = True,
    picks_dice: bool = False,
) -> Campaign:
    """A campaign at the founding of its first gang. Raises IllegalChoice, a ValueError."""
    if not FEWEST_GANGS <= len(entrants) <= MOST_GANGS:
        wanted = f"{FEWEST_GANGS} to {MOST_GANGS}"
        raise no(_RULE, f"A campaign has {wanted} gangs, not {len(entrants)}.")
    check_length(cycles)
    title = names.tidy(name, "A campaign's name", _RULE, LONGEST_TITLE) or "Underhive campaign"
    named = completed(lists, (), entrants, seed)
    desk = Desk(lists, Books(), [])
    desk.post(
        None,
        _RULE,
        f"The campaign {title} opens",
        Opened(title, bool(reroll_height)),
        Dated(0, 0, cycles, Season.FOUNDING),
        note=f"{len(named)} gangs, and a first Turf War of {counted(cycles, 'Cycle')}.",
    )
    foundings = [enrol(desk, each, _RULE) for each in named]
    desk.record(Planned((*foundings, Step(Task.OPEN_WAR))), Finished())
    return Campaign(lists, seed, desk.ledger, picks_dice=picks_dice)
