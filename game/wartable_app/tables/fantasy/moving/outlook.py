"""What a ghost's position would give, for its card and for the board."""

from collections.abc import Sequence

from pygame import Surface

from wartable.engine.dice import two_dice
from wartable.engine.words import counted, inches
from wartable.fantasy import objectives
from wartable.fantasy.battle import Battle
from wartable.fantasy.options import Formation
from wartable.fantasy.prospects import Prospect
from wartable_app.art import overlays, palette
from wartable_app.tables.fantasy.figures import Regiments
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.massed import drawing
from wartable_app.tables.massed.card import Line
from wartable_app.tables.massed.ghost import Ghost
from wartable_app.tables.parts import percent

_MOST_CHARGES, _MOST_SHOTS = 2, 3
_ATTACKS_FOLLOW = ("move", "advance", "retreat", "deploy")


class Outlook:
    """While the unit is being dragged it is worked out `roughly`, in straight lines, marked ≈."""

    def __init__(
        self, host: Host, battle: Battle, formation: Formation, kind: str, *, roughly: bool
    ) -> None:
        self._battle, self._count = battle, len(formation.places)
        self._about = "≈" * roughly
        prospect = Prospect(battle, formation, kind if kind in ("advance", "retreat") else "")
        attacks = host.shows_odds and kind in _ATTACKS_FOLLOW
        charges = prospect.charges(roughly=roughly) if attacks and kind != "deploy" else {}
        self.charges = dict(sorted(charges.items(), key=lambda each: each[1]))
        self.range = prospect.range if attacks else 0
        shots, gap = prospect.shots(roughly=roughly) if attacks else {}, prospect.battle.layout.gap
        best = sorted(shots, key=lambda each: (-shots[each], gap(formation.unit, each)))
        self.shots = {each: shots[each] for each in best}
        self.markers = prospect.markers() if host.shows_aims else []
        self.fighters: Sequence[int] = prospect.fighters() if host.shows_odds else ()

    def lines(self) -> list[Line]:
        lines, gold = [], palette.GOLD
        if self.fighters:
            figure = f"{len(self.fighters)} of {self._count}"
            lines.append(Line("sword-cross", "Models that would fight", figure, gold))
        for claim in self.markers:
            figure, colour = ("contested", palette.MUTED) if claim.contested else ("in reach", gold)
            lines.append(Line("flag-variant", f"Marker {claim.marker}", figure, colour))
        for id_, need in [*self.charges.items()][:_MOST_CHARGES]:
            name, chance = self._name(id_), percent(two_dice(need))
            figure = f"{self._about}{need}+ · {chance}"
            tip = f"From there, a charge on {name} needs {need} or more on 2D6."
            lines.append(Line("charge", name, figure, gold, tip=tip))
        if self.range:
            figure = counted(len(self.shots), "target") if self.shots else "no target"
            each = (f"{self._name(id_)}: {count} can shoot" for id_, count in self.shots.items())
            words = f"Range {inches(self.range)}"
            lines.append(Line("bow-arrow", words, figure, palette.GREEN, tip="\n".join(each)))
        return lines

    def draw_under(self, surface: Surface, lens: Lens, ghost: Ghost) -> None:
        if self.range:
            drawing.draw_range(surface, lens, ghost, self.range, palette.GREEN)
        for claim in self.markers:
            at = lens.pixel(self._battle.battlefield.markers[claim.marker - 1])
            colour = palette.MUTED if claim.contested else palette.GOLD
            reach = objectives.HOLDING_RANGE * lens.inch
            overlays.draw_ring(surface, at, reach, colour, dashed=claim.contested)

    def draw_over(self, surface: Surface, lens: Lens, scale: float) -> None:
        """The roll to charge each enemy, and how many could shoot the best few targets."""
        chips = {
            id_: [("charge", f"{self._about}{need}+", palette.GOLD)]
            for id_, need in self.charges.items()
        }
        for id_, count in [*self.shots.items()][:_MOST_SHOTS]:
            chips.setdefault(id_, []).append(("bow-arrow", str(count), palette.GREEN))
        taken = [*lens.labels]
        for id_, parts in chips.items():
            box = Regiments(self._battle).box(self._battle.unit[id_], lens)
            if box.colliderect(lens.frame):
                drawing.draw_chip(surface, lens, scale, tuple(parts), box, taken)

    def _name(self, unit: str) -> str:
        return self._battle.unit[unit].name
