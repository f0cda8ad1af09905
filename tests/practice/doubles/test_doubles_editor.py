from contextlib import suppress
from random import Random

import pytest

import wartable
from wartable.doubles import RULESET
from wartable.doubles.mission.score import total
from wartable.doubles.state import Phase, Place
from wartable.errors import IllegalChoice
from wartable.practice.fields import Number, OneOf, SomeOf
from wartable.practice.lessons import first_game
from wartable.practice.sandbox import Sandbox
from wartable.storage.positions import position_text, read_position

IMMORTALS, KABALITES = "0:0", "2:0"


@pytest.fixture
def box():
    return Sandbox(read_position(first_game("doubles"), False))


def unit(box, id_):
    return next(each for each in box.layout.state.units if each.id == id_)


def change(box, about, **values):
    for key, value in values.items():
        box.take(box.setting(about, key, value))


def test_a_unit_dragged_to_an_objective_takes_it_and_one_dropped_on_a_wall_stands_clear(box):
    assert 0 not in box.layout.state.mission.holders
    box.take(box.moving(IMMORTALS, (20.5, 22)))
    assert box.layout.state.mission.holders[0] == 0
    assert min(each.at.x for each in unit(box, IMMORTALS).models) > 19.8
    with pytest.raises(IllegalChoice, match="off the table"):
        box.moving(IMMORTALS, (61, 3))


def test_a_unit_is_enlarged_led_and_thinned_and_its_leader_is_the_last_to_go(box):
    change(box, IMMORTALS, size=10, leaders=("overlord",), models=1, damage=5)
    led = unit(box, IMMORTALS)
    assert (led.name, led.strength) == ("Immortals with Overlord", 11)
    assert [(each.id, each.damage) for each in led.models] == [(10, 5)]


def test_the_passengers_of_a_removed_transport_wait_in_reserves(box):
    box.take(step := box.putting("new 2 raider", (10, 10)))
    change(box, KABALITES, place=step.piece)
    assert unit(box, KABALITES).place is Place.EMBARKED
    box.take(box.removing(step.piece))
    assert box.stock()[0][:3] == (KABALITES, "Kabalites", "In reserves")


def test_teammates_set_the_same_cp_cards_and_score(box):
    change(box, 1, cp=3, hand=("cleanse",), achieved=("outflank",), points=10)
    change(box, 0, **{"card outflank": 5})
    state = box.layout.state
    assert (state.teams[0].cp, total(state, 0)) == (3, 15)
    assert {"cleanse", "outflank"}.isdisjoint(state.mission.plans[0].deck)


def test_play_goes_on_in_the_round_phase_and_turn_that_were_set(box):
    change(box, None, round=2, turn="1", phase="shooting")
    game = box.play()
    assert (game.state.round, game.decision.kind, game.decision.seat) == (2, "shoot", 2)


def test_a_finished_game_goes_back_to_its_last_round(box):
    game, bot = box.play(), wartable.bot("random", 1)
    while not game.over:
        game.choose(bot.choose(game))
    opened = Sandbox.at(game, range(4))
    assert opened.layout.state.phase is Phase.TURN
    assert opened.play().state.round == 5


def test_a_scorekeepers_game_opens_as_an_empty_table():
    game = wartable.new_game("doubles", 1, own_content=False, scorekeeper=True)
    box = Sandbox.at(game, range(4))
    box.take(box.putting("new 0 captain", (2, 2)))
    RULESET.check(*box.layout)
    assert box.fighters == ["0:0"]


def test_any_run_of_edits_leaves_a_position_that_can_be_saved_and_played(box, tmp_path):
    random = Random(1)
    for _ in range(60):
        about = random.choice([None, random.randrange(4), *box.fighters[:3]])
        field = random.choice([each for group in box.fields(about) for each in group.fields])
        value = not field.value
        if isinstance(field, Number):
            value = random.randint(field.low, field.high)
        elif isinstance(field, OneOf | SomeOf):
            value = random.choice([*field.choices][:4])
            value = (value,) if isinstance(field, SomeOf) else value
        with suppress(IllegalChoice):
            box.take(box.setting(about, field.key, value))
        RULESET.check(*box.layout)
    box.save(tmp_path / "edited.toml", "")
    assert position_text(read_position(tmp_path / "edited.toml")) == position_text(box.position)
    assert box.play().view().log
