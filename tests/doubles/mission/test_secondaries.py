"""Drawing, exchanging, scoring and discarding secondaries, and the caps."""

import pytest

from tests.doubles.mission.scene import OPEN, Scene, on
from tests.doubles.table import Table, position
from wartable.doubles.mission import hooks, outlook, score
from wartable.doubles.mission.judging import Occasion
from wartable.doubles.mission.record import Award
from wartable.doubles.state import Phase, Place

rule = pytest.mark.rule
PLAIN = "outflank no-prisoners centre-ground"


def drawing(hand, deck, *answers, units=(), **terms):
    return Scene(hand, *units, deck=deck, **terms).run(hooks.command_start, *answers)


def having(scene, *awards):
    """Each is a round, a card and its VP."""
    for round_, card, vp in awards:
        source = "primary" if card in scene.content.deck.primaries else "secondary"
        scene.mission.awards += (Award(0, round_, source, card, vp, vp),)
    return scene


@rule("doubles.secondaries.choose", "doubles.secondaries.fixed")
def test_the_choice_is_secret_until_both_teams_have_made_it():
    table = position(on("A", "home"), on("b", "far"), phase="secondaries", round=0)
    assert table.asked == (0, "secondaries") and table.decision.secret
    fixed = {name for each in table.labels[1:] for name in each[7:].split(" and ")}
    assert len(table.labels) == 7
    assert fixed == {"A Grievous Blow", "Engage on All Fronts", "Assassination", "Bring It Down"}
    other = table.game.fork()
    other.choose(other.decision.options[0])
    table.choose("Assassination and Bring It Down")
    assert table.asked == (2, "secondaries")
    assert table.game.view(1).state.mission.plans[0].noted == "assassination+bring-it-down"
    assert table.game.view(2).state == other.view(2).state and not table.game.view(2).log
    assert table.game.imagine(3).state == other.imagine(3).state
    table.choose("Tactical")
    ours, theirs = table.game.view(2).state.mission.plans
    assert (ours.fixed, ours.hand, theirs.fixed) == (
        True,
        ("assassination", "bring-it-down"),
        False,
    )


@rule("doubles.secondaries.fixed", "doubles.cards.when-drawn")
def test_fixed_cards_are_never_drawn_exchanged_or_discarded():
    giants = on("a", OPEN, wounds=10), on("b", "far", wounds=10)
    scene = Scene("bring-it-down a-grievous-blow", *giants, fixed=True, cp=(3, 0), round=3)
    for name in "ab":
        assert scene.begin().run(hooks.command_start).kinds == []
        assert scene.end("command") == {} and scene.kinds == []
        assert scene.kill(name).end() == {"bring-it-down": 4} and scene.kinds == ["achieve"]
    assert scene.plan.hand == ("bring-it-down", "a-grievous-blow")


@rule("doubles.secondaries.draw", "doubles.secondaries.no-hand-limit")
def test_two_are_drawn_whatever_the_hand_until_the_deck_is_empty():
    scene = drawing("display-of-might overwhelming-force", PLAIN)
    assert scene.plan.hand[2:] == ("outflank", "no-prisoners")
    assert [len(scene.run(hooks.command_start).plan.hand) for _ in range(2)] == [5, 5]


@rule("doubles.secondaries.free-redraw", "doubles.secondary.forward-position")
@pytest.mark.parametrize("card", ["forward-position", "behind-enemy-lines"])
def test_a_card_may_go_back_in_round_one_for_nothing(card):
    scene = drawing("", f"{card} {PLAIN}", "Draw another", round=1, cp=(1, 0))
    assert scene.plan.hand == ("outflank", "no-prisoners")
    assert set(scene.plan.deck) == {card, "centre-ground"}
    assert scene.state.teams[0].cp == 1 and not scene.plan.swapped
    assert card in drawing("", f"{card} {PLAIN}", "Keep", round=1).plan.hand
    assert drawing("", f"{card} {PLAIN}", round=2).kinds == []


@rule("doubles.secondary.defend-stronghold")
def test_defend_stronghold_must_go_back_in_round_one():
    scene = drawing("", "defend-stronghold outflank beacon", round=1, units=[on("A", OPEN)])
    assert (scene.kinds, scene.plan.deck) == ([], ("defend-stronghold",))
    assert scene.plan.beacon == "A"


@rule("doubles.secondary.plunder", "doubles.secondary.cleanse", "doubles.secondaries.draw")
@pytest.mark.parametrize(("back", "kept"), [("Plunder", "cleanse"), ("Cleanse", "plunder")])
def test_of_cleanse_and_plunder_drawn_together_either_may_go_back(back, kept):
    scene = drawing("", f"cleanse plunder {PLAIN}", back, "Draw another")
    assert (scene.kinds, scene.plan.hand) == (["drawn-order", "redraw"], (kept, "outflank"))


@rule("doubles.secondary.bring-it-down", "doubles.secondary.a-grievous-blow")
@pytest.mark.parametrize(
    ("card", "prey"), [("bring-it-down", {"wounds": 10}), ("a-grievous-blow", {"dead": 12})]
)
def test_a_card_with_no_prey_on_the_table_may_be_discarded(card, prey):
    assert drawing("", f"{card} {PLAIN}", units=[on("a", OPEN, **prey)]).kinds == []
    units = on("A", OPEN, **prey), on("b", OPEN, place=Place.RESERVES, **prey)
    plan = drawing("", f"{card} {PLAIN}", "Draw another", units=units).plan
    assert (plan.hand, plan.discarded) == (("outflank", "no-prisoners"), (card,))


@rule("doubles.secondaries.swap")
def test_one_swap_in_a_battle_costs_a_cp():
    scene = Scene("cleanse plunder", deck=PLAIN, cp=(2, 0))
    scene.end("command", "Swap Plunder")
    assert (scene.plan.hand, scene.state.teams[0].cp) == (("cleanse", "outflank"), 1)
    for barred in (scene, Scene("cleanse", deck=PLAIN)):
        barred.end("command")
        assert barred.kinds == []


@rule("doubles.secondaries.achieved")
def test_a_team_may_keep_a_card_but_must_then_meet_it_afresh():
    scene = Scene("no-prisoners", on("a", OPEN), on("b", "far")).begin().kill("a")
    assert scene.end("turn", "Do not score") == {}
    assert scene.begin(turn=1).end() == {}
    assert scene.begin(turn=0).kill("b").end() == {"no-prisoners": 2}
    assert (scene.plan.hand, scene.plan.achieved) == ((), ("no-prisoners",))


@rule("doubles.secondaries.score")
def test_both_teams_score_at_each_turns_end_and_the_active_one_first():
    units = on("A", OPEN), on("b", "far")
    scene = Scene("no-prisoners", *units, theirs="meatgrinder no-prisoners", turn=1, round=1)
    scene.begin().kill("A").kill("b").end()
    order = [(each.team, each.card) for each in scene.mission.awards]
    assert order == [(1, "meatgrinder"), (1, "no-prisoners"), (0, "no-prisoners")]


@rule("doubles.secondaries.discard-for-cp")
def test_discarding_gives_one_cp_in_all_and_only_in_the_teams_own_turn():
    scene = Scene(f"{PLAIN} cleanse")
    scene.end("turn", "Discard Outflank", "Discard Cleanse", "Keep")
    assert (scene.plan.hand, scene.state.teams[0].cp) == (("no-prisoners", "centre-ground"), 1)
    scene.end("turn", "Discard Centre", "Keep")
    assert (scene.plan.hand, scene.state.teams[0].cp) == (("no-prisoners",), 1)
    scene.begin(turn=1).end()
    assert scene.kinds == []


@rule("doubles.victory.caps")
def test_a_primary_gives_15_in_a_round_and_45_in_all():
    units = on("A", "home"), on("B", "west"), on("C", "far"), on("D", "near")
    scene = Scene("battlefield-dominance", *units)
    assert scene.end("command") == {"battlefield-dominance": 15}  # 4 × 3 + 3 × 2
    assert scene.end("turn") == {"battlefield-dominance": 0}
    having(scene, (1, "battlefield-dominance", 10), (3, "battlefield-dominance", 15))
    scene.state.round = 4
    assert scene.end("command") == {"battlefield-dominance": 5}
    sheet = score.sheet(scene.state, scene.content.deck, 0)
    assert (sheet.total, sheet.lost, sheet.in_round(2, "primary")) == (45, 3 + 2 + 13, 15)
    assert sheet.rows[0].lines[0] == "Each objective held: home, west, near and far. (12VP)"
    assert sheet.rows[0].cut == "3VP lost to the limit of 15 primary VP in a round."
    assert sheet.rows[-1].cut == "13VP lost to the limit of 45 primary VP in a battle."


@rule("doubles.victory.caps", "doubles.secondaries.achieved")
def test_secondaries_have_caps_of_their_own_and_a_capped_card_is_still_spent():
    scene = Scene("centre-ground", on("A", (30, 22)), round=3)
    having(scene, (3, "battlefield-dominance", 15), (3, "outflank", 13))
    assert scene.end() == {"centre-ground": 2}
    scene = Scene("centre-ground", on("A", (30, 22)), round=4)
    having(scene, *((each, "outflank", 15) for each in (1, 2, 3)))
    assert scene.end() == {"centre-ground": 0} and scene.plan.hand == ()


@rule("doubles.victory.caps")
def test_a_fixed_card_gives_20_and_the_team_orders_two_that_the_round_cannot_hold():
    def slaughter():
        lords = on("a", OPEN, 3, "character", wounds=10)
        return Scene("bring-it-down assassination", lords, fixed=True).begin().kill("a")

    scene = having(slaughter(), (1, "bring-it-down", 18))
    assert scene.end() == {"bring-it-down": 2, "assassination": 12}
    assert slaughter().end("turn", "Assassination") == {"assassination": 12, "bring-it-down": 3}


@rule("doubles.faq.end-of-battle-vp", "doubles.victory.battle-ready")
@pytest.mark.parametrize(("earlier", "vp"), [(0, 10), (12, 6)])
def test_the_end_of_the_battle_is_outside_the_rounds_cap_alone(earlier, vp):
    card = "vital-link"
    scene = Scene(card, on("A", "enemy-home"), round=5)
    having(scene, (5, card, 15), (4, card, earlier), (3, card, earlier))
    assert scene.end("battle") == {card: vp, "": 10}
    assert score.total(scene.state, 1) == 10


@rule("doubles.victory.winner")
@pytest.mark.parametrize(
    ("ours", "theirs", "winners"),
    [("enemy-home", "far", (0, 1)), ("near", "home", (2, 3)), ("near", "far", ())],
)
def test_more_vp_wins_and_level_is_a_draw(ours, theirs, winners):
    scene = Scene("vital-link", on("A", ours), on("b", theirs), theirs="vital-link", round=5)
    scene.state.phase = Phase.BATTLE_END
    assert Table(scene.state, scene.content).game.result.winners == winners


def test_the_outlook_supposes_that_the_turn_ends_now_and_changes_nothing():
    scene = Scene("sabotage cleanse display-of-might", on("A", OPEN), on("B", "near")).begin()
    scene.move("A", "far").act("A", "Sabotage, far")
    before, logged = scene.state.copy(), len(scene.battle.events)
    primary, cleanse, might = outlook.prospects(scene.battle, 0)
    assert (primary.vp, cleanse.vp, might.vp) == (3 + 2 + 4, 0, 5)
    assert [(each.vp, each.why) for each in primary.verdicts] == [
        (3, "Completed this turn: far."),
        (2, "Those on an objective in enemy territory: 1."),
        (4, "Held, your home aside: near and far."),
    ]
    assert (scene.state, len(scene.battle.events)) == (before, logged)
    assert scene.end()["sabotage"] == primary.awards[Occasion.TURN].vp == 5


def test_the_sheet_says_nothing_twice_and_can_tell_of_a_cards_round_at_once():
    scene = Scene("centre-ground", on("A", (30, 22)), round=3)
    scene.end()
    deck, award = scene.content.deck, scene.state.mission.awards[-1]
    (paid,) = award.lines
    said = f"{deck.card('centre-ground').lines[paid.line].text}."
    assert score.row(deck, award).lines == (said,)
    twice = score.row(deck, score.together([award, award]))
    assert (twice.award.vp, twice.lines) == (10, (f"{said} (5VP)",) * 2)
