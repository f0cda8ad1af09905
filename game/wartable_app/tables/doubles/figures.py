"""Pictures of models and units, and the words for how a unit stands."""

from collections.abc import Iterator

from pygame import Surface

from wartable.doubles import shock
from wartable.doubles.battle import Battle
from wartable.doubles.ground import sight
from wartable.doubles.ground.survey import survey
from wartable.doubles.layouts import CENTRE
from wartable.doubles.mission import actions
from wartable.doubles.powers import effects
from wartable.doubles.state import Model, Phase, Place, Unit
from wartable.engine.words import listed
from wartable_app.art import palette
from wartable_app.tables.doubles import livery
from wartable_app.tables.doubles.art import tokens
from wartable_app.tables.massed.figures import Figures, Status

_BOONS = {
    "drukhari/power-from-pain": ("Empowered", "lightning-bolt", palette.VIOLET),
    "adeptus-astartes/oath-of-moment": ("Oath target", "crosshairs-gps", palette.DANGER_TEXT),
}
_AWAY = {
    Place.WAITING: Status("Not deployed", "", palette.FAINT, "doubles.sequence.deploy"),
    Place.DESTROYED: Status("Destroyed", "", palette.FAINT, "doubles.core.destroyed"),
    Place.RESERVES: Status("In reserves", "parachute", palette.TEXT, "doubles.reserves.strategic"),
}
_DONE = {
    "charge": ("Charged", "charge", "charge.move"),
    "advance": ("Advanced", "chevron-double-up", "move.advance"),
    "fall-back": ("Fell back", "chevron-double-down", "move.fall-back"),
    "shoot": ("Has shot", "", "shooting.eligible"),
    "fight": ("Has fought", "", "fight.eligible"),
}
_TICKED = Phase.MOVEMENT, Phase.SHOOTING, Phase.FIGHT


class Squads(Figures[Unit]):
    def __init__(self, battle: Battle) -> None:
        super().__init__(battle.unit)
        self.battle = battle

    def livery(self, seat: int) -> int:
        return livery(seat)

    def stands(self, unit: Unit) -> bool:
        return unit.place is Place.TABLE and bool(unit.models)

    def radius(self, unit: Unit, model: Model) -> float:
        return self.battle.kind(unit, model).base / 2

    def single(self, unit: Unit) -> bool:
        return unit.strength == 1

    def plate_above(self, unit: Unit) -> bool:
        return self.middle(unit).y < CENTRE.y

    def token(self, unit: Unit, model: Model, inch: float, facing: float | None = None) -> Surface:
        return tokens.model(self.battle, unit, model, inch, facing)

    def emblem(self, unit: Unit, radius: float) -> Surface:
        return tokens.portrait(self.battle, unit, radius)

    def strength(self, unit: Unit) -> tuple[int, int]:
        return shock.strength(self.battle, unit)

    def statuses(self, unit: Unit) -> list[Status]:
        found = []
        if unit.shocked:
            rule = "doubles.core.battle-shock-effects"
            found.append(Status("Battle-shocked", "flash-alert", palette.DANGER_TEXT, rule))
        if unit.place is Place.EMBARKED:
            words = f"In {self.unit[unit.transport].name}"
            found.append(Status(words, "seat-passenger", palette.TEXT, "doubles.core.embark"))
        elif unit.place in _AWAY:
            found.append(_AWAY[unit.place])
        for source in dict.fromkeys(e.source for e in self.battle.state.boons if e.unit == unit.id):
            if source in _BOONS and unit.models:
                found.append(Status(*_BOONS[source], effects.credit(self.battle, source)[1]))
        found += self._missions(unit) if unit.models else ()
        if riders := self.battle.passengers(unit):
            words = f"Carries {listed(each.name for each in riders)}"
            found.append(Status(words, "account-group", palette.SILVER, "doubles.core.embark"))
        return [*found, *self._on_the_table(unit)] if self.stands(unit) else found

    def _missions(self, unit: Unit) -> Iterator[Status]:
        own, theirs = (self.battle.state.mission.plans[e] for e in (unit.team, 1 - unit.team))
        if unit.id == own.beacon:
            yield Status("Beacon", "lighthouse-on", palette.GOLD, "doubles.secondary.beacon")
        if posts := [str(number + 1) for number, id_ in own.guards if id_ == unit.id]:
            rule = "doubles.secondary.burden-of-trust"
            yield Status(f"Guards objective {listed(posts)}", "shield-star", palette.GOLD, rule)
        if unit.id in theirs.condemned:
            yield Status("Condemned", "gavel", palette.DANGER_TEXT, "doubles.markers.condemned")
        if unit.id in own.consecrators:
            yield Status("May consecrate", "", palette.GOLD, "doubles.markers.consecration")

    def _where_it_stands(self, unit: Unit) -> Iterator[Status]:
        battle = self.battle
        if (hidden := sight.hidden(battle, unit)).any():
            words, glyph = ("Hidden", "eye-off") if hidden.all() else ("Partly hidden", "")
            yield Status(words, glyph, palette.GREEN, "doubles.core.hidden")
        if sight.sheltered(battle, unit).all():
            glyph = "" if hidden.all() else "take-cover"
            yield Status("In cover", glyph, palette.GREEN, "doubles.terrain.cover")
        if survey(battle).engaged(unit):
            yield Status("Engaged", "", palette.TEXT, "doubles.move.engagement")

    def _on_the_table(self, unit: Unit) -> Iterator[Status]:
        battle, state = self.battle, self.battle.state
        if task := actions.under_way(battle, unit):
            words = f"Performing {battle.content.deck.actions[task.action].name}"
            yield Status(words, "progress-wrench", palette.GOLD, f"doubles.action.{task.action}")
        yield from self._where_it_stands(unit) if self.shows_sight else ()
        if not state.round:
            return
        acting = unit.id == self.acting
        for deed, (words, glyph, rule) in _DONE.items():
            if deed in unit.did and not (acting and (deed, state.phase) == ("fight", Phase.FIGHT)):
                yield Status(words, glyph, palette.TEXT, f"doubles.{rule}")
        if unit.acted and state.phase in _TICKED and not acting:
            yield Status(
                "Done in this phase", "check", palette.TEXT, "doubles.sequence.shared-turn"
            )
