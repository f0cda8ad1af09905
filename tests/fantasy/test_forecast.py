"""Forecasts, against every way that the real sequence can fall."""

from dataclasses import replace
from math import inf

import pytest

from tests.fantasy.table import (
    BALLISTA,
    BOLT,
    BOW,
    CATAPULT,
    MAUL,
    STORM,
    arrange,
    attack,
    box,
    model,
    unit,
)
from wartable.engine.dice import two_dice
from wartable.engine.odds import exact_odds
from wartable.engine.requests import Roll
from wartable.fantasy import attacks, casualties, combat, forecast
from wartable.fantasy.battle import Battle
from wartable.fantasy.content import Ability, Modifier
from wartable.fantasy.dispersal import ARROW
from wartable.fantasy.magic import effects
from wartable.fantasy.pools import pools_for
from wartable.fantasy.state import Enchantment
from wartable.geometry.plane import Point


def battle_of(*units, **terms):
    return Battle(*arrange(*units, **terms), [])


def coarsely(flow, bearings):
    """Tells apart only the faces that matter, and tries the arrow at just a few bearings."""
    answer = None
    while True:
        try:
            request = flow.send(answer)
        except StopIteration:
            return
        if isinstance(request, Roll) and request.die is ARROW:
            request.die = ARROW._replace(faces=bearings)
        elif isinstance(request, Roll) and request.good:
            request.alike = lambda face, good=request.good: face in good or -min(face, 3)
        answer = yield request


def really(battle, flow, bearings=()):
    """For each unit, the chance of each number of dead, and the mean damage."""

    def begin():
        twin = Battle(battle.state.copy(), battle.content, [])
        yield from coarsely(flow(twin), bearings)
        return tuple((len(each.models), health(twin, each)) for each in twin.state.units)

    def health(battle, unit):
        return sum(battle.kind(unit, each).health - each.damage for each in unit.models)

    def policy(ask):
        return ask.decline if ask.kind == "formation" else ask.offer()[0]

    odds, found = exact_odds(begin, policy), {}
    for number, each in enumerate(battle.state.units):
        slain, damage = [0.0] * (len(each.models) + 1), 0.0
        for outcome, chance in odds.items():
            slain[len(each.models) - outcome[number][0]] += chance
            damage += (health(battle, each) - outcome[number][1]) * chance
        if damage:
            found[each.id] = forecast.Toll(tuple(slain), damage)
    return found


def assert_alike(expected, found, within=1e-9):
    assert expected.keys() == found.keys()
    for id_, toll in expected.items():
        assert found[id_].slain == pytest.approx(toll.slain, abs=within)
        assert found[id_].damage == pytest.approx(toll.damage, abs=within)


def shots(battle, bearings=(), within=1e-9, **targets):
    shooter = battle.state.units[0]
    pools = pools_for(battle, shooter, attack(shooter.id, **targets).aims)

    def flow(twin):
        yield from casualties.suffer(twin, (yield from attacks.strike(twin, pools)))

    assert_alike(really(battle, flow, bearings), forecast.tolls(battle, pools), within)


def test_two_dice():
    assert [two_dice(each) * 36 for each in (0, 2, 7, 12, 13, inf)] == [
        36,
        36,
        21,
        1,
        0,
        0,
    ]
    battle = battle_of(unit("Spears", (10, 30), 2, size=4))
    assert forecast.routs(battle, battle.unit["Spears"]) == 21 / 36


def test_mixed_damage_on_wounded_models_with_a_leader():
    ogres = unit("ogres", (10, 20), 3, health=2, damage=[0, 1], leader=model("Chief", health=4))
    battle = battle_of(unit("Guard", (10, 30), 1, replace(BOW, attacks=2), BALLISTA), ogres)
    shots(battle, ballista="ogres", bow="ogres")


def test_re_rolls_and_an_orcs_stray_shots():
    keen = Ability("keen", "Keen", "", (Modifier("reroll-hit", 1), Modifier("pierce", 1)))
    shields = Ability("shields", "Shields", "", (Modifier("reroll-block", 2),))
    fight = unit("foes", (10, 20), 2, shields), unit("Friend", (12, 20), health=3, armor=3)
    shots(battle_of(unit("Orcs", (10, 30), 2, BOW, keen), *fight), bow="foes")


def test_a_template_with_its_dispersal_and_its_mishap():
    fight = unit("foes", (2, 20), 2), unit("Friend", (4, 20)), unit("far", (40, 5))
    battle = battle_of(unit("Crew", (2, 30), 1, CATAPULT), *fight)
    shots(battle, tuple(range(7, 360, 15)), 0.005, catapult="foes")


@pytest.mark.parametrize(
    ("spell", "cast"),
    [
        (BOLT, Enchantment("bolt", "Mage", "foes")),
        (STORM, Enchantment("storm", "Mage", at=Point(11, 20))),
        (replace(STORM, disperses=True), Enchantment("storm", "Mage", at=Point(10, 21))),
    ],
)
def test_a_spells_toll(spell, cast):
    units = unit("Mage", (10, 30), 1, spell), unit("foes", (10, 20), 2), unit("Friend", (12, 20))
    battle = battle_of(*units[: 2 if spell.disperses else 3])
    told = forecast.of_spell(battle, battle.unit["Mage"], spell, cast.target, cast.at).tolls
    real = really(battle, lambda twin: effects.take_effect(twin, cast), tuple(range(7, 360, 15)))
    assert_alike(real, told, 0.005 if spell.disperses else 1e-9)


@pytest.mark.parametrize(("level", "kept"), [(0, 1), (1, 721 / 1296)])
def test_a_spell_must_be_cast_and_then_survive_a_dispel(level, kept):
    battle = battle_of(unit("Mage", (10, 30), 1, BOLT), unit("witch", (10, 20), caster=level))
    casting = forecast.of_spell(battle, battle.unit["Mage"], BOLT, "witch")
    assert casting[:2] == pytest.approx((26 / 36, 26 / 36 * kept))


@pytest.mark.parametrize(("initiative", "first"), [(2, "Ogre"), (3, ""), (4, "foes")])
def test_a_melee_in_which_the_dead_do_not_strike_back(initiative, first):
    foes = unit("foes", [(10, 29), (10, 28)], initiative=initiative)
    battle = battle_of(unit("Ogre", (10, 30), 1, MAUL, health=2), foes)
    melee = forecast.of_melee(battle, *battle.state.units)
    assert melee.first == first
    assert_alike(really(battle, combat.combat_phase), {"Ogre": melee.taken, "foes": melee.dealt})


def test_a_charge_with_its_overwatch_and_the_fight_that_follows():
    battle = battle_of(unit("Knight", (10, 30)), unit("foe", (10, 22), 1, BOW, MAUL))
    before, wound = battle.state.copy(), 1 / 2 * 2 / 3
    onset = forecast.of_charge(battle, *battle.state.units)
    assert (onset.need, onset.chance, onset.melee.first) == (7, 21 / 36, "Knight")
    assert onset.overwatch.mean == onset.melee.dealt.mean == pytest.approx(wound)
    assert onset.melee.taken.mean == pytest.approx((1 - wound) * wound)
    assert battle.state == before


def test_a_charge_with_no_way_through_has_no_fight():
    units = unit("Knight", (10, 30)), unit("foe", (10, 22))
    battle = battle_of(*units, obstacles=[box(0, 25, 30, 26)])
    assert forecast.of_charge(battle, *battle.state.units) == (inf, 0, None, None)
