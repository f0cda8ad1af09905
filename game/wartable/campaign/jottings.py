"""The keys of `Meeting.jottings`. They are part of the file format."""

BUYING_ORDER = "buying-order"
"""The two gangs, in the order that they bought Advancements."""
RESTING = "resting"
"""The fighters of both gangs that were in recovery as the battle began."""
REPUTATIONS = "reputations"
"""Each gang's Reputation as the battle began, in the meeting's order."""
CAPTIVES = "captives"
"""The fighters that a Rescue Mission is for."""
HOLDING_THE_FIELD = "holding-the-field"
"""The gangs that ended with a fighter on the table who was not Seriously Injured."""


def traders(gang: int) -> str:
    """A fighter for each Trade action that the gang has made in this sequence."""
    return f"traders/{gang}"


def escorted(gang: int) -> str:
    """The fighters that have been taken to the Doc in this sequence."""
    return f"escorted/{gang}"
