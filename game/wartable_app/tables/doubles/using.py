"""Abilities and stratagems on offer, each with its cost and its text."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Surface

from wartable.doubles.battle import Battle
from wartable.doubles.options import Use
from wartable.doubles.powers import by_hand, effects, library, pain
from wartable.doubles.powers.rolls import FISHING
from wartable.doubles.state import team_of
from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.engine.words import capitalised
from wartable_app.art import overlays, palette, panels, text
from wartable_app.tables.doubles import muting
from wartable_app.tables.doubles.hand_form import HandForm
from wartable_app.tables.doubles.mode import Spot
from wartable_app.tables.doubles.picking import Picking
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.parts import FadingScroll
from wartable_app.widgets import (
    Answer,
    Button,
    Column,
    Dialog,
    Flow,
    Label,
    Panel,
    Row,
    RuleLink,
    Text,
    Widget,
    Words,
)

_OTHERS = {
    FISHING: (
        "Re-rolling successes",
        "A die that succeeded may be re-rolled too, in the hope of a critical.",
    ),
    by_hand.ID: (
        "A rule applied by hand",
        "This army has rules that Wartable does not enforce, and one may apply now.",
    ),
}
_MOST_UNDER_THE_TEXT = 200
"""A text of more letters than this, with 40 for each button, goes under the buttons."""
_WAY = panels.Look(palette.GOLD_PANEL, palette.BUTTON, radius=6)


def about(battle: Battle, id_: str) -> tuple[str, str]:
    """Its name and its text."""
    ability = battle.content.abilities.get(id_)
    return (ability.name, ability.text) if ability else _OTHERS.get(id_, (id_, ""))


def _granted(battle: Battle, id_: str, uses: Sequence[Use]) -> str:
    """What the abilities do that its offers name, as Power from Pain's name Pain abilities."""
    offers = " ".join(str(each).removeprefix(about(battle, id_)[0]) for each in uses)
    units = [battle.unit[each.unit] for each in uses if each.unit]
    return " ".join(
        f"{each.name}: {each.text}"
        for other, each in battle.content.abilities.items()
        if each.name in offers and any(library.has(battle, unit, other) for unit in units)
    )


def price(battle: Battle, id_: str) -> str:
    ability = battle.content.abilities.get(id_)
    return f"{ability.cost}CP" if ability and ability.kind == "stratagem" else ""


def _way(words: str, press: Callable[[], object], name: str) -> Widget:
    words = capitalised(words)
    label = Text(words, text.Style(15, face="semibold"))
    return Panel(label, look=_WAY, on_click=press, padding=(10, 5), name=name)


def _offer(
    battle: Battle,
    id_: str,
    uses: Sequence[Use],
    choose: Callable[[Option], object],
    mute: Widget | None = None,
    apply: Callable[[], object] | None = None,
) -> Widget:
    name, words = about(battle, id_)
    if id_ == pain.ID:
        words = _granted(battle, id_, [each for each in uses if each.ability == id_]) or words
    rule = "ability.re-rolls" if id_ == FISHING else effects.rule_of(id_)
    heading = Row(
        Label(name, text.CARD_TITLE.coloured(palette.GOLD), may_shorten=True),
        Label(price(battle, id_), text.STRONG),
        gap=8,
        align="centre",
    )
    ways = [
        _way(str(each).removeprefix(f"{name}: "), partial(choose, each), f"use:{each}")
        for each in uses
        if each.ability == id_
    ]
    ways += [_way("Apply it…", apply, "apply by hand")] if apply and id_ == by_hand.ID else []
    told = Text(words, text.SMALL) if words else None
    body = (told, *ways) if len(words) + 40 * len(ways) <= _MOST_UNDER_THE_TEXT else (*ways, told)
    foot = Flow(Row(RuleLink(battle.cite(rule)), height=26, align="centre"), mute, gap=4)
    return Column(heading, *body, foot, gap=4)


class UseDialog(Dialog):
    def __init__(self, host: Host, battle: Battle, uses: Sequence[Use]) -> None:
        def choose(answer: Option) -> None:
            self.close()
            host.choose(answer)

        ids = dict.fromkeys(each.ability for each in uses)
        body = Column(*(_offer(battle, each, uses, choose) for each in ids), gap=14)
        super().__init__(host.app, "Use an ability", body, [Answer("Cancel", action="back")])


class Using(Picking):
    """A click on a unit uses the offer, if that is the only one that names it."""

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self.title = "chance" if decision.window else "ability"
        self._uses = [each for each in decision.options if isinstance(each, Use)]
        units = [each.unit for each in self._uses]
        if not decision.about.get("roll"):
            self.by_unit = {e.unit: e for e in self._uses if e.unit and units.count(e.unit) == 1}
        ids = sorted(decision.about["abilities"], key=lambda each: not self._is_wanted(each))
        choose = self._choose
        offers = [
            _offer(battle, e, self._uses, choose, self._mute_button(e), self._by_hand) for e in ids
        ]
        cp = battle.teams[team_of(decision.seat)].cp
        purse = Label(f"Your force has {cp}CP.", text.SMALL.coloured(palette.TEXT))
        self._card = Panel(
            purse if any(price(battle, each) for each in ids) else None,
            FadingScroll(Column(*offers, gap=12)),
            look=panels.GILDED,
            padding=(12, 9),
            gap=6,
            name="offers",
        )

    def _is_wanted(self, id_: str) -> bool:
        return muting.is_wanted(self.host.tags, self.decision, id_)

    def _choose(self, answer: Option) -> None:
        if not self.after_watching.running:
            self.host.choose(answer)

    def _mute_button(self, id_: str) -> Widget | None:
        if not (self.decision.window and self._is_wanted(id_)):
            return None
        mute = Button("Don’t ask again", lambda: self._mute(id_, mute), icon="bell-off", height=26)
        mute.kind, mute.size, mute.name = "quiet", 14, f"mute:{id_}"
        mute.tooltip = "The bell under the log brings it back."
        return mute

    def _by_hand(self) -> None:
        self.host.app.push(HandForm(self.host, self.battle, self.decision.seat, self.selected))

    def _mute(self, id_: str, button: Button) -> None:
        host, decision = self.host, self.decision
        muting.choose(host, decision.seat, id_, muting.Asked.NEVER)
        button.disabled = "You will not be asked about it again."
        if decision.decline and muting.is_muted(host.tags, decision):
            host.choose(decision.decline)

    def handles(self, option: Option) -> bool:
        return True

    def odds(self) -> Widget | None:
        return self._card


class Dropping(Using):
    """A token, which goes where the ground is clicked."""

    inspects = False

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self.by_unit = {}

    def instruction(self) -> Words:
        return f"{self.decision.prompt} Click the table."

    def _answer(self, spot: Spot) -> Use:
        ability, where = self.decision.about["abilities"][0], "{:.1f},{:.1f}".format(*spot.at)
        return Use(ability, self.decision.about["unit"], where, label="Place the token there")

    @property
    def clickable(self) -> bool:
        return bool(self.spot and not self.host.refusal(self._answer(self.spot)))

    def draw_over(self, surface: Surface, lens: Lens, scale: float) -> None:
        if self.spot:
            colour = palette.GOLD if self.clickable else palette.DANGER
            overlays.draw_ring(surface, lens.pixel(self.spot.at), lens.inch, colour, 0.3)

    def click(self, spot: Spot) -> None:
        self._choose(self._answer(spot))
