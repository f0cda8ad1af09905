"""The dice, and plain rolls of them."""

from wartable.engine.requests import Die, Flow, Roll

D6 = Die("d6", (1, 2, 3, 4, 5, 6))
D3 = Die("d3", (1, 1, 2, 2, 3, 3))
AMMO = "ammo"
FIREPOWER = Die("firepower", ("1", "1", "2", "2", "3", AMMO))
FLESH, SERIOUS, OUT = "flesh", "serious", "out"
INJURY = Die("injury", (FLESH, FLESH, SERIOUS, SERIOUS, SERIOUS, OUT))
INJURY_NAMES = {FLESH: "Flesh Wound", SERIOUS: "Serious Injury", OUT: "Out of Action"}
SCATTER = Die("scatter", ("arrow", "arrow", "arrow", "arrow", "hit", "hit"))
BEARING = Die("bearing", tuple(range(360)))
"""The way that the Scatter die's arrow points."""


def bullets(face: str) -> int:
    return 1 if face == AMMO else int(face)


def d6(seat: int | None) -> Flow[int]:
    faces: tuple[int] = yield Roll(seat, D6, 1)
    return faces[0]


def scatter(seat: int | None) -> Flow[tuple[str, float]]:
    """The Scatter die's face, and the way that it points."""
    (face,) = yield Roll(seat, SCATTER, 1)
    (way,) = yield Roll(seat, BEARING, 1)
    return face, float(way)
