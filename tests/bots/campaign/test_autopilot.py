import pytest

from benchmarks.invented import invented_report
from tests.storage.campaign.test_battles import duel
from wartable.bots.campaign import autopilot, battles
from wartable.campaign import audit
from wartable.campaign.arbitration.opening import Entrant, begin
from wartable.storage.campaign.lists import load_lists


def test_bot_gangs_get_through_two_turf_wars_with_sound_books_and_grow():
    entrants = [Entrant(house, bot="easy") for house in ("escher", "goliath", "escher")]
    campaign = begin(load_lists(own=False), 2, "Test", entrants, cycles=3)
    for _ in autopilot.run(campaign, 2, invented_report):
        if campaign.decision.kind == "hub":
            assert audit.faults(campaign.lists, campaign.books, campaign.ledger) == []
    books = campaign.books
    assert (books.war, books.season) == (2, "downtime")
    assert sum(each.showdown and each.stage == "done" for each in books.meetings) == 2
    assert max(each.rating for each in books.gangs) > 1200
    assert any(each.advancements > 1 for each in books.fighters)


def test_a_battle_in_memory_gives_a_report_that_the_campaign_takes():
    campaign = duel()
    campaign.choose(autopilot.fight(campaign, campaign.books.meetings[0]))
    assert campaign.books.meetings[0].report.way == "bots"


class Faulty:
    def choose(self, game):
        raise KeyError


def test_a_failing_bot_has_moves_made_for_it_and_an_endless_battle_is_conceded(monkeypatch):
    campaign = duel()
    game = battles.begin(campaign.lists, campaign.books, campaign.books.meetings[0], 0)
    monkeypatch.setattr(battles, "_MOST_DECISIONS", 12)
    with pytest.raises(KeyError):
        next(battles.play_on(game, [Faulty()] * 2, strict=True))
    *_, last = battles.play_on(game, [Faulty()] * 2)
    assert last.over
    assert game.conceded
    assert any("failed (KeyError)" in each.text for each in game.view().log)
