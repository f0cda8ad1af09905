"""Underworlds in the workshop."""

from functools import partial

from wartable.underworlds.boards import Board
from wartable_app.tables.underworlds.board_picture import board_picture
from wartable_app.widgets import Image, Widget
from wartable_app.workshop.correcting import open_form
from wartable_app.workshop.showcase import Showcase


def _picture(subject: object) -> Widget | None:
    return Image(partial(board_picture, subject)) if isinstance(subject, Board) else None


SHOWCASE = Showcase(_picture, correct=open_form)
