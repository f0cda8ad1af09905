"""An answer whose fields have the wrong form is refused, whatever is being asked."""

from dataclasses import fields, replace
from math import nan

import pytest

from tests.underhive.rules.brawl import ann, bob
from tests.underhive.rules.fittings import ZED, allowed
from tests.underhive.table import fighter, go, position
from wartable import IllegalChoice
from wartable.geometry.plane import Point
from wartable.underhive.options import Act, Activate, Charge, Reload, Shoot, Strike, Turn
from wartable.underhive.state import Gun

NONSENSE = ([1], {}, (1, 2), ((1, 2),), True, nan, 10**400, Point("a", None), Gun(0.5, []))
GUN = Gun(0, "standard")
ANSWERS = (
    Activate("0:0"),
    Turn(90),
    Act("move"),
    Charge(("1:0",)),
    Reload(GUN),
    Shoot(GUN, "1:0"),
    Strike((GUN,), 10),
    go((9, 12)),
)


def asking(kind):
    foe = bob() if kind == "strike" else bob(at=(16, 12))
    table = position(ann("laspistol"), fighter("Bea", (2, 2)), foe, ZED)
    if kind == "action":
        table.activate("Ann")
    elif kind != "activate":
        table.act("Ann", "fight" if kind == "strike" else "move")
    assert table.decision.kind == kind
    return table


@pytest.mark.parametrize("kind", ["activate", "action", "move", "strike"])
def test_nonsense_in_any_field_is_refused(kind):
    table = asking(kind)
    assert any(allowed(table, answer) for answer in ANSWERS)
    accepted = [
        spoilt
        for answer in ANSWERS
        for field in fields(answer)
        for value in NONSENSE
        if field.compare and allowed(table, spoilt := replace(answer, **{field.name: value}))
    ]
    assert accepted == []


def test_the_refusal_names_the_field():
    with pytest.raises(IllegalChoice, match='"facing" has the wrong form'):
        asking("action").game.legal(Turn("north"))
