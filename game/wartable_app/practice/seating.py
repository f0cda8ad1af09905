"""Who sits where in a guided game or a drill."""

from wartable.engine.game import Game
from wartable_app.match.arrangement import Arrangement, Seat


def seat_learner(game: Game, own: int) -> None:
    sides = game.sides
    seats = [Seat("Partner" if each.team == sides[own].team else "Tutor", "easy") for each in sides]
    seats[own] = Seat("You")
    Arrangement(tuple(seats), practice=True).keep_in(game)
