"""What a ghost's position would give, for its card and for the board."""

from collections.abc import Sequence

import numpy as np
from pygame import Surface

from wartable.doubles.battle import Battle
from wartable.doubles.ground import sight
from wartable.doubles.ground.survey import survey
from wartable.doubles.moves import charges, transports
from wartable.doubles.moves.movers import Mover
from wartable.doubles.options import Formation
from wartable.doubles.state import Phase, Place, Unit
from wartable.geometry.massed.bases import Flags
from wartable_app.art import overlays, palette
from wartable_app.tables.doubles.figures import Squads
from wartable_app.tables.doubles.scene import footprints
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.massed import drawing
from wartable_app.tables.massed.card import Line
from wartable_app.tables.massed.ghost import Ghost
from wartable_app.tables.parts import percent

_MOST_CHARGES = 2
_DEEDS = {
    "advance": "advance",
    **dict.fromkeys(("retreat", "escape"), "fall-back"),
    **dict.fromkeys(("rapid", "combat", "emergency"), "no-charge"),
}
_BOARDING = "normal", "advance", "retreat", "escape"


class Outlook:
    def __init__(self, host: Host, battle: Battle, mover: Mover, formation: Formation) -> None:
        kind = mover.move.kind
        self._battle = battle = Battle(battle.state.copy(), battle.content, [])
        self._unit = unit = battle.unit[formation.unit]
        places = zip(unit.models, formation.places, strict=True)
        unit.models, unit.place = tuple(each._replace(at=at) for each, at in places), Place.TABLE
        unit.did += (_DEEDS[kind],) if kind in _DEEDS else ()
        self._ground = ground = survey(battle)
        self.objectives = ground.objectives(unit) if host.shows_aims else ()
        self._rides = transports.boardable(battle, unit) if kind in _BOARDING else []
        self._odds = host.shows_odds
        self._fights = {each: ground.fighting(unit, each) for each in ground.foes(unit)}
        fighting = np.any([*self._fights.values()], axis=0) if self._odds else False
        self.fighters: Sequence[int] = np.flatnonzero(fighting).tolist()
        own_turn = battle.state.phase is Phase.MOVEMENT and battle.state.turn == unit.team
        able = self._odds and own_turn and not charges.why_not(battle, unit)
        self.charges = needs(battle, unit) if able else {}

    def lines(self) -> list[Line]:
        battle, unit, gold = self._battle, self._unit, palette.GOLD
        lines = []
        for id_, flags in self._fights.items():
            tip = "The models that would be engaged with it."
            lines.append(Line("sword-cross", battle.unit[id_].name, _share(flags), gold, tip=tip))
        for number in self.objectives:
            name, tip = battle.layout.objectives[number].name, "The models that would be in range."
            figure = _share(self._ground.in_range(unit, number))
            lines.append(Line("flag-variant", name, figure, gold, tip=tip))
        for icon, words, flags in (
            ("shield-half-full", "In cover", sight.sheltered(battle, unit)),
            ("eye-off", "Hidden", sight.hidden(battle, unit)),
        ):
            if self._odds and flags.any():
                lines.append(Line(icon, words, _share(flags), palette.GREEN))
        for id_ in [*self.charges][:_MOST_CHARGES]:
            lines.append(charge_line(battle, unit, id_))
        return lines + [Line("seat-passenger", f"May embark in {e.name}.") for e in self._rides]

    def draw_under(self, surface: Surface, lens: Lens, ghost: Ghost) -> None:
        for number in self.objectives:
            for outline in footprints(self._battle.layout, number, None):
                overlays.draw_outline(surface, lens.pixels(outline), palette.GOLD, 0.1)

    def draw_over(self, surface: Surface, lens: Lens, scale: float) -> None:
        """The roll to charge each enemy."""
        taken, figures = [*lens.labels], Squads(self._battle)
        for id_, need in self.charges.items():
            box = figures.box(self._battle.unit[id_], lens)
            if box.colliderect(lens.frame):
                chip = (("charge", f"{need}+", palette.GOLD),)
                drawing.draw_chip(surface, lens, scale, chip, box, taken)


def needs(battle: Battle, unit: Unit, flying: bool = False) -> dict[str, int]:
    """The roll for each enemy that a charge could reach, the easiest first."""
    rolls = {e: charges.need(battle, unit, e, flying) for e in charges.in_reach(battle, unit)}
    return {e: rolls[e] for e in sorted(rolls, key=rolls.__getitem__) if rolls[e] <= charges.RANGE}


def charge_line(battle: Battle, unit: Unit, target: str, flying: bool = False) -> Line:
    name, need = battle.unit[target].name, charges.need(battle, unit, target, flying)
    figure = f"{need}+ · {percent(charges.chance(battle, unit, target, flying))}"
    tip = f"A charge on {name} needs {need} or more on 2D6, and a clear way."
    return Line("charge", name, figure, palette.GOLD, tip=tip)


def _share(flags: Flags) -> str:
    return f"{flags.sum()} of {len(flags)}"
