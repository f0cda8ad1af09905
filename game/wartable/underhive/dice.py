"""The dice, and plain rolls of them."""

from wartable.engine import dice as numbered
from wartable.engine.requests import Die, Flow, Roll
from wartable.underhive.words import cite

D6, D3 = numbered.D6, numbered.D3
AMMO = "ammo"
FIREPOWER = Die("firepower", ("1", "1", "2", "2", "3", AMMO))
FLESH, SERIOUS, OUT = "flesh", "serious", "out"
INJURY_NAMES = {FLESH: "Flesh Wound", SERIOUS: "Serious Injury", OUT: "Out of Action"}
INJURY = Die("injury", (FLESH, FLESH, SERIOUS, SERIOUS, SERIOUS, OUT), (*INJURY_NAMES.items(),))
SCATTER = Die("scatter", ("arrow", "arrow", "arrow", "arrow", "hit", "hit"))
BEARING = numbered.bearing_die("for the way that the Scatter die points")


def bullets(face: str) -> int:
    return 1 if face == AMMO else int(face)


def roll_of(seat: int | None, die: Die, count: int, purpose: str, rule: str, need: int = 0) -> Roll:
    """`need` is the score that each die must reach, where each counts by itself."""
    return Roll(seat, die, count, None, purpose, cite(rule), range(need, 7) if need else ())


def d6(seat: int | None, purpose: str, rule: str, need: int = 0) -> Flow[int]:
    faces: tuple[int] = yield roll_of(seat, D6, 1, purpose, rule, need)
    return faces[0]


def scatter(seat: int | None, purpose: str, rule: str) -> Flow[tuple[str, float]]:
    """The Scatter die's face, and the way that it points."""
    (face,) = yield roll_of(seat, SCATTER, 1, purpose, rule)
    (way,) = yield roll_of(seat, BEARING, 1, purpose, rule)
    return face, float(way)
