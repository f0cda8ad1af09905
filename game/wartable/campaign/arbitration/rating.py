"""Bringing a gang's Rating up to date outside the post-battle sequence."""

from wartable.campaign import values
from wartable.campaign.changes import Rated
from wartable.campaign.desk import Desk


def rerate(desk: Desk, gang: int) -> None:
    rated, fresh = desk.books.gangs[gang], values.rating(desk.lists, desk.books, gang)
    if fresh != rated.rating:
        cause = f"The Gang Rating of {rated.name} goes from {rated.rating:,} to {fresh:,}"
        desk.post(gang, "gang.rating", cause, Rated(gang, fresh))
