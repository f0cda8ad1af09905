"""Every line of every primary. Team 0 holds the card, and lines are numbered from 1."""

import pytest

from tests.doubles.mission.scene import OPEN, PLACES, Scene, on
from wartable.doubles.mission import briefing, soundness
from wartable.doubles.mission.wording import heading, price
from wartable.storage.doubles.cards import load_deck
from wartable.storage.reference import load_reference

DECK = load_deck()
THREE, FOUR = "home west far", "home west far enemy-home"
CORNERS = "near far north-ruin south-ruin"


def played(card, round_, hold="", foes="", take="", kill="", lost=0, act="", marks="", theirs=""):
    """Each keyword names places.

    Our units stand on `hold`, move to `take`, and start the card's action on `act`. Enemy units
    stand on `foes`, and those on `kill` are destroyed by our first unit. We lost `lost` units in
    the turn before. `marks` have our markers, and `theirs` the enemy's.
    """
    ours = dict.fromkeys(f"{hold} {act}".split())
    units = [on(each.upper(), each) for each in ours]
    units += [on(f"To {each}", OPEN) for each in take.split()]
    units += [on(f"Lost {each}", OPEN) for each in range(lost)]
    for each in f"{foes} {kill}".split():
        x, y = PLACES.get(each, (30, 15))
        units.append(on(each, (x + 2.5, y + 2.5)))
    scene = Scene(card, *units, round=round_).mark(marks).mark(theirs, 1)
    for each in range(lost):
        scene.kill(f"Lost {each}")
    scene.begin()
    for each in take.split():
        scene.move(f"To {each}", each)
    for each in kill.split():
        scene.kill(each, by=next(iter(ours), "").upper() or None)
    for each in act.split():
        scene.act(each.upper())
    return scene


def case(round_, ending, pays, **table):
    return round_, ending, pays, table


def usual(line, vp=4):
    """The Command line of most cards: once, for any objective but home."""
    return [
        case(2, "command", {line: vp}, hold="near far", foes="enemy-home east"),
        case(2, "command", {}, hold="home", foes="far"),
        case(1, "command", {}, hold="near"),
    ]


CASES = {
    "battlefield-dominance": [
        case(2, "turn", {1: 2}, hold="home west", foes="far"),
        case(1, "turn", {}, hold="home", foes="far"),
        case(3, "turn", {}, hold="home"),
        case(2, "command", {2: 9, 3: 4}, hold=THREE),
        case(2, "command", {2: 6}, hold="west far"),
    ],
    "immovable-object": [
        case(1, "turn", {1: 3}, hold="west east"),
        case(4, "command", {2: 10}, hold=THREE),
        case(5, "command", {}, hold=THREE),
        case(5, "turn", {3: 10}, hold="home near far"),
    ],
    "determined-acquisition": [
        case(1, "turn", {1: 4}, hold="near", take="home west far"),
        case(2, "command", {2: 9, 3: 3}, hold="home east west"),
    ],
    "purge-and-secure": [
        case(1, "turn", {1: 3}, hold="home", kill="open"),
        case(1, "turn", {2: 3}, hold="our-ruin", kill="far"),
        case(1, "turn", {1: 3}, hold="home", kill="far"),
        case(1, "turn", {}, hold="our-ruin", kill="their-ruin", take="west"),
        case(2, "command", {3: 8}, hold=THREE),
        case(2, "turn", {4: 3}, take="west far"),
    ],
    "inescapable-dominion": [
        case(1, "turn", {1: 4}, hold=THREE),
        case(1, "turn", {}, hold="home west"),
        case(2, "command", {2: 5}, hold="home west", foes="far east"),
        case(2, "command", {3: 4}, hold="home"),
        case(5, "battle", {4: 5}, hold="enemy-home"),
    ],
    "unstoppable-force": [
        case(1, "turn", {1: 3}, kill="far open", take="west"),
        case(2, "command", {2: 8}, hold=THREE),
        case(2, "turn", {3: 3}, take="west"),
        case(2, "turn", {}, hold="west", take="home"),
        case(5, "battle", {4: 5}, hold="west east"),
    ],
    "meatgrinder": [
        case(1, "turn", {1: 3}, kill="open", hold="enemy-home"),
        *usual(2),
        case(2, "turn", {1: 3, 3: 5}, kill="open far", lost=1),
        case(2, "turn", {1: 3}, kill="open", lost=1),
        case(2, "turn", {4: 5}, hold="enemy-home"),
    ],
    "punishment": [
        case(1, "turn", {1: 5}, kill="far"),
        *usual(2),
        case(2, "command", {3: 5}, hold="home"),
        case(5, "battle", {4: 8}, hold="enemy-home"),
    ],
    "consecrate": [
        case(1, "turn", {1: 3}, marks="west"),
        case(1, "turn", {1: 3}, marks="west far"),
        case(1, "turn", {2: 6}, marks="west far near"),
        *usual(3),
        case(2, "command", {4: 4}, hold="home"),
        case(5, "battle", {5: 5}, marks="enemy-home"),
        case(5, "battle", {}, marks="far", hold="enemy-home"),
    ],
    "destroyers-wrath": [
        case(1, "turn", {1: 3}, kill="open"),
        *usual(2),
        case(2, "command", {3: 6}, hold="home"),
        case(2, "turn", {1: 3, 4: 4}, kill="open"),
    ],
    "death-trap": [
        case(1, "turn", {1: 4, 2: 3}, act="west south-ruin", marks="far"),
        case(1, "turn", {3: 3}, kill="north-ruin", marks="north-ruin"),
        case(1, "turn", {}, kill="north-ruin", marks="far"),
        *usual(4),
    ],
    "delaying-action": [
        case(1, "turn", {1: 6}, kill="open far east", hold="west near"),
        *usual(2),
        case(2, "turn", {3: 3}, hold="west near"),
        case(2, "turn", {}, hold="west east"),
    ],
    "outmanoeuvre": [
        case(2, "turn", {1: 10}, hold="enemy-home"),
        case(1, "turn", {2: 8}, hold=THREE),
        case(3, "command", {3: 10}, hold=THREE),
        case(4, "command", {}, hold=THREE),
        case(4, "turn", {4: 12}, hold=THREE),
    ],
    "smoke-and-mirrors": [
        case(1, "turn", {1: 6, 2: 2}, marks="east far", act="near"),
        *usual(3),
        case(5, "battle", {4: 10}, marks="east far near west"),
        case(5, "battle", {}, marks="east far near"),
    ],
    "locate-and-deny": [
        case(1, "turn", {1: 4}, kill="far east"),
        case(1, "turn", {2: 4}, marks="north-ruin", hold="north-ruin"),
        case(1, "turn", {}, marks="north-ruin far", hold="north-ruin far"),
        case(1, "turn", {}, marks="north-ruin", hold="north-ruin", foes="north-ruin"),
        *usual(3),
        case(5, "battle", {4: 5}, marks="far", hold="far"),
        case(5, "battle", {}, marks="far", hold="near"),
    ],
    "reconnaissance-sweep": [
        case(1, "turn", {1: 3}, hold="near far north-ruin our-ruin"),
        case(1, "turn", {}, hold="near far west"),
        case(1, "turn", {2: 6, 3: 2}, hold=CORNERS, kill="open east"),
        *usual(4, 3),
    ],
    "triangulation": [
        *usual(1),
        case(1, "turn", {}, marks="west"),
        case(2, "turn", {2: 3}, marks="west", act="west"),
        case(2, "turn", {3: 6}, marks="west", act="far"),
        case(2, "turn", {4: 10}, marks="west far near"),
        case(5, "battle", {5: 10}, hold=FOUR),
        case(5, "battle", {}, hold=THREE),
    ],
    "surveil-the-foe": [
        case(1, "turn", {1: 4}, act="east", foes="far"),
        case(1, "turn", {}, act="east", foes="far", theirs="far"),
        *usual(2),
        case(2, "command", {3: 4}, hold="home"),
        case(2, "turn", {4: 5}),
        case(2, "turn", {}, theirs="near"),
    ],
    "gather-intel": [
        case(1, "turn", {1: 6}, hold="west"),
        *usual(2),
        case(2, "turn", {3: 14}, act="west far"),
        case(5, "battle", {4: 5}, marks="west far near"),
        case(5, "battle", {5: 5}, marks="west enemy-home"),
    ],
    "search-and-scour": [
        case(1, "turn", {1: 3}, hold="east", kill="open"),
        case(1, "turn", {2: 2}, kill="their-ruin far"),
        case(2, "command", {3: 8}, hold=THREE),
        case(5, "battle", {4: 5}, foes="far"),
        case(5, "battle", {}, foes="near"),
    ],
    "secure-asset": [
        case(1, "turn", {1: 4}, act="near", kill="far"),
        case(1, "turn", {2: 2}, kill="west"),
        *usual(3),
        case(2, "command", {3: 4, 4: 4}, hold=THREE),
    ],
    "vital-link": [
        case(1, "turn", {1: 2, 2: 3}, marks="west west", act="west"),
        *usual(3),
        case(2, "command", {3: 4, 4: 4}, hold="west east"),
        case(5, "battle", {5: 10}, hold="enemy-home"),
    ],
    "extract-relic": [
        case(1, "turn", {1: 4}, act="west", theirs="far near"),
        case(1, "turn", {2: 3}, kill="far"),
        case(1, "turn", {3: 4}, theirs="north-ruin", hold="north-ruin"),
        *usual(4),
        case(5, "battle", {5: 5}, theirs="north-ruin", hold="north-ruin"),
    ],
    "vanguard-operation": [
        case(1, "turn", {1: 4}, act="north-ruin"),
        case(1, "turn", {2: 2}, kill="open far"),
        *usual(3),
        case(5, "battle", {4: 10}, hold="enemy-home"),
    ],
    "sabotage": [case(1, "turn", {1: 9, 2: 4}, act="near far west"), *usual(3)],
}


@pytest.mark.parametrize(
    "card",
    [pytest.param(each, marks=pytest.mark.rule(f"doubles.primary.{each}")) for each in CASES],
)
def test_each_line_pays(card):
    for round_, ending, pays, table in CASES[card]:
        assert played(card, round_, **table).pays(card, ending) == pays, (round_, ending, table)


def test_every_line_has_a_case():
    assert list(CASES) == list(DECK.primaries)
    for card, cases in CASES.items():
        paid = {line for _, _, pays, _ in cases for line in pays}
        assert paid == set(range(1, len(DECK.primaries[card].lines) + 1)), card


@pytest.mark.rule("doubles.cards.fifth-round")
@pytest.mark.parametrize("first", [0, 1])
def test_in_round_five_the_command_lines_wait_for_the_end_of_the_turn(first):
    scene = Scene("sabotage", on("A", "near"), round=5, first=first)
    assert scene.end("command") == {}
    assert scene.end("turn") == {"sabotage": 4}


@pytest.mark.rule("doubles.cards.round-bands")
def test_a_line_with_no_heading_shares_the_rounds_of_the_one_before():
    paid = [played("delaying-action", each, hold="west near").end() for each in (1, 2)]
    assert paid == [{}, {"delaying-action": 3}]


@pytest.mark.rule("doubles.cards.or")
def test_two_lines_joined_by_or_pay_once():
    assert played("purge-and-secure", 1, hold="home", kill="far").end() == {"purge-and-secure": 3}


@pytest.mark.rule("doubles.core.destroyed-by")
def test_a_mishap_is_a_destroyed_unit_but_not_one_destroyed_by_us():
    for card, vp in (("purge-and-secure", {}), ("meatgrinder", {"meatgrinder": 3})):
        scene = Scene(card, on("A", "home"), on("b", OPEN), on("c", "far"), round=1).begin()
        assert scene.kill("b", by="c").end() == vp


def test_a_primary_does_not_score_in_the_enemys_turn():
    scene = Scene("meatgrinder", on("A", "enemy-home"), on("b", OPEN), turn=1).begin().kill("b")
    assert scene.end("command") == scene.end("turn") == {}


ORDER = ["take-and-hold", "purge-the-foe", "disruption", "reconnaissance", "priority-assets"]
MISSIONS = [
    "Battlefield Dominance, Immovable Object, Determined Acquisition, Purge and Secure, "
    "Inescapable Dominion",
    "Unstoppable Force, Meatgrinder, Punishment, Consecrate, Destroyer’s Wrath",
    "Death Trap, Delaying Action, Outmanoeuvre, Smoke and Mirrors, Locate and Deny",
    "Reconnaissance Sweep, Triangulation, Surveil the Foe, Gather Intel, Search and Scour",
    "Secure Asset, Vital Link, Extract Relic, Vanguard Operation, Sabotage",
]


@pytest.mark.rule("doubles.sequence.mission")
@pytest.mark.parametrize(
    "own", [pytest.param(e, marks=pytest.mark.rule(f"doubles.disposition.{e}")) for e in ORDER]
)
def test_each_team_reads_its_primary_against_the_others_disposition(own):
    for team in (0, 1):
        pairs = ([own, other][:: -1 if team else 1] for other in ORDER)
        ids = (briefing.brief(DECK, each).plans[team].primary for each in pairs)
        assert ", ".join(DECK.card(each).name for each in ids) == MISSIONS[ORDER.index(own)]


def test_a_primary_can_be_picked_freely():
    mission = briefing.brief(DECK, ["Disruption ", "disruption"], [None, "Sabotage"])
    assert [each.primary for each in mission.plans] == ["outmanoeuvre", "sabotage"]
    with pytest.raises(ValueError, match="a primary is one of"):
        briefing.brief(DECK, ORDER[:2], ["plunder", None])
    with pytest.raises(ValueError, match="one for each team"):
        briefing.brief(DECK, "disruption")


def card_text(deck, card):
    """The whole card, in paragraphs, as its entry in the reference must give it."""
    groups = {}
    for line in card.lines:
        title = f"{heading(line)}{f' ({line.only.capitalize()})' * bool(line.only)}"
        mark = " (a restored line)" * line.restored
        groups.setdefault(title, []).append(f"{line.text}: {price(line)}{mark}.")
    paragraphs = [card.text, *(f"{title}. {' '.join(each)}" for title, each in groups.items())]
    if action := deck.actions.get(card.action):
        paragraphs.append(f"Action, {action.name}. {action.text}")
    return "\n\n".join(filter(None, paragraphs))


def test_the_deck_is_sound_and_the_reference_says_what_its_cards_do():
    soundness.check_deck(DECK)
    reference = load_reference("doubles")
    for card in (*DECK.primaries.values(), *DECK.secondaries.values()):
        assert reference.get(DECK.rule(card.id)).text == card_text(DECK, card)
    for action in DECK.actions.values():
        assert reference.get(f"doubles.action.{action.id}").text == action.text
