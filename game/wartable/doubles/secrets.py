"""What a team may not know: the other's choice of secondaries, and its battle formations."""

from collections.abc import Collection

from wartable.doubles.battle import Battle
from wartable.doubles.mission import briefing
from wartable.doubles.state import SEATS, State, team_of
from wartable.engine.chance import Stream


def mask(state: State, seats: Collection[int]) -> State:
    """Teammates confer, so each knows what the other does."""
    masked, knowing = state.copy(), {team_of(each) for each in seats}
    briefing.mask(masked.mission, seats)
    for seat in SEATS:
        if team_of(seat) not in knowing:
            masked.players[seat].embarking = masked.players[seat].reserving = ()
    return masked


def redeal(battle: Battle, seat: int, stream: Stream) -> None:
    """The other team is imagined to put everything on the table."""
    briefing.redeal(battle, seat, stream)
    for other in SEATS:
        if team_of(other) != team_of(seat):
            battle.players[other].embarking = battle.players[other].reserving = ()
