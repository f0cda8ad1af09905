"""Whose work the app is made with."""

from wartable.storage import folders
from wartable.storage.version import release
from wartable_app import desktop
from wartable_app.art import palette, panels, text
from wartable_app.tables.kit import Credit, kit_for, playable
from wartable_app.widgets import (
    Button,
    Caption,
    Column,
    Label,
    Overlay,
    Panel,
    Scroll,
    Text,
    Widget,
)

_FONTS = (
    Credit("Cinzel", "By Natanael Gama, under the SIL Open Font License 1.1."),
    Credit("Source Sans Pro", "By Paul D. Hunt for Adobe, under the SIL Open Font License 1.1."),
    Credit("Material Design Icons", "By Pictogrammers, under the Apache License 2.0."),
)
_SOFTWARE = (
    Credit("pygame-ce, GEOS and PyTMX", "Under the GNU Lesser General Public License."),
    Credit(
        "Python, SDL, FreeType, NumPy, Shapely, pydantic, rustworkx and others",
        "Each under its own open-source licence.",
    ),
)
UNOFFICIAL = "Wartable is an unofficial fan project, not made or endorsed by Games Workshop."


class WebLink(Label):
    """An address, which a click opens in the player's browser."""

    def __init__(self, address: str) -> None:
        style = text.SMALL.coloured(palette.LINK)
        super().__init__(address, style, tooltip="Open it in your browser")
        self.on_click = self._open

    def _open(self) -> None:
        failure = f"No browser could be opened. The address is {self.wording}."
        desktop.hand_over(self.app, self.wording, failure)


class CreditsScreen(Overlay):
    def build(self) -> Widget:
        data = [each for name in playable() for each in kit_for(name).credits()]
        groups = Column(
            Caption("Data") if data else None,
            *map(_entry, data),
            Caption("Fonts"),
            *map(_entry, _FONTS),
            Caption("Software"),
            *map(_entry, _SOFTWARE),
            Button("Read the licences", self._show_licences) if folders.LICENCES.exists() else None,
            gap=8,
        )
        note = Text(f"Version {release()}. {UNOFFICIAL}", text.SMALL)
        return self.sheet(
            "Credits", "information-outline", Scroll(groups), note, width=720, anchor="centre"
        )

    def _show_licences(self) -> None:
        failure = f"They could not be opened. The file is {folders.LICENCES}."
        desktop.hand_over(self.app, folders.LICENCES, failure)


def _entry(credit: Credit) -> Widget:
    return Panel(
        Label(credit.title, text.STRONG),
        Text(credit.words, text.NOTE),
        WebLink(credit.link) if credit.link else None,
        look=panels.INSET,
        padding=(16, 10),
        gap=2,
    )
