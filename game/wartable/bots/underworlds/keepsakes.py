"""Which power cards the hard bot keeps. The hand is refilled for nothing, so only the best."""

from statistics import fmean

from wartable.bots.search import Ratings
from wartable.bots.underworlds import windfalls
from wartable.bots.underworlds.gambits import Use, uses
from wartable.bots.underworlds.profiles import UPGRADE, profiles_for
from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.underworlds import power
from wartable.underworlds.battle import Battle
from wartable.underworlds.content import Card
from wartable.underworlds.options import Discard
from wartable.underworlds.state import ACTIVATIONS, POWER_HAND, ROUNDS, InPlay, Lasts

STRONG, PLAIN = 0.5, 0.15
"""A gambit for a whole round."""
KNACK = 0.15
"""An upgrade's reaction or trigger, or its effect on enemies."""
UNSPENT = 0.1
"""A point of glory that is saved for a better upgrade."""
SPARE_UPGRADES = 2
"""How many more to hold than there is glory for."""
UNFORESEEN = 0.4
"""The share of a gambit's worth that playouts miss, if it is one that they play."""


def gambit_worth(card: Card) -> float:
    return STRONG if uses(card) else PLAIN


def in_reserve(battle: Battle, seat: int) -> float:
    """What playouts overlook: gambits in hand, glory for upgrades to come, and upgrades' knacks."""
    player, cards, state = battle.players[seat], battle.content.cards, battle.state
    worth = sum([saving_worth(battle, cards[each]) for each in player.hand])
    worth += UNSPENT * min(player.unspent, SPARE_UPGRADES) * (state.round < ROUNDS)
    own = [each for each in state.in_play if each.seat == seat and each.lasts is Lasts.UPGRADE]
    return worth + KNACK * sum([_has_knack(cards[each.card]) for each in own])


def _has_knack(card: Card) -> bool:
    hinders = any(each.who.startswith("[enemy") for each in card.modifiers)
    return bool(hinders or card.triggers or (card.reactions and not card.modifiers))


def saving_worth(battle: Battle, card: Card) -> float:
    """What a gambit is worth in hand, for the power steps left and as against a new card."""
    if not card.gambit:
        return 0
    left, worth = sum([each.activations for each in battle.players]), gambit_worth(card)
    later = (worth - PLAIN) / 2 * (battle.state.round < ROUNDS)
    if uses(card) & ~Use.BOOST:
        worth *= UNFORESEEN
    return max(later, worth * (left / (2 * ACTIVATIONS)) ** 0.4)


def upgrade_worth(battle: Battle, seat: int, card: Card) -> float:
    """On the fighter that it does most for, which may be wounded by then."""
    profile, cards, gains = profiles_for(battle).of, battle.state.in_play, [0.0]
    for fighter in power.eligible(battle, seat, card):
        given = (*cards, InPlay(card.id, seat, Lasts.UPGRADE, fighter.id))
        hurt = fighter.copy()
        hurt.wounds = 1
        gain = fmean(profile(e, given).whole - profile(e, cards).whole for e in (fighter, hurt))
        gains.append(gain - UPGRADE + KNACK * _has_knack(card))
    return max(gains)


def rate_discards(battle: Battle, decision: Decision) -> Ratings:
    """Whatever is worth less than the card that would replace it."""
    seat, cards = decision.seat, battle.content.cards
    player = battle.players[seat]
    assert decision.decline
    ratings: dict[Option, float] = {decision.decline: 0}
    if len(player.hand) + len(player.power_deck) <= POWER_HAND:
        return ratings
    worths = {each: _worth(battle, seat, cards[each]) for each in player.hand + player.power_deck}
    upgrades = [each for each in player.hand if not cards[each].gambit]
    spare = sorted(upgrades, key=lambda each: -worths[each])[player.unspent + SPARE_UPGRADES :]
    wanted, unknown = _wanted(battle, seat), fmean(worths[each] for each in player.power_deck)
    for card in player.hand:
        if card not in wanted:
            ratings[Discard(card)] = unknown - worths[card] * (card not in spare)
    return ratings


def _worth(battle: Battle, seat: int, card: Card) -> float:
    if not power.eligible(battle, seat, card):
        return 0
    return gambit_worth(card) if card.gambit else upgrade_worth(battle, seat, card)


def _wanted(battle: Battle, seat: int) -> set[str]:
    """The cards in hand that would meet an objective that it has kept."""
    player, wanted = battle.players[seat], set[str]()
    for card in map(battle.content.cards.__getitem__, player.objectives):
        ways = windfalls.by_gambits(battle, seat, card, player.hand) if card.surge else []
        for goal in card.goals if not card.surge else ():
            ways += windfalls.by_upgrades(battle, seat, card, goal, player.hand)
        for way in ways:
            wanted.update(sorted(way.cards)[: way.needed])
    return wanted
