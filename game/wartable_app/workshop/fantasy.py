"""The fantasy battle in the workshop."""

from wartable.fantasy.content import Battlefield
from wartable_app.tables.fantasy.builder.screen import ArmyBuilder
from wartable_app.tables.fantasy.field_picture import FieldPicture
from wartable_app.widgets import Widget
from wartable_app.workshop.showcase import Showcase


def _picture(subject: object) -> Widget | None:
    return FieldPicture(subject) if isinstance(subject, Battlefield) else None


SHOWCASE = Showcase(_picture, lambda app, chosen, first: app.push(ArmyBuilder(app, chosen, first)))
