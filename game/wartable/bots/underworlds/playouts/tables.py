"""The state of many games at once."""

from collections.abc import Sequence

import numpy as np

from wartable.bots.underworlds.gambits import Use, uses
from wartable.bots.underworlds.playouts import Array
from wartable.bots.underworlds.playouts import forms as form
from wartable.bots.underworlds.playouts.aims import Fact, facts_of
from wartable.bots.underworlds.playouts.setting import STAGES, Setting
from wartable.underworlds import power
from wartable.underworlds.secrets import unseen_power
from wartable.underworlds.state import ACTIVATIONS, OBJECTIVE_HAND, ROUNDS

DICE = 2 * (form.MOST_DICE + form.MOST_SAVES)
"""For one attack, with re-rolls."""
SAVED = 0.6
"""The chance that an enemy with a gambit saves it for the best moment."""


class Tables:
    """`lanes` games from each of the starts. Those in the same lane have the same luck."""

    def __init__(self, setting: Setting, starts: Sequence[int], lanes: int, seed: int) -> None:
        self.setting, self.lanes, self.size = setting, lanes, lanes * len(starts)
        self.random = np.random.Generator(np.random.PCG64(seed))
        self.start = np.repeat(starts, lanes)
        self.lane = np.tile(np.arange(lanes), len(starts))
        self.each = np.arange(self.size)
        battles = [each.battle for each in setting.starts]
        ground, count = setting.ground, setting.count
        self.round = battles[0].state.round
        self.turn = self._spread([each.turn for each in setting.starts])
        self.left = self._spread([[e.activations for e in each.players] for each in battles])
        self.left[self.turn, self.each] += self._spread([e.under_way for e in setting.starts])
        self.glory = self._spread([[e.glory for e in each.players] for each in battles])
        self.luck = np.zeros(self.size, np.float32)
        """What the dice have given the deciding seat beyond the average, roughly in glory."""
        self.at = self._spread(
            [
                [ground.number[e.at] if e.at else ground.nowhere for e in each.fighters]
                for each in battles
            ]
        )
        self.facts = self._spread([facts_of(each) for each in battles]).astype(np.int8)
        """By fact and fighter."""
        self.rest = setting.rest[:, self.start]
        self.stage = np.zeros(self.size, int)
        self.attacks = np.zeros((count, self.size), int)
        """How many each fighter has made this round."""
        self.dice = self.roll()
        self.held = np.zeros((len(setting.aims.cards) + 1, self.size), bool)
        """By objective. The last row stands for the draws from an empty deck."""
        self.drawn = np.zeros((2, self.size), int)
        self.decks = [self._deal(seat) for seat in (0, 1)]
        self.fortune = self.random.random((len(self.held), lanes), np.float32)[:, self.lane]
        """A power card meets an objective if the chance of it is more than this."""
        self.temper = self.random.uniform(-1, 1, lanes).astype(np.float32)[self.lane]
        enemy = 1 - setting.seat
        self.refill(enemy, len(setting.battle.players[enemy].objectives))
        sizes = [len(each.players[setting.seat].objectives) for each in battles]
        self.refill(setting.seat, self._spread(sizes))
        self.gambits = [self._deal_gambits(seat) for seat in (0, 1)]
        """By seat: each gambit's uses, and the games in which it is in hand."""
        self.margins = self.rest + setting.aims.sums(self.facts)
        """By test."""

    def _spread(self, by_start: Sequence[object]) -> Array:
        return np.moveaxis(np.array(by_start), 0, -1).take(self.start, axis=-1)

    def roll(self) -> Array:
        """A round's dice. A fighter has the same ones for its first attack, whenever it comes."""
        shape = DICE, self.setting.count * ACTIVATIONS * self.lanes
        return self.random.integers(0, 6, shape, np.int8)

    def _deal(self, seat: int) -> Array:
        """The order of its deck. A card that was drawn on the way to a start goes back in."""
        setting, none = self.setting, len(self.held) - 1
        cards, known = np.array(setting.live[seat], int), setting.battle.players[seat].objectives
        ids = [setting.aims.cards[each].id for each in cards]
        keys = -np.log1p(-self.random.random((len(cards), self.lanes)))
        keys /= setting.likely[cards, None]
        order = np.vstack([cards[keys.argsort(0)], np.full((1, self.lanes), none)])
        player = setting.battle.players[seat]
        if seat != setting.seat:
            order[len(known) + len(player.objective_deck) :] = none
            return order
        hands = [each.battle.players[seat].objectives for each in setting.starts]
        self.held[cards] = self._spread([[e in known and e in hand for e in ids] for hand in hands])
        in_hand = np.isin(order, cards[[each in known for each in ids]])
        order = np.take_along_axis(order, in_hand.argsort(0, kind="stable"), 0)
        return order[: len(player.objective_deck) + 1]

    def _deal_gambits(self, seat: int) -> list[tuple[Use, Array]]:
        setting, dealt = self.setting, []
        battle, unseen = setting.battle, unseen_power(setting.battle, seat)
        hands = [each.battle.players[seat].hand for each in setting.starts]
        for card in map(battle.content.cards.__getitem__, sorted(unseen)):
            if (found := uses(card) & ~Use.BOOST) and power.eligible(battle, seat, card):
                if seat == setting.seat:
                    known = card.id in battle.players[seat].hand
                    held = self._spread([known and card.id in each for each in hands])
                    held &= ~self._spread([each.passed for each in setting.starts])
                else:
                    chance = SAVED * len(hands[0]) / len(unseen)
                    held = (self.random.random(self.lanes) < chance)[self.lane]
                dealt.append((found, held))
        return dealt

    def draw(self, seat: int, games: Array) -> None:
        """An objective in each of these games."""
        deck, drawn = self.decks[seat], self.drawn[seat]
        self.held[deck[np.minimum(drawn[games], len(deck) - 1), self.lane[games]], games] = True
        drawn[games] += 1

    def score(self, seat: int, card: int, games: Array) -> None:
        if len(games):
            printed = self.setting.aims.cards[card]
            self.held[card, games] = False
            self.glory[seat, games] += printed.glory
            if printed.surge:
                self.draw(seat, games)

    def refill(self, seat: int, size: int | Array = OBJECTIVE_HAND) -> None:
        short = size - self.held[self.setting.aims.of_seat[seat]].sum(0)
        for count in range(short.max()):
            self.draw(seat, np.flatnonzero(short > count))

    def forms(self) -> Array:
        """By fighter."""
        facts = self.facts
        forms: Array = facts[Fact.INSPIRED] + facts[Fact.WOUNDED] * form.WOUNDED
        forms += facts[Fact.COUNTER] * form.COUNTER + facts[Fact.MOVED] * form.MOVED
        return forms

    def kits(self) -> Array:
        """By fighter: where its first form is in the setting's `stats` and `arms`."""
        count = self.setting.count
        first = (self.start * STAGES + self.stage) * (count * form.FORMS)
        kits: Array = first + np.arange(count)[:, None] * form.FORMS
        return kits

    def update(self) -> None:
        """Bring the facts and margins into line with where the fighters stand."""
        ground, facts, at, sides = self.setting.ground, self.facts, self.at, self.setting.sides
        facts[Fact.ALIVE] = at != ground.nowhere
        facts[Fact.HOLDS] = ground.objective[at]
        beside = ground.span.ravel()[at[sides[0], None] * len(ground.span) + at[sides[1]]] == 1
        for seat, side in enumerate(sides):
            facts[Fact.ACROSS, side] = ground.across[seat][at[side]]
            facts[Fact.HOME, side] = ground.home[seat][at[side]]
            facts[Fact.MOBBED, side] = beside.sum(1 - seat, np.int8) > 1
        facts[Fact.HOLDS_ACROSS] = facts[Fact.HOLDS] & facts[Fact.ACROSS]
        facts[Fact.WOUNDED] = facts[Fact.WOUNDS] > 0
        facts[Fact.GUARDS :] *= facts[Fact.ALIVE]
        aims = self.setting.aims
        self.margins = self.rest + aims.sums(facts)
        for tests, fighters in aims.inspiring.items():
            met = (self.margins[list(tests)] >= 0).all(0)
            facts[Fact.INSPIRED, fighters] |= met & facts[Fact.ALIVE, fighters]

    def gift_chances(self, card: int, round_: int, more_glory: int = 0) -> Array:
        """That power cards have met it by the end of that round."""
        gifts, chances = self.setting.gifts[card], np.zeros(self.size, np.float32)
        seat = int(card >= self.setting.aims.of_seat[1].start)
        for first in range(0, self.size, self.size if len(gifts) == 1 else self.lanes):
            games = slice(first, None if len(gifts) == 1 else first + self.lanes)
            if gift := gifts[self.start[first]]:
                able = self.glory[seat, games] + more_glory >= gift.glory
                if gift.bearer is not None:
                    able &= self.facts[Fact.ALIVE, gift.bearer, games] > 0
                chances[games] = able * gift.chances[min(round_, ROUNDS)]
        return chances
