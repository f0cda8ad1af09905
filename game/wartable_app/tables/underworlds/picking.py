"""Decisions that are answered on the board: a hex, a route, a fighter, a target or a direction."""

from functools import partial

from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.engine.words import counted
from wartable.errors import IllegalChoice
from wartable.geometry.hexes import DIRECTIONS, Hex, neighbour
from wartable.underworlds import traps
from wartable.underworlds.battle import Battle
from wartable.underworlds.faults import Fault
from wartable.underworlds.options import (
    Deploy,
    Facing,
    PickFighter,
    PickHex,
    PickSymbol,
    Route,
    Strike,
)
from wartable.underworlds.paths import Walk
from wartable.underworlds.state import Fighter
from wartable_app.art import palette, text
from wartable_app.tables.kit import Host
from wartable_app.tables.underworlds import trays
from wartable_app.tables.underworlds.abilities import ability_text
from wartable_app.tables.underworlds.camera import Spot, point_of
from wartable_app.tables.underworlds.cards import card_note, reminder
from wartable_app.tables.underworlds.journeys import Journey, aim_standing, longest_first
from wartable_app.tables.underworlds.marks import Marks
from wartable_app.tables.underworlds.mode import Aim, Deciding, named
from wartable_app.widgets import Caption, Column, Widget, Words

_WHAT_TO_CLICK = {"attack": "an outlined enemy", "scything": "an outlined enemy"}
_SCATTERING = {
    "facing": "Click a lit hex to point the token’s Smash symbol at it.",
    "scatter": "Click the die that leads the chain to its next hex.",
}
_STEPS = "fighter", "place", "hex"
"""The kinds of decision that are part of an ability."""
_NOTHING_THERE = {
    "facing": "The token points at one of the hexes next to it.",
    "scatter": "No die that is left leads to that hex.",
}


def _straight(start: Hex, end: Hex) -> tuple[Hex, ...]:
    """From one hex to another in the same line, as Knockback goes."""
    line = [start]
    while line[-1] != end:
        steps = (neighbour(line[-1], direction) for direction in DIRECTIONS)
        line.append(min(steps, key=lambda each: abs(point_of(each) - point_of(end))))
    return tuple(line)


def route_words(journey: Journey, to: Hex, verb: str) -> Words:
    """The prompt while the pointer is on a hex that a fighter can reach."""
    steps = counted(len(journey.path(to)) - 1, "hex", "hexes")
    words: list[str | text.Run] = [f"Click to {verb} {steps}. "]
    if harm := journey.harm(to):
        battle = journey.walk.battle
        lethal = battle.lethal_hexes() & battle.field.set_of(journey.path(to)[1:])
        warning = f"{'Lethal' if lethal else 'Trap'}: {harm} damage on the way."
        return [*words, text.strong(warning, palette.DANGER_TEXT, text.PROMPT)]
    return [*words, "Shift-click sets a waypoint." if journey.walk.steps > 1 else ""]


class Picking(Deciding):
    """Each option belongs to a hex, or to the fighter in it. Fighters off the board get a tray."""

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self.answers = {at: each for each in decision.options if (at := self.hex_of(each))}
        picks = (each for each in decision.options if isinstance(each, PickFighter))
        self._absent = [each for each in picks if not self.hex_of(each)]

    def hex_of(self, option: Option) -> Hex | None:
        about = self.decision.about
        match option:
            case PickHex(at=at) | Route(to=at):
                return at
            case PickFighter(fighter=fighter):
                return self.battle.fighter[fighter].at
            case Facing(direction=direction):
                return neighbour(about["at"], direction)
            case PickSymbol(symbol=symbol):
                return Hex(*about["steps"][symbol])
        return None

    def handles(self, option: Option) -> bool:
        """A direction that leads off the battlefield has no hex to click."""
        return option in self._absent or self.hex_of(option) in self.battle.field.bit

    def instruction(self, spot: Spot | None) -> Words | None:
        kind = self.decision.kind
        if kind == "drive-back":
            name = named(self.battle.fighter[self.decision.about["fighter"]])
            return ["Click a lit hex to drive ", name, " back, or don’t."]
        if kind in _SCATTERING:
            return _SCATTERING[kind]
        if not self.answers:
            return f"{self.decision.prompt} Click one of those off the battlefield."
        if kind not in _WHAT_TO_CLICK and all(map(self.fighter_at, self.answers)):
            return f"{self.decision.prompt} The choices are outlined."
        return f"{self.decision.prompt} Click {_WHAT_TO_CLICK.get(kind, 'a lit hex')}."

    def marks(self, spot: Spot | None) -> Marks:
        kind, about = self.decision.kind, self.decision.about
        lit = [at for at in self.answers if at in self.battle.field.bit]
        at = spot.at if spot and spot.at in lit else None
        marks = Marks(
            self.selected,
            places=tuple(each for each in lit if not self.fighter_at(each)),
            targets=tuple(each for each in lit if self.fighter_at(each)),
            pointed=at,
        )
        if kind == "scatter":
            faces = tuple((to, face) for face, to in about["steps"].items() if to in lit)
            return marks._replace(faces=faces, waypoints=(about["at"],))
        if kind == "facing":
            facing = self.answers.get(at) if at else None
            direction = facing.direction if isinstance(facing, Facing) else 0
            return marks._replace(scatter=(about["at"], direction))
        if at and kind in ("feature", "lethal-token"):
            return marks._replace(token=(kind, at, self.decision.seat))
        if at and self.decision.rule == traps.RULE:
            return marks._replace(token=("trap", at, self.decision.seat))
        if at and self.selected and not self.fighter_at(at):
            start = self.battle.fighter[self.selected].at
            path = _straight(start, at) if start and kind == "drive-back" else ()
            return marks._replace(ghost=(self.selected, at), path=path)
        return marks

    def tray(self) -> Widget | None:
        if not self._absent:
            return None
        battle, choose = self.battle, self.host.choose
        rows = (trays.fighter_choice(battle, each, partial(choose, each)) for each in self._absent)
        return trays.tray(Caption("Off the battlefield"), Column(*rows, gap=5))

    def click_listed(self, fighter: Fighter) -> None:
        if fighter.at is None and isinstance(self.decision.options[0], PickFighter):
            self.host.choose(PickFighter(fighter.id))
        else:
            super().click_listed(fighter)

    def click(self, spot: Spot, shift: bool) -> None:
        """A click on what is not lit is an answer too, so that the rules say what is wrong."""
        if answer := self.answers.get(spot.at) or self._unlit_answer(spot.at):
            self.host.choose(answer)
        else:
            reason = _NOTHING_THERE.get(self.decision.kind, "There is no fighter in that hex.")
            self.refuse(Fault(self.decision.rule, reason))

    def _unlit_answer(self, at: Hex) -> Option | None:
        fighter = self.fighter_at(at)
        match self.decision.options[0]:
            case PickHex():
                return PickHex(at)
            case Route():
                return Route(at)
            case PickFighter() if fighter:
                return PickFighter(fighter.id)
            case Strike() if fighter:
                attacker = self.battle.fighter[self.decision.about["fighter"]]
                return Strike(longest_first(self.battle, attacker)[0].name, fighter.id)
        return None

    def buttons(self) -> list[Widget]:
        """The card's text lies here, where it hides nothing that might be clicked."""
        card, content = self.card, self.battle.content
        note = card_note(card) if card else None
        if (key := self.decision.about.get("card")) in content.fighters:
            name = self.decision.prompt.partition(":")[0]
            note = reminder(name, ability_text(content, key, name), palette.GOLD)
        return [*([note] if note else []), *super().buttons()]

    @property
    def half_done(self) -> bool:
        return super().half_done or self.decision.kind in _STEPS

    def back(self) -> bool:
        return bool(self.battle.state.round) and self.host.take_back()


class Routing(Picking):
    """A move or a push."""

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self.journey = Journey(Walk.described(battle, decision.about), self.answers)

    def instruction(self, spot: Spot | None) -> Words | None:
        if spot and spot.at in self.journey.ends:
            return route_words(self.journey, spot.at, self.decision.kind)
        return super().instruction(spot)

    def marks(self, spot: Spot | None) -> Marks:
        journey = self.journey
        marks = Marks(self.selected, journey.ends, waypoints=journey.via)
        if spot and spot.at in marks.reach:
            ghost = journey.walk.fighter.id, spot.at
            return marks._replace(path=journey.path(spot.at), ghost=ghost)
        return marks

    def click(self, spot: Spot, shift: bool) -> None:
        if not shift:
            self.host.choose(self.journey.route(spot.at))
            return
        try:
            self.journey.add_waypoint(spot.at)
        except IllegalChoice as refusal:
            self.refuse(Fault(refusal.rule, refusal.reason))

    def back(self) -> bool:
        via, self.journey.via = self.journey.via, self.journey.via[:-1]
        return bool(via) or super().back()


class Striking(Picking):
    """The weapon and target of an attack, or the next target of a Scything one."""

    def hex_of(self, option: Option) -> Hex | None:
        if isinstance(option, Strike):
            return self.battle.fighter[option.target].at
        return super().hex_of(option)

    def instruction(self, spot: Spot | None) -> Words | None:
        aim = self.aim(spot) if self.decision.kind == "attack" else None
        if aim and aim.barred:
            target = named(self.battle.fighter[aim.strike.target])
            return ["Click to attack ", target, f". {aim.left_out}"]
        return super().instruction(spot)

    def aim(self, spot: Spot | None) -> Aim | None:
        target = self.fighter_at(spot.at) if spot and spot.at in self.answers else None
        if target is None:
            return None
        about, options = self.decision.about, self.decision.options
        strikes = [each for each in options if isinstance(each, Strike)]
        strikes = [each for each in strikes if each.target == target.id]
        strikes = strikes or [Strike(about["weapon"], target.id)]
        charged, suggests = about["charge"], self.host.shows_odds
        return aim_standing(self.battle, about["fighter"], strikes, self.weapon, charged, suggests)

    def marks(self, spot: Spot | None) -> Marks:
        marks = Marks(self.selected, targets=tuple(self.answers))
        start = self.battle.fighter[self.decision.about["fighter"]].at
        if start and spot and spot.at in self.answers:
            return marks._replace(pointed=spot.at, arrow=(start, spot.at))
        return marks

    def click(self, spot: Spot, shift: bool) -> None:
        aim = self.aim(spot)
        if aim and self.decision.kind == "attack":
            self.host.choose(aim.strike)
        else:
            super().click(spot, shift)


class Deploying(Deciding):
    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        options = [each for each in decision.options if isinstance(each, Deploy)]
        self._waiting = list(dict.fromkeys(each.fighter for each in options))
        self._hexes = tuple(dict.fromkeys(each.at for each in options))
        self._next = self.selected = self._waiting[0]

    def handles(self, option: Option) -> bool:
        return True

    def instruction(self, spot: Spot | None) -> Words | None:
        ending = ", or pick another from the list." if len(self._waiting) > 1 else "."
        return ["Click a lit hex to place ", named(self.battle.fighter[self._next]), ending]

    def marks(self, spot: Spot | None) -> Marks:
        ghost = (self._next, spot.at) if spot and spot.at in self._hexes else None
        return Marks(places=self._hexes, ghost=ghost)

    def click(self, spot: Spot, shift: bool) -> None:
        self.host.choose(Deploy(self._next, spot.at))

    def click_listed(self, fighter: Fighter) -> None:
        if fighter.id in self._waiting:
            self._next = self.selected = fighter.id
