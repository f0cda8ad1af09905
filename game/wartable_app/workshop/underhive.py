"""Underhive in the workshop."""

from functools import partial

from wartable.underhive.content import Catalogue, Map, Tile
from wartable.underhive.floor import floor_of
from wartable.underhive.terrain import Laid, Terrain
from wartable_app.tables.underhive.art import ground
from wartable_app.tables.underhive.battlefield_picture import map_picture
from wartable_app.tables.underhive.builder.screen import GangBuilder
from wartable_app.widgets import Image, Widget
from wartable_app.workshop.showcase import Showcase


def _picture(subject: object) -> Widget | None:
    match subject:
        case Tile():
            terrain = Terrain((Laid(subject.id, 0, 0),))
            floor = floor_of({subject.id: subject}, terrain.tiles)
            return Image(partial(ground.thumbnail, floor, terrain))
        case (Catalogue() as content, Map() as map_):
            return Image(partial(map_picture, content, map_))
    return None


SHOWCASE = Showcase(_picture, lambda app, chosen, first: app.push(GangBuilder(app, chosen, first)))
