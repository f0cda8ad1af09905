"""The limits on warbands and their decks."""

from collections import Counter
from collections.abc import Iterator, Sequence

from wartable.underworlds.boards import STARTING_HEXES
from wartable.underworlds.content import Catalogue, Warband
from wartable.underworlds.faults import Fault

OBJECTIVE_DECK = 12
MOST_SURGES = 6
SMALLEST_POWER_DECK = 20


def warband_faults(content: Catalogue, warband: Warband) -> Iterator[Fault]:
    rule = "underworlds.ruling.missing-content"
    for fighter in warband.fighters:
        if fighter not in content.fighters:
            yield Fault(rule, f'there is no fighter "{fighter}"')
    if len(set(warband.fighters)) < len(warband.fighters):
        yield Fault(rule, "each fighter needs an id of its own")
    if not 1 <= len(warband.fighters) <= STARTING_HEXES:
        yield Fault(rule, f"a warband has 1 to {STARTING_HEXES} fighters")
    yield from deck_faults(content, warband.id, warband.objectives, warband.power)


def deck_faults(
    content: Catalogue, warband: str, objectives: Sequence[str], power: Sequence[str]
) -> Iterator[Fault]:
    rule = "underworlds.deck.legal-cards"
    unknown = [card for card in (*objectives, *power) if card not in content.cards]
    for missing in unknown:
        yield Fault(rule, f'there is no card "{missing}"')
    if unknown:
        return
    goals, powers = ([content.cards[card] for card in deck] for deck in (objectives, power))
    for deck in (goals, powers):
        for name, copies in Counter(card.name.casefold() for card in deck).items():
            if copies > 1:
                yield Fault(rule, f'a deck may hold only one card named "{name}"')
        for card in deck:
            if card.warband not in ("", warband):
                yield Fault(rule, f"{card.name} belongs to another warband")
            if (card.type == "objective") != (deck is goals):
                yield Fault(rule, f"{card.name} is in the wrong deck")

    rule = "underworlds.deck.objective"
    if len(goals) != OBJECTIVE_DECK:
        yield Fault(rule, f"the objective deck has {len(goals)} cards, not {OBJECTIVE_DECK}")
    if (surges := sum(card.surge for card in goals)) > MOST_SURGES:
        yield Fault(rule, f"the objective deck has {surges} Surges; the most is {MOST_SURGES}")

    rule = "underworlds.deck.power"
    if len(powers) < SMALLEST_POWER_DECK:
        yield Fault(rule, f"the power deck has {len(powers)} cards, under {SMALLEST_POWER_DECK}")
    if (gambits := sum(card.gambit for card in powers)) * 2 > len(powers):
        yield Fault(rule, f"{gambits} of the {len(powers)} power cards are gambits: over half")
