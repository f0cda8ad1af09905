"""The hard bot's race at two seats: its options are played out many times on the same luck."""

from functools import cached_property
from math import sqrt
from statistics import fmean

import numpy as np

from wartable.bots.bot import waiting
from wartable.bots.search import Ratings
from wartable.bots.underworlds import keepsakes, openings
from wartable.bots.underworlds.openings import Opening
from wartable.bots.underworlds.playouts import LARGEST, Array, course, outlook
from wartable.bots.underworlds.playouts.choices import Plan
from wartable.bots.underworlds.playouts.habits import EAGER, PATIENT
from wartable.bots.underworlds.playouts.setting import Setting
from wartable.bots.underworlds.playouts.tables import Tables
from wartable.engine.game import Game
from wartable.engine.options import Option
from wartable.underworlds.battle import Battle
from wartable.underworlds.options import DrawPower
from wartable.underworlds.state import ACTIVATIONS, Phase

WORK = 2000
"""An iteration plays about this many activations."""
TRUST, DOUBT = 0.85, 24
"""The most that playouts count for against the first ratings, and how many those are worth."""
SURE_LEAD = {1: 5.5, 2: 4.0, 3: 1.5}
"""After each round: the lead, with the gain to come, that wins about seven games in eight."""

_MOST_GAMES, _MOST_LANES = 3000, 600
_ENOUGH = 1800, 6000
"""Playouts of each option, however much time there is: for a card, and for an activation."""
_CLEAR = 2.3
"""An opening drops out when it trails by this many standard errors."""
_WORST_RATING = 2.5
"""An option that is rated any further below the best counts as this far below it."""
_NEGLIGIBLE = 0.02
_MOST_OBJECTIVES, _MOST_FIGHTERS = 40, 12
_FIELDS = {"activation": (24, 9.0), "move": (14, 4.0), "charge": (9, 4.0), "attack": (6, 4.0)}
"""How many options are tried, and how far below the best they may be rated."""
_OTHER_FIELD = 4, 1.0
_WHOLE_FIELD = ("first-turn", "discard-objective")
_CARD_CHOICES = ("power", "upgrade", "fighter", "alternative", "push", "drive-back")


def suit(battle: Battle) -> bool:
    """Whether the playouts' rules cover this game well enough."""
    cards = [battle.content.fighters[each.card] for each in battle.fighters]
    seats = [each.seat for each in battle.fighters]
    return (
        len(battle.players) == 2
        and seats == sorted(seats)
        and len(set(seats)) == 2
        and len(seats) <= _MOST_FIGHTERS
        and not battle.state.primacy_in_use
        and all(each.wounds <= LARGEST for each in cards)
        and not any(each.actions or each.becomes or each.reserve for each in cards)
        and all(0 < len(battle.pool(seat).objectives) <= _MOST_OBJECTIVES for seat in (0, 1))
    )


class Heats:
    heat = 8

    def __init__(self, game: Game, ratings: Ratings) -> None:
        self._game, self._kind = game, waiting(game).kind
        self.iterations = {"activation": 56}.get(self._kind, 32 if self._kind in _FIELDS else 16)
        if self._kind == "discard-objective":
            ratings = dict.fromkeys(waiting(game).options, 0.0) | dict(ratings)
        self._ratings = ratings
        self.leader = max(ratings, key=ratings.__getitem__)
        self._running: list[Opening] | None = None
        self._results = np.zeros((0, 0))
        """By opening and lane, in glory."""
        self._slope: float | None = None

    @property
    def decided(self) -> bool:
        if self._running is None:
            return len(self._field) < 2
        enough = self._results.shape[1] >= _ENOUGH[self._kind in _FIELDS]
        return enough or len({each.option for each in self._running}) < 2

    @cached_property
    def _field(self) -> list[Option]:
        game, ratings, kind = self._game, self._ratings, self._kind
        ranked = sorted(ratings, key=lambda each: -ratings[each])
        if kind in _WHOLE_FIELD:
            return ranked
        own_turn = game.state.phase is Phase.ACTIVATION and game.state.active == waiting(game).seat
        if kind in openings.PLANNED and own_turn and not game.battle.nesting:
            most, margin = _FIELDS[kind]
        elif kind in _CARD_CHOICES and (kind == "drive-back" or not game.battle.acting):
            most, margin = _OTHER_FIELD
        else:
            return []
        if game.state.phase is Phase.ROUND_START:
            return []
        return [each for each in ranked[:most] if ratings[each] >= ratings[self.leader] - margin]

    @cached_property
    def _entry(self) -> tuple[Setting, list[Opening]]:
        enter = openings.activations if self._kind in openings.PLANNED else openings.positions
        return enter(self._game, self._field)

    def run(self, seed: int, iterations: int) -> None:
        if self._running is None:
            entered = self._entry[1]
            self._running = entered if self.leader in [e.option for e in entered] else []
            self._results = np.zeros((len(self._running), 0))
        if self.decided:
            return
        state = self._game.state
        steps = sum([each.activations for each in state.players]) or 2 * ACTIVATIONS
        games = min(_MOST_GAMES, iterations * WORK // (steps + 2))
        lanes = 4 * max(1, min(_MOST_LANES, games // len(self._running)) // 4)
        self._results = np.hstack([self._results, self._play(self._running, lanes, seed)])
        self._thin_out(self._running)

    def _play(self, running: list[Opening], lanes: int, seed: int) -> Array:
        setting = self._entry[0]
        tables = Tables(setting, [each.start for each in running], lanes, seed)
        habits = (EAGER, PATIENT) if setting.seat else (PATIENT, EAGER)
        if running[0].plan:
            plans = np.array([each.plan or Plan(0) for each in running]).T.repeat(lanes, 1)
            course.activate(tables, setting.seat, np.ones(tables.size, bool), plans)
        going_on = course.play_round(tables, habits)
        if going_on and self._game.state.phase is Phase.END_PHASE:
            going_on = course.play_round(tables, habits)
        if going_on:
            lead = course.lead(tables) + outlook.gain_to_come(tables)
        else:
            lead = course.final_lead(tables)
        sure = SURE_LEAD[tables.round - going_on]
        wins = np.tanh(lead / sure)
        if self._slope is None:
            self._slope = max(0.15, float(np.mean(1 - wins**2)))
        # A little of the lead itself keeps it trying in a game that is all but settled.
        worth = 0.9 * sure * wins / self._slope + 0.1 * lead
        worth, luck = worth.reshape(-1, lanes), tables.luck.reshape(-1, lanes)
        spread = luck - luck.mean(1, keepdims=True)
        worth -= luck * (spread * worth).sum() / ((spread * spread).sum() + 1)
        results: Array = worth + np.array([self._reserve(each) for each in running])[:, None]
        return results

    def _reserve(self, opening: Opening) -> float:
        setting = self._entry[0]
        battle = setting.starts[opening.start].battle
        worth = keepsakes.in_reserve(battle, setting.seat)
        if isinstance(opening.option, DrawPower):
            deck = [battle.content.cards[each] for each in battle.players[setting.seat].power_deck]
            worth += fmean(keepsakes.saving_worth(battle, each) for each in deck)
        return worth

    def _thin_out(self, running: list[Opening]) -> None:
        lanes = self._results.shape[1]
        rated, least = self._ratings, min(self._ratings.values())
        ratings = np.array([rated.get(each.option, least) for each in running])
        ratings = ratings.clip(max(rated.values()) - _WORST_RATING)
        surprises = self._results.mean(1) - ratings
        best = int((ratings + TRUST * lanes / (lanes + DOUBT) * surprises).argmax())
        self.leader = running[best].option
        # Whatever might lead after many more playouts stays in.
        standings = ratings + TRUST * surprises
        errors = TRUST * (self._results - self._results[best]).std(1) / sqrt(lanes)
        kept = standings + _CLEAR * errors > standings[best] + _NEGLIGIBLE
        kept[best] = True
        self._running = [each for each, stays in zip(running, kept, strict=True) if stays]
        self._results = self._results[kept]
