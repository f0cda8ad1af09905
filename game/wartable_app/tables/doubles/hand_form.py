"""The form with which a player applies a rule that Wartable does not enforce."""

from functools import partial
from typing import Any

from wartable.doubles.battle import Battle
from wartable.doubles.options import ByHand
from wartable.doubles.powers import notices
from wartable.doubles.powers.boons import Until
from wartable.doubles.powers.hand_menu import DURATIONS, LONGEST_SOURCE, MENU, SCOPES, Entry
from wartable.doubles.state import team_of
from wartable_app.art import palette, text
from wartable_app.tables.kit import Host
from wartable_app.widgets import (
    Answer,
    Column,
    Dialog,
    Dropdown,
    Label,
    Row,
    RuleLink,
    Segmented,
    Text,
    TextEntry,
    Widget,
)

_RULE = "doubles.ability.by-hand"
_GROUPS = {each.group: each.group for each in MENU}
_LASTING = {
    until.value: words.capitalize().replace("command", "Command")
    for until, words in DURATIONS.items()
}


def why_closed(host: Host) -> str:
    """The rules take such an answer at some decisions only."""
    refusal = host.refusal(ByHand("", ""))
    if refusal and refusal.rule == _RULE:
        return ""
    return "A rule is applied by hand between units’ actions, or when an ability is offered."


class HandForm(Dialog):
    def __init__(self, host: Host, battle: Battle, seat: int, unit: str | None) -> None:
        self._host, self._battle = host, battle
        living = sorted((e for e in battle.state.units if e.models), key=lambda e: e.seat != seat)
        self._units = {e.id: f"{e.name} ({battle.players[e.seat].name})" for e in living}
        likely = (unit, *_last_targets(host, unit), *self._units)
        ours = (
            e for e in likely if e and e in self._units and battle.unit[e].team == team_of(seat)
        )
        self.unit = next(ours, next(iter(self._units), ""))
        self.entry, self.amount = MENU[0], MENU[0].amounts[0]
        self.until, self.scope = Until.PHASE.value, ""
        rules = notices.unenforced_in(battle.content, battle.army(seat))
        self._texts = {each.name[:LONGEST_SOURCE]: each.text for each in rules}
        self._source = TextEntry(
            "",
            lambda _: self._review(),
            placeholder="Its name",
            max_length=LONGEST_SOURCE,
            grow=1,
            name="rule name",
        )
        known = {"": "Yours…"} | {each: each for each in self._texts}
        menu = (
            Dropdown(known, "", self._take_name, width=190, name="known rules") if rules else None
        )
        self._text, self._verdict = (
            Text("", text.SMALL),
            Text("", text.NOTE, grow=1, name="verdict"),
        )
        self._fields = Column(gap=8)
        body = Column(
            _field("Rule", Row(self._source, menu, gap=8, grow=1)),
            self._text,
            self._fields,
            Row(self._verdict, RuleLink(_RULE), gap=10, min_height=42, align="centre"),
            gap=8,
        )
        answers = (
            Answer("Cancel", action="back"),
            Answer("Apply", self._apply, "confirm", "primary"),
        )
        super().__init__(host.app, "Apply a rule by hand", body, answers, width=660)
        self._show_fields()

    def on_enter(self) -> None:
        self.focus.set(self._source)

    @property
    def answer(self) -> ByHand:
        entry = self.entry
        unit, scope = self.unit * entry.needs_unit, self.scope * entry.scoped
        return entry.answer(self._source.text, unit, self.amount, self.until, scope)

    def _show_fields(self) -> None:
        entry = self.entry

        def pick(field: str, choices: dict[Any, str]) -> Widget:
            change = partial(self._set, field)
            return Dropdown(choices, getattr(self, field), change, grow=1, name=field)

        effects = {each: each.title for each in MENU if each.group == entry.group}
        group = Dropdown(_GROUPS, entry.group, self._take_group, width=190, name="group")
        effect = Dropdown(effects, entry, self._take, grow=1, name="effect")
        amounts = {each: entry.said(each) for each in sorted(entry.amounts)}
        scope = Segmented(SCOPES, self.scope, partial(self._set, "scope"), grow=1)
        self._fields.set(
            _field("Effect", Row(group, effect, gap=8, grow=1)),
            _field("Amount", pick("amount", amounts)) if len(amounts) > 1 else None,
            _field("Unit", pick("unit", self._units)) if entry.needs_unit else None,
            _field("For", scope) if entry.scoped else None,
            _field("Lasts", pick("until", _LASTING)) if entry.lasts else None,
        )
        self._review()

    def _take_name(self, name: str) -> None:
        self._source.text = name
        self._review()

    def _take_group(self, group: str) -> None:
        self._take(next(each for each in MENU if each.group == group))

    def _take(self, entry: Entry) -> None:
        self.entry, self.amount = entry, entry.amounts[0]
        self._show_fields()

    def _set(self, field: str, value: object) -> None:
        setattr(self, field, value)
        self._review()

    def _review(self) -> None:
        refusal = self._host.refusal(self.answer)
        self._text.text = words = self._texts.get(self._source.text, "")
        self._text.visible = bool(words)
        self._verdict.text = refusal.reason if refusal else "It takes effect, and goes in the log."
        self._verdict.style = text.NOTE.coloured(palette.GOLD) if refusal else text.NOTE
        self.buttons[-1].disabled = refusal.reason if refusal else ""

    def _apply(self) -> None:
        self._host.choose(self.answer)


def _last_targets(host: Host, unit: str | None) -> tuple[str, ...]:
    """An enemy that is in hand is usually attacking, and the rule is one of its target's."""
    attacks = (e for e in host.view.log[::-1] if e.kind == "attack" and e.data["unit"] == unit)
    return next((each.data["targets"] for each in attacks), ())


def _field(name: str, control: Widget) -> Widget:
    return Row(Label(name, text.STRONG, width=70), control, gap=10, align="centre")
