"""The page that lists the armies."""

from wartable.fantasy import lists
from wartable.fantasy.content import Army
from wartable_app.art import palette
from wartable_app.tables.building.gallery import GalleryPage, Origin, Summary
from wartable_app.tables.fantasy.builder import parts
from wartable_app.tables.fantasy.builder.shelf import Armies

_MOST_PORTRAITS = 14


class Gallery(GalleryPage[Army]):
    title = "Fantasy Battle"
    origin_columns = 3
    shelf: Armies

    def origins(self) -> list[Origin]:
        content = self.shelf.content
        return [
            Origin(
                id_,
                each.name,
                each.blurb,
                palette.side(parts.seat_of(content, id_)),
                each.glyph or "banner",
            )
            for id_, each in content.factions.items()
        ]

    def founded(self, origin: str) -> Army:
        name = self.shelf.content.factions[origin].name[: lists.LONGEST_NAME]
        return Army("", self.shelf.free_name(name), origin, (), min(lists.SIZES))

    def summary(self, roster: Army) -> Summary:
        content = self.shelf.content
        seat = parts.seat_of(content, roster.faction)
        return Summary(
            parts.army_facts(content, roster),
            palette.side(seat),
            parts.portraits(content, roster, seat, _MOST_PORTRAITS),
            lists.faults(content, roster),
        )
