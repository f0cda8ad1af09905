"""Shooting and fighting: one click for the best weapons at one target, or weapon by weapon."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial

from pygame import Surface

from wartable.doubles.battle import Battle
from wartable.doubles.combat import aiming, forecast, shooting
from wartable.doubles.combat.forecast import Forecast
from wartable.doubles.combat.reach import Reach
from wartable.doubles.mission import tasks
from wartable.doubles.options import Act, Aim, Attack
from wartable.doubles.state import Unit
from wartable.engine.clerk import Pick
from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.engine.words import capitalised
from wartable.errors import IllegalChoice
from wartable_app.art import palette, text
from wartable_app.tables.choices import option_buttons
from wartable_app.tables.doubles.loadout import Loadout
from wartable_app.tables.doubles.mode import Deciding, Mode, Spot, Targeting, named
from wartable_app.tables.doubles.panels import odds
from wartable_app.tables.doubles.panels.weapon_tray import WeaponTray
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.massed import outlines
from wartable_app.tables.massed.mode import ending
from wartable_app.tables.parts import main_button
from wartable_app.widgets import Button, Flow, Widget, Words

_MOST_RANGES = 2


def attacking(host: Host, battle: Battle, decision: Decision) -> Mode:
    acts = any(isinstance(each, Attack | Act | Pick) for each in decision.options)
    return (Attacking if acts else _NoTargets)(host, battle, decision)


class _NoTargets(Deciding):
    """Only a stratagem is left."""

    title = "shooting"

    def instruction(self) -> Words:
        return "No unit has a target. Use an ability, or end your shooting."

    def handles(self, option: Option) -> bool:
        return True

    def buttons(self) -> list[Widget]:
        return ending(self, primary=True)


class Attacking(Targeting):
    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        self._melee = decision.kind == "fight" or bool(decision.about.get("melee"))
        self.title, self.verb = ("fight", "Fight") if self._melee else ("shooting", "Shoot")
        answers: dict[str, dict[str, Option]] = {}
        self._others: dict[str, list[Option]] = {}
        """By unit: its mission actions, an overrun, and attacks that spare some weapons."""
        for each in decision.options:
            if isinstance(each, Attack | Act | Pick):
                id_ = each.what if isinstance(each, Pick) else each.unit
                own = answers.setdefault(id_, {})
                if (
                    not isinstance(each, Attack)
                    or own.setdefault(each.aims[0].target, each) != each
                ):
                    self._others.setdefault(id_, []).append(each)
        self._reach: Reach
        self._tray: WeaponTray | None = None
        self._forecasts: dict[Attack, Forecast] = {}
        self._split_cards: dict[Attack, Widget] = {}
        super().__init__(host, battle, decision, answers)

    def take(self, unit: Unit) -> None:
        """Slain models that make their last attacks stand in for their unit."""
        about = self.decision.about
        if (ids := about.get("models")) and ids != tuple(each.id for each in unit.models):
            every = {each.id: each for each in (*unit.fallen, *unit.models)}
            unit = replace(unit, models=tuple(every[each] for each in ids))
        only = self.battle.unit[about["targets"][0]] if len(about.get("targets", ())) == 1 else None
        snap = bool(about.get("snap"))
        self._reach = Reach(self.battle, unit, melee=self._melee, snap=snap, only=only)
        self._tray = None
        super().take(unit)

    def _all_at(self, target: Unit) -> Attack:
        answer = self.answers[self.unit.id][target.id]
        assert isinstance(answer, Attack)
        return answer

    @property
    def _attack(self) -> Attack | None:
        if self._tray is None:
            return self._all_at(self.target) if self.target else None
        attack = self._tray.loadout.attack
        return attack if attack.aims else None

    def _forecast(self, attack: Attack) -> Forecast:
        if attack not in self._forecasts:
            arms = aiming.read(self._reach, attack.aims, partial=True)
            self._forecasts[attack] = forecast.of_arms(self.battle, self.unit, arms)
        return self._forecasts[attack]

    def worth(self, target: Unit) -> float:
        """In points."""
        toll = self._forecast(self._all_at(target)).tolls[target.id]
        wounds = sum(
            self.battle.kind(target, e).stats.wounds for e in (*target.models, *target.fallen)
        )
        return toll.damage * sum(each.points for each in self.battle.squads(target)) / wounds

    def note(self, target: Unit) -> str:
        return odds.brief(self._forecast(self._all_at(target)).tolls[target.id], target)

    def card(self, target: Unit) -> Widget | None:
        return self._card(self._all_at(target))

    def _card(self, attack: Attack) -> Widget:
        return odds.attack(
            self.battle, self.verb, self.unit, self._forecast(attack), self.decision.rule
        )

    def why_not(self, target: Unit) -> IllegalChoice | None:
        """What stops the weapon that reaches farthest."""
        if target.team == self.unit.team:
            words = f"{target.name} is your teammate’s, and acts when your teammate goes next."
            return IllegalChoice("doubles.sequence.shared-turn", words)
        ways = [(e, index) for e in self._reach.held for index in self._reach.profiles(e.weapon)]
        if not ways:
            return IllegalChoice(self.decision.rule, f"{self.unit.name} has no weapon for that.")
        held, index = max(ways, key=lambda each: each[0].weapon.profiles[each[1]].range)
        aim = Aim(held.weapon.id, index, target.id, (), held.bearer[0])
        return self.host.refusal(Attack(self.unit.id, (aim,)))

    def why_idle(self, unit: Unit) -> IllegalChoice | None:
        if self.decision.kind == "aim":
            return IllegalChoice(self.decision.rule, f"This choice is for {self.unit.name}.")
        if self._melee:
            return self.host.refusal(Pick(unit.id))
        if barred := shooting.why_not(self.battle, unit):
            return IllegalChoice(self.battle.cite(barred[0]), barred[1])
        if Reach(self.battle, unit).hurried:
            reason = f"{unit.name} has advanced, and has no Assault weapon with a target."
            return IllegalChoice(self.battle.cite("shooting.assault"), reason)
        return IllegalChoice(self.decision.rule, f"No enemy is in sight and range of {unit.name}.")

    # What it shows

    def instruction(self) -> Words:
        if self._tray:
            weapon = text.strong(self._tray.lit.weapon.name, palette.GOLD)
            return ["Click a target for ", weapon, ", or models to add or drop."]
        others = ", or pick another unit" * (len(self.answers) > 1)
        if not self.targets:
            return [named(self.unit), f" has no target. Choose what it does{others}."]
        if any(isinstance(each, Act) for each in self._others.get(self.unit.id, ())):
            return ["Click a target for ", named(self.unit), ", or start its action instead."]
        shot = "snap shot by" if self._reach.snap else "target for"
        return [
            f"Click a {'target for a ' * self._reach.snap}{shot} ",
            named(self.unit),
            f"{others}.",
        ]

    def odds(self) -> Widget | None:
        if self._tray is None:
            return super().odds()
        if (attack := self._attack) is None or not self.host.shows_odds:
            return None
        if attack not in self._split_cards:
            self._split_cards[attack] = self._card(attack)
        return self._split_cards[attack]

    def notes(self) -> Mapping[str, str]:
        return {} if self._tray else super().notes()

    def tray(self) -> Widget | None:
        return self._tray

    def buttons(self) -> list[Widget]:
        if self._tray:
            attack = self._tray.loadout.attack
            roll = main_button("Roll", partial(self.host.choose, attack))
            return [self._toggle_button("All at one target"), roll, *ending(self)]
        toggle = [self._toggle_button("Weapon by weapon")] if self.targets else []
        return [*self._barred_actions(), *self._other_buttons(), *toggle, *super().buttons()]

    def _barred_actions(self) -> list[Widget]:
        """Those that the team's cards give and this unit cannot start, each locked with why."""
        id_, buttons = self.unit.id, list[Widget]()
        open_ = {each.action for each in self._others.get(id_, ()) if isinstance(each, Act)}
        given = tasks.given(self.battle, self.unit.team) if self.decision.kind == "shoot" else []
        for action in (each for each in given if each.id not in open_):
            if refusal := self.host.refusal(Act(id_, action.id, "")):
                button = Button(action.name, lambda: None, icon="lock", size=14, height=28)
                button.name, button.disabled = f"barred {action.id}", refusal.reason
                buttons.append(button)
        return [Flow(*buttons, gap=5)] if len(buttons) > 1 else buttons

    def _toggle_button(self, words: str) -> Widget:
        button = Button(words, self._toggle, icon="call-split", size=15, height=32)
        button.action = "massed.split"
        button.tooltip = (
            "Choose each weapon’s profile, models and target, and the order of rolling."
        )
        return button

    def _other_buttons(self) -> list[Widget]:
        """Each goes without the unit's name, which the prompt has."""
        target, prefix = self.target.id if self.target else "", f"{self.unit.name}: "
        options = self._others.get(self.unit.id, [])
        options = [e for e in options if not isinstance(e, Attack) or e.aims[0].target == target]
        brief = [
            replace(each, label=capitalised(str(each).removeprefix(prefix))) for each in options
        ]
        if len(brief) == 1 and not self.targets:
            return [main_button(str(brief[0]), partial(self.host.choose, brief[0]))]
        return [option_buttons(brief, self.host.choose, most_height=96)] if brief else []

    def ranges(self) -> Collection[float]:
        reach = self._reach
        every = {e.weapon.profiles[n].range for e in reach.held for n in reach.profiles(e.weapon)}
        return sorted(every - {0}, reverse=True)[:_MOST_RANGES]

    def aimed_at(self) -> list[Unit]:
        aims = self._attack.aims if self._attack else ()
        return [self.battle.unit[each] for each in dict.fromkeys(aim.target for aim in aims)]

    def draw_over(self, surface: Surface, lens: Lens, scale: float) -> None:
        """The models that do not attack are greyed, and those of the lit weapon ringed."""
        attack, tray = self._attack, self._tray
        if self.unit is not self.battle.unit[self.unit.id]:
            self.figures.draw(surface, lens, self.unit)
        if attack is None or any(each.passenger for each in attack.aims):
            return
        able = {model for aim in attack.aims for model in aim.models}
        for model in self.unit.models:
            base = lens.pixel(model.at), self.figures.radius(self.unit, model) * lens.inch
            if model.id not in able and self.host.shows_sight:
                outlines.draw_blank(surface, *base)
            if tray and model.id in tray.lit.models:
                outlines.draw_collar(surface, *base, palette.GOLD)

    # Input

    def click(self, spot: Spot) -> None:
        tray = self._tray
        if not (tray and spot.unit and spot.unit.id == self.unit.id):
            super().click(spot)
        elif spot.model and not tray.lit.passenger:
            line, loadout = tray.lit, tray.loadout
            if spot.model.id in line.models:
                loadout.set_aside(spot.model.id, line)
            elif any(spot.model.id in each.models for each in loadout.siblings(line)):
                loadout.move(spot.model.id, line)
            else:
                self.refuse(
                    IllegalChoice(self.decision.rule, f"That model has no {line.weapon.name}.")
                )
            tray.light(line)

    def pick(self, target: Unit) -> None:
        if (tray := self._tray) is None:
            super().pick(target)
            return
        line, lines = tray.lit, tray.loadout.lines
        if target in tray.loadout.targets(line):
            tray.loadout.aim(line, target.id)
            tray.light(next((e for e in lines[lines.index(line) + 1 :] if e.target), line))
            return
        aim = Aim(line.weapon.id, line.profile, target.id, tuple(line.models), line.passenger)
        if refusal := self.host.refusal(Attack(self.unit.id, (aim,))):
            self.refuse(refusal)

    def back(self) -> bool:
        was_open, self._tray = self._tray is not None, None
        return was_open

    def _toggle(self) -> None:
        if not self.back():
            start = self._all_at(self.target or self.targets[0])
            self._tray = WeaponTray(Loadout(self._reach, start), self.changed)
        self.changed()
