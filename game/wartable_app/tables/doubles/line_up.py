"""What has been chosen for a new game of Doubles, and what follows from it."""

from dataclasses import dataclass, field
from typing import Any

from wartable.doubles.content import Catalogue
from wartable.doubles.forces import Army
from wartable.doubles.lists import teams
from wartable.doubles.lists.limits import Fault
from wartable.doubles.lists.teams import Warlord
from wartable.doubles.starting import usual_armies
from wartable.doubles.state import SEATS, TEAMS, seats_of

USUAL_NAMES = ("Team 1", "Team 2")


@dataclass(slots=True)
class Side:
    """One team's choices. What is empty follows from its armies."""

    name: str = ""
    warlord: Warlord | None = None
    disposition: str = ""
    primary: str = ""


@dataclass(slots=True)
class Choices:
    armies: list[str] = field(default_factory=list)
    sides: tuple[Side, Side] = field(default_factory=lambda: (Side(), Side()))
    layout: str = "random"
    setup: str = "automatic"
    newcomer: str = ""
    """An army from the builder, which takes the first seat among others of its size."""

    @property
    def names(self) -> list[str]:
        return [" ".join(self.sides[e].name.split()) or USUAL_NAMES[e] for e in TEAMS]


class LineUp:
    """The choices, kept to what `content` has. `ready_made` are armies' ids."""

    def __init__(self, choices: Choices, content: Catalogue, ready_made: list[str]) -> None:
        self.choices, self.content = choices, content
        self.ready_made = [content.armies[each] for each in ready_made]
        usual = [usual_armies(content)[each] for each in (0, 0, 1, 2)]
        choices.armies = choices.armies or list(usual)
        for seat in SEATS:
            if choices.armies[seat] not in content.armies:
                self.muster(seat, usual[seat])
        for team, side in enumerate(choices.sides):
            side.warlord = side.warlord if side.warlord in self.warlords(team) else None
        if newcomer := content.armies.get(choices.newcomer):
            self.resize(newcomer.limit)
            self.muster(0, newcomer.id)
            self.muster(1, self._nearest(newcomer.limit, newcomer.faction).id)
        choices.newcomer = ""

    @property
    def armies(self) -> list[Army]:
        return [self.content.armies[each] for each in self.choices.armies]

    @property
    def keywords(self) -> dict[str, Any]:
        choices = self.choices
        leaders = [self.warlord(team) for team in TEAMS]
        return {
            "armies": list(choices.armies),
            "teams": choices.names,
            "warlords": [
                [seats_of(team)[each.army], each.squad] if each else None
                for team, each in enumerate(leaders)
            ],
            "dispositions": [self.disposition(team) for team in TEAMS],
            "primaries": [side.primary or None for side in choices.sides],
            "layout": choices.layout,
            "setup": choices.setup,
        }

    def force(self, team: int) -> list[Army]:
        return [self.armies[seat] for seat in seats_of(team)]

    def muster(self, seat: int, army: str) -> None:
        """Its team's Warlord and Disposition follow from the new army."""
        if self.choices.armies[seat] != army:
            self.choices.armies[seat] = army
            side = self.choices.sides[seat // 2]
            side.warlord, side.disposition = None, ""

    def resize(self, limit: int) -> None:
        """Each seat keeps its faction, if that has a ready-made army of this size."""
        for seat, army in enumerate(self.armies):
            if army.limit != limit:
                self.muster(seat, self._nearest(limit, army.faction).id)

    def warlords(self, team: int) -> list[Warlord]:
        return teams.warlords(self.force(team))

    def warlord(self, team: int) -> Warlord | None:
        return self.choices.sides[team].warlord or next(iter(self.warlords(team)), None)

    def disposition(self, team: int) -> str:
        offered = (*teams.dispositions(self.force(team)), *self.content.deck.dispositions)
        return self.choices.sides[team].disposition or offered[0]

    def usual_primary(self, team: int) -> str:
        own = self.content.deck.dispositions[self.disposition(team)]
        return own.missions[self.disposition(1 - team)]

    def faults(self, team: int) -> list[Fault]:
        return teams.faults(self.content.abilities, self.force(team), self.warlord(team))

    def _nearest(self, limit: int, faction: str) -> Army:
        return min(self.ready_made, key=lambda e: (abs(e.limit - limit), e.faction != faction))
