"""The shapes of doors, ductways and markers, in hundredths of an inch about their middles."""

from wartable.underhive.terrain import (
    DOOR_THICKNESS,
    DOOR_WOUNDS,
    DUCTWAY_WIDTH,
    LAIR_WOUNDS,
    SQUARE,
    TARGET_WOUNDS,
    Kind,
)
from wartable_app.art import palette, svg
from wartable_app.art.palette import BLACK, INK, WHITE, Colour, mix
from wartable_app.art.svg import Point

UNITS = 100
HAZARD = "#D9A62E"
TAR = "#17161A"
GO = "#7CF0B0"
_STEEL = "#6B737C"
_IRON = "#2A2D33"
_BONE = "#E9DFC4"


def _edged(colour: Colour, width: float = 4) -> str:
    return svg.fill(colour) + svg.stroke(INK, width)


def _box(at: Point, width: float, height: float, style: str, corner: float = 0) -> str:
    return svg.placed(svg.box(width, height, corner, style), at)


def _stripes(length: float, width: float, colour: Colour, opacity: float = 1) -> str:
    """Slanting bars that fill a strip along x."""
    half, shapes = length / 2, ""
    for start in range(round(-half - width), round(half), 64):
        first, last = max(start, -half), min(start + 32 + width, half)
        turns = sorted(x for x in (first, start + 32, start + width, last) if first <= x <= last)
        upper = [(x, width / 2 - min(width, x - start)) for x in turns]
        lower = [(x, width / 2 - max(0, x - start - 32)) for x in reversed(turns)]
        shapes += svg.polygon(upper + lower, svg.fill(colour, opacity))
    return shapes


def open_door(length: float, locked: bool) -> str:
    """A worn sill between two drawn-back leaves."""
    span = length * UNITS
    shapes = svg.box(span, 72, 0, svg.fill(BLACK, 0.3)) + _stripes(span, 64, HAZARD, 0.3)
    for side in (-1, 1):
        shapes += _box((0, side * 36), span, 4, svg.fill(_STEEL, 0.7))
        at = (side * (span / 2 - 2), 0)
        shapes += _box(at, 22, DOOR_THICKNESS * UNITS, _edged(_IRON), 5)
        shapes += _box(at, 10, 50, svg.fill("#FFC46B" if locked else GO), 4)
    return shapes


def shut_door(length: float, wounds: int) -> str:
    span, thickness = length * UNITS, DOOR_THICKNESS * UNITS
    shapes = svg.box(span - 3, thickness - 3, 3, _edged(_STEEL))
    shapes += svg.box(span - 20, 66, 0, svg.fill(TAR)) + _stripes(span - 20, 66, "#E8B436")
    shapes += svg.line([(0, -48), (0, 48)], svg.stroke(INK, 5))
    for side in (-1, 1):
        shapes += _box((side * (span / 2 - 8), 0), 14, thickness - 3, _edged("#4A5159"), 3)
    for place, turn in ((-0.32, 0), (0.3, 170), (-0.2, 100))[: max(0, DOOR_WOUNDS - wounds)]:
        rent = svg.polygon(svg.star(5, (40, 12, 26, 15)), svg.fill(INK) + svg.stroke("#D8DDE2", 4))
        rent += svg.circle(8, svg.fill("#FF7A2E"))
        shapes += svg.placed(rent, (place * span, 6 - turn / 12), turn)
    return shapes


def boss(locked: bool) -> str:
    """The disc in the middle of a shut door."""
    return svg.circle(
        38, svg.fill("#16181D") + svg.stroke(palette.DANGER if locked else "#A9B1B9", 7)
    )


def ductway() -> str:
    length, width = SQUARE * UNITS, DUCTWAY_WIDTH * UNITS
    shapes = svg.box(length, width - 6, 6, _edged("#3F6F73"))
    shapes += svg.box(length - 30, width - 34, 4, svg.fill("#0A1214"))
    for x in range(-66, 67, 22):
        shapes += _box((x, 0), 8, width - 34, svg.fill("#5E989B"))
    for side in (-1, 1):
        shapes += _box((side * (length / 2 - 8), 0), 18, width, _edged("#8FC7C6"), 4)
        arrow = [(side * 46, -22), (side * 78, 0), (side * 46, 22)]
        shapes += svg.polygon(arrow, _edged("#D6FFFA", 5))
    return shapes


def terminal() -> str:
    shapes = svg.box(56, 56, 10, _edged("#59616B", 5)) + svg.box(40, 40, 5, svg.fill("#06281A"))
    return shapes + svg.path("M-12-10L-2-1L-12 8M3 10H13", svg.stroke(GO, 6.5))


def _barricade() -> str:
    shapes = "".join(_box((x, 0), 15, 58, _edged("#5A616A"), 3) for x in (-78, 0, 78))
    for x, y, colour in ((-66, -1, "#C3BEAE"), (66, -1, "#B0B5B2"), (0, 1, "#B0834E")):
        shapes += _box((x, y), 68, 32, _edged(colour), 4)
        shapes += _box((x, y + 9), 63, 10, svg.fill(BLACK, 0.3))
        shapes += "".join(svg.circle(4, svg.fill(INK), (x + dx, y - 4)) for dx in (-22, 22))
    return shapes


def _obstacle() -> str:
    """Drums and a crate on a pallet."""
    shapes = svg.box(147, 147, 6, _edged("#4C443A"))
    shapes += "".join(_box((0, y), 143, 5, svg.fill(INK, 0.7)) for y in (-44, -15, 15, 44))
    for at, colour in (((-35, -35), "#A5533A"), ((35, -35), "#6F8794"), ((-35, 35), "#B29440")):
        drum = svg.circle(33, _edged(mix(colour, WHITE, 0.2)))
        drum += svg.circle(25, svg.fill(colour) + svg.stroke(BLACK, 4, 0.4))
        shapes += svg.placed(drum + svg.circle(6, svg.fill(_IRON), (10, -9)), at)
    crate = svg.box(62, 62, 3, _edged("#8B9278"))
    crate += svg.path("M-22-22H22V22H-22ZL22 22M22-22L-22 22", svg.stroke("#454A3A", 5))
    return shapes + svg.placed(crate, (35, 35))


def _chest(colour: Colour) -> str:
    shapes = svg.box(94, 74, 11, _edged(mix(colour, BLACK, 0.62), 5))
    shapes += _box((0, -8), 88, 52, svg.fill(colour), 8)
    return shapes + _box((0, -30), 80, 7, svg.fill(mix(colour, WHITE, 0.6)), 3)


def _casket() -> str:
    straps = "".join(_box((x, 0), 11, 70, svg.fill("#33302C")) for x in (-26, 26))
    clasp = svg.polygon(svg.regular(4, 15, centre=(0, -6)), _edged("#FFF6D6", 3))
    return _chest("#DDAA40") + straps + clasp


def _cache() -> str:
    round_ = svg.path("M-8 20V-6Q-8-18 0-25Q8-18 8-6V20Z", _edged("#FFE08A", 3))
    round_ += _box((0, -4), 16, 3, svg.fill(INK))
    return _chest("#5E8040") + "".join(svg.placed(round_, (x, -3)) for x in (-23, 0, 23))


def _empty() -> str:
    shapes = svg.box(88, 66, 9, _edged("#6A6350")) + svg.box(70, 46, 4, svg.fill("#121110"))
    return shapes + svg.placed(svg.box(84, 17, 4, _edged("#8A8168")), (2, -32), -9)


def _frag_trap() -> str:
    shapes = svg.polygon(svg.star(4, (43, 17)), _edged("#C9CED4"))
    shapes = svg.placed(shapes, angle=45) + shapes + svg.circle(25, _edged("#4A4F57"))
    return shapes + svg.circle(13, _edged(palette.DANGER, 3))


def _melta_trap() -> str:
    shapes = svg.polygon(svg.regular(3, 46, -90, (0, 5)), _edged("#FFB03A", 6))
    return shapes + svg.path("M0-18Q16 2 12 12Q0 26-12 12Q-14 4-6-4Q-2 0 0-18Z", svg.fill(TAR))


def _gas_trap() -> str:
    shapes = svg.circle(38, _edged(palette.TOXIC, 5)) + svg.circle(29, svg.stroke("#33500F", 3))
    return shapes + "".join(svg.circle(10, svg.fill(TAR), at) for at in svg.regular(3, 14, -90))


def _lair(wounds: int) -> str:
    """A burst grating with eyes in it, and a dot for each wound that the beast has left."""
    shapes = svg.circle(61, _edged("#5B4A48")) + svg.circle(48, svg.fill("#0B0305"))
    fang = svg.path("M50-9L29 0L50 9Z", svg.fill(_BONE))
    shapes += "".join(svg.placed(fang, angle=angle) for angle in range(0, 360, 36))
    for side in (-1, 1):
        eye = [(side * 4, 4), (side * 23, -10), (side * 18, 7)]
        shapes += svg.polygon(eye, svg.fill("#FF4A3A"))
    for index in range(LAIR_WOUNDS):
        colour = palette.TEXT if index < wounds else _IRON
        shapes += svg.circle(10, _edged(colour), svg.polar(54, 115 - 25 * index))
    return shapes


def _relic(owner: int | None, defiled: bool) -> str:
    colour = palette.GOLD if owner is None else palette.side(owner)
    metal = "#6B665C" if defiled else palette.GOLD
    shapes = svg.polygon(svg.regular(6, 51, 30), _edged(metal))
    shapes += svg.polygon(
        svg.regular(6, 41, 30), _edged(mix(colour, BLACK, 0.3 + 0.35 * defiled), 3)
    )
    skull = "M-21 4Q-27-26 0-27Q27-26 21 4L13 11V24H-13V11Z"
    shapes += svg.path(skull, _edged("#9A958A" if defiled else _BONE, 3))
    shapes += "".join(svg.circle(6.5, svg.fill(INK), (x, -3)) for x in (-9, 9))
    shapes += svg.path("M-4 15V23M4 15V23", svg.stroke(INK, 3))
    if defiled:
        shapes += svg.path("M-32-30L32 32M32-32L-30 30", svg.stroke(palette.DANGER, 10))
    return shapes


def _target(wounds: int) -> str:
    """A pump in a ring of warning paint, with a lamp for each wound that it has left."""
    shapes = svg.circle(97, _edged(TAR))
    band = svg.path("M93-17L93 17L72 13L72-13Z", svg.fill(HAZARD))
    shapes += "".join(svg.placed(band, angle=angle) for angle in range(0, 360, 45))
    shapes += svg.circle(71, _edged(_STEEL)) + svg.circle(38, _edged(_IRON))
    blade = svg.path("M0 0Q14-24 33-8Q18-6 0 0Z", svg.fill("#B8C0CA"))
    shapes += "".join(svg.placed(blade, angle=angle) for angle in range(0, 360, 60))
    for index, at in enumerate(svg.regular(TARGET_WOUNDS, 54, 45)):
        shapes += svg.circle(12, _edged(GO if index < wounds else TAR), at)
    return shapes + svg.circle(8, _edged(HAZARD, 3))


def _captive(owner: int | None) -> str:
    """Head and shoulders in the colour of its gang, behind bars."""
    colour = palette.GOLD if owner is None else palette.side(owner)
    shapes = svg.circle(61, _edged(colour)) + svg.circle(50, svg.fill(mix(colour, BLACK, 0.72)))
    shapes += svg.path("M-34 36Q-32 6 0 6Q32 6 34 36Q0 62-34 36Z", _edged(colour, 3))
    shapes += svg.circle(18, _edged(_BONE, 3), (0, -16))
    for x, length in ((-38, 72), (-13, 102), (13, 102), (38, 72)):
        shapes += _box((x, 0), 8, length, _edged("#B8C0CA", 2), 2)
    return shapes


def _crater() -> str:
    shapes = svg.polygon(svg.star(7, (100, 72, 90, 68)), svg.fill(BLACK, 0.45))
    shapes += svg.polygon(svg.star(5, (84, 72, 80)), _edged("#5A5450", 3))
    for radius, colour, shift in ((68, "#7A726A", 3), (65, "#221F1E", -2), (44, "#100E0E", -4)):
        shapes += svg.polygon(svg.regular(11, radius, radius, (shift, shift)), svg.fill(colour))
    for index, at in enumerate(svg.regular(7, 80, 20)):
        shapes += svg.polygon(
            svg.regular(4, 8 + index % 3 * 3, 40 * index, at), _edged("#857D74", 2)
        )
    return shapes + "".join(svg.circle(3, svg.fill("#E0682A"), at) for at in ((8, 12), (-20, -6)))


_PLAIN = {
    Kind.BARRICADE: _barricade,
    Kind.OBSTACLE: _obstacle,
    Kind.CASKET: _casket,
    Kind.CACHE: _cache,
    Kind.EMPTY: _empty,
    Kind.FRAG_TRAP: _frag_trap,
    Kind.MELTA_TRAP: _melta_trap,
    Kind.GAS_TRAP: _gas_trap,
    Kind.CRATER: _crater,
}


def marker(kind: Kind, owner: int | None, wounds: int, defiled: bool) -> str:
    """Any but smoke, which has no hard shape."""
    if kind is Kind.LAIR:
        return _lair(wounds)
    if kind is Kind.TARGET:
        return _target(wounds)
    if kind is Kind.CAPTIVE:
        return _captive(owner)
    if kind is Kind.RELIC:
        return _relic(owner, defiled)
    return _PLAIN[kind]()
