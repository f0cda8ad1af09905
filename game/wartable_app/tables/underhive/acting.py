"""A fighter's actions. The pointer chooses a tool, unless the action bar has chosen one.

The floor means moving, an enemy means the attack that suits, and a piece means using it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import dist

from pygame import Surface

from wartable.engine.options import DONE, Option
from wartable.engine.requests import Decision
from wartable.errors import IllegalChoice
from wartable.geometry.plane import Point, ahead
from wartable.underhive.actions.attacks import after_aiming, stance
from wartable.underhive.actions.menu import Entry, menu
from wartable.underhive.actions.moves import stride_for
from wartable.underhive.armoury import usable, wielded
from wartable.underhive.battle import Battle
from wartable.underhive.options import Act, Shoot, Turn
from wartable.underhive.state import Fighter, Gun
from wartable.underhive.status import foes
from wartable.underhive.strides import Stride
from wartable.underhive.terrain import Marker
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.underhive.activating import switch_to
from wartable_app.tables.underhive.aiming import Aiming
from wartable_app.tables.underhive.brawling import Charging
from wartable_app.tables.underhive.fixtures import fixture_at, in_doorway, uses, why_not_use
from wartable_app.tables.underhive.lights import Light
from wartable_app.tables.underhive.mode import (
    Chore,
    Deciding,
    Mode,
    Odds,
    Offer,
    Ring,
    Spot,
    ending_buttons,
    named,
)
from wartable_app.tables.underhive.picking import Picking, light_piece
from wartable_app.tables.underhive.turning import Turning
from wartable_app.tables.underhive.walking import Walking
from wartable_app.widgets import Button, Confirm, Widget, Words

_MOVES = ("move", "crawl", "take-cover", "grapnel", "run-and-gun")
_SHOTS = ("shoot", "blind-fire", "fire-through")
_TURN, _USE = "turn", "use"
_POINTER = 0.4
"""How near the tip of its pointer a drag turns the fighter."""


class Acting(Deciding):
    title = "turn"

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self.fighter = battle.fighter[decision.about["fighter"]]
        assert battle.state.activation is not None
        self._activation = battle.state.activation
        self.entries = {each.name: each for each in menu(battle)}
        self._open = [name for name, each in self.entries.items() if not each.bar]
        self._may_turn = not host.refusal(Turn(self.fighter.facing))
        self._armed = any(each.shoots for each in usable(battle, self.fighter))
        self._tools: dict[str, Mode] = {}
        self._guns: tuple[Gun, ...] = ()
        self.chosen: str | None = (
            "shoot" if self._activation.aim and "shoot" in self._open else None
        )
        """The tool that the player has asked for."""
        self._moving = next((each for each in _MOVES[:2] if each in self.entries), "")
        self._shooting = next((each for each in _SHOTS if each in self.entries), "")
        self._name = self._tool_for(None)

    # The tools

    @property
    def tool(self) -> Mode:
        return self._tool(self._name)

    def _tool(self, name: str) -> Mode:
        if name not in self._tools:
            tool = self._tools[name] = self._make(name)
            tool.changed = lambda: self._tool_changed(tool)
            if isinstance(tool, Aiming):
                tool.take_up(self._guns)
        return self._tools[name]

    def _tool_changed(self, tool: Mode) -> None:
        if isinstance(tool, Aiming):
            self._arm(tool.guns)
        self.changed()

    def _make(self, name: str) -> Mode:
        host, battle, decision, fighter = self.host, self.battle, self.decision, self.fighter
        if name in _MOVES:
            stride, action = stride_for(battle, fighter, name), self.entries[name].options[0]
            return Walking(host, battle, decision, stride, action, self._second_move(name))
        if name in _SHOTS:
            return Aiming(host, battle, decision, stance(battle, fighter, name))
        if name == "aim":
            aimed = after_aiming(battle, fighter)
            return Aiming(host, battle, decision, aimed, self.entries[name].options[0])
        if name == "charge":
            return Charging(host, battle, decision)
        if name == _TURN:
            return Turning(host, battle, decision, host.choose)
        if name == _USE:
            return Picking(host, battle, decision, uses(decision.options) or [DONE])
        if name in self._open:
            return Picking(host, battle, decision, self.entries[name].options)
        return Deciding(host, battle, decision)

    def _second_move(self, name: str) -> Stride | None:
        """Not by the book, where it would measure farther than the fighter may now move."""
        battle, activation = self.battle, self._activation
        if name != "move" or activation.left < 2 or not battle.state.open_measuring:
            return None
        later = Battle(battle.state.copy(), battle.content, [])
        later.state.activation = replace(activation, taken=(*activation.taken, name))
        return stride_for(later, later.fighter[self.fighter.id], name)

    @property
    def _usable(self) -> Picking:
        tool = self._tool(_USE)
        assert isinstance(tool, Picking)
        return tool

    def _tool_for(self, spot: Spot | None) -> str:
        if self.chosen:
            return self.chosen
        floor = self._moving if self._moving in self._open else ""
        if spot is None:
            return floor
        piece = spot.piece
        if self._usable.pointed(spot) and not in_doorway(spot) and not self._is_foe(spot):
            return _USE
        if fixture_at(spot):
            return ""
        if isinstance(piece, Marker) and self._shooting in self._open:
            shots = self.entries[self._shooting].options
            if any(isinstance(each, Shoot) and each.target == piece.id for each in shots):
                return self._shooting
        if spot.fighter is None or spot.fighter.seat == self.fighter.seat:
            return floor
        if self._is_foe(spot):
            return "fight" if "fight" in self._open else ""
        if not self._armed and "charge" in self._open:
            return "charge"
        through = self.entries.get("fire-through")
        if through and any(
            getattr(each, "target", "") == spot.fighter.id for each in through.options
        ):
            return through.name
        return self._shooting if self._armed and self._affords(self._shooting) else ""

    def _is_foe(self, spot: Spot) -> bool:
        return spot.fighter in foes(self.battle, self.fighter)

    def _affords(self, name: str) -> bool:
        """Whether only the lack of a target could stand in its way."""
        entry = self.entries.get(name)
        return entry is not None and (not entry.bar or entry.bar.rule == entry.rule)

    def _choose_tool(self, name: str | None) -> None:
        self.chosen = name
        self._tools.pop(_TURN, None)
        self.hover(self.spot)

    def _arm(self, guns: tuple[Gun, ...]) -> None:
        self._guns = guns
        for tool in self._tools.values():
            if isinstance(tool, Aiming):
                tool.take_up(guns)

    @property
    def _aiming(self) -> Aiming | None:
        """The tool that holds the weapons."""
        tool = self.tool
        if not isinstance(tool, Aiming) and self._armed and self._affords(self._shooting):
            tool = self._tool(self._shooting)
        return tool if isinstance(tool, Aiming) else None

    # What it shows

    def handles(self, option: Option) -> bool:
        return True

    def instruction(self) -> Words | None:
        who, spot = named(self.fighter), self.spot
        if self.chosen or self.tool.clickable or isinstance(self.tool, Aiming):
            return self.tool.instruction()
        if spot and self._switches_to(spot.fighter):
            assert spot.fighter is not None
            return ["Click to activate ", named(spot.fighter), " instead."]
        if spot and fixture_at(spot) and (why := self._why_not(spot)):
            return why.reason
        if "fight" in self._open and foes(self.battle, self.fighter):
            return [who, " is Engaged. Click the foe to fight, or Retreat."]
        if "stand-up" in self._open:
            return [who, " is Pinned. Stand Up, or click in the outlined area to crawl."]
        if self._moving not in self._open:
            return ["Choose an action for ", who, ", or end the activation."]
        if self._aiming and self._aiming.targets:
            return ["Click a ringed enemy to shoot, or the outlined area to move ", who, "."]
        turn = spot and spot.fighter is self.fighter and self._may_turn
        other = "drag from it to turn" if turn else "choose an action"
        return ["Click in the outlined area to move ", who, f", or {other}."]

    def offer(self) -> Offer:
        arms = self._aiming.offer() if self._aiming else Offer()
        lit = self._name if self.chosen or self.tool.clickable else None
        stat = self.tool.offer().stat if self.chosen else arms.stat
        return arms._replace(entries=[*self.entries.values()], lit=lit, stat=stat)

    def buttons(self) -> list[Widget]:
        buttons = self.tool.buttons() if self.chosen else []
        if not self.chosen and self._aiming:
            buttons = self._aiming.buttons()
        if self.chosen == "aim":
            aim = partial(self.host.choose, self.entries["aim"].options[0])
            buttons.append(Button("Only aim", aim, icon="crosshairs-gps"))
        if self._may_turn and not self.chosen:
            turn = partial(self.act, _TURN)
            buttons.append(Button("Turn, for free", turn, icon="refresh", action="underhive.turn"))
        if not any(each.action == "table.go" for each in buttons):
            end = self.after_watching.guard(self._end)
            buttons += ending_buttons("End activation", end, primary=not self._open)
        return buttons

    def _end(self) -> None:
        app, end = self.host.app, partial(self.host.choose, DONE)
        if self._activation.taken or not self._open:
            end()
        else:
            words = f"{self.fighter.name} has not taken an action yet."
            app.push(Confirm(app, "End the activation?", words, end, yes="End it"))

    def odds(self) -> Odds | None:
        return self.tool.odds()

    def preparations(self) -> list[Chore]:
        return self._aiming.preparations() if self._aiming else []

    def focus(self) -> Sequence[Point]:
        return [self.fighter.at]

    def lights(self) -> tuple[Light, ...]:
        lights = self.tool.lights()
        if self.chosen or self._moving not in self._open:
            return lights
        sight, reach = self._tool(self._moving).lights()
        return (lights[0] if lights else sight), reach

    def rings(self) -> Mapping[str, Ring]:
        rings: dict[str, Ring] = {}
        if not (self.chosen or self.tool.clickable):
            shootable = self._aiming.targets if self._aiming else ()
            engaged = [each.id for each in foes(self.battle, self.fighter)]
            rings = dict.fromkeys([*shootable, *engaged, *self._usable.named], "choice")
        return {**rings, **self.tool.rings(), self.fighter.id: "selected"}

    def facings(self) -> Mapping[str, float]:
        return self.tool.facings()

    def draw_floor(self, surface: Surface, lens: Lens, scale: float) -> None:
        self.tool.draw_floor(surface, lens, scale)

    def draw_over(self, surface: Surface, lens: Lens, scale: float) -> None:
        if not self.chosen and self._name != _USE:
            for piece in filter(None, map(self.battle.state.terrain.piece, self._usable.named)):
                light_piece(surface, lens, piece, pointed=False)
        self.tool.draw_over(surface, lens, scale)

    @property
    def clickable(self) -> bool:
        return self.tool.clickable or self._name == "fight"

    # Input

    def hover(self, spot: Spot | None) -> None:
        name = self._tool_for(spot)
        if name != self._name:
            self.tool.spot = None
            self.tool.hover(None)
        self._name = name
        self.tool.spot = spot
        own = spot is not None and spot.fighter is self.fighter and isinstance(self.tool, Walking)
        self.tool.hover(None if own else spot)
        self.inspects = self.tool.inspects and not self.clickable

    def _switches_to(self, other: Fighter | None) -> bool:
        fresh = not self._activation.taken and not self._activation.ordered and not self.chosen
        fresh = fresh and len(self.battle.state.group) <= 1 and not self.tool.clickable
        return bool(fresh and other and other.seat == self.fighter.seat and other.ready)

    def click(self, spot: Spot) -> None:
        self.hover(spot)
        other = spot.fighter
        if self._name == "fight" and not self.chosen:
            self.act("fight")
        elif other and other.seat == self.fighter.seat and not self.tool.clickable:
            self.click_listed(other)
        elif self._name:
            self.tool.click(spot)
        elif why := self._why_not(spot):
            self.refuse(why)

    def _why_not(self, spot: Spot) -> IllegalChoice | None:
        if fixture := fixture_at(spot):
            return why_not_use(self.host, self.battle, self.fighter, fixture)
        entry = self.entries.get(self._shooting if spot.fighter else self._moving)
        return entry.bar if entry else self.host.refusal(Act("shoot" if spot.fighter else "move"))

    def click_listed(self, fighter: Fighter) -> None:
        if fighter.seat != self.fighter.seat:
            self.click(Spot(fighter.at, fighter))
        elif fighter is not self.fighter and not (
            self._switches_to(fighter) and switch_to(self.host, fighter)
        ):
            self.host.app.refuse(
                f"{self.fighter.name} is acting. End that activation first.", self.decision.rule
            )

    def grip(self, spot: Spot) -> bool:
        if spot.fighter is None and self._may_turn and not self.chosen:
            tip = ahead(
                self.fighter.at, self.fighter.facing, 1.5 * self.battle.radius(self.fighter)
            )
            spot = spot._replace(fighter=self.fighter) if dist(tip, spot.at) < _POINTER else spot
        if spot.fighter is self.fighter and self._may_turn:
            self._choose_tool(_TURN)
        return self.tool.grip(spot)

    def drag(self, spot: Spot) -> None:
        self.tool.drag(spot)

    def drop(self, spot: Spot) -> None:
        self.tool.drop(spot)

    def rotate(self, steps: int) -> None:
        ghost = isinstance(self.tool, Walking) and self.tool.clickable
        if not ghost and self.chosen != _TURN:
            if why := self.host.refusal(Turn(self.fighter.facing)):
                self.refuse(why)
                return
            self.spot = None
            self._choose_tool(_TURN)
        self.tool.rotate(steps)

    def act(self, action: str) -> None:
        entry: Entry | None = self.entries.get(action)
        aimed_shot = action == "aim" and self._activation.left > 1 and "shoot" in self._open
        if action == self.chosen:
            self._choose_tool(None)
        elif entry is None or aimed_shot or action in (*_MOVES, *_SHOTS, "charge"):
            self._choose_tool(action)
        elif len(entry.options) == 1:
            self.host.choose(entry.options[0])
        else:
            self._choose_tool(action)
        self.changed()

    def pick_weapon(self, gun: Gun) -> None:
        if aiming := self._aiming:
            aiming.pick_weapon(gun)
            self._arm(aiming.guns)
            weapon = wielded(self.battle, self.fighter, gun)
            if weapon and weapon.area and not isinstance(self.tool, Aiming):
                self._choose_tool(self._shooting)

    def next_fighter(self) -> None:
        """The next Ready fighter in place of this one, while nothing has been done."""
        gang = self.battle.on_table(self.fighter.seat)
        after = gang.index(self.fighter) + 1
        if other := next(filter(self._switches_to, [*gang[after:], *gang[:after]]), None):
            switch_to(self.host, other)

    def back(self) -> bool:
        if self.tool.back():
            return True
        if self.chosen:
            self._choose_tool(None)
            return True
        untouched = not self._activation.taken and not self._activation.ordered
        return untouched and self.host.take_back()
