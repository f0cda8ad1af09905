import pytest

from tests.doubles.combat.scene import HERE, THERE, fire, gun, shootout, still, wounds_lost
from tests.doubles.table import D3, squad, trait, unit
from wartable.doubles.combat import damage
from wartable.doubles.forces import Hold
from wartable.doubles.state import Place
from wartable.engine.requests import Ask

CAPTAIN = squad("Captain", 1, "character", wounds=4)
RULE = "attack.mortal-wounds"


def run(flow, dice="", *labels):
    """Choices are the proposed ones, after any that are named."""
    faces, labels, answer = [*map(int, dice.split())], [*labels], None
    try:
        while True:
            request = flow.send(answer)
            if isinstance(request, Ask):
                wanted = labels.pop(0) if labels else ""
                answer = next(each for each in request.offer() if wanted in each.label)
            else:
                answer = tuple(faces.pop(0) for _ in range(request.count))
    except StopIteration as stop:
        assert not faces and not labels
        return stop.value


def alone(*kit, count=1, **fields):
    battle = still(unit("foes", THERE, count, *kit, **fields))
    return battle, battle.unit["foes"]


def left(unit):
    return [(each.id, each.damage) for each in unit.models]


@pytest.mark.rule("doubles.attack.mortal-wounds")
def test_mortal_wounds_spill_and_reach_characters_last():
    battle, foes = alone(count=2, wounds=2, leaders=[CAPTAIN], damage=(0, 1, 1))
    run(damage.mortal_wounds(battle, foes, 2, RULE, ""))
    assert left(foes) == [(0, 1), (2, 1)]
    run(damage.mortal_wounds(battle, foes, 2, RULE, ""))
    assert left(foes) == [(2, 2)]


@pytest.mark.rule("doubles.attack.mortal-wounds")
def test_the_owner_may_share_mortal_wounds_between_groups():
    battle, foes = alone(count=2, leaders=[squad("Brutes", 2, save=3)])
    run(damage.mortal_wounds(battle, foes, 2, RULE, ""), "", "one model only", "Brutes")
    assert [each.squad for each in foes.models] == [0, 1]


@pytest.mark.rule("doubles.attack.feel-no-pain")
def test_feel_no_pain_works_on_mortal_wounds():
    battle, foes = alone(trait("feel-no-pain", 5), count=3)
    run(damage.mortal_wounds(battle, foes, 3, RULE, ""), "5 4 6")
    assert len(foes.models) == 2


@pytest.mark.rule("doubles.attack.hazard")
@pytest.mark.parametrize(
    "kind, modifier, lost", [("beast", 0, 1), ("vehicle", 0, 3), ("beast", -1, 2)]
)
def test_a_hazard_roll_fails_on_two_or_less(kind, modifier, lost):
    battle, foes = alone(kind, wounds=9)
    run(damage.hazard(battle, foes, 3, modifier), "2 3 4")
    assert left(foes) == [(0, lost)]


@pytest.mark.rule("doubles.attack.deadly-demise")
@pytest.mark.parametrize("dice, lost", [("5", [0, 0, 0]), ("6  3 1", [3, 1, 0])])
def test_deadly_demise_harms_friend_and_foe_within_six(dice, lost):
    tank = unit("tank", THERE, 1, "vehicle", trait("deadly-demise", D3))
    places = {"Near": (10, 27), "near": (17, 20), "far": (10, 12.9)}
    battle = still(tank, *(unit(name, at, wounds=5) for name, at in places.items()))
    run(damage.destroy(battle, battle.unit["tank"], RULE), dice)
    assert [battle.unit[each].models[0].damage for each in places] == lost


@pytest.mark.rule("doubles.attack.deadly-demise")
def test_passengers_leave_before_their_transport_explodes():
    tank = unit("foes", THERE, 1, "vehicle", trait("deadly-demise", 2), hold=Hold(5))
    riders = unit("riders", THERE, wounds=5, place=Place.EMBARKED, transport="foes")
    table = fire(shootout(unit("Ours", HERE, 1, gun()), tank, riders), "3 4 1  3")
    table.choose(table.decision.options[0], dice="6")
    assert (table["riders"].place, wounds_lost(table, "riders")) == ("table", [2])


def test_a_removal_without_triggers_sets_nothing_off():
    battle = still(unit("tank", THERE, 1, trait("deadly-demise", 1)), unit("near", (12, 20)))
    run(damage.destroy(battle, battle.unit["tank"], RULE, triggers=False))
    assert battle.unit["tank"].place is Place.DESTROYED


def test_healing_mends_the_wounded_and_then_revives_all_but_characters():
    battle, foes = alone(count=2, wounds=3, leaders=[CAPTAIN], damage=(1,))
    run(damage.remove_models(battle, foes, foes.models[1:], RULE))
    assert run(damage.heal(battle, foes, 3, RULE, "Repairs", revive=True)) == 3
    assert left(foes) == [(0, 0), (1, 1)]
    assert run(damage.heal(battle, foes, 3, RULE, "Repairs", revive=True)) == 1
    assert left(foes) == [(0, 0), (1, 0)]


@pytest.mark.rule("doubles.core.one-shot")
def test_a_revived_model_has_not_reloaded():
    battle, foes = alone(gun("one-shot"), count=2)
    foes.models = tuple(each._replace(spent=("gun",)) for each in foes.models)
    run(damage.remove_models(battle, foes, foes.models[1:], RULE))
    run(damage.heal(battle, foes, 1, RULE, "Repairs", revive=True))
    assert [each.spent for each in foes.models] == [("gun",)] * 2
