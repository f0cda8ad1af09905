"""The controls that describe one gang's entry: its name, its House and who runs it."""

from collections.abc import Callable

from wartable.campaign.arbitration.entrants import BOTS, Entrant
from wartable.campaign.content import Lists
from wartable.underhive.lists.roster import LONGEST_NAME
from wartable_app.widgets import Dropdown, TextEntry

_RUNNERS: dict[str | None, str] = {None: "A person"} | {
    name: f"{name.capitalize()} bot" for name in BOTS
}


class EntrantFields:
    """Each control's name ends in `suffix`. `changed` follows every edit."""

    def __init__(
        self, lists: Lists, entrant: Entrant, changed: Callable[[], object], suffix: str = ""
    ) -> None:
        def edited(_: object) -> None:
            changed()

        def entry(words: str, name: str) -> TextEntry:
            blank = "Leave blank to be given one"
            return TextEntry(
                words, edited, placeholder=blank, max_length=LONGEST_NAME, name=name + suffix
            )

        houses = {each: lists.catalogue.houses[each].name for each in lists.houses}
        self.name = entry(entrant.name, "gang name")
        self.house = Dropdown(houses, entrant.house, edited, name=f"house{suffix}")
        self.runner = Dropdown(_RUNNERS, entrant.bot, edited, name=f"runner{suffix}")
        self.player = entry(entrant.player, "player")

    @property
    def entrant(self) -> Entrant:
        return Entrant(self.house.value, self.name.text, self.player.text, self.runner.value)
