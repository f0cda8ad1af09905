"""The book's set-up, through the library."""

import pytest

import wartable
from wartable.errors import IllegalChoice
from wartable.geometry.plane import clearance, gap
from wartable.underhive.building.turns import AUTO
from wartable.underhive.options import Pick

SCENARIOS = ("tunnel-skirmish", "sneak-attack", "smash-and-grab")


def test_a_number_too_large_for_a_float_is_refused_at_every_step():
    game, asked = wartable.new_game("underhive", 2, battlefield="book", setup="full"), set()
    while not game.state.round:
        decision = game.decision
        answer = decision.options[0].to_json()
        for key in {"at", "bearing", "column"} & answer.keys():
            asked.add(decision.about.get("what", decision.kind))
            with pytest.raises(IllegalChoice):
                game.choose(answer | {key: [10**400, 1] if key == "at" else 10**400})
        game.choose([each for each in decision.options if each.label != AUTO.label][-1])
    assert asked == {"tile", "door", "barricade", "ductway", "obstacle", "casket", "fighter"}


def test_the_last_tile_is_announced_as_the_last():
    game, prompts = wartable.new_game("underhive", 1, battlefield="book"), []
    while game.decision.kind == "tile":
        prompts.append(game.decision.prompt)
        game.choose(game.decision.options[0])
    assert prompts[3:] == [
        "Lay tile 4. A halt may be called at 4.",
        "Lay tile 5, or call a halt.",
        "Lay tile 6 of 6.",
    ]


@pytest.mark.rule("campaign.crew.custom", "underhive.scenario.smash-and-grab.caskets")
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_no_secret_pick_changes_what_the_other_seat_sees_or_imagines(scenario):
    game, kinds = wartable.new_game("underhive", 3, scenario=scenario, setup="full"), set()
    while not game.state.round:
        decision = game.decision
        takes = [each for each in decision.options if each.secret and each.type == "take"]
        if len(takes) > 1:
            first, second = (known(game, take, 1 - decision.seat) for take in takes[:2])
            if not any(event.reveals for event in first[1][len(game.view().log) :]):
                kinds.add(decision.kind)
                assert first == second
        game.choose(takes[0] if takes else decision.options[-1])
    assert kinds == {"tactics", "crew"} | ({"contents"} if scenario == "smash-and-grab" else set())


def known(game, take, seat):
    game = game.fork()
    game.choose(take)
    view, decision = game.view(seat), game.view(seat).decision
    imagined = game.imagine(7).state if decision.seat == seat else None
    return view.state, view.log, decision.prompt, decision.options, imagined


@pytest.mark.parametrize("scenario", [*SCENARIOS, "the-trap", "forgotten-riches"])
def test_one_answer_from_each_side_lays_the_whole_battlefield(scenario):
    game, asked = wartable.new_game("underhive", 3, scenario=scenario, battlefield="book"), []
    while not game.state.round:
        asked.append(game.decision.seat)
        game.choose(AUTO)
    terrain = game.state.terrain
    assert sorted(asked) == [0, 1]
    assert 4 <= len(terrain.tiles) <= 7
    assert 3 <= len(terrain.doors) <= len(terrain.tiles) + 1


@pytest.mark.parametrize(
    ("scenario", "sittings"), [("tunnel-skirmish", [0, 1]), ("forgotten-riches", [0, 1, 0])]
)
def test_the_secret_picks_change_seats_as_seldom_as_the_dice_allow(scenario, sittings):
    game, seats = wartable.new_game("underhive", 1, scenario=scenario, setup="full"), []
    while (decision := game.decision).kind in ("tactics", "crew"):
        seats += [decision.seat] * (seats[-1:] != [decision.seat])
        game.choose(decision.options[0])
    assert seats == sittings


def test_in_the_trap_the_rest_includes_the_stragglers():
    game = wartable.new_game("underhive", 1, scenario="the-trap", setup="full", attacker=0)
    while game.decision.kind != "place":
        game.choose(game.decision.options[0])
    for seat in (1, 0):
        assert (game.decision.seat, game.decision.kind) == (seat, "place")
        game.choose(Pick("auto"))
    assert game.decision.kind not in ("place", "stragglers")


@pytest.mark.parametrize("seed", range(6))
def test_automatic_set_up_keeps_doors_dry_and_nobody_a_hair_from_one(seed):
    battle = wartable.new_game("underhive", seed).battle
    for door in battle.state.terrain.doors:
        assert all(clearance(*door.at, pool) > 0.5 for pool in battle.field.floor.sludge)
        for fighter in battle.on_table():
            assert not 1 < gap(battle.base(fighter), door.shape) < 1.15
