import pytest

from tests.campaign.club import Club
from wartable.campaign import changes, fighter_changes, telling
from wartable.campaign.books import Fate, Step, Task


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (changes.Credits(0, 30), "+30 credits"),
        (changes.Reputation(0, -1), "−1 Reputation"),
        (changes.Claimed(0, "chem-pit"), "+ Chem-pit"),
        (changes.Finished(), ""),
        (fighter_changes.Experience(0, 2), "+2 XP"),
        (fighter_changes.Altered(0, "weapon_skill", -1), "Weapon Skill 1 better"),
        (fighter_changes.Altered(0, "toughness", -1), "−1 Toughness"),
        (fighter_changes.Held(0, 1), "Held by Gang 1"),
        (fighter_changes.Fated(0, Fate.SOLD), "Sold to the Guilders"),
        (fighter_changes.Moved(0, 0), "Lasgun to the Stash"),
    ],
)
def test_a_change_is_told_in_a_few_words(change, words):
    club = Club()
    club.hire(0, "ganger", "lasgun")
    assert telling.tell(club.lists, club.books, change) == words


def test_every_step_has_a_title_and_the_last_cycle_is_named():
    books = Club(cycle=4).books
    assert len({telling.task_title(each) for each in Task}) == len(Task)
    assert telling.step_title(books, Step(Task.INCOME, 1)) == "Collect income: Gang 1"
    assert telling.date(books) == "Turf War 1, Cycle 4 of 4 (Apotheosis)"
