"""Each condition of each shipped quest is met by what its text asks for, and not by less."""

import re

import pytest

from tests.fantasy.content.shipped import CONTENT, still
from tests.fantasy.table import unit
from wartable.fantasy.quests import best_met

MARKERS = CONTENT.battlefields["barley-meadows"].markers
INTRUDER = (60, 44)
VERBS = {"Slay": "slay", "Destroy": "destroy", "Rout": "rout", "Cast": "cast", "Dispel": "dispel"}
VERBS |= {"Complete": "charge", "Rally": "rally", "See": "destroy"}
WAYS = {"in melee": "melee", "by shooting": "ranged", "with spells": "spell", "flee off": "flight"}


def scene(ours=(), theirs=(INTRUDER,), held=(), lost=(), deed=None):
    """Seat 0 has the south edge. Markers are held from an earlier round."""
    units = [unit(f"Ours {n}", at) for n, at in enumerate(ours)]
    units += [unit(f"theirs {n}", at) for n, at in enumerate(theirs)]
    units += [unit("lord", (2, 2), 1, "warlord"), unit("mob", (4, 2))]
    control = tuple(0 if n in held else 1 if n in lost else None for n in range(1, 7))
    battle = still(*units, markers=MARKERS, quests=CONTENT.quests.values(), control=control)
    if deed and deed[-1]:
        kind, whom, how, count = deed
        battle.credit(0, kind, battle.unit[whom], how, count)
    return battle


def staged(text):
    """From the words alone: a battle that just meets them, and then some that just fail."""
    number = int((re.search(r"\b(\d+)\b(?!″)", text) or (0, 1))[1])
    everyone = [*range(1, 7)]
    if text.startswith("Hold marker"):
        return scene(held=[number]), scene(held={*everyone} - {number, 7 - number})
    if "more markers" in text:
        return (scene(held=everyone[: n + 1], lost=[6]) for n in (number, number - 1))
    if text.startswith("Hold"):
        wanted = [5, 6] if "your own" in text else [1, 2] if "enemy's" in text else everyone
        rest = [each for each in everyone if each not in wanted]
        return scene(held=wanted[:number]), scene(held=wanted[: number - 1] + rest)
    if "only side" in text:
        return scene([(36, 30.4)]), scene([(36, 30.4)], [(36, 17.6)])
    if "centre" in text:
        return scene([(36, 30.4)], [(36, 17.6)]), scene([(36, 30.6)])
    if "quarters" in text:
        corners = [(8, 8), (64, 8), (8, 40), (64, 40)]
        return scene(corners[:number]), scene([*corners[: number - 1], (10, 8)])
    if "no enemy" in text:
        line = 36 if "zone" in text else 24
        return scene(theirs=[(5, line - 1)]), scene(theirs=[(5, line + 1)])
    if text.startswith("Have"):
        line = 12 if "zone" in text else 24
        over = [(2 + 2 * n, line - 1) for n in range(number)]
        return scene(over), scene([*over[1:], (2, line + 1)])
    kind, whom = VERBS[text.split()[0]], "lord" if "warlord" in text else "mob"
    how = next((way for words, way in WAYS.items() if words in text), "")
    near = [(kind, whom, how, number - 1)]
    near += [(kind, whom, "mishap", number)] * bool(how) + [(kind, "mob", how, 1)] * (
        whom == "lord"
    )
    return (scene(deed=each) for each in ((kind, whom, how, number), *near))


@pytest.mark.parametrize("quest", CONTENT.quests.values(), ids=CONTENT.quests)
def test_a_quest_scores_for_what_it_says(quest):
    for condition in quest.conditions:
        met, *missed = staged(condition.text)
        assert best_met(met, 0, quest.id) == condition
        assert all(best_met(each, 0, quest.id) != condition for each in missed)


def test_the_deck_has_27_cards_with_many_of_two_conditions():
    assert len({each.name for each in CONTENT.quests.values()}) == 27
    assert sum(len(each.conditions) == 2 for each in CONTENT.quests.values()) >= 10


def test_a_card_that_names_a_marker_in_one_half_names_its_twin_in_the_other():
    for quest in CONTENT.quests.values():
        worth = {int(e.detail): e.points for e in quest.conditions if e.detail.isdecimal()}
        assert all(number in (3, 4) or worth[7 - number] == worth[number] for number in worth)
