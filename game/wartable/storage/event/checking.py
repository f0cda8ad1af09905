"""All that `wartable check` asks of an event."""

import os

from wartable.engine.words import counted
from wartable.errors import BadFile, IllegalChoice
from wartable.event import schedule
from wartable.storage import saves
from wartable.storage.event import armies
from wartable.storage.event.files import game_path
from wartable.storage.event.shelf import EVENTS, read_event
from wartable.storage.files import FilePath


def check_event(path: FilePath) -> str:
    """Says what an event holds, or raises BadFile. Army lists and games under way are read too."""
    path = EVENTS.main_path(path)
    event = read_event(path)
    for team in event.teams:
        try:
            armies.require_legal(team, armies.rosters_of(path.parent, team), event.points)
        except IllegalChoice as refusal:
            raise BadFile(path, str(refusal), f'team "{team.name}"') from None
    for number, table in enumerate(event.rounds[-1].tables if event.rounds else (), 1):
        game = game_path(path.parent, event, len(event.rounds), number)
        if table.result is None and os.path.lexists(game):
            saves.load(game)
    stage = schedule.stage(event).lower()
    return f"the event {event.name} ({counted(len(event.teams), 'team')}; {stage})"
