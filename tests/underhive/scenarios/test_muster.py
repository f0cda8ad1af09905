import pytest

from tests.underhive.scenarios.stage import WON_BY, Stage, board, gang
from wartable.engine.options import DONE, PASS
from wartable.underhive.options import Pick, Take
from wartable.underhive.state import Phase, Place


def crews(scenario, *dice, gangs=None, automatic=True, **details):
    gangs = gangs or (gang("a", 12), gang("b", 12))
    return Stage(scenario, Phase.CREWS, dice=dice, gangs=gangs, automatic=automatic, **details)


def sizes(stage):
    return tuple(len(stage.placed(Place.WAITING, seat)) for seat in (0, 1))


@pytest.mark.rule("underhive.scenario.roles")
@pytest.mark.parametrize(("choice", "attacker"), [("attack", 1), ("defend", 0)])
def test_the_winner_of_a_roll_off_chooses_a_role(choice, attacker):
    stage = Stage("the-trap", Phase.ROLES, dice=WON_BY[1], attacker=None)
    assert stage.ask.seat == 1
    stage.answer(choice)
    assert stage.state.attacker == attacker


@pytest.mark.rule("underhive.scenario.roles")
@pytest.mark.parametrize(
    ("scenario", "details", "attacker"),
    [
        ("the-trap", {"attacker": None, "automatic": True}, 1),
        ("the-trap", {"attacker": 0}, 0),
        ("tunnel-skirmish", {"attacker": 1}, None),
    ],
)
def test_roles_that_need_no_choice(scenario, details, attacker):
    stage = Stage(scenario, Phase.ROLES, dice=WON_BY[1], **details)
    assert (stage.ask, stage.state.attacker) == (None, attacker)


@pytest.mark.rule("underhive.tactics.hand", "underhive.scenario.sneak-attack")
def test_the_attacker_picks_three_different_cards_in_secret_and_the_defender_draws_two():
    stage, taken = Stage("sneak-attack", Phase.TACTICS), []
    while stage.ask:
        assert (stage.ask.seat, stage.ask.secret) == (0, True)
        taken.append(stage.ask.offer()[0].what)
        stage.answer(Take(taken[-1]))
    first, second = (player.hand for player in stage.state.players)
    assert list(first) == taken
    assert (len(set(first)), len(set(second))) == (3, 2)
    names = [stage.battle.content.tactics[card].name for card in first]
    for seat in (0, 1):
        log = " ".join(f"{each.seen_by([seat])!r}" for each in stage.events if each.seat == 0)
        assert [name in log for name in names] == [seat == 0] * 3


@pytest.mark.rule("underhive.tactics.hand")
@pytest.mark.parametrize(
    ("scenario", "hands"),
    [
        ("tunnel-skirmish", [2, 2]),
        ("the-trap", [2, 2]),
        ("forgotten-riches", [3, 3]),
        ("the-marauders", [2, 2]),
        ("sneak-attack", [3, 2]),
        ("smash-and-grab", [2, 2]),
    ],
)
def test_automatic_set_up_draws_each_scenarios_cards(scenario, hands):
    stage = Stage(scenario, Phase.TACTICS, automatic=True)
    assert [len(player.hand) for player in stage.state.players] == hands


@pytest.mark.rule("campaign.crew.custom")
def test_crews_are_picked_in_secret_up_to_the_limit_and_shown_together():
    stage = crews("tunnel-skirmish", automatic=False, terrain=board(*["hall"] * 4))
    assert DONE not in stage.ask.offer()
    stage.answer(Take("a7"), Take("a2"), DONE)
    assert (stage.ask.seat, sizes(stage), stage.events) == (1, (0, 0), [])
    stage.answer(*(Take(f"b{number}") for number in range(6, 12)))
    assert stage.ask is None
    assert stage.placed(Place.WAITING, 0) == ["a2", "a7"]
    assert sizes(stage) == (2, 6)
    assert [player.picked for player in stage.state.players] == [(), ()]


@pytest.mark.rule("campaign.crew.custom")
def test_the_rest_of_a_crew_can_be_left_to_the_app_which_takes_the_leaders_first():
    stage = crews("the-marauders", automatic=False)
    stage.answer(Take("a11"), Pick("auto"))
    assert stage.placed(Place.WAITING, 0) == ["a0", "a1", "a2", "a3", "a4", "a11"]


@pytest.mark.rule("campaign.crew.random", "campaign.crew.custom", "underhive.battle.scenario")
@pytest.mark.parametrize(
    ("scenario", "dice", "expected"),
    [
        ("tunnel-skirmish", (), (10, 10)),
        ("the-trap", (), (10, 10)),
        ("the-marauders", (1,), (6, 3)),
        ("the-marauders", (3,), (6, 5)),
        ("sneak-attack", (), (12, 5)),
        ("smash-and-grab", (1,), (10, 4)),
        ("smash-and-grab", (6,), (10, 9)),
    ],
)
def test_each_scenarios_crews(scenario, dice, expected):
    assert sizes(crews(scenario, *dice)) == expected


@pytest.mark.rule("underhive.scenario.forgotten-riches.set-up")
@pytest.mark.parametrize(
    ("total", "size"),
    [(2, 5), (3, 5), (4, 6), (5, 6), (6, 7), (8, 7), (9, 8), (10, 8), (11, 9), (12, 9)],
)
def test_one_roll_limits_both_crews_in_forgotten_riches(total, size):
    assert sizes(crews("forgotten-riches", total // 2, total - total // 2)) == (size, size)


@pytest.mark.rule("campaign.crew.random")
def test_a_gang_with_too_few_fighters_fields_them_all():
    assert sizes(crews("smash-and-grab", 6, gangs=(gang("a", 3), gang("b", 4)))) == (3, 4)


@pytest.mark.rule("underhive.scenario.sentries")
def test_excused_fighters_are_never_sentries_and_five_must_be_left():
    stage = crews("sneak-attack", automatic=False, gangs=(gang("a"), gang("b", 7)))
    stage.answer("auto")
    assert PASS in stage.ask.offer()
    stage.answer("b0", "b3")
    assert stage.ask is None
    sentries = [each.id for each in stage.state.fighters if each.sentry]
    assert sentries == stage.placed(Place.WAITING, 1) == ["b1", "b2", "b4", "b5", "b6"]


@pytest.mark.rule("underhive.scenario.underdog")
@pytest.mark.parametrize(
    ("cost", "cards"), [(100, [0, 0]), (124, [0, 0]), (125, [1, 0]), (50, [0, 2])]
)
def test_the_cheaper_crew_draws_a_card_for_each_full_hundred_credits(cost, cards):
    stage = crews("tunnel-skirmish", gangs=(gang("a", 4, cost=100), gang("b", 4, cost=cost)))
    assert [len(player.hand) for player in stage.state.players] == cards


@pytest.mark.rule("underhive.scenario.underdog")
@pytest.mark.parametrize(
    ("scenario", "cards"), [("the-marauders", [0, 1]), ("sneak-attack", [2, 0])]
)
def test_only_sneak_attack_compares_whole_gangs(scenario, cards):
    stage = crews(scenario, 3, gangs=(gang("a", 6), gang("b", 8)))
    assert sizes(stage) == (6, 5)
    assert [len(player.hand) for player in stage.state.players] == cards
