"""Pictures of models and units, and the words for how a unit stands."""

from pygame import Surface

from wartable.fantasy import stats
from wartable.fantasy.battle import Battle
from wartable.fantasy.state import Model, Phase, Place, Unit
from wartable_app.art import palette
from wartable_app.art.palette import Colour
from wartable_app.tables.fantasy.art import tokens
from wartable_app.tables.massed.figures import Figures, Status

SPELL_RULE = "fantasy.magic.casters"
_ORDERS = {"hold": "Held", "move": "Moved", "advance": "Advanced", "retreat": "Retreated"}
_ACTED = {Phase.SHOOTING: "Has shot", Phase.CHARGE: "Declared a charge"}


class Regiments(Figures[Unit]):
    def __init__(self, battle: Battle) -> None:
        super().__init__(battle.unit)
        self.battle = battle

    def stands(self, unit: Unit) -> bool:
        return unit.place is Place.TABLE

    def radius(self, unit: Unit, model: Model) -> float:
        return self.battle.radius(unit)

    def single(self, unit: Unit) -> bool:
        return unit.size == 1

    def plate_above(self, unit: Unit) -> bool:
        return self.battle.players[unit.seat].edge == "north"

    def token(self, unit: Unit, model: Model, inch: float, facing: float | None = None) -> Surface:
        type_, kind = self.battle.type(unit), self.battle.kind(unit, model)
        return tokens.model(
            unit.seat,
            kind.glyph or type_.glyph,
            self.battle.radius(unit) * inch,
            facing=unit.facing if facing is None else facing,
            health=kind.health,
            damage=model.damage,
            routed=unit.routed,
            special=model.kind < len(type_.models) - 1,
            crest=tokens.crest_of(type_),
        )

    def emblem(self, unit: Unit, radius: float) -> Surface:
        return tokens.portrait(unit.seat, self.battle.type(unit), radius)

    def strength(self, unit: Unit) -> tuple[int, int]:
        if unit.size > 1:
            return (unit.size if unit.place is Place.WAITING else len(unit.models)), unit.size
        health = self.battle.type(unit).models[0].health
        if unit.place is Place.DESTROYED:
            return 0, health
        return health - sum(each.damage for each in unit.models), health

    def statuses(self, unit: Unit) -> list[Status]:
        if unit.place is not Place.TABLE:
            words = "Destroyed" if unit.place is Place.DESTROYED else "Not deployed"
            return [Status(words, "", palette.FAINT, "fantasy.unit.scope")]
        battle, state, found = self.battle, self.battle.state, []

        def add(applies: object, words: str, glyph: str, colour: Colour, rule: str) -> None:
            if applies:
                found.append(Status(words, glyph, colour, f"fantasy.{rule}"))

        owes = unit.shaken and not unit.routed
        add(unit.routed, "Routed", "run-fast", palette.DANGER_TEXT, "rout.flee")
        add(owes, "Owes a morale test", "exclamation-thick", palette.DANGER_TEXT, "morale.test")
        add(unit.charged, "Charged", "charge", palette.GOLD, "charge.initiative")
        add(battle.foes(unit), "In combat", "", palette.TEXT, "combat.who-fights")
        effects = stats.effects_on(battle, unit) if state.spells else []
        for spell in dict.fromkeys(each.title for each in effects if each.rule == SPELL_RULE):
            add(True, spell, "creation", palette.VIOLET, "magic.casters")
        done, its_turn = _ACTED.get(state.phase, ""), unit.seat == state.turn
        add(done and unit.acted and not unit.charged, done, "check", palette.TEXT, "game.phases")
        fought = "check" * (state.phase is Phase.COMBAT)
        add(unit.fought, "Fought this round", fought, palette.TEXT, "ruling.fight-once")
        if unit.order and its_turn and not (unit.id == self.acting and state.phase is Phase.MOVE):
            swift = "chevron-double-up" * (unit.order in ("advance", "retreat"))
            glyph = "check" if state.phase is Phase.MOVE else swift
            add(True, _ORDERS[unit.order], glyph, palette.TEXT, "move.one-choice")
        add(unit.forfeits_shooting, "Fired overwatch", "", palette.TEXT, "charge.overwatch-cost")
        add(stats.demoralized(unit), "Demoralized", "", palette.DANGER_TEXT, "morale.demoralized")
        return found
