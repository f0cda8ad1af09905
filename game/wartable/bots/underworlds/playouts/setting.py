"""What stays the same throughout the playouts of one decision."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wartable.bots.underworlds import windfalls
from wartable.bots.underworlds.appraisal import STAYING, cards_for_activation
from wartable.bots.underworlds.playouts import Array
from wartable.bots.underworlds.playouts.aims import aims_of, facts_of
from wartable.bots.underworlds.playouts.forms import FORMS, Arm, forms_of
from wartable.bots.underworlds.playouts.ground import ground_of
from wartable.bots.underworlds.profiles import Cards
from wartable.bots.underworlds.what_if import copy_of, play_out
from wartable.underworlds import damage, lasting, objectives
from wartable.underworlds.battle import Battle
from wartable.underworlds.content import Card, Weapon
from wartable.underworlds.moments import Attack, Outcome, When
from wartable.underworlds.secrets import unseen_objectives, unseen_power
from wartable.underworlds.state import ROUNDS, Feature, Fighter, Lasts, Phase

STAGES = 3
"""The cards in play differ in the next activation, the rest of the round, and later rounds."""
DRAWS = 4
"""About how many power cards a side draws in an end phase."""
SEEN_THROUGH = 0.85, 0.5
"""The chance that a side with the cards to meet an objective does so: its own, and the enemy."""
TELLS = 1.6, 0.15
"""An objective that the enemy meets is likelier to be in its hand; a Surge would have scored."""

_KILLS = When.AFTER_DAMAGE_STEP, When.GOING_OUT, When.AFTER_ATTACK
_MOST_SPOILS = 8


class Start(NamedTuple):
    """A position to play on from."""

    battle: Battle
    turn: int
    """The seat whose activation comes next."""
    scored: tuple[int, ...] = ()
    """The seats that have already scored and discarded in this end phase."""
    under_way: bool = False
    """Whether that activation has been paid for, and is yet to be made."""
    passed: bool = False
    """Whether the deciding seat has let the round's last power step go by."""


class Gift(NamedTuple):
    """How power cards may meet an objective."""

    chances: Array
    """By round."""
    glory: int
    """How much its side must have had, to pay for them."""
    bearer: int | None


class Setting:
    """It reads none of the other seat's secrets."""

    def __init__(self, battle: Battle, seat: int, starts: Sequence[Start]) -> None:
        self.battle, self.seat, self.starts = battle, seat, starts
        self.ground, self.aims = ground_of(battle), aims_of(battle)
        self.count = len(battle.fighters)
        split = sum([each.seat == 0 for each in battle.fighters])
        self.sides = slice(0, split), slice(split, self.count)
        forms = [
            forms_of(start.battle, fighter, cards)
            for start in starts
            for cards in _stages(start)
            for fighter in start.battle.fighters
        ]
        self.forms = forms[: self.count]
        """By fighter, for the first start's next activation."""
        self.stats = np.concatenate([each.stats for each in forms], axis=-1)
        self.arms = np.concatenate([each.arms for each in forms], axis=-1)
        """Both by start, stage, fighter and form, in one axis."""
        self.rest = np.stack([self._rest(each.battle) for each in starts], axis=-1)
        """By test and start: the part of its margin that is not made up of facts."""
        self.flips = np.stack([_flips(each.battle) for each in starts], axis=-1)
        """By fighter and start: 1 or -1 if the round's end Inspires or un-Inspires it."""
        player, enemy = battle.players[seat], 1 - seat
        unseen = {seat: player.objectives + player.objective_deck}
        unseen[enemy] = tuple(unseen_objectives(battle, enemy))
        self.live = [sorted(self.aims.number[at, each] for each in unseen[at]) for at in (0, 1)]
        """By seat: the objectives that may yet be scored."""
        self.bloody = [
            [each for each in cards if _waits_for(self.aims.cards[each], _KILLS)][:_MOST_SPOILS]
            for cards in self.live
        ]
        """By seat: the Surges that a kill may meet."""
        self.likely = self._likely()
        """By card: how much likelier than another it is to be in the enemy's hand."""
        self.spoils = self._spoils()
        """A bit for each that it does meet: by killer and form, weapon, victim, and its holding."""
        self.gifts = self._gifts()
        """By card and start."""

    def _rest(self, battle: Battle) -> Array:
        margins = np.array([each.margin(battle) for each in self.aims.tests], np.int8)
        rest: Array = margins - self.aims.sums(facts_of(battle)[:, :, None])[:, 0]
        return rest

    def _likely(self) -> Array:
        likely = np.ones(len(self.aims.cards), np.float32)
        for card, tests in self.aims.aims[1 - self.seat]:
            if all(self.aims.tests[each].margin(self.battle) >= 0 for each in tests):
                likely[card] = TELLS[self.aims.cards[card].surge]
        return likely

    def _spoils(self) -> Array:
        spoils = np.zeros((self.count, FORMS, 2, self.count, 2), np.uint8)
        battle = copy_of(self.battle)
        for number, killer in enumerate(battle.fighters):
            known: dict[tuple[str, int], Array] = {}
            forms = forms_of(battle, killer, battle.state.in_play).each if killer.at else ()
            for at, form in enumerate(forms):
                for slot, weapon in enumerate(form.weapons):
                    key = weapon.name, int(form.arms[Arm.DAMAGE, slot])
                    if key not in known:
                        known[key] = self._met_by_kills(battle, killer, weapon, key[1])
                    spoils[number, at, slot] = known[key]
        return spoils.ravel()

    def _met_by_kills(self, battle: Battle, killer: Fighter, weapon: Weapon, amount: int) -> Array:
        met, seat = np.zeros((self.count, 2), np.uint8), killer.seat
        for number, victim in enumerate(battle.fighters):
            if victim.seat == seat or not victim.at:
                continue
            attack = Attack(killer, victim, weapon, outcome=Outcome.HIT, dealt=amount, slew=True)
            cause = damage.Cause(weapon.name, "", seat, killer, attack)
            moments = [cause.moment(when, victim, amount) for when in _KILLS]
            for holds in (0, 1):
                battle.state.features = (Feature(victim.at, 1),) * holds
                for bit, card in enumerate(self.bloody[seat]):
                    if any(
                        objectives.is_met(battle, seat, self.aims.cards[card], e) for e in moments
                    ):
                        met[number, holds] |= 1 << bit
        return met

    def _gifts(self) -> dict[int, list[Gift | None]]:
        gifts: dict[int, list[Gift | None]] = {}
        for seat, cards in enumerate(self.live):
            for card in cards:
                known: dict[object, Gift | None] = {}
                found = []
                for start in self.starts:
                    battle = start.battle if seat == self.seat else self.battle
                    key = battle.state.in_play, battle.players[seat].hand
                    if key not in known:
                        known[key] = self._gift(battle, seat, card)
                    found.append(known[key])
                if any(found):
                    gifts[card] = found
        return gifts

    def _gift(self, battle: Battle, seat: int, number: int) -> Gift | None:
        """The likeliest way, for a card that waits for no kill and no move."""
        card, player, own = self.aims.cards[number], battle.players[seat], seat == self.seat
        hand = player.hand if own else ()
        deck = player.power_deck if own else tuple(unseen_power(battle, seat))
        ways = []
        if any(each.on not in (None, When.AFTER_ACTIVATION, *_KILLS) for each in card.goals):
            ways = windfalls.by_gambits(battle, seat, card, hand + deck)
        else:
            aims = [each for each in self.aims.aims[seat] if each.card == number]
            goals = [each for each in card.goals if each.on not in _KILLS]
            for aim, goal in zip(aims, goals, strict=True):
                if not any(self.aims.terms[each] for each in aim.tests):
                    ways += windfalls.by_upgrades(battle, seat, card, goal, hand + deck)
        numbers = {each.id: at for at, each in enumerate(battle.fighters)}
        gifts = []
        for way in ways:
            rounds = [max(0, each - battle.state.round) for each in range(ROUNDS + 1)]
            draws = [len(player.hand) - len(hand) + DRAWS * each for each in rounds]
            chances = SEEN_THROUGH[not own] * np.array([way.chance(hand, deck, e) for e in draws])
            price = player.spent + way.needed if way.bearer else 0
            gifts.append(Gift(chances, price, numbers.get(way.bearer or "")))
        return max(gifts, key=lambda each: each.chances.sum(), default=None)


def _waits_for(card: Card, moments: Sequence[When]) -> bool:
    return any(each.on in moments for each in card.goals)


def _stages(start: Start) -> list[Cards]:
    state = start.battle.state
    return [
        cards_for_activation(state, state.phase is Phase.ACTIVATION),
        tuple([each for each in state.in_play if each.lasts in STAYING]),
        tuple([each for each in state.in_play if each.lasts in (Lasts.UPGRADE, Lasts.PERSISTS)]),
    ]


def _flips(battle: Battle) -> Array:
    later = copy_of(battle)
    play_out(lasting.end_round(later))
    pairs = zip(battle.fighters, later.fighters, strict=True)
    return np.array([then.inspired - now.inspired for now, then in pairs], np.int8)
