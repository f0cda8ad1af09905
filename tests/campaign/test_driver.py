import json
from copy import deepcopy
from dataclasses import fields, replace
from random import Random

import pytest

from tests.campaign.arbitration.rivals import Rivals
from tests.campaign.wanderer import Wanderer, is_legal, new_campaign
from wartable import IllegalChoice
from wartable.campaign import audit
from wartable.campaign.books import Step, Task
from wartable.campaign.changes import Credits, Finished, Handed, Planned
from wartable.campaign.driver import Campaign
from wartable.campaign.ledger import add_up
from wartable.campaign.options import Act, Begin, Correct, Hire
from wartable.engine.options import Done
from wartable.engine.picking import BY_CHANCE, PickDice
from wartable.storage.reference import load_reference

WORK = Act(0, "work-turf")


def as_json(answer):
    return json.loads(json.dumps(answer.to_json()))


def where(campaign):
    return campaign.books, campaign.ledger, campaign.bookmark, campaign.decision


def resumed(campaign):
    """From a bookmark whose answers have been through JSON."""
    tail = (
        each._replace(answer=[*answer] if isinstance(answer, tuple) else as_json(answer))
        for each in campaign.bookmark.tail
        for answer in [each.answer]
    )
    record = campaign.lists, campaign.seed, tuple(campaign.ledger)
    bookmark = campaign.bookmark._replace(tail=tuple(tail))
    return Campaign(*record, bookmark, picks_dice=campaign.picks_dice)


@pytest.fixture(scope="module")
def journey():
    """Each decision of a random campaign, into its second Turf War, and the answer given."""
    campaign, wanderer, moments = new_campaign(3, cycles=1, picks_dice=True), Wanderer(3), []
    while campaign.books.war < 2:
        answer = wanderer.answer(campaign)
        moments.append((campaign.decision, answer))
        campaign.choose(answer)
    return campaign, moments


def replay(journey):
    campaign = new_campaign(3, cycles=1, picks_dice=True)
    for decision, answer in journey[1]:
        assert campaign.decision == decision
        yield campaign, answer


def at_the_actions(**terms):
    """Gang 0's Leader and Champion have an action each."""
    club = Rivals()
    club.hire(0, "champion")
    club.set(Planned((Step(Task.ACTIONS, 0, club.fought()),)), Finished())
    return Campaign(club.lists, 1, club.ledger, **terms)


def test_a_random_campaign_takes_every_step_and_its_books_add_up(journey):
    campaign, moments = journey
    assert {each.step.task for each in campaign.ledger} == {*Task}
    assert add_up(campaign.ledger) == campaign.books
    assert audit.faults(campaign.lists, campaign.books, campaign.ledger) == []
    rules = {each.rule for each in (*campaign.ledger, *(decision for decision, _ in moments))}
    assert [each for each in rules if each and not load_reference().get(each)] == []


def test_resumed_at_every_decision_and_answered_in_json_it_goes_alike(journey):
    campaign = new_campaign(3, cycles=1, picks_dice=True)
    for decision, answer in journey[1]:
        campaign = resumed(campaign)
        assert not campaign.diverged and campaign.decision == decision
        campaign.choose(as_json(answer))
    assert where(campaign) == where(journey[0])


def test_offered_options_are_legal_and_refused_answers_change_nothing(journey):
    random, answers = Random(1), [answer for _, answer in journey[1]]
    strays = (None, 7, "done", {}, {"type": "hire"}, {"type": "begin", "meeting": "0"}, Begin("0"))
    refusals = 0
    for campaign, answer in replay(journey):
        options = campaign.decision.options
        assert len({*options}) == len(options) and all(each.label for each in options)
        for each in random.sample(options, min(len(options), 3)):
            assert campaign.legal(as_json(each)) == each
        numbers = [each.name for each in fields(answer) if type(getattr(answer, each.name)) is int]
        wild = [replace(answer, **{name: n}) for name in numbers for n in (-10_001, 10_001)]
        for stray in (random.choice(strays), random.choice(answers), *wild):
            if stray in wild or not is_legal(campaign, stray):
                with pytest.raises(IllegalChoice) as refusal:
                    campaign.choose(stray)
                assert refusal.value.reason.endswith((".", "?"))
                refusals += 1
        campaign.choose(answer)
    assert where(campaign) == where(journey[0]) and refusals > len(answers)


def test_each_undo_returns_to_the_decision_before(journey):
    undone = 0
    for number, (campaign, answer) in enumerate(replay(journey)):
        before = len(campaign.ledger), campaign.bookmark, campaign.decision
        campaign.choose(answer)
        if campaign.can_undo and number % 3 == 0:
            campaign.undo()
            assert (len(campaign.ledger), campaign.bookmark, campaign.decision) == before
            campaign.choose(answer)
            undone += 1
    assert where(campaign) == where(journey[0]) and undone > 10


def test_undo_stops_at_a_roll_and_at_the_start_of_a_step():
    campaign = at_the_actions()
    assert not campaign.can_undo
    campaign.choose(WORK)
    assert not campaign.can_undo
    with pytest.raises(ValueError, match="no choice to undo"):
        campaign.undo()


def test_a_fork_shares_nothing_and_rolls_the_same_dice():
    campaign = at_the_actions()
    before, fork = deepcopy(where(campaign)), campaign.fork()
    fork.choose(WORK)
    assert where(campaign) == before
    campaign.choose(WORK)
    assert where(campaign) == where(fork)


def test_a_step_that_no_longer_goes_as_stored_resumes_where_it_parts():
    campaign = new_campaign(1)
    campaign.choose(Hire("ganger"))
    sound = campaign.fork()
    campaign.choose(Hire("juve"))
    campaign.choose(Hire("ganger"))
    bookmark = campaign.bookmark
    first, second, third = bookmark.tail
    tail = first, second._replace(answer={"type": "hire", "recruit": "ogryn"}), third
    opened = Campaign(campaign.lists, 1, campaign.ledger, bookmark._replace(tail=tail))
    assert opened.diverged and where(opened) == where(sound)


def test_stored_entries_that_the_rules_would_not_write_are_a_divergence():
    campaign = at_the_actions()
    campaign.choose(WORK)
    *ledger, last = campaign.ledger
    record = campaign.lists, campaign.seed
    reworded, repriced = replace(last, cause="Other words"), replace(last, changes=(Credits(0, 5),))
    assert not Campaign(*record, [*ledger, reworded], campaign.bookmark).diverged
    opened = Campaign(*record, [*ledger, repriced], campaign.bookmark)
    assert opened.diverged and opened.books == campaign.books


def test_a_person_may_enter_the_dice_or_leave_them_to_chance():
    rolled, picked = at_the_actions(), at_the_actions(picks_dice=True)
    for campaign in (rolled, picked):
        campaign.choose(WORK)
    assert (picked.decision.seat, picked.decision.kind) == (0, "roll")
    for wrong in (PickDice((7,)), PickDice((1, 2)), Done()):
        assert not is_legal(picked, wrong)
    by_chance, switched_off = picked.fork(), picked.fork()
    by_chance.choose(BY_CHANCE)
    switched_off.picks_dice = False
    assert where(by_chance) == where(switched_off) == where(rolled)
    picked.choose(PickDice((6,)))
    assert picked.books.gangs[0].credits == 60 and resumed(picked).books == picked.books


def test_a_bots_dice_are_never_asked_for_and_nobody_waits_on_its_step():
    club = Rivals()
    club.set(Handed(0, "Gang 0", "Bot", "easy"))
    club.play(Task.ACTIONS, 0, club.fought(), dice=[4])
    club.campaign.picks_dice = True
    club.choose(WORK)
    assert (club.gang(0).credits, club.decision.kind) == (40, "hub")


def test_a_person_reads_what_a_step_did_before_it_ends():
    club = Rivals()
    club.play(Task.INCOME, 0, club.fought())
    assert (club.decision.seat, club.decision.kind) == (0, "continue")
    assert not is_legal(club.campaign, Correct("note", 0, "Too soon"))
    club.choose(Done())
    assert club.decision.kind == "hub"
