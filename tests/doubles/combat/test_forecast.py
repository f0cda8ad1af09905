from collections import Counter

import pytest

from tests.doubles.combat.scene import HERE, THERE, attack, boon, gun, still
from tests.doubles.table import D3, squad, trait, unit, weapon
from wartable.doubles.combat import attacks, forecast, proposals
from wartable.doubles.combat.ledger import Ledger
from wartable.doubles.combat.reach import Reach
from wartable.doubles.powers.boons import Stat
from wartable.doubles.state import Place
from wartable.engine.odds import exact_odds

CAPTAIN = squad("Captain", 1, "character", wounds=2, save=2, toughness=5)
FLAMER = weapon("Flamer", 24, "torrent")
CASES = {
    "plain": ([gun()], {"count": 2}),
    "random attacks": ([gun("torrent", attacks=D3, ap=-3)], {"count": 3}),
    "random damage": ([gun("torrent", attacks=2, damage=D3)], {"count": 2, "wounds": 2}),
    "random strength": ([gun(strength=D3)], {"toughness": 2}),
    "criticals": ([gun("lethal-hits", trait("sustained-hits", 1))], {"count": 2}),
    "lethal or devastating": ([gun("lethal-hits", "devastating-wounds", strength=8)], {"save": 2}),
    "devastating": (
        [gun("torrent", "devastating-wounds", trait("anti", 5, "infantry"), attacks=2, damage=2)],
        {"count": 2, "wounds": 3, "damage": (0, 2)},
    ),
    "twin-linked": ([gun("twin-linked")], {}),
    "lowest die first": ([gun("torrent", attacks=2, strength=8)], {"leaders": [CAPTAIN]}),
    "changing toughness": ([FLAMER, gun("torrent", ap=-1)], {"leaders": [CAPTAIN]}),
    "precision": ([gun("torrent", "precision", damage=2), FLAMER], {"leaders": [CAPTAIN]}),
    "precise and devastating": (
        [gun("torrent", "precision", "devastating-wounds", damage=2), FLAMER],
        {"leaders": [CAPTAIN]},
    ),
    "feel no pain": ([gun("torrent", damage=2)], {"kit": [trait("feel-no-pain", 5)], "wounds": 2}),
    "re-rolls": (
        [gun()],
        {"boons": (boon("Ours", Stat.REROLL_HIT, 1), boon("foes", Stat.REROLL_SAVE, 6))},
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_the_forecast_is_what_the_real_sequence_gives(name):
    arms, foes = CASES[name][0], dict(CASES[name][1])
    boons, count, kit = foes.pop("boons", ()), foes.pop("count", 1), foes.pop("kit", ())
    units = unit("Ours", HERE, 1, *arms), unit("foes", THERE, count, *kit, **foes)
    battle = still(*units, boons=boons)
    ours, target = battle.unit["Ours"], battle.unit["foes"]
    told = forecast.of_arms(battle, ours, proposals.best(Reach(battle, ours), target))

    def begin():
        ledger = Ledger(battle, target)
        for batch in told.batches:
            yield from attacks.resolve(batch.pool, ledger)
        return len(target.models) - len(ledger.standing()), sum(ledger.lost.values())

    odds, slain = exact_odds(begin, lambda ask: ask.offer()[0]), Counter()
    for (dead, _), chance in odds.items():
        slain[dead] += float(chance)
    toll = told.tolls["foes"]
    assert toll.slain == pytest.approx([slain[each] for each in range(len(target.models) + 1)])
    assert toll.damage == pytest.approx(float(sum(lost * p for (_, lost), p in odds.items())))


def test_a_forecast_shows_each_step():
    """Twelve shots: 8 hit, 4 wound and 2 are unsaved, each with a point to waste."""
    ours = unit("Ours", HERE, 6, gun("hazardous", attacks=2, damage=2))
    battle = still(ours, unit("foes", THERE, 12))
    told = forecast.of_attack(battle, attack("Ours", ("gun", "foes")))
    assert told.batches[0].means[3:] == pytest.approx((12, 8, 4, 2, 4, 2))
    assert told.tolls["foes"].slain[0] == pytest.approx((5 / 6) ** 12)
    assert (told.tolls["foes"].mean, told.hazards, told.backlash) == pytest.approx((2, 6, 2))


def test_a_large_volley_is_exact_too():
    arm = gun(trait("sustained-hits", 1), "devastating-wounds", attacks=4)
    battle = still(unit("Ours", HERE, 10, arm), unit("foes", THERE, wounds=99))
    toll = forecast.of_attack(battle, attack("Ours", ("gun", "foes"))).tolls["foes"]
    assert toll.damage == pytest.approx(40 * 5 / 6 * (1 / 6 + 2 / 6 / 2))


@pytest.mark.parametrize(
    "distance, terms, unsaved",
    [
        (25, {}, 0),
        (24, {}, 6 * 4 / 24),
        (12, {}, 12 * 4 / 24),
        (12, {"cover": True}, 12 * 3 / 24),
        (12, {"did": ("advance",)}, 0),
        (12, {"snap": True}, 12 * 1 / 24),
        (0, {}, 0),
        (0, {"melee": True}, 6 * 4 / 24),
    ],
)
def test_a_supposed_range_needs_no_table(distance, terms, unsaved):
    ours = unit("Ours", HERE, 6, gun(trait("rapid-fire", 1)), place=Place.RESERVES)
    battle = still(ours, unit("foes", THERE, 12))
    target = battle.unit["foes"]
    found = forecast.supposing(battle, battle.unit["Ours"], target, distance, **terms)
    assert forecast.wounds(battle, found) == pytest.approx(unsaved)
    assert forecast.toll(battle, found, target).mean == pytest.approx(unsaved)
