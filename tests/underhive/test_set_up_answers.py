"""The book's set-up, through the library."""

import pytest

import wartable
from wartable.errors import IllegalChoice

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
        game.choose(decision.options[-1])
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
