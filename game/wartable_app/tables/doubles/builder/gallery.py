"""The page that lists the armies."""

from wartable.doubles.lists import limits
from wartable.doubles.lists.rosters import Roster
from wartable.storage.doubles import kdc
from wartable_app.art import palette, text
from wartable_app.tables.building.gallery import GalleryPage, Origin, Summary
from wartable_app.tables.doubles.builder import parts
from wartable_app.tables.doubles.builder.founding import FoundingSheet
from wartable_app.tables.doubles.builder.importing import ImportSheet
from wartable_app.widgets import Badge, Text, Widget


class Gallery(GalleryPage[Roster]):
    title = "40,000 Doubles"

    def origins(self) -> list[Origin]:
        build = f"Choose one of {len(kdc.factions())} factions, a points limit and detachments."
        paste = "From the official app or New Recruit: the clipboard, or a file dropped here."
        return [
            Origin("army", "Build an army", build, palette.GOLD),
            Origin("list", "Paste a list", paste, palette.GOLD, "content-paste"),
        ]

    def start(self, origin: str) -> None:
        self.app.push((FoundingSheet if origin == "army" else ImportSheet)(self.app, self.take_in))

    def take_in(self, roster: Roster) -> None:
        """Save it under a name of its own, and open it."""
        self._begin(self.shelf.titled(roster, self.shelf.free_name(roster.name), roster.blurb))

    def footnote(self) -> Widget:
        return parts.credit()

    def summary(self, roster: Roster) -> Summary:
        codex = kdc.codex(roster.faction)
        names = ", ".join(dict.fromkeys(codex.sheets[each.sheet].name for each in roster.entries))
        lost = len(roster.unmatched)
        return Summary(
            parts.army_facts(codex, roster),
            palette.LINK,
            [Text(names, text.SMALL, max_lines=2)],
            limits.faults(codex, roster),
            Badge(f"{lost} not matched", palette.GOLD) if lost else None,
        )
