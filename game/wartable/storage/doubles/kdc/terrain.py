"""The 45 layouts, with the ragged edges of their footprints made straight."""

from collections import Counter
from functools import cache
from itertools import pairwise

from wartable.doubles.layouts import Area, Feature, Layout, Objective
from wartable.geometry.plane import (
    Point,
    Polygon,
    ahead,
    bearing,
    contains,
    direction,
    distance,
    nearest_on_segment,
)
from wartable.storage.doubles.deployments import DEPLOYMENTS, Deployment
from wartable.storage.doubles.kdc.source import Record, first, many, records, resolved

_RAGGED = 0.65
"""How far a footprint's edge may stray from a straight line."""
_FOOTPRINTS = {
    "bigrect": "Large ruin",
    "triangle": "Wedge",
    "smallrect": "Medium area",
    "longline": "Long line",
    "shortline": "Short line",
}
_FEATURES = {
    "corner": "Corner",
    "small l": "Corner",
    "generator": "Generator",
    "barrier": "Barrier",
    "pipes": "Pipes",
    "tower": "Tower",
}
_KINDS = {"home": "home", "expansion": "expansion", "center": "central"}
_SIDES = ("Attacker's", "Defender's")


@cache
def layouts() -> dict[str, Layout]:
    found = (_layout(each) for each in records("terrain_layouts") if each.get("variant"))
    return {each.id: each for each in sorted(found, key=lambda each: each.id)}


def _layout(record: Record) -> Layout:
    ours, theirs = record["mission_matchup_id"].split("-vs-")
    names = (first("force_dispositions", id=each)["name"] for each in (ours, theirs))
    letter, deployment = "ABC"[record["variant"] - 1], DEPLOYMENTS[record["deployment_pattern_id"]]
    joined: dict[str, list[Record]] = {}
    for piece in record["pieces"]:
        joined.setdefault(piece.get("link_group") or piece["id"], []).append(piece)
    areas, seen = [], Counter[str]()
    for pieces in joined.values():
        parts = [_placed(each) for each in pieces]
        seen[parts[0].name] += 1
        outlines = tuple(each.outlines[0] for each in parts)
        features = tuple(feature for each in parts for feature in each.features)
        areas.append(Area(f"{parts[0].name} {seen[parts[0].name]}", outlines, features))
    return Layout(
        f"{ours}-vs-{theirs}-{letter.lower()}",
        f"{' vs '.join(names)}, layout {letter}",
        (ours, theirs),
        letter,
        deployment.name,
        deployment.zones,
        deployment.territories,
        tuple(areas),
        _objectives(list(joined.values()), deployment),
    )


def _objectives(areas: list[list[Record]], deployment: Deployment) -> tuple[Objective, ...]:
    """From the Attacker's home objective to the Defender's."""
    found = []
    for index, pieces in enumerate(areas):
        if spots := [_point(p["objective"]["position"]) for p in pieces if p.get("is_objective")]:
            x, y = (round(sum(each) / len(spots), 2) for each in zip(*spots, strict=True))
            side = 0 if contains(deployment.territories[0], Point(x, y)) else 1
            found.append((side, _KINDS[pieces[0]["objective_role"]], Point(x, y), index))
    order = list(_KINDS.values())
    found.sort(key=lambda each: (each[0], order.index(each[1]) * (-1 if each[0] else 1)))
    centrals = [index for _, kind, _, index in found if kind == "central"]
    objectives = []
    for side, kind, at, index in found:
        name = f"{_SIDES[side]} {kind}"
        if kind == "central":
            name = f"Centre {centrals.index(index) + 1}" if len(centrals) > 1 else "Centre"
        objectives.append(Objective(name, kind, at, index, side if kind == "home" else None))
    return tuple(objectives)


def _placed(piece: Record) -> Area:
    template, (left, top) = _template(piece["template"]), _point(piece["position"])
    cos, sin = direction(piece.get("rotation_degrees") or 0)

    def moved(polygon: Polygon) -> Polygon:
        return tuple(
            [
                Point(round(left + cos * x - sin * y, 2), round(top + sin * x + cos * y, 2))
                for x, y in polygon
            ]
        )

    features = (
        Feature(each.name, each.dense, moved(each.outline), tuple(map(moved, each.walls)), each.low)
        for each in template.features
    )
    return Area(template.name, (moved(template.outlines[0]),), tuple(features))


@cache
def _template(id_: str) -> Area:
    footprint, *features = resolved(id_)
    name = next(name for word, name in _FOOTPRINTS.items() if word in id_)
    outline = [_point(each) for each in footprint["vertices"]]
    corners = _straightened([*outline, outline[0]])
    return Area(name, (tuple(corners),), tuple(map(_feature, features)))


def _straightened(line: list[Point]) -> list[Point]:
    """Douglas and Peucker's simplification, without the last point."""
    chord = (line[0], line[-1])
    gaps = [distance(each, nearest_on_segment(each, *chord)) for each in line]
    if max(gaps) <= _RAGGED:
        return line[:1]
    worst = gaps.index(max(gaps))
    return _straightened(line[: worst + 1]) + _straightened(line[worst:])


def _feature(record: Record) -> Feature:
    name = next((n for word, n in _FEATURES.items() if word in record["name"].lower()), "Ruin")
    outline = tuple(map(_point, record["vertices"]))
    walls = [part for each in many(record, "walls") for part in _wall(each, outline)]
    dense = record["terrain_category"] == "dense"
    return Feature(name, dense, outline, tuple(walls) or (outline,), name in ("Pipes", "Barrier"))


def _wall(record: Record, outline: Polygon) -> list[Polygon]:
    """A ring of wall is a solid block. Others stand just inside the feature's outline."""
    line = [_point(each) for each in record["points"]]
    if line[0] == line[-1]:
        return [tuple(line[:-1])]
    parts: list[Polygon] = []
    for a, b in pairwise(line):
        middle = Point((a.x + b.x) / 2, (a.y + b.y) / 2)
        inward = bearing(a, b) + 90
        inward += 0 if contains(outline, ahead(middle, inward, 0.1)) else 180
        depth = record["thickness"]
        parts.append((a, b, ahead(b, inward, depth), ahead(a, inward, depth)))
    return parts


def _point(record: Record) -> Point:
    return Point(record["x"], record["y"])
