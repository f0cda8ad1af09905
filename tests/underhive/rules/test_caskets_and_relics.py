"""Loot caskets, ammo caches and the gang relic."""

import pytest

from tests.underhive.rules.fittings import PINNED, ZED, allowed, end_phase, kind_of, marker
from tests.underhive.table import fighter, go, position
from wartable.engine.options import PASS
from wartable.geometry.plane import Point
from wartable.underhive.checks import needed
from wartable.underhive.options import Act, Put, Reload
from wartable.underhive.state import Gun
from wartable.underhive.status import Status

SMASH, BYPASS, CARRY = (Act(each, "box") for each in ("smash-open", "bypass-lock", "carry"))


def beside(*kit, kind="casket", x=4, pieces=(), **changes):
    """By default the casket or cache is exactly 1" from Ann."""
    pieces = [marker(kind, (x, 12), id="box"), *pieces]
    return position(fighter("Ann", (2, 12), *kit, **changes), ZED, pieces=pieces)


@pytest.mark.rule("underhive.terrain.loot-casket")
@pytest.mark.parametrize("action", [SMASH, BYPASS, CARRY])
def test_a_casket_serves_only_the_active_within_an_inch(action):
    assert allowed(beside(), action)
    assert not allowed(beside(x=4.05), action)
    assert not allowed(beside(posture=PINNED), action)


@pytest.mark.rule("underhive.action.smash-open", "underhive.terrain.loot-casket")
def test_a_casket_that_holds_is_not_rolled_for_and_cannot_be_smashed_twice():
    table = beside()
    table.choose(SMASH, dice="2")
    assert kind_of(table, "box") == "casket"
    assert table.refusal(SMASH) == "underhive.action.basic"
    assert allowed(table, BYPASS)


@pytest.mark.rule("underhive.action.smash-open")
@pytest.mark.parametrize(
    ("contents", "kind"),
    [("1 2", "frag-trap"), ("2 2", "frag-trap"), ("3", "empty"), ("4", "empty"), ("5", "cache")],
)
def test_smashing_opens_it_on_six_with_strength_and_takes_one_off_the_contents(contents, kind):
    table = beside()
    table.choose(SMASH, dice=f"3 {contents}")
    assert kind_of(table, "box") == kind


@pytest.mark.rule("underhive.action.bypass-lock", "underhive.wargear.strip-kit")
@pytest.mark.parametrize(
    ("kit", "dice", "opens"),
    [
        ((), "3 4", True),
        ((), "3 3", False),
        (("wargear.strip-kit",), "2 3", True),
        (("wargear.strip-kit",), "2 2", False),
    ],
)
def test_the_lock_yields_to_an_intelligence_check(kit, dice, opens):
    table = beside(*kit)
    table.choose(BYPASS, dice=dice + " 4" * opens)
    assert kind_of(table, "box") == ("cache" if opens else "casket")


@pytest.mark.rule("underhive.terrain.casket-contents")
@pytest.mark.parametrize(
    ("contents", "kind"),
    [("1 2", "frag-trap"), ("2", "empty"), ("3", "empty"), ("4", "cache"), ("6", "cache")],
)
def test_what_a_casket_holds(contents, kind):
    table = beside()
    table.choose(BYPASS, dice=f"6 6 {contents}")
    assert kind_of(table, "box") == kind
    assert not allowed(table, SMASH)
    assert allowed(table, CARRY) == (kind == "cache")


@pytest.mark.rule("underhive.terrain.casket-contents")
def test_dangerous_goods_threaten_the_opener_at_once():
    table = beside()
    table.choose(BYPASS, dice="6 6 1 4 1")
    assert (table.status("Ann"), kind_of(table, "box")) == (Status.PINNED, None)


@pytest.mark.rule("underhive.action.carry")
@pytest.mark.parametrize("kind", ["casket", "cache"])
def test_it_is_carried_a_standard_move_and_put_down_touching_on_clear_floor(kind):
    table = beside(kind=kind, pieces=[marker("obstacle", (7, 14))])
    table.choose(CARRY)
    assert not allowed(table, go((7.01, 12)))
    table.choose(go((7, 12)))
    for place in ((8.1, 12), (7.9, 12), (7, 13)):
        assert table.refusal(Put(Point(*place))) == "underhive.action.carry"
    table.choose(Put(Point(8, 12)))
    assert table.state.terrain.piece("box").at == (8, 12)
    assert allowed(table, CARRY)


@pytest.mark.rule("underhive.action.carry")
def test_the_carrier_may_stop_where_the_casket_was():
    table = beside()
    table.choose(CARRY, go((4, 12)), Put(Point(5, 12)))
    assert table.state.terrain.piece("box").at == (5, 12)


def reloading(weapon, mode="standard", x=4):
    table = beside(weapon, kind="cache", x=x, empty=(Gun(0, mode),))
    return table, Reload(Gun(0, mode))


@pytest.mark.rule("underhive.terrain.ammo-cache")
@pytest.mark.parametrize(
    ("answer", "die", "loaded"),
    [("Ransack", 2, True), ("Ransack", 1, False), (PASS, 3, False), (PASS, 4, True)],
)
def test_ransacking_is_declared_first_and_adds_two(answer, die, loaded):
    table, reload = reloading("autogun")
    table.choose(reload, answer, dice=str(die))
    assert (not table["Ann"].empty) == loaded


@pytest.mark.rule("underhive.terrain.ammo-cache")
def test_a_cache_over_an_inch_away_is_no_help():
    table, reload = reloading("autogun", x=4.05)
    table.choose(reload, dice="3")
    assert table["Ann"].empty


@pytest.mark.rule("underhive.terrain.ammo-cache-scarce")
@pytest.mark.parametrize(("die", "loaded"), [(5, True), (4, False)])
def test_a_scarce_weapon_reloads_from_a_cache_with_no_bonus(die, loaded):
    table, reload = reloading("plasma-pistol", "low")
    table.choose(reload, dice=str(die))
    assert (not table["Ann"].empty) == loaded
    table, reload = reloading("plasma-pistol", "low", x=4.05)
    assert table.refusal(reload) == "underhive.trait.scarce"


@pytest.mark.rule("underhive.terrain.ammo-cache-exhausted")
@pytest.mark.parametrize(
    ("weapon", "answers", "die", "kind"),
    [
        ("autogun", ["Ransack"], 6, "empty"),
        ("autogun", ["Ransack"], 5, "cache"),
        ("autogun", [PASS], 6, "cache"),
        ("bolt-pistol", [], 6, "empty"),
    ],
)
def test_a_natural_six_empties_a_cache_that_is_being_used(weapon, answers, die, kind):
    table, reload = reloading(weapon)
    table.choose(reload, *answers, dice=str(die))
    assert kind_of(table, "box") == kind


@pytest.mark.rule("underhive.terrain.gang-relic")
@pytest.mark.parametrize(("x", "owner", "need"), [(9, 0, 5), (9.05, 0, 7), (9, 1, 7)])
def test_a_gangs_own_relic_adds_two_to_cool_and_leadership_within_six_inches(x, owner, need):
    table = position(fighter("Ann", (2, 12)), ZED, pieces=[marker("relic", (x, 12), owner=owner)])
    stats = ("cool", "leadership", "willpower", "intelligence")
    assert [needed(table.battle, table["Ann"], each) for each in stats] == [need, need, 7, 7]


@pytest.mark.rule("underhive.terrain.gang-relic")
def test_the_relic_helps_a_rally_test():
    relic = marker("relic", (4, 12), owner=0)
    table = end_phase(fighter("Ann", (2, 12), broken=True), ZED, pieces=[relic], dice="2 3")
    assert not table["Ann"].broken
