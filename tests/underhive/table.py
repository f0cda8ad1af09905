"""Sets up a position on a bare floor, and plays on from it with scripted dice.

    table = position(fighter("Ann", (2, 12), "lasgun"), fighter("bob", (12, 12), facing=180))
    table.shoot("Ann", "bob", dice="4 1 4 serious")

A name with a capital is in seat 0, and any other in seat 1. The floor is 24 inches square. It is
round 1, seat 0 has Priority and the turn, and everyone is Readied. Dice are given in the order
rolled, as words: numbers, a Firepower die as 1, 2, 3 or ammo, an Injury die as flesh, serious or
out, and a Scatter die as arrow or hit followed by its bearing. An extra or unused die fails.
"""

from dataclasses import replace
from functools import cache

import pytest

from tests.scripted import Played
from wartable import IllegalChoice
from wartable.engine.game import Game
from wartable.engine.options import DONE, PASS
from wartable.geometry.plane import Point
from wartable.storage.underhive import load_content
from wartable.underhive import RULESET
from wartable.underhive.armoury import carried
from wartable.underhive.content import Arm, FighterCard, Gang, Profile, Rank, Tile
from wartable.underhive.options import Act, Activate, Charge, Go, Pick, Shoot
from wartable.underhive.state import Phase, Place
from wartable.underhive.status import status
from wartable.underhive.terrain import Laid, Terrain

PLAIN = Profile(5, 4, 4, 3, 3, 1, 4, 1, 7, 7, 7, 7)
"""M5, WS4+, BS4+, S3, T3, W1, I4+, A1, and 7+ for the rest. Bases are 1" and nobody has armour."""


@cache
def catalogue():
    return load_content(False)


def fighter(name, at, *kit, facing=0, rank="ganger", base=1.0, **changes):
    """`kit` has weapon ids, perk ids and Arms. `changes` are fields of Profile or of Fighter."""
    stats = {key: changes.pop(key) for key in [*changes] if key in Profile._fields}
    arms = [each if isinstance(each, Arm) else Arm(each) for each in kit if not _is_perk(each)]
    perks = tuple(filter(_is_perk, kit))
    card = FighterCard(name, Rank(rank), PLAIN._replace(**stats), base, tuple(arms), perks)
    return card, {"at": Point(*map(float, at)), "facing": float(facing), **changes}


def _is_perk(item):
    return isinstance(item, str) and "." in item


def box(left, top, right, bottom):
    return tuple(
        Point(x, y) for x, y in ((left, top), (right, top), (right, bottom), (left, bottom))
    )


def position(
    *fighters,
    walls=(),
    pitfalls=(),
    sludge=(),
    pieces=(),
    hands=((), ()),
    houses=("escher", "goliath"),
    scenario="tunnel-skirmish",
    content=None,
    backings=(None, None),
    dice="",
    **changes,
):
    """`walls` has (column, row) squares of 2". `changes` are fields of State, such as `phase`."""
    sides = [[each for each in fighters if each[0].name[0].isupper() != seat] for seat in (0, 1)]
    gangs = [
        Gang(name.lower(), name, house, tuple(card for card, _ in side), backing=backing)
        for name, house, side, backing in zip(
            ("Blues", "Reds"), houses, sides, backings, strict=True
        )
    ]
    state, narrowed = RULESET.start(content or catalogue(), gangs=gangs, scenario=scenario)
    tiles, laid = {}, []
    for left, top in ((0, 0), (6, 0), (0, 6), (6, 6)):
        rows = [
            "".join("#" if (left + x, top + y) in walls else "." for x in range(6))
            for y in range(6)
        ]
        shapes = ((), ()) if laid else (tuple(pitfalls), tuple(sludge))
        tiles[f"bare-{len(laid)}"] = Tile(f"bare-{len(laid)}", "Bare", tuple(rows), *shapes)
        laid.append(Laid(f"bare-{len(laid)}", left, top))
    state.terrain = Terrain(tuple(laid))
    for piece in pieces:
        state.terrain = state.terrain.plus(piece)
    for each, (_, fields) in zip(state.fighters, [*sides[0], *sides[1]], strict=True):
        for key, value in ({"place": Place.TABLE, "ready": True} | fields).items():
            setattr(each, key, value)
    for player, hand in zip(state.players, hands, strict=True):
        player.hand = tuple(hand)
    start = {"phase": Phase.TURN, "round": 1, "priority": 0, "automatic": False}
    return Table(replace(state, **start | changes), replace(narrowed, tiles=tiles), dice)


class Table(Played):
    def __init__(self, state, content, dice=""):
        self._dice = dice.split()
        self.game = Game.begin(RULESET, content, state, 0, script=self._roll)
        assert not self._dice, f"not rolled: {self._dice}"

    def _roll(self, request):
        assert len(self._dice) >= request.count, f"no dice left for {request}. {self.log[-3:]}"
        words = [self._dice.pop(0) for _ in range(request.count)]
        numbered = isinstance(request.die.faces[0], int)
        return [int(word) if numbered else word for word in words]

    def __getitem__(self, name):
        return next(each for each in self.state.fighters if each.name == name)

    @property
    def log(self):
        return [event.text for event in self.game.view().log] if hasattr(self, "game") else []

    def id(self, name):
        """A fighter's id from its name. Any other id is left as it is."""
        return next((each.id for each in self.state.fighters if each.name == name), name)

    def status(self, name):
        return status(self.battle, self[name])

    def gun(self, name, weapon="", mode=""):
        """By default, the first profile of its first weapon."""
        return next(
            each.gun
            for each in carried(self.battle, self[name])
            if weapon in ("", each.weapon.id) and mode in ("", each.mode.id)
        )

    def choose(self, *answers, dice=""):
        """Each answer is an option, or a part of one's label."""
        self._dice = dice.split()
        for answer in answers:
            if isinstance(answer, str):
                labels = [each.label for each in self.decision.options]
                found = [each for each in self.decision.options if answer in each.label]
                assert found, f"{answer!r} is not in {labels}"
                answer = found[0]
            self.game.choose(answer)
        assert not self._dice, f"not rolled: {self._dice}. {self.log[-3:]}"

    def refusal(self, answer):
        """The id of the rule that refuses an answer."""
        with pytest.raises(IllegalChoice) as refused:
            self.game.legal(answer)
        return refused.value.rule

    def activate(self, name, dice=""):
        """Start its activation, alone, unless that has begun."""
        if self.decision.kind == "activate":
            self._dice = dice.split()
            self.game.choose(Activate(self.id(name)))
            if self.decision.kind == "group":
                self.game.choose(DONE)
            assert not self._dice, f"not rolled: {self._dice}"
        return self

    def act(self, name, action, target="", *then, dice=""):
        self.activate(name).choose(Act(action, self.id(target)), *then, dice=dice)

    def move(self, name, to, facing=None, via=(), action="move", dice=""):
        self.act(name, action, "", go(to, facing, via), dice=dice)

    def shot(self, name, target, weapon="", mode="", **more):
        """`target` is a name, a piece's id or a point."""
        gun = self.gun(name, weapon, mode)
        if isinstance(target, tuple):
            return Shoot(gun, point=Point(*target), **more)
        return Shoot(gun, self.id(target), **more)

    def shoot(self, name, target, *then, weapon="", mode="", dice="", **more):
        self.activate(name).choose(self.shot(name, target, weapon, mode, **more), *then, dice=dice)

    def charge(self, name, target, *then, dice=""):
        self.activate(name).choose(Charge((self.id(target),)), *then, dice=dice)

    def pick(self, what, dice=""):
        self.choose(Pick(self.id(what)), dice=dice)

    def decline(self, dice=""):
        """Pass, or end the activation."""
        self.choose(self.decision.decline or PASS, dice=dice)


def go(to, facing=None, via=()):
    return Go(Point(*to), facing, tuple(Point(*each) for each in via))
