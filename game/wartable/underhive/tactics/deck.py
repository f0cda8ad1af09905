"""Each gang's deck of tactics cards."""

from wartable.underhive.battle import Battle


def deck(battle: Battle, seat: int) -> list[str]:
    """One of each general card, and its own House's."""
    houses = ("", battle.gang(seat).house)
    return [card.id for card in battle.content.tactics.values() if card.house in houses]


def unseen(battle: Battle, seat: int) -> list[str]:
    """Every card that its hand could hold, as far as the other side knows."""
    played = battle.players[seat].played
    return [card for card in deck(battle, seat) if card not in played]
