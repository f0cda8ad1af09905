"""Where boulders and amber crystals lie around a battlefield, and their shapes."""

import math
from typing import NamedTuple

import numpy as np
import pygame

from wartable_app.art import svg
from wartable_app.art.paint import Field
from wartable_app.art.svg import Point
from wartable_app.tables.underworlds.art.plan import Plan

_FACETS = 7
_MOST_BOULDERS = 1100
_CLUSTER_SIZES = (52, 42, 36, 40, 27)


class Boulder(NamedTuple):
    """A faceted rock: its height at any point is the lowest of a few tilted planes."""

    area: pygame.Rect
    planes: Field
    """For each plane: its slope across, its slope down, and its height at the area's corner."""
    base: float

    def raise_on(self, height: Field, strip: pygame.Rect) -> None:
        part = self.area.clip(strip)
        x = np.arange(part.left, part.right, dtype=np.float32)[:, None] - self.area.left
        y = np.arange(part.top, part.bottom, dtype=np.float32)[None, :] - self.area.top
        across, down, level = self.planes[..., None, None]
        rock = ((across * x + level) + down * y).min(0)
        part.move_ip(-strip.left, -strip.top)
        window = height[part.left : part.right, part.top : part.bottom]
        np.maximum(window, rock + self.base, out=window, where=rock > 0)


class Cluster(NamedTuple):
    foot: Point
    height: float


def _boulder(
    centre: Point, radius: float, tall: float, base: float, chance: np.random.Generator
) -> Boulder:
    half = math.ceil(radius * 1.35)
    bearings = (np.arange(_FACETS) + chance.uniform(0, 0.65, _FACETS)) * math.tau / _FACETS
    bearings += chance.uniform(0, math.tau)
    steepness = chance.uniform(1.2, 2.2, _FACETS) * tall / radius
    reach = chance.uniform(0.78, 1.05, _FACETS) * radius
    planes = np.empty((3, _FACETS + 1), np.float32)
    planes[:, 1:] = np.array([-np.cos(bearings), -np.sin(bearings), reach]) * steepness
    planes[:, 0] = (*chance.uniform(-0.3, 0.3, 2), tall)
    planes[2] -= half * (planes[0] + planes[1])
    area = pygame.Rect(round(centre[0]) - half, round(centre[1]) - half, 2 * half, 2 * half)
    return Boulder(area, planes, base)


def _scattered(plan: Plan, count: int, chance: np.random.Generator) -> tuple[Field, Field]:
    """Points all over the picture, and how far each is from the nearest hex's centre."""
    points = chance.uniform((0, 0), plan.size, (count, 2))
    clearance = np.full(count, np.inf)
    for slab in plan.slabs:
        clearance = np.minimum(clearance, np.hypot(*(points - slab.centre).T))
    return points, clearance


def boulders(plan: Plan) -> list[Boulder]:
    """Rubble that grows with its distance from the hexes, and a heap in each blocked hex."""
    chance = np.random.default_rng(11)
    scale = plan.hexagon.scale
    pixels = plan.size[0] * plan.size[1]
    spacing = max(37 * scale, math.sqrt(pixels / _MOST_BOULDERS))
    rocks = []
    for (x, y), clearance in zip(*_scattered(plan, int(pixels / spacing**2), chance), strict=True):
        room = float(clearance) - plan.hexagon.radius
        if room > 3 * scale:
            radius = min(chance.uniform(0.35, 1.3) * spacing, room * chance.uniform(0.6, 1))
            rocks.append(_boulder((x, y), radius, radius * 0.62, -10 * scale, chance))
    for slab in plan.slabs:
        if slab.kind == "blocked":
            for place in svg.regular(7, 21 * scale, chance.uniform(0, 360), slab.centre):
                radius, tall = chance.uniform(10, 14, 2) * scale
                rocks.append(_boulder(place, radius, tall, 4 * scale, chance))
            rocks.append(_boulder(slab.centre, 23 * scale, 25 * scale, 6 * scale, chance))
    return rocks


def clusters(plan: Plan) -> list[Cluster]:
    """Crystals near the hexes but clear of them, well apart, and to the sides where possible."""
    radius, scale = plan.hexagon.radius, plan.hexagon.scale
    chance = np.random.default_rng(5)
    points, clearance = _scattered(plan, 3000, chance)
    framed = ((points > 0.9 * radius) & (points < np.subtract(plan.size, 0.9 * radius))).all(1)
    points = points[framed & (clearance > 1.95 * radius) & (clearance < 3.1 * radius)]
    if not len(points):
        return []
    rows = [slab.centre[1] for slab in plan.slabs]
    beside = (points[:, 1] > min(rows) + radius) & (points[:, 1] < max(rows))
    welcome = np.where(beside, 1, 0.3) * chance.uniform(0.5, 1, len(points))
    room = np.full(len(points), 12.0 * radius)
    found = []
    for size in _CLUSTER_SIZES:
        best = int((room * welcome).argmax())
        if room[best] < 2 * radius:
            break
        x, y = points[best].tolist()
        found.append(Cluster((x, y + 0.4 * size * scale), size * scale))
        room = np.minimum(room, np.hypot(*(points - points[best]).T))
    return found


def _shard(length: float, width: float) -> str:
    tip, left, right = (0, -length), (-width, -0.76 * length), (width, -0.72 * length)
    ridge = (0.15 * width, -0.68 * length)
    body = [(-0.6 * width, 0), left, tip, right, (0.6 * width, 0)]
    return (
        svg.polygon(body, svg.fill("#B85A10") + svg.stroke("#4A2206", 1.4))
        + svg.polygon([body[0], left, ridge, (0, 0)], svg.fill("#F7A62E"))
        + svg.polygon([ridge, tip, right], svg.fill("#EE9426"))
        + svg.polygon([left, tip, ridge], svg.fill("#FFE9AE"))
        + svg.line([ridge, (0, -0.1 * length)], svg.stroke("#FFE9AE", 1.3, 0.7))
    )


def crystal_shapes(seed: int) -> str:
    """A fan of amber shards, about 100 tall, growing from stones at the origin."""
    chance = np.random.default_rng(seed)
    shade = svg.fill("#1A0A00", 0.2)
    shapes = svg.placed("".join(svg.circle(r, shade) for r in (46, 60, 74)), scale=(1, 0.34))
    for lean in (-62, 58, -38, 36, -17, 19, 0):
        length = (108 - 0.8 * abs(lean)) * chance.uniform(0.72 if lean else 0.95, 1.05)
        shard = _shard(length, 7 + length * 0.075)
        shapes += svg.placed(shard, (lean * 0.42, 0), lean * 0.8 + chance.uniform(-6, 6))
    for x in (-36, 35, -19, 17, 0):
        corners = svg.regular(
            5, chance.uniform(9, 14), chance.uniform(-170, -130), (x, 7 - x**2 / 200)
        )
        shapes += svg.polygon(corners, svg.fill("#38230F") + svg.stroke("#1A0E05", 1.4))
        shapes += svg.polygon(corners[:3], svg.fill("#8A5420"))
    return shapes
