"""Shooting, overwatch and melee: one click for everything at one target, or a target by weapon."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from pygame import Surface

from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.errors import IllegalChoice
from wartable.fantasy import forecast, shooting
from wartable.fantasy.battle import Battle
from wartable.fantasy.content import Weapon
from wartable.fantasy.declaring import why_not_at
from wartable.fantasy.options import Aim, Attack
from wartable.fantasy.pools import Pool, eligible, pools_for, weapons_of
from wartable.fantasy.state import Unit
from wartable_app.art import palette, panels, text
from wartable_app.tables.fantasy.mode import Targeting
from wartable_app.tables.fantasy.panels import odds
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.massed import outlines
from wartable_app.tables.massed.mode import ending, named
from wartable_app.tables.massed.outlines import Ring
from wartable_app.tables.parts import main_button
from wartable_app.widgets import Button, Caption, Dropdown, Label, Panel, Row, Widget, Words

_KINDS = {
    "shoot": ("shooting", "Shoot", "ranged"),
    "overwatch": ("overwatch", "Shoot", "ranged"),
    "fight": ("attack", "Fight", "melee"),
}


class Attacking(Targeting):
    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        self.title, self.verb, self._how = _KINDS[decision.kind]
        answers: dict[str, dict[str, Option]] = {}
        for each in decision.options:
            if isinstance(each, Attack):
                answers.setdefault(each.unit, {})[each.aims[0].target] = each
        self._split: dict[str, str] | None = None
        """Each weapon's target, or "", in the order in which they are rolled."""
        self._weapon = ""
        """The one that the next click aims."""
        self._forecasts: dict[Attack, tuple[list[Pool], dict[str, forecast.Toll]]] = {}
        self._split_cards: dict[Attack, Widget] = {}
        super().__init__(host, battle, decision, answers)

    def take(self, unit: Unit) -> None:
        self._split = None
        super().take(unit)

    @property
    def _weapons(self) -> list[Weapon]:
        """Those that bear on some target."""
        weapons = weapons_of(self.battle, self.unit, self._how)
        return [each for each in weapons if self._reached(each)]

    def _reached(self, weapon: Weapon) -> list[Unit]:
        return [each for each in self.targets if eligible(self.battle, self.unit, weapon, each)]

    def _all_at(self, target: Unit) -> Attack:
        answer = self.answers[self.unit.id][target.id]
        assert isinstance(answer, Attack)
        return answer

    @property
    def _attack(self) -> Attack | None:
        if self._split is None:
            return self._all_at(self.target) if self.target else None
        aims = tuple([Aim(*each) for each in self._split.items() if each[1]])
        return Attack(self.unit.id, aims, label=f"{self.unit.name}: attack") if aims else None

    def _forecast(self, attack: Attack) -> tuple[list[Pool], dict[str, forecast.Toll]]:
        if attack not in self._forecasts:
            pools = pools_for(self.battle, self.unit, attack.aims)
            self._forecasts[attack] = pools, forecast.tolls(self.battle, pools)
        return self._forecasts[attack]

    def worth(self, target: Unit) -> float:
        tolls, unit = self._forecast(self._all_at(target))[1], self.battle.unit
        return sum(
            e.damage * (-1 if unit[n].seat == self.unit.seat else 1) for n, e in tolls.items()
        )

    def note(self, target: Unit) -> str:
        toll = self._forecast(self._all_at(target))[1].get(target.id)
        return odds.brief(toll, target) if toll else ""

    def card(self, target: Unit) -> Widget | None:
        return self._card(self._all_at(target))

    def _card(self, attack: Attack) -> Widget | None:
        pools, tolls = self._forecast(attack)
        return (
            odds.attack(self.battle, self.verb, pools, tolls, self.decision.rule) if pools else None
        )

    def why_not(self, target: Unit) -> IllegalChoice | None:
        weapons = weapons_of(self.battle, self.unit, self._how)
        longest = max(weapons, key=lambda each: each.range)
        return self.host.refusal(Attack(self.unit.id, (Aim(longest.id, target.id),)))

    def why_idle(self, unit: Unit) -> IllegalChoice | None:
        if self.decision.kind != "shoot":
            return IllegalChoice(self.decision.rule, f"This choice is for {self.unit.name}.")
        nothing = IllegalChoice(
            self.decision.rule, f"No enemy is in sight and range of {unit.name}."
        )
        return shooting.why_not(self.battle, unit) or nothing

    # What it shows

    def instruction(self) -> Words:
        if self._split is not None:
            weapon = self.battle.content.weapons[self._weapon].name
            return ["Click a target for ", text.strong(weapon, palette.GOLD), ", then roll."]
        if self.decision.kind != "shoot":
            return self.decision.prompt
        others = ", or pick another unit" * (len(self.answers) > 1)
        return ["Click a target for ", named(self.unit), f"{others}."]

    def odds(self) -> Widget | None:
        if self._split is None:
            return super().odds()
        attack = self._attack
        if attack is None or not self.host.shows_odds:
            return None
        if attack not in self._split_cards and (card := self._card(attack)):
            self._split_cards[attack] = card
        return self._split_cards.get(attack)

    def notes(self) -> Mapping[str, str]:
        return super().notes() if self._split is None else {}

    def rings(self) -> Mapping[str, Ring]:
        attack = self._attack
        pools = self._forecast(attack)[0] if attack and self.host.shows_odds else []
        at_risk: dict[str, Ring] = {each.friend: "danger" for each in pools if each.friend}
        return {**super().rings(), **at_risk}

    def buttons(self) -> list[Widget]:
        if len(self._weapons) < 2:
            return super().buttons()
        words = "Weapon by weapon" if self._split is None else "All at one target"
        split = Button(words, self._toggle, icon="call-split", size=15, action="massed.split")
        split.tooltip = "Give each weapon its own target, and set the order in which they roll."
        if self._split is None:
            return [split, *super().buttons()]
        attack = self._attack or Attack(self.unit.id, ())
        return [split, main_button("Roll", partial(self.host.choose, attack)), *ending(self)]

    def tray(self) -> Widget | None:
        if self._split is None:
            return None
        rows = [self._row(self.battle.content.weapons[each]) for each in self._split]
        return Panel(Caption("In the order rolled"), *rows, look=panels.FLOATING, padding=8, gap=4)

    def _row(self, weapon: Weapon) -> Widget:
        assert self._split is not None
        choices = {each.id: each.name for each in self._reached(weapon)} | {"": "Does not attack"}
        lit = weapon.id == self._weapon
        first = Button("", partial(self._put_first, weapon.id), icon="arrow-collapse-up")
        first.name, first.tooltip = f"first:{weapon.id}", "Roll this one first."
        aim = partial(self._aim, weapon.id)
        return Panel(
            Row(
                Label(weapon.name, text.STRONG, width=120, may_shorten=True),
                Dropdown(choices, self._split[weapon.id], aim, width=190, name=f"aim:{weapon.id}"),
                first,
                gap=6,
                align="centre",
            ),
            look=panels.SELECTED if lit else panels.BARE,
            on_click=partial(self._light, weapon.id),
            padding=(8, 3, 3, 3),
        )

    def ranges(self) -> Collection[float]:
        return {each.range for each in weapons_of(self.battle, self.unit, self._how) if each.range}

    def aimed_at(self) -> list[Unit]:
        aims = self._attack.aims if self._attack else ()
        return [self.battle.unit[each] for each in dict.fromkeys(aim.target for aim in aims)]

    def draw_over(self, surface: Surface, lens: Lens, scale: float) -> None:
        """The models that cannot attack are greyed."""
        attack, battle = self._attack, self.battle
        if attack and self.host.shows_odds:
            able = {model for pool in self._forecast(attack)[0] for model in pool.models}
            radius = battle.radius(self.unit) * lens.inch
            for model in self.unit.models:
                if model.id not in able:
                    outlines.draw_blank(surface, lens.pixel(model.at), radius)

    # Input

    def pick(self, target: Unit) -> None:
        if self._split is None:
            super().pick(target)
            return
        weapon = self.battle.content.weapons[self._weapon]
        if refusal := why_not_at(self.battle, self.unit, weapon, target):
            self.refuse(refusal)
        else:
            self._aim(weapon.id, target.id)

    def back(self) -> bool:
        splitting, self._split = self._split is not None, None
        return splitting

    def _toggle(self) -> None:
        if not self.back():
            self._split = {each.id: self._first_of(self._reached(each)) for each in self._weapons}
            self._weapon = next(iter(self._split))
        self.changed()

    def _first_of(self, targets: Sequence[Unit]) -> str:
        return self.target.id if self.target and self.target in targets else targets[0].id

    def _aim(self, weapon: str, target: str) -> None:
        assert self._split is not None
        self._split[weapon] = target
        order = [*self._split]
        self._light(order[(order.index(weapon) + 1) % len(order)])

    def _light(self, weapon: str) -> None:
        self._weapon = weapon
        self.changed()

    def _put_first(self, weapon: str) -> None:
        assert self._split is not None
        self._split = {weapon: self._split[weapon]} | self._split
        self.changed()
