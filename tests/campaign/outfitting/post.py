"""Takes gang 0 to the Trading Post."""

from wartable.campaign import jottings
from wartable.campaign.books import Task
from wartable.campaign.changes import Credits, Jotted


def visit(club, credits=1000, traders=(), dice=()):
    meeting = club.fought()
    club.set(Credits(0, credits), Jotted(meeting, jottings.traders(0), tuple(traders)))
    club.play(Task.TRADE, 0, meeting, dice=dice)
    return club
