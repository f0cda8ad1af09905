"""Each team's command points, with the buttons that change them."""

from functools import partial

from wartable.doubles.battle import Battle
from wartable.doubles.options import ByHand
from wartable_app.art import palette, text
from wartable_app.tables.kit import Host
from wartable_app.tables.pieces import side_mark
from wartable_app.widgets import Button, Label, Row, Widget

_CLOSED = "CP can be changed while a turn’s form is open."


def purse(host: Host, battle: Battle, team: int) -> Widget:
    def button(words: str, icon: str, what: str, amount: int, name: str, tip: str) -> Widget:
        change = ByHand("", what, amount=amount, detail=str(team))
        made = Button(words, partial(host.choose, change), icon=icon, size=14, height=28)
        made.name, made.tooltip = f"cp {team} {name}", tip
        if not (host.decision and host.decision.kind == "tally"):
            made.disabled = _CLOSED
        elif refusal := host.refusal(change):
            made.disabled = refusal.reason
        return made

    record, style = battle.teams[team], text.Style(15, palette.side(team), "semibold")
    return Row(
        side_mark(team, 16),
        Label(record.name, style, grow=1, may_shorten=True),
        button("", "minus", "cp", -1, "less", "Spend 1CP."),
        Label(f"{record.cp}CP", text.STRONG, align="centre", min_width=48, name=f"cp {team}"),
        button("", "plus", "cp", 1, "more", "Add 1CP, as a correction."),
        button("Extra", "", "extra-cp", 1, "extra", "Gain 1CP from a rule: once in a round."),
        gap=5,
        align="centre",
    )
