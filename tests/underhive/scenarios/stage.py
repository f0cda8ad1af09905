"""Drive a scenario's set-up by hand, on bare halls whose inches are easy to count."""

from dataclasses import replace
from functools import cache

import pytest

from wartable.engine.chance import Stream
from wartable.engine.requests import Ask, Roll
from wartable.errors import IllegalChoice
from wartable.geometry.plane import Point
from wartable.storage.underhive import load_content
from wartable.underhive.battle import Battle
from wartable.underhive.content import Arm, FighterCard, Gang, Profile, Rank, Tile
from wartable.underhive.options import Pick, Put
from wartable.underhive.scenarios.phases import HANDLERS
from wartable.underhive.state import Fighter, Phase, Place, Player, State
from wartable.underhive.terrain import Laid, Terrain

TILES = {
    id_: Tile(id_, id_, tuple(rows.split()))
    for id_, rows in {
        "hall": "...... " * 6,
        "pocket": "..#... ..#... ###... ...... ...... ......",
        "screen": "...... ...... .####. ...... ...... ......",
        "alley": "##.### " * 6,
    }.items()
}
PROFILE = Profile(5, 4, 4, 3, 3, 1, 4, 1, 7, 7, 7, 7)
WON_BY = {0: (6, 1), 1: (1, 6)}
"""The dice of a roll-off that each seat wins."""
AUTO = Pick("auto")


def board(*faces, across=2):
    spots = (divmod(index, across) for index in range(len(faces)))
    laid = (Laid(face, 6 * c, 6 * r) for face, (r, c) in zip(faces, spots, strict=True))
    return Terrain(tuple(laid))


def halls(*corners):
    return Terrain(tuple(Laid("hall", x // 2, y // 2) for x, y in corners))


BOARDS = {
    "open": board(*["hall"] * 6),  # 24 wide and 36 tall
    "cross": halls((12, 12), (12, 0), (0, 12), (24, 12), (12, 24)),
    "ring": halls((12, 12), (6, 0), (18, 0), (0, 12), (24, 12), (6, 24), (18, 24)),
}


@cache
def shipped():
    return load_content(False)


def gang(letter, size=4, *, cost=100, caches=0, perks=None, arms=("autogun",)):
    """A Leader (a0), a Champion (a1) and Gangers, on bases 1″ wide. `perks` is by number."""
    ranks = [Rank.LEADER, Rank.CHAMPION, *[Rank.GANGER] * size][:size]
    carried = tuple(Arm(each) if isinstance(each, str) else each for each in arms)
    cards = [
        FighterCard(f"{letter}{n}", rank, PROFILE, 1.0, carried, (perks or {}).get(n, ()), cost)
        for n, rank in enumerate(ranks)
    ]
    return Gang(letter, letter.upper(), "escher", tuple(cards), caches)


def opening(scenario, gangs=None, terrain=None, **fields):
    """The first state and the content. Seat 0 attacks, where anyone does."""
    gangs = gangs or (gang("a"), gang("b"))
    content = replace(shipped(), tiles=TILES, gangs={each.id: each for each in gangs})
    chosen = content.scenarios[scenario]
    fighters = [
        Fighter(card.name, seat, number, card.name, card.profile.wounds)
        for seat, each in enumerate(gangs)
        for number, card in enumerate(each.fighters)
    ]
    fields = {"attacker": 0 if chosen.has_attacker else None, "automatic": False} | fields
    players = [Player(each.id, each.name) for each in gangs]
    terrain = terrain or BOARDS[chosen.board]
    return State(players, fighters, scenario, terrain=terrain, battlefield="map", **fields), content


class Stage:
    """Plays one phase. Rolls come from `dice` while it lasts; all other chance is seeded."""

    def __init__(self, scenario, phase=Phase.DEPLOYMENT, *, dice=(), **details):
        self.state, content = opening(scenario, phase=phase, **details)
        if phase is Phase.DEPLOYMENT:
            for fighter in self.state.fighters:
                fighter.place = Place.WAITING
        self.events = []
        self.battle = Battle(self.state, content, self.events)
        self.dice, self._stream = list(dice), Stream(0)
        self.run(HANDLERS[phase](self.battle))

    def __getitem__(self, id_):
        return self.battle.fighter[id_]

    def run(self, flow):
        self._flow = flow
        self._advance(None)

    def _advance(self, answer):
        self.ask = None
        try:
            request = self._flow.send(answer)
            while not isinstance(request, Ask):
                if isinstance(request, Roll) and self.dice:
                    faces = tuple(self.dice.pop(0) for _ in range(request.count))
                else:
                    faces = self._stream.answer(request)
                request = self._flow.send(faces)
        except StopIteration:
            return
        if len(request.offer()) == 1 and not request.free:
            self._advance(request.offer()[0])
        else:
            self.ask = request

    def answer(self, *options):
        for option in options:
            option = Pick(option) if isinstance(option, str) else option
            self._advance(self.ask.accept(option, self.ask.offer()))

    def put(self, x, y, what=""):
        self.answer(Put(Point(x, y), 0, what))

    def refuses(self, x, y, rule, words="", what=""):
        with pytest.raises(IllegalChoice) as caught:
            self.ask.accept(Put(Point(x, y), 0, what), self.ask.offer())
        assert caught.value.rule.endswith(rule)
        assert words in str(caught.value)

    def placed(self, place, seat):
        return [each.id for each in self.state.fighters if (each.place, each.seat) == (place, seat)]
