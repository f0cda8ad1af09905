"""An activation, or an action that a card grants: select a fighter, then click where it acts."""

from collections.abc import Mapping
from functools import partial

from wartable.engine.options import PASS, Option, Pass
from wartable.engine.requests import Decision
from wartable.engine.words import uncapitalised
from wartable.errors import IllegalChoice
from wartable.geometry.hexes import Hex
from wartable.underworlds import actions, characteristics, rounds, targeting
from wartable.underworlds.actions import ATTACK
from wartable.underworlds.battle import Battle
from wartable.underworlds.faults import Fault
from wartable.underworlds.options import Act, DrawPower, PlayCard, Strike, SwapObjective
from wartable.underworlds.paths import Walk
from wartable.underworlds.state import CHARGE, HIDDEN, MOVE, Fighter, Player
from wartable_app.art import panels, text
from wartable_app.tables.kit import Host
from wartable_app.tables.underworlds.camera import Spot
from wartable_app.tables.underworlds.cards import card_note
from wartable_app.tables.underworlds.journeys import Charges, Journey, aim_standing, longest_first
from wartable_app.tables.underworlds.marks import Marks
from wartable_app.tables.underworlds.mode import Aim, Deciding, named
from wartable_app.tables.underworlds.picking import route_words
from wartable_app.widgets import Button, Caption, Confirm, Panel, Text, Widget, Words

_OUT_OF_REACH = "underworlds.charge.both-parts"
_UNSEEN = "underworlds.sight.line"


def _about(fighter: Fighter, fault: Fault) -> Fault:
    """A reason such as "Has charged this round." as a whole sentence."""
    if not fault.reason.startswith(("Has ", "Is ", "Already ")):
        return fault
    return fault._replace(reason=f"{fighter.name} {uncapitalised(fault.reason)}")


class Activating(Deciding):
    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self._acts = [each for each in decision.options if isinstance(each, Act)]
        movers = [each for each in self._acts if each.action in (MOVE, ATTACK)] or self._acts
        self._end: Hex | None = None
        """Where the player has chosen to end a Charge."""
        self._journey: Journey | None = None
        self._charges: Charges | None = None
        self._strikes: list[Strike] = []
        if movers:
            self._select(battle.fighter[movers[0].fighter])

    def _select(self, fighter: Fighter) -> None:
        battle, field = self.battle, self.battle.field
        self.selected = fighter.id
        self.action = self.weapon = self._end = self._journey = self._charges = None
        self._strikes = []
        if self._may(ATTACK):
            found = targeting.strikes(battle, fighter)
            self._strikes = [Strike(weapon.name, target.id) for weapon, target in found]
        if self._may(MOVE):
            walk = Walk(battle, fighter, characteristics.move(battle, fighter, moving=True))
            self._journey = Journey(walk, field.each(walk.ends()))
            if self._may(CHARGE):
                ends = targeting.charge_ends(battle, fighter, walk.ends())
                self._charges = Charges(self._journey, field.each(ends), self.host.shows_odds)

    @property
    def _fighter(self) -> Fighter:
        return self.battle.fighter[self.selected or ""]

    @property
    def _player(self) -> Player:
        return self.battle.players[self.decision.seat]

    @property
    def _ready(self) -> bool:
        return not rounds.activation_fault(self._fighter)

    def _may(self, action: str) -> bool:
        return Act(self.selected or "", action) in self._acts

    def _means(self, action: str) -> bool:
        """Whether a click on the board may be taken as this action."""
        return self.action in (None, action) and self._may(action)

    def _reach(self) -> tuple[Hex, ...]:
        if self._journey and self._means(MOVE):
            return self._journey.ends
        if self._charges and self.action == CHARGE:
            return tuple(dict.fromkeys(end for end, _ in self._charges.strikes()))
        return ()

    def _targets(self) -> list[Fighter]:
        strikes = list(self._strikes) if self._means(ATTACK) else []
        if self._charges and self._means(CHARGE):
            strikes += [strike for _, strike in self._charges.strikes(self._end)]
        return [self.battle.fighter[key] for key in dict.fromkeys(each.target for each in strikes)]

    # Showing

    def actions(self) -> Mapping[str, Fault | None]:
        if self.selected is None:
            return {}
        unready = rounds.activation_fault(self._fighter)
        faults = actions.action_faults(self.battle, self._fighter)
        return {name: None if self._may(name) else unready or each for name, each in faults.items()}

    def aim(self, spot: Spot | None) -> Aim | None:
        target = self.fighter_at(spot.at) if spot else None
        if not (spot and target and self.selected):
            return None
        strikes = [each for each in self._strikes if each.target == target.id]
        if strikes and self._means(ATTACK):
            suggests = self.host.shows_odds
            return aim_standing(self.battle, self.selected, strikes, self.weapon, False, suggests)
        if self._charges and self._means(CHARGE):
            return self._charges.aim(target.id, spot.lean, self.weapon, self._end)
        return None

    def marks(self, spot: Spot | None) -> Marks:
        if self.selected is None:
            return Marks()
        reach, aim, journey = self._reach(), self.aim(spot), self._journey
        targets = tuple(each.at for each in self._targets() if each.at)
        marks = Marks(self.selected, reach, targets=targets)
        end = self._end or (journey.via[-1] if journey and journey.via else None)
        if aim and spot and (start := aim.charge_to or self._fighter.at):
            end = aim.charge_to
            marks = marks._replace(pointed=spot.at, arrow=(start, spot.at))
        elif spot and spot.at in reach and not self._end:
            end = spot.at
        if journey and end:
            ghost = self.selected, end
            marks = marks._replace(path=journey.path(end), ghost=ghost, waypoints=journey.via)
        return marks

    def instruction(self, spot: Spot | None) -> Words | None:
        if self.selected is None:
            swap = ", swap an objective," if self._player.objectives else ""
            return f"No fighter can act. Draw a card{swap} or pass."
        name, targets = named(self._fighter), self._targets()
        if aim := self.aim(spot):
            target = named(self.battle.fighter[aim.strike.target])
            click = f"Click to {'charge' if aim.route else 'attack'} "
            if aim.barred:
                return [click, target, f". {aim.left_out}"]
            if aim.route and not self._end:
                return ["Click to charge ", target, ". Point at a side to come from there."]
            if not aim.route and self._means(CHARGE):
                key = self.host.app.keymap.key_for("underworlds.charge")
                return ["Click to attack ", target, f" from here, or press {key} to charge."]
            return [click, target, "."]
        if self._journey and spot and spot.at in self._reach() and not self._end:
            verb = "charge" if self.action == CHARGE else "move"
            return route_words(self._journey, spot.at, verb)
        enemy = named(targets[0]) if len(targets) == 1 else "an outlined enemy"
        if self.action == CHARGE and not self._end:
            return ["Click ", enemy, " to charge, or first a lit hex to charge to."]
        if targets and self._means(MOVE):
            verb = "attack" if self._strikes else "charge"
            return ["Click ", enemy, f" to {verb}, or a lit hex to move ", name, "."]
        if targets:
            return ["Click ", enemy, " to attack with ", name, "."]
        if self._means(MOVE):
            return ["Click a lit hex to move ", name, ", or pick another fighter."]
        if fault := rounds.activation_fault(self._fighter):
            return [name, f" {uncapitalised(fault.reason)} Pick another fighter."]
        if unseen := self._unseen():
            return [name, " can’t move, and can’t see ", named(unseen), " to attack."]
        return [name, " can’t move, and has no enemy in range. Pick another action or fighter."]

    def _unseen(self) -> Fighter | None:
        """An enemy that is in range, but out of sight."""
        enemies = (each for each in self.battle.enemies(self._fighter.seat) if each.at)
        faults = ((each, self._target_fault(each)) for each in enemies)
        return next((each for each, fault in faults if fault and fault.rule == _UNSEEN), None)

    def _target_fault(self, enemy: Fighter) -> Fault | None:
        battle, fighter = self.battle, self._fighter
        weapons = longest_first(battle, fighter)
        faults = (targeting.target_fault(battle, fighter, each, enemy) for each in weapons)
        return next(filter(None, faults), None)

    def handles(self, option: Option) -> bool:
        return isinstance(option, Act | DrawPower | SwapObjective | Pass)

    def buttons(self) -> list[Widget]:
        if PASS not in self.decision.options:
            return [*([card_note(self.card)] if self.card else []), *super().buttons()]

        def offer() -> None:
            actions = self._player_actions(button.rect.width / button.scale)
            button.screen.open_popover(actions, button.rect)

        button = Button(
            "Draw a card or pass",
            offer,
            icon="cards",
            action="underworlds.player-action",
            name="player-action",
        )
        return [button]

    def _player_actions(self, width: float) -> Widget:
        host = self.host

        def choose(option: Option) -> None:
            host.app.top.close_popover()
            host.choose(option)

        def button(option: Option, icon: str, action: str | None = None) -> Button:
            refusal = host.refusal(option)
            reason = refusal.reason if refusal else ""
            press = partial(choose, option)
            return Button(str(option), press, icon=icon, action=action, disabled=reason)

        swaps = [each for each in self.decision.options if isinstance(each, SwapObjective)]
        look = f"To swap an objective, first press {host.app.keymap.key_for('table.look')} to look."
        return Panel(
            Caption("Instead of a fighter"),
            button(
                DrawPower(label=f"Draw a {self.battle.power_card}"), "cards", "underworlds.draw"
            ),
            *(button(each, "swap-horizontal") for each in swaps),
            Text(look, text.SMALL) if HIDDEN in self._player.objectives else None,
            button(Pass(label="Pass this activation"), "skip-next", "underworlds.player-action"),
            look=panels.FLOATING,
            min_width=width,
        )

    # Answering

    def act(self, action: str) -> None:
        if self.actions().get(action):
            unseen = self._unseen() if action == ATTACK and self._ready else None
            self.refuse((unseen and self._target_fault(unseen)) or self._fault(action))
        elif action in (MOVE, ATTACK, CHARGE):
            self.action, self._end = None if self.action == action else action, None
        else:
            self.host.choose(Act(self._fighter.id, action))

    def click(self, spot: Spot, shift: bool) -> None:
        other = self.fighter_at(spot.at)
        if other and other.seat == self.decision.seat:
            self.click_listed(other)
        elif aim := self.aim(spot):
            route = [aim.route] if aim.route else []
            self.host.choose(Act(aim.fighter, CHARGE if route else ATTACK), *route, aim.strike)
        elif self.selected and other:
            self.refuse(self._why_no_attack(other))
        elif self.selected:
            try:
                self._click_hex(spot.at, shift)
            except IllegalChoice as refusal:
                self.refuse(Fault(refusal.rule, refusal.reason))

    def click_listed(self, fighter: Fighter) -> None:
        if fighter.seat != self.decision.seat:
            self.refuse(Fault(self.decision.rule, f"{fighter.name} is not in your warband."))
        elif fighter.at is None and not fighter.out:
            self.refuse(Fault(self.decision.rule, f"{fighter.name} is not on the battlefield yet."))
        elif fighter.at is None or self.decision.about.get("fighter", fighter.id) != fighter.id:
            fault = rounds.activation_fault(fighter)
            fault = fault or Fault(self.decision.rule, self.decision.prompt)
            self.refuse(_about(fighter, fault))
        else:
            self._select(fighter)

    def _click_hex(self, at: Hex, shift: bool) -> None:
        journey = self._journey
        if journey is None:
            raise IllegalChoice(*self._fault(MOVE))
        if self.action == ATTACK:
            words = self.host.app.keymap.spell("Pick an enemy, or press {key:back}.")
            raise IllegalChoice("underworlds.combat.declare", words)
        if shift:
            self._end = None
            journey.add_waypoint(at)
            return
        journey.walk.path(journey.route(at))
        if self.action != CHARGE:
            self.host.choose(Act(self._fighter.id, MOVE), journey.route(at))
        elif at in self._reach():
            self._end = None if at == self._end else at
        else:
            raise IllegalChoice(_OUT_OF_REACH, "There is no target from that hex.")

    def _fault(self, action: str) -> Fault:
        fault = self.actions()[action] or Fault(self.decision.rule, self.decision.prompt)
        return _about(self._fighter, fault)

    def _why_no_attack(self, enemy: Fighter) -> Fault:
        fighter = self._fighter
        if not self._ready:
            return self._fault(ATTACK)
        if self.action == MOVE:
            return Fault("underworlds.hex.occupied-and-empty", "That hex is occupied.")
        if self._means(MOVE) or self.action == CHARGE:
            where = "from that hex" if self._end else "with a Charge"
            return Fault(_OUT_OF_REACH, f"{fighter.name} can’t reach {enemy.name} {where}.")
        return self._target_fault(enemy) or self._fault(ATTACK)

    def click_card(self, card: str) -> bool:
        swap, printed = SwapObjective(card), self.battle.content.cards[card]
        if swap in self.decision.options:
            words = "It is discarded and you draw another objective. That takes this activation."
            choose, app = partial(self.host.choose, swap), self.host.app
            app.push(Confirm(app, f"Swap {printed.name}?", words, choose, yes="Swap it"))
        elif printed.type != "objective":
            self.host.choose(PlayCard(card))
        return True

    def back(self) -> bool:
        if self._end:
            self._end = None
        elif self._journey and self._journey.via:
            self._journey.via = self._journey.via[:-1]
        elif self.action:
            self.action = None
        else:
            return self.decision.kind != "activation" and self.host.take_back()
        return True
