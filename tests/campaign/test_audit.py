import pytest

from tests.campaign.arbitration.rivals import Rivals
from wartable.campaign.audit import faults
from wartable.campaign.books import Fate, Role, Stage
from wartable.campaign.changes import Ceded, Claimed, Credits, Reported, Reputation, Staged, Turf
from wartable.campaign.fighter_changes import (
    Carded,
    Experience,
    Fated,
    Held,
    Lost,
    Moved,
    Promoted,
)
from wartable.campaign.report import Report


@pytest.fixture
def club():
    """Gang 0's Leader has a lasgun (item 0) with a sight (1), and a knife (2) is in the Stash."""
    club = Rivals()
    club.give(0, "attachment.telescopic-sight", 0, club.give(0, "lasgun", 0))
    club.give(0, "stiletto-knife")
    club.set(Claimed(0, "workshop"))
    club.meeting()
    club.rate()
    return club


def test_sound_books_have_no_faults(club):
    assert club.faults() == []


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ([Credits(0, -5)], "leaves credits at -5"),
        ([Reputation(1, -1)], "leaves reputation at 0"),
        ([Turf(1, -1)], "leaves turf at 0"),
        ([Experience(0, -1)], "leaves xp at -1"),
        ([Lost(2, 0), Lost(2, 0)], "loses item 2 from where it was not"),
        ([Lost(2, 0), Moved(2, 0, 1)], "moves item 2, which does not exist"),
        ([Moved(2, 0, 3)], "held by a fighter of another"),
        ([Moved(0, 0)], "fitted to a weapon that its holder does not have"),
        ([Moved(1, 0, None, 0)], "is in the Stash, though it is fitted"),
        ([Fated(0, Fate.DEAD)], "held by a fighter who is on no roster"),
        ([Moved(2, 0, 1)], "Gang 0 should have a Rating of 220, not 200"),
        ([Promoted(1, Role.LEADER)], "Gang 0 have 2 Leaders"),
        ([Promoted(2, Role.CHAMPION)], "Gang 1 have 0 Leaders"),
        ([Fated(1, Fate.CRITICAL)], "waiting for the Doc"),
        ([Held(1, 0)], "captive of its own gang"),
        ([Carded(0, ((0, 1), (2,)))], "cards that differ from the gear"),
        ([Carded(0, ((0, 1), (0,)))], "a weapon and its fitting on different cards"),
        ([Carded(1, ((), ()))], "is no Leader or Champion"),
        ([Ceded(0, 1, None)], "a gang that did not hold it"),
        ([Reported(Report(0, ()))] * 2, "Battle 0 has 2 reports"),
        ([Staged(0, Stage.DONE)], "Battle 0 has 0 reports"),
    ],
)
def test_a_ledger_that_breaks_a_rule_is_found_out(club, changes, fault):
    club.set(*changes)
    assert any(fault in each for each in club.faults())


def test_a_gang_in_two_battles_is_found_out(club):
    club.meeting()
    assert "Gang 0 are in 2 battles at once." in club.faults()


def test_books_that_differ_from_the_ledger_are_found_out(club):
    books = club.books
    books.gangs[1].credits = books.fighters[3].xp = 5
    books.items[2].gang = books.territories[0].gang = 1
    assert faults(club.lists, books, club.ledger) == [
        "Item 2 is not where the ledger leaves it.",
        "The territories are not with the gangs that the ledger gives them to.",
        "Ganger 3 should have xp 0, not 5.",
        "Gang 1 should have credits 0, not 5.",
    ]
