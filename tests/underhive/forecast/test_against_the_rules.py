"""Forecasts are held to the real flows: every way the dice fall, or a seeded sample of them."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.underhive.scenarios.stage import PROFILE, TILES, board, opening
from wartable.engine.chance import Stream
from wartable.engine.odds import exact_odds
from wartable.engine.options import PASS
from wartable.engine.requests import Ask
from wartable.geometry.plane import Point, rectangle
from wartable.underhive import effects, melee, shooting  # noqa: F401
from wartable.underhive.aiming import Stance
from wartable.underhive.armoury import carried
from wartable.underhive.battle import Battle
from wartable.underhive.content import Arm, FighterCard, Gang, Rank
from wartable.underhive.forecast import (
    charge_forecast,
    check_chance,
    shot_forecast,
    strike_forecast,
)
from wartable.underhive.options import Shoot, Strike
from wartable.underhive.state import Phase, Place, Posture
from wartable.underhive.strikes import Bout
from wartable.underhive.terrain import Door, Kind, Marker
from wartable.underhive.words import Modifier

SAMPLES = 1200
SLACK = 0.045
"""Three standard deviations of the sample, at even odds."""


def fighter(name, x, y, *arms, perks=(), **profile):
    arms = tuple(Arm(each) if isinstance(each, str) else each for each in arms)
    card = FighterCard(name, Rank.GANGER, PROFILE._replace(**profile), 1.0, arms, perks)
    return card, Point(x, y)


def scene(ours, theirs, *pieces, pit=None, face="hall"):
    """Ours face east and theirs west, in a hall 24″ by 12″."""
    gangs = [Gang(n, n, "escher", tuple(c for c, _ in e)) for n, e in (("a", ours), ("b", theirs))]
    terrain = board(face, "hall")
    for piece in pieces:
        terrain = terrain.plus(piece)
    state, content = opening("tunnel-skirmish", gangs, terrain, phase=Phase.ACTIVATION)
    if pit:
        content = replace(content, tiles=TILES | {"hall": replace(TILES["hall"], pitfalls=(pit,))})
    for each, (_, at) in zip(state.fighters, [*ours, *theirs], strict=True):
        each.place, each.at, each.facing = Place.TABLE, at, 180.0 * each.seat
    return Battle(state, content, [])


def gun(battle, mode="", arm=0):
    weapons = [each for each in carried(battle, battle.fighter["a"]) if each.gun.arm == arm]
    return next(each.gun for each in weapons if mode in ("", each.mode.id))


def policy(ask):
    """The mildest Injury die, the highest hit parried, and nothing after the attack itself."""
    if ask.kind in ("finish", "follow-up"):
        return PASS
    return ask.offer()[0]


def marks(battle, id_):
    """What befell it, by the names of a Fate's fields."""
    told = [e for e in battle.events if id_ in (e.data.get("target"), e.data.get("fighter"))]
    kinds, target = {each.kind for each in told}, battle.fighter.get(id_)
    if target is None:
        return frozenset(["out"] * (battle.state.terrain.piece(id_) is None))
    out = target.place is Place.OUT
    down = out or "injured" in kinds
    found = {
        "pinned": "pinned" in kinds,
        "injured": down or "flesh" in kinds,
        "down": down,
        "out": out,
        "blinded": target.blinded,
        "burning": target.burning and not out,
        "broken": target.broken,
    }
    return frozenset(name for name, happened in found.items() if happened)


def trial(battle, flow, id_):
    twin = Battle(battle.state.copy(), battle.content, [])
    yield from flow(twin, twin.fighter["a"])
    return marks(twin, id_)


def sampled(begin, choose):
    stream, seen = Stream(1), Counter()
    for _ in range(SAMPLES):
        flow, answer = begin(), None
        try:
            while True:
                request = flow.send(answer)
                answer = choose(request) if isinstance(request, Ask) else stream.answer(request)
        except StopIteration as stop:
            seen[stop.value] += 1 / SAMPLES
    return seen


def agree(battle, flow, fate, id_, exact, choose=policy):
    before = battle.state.copy()
    odds = (exact_odds if exact else sampled)(lambda: trial(battle, flow, id_), choose)
    names = ["pinned", "injured", "down", "out", "blinded", "burning", "broken"]
    for name in names if id_ in battle.fighter else ["out"]:
        real = float(sum(chance for found, chance in odds.items() if name in found))
        assert getattr(fate, name) == pytest.approx(real, abs=1e-9 if exact else SLACK), name
    assert battle.state == before
    assert any(fate[1:])


def agree_on_shot(battle, shot, id_="b", *, exact, stance=Stance()):  # noqa: B008
    before = battle.state.copy()
    fate = shot_forecast(battle, battle.fighter["a"], shot, stance).fates[id_]
    assert battle.state == before
    agree(battle, lambda twin, a: shooting.shoot(twin, a, shot, stance), fate, id_, exact)


def agree_on_strike(battle, arms, id_="b", *, exact, charging=False):
    strike, bout = Strike(tuple(gun(battle, arm=each) for each in arms)), Bout((id_,), charging)
    fate = strike_forecast(battle, battle.fighter["a"], strike, bout).fates[id_]

    def choose(ask):
        return strike if ask.kind == "strike" else policy(ask)

    agree(battle, lambda twin, a: melee.attack(twin, a, bout), fate, id_, exact, choose)


def test_a_lasgun_shot_by_arithmetic():
    battle = scene([fighter("a", 2, 6, "lasgun")], [fighter("b", 9, 6, perks=("armour.flak",))])
    found = shot_forecast(battle, battle.fighter["a"], Shoot(gun(battle), "b"), Stance())
    through = 4 / 6 * 1 / 2 * 5 / 6
    assert found.fates["b"][:6] == pytest.approx(
        (4 / 6, 4 / 6, through, through, through * 4 / 6, through / 6)
    )
    assert (found.aims[0].need, found.wound_need, found.save_need) == (3, 4, 6)
    assert (found.strength, found.toughness, found.priority) == (3, 3, None)
    assert found.runs_dry == pytest.approx(1 / 6 * 1 / 6)


def test_a_shot_past_nearer_fighters_names_the_test_and_the_strays():
    ours = [fighter("a", 2, 6, "lasgun"), fighter("friend", 6, 7.2)]
    battle = scene(ours, [fighter("b", 12, 6), fighter("near", 6, 3)])
    found = shot_forecast(battle, battle.fighter["a"], Shoot(gun(battle), "b"), Stance())
    assert found.priority == pytest.approx(21 / 36)
    assert (found.closest, found.at_risk) == (("near",), ("friend",))


def test_a_shot_out_of_range_does_nothing():
    battle = scene([fighter("a", 2, 6, "laspistol")], [fighter("b", 22, 6)])
    found = shot_forecast(battle, battle.fighter["a"], Shoot(gun(battle), "b"), Stance())
    assert not any(found.fates["b"])


@pytest.mark.parametrize(
    ("weapon", "mode", "mine", "theirs"),
    [
        ("lasgun", "", ("skill.marksman",), ("skill.true-grit",)),
        ("lasgun", "", ("skill.precision-shot",), ("skill.dodge", "armour.mesh")),
        ("shotgun", "solid", (), ("wargear.bio-booster",)),
    ],
)
def test_single_shots_exactly(weapon, mode, mine, theirs):
    battle = scene([fighter("a", 2, 6, weapon, perks=mine)], [fighter("b", 9, 6, perks=theirs)])
    agree_on_shot(battle, Shoot(gun(battle, mode), "b"), exact=True)


def test_an_improbable_shot_exactly():
    battle = scene([fighter("a", 2, 6, "lasgun")], [fighter("b", 9, 6)])
    stance = Stance(modifiers=(Modifier(-4, "Gloom", "gloom"),))
    agree_on_shot(battle, Shoot(gun(battle), "b"), exact=True, stance=stance)


def test_gas_from_a_template_exactly():
    battle = scene([fighter("a", 2, 6, "chem-thrower")], [fighter("b", 7, 6, wounds=2)])
    agree_on_shot(battle, Shoot(gun(battle), point=Point(7, 6)), exact=True)


@pytest.mark.parametrize("grenade", ["frag-grenade", "photon-flash", "scare-grenade"])
def test_a_grenade_that_lands_on_target(grenade):
    """With its back to the wall, so that Knockback is stopped short."""
    battle = scene([fighter("a", 17, 6, grenade)], [fighter("b", 23.4, 6, perks=("armour.flak",))])
    shot, stance = Shoot(gun(battle), point=Point(22.5, 6)), Stance()
    fate = shot_forecast(battle, battle.fighter["a"], shot, stance).fates["b"]
    assert fate.hit == pytest.approx(1 / 2)

    def on_target(twin, a):
        flow = shooting.shoot(twin, a, shot, stance)
        next(flow)
        request = flow.send((6,))
        try:
            while not twin.fighter["b"].broken:
                request = flow.send((yield request))
        except StopIteration:
            return

    agree(battle, on_target, fate.scaled(2), "b", exact=True)


@pytest.mark.parametrize(
    ("weapon", "mode", "profile", "perks"),
    [
        ("autogun", "", {}, ("skill.nerves-of-steel",)),
        ("shotgun", "scatter", {"toughness": 2}, ()),
        ("needle-bolter", "needle", {}, ()),
        ("rivet-cannon", "super-heated", {"wounds": 2}, ("armour.furnace-plates",)),
    ],
)
def test_bigger_shots_by_sampling(weapon, mode, profile, perks):
    ours = [fighter("a", 2, 6, weapon, ballistic_skill=3)]
    battle = scene(ours, [fighter("b", 6, 6, perks=perks, **profile)])
    agree_on_shot(battle, Shoot(gun(battle, mode), "b"), exact=False)


def test_twin_guns_on_the_brink_by_sampling():
    ours = [fighter("a", 2, 6, "autopistol", "laspistol", ballistic_skill=2)]
    battle = scene(ours, [fighter("b", 9, 6)], pit=rectangle(Point(9, 8), 2, 2))
    agree_on_shot(battle, Shoot(gun(battle), "b", second=gun(battle, arm=1)), exact=False)


def test_a_door_and_the_lair():
    door, lair = Door("door", Point(8, 6), 2, 90, wounds=2), Marker("lair", Kind.LAIR, Point(5, 8))
    ours = [fighter("a", 2, 6, "stub-cannon", "needle-bolter", ballistic_skill=2)]
    battle = scene(ours, [fighter("b", 22, 2)], door, lair)
    agree_on_shot(battle, Shoot(gun(battle, "bolter", 1), "door"), "door", exact=False)
    agree_on_shot(battle, Shoot(gun(battle, "bolter", 1), "lair"), "lair", exact=False)


@pytest.mark.parametrize(
    ("weapon", "mine", "arms", "theirs"),
    [
        ("stiletto-knife", (), (), ()),
        ("renderizer", (), (), ("skill.true-grit",)),
        ("power-sword", (), ("power-sword",), ("armour.mesh",)),
        ("axe", ("skill.crushing-blow",), ("sword",), ("skill.step-aside",)),
    ],
)
def test_one_attack_die_exactly(weapon, mine, arms, theirs):
    battle = scene(
        [fighter("a", 5, 6, weapon, perks=mine)], [fighter("b", 6, 6, *arms, perks=theirs)]
    )
    agree_on_strike(battle, [0], exact=True)


def test_a_charge_with_two_weapons_against_a_parry_by_sampling():
    ours = [fighter("a", 22.5, 6, "spud-jacker", "autopistol", attacks=2, weapon_skill=3)]
    battle = scene(ours, [fighter("b", 23.5, 6, "sword", wounds=2)])
    agree_on_strike(battle, [0, 1], exact=False, charging=True)


@pytest.mark.parametrize(("gap", "chance"), [(6, 1), (6.5, 2 / 3), (8, 1 / 3), (8.1, 0)])
def test_a_charge_needs_its_move_and_a_d3(gap, chance):
    battle = scene([fighter("a", 2, 6, "axe")], [fighter("b", 3 + gap, 6)])
    found = charge_forecast(battle, *battle.fighters)
    assert (found.distance, found.chance) == pytest.approx((gap, chance))
    assert found.fate.hit == pytest.approx(3 / 4)


def test_a_charge_goes_round_walls_and_fears_the_fearsome():
    theirs = [fighter("b", 3, 7, perks=("skill.fearsome-skirmish",))]
    battle = scene([fighter("a", 3, 3)], theirs, face="screen")
    battle.fighter["b"].posture = Posture.PINNED
    found = charge_forecast(battle, *battle.fighters)
    assert 4 < found.distance < 6
    assert found.chance == pytest.approx(21 / 36)


def test_checks_count_modifiers_and_an_inspiring_friend():
    ours = [fighter("a", 2, 6), fighter("chief", 4, 6, perks=("skill.inspirational",))]
    battle = scene(ours, [fighter("b", 20, 6)])
    ganger = battle.fighter["a"]
    assert check_chance(battle, ganger, "initiative") == pytest.approx(1 / 2)
    assert check_chance(battle, ganger, "willpower", [Modifier(-2, "", "")]) == pytest.approx(
        10 / 36
    )
    assert check_chance(battle, ganger, "cool") == pytest.approx(1 - (15 / 36) ** 2)
