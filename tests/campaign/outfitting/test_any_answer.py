"""Whatever is answered in a step, it is refused with a rule or leaves the books sound."""

import random
from dataclasses import fields

import pytest

from tests.campaign.club import Club
from wartable import IllegalChoice
from wartable.campaign import jottings, options
from wartable.campaign.books import Task
from wartable.campaign.changes import Claimed, Credits, Enrolled, Jotted
from wartable.campaign.driver import Campaign
from wartable.campaign.outfitting.carrying import Kit
from wartable.engine.options import Done
from wartable.storage.reference import load_reference

ANSWERS = [
    *(options.Hire, options.BuyBack, options.Dismiss, options.Rename, options.Learn, options.Buy),
    *(options.Sell, options.Issue, options.Withdraw, options.AddCard, options.DropCard),
    options.Advance,
]
WORDS = ["", "?", "/", "lasgun/x", "lasgun", "stub-gun/dumdum", "attachment.gunshroud", "juve"]
WORDS += ["skill.dodge", "ammo-cache", "movement", "move", "hive-scum", "renderizer"]


def any_answer(dice):
    kind = dice.choice(ANSWERS)
    numbers = [-1, 0, 0, 0, 1, 1, 2, 3, 5, 7, 10**9]
    pools = {str: WORDS, int: numbers, int | None: [*[None] * 11, *numbers]}
    return kind(*(dice.choice(pools[each.type]) for each in fields(kind) if each.compare))


def opened(task, seed):
    club = Club(reroll_height=True)
    for role in ("leader", "champion", "juve", "specialist", "ganger", "ganger"):
        club.hire(0, role, "stub-gun", xp=40)
    club.hire(1, "leader", "axe")
    meeting = club.fought()
    club.set(Credits(0, 2000), Claimed(0, "workshop"), Jotted(meeting, jottings.traders(0), (0, 1)))
    club.set(Enrolled("New", "escher", "Ann", None, 0 if seed % 2 else None))
    club.play(task, 2 if task is Task.FOUND else 0, meeting, dice=[4, 4])
    bookmark = club.campaign.bookmark._replace(tail=())
    return Campaign(club.lists, seed, club.ledger[: bookmark.entries])


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("task", [Task.FOUND, Task.TRADE, Task.HIRED_GUNS, Task.ADVANCE])
def test_random_answers_keep_the_books_sound_and_cite_rules_that_exist(task, seed):
    campaign, dice, cited = opened(task, seed), random.Random(seed), set()
    for _ in range(60):
        offered = [each for each in campaign.decision.options if not isinstance(each, Done)]
        assert all(each.label for each in offered)
        kind = dice.choice([type(each) for each in offered] or [None])
        chosen = [dice.choice([each for each in offered if type(each) is kind])] if kind else []
        for answer in (*chosen, *(any_answer(dice) for _ in range(12))):
            try:
                campaign.choose(answer)
            except IllegalChoice as refusal:
                assert answer not in campaign.decision.options
                cited.add(refusal.rule)
    lists, books = campaign.lists, campaign.books
    assert all(each.credits >= 0 for each in books.gangs)
    for fighter in books.fighters:
        kit = Kit(lists, books, fighter.id)
        assert sorted(each.id for each in kit.held) == [each.id for each in books.gear(fighter.id)]
        for number, card in enumerate(kit.cards):
            ids = [each.id for each in card]
            assert len(set(ids)) == len(ids) and kit.slots_used(number) <= kit.room
            assert all((each.id in ids) == (each.on in ids) for each in kit.held if each.on)
    assert campaign.fork().books == books
    cited |= {each.rule for each in campaign.ledger if each.rule}
    assert [rule for rule in cited if not load_reference().get(rule)] == []
