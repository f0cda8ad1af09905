"""How the playouts of each option begin: with an activation to make, or from where it leads."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from wartable.bots.bot import waiting
from wartable.bots.search import STANDARD, SearchBot
from wartable.bots.underworlds.playouts.choices import GRAIN, Choices, Deed, Plan
from wartable.bots.underworlds.playouts.habits import PATIENT
from wartable.bots.underworlds.playouts.setting import Setting, Start
from wartable.bots.underworlds.playouts.tables import Tables
from wartable.bots.underworlds.what_if import copy_of
from wartable.engine.game import Game
from wartable.engine.options import Option
from wartable.underworlds import characteristics as traits
from wartable.underworlds.actions import ATTACK
from wartable.underworlds.battle import Battle
from wartable.underworlds.options import (
    Act,
    Discard,
    PickSeat,
    Route,
    Strike,
    SwapObjective,
)
from wartable.underworlds.paths import Walk
from wartable.underworlds.state import CHARGE, GUARD, MOVE, Phase, without

PLANNED = ("activation", MOVE, CHARGE, ATTACK)
_SETTLED = ("power", "upgrade", "discard-power")
_FINISHER = STANDARD._replace(judge="KeenJudge", forks=40, samples=4)
_LONGEST_LINE = 12
_MOVES, _CHARGES = 3, 4
"""How many ways are tried, for each fighter."""


class Opening(NamedTuple):
    option: Option
    start: int
    """Its place among the setting's."""
    plan: Plan | None = None


def activations(game: Game, options: Sequence[Option]) -> tuple[Setting, list[Opening]]:
    """For a decision in `PLANNED`. An option may have several, or none if it cannot be played."""
    decision, battle = waiting(game), game.battle
    start = Start(battle, decision.seat, under_way=decision.kind != "activation")
    setting = Setting(battle, decision.seat, [start])
    drafter = _Drafter(setting)
    options = list(dict.fromkeys([*options, *drafter.routes(game)]))
    plans = [(each, plan) for each in options for plan in drafter.plans(game, each)]
    return setting, [Opening(option, 0, plan) for option, plan in plans]


class _Drafter:
    def __init__(self, setting: Setting) -> None:
        self._setting, self._own = setting, setting.sides[setting.seat]
        self._choices = Choices(Tables(setting, [0], 1, 0), setting.seat, PATIENT)
        for own, fighter in enumerate(setting.battle.fighters[self._own]):
            if fighter.at:  # In a playout it could walk through other fighters.
                walk = Walk(
                    setting.battle, fighter, traits.move(setting.battle, fighter, moving=True)
                )
                self._choices.appeal[:, own, 0] *= setting.ground.among(walk.ends())
        self._worths = self._choices.worths()
        self._numbers = {each.id: at for at, each in enumerate(setting.battle.fighters)}

    def routes(self, game: Game) -> list[Option]:
        """Those that the activation was judged by, however they have been rated."""
        decision = waiting(game)
        if decision.kind not in (MOVE, CHARGE):
            return []
        plans = self._acts(self._numbers[decision.about["fighter"]], decision.kind)
        routes = [Route(self._setting.ground.hexes[each.to]) for each in plans]
        return [each for each in decision.options if each in routes]

    def plans(self, game: Game, option: Option) -> list[Plan]:
        setting, decision = self._setting, waiting(game)
        if isinstance(option, SwapObjective):
            return [Plan(Deed.SWAP, card=setting.aims.number[setting.seat, option.card])]
        if isinstance(option, Act):
            return self._acts(self._numbers[option.fighter], option.action)
        if decision.kind == "activation":
            return [Plan(Deed.PASS)]
        fighter = self._numbers[decision.about["fighter"]]
        if isinstance(option, Strike):
            return self._strike(fighter, option)
        if not isinstance(option, Route):
            return []
        to = setting.ground.number[option.to]
        if not self._choices.appeal[to, fighter - self._own.start, 0]:
            return []
        if decision.kind == MOVE:
            return [Plan(Deed.MOVE, fighter, to)]
        return [each for each in self._charges(fighter, to) if each.to == to][:2]

    def _acts(self, fighter: int, action: str) -> list[Plan]:
        own, ground = fighter - self._own.start, self._setting.ground
        if action == GUARD:
            return [Plan(Deed.GUARD, fighter)]
        if action == MOVE:
            appeal = self._choices.appeal[:, own, 0]
            hexes = [each for each in np.argsort(~appeal, kind="stable").tolist() if appeal[each]]
            best = [each for each in hexes if ground.objective[each]][: _MOVES - 1]
            best += [each for each in hexes if not ground.objective[each]][:1]
            return [Plan(Deed.MOVE, fighter, each) for each in best]
        if action == CHARGE:
            return self._charges(fighter)[:_CHARGES]
        if action == ATTACK:
            return [
                Plan(Deed.ATTACK, fighter, 0, self._choices.foes.start + foe, int(each.argmax()))
                for foe, each in enumerate(self._worths[Deed.ATTACK][:, own, :, 0].T)
                if each.max() > -9
            ]
        return []

    def _charges(self, fighter: int, to: int | None = None) -> list[Plan]:
        """The best for each target, from an objective and from elsewhere. Best first."""
        choices, own = self._choices, fighter - self._own.start
        objective, found = self._setting.ground.objective, dict[object, tuple[float, Plan]]()
        for (slot, foe), worth in np.ndenumerate(self._worths[Deed.CHARGE][:, own, :, 0]):
            appeal = choices.hexes(*np.array([[True], [own], [foe], [slot]]))[:, 0].astype(int)
            for hex_ in np.flatnonzero(appeal).tolist():
                guess = worth + (appeal[hex_] - appeal.max()) / GRAIN
                key = foe, objective[hex_]
                if to in (None, hex_) and (key not in found or guess > found[key][0]):
                    found[key] = (
                        guess,
                        Plan(Deed.CHARGE, fighter, hex_, choices.foes.start + foe, slot),
                    )
        return [plan for _, plan in sorted(found.values(), key=lambda each: -each[0])]

    def _strike(self, fighter: int, strike: Strike) -> list[Plan]:
        form = self._setting.forms[fighter].each[self._choices.forms[fighter, 0]]
        names = [each.name for each in form.weapons]
        if strike.weapon not in names:
            return []
        target = self._numbers[strike.target]
        return [Plan(Deed.ATTACK, fighter, 0, target, names.index(strike.weapon))]


def positions(game: Game, options: Sequence[Option]) -> tuple[Setting, list[Opening]]:
    """For any other decision. An option that leads to a roll or a draw has none."""
    found = [(each, start) for each in options for start in _starts(game, each)]
    starts = {id(start): start for _, start in found}
    setting = Setting(game.battle, waiting(game).seat, [*starts.values()] or [_as_it_stands(game)])
    return setting, [Opening(option, [*starts].index(id(start))) for option, start in found]


def _starts(game: Game, option: Option) -> Iterator[Start]:
    decision = waiting(game)
    if decision.kind == "first-turn" and isinstance(option, PickSeat):
        yield Start(game.battle, option.seat)
    elif decision.kind == "discard-objective":
        yield from _discards(game, option)
    elif decision.kind in _SETTLED and option == decision.decline:
        over = not any(each.activations for each in game.state.players)
        yield _as_it_stands(game)._replace(passed=over)
    elif after := _finished(game, option):
        yield _as_it_stands(game)._replace(battle=after)


def _as_it_stands(game: Game) -> Start:
    state, seat = game.state, waiting(game).seat
    if state.phase is Phase.END_PHASE:
        return Start(game.battle, seat, tuple({state.first, seat}))
    return Start(game.battle, 1 - state.active)


def _discards(game: Game, option: Option) -> Iterator[Start]:
    """Every hand that could be kept, under the first card that it would discard."""
    seat = waiting(game).seat
    hand = kept = game.state.players[seat].objectives
    later: tuple[str, ...] = ()
    if isinstance(option, Discard):
        kept, later = without(hand, option.card), hand[hand.index(option.card) + 1 :]
    for count in range(len(later) + 1):
        for more in combinations(later, count):
            battle = copy_of(game.battle)
            battle.players[seat].objectives = tuple(each for each in kept if each not in more)
            yield _as_it_stands(game)._replace(battle=battle)


def _finished(game: Game, option: Option) -> Battle | None:
    """Once the option and the choices that go with it are made, with the enemy doing nothing."""
    seat, enemy = waiting(game).seat, game.state.players[1 - waiting(game).seat]
    known = len(game.chapters[0].events)
    game = Game.resume(game.ruleset, game.content, game.chapters, game.seed, bluff_safe=(0, 1))
    game.choose(option)
    for _ in range(_LONGEST_LINE):
        decision = game.decision
        if decision is None or len(game.chapters) > 1 or decision.kind in _SETTLED:
            break
        if decision.seat != seat:
            if not decision.decline:
                return None
            game.choose(decision.decline)
        else:
            game.choose(SearchBot(_FINISHER, game.seed).choose(game))
    else:
        return None
    if any(each.dice for each in game.chapters[0].events[known:]):
        return None
    state = game.chapters[1].checkpoint if len(game.chapters) > 1 else game.state
    battle: Battle = game.content.battle(state.copy(), [])
    # Whatever it scored on the way came from a hand that was only imagined.
    bounty = battle.players[1 - seat].bounty - enemy.bounty
    battle.players[1 - seat] = replace(enemy, unspent=enemy.unspent + bounty)
    return battle
