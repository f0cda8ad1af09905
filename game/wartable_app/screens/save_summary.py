"""A saved game in a few words, for the Continue card and the list of saves."""

from datetime import date, datetime
from functools import partial

from pygame import Surface

from wartable.storage.shelf import SaveInfo
from wartable_app.art import marks, palette, text
from wartable_app.match.arrangement import Arrangement
from wartable_app.tables.kit import kit_for, livery_among, playable
from wartable_app.widgets import Image, Label, Row, Size, Widget

_WEEK = 7
_MOST_NAMED = 3


def when(moment: datetime, today: date) -> str:
    days = (today - moment.date()).days
    if 0 <= days < _WEEK:
        day = ("today", "yesterday")[days] if days < 2 else f"{moment:%A}"
        return f"{day} at {moment:%H:%M}"
    return f"{moment.day} {moment:%B %Y}"


def saved_when(save: SaveInfo) -> str:
    return when(save.modified, date.today())


def headline(save: SaveInfo) -> str:
    """Such as "Underworlds, round 2 of 3"."""
    title = kit_for(save.ruleset).title if save.ruleset in playable() else save.ruleset
    return f"{title}, {save.stage}"


def arrangement_of(save: SaveInfo) -> Arrangement:
    return Arrangement.from_tags(save.tags, len(save.sides))


def side_mark(seat: int, size: float = 18) -> Widget:
    return Image(partial(_mark, seat), width=size, height=size)


def _mark(seat: int, size: Size) -> Surface:
    return marks.side_mark(seat, round(min(size) * 0.4))


def standing(save: SaveInfo) -> Widget:
    """Each side's score, and whose turn it is."""
    teams: dict[int, list[int]] = {}
    for seat, side in enumerate(save.sides):
        teams.setdefault(side.team, []).append(seat)
    names = {
        seats[0]: " and ".join(dict.fromkeys(save.sides[each].name for each in seats))
        for seats in teams.values()
    }
    named = len(teams) <= _MOST_NAMED
    scores = [
        Row(
            side_mark(livery_among(save.sides, seat)),
            Label(name, text.BODY.coloured(palette.MUTED), may_shorten=True, visible=named),
            Label(str(save.sides[seat].score), text.STRONG),
            gap=6,
            tooltip="" if named else name,
        )
        for seat, name in names.items()
    ]
    return Row(*scores, _turn(save), gap=16)


def _turn(save: SaveInfo) -> Widget | None:
    if save.to_move is None or save.to_move not in range(len(save.sides)):
        return None
    arrangement = arrangement_of(save)
    alone = arrangement.people == (save.to_move,)
    words = "Your turn" if alone else f"{arrangement.seats[save.to_move].name} to play"
    colour = palette.side(livery_among(save.sides, save.to_move))
    return Label(words, text.STRONG.coloured(colour), may_shorten=True)
