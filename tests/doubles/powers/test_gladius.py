import pytest

from tests.doubles.powers.bench import bonus, gains, power, scene, wounds_lost
from tests.doubles.table import RIFLE, squad, unit, weapon
from wartable.doubles.powers import notices

MARINE = "adeptus astartes"
FOE = unit("foes", (10, 10), 5)
EXCUSES = (
    "shoot-after-advance",
    "shoot-after-fall-back",
    "charge-after-fall-back",
    "charge-after-advance",
)


def commanding(*rules, kit=(), leaders=(), **terms):
    ours = unit("Ours", (10, 30), 1, MARINE, RIFLE, *kit, leaders=leaders)
    units = ours, unit("Rest", (20, 30), 1, MARINE), FOE
    return scene(*units, phase="command", rules={0: ["combat-doctrines", *rules]}, **terms)


def excuses(table, name="Ours"):
    return [bonus(table, name, each) for each in EXCUSES]


def under(doctrine):
    """The boons of an army that follows it."""
    return commanding().choose(doctrine).state.boons


@pytest.mark.parametrize(
    ("doctrine", "allowed"),
    [("Devastator", [1, 0, 0, 0]), ("Tactical", [0, 1, 1, 0]), ("Assault", [0, 0, 0, 1])],
)
def test_each_doctrine_lasts_a_round_and_comes_once(doctrine, allowed):
    table = commanding().choose(doctrine)
    assert excuses(table) == allowed
    assert (
        notices.in_effect(table.battle, table["Ours"])[0].title == f"Combat Doctrines ({doctrine})"
    )
    table.until(0, "use")
    assert excuses(table) == [0] * 4
    assert len(table.labels) == 3 and not any(doctrine in each for each in table.labels)


def test_adaptive_strategy_replaces_one_units_doctrine():
    table = commanding("adaptive-strategy-gladius").choose(
        "Assault", "Devastator Doctrine for Ours"
    )
    assert (excuses(table), excuses(table, "Rest")) == ([1, 0, 0, 0], [0, 0, 0, 1])


def test_an_adept_takes_the_tactical_doctrine_in_place_of_the_armys_choice():
    table = commanding(kit=[power("adept-of")]).choose("alone")
    assert table.decision.kind == "order"
    assert (excuses(table), excuses(table, "Rest")) == ([0, 1, 1, 0], [0] * 4)


@pytest.mark.parametrize(("doctrine", "ap"), [("Devastator", 1), ("Assault", 0)])
def test_storm_of_fire(doctrine, ap):
    units = unit("Ours", (10, 30), 1, MARINE, RIFLE), unit("Rest", (20, 30), 1, RIFLE), FOE
    table = scene(
        *units, phase="shooting", rules={0: ["storm-of-fire"]}, cp=(1, 0), boons=under(doctrine)
    )
    table.choose("Ours").choose("Storm of Fire", dice="1")
    assert (gains(table, "Ours", "foes"), bonus(table, "Ours", "ap", "foes")) == (
        {"ignores-cover": 0},
        ap,
    )


@pytest.mark.parametrize(("doctrine", "ap"), [("Devastator", 0), ("Assault", 1)])
def test_honour_the_chapter(doctrine, ap):
    units = unit("Ours", (10, 11), 1, MARINE, did=("charge",)), FOE
    table = scene(
        *units, phase="fight", rules={0: ["honour-the"]}, cp=(1, 0), boons=under(doctrine)
    )
    table.choose("Ours").choose("Honour the Chapter", dice="3  3  6")
    assert table.events("save-roll")[0].data["need"] == 4 + ap


def test_armour_of_contempt_blunts_one_units_attacks():
    gun = weapon("Gun", 24, ap=-2)
    units = (
        unit("Ours", (10, 30), 1, MARINE),
        unit("one", (10, 10), 1, gun),
        unit("two", (12, 10), 1, gun),
    )
    table = scene(*units, phase="shooting", turn=1, rules={0: ["contempt-1st"]}, cp=(1, 0))
    table.choose("one").choose("Armour of Contempt", dice="3 4 6").choose("two", dice="3 4 6")
    assert [each.data["need"] for each in table.events("save-roll")] == [5, 6]


def test_the_slain_fight_on_unless_they_have_fought():
    def struck(did):
        units = (
            unit("Ours", (10, 11), 1, MARINE, did=did),
            unit("foes", (10, 10), wounds=5, did=("charge", "engaged")),
        )
        return scene(*units, phase="fight", turn=1, rules={0: ["only-in-death"]}, cp=(2, 0))

    table = struck(()).choose("foes").choose("Only in Death", dice="3 4 1  3 4 1")
    assert (table.left("Ours"), wounds_lost(table, "foes")) == (0, 1)
    assert struck(("fight",)).choose("foes", dice="3 4 1").decision.kind != "use"


@pytest.mark.parametrize(("doctrine", "dice", "far"), [("Assault", "2", 2), ("Tactical", "", 6)])
def test_squad_tactics_answers_a_move_that_ends_within_eight_inches(doctrine, dice, far):
    units = (
        unit("Ours", (10, 24), 1, MARINE),
        unit("Rest", (20, 30), 1, MARINE),
        unit("foes", (10, 10)),
    )
    table = scene(*units, turn=1, rules={0: ["squad-tactics"]}, cp=(1, 0), boons=under(doctrine))
    table.choose("foes: Move", table.shifted("foes", south=5))
    assert len(table.labels) == 2
    assert table.choose("Squad Tactics", dice=dice).decision.about["allowance"] == far


def test_artificer_armour_saves_on_two_and_ignores_wounds_on_five():
    units = unit("Ours", (10, 30), 1, power("artificer")), unit("foes", (10, 10), 2, RIFLE)
    table = scene(*units, phase="shooting", turn=1).choose("Ours", dice="3 3  4 4  2 1  5")
    assert table.left("Ours") == 1


@pytest.mark.parametrize(("doctrine", "gain"), [("Tactical", 1), ("Assault", 2)])
def test_the_honour_vehement(doctrine, gain):
    table = commanding(leaders=[squad("Captain", 1, power("vehement"))]).choose(doctrine)
    for stat in "attacks", "strength":
        assert [bonus(table, "Ours", stat, "foes", melee=True, model=e) for e in (0, 1)] == [
            0,
            gain,
        ]


@pytest.mark.parametrize(("doctrine", "reroll"), [("Tactical", 0), ("Devastator", 6)])
def test_fire_discipline(doctrine, reroll):
    table = commanding(leaders=[squad("Captain", 1, power("discipline"))]).choose(doctrine)
    assert (gains(table, "Ours", "foes"), gains(table, "Ours", "foes", melee=True)) == (
        {"sustained-hits": 1},
        {},
    )
    assert bonus(table, "Ours", "reroll-advance") == reroll
