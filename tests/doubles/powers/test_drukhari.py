import pytest

from tests.doubles.powers.bench import applied, bonus, gains, power, scene, wounds_lost
from tests.doubles.table import RIFLE, area, box, objective, squad, trait, unit, weapon
from wartable.doubles.forces import Hold
from wartable.doubles.ground import sight
from wartable.doubles.powers import effects
from wartable.doubles.powers.boons import Stat
from wartable.doubles.state import Place

FOE = unit("foes", (10, 10), 5)
PAIN = {0: ["from-pain"]}


def fed(*units, upto, **terms):
    """With the token of its Command phase, at the first decision of that kind."""
    table = scene(*units, phase="command", rules=PAIN, **terms)
    return table if table.asked == (0, upto) else table.until(0, upto)


def tokens(table):
    return table.state.players[0].pain


def raider(*kit, at=(10, 30), **changes):
    return unit("Craft", at, 1, "vehicle", "drukhari", *kit, hold=Hold(11), base=3, **changes)


def riders(*kit, count=1):
    return unit("Riders", (0, 0), count, "drukhari", *kit, place=Place.EMBARKED, transport="Craft")


@pytest.mark.rule("doubles.core.pain-tokens")
def test_tokens_come_from_the_command_phase_a_kill_and_an_enemys_shock():
    units = unit("Ours", (10, 30), 1, RIFLE), unit("foes", (10, 10)), unit("weak", (50, 5), dead=1)
    table = fed(*units, upto="shoot")
    assert tokens(table) == 1
    assert tokens(table.choose("foes", dice="3 4 1  6 6")) == 2
    assert tokens(scene(*units, phase="command", turn=1, rules=PAIN, dice="1 1")) == 1


@pytest.mark.rule("doubles.core.pain-tokens")
def test_its_own_losses_give_no_token():
    units = unit("Ours", (10, 30)), unit("Rest", (50, 40)), unit("foes", (10, 10), 1, RIFLE)
    table = scene(*units, phase="shooting", turn=1, rules=PAIN, first=1).choose(
        "Ours", dice="3 4 1"
    )
    assert [each.title for each in table.events("pain")] == ["A Pain token: the Command phase"]


@pytest.mark.rule("doubles.core.empowered")
def test_one_token_empowers_a_leader_and_bodyguard_for_the_phase():
    ours = unit(
        "Ours", (10, 30), 1, RIFLE, power("sadistic"), leaders=[squad("Archon", 1, power("hatred"))]
    )
    table = fed(ours, FOE, upto="shoot").choose("foes").choose("Empower", dice="2 3  1 4  6")
    assert tokens(table) == 0 and len(table.events("re-roll")) == 2
    assert not bonus(table, "Ours", "reroll-hit", "foes")


@pytest.mark.rule("doubles.core.empowered")
def test_a_pain_ability_does_nothing_without_a_token_spent():
    ours = unit("Ours", (10, 30), 1, RIFLE, power("hatred"))
    assert tokens(fed(ours, FOE, upto="shoot").choose("foes").choose("Not now", dice="2")) == 1
    table = scene(ours, FOE, phase="shooting", rules=PAIN).choose("foes", dice="2")
    assert not table.events("re-roll")


@pytest.mark.rule("doubles.core.empowered")
def test_the_books_example_of_wyches_with_a_succubus():
    ours = unit(
        "Ours", (10, 22), 1, power("acrobatic"), leaders=[squad("Succubus", 1, power("lithe"))]
    )
    table = fed(ours, FOE, upto="order").choose("Ours: Advance").choose("Not now", dice="1")
    table.choose(table.shifted("Ours", south=-4))
    table.choose("for Acrobatic Gladiators").choose("Ours: Charge", dice="1 1  6 6")
    assert table.asked == (0, "formation") and tokens(table) == 0


def test_an_advance_is_rerolled_at_the_players_choice():
    table = fed(unit("Ours", (10, 30), 1, power("lithe")), FOE, upto="order")
    table.choose("Ours: Advance").choose("Empower", dice="3").choose("re-roll it", dice="2")
    assert table.decision.about["allowance"] == 8


def test_decapitating_strikes_devastate_infantry():
    units = (
        unit("Ours", (10, 11), 1, power("decapitating")),
        FOE,
        unit("tank", (40, 10), 1, "vehicle"),
    )
    table = fed(*units, upto="fight").choose("Ours").choose("Empower", dice="1")
    assert [gains(table, "Ours", e, melee=True) for e in ("foes", "tank")] == [
        {"devastating-wounds": 0},
        {},
    ]


def test_splinter_racks_reroll_anti_weapons_while_there_are_passengers():
    cannon = weapon("Cannon", 24, trait("anti", 3, "infantry"))
    craft = raider(cannon, RIFLE, power("splinter-racks"))
    table = fed(craft, riders(), FOE, upto="shoot").choose("foes").choose("Empower", dice="1 1 1")
    assert len(table.events("re-roll")) == 1
    assert fed(craft, FOE, upto="shoot").choose("foes", dice="1 1").decision.kind != "use"


def test_rapid_deployment_lets_passengers_out_after_an_advance():
    table = fed(raider(power("rapid-deployment")), riders(), FOE, upto="order")
    table.choose("Craft: Advance").choose("Empower", dice="1").choose(table.shifted("Craft", 1))
    assert any("Riders: Disembark" in each for each in table.labels)


def test_a_ravager_suppresses_a_unit_that_it_hit_until_its_next_turn():
    table = fed(raider(RIFLE, power("agonising")), FOE, upto="shoot")
    table.choose("foes").choose("Empower", dice="3 1")
    assert table.state.turn == 1 and bonus(table, "foes", "hit") == -1
    assert bonus(table.until(0, "order"), "foes", "hit") == 0


def test_a_ravager_rerolls_hits_against_the_unhurt():
    marks = FOE, unit("fewer", (20, 10), 4, dead=1), unit("hurt", (30, 10), wounds=3, damage=(1,))
    table = scene(raider(power("eradicate")), *marks)
    assert [bonus(table, "Craft", "reroll-hit", e) for e in ("foes", "fewer", "hurt")] == [6, 0, 0]


@pytest.mark.parametrize(
    ("ability", "faction"), [("drukhari/overlord", "drukhari"), ("engrammatic", "necrons")]
)
def test_a_lord_rallies_one_unit_within_twelve_inches_once(ability, faction):
    shocked = [
        unit(name, (x, 30), 1, faction, shocked=True)
        for name, x in (("A", 23), ("B", 5), ("Far", 23.5))
    ]
    table = scene(unit("Lord", (10, 30), 1, power(ability)), *shocked, FOE, ending="command")
    assert len(table.labels) == 3
    table.choose("rally A")
    assert [table[each].shocked for each in "AB"] == [
        False,
        True,
    ] and table.decision.kind == "order"


def test_the_shadowfield_ends_with_the_first_wound_and_bars_rerolls():
    archon = unit("Ours", (10, 30), 1, power("shadowfield"), wounds=4, invulnerable=2)
    units = archon, unit("foes", (10, 10), 2, RIFLE)
    table = scene(*units, phase="shooting", turn=1, core=["command-re-roll"], cp=(1, 0))
    table.choose("Ours", dice="3 3  4 4  1 3  6 6")
    assert wounds_lost(table, "Ours") == 2
    assert effects.invulnerable(table.battle, table["Ours"], table["Ours"].models[0]) == 0


def test_the_succubus_hunts_characters_and_is_paid_for_it():
    leader = squad("Succubus", 1, power("spectacle"), power("storm-of-blades"))
    units = (
        unit("Ours", (10, 11), leaders=[leader]),
        unit("boss", (10, 10), 1, "character"),
        unit("foes", (40, 5)),
    )
    table = scene(*units, phase="fight")
    for stat in "reroll-hit", "reroll-wound":
        assert [bonus(table, "Ours", stat, "boss", melee=True, model=e) for e in (0, 1)] == [0, 6]
    assert not bonus(table, "Ours", "reroll-hit", "foes", melee=True, model=1)
    assert gains(table, "Ours", "boss", melee=True) == {"sustained-hits": 1}
    table.choose("Ours", dice="3 4 1")
    assert table.events("cp")[0].title == "1CP for Bloody Spectacle"


def test_there_is_no_ordered_retreat_from_wyches():
    def escape(*kit, y=11, **changes):
        table = scene(
            unit("Ours", (10, y), 1, *kit, **changes), unit("foes", (10, 10), 1, power("no-escape"))
        )
        return [each.amount for each in applied(table, "Ours", "desperate-escape")]

    assert (escape(), escape(shocked=True), escape("vehicle"), escape(y=13.5)) == (
        [0],
        [-1],
        [],
        [],
    )


def test_incubi_shock_their_foes_once_and_hit_the_shocked_better():
    incubi = [unit(name, (x, 11), 1, power("tormentors")) for name, x in (("A", 10), ("B", 12))]
    table = scene(*incubi, FOE, unit("far", (40, 10)), ending="charge", dice="1 1")
    assert [bonus(table, "A", "hit", each, melee=True) for each in ("foes", "far")] == [1, 0]


def vanguard(*passengers):
    units = raider(power("vanguard")), *passengers, FOE
    return scene(*units, phase="command", objectives=[objective((10, 30))])


def test_a_raider_chooses_one_mode():
    sails, sky = (
        vanguard(riders("kabalite warriors")).choose(e) for e in ("Aethersails", "Masters")
    )
    assert (bonus(sails, "Craft", "reroll-charge"), sails.state.mission.secured) == (6, ())
    assert (bonus(sky, "Craft", "reroll-charge"), sky.state.mission.secured) == (0, (0,))
    assert bonus(vanguard(), "Craft", "reroll-advance") == 0


def test_wyches_leap_from_a_raider_and_wracks_man_its_blades():
    assert bonus(vanguard(riders("wyches")).choose("Speed"), "Riders", "disembark-range") == 3
    assert bonus(vanguard(riders("wyches")).choose("Aethersails"), "Riders", "disembark-range") == 0
    table = vanguard(riders("wracks", count=5)).choose("Visions")
    assert bonus(table, "Craft", "attacks", "foes", melee=True) == 5


def test_an_empty_venom_picks_up_a_small_unit():
    few, many = unit("Few", (10, 34), 2, "drukhari"), unit("Many", (8, 26), 7, "drukhari", files=4)
    table = scene(
        raider(power("aerialists")),
        few,
        many,
        unit("Far", (18, 30), 1, "drukhari"),
        FOE,
        ending="fight",
    )
    assert table.labels == ["Aerialists: Few embarks in Craft", "Not now"]
    assert table.choose("Few")["Few"].place is Place.EMBARKED


def test_contracted_harvest_is_for_kabals_shooting_at_all_but_monsters_and_vehicles():
    units = (
        unit("Ours", (10, 30), 1, "kabal"),
        unit("Cult", (20, 30)),
        FOE,
        unit("tank", (30, 10), 1, "vehicle"),
    )
    table = scene(*units, rules={0: ["harvest"]})
    assert gains(table, "Ours", "foes") == {"sustained-hits": 1}
    assert gains(table, "Ours", "tank") == gains(table, "Cult", "foes") == {}


def test_prioritised_victim_rerolls_ones_against_a_character():
    def aimed(*kit):
        units = unit("Ours", (10, 30), 1, RIFLE, "kabal"), unit("foes", (10, 10), 1, *kit)
        return scene(*units, phase="shooting", rules={0: ["prioritised"]}, cp=(1, 0))

    table = aimed("character").choose("foes").choose("Prioritised", dice="1 3  1 4  6")
    assert len(table.events("re-roll")) == 2
    assert aimed().choose("foes", dice="1").decision.kind != "use"


@pytest.mark.parametrize(("answer", "hidden"), [("stays hidden", True), ("Not now", False)])
def test_shadows_reach_keeps_a_unit_hidden(answer, hidden):
    ruin = area(box(5, 27, 15, 35), light=[box(5, 34, 15, 35)])
    units = unit("Ours", (10, 30), 1, RIFLE, "kabal"), FOE
    table = scene(*units, phase="shooting", rules={0: ["shadows-reach"]}, cp=(1, 0), areas=[ruin])
    table.choose("foes", dice="1").choose(answer)
    assert sight.hidden(table.battle, table["Ours"]).all() == hidden


def test_killers_from_the_dark_spires_ignore_cover():
    units = (
        unit("Ours", (10, 30), 1, RIFLE, "kabalite warriors"),
        unit("foes", (10, 10), 1, trait("stealth")),
    )
    table = scene(*units, phase="shooting", rules={0: ["killers"]}, cp=(1, 0))
    table.choose("foes").choose("Killers", dice="1")
    assert table.events("hit-roll")[0].data["need"] == 3


def test_the_archons_enhancements_serve_the_whole_unit():
    archon = squad("Archon", 1, power("arrogance"), power("for-rivals"))
    table = scene(unit("Ours", (10, 30), leaders=[archon]), FOE)
    assert effects.total(table.battle, table["Ours"], Stat.LEADERSHIP) == 1
    assert (bonus(table, "Ours", "control"), gains(table, "Ours")) == (1, {"precision": 0})
