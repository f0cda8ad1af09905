"""Who is friendly, what two armies share, and whom an ability reaches."""

import pytest

from tests.doubles.powers.bench import DETACHMENTS, bonus, gains, power, scene, shipped
from tests.doubles.table import RIFLE, squad, trait, unit
from wartable.doubles.forces import Hold
from wartable.doubles.options import Use
from wartable.doubles.powers import conditions, effects, library, notices
from wartable.doubles.powers.terms import Passive
from wartable.doubles.state import Place
from wartable.storage.doubles import kdc, load_content
from wartable.storage.doubles.texts import wordings

MARINE = "adeptus astartes"
APART = {1: {"faction_keywords": ("other",)}}
FOE = unit("foes", (10, 10), 5)


def test_nothing_in_a_ready_made_army_or_its_detachment_is_unenforced():
    content = load_content(None)
    assert len(content.armies) == 6
    assert [
        each for army in content.armies.values() for each in notices.unenforced_in(content, army)
    ] == []
    assert set(shipped()) == set(library.powers()) == set(wordings())
    assert all(each.text for each in shipped().values())


def test_every_condition_of_a_passive_ability_exists():
    parts = (part for each in library.powers().values() for part in each)
    changes = [each for part in parts if isinstance(part, Passive) for each in part.changes]
    assert changes and all(conditions.known(e) for change in changes for e in change.when)


def test_an_id_is_enforced_only_on_the_datasheets_that_were_checked():
    sheets = [sheet for faction in DETACHMENTS for sheet in kdc.codex(faction).sheets.items()]
    found = [
        (id_, e.id)
        for id_, sheet in sheets
        for e in sheet.abilities
        if e.kind == "unit" and effects.enforced(e.id)
    ]
    assert found and all(sheet in wordings()[id_].sheets for sheet, id_ in found)


@pytest.mark.rule("doubles.force.friendly", "doubles.force.neutral")
@pytest.mark.parametrize(("armies", "friendly"), [({}, True), (APART, False)])
def test_a_techmarine_serves_a_teammate_only_in_a_unified_force(armies, friendly):
    smith = unit("Smith", (10, 30), 1, power("blessing"), power("/techmarine"))
    tank = unit("Tank", (12, 30), 1, "vehicle", MARINE, seat=1)
    table = scene(smith, tank, FOE, phase="command", armies=armies)
    assert (table.decision.kind == "use") is friendly
    assert bool(effects.trait(table.battle, table["Smith"], "lone-operative")) is friendly


@pytest.mark.rule("doubles.force.army-rules")
def test_a_unified_force_swears_one_oath_and_a_force_of_convenience_two():
    def sworn(armies):
        units = unit("Ours", (10, 30), 1, MARINE), unit("Mate", (20, 30), 1, MARINE, seat=1)
        rules = {0: ["oath"], 1: ["oath"]}
        table = scene(
            *units, FOE, unit("more", (30, 10)), phase="command", rules=rules, armies=armies
        )
        return table.choose("foes")

    one = sworn({})
    assert one.decision.kind == "order" and bonus(one, "Mate", "reroll-hit", "foes") == 6
    two = sworn(APART)
    assert two.asked == (1, "ability")
    two.choose("more")
    assert [bonus(two, "Mate", "reroll-hit", each) for each in ("foes", "more")] == [0, 6]


@pytest.mark.rule("doubles.force.army-rules")
@pytest.mark.parametrize(("armies", "pools"), [({}, [1, 0]), (APART, [1, 1])])
def test_a_unified_force_has_one_pain_pool(armies, pools):
    rules = {0: ["from-pain"], 1: ["from-pain"]}
    mate = unit("Mate", (10, 30), 1, RIFLE, power("hatred"), seat=1)
    table = scene(mate, FOE, phase="command", rules=rules, armies=armies)
    assert [each.pain for each in table.state.players[:2]] == pools
    assert notices.pain(table.battle, 1) == 1 and notices.pain(table.battle, 2) is None
    table.until(1, "shoot").choose("foes").choose("Empower", dice="1 1")
    assert notices.pain(table.battle, 1) == 0


@pytest.mark.rule("doubles.force.detachments-shared", "doubles.force.detachments-separate")
@pytest.mark.parametrize(
    ("theirs", "shared"),
    [
        ({"detachments": ("A",)}, True),
        ({"detachments": ("A", "B")}, False),
        (APART[1] | {"detachments": ("A",)}, False),
    ],
)
def test_only_the_same_detachments_in_a_unified_force_are_one(theirs, shared):
    units = unit("Ours", (10, 30), 1, MARINE), unit("Mate", (20, 30), 1, MARINE, seat=1), FOE
    rules = {seat: ["combat-doctrines"] for seat in (0, 1)}
    table = scene(
        *units, phase="command", rules=rules, armies={0: {"detachments": ("A",)}, 1: theirs}
    )
    table.choose("Assault Doctrine")
    assert bonus(table, "Mate", "charge-after-advance") == shared
    assert table.asked == ((0, "order") if shared else (1, "use"))


@pytest.mark.rule("doubles.force.detachments-separate")
def test_a_separate_detachments_rule_and_stratagems_do_not_reach_a_teammate():
    units = unit("Ours", (10, 30), 1, "immortals"), unit("Mate", (20, 30), 1, "immortals", seat=1)
    rules, armies = {0: ["hypermotility", "dominance"]}, {0: {"detachments": ("A",)}}
    table = scene(*units, FOE, phase="command", rules=rules, armies=armies)
    assert table.labels == ["Dominance Protocols: Ours (1CP)", "Not now"]
    assert table.refusal(Use(power("dominance").id, "Mate")) == "force.detachments-separate"
    assert (gains(table, "Ours"), gains(table, "Mate")) == ({"assault": 0}, {})


@pytest.mark.rule("doubles.ability.stacking")
def test_two_copies_of_an_aura_count_once():
    swarms = [unit(name, (x, 21), 1, power("chittering")) for name, x in (("a", 10), ("b", 11))]
    assert bonus(scene(unit("Ours", (10, 20), control=3), *swarms), "Ours", "control") == -1


@pytest.mark.rule("doubles.ability.stacking")
def test_a_leaders_gift_dies_with_the_leader():
    ours = unit("Ours", (10, 30), 2, leaders=[squad("Lieutenant", 1, power("tactical-precision"))])
    table = scene(ours, FOE)
    assert gains(table, "Ours") == {"lethal-hits": 0}
    table["Ours"].models = table["Ours"].models[:2]
    assert gains(table, "Ours") == {}


@pytest.mark.rule("doubles.core.embarked-abilities")
def test_a_passenger_keeps_its_abilities_but_reaches_nobody_else():
    aboard = {"place": Place.EMBARKED, "transport": "Bus"}
    units = (
        unit("Bus", (10, 30), 1, "vehicle", "necrons", hold=Hold(5), shocked=True),
        unit("Warden", (10, 30), 1, "necrons", power("engrammatic"), shocked=True, **aboard),
    )
    assert scene(*units, FOE, ending="movement").labels == [
        "Engrammatic Logic: rally Warden",
        "Not now",
    ]


@pytest.mark.rule("doubles.core.embarked-abilities")
def test_a_passengers_ability_does_not_help_the_gun_that_it_lends():
    units = (
        unit("Bus", (10, 30), 1, "vehicle", trait("firing-deck", 2), hold=Hold(5)),
        unit("Riders", (0, 0), 1, RIFLE, power("eradicate"), place=Place.EMBARKED, transport="Bus"),
    )
    table = scene(*units, FOE, phase="shooting").choose("foes", dice="1")
    assert table.events("hit-roll") and not table.events("re-roll")


@pytest.mark.parametrize("ability", ["rites-of-battle", "devious", "my-will"])
def test_a_commander_saves_one_cp_a_round(ability):
    ours = unit("Ours", (10, 30), 1, RIFLE, power(ability))
    table = scene(ours, FOE, core=["command-re-roll"])
    table.choose("Ours: Advance", dice="1").choose("(0CP)", dice="2")
    assert table.state.teams[0].cp == 0
    table.until(2, "order").until(0, "order").choose("Ours: Advance", dice="1")
    assert "Command Re-roll: re-roll the 1 (0CP)" in table.labels


def test_the_saving_is_not_had_twice_in_a_round():
    ours = unit("Ours", (10, 30), 1, RIFLE, power("my-will"))
    table = scene(ours, unit("foes", (10, 20)), phase="shooting", core=["command-re-roll"])
    table.choose("foes", dice="1").choose("(0CP)", dice="1")
    assert table.choose("Charge", dice="1 1").decision.kind != "use"


def test_a_player_can_list_all_that_may_open_a_window():
    ours = unit("Ours", (10, 30), 1, power("finest"), power("duty-eternal"))
    table = scene(ours, FOE, core=["command-re-roll"], rules={0: ["oath", "storm-of-fire"]})
    assert [*notices.askable(table.battle, 0).values()][:3] == [
        "Command Re-roll",
        "Finest Hour",
        "Storm of Fire",
    ]
    assert [*notices.askable(table.battle, 2)] == [
        "core/command-re-roll",
        "re-roll-successes",
        "by-hand",
    ]


def test_an_army_rule_that_a_datasheet_repeats_acts_once():
    ours = unit("Ours", (10, 30), 1, "necrons", power("reanimation"), wounds=9, damage=(4,))
    table = scene(ours, FOE, ending="command", rules={0: ["reanimation"]}, dice="1")
    assert table["Ours"].models[0].damage == 3
