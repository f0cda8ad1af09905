import pytest

from tests.campaign.arbitration.rivals import Rivals
from wartable import IllegalChoice, bots
from wartable.campaign.arbitration.entrants import BOTS
from wartable.campaign.arbitration.opening import Entrant, begin
from wartable.campaign.books import Season, Step, Task
from wartable.campaign.changes import Dated, Enrolled, Placed, Reputation, Turf
from wartable.campaign.options import Enrol, Hand
from wartable.storage.campaign.lists import load_lists

ESCHER, GOLIATH = Entrant("escher"), Entrant("goliath")


def opened(*entrants, name="Sump Wars", **terms):
    return begin(load_lists(own=False), 0, name, entrants, **terms)


def test_each_gang_is_founded_and_then_the_turf_war_opens():
    campaign = opened(ESCHER, Entrant("goliath", bot="easy"), cycles=6, reroll_height=False)
    books = campaign.books
    assert books.agenda == (Step(Task.FOUND, 0), Step(Task.FOUND, 1), Step(Task.OPEN_WAR))
    assert (campaign.decision.seat, campaign.decision.kind) == (0, "found")
    assert (books.name, books.cycles, books.reroll_height) == ("Sump Wars", 6, False)
    assert [(each.player, each.bot, each.reputation, each.turf) for each in books.gangs] == [
        ("Player 1", None, 1, 1),
        ("Bot 1", "easy", 1, 1),
    ]


def test_names_are_tidied_and_blank_ones_never_clash():
    typed = Entrant(" ESCHER ", "\ufeff velvet   razors\r\n", "Zoe\u0308", " Hard")
    gangs = opened(*[ESCHER] * 15, typed, name=" ").books.gangs
    assert (gangs[15].name, gangs[15].player, gangs[15].bot) == ("velvet razors", "Zoë", "hard")
    assert gangs[0].name == "Sump Orchids"
    assert len({each.name.casefold() for each in gangs}) == 16
    assert len({each.player for each in gangs}) == 16


@pytest.mark.rule("campaign.structure.players")
@pytest.mark.parametrize(
    ("entrants", "cause"),
    [
        ([ESCHER], "2 to 16 gangs, not 1"),
        ([ESCHER] * 17, "2 to 16 gangs, not 17"),
        ([Entrant("escher", player="Sam"), Entrant("goliath", player="SAM ")], "each player runs"),
        ([Entrant("escher", "Rats"), Entrant("goliath", "rats")], "already a gang called rats"),
        ([ESCHER, Entrant("orlock")], 'no House "orlock": choose escher or goliath'),
        ([ESCHER, Entrant("escher", bot="genius")], 'no bot "genius"'),
        ([ESCHER, Entrant("escher", "x" * 31)], "30 characters at most, not 31"),
        ([ESCHER, Entrant("escher", "a\0b")], "control characters"),
        ([ESCHER, Entrant("escher", 7)], "must be text"),
    ],
)
def test_bad_entries_are_refused(entrants, cause):
    with pytest.raises(IllegalChoice, match=cause):
        opened(*entrants)


@pytest.mark.parametrize("cycles", [0, 13, 2.5, "4", True])
def test_a_turf_war_has_a_sensible_length(cycles):
    with pytest.raises(IllegalChoice, match="1 to 12 Cycles"):
        opened(ESCHER, GOLIATH, cycles=cycles)


def test_every_bot_can_run_a_gang():
    assert BOTS == bots.NAMES


@pytest.mark.rule("campaign.next-war.new-gang")
def test_a_newcomer_founds_a_gang_but_only_in_downtime():
    club = Rivals()
    club.play()
    assert club.refuses(Enrol("escher")) == "campaign.next-war.new-gang"
    club.set(Dated(1, 4, 4, Season.DOWNTIME))
    club.play()
    assert club.refuses(Enrol("escher", player="player 0")) == "campaign.structure.players"
    club.choose(Enrol("escher", "Late Shift", "Kim"))
    assert (club.decision.seat, club.decision.kind) == (2, "found")
    assert (club.gang(2).name, club.gang(2).credits) == ("Late Shift", 1000)


def test_there_is_no_seventeenth_place():
    club = Rivals()
    for gang in range(2, 16):
        club.set(
            Enrolled(f"G{gang}", "escher", f"P{gang}", None), Reputation(gang, 1), Turf(gang, 1)
        )
    club.set(Dated(1, 4, 4, Season.DOWNTIME))
    club.play()
    assert club.refuses(Enrol("escher")) == "campaign.structure.players"


def test_a_gang_changes_hands_together_with_its_players_old_gangs():
    club = Rivals()
    club.set(Enrolled("Old Guard", "escher", "Player 0", None), Placed(2, "Irontree", False, False))
    club.play()
    for clash in (
        Hand(0, "old guard", ""),
        Hand(0, "", "Player 1"),
        Hand(3, "", ""),
        Hand(-1, "", ""),
    ):
        assert club.refuses(clash) == "campaign.structure.players"
    club.choose(Hand(0, "New Broom", "Ann", "easy"))
    assert [(each.name, each.player, each.bot) for each in club.books.gangs] == [
        ("New Broom", "Ann", "easy"),
        ("Gang 1", "Player 1", None),
        ("Old Guard", "Ann", "easy"),
    ]
