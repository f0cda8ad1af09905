"""The mission's decisions on the battle's table. The strip itself lights the cards on offer."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from pygame import Surface

from wartable.doubles.battle import Battle
from wartable.doubles.mission.regions import regions
from wartable.doubles.mission.secondaries import ALL
from wartable.doubles.state import team_of
from wartable.engine.clerk import Pick
from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable_app.art import overlays, palette, panels
from wartable_app.tables.choices import option_buttons
from wartable_app.tables.doubles.mode import Mode
from wartable_app.tables.doubles.picking import Picking
from wartable_app.tables.doubles.scoring.secondaries import SecondaryPicker
from wartable_app.tables.doubles.scoring.strip import VERBS
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.massed.mode import ending
from wartable_app.tables.parts import main_button
from wartable_app.widgets import Panel, Widget, Words

_HINTS = {
    **dict.fromkeys(VERBS, "Click a lit card."),
    "achieve": "Click a lit card to score it.",
    **dict.fromkeys(("beacon", "condemn", "guard"), "Click a lit unit."),
    **dict.fromkeys(("tempt", "consecrate", "sweep", "hide-marker"), "Click a lit place."),
    "guards": "Click an objective to change its guard.",
}


def best_scoring(decision: Decision) -> Option | None:
    """The answer that scores all that can be, where the order does not matter."""
    picks = [each for each in decision.options if isinstance(each, Pick)]
    whole = decision.kind == "achieve" and (picks[0].what == ALL or len(picks) == 1)
    return picks[0] if whole else None


class Choosing(Picking):
    title = "mission"

    def instruction(self) -> Words | None:
        return f"{self.decision.prompt} {_HINTS[self.decision.kind]}"

    def handles(self, option: Option) -> bool:
        return option in self.places.answers.values()

    def buttons(self) -> list[Widget]:
        labelled = [self._numbered(*each) for each in self.places.answers.items()]
        return [option_buttons(labelled, self.host.choose)] if labelled else []

    def _numbered(self, place: str, option: Option) -> Option:
        """The board shows an objective's number, and not its name."""
        number = regions(self.battle, 0).spot(place.partition("/")[0])[0]
        if number is None:
            return option
        name = self.battle.layout.objectives[number].name
        return replace(option, label=str(option).replace(name, f"◆{number + 1} {name}"))


class Scoring(Choosing):
    """Space scores, so that points are not given up by a press that was meant to skip."""

    def handles(self, option: Option) -> bool:
        return option == best_scoring(self.decision)

    def buttons(self) -> list[Widget]:
        best = best_scoring(self.decision)
        if best is None:
            return ending(self)
        button = main_button(str(best), partial(self.host.choose, best))
        button.tooltip = str(best)
        return [button, *ending(self)[:1]]


class Guarding(Choosing):
    """A line joins each guard to its objective."""

    @property
    def _guards(self) -> tuple[tuple[int, str], ...]:
        return self.battle.state.mission.plans[team_of(self.decision.seat)].guards

    def notes(self) -> Mapping[str, str]:
        posts = {id_: [str(n + 1) for n, e in self._guards if e == id_] for _, id_ in self._guards}
        return {id_: f"Guards {', '.join(each)}" for id_, each in posts.items()}

    def floor_key(self) -> object:
        return self._guards, self.decision.about.get("place"), super().floor_key()

    def draw_floor(self, surface: Surface, lens: Lens, scale: float) -> None:
        super().draw_floor(surface, lens, scale)
        objectives = self.battle.layout.objectives
        asked = regions(self.battle, 0).spot(self.decision.about.get("place", ""))[0]
        for number, id_ in self._guards:
            if asked in (None, number):
                ends = self.figures.middle(self.battle.unit[id_]), objectives[number].at
                overlays.draw_dashes(surface, lens.pixels(ends), palette.GOLD)
        if asked is not None:
            overlays.draw_ring(surface, lens.pixel(objectives[asked].at), 2 * lens.inch, fill=0.2)


class ChoosingSecondaries(Picking):
    title = "secret choice"

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self._picker = SecondaryPicker(battle, decision, lambda: self.changed())
        self._tray = Panel(self._picker, look=panels.FLOATING, padding=12, width=520)

    def tray(self) -> Widget | None:
        return self._tray

    def handles(self, option: Option) -> bool:
        return isinstance(option, Pick)

    def buttons(self) -> list[Widget]:
        button = main_button(self._picker.verb, self._confirm)
        button.disabled = self._picker.why_not
        return [button]

    def _confirm(self) -> None:
        if answer := self._picker.answer:
            self.host.choose(answer)


KINDS: dict[str, Callable[[Host, Battle, Decision], Mode]] = {
    **dict.fromkeys(_HINTS, Choosing),
    **dict.fromkeys(("guards", "guard"), Guarding),
    "achieve": Scoring,
    "secondaries": ChoosingSecondaries,
}
