"""Before the battle: the missions, what is not enforced, and what is approximate."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wartable.doubles.battle import Battle
from wartable.doubles.powers import notices
from wartable.doubles.state import SEATS, TEAMS
from wartable.engine.view import View
from wartable.engine.words import listed
from wartable.storage.doubles.kdc.source import ATTRIBUTION, CREDIT
from wartable_app.art import palette, text
from wartable_app.tables.doubles import livery
from wartable_app.tables.pieces import side_mark
from wartable_app.widgets import Answer, Caption, Column, Dialog, Label, Row, Text, Widget

if TYPE_CHECKING:
    from wartable_app.app import App

_BY_HAND = "Apply any of those yourself with the hand button under the log, which also logs it."
_APPROXIMATE = (
    "The table is flat: no floors, and no height.",
    "Every base is round. Ovals and hulls play as a circle of their mean width.",
    "The core rules that the Doubles book leaves out are reconstructed: the reference says which.",
)
_SMALL_GAME = 500


class Notice(Dialog):
    def __init__(self, app: App, view: View) -> None:
        battle = Battle(view.state, view.content, [])
        armies = [battle.army(seat) for seat in SEATS]
        gaps = any(notices.unenforced_in(battle.content, each) for each in armies)
        abilities = battle.content.abilities.values()
        loose = sorted({each.name for each in abilities if each.approximate})
        approximate = [*_APPROXIMATE]
        if any(each.limit == _SMALL_GAME for each in armies):
            approximate.append(f"The limits on a {_SMALL_GAME}-point army are a house rule.")
        approximate += [f"The wording of these is our best reading: {listed(loose)}."] * bool(loose)
        body = Column(
            *(_team(battle, team) for team in TEAMS),
            Text(_BY_HAND, text.NOTE.coloured(palette.GOLD)) if gaps else None,
            Column(Caption("Approximate"), *(Text(each, text.NOTE) for each in approximate), gap=3),
            Text(f"{CREDIT}. {ATTRIBUTION}", text.SMALL.coloured(palette.FAINT)),
            gap=12,
        )
        go = Answer("To the table", action="confirm", kind="primary")
        super().__init__(app, "About this battle", body, [go], width=820)


def _team(battle: Battle, team: int) -> Widget:
    primary = battle.content.deck.primaries[battle.state.mission.plans[team].primary].name
    force = "a unified force" if battle.unified(team) else "a force of convenience"
    name = text.strong(battle.teams[team].name, palette.side(team))
    armies = (_army(battle, seat) for seat in SEATS if seat // 2 == team)
    return Column(Text([name, f", {force}, plays ", text.strong(primary), "."]), *armies, gap=4)


def _army(battle: Battle, seat: int) -> Widget:
    army, owners = battle.army(seat), dict[str, list[str]]()
    for each in notices.unenforced_in(battle.content, army):
        owners.setdefault(each.of, []).append(each.name)
    gaps = {
        "Not enforced": [f"{of}: {', '.join(names)}" for of, names in owners.items()],
        "Missing from its list": [*army.unmatched],
    }
    state = f"{army.points:,} points" + ", and every rule is enforced" * (not any(gaps.values()))
    heading = Label(
        [text.strong(f"{battle.players[seat].name}  "), state], text.NOTE, may_shorten=True
    )
    rows = (
        Column(
            Label([text.strong(why, palette.DANGER_TEXT, text.SMALL)], text.SMALL),
            *(Text(each, text.SMALL) for each in lines),
        )
        for why, lines in gaps.items()
        if lines
    )
    return Row(side_mark(livery(seat), 15, 22), Column(heading, *rows, gap=2, grow=1), gap=8)
