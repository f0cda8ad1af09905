"""Free answers that make no sense are refused with a reason."""

from math import inf, nan

import pytest

from tests.fantasy.table import BOLT, BOW, STORM, attack, formation, position, unit
from wartable.engine.options import DONE, PASS
from wartable.fantasy.options import (
    Attack,
    Cast,
    Casualties,
    Charge,
    Dispel,
    Formation,
    Order,
    Pick,
    Spot,
)
from wartable.fantasy.state import Place
from wartable.geometry.plane import Point

UNITS = (
    unit("Mages", (10, 30), 2, BOW, BOLT, STORM),
    unit("foes", (10, 20), 3, BOW),
    unit("b", (16, 22)),
    unit("Dead", (30, 30), 1, BOW, BOLT, place=Place.DESTROYED, models=()),
    unit("dead", (30, 20), place=Place.DESTROYED, models=()),
)
NONSENSE = [
    *(formation("Mages", (10, 30), (each, 30)) for each in (nan, inf, 1e300)),
    *(formation(each, (10, 30), (11, 30)) for each in ("foes", "Dead", "nobody")),
    *(formation("Mages"), formation("Mages", (10, 30)), formation("Mages", (10, 30), (10, 30))),
    Formation("Mages", (Point(10, 30), Point(11, 30)), nan),
    Formation("Mages", (Point(10, 30), Point(10**400, 30))),
    *(Formation("Mages", None), Formation("Mages", ((10, 30), ("a", 30)))),
    *(Spot(Point(each, 30)) for each in (nan, -inf, 10**400, -1)),
    *(Spot(None), Pick("dead"), Pick("nobody"), Pick(["foes"])),
    *(Order("Dead", "move"), Order("Mages", "dance"), Order(["Mages"], "move")),
    *(Cast("Dead", "bolt"), Cast("Mages", "nothing"), Dispel("Mages", "nobody", "bolt")),
    *(attack("Dead", bow="foes"), attack("Mages", bow="dead"), attack("foes", bow="Dead")),
    *(attack("Mages", gun="foes"), Attack("Mages", ("bow",)), attack("foes")),
    *(Charge("Mages", "dead"), Charge("Dead", "foes"), Charge("Mages", "Mages")),
    *(Casualties(each) for each in ((), (0, 0), (-1,), (0.0, 9), ("0",), None)),
    {"type": "formation", "unit": "Mages", "places": [[10, 30], [nan, 30]]},
]


@pytest.mark.parametrize(
    ("phase", "answers", "dice", "kind"),
    [
        ("move", [], "", "order"),
        ("move", ["Mages: move"], "", "formation"),
        ("magic", [], "", "magic"),
        ("magic", ["cast Bolt"], "", "spell-target"),
        ("magic", ["cast Storm"], "", "spell-target"),
        ("shooting", [], "", "shoot"),
        ("shooting", ["shoot foes"], "4 1  1", "casualties"),
        ("charge", [], "", "charge"),
        ("charge", ["charge foes"], "", "overwatch"),
    ],
)
def test_nonsense_is_refused_at_every_decision(phase, answers, dice, kind):
    table = position(*UNITS, phase=phase).choose(*answers, dice=dice)
    assert table.decision.kind == kind
    for answer in (*NONSENSE, *(e for e in (DONE, PASS) if e not in table.decision.options)):
        assert table.refusal(answer), answer


@pytest.mark.filterwarnings("error")
def test_a_spell_may_be_put_on_the_very_centre_of_one_of_its_casters():
    table = position(*UNITS, unit("Near", (11, 31.4)), phase="magic").choose("cast Storm")
    assert table.game.legal(Spot(Point(11, 30)))
