"""What a ghost's position would give, for its card and for the board."""

from collections.abc import Sequence

from pygame import Surface

from wartable.engine.words import counted, inches
from wartable.fantasy import forecast, objectives
from wartable.fantasy.battle import Battle
from wartable.fantasy.options import Formation
from wartable.fantasy.prospects import Prospect
from wartable_app.art import overlays, palette
from wartable_app.tables.fantasy import shapes
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.massed import drawing
from wartable_app.tables.massed.card import Line
from wartable_app.tables.massed.ghost import Ghost
from wartable_app.tables.parts import percent

_MOST_CHARGES = 3
_ATTACKS_FOLLOW = ("move", "advance", "retreat", "deploy")


class Outlook:
    """While the unit is being dragged it is worked out `roughly`, in straight lines."""

    def __init__(
        self, host: Host, battle: Battle, formation: Formation, kind: str, *, roughly: bool
    ) -> None:
        self._battle, self._count = battle, len(formation.places)
        prospect = Prospect(battle, formation, kind if kind in ("advance", "retreat") else "")
        attacks = host.shows_odds and kind in _ATTACKS_FOLLOW
        charges = prospect.charges(roughly=roughly) if attacks and kind != "deploy" else {}
        self.charges = dict(sorted(charges.items(), key=lambda each: each[1]))
        self.range = prospect.range if attacks else 0
        self.shots = prospect.shots(roughly=roughly) if attacks else {}
        self.markers = prospect.markers() if host.shows_aims else []
        self.fighters: Sequence[int] = prospect.fighters() if host.shows_odds else ()
        self._roughly = roughly

    def lines(self) -> list[Line]:
        lines, gold = [], palette.GOLD
        if self.fighters:
            figure = f"{len(self.fighters)} of {self._count}"
            lines.append(Line("sword-cross", "Models that would fight", figure, gold))
        for claim in self.markers:
            figure, colour = ("contested", palette.MUTED) if claim.contested else ("in reach", gold)
            lines.append(Line("flag-variant", f"Marker {claim.marker}", figure, colour))
        for id_, need in [*self.charges.items()][:_MOST_CHARGES]:
            figure = f"{need}+ · {percent(forecast.two_dice(need))}"
            lines.append(Line("charge", f"Charge {self._battle.unit[id_].name}", figure, gold))
        if self.range:
            figure = counted(len(self.shots), "target") if self.shots else "no target"
            words = f"Within {inches(self.range)}" + " and in sight" * (not self._roughly)
            lines.append(Line("bow-arrow", words, figure, palette.GREEN))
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
        """A label for each enemy that it could attack: on it, or beside one that is small."""
        taken = [*lens.labels]
        for id_ in {**self.charges, **self.shots}:
            if id_ in self.charges:
                words = f"Charge {self.charges[id_]}+" + ", shoot" * (id_ in self.shots)
                plate = overlays.plate(words, scale, palette.GOLD)
            else:
                plate = overlays.plate(f"{self.shots[id_]} can shoot", scale, palette.GREEN)
            box = shapes.box(self._battle, self._battle.unit[id_], lens)
            if not box.colliderect(lens.frame):
                continue
            on = plate.get_rect(center=box.center)
            places = [on] * (box.width > 0.6 * on.width or box.height > 2 * on.height)
            places += on.move_to(top=box.bottom), on.move_to(bottom=box.top)
            places += on.move_to(left=box.right), on.move_to(right=box.left)
            others = [each for each in taken if each != box]
            places = [each.clamp(lens.frame) for each in places]
            taken.append(min(places, key=lambda each: len(each.collidelistall(others))))
            surface.blit(plate, taken[-1])
