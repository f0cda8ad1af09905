"""Paints each kind of obstacle within any outline, as a colour and a height in inches."""

import itertools
import math
import zlib
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from wartable.geometry.plane import Polygon
from wartable_app.art import paint
from wartable_app.art.paint import Field, blend, ramp, rgb
from wartable_app.art.surveying import off, polygon_depth
from wartable_app.tables.fantasy.art.lands import Land
from wartable_app.tables.massed.plot import Plot, chance

Painted = tuple[Field, Field]

_FAR = 30.0
_ROOFS = ("#73503F", "#776A4A", "#684A44")
_SLATE = "#566178"
_RUNES = "#6FE0C8"
_MOST_TREES = 150
_LEAST_CIRCLE = 1.8


def _seed(outline: Polygon) -> int:
    return zlib.crc32(ascii([(round(x), round(y)) for x, y in outline]).encode())


class Site(Plot):
    """An obstacle's plot. `u` runs along its longest side and `v` across, from its middle."""

    def __init__(self, outline: Polygon, land: Land, x: Field, y: Field, inch: float) -> None:
        super().__init__(x, y, inch)
        self.outline, self.land, self.seed = outline, land, _seed(outline)
        self.depth = polygon_depth(outline, x, y, _FAR)
        sides = itertools.pairwise((*outline, outline[0]))
        (ax, ay), (bx, by) = max(sides, key=lambda side: round(math.dist(*side), 2))
        turn = math.atan2(by - ay, bx - ax)
        cos, sin = math.cos(turn), math.sin(turn)
        us, vs = zip(*((a * cos + b * sin, b * cos - a * sin) for a, b in outline), strict=True)
        self.u = x * cos + y * sin - (max(us) + min(us)) / 2
        self.v = y * cos - x * sin - (max(vs) + min(vs)) / 2
        self.length, self.breadth = ((max(each) - min(each)) / 2 + 1e-3 for each in (us, vs))
        """From its middle to its end, and to its side."""

    def along(self) -> Field:
        """A distance that runs along whichever side is nearest."""
        at_side = self.breadth - np.abs(self.v) < self.length - np.abs(self.u)
        along: Field = np.where(at_side, self.u, self.v)
        return along

    def round_about(self, radius: float, step: float) -> Field:
        """Distance round its middle at that radius, in a whole number of steps."""
        count = max(5, round(math.tau * radius / step))
        around: Field = np.arctan2(self.v, self.u) * (count * step / math.tau)
        return around

    def courses(self, along: Field, up: Field, long: float, high: float) -> Painted:
        """Staggered blocks: a tone for each, and how far each place is from a joint."""
        row = np.floor(up / high)
        along = along + row * (long / 2)
        joint = np.minimum(off(along, long), off(up, high))
        return 0.82 + 0.36 * chance(np.floor(along / long), row), joint

    def masonry(self, along: Field, up: Field) -> Painted:
        tone, joint = self.courses(along, up, 0.62, 0.34)
        shade = tone * (1 + 0.05 * self.fine) * (0.55 + 0.45 * ramp(0, 0.045, joint))
        return self.mossy(rgb(self.land.stone) * shade), 0.03 * ramp(0, 0.07, joint)

    def mossy(self, colour: Field) -> Field:
        moss = ramp(0.5, 1.8, self.middling + 0.4 * self.fine)
        return blend(colour, rgb(self.land.leaf), 0.55 * moss)


@lru_cache(maxsize=64)
def _trees(outline: Polygon) -> list[tuple[float, float, float, float]]:
    """Where each stands, its radius and its tone: great ones first, then small ones in the gaps."""
    low, high = np.min(outline, 0), np.max(outline, 0)
    dice = np.random.default_rng(_seed(outline))
    xs, ys = (np.linspace(low[axis], high[axis], 48, dtype=np.float32) for axis in (0, 1))
    room = polygon_depth(outline, xs[:, None], ys[None, :], _FAR) + 0.08
    greatest = max(1.25, math.sqrt(np.prod(high - low)) / 14)
    trees: list[tuple[float, float, float, float]] = []
    while len(trees) < _MOST_TREES and room.max() > 0.36:
        ample = np.argwhere(room >= min(greatest * 0.8, room.max() * 0.9))
        column, row = ample[dice.integers(len(ample))]
        x, y = float(xs[column]), float(ys[row])
        radius = min(float(room[column, row]), greatest * dice.uniform(0.85, 1.15))
        trees.append((x, y, radius, dice.random()))
        room = np.minimum(room, np.hypot(xs[:, None] - x, ys[None, :] - y) - 0.55 * radius)
    return trees


def _wood(site: Site) -> Painted:
    leaves = site.cells(0.36)
    clump = 0.5 - np.minimum(leaves.dx**2 + leaves.dy**2, 0.6)
    height, tone, crown = np.zeros((3, *site.depth.shape), np.float32)
    for x, y, radius, lot in _trees(site.outline):
        reach = radius + 0.1
        across, down = part = site.near((x - reach, y - reach), (x + reach, y + reach))
        apart = np.hypot(site.x[across] - x, site.y[:, down] - y) - 0.22 * (clump[part] - 0.3)
        dome = np.sqrt(np.maximum(1 - (apart / radius) ** 2, 0))
        top = radius * (0.7 + 0.3 * lot + 0.62 * dome)
        higher = (dome > 0) & (top > height[part])
        for kept, new in ((height, top), (tone, lot), (crown, dome)):
            np.copyto(kept[part], new, where=higher)
    leaf = blend(rgb(site.land.leaf), rgb("#77783A"), 0.55 * tone**2)
    leaf = leaf * ((0.3 + 0.85 * crown) * (0.85 + 0.3 * leaves.lot + 0.06 * site.fine))
    return leaf, height + 0.11 * clump + 0.006 * site.fine


def _crags(site: Site, size: float) -> Painted:
    slabs = site.cells(size)
    tilt = slabs.lot * 40
    face = size * 0.42 * (slabs.dx * np.cos(tilt) + slabs.dy * np.sin(tilt))
    cleft = ramp(0, 0.13, slabs.edge + 0.02 * site.fine)
    height = (face + size * 0.3 * slabs.lot) * cleft + size * 0.1 * cleft
    tone = (0.74 + 0.3 * slabs.lot + 0.045 * site.fine) * (0.45 + 0.55 * cleft)
    return site.mossy(rgb(site.land.stone) * tone), height + 0.005 * site.fine


def _rock(site: Site) -> Painted:
    colour, height = _crags(site, min(1.7, max(0.7, site.breadth * 0.7)))
    rise = np.sqrt(np.maximum(site.depth, 0) + 0.05)
    return colour * (0.62 + 0.3 * np.minimum(rise, 1.5)), height + 1.1 * rise + 0.03 * site.middling


def _roof(site: Site, colour: str, along: Field, depth: Field) -> Painted:
    tone, joint = site.courses(along, depth, 0.34, 0.3)
    lap = depth % 0.3 / 0.3
    shade = (0.5 + 0.5 * tone + 0.06 * site.middling) * (0.68 + 0.32 * ramp(0, 0.04, joint))
    return rgb(colour) * (shade * (1.1 - 0.25 * lap)), 0.6 * depth


def _house(site: Site) -> Painted:
    roof, height = _roof(site, _ROOFS[site.seed % len(_ROOFS)], site.along(), site.depth)
    side, end = site.breadth - np.abs(site.v), site.length - np.abs(site.u)
    hips = site.inside(0.08 - np.abs(side - end))
    ridge = site.inside(0.08 - np.abs(site.v)) * (side < end)
    roof = blend(roof, rgb("#A8957A"), 0.7 * np.maximum(hips, ridge))
    u, v = site.u - 0.45 * site.length, site.v - 0.4 * site.breadth
    stack = min(0.34, site.breadth / 4) - np.maximum(np.abs(u), np.abs(v))
    chimney = rgb(site.land.stone) * (1.1 - site.inside(stack - 0.13))
    roof = blend(roof * (1 - 0.5 * ramp(-0.2, 0, stack)), chimney, site.inside(stack))
    return roof, 1.3 + height + 0.2 * ramp(0, 0.06, stack)


def _wall(site: Site) -> Painted:
    colour, height = site.masonry(site.u, site.v + site.breadth)
    return colour, 0.9 + height + 0.16 * ramp(0, 0.22, site.depth)


def _ruin(site: Site) -> Painted:
    rubble, heaps = _crags(site, 0.55)
    blocks, joints = site.masonry(site.along(), site.depth)
    thick = min(0.68, site.breadth * 0.45)
    cross = np.abs(site.u - 0.25 * site.length) + thick / 2 + 9 * ramp(0, 0.6, site.v)
    within = thick - np.minimum(site.depth, cross)
    worn = np.floor(np.clip(site.noise(3, 7) + 1.9, 0, 2.9)) / 2
    standing = site.inside(within) * np.minimum(1, 0.35 + worn)
    floor = rubble * (0.38 + 0.3 * ramp(0, -1.1, within))
    height = 0.3 + heaps * (1 - standing) + standing * (joints + 0.5 + 0.8 * worn)
    return blend(floor, blocks * (0.85 + 0.25 * worn), standing), height


def _tower(site: Site) -> Painted:
    radius = min(site.length, site.breadth)
    square = len(site.outline) <= 4
    along = site.along() if square else site.round_about(radius, 1.24)
    blocks, joints = site.masonry(along, site.depth)
    merlon = site.inside(off(along, 1.24) - 0.22) * site.inside(0.42 - site.depth)
    walk = min(0.85, radius * 0.45)
    slates = along if square else site.round_about(radius / 2, 0.34)
    roof, pitch = _roof(site, _SLATE, slates, site.depth - walk)
    under = site.inside(site.depth - walk)
    colour = blend(blocks * (0.55 + 0.6 * merlon), roof, under)
    return colour, 2.6 + blend(joints + 0.14 * merlon, 0.1 + 1.3 * pitch, under)


def _mound(site: Site) -> Painted:
    """Turf within a kerb."""
    turf = rgb(site.land.tussock) * (1.25 + 0.1 * site.middling + 0.09 * site.fine)
    kerb, lumps = _crags(site, 0.5)
    edge = site.inside(0.42 + 0.05 * site.middling - site.depth)
    swell = 1.1 * np.sqrt(np.maximum(site.depth, 0) + 0.2) + 0.008 * site.fine
    return blend(turf, kerb, edge), swell + lumps * edge


def _with_slabs(site: Site, under: Painted, depth: Field, tall: float) -> Painted:
    colour, height = under
    depth = depth + 0.025 * site.middling + 0.008 * site.fine
    stone = site.mossy(rgb(site.land.stone) * (1.2 + 0.06 * site.fine))
    colour = blend(colour * (1 - 0.6 * ramp(-0.25, 0, depth)), stone, site.inside(depth))
    return colour, height + tall * ramp(-0.02, 0.13, depth)


def _monolith(site: Site, radius: float) -> Painted:
    colour, faces = _crags(site, 3)
    out = np.hypot(site.u, site.v) / radius
    whorl = ramp(0.2, 0.05, off(out * 3.6 + np.arctan2(site.v, site.u) / math.tau, 1)) * ramp(
        0.68, 0.55, out
    )
    colour = blend(colour * 1.15, rgb(_RUNES), 0.75 * whorl)
    return colour, 1.7 + 0.3 * faces + 0.4 * ramp(0, 0.5, site.depth + 0.04 * site.middling)


def _stones(site: Site) -> Painted:
    """A circle of them or, where there is no room for that, one alone."""
    radius = min(site.length, site.breadth)
    if radius < _LEAST_CIRCLE:
        return _monolith(site, radius)
    out = np.hypot(site.u / site.length, site.v / site.breadth) * radius
    step = max(0.7, radius * 0.42)
    ring = np.minimum(
        step * 0.3 - off(site.round_about(radius * 0.58, step), step),
        step * 0.22 - np.abs(out - radius * 0.58),
    )
    colour, height = _mound(site)
    circle = ramp(0.07, 0, np.abs(out - radius * 0.3))
    colour += rgb(_RUNES) * (0.3 * circle + 0.2 * paint.spot(site.u, site.v, radius * 0.45))
    altar = radius * 0.11 - np.maximum(np.abs(site.u) * 0.7, np.abs(site.v))
    return _with_slabs(site, (colour, 0.4 * height), np.maximum(ring, altar), 0.5)


def _barrow(site: Site) -> Painted:
    step = max(0.6, site.length * 0.3)
    cap = np.minimum(site.breadth * 0.27 - np.abs(site.v), 1.5 * step - np.abs(site.u))
    return _with_slabs(site, _mound(site), np.minimum(cap, off(site.u + step / 2, step)), 0.15)


PAINTERS: dict[str, Callable[[Site], Painted]] = {
    "wood": _wood,
    "rock": _rock,
    "crag": _rock,
    "house": _house,
    "wall": _wall,
    "ruin": _ruin,
    "tower": _tower,
    "stones": _stones,
    "barrow": _barrow,
}


def painted(kind: str, site: Site) -> Painted:
    """A kind that has no painter is rock."""
    colour, height = PAINTERS.get(kind, _rock)(site)
    if site.land.frost:
        drift = ramp(-0.2, 1.1, site.middling + 0.45 * site.fine) * ramp(0.1, 0.4, colour[1])
        colour = blend(colour, rgb("#B4C0D0"), 0.75 * site.land.frost * drift)
    return colour, height
