"""A card's lines in words."""

from wartable.doubles.mission.cards import Line, Timing
from wartable.doubles.state import ROUNDS

_WHEN = {
    Timing.COMMAND: "end of your Command phase",
    Timing.COMMAND_OR_TURN: "end of your Command phase, or of your turn in round 5",
    Timing.TURN: "end of your turn",
    Timing.ENEMY_TURN: "end of the enemy’s turn",
    Timing.EITHER_TURN: "end of either team’s turn",
    Timing.ENEMY_TURN_OR_LAST: "end of the enemy’s turn, or of round 5",
}


def heading(line: Line) -> str:
    """Such as "From round 2, end of your turn"."""
    first, last = line.rounds
    if line.when is Timing.BATTLE:
        return "End of the battle"
    if first == last:
        band = f"Round {first}"
    elif last == ROUNDS:
        band = "Any round" if first == 1 else f"From round {first}"
    else:
        band = f"Rounds {first} to {last}"
    return f"{band}, {_WHEN[line.when]}"


def price(line: Line) -> str:
    """Such as "+2VP", "or 5VP" or "2VP, up to 5"."""
    lead = {"": "", "or": "or ", "cumulative": "+"}[line.joins]
    return f"{lead}{line.vp}VP{f', up to {line.limit}' * (line.limit is not None)}"


def offer(line: Line) -> str:
    """A line and its price as a sentence, such as "Or be present in all four: 4VP."."""
    words = f"Or {line.text[0].lower()}{line.text[1:]}" if line.joins == "or" else line.text
    return f"{words}: {price(line).removeprefix('or ')}."
