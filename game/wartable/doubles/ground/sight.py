"""Who sees whom, and who has cover. Results have an entry for each of the observer's models.

A model is an upright cylinder, which hides only models that are no taller. `ground` is for asking
about a table that is not yet so (`survey.supposing`).
"""

from functools import cached_property, lru_cache
from math import inf

import numpy as np

from wartable.doubles import keywords
from wartable.doubles.battle import Battle
from wartable.doubles.ground.survey import Body, Survey, survey
from wartable.doubles.powers import effects
from wartable.doubles.state import Unit
from wartable.geometry.massed.bases import SLACK, Flags, Numbers, gaps, joined
from wartable.geometry.massed.glances import Bundles, Lines, any_part, every_part

DETECTION = 15.0
GONE_TO_GROUND = 3.0
LONE_OPERATIVE = 12.0
ON_FOOT = "infantry/beast/swarm"
_LINE = 1 / 25.4


class _View:
    """What the terrain does to the lines between two units."""

    def __init__(self, eye: Body, target: Body) -> None:
        self._eye, self._target, self._terrain = eye, target, eye.terrain
        self.gaps: Numbers = gaps(eye.bases, target.bases)

    @cached_property
    def bundles(self) -> Bundles:
        return Bundles(self._eye.bases, self._target.bases)

    @cached_property
    def blocked(self) -> Lines:
        return self._obscured | self._solid

    @cached_property
    def screened(self) -> Lines:
        return self.blocked | self._behind(~self._terrain.solid)

    @cached_property
    def behind_dense(self) -> Lines:
        return self._solid | self._behind(self._terrain.dense & ~self._terrain.solid)

    @cached_property
    def _obscured(self) -> Lines:
        terrain, outlines = self._terrain, self._terrain.outlines
        near = self.bundles.near(outlines.tails, outlines.heads)
        areas = terrain.outline_areas[outlines.owners[near]]
        within = self._eye.in_areas[:, None, areas] | self._target.in_areas[:, areas]
        counted = terrain.obscuring[areas] & ~within
        return self.bundles.cut(outlines.tails[near], outlines.heads[near], counted)

    @cached_property
    def _solid(self) -> Lines:
        walls = self._terrain.walls
        near = self.bundles.near(walls.tails, walls.heads)
        near = near[self._terrain.solid[walls.owners[near]]]
        return self.bundles.cut(walls.tails[near], walls.heads[near])

    def _behind(self, low: Flags) -> Lines:
        """A model looks over the low walls of its own area, unless its target is there too."""
        walls = self._terrain.walls
        near = self.bundles.near(walls.tails, walls.heads)
        near = near[low[walls.owners[near]]]
        areas = self._terrain.wall_areas[walls.owners[near]]
        counted = ~self._eye.in_areas[:, None, areas] | self._target.in_areas[:, areas]
        return self.bundles.cut(walls.tails[near], walls.heads[near], counted)


_view = lru_cache(maxsize=1024)(_View)


def sightings(
    battle: Battle, unit: Unit, target: Unit, distance: float = inf, ground: Survey | None = None
) -> Flags:
    """With a column for each of the target's models: whether it is visible and that near."""
    ground = ground or survey(battle)
    eye, body = ground.body(unit), ground.body(target)
    if eye is None or body is None or unit.id == target.id:
        return np.full((len(unit.models), len(target.models)), unit.id == target.id)
    if not ground.within(unit, target, distance):
        return np.zeros((len(unit.models), len(target.models)), dtype=bool)
    view = _view(eye, body)
    seen = (view.gaps <= distance + SLACK) & any_part(view.blocked)
    if eye.team != body.team and seen.any():
        seen &= _detected(battle, target, view, ground)
    if seen.any():
        seen &= any_part(view.blocked | _crowded(ground, eye, body, max(eye.stature, body.stature)))
    return seen


def seeing(
    battle: Battle, unit: Unit, target: Unit, distance: float = inf, ground: Survey | None = None
) -> Flags:
    """Which models see one of the target's, and are within the distance of any of them."""
    ground = ground or survey(battle)
    if not ground.within(unit, target, distance):
        return np.zeros(len(unit.models), dtype=bool)
    seen = np.asarray(sightings(battle, unit, target, inf, ground).any(axis=1))
    if distance == inf or unit.id == target.id:
        return seen
    return seen & (ground.model_gaps(unit, target) <= distance + SLACK)


def visible(battle: Battle, unit: Unit, target: Unit, distance: float = inf) -> bool:
    return bool(seeing(battle, unit, target, distance).any())


def cover(battle: Battle, unit: Unit, target: Unit, ground: Survey | None = None) -> Flags:
    """The models against whose ranged attacks the terrain gives the target cover."""
    ground = ground or survey(battle)
    eye, body = ground.body(unit), ground.body(target)
    if eye is None or body is None:
        return np.zeros(len(unit.models), dtype=bool)
    safe = sheltered(battle, target, ground)
    if safe.all():
        return np.ones(len(unit.models), dtype=bool)
    return np.asarray((safe | ~every_part(_view(eye, body).screened)).all(axis=1))


def sheltered(battle: Battle, unit: Unit, ground: Survey | None = None) -> Flags:
    """Which of its own models have cover from every side, being on foot in a terrain area."""
    body = (ground or survey(battle)).body(unit)
    if body is None:
        return np.zeros(len(unit.models), dtype=bool)
    flags: Flags = body.in_areas.any(axis=1) & _on_foot(battle, unit)
    return flags


def screened_by(battle: Battle, unit: Unit, target: Unit, screen: Unit) -> Flags:
    """The models from which a third unit hides some part of the target."""
    ground = survey(battle)
    eye, body = ground.body(unit), ground.body(target)
    if eye is None or body is None or screen.id in (unit.id, target.id):
        return np.zeros(len(unit.models), dtype=bool)
    stopped = _view(eye, body).bundles.stopped(ground.of(screen), _LINE)
    return np.asarray((~every_part(stopped)).any(axis=1))


def hidden(battle: Battle, unit: Unit, ground: Survey | None = None) -> Flags:
    """Which of its own models are hidden."""
    body = (ground or survey(battle)).body(unit)
    if body is None or not body.areas or max(battle.state.turn_number, 0) - unit.last_shot < 2:
        return np.zeros(len(unit.models), dtype=bool)
    flags: Flags = (body.in_areas & body.terrain.obscuring).any(axis=1) & _on_foot(battle, unit)
    return flags


def lone_range(battle: Battle, unit: Unit) -> float:
    """How near an enemy must be to see it, or to fire indirectly at it, as a Lone Operative."""
    trait = effects.trait(battle, unit, "lone-operative") if len(unit.squads) == 1 else None
    return inf if trait is None else trait.value.plus or LONE_OPERATIVE


def why_unseen(battle: Battle, unit: Unit, target: Unit) -> tuple[str, str] | None:
    """The rule and the reason, if none of its models sees the target."""
    if visible(battle, unit, target):
        return None
    ground = survey(battle)
    eye, body = ground.body(unit), ground.body(target)
    if eye is None or body is None:
        return "core.off-battlefield", "A unit that is off the table neither sees nor is seen."
    view = _view(eye, body)
    if not any_part(view.blocked).any():
        return "terrain.obscuring", f"Terrain hides {target.name}."
    if not ground.within(unit, target, lone := lone_range(battle, target)):
        return "terrain.lone-operative", f"A Lone Operative is seen only within {lone:g}″."
    if not (any_part(view.blocked) & _detected(battle, target, view, ground)).any():
        reason = f"{target.name} is hidden: it is seen only within 15″, or 12″ behind a dense wall."
        return "core.hidden", reason
    return "core.line-of-sight", f"Other models hide {target.name}."


def _detected(battle: Battle, target: Unit, view: _View, ground: Survey) -> Flags:
    away = view.gaps - SLACK
    found = np.ones(away.shape, dtype=bool)
    if away.max() > DETECTION - GONE_TO_GROUND and (hid := hidden(battle, target, ground)).any():
        found = ~hid | (away <= DETECTION - GONE_TO_GROUND * ~every_part(view.behind_dense))
    found &= away.min(axis=1, keepdims=True) <= lone_range(battle, target)
    return found


def _on_foot(battle: Battle, unit: Unit) -> Flags:
    kinds = {each.squad: each for each in unit.models}
    able = {key: keywords.model_has(battle, unit, each, ON_FOOT) for key, each in kinds.items()}
    return np.array([able[each.squad] for each in unit.models], dtype=bool)


def _crowded(ground: Survey, eye: Body, target: Body, stature: int) -> Lines:
    """The lines that meet a third unit's model that is at least so tall."""

    def work_out() -> Lines:
        third = (e for e in ground.bodies.values() if e is not eye and e is not target)
        bases = joined(each.bases for each in third if each.stature >= stature)
        return _view(eye, target).bundles.stopped(bases, _LINE)

    return ground.remembered(("crowded", eye, target, stature), work_out)
