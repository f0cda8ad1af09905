"""A table with six objectives, on which a test plays the battle's part and calls the mission.

Team 0 has the south. `PLACES` gives each terrain area's middle, and the first six are objectives.
"west" straddles the halfway line, and "east" is wholly in the south.
"""

from dataclasses import replace

import pytest

from tests.doubles.table import area, arrange, box, unit
from wartable import IllegalChoice
from wartable.doubles.battle import Battle
from wartable.doubles.layouts import Objective
from wartable.doubles.mission import actions, control, hooks, markers, score
from wartable.doubles.options import Act
from wartable.doubles.state import Place
from wartable.engine.requests import Draw
from wartable.geometry.plane import Point

PLACES = {
    "home": (30, 39),
    "enemy-home": (30, 5),
    "west": (18, 22),
    "east": (42, 26),
    "near": (5, 28),
    "far": (55, 16),
    "north-ruin": (5, 16),
    "south-ruin": (55, 28),
    "their-ruin": (47, 5),
    "our-ruin": (13, 39),
}
NAMES = list(PLACES)
_KINDS = ("home", "home", "central", "central", "expansion", "expansion")
AREAS = [
    replace(area(box(x - 3, y - 3, x + 3, y + 3)), name=name) for name, (x, y) in PLACES.items()
]
OBJECTIVES = [
    Objective(name, kind, Point(*PLACES[name]), number, number if kind == "home" else None)
    for number, (name, kind) in enumerate(zip(NAMES, _KINDS, strict=False))
]
OPEN = (30, 29)
"""In no terrain area."""
SIDE = "battlefield-dominance"
"""A primary with no special rule, for tests of something else."""


def at(where):
    return PLACES[where] if isinstance(where, str) else where


def on(name, where, *args, **changes):
    return unit(name, at(where), *args, **changes)


def objective(name):
    return f"objective:{NAMES.index(name)}"


def terrain(name):
    return f"area:{NAMES.index(name)}"


class Scene:
    """`card` is team 0's primary, or the secondaries in its hand; `theirs` is team 1's."""

    def __init__(self, card, *units, theirs=SIDE, fixed=False, deck="", **terms):
        terms = {"areas": AREAS, "objectives": OBJECTIVES} | terms
        self.state, self.content = arrange(*units, **terms)
        self.battle = Battle(self.state, self.content, [])
        self.mission, self.plan = self.state.mission, self.state.mission.plans[0]
        self.asked, self.choose = [], None
        for plan, cards in zip(self.mission.plans, (card, theirs), strict=True):
            for each in cards.split():
                if each in self.content.deck.primaries:
                    plan.primary = each
                else:
                    plan.hand += (each,)
        self.plan.fixed, self.plan.deck = fixed, tuple(deck.split())
        control.settle(self.battle)

    def __getitem__(self, name):
        return self.battle.unit[name]

    def run(self, hook, *answers):
        """Each answer is a part of a label. After those, cards are scored and all else declined.

        Draws take the top of the deck as it was given. `asked` gets each real decision.
        """
        flow, answer, answers = hook(self.battle), None, list(answers)
        self.asked = []
        try:
            while True:
                request = flow.send(answer)
                if isinstance(request, Draw):
                    answer = tuple(request.pile[: request.count])
                    continue
                options = request.offer()
                answer = options[0]
                if len(options) > 1:
                    self.asked.append(request.decision(options))
                    answer = self._answer(self.asked[-1], answers)
        except StopIteration:
            assert not answers, f"not asked: {answers}"
        return self

    def _answer(self, decision, answers):
        if answers:
            wanted = answers.pop(0)
            found = [each for each in decision.options if wanted in each.label]
            assert found, f"{wanted!r} is not in {[each.label for each in decision.options]}"
            return found[0]
        if self.choose:
            return self.choose(decision)
        return decision.options[0] if decision.kind == "achieve" else _nothing(decision)

    @property
    def kinds(self):
        return [each.kind for each in self.asked]

    def labels(self, number=0):
        return [each.label for each in self.asked[number].options]

    def begin(self, *answers, turn=None):
        if turn is not None:
            self.state.round += turn == self.state.first
            self.state.turn = turn
        for each in self.state.units:
            each.did = ()
        return self.run(hooks.turn_start, *answers)

    def end(self, what="turn", *answers):
        """Ends the Command phase, the turn or the battle. Returns team 0's VP for each card."""
        before = len(self.mission.awards)
        control.settle(self.battle)
        self.run(getattr(hooks, f"{what}_end"), *answers)
        self.fresh = [each for each in self.mission.awards[before:] if each.team == 0]
        return {each.card: each.vp for each in self.fresh}

    def pays(self, card, what="turn"):
        """What each of a card's lines pays, by its place on the card from 1."""
        self.end(what)
        return {e.line + 1: e.vp for each in self.fresh if each.card == card for e in each.lines}

    def move(self, name, where, kind="normal"):
        moved, (x, y) = self[name], at(where)
        first = moved.models[0].at
        shifted = (Point(x + e.at.x - first.x, y + e.at.y - first.y) for e in moved.models)
        moved.models = tuple(e._replace(at=p) for e, p in zip(moved.models, shifted, strict=True))
        hooks.moved(self.battle, moved, kind)
        return self

    def kill(self, name, by=None, count=None):
        """All of its models, or the last few."""
        dead = self[name]
        slain = dead.models[-(count or len(dead.models)) :]
        dead.models, dead.fallen = dead.models[: -len(slain)], dead.fallen + slain
        hooks.slain(self.battle, dead, slain)
        if not dead.models:
            dead.place = Place.DESTROYED
            hooks.destroyed(self.battle, dead, by and self[by])
        return self

    def offers(self, name):
        """The names of the places at which it may start an action."""
        acts = [e for e in actions.open_to(self.battle, self[name].seat) if e.unit == name]
        return [each.label.rpartition(", ")[2] for each in acts]

    def act(self, name, where=""):
        acts = actions.open_to(self.battle, self[name].seat)
        act = next(each for each in acts if each.unit == name and each.label.endswith(where))
        actions.check(self.battle, self[name].seat, act)
        actions.start(self.battle, act)
        return self

    def refusal(self, name, action, place):
        with pytest.raises(IllegalChoice) as refused:
            actions.check(self.battle, self[name].seat, Act(name, action, place))
        return refused.value.rule.removeprefix("doubles.")

    def mark(self, where, team=0):
        for each in where.split():
            markers.put(self.battle, team, "marked", terrain(each), "faq.marker-status")
        return self

    def marked(self, team=0):
        return [NAMES[each.area] for each in self.mission.markers if each.team == team]

    @property
    def total(self):
        return score.total(self.state, 0)


def _nothing(decision):
    return decision.decline or decision.options[0]
