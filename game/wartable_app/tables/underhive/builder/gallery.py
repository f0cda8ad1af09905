"""The page that lists the gangs."""

from dataclasses import replace

from wartable.engine.words import counted
from wartable.underhive.content import Rank
from wartable.underhive.lists import Hire, Roster, cost, faults
from wartable.underhive.lists.at_random import fresh_name, gang_name
from wartable_app.art import palette
from wartable_app.tables.building.gallery import GalleryPage, Origin, Summary
from wartable_app.tables.underhive.builder import parts
from wartable_app.tables.underhive.builder.draft import Gangs

_MOST_PORTRAITS = 14


class Gallery(GalleryPage[Roster]):
    title = "Underhive"
    shelf: Gangs

    def origins(self) -> list[Origin]:
        return [
            Origin(each.id, f"New {each.name} gang", each.blurb, self._colour(each.id))
            for each in self.shelf.catalogue.houses.values()
        ]

    def founded(self, origin: str) -> Roster:
        catalogue, stream = self.shelf.catalogue, parts.chance()
        taken = tuple(each.roster.name for each in self.shelf.filed() if each.roster)
        roster = Roster(gang_name(catalogue, origin, stream, taken), origin)
        leader = Hire(fresh_name(catalogue, roster, stream), Rank.LEADER)
        return replace(roster, fighters=(leader,))

    def summary(self, roster: Roster) -> Summary:
        catalogue, shown = self.shelf.catalogue, roster.fighters[:_MOST_PORTRAITS]
        facts = (
            catalogue.houses[roster.house].name,
            counted(len(roster.fighters), "fighter"),
            f"{cost(catalogue, roster):,} credits",
        )
        return Summary(
            facts,
            self._colour(roster.house),
            [parts.portrait(catalogue, roster, each, 34) for each in shown],
            faults(catalogue, roster),
            parts.house_rule_flag() if roster.whole_armoury else None,
        )

    def _colour(self, house: str) -> palette.Colour:
        return palette.side(parts.seat_of(self.shelf.catalogue, house))
